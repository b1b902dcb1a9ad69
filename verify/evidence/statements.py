"""What a piece of evidence states, so that other evidence can use it."""

from collections.abc import Iterator, Mapping

from ...algorithms.errors import InputError, bad
from ..kernel.domain import conjuncts, defined
from ..kernel.induction import Sequent
from ..language.abbreviations import expand
from ..language.terms import (
    TRUE,
    Term,
    conjunction,
    free_names,
    implies,
    substitute,
    subterms,
    variable,
)
from .citations import CITATIONS, cite
from .claim import Claim
from .formulas import abbreviations, as_term, implied_conditions, is_formula
from .kinds import (
    AllOf,
    Assumption,
    Evidence,
    ForAll,
    LazyEvidence,
    OverCases,
    RegisteredFact,
    Usable,
    Use,
)

MAX_NESTING = 50
"""The most pieces of evidence inside one another, lemmas included."""


class Statements:
    """Reads statements off evidence. Each deferred piece is built once."""

    def __init__(self) -> None:
        self._built: dict[LazyEvidence, Evidence] = {}

    def force(self, evidence: LazyEvidence) -> Evidence:
        """The evidence itself, where a function stands for it."""
        if isinstance(evidence, Evidence):
            return evidence
        if evidence not in self._built:
            built = evidence() if callable(evidence) else evidence
            if not isinstance(built, Evidence):
                raise bad("evidence", built, "made by for_all, for_each or the like")
            self._built[evidence] = built
        return self._built[evidence]

    def parts(self, evidence: LazyEvidence, depth: int = 0) -> Iterator[Evidence]:
        """The evidence, with every `all_of` opened."""
        if depth > MAX_NESTING:
            raise InputError(f"all_of nests deeper than the limit of {MAX_NESTING}")
        forced = self.force(evidence)
        if isinstance(forced, AllOf):
            for part in forced.parts:
                yield from self.parts(part, depth + 1)
        else:
            yield forced

    def general(self, origin: Usable) -> list[Sequent]:
        """What a lemma, a claim or an assumption states for all values."""
        if isinstance(origin, Assumption):
            return [Sequent(origin.given, origin.goal)]
        if isinstance(origin, Claim):
            parts = self.parts(origin.evidence)
            return [self.sequent(part) for part in parts if isinstance(part, ForAll)]
        return [self.sequent(origin)] if isinstance(origin, ForAll) else []

    def sampled(self, origin: Usable) -> list[Term]:
        """What a claim states about the named values of its cases."""
        parts = self.parts(origin.evidence) if isinstance(origin, Claim) else ()
        return [
            expand(as_term("statement", part.statement), abbreviations(part.where))
            for part in parts
            if isinstance(part, OverCases) and is_formula(part.statement)
        ]

    def signature(self, claim: Claim) -> tuple[Sequent | Term, ...]:
        """All that another claim can take from this one."""
        return (*self.general(claim), *self.sampled(claim))

    def sequent(self, evidence: ForAll) -> Sequent:
        """The statement of a `for_all`, with its abbreviations written out."""
        meanings = abbreviations(evidence.where)
        given = map(evidence.unknowns.meaning, self.conditions(evidence, meanings))
        goal = evidence.unknowns.meaning(expand(evidence.goal, meanings))
        return Sequent(conjunction(*given), goal)

    def conditions(self, evidence: ForAll, meanings: Mapping[str, Term]) -> list[Term]:
        """The hypotheses of a `for_all`, as formulas."""
        items = [*implied_conditions(evidence.sources), *evidence.given]
        return [
            self._hypothesis(item, meanings) if isinstance(item, Use) else expand(item, meanings)
            for item in items
            if not (isinstance(item, Use) and self.is_general(item))
        ]

    def is_general(self, use: Use) -> bool:
        """Whether it holds for all values. Then it is a lemma, even if it stands in ``given``."""
        if isinstance(use.origin, RegisteredFact):
            return use.origin.name not in CITATIONS
        return not self.sampled(use.origin)

    def _hypothesis(self, use: Use, meanings: Mapping[str, Term]) -> Term:
        """A cited or sampled formula. It says nothing where what is put in has no value."""
        if isinstance(use.origin, RegisteredFact):
            values = {name: expand(as_term(name, v), meanings) for name, v in use.values.items()}
            formula = cite(use.origin.name, values)
        else:
            stated = [Sequent(TRUE, formula) for formula in self.sampled(use.origin)]
            values = instantiation(use, stated, meanings)
            formula = conjunction(*(substitute(each.goal, values) for each in stated))
        exist = dict.fromkeys(conjuncts(conjunction(*map(defined, values.values()))))
        return implies(conjunction(*exist), formula)


def instantiation(use: Use, stated: list[Sequent], meanings: Mapping[str, Term]) -> dict[str, Term]:
    """The term for each number of a used statement. One that is not mentioned keeps its name."""
    label = getattr(use.origin, "id", "") or getattr(use.origin, "name", "") or "the lemma"
    if not stated:
        raise InputError(
            f"{label} states no formula for all values; a bounded or tested formula goes in given"
        )
    formulas = [term for sequent in stated for term in (sequent.given, sequent.goal)]
    functions = {node.name for node in subterms(*formulas) if node.op == "function"}
    names = [name for name in free_names(*formulas) if name not in functions]
    for name in use.values:
        if name in functions:
            raise InputError(f"{name} is no single number in {label}, so it must keep its name")
        if name not in names:
            raise InputError(
                f"{label} has no variable {name}, only {', '.join(names) or 'numbers'}"
            )
    return {
        name: expand(as_term(name, use.values.get(name, variable(name))), meanings)
        for name in names
    }
