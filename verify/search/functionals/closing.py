"""Derives a goal from lemmas, with each value of an unknown function taken as a mere number."""

from ...kernel.domain import conjuncts
from ...kernel.evaluate import truth_at
from ...kernel.normal import normal
from ...kernel.proofs import Proof, refutation_script
from ...language.terms import (
    BINDERS,
    QUANTIFIERS,
    Term,
    conjunction,
    flag,
    free_names,
    is_elementary,
    substitute,
)
from ..budget import QUERY, Budget
from ..points import Region
from ..proof_search import ProofSearch
from ..refine import opaque_atoms
from ..rewriting import outer
from ..steps import assumed, follows
from ..tactics.task import Known, supposed
from .workspace import connected

_SAMPLES = 20
_ABSTRACTED = ("call", "exists", *BINDERS)


class Abstraction:
    """Puts a new unknown for each term that the search for statements about numbers cannot read."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.unknowns: dict[Term, Term] = {}
        self.values: dict[str, Term] = {}

    def unknown(self, node: Term) -> Term:
        """The unknown that stands for this term from now on."""
        if (key := normal(node)) not in self.unknowns:
            new = self.budget.new_unknown()
            self.unknowns[key] = flag(new.name) if node.is_formula else new
            self.values[new.name] = node
        return self.unknowns[key]

    def of(self, node: Term) -> Term:
        """The term with the unknowns put in."""
        if node.op in _ABSTRACTED:
            plain = is_elementary(node) and normal(node) not in self.unknowns
            return node if plain else self.unknown(node)
        return Term(node.op, tuple(map(self.of, node.args))) if node.args else node

    def back(self, node: Term) -> Term:
        """The term with what the unknowns stand for."""
        return substitute(node, self.values)


def close(known: Known, goal: Term, proofs: ProofSearch, *, thorough: bool) -> Proof | None:
    """By one step for the solver, or else as an instance of a statement about numbers."""
    budget = proofs.budget
    needed = {node for p in known if p.formula.op not in QUANTIFIERS for node in outer(p.formula)}
    needed.update(outer(goal))
    parts = [p for p in known if p.formula.op not in QUANTIFIERS or p.formula in needed]
    text = refutation_script(goal, parts)
    answer = budget.ask(text, QUERY // 4)
    if answer.status == "unsat":
        return follows(goal, parts)
    atoms = [*opaque_atoms(text), *(node for node in outer(goal) if node.op == "exists")]
    analytic = any(atom.op not in _ABSTRACTED or is_elementary(atom) for atom in atoms)
    if answer.status == "sat" and not analytic:
        return None
    # Implications are mostly about indices that may be out of range, and only slow the search.
    certain = [part for part in parts if part.formula.op != "implies"]
    found = _in_general(certain, goal, proofs, thorough=thorough)
    if found is None and len(certain) < len(parts):
        return _in_general(parts, goal, proofs, thorough=thorough)
    return found


def _in_general(
    parts: list[Proof], goal: Term, proofs: ProofSearch, *, thorough: bool
) -> Proof | None:
    names = Abstraction(proofs.budget)
    claim = names.of(goal)
    sources: dict[Term, Proof] = {}
    for part in parts:
        for piece in conjuncts(part.formula):
            proof = part if piece == part.formula else Proof("part", piece, (part,))
            sources.setdefault(names.of(piece), proof)
    supposed_parts = connected(assumed(conjunction(*sources)), claim, free_names)
    region = Region(supposed_parts, claim)
    if not region.is_slow and any(truth_at(claim, p) is False for p in region.samples(_SAMPLES)):
        return None
    stuck = proofs.stuck
    found = proofs.prove(tuple(supposed_parts), claim, 0, thorough=thorough)
    proofs.stuck = stuck
    if not isinstance(found, Proof):
        return None
    general = supposed(conjunction(*(part.formula for part in supposed_parts)), found)
    instance = Proof("instance", names.back(general.formula), (general,), terms=names.values)
    return follows(goal, [instance, *(sources[part.formula] for part in supposed_parts)])
