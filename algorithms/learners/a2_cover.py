"""A² on an ε/2-cover, with the bound for a finite class: Hanneke (2007), end of §5."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np

from ..errors import exact
from ..measures.covers import greedy_cover
from ..oracles import Oracle, Seed
from ..problem import Ints, Problem
from .a2 import A2Step, answer, figure_1
from .shared.confidence import finite_radius, finite_rounds, small_chance
from .shared.version_space import VersionSpace, all_rows, generator, sampler


def a2_cover(
    problem: Problem, oracle: Oracle, *, rng: Seed = None, epsilon: float, delta: float
) -> int:
    """A row whose error is within ``epsilon`` of the best, with probability 1 − ``delta``.

    Half of ε goes to the cover, which is the greedy one, and half to A². Its confidence radius
    depends on the size of the cover, and not on the VC dimension. The least cover would give a
    smaller radius, but is NP-hard to find.
    """
    return answer(a2_cover_steps(problem, oracle, rng=rng, epsilon=epsilon, delta=delta))


def a2_cover_steps(
    problem: Problem, oracle: Oracle, *, rng: Seed = None, epsilon: float, delta: float
) -> Iterator[A2Step]:
    """The rounds of `a2_cover`. Their rows index the whole table, and round 0 lists the cover."""
    problem.require_binary("A²")
    half, delta = small_chance("epsilon", epsilon) / 2, small_chance("delta", delta)
    cover = _cover(problem, exact("epsilon", epsilon) / 2)
    return finite_class_steps(cover, sampler(oracle), generator(rng), half, delta)


def finite_class_steps(
    space: VersionSpace,
    count_ones: Callable[[Ints], Ints],
    rng: np.random.Generator,
    epsilon: float,
    delta: float,
) -> Iterator[A2Step]:
    """Figure 1 with Hoeffding's radius, and δ shared between the rounds and the concepts."""
    concepts = len(space.rows)
    share = delta / finite_rounds(epsilon=epsilon, delta=delta, concepts=concepts)
    radius = partial(finite_radius, concepts=concepts, delta=share)
    return figure_1(space, count_ones, rng, epsilon, radius)


@lru_cache(maxsize=1)
def _cover(problem: Problem, radius: Fraction) -> VersionSpace:
    whole = all_rows(problem)
    return whole.keep(np.isin(whole.rows, greedy_cover(problem, radius)))
