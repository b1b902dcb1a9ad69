"""The oracle that a subject is given: it records every query, and ends a run that goes wrong."""

import traceback
from collections.abc import Callable, Iterable, MutableSequence
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from ...algorithms.errors import InputError
from ...algorithms.oracles import Oracle, flip_oracle, law_oracle, target_oracle
from ...algorithms.problem import Ints
from .cases import Fault, Instance, LearnerCase, Query, Trace

LIVE_QUERIES = 20
LIVE_SIZE = 2 + 3 * LIVE_QUERIES
"""Shared numbers that outlast a killed run: calls, labels, and then the first queries."""

_OWN_FILES = ("calling.py", "watching.py")


def query_limit(instance: Instance) -> int:
    """Where a target gives the labels, a subject that asks more often is taken never to stop."""
    # The labels needed grow as 1/(1 − 2α)² in the flip rate α, and so does the limit past α = 0.3.
    signal = 1 - 2 * float(instance.flip_rate or 0)
    return int((20_000 + 1_000 * instance.points) * max(1, (0.4 / signal) ** 2))


def plain_oracle(case: LearnerCase) -> Oracle:
    """The labels of a case. Their noise is independent of the subject's own generator."""
    instance = case.instance
    if instance.law is not None:
        return law_oracle(instance.law, rng=np.random.default_rng([case.seed, 1]))
    assert case.target is not None
    if instance.flip_rate is None:
        return target_oracle(instance.problem, case.target)
    rate, noise = float(instance.flip_rate), np.random.default_rng([case.seed, 1])
    return flip_oracle(instance.problem, case.target, flip_rate=rate, rng=noise)


class WatchedOracle(Oracle):
    """On a fault it calls ``abort``, which does not return, so no subject can swallow it."""

    def __init__(
        self, case: LearnerCase, live: MutableSequence[float], abort: Callable[[Trace], NoReturn]
    ) -> None:
        instance = case.instance
        self._inner, self._live, self._abort = plain_oracle(case), live, abort
        self._queries: list[Query] = []
        self._room = max(LIVE_QUERIES, instance.points + 1 if instance.noiseless else 0)
        self._asked = [0] * instance.points
        self._sampled = np.zeros(instance.points)
        self._calls = self._digest = 0
        self._most_calls = query_limit(instance) if instance.law is None else None
        self._most_labels = instance.label_bound

    @property
    def labels(self) -> int:
        return self._inner.labels

    def __call__(self, point: int) -> int:
        try:
            label = self._inner(point)
        except InputError as error:
            self._stop(Fault("bad query", f"it called the oracle with {error}"))
        point = int(point)
        self._asked[point] += 1
        if len(self._queries) < self._room:
            self._keep(Query(point, label, 1))
        self._count(point)
        return label

    def sample(self, times: Any) -> Ints:
        try:
            ones = self._inner.sample(times)
        except (InputError, ValueError) as error:
            self._stop(Fault("bad query", f"it called oracle.sample with {error}"))
        counts = np.asarray(times, dtype=np.int64)
        self._sampled += counts
        if len(self._queries) < self._room:
            for point in np.flatnonzero(counts)[: self._room - len(self._queries)].tolist():
                self._keep(Query(point, int(ones[point]), int(counts[point])))
        self._count(hash(tuple(counts.tolist())))
        return ones

    def trace(self, **ending: Any) -> Trace:
        """The run so far."""
        asked = tuple(int(a + b) for a, b in zip(self._asked, self._sampled.tolist(), strict=True))
        queries = tuple(self._queries)
        return Trace(
            queries=queries, asked=asked, labels=self.labels, digest=self._digest, **ending
        )

    def _keep(self, query: Query) -> None:
        if len(self._queries) < LIVE_QUERIES:
            for offset, value in enumerate(query, start=2 + 3 * len(self._queries)):
                self._live[offset] = value
        self._queries.append(query)

    def _count(self, asked: int) -> None:
        self._calls += 1
        self._digest = hash((self._digest, asked))
        self._live[0], self._live[1] = self._calls, (labels := self._inner.labels)
        if self._most_calls is not None and self._calls > self._most_calls:
            message = f"it was still asking after {self._most_calls:,} queries"
            self._stop(Fault("endless", message))
        if self._most_labels is not None and labels > self._most_labels:
            message = f"it was stopped at {labels:,} labels, past the bound"
            self._stop(Fault("past the bound", message))

    def _stop(self, fault: Fault) -> NoReturn:
        frames = subject_frames(traceback.extract_stack())
        self._abort(self.trace(fault=fault._replace(frames=frames)))


def live_trace(live: MutableSequence[float], fault: Fault) -> Trace:
    """What is known of a run whose process is gone."""
    numbers = [int(number) for number in live]
    queries = (Query(*numbers[start : start + 3]) for start in range(2, LIVE_SIZE, 3))
    return Trace(queries=tuple(q for q in queries if q.times), labels=numbers[1], fault=fault)


def subject_frames(stack: Iterable[traceback.FrameSummary]) -> tuple[str, ...]:
    """The last few lines of a stack, from where the gate called the subject."""
    lines: list[str] = []
    for frame in stack:
        path = Path(frame.filename)
        if path.parent == Path(__file__).parent and path.name in _OWN_FILES:
            if path.name == "calling.py":
                lines.clear()
        else:
            lines.append(f"{path.name}:{frame.lineno} in {frame.name}: {(frame.line or '')[:200]}")
    return tuple(lines[-3:])
