"""Concept families as tables, with a uniform prior unless they say otherwise."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from .errors import InputError, whole
from .problem import Problem

MAX_CELLS = 10**8
"""The largest table that a family builds."""


def thresholds(m: int) -> Problem:
    """m+1 rows over m ordered points. Row t is positive from point t on.

    >>> thresholds(2).table.tolist()
    [[1, 1], [0, 1], [0, 0]]
    """
    m = whole("m", m, least=1)
    _refuse_huge(f"thresholds({m})", m + 1, m)
    return Problem(np.arange(m) >= np.arange(m + 1)[:, None], vc_dimension=1)


def intervals(m: int) -> Problem:
    """The empty row, then each run of neighbouring points, by first point and then by last.

    >>> intervals(2).table.tolist()
    [[0, 0], [1, 0], [1, 1], [0, 1]]
    """
    m = whole("m", m, least=1)
    _refuse_huge(f"intervals({m})", m * (m + 1) // 2 + 1, m)
    first, last = np.triu_indices(m)
    points = np.arange(m)
    runs = (first[:, None] <= points) & (points <= last[:, None])
    return Problem(np.vstack([np.zeros(m, dtype=bool), runs]), vc_dimension=min(m, 2))


def singletons(m: int, *, empty: bool = True) -> Problem:
    """One row for each point, positive there alone, after the all-negative row if ``empty``.

    These are the labellings that half-planes give in Proposition 1 of Jamieson (2018).

    >>> singletons(2).table.tolist()
    [[0, 0], [1, 0], [0, 1]]
    """
    m = whole("m", m, least=1)
    _refuse_huge(f"singletons({m})", m + 1, m)
    table = np.eye(m + 1, m, k=-1, dtype=bool) if empty else np.eye(m, dtype=bool)
    return Problem(table, vc_dimension=min(len(table) - 1, 1))


def subsets(m: int, d: int) -> Problem:
    """Each way to make exactly d of m points positive, in lexicographic order of those points.

    >>> subsets(3, 2).table.tolist()
    [[1, 1, 0], [1, 0, 1], [0, 1, 1]]
    """
    m = whole("m", m, least=1)
    d = whole("d", d, most=m)
    dimension = min(d, m - d)
    # C(m, d) grows with min(d, m − d), and is far too large long before it is slow to compute.
    _refuse_huge(f"subsets({m}, {d})", math.comb(m, min(dimension, 30)), m)
    table = np.zeros((math.comb(m, d), m), dtype=bool)
    for row, positives in zip(table, itertools.combinations(range(m), d), strict=True):
        row[list(positives)] = True
    return Problem(table, vc_dimension=dimension)


def family_b(n: int) -> Problem:
    """2n+1 rows on which a skewed prior leads GBS to ask about n/2 queries where 3 would do.

    The construction is ours; Proposition 4 of Jamieson (2018) says only that one exists.

    Rows are h₀, then the pairs (a₁, b₁), …, (aₙ₋₁, bₙ₋₁), then (a*, b*). Out of 2ⁿ⁺¹, h₀ weighs
    2ⁿ, aᵢ and bᵢ weigh 2ⁱ⁻¹ each, and a* and b* weigh 1 each. Points are A (every a), B (every b),
    C₁, …, Cₙ₋₁ (pair i, and the starred pair too in the last) and X (the starred pair).

    >>> family_b(2).table.tolist()
    [[0, 0, 0, 0], [1, 0, 1, 0], [0, 1, 1, 0], [1, 0, 1, 1], [0, 1, 1, 1]]
    """
    n = whole("n", n, least=2, most=400)
    table = np.zeros((2 * n + 1, n + 2), dtype=bool)
    table[1::2, 0] = table[2::2, 1] = True
    table[1:, 2:] = np.eye(n, dtype=bool).repeat(2, axis=0)
    table[-2:, n] = True
    pairs = [2**i for i in range(n - 1)] + [1]
    return Problem(table, prior=[2**n, *(weight for weight in pairs for _ in "ab")])


def grid(k: int, b: int) -> Problem:
    """k·2ᵇ equally likely rows on which GBS follows decoys that barely beat the useful tests.

    The construction is ours; Proposition 3 of Jamieson (2018) says only that one exists.

    Row r·k + j is the cell (r, j), for r < 2ᵇ and j < k. The first k points ask "is the column
    j?". The next k·b ask "is the column j, and is bit t of r set?", at index k + j·b + t. The last
    2ᵇ − 1 are the decoys: a range of s ≥ 2 values of r has "is r among its first ⌊s/k⌋ + 1?",
    and then so have both of its parts.

    >>> grid(4, 2).table.shape
    (16, 15)
    """
    k, b = whole("k", k, least=4), whole("b", b, least=1, most=30)
    _refuse_huge(f"grid({k}, {b})", k * 2**b, k + k * b + 2**b - 1)
    r, j = np.divmod(np.arange(k * 2**b), k)
    columns = [j == column for column in range(k)]
    bits = [column & (r >> t & 1 == 1) for column in columns for t in range(b)]
    decoys = [(start <= r) & (r < stop) for start, stop in _decoys(k, 2**b)]
    return Problem(np.column_stack([*columns, *bits, *decoys]))


def _decoys(k: int, size: int) -> Iterator[tuple[int, int]]:
    ranges = [(0, size)]
    while ranges:
        start, stop = ranges.pop()
        if stop - start >= 2:
            cut = start + (stop - start) // k + 1
            yield start, cut
            ranges += [(cut, stop), (start, cut)]


def _refuse_huge(call: str, rows: int, points: int) -> None:
    if rows * points > MAX_CELLS:
        raise InputError(f"{call} is too large: a family's table has at most {MAX_CELLS:,} cells")
