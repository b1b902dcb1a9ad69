"""The estimate and the sequential test, on curves whose cost is known."""

from functools import cache

import numpy as np
import pytest

from labelproof.verify.gate.checks.paired import LOOKS, PairedTest
from labelproof.verify.gate.curves.data import Data
from labelproof.verify.gate.curves.loop import LearningCurve
from labelproof.verify.gate.curves.model import balanced_accuracy, r_squared

CURVE = LearningCurve(Data("", np.ones((1, 1)), np.ones(1), 2), None, False, 5, 10, 150)
TEST = PairedTest(tolerance=0.1, false_alarm=1e-6)


def runs(ratio, rng, noise=0.02):
    """Scores of a learner that needs ``ratio`` times the labels. A seed shifts a whole curve."""
    mean = 1 - 2 / np.sqrt(np.array(CURVE.places) / ratio + 10)
    return mean + rng.normal(0, noise, (LOOKS[-1], 1))


def verdict(mine, theirs):
    for look in LOOKS:
        if status := TEST.decide(lambda r, n=look: CURVE.margin(mine[:n], theirs[:n], r)):
            return status
    return "inconclusive"


@pytest.mark.parametrize("ratio", [0.5, 0.98, 1.1, 1.63, 4])
def test_the_estimate_is_the_stretch_of_the_curve(ratio):
    rng = np.random.default_rng(0)
    mine, theirs = runs(ratio, rng, 0.002), runs(1, rng, 0.002)
    estimate, lower, upper = TEST.extra(lambda r: CURVE.margin(mine, theirs, r), CURVE.widest)
    assert estimate == pytest.approx(ratio - 1, abs=0.01 * ratio)
    assert lower < ratio - 1 < upper < lower + 0.05 * ratio


@pytest.mark.parametrize(
    ("ratio", "wrong", "most", "usual"),
    [(1, "failed", 0, "passed"), (1.1, "failed", 1, "passed"), (1.3, "passed", 3, "failed")],
)
def test_the_error_rates_hold(ratio, wrong, most, usual):
    rng = np.random.default_rng(1)
    verdicts = [verdict(runs(ratio, rng), runs(1, rng)) for _ in range(300)]
    assert verdicts.count(wrong) <= most
    assert verdicts.count(usual) > 280


def test_a_cost_that_falls_on_one_seed_in_five_seldom_passes():
    rng = np.random.default_rng(4)

    def mixed():
        return np.where(
            rng.random((LOOKS[-1], 1)) < 0.2, runs(3.4, rng, 0.005), runs(1, rng, 0.005)
        )

    assert CURVE.margin(runs(3.4, rng, 0), runs(1, rng, 0), 1.3)[0] < (
        -4 * CURVE.margin(runs(1, rng, 0), runs(1, rng, 0), 1.3)[0]
    )
    assert [verdict(mixed(), runs(1, rng, 0.005)) for _ in range(200)].count("passed") <= 3


@pytest.mark.parametrize("noise", [0, 0.005])
def test_a_change_that_ruins_one_seed_in_ten_passes_under_once_in_a_hundred(noise):
    """It costs 55% more labels on average. With no noise, the other seeds show no difference."""
    rng = np.random.default_rng(5)
    good = runs(1, rng, 0)
    loss = 10 * CURVE.margin(good, good, 1.55)[0]
    leads = cache(lambda ratio: CURVE.margin(good, good, ratio))
    passes = 0
    for _ in range(3000):
        shifts = rng.normal(0, noise, LOOKS[-1]) - loss * (rng.random(LOOKS[-1]) < 0.1)
        looks = (TEST.decide(lambda r, s=shifts[:n]: leads(r)[0] * (r != 1) + s) for n in LOOKS)
        passes += next(filter(None, looks), None) == "passed"
    assert 0 < passes <= 30


def test_falling_curves_do_not_fail_an_equal_subject():
    rng = np.random.default_rng(2)
    assert verdict(1 - runs(1, rng, 0.002), 1 - runs(1, rng, 0.002)) == "inconclusive"


def test_the_scores_are_those_of_scikit_learn():
    metrics = pytest.importorskip("sklearn.metrics")
    rng = np.random.default_rng(3)
    truth, guess = rng.choice(4, 200, p=[0.7, 0.1, 0.1, 0.1]), rng.choice(4, 200)
    near = truth + rng.normal(0, 0.5, 200)
    expected = metrics.balanced_accuracy_score(truth, guess), metrics.r2_score(truth, near)
    assert (balanced_accuracy(truth, guess), r_squared(truth, near)) == pytest.approx(expected)


def test_one_seed_far_ahead_does_not_stop_a_pass_but_one_far_behind_does():
    theirs = np.random.default_rng(6).uniform(4, 6, 48)
    spike = 300 * (np.arange(48) == 0)
    assert TEST.decide(lambda ratio: ratio * (theirs + spike) - theirs) == "passed"
    assert TEST.decide(lambda ratio: ratio * theirs - (theirs + spike)) is None
