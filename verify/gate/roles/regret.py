"""The role regret: pull exactly ``horizon`` times, with expected regret within UCB1's bound."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import log, pi
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from ...base.text import counted, decimal
from ..cases.arms import MAX_HORIZON, ArmsCase, ArmsInstance, read_arms
from ..cases.case import Case, Finding
from ..cases.shrinking import shrink
from ..cases.trace import Breach, Trace
from ..checks import means
from ..checks.contest import Contest, Run
from ..checks.expected_regret import (
    FEW_TRIES,
    IDLE,
    LATE,
    TWINS,
    Idle,
    Late,
    Luck,
    Twins,
    luck_on,
    regret,
)
from ..checks.plan import Plan
from ..checks.rules import Check
from ..checks.trial import Trial
from ..results import Chart, Status
from ..settings import Settings
from ._arms import (
    CHART_SEEDS,
    LESS_REGRET,
    TO_A_HORIZON,
    ArmsContest,
    ArmsRole,
    arms,
    divergence,
    line,
    mean_line,
    pull_at_random,
)

EDGES = (
    arms("a best arm that often pays 0", [0.1, 0.45], [0, 1], horizon=4000),
    arms("best first", [0.7, 0.2], horizon=2000),
    arms("best last", [0.3, 0.8], horizon=2000),
    arms("best in the middle", [0.1, 0.75, 0.15], horizon=2000),
    arms("two tied for best", [0.8, 0.1, 0.8], horizon=1000),
)
"""On each, the worst arm costs over 6 times the bound. They get the full test."""

PROBES = (
    # Here it costs over 100 times the bound, so a small but constant share of exploring shows.
    arms("a long run, best last", [0.01, 0.99], horizon=10_000),
    arms("a long run, best first", [1, 0], horizon=10_000),
    arms("means near 0", [0.01, 0.2], horizon=8000),
    arms("means near 1", [0.99, 0.75], horizon=6000),
    arms("rewards between 0 and 1", [0.55, 0.95], [0, 0.5], horizon=4000),
    arms("8 arms, best first", [0.85] + [0.1] * 7, horizon=5000),
    arms("20 arms, best last", [0.05] * 19 + [0.95], horizon=10_000),
)
"""Too long for the full test. Runs are added only while their mean is above the bound."""

_LONGER = (20_000, 100_000, 300_000, MAX_HORIZON)
"""The horizons at which a subject that gives up soon meets `IDLE` or `TWINS` again."""

CHARTED = EDGES[3]

_ENOUGH_RUNS, _MOST_RUNS, _MOST_CALLS = 40, 400, 10**6
"""For the test of one instance. The limit on calls of ``pull`` holds only past `_ENOUGH_RUNS`."""

_NO_PROMISE = ". An algorithm that does not promise this bound belongs in the role policy"

_PLAINLY = 3
"""A cost of so many times the bound takes the fewest pulls to show."""


def ucb1_bound(instance: ArmsInstance, pulls: float) -> float:
    """Theorem 1 of Auer, Cesa-Bianchi and Fischer (2002).

    >>> round(ucb1_bound(arms("two", [0.7, 0.2]), 2000), 1)
    123.8
    """
    return sum(8 * log(pulls) / gap + (1 + pi**2 / 3) * gap for gap in instance.gaps if gap)


def lai_robbins(instance: ArmsInstance, pulls: float) -> float:
    """On coins, the least regret of a learner that is good on all coins, as the pulls grow."""
    best = float(max(instance.means))
    return sum(gap * log(pulls) / divergence(best - gap, best) for gap in instance.gaps if gap)


def _bound(luck: Luck) -> float:
    return ucb1_bound(luck.judged, luck.instance.horizon or 1)


def _if_it_gives_up(trial: Trial, seed: int) -> list[ArmsInstance]:
    """`IDLE` at a horizon where the subject would break the bound, if it still gave up as soon."""
    trace = trial.run(IDLE.sampled(seed))
    for horizon in _LONGER:
        luck = Idle(replace(IDLE, horizon=horizon))
        # A plain excess takes few runs to show. At the last horizon a smaller one must do.
        needed = means.FACTOR if horizon == _LONGER[-1] else 4
        if luck.chance(trace) * luck.judged.gaps[0] * horizon >= needed * _bound(luck):
            return [luck.instance]
    return []


def _if_it_commits(trial: Trial, seed: int) -> list[ArmsInstance]:
    """`TWINS` at a horizon where the subject still drops a coin so soon as to break the bound."""
    tries = 0
    for run in range(8):  # Thompson sampling neglects a coin in one run of six
        tries = max(tries, Twins(TWINS).tries(trial.run(TWINS.sampled(seed + run))))
        if tries > FEW_TRIES:
            return []
    for horizon in _LONGER:
        luck = Twins(replace(TWINS, horizon=horizon))
        # So few tries cost about `_PLAINLY` times the bound, in a typical run.
        few = FEW_TRIES if horizon == _LONGER[-1] else horizon / (500 * log(horizon))
        if tries <= few and (tries := luck.tries(trial.run(luck.instance.sampled(seed)))) <= few:
            return [luck.instance]
    return []


def _if_it_keeps_losing(trial: Trial, case: ArmsCase, trace: Trace) -> list[ArmsInstance]:
    """The arms at a horizon that is doubled while the regret grows twice as fast as the bound."""
    instance, horizon = case.instance, case.instance.horizon or 1
    step = 2 * (ucb1_bound(instance, 2 * horizon) - ucb1_bound(instance, horizon))
    before, paid = 0.0, regret(instance, trace)
    if paid > step:
        half = replace(instance, horizon=horizon // 2)
        before = regret(half, trial.run(half.sampled(case.seed)))
    while paid - before > step and not trial.basic_failure():
        horizon = min(2 * horizon, MAX_HORIZON)
        luck = luck_on(instance := replace(instance, horizon=horizon))
        trace = trial.run(instance.sampled(case.seed))
        if horizon == MAX_HORIZON or luck.cost(trace) >= _PLAINLY * _bound(luck):
            return [instance]
        before, paid = paid, regret(instance, trace)
    return []


def _places(instance: ArmsInstance, count: int) -> tuple[int, ...]:
    """Numbers of pulls up to the horizon, evenly spaced."""
    return tuple(max(1, (instance.horizon or 0) * step // count) for step in range(1, count + 1))


def _curve(instance: ArmsInstance, trace: Trace, places: Sequence[float]) -> list[float]:
    """The regret of a traced run after each of so many pulls."""
    pulls = np.cumsum([0, *(query.times for query in trace.queries)])
    paid = np.cumsum([0, *(query.times * instance.gaps[query.point] for query in trace.queries)])
    return [*np.interp(places[:-1], pulls, paid).tolist(), regret(instance, trace)]


REGRET_BOUND = Check("regret-bound", "has expected regret within the bound of UCB1")


class _Sample(NamedTuple):
    """The runs on one instance."""

    luck: Luck
    status: Status
    costs: list[float]
    worst: tuple[ArmsCase, Trace]

    def __str__(self) -> str:
        found = self.luck.found(fmean(self.costs), counted(len(self.costs), "run"), self.worst[1])
        return f"{found}, where the bound is {decimal(_bound(self.luck), 4)}"


def _sample(
    trial: Trial, instance: ArmsInstance, first: int, share: float, *, thorough: bool, most: int = 0
) -> _Sample:
    """Add runs until the test decides, a run breaks a basic rule, or there are ``most``."""
    luck = luck_on(instance)
    limits = {"bound": _bound(luck), "most": (instance.horizon or 1) * max(luck.judged.gaps)}
    runs, costs, status, calls = [], [], None, 0
    for seed in islice(luck.seeds(first), most or _MOST_RUNS):
        trace = trial.run(case := instance.sampled(seed))
        runs.append((case, trace))
        costs.append(luck.cost(trace))
        if trial.basic_failure():
            break
        trial.judged[REGRET_BOUND.name] += 1
        if len(runs) >= luck.least_runs(trace):
            status = means.judge_mean(costs, **limits, false_alarm=share, thorough=thorough)
        calls += trace.calls
        if status or (not most and len(runs) >= _ENOUGH_RUNS and calls >= _MOST_CALLS):
            break
    return _Sample(luck, status or "inconclusive", costs, runs[costs.index(max(costs))])


def _leads(trial: Trial, plan: Plan[ArmsInstance], probed: list[_Sample]) -> Iterator[ArmsInstance]:
    """Longer instances, for a subject whose short runs bode ill. Those runs decide nothing."""
    yield from _if_it_gives_up(trial, plan.seed_of("idle"))
    yield from _if_it_commits(trial, plan.seed_of("twins"))
    late = LATE.sampled(next(Late(LATE).seeds(plan.seed_of("late"))))
    yield from _if_it_keeps_losing(trial, late, trial.run(late))
    for sample in probed:
        yield from _if_it_keeps_losing(trial, *sample.worst)


def _is_long(instance: ArmsInstance) -> bool:
    """Whether it came from a lead, and so takes too long to shrink or to draw."""
    return (instance.horizon or 0) > max(probe.horizon or 0 for probe in PROBES)


def _shrunk(trial: Trial, failed: _Sample, first: int, share: float) -> _Sample:
    """The same failure on fewer or plainer arms, or sooner, if a few more runs still show it."""
    instance = failed.luck.instance
    if _is_long(instance):
        return failed
    smallest, most = failed, min(_MOST_RUNS, 3 * len(failed.costs) // 2)

    def fails(case: Case) -> bool:
        nonlocal smallest
        assert isinstance(case, ArmsCase)
        sample = _sample(trial, case.instance, first, share, thorough=False, most=most)
        smallest = sample if sample.status == "failed" else smallest
        return sample.status == "failed"

    shrink(instance.sampled(0), fails, runs=10)
    return smallest


def _chart(trial: Trial, instance: ArmsInstance, first: int) -> Chart:
    x = _places(instance, 40)
    cases = [ArmsCase(instance, traced=True, seed=first + run) for run in range(CHART_SEEDS)]
    series = [
        mean_line([_curve(instance, trial.run(case), x) for case in cases]),
        line("the bound of UCB1", [ucb1_bound(instance, pulls) for pulls in x]),
    ]
    shown = ", ".join(decimal(mean) for mean in instance.means)
    caption = (
        f"The arms' means are {shown}. The line is the mean of {CHART_SEEDS} runs, with a 95% "
        "band. The bound is promised only at the horizon."
    )
    if not instance.spreads:
        series.append(line("Lai and Robbins", [lai_robbins(instance, pulls) for pulls in x]))
        caption += " The lower bound of Lai and Robbins holds in the limit: a run may lie below."
    return Chart(f"Regret: {instance.name}", "pulls", "regret", x, tuple(series), caption)


class _Contest(ArmsContest):
    verb, unit = "has", "regret"
    x_label, y_label = "pulls", "regret"
    _RUNS = 3
    """Averaged for each seed. The regret of one run is too skewed for the t test."""

    def __init__(self, instance: ArmsInstance) -> None:
        super().__init__(instance)
        self.places = _places(instance, 8)

    def measure(self, run: Run, keywords: Collection[str], seed: int) -> Sequence[float]:
        seeds = range(self._RUNS * seed, self._RUNS * (seed + 1))
        traces = [run(ArmsCase(self.instance, traced=True, seed=one)) for one in seeds]
        return list(np.mean([_curve(self.instance, one, self.places) for one in traces], axis=0))


class Regret(ArmsRole):
    name, order = "regret", 10
    keywords = ("rng", "seed", "horizon")
    basic = TO_A_HORIZON
    promises = (REGRET_BOUND,)
    comparison = LESS_REGRET
    random = staticmethod(pull_at_random)

    def dressed(self, draw: Any, instance: ArmsInstance) -> ArmsInstance:
        extra = draw.choice([0, 1, 2, draw.randrange(30), draw.randrange(300)])
        return replace(instance, horizon=len(instance.means) + extra)

    def plan(self, seed: int, scale: int) -> Plan[ArmsInstance]:
        small = self.generated(seed, 48 * scale)
        small.append(arms("one arm", [0.5], horizon=1000))
        small.append(arms("all tied", [0.5] * 4, horizon=1000))
        small.append(arms("300 arms", [arm % 10 / 10 for arm in range(300)], horizon=701))
        cases = tuple(instance.sampled(index) for index, instance in enumerate(small))
        return Plan(seed, swept=PROBES, edges=EDGES, cases=cases)

    def read_instance(self, values: Mapping[str, Any]) -> ArmsInstance:
        return read_arms(values, timed=True)

    def label_bound(self, case: ArmsCase) -> int | None:
        return case.instance.horizon

    def contests(self, settings: Settings, root: Path) -> Sequence[Contest]:
        return [
            _Contest(arms("five arms", [0.3, 0.5, 0.8, 0.1, 0.6], horizon=800)),
            _Contest(arms("eight rare rewards", [0.05, 0.1] * 3 + [0.3, 0.05], horizon=800)),
        ]

    def test(self, trial: Trial, plan: Plan[ArmsInstance], suspects: list[Any]) -> None:
        name, fixed = REGRET_BOUND.name, [*plan.edges, *plan.swept]
        # The role has two shares for each edge. That is 26 of these, for 12 instances and 10 leads.
        share = float(trial.share) * len(plan.edges) / (len(fixed) + 1)
        if not trial.wants(name):
            return
        samples: list[_Sample] = []

        def instances() -> Iterator[ArmsInstance]:
            yield from fixed
            yield from _leads(trial, plan, samples[len(plan.edges) :])

        trial.begin("regret", 4 + 20 * len(plan.edges) + 3 * len(plan.swept))
        for index, instance in enumerate(instances()):
            first = plan.seed_of("regret", index)
            samples.append(_sample(trial, instance, first, share, thorough=instance in plan.edges))
            if trial.basic_failure():
                break
            if samples[-1].status == "failed":
                return self._fail(trial, _shrunk(trial, samples[-1], first, share), first)
        if cause := trial.basic_failure():
            trial.blocked[name] = cause
            return
        trial.charts.append(_chart(trial, CHARTED, plan.seed_of("chart")))
        self._conclude(trial, samples)

    def retest(self, trial: Trial, case: ArmsCase, first_seed: int) -> None:
        sample = _sample(trial, case.instance, first_seed, float(trial.share), thorough=False)
        if cause := trial.basic_failure():
            trial.blocked[REGRET_BOUND.name] = cause
        elif sample.status == "failed":
            self._fail(trial, sample, first_seed)
        else:
            trial.verdicts[REGRET_BOUND.name] = sample.status, str(sample)

    def _fail(self, trial: Trial, sample: _Sample, first: int) -> None:
        case, trace = sample.worst
        luck, instance = sample.luck, case.instance
        trial.charts.append(_chart(trial, CHARTED if _is_long(instance) else instance, first))
        breach = Breach(f"{sample}{_NO_PROMISE}", *luck.wanted(decimal(_bound(luck), 4), trace))
        trial.record(Finding(REGRET_BOUND.name, breach, case, trace, first_seed=first))

    def _conclude(self, trial: Trial, samples: Sequence[_Sample]) -> None:
        if close := next((one for one in samples if one.status != "passed"), None):
            message = f"on {close.luck.instance.name}, {close}: too close to decide"
            trial.verdicts[REGRET_BOUND.name] = "inconclusive", message
            return
        share = max(fmean(one.costs) / _bound(one.luck) for one in samples)
        trial.verdicts[REGRET_BOUND.name] = (
            "passed",
            f"at worst {share:.0%} of the bound, on {counted(len(samples), 'instance')}; "
            f"on {len(EDGES)} of them, 99% power against {means.FACTOR} times the bound",
        )


ROLE = Regret()
