"""Takes one subject through its checks. This runs in a worker, which imports the subject."""

import gc
import sys
import time
from collections.abc import Collection, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from ...algorithms.errors import InputError
from ..base import workers
from ..base.workers import Progress
from .checks import repeats
from .checks.counts import Tally, compare, count_labels
from .checks.differences import REPEATS
from .checks.interpreters import Interpreters, makes_sets
from .checks.plan import Plan
from .checks.rates import SUSPECTS
from .checks.rules import Rule
from .checks.trial import Halt, Trial
from .comparing.check import Comparing, Terms
from .comparing.measuring import SUBJECT
from .results import CheckResult, LabelCount, SubjectResult
from .roles import Role
from .sandbox.importing import Loaded, users_modules
from .sandbox.runner import Runner, TimeUp, use_one_thread
from .settings import Settings
from .store.baseline import Record, identity
from .store.counterexamples import Saved
from .subjects import Subject, load
from .verdicts import check_results, unchecked

TIME_LIMIT = "the time limit"


@dataclass(frozen=True)
class Job:
    """All that a worker needs to examine one subject."""

    subject: Subject
    plan: Plan[Any] | None
    """None runs only the saved counterexamples."""
    selected: Collection[str]
    saved: Sequence[Saved]
    share: Fraction
    """The subject's share of the chance of a false alarm."""
    deadline: float
    recorded: Record | None = None
    """The subject's part of the baseline. It is empty if the file lacks it."""
    counts_labels: bool = False
    terms: Terms | None = None
    """Set if the subject is to be compared with a reference."""
    is_whole: bool = False
    """Whether a reader may take a pass to cover everything: the user chose no checks."""


def examine(job: Job, progress: Progress | None) -> tuple[SubjectResult, Record] | InputError:
    """The result, and what a new baseline would hold."""
    if time.monotonic() >= job.deadline:
        return unjudged(job)
    try:
        with ExitStack() as stack:
            return _examine(job, progress, stack)
    except InputError as error:
        return error


def unjudged(job: Job) -> tuple[SubjectResult, Record]:
    """The result of a subject for which there was no time."""
    message, subject = f"not judged, because of {TIME_LIMIT}", job.subject
    checks = [CheckResult(n, "inconclusive", message, blocked_by=TIME_LIMIT) for n in job.selected]
    return SubjectResult(subject.name, subject.role.name, tuple(checks), (), 0), Record()


def _examine(job: Job, progress: Progress | None, stack: ExitStack) -> tuple[SubjectResult, Record]:
    subject, role = job.subject, job.subject.role
    known = users_modules()
    loaded = load(subject)
    # A new interpreter is sent the subject alone, without its data.
    bare = replace(subject, settings=Settings(timeout=subject.settings.timeout))
    interpreters = Interpreters(
        partial(Runner, partial(load, bare), subject.limits, job.deadline),
        suspect=makes_sets(_sources(loaded, known)),
    )
    forked = workers.start_method() == "fork"
    loader = (lambda: loaded) if forked else partial(load, subject)
    share, comparing = job.share, None
    if job.terms:
        share /= 2
        remote = partial(load, subject) if subject.settings.scheduler else loader
        comparing = Comparing(subject, remote, job.terms, float(share), progress)
        stack.callback(comparing.match.dispatcher.close)
    contests = comparing.match.contests if comparing else ()
    if job.plan and not comparing and role.needs_contests(subject.settings):
        contests = role.contests(subject.settings, subject.root)
    use_one_thread(len(sys.modules))
    gc.freeze()  # or each new process would copy the memory that its collector walks
    edges = len(job.plan.edges) if job.plan else 0
    recorded = len(job.recorded.tallies) if job.recorded else 0
    trial = Trial(
        runner=stack.enter_context(closing(Runner(loader, subject.limits, job.deadline))),
        keywords=loaded.keywords,
        checks=list(role.checks.values()),
        selected=job.selected,
        waivers=subject.waivers,
        label_bound=role.label_bound,
        share=share / (2 * (edges + SUSPECTS + len(job.saved)) + recorded + 1),
        progress=progress,
        interpreters=interpreters,
    )
    tallies: list[Tally] = []
    labels: list[LabelCount] = []
    halted = None
    try:
        if comparing:
            with trial.timed(comparing.name):
                comparing.begin(job.deadline)
        for saved in job.saved:
            with trial.timed(saved.check):
                _replay(trial, role, saved)
        if job.plan:
            alone = comparing and list(job.selected) == [comparing.name]
            plan = job.plan if alone else role.on_data(trial, job.plan, contests)
            _meet(trial, role, plan)
            if job.counts_labels:
                with trial.timed("baseline"):
                    tallies, labels = _count(trial, subject, plan, job.recorded)
        if comparing:
            with trial.timed(comparing.name):
                comparing.finish(job.deadline)
            _show_breach(trial, comparing)
    except Halt as halt:
        halted = str(halt)
    except TimeUp:
        halted = TIME_LIMIT
    curves, samples = comparing.judge(trial, job.deadline) if comparing else ([], [])
    checks = check_results(subject, trial, halted)
    runs = trial.runner.runs + interpreters.runs + (comparing.match.calls if comparing else 0)
    found = tuple(labels), runs, tuple(curves), tuple(trial.charts)
    gap = unchecked(subject, checks) if job.is_whole else ""
    if comparing and comparing.is_new:
        gap = "Efficiency was not checked against git, since the subject is new there."
    read = tuple(f"{one.name}: {one.read}" for one in contests if one.read)
    result = SubjectResult(subject.name, role.name, checks, *found, unchecked=gap, read=read)
    return result, Record(tallies, samples, role.tolerance)


def _sources(loaded: Loaded, known: Collection[str]) -> list[str]:
    """The user's files behind a subject: its own, and those that loading it added to ``known``."""
    own = getattr(loaded.function, "__module__", None)
    modules = [one for name, one in users_modules().items() if name == own or name not in known]
    return [file for one in modules if (file := vars(one).get("__file__"))]


def _show_breach(trial: Trial, comparing: Comparing) -> None:
    """A rule that the subject broke on real data fails as any other does, with a shrunk case."""
    if comparing.match.broken and comparing.match.broken[0].side == SUBJECT:
        finding = comparing.match.broken[1]
        trial.begin("shrinking", 600)
        trial.run(finding.case.cut_down())


def _replay(trial: Trial, role: Role[Any], saved: Saved) -> None:
    if not trial.wants(saved.check):
        return
    trial.runner.close()
    case = saved.case.suited_to(trial.keywords)
    if saved.check in REPEATS:
        repeats.replay(trial, saved.check, case, saved.before)
    elif isinstance(role.checks[saved.check], Rule):
        trial.run(case)
    else:
        role.retest(trial, case, saved.first_seed)


def _meet(trial: Trial, role: Role[Any], plan: Plan[Any]) -> None:
    selected = set(trial.selected)
    swept = selected & {check.name for check in (*role.basic, *role.promises)}
    with trial.timed():
        suspects = role.sweep(trial, plan) if swept else []
    if selected & REPEATS:
        with trial.timed(*selected & REPEATS):
            repeats.check_repeats(trial, role.repeats(plan))
    with trial.timed():
        role.test(trial, plan, suspects)


def _count(
    trial: Trial, subject: Subject, plan: Plan[Any], recorded: Record | None
) -> tuple[list[Tally], list[LabelCount]]:
    """Count labels on the baseline's own instances, and on today's where those are others."""
    old = {identity(tally.instance): tally for tally in (recorded.tallies if recorded else ())}
    instances = {key: tally.instance for key, tally in old.items()}
    instances |= {identity(instance): instance for instance in plan.counted}
    tallies = count_labels(trial, list(instances.values()), subject.role.count)
    pairs = [(old.get(identity(tally.instance)), tally) for tally in tallies]
    if len(tallies) < len(instances):
        if recorded is not None:
            trial.verdicts["baseline"] = "inconclusive", "some runs gave no answer, so no count"
        tallies = []
    elif recorded and old:
        given = subject.settings.tolerance
        tolerance = recorded.tolerance if given is None else given
        status, message, fell = compare([(a, b) for a, b in pairs if a], trial.share, tolerance)
        trial.verdicts["baseline"] = status, message
        if fell and status == "passed":
            trial.advice["baseline"] = "Record that with --update-baseline"
        elif fell:
            trial.advice["baseline"] = "If the trade is meant, raise --tolerance or record it"
    elif recorded is not None:
        trial.verdicts["baseline"] = "inconclusive", "the baseline lacks this subject"
        trial.advice["baseline"] = "Record it with --update-baseline, or give its recorded --name"
    return tallies, [_label_count(subject.role, *pair) for pair in pairs]


def _label_count(role: Role[Any], old: Tally | None, new: Tally) -> LabelCount:
    optimum, random, note = role.optimum_and_random(new.instance)
    baseline = old.mean if old else None
    name, runs = new.instance.name, len(new.counts)
    return LabelCount(name, new.mean, new.worst, runs, optimum, random, baseline, note)
