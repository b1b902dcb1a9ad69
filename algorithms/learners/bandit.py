"""Agnostic classification as a combinatorial bandit: Algorithm 3 of Jamieson (2018).

A row is a policy, the set of points that it calls positive. Its value is the sum of those points'
mean labels, in ±1, and two rows' error rates differ by their difference in value over m.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Literal, TypeVar

import numpy as np

from ..errors import bad, exact, open_unit
from ..oracles import Oracle, Seed
from ..problem import Floats, Ints, Problem, row_codes
from .shared.logarithm import ln
from .shared.version_space import FEW

T = TypeVar("T")

MAX_POLICIES = 4096
"""The most distinct rows. Every pair of survivors is compared."""

MAX_TIME = 10**18
"""The most draws or rounds, so that counts fit in 64 bits."""

GROWTH = Fraction(1, 8)
"""By default, policies are compared each time t has grown by this share."""

Width = Callable[[Floats, Floats, int], Floats]
"""A confidence width for each pair, from their distances k, their log ball sizes D, and t."""


@dataclass(frozen=True)
class BanditStep:
    """One comparison of the policies."""

    time: int
    """t: the draws so far, queried or not, or the rounds so far in the round-robin variant."""
    pulls: tuple[int, ...]
    """The labels bought of each point since the last step."""
    survivors: tuple[int, ...]
    """The rows left. Of identical rows, the first stands for all."""
    leader: int
    """The survivor of greatest estimated value."""
    excess: float
    """A confidence bound on how far the leader's error rate is above the best."""


def bandit(
    problem: Problem,
    oracle: Oracle,
    *,
    rng: Seed = None,
    epsilon: float,
    delta: float,
    width: Literal["valid", "printed"] = "valid",
    growth: float | Fraction = GROWTH,
) -> int:
    """A row whose error is within ε of the best, with probability 1−δ, under any label law.

    ``width="printed"`` is the interval derived in the lecture, which does not give that
    guarantee. ``growth=0`` compares the policies after every draw, as the lecture does.

    >>> from labelproof.algorithms.oracles import law_oracle
    >>> problem = Problem([[1, 1], [0, 1], [0, 0]])
    >>> bandit(problem, law_oracle([0.2, 0.9], rng=0), rng=1, epsilon=0.05, delta=0.05)
    1
    """
    return _last_leader(
        bandit_steps(
            problem, oracle, rng=rng, epsilon=epsilon, delta=delta, width=width, growth=growth
        )
    )


def bandit_steps(
    problem: Problem,
    oracle: Oracle,
    *,
    rng: Seed = None,
    epsilon: float,
    delta: float,
    width: Literal["valid", "printed"] = "valid",
    growth: float | Fraction = GROWTH,
) -> Iterator[BanditStep]:
    """The steps of `bandit`."""
    policies, generator = _all_policies(problem), np.random.default_rng(rng)
    m, risk = problem.table.shape[1], open_unit("delta", delta)
    if width not in ("valid", "printed"):
        raise bad("width", width, "'valid' or 'printed'")

    def uniform_draws(count: int) -> Ints:
        return generator.multinomial(count, problem.marginal)

    # A point is drawn with chance 1/m, so each of its labels counts m times.
    widths = _width(width, m, risk)
    return _eliminate(problem, oracle, policies, uniform_draws, m, widths, epsilon, growth)


def round_robin_bandit(
    problem: Problem,
    oracle: Oracle,
    *,
    epsilon: float,
    delta: float,
    growth: float | Fraction = GROWTH,
) -> int:
    """As `bandit`, but each round pulls every disputed point once, so the widths are narrower."""
    return _last_leader(
        round_robin_bandit_steps(problem, oracle, epsilon=epsilon, delta=delta, growth=growth)
    )


def round_robin_bandit_steps(
    problem: Problem,
    oracle: Oracle,
    *,
    epsilon: float,
    delta: float,
    growth: float | Fraction = GROWTH,
) -> Iterator[BanditStep]:
    """The steps of `round_robin_bandit`."""
    policies, risk = _all_policies(problem), open_unit("delta", delta)
    m = problem.table.shape[1]
    once = np.ones(m, dtype=np.int64)

    def rounds(count: int) -> Ints:
        return count * once

    widths = _width("rounds", m, risk)
    return _eliminate(problem, oracle, policies, rounds, 1, widths, epsilon, growth)


@lru_cache(maxsize=16)
def _width(kind: Literal["valid", "printed", "rounds"], m: int, delta: Fraction) -> Width:
    printed_level = ln(2 / delta)

    def width(k: Floats, log_balls: Floats, t: int) -> Floats:
        if kind == "printed":
            return hoeffding_width(k, t, level=printed_level)
        if kind == "rounds":
            return hoeffding_width(k, t, level=union_level(log_balls, t, delta))
        return bernstein_width(k, t, m=m, level=union_level(log_balls, t, delta))

    return width


def union_level(log_balls: Floats, t: int, delta: Fraction) -> Floats:
    """L = 2D + ln(t(t+1)/δ), so that the chances e^−L sum to under δ over all rivals and times.

    The ball that reaches a policy's r-th nearest rival holds at least r + 1 policies.
    """
    return 2 * log_balls + (math.log(t * (t + 1)) - ln(delta))


def bernstein_width(k: Floats, t: int, *, m: int, level: Floats) -> Floats:
    """Exceeded with chance e^−level by the mean of t draws of variance mk and range m + k."""
    return np.sqrt(k * (2 * m * level / t)) + (m + k) * (level / (3 * t))


def hoeffding_width(k: Floats, t: int, *, level: Floats | float) -> Floats:
    """Exceeded with chance e^−level by a sum of k means, each of t labels in ±1."""
    return np.sqrt(k * (2 * level / t))


def _eliminate(
    problem: Problem,
    oracle: Oracle,
    alive: "_Survivors",
    draw: Callable[[int], Ints],
    importance: int,
    width: Width,
    epsilon: float,
    growth: float | Fraction,
) -> Iterator[BanditStep]:
    """Successive elimination. Line numbers are those of Algorithm 3."""
    tolerance, m = float(open_unit("epsilon", epsilon)), problem.table.shape[1]
    label_sums = np.zeros(m)
    for t, count in _schedule(growth):
        if len(alive.rows) == 1:
            return
        pulls = draw(count) * alive.disputed  # lines 3 and 4
        ones = oracle.sample(pulls)
        label_sums += ones - (pulls - ones)
        values = alive.on_disputed.dot(label_sums) * (importance / t)  # line 5
        lead = values[:, None] - values  # lead[a, b]: how much better a looks than b
        widths = alive.widths(width, t)
        beats = lead > widths  # line 6

        # Tied optima never separate, so stop once no rival can be ε better than the leader.
        best = int(values.argmax())
        could_gain = lead[:, best] + widths[:, best]
        could_gain[best] = 0
        leader = alive.rows[best]
        if np.count_nonzero(beats):
            kept = np.flatnonzero(~beats.any(axis=0))
            alive, could_gain = alive.only(tuple(kept.tolist())), could_gain[kept]
        excess = could_gain.item(could_gain.argmax()) / m
        yield BanditStep(t, tuple(pulls.tolist()), alive.rows, leader, excess)
        if excess <= tolerance:
            return
    raise bad("epsilon", epsilon, f"large enough that {MAX_TIME:.0e} draws decide these rows")


def _kept_if_small(work: Callable[..., T]) -> Callable[..., T]:
    """Runs on one small problem meet the same survivors at the same times, so they share work."""
    kept = lru_cache(maxsize=512)(work)
    return lambda owner, *rest: (kept if max(owner.table.shape) <= FEW else work)(owner, *rest)


@dataclass(frozen=True, eq=False)
class _Survivors:
    rows: tuple[int, ...]
    table: Floats
    distances: Floats
    """For each pair, the size of their symmetric difference."""
    log_balls: Floats
    """For each pair, D of Theorem 1. The balls count the policies that are gone too."""

    @_kept_if_small
    def only(self, kept: tuple[int, ...]) -> "_Survivors":
        rows, pairs = tuple(self.rows[place] for place in kept), np.ix_(kept, kept)
        return _Survivors(rows, self.table[[*kept]], self.distances[pairs], self.log_balls[pairs])

    @_kept_if_small
    def widths(self, width: Width, t: int) -> Floats:
        return width(self.distances, self.log_balls, t)

    @cached_property
    def disputed(self) -> Ints:
        """1 for each point on which two survivors differ."""
        differs: Ints = (self.table != self.table[0]).any(axis=0).astype(np.int64)
        return differs

    @cached_property
    def on_disputed(self) -> Floats:
        """The policies, less the points that they all share."""
        return self.table * self.disputed


@_kept_if_small
def _all_policies(problem: Problem) -> _Survivors:
    rows = _policies(problem)
    table = problem.table[rows].astype(np.float64)
    only_first = table @ (1 - table).T
    distances = only_first + only_first.T
    return _Survivors(tuple(rows.tolist()), table, distances, _log_balls(distances))


def _log_balls(distances: Floats) -> Floats:
    """D = ln max(|B(k, g)|, |B(k, h)|) for each pair g and h, where k is their distance."""
    sizes = np.array([np.bincount(k).cumsum()[k] for k in distances.astype(np.int64)])
    logs: Floats = np.log(np.maximum(sizes, sizes.T))
    return logs


def _schedule(growth: float | Fraction) -> Iterator[tuple[int, int]]:
    """Each time at which policies are compared, and the time since the last.

    The widths hold at all times at once, so leaving times out costs labels and no confidence.
    """
    share = exact("growth", growth)
    if not 0 <= share <= 1:
        raise bad("growth", growth, "from 0 to 1")
    t, (top, bottom) = 0, share.as_integer_ratio()
    while t < MAX_TIME:
        count = t * top // bottom or 1
        t += count
        yield t, count


def _policies(problem: Problem) -> Ints:
    """The first of each set of identical rows, once the problem is known to suit a bandit."""
    problem.require_binary("a bandit")
    marginal = problem.exact_marginal
    if marginal.count(marginal[0]) != len(marginal):
        raise bad("marginal", problem.marginal.tolist(), "uniform for a bandit")
    rows = np.unique(row_codes(problem.table), return_index=True)[1]
    if len(rows) > MAX_POLICIES:
        raise bad("distinct rows", len(rows), f"at most {MAX_POLICIES} for a bandit")
    return rows


def _last_leader(steps: Iterator[BanditStep]) -> int:
    leader = 0
    for step in steps:
        leader = step.leader
    return leader
