"""The role gbs: ask a most even split at each step, and stay within (ln(1/p_min) + 1)·OPT."""

from fractions import Fraction
from typing import Any

import numpy as np

from ....algorithms import families
from ....algorithms.problem import Problem
from ..cases.learner import TableInstance
from ..checks.rates import LABEL_BOUND
from ..checks.rules import Rule
from ..checks.scores import splits
from ..checks.version_space import STOPS_WHEN_DONE, greedy
from ._greedy import Greedy
from ._learner import GENERATED, merged, some_weights
from ._tables import random_table, weights
from .identify import FINDS_TARGET

BEST_SPLIT = Rule(
    "best-split",
    "asks a most even split at each step",
    greedy(splits, "splits off {:.6g} of the mass"),
)


class Gbs(Greedy):
    name, order = "gbs", 2
    promises = (FINDS_TARGET, STOPS_WHEN_DONE, BEST_SPLIT, LABEL_BOUND)
    bound_in_words = "(ln(1/p_min) + 1)·OPT"

    def generate(self, pick: Any, table: list[list[int]]) -> TableInstance:
        return TableInstance(GENERATED, Problem(table, prior=some_weights(pick, len(table))))

    def wide(self) -> list[TableInstance]:
        halving = [2**power for power in range(22)]
        return [
            *super().wide(),
            TableInstance("nearly tied splits", _nearly_tied()),
            TableInstance(
                "skewed 100 by 24", random_table(100, 24).replace(prior=weights(100, 300))
            ),
            TableInstance("halving prior", families.thresholds(21).replace(prior=halving)),
            TableInstance("doubling prior", families.thresholds(21).replace(prior=halving[::-1])),
        ]

    def counted(self) -> list[TableInstance]:
        return [*super().counted(), TableInstance("family_b(8)", families.family_b(8))]

    def dressed(self, name: str, problem: Problem) -> TableInstance:
        return TableInstance(name, merged(problem, priors=True))

    def cost_bound(self, p_min: Fraction, opt: Fraction) -> Any:
        from ....symbolic.bounds import gbs_submodular_bound

        return gbs_submodular_bound(p_min=p_min, opt=opt)


def _nearly_tied() -> Problem:
    """520 rows, more than a byte can count, whose first splits are one row short of even."""
    rows = np.arange(520)[:, None]
    return Problem(np.hstack([rows < [259, 260, 261], rows >> np.arange(9) & 1]))


ROLE = Gbs()
