"""The VC dimension of a binary table: exact, or bracketed when the budget runs out."""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from .errors import bad
from .problem import Problem, Table

WORK = 300_000
"""The bit-set operations that ``vc_upper_bound`` spends, on a table of up to 1,000 rows."""


class _SpentError(Exception):
    """The budget ran out."""


def vc_dimension(table: Any, *, time_limit: float | None = None) -> tuple[int, int]:
    """A lower and an upper bound, which are equal unless ``time_limit`` seconds were too few.

    >>> vc_dimension([[0, 0], [0, 1], [1, 1]])
    (1, 1)
    """
    if time_limit is not None and not time_limit >= 0:
        raise bad("time_limit", time_limit, "at least 0 seconds")
    problem = Problem(table)
    problem.require_binary("a VC dimension")
    deadline = time.monotonic() + (math.inf if time_limit is None else time_limit)
    return _bracket(problem.table, lambda work: time.monotonic() > deadline)


def vc_upper_bound(table: Table) -> int:
    """The VC dimension if a fixed amount of work finds it, and otherwise an upper bound."""
    allowed = WORK // (1 + len(table) // 1000)
    return _bracket(table, lambda work: work > allowed)[1]


def _bracket(table: Table, spent: Callable[[int], bool]) -> tuple[int, int]:
    distinct = {row.tobytes(): index for index, row in enumerate(np.packbits(table, axis=1))}
    rows = table if len(distinct) == len(table) else table[list(distinct.values())]
    everyone = (1 << len(rows)) - 1
    # Flipping a column shatters the same sets. Even columns first: they shatter the most.
    packed = np.packbits(rows, axis=0, bitorder="little").T
    masks = (int.from_bytes(column.tobytes(), "little") for column in packed)
    columns = sorted(
        {mask ^ everyone if mask & 1 else mask for mask in masks} - {0},
        key=lambda mask: (abs(2 * mask.bit_count() - len(rows)), mask),
    )
    # On d shattered points some row is d away from any given row, and there are 2^d rows.
    farthest = int(np.count_nonzero(rows != rows[0], axis=1).max())
    upper = min(len(rows).bit_length() - 1, len(columns), farthest)
    work = 0

    def shatters(cells: list[int], candidates: list[int], wanted: int) -> bool:
        """Whether ``wanted`` more of the candidates split every cell in every way."""
        nonlocal work
        if wanted == 0:
            return True
        work += len(cells) * len(candidates)
        if spent(work):
            raise _SpentError
        least = 1 << (wanted - 1)
        for cell in sorted(cells, key=int.bit_count):
            most = cell.bit_count() - least
            candidates = [c for c in candidates if least <= (c & cell).bit_count() <= most]
            if len(candidates) < wanted:
                return False
        for index, column in enumerate(candidates[: len(candidates) - wanted + 1]):
            halves = [half for cell in cells for half in (cell & column, cell & ~column)]
            if shatters(halves, candidates[index + 1 :], wanted - 1):
                return True
        return False

    lower = min(1, upper)
    try:
        while lower < upper and shatters([everyone], columns, lower + 1):
            lower += 1
    except _SpentError:
        return lower, upper
    return lower, lower
