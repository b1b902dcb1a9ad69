"""The role gbs: ask a most even split at each step, and stay within 4 ln(1/p_min)·OPT."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ....algorithms import families
from ....algorithms.problem import Problem
from ...base.text import decimal
from ..cases.case import Finding
from ..cases.learner import LearnerCase, TableInstance
from ..cases.trace import Breach, Trace
from ..checks.optimum_and_random import OPTIMUM_SECONDS
from ..checks.rates import LABEL_BOUND
from ..checks.rules import Rule, answered
from ..checks.scores import splits
from ..checks.trial import Trial
from ..checks.version_space import STOPS_WHEN_DONE, greedy
from ._learner import GENERATED, merged, some_weights
from ._tables import random_table, weights
from .identify import FINDS_TARGET, Identify

BEST_SPLIT = Rule(
    "best-split",
    "asks a most even split at each step",
    greedy(splits, "splits off {:.6g} of the mass"),
)

_MEAN = """\
mean = 0
for target, chance in enumerate(problem.prior):
    oracle = target_oracle(problem, target)
    {call}
    mean += chance * oracle.labels
assert mean <= """


class Gbs(Identify):
    name, order = "gbs", 2
    promises = (FINDS_TARGET, STOPS_WHEN_DONE, BEST_SPLIT, LABEL_BOUND)
    binary = True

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

    def label_bound(self, case: LearnerCase) -> int:
        return case.instance.rows - 1  # each greedy query rules out a row

    def run_targets(
        self, trial: Trial, instance: TableInstance, targets: Sequence[int], seed: int
    ) -> list[tuple[LearnerCase, Trace]]:
        runs = super().run_targets(trial, instance, targets, seed)
        if trial.wants("label-bound") and len(targets) == instance.rows:
            _check_mean(trial, instance, runs)
        return runs

    def retest(self, trial: Trial, case: LearnerCase, first_seed: int) -> None:
        self.run_targets(trial, case.instance, range(case.instance.rows), case.seed)


def _check_mean(
    trial: Trial, instance: TableInstance, runs: list[tuple[LearnerCase, Trace]]
) -> None:
    if not all(answered(*run) for run in runs):
        if cause := trial.basic_failure():
            trial.blocked["label-bound"] = cause
        return
    trial.judged["label-bound"] += len(runs)
    weighted = zip(instance.problem.exact_prior, runs, strict=True)
    mean = sum((chance * trace.labels for chance, (_, trace) in weighted), Fraction(0))
    if (bound := _exceeded_bound(instance.problem, mean)) is not None:
        message = f"it asks {decimal(mean)} labels on average over the targets"
        expected = f"at most 4 ln(1/p_min)·OPT = {decimal(bound)}"
        case, trace = max(runs, key=lambda run: run[1].labels)
        breach = Breach(message, expected, f"{_MEAN}{bound}")
        trial.record(Finding("label-bound", breach, case, trace))


def _exceeded_bound(problem: Problem, mean: Fraction) -> float | None:
    """4 ln(1/p_min)·OPT, if ``mean`` labels are surely more than that."""
    prior = problem.prior.tolist()
    # OPT is at least the entropy, which settles nearly every instance without a search.
    entropy = -sum(chance * math.log2(chance) for chance in prior)
    if mean <= -4 * math.log(min(prior)) * max(entropy, 1) * (1 - 1e-9):
        return None
    from ....algorithms.optimal import optimal_tree
    from ....symbolic.bounds import gbs_bound

    optimum = optimal_tree(problem, time_limit=OPTIMUM_SECONDS).upper
    bound = gbs_bound(p_min=min(problem.exact_prior), opt=optimum)
    return float(bound) if bound < mean else None


def _nearly_tied() -> Problem:
    """520 rows, more than a byte can count, whose first splits are one row short of even."""
    rows = np.arange(520)[:, None]
    return Problem(np.hstack([rows < [259, 260, 261], rows >> np.arange(9) & 1]))


ROLE = Gbs()
