"""Learners that return an arm within ε of the best, with probability 1 − δ.

Both are right whenever every arm's mean reward stays within `width` of its true mean.
"""

from functools import lru_cache
from math import log, sqrt

from ...arms import Arms
from ...errors import open_unit


@lru_cache(maxsize=2**14)
def width(pulls: int, arms: int, delta: float) -> float:
    """Hoeffding's radius for a chance of δ/(2·arms·pulls²). Over all arms and pulls that is < δ.

    >>> round(width(100, 5, 0.05), 4)
    0.2757
    """
    return sqrt((log(4 * arms * pulls**2) - log(delta)) / (2 * pulls))


def successive_elimination(arms: Arms, *, epsilon: float, delta: float) -> int:
    """Pull every arm that is left, and drop those that are surely worse than the leader.

    >>> successive_elimination(Arms([0.2, 0.8, 0.5], seed=0), epsilon=0.1, delta=0.05)
    1
    """
    epsilon, delta = float(open_unit("epsilon", epsilon)), float(open_unit("delta", delta))
    totals, rounds = dict.fromkeys(range(len(arms)), 0.0), 0
    while len(totals) > 1:
        rounds += 1
        for arm in totals:
            totals[arm] += arms.pull(arm)
        doubt = 2 * width(rounds, len(arms), delta)
        if doubt <= epsilon:
            break
        least = max(totals.values()) - doubt * rounds
        totals = {arm: total for arm, total in totals.items() if total >= least}
    return max(totals, key=totals.__getitem__)


def lucb(arms: Arms, *, epsilon: float, delta: float) -> int:
    """Pull the leader, and the rival with the greatest upper bound, until they are told apart.

    It stops once that bound is within ε of the leader's lower bound.

    >>> lucb(Arms([0.2, 0.8, 0.5], seed=0), epsilon=0.1, delta=0.05)
    1
    """
    epsilon, delta = float(open_unit("epsilon", epsilon)), float(open_unit("delta", delta))
    size = len(arms)
    if size == 1:
        return 0
    counts, means, lower, upper = [0] * size, [0.0] * size, [0.0] * size, [0.0] * size

    def pull(arm: int) -> None:
        counts[arm] += 1
        means[arm] += (arms.pull(arm) - means[arm]) / counts[arm]
        radius = width(counts[arm], size, delta)
        lower[arm], upper[arm] = means[arm] - radius, means[arm] + radius

    for arm in range(size):
        pull(arm)
    while True:
        leader = means.index(max(means))
        rival = max((arm for arm in range(size) if arm != leader), key=upper.__getitem__)
        if upper[rival] - lower[leader] <= epsilon:
            return leader
        pull(leader)
        pull(rival)
