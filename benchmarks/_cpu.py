"""The CPU time of the gate, whose work is done in other processes."""

import ctypes
import os
import resource
import sys
import time
from contextlib import suppress


def children_cpu():
    """Of all processes that the gate has started, orphans too. Only Linux hands those over."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(36, 1)  # PR_SET_CHILD_SUBREAPER
        with suppress(ChildProcessError):
            while True:
                os.wait()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime + time.process_time()
