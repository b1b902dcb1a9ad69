"""The paired sequential test: how much more does a subject need than its reference?

Both are measured on the same seeds. Their *margin* at a ratio is, for each seed, how far the
subject is ahead if it may spend that ratio of what the reference spends. The true ratio is the one
at which the expected margin is 0, so a claim about the ratio is a one-sided t test of a mean.
The test looks only at the numbers of seeds in `LOOKS`, and splits each error rate evenly among
them. The two rates of failing are also split among the contests. The interval holds the ratios
that the tests at `FAILS_WITHIN_TOLERANCE` and `PASSES_AT_THRICE` leave open, so it covers the true
one with probability at least 98.9%, at whichever look the run stops.

A t test assumes that the mean is close to normal. That fails for a change which is harmless on most
seeds and ruinous on a few: the seeds so far may hold too few of those, or none, and then look
steadier than the change is. So a pass needs `LEAST_TO_PASS` seeds, and must hold with two more
added: the worst one again, and an imagined one on which the subject needs `_RUIN` times as much.

The opposite seed, on which the subject is far ahead, widens the spread so much that it would
stand in the way of a pass. Such a lead is lowered to the size of the worst loss. That is the same
test of a subject that is nowhere better, so it passes nothing that a steadier subject would not.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from ....algorithms.problem import Floats
from ..results import Status

Margin = Callable[[float], Floats]

LOOKS = (12, 24, 36, 48, 64, 96, 128, 192, 256)

FAILS_WITHIN_TOLERANCE = 1e-3
PASSES_AT_THRICE = 1e-2

LEAST_TO_PASS = 48
"""So many seeds all miss a fault that strikes one in ten with chance 0.9^48, which is 0.64%."""

_LEAST_TO_FAIL = 24
"""With fewer seeds, even a fair coin could fall one way every time, more often than 1e-7."""

_RUIN = 3.5
"""On the imagined seed that a pass must outweigh, the subject needs so many times as much."""

_STEP = 0.0025
"""Intervals are found on a grid of ratios, this far apart on a logarithmic scale."""


@dataclass(frozen=True)
class PairedTest:
    """The test of one contest, among ``contests`` that could each fail the subject."""

    tolerance: float
    false_alarm: float
    """The most chance that a subject which costs nothing fails, on any of the contests."""
    contests: int = 1

    def decide(self, margin: Margin, *, erratic: bool = False) -> Status | None:
        """The verdict at one of the `LOOKS`, or None if it takes more seeds.

        If the costs are ``erratic``, a change passes only at the last look.
        """
        level = margin(1)
        if not level.any():
            return "passed" if len(level) >= LEAST_TO_PASS else None
        if self._beyond(-margin(1 + self.tolerance), FAILS_WITHIN_TOLERANCE / self.contests):
            # This second test holds its rate even where more labels do not bring better scores.
            worse = self._beyond(-level, self.false_alarm / self.contests)
            return "failed" if worse and len(level) >= _LEAST_TO_FAIL else None
        if len(level) < (LOOKS[-1] if erratic else LEAST_TO_PASS):
            return None
        thrice = 1 + 3 * self.tolerance
        leads = margin(thrice)
        leads = np.append(leads, [leads.min(), margin(thrice / _RUIN).mean()])
        return "passed" if self._is_ahead(leads) else None

    def extra(self, margin: Margin, widest: float) -> tuple[float, float, float | None]:
        """The share of extra cost, and its interval, from ratios within a factor ``widest`` of 1.

        The limits have the error rates of `decide`. An upper limit beyond the range is None.
        """
        if not margin(1).any():
            return 0.0, 0.0, 0.0
        steps = int(math.log(widest) / _STEP)

        @cache
        def at(step: int) -> Floats:
            return margin(math.exp(step * _STEP))

        def share(step: int) -> float:
            return round(math.exp(step * _STEP) - 1, 4)

        # The crossing that is nearest to 1, on the side that the margin at 1 points to.
        middle, behind = 0, at(0).mean() < 0
        while abs(middle) < steps and (at(middle).mean() < 0) == behind:
            middle += 1 if behind else -1
        too_low = FAILS_WITHIN_TOLERANCE / self.contests
        below = (share(i) for i in range(middle, -steps - 1, -1) if self._beyond(-at(i), too_low))
        above = (share(i) for i in range(middle, steps + 1) if self._is_ahead(at(i)))
        return share(middle), next(below, -1.0), next(above, None)

    def _is_ahead(self, leads: Floats) -> bool:
        most = max(-leads.min(), _fences(leads)[1])
        return self._beyond(np.minimum(leads, most), PASSES_AT_THRICE)

    @staticmethod
    def _beyond(values: Floats, chance: float) -> bool:
        """Whether the mean is above 0. If it is not, some look says so with at most ``chance``."""
        error = values.std(ddof=1) / math.sqrt(len(values))
        return bool(values.mean() > t_quantile(len(values), chance / len(LOOKS)) * error)


def ruinous_seeds(leads: Floats) -> int:
    """How many seeds carry the loss, if a few that lie far below the rest carry most of it.

    >>> ruinous_seeds(np.array([0.01, -0.01] * 9 + [-1, -2])), ruinous_seeds(-np.arange(20.0))
    (2, 0)
    """
    far = leads[leads < min(0, _fences(leads)[0])]
    return len(far) if far.sum() <= leads.sum() / 2 < 0 else 0


def _fences(values: Floats) -> tuple[float, float]:
    """Tukey's outer fences, beyond which a value lies far from the rest."""
    low, high = np.quantile(values, [0.25, 0.75])
    return low - 3 * (high - low), high + 3 * (high - low)


@cache
def t_quantile(count: int, tail: float) -> float:
    """How many standard errors a mean of ``count`` normal values exceeds with chance ``tail``.

    >>> round(t_quantile(11, 0.025), 3)
    2.228
    """
    from scipy.special import stdtrit

    return -float(stdtrit(count - 1, tail))
