import math
from fractions import Fraction
from itertools import product

import pytest

from labelproof.algorithms.errors import InputError
from labelproof.algorithms.learners.noisy_copies import noisy_copies, noisy_ec2, noisy_ec2_steps
from labelproof.algorithms.oracles import target_oracle
from labelproof.algorithms.problem import Problem

PAIR = Problem([[0], [1]])
PROBLEMS = [
    Problem([[1, 1], [0, 1], [0, 0]]),
    Problem([[1, 0], [0, 1], [0, 1], [1, 1]], prior=[3, 2, 2, 1], costs=[1, 3]),
    Problem([[0, 0], [0, 1], [1, 0], [1, 1]], prior=[1, 4, 2, 3], classes=[7, 2, 7, 5]),
]


def likeliest(problem, rate, seen):
    """The chance of the labels seen, and the first row of the likeliest class given them."""
    classes, mass = problem.classes.tolist(), {}
    for row, name, prior in zip(problem.table, classes, problem.exact_prior, strict=True):
        chances = [1 - rate if y == row[j % len(row)] else rate for j, y in enumerate(seen)]
        mass[name] = mass.get(name, 0) + prior * math.prod(chances)
    return sum(mass.values()), classes.index(max(mass, key=mass.get))


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize("rate", [Fraction(0), Fraction(1, 10), Fraction(2, 5)])
@pytest.mark.parametrize("repeats", [1, 2])
def test_copies_are_the_possible_labels_with_their_chances(problem, rate, repeats):
    copies = noisy_copies(problem, flip_rate=rate, repeats=repeats)
    every = [(list(y), *likeliest(problem, rate, y)) for y in product((0, 1), repeat=2 * repeats)]
    found = zip(copies.table.tolist(), copies.exact_prior, copies.classes.tolist(), strict=True)
    assert list(found) == [copy for copy in every if copy[1] > 0]
    assert copies.exact_costs == problem.exact_costs * repeats


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_learner_answers_as_if_it_had_seen_every_label(problem):
    rate = Fraction(1, 5)
    for seen in product((0, 1), repeat=4):
        # Repeats of a point are exchangeable, so they may be handed out in any order.
        left = [list(seen[0::2]), list(seen[1::2])]
        answer = noisy_ec2(problem, lambda x, left=left: left[x].pop(), flip_rate=rate, repeats=2)
        assert answer == likeliest(problem, rate, seen)[1]


def test_two_agreeing_labels_of_three_settle_a_majority():
    oracle = target_oracle(PAIR, 1)
    steps = list(noisy_ec2_steps(PAIR, oracle, flip_rate=0.1, repeats=3))
    assert [step.point for step in steps] == [0, 1]
    assert oracle.labels == 2


def test_each_point_is_asked_once_by_default():
    assert noisy_copies(PAIR, flip_rate=0.1).table.tolist() == [[0], [1]]
    oracle = target_oracle(PAIR, 1)
    assert noisy_ec2(PAIR, oracle, flip_rate=0.1) == 1
    assert len(list(noisy_ec2_steps(PAIR, oracle, flip_rate=0.1))) == 1
    assert oracle.labels == 2


def test_the_largest_size_is_built():
    assert noisy_copies(PAIR, flip_rate=0.1, repeats=14).table.shape == (2**14, 14)


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        (PAIR, {"repeats": 0}, "repeats=0, but it must be an integer of at least 1"),
        (PAIR, {"repeats": 15}, "points × repeats=15, but it must be at most 14 for noisy copies"),
        (PAIR, {"flip_rate": 0.5}, "flip_rate=0.5, but it must be at least 0 and below 1/2"),
        (Problem([[2]]), {}, "table[0][0]=2, but it must be 0 or 1 for noisy copies"),
    ],
)
def test_bad_input_is_named(problem, options, message):
    with pytest.raises(InputError) as error:
        noisy_copies(problem, **{"flip_rate": 0.1, **options})
    assert str(error.value) == message


def test_a_flip_rate_of_many_digits_is_exact():
    rate = Fraction(1, 4) + Fraction(1, 10**100)
    copies = noisy_copies(PAIR, flip_rate=rate, repeats=2)
    assert copies.exact_prior[1] == rate * (1 - rate)
