"""What the roles gbs and ec2 share: a bound on the mean cost, as a multiple of the optimum."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ....algorithms.problem import Problem
from ...base.text import decimal
from ..cases.case import Finding
from ..cases.learner import LearnerCase, TableInstance
from ..cases.trace import Breach, Trace
from ..checks.optimum_and_random import OPTIMUM_SECONDS
from ..checks.rules import answered
from ..checks.trial import Trial
from .identify import Identify, cost_of

_MEAN = """\
from labelproof.algorithms import function_oracle
mean = 0
for row, chance in zip(problem.table, problem.prior):
    points = []
    oracle = function_oracle(problem, lambda x: points.append(x) or row[x])
    {call}
    mean += chance * problem.costs[points].sum()
assert mean <= """


class Greedy(Identify):
    """A role that follows a greedy rule, and so keeps that rule's bound on the mean cost."""

    binary = True
    bound_in_words: str

    @abstractmethod
    def cost_bound(self, p_min: Fraction, opt: Fraction) -> Any:
        """The exact bound on the mean cost, when the best tree has the mean cost ``opt``."""

    def label_bound(self, case: LearnerCase) -> int:
        return case.instance.rows - 1  # each greedy query rules out a row

    def run_targets(
        self, trial: Trial, instance: TableInstance, targets: Sequence[int], seed: int
    ) -> list[tuple[LearnerCase, Trace]]:
        runs = super().run_targets(trial, instance, targets, seed)
        if trial.wants("label-bound") and len(targets) == instance.rows:
            self._check_mean(trial, instance.problem, runs)
        return runs

    def retest(self, trial: Trial, case: LearnerCase, first_seed: int) -> None:
        self.run_targets(trial, case.instance, range(case.instance.rows), case.seed)

    def _check_mean(
        self, trial: Trial, problem: Problem, runs: list[tuple[LearnerCase, Trace]]
    ) -> None:
        if not all(answered(*run) for run in runs):
            if cause := trial.basic_failure():
                trial.blocked["label-bound"] = cause
            return
        trial.judged["label-bound"] += len(runs)
        costs = [cost_of(*run) for run in runs]
        weighted = zip(problem.exact_prior, costs, strict=True)
        mean = sum((chance * cost for chance, cost in weighted), Fraction(0))
        if (bound := self._exceeded_bound(problem, mean)) is not None:
            unpriced = set(problem.exact_costs) == {1}
            spent = f"asks {decimal(mean)} labels" if unpriced else f"pays {decimal(mean)}"
            breach = Breach(
                f"it {spent} on average over the targets",
                f"at most {self.bound_in_words} = {decimal(bound)}",
                f"{_MEAN}{bound}",
            )
            trial.record(Finding("label-bound", breach, *runs[costs.index(max(costs))]))

    def _exceeded_bound(self, problem: Problem, mean: Fraction) -> float | None:
        """The bound, if ``mean`` is surely more than that."""
        p_min = min(problem.exact_prior)
        # Both bounds are at least (ln(1/p_min) + 1)·OPT, which settles most instances at once.
        if mean <= (1 - math.log(p_min)) * _optimum_at_least(problem) * (1 - 1e-9):
            return None
        from ....algorithms.optimal import optimal_tree

        bound = self.cost_bound(p_min, optimal_tree(problem, time_limit=OPTIMUM_SECONDS).upper)
        return float(bound) if bound < mean else None


def _optimum_at_least(problem: Problem) -> float:
    """A label tells at most one bit of the class, and two classes take a label."""
    masses = np.bincount(np.unique(problem.classes, return_inverse=True)[1], problem.prior)
    entropy = -sum(mass * math.log2(mass) for mass in masses.tolist() if mass)
    return max(entropy, 1) * float(problem.costs.min()) if len(masses) > 1 else 0
