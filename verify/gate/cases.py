"""The input of one run of a subject, and the trace that it leaves."""

import random
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from ...algorithms.problem import Floats, Problem


@dataclass(frozen=True, eq=False)
class Instance:
    """A problem, with what its role adds to it."""

    name: str
    problem: Problem
    law: tuple[Fraction, ...] | None = None
    """For each point, the chance of label 1. Without a law, a target row gives the labels."""
    flip_rate: Fraction | None = None
    epsilon: Fraction | None = None
    delta: Fraction | None = None
    label_bound: int | None = None
    """A run is cut short once it has spent more labels than this."""

    @property
    def rows(self) -> int:
        return len(self.problem.table)

    @property
    def points(self) -> int:
        return int(self.problem.table.shape[1])

    @property
    def noiseless(self) -> bool:
        return self.law is None and self.flip_rate is None

    def sampled(self, seed: int) -> "LearnerCase":
        """The run with this seed. Its target, if it needs one, is drawn from the prior."""
        if self.law is not None:
            return LearnerCase(self, None, seed)
        # Python promises this stream across versions, and NumPy does not promise its own.
        draw = random.Random(f"target {seed}").random()
        target = int(self.problem.prior.cumsum().searchsorted(draw))
        return LearnerCase(self, min(target, self.rows - 1), seed)


@dataclass(frozen=True, eq=False)
class LearnerCase:
    """One call of a learner."""

    instance: Instance
    target: int | None
    seed: int
    ambient: int = 0
    """Chooses what the global generators hold."""


@dataclass(frozen=True, eq=False)
class PoolCase:
    """One call of a strategy."""

    name: str
    X: Floats
    y: Floats
    batch_size: int
    seed: int
    ambient: int = 0


Case = LearnerCase | PoolCase


class Query(NamedTuple):
    """``times`` labels of one point. For more than one, ``label`` counts the ones."""

    point: int
    label: int
    times: int


FaultKind = Literal[
    "raised",
    "exited",
    "crashed",
    "out of memory",
    "hung",
    "endless",
    "out of time",
    "past the bound",
    "bad query",
    "changed input",
]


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
    labels: int = 0
    digest: int = 0
    """A hash of all the queries, in order."""
    fault: Fault | None = None
    printed: str = ""

    def same_as(self, other: "Trace") -> bool:
        """Whether two runs asked the same and ended the same."""
        faults = [trace.fault and trace.fault.kind for trace in (self, other)]
        return (self.answer, self.digest, faults[0]) == (other.answer, other.digest, faults[1])


@dataclass(frozen=True)
class Finding:
    """A broken promise, with the run that shows it."""

    check: str
    message: str
    expected: str
    case: Case
    trace: Trace
    assertion: str = ""
    """A line of Python that fails on this run, for the snippet."""
    before: tuple[Case, ...] = ()
    """Runs that must come first, in the same process."""
    first_seed: int | None = None
    """For a failure rate: where the consecutive seeds of the sample start."""
