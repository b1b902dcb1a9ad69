"""What GBS costs under every tie-break, and the broken twin that the controls use."""

import itertools
import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ....algorithms.learners.gbs import exact_gbs_scores, gbs_choices
from ....algorithms.learners.shared.scoring import Rows
from ....algorithms.problem import Problem, integer_weights
from ....algorithms.trees import greedy_tree, tree_cost

Choices = Callable[[Problem, Rows], list[int]]
Subset = tuple[int, ...]


class Span(NamedTuple):
    """The least and the greatest value that some way of breaking ties gives."""

    least: Fraction
    most: Fraction


def least_even(problem: Problem, rows: Rows) -> list[int]:
    """GBS with its argmin turned round, among the points that split the rows at all."""
    scores = exact_gbs_scores(problem, rows)
    lowest = min(filter(None, scores), default=None)
    return [point for point, score in enumerate(scores) if score == lowest]


def sides(problem: Problem, rows: Sequence[int], point: int) -> tuple[Subset, Subset]:
    """The rows that are negative at ``point``, and those that are positive."""
    column = problem.table[:, point].tolist()
    return tuple(r for r in rows if not column[r]), tuple(r for r in rows if column[r])


def mass(problem: Problem, rows: Sequence[int]) -> Fraction:
    """P(S)."""
    weights = _weights(problem)
    return Fraction(sum(weights[row] for row in rows), sum(weights))


@lru_cache(maxsize=16)
def _weights(problem: Problem) -> list[int]:
    return integer_weights(problem.exact_prior)


def restricted(problem: Problem, rows: Sequence[int]) -> Problem:
    """(S, P_S)."""
    return Problem(problem.table[list(rows)], prior=[problem.exact_prior[row] for row in rows])


def greedy_depths(
    problem: Problem, choices: Choices = gbs_choices, *, worst: bool = False
) -> dict[Subset, Span]:
    """The expected or worst depth below each node of each greedy tree, from the root down."""
    weights = _weights(problem)
    costs: dict[Subset, tuple[int, int]] = {}  # the least and the most, in whole numbers

    def unit(rows: Subset) -> int:
        return 1 if worst else sum(weights[row] for row in rows)

    def visit(rows: Subset) -> tuple[int, int]:
        if rows not in costs:
            costs[rows] = 0, 0
            if splits := [sides(problem, rows, point) for point in choices(problem, rows)]:
                join = max if worst else operator.add
                least, most = zip(*(map(join, visit(a), visit(b)) for a, b in splits), strict=True)
                costs[rows] = unit(rows) + min(least), unit(rows) + max(most)
        return costs[rows]

    visit(tuple(range(len(weights))))
    return {rows: Span(*(Fraction(cost, unit(rows)) for cost in costs[rows])) for rows in costs}


def greedy_depth(problem: Problem, choices: Choices = gbs_choices, *, worst: bool = False) -> Span:
    """`greedy_depths` at the root."""
    return next(iter(greedy_depths(problem, choices, worst=worst).values()))


def plan_cost(problem: Problem, order: Sequence[int]) -> Fraction:
    """The expected depth of always asking the first point of ``order`` that splits the rows."""
    tree = greedy_tree(
        problem, lambda _, rows: [x for x in order if all(sides(problem, rows.tolist(), x))]
    )
    return tree_cost(problem, tree).expected


def small_problems(points: int, priors: Sequence[Sequence[int]]) -> Iterator[dict[str, Problem]]:
    """Each class of two rows or more on ``points`` points, under the start of each prior."""
    cube = list(itertools.product((0, 1), repeat=points))
    for size in range(2, len(cube) + 1):
        for table, prior in itertools.product(itertools.combinations(cube, size), priors):
            yield {"problem": Problem(table, prior=prior[:size])}
