"""What the prover is asked, and what it answers."""

from dataclasses import dataclass, field
from typing import Literal

from ..language.terms import Term


@dataclass(frozen=True)
class Hint:
    """A formula that the prover may take as defined and true, once it has proved ``premises``.

    Each premise is proved under the statement's conditions, for all values of its own unknowns.
    """

    formula: Term
    fact: str = ""
    """The registry's name for the fact that this is an instance of, if it is one."""
    premises: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Obligation:
    """A standalone SMT-LIB 2 script on which a verdict rests, and Z3's answer to it."""

    name: str
    script: str
    answer: Literal["sat", "unsat"]
    spent: float = 0.0
    """The share of the solver's resource limit that it used."""


@dataclass(frozen=True)
class Witness:
    """Values that were replayed without the solver. Numbers are exact, as text."""

    values: dict[str, str]
    explanation: str = ""
    """What happens there: both sides' values, or what is undefined."""
    undefined: bool = False
    """Whether the statement has no truth value there, and so is not false."""


@dataclass(frozen=True)
class Decision:
    """The prover's answer. ``vacuous`` means that nothing satisfies the conditions and hints."""

    verdict: Literal["proved", "refuted", "unknown", "vacuous"]
    facts: tuple[str, ...] = ()
    obligations: tuple[Obligation, ...] = field(default=(), repr=False)
    witness: Witness | None = None
    reason: str = ""
    constants: dict[str, str] = field(default_factory=dict, repr=False)
    """The values for which a statement about some constants is proved."""
    needs: tuple[int, ...] | None = field(default=None, repr=False)
    """The places of the conditions that a proof used. They are known for an ``unknown`` too, if
    all that it lacks is an example of the conditions."""
