import math
from fractions import Fraction
from itertools import islice, product

import numpy as np
import pytest

from labelproof.algorithms.errors import InputError
from labelproof.algorithms.learners.bandit import (
    bandit,
    bandit_steps,
    round_robin_bandit,
    round_robin_bandit_steps,
)
from labelproof.algorithms.oracles import law_oracle, target_oracle
from labelproof.algorithms.problem import Problem

THRESHOLDS = Problem([[int(x >= cut) for x in range(8)] for cut in range(9)])
TWO_ROWS = Problem([[0, 0, 1], [1, 0, 1]])
CASES = [
    ([[1, 1, 1], [0, 1, 1], [0, 0, 1], [0, 0, 0]], [0.1, 0.8, 0.95]),
    ([[1, 0, 1, 0], [1, 0, 1, 0], [0, 1, 1, 0], [1, 1, 1, 0]], [0.9, 0.5, 0.2, 0.7]),
    ([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]], [0.6, 0.1, 0.9]),
]


class Recorder:
    def __init__(self, law, seed):
        self.oracle, self.ones = law_oracle(law, rng=seed), []

    def sample(self, times):
        self.ones.append(self.oracle.sample(times))
        return self.ones[-1]


def steps_of(variant, problem, oracle, seed=0, **options):
    options = {"epsilon": 0.2, "delta": 0.1, **options}
    if variant == "round robin":
        return round_robin_bandit_steps(problem, oracle, **options)
    if variant == "printed":
        options["width"] = "printed"
    return bandit_steps(problem, oracle, rng=seed, **options)


def width_on_paper(variant, g, h, t, m, policies, delta):
    k = len(g ^ h)
    ball = max(sum(len(centre ^ other) <= k for other in policies) for centre in (g, h))
    level = math.log(ball**2 * t * (t + 1) / delta)
    return {
        "valid": math.sqrt(2 * m * k * level / t) + (m + k) * level / (3 * t),
        "round robin": math.sqrt(2 * k * level / t),
        "printed": math.sqrt(2 * k * math.log(2 / delta) / t),
    }[variant]


@pytest.mark.parametrize("variant", ["valid", "round robin", "printed"])
@pytest.mark.parametrize("growth", [0, 0.25])
@pytest.mark.parametrize(("table", "law"), CASES)
def test_every_step_is_that_of_the_pseudo_code_on_sets(variant, growth, table, law):
    m, oracle = len(law), Recorder(law, seed=3)
    steps = list(steps_of(variant, Problem(table), oracle, growth=growth))
    policy = {table.index(row): {x for x in range(m) if row[x]} for row in table}
    alive, sums, before = sorted(policy), [0] * m, 0
    for step, ones in zip(steps, oracle.ones, strict=True):
        t, sets = step.time, [policy[row] for row in alive]
        disputed = set.union(*sets) - set.intersection(*sets)
        assert t - before == max(1, int(before * growth))
        if variant == "round robin":
            assert list(step.pulls) == [(t - before) * (x in disputed) for x in range(m)]
        else:
            assert {x for x in range(m) if step.pulls[x]} <= disputed
            assert sum(step.pulls) <= t - before
            assert sum(step.pulls) == t - before or len(disputed) < m
        sums = [s + one - (n - one) for s, one, n in zip(sums, ones, step.pulls, strict=True)]
        scale = (1 if variant == "round robin" else m) / t
        value = {row: scale * sum(sums[x] for x in policy[row]) for row in alive}
        width = {
            (a, b): width_on_paper(variant, policy[a], policy[b], t, m, policy.values(), 0.1)
            for a, b in product(alive, alive)
        }
        alive = [b for b in alive if not any(value[a] - value[b] > width[a, b] for a in alive)]
        best = max(alive, key=value.get)
        gains = [value[a] - value[best] + width[a, best] for a in alive if a != best]
        assert (step.survivors, step.leader) == (tuple(alive), best)
        assert step.excess == pytest.approx(max(gains, default=0) / m)
        assert (step.excess <= 0.2) == (step is steps[-1])
        before = t


def test_draws_are_uniform():
    *_, last = steps_of("valid", Problem([[0] * 4, [1] * 4]), law_oracle([0.5] * 4), epsilon=0.001)
    assert last.pulls == pytest.approx([sum(last.pulls) / 4] * 4, rel=0.2)


@pytest.mark.parametrize(
    ("learn", "steps", "options"),
    [
        (bandit, bandit_steps, {"rng": 5}),
        (bandit, bandit_steps, {"rng": 5, "width": "printed"}),
        (bandit, bandit_steps, {"rng": 5, "growth": 1}),
        (round_robin_bandit, round_robin_bandit_steps, {}),
        (round_robin_bandit, round_robin_bandit_steps, {"growth": 1}),
    ],
)
def test_a_learner_returns_its_last_leader_and_pays_for_its_pulls(learn, steps, options):
    first, second = (law_oracle([0.3] * 4 + [0.7] * 4, rng=1) for _ in range(2))
    trace = list(steps(THRESHOLDS, first, epsilon=0.01, delta=0.05, **options))
    assert learn(THRESHOLDS, second, epsilon=0.01, delta=0.05, **options) == trace[-1].leader
    assert first.labels == second.labels == sum(sum(step.pulls) for step in trace)


@pytest.mark.parametrize("variant", ["valid", "round robin"])
def test_policies_are_compared_each_time_t_has_grown_by_an_eighth(variant):
    steps = steps_of(variant, TWO_ROWS, law_oracle([0.5] * 3, rng=0), epsilon=0.001)
    assert [step.time for step in islice(steps, 21)] == [*range(1, 17), 18, 20, 22, 24, 27]


def test_eight_noisy_thresholds_take_about_1157_labels():
    labels = []
    for seed in range(40):
        rng = np.random.default_rng(seed)
        oracle = law_oracle([0.3] * 4 + [0.7] * 4, rng=rng)
        assert bandit(THRESHOLDS, oracle, rng=rng, epsilon=0.001, delta=0.05) == 4
        labels.append(oracle.labels)
    assert np.mean(labels) == pytest.approx(1157, rel=0.15)


def test_a_noiseless_pair_separates_when_the_width_falls_below_its_gap():
    oracle = target_oracle(TWO_ROWS, 1)
    assert round_robin_bandit(TWO_ROWS, oracle, epsilon=1e-6, delta=0.05, growth=0) == 1
    assert oracle.labels == next(t for t in range(1, 99) if 2 * math.log(80 * t * (t + 1)) < t)


@pytest.mark.parametrize("far", [0, 1, 256])
def test_far_policies_do_not_add_to_the_labels_of_a_near_rival(far):
    near = [[0] * 21, [1] + [0] * 20]
    others = [[0] + [1] * 12 + [n >> bit & 1 for bit in range(8)] for n in range(far)]
    problem = Problem(near + others)
    steps = steps_of("round robin", problem, target_oracle(problem, 0), epsilon=1e-6, growth=0)
    labels = sum(step.pulls[0] for step in steps)
    assert labels == next(t for t in range(1, 99) if 2 * math.log(40 * t * (t + 1)) < t)


@pytest.mark.parametrize("variant", ["valid", "round robin"])
def test_tied_optima_stop_on_epsilon(variant):
    *_, last = steps_of(variant, TWO_ROWS, law_oracle([0.5] * 3, rng=0), epsilon=1e-6)
    assert last.survivors == (0, 1)
    assert 0 < last.excess <= 1e-6


@pytest.mark.parametrize("learn", [bandit, round_robin_bandit])
def test_one_distinct_row_needs_no_label(learn):
    oracle = law_oracle([0.5, 0.5])
    assert learn(Problem([[0, 1], [0, 1]]), oracle, epsilon=0.1, delta=0.1) == 0
    assert oracle.labels == 0


def test_a_delta_below_the_least_float_is_honoured():
    oracle = target_oracle(TWO_ROWS, 1)
    assert round_robin_bandit(TWO_ROWS, oracle, epsilon=0.001, delta=Fraction(1, 10**400)) == 1
    assert oracle.labels > 2 * 400 * math.log(10)


@pytest.mark.parametrize("learn", [bandit, round_robin_bandit])
@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        (TWO_ROWS, {"epsilon": 0}, "epsilon=0, but it must be strictly between 0 and 1"),
        (TWO_ROWS, {"delta": 1}, "delta=1, but it must be strictly between 0 and 1"),
        (TWO_ROWS, {"growth": -0.1}, "growth=-0.1, but it must be from 0 to 1"),
        (TWO_ROWS, {"growth": 1.5}, "growth=1.5, but it must be from 0 to 1"),
        (TWO_ROWS, {"growth": "x"}, "growth='x', but it must be a finite number"),
        (
            TWO_ROWS,
            {"epsilon": 1e-12},
            "epsilon=1e-12, but it must be large enough that 1e+18 draws decide these rows",
        ),
        (Problem([[0, 2, 1]]), {}, "table[0][1]=2, but it must be 0 or 1 for a bandit"),
        (
            TWO_ROWS.replace(marginal=[1, 1, 2]),
            {},
            "marginal=[0.25, 0.25, 0.5], but it must be uniform for a bandit",
        ),
        (
            Problem(np.arange(4097)[:, None] >> np.arange(13) & 1),
            {},
            "distinct rows=4097, but it must be at most 4096 for a bandit",
        ),
    ],
)
def test_bad_input_is_named(learn, problem, options, message):
    with pytest.raises(InputError) as error:
        learn(problem, law_oracle([0.5] * 3, rng=0), **{"epsilon": 0.1, "delta": 1e-9, **options})
    assert str(error.value) == message


def test_a_step_is_frozen():
    step = next(steps_of("valid", TWO_ROWS, law_oracle([0.5] * 3, rng=0)))
    with pytest.raises(AttributeError):
        step.leader = 1


def test_the_largest_class_is_accepted():
    oracle = law_oracle([0.5] * 12, rng=0)
    step = next(steps_of("valid", Problem(np.arange(4096)[:, None] >> np.arange(12) & 1), oracle))
    assert len(step.survivors) == 4096


def test_a_pool_of_one_point():
    assert bandit(Problem([[0], [1]]), law_oracle([1]), rng=0, epsilon=0.1, delta=0.1) == 1


def test_an_excess_of_exactly_epsilon_is_enough():
    *_, last = steps_of("valid", TWO_ROWS, law_oracle([0.5] * 3, rng=0))
    *_, again = steps_of("valid", TWO_ROWS, law_oracle([0.5] * 3, rng=0), epsilon=last.excess)
    assert again == last


def test_an_unknown_width_is_refused():
    with pytest.raises(InputError, match=r"^width='wide', but it must be 'valid' or 'printed'$"):
        bandit(TWO_ROWS, law_oracle([0.5] * 3), epsilon=0.1, delta=0.1, width="wide")


def test_a_lone_survivor_has_no_excess():
    *_, last = steps_of("valid", TWO_ROWS, target_oracle(TWO_ROWS, 1), epsilon=0.001)
    assert (last.survivors, last.excess) == ((1,), 0)


def test_a_run_does_not_depend_on_earlier_runs_on_its_problem():
    law, shared = [0.3] * 4 + [0.7] * 4, THRESHOLDS.replace()
    for variant, delta, seed in product(["valid", "printed", "round robin"], [0.1, 0.01], range(2)):
        again, afresh = (
            list(steps_of(variant, problem, law_oracle(law, rng=seed), seed, delta=delta))
            for problem in (shared, THRESHOLDS.replace())
        )
        assert again == afresh
