"""The check that compares a subject with its reference, or records it for a baseline."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ....algorithms.errors import InputError
from ...base.text import decimal
from ...base.workers import Child, Progress
from ..checks.contest import Contest
from ..checks.paired import LOOKS, PairedTest
from ..checks.trial import Trial
from ..results import Comparison, worst
from ..sandbox.importing import Absent, Loaded
from ..store.baseline import Sample
from ..subjects import Subject
from .cluster import cluster_dispatcher
from .dispatcher import Dispatcher
from .match import Match
from .measuring import REFERENCE, SUBJECT, Bench, Task, serve
from .references import Reference

TOLERANCE = 0.1

RECORDED_SEEDS, FULL_RECORDED_SEEDS = 64, LOOKS[-1]


@dataclass(frozen=True)
class Terms:
    """With what a subject is compared, and how."""

    reference: Reference | None
    recorded: Sequence[Sample]
    """The baseline's runs. They stand for a reference, where there is none."""
    record: int
    """How many seeds to record for a new baseline. If any, nothing is compared."""
    first_seed: int
    jobs: int


class Comparing:
    """The check, from its first seeds to its verdict."""

    def __init__(
        self,
        subject: Subject,
        loader: Callable[[], Loaded],
        terms: Terms,
        false_alarm: float,
        progress: Progress | None,
    ) -> None:
        assert subject.role.comparison is not None
        self.name, self._subject, self._terms = subject.role.comparison.name, subject, terms
        settings, reference = subject.settings, terms.reference
        contests = subject.role.contests(settings, subject.root)
        loaders = {SUBJECT: loader} | ({REFERENCE: reference.load} if reference else {})
        own = reference.contests if reference and reference.has_own_model else None
        bench = Bench(subject, loaders, contests, own)
        dispatcher = Dispatcher(lambda: Child(partial(serve, bench)), terms.jobs)
        if settings.scheduler:
            dispatcher = cluster_dispatcher(bench, settings.scheduler)
        tolerance = TOLERANCE if settings.tolerance is None else float(settings.tolerance)
        test = PairedTest(tolerance, false_alarm, len(contests))
        # A baseline's seeds do not depend on --seed, so an unchanged subject repeats its runs.
        seeds, stored = range(terms.first_seed, terms.first_seed + LOOKS[-1]), {}
        self._mismatch = None if reference or terms.record else _mismatch(contests, terms.recorded)
        if not reference:
            samples = {sample.name: sample for sample in terms.recorded}
            if not self._mismatch and not terms.record:
                stored = {
                    Task(at, seed, REFERENCE): numbers
                    for at, contest in enumerate(contests)
                    for seed, numbers in enumerate(samples[contest.name].runs)
                }
            seeds = range(terms.record or min((len(s.runs) for s in terms.recorded), default=0))
        self._finished = False
        self._commit = reference.commit if reference else None
        self.is_new = False
        """Whether the subject came with the very commit that it was to be compared with."""
        self.match = Match(contests, dispatcher, test, seeds, progress, dict(stored))

    def begin(self, deadline: float) -> None:
        """Under a time limit, up to half goes to the first seeds, so that there is an interval."""
        if deadline < math.inf and not self._mismatch and not self._terms.record:
            self._play((time.monotonic() + deadline) / 2, LOOKS[:1])

    def finish(self, deadline: float) -> None:
        """Run the seeds that are still needed."""
        self._finished = True
        if self._terms.record:
            everything = range(len(self.match.contests))
            self.match.measure(everything, self._terms.record, [SUBJECT], deadline)
        elif not self._mismatch:
            self._play(deadline, LOOKS)

    def _play(self, deadline: float, looks: Sequence[int]) -> None:
        if self.is_new:
            return
        try:
            if self._commit and self._commit.is_first:  # only untracked files can differ
                self.match.play(deadline, LOOKS[:1])
                self.is_new = self.match.is_level(LOOKS[0])
            if not self.is_new:
                self.match.play(deadline, looks)
        except InputError as error:
            reference = self._terms.reference
            if not reference or not reference.checkout:
                raise
            if isinstance(error, Absent) and self._commit and self._commit.is_parent:
                self.is_new = True
                return
            text = str(error).replace(f"{reference.checkout.copy}/", f"{reference.against}/")
            raise InputError(text) from None

    def judge(self, trial: Trial, deadline: float) -> tuple[list[Comparison], list[Sample]]:
        """Give the trial its verdict. Returns the comparisons, and what a baseline would hold."""
        match, name, reference = self.match, self.name, self._terms.reference
        trial.judged[name] += match.calls
        names = {SUBJECT: self._subject.name}
        names[REFERENCE] = reference.subject.name if reference else "the baseline"
        if self.is_new and self._commit:
            trial.judged[name] += 1
            short = self._commit.short
            where = (
                f"{short}, the first commit"
                if self._commit.is_first
                else f"the commit after {short}"
            )
            trial.verdicts[name] = "passed", f"nothing was compared: the subject is new in {where}"
        elif self._mismatch:
            trial.verdicts[name] = "inconclusive", self._mismatch
            trial.advice[name] = "Pass --against, or record them with --update-baseline"
        elif match.broken:
            task, finding = match.broken
            message = f"on {finding.case.place}, {finding.breach.message}"
            if task.side == REFERENCE:
                trial.verdicts[name] = (
                    "inconclusive",
                    f"{names[REFERENCE]} gave no curve: {message}",
                )
            else:
                excused = finding.check in trial.waivers or not finding.breach.expected
                trial.verdicts[name] = "inconclusive" if excused else "failed", message
        elif self._terms.record:
            return [], self._samples(trial)
        else:
            found = match.comparisons(reference.against if reference else "baseline", names)
            found = (
                [replace(one, commit=self._commit.hash) for one in found] if self._commit else found
            )
            late = time.monotonic() >= deadline
            if match.calls and (late or self._finished):
                self._conclude(trial, found, late=late)
            elif late:
                trial.verdicts[name] = "inconclusive", "no seed was done within the time limit"
            return found, []
        return [], []

    def _samples(self, trial: Trial) -> list[Sample]:
        match, count = self.match, self._terms.record
        if len(match.numbers) < count * len(match.contests):
            if match.numbers:
                message = f"only {len(match.numbers)} curves were done within the time limit"
                trial.verdicts[self.name] = "inconclusive", message
            return []
        trial.verdicts[self.name] = "passed", f"measured on {count} seeds, for the baseline"
        return [
            Sample(one.name, one.fingerprint(), match.rows(at, SUBJECT, count).tolist())
            for at, one in enumerate(match.contests)
        ]

    def _conclude(self, trial: Trial, found: Sequence[Comparison], *, late: bool) -> None:
        status = worst(one.status for one in found)
        message = "; ".join(one.message for one in found if one.status == status)
        tolerance = f"the tolerance of {decimal(100 * self.match.test.tolerance, 4)}%"
        open_ones = [one for one in found if one.status == "inconclusive"]
        above = any((one.extra_labels.lower or 0) > self.match.test.tolerance for one in open_ones)
        cause = "The time limit came" if late else "The seeds ran out"
        if status == "failed":
            message += f", beyond {tolerance}"
        elif status == "inconclusive" and self.match.blind:
            plays = "horizon" in self._subject.role.options
            advice = "Raise --horizon" if plays else "Mend --model or the data, or raise --budget"
            trial.advice[self.name] = advice
        elif status == "inconclusive" and above:
            message += (
                f". The whole interval is above {tolerance}, so take it for a regression. "
                f"{cause} before it was as sure as a failure must be"
            )
            if not late and not self._terms.reference:
                trial.advice[self.name] = "For more seeds, record the old code again with --full"
        elif status == "inconclusive":
            message += f". {cause} before that could be held against {tolerance}"
            if any(one.ruinous_seeds for one in open_ones):
                trial.advice[self.name] = "Look for a fault that only some seeds meet"
            elif not late:
                trial.advice[self.name] = self._how_to_decide()
        if self._commit and self._commit.why:
            message += f". {self._commit.why}"
        trial.verdicts[self.name] = status, message

    def _how_to_decide(self) -> str:
        advice = "Raise" if self._terms.reference else "Record more with --full, raise"
        lower = ", or lower --budget to where the curves still rise"
        return f"{advice} --tolerance" + lower * ("budget" in self._subject.role.options)


def _mismatch(contests: Sequence[Contest], recorded: Sequence[Sample]) -> str | None:
    """Why the baseline's runs cannot be compared with today's."""
    if not recorded:
        return "there are no curves to compare with"
    stored: Mapping[str, Sample] = {sample.name: sample for sample in recorded}
    if set(stored) != {contest.name for contest in contests}:
        now = ", ".join(contest.name for contest in contests)
        return f"the baseline has curves on {', '.join(stored)}, but this run is on {now}"
    for contest in contests:
        old, new = stored[contest.name].fingerprint, contest.fingerprint()
        changes = [f"{k} was {old.get(k)} and is {new[k]}" for k in new if old.get(k) != new[k]]
        if not changes and len(stored[contest.name].runs[0]) != len(contest.places):
            changes = ["they have another length"]
        if changes:
            return f"the baseline's curves on {contest.name} do not compare: {'; '.join(changes)}"
    return None
