"""Where a subject and its reference are measured, seed by seed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

from ....algorithms.problem import Floats
from ..cases.case import Case
from ..cases.trace import Trace

Run = Callable[[Case], Trace]
"""Calls the subject. It returns only a trace that keeps every rule, and else raises."""


class Contest(ABC):
    """A task on which a run yields a few numbers. It must be picklable, to reach a cluster.

    As it stands, the last number is a cost, such as regret or pulls, and less is better.
    """

    name: str
    read = ""
    """What was read, if it is made from a user's data."""
    verb, unit = "needs", "labels"
    """What is counted, as in "needs 20% more labels"."""
    places: Sequence[float]
    """Where each number of a run stands on the chart's horizontal axis."""
    x_label: str
    y_label: str
    widest = 100.0
    """The largest ratio of costs that can be measured."""

    @abstractmethod
    def fingerprint(self) -> dict[str, str]:
        """All that the numbers depend on. Stored ones are compared only if it is the same."""

    @abstractmethod
    def measure(self, run: Run, keywords: Collection[str], seed: int) -> Sequence[float]:
        """One number for each of the `places`. ``keywords`` are those that the subject declares."""

    def facts(self) -> dict[str, str]:
        """What a reader must know of it, such as the data's size and the model, by name."""
        return self.fingerprint()

    def scored_by(self, model: Any, root: Path) -> "Contest":
        """The same contest with another ``--model``, for a reference that has its own."""
        return self

    def shows_nothing(self, mine: Floats, theirs: Floats) -> str | None:
        """Why these runs could not tell a good subject from a bad one, if that is so."""
        return None

    def is_erratic(self, mine: Floats, theirs: Floats) -> bool:
        """Whether these runs suggest rare ruinous seeds, so that a pass must wait for all seeds."""
        return False

    def margin(self, mine: Floats, theirs: Floats, ratio: float) -> Floats:
        """For each seed, a row of both: the subject's lead, if it may spend ``ratio`` as much."""
        lead: Floats = ratio * theirs[:, -1] - mine[:, -1]
        return lead
