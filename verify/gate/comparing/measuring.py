"""Measures one side of a contest on one seed. This runs in a worker, here or on a cluster."""

import os
import pickle
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing.connection import Connection
from typing import NamedTuple, NoReturn

from ....algorithms.errors import InputError
from ...base.errors import located
from ...base.workers import Child
from ..cases.case import Case, Finding
from ..cases.trace import Breach, Trace
from ..checks.contest import Contest
from ..checks.rules import Rule
from ..sandbox.importing import Loaded
from ..sandbox.runner import Runner, isolate
from ..subjects import Subject

SUBJECT, REFERENCE = 0, 1


class Task(NamedTuple):
    """One run of a contest."""

    contest: int
    seed: int
    side: int


class Measured(NamedTuple):
    """Its numbers, or the call that broke a rule."""

    numbers: tuple[float, ...]
    calls: int
    broken: Finding | None = None


Outcome = Measured | InputError


@dataclass(frozen=True)
class Bench:
    """All that a worker needs."""

    subject: Subject
    loaders: Mapping[int, Callable[[], Loaded]]
    contests: Sequence[Contest]
    references_contests: Callable[[Sequence[Contest]], Sequence[Contest]] | None = None
    """Gives the contests a reference's own model. It spoils the process for the subject's."""


class _Broken(Exception):
    pass


def serve(bench: Bench, pipe: Connection) -> None:
    """Answer each list of tasks, one by one. Each side keeps a process of its own throughout."""
    isolate()
    runners = {side: Runner(load, bench.subject.limits) for side, load in bench.loaders.items()}
    apart = Child(partial(_serve_reference, bench)) if bench.references_contests else None
    while True:
        for task in pipe.recv():
            if apart and task.side == REFERENCE:
                apart.pipe.send([task])
                pipe.send(apart.pipe.recv())
            else:
                pipe.send((task, _measure(bench, runners[task.side], task)))


def _serve_reference(bench: Bench, pipe: Connection) -> None:
    assert bench.references_contests
    isolate()
    try:
        contests = bench.references_contests(bench.contests)
    except InputError as error:
        _refuse(error, pipe)
    serve(replace(bench, contests=contests, references_contests=None), pipe)


def _refuse(error: InputError, pipe: Connection) -> NoReturn:
    while True:
        pipe.send((pipe.recv()[0], error))


def serve_packed(folder: str, path: list[str], packed: bytes, pipe: Connection) -> None:
    """`serve`, on another machine. Functions are unpickled by name, so the paths come first."""
    try:
        isolate()
        os.chdir(folder)
        sys.path += [entry for entry in path if entry not in sys.path]
        sys.dont_write_bytecode = True
        bench = pickle.loads(packed)
    except Exception as error:
        message = f"a worker of the cluster cannot load the project: {located(error)}"
        _refuse(InputError(message), pipe)
    serve(bench, pipe)


def _measure(bench: Bench, runner: Runner, task: Task) -> Outcome:
    subject, first = bench.subject, runner.runs
    rules = [check for check in subject.role.checks.values() if isinstance(check, Rule)]
    # A repeated pick or the like, if it is waived or the reference's, only wastes a label.
    strict = task.side == SUBJECT
    rules = [rule for rule in rules if rule.basic or (strict and rule.name not in subject.waivers)]

    def run(case: Case) -> Trace:
        trace = runner.run(case)
        del runner.history[:-1]  # or every pool would stay in memory
        for rule in rules:
            if finding := rule.judge(case, trace):
                raise _Broken(finding)
        if trace.fault:  # out of time, or past a bound
            raise _Broken(Finding("terminates", Breach(trace.fault.message, ""), case, trace))
        return trace

    try:
        numbers = bench.contests[task.contest].measure(run, runner.keywords, task.seed)
    except _Broken as broken:
        return Measured((), runner.runs - first, broken.args[0])
    except InputError as error:
        return error
    # As a baseline stores them, so that the same runs compare as equal.
    return Measured(tuple(float(f"{number:.6g}") for number in numbers), runner.runs - first)
