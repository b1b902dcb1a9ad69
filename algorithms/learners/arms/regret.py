"""Learners that pull ``horizon`` times, and try to lose little against the best arm."""

from math import log, sqrt

import numpy as np

from ...arms import Arms
from ...errors import whole
from ...oracles import Seed


def ucb1(arms: Arms, *, horizon: int) -> None:
    """UCB1 of Auer, Cesa-Bianchi and Fischer (2002). Ties go to the lowest index.

    It pulls each arm once, and then the arm whose mean reward plus √(2 ln t / n) is greatest,
    where t counts all pulls and n those of the arm.

    >>> arms = Arms([0, 1])
    >>> ucb1(arms, horizon=1000)
    >>> arms.pulls, arms.regret
    (1000, 12.0)
    """
    horizon = whole("horizon", horizon)
    totals = [arms.pull(arm) for arm in range(min(len(arms), horizon))]
    counts = [1] * len(totals)
    for t in range(len(totals), horizon):
        reach = 2 * log(t)
        upper = [total / n + sqrt(reach / n) for total, n in zip(totals, counts, strict=True)]
        arm = upper.index(max(upper))
        totals[arm] += arms.pull(arm)
        counts[arm] += 1


def thompson_sampling(arms: Arms, *, rng: Seed = None, horizon: int) -> None:
    """Draw a mean for each arm from its Beta posterior, and pull the arm with the greatest draw.

    The prior is uniform. A reward r counts as a success with chance r, so it need not be 0 or 1.

    >>> arms = Arms([0.2, 0.8], seed=0)
    >>> thompson_sampling(arms, rng=0, horizon=1000)
    >>> arms.pulls, arms.regret < 20
    (1000, True)
    """
    rng = np.random.default_rng(rng)
    alphas, betas = [1.0] * len(arms), [1.0] * len(arms)  # one more than successes and failures
    for _ in range(whole("horizon", horizon)):
        draws = list(map(rng.beta, alphas, betas))
        arm = draws.index(max(draws))
        if rng.random() < arms.pull(arm):
            alphas[arm] += 1
        else:
            betas[arm] += 1
