"""The role ec2: find the target's class by best cuts per cost, within (2 ln(1/p_min) + 1)·OPT."""

from fractions import Fraction
from typing import Any

from ....algorithms import families
from ....algorithms.problem import Problem
from ..cases.learner import TableInstance
from ..checks.rates import LABEL_BOUND
from ..checks.rules import Rule
from ..checks.scores import cuts
from ..checks.version_space import STOPS_WHEN_DONE, finds_class, greedy
from ._greedy import Greedy
from ._learner import GENERATED, some_weights
from ._tables import random_table, useful_points_last, weights
from .identify import large_tables

FINDS_CLASS = Rule(
    "finds-class", "returns a row of the target's class, once that is sure", finds_class
)
BEST_CUT = Rule(
    "best-cut",
    "asks a best cut per cost at each step",
    greedy(cuts, "cuts a weight of {:.6g} per cost"),
)


class Ec2(Greedy):
    name, order = "ec2", 3
    promises = (FINDS_CLASS, STOPS_WHEN_DONE, BEST_CUT, LABEL_BOUND)
    distinct_rows = False
    bound_in_words = "(2 ln(1/p_min) + 1)·OPT"

    def generate(self, pick: Any, table: list[list[int]]) -> TableInstance:
        from hypothesis import strategies as st

        from ....algorithms.strategies import classes

        prior = some_weights(pick, len(table))
        prices = st.sampled_from([1, 2, 3, Fraction(1, 2), Fraction(3, 2), 10, Fraction(1, 10)])
        costs = pick(st.lists(prices, min_size=len(table[0]), max_size=len(table[0])))
        problem = Problem(table, prior=prior, costs=costs, classes=pick(classes(table)))
        return TableInstance(GENERATED, problem)

    def wide(self) -> list[TableInstance]:
        repeated = Problem(random_table(9, 5).table.repeat(2, axis=0), prior=weights(18, 20))
        return [
            *large_tables(),
            TableInstance("one class", families.thresholds(4).replace(classes=[0] * 5)),
            TableInstance("repeated rows", repeated),
            TableInstance("priced 80 by 20", _priced(random_table(80, 20), classes=7)),
            TableInstance("70 classes", _priced(random_table(90, 12), classes=70)),
            TableInstance("priced useful points last", _priced(useful_points_last(), classes=3)),
        ]

    def counted(self) -> list[TableInstance]:
        lone = families.singletons(8, empty=False)
        return [
            TableInstance(
                "one row apart", lone.replace(prior=[2] * 7 + [1], classes=[0] * 7 + [1])
            ),
            TableInstance(
                "family_b(6), two classes", families.family_b(6).replace(classes=[0] + [1] * 12)
            ),
            TableInstance("priced thresholds(15)", _priced(families.thresholds(15), classes=5)),
            TableInstance("priced 20 by 10", _priced(random_table(20, 10), classes=4)),
        ]

    def dressed(self, name: str, problem: Problem) -> TableInstance:
        return TableInstance(name, problem)

    def cost_bound(self, p_min: Fraction, opt: Fraction) -> Any:
        from ....symbolic.bounds import ec2_bound

        return ec2_bound(p_min=p_min, opt=opt)


def _priced(problem: Problem, *, classes: int) -> Problem:
    rows, points = problem.table.shape
    return problem.replace(
        prior=weights(rows, 30),
        costs=[Fraction(weight, 4) for weight in weights(points, 40)],
        classes=[row * classes // rows for row in range(rows)],
    )


ROLE = Ec2()
