"""Notes every query of a run, inside the subject's process, and ends a run that goes wrong."""

import traceback
from collections.abc import Callable, Iterable, MutableSequence
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from ....algorithms.problem import Ints
from ...base.errors import is_users
from .trace import Fault, FaultKind, Query, Trace

LIVE_QUERIES = 20
LIVE_SIZE = 2 + 3 * LIVE_QUERIES
"""Shared numbers that outlast a killed run: calls, labels, and then the first queries."""

_GATE = Path(__file__).parents[1]


class Recorder:
    """On a fault it calls ``abort``, which does not return, so no subject can swallow it."""

    def __init__(self, live: MutableSequence[float], abort: Callable[[Trace], NoReturn]) -> None:
        self._live, self._abort = live, abort
        self._queries: list[Query] = []
        self._calls = self._digest = self.labels = 0
        self.expect(0)

    def expect(
        self, points: int, *, kept: int = 0, calls: int | None = None, labels: int | None = None
    ) -> None:
        """Set the number of points, the queries to keep, and the most calls and labels."""
        self._asked, self._sampled = [0] * points, np.zeros(points)
        self._totals = [0.0] * points
        self._room, self._most_calls, self._most_labels = max(LIVE_QUERIES, kept), calls, labels

    def one(self, point: int, label: float, times: int = 1) -> None:
        """Note a query of one point."""
        self._asked[point] += times
        self._totals[point] += label
        if len(self._queries) < self._room:
            self._keep(Query(point, label, times))
        self._count((point, times), times)

    def taught(self, point: int, label: float) -> None:
        """Note a label that the gate hands over. No tally is kept for each point of a pool."""
        if len(self._queries) < self._room:
            self._keep(Query(point, label, 1))
        self._count((point,), 1)

    def tick(self) -> None:
        """Note that a call of the subject has returned, so that it is not taken for hung."""
        self._calls += 1
        self._live[0] = self._calls

    def many(self, times: Ints, ones: Ints) -> None:
        """Note a query of every point at once."""
        self._sampled += times
        if len(self._queries) < self._room:
            for point in np.flatnonzero(times)[: self._room - len(self._queries)].tolist():
                self._keep(Query(point, int(ones[point]), int(times[point])))
        counts = tuple(times.tolist())
        self._count(counts, sum(counts))

    def stop(self, kind: FaultKind, message: str) -> NoReturn:
        """End the run."""
        frames = subject_frames(traceback.extract_stack())
        self._abort(self.trace(fault=Fault(kind, message, frames)))

    def trace(self, **ending: Any) -> Trace:
        """The run so far."""
        asked = tuple(int(a + b) for a, b in zip(self._asked, self._sampled.tolist(), strict=True))
        ending |= {
            "queries": tuple(self._queries),
            "totals": tuple(self._totals),
            "digest": self._digest,
        }
        return Trace(asked=asked, labels=self.labels, calls=self._calls, **ending)

    def _keep(self, query: Query) -> None:
        if len(self._queries) < LIVE_QUERIES:
            for offset, value in enumerate(query, start=2 + 3 * len(self._queries)):
                self._live[offset] = value
        self._queries.append(query)

    def _count(self, asked: tuple[int, ...], labels: int) -> None:
        self._calls += 1
        self.labels += labels
        self._digest = hash((self._digest, asked))
        self._live[0], self._live[1] = self._calls, self.labels
        if self._most_calls is not None and self._calls > self._most_calls:
            self.stop("endless", f"it was still asking after {self._most_calls:,} queries")
        if self._most_labels is not None and self.labels > self._most_labels:
            self.stop("past the bound", f"it was stopped at {self.labels:,} labels, past the bound")


def live_trace(live: MutableSequence[float], fault: Fault) -> Trace:
    """What is known of a run whose process is gone."""
    numbers: list[Any] = [int(number) if number % 1 == 0 else number for number in live]
    queries = (Query(*numbers[start : start + 3]) for start in range(2, LIVE_SIZE, 3))
    return Trace(queries=tuple(q for q in queries if q.times), labels=numbers[1], fault=fault)


def subject_frames(stack: Iterable[traceback.FrameSummary]) -> tuple[str, ...]:
    """The last few lines of a stack since the gate called the subject, its libraries' too.

    The last of the user's own lines is among them, however deep in a library the stack ends.
    """
    frames: list[traceback.FrameSummary] = []
    for frame in stack:
        path = Path(frame.filename)
        if path.parent == _GATE / "sandbox":
            frames.clear()
        elif path.parent != _GATE / "cases":
            frames.append(frame)
    shown = frames[-3:]
    own = next((one for one in reversed(frames) if is_users(Path(one.filename))), None)
    if own is not None and own not in shown:
        shown[0] = own
    return tuple(
        f"{Path(one.filename).name}:{one.lineno} in {one.name}: {(one.line or '')[:200]}"
        for one in shown
    )
