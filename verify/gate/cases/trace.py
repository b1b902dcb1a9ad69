"""What a subject did in one run."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class Query(NamedTuple):
    """``times`` labels of one point. For more than one, ``label`` is their sum."""

    point: int
    label: float
    times: int


FaultKind = Literal[
    "raised", "exited", "crashed", "out of memory", "changed input",
    "hung", "endless", "out of time", "past the bound", "bad query",
]  # fmt: skip


class Fault(NamedTuple):
    """Why a run has no answer, or none that counts."""

    kind: FaultKind
    message: str
    frames: tuple[str, ...] = ()


@dataclass(frozen=True)
class Trace:
    """What a subject did in one run."""

    answer: tuple[int, ...] | None = None
    """The indices returned, or None if the value is not made of integers."""
    shown: str = ""
    """The value returned, as text."""
    queries: tuple[Query, ...] = ()
    """The first queries. In a noiseless run there is room for more than one of each point."""
    asked: tuple[int, ...] = ()
    """The labels spent on each point."""
    totals: tuple[float, ...] = ()
    """The sum of the labels that each point gave, when it was asked alone."""
    labels: int = 0
    calls: int = 0
    """How many queries there were."""
    digest: int = 0
    """A hash of all the queries, in order."""
    fault: Fault | None = None
    printed: str = ""
    predicted: int = 0
    """A hash of all that the subject predicted."""
    outcome: Any = None
    """Whatever else its kind of case takes from a run."""

    def same_as(self, other: "Trace") -> bool:
        """Whether two runs asked the same and ended the same."""
        faults = [trace.fault and trace.fault.kind for trace in (self, other)]
        mine, theirs = ((one.answer, one.digest, one.predicted) for one in (self, other))
        return mine == theirs and faults[0] == faults[1]


class Breach(NamedTuple):
    """How a run breaks a promise."""

    message: str
    expected: str
    assertion: str = ""
    """Python that fails on this run. It follows the subject's call, or holds it as ``{call}``."""
