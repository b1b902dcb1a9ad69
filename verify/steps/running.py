"""Judges the steps of a paper in parallel, each within its budget."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module

from ..base.workers import Progress, Stopped, run_all
from ..document.pieces import Block
from ..document.tokens import Place
from .context import Step
from .deciding import Finding, judge

Findings = dict[int, tuple[Finding, float]]
"""Each step's finding and the seconds that it took, by the step's number."""

_NO_PROOF = Block("proof", "", Place("", 0))
"""Stands in for a step's proof, which a worker has no need to be sent."""

_FOR_THE_SEARCH = 0.8
"""The share of a worker's time after which the search gives up, so that it can still answer."""


def findings(
    steps: Sequence[Step], jobs: int, seconds: float, progress: Progress | None = None
) -> Findings:
    """Judge all steps at once, as if each earlier one were true.

    A step that was proved tells nothing new, so a suspicion that it raised is looked at again.
    Those that leant on a step that turns out suspect are then judged again without it, until no
    more turn suspect. One that then has no proof keeps the proof that it had.
    """
    for name in ("flint", "sympy", "z3"):  # once here, and not in every worker
        import_module(name)
    found = _judged(steps, jobs, seconds, progress)
    proved = {number for number, (finding, _) in found.items() if finding.status == "proved"}
    again = [
        s
        for s in steps
        if found[s.number][0].status == "suspect" and _uses(found[s.number][0], proved)
    ]
    found |= _judged([_changed(step, set(), proved) for step in again], jobs, seconds, progress)
    dropped: set[int] = set()
    while new := {k for k, (finding, _) in found.items() if finding.status == "suspect"} - dropped:
        dropped |= new
        again = [
            _changed(s, dropped, proved) for s in steps if _leans_on(s, found[s.number][0], new)
        ]
        for number, (finding, spent) in _judged(again, jobs, seconds / 2, progress).items():
            before, spent_before = found[number]
            is_better = finding.status == "proved" or before.status == "unknown"
            found[number] = finding if is_better else before, spent + spent_before
    return found


def _uses(finding: Finding, numbers: set[int]) -> bool:
    return any(fact.step in numbers for fact in finding.given)


def _leans_on(step: Step, finding: Finding, suspects: set[int]) -> bool:
    if finding.status == "unknown":
        return any(fact.step in suspects for fact in step.facts)
    return finding.status == "proved" and _uses(finding, suspects)


def _changed(step: Step, dropped: set[int], proved: set[int]) -> Step:
    kept = (fact for fact in step.facts if fact.step not in dropped)
    facts = [replace(fact, follows=fact.step in proved) for fact in kept]
    twin = step.interpreted and _changed(step.interpreted, dropped, proved)
    return replace(step, facts=facts, interpreted=twin)


def _judged(steps: Sequence[Step], jobs: int, seconds: float, tell: Progress | None) -> Findings:
    """With opaque terms first. What that does not prove gets a second look, inside those terms."""
    found: Findings = {}
    for step in steps:
        if step.is_granted:
            found[step.number] = Finding("assumed", step.excuse), 0.0
        elif isinstance(step.reading, str):
            found[step.number] = Finding("unread", step.reading), 0.0
    asked = [step for step in steps if step.number not in found]
    found |= _in_workers(asked, jobs, seconds, tell, interpreted=False)
    twins = [
        s.interpreted for s in asked if s.interpreted and found[s.number][0].status != "proved"
    ]
    seconds_found = _in_workers(twins, jobs, seconds / 2, tell, interpreted=True)
    for number, (second, spent) in seconds_found.items():
        first, spent_before = found[number]
        settles = second.status == "proved" or (second.status, first.status) == (
            "suspect",
            "assumed",
        )
        found[number] = second if settles else first, spent + spent_before
    return found


def _in_workers(
    steps: Sequence[Step], jobs: int, seconds: float, tell: Progress | None, *, interpreted: bool
) -> Findings:
    bare = (replace(step, proof=_NO_PROOF, interpreted=None) for step in steps)
    works = [partial(_timed, step, _FOR_THE_SEARCH * seconds, interpreted) for step in bare]
    found: Findings = {}
    for place, outcome in run_all(works, jobs=jobs, seconds=seconds):
        step = steps[place]
        if isinstance(outcome, Stopped):
            found[step.number] = Finding("unknown", outcome.reason), seconds
        else:
            found[step.number] = outcome.value
        if tell:
            tell(
                len(found), len(steps), f"{step.relation.place}{', inside its terms' * interpreted}"
            )
    return found


def _timed(step: Step, seconds: float, interpreted: bool) -> tuple[Finding, float]:
    start = time.monotonic()
    return judge(step, seconds, interpreted=interpreted), time.monotonic() - start
