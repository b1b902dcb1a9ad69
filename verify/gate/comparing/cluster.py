"""Runs the tasks on a Dask cluster. It needs the extra ``labelproof[dask]``."""

import os
import sys
import weakref
from functools import partial
from importlib.util import find_spec
from multiprocessing.connection import Connection
from typing import Any

from ....algorithms.errors import InputError
from ...base.errors import describe
from ...base.workers import Child
from ..sandbox.importing import quietly
from ..sandbox.runner import isolate
from .dispatcher import Dispatcher
from .measuring import Bench, Outcome, Task, serve_packed

CONNECT_SECONDS, FIRST_WORKER_SECONDS = 20, 300


def cluster_dispatcher(bench: Bench, address: str) -> Dispatcher:
    """One relay stands for the whole cluster.

    It is spawned, since Dask's threads must not meet a fork, before or after they start.
    """
    if find_spec("distributed") is None:
        raise InputError("--scheduler needs Dask: pip install 'labelproof[dask]'")
    import cloudpickle

    try:
        packed = cloudpickle.dumps(bench)
    except Exception as error:
        raise InputError(
            f"cannot send {bench.subject.name} to a cluster: {describe(error)}"
        ) from None
    relay = partial(_relay, address, partial(serve_packed, os.getcwd(), list(sys.path), packed))
    return Dispatcher(lambda: Child(relay, method="spawn"), size=1, at_once=10**6)


def _relay(address: str, serve: Any, pipe: Connection) -> None:
    isolate()
    tasks = pipe.recv()
    try:
        from distributed import Client, as_completed

        # Dask's own limit does not cover a server that accepts the connection, and never speaks.
        with quietly(CONNECT_SECONDS + 10, "connecting"):
            client = Client(address, timeout=CONNECT_SECONDS)
        # A task, and not scattered data, so that Dask can make it again if a worker is lost.
        seat = client.submit(_Seat, serve, pure=False)
        while True:
            futures = {client.submit(_Seat.ask, seat, task, pure=False): task for task in tasks}
            # Only now, since an adaptive cluster starts no worker until it has tasks.
            client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
            for future in as_completed(futures):
                pipe.send((futures[future], future.result()))
            tasks = pipe.recv()
    except Exception as error:
        pipe.send((tasks[0], InputError(f"cannot use the cluster at {address}: {describe(error)}")))


class _Seat:
    """Our processes on one of Dask's workers: no user's code runs in the worker itself.

    They end when Dask forgets this object, as it does once the client is gone.
    """

    def __init__(self, serve: Any) -> None:
        self._serve = serve
        self._idle: list[Dispatcher] = []
        weakref.finalize(self, _close_all, self._idle)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Seat, (self._serve,)

    def ask(self, task: Task) -> Outcome:
        """Each of the worker's threads takes a dispatcher with one process."""
        try:
            dispatcher = self._idle.pop()
        except IndexError:
            dispatcher = Dispatcher(partial(Child, self._serve, method="spawn"), size=1)
        try:
            ((_, outcome),) = dispatcher.run([task], float("inf"))
        except InputError as error:
            dispatcher.close()
            return error
        self._idle.append(dispatcher)
        return outcome


def _close_all(dispatchers: list[Dispatcher]) -> None:
    for dispatcher in dispatchers:
        dispatcher.close()
