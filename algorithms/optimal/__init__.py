"""The cheapest query tree of a problem."""

from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from ..errors import bad
from ..problem import Problem, integer_weights
from ..trees import Tree

__all__ = ["Optimum", "optimal_tree"]


class Optimum(NamedTuple):
    """No tree costs less than ``lower``, and ``tree`` costs ``upper``."""

    lower: Fraction
    upper: Fraction
    tree: Tree


def optimal_tree(
    problem: Problem,
    *,
    objective: Literal["expected", "worst"] = "expected",
    time_limit: float | None = None,
) -> Optimum:
    """The tree of least expected or worst cost that finds the target's class."""
    if objective not in ("expected", "worst"):
        raise bad("objective", objective, "'expected' or 'worst'")
    table, classes = problem.table.tolist(), problem.classes.tolist()
    weights = integer_weights(problem.exact_prior)
    prices = integer_weights(problem.exact_costs)

    @cache
    def best(rows: tuple[int, ...]) -> tuple[int, Tree]:
        if all(classes[row] == classes[rows[0]] for row in rows):
            return 0, Tree(row=rows[0])
        mass = sum(weights[row] for row in rows)
        options = []
        for point, price in enumerate(prices):
            parts: dict[int, list[int]] = {}
            for row in rows:
                parts.setdefault(table[row][point], []).append(row)
            if len(parts) > 1:
                below = {code: best(tuple(part)) for code, part in parts.items()}
                costs = [cost for cost, _ in below.values()]
                cost = price * mass + sum(costs) if objective == "expected" else price + max(costs)
                options.append((cost, point, below))
        cost, point, below = min(options)
        return cost, Tree(point=point, branches={code: below[code][1] for code in sorted(below)})

    cost, tree = best(tuple(range(len(table))))
    value = cost * problem.exact_costs[0] / prices[0]
    if objective == "expected":
        value /= sum(weights)
    return Optimum(value, value, tree)
