"""Finds out why two runs of one case differ: chance, or what ran before."""

from collections.abc import Sequence
from dataclasses import replace

from ..cases.case import Case, Finding
from ..cases.shrinking import fewest, shrink
from ..cases.trace import Breach, Trace
from ..sandbox.runner import Runner
from .rules import Check

REPRODUCIBLE = Check("reproducible", "does the same for the same seed")
STATELESS = Check("stateless", "does the same whatever ran before")
REPEATS = frozenset({REPRODUCIBLE.name, STATELESS.name})

_TRIES = 12
_HISTORY_RUNS = 3000
"""The most runs spent on shortening a history."""


def explain(runner: Runner, case: Case, trace: Trace, before: Sequence[Case]) -> Finding | None:
    """Why ``trace``, which came after ``before``, is not what the case gives in a new process."""
    fresh = runner.run_fresh(case)
    if by_chance := _by_chance(runner, case, fresh, _TRIES):
        smaller = shrink(case, lambda other: _varies(runner, other), runs=100)
        return _by_chance(runner, smaller, runner.run_fresh(smaller), _TRIES) or by_chance
    if trace.same_as(fresh):
        return None
    budget = runner.runs + _HISTORY_RUNS

    def matters(earlier: list[Case]) -> bool:
        return runner.runs < budget and not runner.run_fresh(case, tuple(earlier)).same_as(fresh)

    kept = tuple(fewest(before, matters))
    again = runner.run_fresh(case, kept)
    if again.same_as(fresh):  # too rare to show again, so only the first trace bears witness
        return _unrepeatable(case, fresh, trace, "two runs")
    runs = "1 earlier run" if len(kept) == 1 else f"{len(kept)} earlier runs"
    breach = Breach(
        f"after {runs} it {difference(case, again, fresh)} in a new process",
        "that nothing carries over from one run to the next",
        f"assert asked[:{len(fresh.queries)}] == {[query.point for query in fresh.queries]}"
        + f" and np.ravel(answer).tolist() == {list(fresh.answer or ())}" * bool(fresh.answer),
    )
    return Finding("stateless", breach, case, again, kept)


def _varies(runner: Runner, case: Case) -> bool:
    first = runner.run(case)
    others = (replace(case, ambient=case.ambient + step) for step in (1, 2, 3))
    return any(not runner.run(other).same_as(first) for other in others)


def _by_chance(runner: Runner, case: Case, fresh: Trace, repeats: int) -> Finding | None:
    for step in range(1, repeats + 1):
        other = runner.run_fresh(replace(case, ambient=case.ambient + step))
        if not other.same_as(fresh):
            return _unrepeatable(case, fresh, other, "two new processes")
    return None


def _unrepeatable(case: Case, first: Trace, second: Trace, where: str) -> Finding:
    breach = Breach(
        f"with seed {case.seed} in {where}, it {difference(case, first, second)} in the other",
        "that all chance comes from the rng or seed keyword, none from a global or unseeded "
        "generator",
    )
    return Finding("reproducible", breach, case, first)


def difference(case: Case, one: Trace, other: Trace) -> str:
    """Where two runs of a case part, as words that follow "it"."""
    for step, (mine, theirs) in enumerate(zip(one.queries, other.queries, strict=False), start=1):
        if mine.point != theirs.point:
            return (
                f"asked {case.ASKED} {mine.point} as query {step}, but {case.ASKED} {theirs.point}"
            )
    if one.labels != other.labels:
        return f"spent {one.labels:,} {case.SPENT}s, but {other.labels:,}"
    if one.answer != other.answer or one.fault or other.fault:
        return f"{_ending(one)}, but {_ending(other)}"
    if one.predicted != other.predicted:
        return "made some predictions, but different ones"
    return f"spent its {case.SPENT}s in one way, but in another"


def _ending(trace: Trace) -> str:
    if trace.fault:
        return trace.fault.message.removeprefix("it ")
    answer = trace.answer
    return (
        f"returned {trace.shown if not answer else answer[0] if len(answer) == 1 else list(answer)}"
    )
