"""Greedy scores: floats find the points that might be best, and integers decide among them.

A learner gives its gain as one polynomial in the masses of the surviving rows. The same code
evaluates it in floats and in integers, so the two cannot drift apart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from weakref import WeakKeyDictionary

import numpy as np

from ...errors import bad
from ...problem import Floats, Ints, Problem, integer_weights
from .survivors import Numbers, Survivors

Rows = Sequence[int] | Ints | None
"""The indices of the surviving rows. None stands for all of them."""

ROUNDING = 64 * float(np.finfo(np.float64).eps)
"""With n weights that sum to 1, a gain in floats is off by less than n times this.

Each mass is a sum of at most n terms, and a gain is a short cubic in masses of at most 1.
"""

LARGE_CELLS = 2**20
"""From this size on, a shortlist saves more than it costs."""

SCORE_ACCURACY = 1e-6
"""The greatest relative error of a float score. Smaller gains are worked out in integers."""


@dataclass(frozen=True)
class Objective:
    """What a query is worth: in expectation, ``gain(survivors)`` over twice their mass."""

    gain: Callable[[Survivors], Numbers]
    degree: int
    """Scaling every weight by s scales ``gain`` by s to this power."""
    shortlist: Callable[[Survivors], Ints] | None = None
    """A quick way, on a large binary table, to find some points that include all the best."""

    def choices(self, problem: Problem, rows: Rows) -> list[int]:
        """The points of exactly the greatest worth per cost, or none if all are worthless."""
        live = _checked(problem, rows)
        if len(live) == 1:
            return []
        points, costs, weights = None, problem.costs, _shares(problem, live)
        if self.shortlist and len(live) * len(costs) >= LARGE_CELLS and problem.outcomes == 2:
            points = self.shortlist(Survivors(problem, live, weights))
            costs = costs[points]
        gains, error = self.gain(Survivors(problem, live, weights, points)), len(live) * ROUNDING
        assured = ((gains - error) / costs).max()
        possible = (gains + error) / costs >= assured
        close = possible.nonzero()[0] if points is None else points[possible]
        if len(close) == 1 and assured > 0:
            return [int(close[0])]
        return self._exactly_best(problem, live, close)

    def scores(self, problem: Problem, rows: Rows) -> Floats:
        """The worth per cost of each point."""
        live = _checked(problem, rows)
        gains = self.gain(Survivors(problem, live, _shares(problem, live)))
        scores: Floats = gains / 2 / problem.costs
        for _ in range(self.degree - 1):  # one factor at a time, since their product may underflow
            scores *= problem.prior[live].sum()
        blurred = np.flatnonzero(gains * SCORE_ACCURACY < len(live) * ROUNDING)
        if len(blurred):
            scores[blurred] = self._fractions(problem, live, blurred)
        return scores

    def exact_scores(self, problem: Problem, rows: Rows) -> list[Fraction]:
        """The worth per cost of each point, as a fraction."""
        return self._fractions(problem, _checked(problem, rows), np.arange(len(problem.costs)))

    def _exactly_best(self, problem: Problem, rows: Ints, points: Ints) -> list[int]:
        prices = _integers(problem)[1]
        best: list[int] = []
        top_gain, top_price = 0, 1
        for point, gain in zip(points.tolist(), self._exact(problem, rows, points), strict=True):
            lead = gain * top_price - top_gain * prices[point]
            if lead > 0:
                best, top_gain, top_price = [point], gain, prices[point]
            elif lead == 0 and gain > 0:
                best.append(point)
        return best

    def _exact(self, problem: Problem, rows: Ints, points: Ints) -> list[int]:
        weights = _integers(problem)[0][rows]
        fits = int(weights.sum()) ** self.degree < 2**62
        survivors = Survivors(problem, rows, weights.astype(np.int64 if fits else object), points)
        gains: list[int] = self.gain(survivors).tolist()
        return gains

    def _fractions(self, problem: Problem, rows: Ints, points: Ints) -> list[Fraction]:
        weights = _integers(problem)[0]
        scale = 2 * int(weights[rows].sum()) * int(weights.sum()) ** (self.degree - 1)
        gains = zip(points.tolist(), self._exact(problem, rows, points), strict=True)
        return [Fraction(gain, scale) / problem.exact_costs[point] for point, gain in gains]


def _shares(problem: Problem, rows: Ints) -> Floats:
    weights = problem.prior[rows]
    shares: Floats = weights / weights.sum()
    return shares


_INTEGERS: WeakKeyDictionary[Problem, tuple[Numbers, list[int]]] = WeakKeyDictionary()


def _integers(problem: Problem) -> tuple[Numbers, list[int]]:
    """The prior and the costs as whole numbers."""
    if problem not in _INTEGERS:
        weights = integer_weights(problem.exact_prior)
        _INTEGERS[problem] = (
            np.array(weights, dtype=np.int64 if sum(weights) < 2**63 else object),
            integer_weights(problem.exact_costs),
        )
    return _INTEGERS[problem]


def _checked(problem: Problem, rows: Rows) -> Ints:
    """The rows in increasing order."""
    count = len(problem.table)
    if rows is None:
        return np.arange(count, dtype=np.int64)
    try:
        given = np.asarray(rows)
    except ValueError:  # ragged
        given = np.empty(0)
    if given.ndim == 1 and given.size and given.dtype.kind in "iu":
        live = np.sort(given).astype(np.int64)
        if live[0] >= 0 and live[-1] < count and not np.count_nonzero(live[1:] == live[:-1]):
            return live
    raise bad("rows", rows, f"one or more distinct row indices from 0 to {count - 1}")
