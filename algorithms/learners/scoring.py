"""Greedy scores: floats to find the points that might be best, and integers to decide.

A learner gives its gain as one polynomial in the masses of the surviving rows. The same code
evaluates it in floats and in integers, so the two cannot drift apart.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..errors import bad
from ..problem import Floats, Ints, Problem, Table, integer_weights

Rows = Sequence[int] | Ints | None
"""Indices of the surviving rows. None is all of them."""

Numbers = NDArray[Any]
"""Floats, 64-bit integers or Python integers."""

ROUNDING = 32 * float(np.finfo(np.float64).eps)
"""With weights that sum to 1, each row adds less than this to the error of a gain."""


@dataclass(frozen=True)
class Survivors:
    """Some rows of a problem, with weights in proportion to their prior, at some points."""

    problem: Problem
    rows: Ints
    weights: Numbers
    points: Ints | None = None

    def outcome_masses(self) -> Iterator[Numbers]:
        """For each outcome, the mass of the rows that give it at each point."""
        rest = self.weights.sum()
        for says in self._indicators():
            masses = np.einsum("r,rx->x", self.weights, says)
            rest = rest - masses
            yield masses
        yield rest

    def class_masses(self) -> tuple[Numbers, list[Numbers]]:
        """The mass of each class, and for each outcome its mass in each class at each point."""
        classes = self.problem.classes[self.rows]
        order = np.argsort(classes, kind="stable")
        starts = np.unique(classes[order], return_index=True)[1]
        weights = self.weights[order]
        totals = np.add.reduceat(weights, starts)
        parts = [
            np.add.reduceat(weights[:, None] * says[order], starts) for says in self._indicators()
        ]
        return totals, [*parts, totals[:, None] - sum(parts)]

    def _indicators(self) -> Iterator[Table]:
        cells = self.problem.table[self.rows]
        if self.points is not None:
            cells = cells[:, self.points]
        if self.problem.outcomes == 2:
            yield cells
        else:
            for outcome in np.union1d(cells[cells > 0], [1]):
                yield (cells == outcome).view(np.int8)


@dataclass(frozen=True)
class Objective:
    """An expected gain, which at each point is ``gain(survivors)`` over twice their mass."""

    gain: Callable[[Survivors], Numbers]
    degree: int
    """Scaling every weight by s scales ``gain`` by s to this power."""

    def choices(self, problem: Problem, rows: Rows) -> list[int]:
        live = _rows(problem, rows)
        if len(live) == 1:
            return []
        gains, error = self._estimate(problem, live)
        floor = ((gains - error) / problem.costs).max()
        close = np.flatnonzero((gains + error) / problem.costs >= floor)
        if len(close) == 1 and floor > 0:
            return [int(close[0])]
        prices = _integers(problem)[1]
        best: list[int] = []
        top, top_price = 0, 1
        for point, gain in zip(close.tolist(), self._exact(problem, live, close), strict=True):
            lead = gain * top_price - top * prices[point]
            if lead > 0:
                best, top, top_price = [point], gain, prices[point]
            elif lead == 0 and gain > 0:
                best.append(point)
        return best

    def scores(self, problem: Problem, rows: Rows) -> Floats:
        live = _rows(problem, rows)
        gains, _ = self._estimate(problem, live)
        return gains * problem.prior[live].sum() ** (self.degree - 1) / 2 / problem.costs

    def exact_scores(self, problem: Problem, rows: Rows) -> list[Fraction]:
        live = _rows(problem, rows)
        weights = _integers(problem)[0]
        scale = 2 * int(weights[live].sum()) * int(weights.sum()) ** (self.degree - 1)
        gains = self._exact(problem, live, None)
        return [Fraction(g, scale) / c for g, c in zip(gains, problem.exact_costs, strict=True)]

    def _estimate(self, problem: Problem, rows: Ints) -> tuple[Floats, float]:
        weights = problem.prior[rows]
        gains = self.gain(Survivors(problem, rows, weights / weights.sum()))
        return gains, len(rows) * ROUNDING

    def _exact(self, problem: Problem, rows: Ints, points: Ints | None) -> list[int]:
        weights = _integers(problem)[0][rows]
        fits = int(weights.sum()) ** self.degree < 2**62
        survivors = Survivors(problem, rows, weights.astype(np.int64 if fits else object), points)
        gains: list[int] = self.gain(survivors).tolist()
        return gains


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


def _rows(problem: Problem, rows: Any) -> Ints:
    count = len(problem.table)
    live = np.arange(count) if rows is None else np.sort(np.asarray(rows))
    if live.dtype.kind not in "iu":
        raise bad("rows", rows, f"one or more distinct row indices below {count}")
    return live
