"""Counts the labels that a subject spends on an instance."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .cases import Instance, LearnerCase, PoolCase
from .trial import Trial

SAMPLED_RUNS = 64
"""The least number of runs behind the count of a random subject."""


@dataclass(frozen=True)
class Tally:
    """The labels of each run on one instance. Without noise, run i has target i mod rows."""

    instance: Instance
    counts: tuple[Fraction, ...]
    mean: Fraction
    worst: Fraction | None
    """Set only if the subject is deterministic. Then there is one count for each target."""


def count_labels(trial: Trial, instances: Sequence[Instance], *, seeded: bool) -> list[Tally]:
    """A tally for each instance on which every run gave an answer.

    The seeds do not depend on ``--seed``, so a subject that has not changed repeats its counts.
    """
    measured = {instance: _counts(trial, instance, seeded) for instance in instances}
    complete = {instance: counts for instance, counts in measured.items() if counts}
    deterministic = all(
        instance.noiseless and counts[instance.rows :] == counts[: -instance.rows]
        for instance, counts in complete.items()
    )
    tallies = []
    for instance, counts in complete.items():
        counts = counts[: instance.rows] if deterministic else counts
        weights = [Fraction(1)] * len(counts)
        if instance.noiseless:
            weights = list(instance.problem.exact_prior) * (len(counts) // instance.rows)
        total = sum((w * count for w, count in zip(weights, counts, strict=True)), Fraction(0))
        worst = max(counts) if deterministic else None
        tallies.append(Tally(instance, counts, total / sum(weights), worst))
    return tallies


def _counts(trial: Trial, instance: Instance, seeded: bool) -> tuple[Fraction, ...]:
    runs = SAMPLED_RUNS
    if instance.noiseless:
        runs = instance.rows * (max(2, -(-SAMPLED_RUNS // instance.rows)) if seeded else 1)
    first, counts = zlib.crc32(instance.name.encode(errors="replace")) % 10**6, []
    for run in range(runs):
        case = instance.sampled(first + run)
        if instance.noiseless:
            case = LearnerCase(instance, run % instance.rows, first + run)
        count = _pin_down(trial, case) if trial.subject.role.is_strategy else _spent(trial, case)
        if count is None:
            return ()
        trial.judged["baseline"] += 1
        counts.append(count)
    return tuple(counts)


def _spent(trial: Trial, case: LearnerCase) -> Fraction | None:
    trace = trial.run(case)
    if not trial.answered(case, trace):
        return None
    if not case.instance.noiseless:
        return Fraction(trace.labels)
    priced = zip(case.instance.problem.exact_costs, trace.asked, strict=True)
    return sum((cost * times for cost, times in priced if times), Fraction(0))


def _pin_down(trial: Trial, case: LearnerCase) -> Fraction | None:
    """Let a strategy pick from evenly spaced points until one row fits the labels."""
    table = case.instance.problem.table
    truth = table[case.target or 0]
    X = np.linspace(0, 1, len(truth))[:, None]
    known = (table == truth).all(axis=0)
    picks = 0
    while (table[:, known] == truth[known]).all(axis=1).sum() > 1:
        seed = case.seed * 1000 + picks
        pool = PoolCase(case.instance.name, X, np.where(known, truth, np.nan), 1, seed)
        trace = trial.run(pool)
        if not trial.answered(pool, trace) or not trace.answer or known[trace.answer[0]]:
            return None
        known[trace.answer[0]] = True
        picks += 1
    return Fraction(picks)
