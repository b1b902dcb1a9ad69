"""Run work in a process of its own, which can be killed."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection, wait
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, Literal, TypeVar

from .errors import describe, is_users

T = TypeVar("T")

Progress = Callable[[int, int, str], None]
"""Told of long work: how much is done, out of how much, and what just happened."""

# A forked worker starts in milliseconds and inherits the work as it is. That is safe because
# solvers run in workers only, never in the parent. Elsewhere the work is pickled.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"

_STARTING = threading.RLock()


@dataclass(frozen=True)
class Finished(Generic[T]):
    """The work returned ``value``."""

    value: T


@dataclass(frozen=True)
class Stopped:
    """The work did not return."""

    kind: Literal["timeout", "died", "raised"]
    reason: str


class Child:
    """A process that runs ``serve(pipe, *shared)``, where ``shared`` is shared memory.

    It leads a process group, so whatever it starts ends with it, and it ends with its parent.
    """

    def __init__(self, serve: Callable[..., None], *shared: Any, method: str | None = None) -> None:
        method = method or start_method()
        payload = serve if method == "fork" else _pickled(serve)
        context: Any = multiprocessing.get_context(method)
        self.pipe, other_end = context.Pipe()
        self.process = context.Process(target=_main, args=(payload, other_end, *shared))
        with _free_to_start(method), closing(other_end):
            self.process.start()

    def exit_code(self) -> int:
        """How it ended, once its pipe has closed. A signal is negative."""
        self.process.join(5)
        return self.process.exitcode or 0

    def close(self) -> None:
        """Kill the process, and any that it started."""
        with suppress(OSError, AttributeError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.join()
        self.process.close()
        self.pipe.close()


def start_method() -> str:
    """`START_METHOD`, unless the program has chosen to spawn."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return "spawn" if chosen == "spawn" else START_METHOD


@contextmanager
def _free_to_start(method: str) -> Iterator[None]:
    """Lift two rules of multiprocessing that a library's caller cannot be asked to keep.

    A spawned process runs the main script again, which needs a guard there; ours is sent all that
    it needs instead. And a pool's process may have no child, lest it outlive it; ours never does.
    """
    with _STARTING, warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*fork.*", DeprecationWarning)
        current, main = multiprocessing.current_process(), sys.modules["__main__"]
        daemon, current.daemon = current.daemon, False
        if method != "fork":
            sys.modules["__main__"] = ModuleType("__main__")
        try:
            yield
        finally:
            current.daemon, sys.modules["__main__"] = daemon, main


def _pickled(work: Callable[..., None]) -> bytes:
    """The work, with the code itself of each user's module that a fresh process cannot import."""
    import cloudpickle

    homeless = [module for name, module in list(sys.modules.items()) if _is_homeless(name, module)]
    for module in homeless:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(work))
    finally:
        for module in homeless:
            cloudpickle.unregister_pickle_by_value(module)


def _is_homeless(name: str, module: object) -> bool:
    """Whether its name does not lead to its file, as with pytest's importlib mode."""
    if type(module) is not ModuleType or module.__name__ != name or name.startswith("labelproof."):
        return False
    file = vars(module).get("__file__")
    if not file or not file.endswith(".py") or f"{os.sep}site-packages{os.sep}" in file:
        return False  # as it is for thousands, too many to make a path of each
    if not is_users(Path(file)):
        return False
    stem = Path(file).resolve().with_suffix("")
    homes = (Path(folder, *name.split(".")).resolve() for folder in sys.path)
    return not any(stem in (home, home / "__init__") for home in homes)


def default_jobs() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_one(work: Callable[[], T], *, seconds: float) -> Finished[T] | Stopped:
    """Run ``work()`` in a fresh process, and kill it after ``seconds``."""
    with closing(run_all([work], jobs=1, seconds=seconds)) as outcomes:
        return next(outcomes)[1]


def run_all(
    works: Sequence[Callable[[], T]], *, jobs: int, seconds: float
) -> Generator[tuple[int, Finished[T] | Stopped], None, None]:
    """Run each work in a fresh process, ``jobs`` at a time. Yields (index, outcome) as each ends.

    Results must be picklable. What a work prints goes to stderr. Closing the iterator, or an
    exception such as Ctrl-C, kills every worker.
    """
    waiting = list(enumerate(works))[::-1]
    running: dict[Child, tuple[int, float]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                index, work = waiting.pop()
                running[Child(partial(_answer, work))] = index, time.monotonic() + seconds
            soonest = min(deadline for _, deadline in running.values())
            wait([child.pipe for child in running], min(1, soonest - time.monotonic()))
            for child, (index, deadline) in list(running.items()):
                outcome: Finished[T] | Stopped
                if not child.process.is_alive() or child.pipe.poll():
                    outcome = _outcome(child)
                elif time.monotonic() >= deadline:
                    outcome = Stopped("timeout", f"no answer within {seconds:g} s")
                else:
                    continue
                del running[child]
                child.close()
                yield index, outcome
    finally:
        for child in running:
            child.close()


def _main(payload: Callable[..., None] | bytes, *arguments: Any) -> None:
    gc.freeze()  # or its collector would walk, and so copy, all the memory of a forked parent
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a Python handler waits for a busy solver
    _end_with_parent()
    with suppress(OSError):
        os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", closefd=False, buffering=1, errors="replace")  # noqa: SIM115
    serve = pickle.loads(payload) if isinstance(payload, bytes) else payload
    serve(*arguments)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)
    if sys.platform == "linux":
        import fcntl

        # No thread runs while work is stuck in C. So the kernel is asked to kill the group as
        # soon as the parent's end of this pipe closes.
        fcntl.fcntl(parent.sentinel, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)

    def watch() -> None:
        parent.join()
        with suppress(OSError, AttributeError):
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _answer(work: Callable[[], T], pipe: Connection) -> None:
    # Once glibc has freed a block this large, it keeps up to twice as much for reuse. Otherwise
    # each of Z3's contexts gets its pages from the system anew, which takes five times as long.
    bytes(30_000_000)
    try:
        value = work()
        sys.stdout.flush()
        pipe.send(Finished(value))
    except BaseException as error:
        pipe.send(Stopped("raised", describe(error)))


def _outcome(child: Child) -> Finished[Any] | Stopped:
    try:
        with suppress(EOFError, OSError):
            if child.pipe.poll():
                outcome: Finished[Any] | Stopped = child.pipe.recv()
                return outcome
    except Exception as error:  # the value cannot be unpickled
        return Stopped("raised", describe(error))
    return Stopped("died", f"the worker died with exit code {child.exit_code()}")
