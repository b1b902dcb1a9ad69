"""The role identify: without noise, return the target."""

import random
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ....algorithms import families
from ....algorithms.problem import Problem
from ..cases.learner import LearnerCase, TableInstance
from ..cases.trace import Trace
from ..checks.plan import Plan
from ..checks.rules import Check, Rule, answered
from ..checks.trial import Trial
from ..checks.version_space import finds_class
from ._learner import GENERATED, LearnerRole, merged
from ._tables import random_table, useful_points_last

FINDS_TARGET = Rule(
    "finds-target", "returns the target, once the labels single it out", finds_class
)

_EVERY_TARGET = 128
"""An instance with more rows meets only a sample of its targets."""


class Identify(LearnerRole):
    """The other roles without noise build on this one."""

    name, order = "identify", 1
    promises: tuple[Check, ...] = (FINDS_TARGET,)
    binary = False

    def generate(self, pick: Any, table: list[list[int]]) -> TableInstance:
        return TableInstance(GENERATED, Problem(table))

    def wide(self) -> list[TableInstance]:
        deep = families.singletons(130)  # outlasts a cap on queries
        return [*large_tables(), TableInstance("singletons(130)", deep)]

    def counted(self) -> list[TableInstance]:
        return [
            TableInstance("thresholds(31)", families.thresholds(31)),
            TableInstance("intervals(8)", families.intervals(8)),
            TableInstance("singletons(10)", families.singletons(10)),
            TableInstance("grid(4, 2)", families.grid(4, 2)),
        ]

    def dressed(self, name: str, problem: Problem) -> TableInstance:
        return TableInstance(name, merged(problem, priors=False))

    def sweep(self, trial: Trial, plan: Plan[TableInstance]) -> list[Any]:
        trial.begin("instances", sum(len(_targets(one.rows, plan.seed)) for one in plan.swept))
        for index, instance in enumerate(plan.swept):
            seed = plan.seed_of("sweep", index) if index % 4 else 0
            self.run_targets(trial, instance, _targets(instance.rows, plan.seed), seed)
        return []

    def run_targets(
        self, trial: Trial, instance: TableInstance, targets: Sequence[int], seed: int
    ) -> list[tuple[LearnerCase, Trace]]:
        """One seed serves every target, so that even a random learner follows a single tree."""
        cases = [instance.sampled(seed, target) for target in targets]
        return [(case, trial.run(case)) for case in cases]

    def count(self, trial: Trial, case: LearnerCase) -> Fraction | None:
        trace = trial.run(case)
        return cost_of(case, trace) if answered(case, trace) else None


def cost_of(case: LearnerCase, trace: Trace) -> Fraction:
    """What a run paid for its labels."""
    priced = zip(case.instance.problem.exact_costs, trace.asked, strict=True)
    return sum((cost * times for cost, times in priced if times), Fraction(0))


def large_tables() -> list[TableInstance]:
    """What every role without noise meets."""
    return [
        TableInstance("one row", Problem([[1, 0]])),
        TableInstance("two rows", Problem([[0], [1]])),  # the least room under a bound on cost
        TableInstance("thresholds(300)", families.thresholds(300)),
        TableInstance("singletons(70)", families.singletons(70)),
        TableInstance("subsets(6, 2)", families.subsets(6, 2)),
        TableInstance("grid(4, 3)", families.grid(4, 3)),
        TableInstance("random 100 by 24", random_table(100, 24)),
        TableInstance("useful points last", useful_points_last()),
    ]


def _targets(rows: int, seed: int) -> list[int]:
    """Every row, or those at the ends and at the limits of small integers, and some others."""
    if rows <= _EVERY_TARGET:
        return list(range(rows))
    draw = random.Random(seed)
    chosen = {0, 1, 63, 64, 127, 128, 255, 256, 257, rows - 2, rows - 1}
    chosen |= {int(draw.random() * rows) for _ in range(8)}
    return sorted(row for row in chosen if row < rows)


ROLE = Identify()
