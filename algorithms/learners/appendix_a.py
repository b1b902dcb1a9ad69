"""The two learners of Hanneke (2007), Appendix A. Both are for the problem `rare_points`.

The paper first draws an unlabelled sample. These need none, since the pool holds every light point.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..appendix_a import rare_points_table
from ..errors import InputError
from ..oracles import Oracle, Seed
from ..problem import Problem
from .a2 import A2Step, a2_steps
from .shared.confidence import small_chance
from .shared.version_space import generator

CERTIFYING_CHANCE = 7 / 8
"""If the point −i is positive this often, h_i is within ε of the best concept of C_ε.

A chance of ½ is not enough, as the claim appendix-a.restricted-class shows.
"""


@dataclass(frozen=True)
class SearchStep:
    """One query of the search. The target is then among the rows ``best`` to ``last``."""

    point: int
    label: int
    best: int
    last: int


@dataclass(frozen=True)
class CheckStep:
    """``size`` labels of the heavy point of row ``best``, of which ``ones`` were positive."""

    best: int
    size: int
    ones: int


def rare_point_search(problem: Problem, oracle: Oracle) -> int:
    """Theorem 5's learner: the target, in at most 1 + ⌈log₂ N⌉ noiseless labels.

    >>> from labelproof.algorithms.appendix_a import rare_points
    >>> from labelproof.algorithms.oracles import target_oracle
    >>> problem = rare_points(0.001)
    >>> oracle = target_oracle(problem, 123)
    >>> rare_point_search(problem, oracle), oracle.labels
    (123, 10)
    """
    return deque(rare_point_search_steps(problem, oracle), maxlen=1)[0].best


def rare_point_search_steps(problem: Problem, oracle: Oracle) -> Iterator[SearchStep]:
    """The queries of `rare_point_search`. Its answer is the last one's ``best``."""
    return _search(oracle, _pairs(problem), len(problem.table) - 1)


def rare_point_verifier(
    problem: Problem, oracle: Oracle, *, rng: Seed = None, epsilon: float, delta: float
) -> int:
    """A row of C_ε within ``epsilon`` of the best, with probability 1 − ``delta``, under any law.

    It searches as if there were no noise, and checks the row found on that row's heavy point.
    If the check fails it runs A². Without noise it asks at most
    ⌈log₂ N⌉ + ⌈ln(2/δ) / ln(8/7)⌉ labels. ``problem`` is
    ``rare_points(epsilon, restricted=True)``.

    >>> from labelproof.algorithms.appendix_a import rare_points
    >>> from labelproof.algorithms.oracles import target_oracle
    >>> problem = rare_points(0.001, restricted=True)
    >>> oracle = target_oracle(problem, 123)
    >>> rare_point_verifier(problem, oracle, epsilon=0.001, delta=0.05), oracle.labels
    (123, 37)
    """
    steps = rare_point_verifier_steps(problem, oracle, rng=rng, epsilon=epsilon, delta=delta)
    return deque(steps, maxlen=1)[0].best


def rare_point_verifier_steps(
    problem: Problem, oracle: Oracle, *, rng: Seed = None, epsilon: float, delta: float
) -> Iterator[SearchStep | CheckStep | A2Step]:
    """The steps of `rare_point_verifier`. Its answer is the last one's ``best``."""
    accuracy, share = small_chance("epsilon", epsilon), small_chance("delta", delta) / 2
    pairs, random = _pairs(problem), generator(rng)
    if len(problem.table) != pairs or not _certifies(problem, accuracy):
        raise InputError(
            f"epsilon={epsilon}, so the problem must be rare_points({epsilon}, restricted=True)"
        )

    def steps() -> Iterator[SearchStep | CheckStep | A2Step]:
        search = list(_search(oracle, pairs, pairs - 1))
        yield from search
        row = search[-1].best
        # A point that is positive less than 7/8 of the time passes with probability below δ/2.
        size = math.ceil(math.log(share) / math.log(CERTIFYING_CHANCE))
        times = np.zeros(2 * pairs, dtype=np.int64)
        times[pairs + row] = size
        check = CheckStep(row, size, int(oracle.sample(times).sum()))
        yield check
        if check.ones < size:
            yield from a2_steps(problem, oracle, rng=random, epsilon=accuracy, delta=share)

    return steps()


def _search(oracle: Oracle, pairs: int, last: int) -> Iterator[SearchStep]:
    """Binary search for the first positive light point. The point N comes first if none may be."""
    first = 0
    while first < last:
        point = pairs - 1 if last == pairs else (first + last) // 2
        label = oracle(point)
        first, last = (first, point) if label == 1 else (point + 1, last)
        yield SearchStep(point, label, first, last)


@lru_cache(maxsize=1)
def _pairs(problem: Problem) -> int:
    """N, once the table is known to be Appendix A's."""
    rows, points = problem.table.shape
    pairs = int(points) // 2
    if pairs < 2 or rows - pairs not in (0, 1):
        fits = False
    else:
        fits = np.array_equal(problem.table, rare_points_table(pairs, restricted=rows == pairs))
    if not fits:
        raise InputError("the problem's table must be one that rare_points builds")
    return pairs


@lru_cache(maxsize=1)
def _certifies(problem: Problem, epsilon: float) -> bool:
    """Whether a row that passes the check loses at most ε: on two heavy points and the light."""
    pairs = len(problem.table)
    light, heavy = problem.marginal[:pairs].sum(), problem.marginal[pairs:].max()
    return bool(2 * heavy * (1 - CERTIFYING_CHANCE) + light <= epsilon)
