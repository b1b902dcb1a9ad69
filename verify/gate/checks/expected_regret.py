"""What a run shows of the expected regret, where the luck that costs most is too rare to wait for.

Each class turns a run into a cost that is never negative, and whose mean is at most the expected
regret on some arms. So a mean cost above the bound of those arms breaks the promise.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from math import exp, log, sqrt
from statistics import fmean

from ....algorithms.arms import Arms
from ...base.text import counted, decimal
from ..cases.arms import ArmsInstance
from ..cases.trace import Trace

_STEADY, _COIN = Fraction(0), Fraction(1)

IDLE = ArmsInstance(
    "an arm that never pays", (Fraction("0.01"), Fraction(0)), (_STEADY, _COIN), horizon=10_000
)
TWINS = ArmsInstance("two coins nearly alike", (Fraction("0.5"), Fraction("0.499")), horizon=5000)
LATE = ArmsInstance(
    "16 arms, a best arm that starts badly",
    (Fraction("0.45"), *[Fraction(0)] * 14, Fraction("0.65")),
    (*[_STEADY] * 15, _COIN),
    horizon=6000,
)

FEW_TRIES = 500
"""After more tries of each of the `TWINS`, giving one up costs too little in a million pulls."""


def regret(instance: ArmsInstance, trace: Trace) -> float:
    """A pull that is missing, which takes a waiver, counts as one of the worst arm."""
    horizon, worst = instance.horizon or 0, max(instance.gaps)
    paid = sum(n * gap for n, gap in zip(trace.asked, instance.gaps, strict=False))
    return min(paid + worst * max(0, horizon - sum(trace.asked)), worst * horizon)


@dataclass(frozen=True)
class Luck:
    """Luck as it comes: the cost of a run is its regret."""

    instance: ArmsInstance

    @property
    def judged(self) -> ArmsInstance:
        """The arms on which the promise is tested."""
        return self.instance

    def seeds(self, first: int) -> Iterator[int]:
        """The seeds of the runs."""
        return count(first)

    def cost(self, trace: Trace) -> float:
        """A number whose mean is at most the expected regret on the `judged` arms."""
        return regret(self.instance, trace)

    def least_runs(self, trace: Trace) -> int:
        """How many runs like this one it takes to trust a mean cost that is within the bound."""
        return 2

    def found(self, mean: float, runs: str, worst: Trace) -> str:
        """What the runs showed."""
        return f"its mean regret was {decimal(mean, 4)} in {runs}"

    def wanted(self, bound: str, worst: Trace) -> tuple[str, str]:
        """What was expected of the costliest run, and Python that fails on it."""
        paid = decimal(regret(self.instance, worst), 4)
        return (
            f"a mean regret of at most {bound}. In this run it was {paid}, from {_pulls(worst)}",
            f"assert arms.regret <= {bound}",
        )


class Idle(Luck):
    """A run on `IDLE` is also a run on a better coin as arm 1, which happened to pay only 0."""

    @property
    def judged(self) -> ArmsInstance:
        """Against a subject that quits after N tries, a lead of 2/N shows most.

        This is that lead for the N which costs five times the bound at this horizon.
        """
        steady = self.instance.means[0]
        coin = min(steady + _lead(self.instance, 17), Fraction(1))
        return replace(self.instance, means=(steady, coin))

    def chance(self, trace: Trace) -> float:
        """The chance that the coin pays only 0 in as many tries as this run made."""
        return float(1 - self.judged.means[1]) ** self.tries(trace)

    def tries(self, trace: Trace) -> int:
        """The pulls of arm 1. A run that crashed has no counts."""
        return sum(trace.asked[1:])

    def cost(self, trace: Trace) -> float:
        return regret(self.judged, trace) * self.chance(trace)

    def found(self, mean: float, runs: str, worst: Trace) -> str:
        return (
            f"it gave up on arm 1 after {counted(self.tries(worst), 'reward')} of 0. Were that a "
            f"coin of mean {decimal(self.judged.means[1])}, such luck alone would cost it "
            f"{int(mean):,} in expected regret ({runs})"
        )

    def wanted(self, bound: str, worst: Trace) -> tuple[str, str]:
        return (
            f"more tries of arm 1. This run had {_pulls(worst)}",
            f"assert arms.regret / 0.01 > {self.tries(worst) + 0.5}  # the pulls of arm 1",
        )


class Twins(Luck):
    """A run on `TWINS` is also a run in which either coin is the better by a lead.

    Its regret there counts by how much likelier its rewards are there than here. The cost is the
    mean for the two coins. Both have one bound, so a mean above it breaks the promise on one.
    """

    @property
    def judged(self) -> ArmsInstance:
        return self._led_by(0)

    def _led_by(self, arm: int) -> ArmsInstance:
        """Against a subject that quits after N tries, a lead near 0.7/√N shows most."""
        means = list(self.instance.means)
        means[arm] = means[1 - arm] + min(_lead(self.instance, 12), Fraction(2, 5))
        return replace(self.instance, means=tuple(means))

    def tries(self, trace: Trace) -> int:
        """The pulls of the coin that had fewer."""
        return min(trace.asked, default=0)

    def cost(self, trace: Trace) -> float:
        return fmean(self._weighed(arm, trace) for arm in (0, 1)) if trace.asked else 0

    def _weighed(self, arm: int, trace: Trace) -> float:
        judged, ones = self._led_by(arm), trace.totals[arm]
        here, there = self.instance.means[arm], judged.means[arm]
        odds = ones * log(there / here) + (trace.asked[arm] - ones) * log((1 - there) / (1 - here))
        return regret(judged, trace) * exp(odds)

    def least_runs(self, trace: Trace) -> int:
        return 20 if self.tries(trace) <= FEW_TRIES else 2  # the costs of giving up vary widely

    def found(self, mean: float, runs: str, worst: Trace) -> str:
        return (
            f"it gave up on a coin after {counted(self.tries(worst), 'reward')}. Were one of the "
            f"two better by {decimal(max(self.judged.gaps))}, that would cost it {int(mean):,} in "
            f"expected regret ({runs})"
        )

    def wanted(self, bound: str, worst: Trace) -> tuple[str, str]:
        least = self.tries(worst) + 0.5
        most = (self.instance.horizon or 0) - least
        return (
            f"more tries of each coin. This run had {_pulls(worst)}",
            f"assert {least} < arms.regret / 0.001 < {most}  # the pulls of arm 1",
        )


class Late(Luck):
    """The seeds on which the best arm of `LATE` first pays 0. They count by the chance of that."""

    def seeds(self, first: int) -> Iterator[int]:
        means = self.instance.means
        return (seed for seed in count(first) if not Arms(means, seed=seed).pull(len(means) - 1))

    def cost(self, trace: Trace) -> float:
        return regret(self.instance, trace) * float(1 - self.instance.means[-1])

    def found(self, mean: float, runs: str, worst: Trace) -> str:
        return (
            f"the runs in which the best arm first pays 0 alone cost it {int(mean):,} in expected "
            f"regret ({runs})"
        )


def luck_on(instance: ArmsInstance) -> Luck:
    """How runs on these arms count. The arms alone tell, so a saved case needs nothing more."""
    for known, kind in (IDLE, Idle), (TWINS, Twins), (LATE, Late):
        if (instance.means, instance.spreads) == (known.means, known.spreads):
            return kind(instance)
    return Luck(instance)


def _lead(instance: ArmsInstance, scale: int) -> Fraction:
    """``scale`` times √(ln n / n) at a horizon of n, in hundredths."""
    horizon = instance.horizon or 1
    return Fraction(max(1, round(100 * scale * sqrt(log(horizon) / horizon))), 100)


def _pulls(trace: Trace) -> str:
    return " + ".join(f"{n:,}" for n in trace.asked) + " pulls"
