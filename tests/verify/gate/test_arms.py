"""The roles best-arm and regret, beyond the subjects that test_subjects.py gates."""

import json
import math
import re
from dataclasses import replace
from itertools import islice, product
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binom, entropy

from labelproof.algorithms import Arms, InputError, lucb, successive_elimination, thompson_sampling
from labelproof.verify.gate import gate_learner, gate_tests
from labelproof.verify.gate.cases.trace import Trace
from labelproof.verify.gate.checks.expected_regret import LATE, TWINS, luck_on
from labelproof.verify.gate.checks.means import judge_mean

from .subjects import arms as subjects

test_median_elimination = gate_tests(
    subjects.median_elimination, "best-arm", checks=["enough-pulls"], counterexamples=None
)

CURVE = "learning-curve"


def verdict(costs, false_alarm):
    limits = {"bound": 1, "most": 5, "false_alarm": false_alarm}
    looks = (judge_mean(costs[:count], **limits) for count in range(1, len(costs) + 1))
    return next(filter(None, looks), None)


@pytest.mark.parametrize(("mean", "wrong", "rate"), [(1, "failed", 0.1), (2, "passed", 0.01)])
def test_the_test_of_a_mean_keeps_its_error_rates_on_all_or_nothing_costs(mean, wrong, rate):
    samples = 5 * (np.random.default_rng(0).random((400, 40)) < mean / 5)
    verdicts = [verdict(costs.tolist(), 0.1) for costs in samples]
    assert verdicts.count(wrong) <= 400 * rate + 3 * math.sqrt(400 * rate)
    assert verdicts.count("passed" if wrong == "failed" else "failed") > 50


def test_the_regret_is_drawn_beside_both_bounds(project, program):
    spec = "labelproof.algorithms:ucb1"
    run = program("gate", spec, "--as", "regret", "--check", "regret-bound", "--report", "out")
    assert run.code == 0
    (chart,) = json.loads(Path("out/results.json").read_text())["subjects"][0]["charts"]
    subject, upper, lower = (series["y"][-1] for series in chart["series"])
    others, log_n = [0.1, 0.15], math.log(chart["x"][-1])
    assert upper == pytest.approx(8 * log_n * (1 / 0.65 + 1 / 0.6) + 4.28987 * 1.25, rel=1e-4)
    rates = [(0.75 - mean) / entropy([mean, 1 - mean], [0.75, 0.25]) for mean in others]
    assert lower == pytest.approx(log_n * sum(rates), rel=1e-4)
    assert lower < subject < upper
    assert "Lai and Robbins" in Path("out/figures/chart-1-1.svg").read_text()


def test_a_failure_keeps_its_chart_when_a_saved_counterexample_finds_it(tmp_path):
    options = {"checks": ["regret-bound"], "counterexamples": tmp_path}
    for _ in range(2):
        result = gate_learner(lambda arms, horizon: arms.pull(0, horizon), "regret", **options)
        assert (result.status, len(result.charts)) == ("failed", 1)


def test_what_giving_up_would_cost_is_the_regret_on_the_unlucky_runs_of_the_coin():
    check = gate_learner(subjects.commits_after_10_pulls_each, "regret", checks=["regret-bound"])
    words = re.search(r"mean ([\d.]+), .* cost it ([\d,]+)", check.checks[0].message)
    mean, cost = float(words[1]), int(words[2].replace(",", ""))
    regrets = []
    for seed in range(4000):
        arms = Arms([0.01, mean], spreads=[0, 1], seed=seed)
        subjects.commits_after_10_pulls_each(arms, horizon=100_000)
        regrets.append(arms.regret)
    assert np.mean(regrets) == pytest.approx(cost, rel=0.15)
    assert cost > 2 * 8 * math.log(100_000) / (mean - 0.01)


def test_the_mean_cost_on_the_twins_is_the_expected_regret_where_one_of_them_leads():
    tries, rest = 40, 10**6 - 80
    luck = luck_on(replace(TWINS, horizon=10**6))
    lead, ones = max(luck.judged.gaps), np.arange(tries + 1)

    def chances(*means):
        return np.outer(*(binom.pmf(ones, tries, mean) for mean in means))

    def cost(first, second):
        more = rest * np.array([first >= second, first < second])
        return luck.cost(Trace(asked=tuple(tries + more), totals=(first, second) + more / 2))

    mean = chances(0.5, 0.499).ravel() @ [cost(*pair) for pair in product(ones, ones)]
    wrong = np.triu(chances(0.499 + lead, 0.499), 1).sum() + np.tril(chances(0.5, 0.5 + lead)).sum()
    assert mean == pytest.approx(wrong / 2 * lead * rest, rel=1e-3)


def test_a_bad_start_counts_by_its_chance():
    luck = luck_on(LATE)
    share = 200 / list(islice(luck.seeds(0), 200))[-1]
    always_first = Trace(asked=(LATE.horizon,))
    assert luck.cost(always_first) == pytest.approx(share * LATE.gaps[0] * LATE.horizon, rel=0.15)


def test_a_running_mean_that_divides_by_its_own_pulls_meets_no_longer_instance():
    def play(arms, *, horizon):
        subjects.running_means(arms, horizon, lambda own, every: own, batch=lambda n: 1 + n // 8)

    (check,) = gate_learner(play, "regret", checks=["regret-bound"]).checks
    assert (check.status, "on 12 instances" in check.message) == ("passed", True)


def test_means_rounded_to_two_places_fail_though_it_pulls_one_reward_at_a_time():
    subject = subjects.rounds_its_means_to_two_places
    (check,) = gate_learner(subject, "best-arm", checks=["error-rate"]).checks
    assert check.status == "failed"
    assert {round(mean, 2) for (mean,) in check.counterexample.table} == {0.5}


@pytest.mark.parametrize(
    ("grid", "status"),
    [(lambda epsilon: 0.001, "inconclusive"), (lambda epsilon: epsilon / 100, "passed")],
)
def test_finer_rounding_is_suspect_unless_it_shrinks_with_epsilon(grid, status):
    def identify(arms, *, epsilon, delta):
        means = subjects.means_by_single_pulls(arms, subjects.hoeffding(arms, epsilon, delta))
        return np.round(means / grid(epsilon)).argmax()

    (check,) = gate_learner(identify, "best-arm", checks=["error-rate"]).checks
    assert check.status == status


def test_the_pulls_are_drawn_beside_both_bounds():
    (chart,) = gate_learner(subjects.median_elimination, "best-arm", checks=["error-rate"]).charts
    subject, uniform, lower = (series.y for series in chart.series)
    assert uniform[0] == 5 * math.ceil(2 * math.log(50) / 0.15**2)
    pairs = [(0.2, 0.95), (0.4, 0.95), (0.55, 0.95), (0.1, 0.95), (0.8, 0.4)]
    hardness = sum(1 / entropy([p, 1 - p], [q, 1 - q]) for p, q in pairs)
    assert lower[0] == pytest.approx(entropy([0.9, 0.1], [0.1, 0.9]) * hardness, rel=1e-4)
    assert all(a < b < c for a, b, c in zip(lower, uniform, subject, strict=True))


def test_a_subject_that_cannot_take_a_tiny_delta_is_told_the_way_out():
    def identify(arms, *, epsilon, delta):
        each = 1 - (1 - delta) ** (1 / len(arms))
        return subjects.means_of(arms, math.ceil(2 * math.log(1 / each) / epsilon**2)).argmax()

    assert "leave out enough-pulls" in gate_learner(identify, "best-arm").check("no-error").message
    assert gate_learner(identify, "best-arm", checks=["no-error", "error-rate"]).ok


def test_the_least_count_that_hoeffding_allows_is_enough():
    def identify(arms, *, epsilon, delta):
        count = math.ceil(math.log(max(1, len(arms) - 1) / delta) / epsilon**2)
        return subjects.means_of(arms, count).argmax()

    assert gate_learner(identify, "best-arm").ok


@pytest.mark.parametrize(
    ("subject", "role", "check", "arms", "horizon"),
    [
        (subjects.rounds_the_horizon_down, "regret", "horizon", 2, range(3, 4)),
        (lambda arms, horizon: arms.pull(0, horizon), "regret", "regret-bound", 2, range(2001)),
        (subjects.returns_the_least_mean, "best-arm", "enough-pulls", 2, range(1)),
    ],
)
def test_failures_are_shrunk(subject, role, check, arms, horizon):
    example = gate_learner(subject, role, checks=[check]).check(check).counterexample
    assert len(example.table) == arms
    assert int(dict(example.facts).get("horizon", 0)) in horizon


@pytest.mark.parametrize(("role", "check"), [("regret", "horizon"), ("best-arm", "terminates")])
def test_pulling_for_ever_fails(role, check):
    def endless(arms):
        while True:
            arms.pull(0)

    assert gate_learner(endless, role, checks=[check]).check(check).status == "failed"


def test_a_waived_horizon_does_not_excuse_the_regret():
    result = gate_learner(lambda arms: None, "regret", waive={"horizon": "it stops early"})
    assert [result.check(c).status for c in ("horizon", "regret-bound")] == ["waived", "failed"]


def test_the_subject_cannot_read_the_means_or_the_regret():
    result = gate_learner(lambda arms: arms.regret, "regret", checks=["no-error"])
    assert "AttributeError" in result.check("no-error").message


def test_state_that_outlasts_a_run_is_found_and_its_snippet_can_pass():
    calls = []

    def play(arms, *, horizon):
        calls.append(None)
        arms.pull((len(calls) - 1) % len(arms), horizon)

    check = gate_learner(play, "regret", checks=["stateless"]).check("stateless")
    snippet = check.counterexample.snippet.replace("subject = ...", "")
    with pytest.raises(AssertionError):
        exec(snippet, {"subject": play})
    exec(snippet, {"subject": lambda arms, horizon: arms.pull(0, horizon)})


def test_the_baseline_fails_more_regret_within_the_bound(tmp_path):
    def explores_first(arms, *, horizon):
        for arm in range(len(arms)):
            arms.pull(arm, min(40, horizon // len(arms)))
        subjects.eliminates_in_phases(arms, horizon=horizon)

    was, options = subjects.eliminates_in_phases, {"name": "a", "baseline": tmp_path / "b.json"}
    assert gate_learner(was, "regret", update_baseline=True, **options).ok
    assert gate_learner(was, "regret", checks=[CURVE], **options).ok
    (worse,) = (
        c for c in gate_learner(explores_first, "regret", **options).checks if c.status != "passed"
    )
    assert (worse.name, worse.status) == (CURVE, "failed")
    assert "more regret than the baseline" in worse.message


def reseeded(arms, *, seed, horizon):
    thompson_sampling(arms, rng=seed + 10**6, horizon=horizon)


@pytest.mark.parametrize(
    ("subject", "role", "against", "status", "words"),
    [
        (lucb, "best-arm", successive_elimination, "passed", "fewer pulls"),
        (reseeded, "regret", thompson_sampling, "passed", "regret than"),
        (subjects.median_elimination, "best-arm", "random", "failed", "more pulls than random"),
        (subjects.eliminates_in_phases, "regret", "random", "passed", "less regret than random"),
    ],
)
def test_against_a_reference(subject, role, against, status, words):
    check = gate_learner(subject, role, against=against, checks=[CURVE]).check(CURVE)
    assert check.status == status
    assert words in check.message


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"means": "0 3/2"}, "means="),
        ({"means": ""}, "means="),
        ({"spreads": "1"}, "spreads="),
        ({"epsilon": "1e-9"}, "at least 0.0001"),
        ({"delta": "1e-400"}, "at least 1e-300"),
    ],
)
def test_a_damaged_counterexample_is_refused(change, cause, tmp_path):
    subject, check = subjects.returns_the_least_mean, "enough-pulls"
    result = gate_learner(subject, "best-arm", checks=[check])
    document = result.check(check).counterexample.document
    document["case"]["instance"].update(change)
    (path := tmp_path / "case.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=cause):
        gate_learner(subject, "best-arm", replay=path)
