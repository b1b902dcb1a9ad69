"""Runs cases twice, for the checks reproducible and stateless."""

from collections.abc import Sequence
from dataclasses import replace

from ....algorithms.errors import InputError
from ..cases.case import Case, Finding
from ..cases.trace import Breach, Trace
from ..results import Status
from .differences import REPEATS, explain
from .trial import Trial


def check_repeats(trial: Trial, cases: Sequence[Case]) -> None:
    """Once one of the two checks has failed, the other cannot be told."""
    if not REPEATS & trial.findings.keys():
        _run_twice(trial, [case.suited_to(trial.keywords) for case in cases])
    for found in REPEATS & trial.findings.keys():
        trial.blocked.update(dict.fromkeys(REPEATS, found))


def replay(trial: Trial, check: str, case: Case, before: Sequence[Case]) -> None:
    """Judge a saved counterexample again."""
    for earlier in before:
        trial.run(earlier)
    trial.judged[check] += 1
    if finding := explain(trial.runner, case, trial.run(case), before):
        trial.record(finding)
        trial.blocked.setdefault(check, finding.check)
    elif check == "reproducible":
        _in_new_interpreters(trial, [(case, trial.runner.run_fresh(case))])


def _run_twice(trial: Trial, cases: Sequence[Case]) -> None:
    """Run the cases in one process, and backwards in another with other global generators."""
    trial.begin("repeats", 2 * len(cases))
    passes: list[list[tuple[Case, Trace, list[Case]]]] = []
    for ordered in (cases, [replace(case, ambient=1) for case in reversed(cases)]):
        trial.runner.close()
        passes.append([])
        for case in ordered:
            before = list(trial.runner.history)
            passes[-1].append((case, trial.run(case), before))
    trial.judged.update(dict.fromkeys(REPEATS, 2 * len(cases)))
    for one, other in zip(passes[0], reversed(passes[1]), strict=True):
        if not one[1].same_as(other[1]):
            finding = explain(trial.runner, *one) or explain(trial.runner, *other)
            message = f"two runs with seed {one[0].seed} differed, though rarely do"
            rare = Finding("reproducible", Breach(message, "the same trace"), *one[:2])
            trial.record(finding or rare)
            return
    if trial.wants("reproducible"):
        _in_new_interpreters(trial, [(case, trace) for case, trace, _ in passes[0]])


def _in_new_interpreters(trial: Trial, runs: Sequence[tuple[Case, Trace]]) -> None:
    try:
        finding = trial.interpreters.disagreement(runs)
    except InputError as error:
        message = f"it was not run in a new interpreter, where sets have another order: {error}"
        status: Status = "inconclusive" if trial.interpreters.suspect else "passed"
        trial.verdicts["reproducible"] = status, message
        trial.advice["reproducible"] = "Give the subject as FILE.py:NAME"
        return
    if finding:
        trial.record(finding)
