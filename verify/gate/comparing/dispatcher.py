"""Hands tasks to workers. One that is lost is replaced, and its tasks are run again."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from ....algorithms.errors import InputError
from ...base.workers import Child
from .measuring import Measured, Task

_TRIES = 3


class Dispatcher:
    """Up to ``size`` workers from ``hire``, each of which takes ``at_once`` tasks."""

    def __init__(self, hire: Callable[[], Child], size: int, at_once: int = 1) -> None:
        self._hire, self._size, self._at_once = hire, size, at_once
        self._held: dict[Child, list[Task]] = {}
        self._losses: Counter[Task] = Counter()

    def run(self, tasks: Sequence[Task], deadline: float) -> Iterator[tuple[Task, Measured]]:
        """Outcomes as they come. At the deadline it ends, and a later call picks up the rest."""
        held = {task for own in self._held.values() for task in own}
        waiting = [task for task in tasks if task not in held]
        while (waiting or any(self._held.values())) and time.monotonic() < deadline:
            if waiting and all(self._held.values()) and len(self._held) < self._size:
                self._held[self._hire()] = []
            for child, own in self._held.items():
                if waiting and not own:
                    own[:], waiting = waiting[: self._at_once], waiting[self._at_once :]
                    with suppress(OSError):  # its death shows below
                        child.pipe.send(own)
            hiring = waiting and len(self._held) < self._size
            pipes: list[Any] = [child.pipe for child in self._held]
            wait(pipes, 0 if hiring else min(1, deadline - time.monotonic()))
            for child in list(self._held):
                if child.pipe.poll() or not child.process.is_alive():
                    yield from self._hear(child, waiting)

    def _hear(self, child: Child, waiting: list[Task]) -> Iterator[tuple[Task, Measured]]:
        try:
            if not child.pipe.poll():
                raise EOFError
            task, outcome = child.pipe.recv()
        except (EOFError, OSError):
            lost, code = self._held.pop(child), child.exit_code()
            child.close()
            self._losses.update(lost)
            if any(self._losses[task] >= _TRIES for task in lost):
                raise InputError(
                    f"a worker died {_TRIES} times on one seed, with exit code {code}: "
                    "the model may crash, or memory be short"
                ) from None
            waiting[:0] = lost
            return
        if isinstance(outcome, InputError):
            raise outcome
        self._held[child].remove(task)
        yield task, outcome

    def close(self) -> None:
        """End every worker."""
        while self._held:
            self._held.popitem()[0].close()
