"""The record of one subject's runs: what was judged, and the first breach of each check."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from ...base.text import counted
from ...base.workers import Progress
from ..cases.case import Case, Finding
from ..cases.shrinking import shrink
from ..cases.trace import Breach, Trace
from ..results import Chart, Status
from ..sandbox.runner import Runner, TimeUp
from .differences import REPEATS, explain
from .interpreters import Interpreters
from .rules import Check, Rule

_MOST_BROKEN = 25
"""So many runs without an answer, if they are most of the runs, end a trial."""


class Halt(Exception):
    """Nothing more can be learnt about this subject, because of the named check."""


@dataclass
class Trial:
    """Every run of a subject goes through `run`, which applies the checks that one run settles."""

    runner: Runner
    keywords: Sequence[str]
    """Those that the subject declares."""
    checks: Sequence[Check]
    selected: Collection[str]
    waivers: Mapping[str, str]
    label_bound: Callable[[Any], int | None]
    """The labels within which a run that is out of time is slow, and not wrong."""
    share: Fraction
    """The chance of a false alarm that one statistical test may have."""
    interpreters: Interpreters
    progress: Progress | None = None
    findings: dict[str, Finding] = field(default_factory=dict)
    verdicts: dict[str, tuple[Status, str]] = field(default_factory=dict)
    """Outcomes that come with no counterexample."""
    judged: Counter[str] = field(default_factory=Counter)
    blocked: dict[str, str] = field(default_factory=dict)
    """Checks that missed some runs, each with the failed check that took them."""
    advice: dict[str, str] = field(default_factory=dict)
    """What to do about a check. It is given only if no other check has failed."""
    charts: list[Chart] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    _broken: int = 0
    _stage: tuple[str, int, int] = ("saved counterexamples", 0, 1)

    @cached_property
    def rules(self) -> list[Rule]:
        """The rules that each run is held to."""
        rules = [check for check in self.checks if isinstance(check, Rule)]
        return [rule for rule in rules if rule.basic or rule.name in self.selected]

    def begin(self, stage: str, runs: int) -> None:
        """Start a stage of about so many runs, for the progress bar."""
        self._stage = stage, self.runner.runs, runs

    @contextmanager
    def timed(self, *checks: str) -> Iterator[None]:
        """Share the time inside evenly among these checks, or else among those that judge in it."""
        start, before = time.monotonic(), self.judged.copy()
        try:
            yield
        finally:
            sharing = checks or tuple(self.judged - before)
            for check in sharing:
                self.seconds[check] += (time.monotonic() - start) / len(sharing)

    def wants(self, check: str) -> bool:
        """Whether more runs could change the outcome of this check."""
        return check in self.selected and check not in self.findings

    def failed(self, check: str) -> bool:
        """Whether this check has failed and is not waived."""
        status, _ = self.verdicts.get(check, ("passed", ""))
        return (check in self.findings or status == "failed") and check not in self.waivers

    def basic_failure(self) -> str | None:
        """The failed check, if any, that leaves some runs without an answer."""
        return next(
            (rule.name for rule in self.rules if rule.basic and self.failed(rule.name)), None
        )

    def run(self, case: Case) -> Trace:
        """Run a case and judge it."""
        title, first, total = self._stage
        if self.progress and (done := self.runner.runs - first) % 10 == 0:
            self.progress(min(done, total), total, f"{title}, now on {case.place}")
        case = case.suited_to(self.keywords)
        history = self.runner.history
        earlier = len(history)
        trace = self.runner.run(case)
        self._halt_if_stuck(case, trace)
        for position, rule in enumerate(self.rules):
            self.judged[rule.name] += 1
            if finding := rule.judge(case, trace):
                if rule.name not in self.findings:
                    self._confirm(rule, finding, history[:earlier])
                if rule.basic:
                    self._lose(rule.name, self.rules[position + 1 :])
                    break
        return trace

    def record(self, finding: Finding) -> None:
        """Keep the first breach of each check."""
        self.findings.setdefault(finding.check, finding)
        if all(check in self.findings for check in self.selected):
            raise Halt(finding.check)

    def _halt_if_stuck(self, case: Case, trace: Trace) -> None:
        """Runs that use up a limit are too costly to repeat, or to shrink."""
        if trace.fault is None:
            return
        kind, message, _ = trace.fault
        if kind == "out of time":
            bound = self.label_bound(case)
            if bound is None or trace.labels <= bound:
                message = f"on {case.place}, {message}: {case.ADVICE}"
                self.verdicts["terminates"] = "inconclusive", message
            else:
                expected = f"at most {counted(bound, case.SPENT)}"
                self.record(Finding("terminates", Breach(message, expected), case, trace))
            raise Halt("terminates")
        if kind in ("hung", "out of memory"):
            check = "terminates" if kind == "hung" else "no-error"
            limits = self.runner.limits
            expected = (
                f"a query or an answer within {limits.seconds:g} s (--timeout)"
                if kind == "hung"
                else f"an answer within {limits.megabytes:,} MB (--memory)"
            )
            self.judged[check] += 1
            self.record(Finding(check, Breach(message, expected), case, trace))
            raise Halt(check)

    def _confirm(self, rule: Rule, finding: Finding, before: list[Case]) -> None:
        """Record a breach, shrunk. One that a new process does not repeat has another cause."""
        runner = self.runner
        if not rule.judge(finding.case, runner.run_fresh(finding.case)):
            cause = None
            if not REPEATS & self.findings.keys():
                cause = explain(runner, finding.case, finding.trace, before)
            if cause:
                self.record(cause)
            self.record(finding)
            return
        stuck = False

        def fails(case: Case) -> bool:
            nonlocal stuck
            if stuck:
                return False
            trace = runner.run(case)
            stuck = bool(trace.fault and trace.fault.kind in ("hung", "out of time"))
            # A smaller case may be one that the subject rightly refuses, with another error.
            alike = _raised_at(trace) == _raised_at(finding.trace)
            return alike and not stuck and rule.judge(case, trace) is not None

        costly = finding.trace.fault is not None and finding.trace.fault.kind != "raised"
        runs = 40 if rule.name == "terminates" else 200 if costly else 600
        try:
            smaller = shrink(finding.case, fails, runs=runs)
            self.record(rule.judge(smaller, runner.run_fresh(smaller)) or finding)
        except TimeUp:
            self.record(finding)
            raise

    def _lose(self, check: str, later: list[Rule]) -> None:
        if check == "terminates":
            raise Halt(check)
        if self.failed(check):
            for rule in later:
                self.blocked.setdefault(rule.name, check)
            self._broken += 1
            if self._broken >= _MOST_BROKEN and 2 * self._broken > self.judged["terminates"]:
                raise Halt(check)


def _raised_at(trace: Trace) -> tuple[str, ...]:
    """The type and the line of the exception that ended a run, if one did."""
    if not trace.fault or trace.fault.kind != "raised":
        return ()
    return trace.fault.message.partition(":")[0], *trace.fault.frames[-1:]
