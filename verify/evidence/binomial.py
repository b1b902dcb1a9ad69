"""The one statistical test: exact binomial tails, in whole numbers.

A promise that runs fail with chance at most δ is tested by counting failures in independent runs.
It fails at the least count that a rate of δ reaches with a chance within the test's share of the
false-alarm budget. By the union bound, all the tests together then keep to that budget. A lower
count is a pass only if there were runs enough to catch a rate of 4δ, since too few runs would pass
anything. A rate between δ and 4δ may go either way.
"""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import Literal

FALSE_ALARM_BUDGET = Fraction(1, 10**6)
"""The chance that a whole run fails something correct. Each test gets a share of it."""

POWER = Fraction(99, 100)
"""A pass needs this chance of having caught the rate given by `rate_to_catch`."""

_GRID = 10_000


@dataclass(frozen=True)
class RateTest:
    """What ``failures`` in ``runs`` say about the promise of a failure rate of at most δ."""

    status: Literal["passed", "failed", "inconclusive"]
    failures: int
    runs: int
    alarm: int
    """The least number of failures that fails the test."""


def tail(runs: int, least: int, rate: Fraction) -> Fraction:
    """The chance of at least ``least`` successes in ``runs`` trials.

    >>> tail(3, 2, Fraction(1, 2))
    Fraction(1, 2)
    """
    if least > runs:
        return Fraction(0)
    return Fraction(_tails(runs, rate)[max(least, 0)], rate.denominator**runs)


def alarm_count(runs: int, delta: Fraction, share: Fraction) -> int:
    """The least failure count that a rate of ``delta`` reaches with chance at most ``share``."""
    tails, limit = _tails(runs, delta), share * delta.denominator**runs
    return bisect_left(range(runs + 1), True, key=lambda count: tails[count] <= limit)


def rate_to_catch(delta: Fraction) -> Fraction:
    """4δ, or halfway from δ to 1 where 4δ is beyond that."""
    return min(4 * delta, (1 + delta) / 2)


def check_rate(failures: int, runs: int, *, delta: Fraction, share: Fraction) -> RateTest:
    """Test a failure rate of at most ``delta``, with a false alarm of chance at most ``share``.

    >>> check_rate(9, 400, delta=Fraction(1, 20), share=FALSE_ALARM_BUDGET).status
    'passed'
    >>> check_rate(0, 20, delta=Fraction(1, 20), share=FALSE_ALARM_BUDGET).status
    'inconclusive'
    """
    alarm = alarm_count(runs, delta, share)
    if failures >= alarm:
        return RateTest("failed", failures, runs, alarm)
    powerful = tail(runs, alarm, rate_to_catch(delta)) >= POWER
    return RateTest("passed" if powerful else "inconclusive", failures, runs, alarm)


@cache
def runs_needed(delta: Fraction, share: Fraction) -> int:
    """A number of runs with which `check_rate` can pass, within 5% of the least."""
    runs = int(1 / delta) + 1
    while check_rate(0, runs, delta=delta, share=share).status != "passed":
        runs += 1 + runs // 20
    return runs


@cache
def detectable_rate(runs: int, alarm: int) -> Fraction:
    """The least failure rate, to four decimals, that reaches ``alarm`` with 99% power."""
    return _least_rate(runs, alarm, POWER)


def upper_bound(failures: int, runs: int) -> Fraction:
    """The Clopper–Pearson 99% upper bound on the failure rate, rounded up to four decimals.

    >>> float(upper_bound(0, 100))
    0.0451
    """
    return _least_rate(runs, failures + 1, POWER)


def _least_rate(runs: int, least: int, chance: Fraction) -> Fraction:
    step = bisect_left(
        range(_GRID), True, key=lambda k: tail(runs, least, Fraction(k, _GRID)) >= chance
    )
    return Fraction(step, _GRID)


def _tails(runs: int, rate: Fraction) -> list[int]:
    """Upper tails for each count, times ``rate.denominator ** runs``."""
    yes, no = rate.numerator, rate.denominator - rate.numerator
    if yes == 0:
        return [1] + [0] * runs
    terms = [yes**runs]
    for count in range(runs, 0, -1):
        terms.append(terms[-1] * count * no // ((runs - count + 1) * yes))
    return list(accumulate(terms))[::-1]
