"""A², the agnostic active learner of Hanneke (2007), Figure 1, on a finite pool."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, partial

import numpy as np

from ..oracles import Oracle, Seed
from ..problem import Ints, Problem
from .shared.confidence import dimension_of, small_chance, vc_radius, vc_rounds
from .shared.version_space import VersionSpace, all_rows, generator, sampler


@dataclass(frozen=True, eq=False)
class A2Step:
    """Round i as the stopping rule sees it. Round 0 has no sample, nor has one with Δ(V) = 0."""

    phase: int
    """k, which goes up when Δ(V) has more than halved."""
    rows: Ints
    """V_i, the surviving rows."""
    rate: Fraction
    """Δ(V_i), the mass of the points that they dispute."""
    size: int
    """The number of labels in S_i."""
    times: Ints
    """How often S_i holds each point."""
    mistakes: Ints
    """How many labels of S_i each survivor gets wrong."""
    radius: float
    """G(|S_i|, δ′)."""

    @property
    def best(self) -> int:
        """A survivor with the least upper bound: the first with the fewest mistakes."""
        return int(self.rows[self.mistakes.argmin()])


def a2(problem: Problem, oracle: Oracle, *, rng: Seed = None, epsilon: float, delta: float) -> int:
    """A row whose error is within ``epsilon`` of the best, with probability 1 − ``delta``.

    Labels may follow any law. Each sample is drawn as counts, so the time depends on the number
    of rounds and hardly on their size. A sample of more than 2**62 labels raises `InputError`.

    >>> from labelproof.algorithms import target_oracle
    >>> problem = Problem([[0], [1]], vc_dimension=1)
    >>> oracle = target_oracle(problem, 1)
    >>> a2(problem, oracle, epsilon=0.1, delta=0.05), oracle.labels
    (1, 126)
    """
    return answer(a2_steps(problem, oracle, rng=rng, epsilon=epsilon, delta=delta))


def a2_steps(
    problem: Problem, oracle: Oracle, *, rng: Seed = None, epsilon: float, delta: float
) -> Iterator[A2Step]:
    """The rounds of `a2`. Its answer is the last one's ``best``."""
    problem.require_binary("A²")
    epsilon, delta = small_chance("epsilon", epsilon), small_chance("delta", delta)
    radius = round_radius(epsilon, delta, dimension_of(problem))
    return figure_1(all_rows(problem), sampler(oracle), generator(rng), epsilon, radius)


@lru_cache(maxsize=16, typed=True)
def round_radius(epsilon: float, delta: float, dimension: int) -> Callable[[int], float]:
    """G(m, δ′) as a function of m, where δ′ = δ/n̂ is one round's share."""
    share = delta / vc_rounds(epsilon=epsilon, delta=delta, dimension=dimension)
    return cache(partial(vc_radius, dimension=dimension, delta=share))


def figure_1(
    space: VersionSpace,
    count_ones: Callable[[Ints], Ints],
    rng: np.random.Generator,
    epsilon: float,
    radius: Callable[[int], float],
) -> Iterator[A2Step]:
    """The loop of A², for any confidence radius as a function of the sample size."""
    phase, half, size = 1, space.rate / 2, 1
    lower, least_lower, least_upper = np.zeros(len(space.rows)), 0.0, 1.0
    yield _unsampled(space, phase)
    while space.rough_rate * (least_upper - least_lower) > epsilon:
        before, space = space, space.keep(lower <= least_upper)
        size *= 2
        if space is not before and space.rate < half:
            phase, half, size = phase + 1, space.rate / 2, 1
        if not len(space.region):
            # As printed, this would sample an empty region for ever. The survivors all agree.
            yield _unsampled(space, phase)
            return
        times = space.draw(size, rng)
        mistakes = space.mistakes(times, count_ones(times))
        step = A2Step(phase, space.rows, space.rate, size, times, mistakes, radius(size))
        lower, least = mistakes / size - step.radius, mistakes.item(mistakes.argmin()) / size
        least_lower, least_upper = max(least - step.radius, 0), min(least + step.radius, 1)
        yield step


def answer(steps: Iterator[A2Step]) -> int:
    """Run the rounds to the end and return the last one's best row."""
    for step in steps:
        last = step
    return last.best


def _unsampled(space: VersionSpace, phase: int) -> A2Step:
    times = np.zeros(len(space.pool.chances), dtype=np.int64)
    return A2Step(phase, space.rows, space.rate, 0, times, np.zeros_like(space.rows), 1.0)
