"""A binary table at 64 points to the word, for exact weighted sums and disagreements."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .problem import Ints, Table

BLOCK_WORDS = 2**18
"""The most words handled at once, which keeps the scratch space small."""

FEW_CELLS = 2**12
"""Up to so many cells, a plain product is quicker than counting bits."""

SMALL_TABLE, FEW_COLUMNS = 2**22, 256
"""A table of so many cells is also kept by columns, to add up as many as this."""

EXACT_IN_SINGLES = 2**24
"""Single precision holds every whole number up to this."""


class PackedTable:
    """Sums and disagreements over chosen rows, exactly.

    >>> packed = PackedTable(np.array([[0, 0, 1], [0, 1, 1], [1, 1, 1]]))
    >>> packed.totals(np.array([1, 2]), np.array([5, -7, 1])).tolist()
    [-6, -1]
    >>> packed.disputed(np.array([1, 2])).tolist()
    [True, False, False]
    """

    def __init__(self, table: Table) -> None:
        self._table, self._points = table, table.shape[1]
        self._words = _pack(table)

    def disputed(self, rows: Ints) -> NDArray[np.bool_]:
        """For each point, whether two of the rows differ on it."""
        words = self._words.take(rows, axis=0)
        differ = np.bitwise_or.reduce(words ^ words[0])
        return np.unpackbits(differ.view(np.uint8), count=self._points).view(np.bool_)

    def totals(self, rows: Ints, weights: Ints) -> Ints:
        """``table[rows] @ weights``."""
        if len(rows) * self._points <= FEW_CELLS:
            totals: Ints = self._table.take(rows, axis=0).dot(weights)
            return totals
        (points,) = weights.astype(np.bool_).nonzero()
        if self._suits_columns(some := weights[points]):
            first, last = rows.item(rows.argmin()), rows.item(rows.argmax())
            sums = some.astype(np.float32).dot(self._columns[points, first : last + 1])
            totals = sums[rows - first].astype(np.int64)
        else:
            totals = self._counted_totals(rows, weights)
        return totals

    def _suits_columns(self, weights: Ints) -> bool:
        few = self._table.size <= SMALL_TABLE and len(weights) <= FEW_COLUMNS
        return few and sum(map(abs, weights.tolist())) <= EXACT_IN_SINGLES

    @cached_property
    def _columns(self) -> NDArray[np.float32]:
        return np.ascontiguousarray(self._table.T, dtype=np.float32)

    def _counted_totals(self, rows: Ints, weights: Ints) -> Ints:
        """One count of bits for each binary digit of the weights."""
        digits = np.arange(int(np.abs(weights).max()).bit_length() + 1)
        planes = _pack((weights >> digits[:, None]) & 1)
        places = 1 << digits
        places[-1:] *= -1  # in two's complement the top digit is the sign
        totals = np.empty(len(rows), dtype=np.int64)
        block = BLOCK_WORDS // planes.size + 1
        for start in range(0, len(rows), block):
            words = self._words.take(rows[start : start + block], axis=0).T.copy()
            bits = np.bitwise_count(planes[:, :, None] & words)
            totals[start : start + block] = places @ bits.sum(axis=1, dtype=np.uint32)
        return totals


def total(counts: Ints) -> int:
    """A sum that fits in 64 bits. Python adds a few numbers sooner than NumPy starts to."""
    return sum(counts.tolist()) if len(counts) <= 64 else int(np.add.reduce(counts))


def _pack(bits: NDArray[Any]) -> NDArray[np.uint64]:
    octets = np.packbits(bits.astype(np.bool_), axis=1)
    padded = np.zeros((len(bits), -(-octets.shape[1] // 8) * 8), dtype=np.uint8)
    padded[:, : octets.shape[1]] = octets
    return padded.view(np.uint64)
