"""The baseline file."""

import hashlib
import json
import math
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from ....algorithms.errors import InputError, bad, exact
from ...base.files import dump_json, read_json
from ...base.migrations import migrated
from ...base.records import from_plain, reading, to_plain
from ..cases.case import Instance, joined
from ..checks.counts import Tally
from ..roles import role_named
from ..subjects import Subject


@dataclass(frozen=True)
class Sample:
    """A subject's runs of one contest, for the seeds from 0."""

    name: str
    fingerprint: Mapping[str, str]
    runs: Sequence[Sequence[float]]


@dataclass(frozen=True)
class Record:
    """What the baseline holds of one subject."""

    tallies: Sequence[Tally] = ()
    samples: Sequence[Sample] = ()
    tolerance: Fraction = Fraction(0)
    """For the tallies, unless a run gives its own. A record that names none binds exactly."""


Baseline = Mapping[tuple[str, str], Record]
"""The record of each subject, by its name and role."""

_KIND = "baseline"


@dataclass(frozen=True)
class _Counts:
    instance: str
    mean: Fraction
    worst: Fraction | None
    counts: str


@dataclass(frozen=True)
class _Curves:
    data: str
    fingerprint: dict[str, str]
    runs: tuple[str, ...]


@dataclass(frozen=True)
class _Entry:
    name: str
    role: str
    labels: tuple[_Counts, ...]
    tolerance: Fraction = Fraction(0)
    curves: tuple[_Curves, ...] = ()


@dataclass(frozen=True)
class _File:
    subjects: tuple[_Entry, ...]
    instances: dict[str, Any]


def read_baseline(path: Path, subjects: Sequence[Subject] = ()) -> Baseline:
    """The recorded counts, each with its instance. An older record may stand for ``subjects``."""
    document = read_json(path, kind=_KIND)
    classes = {one.name: one.adapted_class for one in subjects if one.adapted_class}
    with reading(path):
        file = from_plain(_File, migrated(document, classes))
        return {
            (entry.name, entry.role): Record(
                [_tally(one, entry.role, file) for one in entry.labels],
                [_sample(one) for one in entry.curves],
                entry.tolerance,
            )
            for entry in file.subjects
        }


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs from updating the baseline, between our reading and our writing.

    The lock is on its folder, since the file is replaced and may not exist yet.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            folder = path.resolve().parent
            try:
                folder.mkdir(parents=True, exist_ok=True)
                stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            except OSError as error:
                raise InputError(f"cannot lock {path}: {error.strerror}") from None
        yield


def baseline_text(baseline: Baseline) -> str:
    """The file. An instance is written once, however many subjects met it."""
    met = {t.instance: identity(t.instance) for own in baseline.values() for t in own.tallies}
    subjects = []
    for (name, role), own in sorted(baseline.items()):
        labels = [_Counts(met[t.instance], t.mean, t.worst, joined(t.counts)) for t in own.tallies]
        curves = [
            _Curves(s.name, dict(s.fingerprint), tuple(map(joined, s.runs))) for s in own.samples
        ]
        entry = to_plain(_Entry(name, role, tuple(labels), own.tolerance, tuple(curves)))
        unused = {"tolerance": not (own.tolerance and labels), "curves": not curves}
        subjects.append({key: value for key, value in entry.items() if not unused.get(key)})
    instances = {met[instance]: instance.to_json() for instance in sorted(met, key=met.__getitem__)}
    return dump_json({"kind": _KIND, "subjects": subjects, "instances": instances})


def identity(instance: Instance) -> str:
    """The instance's name, and a digest of all that it holds."""
    content = json.dumps(instance.to_json(), sort_keys=True)
    return f"{instance.name} #{hashlib.sha256(content.encode()).hexdigest()[:8]}"


def _tally(stored: _Counts, role: str, file: _File) -> Tally:
    instance = role_named(role).read_instance(file.instances[stored.instance])
    counts = tuple(exact("counts", word) for word in stored.counts.split())
    if not counts or len(counts) % max(1, len(instance.targets)):
        raise bad("counts", stored.counts, "one count for each run")
    return Tally(instance, counts, stored.mean, stored.worst)


def _sample(stored: _Curves) -> Sample:
    runs = [[float(word) for word in run.split()] for run in stored.runs]
    if len({len(run) for run in runs}) != 1 or not all(math.isfinite(y) for r in runs for y in r):
        raise ValueError(f"the curves on {stored.data} must be numbers, as many for each seed")
    return Sample(stored.data, stored.fingerprint, runs)
