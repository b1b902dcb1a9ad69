"""The gate's own arithmetic and instances, against the definitions."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from labelproof.algorithms import families, strategies
from labelproof.verify.gate.cases.learner import TableInstance
from labelproof.verify.gate.checks.optimum_and_random import optimum_and_random
from labelproof.verify.gate.checks.scores import cuts, error_rates, good_rows, splits
from labelproof.verify.gate.roles import ROLES


@given(strategies.problems(min_rows=2, costs=True, classes=True))
def test_scores_are_those_of_the_definitions(problem):
    table, prior, classes = problem.table, problem.exact_prior, problem.classes
    rows, everyone = range(len(table)), np.ones(len(table), dtype=bool)
    edges = [(a, b) for a, b in itertools.combinations(rows, 2) if classes[a] != classes[b]]
    for x, column in enumerate(table.T):
        sides = [sum(prior[row] for row in rows if column[row] == label) for label in (0, 1)]
        cut = sum(
            prior[target] * prior[a] * prior[b]
            for target in rows
            for a, b in edges
            if not column[a] == column[b] == column[target]
        )
        per_cost = float(cut / problem.exact_costs[x])
        assert splits(problem, everyone)[0][x] == pytest.approx(float(min(sides)), 1e-9, abs=0)
        assert cuts(problem, everyone)[0][x] == pytest.approx(per_cost, 1e-9, abs=0)


def test_a_row_exactly_epsilon_worse_is_good():
    problem = families.thresholds(2).replace(marginal=[3, 1])
    law = (Fraction(1, 10), Fraction(7, 10))
    instance = TableInstance("it", problem, law, epsilon=Fraction(1, 10))
    assert error_rates(instance) == (Fraction(3, 4), Fraction(3, 20), Fraction(1, 4))
    assert good_rows(instance) == (1, 2)


def test_edge_instances_have_a_rival_just_beyond_epsilon():
    for instance in ROLES["agnostic"].edges():
        best, second = sorted(error_rates(instance))[:2]
        assert instance.epsilon < second - best <= instance.epsilon * Fraction(5, 4)


def test_no_passive_learner_meets_the_a2_bound():
    """A passive sample of that size misses a point that must be seen, far more often than δ."""
    instance = ROLES["a2"].edges()[0]
    lightest = min(instance.problem.exact_marginal)
    assert lightest > instance.epsilon
    assert (1 - float(lightest)) ** instance.label_bound > 4 * instance.delta


def test_random_querying_of_a_threshold_matches_the_closed_form():
    (instance,) = ROLES["strategy"].plan(0, 1).counted
    # Of 15 points in random order, the later of two comes at 2·16/3, and a single one at 8.
    optimum, at_random, _ = optimum_and_random(instance)
    assert optimum == 4
    assert float(at_random) == pytest.approx((14 * 32 / 3 + 2 * 8) / 16, abs=0.5)


@pytest.mark.parametrize(
    "role", [role for role in ROLES.values() if role.takes_tables], ids=lambda role: role.name
)
def test_instances_keep_to_what_the_role_is_promised(role):
    plan = role.plan(0, 1)
    instances = [*plan.swept, *plan.edges, *plan.counted]
    assert max(instance.rows for instance in instances) > 64
    assert max(instance.points for instance in instances) > 256
    for instance in instances:
        problem = instance.problem
        assert problem.outcomes == 2
        assert role.name == "ec2" or set(problem.exact_costs) == {1}
        assert role.name in ("agnostic", "a2") or len(set(problem.exact_marginal)) == 1
        if role.name in ("identify", "gbs", "noisy"):
            assert len(np.unique(problem.table, axis=0)) == instance.rows


def test_strategies_meet_each_batch_size_on_each_degenerate_pool():
    met = {(case.name, case.batch_size) for case in ROLES["strategy"].plan(0, 1).cases}
    for shape in ("repeated rows", "constant pool"):
        assert {(f"{shape}, cold start", size) for size in (1, 2, 6, 10)} <= met
        assert {(f"{shape}, one class only", 8), (f"{shape}, one point left", 1)} <= met
