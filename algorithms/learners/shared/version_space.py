"""Surviving concepts, their region of disagreement, and samples held as counts."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Protocol, Self, cast
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError, bad
from ...oracles import Oracle, Seed
from ...packed import PackedTable, total
from ...problem import Floats, Ints, Problem, integer_weights

MAX_SAMPLE = 2**62
"""The largest single sample: its counts are 64-bit integers."""

FEW = 64
"""With so few rows and points, many runs meet the same survivors, so work on those is kept."""


class Concepts(Hashable, Protocol):
    """A binary table that need not be written out."""

    def disputed(self, rows: Ints) -> NDArray[np.bool_]:
        """For each point, whether two of the rows differ on it."""

    def totals(self, rows: Ints, weights: Ints) -> Ints:
        """For each of the rows, the sum of the weights of its positive points."""


@dataclass(frozen=True, eq=False)
class Pool:
    """A marginal, in floats for drawing and in whole numbers for exact masses."""

    chances: Floats
    weights: NDArray[Any]
    total: int
    support: Ints
    """The points of positive mass, lightest first: a multinomial draw gives its rounding error
    to the last point."""

    @classmethod
    def of(cls, marginal: tuple[Fraction, ...]) -> Self:
        weights = integer_weights(marginal)
        whole = sum(weights)
        chances = np.array([weight / whole for weight in weights])
        order = np.argsort(chances, kind="stable")
        exact = np.array(weights, dtype=np.int64 if whole.bit_length() < 64 else object)
        return cls(chances, exact, whole, order[chances[order] > 0])

    def among(self, chosen: NDArray[np.bool_]) -> Ints:
        """The chosen points that have mass."""
        return self.support[chosen[self.support]]

    def mass(self, points: Ints) -> Fraction:
        """The chance of drawing one of the points."""
        return Fraction(int(self.weights[points].sum()), self.total)

    def given(self, points: Ints) -> Floats:
        """The chance of each of the points, given that a draw falls among them."""
        chances: Floats = self.chances[points]
        chances /= chances.sum()
        return chances

    def draw(
        self, size: int, points: Ints, rng: np.random.Generator, given: Floats | None = None
    ) -> Ints:
        """How often each point comes up in ``size`` draws, given that they fall in ``points``."""
        if size > MAX_SAMPLE:
            raise InputError("epsilon is too small: it takes a sample of more than 2**62 labels")
        times = np.zeros(len(self.chances), np.int64)
        times[points] = rng.multinomial(size, self.given(points) if given is None else given)
        return times


@dataclass(frozen=True, eq=False)
class VersionSpace:
    """The surviving rows V, the points of DIS(V) that have mass, and that mass Δ(V)."""

    concepts: Concepts
    pool: Pool
    rows: Ints
    region: Ints
    rate: Fraction
    rough_rate: float
    """The rate in floats."""

    @classmethod
    def of(cls, concepts: Concepts, pool: Pool, rows: Ints) -> Self:
        region = pool.among(concepts.disputed(rows))
        rows.flags.writeable = region.flags.writeable = False
        rate = pool.mass(region)
        return cls(concepts, pool, rows, region, rate, rate.numerator / rate.denominator)

    @classmethod
    @lru_cache(maxsize=512)
    def _kept(cls, concepts: Concepts, pool: Pool, rows: tuple[int, ...]) -> "VersionSpace":
        return cls.of(concepts, pool, np.array(rows, dtype=np.int64))

    def keep(self, chosen: NDArray[np.bool_]) -> Self:
        """The version space of the chosen survivors."""
        rows = self.rows[chosen]
        if len(rows) == len(self.rows):
            return self
        if len(rows) <= FEW and len(self.pool.chances) <= FEW:
            return cast(Self, self._kept(self.concepts, self.pool, tuple(rows.tolist())))
        return self.of(self.concepts, self.pool, rows)

    def draw(self, size: int, rng: np.random.Generator) -> Ints:
        """How often each point comes up in ``size`` draws from DIS(V)."""
        return self.pool.draw(size, self.region, rng, self._chances)

    @cached_property
    def _chances(self) -> Floats:
        return self.pool.given(self.region)

    def mistakes(self, times: Ints, ones: Ints) -> Ints:
        """For each survivor, how many labels of a sample it gets wrong."""
        # The all-negative row misses every 1. Being positive at x trades x's 1s for its 0s.
        return total(ones) + self.concepts.totals(self.rows, (times - ones) - ones)


_WHOLE: WeakKeyDictionary[Problem, VersionSpace] = WeakKeyDictionary()


def all_rows(problem: Problem) -> VersionSpace:
    """The version space before any label. It is kept, since a learner is run many times."""
    if problem not in _WHOLE:
        rows = np.arange(len(problem.table))
        pool = Pool.of(problem.exact_marginal)
        _WHOLE[problem] = VersionSpace.of(PackedTable(problem.table), pool, rows)
    return _WHOLE[problem]


def sampler(oracle: Oracle) -> Callable[[Ints], Ints]:
    """The oracle's way of labelling counts, which a plain function lacks."""
    if not hasattr(oracle, "sample"):
        raise bad("oracle", oracle, "an Oracle; function_oracle makes one of a function")
    return oracle.sample


def generator(rng: Seed) -> np.random.Generator:
    """A generator from a generator, a seed or None."""
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise bad("rng", rng, "a NumPy Generator, a seed of at least 0, or None") from None
