"""Rules about the rows that a noiseless run has left alive.

Splits and cuts are worked out from their definitions, with none of the reference learners' code.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from ....algorithms.problem import Floats, Problem
from ...base.text import counted
from ..cases.learner import LearnerCase
from ..cases.trace import Breach, Trace
from .rules import Rule, listed
from .scores import Mask


def finds_class(case: LearnerCase, trace: Trace) -> Breach | None:
    """With distinct rows and no classes given, each row is a class."""
    assert trace.answer is not None
    assert case.target is not None
    problem, row = case.instance.problem, trace.answer[0]
    right = problem.classes == problem.classes[case.target]
    rows = np.flatnonzero(right).tolist()
    if not right[row]:
        message = f"it returned row {row}, and the target is row {case.target}"
        return Breach(message, listed("row", rows), f"assert answer in {rows}")
    asked = np.flatnonzero(trace.asked)
    fits = (problem.table[:, asked] == problem.table[case.target, asked]).all(axis=1)
    if rivals := np.flatnonzero(fits & ~right).tolist():
        rival = rivals[0]
        return Breach(
            f"it returned row {row} by luck: row {rival} fits every label that it asked for",
            "more queries",
            f"assert (problem.table[{rival}, asked] != problem.table[{case.target}, asked]).any()",
        )
    return None


def _steps(case: LearnerCase, trace: Trace) -> Iterator[tuple[list[int], Mask, bool]]:
    """For each query: the points up to it, the rows alive before it, and whether that was done."""
    assert case.target is not None
    problem = case.instance.problem
    rivals = problem.classes != problem.classes[case.target]
    alive, asked = np.ones(case.instance.rows, dtype=bool), []
    for query in trace.queries:
        for _ in range(min(query.times, 2)):
            asked.append(query.point)
            yield asked, alive, not (alive & rivals).any()
            alive = alive & (
                problem.table[:, query.point] == problem.table[case.target, query.point]
            )


def _stops_when_done(case: LearnerCase, trace: Trace) -> Breach | None:
    for asked, alive, done in _steps(case, trace):
        if done:
            left = listed("row", np.flatnonzero(alive).tolist(), "and")
            return Breach(
                f"query {len(asked)} asked point {asked[-1]}, with only {left} left",
                f"an answer after {counted(len(asked) - 1, 'label')}",
                f"assert asked[:{len(asked)}] != {asked}",
            )
    return None


def greedy(
    score: Callable[[Problem, Mask], tuple[Floats, Mask]], verb: str
) -> Callable[[LearnerCase, Trace], Breach | None]:
    """The rule that each query has the best ``score``. ``verb`` words a score."""

    @lru_cache(maxsize=1024)  # the runs on one instance share the top of their tree
    def scored(problem: Problem, alive: bytes) -> tuple[Floats, Mask]:
        return score(problem, np.frombuffer(alive, dtype=bool))

    def rule(case: LearnerCase, trace: Trace) -> Breach | None:
        for asked, alive, done in _steps(case, trace):
            if done:
                break
            scores, best = scored(case.instance.problem, alive.tobytes())
            if not best[point := asked[-1]]:
                left = listed("row", np.flatnonzero(alive).tolist(), "and")
                choices = listed("point", np.flatnonzero(best).tolist())
                return Breach(
                    f"query {len(asked)} asked point {point}, which {verb.format(scores[point])}",
                    f"{choices}, which {verb.format(scores.max())}, with {left} left",
                    f"assert asked[:{len(asked)}] != {asked}",
                )
        return None

    return rule


STOPS_WHEN_DONE = Rule("stops-when-done", "asks nothing once the answer is known", _stops_when_done)
