"""Proves a statement with unknown functions, by reducing it to statements about numbers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ...kernel.domain import conjuncts
from ...kernel.normal import normal, rational
from ...kernel.proofs import Proof, case_of, induction, special
from ...language.terms import (
    OO,
    QUANTIFIERS,
    Term,
    apply,
    free_names,
    implies,
    indices_of,
    is_elementary,
    substitute,
    term,
    variable,
)
from ..proof_search import ProofSearch
from ..rewriting import calls_in, outer
from ..steps import assumed, follows
from ..tactics.task import Known, supposed
from . import inequalities
from .closing import close
from .examples import Examples
from .instances import congruences, instances
from .linearity import functionals_apart, logarithms_apart, take_apart
from .ranges import across_ranges, align, as_exponentials
from .workspace import MAX_LEMMAS, Care, Workspace

Stage = Callable[[Workspace], Iterator[None]]

_STAGES: tuple[Stage, ...] = (
    inequalities.squared_norms,
    as_exponentials,
    logarithms_apart,
    inequalities.under_one_expectation,
    inequalities.like_the_goal,
    across_ranges,
    inequalities.squared_norms,
    functionals_apart,
    inequalities.with_conditions,
    inequalities.signs,
    inequalities.from_conditions,
    inequalities.cauchy_schwarz,
    inequalities.markov,
    inequalities.jensen,
    inequalities.pairs,
)
_STAGES_AT_A_GLANCE: tuple[Stage, ...] = (across_ranges, inequalities.signs)
_STAGES_WITH_TACTICS: tuple[Stage, ...] = (
    inequalities.like_the_goal,
    inequalities.jensen,
    inequalities.with_conditions,
)

_MAX_DEPTH = 3
"""The most functionals inside one another that are opened."""

_MAX_CHOICES = 3
"""The most maxima and quantifiers for which a deciding index is named."""

_MAX_ROUNDS = 12
_MAX_INDUCTIONS = 2

# Shares of the whole budget.
_FOR_INNER_GOAL: dict[Care, float] = {"glance": 0.015, "quick": 0.04, "thorough": 0.1}
_FOR_INDUCTION = 0.2


@dataclass(frozen=True)
class _Effort:
    """What may be tried on a goal."""

    care: Care = "quick"
    inducts: bool = True
    depth: int = 0
    frozen: frozenset[Term] = frozenset()
    chosen: frozenset[Term] = frozenset()


class Reduction:
    """Looks for proofs, with ``proofs`` for what is left when no unknown function matters."""

    def __init__(self, proofs: ProofSearch) -> None:
        self.proofs, self.budget = proofs, proofs.budget
        self.examples = Examples()
        self.proved: dict[object, Proof] = {}

    def prove(self, known: Known, goal: Term, *, thorough: bool = False) -> Proof | None:
        """A proof of exactly ``goal``."""
        return self._prove(known, goal, _Effort("thorough" if thorough else "quick"))

    def _prove(self, known: Known, goal: Term, effort: _Effort) -> Proof | None:
        key = goal, tuple(part.formula for part in known)
        found = next((part for part in known if part.formula == goal), self.proved.get(key))
        if found is None and (found := self._by_shape(known, goal, effort)):
            self.proved[key] = found
        return found

    def _by_shape(self, known: Known, goal: Term, effort: _Effort) -> Proof | None:
        if goal.op in ("and", "true"):
            parts: list[Proof] = []
            for part in conjuncts(goal):
                if (found := self._prove((*known, *parts), part, effort)) is None:
                    return None
                parts.append(found)
            return Proof("all", goal, tuple(parts))
        if goal.op == "implies":
            found = self._prove(known + assumed(goal.args[0]), goal.args[1], effort)
            return found and Proof("suppose", goal, (found,))
        if goal.op in QUANTIFIERS:
            t = self.budget.new_unknown()
            found = self._prove(known, implies(*case_of(goal, t)), effort)
            return found and Proof("general", goal, (found,), point=t.name)
        return self._with_lemmas(known, goal, effort)

    def _with_lemmas(self, known: Known, goal: Term, effort: _Effort) -> Proof | None:
        def inside(known: Known, goal: Term, frozen: frozenset[Term], care: Care) -> Proof | None:
            smaller = _Effort(care, False, effort.depth + 1, frozen)
            with self.budget.at_most(_FOR_INNER_GOAL[care]):
                return self._prove(known, goal, smaller)
            return None

        if effort.depth and self.examples.rule_out(known, goal):
            return None
        space = Workspace(known, goal, effort.frozen, self.budget, self.examples, inside)
        if (plain := is_elementary(goal)) and (found := self._from_numbers(space)):
            return found
        for formula in (goal, *space.comparisons):
            space.state(formula)
        if found := self._attempt(space) or self._by_choice(space, effort):
            return found
        stages = _STAGES_AT_A_GLANCE if effort.care == "glance" else _STAGES
        stages = stages if effort.depth < _MAX_DEPTH else ()
        if found := self._in_stages(space, stages):
            return found
        if effort.care != "thorough":
            return None
        if not space.functionals and (
            found := close(space.facts, goal, self.proofs, thorough=True)
        ):
            return found
        if effort.inducts and not plain and (found := self._by_induction(space, effort)):
            return found
        space.thorough = True
        found = self._in_stages(space, _STAGES_WITH_TACTICS if stages else ())
        if found or not space.functionals:
            return found
        return close(space.facts, goal, self.proofs, thorough=True)

    def _from_numbers(self, space: Workspace) -> Proof | None:
        """Most side conditions need only the conditions that have no unknown function."""
        plain = tuple(part for part in space.conditions if is_elementary(part.formula))
        return close(plain, space.goal, self.proofs, thorough=False)

    def _in_stages(self, space: Workspace, stages: tuple[Stage, ...]) -> Proof | None:
        for stage in stages:
            for _ in stage(space):
                if found := self._attempt(space):
                    return found
        return None

    def _attempt(self, space: Workspace) -> Proof | None:
        """Adds the lemmas that take no guess, and tries the goal unless nothing is new."""
        stated = [space.goal, *(part.formula for part in space.conditions)]
        for _ in range(_MAX_ROUNDS):
            before = len(space.lemmas)
            for formula in (space.goal, *space.comparisons, *space.lemmas):
                take_apart(space, formula)
            if space.aligns:
                align(space)
            if len(space.lemmas) == before:
                break
        cases = (proof for proof in space.lemmas.values() if not _is_instance(proof))
        for lemma in instances(space, [*stated, *(proof.formula for proof in cases)]):
            if space.is_new("instance", lemma.formula):
                space.add(lemma := space.discharged(lemma))
                space.state(lemma.formula)
                take_apart(space, lemma.formula)
        space.add(*congruences(space, [*stated, *space.lemmas]))
        if not space.is_new("attempt", len(space.lemmas)) and len(space.lemmas) < MAX_LEMMAS:
            return None
        return close(
            (*space.conditions, *space.lemmas.values()), space.goal, self.proofs, thorough=False
        )

    def _by_choice(self, space: Workspace, effort: _Effort) -> Proof | None:
        """Names an index at which a maximum is reached, or at which a forall fails if it does."""
        goal, stated = space.goal, [part.formula for part in space.conditions]
        nodes = [n for formula in (goal, *stated) for n in outer(formula) if n not in stated]
        nodes = [n for n in nodes if n.op in ("maximum", *QUANTIFIERS) and n not in effort.chosen]
        nodes = [n for n in nodes if normal(n) not in effort.frozen]
        if not nodes or len(effort.chosen) >= _MAX_CHOICES:
            return None
        node, t = nodes[0], self.budget.new_unknown()
        effort = replace(effort, chosen=effort.chosen | {node})
        if node.op == "maximum":
            law = space.fact("maximum-attained", **dict(zip("fuab", node.args, strict=True)))
            every, otherwise = law.formula.args[1].args[0], space.discharged(law)
        elif found := self._prove(space.known + assumed(node), goal, effort):
            every, otherwise = node, supposed(node, found)
        else:
            return None
        ranged, case = case_of(every, t)
        failing = ranged & (case.args[0] >= node if node.op == "maximum" else ~case)
        if (there := self._prove(space.known + assumed(failing), goal, effort)) is None:
            return None
        each = follows(case, [supposed(failing, there), *assumed(~goal), *assumed(ranged)])
        unless = supposed(~goal, Proof("general", every, (supposed(ranged, each),), point=t.name))
        plain = (part for part in space.known if is_elementary(part.formula))
        return close((unless, otherwise, *plain), goal, self.proofs, thorough=False)

    def _by_induction(self, space: Workspace, effort: _Effort) -> Proof | None:
        """The goal for each whole number up to the one that it is about, from the least on."""
        effort = replace(effort, inducts=False)
        for n, start in list(_counters(space))[:_MAX_INDUCTIONS]:
            m, t = self.budget.new_unknown(), self.budget.new_unknown()
            terms = {"claim": implies(m <= n, substitute(space.goal, {n.name: m})), "n": m}
            conclusion, base, step = induction(**terms, start=start, t=t)
            with self.budget.at_most(_FOR_INDUCTION):
                first = self._prove(space.known, base, replace(effort, care="quick"))
                if first is None or (later := self._step(space.known, step, effort)) is None:
                    continue
                parts = first, later
                each = Proof(
                    "induction", conclusion, parts, terms={**terms, "start": start}, point=t.name
                )
                every = Proof("general", apply("always", conclusion, m), (each,), point=m.name)
                at = {"quantified": every.formula, "value": n}
                case = Proof("special", special(**at), terms=at)
                space.add(
                    follows(implies(n >= start, space.goal), [every, case, *space.conditions])
                )
                if found := self._attempt(space):
                    return found
        return None

    def _step(self, known: Known, step: Term, effort: _Effort) -> Proof | None:
        """The step of an induction, where the claim's bound on the counter goes without saying."""
        premise, (bounded, after) = step.args[0], step.args[1].args
        *counting, before = assumed(premise)
        inner = (*known, *counting, *assumed(bounded))
        earlier = follows(before.formula.args[1], [before, *assumed(bounded)])
        found = self._prove((*inner, earlier), after, effort)
        return found and supposed(premise, supposed(bounded, found))


def _is_instance(lemma: Proof) -> bool:
    first = lemma.parts[0] if lemma.rule == "solver" and lemma.parts else lemma
    return first.rule in ("special", "congruence") or first.fact == "maximum-bounds"


def _counters(space: Workspace) -> Iterator[tuple[Term, Term]]:
    """Whole unknowns that count terms or are indices, each with a value from which to start."""
    nodes = [node for node in outer(space.goal) if not is_elementary(node)]
    ends = [n.args[3] for n in nodes if n.op in ("sum", "product") and n.args[3] != OO]
    indices = [index for call in calls_in(space.goal) for index in indices_of(call)]
    free = free_names(space.goal)
    for n in [variable(name) for name in free_names(*ends, *indices) if name in free]:
        steady = all(rational(e - n) is not None for e in ends if n.name in free_names(e))
        if steady and space.shown(apply("integer", n)):
            starts = (term(start) for start in (2, 1, 0))
            yield n, next((s for s in starts if space.shown(n >= s)), normal(term(0)))
