"""The kinds of evidence, as data. Nothing here holds a verdict; `vocabulary` builds them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from ..language.terms import Term
from ..language.unknowns import Unknowns
from .formulas import checked_value

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Scope:
    """How much a run checks. Ranges and samples are functions of it."""

    full: bool = False
    seed: int = 0

    def pick(self, default: T, full: U) -> T | U:
        """``default``, or ``full`` under ``--full``."""
        return full if self.full else default


class Usable:
    """A general statement, which a proof may use at particular values."""

    def at(self, /, **values: Any) -> Use:
        """The statement with these variables replaced. The others keep their names."""
        return Use(self, {name: checked_value(name, value) for name, value in values.items()})


@dataclass(frozen=True, eq=False)
class Use:
    """A fact, lemma, claim or assumption at particular values."""

    origin: Usable
    values: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class RegisteredFact(Usable):
    """A fact of the registry, by name."""

    name: str


@dataclass(frozen=True, eq=False)
class Assumption(Usable):
    """A statement that a user takes on trust."""

    name: str
    given: Term
    goal: Term


class Evidence:
    """Something that the kernel can check."""


LazyEvidence = Evidence | Callable[[], Evidence]
Statement = Any
"""A term, a SymPy formula, or a function of a case's values."""
Range = str | Callable[[Scope], str]


@dataclass(frozen=True)
class Induction:
    """Induction on a variable, from ``start`` in strides of ``step``."""

    on: str
    start: int
    step: int
    also_at: tuple[Mapping[str, Any], ...]


@dataclass(frozen=True, eq=False)
class ForAll(Evidence, Usable):
    """``goal`` is defined and true wherever ``given`` holds."""

    goal: Term
    given: tuple[Term | Use, ...]
    where: Mapping[str, Any]
    using: tuple[Use, ...]
    try_at: tuple[Mapping[str, Fraction], ...]
    title: str
    induction: Induction | None = None
    sources: tuple[Any, ...] = ()
    """The goal, conditions and abbreviations as they were passed, for what SymPy symbols assume."""
    opaque: Mapping[str, str] = field(default_factory=dict)
    """For each unknown that stands for a term which is not interpreted, that term."""
    unknowns: Unknowns = field(default_factory=Unknowns)


@dataclass(frozen=True, eq=False)
class ThereIs(Evidence):
    """Some values make ``formula`` true."""

    formula: Term
    where: Mapping[str, Any]
    title: str
    sources: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class OverCases(Evidence):
    """A statement about each case's named values, and about what ``measure`` finds from them."""

    statement: Statement
    where: Mapping[str, Any]
    measure: Callable[..., Mapping[str, Any]] | None
    over: Range
    title: str
    record: bool


@dataclass(frozen=True, eq=False)
class ForEach(OverCases):
    """The statement holds on every case of a finite range."""

    cases: Any


@dataclass(frozen=True, eq=False)
class ForExamples(OverCases):
    """The statement holds on examples that Hypothesis draws."""

    examples: Any
    count: int


@dataclass(frozen=True, eq=False)
class WithProbability(OverCases):
    """On each instance, the statement fails in a share of at most ``delta`` of the runs."""

    instances: Any
    examples: Any
    count: int
    delta: Fraction | str
    runs: int | None


@dataclass(frozen=True, eq=False)
class Reduction(Evidence):
    """A step argued in prose, and compared with the unreduced definition."""

    name: str
    argument: str
    compare: LazyEvidence


@dataclass(frozen=True, eq=False)
class AllOf(Evidence):
    """Every part holds."""

    parts: tuple[LazyEvidence, ...]
