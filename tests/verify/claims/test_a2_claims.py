"""The measurements behind the claims on A², covers and rectangles, which no control can check."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from labelproof.algorithms import Problem, law_oracle
from labelproof.algorithms.families import thresholds
from labelproof.algorithms.learners.a2 import a2_steps, figure_1
from labelproof.algorithms.learners.shared.rectangle_grid import Rectangle
from labelproof.algorithms.learners.shared.version_space import all_rows
from labelproof.algorithms.measures.disagreement import disagreement_coefficient
from labelproof.verify.claims.a2 import algorithm as a2
from labelproof.verify.claims.a2 import counts as a2_counts
from labelproof.verify.claims.a2._figure_1 import replay
from labelproof.verify.claims.a2._variants import steps_outside_the_region
from labelproof.verify.claims.common.label_laws import coins_at_threshold, flips, instance
from labelproof.verify.claims.common.radius import round_radius
from labelproof.verify.claims.cover import bounds as cover
from labelproof.verify.claims.rectangles import learner as rectangles_learner
from labelproof.verify.evidence.formulas import abbreviations
from labelproof.verify.kernel.evaluate import judge
from labelproof.verify.language.abbreviations import expand
from labelproof.verify.language.parsing import parse

TENTH, TWENTIETH = Fraction(1, 10), Fraction(1, 20)


def test_the_printed_algorithm_is_stuck_after_126_labels():
    end = replay(Problem([[0], [1]]), [1], [0], TENTH, TWENTIETH)
    assert (end["labels"], end["survivors"], end["Delta"]) == (126, [1], 0)


def test_the_stored_run_halts_in_two_phases_as_most_runs_do():
    end = a2_counts.stored_run(Fraction(11, 20), TWENTIETH)
    assert (end["kappa"], end["labels"], end["Delta"]) == (2, 255, Fraction(1, 100))
    problem, oracle = a2_counts.one_heavy_point(), law_oracle([1] * 26)
    assert problem.vc_dimension == 1
    runs = (a2_steps(problem, oracle, rng=seed, epsilon=0.55, delta=0.05) for seed in range(100))
    assert sum(last.phase == 2 and last.rate > 0 for *_, last in runs) > 50


@pytest.mark.parametrize(("d", "truth"), [(11, True), (12, "undefined")])
def test_a2_meets_an_unreal_radius_from_dimension_12(d, truth):
    setting = {"m": 1, "d": d, "epsilon": TENTH, "delta": TWENTIETH}
    assert judge(round_radius() > 0, setting).truth == truth


def edited(change):
    def steps(problem, oracle, **options):
        rounds = list(a2_steps(problem, oracle, **options))
        return iter([*rounds[:-2], change(rounds[-2]), rounds[-1]])

    return steps


def with_radius(radius):
    def steps(problem, oracle, *, rng, epsilon, delta):
        return figure_1(all_rows(problem), oracle.sample, rng, epsilon, radius)

    return steps


def asking_twice(problem, oracle, *, rng, epsilon, delta):
    def count_ones(times):
        return oracle.sample(2 * times) // 2

    return figure_1(all_rows(problem), count_ones, rng, epsilon, lambda m: 4 / m**0.5)


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        (a2_steps, None),
        (edited(lambda step: replace(step, rows=np.arange(21))), "revived"),
        (steps_outside_the_region, "undisputed"),
        (asking_twice, "missized"),
        (with_radius(lambda m: 0.01 / m), "best_lost"),
    ],
)
def test_each_invariant_notices_its_own_fault(steps, fault):
    problem = thresholds(20)
    values = instance(problem, flips(problem, 7, Fraction(3, 10)), Fraction(1, 1000))
    del values["nu"]
    counts = a2.watched(steps)(**values, rng=np.random.default_rng(0))
    faults = [name for name in ("revived", "undisputed", "missized", "best_lost") if counts[name]]
    assert fault in faults if fault else not faults


def test_a_freak_sample_voids_the_bounds():
    setting = {"epsilon": TENTH, "delta": TENTH, "d": 1}
    problem, law = Problem([[0, 0], [1, 0]]), np.array([0.5, 1])
    region, times = np.array([True, False]), np.array([1024, 0])
    assert a2.bounds_hold(problem, law, region, times, np.array([600, 0]), setting)
    assert not a2.bounds_hold(problem, law, region, times, np.array([700, 0]), setting)


@pytest.mark.parametrize("nu", [TENTH, 2 * TENTH])
def test_coins_around_the_threshold_give_the_noise_rate_asked_for(nu):
    assert instance(thresholds(20), coins_at_threshold(20, nu), TENTH)["nu"] == nu


@pytest.mark.parametrize("epsilon", ["0.05", "0.01", "0.001"])
def test_theta_is_2_on_an_even_grid_of_thresholds(epsilon):
    assert disagreement_coefficient(thresholds(64), epsilon).theta == 2


@pytest.mark.parametrize(("epsilon", "queries"), [(0, 3), (Fraction(1, 3), 1), (1, 0)])
def test_fewest_queries_on_the_cube(epsilon, queries):
    assert cover.fewest_queries(tuple(cover.LABELLINGS), (1, 1, 1), epsilon) == queries


@pytest.mark.parametrize(("n", "labels"), [(1, 204), (2, 236), (5, 346)])
def test_the_rectangle_bound(n, labels):
    formula = expand(parse(f"bound = {labels}"), abbreviations(rectangles_learner.CONSTANTS))
    assert judge(formula, {"n": n, "epsilon": TWENTIETH, "delta": TWENTIETH}).truth is True


def test_the_distance_between_rectangles():
    f, g = Rectangle((0, 0), (0.5, 1)), Rectangle((0.25, 0), (1, 0.5))
    assert rectangles_learner.distance(f, g) == 0.625
    assert rectangles_learner.distance(f, Rectangle.empty(2)) == 0.5
