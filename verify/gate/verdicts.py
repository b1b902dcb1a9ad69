"""From a trial's record to one status for each check, with one failure for one cause."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..base.text import counted
from .cases.case import Case, Finding
from .cases.trace import Trace
from .checks.trial import Trial
from .results import CheckResult, Counterexample
from .snippets import snippet
from .store.counterexamples import finding_json
from .subjects import Subject

_SHOWN_QUERIES = 12
_SPENDING = ("learning-curve", "baseline", "label-bound", "regret-bound")

EFFICIENCY = "efficiency"
"""The name of a skipped test, which stands for what `unchecked` says."""


def check_results(subject: Subject, trial: Trial, halted: str | None) -> tuple[CheckResult, ...]:
    """The selected checks, and any other that went wrong on the way."""
    troubled = {name for name, (status, _) in trial.verdicts.items() if status != "passed"}
    shown = {*trial.selected, *trial.findings, *troubled}
    names = [name for name in subject.role.checks if name in shown]
    outcomes = (_waived(subject, _outcome(subject, trial, name, halted)) for name in names)
    return tuple(replace(one, seconds=trial.seconds[one.name]) for one in outcomes)


def checks_efficiency(names: Iterable[str]) -> bool:
    """Whether one of these checks holds what a subject spends to anything."""
    return any(name in _SPENDING for name in names)


def unchecked(subject: Subject, checks: Sequence[CheckResult]) -> str:
    """Valid picks can still be wasteful. This says so, if no check held them to anything."""
    if checks_efficiency(one.name for one in checks):
        return ""
    how = "record a baseline with --update-baseline"
    if subject.role.comparison:
        how = f"pass --against random or --against git:main, or {how}"
    return f"{subject.role.case.SPENT.capitalize()} efficiency was not checked: {how}."


def _outcome(subject: Subject, trial: Trial, name: str, halted: str | None) -> CheckResult:
    runs, waivers = trial.judged[name], subject.waivers
    status, message = trial.verdicts.get(name, ("passed", subject.role.checks[name].asks))
    if finding := trial.findings.get(name):
        status, message = "failed", finding.breach.message
    others = [one for one in subject.role.checks if one != name]
    if name in trial.advice and not any(map(trial.failed, others)):
        message = f"{message}. {trial.advice[name]}"
    cause = next((other for other in subject.role.causes(name) if trial.failed(other)), None)
    if status != "passed" and cause and name not in waivers:
        message = f"{message}. That may follow from {cause}, so mend that first"
        return CheckResult(name, "inconclusive", message, runs, blocked_by=cause)
    if status != "passed":
        example = _counterexample(subject, trial, finding) if finding else None
        return CheckResult(name, status, message, runs, example)
    blocker = trial.blocked.get(name) or halted
    if {name, blocker} == {"reproducible", "stateless"} and blocker in waivers:
        return CheckResult(name, "waived", f"it cannot be told while {blocker} is waived", runs)
    if blocker:
        message = f"not judged in full, because of {blocker}"
        return CheckResult(name, "inconclusive", message, runs, blocked_by=blocker)
    if runs == 0:
        return CheckResult(name, "inconclusive", "no run gave an answer that it could judge")
    return CheckResult(name, "passed", message, runs)


def _waived(subject: Subject, result: CheckResult) -> CheckResult:
    reason = subject.waivers.get(result.name)
    if reason is None:
        return result
    if result.status == "failed":
        return replace(result, status="waived", message=f"{reason} ({result.message})")
    if result.status == "passed":
        message = f"the check passes now, so remove its waiver: {reason}"
        return replace(result, status="failed", message=message)
    return result


def _counterexample(subject: Subject, trial: Trial, finding: Finding) -> Counterexample:
    case = finding.case
    cells, target, facts = case.shown()
    facts = {"from": case.place, **facts, "seed": str(case.seed)}
    if finding.before:
        facts["after"] = f"{counted(len(finding.before), 'other run')} in the same process"
    return Counterexample(
        table=tuple(tuple(row) for row in cells),
        target=target,
        facts=tuple(facts.items()),
        trace=_steps(case, finding.trace),
        expected=finding.breach.expected,
        printed=finding.trace.printed,
        snippet=snippet(subject, trial.keywords, finding),
        document=finding_json(subject, finding),
        layout=case.LAYOUT,
    )


def _steps(case: Case, trace: Trace) -> tuple[str, ...]:
    shown = trace.queries[:_SHOWN_QUERIES]
    lines = [case.step(query) for query in shown]
    if more := trace.labels - sum(query.times for query in shown):
        lines.append(f"and {counted(more, f'more {case.SPENT}')}")
    if trace.shown:
        lines.append(f"returned {trace.shown}")
    if trace.fault:
        lines += [f"at {frame}" for frame in trace.fault.frames]
        lines.append(trace.fault.message.removeprefix("it "))
    return tuple(lines)
