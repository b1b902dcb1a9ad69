"""Runs the gate: subjects in, results out, with the baseline and saved counterexamples between."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ...algorithms.errors import InputError, whole
from ...algorithms.problem import Problem
from ..base import workers
from ..base.files import write_file
from ..base.outputs import require_output
from ..base.workers import Progress
from ..evidence.binomial import FALSE_ALARM_BUDGET
from .checks.counts import compare
from .checks.plan import Plan
from .comparing.check import FULL_RECORDED_SEEDS, RECORDED_SEEDS, Terms
from .comparing.references import reference_of
from .examine import Job, examine, unjudged
from .results import CheckResult, GateResult, SubjectResult
from .roles import Role
from .settings import CURVE_OPTIONS, Settings
from .store.baseline import Baseline, Record, baseline_text, identity, locked, read_baseline
from .store.counterexamples import read_saved, save, saved_for
from .subjects import Subject

Examined = tuple[SubjectResult, Record]

_NO_LIMIT = 7 * 24 * 3600
"""Seconds for a whole subject, where the run has no time limit."""


_GRACE_SECONDS = 10
"""How long after the time limit a worker may take to report, before it is killed."""


@dataclass(frozen=True)
class Options:
    """What holds for a whole run. Each subject has its own `Settings`."""

    seed: int = 0
    full: bool = False
    checks: Sequence[str] = ()
    baseline: Path | None = None
    update_baseline: bool = False
    counterexamples: Path | None = None
    saves: bool = True
    """Whether new counterexamples are written, as well as old ones read."""
    replay: Path | None = None
    jobs: int = 1


def run_gate(
    subjects: Sequence[Subject], options: Options, progress: Progress | None = None
) -> GateResult:
    """Gate each subject in a worker of its own, ``jobs`` at a time."""
    started = time.monotonic()
    whole("seed", options.seed)
    whole("jobs", options.jobs, least=1)
    if all(subject.settings.tables and not subject.role.takes_tables for subject in subjects):
        raise InputError(
            "--table is for learners of a finite class: other roles take --data, or none"
        )
    baseline = _baseline(options, subjects)
    with ExitStack() as stack:
        pending = [_job(one, subjects, options, baseline, started, stack) for one in subjects]
        ordered = _examine_all(pending, options.jobs, progress)
    if options.update_baseline and options.baseline:
        with locked(options.baseline):
            ordered = _update(options.baseline, ordered)
    return GateResult(tuple(_with_files(result, options) for result, _ in ordered), options.seed)


def selected_checks(subject: Subject, options: Options) -> list[str]:
    """The checks that a run would report, if all went well."""
    selected = _selected(subject, options, _baseline(options, [subject]))
    return selected + ["baseline"] * options.update_baseline


def _examine_all(pending: Sequence[Job], jobs: int, progress: Progress | None) -> list[Examined]:
    # A lone subject reports its own stages, which only a forked worker can pass on.
    staged = len(pending) == 1 and workers.start_method() == "fork"
    works = [partial(examine, job, progress if staged else None) for job in pending]
    deadline = max(job.deadline for job in pending)
    seconds = min(_NO_LIMIT, deadline - time.monotonic() + _GRACE_SECONDS)
    done: dict[int, Examined] = {}
    if progress:
        progress(0, len(pending), pending[0].subject.name)
    with closing(workers.run_all(works, jobs=jobs, seconds=max(seconds, 1))) as running:
        for index, outcome in running:
            name = pending[index].subject.name
            if isinstance(outcome, workers.Stopped):
                if outcome.kind != "timeout":
                    verb = "import" if outcome.kind == "died" else "gate"
                    raise InputError(f"cannot {verb} {name}: {outcome.reason}")
                done[index] = unjudged(pending[index])
            elif isinstance(outcome.value, InputError):
                raise outcome.value
            else:
                done[index] = outcome.value
            if progress and not staged:
                progress(len(done), len(pending), name)
    return [done[index] for index in range(len(pending))]


@lru_cache(maxsize=16)
def _plan(role: Role[Any], seed: int, full: bool) -> Plan[Any]:
    return role.plan(seed, 5 if full else 1)


def _baseline(options: Options, subjects: Sequence[Subject]) -> Baseline | None:
    path = options.baseline
    if options.update_baseline:
        if path is None:
            raise InputError("updating the baseline needs the name of its file")
        if options.checks or options.replay:
            raise InputError("the baseline is updated only by a run of all the checks")
        require_output(path, "baseline")
        if path.exists():
            read_baseline(path)  # so that a damaged one is refused before the run
        return None
    if path is None or options.replay:
        return None
    if not path.exists():
        raise InputError(f"there is no baseline {path}: write it with --update-baseline")
    return read_baseline(path, subjects)


def _selected(subject: Subject, options: Options, baseline: Baseline | None) -> list[str]:
    role, settings = subject.role, subject.settings
    for check in options.checks:
        role.require_check("check", check)
    if baseline is None and "baseline" in options.checks:
        raise InputError("the check baseline needs a baseline file")
    if options.checks:
        return list(options.checks)
    record = (baseline or {}).get((subject.name, role.name))
    compared = bool(
        set(settings.given("against", *CURVE_OPTIONS)) - {"task"}
        or (record and record.samples)
        or (options.update_baseline and role.compares(settings))
    )
    # A baseline that holds only curves has no counts to judge, and a reference needs no baseline.
    counts = baseline is not None and bool(record.tallies if record else not settings.against)
    left_out = {"baseline": not counts}
    if role.comparison:
        left_out[role.comparison.name] = not compared
    return [check for check in role.checks if not left_out.get(check)]


def _job(
    subject: Subject,
    everyone: Sequence[Subject],
    options: Options,
    baseline: Baseline | None,
    started: float,
    stack: ExitStack,
) -> Job:
    role, settings = subject.role, subject.settings
    share = FALSE_ALARM_BUDGET / len(everyone)
    deadline = started + (settings.time_limit or math.inf)
    if options.replay:
        saved = read_saved(options.replay)
        if saved.role.name != role.name:
            raise InputError(f"{options.replay} is for the role {saved.role.name}, not {role.name}")
        subject = replace(subject, waivers={}).with_settings({"task": saved.task}, Path())
        return Job(subject, None, [saved.check], [saved], share, deadline)
    selected = _selected(subject, options, baseline)
    plan = _plan(role, options.seed, options.full)
    for name, problem in _tables(settings).items() if role.takes_tables else ():
        plan = role.with_table(plan, name, problem)
    counts_labels = not options.checks or "baseline" in options.checks
    for instance in plan.counted if counts_labels else ():
        role.optimum_and_random(instance)  # cached once, for the workers that are forked later
    record = (baseline or {}).get((subject.name, role.name), Record())
    terms = None
    if role.comparison and role.comparison.name in selected:
        reference = stack.enter_context(reference_of(subject)) if settings.against else None
        seeds = FULL_RECORDED_SEEDS if options.full else RECORDED_SEEDS
        rivals = sum(bool(one.settings.given("against", "data", "environment")) for one in everyone)
        terms = Terms(
            reference,
            record.samples,
            record=seeds if options.update_baseline and not reference else 0,
            first_seed=plan.seed_of("paired"),
            jobs=max(1, options.jobs // max(1, rivals)),
        )
    saved_ones = saved_for(subject, options.counterexamples) if options.counterexamples else []
    recorded = record if "baseline" in selected else None
    job = Job(subject, plan, selected, saved_ones, share, deadline, recorded, counts_labels, terms)
    return replace(job, is_whole=not options.checks and not options.update_baseline)


def _tables(settings: Settings) -> dict[str, Problem]:
    """Each table under a name of its own."""
    problems: dict[str, Problem] = {}
    for number, table in enumerate(settings.tables, start=1):
        name = f"table {number}"
        if isinstance(table, Path):
            from ..tables import reading

            name = table.name if table.name not in problems else f"{table.name} ({number})"
            table = reading.read_problem(table, reading.Options(**settings.reading))
        problems[name] = table
    return problems


def _update(path: Path, outcomes: list[Examined]) -> list[Examined]:
    """Record the subjects that pass. The entries of all others stay as they are."""
    baseline = dict(read_baseline(path)) if path.exists() else {}
    updated, changed = [], False
    for result, record in outcomes:
        checks = tuple(check for check in result.checks if check.name != "baseline")
        trouble = next((c.name for c in checks if c.status in ("failed", "inconclusive")), None)
        key = result.name, result.role
        has_reference = any((c.name, c.status) == ("learning-curve", "passed") for c in checks)
        if (record.tallies or record.samples) and not trouble:
            if not record.samples and key in baseline:  # this run recorded no curves
                record = replace(record, samples=baseline[key].samples)
            message = ". ".join([f"recorded in {path}", *_given_up(baseline.get(key), record)])
            baseline[key], changed = record, True
            runs = sum(len(tally.counts) for tally in record.tallies)
            check = CheckResult("baseline", "passed", message, runs)
        elif has_reference and not trouble:
            message = "nothing to record: it has a reference, without which its curves are recorded"
            check = CheckResult("baseline", "passed", message)
        else:
            message = "not recorded, since the subject does not pass or gave no counts"
            check = CheckResult("baseline", "inconclusive", message, blocked_by=trouble)
        updated.append((replace(result, checks=(*checks, check)), record))
    if changed:
        write_file(path, baseline_text(baseline))
    return updated


def _given_up(old: Record | None, new: Record) -> Iterator[str]:
    """What a new record accepts that the old one did not, so that no regression goes in unseen."""
    if old is None:
        return
    before = {identity(tally.instance): tally for tally in old.tallies}
    pairs = [(before[key], now) for now in new.tallies if (key := identity(now.instance)) in before]
    status, message, _ = compare(pairs, FALSE_ALARM_BUDGET, old.tolerance)
    if status != "passed":
        verdict = "would have failed" if status == "failed" else "would not have passed"
        yield f"The old record {verdict} it: {message}"
    if old.samples and [one.runs for one in old.samples] != [one.runs for one in new.samples]:
        yield "Its curves differ from the old ones, and replace them without a comparison"


def _with_files(result: SubjectResult, options: Options) -> SubjectResult:
    checks = []
    for check in result.checks:
        example, folder = check.counterexample, options.saves and options.counterexamples
        if example and check.status == "failed" and (folder or options.replay):
            try:
                path = options.replay or save(example.document, folder or Path())
                check = replace(check, counterexample=replace(example, path=str(path)))
            except InputError as error:  # the failure matters more than its file
                check = replace(check, message=f"{check.message} (not saved: {error})")
        checks.append(check)
    return replace(result, checks=tuple(checks))
