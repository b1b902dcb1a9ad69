"""Counts the labels that a subject spends on an instance, and compares them with a baseline."""

import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import pstdev
from typing import Any

from ...base.text import counted, decimal
from ...evidence import binomial
from ..cases.case import Instance
from ..results import Status
from .rules import Check
from .trial import Trial

BASELINE = Check("baseline", "uses no more labels than the baseline records")

SAMPLED_RUNS = 64
"""The least number of runs behind the count of a random subject."""

Count = Callable[[Trial, Any], Fraction | None]
"""Runs a case, and gives what it cost, or None if the run gave no answer."""


@dataclass(frozen=True)
class Tally:
    """The labels of each run on one instance. Without noise, run i has target i mod rows."""

    instance: Instance
    counts: tuple[Fraction, ...]
    mean: Fraction
    worst: Fraction | None
    """Set only if the subject is deterministic. Then there is one count for each target."""


def count_labels(trial: Trial, instances: Sequence[Instance], count: Count) -> list[Tally]:
    """A tally for each instance on which every run gave an answer.

    The seeds do not depend on ``--seed``, so a subject that has not changed repeats its counts.
    """
    seeded = bool({"rng", "seed"} & set(trial.keywords)) or "reproducible" in trial.findings
    measured = {instance: _counts(trial, instance, count, seeded) for instance in instances}
    complete = {instance: counts for instance, counts in measured.items() if counts}
    deterministic = all(
        (rows := len(instance.targets)) and counts[rows:] == counts[:-rows]
        for instance, counts in complete.items()
    )
    tallies = []
    for instance, counts in complete.items():
        counts = counts[: len(instance.targets)] if deterministic else counts
        weights = list(instance.targets or [Fraction(1)])
        weights *= len(counts) // len(weights)
        total = sum((w * spent for w, spent in zip(weights, counts, strict=True)), Fraction(0))
        worst = max(counts) if deterministic else None
        tallies.append(Tally(instance, counts, total / sum(weights), worst))
    return tallies


def _counts(trial: Trial, instance: Instance, count: Count, seeded: bool) -> tuple[Fraction, ...]:
    runs, rows = SAMPLED_RUNS, len(instance.targets)
    if rows:
        runs = rows * (max(2, -(-SAMPLED_RUNS // rows)) if seeded else 1)
    trial.begin("label counts", runs)
    first, counts = zlib.crc32(instance.name.encode(errors="replace")) % 10**6, []
    for run in range(runs):
        spent = count(trial, instance.sampled(first + run, run % rows if rows else None))
        if spent is None:
            return ()
        trial.judged["baseline"] += 1
        counts.append(spent)
    return tuple(counts)


def compare(
    pairs: Sequence[tuple[Tally, Tally]], share: Fraction, tolerance: Fraction = Fraction(0)
) -> tuple[Status, str, bool]:
    """Judge (recorded, measured) tallies: exactly, or by the sign test on paired seeds.

    Returns the status, the message, and whether some count fell.
    """
    worse, peaks, allowed, better, sampled = [], [], [], [], []
    steep: list[str] = []
    unconfirmed: list[str] = []
    for old, new in pairs:
        rose, fell = new.mean > old.mean * (1 + tolerance), new.mean < old.mean
        if old.worst is not None and new.worst is not None:
            worsts = f"{decimal(old.worst)} to {decimal(new.worst)}"
            change, most = f"{_change(old, new)}, worst {worsts}", old.worst * (1 + tolerance)
            whole = old.worst.denominator == 1  # a tolerance is then worth at least one label
            if not rose and new.worst > (math.ceil(most) if whole else most):
                means = f"{decimal(old.mean)} to {decimal(new.mean)}"
                peaks.append(f"{new.instance.name}: {worsts}, with the mean from {means}")
                continue
            fell = fell or (new.worst < old.worst and new.mean == old.mean)
            crept = not fell and (new.mean > old.mean or new.worst > old.worst)
        else:
            sampled.append((old, new))
            ups, downs = _signs([(old, new)], tolerance)
            fell = fell and _beyond_chance(*_signs([(new, old)]), share)
            change = f"{_change(old, new)}, up on {ups} paired seeds and down on {downs}"
            if rose and not _beyond_chance(ups, downs, share):
                (steep if _is_steep(old, new, tolerance) else unconfirmed).append(change)
                continue
            crept = False
        if rose:
            worse.append(change)
        elif fell:
            better.append(change)
        elif crept:
            allowed.append(change)
    # A rise too slight to show on any one instance may show on all of them together.
    ups, downs = _signs(sampled, tolerance)
    risen = [_change(old, new) for old, new in sampled if new.mean > old.mean * (1 + tolerance)]
    if not worse and risen and _beyond_chance(ups, downs, share):
        worse.append(f"{'; '.join(risen)}; in all, up on {ups} paired seeds and down on {downs}")
        steep, unconfirmed = [], []
    found = {
        "more labels": worse,
        "a higher worst case": peaks,
        "a steep rise, though on too few runs to rule out chance,": steep,
        "a rise that may be chance": unconfirmed,
        f"a rise within the tolerance of {decimal(100 * tolerance)}%": allowed,
        "fewer labels": better,
    }
    parts = [f"{what} on {'; '.join(where)}" for what, where in found.items() if where]
    message = ". And ".join(parts) or f"no count rose on {counted(len(pairs), 'instance')}"
    status: Status = "failed" if worse or peaks else "inconclusive" if steep else "passed"
    return status, message, bool(better)


def _is_steep(old: Tally, new: Tally, tolerance: Fraction) -> bool:
    """The sign test counts the runs that rose, and so misses a large rise on a few.

    A mean is steep if it is a quarter beyond the tolerance, and by five standard errors of the
    difference that other seeds would make to the recorded subject.
    """
    error = pstdev(map(float, old.counts)) * math.sqrt(2 / len(old.counts))
    return new.mean - old.mean * (1 + tolerance) > max(float(old.mean) / 4, 5 * error)


def _change(old: Tally, new: Tally) -> str:
    percent = f" ({float(new.mean / old.mean - 1):+.1%})" if old.mean else ""
    return f"{new.instance.name}: mean {decimal(old.mean)} to {decimal(new.mean)}{percent}"


def _signs(
    pairs: Sequence[tuple[Tally, Tally]], tolerance: Fraction = Fraction(0)
) -> tuple[int, int]:
    """How many runs rose and fell. A deterministic count pairs with each run on its target."""
    differences = [
        new.counts[run % len(new.counts)] - old.counts[run % len(old.counts)] * (1 + tolerance)
        for old, new in pairs
        for run in range(max(len(old.counts), len(new.counts)))
    ]
    return sum(change > 0 for change in differences), sum(change < 0 for change in differences)


def _beyond_chance(ups: int, downs: int, share: Fraction) -> bool:
    return binomial.tail(ups + downs, ups, Fraction(1, 2)) <= share
