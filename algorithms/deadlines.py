"""Time limits of the searches that can stop early."""

import math
import numbers
import time

from .errors import bad


def deadline_after(time_limit: float | None) -> float:
    """The reading of ``time.monotonic`` after so many seconds. None is no limit."""
    if time_limit is None:
        return math.inf
    if not isinstance(time_limit, numbers.Real) or not time_limit >= 0:
        raise bad("time_limit", time_limit, "a number of seconds, at least 0")
    return time.monotonic() + time_limit


def share_of(deadline: float, share: float) -> float:
    """The earlier deadline that allows a share of the time left."""
    now = time.monotonic()
    return now + share * (deadline - now)
