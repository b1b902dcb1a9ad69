"""The role best-arm: with probability 1 − δ, return an arm whose mean is within ε of the best."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor, log
from pathlib import Path
from typing import Any

from ....algorithms.arms import Arms
from ....algorithms.errors import bad
from ....algorithms.problem import Floats
from ...base.text import counted, decimal
from ..cases.arms import LEAST_EPSILON, ArmsCase, ArmsInstance, read_arms
from ..cases.trace import Breach, Trace
from ..checks import rules
from ..checks.contest import Contest, Run
from ..checks.plan import Plan
from ..checks.rates import check_instance, error_rate
from ..checks.rules import Check, Rule, answered, listed
from ..checks.trial import Trial
from ..results import Chart
from ..settings import Settings
from ._arms import (
    CHART_SEEDS,
    VALID_PULLS,
    ArmsContest,
    ArmsRole,
    arms,
    divergence,
    line,
    mean_line,
)

DELTA = Fraction(1, 10)

EDGES = (
    arms("best first, a rival just over ε", [0.61, 0.4], epsilon=0.2, delta=DELTA),
    arms("best last, 5 rivals just over ε", [0.34] * 5 + [0.65], epsilon=0.3, delta=DELTA),
    arms("a best arm that often pays 0", [0.03, 0.34, 0.03], [0, 1, 0], epsilon=0.3, delta=DELTA),
)

_STEPS = [Fraction(80 - 3 * step, 100) for step in range(20)]
"""Neighbours are far closer than ε, so a slack in each comparison adds up."""

WIDE = (
    arms("all tied", [0.5] * 4, epsilon=0.4, delta=DELTA),
    arms("two tied for best", [0.9, 0.55, 0.9], epsilon=0.3, delta=DELTA),
    arms("means near 0", [0, 0.01, 0.22], epsilon=0.2, delta=DELTA),
    arms("means near 1", [0.78, 1, 0.79], epsilon=0.2, delta=DELTA),
    arms("rewards between 0 and 1", [0.55, 0.95, 0.6], [0, 0.5, 0], epsilon=0.3, delta=DELTA),
    arms("40 arms, best first", [0.76] + [0.25] * 39, epsilon=0.5, delta=DELTA),
    arms("40 arms, best last", [0.25] * 39 + [0.76], epsilon=0.5, delta=DELTA),
    arms("20 small steps down", _STEPS, [0] * 20, epsilon=0.5, delta=DELTA),
    arms("20 small steps up", _STEPS[::-1], [0] * 20, epsilon=0.5, delta=DELTA),
    arms("means that round alike", [0.452, 0.548, 0.452], [0] * 3, epsilon=0.095, delta=DELTA),
)

TINY_DELTA = Fraction(1, 10**100)

SURE = (
    arms("two sure arms", [0, 1], epsilon=0.1, delta=TINY_DELTA),
    arms("three arms, best first", [0.9, 0.1, 0.3], epsilon=0.5, delta=TINY_DELTA),
    arms("three arms, best in the middle", [0.2, 0.8, 0.2], epsilon=0.5, delta=TINY_DELTA),
)
"""With so small a δ, one run can show that a subject stops too soon."""

CHARTED = arms("five arms", [0.2, 0.4, 0.8, 0.55, 0.1], epsilon=0.15, delta=DELTA)

_DELTAS = (Fraction(1, 10), Fraction(1, 100), Fraction(1, 1000))
_PLACES = tuple(round(-log(delta), 3) for delta in _DELTAS)

_FLUKE = 1e-15
"""The most chance that one run of a correct subject breaks `ENOUGH_PULLS`."""

_GRID = 50
_ENOUGH = 20_000
"""ε is halved until the subject's calls of ``pull`` pass this number, and still grow."""

_CHEAP = 2_000
"""A subject that makes no more calls than this on the fair coins also meets steady arms."""

_COARSE, _FINE = Fraction(1, 2), Fraction(1, 32)
"""A subject that takes the same two means for tied at both these ε does not look closer with ε."""

_AFFORDABLE = 3_000_000
"""The most calls of ``pull`` that a run on such means is expected to take, if it is to be made."""


def _too_far(case: ArmsCase, trace: Trace) -> tuple[str, str, str]:
    return "its arm was more than ε worse than the best", listed("arm", case.instance.good), ""


ERROR_RATE = error_rate(lambda case: case.instance.good, _too_far)


def _too_soon(case: ArmsCase, trace: Trace) -> Breach | None:
    """The change of measure behind the lower bound of Lai and Robbins, applied to one run.

    Take other means, under which the answer is wrong. A correct subject gives it there with chance
    at most δ. So here, the chance that it gives it on rewards which are at most L times likelier
    here than there is at most Lδ. `_FLUKE` is split over all the other means that could be tried.
    """
    instance, size = case.instance, len(case.instance.means)
    epsilon, delta = case.keywords().values()
    allowance = log(_FLUKE / (size**2 * _GRID)) - log(delta)
    if allowance <= 0 or not trace.answer:
        return None
    (answer,) = trace.answer
    if answer not in instance.good:
        message = f"with δ = {delta:g} it returned arm {answer}, more than ε below the best"
        return Breach(message, listed("arm", instance.good), f"assert answer in {instance.good}")
    if instance.spreads or size == 1:
        return None
    gap = epsilon * 1.001
    evidence, rival, low = min(
        (_evidence(case, trace, answer, low) + _evidence(case, trace, rival, low + gap), rival, low)
        for rival in range(size)
        if rival != answer
        for low in _between(instance.means[rival] - gap, instance.means[answer], 1 - gap)
    )
    if evidence > allowance:
        return None
    return Breach(
        f"it returned arm {answer} after {counted(trace.labels, 'pull')}, too few for "
        f"ε = {epsilon:g} and δ = {delta:g}",
        f"more pulls. With means of {low:.4g} for arm {answer} and {low + gap:.4g} for arm {rival} "
        f"the answer is wrong, and these rewards rule that out by odds of only "
        f"10^{max(evidence, 0) / log(10):.0f}",
        f"assert arms.pulls > {trace.labels}",
    )


def _between(one: float, other: Fraction, most: float) -> list[float]:
    """A grid between two numbers, inside (0, most)."""
    start, end = (min(max(float(limit), most / 1000), most * 0.999) for limit in (one, other))
    return [start + (end - start) * step / (_GRID - 1) for step in range(_GRID)]


def _evidence(case: ArmsCase, trace: Trace, arm: int, other: float) -> float:
    """The log of how much likelier a coin's rewards are under its own mean than under another."""
    mean, ones = float(case.instance.means[arm]), round(trace.totals[arm])
    sides = (ones, mean / other), (trace.asked[arm] - ones, (1 - mean) / (1 - other))
    return sum(count * log(ratio) for count, ratio in sides if count)


ENOUGH_PULLS = Rule("enough-pulls", "answers only when the rewards warrant ε and δ", _too_soon)


def _just_apart(epsilon: Fraction) -> ArmsInstance:
    """Steady arms round ½, which a subject that rounds its means takes for tied at a small ε."""
    means = [Fraction(1, 2) + side * epsilon * Fraction(5, 8) for side in (-1, 1, -1)]
    return arms("steady arms, just over ε apart", means, [0] * 3, epsilon=epsilon, delta=TINY_DELTA)


def _close(low: Fraction, high: Fraction, epsilon: Fraction) -> ArmsInstance:
    """Steady arms. The best is neither first nor last, so a tie is most often broken against it."""
    means = [low, high, low]
    return arms("steady arms that it takes for tied", means, [0] * 3, epsilon=epsilon, delta=DELTA)


def _overlooked(trial: Trial, instance: ArmsInstance, seed: int) -> Trace | None:
    """A run that misses the best of `_close` arms, if one of a few does. That need be no error."""
    for run in range(seed, seed + 5):
        trace = trial.run(case := instance.sampled(run))
        if answered(case, trace) and trace.answer != (1,):
            return trace
    return None


def _widest(blind: Callable[[Fraction], object]) -> Fraction:
    """By bisection, the widest gap below ¼ to which it is ``blind``."""
    gap, step = Fraction(0), Fraction(1, 8)
    while step > max(gap / 50, LEAST_EPSILON / 2):
        gap, step = gap + step * bool(blind(gap + step)), step / 2
    return gap


def _if_it_rounds(trial: Trial, seed: int) -> None:
    """Find means that it takes for tied at a large ε, which is cheap, and test a smaller ε.

    Bisection finds the widest pair of steady arms near ½ that the subject ties at `_COARSE`. If
    they are still tied at `_FINE`, they get the binomial test at an ε just below their gap.
    """

    def blind(low: Fraction, high: Fraction, epsilon: Fraction = _COARSE) -> Trace | None:
        return _overlooked(trial, _close(low, high, epsilon), seed)

    start = Fraction(1, 2) + LEAST_EPSILON / 10  # ½ itself may be the edge of a rounded range
    if not blind(start, start + 2 * LEAST_EPSILON):
        return
    high = start + _widest(lambda gap: blind(start, start + gap))
    low = high - _widest(lambda gap: blind(high - gap, high))
    low, high = Fraction(ceil(low * 10**5), 10**5), Fraction(floor(high * 10**5), 10**5)
    epsilon = (high - low) * Fraction(99, 100)
    if epsilon < LEAST_EPSILON:
        return
    if epsilon < _FINE:
        if not (trace := blind(low, high, _FINE)):
            return
        if trace.calls > _CHEAP and trace.calls * (_FINE / epsilon) ** 2 > _AFFORDABLE:
            trial.verdicts[ERROR_RATE.name] = (
                "inconclusive",
                f"it takes steady means of {decimal(low)} and {decimal(high)} for tied, at "
                f"ε = {_COARSE} and at ε = {_FINE}, as if it rounded them. A smaller ε than their "
                "gap takes too many calls to test: draw rewards in bulk with arms.pull(i, times)",
            )
            return
    if blind(low, high, epsilon):
        check_instance(trial, ERROR_RATE, _close(low, high, epsilon), seed + 5)


def hoeffding_count(size: int, epsilon: float, delta: float) -> int:
    """How often uniform sampling pulls each arm.

    >>> hoeffding_count(5, 0.1, 0.05)
    922
    """
    return ceil(2 * log(size / delta) / epsilon**2)


def least_pulls(instance: ArmsInstance, delta: float) -> float:
    """No correct learner pulls less on average, on coins of which one alone is within ε.

    Each arm must be told from the nearest coin that, in its place, would make that one wrong.
    """
    *others, best = sorted(map(float, instance.means))
    epsilon = float(instance.epsilon or 0)
    nearest = [(mean, best + epsilon) for mean in others] + [(best, others[-1] - epsilon)]
    return divergence(1 - delta, delta) * sum(1 / divergence(*pair) for pair in nearest)


def _pulls(run: Run, instance: ArmsInstance, seed: int) -> list[float]:
    """The pulls of one run for each of the `_DELTAS`."""
    seeded = enumerate(_DELTAS, start=seed * len(_DELTAS))
    return [run(replace(instance, delta=delta).sampled(one)).labels for one, delta in seeded]


def _chart(trial: Trial, first: int) -> Chart:
    size, epsilon = len(CHARTED.means), float(CHARTED.epsilon or 0)
    uniform = [size * hoeffding_count(size, epsilon, float(delta)) for delta in _DELTAS]
    series = (
        mean_line([_pulls(trial.run, CHARTED, first + run) for run in range(CHART_SEEDS)]),
        line("uniform sampling (Hoeffding)", uniform),
        line("lower bound (Lai and Robbins)", [least_pulls(CHARTED, float(d)) for d in _DELTAS]),
    )
    caption = (
        f"The arms' means are {', '.join(map(decimal, CHARTED.means))}, and ε = {epsilon}. The "
        f"line is the mean of {CHART_SEEDS} runs, with a 95% band. Uniform sampling shows how many "
        "pulls suffice, and is no promise of the role. No correct learner averages less than the "
        "lower bound."
    )
    title = f"Pulls: {CHARTED.name}"
    return Chart(title, "ln(1/δ)", "pulls", _PLACES, series, caption, logarithmic=True)


class _Contest(ArmsContest):
    unit = y_label = "pulls"
    x_label, places = "ln(1/δ)", _PLACES

    def measure(self, run: Run, keywords: Collection[str], seed: int) -> Sequence[float]:
        return _pulls(run, self.instance, seed)

    def margin(self, mine: Floats, theirs: Floats, ratio: float) -> Floats:
        lead: Floats = ratio * theirs.sum(axis=1) - mine.sum(axis=1)
        return lead


def _uniformly(arms: Arms, *, epsilon: float, delta: float) -> int:
    count = hoeffding_count(len(arms), epsilon, delta)
    return max(range(len(arms)), key=lambda arm: arms.pull(arm, count))


class BestArm(ArmsRole):
    name, order = "best-arm", 9
    keywords = ("rng", "seed", "epsilon", "delta")
    basic = (rules.TERMINATES, VALID_PULLS, rules.NO_ERROR, rules.VALID_ANSWER)
    promises = (ENOUGH_PULLS, ERROR_RATE)
    comparison = Check(
        "learning-curve", "needs no more pulls than its reference, within the tolerance"
    )
    random = staticmethod(_uniformly)

    def dressed(self, draw: Any, instance: ArmsInstance) -> ArmsInstance:
        return replace(instance, epsilon=Fraction(draw.choice([4, 5, 9]), 10), delta=DELTA)

    def plan(self, seed: int, scale: int) -> Plan[ArmsInstance]:
        return Plan(seed, swept=(*self.generated(seed, 12 * scale), *WIDE), edges=EDGES)

    def read_instance(self, values: Mapping[str, Any]) -> ArmsInstance:
        return read_arms(values, timed=False)

    def contests(self, settings: Settings, root: Path) -> Sequence[Contest]:
        near = arms("three close arms", [0.5, 0.6, 0.3], epsilon=0.3, delta=DELTA)
        return [_Contest(CHARTED), _Contest(near)]

    def sweep(self, trial: Trial, plan: Plan[ArmsInstance]) -> list[Any]:
        suspects = super().sweep(trial, plan)
        for instance in SURE if trial.wants(ENOUGH_PULLS.name) else ():
            trial.run(instance.sampled(plan.seed_of("sure")))
        raised = trial.findings.get(rules.NO_ERROR.name)
        if raised and raised.case.keywords().get("delta") == float(TINY_DELTA):
            trial.advice[rules.NO_ERROR.name] = (
                f"If it cannot take so small a δ, leave out {ENOUGH_PULLS.name} with --check"
            )
        self._halve_epsilon(trial, plan.seed_of("halving"))
        return suspects

    def _halve_epsilon(self, trial: Trial, seed: int) -> None:
        """Two fair coins take four times the pulls at half the ε, so any fixed budget runs out."""
        before = 0
        for power in range(1, 14):
            if not trial.wants(ENOUGH_PULLS.name):
                return
            tied = arms("two fair coins", [0.5, 0.5], epsilon=2**-power, delta=TINY_DELTA)
            trace = trial.run(case := tied.sampled(seed + power))
            if not answered(case, trace) or (before and trace.calls > max(_ENOUGH, 3 * before)):
                return
            if trace.calls <= _CHEAP:
                trial.run(_just_apart(Fraction(1, 2**power)).sampled(seed + power))
            before = trace.calls

    def test(self, trial: Trial, plan: Plan[ArmsInstance], suspects: list[Any]) -> None:
        super().test(trial, plan, suspects)
        if trial.wants(ERROR_RATE.name) and not trial.basic_failure():
            # Its test has the share that an edge keeps for label-bound, which this role lacks.
            _if_it_rounds(trial, plan.seed_of("rounding"))
        if trial.judged["error-rate"] and not trial.basic_failure():
            trial.charts.append(_chart(trial, plan.seed_of("chart")))

    def retest(self, trial: Trial, case: ArmsCase, first_seed: int) -> None:
        if (case.instance.delta or 0) < Fraction(1, 1000):
            raise bad("delta", decimal(case.instance.delta or 0), "at least 1/1000 for error-rate")
        super().retest(trial, case, first_seed)


ROLE = BestArm()
