"""The record of a fact, and how an instance is made of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from ...algorithms.errors import InputError, bad
from ..language.parsing import parse
from ..language.terms import Term, free_names, substitute, term, variable
from . import calculus, functionals
from .decisions import Hint
from .domain import RESERVED


@dataclass(frozen=True)
class Fact:
    """A general statement. One with neither ``clauses`` nor ``rule`` can only be cited."""

    name: str
    text: str
    clauses: tuple[str, ...] = ()
    """Formulas that are true for all real values of their unknowns."""
    rule: calculus.Rule | None = None
    """For a fact about functions: makes the conclusion and its premises."""
    derived: bool = False
    """Whether the test suite has the kernel prove it from the facts that precede it."""

    @property
    def formula(self) -> Term:
        """The clauses as one formula."""
        return Term("and", tuple(map(parse, self.clauses)))

    @property
    def is_about_functionals(self) -> bool:
        """Whether it is a rule about finite sums, expectations and inner products, or maxima."""
        return self.rule is not None and (
            "L" in self.parameters or self.rule.__module__ == functionals.__name__
        )

    @property
    def parameters(self) -> tuple[str, ...]:
        """The names that `at` takes."""
        if self.rule is not None:
            return calculus.parameters(self.rule)
        return tuple(sorted(free_names(self.formula))) if self.clauses else ()

    def at(self, **values: Term | Fraction | int | str) -> Hint:
        """The fact for these terms. A function is a term in ``u``, or in the unknown given as u.

        >>> from labelproof.verify.kernel.facts import FACTS
        >>> FACTS["exp-sum"].at(x="a", y=1).formula
        exp(a + 1) = exp(a)*exp(1)
        """
        terms = {k: parse(v) if isinstance(v, str) else term(v) for k, v in values.items()}
        return self.instance(terms, f"u{RESERVED}")

    def instance(self, terms: Mapping[str, Term], point: str) -> Hint:
        """As `at`. The premises speak of every value of the new unknown ``point``."""
        if not self.clauses and self.rule is None:
            raise InputError(f"the fact {self.name} has no formula: it can only be cited")
        terms = dict(terms)
        bound = terms.pop("u", variable("u")) if self.rule else variable("u")
        if sorted(terms) != sorted(self.parameters):
            wanted, got = ", ".join(self.parameters), ", ".join(terms) or "nothing"
            raise InputError(f"the fact {self.name} takes {wanted}, but was given {got}")
        if self.rule is None:
            clauses = [substitute(parse(clause), terms) for clause in self.clauses]
            return Hint(Term("and", tuple(clauses)) if clauses[1:] else clauses[0], self.name)
        if bound.op != "variable":
            raise bad("u", str(bound), "the name of an unknown")
        formula, premises = calculus.instantiate(self.rule, terms, bound, variable(point))
        return Hint(formula, self.name, premises)
