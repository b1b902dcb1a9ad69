"""The gate as a function."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from ...algorithms.problem import Problem
from ..base.workers import default_jobs
from .config import Config, find_config
from .results import SubjectResult
from .run import Options, run_gate
from .settings import KEYS, path_of
from .subjects import Subject

File = str | os.PathLike[str]


def gate_learner(
    learner: Callable[..., Any] | str,
    role: str,
    *,
    name: str | None = None,
    waive: Mapping[str, str] | None = None,
    checks: Iterable[str] = (),
    tables: Iterable[Problem | File] = (),
    baseline: File | None = None,
    update_baseline: bool = False,
    counterexamples: File | None = None,
    replay: File | None = None,
    seed: int = 0,
    full: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
    time_limit: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    reading: Mapping[str, Any] | None = None,
    against: Callable[..., Any] | str | None = None,
    tolerance: float | str | None = None,
    task: str | None = None,
    data: Any = None,
    target: str | int | None = None,
    model: Any = None,
    batch_size: int | None = None,
    budget: int | None = None,
    start: int | None = None,
    environment: Any = None,
    horizon: int | None = None,
) -> SubjectResult:
    """Test a learner or a strategy against what ``role`` promises.

    ``learner`` is a function, a class, ``"FILE.py:NAME"`` or ``"MODULE:NAME"``. It runs in another
    process. Each keyword is an option of ``labelproof gate``, and one that is left out comes from
    ``[tool.labelproof]``, as it does for the command. ``waive`` maps check names to reasons.
    ``data`` may also be a pair of features and labels, ``model`` an estimator, and ``environment``
    a function. Failures are saved only if the folder ``counterexamples`` is given.

    >>> from labelproof.algorithms.learners.gbs import gbs
    >>> gate_learner(gbs, "gbs", checks=["reproducible"]).ok
    True
    >>> gate_learner(lambda problem, oracle: 0, "identify").check("finds-target").status
    'failed'
    """
    given = dict(locals())
    subject, options = prepare(find_config(), given)
    return run_gate([subject], options).subjects[0]


def prepare(config: Config, given: Mapping[str, Any]) -> tuple[Subject, Options]:
    """What to run, from a project's configuration and the arguments of `gate_learner`."""
    baseline = optional_path("baseline", given)
    subject, baseline = config.settle(
        given["learner"], given["role"], given.get("name"), given.get("waive"), baseline
    )
    return with_given(subject, given), options_from(config, given, baseline)


def with_given(subject: Subject, given: Mapping[str, Any]) -> Subject:
    """The subject, with those of its options that are among the arguments."""
    return subject.with_settings({key: given.get(key) for key in KEYS}, Path())


def options_from(config: Config, given: Mapping[str, Any], baseline: Path | None) -> Options:
    """Those of the arguments that hold for the whole run."""
    checks, update = given.get("checks") or (), given.get("update_baseline", False)
    folder, jobs = optional_path("counterexamples", given), given.get("jobs")
    return Options(
        seed=given.get("seed", 0),
        full=given.get("full", False),
        checks=[checks] if isinstance(checks, str) else list(checks),
        baseline=baseline or (config.baseline if update else None),
        update_baseline=update,
        counterexamples=folder or config.counterexamples,
        saves=folder is not None,
        replay=optional_path("replay", given),
        jobs=default_jobs() if jobs is None else jobs,
    )


def optional_path(name: str, given: Mapping[str, Any]) -> Path | None:
    """The argument ``name`` as a path."""
    return None if given.get(name) is None else path_of(name, given[name], Path())
