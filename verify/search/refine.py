"""Asks the solver, and answers each spurious model with lemmas that it violates."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import inf

from ..kernel.normal import normal
from ..kernel.proofs import Proof, refutation_script
from ..kernel.smt.smtlib import Script, script
from ..language.terms import BINDERS, CONNECTIVES, Term, subterms
from .budget import QUERY, Budget
from .lemmas import families
from .lemmas.constants import describe
from .lemmas.expansions import (
    balanced_tangents,
    definitions,
    functions_of_bounds,
    logarithms_of_sides,
    merged_logarithms,
    rewritings,
)
from .lemmas.numeric_bounds import numeric_bounds
from .models import Model, is_constant, is_opaque
from .points import Region, Values
from .steps import follows, instances

MAX_ATOMS = 30
"""With more values of functions than this, no new ones are brought in."""

MAX_LEMMAS = 70
"""Past this many the solver is more likely to stall than to succeed."""

_PER_ROUND = 6
_FAMILIES: dict[str, Callable[[Sequence[Term]], Iterator[Proof]]] = {
    "order": families.order,
    "identities": families.identities,
    "tangents": families.tangents,
    "strict": families.strict_tangents,
    "mutual": families.mutual_tangents,
    "curvature": families.curvature,
}

# Plans: the order in which kinds of lemma are tried. Each leaves out what would mislead it.
PLAIN = ("identities", "order", "tangents")
DIRECT = (*PLAIN, "negative", "rewrite", "bounds", "merge", "strict", "mutual", "curvature")
NUMERIC = (*PLAIN, "balance", "curvature", "rewrite", "numeric")


def opaque_atoms(text: Script) -> list[Term]:
    """The values of functions in a script."""
    return [atom for atom in text.unknowns.values() if is_opaque(atom)]


class Refinement:
    """One attempt to derive ``goal`` from what is ``known``."""

    def __init__(self, known: Sequence[Proof], goal: Term, budget: Budget) -> None:
        self.known, self.goal, self.budget = list(known), goal, budget
        self.lemmas: list[Proof] = []
        self.seen: set[Term] = set()
        self.region = Region(known, goal)

    def run(
        self, plan: Sequence[str], rounds: int, limit: int = QUERY, *, work: float = inf
    ) -> Proof | Values | None:
        """A proof, a counterexample, or None.

        ``limit`` is for each question, and no round starts once they have taken ``work`` in all.
        """
        least = self.budget.left - work
        for _ in range(rounds):
            text = self._script()
            answer = self.budget.ask(text, limit)
            if answer.status == "unsat":
                return follows(self.goal, [*self.known, *self.lemmas])
            if answer.status == "unknown":
                return None
            self.budget.note_too_few(self.goal, [*self.known, *self.lemmas])
            model = Model(text, answer)
            if (point := self.region.counterexample_near(model.point)) is not None:
                return point
            atoms = opaque_atoms(text)
            if len(self.lemmas) > MAX_LEMMAS or self.budget.left < least:
                return None
            if not any(self._add(self._suggest(kind, atoms, model)) for kind in plan):
                return None
        return None

    def take_logarithms(self) -> bool:
        """Take logarithms of both sides, and then take those apart. Whether there were any."""
        stated = [self.goal, *(part.formula for part in self.known)]
        if not self._add(logarithms_of_sides(stated)):
            return False
        for _ in range(5):
            atoms = [atom for atom in opaque_atoms(self._script()) if atom.op != "pow"]
            self._add(rewritings([*stated, *(lemma.formula for lemma in self.lemmas)], atoms))
        return True

    def _script(self) -> Script:
        while True:
            text = refutation_script(self.goal, [*self.known, *self.lemmas])
            atoms = opaque_atoms(text)
            inner = subterms(*(atom for atom in atoms if atom.op not in BINDERS))
            atoms += [node for node in inner if node.op == "exp" and node not in atoms]
            fresh = [atom for atom in atoms if atom not in self.seen]
            self.seen.update(fresh)
            said = [describe(atom) if is_constant(atom) else definitions(atom) for atom in fresh]
            if not self._add(lemma for group in said for lemma in group):
                return text

    def _add(self, candidates: Iterable[Proof]) -> bool:
        before = len(self.lemmas)
        for lemma in candidates:
            if (key := normal(lemma.formula)) not in self.seen:
                self.seen.add(key)
                self.lemmas.append(lemma)
        return len(self.lemmas) > before

    def _suggest(self, kind: str, atoms: Sequence[Term], model: Model) -> Iterable[Proof]:
        if kind == "numeric":
            return numeric_bounds(atoms, model)
        if kind in _FAMILIES:
            broken = (x for x in _FAMILIES[kind](atoms[:MAX_ATOMS]) if model.violates(x.formula))
            return islice((x for x in broken if normal(x.formula) not in self.seen), _PER_ROUND)
        if len(atoms) > MAX_ATOMS:
            return ()
        stated = [self.goal, *(part.formula for part in self.known)]
        if kind == "bounds":
            return functions_of_bounds(stated[1:], atoms)
        if kind == "negative":
            powers = [a.args for a in atoms if a.op == "pow" and (model.get(a.args[0]) or 0) < 0]
            return [instances("power-edges", x=x, y=y)[-1] for x, y in powers]
        if kind == "merge":
            return merged_logarithms(self.goal)
        if kind == "balance":
            return balanced_tangents(self.goal)
        return rewritings([*stated, *(lemma.formula for lemma in self.lemmas)], atoms)


def is_algebraic(known: Sequence[Proof], goal: Term) -> bool:
    """Whether the solver sees the whole question."""
    return _is_algebraic(goal) and all(_is_algebraic(part.formula) for part in known)


@lru_cache(maxsize=65536)
def _is_algebraic(formula: Term) -> bool:
    if formula.op in (*CONNECTIVES, "flag"):
        return all(map(_is_algebraic, formula.args))
    unknowns = script([("", formula)]).unknowns.values()
    return not any(is_opaque(atom) or atom.op == "exists" for atom in unknowns)
