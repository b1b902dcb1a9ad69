"""From a trial's record to one status for each check, with one failure for one cause."""

from collections.abc import Sequence
from dataclasses import replace

from .counterexamples import counterexample
from .results import CheckResult
from .roles import CHECKS
from .trial import Trial


def check_results(
    trial: Trial, keywords: Sequence[str], halted: str | None
) -> tuple[CheckResult, ...]:
    """The selected checks, and any other that went wrong on the way."""
    troubled = {name for name, (status, _) in trial.verdicts.items() if status != "passed"}
    shown = {*trial.selected, *trial.findings, *troubled}
    names = [name for name in trial.subject.role.checks if name in shown]
    return tuple(_waived(trial, _outcome(trial, name, keywords, halted)) for name in names)


def _outcome(trial: Trial, name: str, keywords: Sequence[str], halted: str | None) -> CheckResult:
    runs, waivers = trial.judged[name], trial.subject.waivers
    status, message = trial.verdicts.get(name, ("passed", CHECKS[name]))
    if finding := trial.findings.get(name):
        status, message = "failed", finding.message
    cause = next((other for other in trial.subject.role.causes(name) if trial.failed(other)), None)
    if status != "passed" and cause and name not in waivers:
        message = f"{message}. That may follow from {cause}, so mend that first"
        return CheckResult(name, "inconclusive", message, runs, blocked_by=cause)
    if status != "passed":
        example = counterexample(trial.subject, keywords, finding) if finding else None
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


def _waived(trial: Trial, result: CheckResult) -> CheckResult:
    reason = trial.subject.waivers.get(result.name)
    if reason is None:
        return result
    if result.status == "failed":
        return replace(result, status="waived", message=f"{reason} ({result.message})")
    if result.status == "passed":
        message = f"the check passes now, so remove its waiver: {reason}"
        return replace(result, status="failed", message=message)
    return result
