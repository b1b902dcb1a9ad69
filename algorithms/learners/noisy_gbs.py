"""Generalized binary search under flipped labels: Algorithm 2 of Jamieson (2018)."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..errors import InputError, bad, exact, open_unit
from ..problem import Floats, Problem, row_codes
from .shared.logarithm import ln

ROUNDING = 1e-9
"""Masses whose ratio is this close to 1 may be equal."""

LEAST_DELTA = Fraction(1, 10**150)
"""Above this, the rows that still matter cannot underflow."""

FALSE_REFUSAL = 1e-12
"""The greatest chance that `label_limit` cuts off an oracle that follows the noise model."""


@dataclass(frozen=True)
class NoisyStep:
    """One query, and what is believed after it."""

    point: int
    label: int
    posterior: tuple[float, ...]
    """The chance of each row. Of identical rows, the first holds the mass of all."""
    leader: int
    """The likeliest row."""


def noisy_gbs(
    problem: Problem, oracle: Callable[[int], int], *, delta: float, flip_rate: float
) -> int:
    """The target row, with probability 1−δ over the flips and a target drawn from the prior.

    >>> from labelproof.algorithms.oracles import flip_oracle
    >>> problem = Problem([[1, 1], [0, 1], [0, 0]])
    >>> oracle = flip_oracle(problem, 1, flip_rate=0.2, rng=0)
    >>> noisy_gbs(problem, oracle, delta=0.01, flip_rate=0.2)
    1
    """
    posterior = _Posterior(problem, flip_rate)
    for _ in _search(posterior, oracle, delta):
        pass
    return posterior.leader


def noisy_gbs_steps(
    problem: Problem, oracle: Callable[[int], int], *, delta: float, flip_rate: float
) -> Iterator[NoisyStep]:
    """The steps of `noisy_gbs`. There are none if a row starts with mass 1−δ."""
    posterior = _Posterior(problem, flip_rate)
    for point, label in _search(posterior, oracle, delta):
        yield NoisyStep(point, label, posterior.chances(), posterior.leader)


def _search(
    posterior: "_Posterior", oracle: Callable[[int], int], delta: float
) -> Iterator[tuple[int, int]]:
    doubt = open_unit("delta", delta)
    if doubt < LEAST_DELTA:
        raise bad("delta", delta, "at least 1e-150")
    limit = label_limit(posterior.prior, doubt, posterior.flip_rate)
    asked = 0
    while not posterior.leader_has_all_but(doubt):
        if asked == limit:
            raise InputError(
                f"no row stands out after {limit} labels, so they are not "
                f"those of one row with flip_rate={posterior.flip_rate}"
            )
        point = posterior.most_even_split()
        label = oracle(point)
        posterior.update(point, label)
        asked += 1
        yield point, label


def label_limit(prior: list[Fraction], delta: Fraction, flip_rate: Fraction) -> int:
    """A number of labels within which the search ends, for any target, but for `FALSE_REFUSAL`.

    Ψ = Σ √(P(h)P(h′)), over pairs of rows, starts below n and is at least √(δ/n) until the stop.
    The lighter side of the most even split outweighs the second likeliest row, so the pairs that
    it separates hold a share 1/√(2n³) of Ψ, and each of those loses (1−2α)²/2 of its value on
    average. Markov's inequality does the rest.
    """
    n = len(prior)
    nats = ln(n * n / (delta * min(prior))) - math.log(FALSE_REFUSAL)
    return math.ceil(Fraction(3 * n**1.5 * nats) / (1 - 2 * flip_rate) ** 2)


def known_flip_rate(flip_rate: float | Fraction) -> Fraction:
    """A flip rate that leaves some information in a label."""
    rate = exact("flip_rate", flip_rate)
    if not 0 <= rate < Fraction(1, 2):
        raise bad("flip_rate", flip_rate, "at least 0 and below 1/2")
    return rate


class _Posterior:
    """P(h) ∝ prior(h)·(α/(1−α))^mistakes(h) over the distinct rows.

    It is rebuilt in log space from the counts of mistakes, so rounding never accumulates and a row
    that has fallen below the least float can come back.
    """

    def __init__(self, problem: Problem, flip_rate: float) -> None:
        problem.require_binary("noisy GBS")
        self.flip_rate = known_flip_rate(flip_rate)
        codes = row_codes(problem.table)
        self._size = len(codes)
        self._rows = np.unique(codes, return_index=True)[1]
        self.prior = [Fraction(0)] * len(self._rows)
        for code, chance in zip(codes.tolist(), problem.exact_prior, strict=True):
            self.prior[code] += chance
        table = problem.table[self._rows]
        self._says = np.array([table == 0, table == 1], dtype=np.float64)
        self._odds = self.flip_rate / (1 - self.flip_rate)
        self._log_odds = ln(self._odds) if self._odds else -math.inf
        self._log_prior = np.array([ln(chance) for chance in self.prior])
        self._mistakes = np.zeros(len(table))
        self._weigh()

    @property
    def leader(self) -> int:
        return int(self._rows[self._top])

    def most_even_split(self) -> int:
        """The point with the heaviest lighter side, which is the least |Σ P(h)h(x)|.

        That sum rounds to 1 at every point once a row dominates; the lighter side does not.
        """
        return _first_greatest(np.minimum(*(self._weights @ self._says)))

    def update(self, point: int, label: int) -> None:
        if label not in (0, 1):
            raise bad(f"oracle({point})", label, "0 or 1")
        self._mistakes += self._says[1 - int(label), :, point]
        self._weigh()

    def leader_has_all_but(self, delta: Fraction) -> bool:
        """Whether the other rows hold at most δ. Fractions decide a close call."""
        others = self._weights.copy()
        top, others[self._top] = others.item(self._top), 0
        rest, allowed = float(others.sum()), delta.numerator / delta.denominator
        if not math.isclose(doubt := rest / (top + rest), allowed, rel_tol=ROUNDING):
            return doubt < allowed
        extra = (self._mistakes - self._mistakes.min()).tolist()
        weights = [p * self._odds ** int(k) for p, k in zip(self.prior, extra, strict=True)]
        return weights[self._top] >= (1 - delta) * sum(weights)

    def chances(self) -> tuple[float, ...]:
        chances = np.zeros(self._size)
        chances[self._rows] = self._weights / self._weights.sum()
        return tuple(chances.tolist())

    def _weigh(self) -> None:
        if self._odds:
            logs = self._log_prior + self._mistakes * self._log_odds
        else:
            logs = np.where(self._mistakes, -np.inf, self._log_prior)
        self._weights: Floats = np.exp(logs - logs.item(logs.argmax()))
        self._top = _first_greatest(self._weights)


def _first_greatest(masses: Floats) -> int:
    return int((masses >= masses.item(masses.argmax()) * (1 - ROUNDING)).argmax())
