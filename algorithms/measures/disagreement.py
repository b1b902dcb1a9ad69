"""Exact disagreement rates and coefficients of a finite class, after Hanneke (2007), §4.

The distance between two rows is the mass of the points where they differ. Δ_r is the greatest
mass on which the rows of a closed ball of radius r disagree, over all centres in the class.

Every ball round one centre is a prefix of the rows sorted by distance, and its region of
disagreement is the running OR of their differences from the centre.
"""

import time
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..deadlines import deadline_after
from ..errors import bad, exact
from ..packed import BLOCK_WORDS
from ..problem import Problem, integer_weights

Masses = NDArray[Any]
"""Whole numbers, in NumPy's integers where they fit and otherwise in Python's."""

_SLACK = 1e-9
"""Ratios this close to the best in floats are compared exactly."""


class Coefficient(NamedTuple):
    """θ = rate / radius, where ``rate`` is the disagreement of the ball around row ``centre``.

    When ``radius`` is the one asked for, θ is approached by the radii just above it.
    """

    theta: Fraction
    centre: int
    radius: Fraction
    rate: Fraction


def disagreement_rate(problem: Problem, radius: Any) -> Fraction:
    """Δ_r, for r = ``radius``.

    >>> disagreement_rate(Problem([[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]), "1/3")
    Fraction(2, 3)
    """
    reach = exact("radius", radius)
    if reach < 0:
        raise bad("radius", radius, "at least 0")
    problem.require_binary("a disagreement rate")
    balls = _balls(problem)
    limit = int(min(reach, Fraction(1)) * balls.total)
    most = 0
    for centres in balls.blocks():
        distances, rates = balls.around(centres, limit)
        most = max(most, int(rates[distances <= limit].max()))
    return Fraction(most, balls.total)


def disagreement_coefficient(problem: Problem, radius: Any) -> Coefficient:
    """θ, the supremum of Δ_r / r over r > ``radius`` = ν + ε, with a ball that attains it.

    Of several such balls, it is the smallest one round the lowest centre.
    """
    return bracket_coefficient(problem, radius)[0]


def bracket_coefficient(
    problem: Problem, radius: Any, *, time_limit: float | None = None
) -> tuple[Coefficient, Fraction]:
    """The best ball found in ``time_limit`` seconds, and an upper bound on θ."""
    least = exact("radius", radius)
    if least <= 0:
        raise bad("radius", radius, "positive")
    deadline = deadline_after(time_limit)
    problem.require_binary("a disagreement coefficient")
    balls = _balls(problem)
    total = balls.total
    floor = max(float(min(least, Fraction(1))), np.finfo(float).tiny)
    best = Coefficient(Fraction(0), 0, least, Fraction(0))
    # No ball disputes more than all the rows do, or anything at a radius below the lightest point.
    ceiling = Fraction(balls.disputed, total) / max(least, Fraction(balls.lightest, total))
    for centres in balls.blocks():
        if best.theta == ceiling:
            break
        if centres.start and time.monotonic() > deadline:
            return best, ceiling
        useful = min(int(balls.disputed / best.theta), total) if best.theta else total
        distances, rates = balls.around(centres, useful)
        ratios = (rates / total).astype(float) / np.maximum(
            (distances / total).astype(float), floor
        )
        close = np.nonzero(ratios >= ratios.max() * (1 - _SLACK))
        seen = set()
        found = zip(
            close[0].tolist(), distances[close].tolist(), rates[close].tolist(), strict=True
        )
        for offset, distance, mass in found:
            if (distance, mass) not in seen:
                seen.add((distance, mass))
                reach, rate = max(least, Fraction(distance, total)), Fraction(mass, total)
                if rate / reach > best.theta:
                    best = Coefficient(rate / reach, centres.start + offset, reach, rate)
    return best, best.theta


_BALLS: WeakKeyDictionary[Problem, "_Balls"] = WeakKeyDictionary()


def _balls(problem: Problem) -> "_Balls":
    """They are kept, since a problem is measured at many radii."""
    if problem not in _BALLS:
        _BALLS[problem] = _Balls(problem)
    return _BALLS[problem]


class _Balls:
    """A table in packed words, and the masses of sets of its points."""

    def __init__(self, problem: Problem) -> None:
        weights = integer_weights(problem.exact_marginal)
        self.total = sum(weights)
        self.lightest = min(weight for weight in weights if weight)
        self._type = np.int16 if self.total < 2**15 else np.int64 if self.total < 2**62 else object
        words = np.packbits(problem.table, axis=1)
        self._byte_masses = None
        if set(weights) == {1}:
            spare = np.zeros((len(words), -words.shape[1] % 8), dtype=np.uint8)
            words = np.hstack([words, spare]).view(np.uint64)
        else:
            padded = np.array(weights + [0] * (-len(weights) % 8), dtype=self._type)
            bits = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0)
            self._byte_masses = padded.reshape(-1, 8) @ bits
        self._words = np.ascontiguousarray(words.T)
        differences = self._words ^ self._words[:, :1]
        self.disputed = int(self._mass(np.bitwise_or.reduce(differences, axis=1, keepdims=True))[0])

    def blocks(self) -> Iterator[slice]:
        """The centres, a few at a time. The first few are fewer, to find a good ball early."""
        start, rows = 0, self._words.shape[1]
        most = BLOCK_WORDS // self._words.size + 1
        while start < rows:
            stop = start + min(most, 16 + 2 * start)
            yield slice(start, stop)
            start = stop

    def around(self, centres: slice, reach: int) -> tuple[Masses, Masses]:
        """For each centre, the radii and disagreements of its balls, at least up to ``reach``."""
        own = self._words[:, centres, None]
        distances = self._mass(self._words[:, None, :] ^ own)
        kept = int((distances <= reach).sum(axis=1).max())
        order = np.argsort(distances, axis=1, kind="stable")[:, :kept]
        regions = np.bitwise_or.accumulate(self._words.take(order, axis=1) ^ own, axis=2)
        return distances[np.arange(len(order))[:, None], order], self._mass(regions)

    def _mass(self, words: NDArray[Any]) -> Masses:
        """The mass of each set of points, whose words run along the first axis."""
        masses: Masses
        if self._byte_masses is None:
            masses = np.bitwise_count(words).sum(axis=0, dtype=self._type)
        else:
            masses = np.zeros(words.shape[1:], dtype=self._type)
            for lookup, octets in zip(self._byte_masses, words, strict=True):
                masses += lookup.take(octets)
        return masses
