from fractions import Fraction

import pytest
from hypothesis import Phase, find, given, settings

from labelproof.algorithms import InputError, strategies
from labelproof.algorithms.learners.gbs import gbs_choices
from labelproof.algorithms.strategies import classes, label_laws, problems, tables

EVERYTHING = problems(costs=True, classes=True, marginals=True)


def sample(strategy, count):
    drawn = []

    @settings(max_examples=count, phases=[Phase.generate])
    @given(strategy)
    def keep(value):
        drawn.append(value)

    keep()
    return drawn


def distinct(rows):
    return len(set(map(tuple, rows.tolist())))


def disputed(problem):
    return problem.table.min(axis=0) != problem.table.max(axis=0)


def spread(weights):
    return min(weights) / max(weights)


CORNERS = {
    "one row": lambda p: len(p.table) == 1,
    "the most rows": lambda p: len(p.table) == 8,
    "the most points": lambda p: p.table.shape[1] == 6,
    "repeated rows": lambda p: 1 < distinct(p.table) < len(p.table),
    "repeated columns": lambda p: distinct(p.table.T[disputed(p)]) < disputed(p).sum(),
    "constant columns": lambda p: 0 < disputed(p).sum() < p.table.shape[1],
    "ties": lambda p: distinct(p.table.T[gbs_choices(p)]) > 1,
    "priors from 1e-12": lambda p: spread(p.exact_prior) == Fraction(1, 10**12),
    "costs from 1e-12 to 1": lambda p: {Fraction(1, 10**12), 1} <= set(p.exact_costs),
    "Δ(V) = 0": lambda p: disputed(p).any() and not p.marginal[disputed(p)].any(),
    "one class": lambda p: distinct(p.table) > 1 and p.classes.max() == 0,
    "shared classes": lambda p: 1 < p.classes.max() + 1 < distinct(p.table),
    "many classes": lambda p: p.classes.max() >= 3,
}


def test_problems_reach_every_corner():
    drawn = sample(EVERYTHING, 400)
    assert [name for name, corner in CORNERS.items() if not any(map(corner, drawn))] == []
    assert all(spread(problem.exact_prior) >= Fraction(1, 10**12) for problem in drawn)
    # The corners must not crowd out the tables on which a learner has something to decide.
    assert sum(distinct(problem.table) >= 4 for problem in drawn) >= 100


def test_label_laws_reach_their_corners():
    drawn = sample(label_laws(3), 100)
    chances = {chance for law in drawn for chance in law}
    assert chances >= {0, 1, Fraction(1, 2), Fraction(1, 10**12)}
    assert all(len(law) == 3 for law in drawn)
    assert all(0 <= chance <= 1 for chance in chances)


@pytest.mark.parametrize(
    ("strategy", "condition", "smallest"),
    [
        (problems(costs=True, marginals=True), lambda p: True, "Problem([[0]])"),
        (problems(distinct=True), lambda p: len(p.table) > 2, "Problem([[0, 0], [1, 0], [0, 1]])"),
        (
            problems(),
            lambda p: len(set(p.exact_prior)) > 1,
            "Problem([[0], [0]], prior=['1/3', '2/3'])",
        ),
    ],
)
def test_problems_shrink_to_small_tables(strategy, condition, smallest):
    assert repr(find(strategy, condition, settings=settings(max_examples=200))) == smallest


def test_options_are_kept():
    drawn = sample(tables(min_rows=4, max_rows=10, max_points=3, outcomes=3, distinct=True), 50)
    assert all(4 <= len(table) == len(set(map(tuple, table))) <= 10 for table in drawn)
    assert {len(row) for table in drawn for row in table} == {2, 3}
    assert {cell for table in drawn for row in table for cell in row} == {0, 1, 2}
    assert all(set(p.as_dict()) == {"table"} for p in sample(problems(priors=False), 20))


def test_identical_rows_share_a_class():
    assert sorted(set(map(tuple, sample(classes([[0], [1], [0]]), 20)))) == [(0, 0, 0), (0, 1, 0)]


@pytest.mark.parametrize("strategy", [strategies.priors, strategies.marginals])
def test_distributions_sum_to_one(strategy):
    assert {(len(weights), sum(weights)) for weights in sample(strategy(4), 40)} == {(4, 1)}


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: problems(min_rows=0), "min_rows=0"),
        (lambda: problems(min_rows=9), "max_rows=8"),
        (lambda: problems(max_points=0), "max_points=0"),
        (lambda: problems(outcomes=1), "outcomes=1"),
        (lambda: problems(min_rows=5, max_points=2, distinct=True), "max_points=2"),
        (lambda: strategies.priors(0), "n=0"),
        (lambda: strategies.costs(0), "m=0"),
        (lambda: strategies.marginals(0), "m=0"),
        (lambda: label_laws(0), "m=0"),
    ],
)
def test_impossible_requests_are_refused(make, name):
    with pytest.raises(InputError, match=f"^{name}, but"):
        make()
