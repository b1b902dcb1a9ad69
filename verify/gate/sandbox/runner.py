"""Keeps a subject in a process of its own, so that nothing it does can harm the judge."""

import dataclasses
import faulthandler
import math
import mmap
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NoReturn

from ....algorithms.errors import InputError
from ...base.errors import describe
from ...base.text import counted
from ...base.workers import Child
from ..cases.case import Case
from ..cases.recorder import LIVE_SIZE, Recorder, live_trace
from ..cases.trace import Fault, Trace
from .calling import call
from .capture import Tail
from .importing import Loaded

_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Limits:
    """What one run may take."""

    seconds: float = 10
    megabytes: int = 1024


class TimeUp(Exception):
    """The time limit of the whole run has passed."""


class Runner:
    """Runs cases one after another in one process, and starts another when that one is spoilt."""

    def __init__(
        self,
        load: Callable[[], Loaded],
        limits: Limits,
        deadline: float = math.inf,
        hash_seed: int | None = None,
    ) -> None:
        """With a ``hash_seed``, the process is a new interpreter, and ``load`` is pickled."""
        self._hash_seed = hash_seed
        self.runs = 0
        self.history: list[Case] = []
        """What the present process has run."""
        self.limits = limits
        self._load, self._deadline = load, deadline
        self._keywords: tuple[str, ...] | None = None
        self._live: Any = multiprocessing.RawArray("d", LIVE_SIZE)
        self._child: Child | None = None
        self._most_memory = 0.0

    @property
    def keywords(self) -> tuple[str, ...]:
        """Those that the subject declares."""
        if self._keywords is None:
            self._start()
        return self._keywords or ()

    def run(self, case: Case) -> Trace:
        """Run a case after whatever ran before."""
        child = self._child or self._start()
        # Only what differs from the last case is sent, so a large table crosses the pipe once.
        last = vars(self.history[-1]) if self.history else {}
        changes = {k: v for k, v in vars(case).items() if k not in last or last[k] is not v}
        self.runs += 1
        self.history.append(case)
        self._live[:] = [0] * LIVE_SIZE
        try:
            child.pipe.send(changes if last else case)
            trace = self._wait(child)
        except (EOFError, OSError):
            trace = self._crashed(child)
        if trace.fault and trace.fault.kind != "raised":
            self.close()
        return trace

    def run_fresh(self, case: Case, before: tuple[Case, ...] = ()) -> Trace:
        """Run a case in a process that has run only ``before``."""
        self.close()
        for earlier in before:
            self.run(earlier)
        return self.run(case)

    def close(self) -> None:
        """End the process, and any that the subject started."""
        if self._child is not None:
            self._child.close()
        self._child, self.history = None, []

    def _start(self) -> Child:
        serve, seed = partial(_serve, self._load), self._hash_seed
        child = Child(serve, self._live) if seed is None else _interpreter(serve, self._live, seed)
        self._child = child
        try:
            ready = child.pipe.recv()  # starting up is no part of a run's time
        except EOFError:
            ready = InputError(f"its import ended the process, with exit code {child.exit_code()}")
        if isinstance(ready, InputError):
            self.close()
            raise ready
        self._keywords = ready
        self._most_memory = _megabytes(child.process.pid) + self.limits.megabytes
        return child

    def _wait(self, child: Child) -> Trace:
        """The trace. A run is slow if it asks after its time is up, and hung if it falls silent."""
        limit, case = self.limits.seconds, self.history[-1]
        start, calls, last_query = None, 0, 0.0
        while True:
            if time.monotonic() > self._deadline:
                raise TimeUp
            answered = child.pipe.poll(_POLL_SECONDS)
            if _megabytes(child.process.pid) > self._most_memory + case.megabytes:
                return live_trace(self._live, Fault("out of memory", "it ran out of memory"))
            if answered:
                trace: Trace = child.pipe.recv()
                return trace
            if not child.process.is_alive() and not child.pipe.poll():
                return self._crashed(child)
            now = time.monotonic() - _waited_for_a_core(child.process.pid)
            start = now if start is None else start
            if self._live[0] != calls:
                calls, last_query = self._live[0], now - start
            if last_query > limit and not case.TIMED_BY_STEP:
                spent = counted(int(self._live[1]), case.SPENT)
                message = f"after {limit:g} s it had spent {spent} and was still asking"
                return live_trace(self._live, Fault("out of time", message))
            if now - start - last_query > limit:
                message = f"it hung: {limit:g} s passed with no query and no answer"
                return live_trace(self._live, Fault("hung", message))

    def _crashed(self, child: Child) -> Trace:
        code = child.exit_code()
        cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
        return live_trace(self._live, Fault("crashed", f"it crashed the interpreter ({cause})"))


def _interpreter(serve: Callable[..., None], live: Any, hash_seed: int) -> Child:
    before = os.environ.get("PYTHONHASHSEED", "random")
    os.environ["PYTHONHASHSEED"] = str(hash_seed)
    try:
        return Child(serve, live, method="spawn")
    except Exception as error:  # whatever pickling the subject raises
        raise InputError(describe(error)) from None
    finally:
        os.environ["PYTHONHASHSEED"] = before


def _numbers_of(pid: int, file: str) -> list[bytes]:
    with open(f"/proc/{pid}/{file}", "rb", buffering=0) as numbers:
        return numbers.read(200).split()


def _waited_for_a_core(pid: int) -> float:
    """Seconds that a process was ready and not running. A busy machine is not its fault."""
    try:
        return int(_numbers_of(pid, "schedstat")[1]) / 1e9
    except (OSError, ValueError, IndexError):
        return 0.0


def _megabytes(pid: int) -> float:
    """The memory that a process has touched, files aside. Only Linux tells."""
    try:
        _, resident, shared, *_ = _numbers_of(pid, "statm")
    except (OSError, ValueError):
        return 0.0
    return (int(resident) - int(shared)) * mmap.PAGESIZE / 2**20


def _serve(load: Callable[[], Loaded], pipe: Any, live: Any) -> NoReturn:
    tail = isolate()
    try:
        loaded = load()
    except InputError as error:
        pipe.send(error)
        os._exit(1)

    def send(trace: Trace) -> None:
        pipe.send(dataclasses.replace(trace, printed=tail.take()))

    def abort(trace: Trace) -> NoReturn:
        send(trace)
        os._exit(0)

    try:
        pipe.send(loaded.keywords)
        case = pipe.recv()
        while True:
            send(call(loaded, case, Recorder(live, abort)))
            case = dataclasses.replace(case, **pipe.recv())
    finally:
        os._exit(1)


def isolate() -> Tail:
    """Cut this process off from the terminal, and keep the end of what it prints."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.disable()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    tail = Tail()
    sys.stdout = sys.stderr = tail.stream
    use_one_thread(len(sys.modules))
    return tail


@cache
def use_one_thread(modules: int) -> None:
    """OpenMP's threads do not survive a fork, and it would wait for them.

    Finding the libraries is slow, so it is done again only if the number of ``modules`` is new.
    """
    if pools := sys.modules.get("threadpoolctl"):
        pools.threadpool_limits(1)
