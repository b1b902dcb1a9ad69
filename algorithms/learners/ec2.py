"""Equivalence class edge cutting, EC²: §4.2.5 of Jamieson (2018)."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from ..problem import Floats, Problem
from .greedy import GreedyStep, Ties, first_survivor, greedy_steps
from .scoring import Numbers, Objective, Rows, Survivors


def ec2(problem: Problem, oracle: Callable[[int], int], *, ties: Ties = "lowest") -> int:
    """A row of the target's class, found by always asking what cuts the most edges per cost.

    An edge joins two rows of different classes and weighs the product of their priors. It is cut
    when either row is eliminated.

    >>> problem = Problem([[0, 0], [1, 0], [1, 1]], classes=["well", "well", "ill"])
    >>> [step.point for step in ec2_steps(problem, lambda point: problem.table[1, point])]
    [1]
    """
    return first_survivor(ec2_steps(problem, oracle, ties=ties))


def ec2_steps(
    problem: Problem, oracle: Callable[[int], int], *, ties: Ties = "lowest"
) -> Iterator[GreedyStep]:
    """The steps of `ec2`."""
    return greedy_steps(problem, oracle, ec2_choices, ties)


def ec2_choices(problem: Problem, rows: Rows = None) -> list[int]:
    """Every point whose score is exactly the best, or none once ``rows`` share a class."""
    return _CUT.choices(problem, rows)


def ec2_scores(problem: Problem, rows: Rows = None) -> Floats:
    """For each point, the edge weight among ``rows`` that it is expected to cut, per cost."""
    return _CUT.scores(problem, rows)


def exact_ec2_scores(problem: Problem, rows: Rows = None) -> list[Fraction]:
    """`ec2_scores` as fractions."""
    return _CUT.exact_scores(problem, rows)


def _edges(class_masses: Numbers) -> Numbers:
    # Twice the weight of the edges: all ordered pairs of rows, less those within a class.
    weight: Numbers = class_masses.sum(axis=0) ** 2 - (class_masses**2).sum(axis=0)
    return weight


def _cut(survivors: Survivors) -> Numbers:
    # An outcome of mass p has chance p/P, and leaves only the edges among the rows that give it.
    totals, outcomes = survivors.class_masses()
    gain: Numbers = sum(part.sum(axis=0) * (_edges(totals) - _edges(part)) for part in outcomes)
    return gain


_CUT = Objective(_cut, degree=3)
