from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labelproof.algorithms import InputError, Problem, function_oracle, target_oracle
from labelproof.algorithms.families import singletons, thresholds
from labelproof.algorithms.learners.cal import cal, cal_steps
from labelproof.algorithms.strategies import problems


@given(
    problems(outcomes=3, priors=False, marginals=True),
    st.sampled_from([0, Fraction(1, 3), Fraction(1, 2)]),
    st.integers(0, 99),
)
def test_cal_asks_disputed_points_until_little_is_disputed(problem, epsilon, seed):
    table, mass = problem.table.tolist(), problem.exact_marginal

    def region(rows):
        return [x for x in range(len(mass)) if mass[x] and len({table[h][x] for h in rows}) > 1]

    for target in range(len(table)):
        rows, oracle = list(range(len(table))), target_oracle(problem, target)
        for asked, step in enumerate(cal_steps(problem, oracle, rng=seed, epsilon=epsilon), 1):
            assert sum(mass[x] for x in region(rows)) > epsilon
            assert step.point in region(rows)
            assert (step.label, oracle.labels) == (table[target][step.point], asked)
            rows = [h for h in rows if table[h][step.point] == step.label]
            assert (step.rows.tolist(), step.rate) == (rows, sum(mass[x] for x in region(rows)))
        assert sum(mass[x] for x in region(rows)) <= epsilon
        assert cal(problem, oracle, rng=seed, epsilon=epsilon) == rows[0]


def test_by_default_it_finds_the_target():
    problem = thresholds(30)
    assert [cal(problem, target_oracle(problem, t), rng=t) for t in range(31)] == list(range(31))


def test_it_stops_when_the_disputed_mass_is_exactly_epsilon():
    problem = singletons(10)
    assert len(list(cal_steps(problem, target_oracle(problem, 0), epsilon=0.3))) == 7
    assert len(list(cal_steps(problem, target_oracle(problem, 0)))) == 10


def test_points_are_drawn_from_the_marginal():
    problem = Problem([[0, 0, 0], [1, 0, 1]], marginal=[3, 20, 1])
    oracle = target_oracle(problem, 0)
    asked = Counter(next(cal_steps(problem, oracle, rng=seed)).point for seed in range(400))
    assert asked == pytest.approx({0: 300, 2: 100}, abs=35)


def test_labels_that_fit_no_row_are_reported():
    problem = Problem([[0], [2]])
    with pytest.raises(InputError, match=r"^no row fits the labels, once point 0 is labelled 1$"):
        cal(problem, function_oracle(problem, lambda point: 1))


@pytest.mark.parametrize(
    ("epsilon", "wanted"),
    [(-0.1, "at least 0 and below 1"), (1, "at least 0 and below 1"), (None, "a finite number")],
)
def test_a_bad_epsilon_is_named(epsilon, wanted):
    with pytest.raises(InputError, match=f"^epsilon={epsilon}, but it must be {wanted}$"):
        cal_steps(thresholds(2), None, epsilon=epsilon)
