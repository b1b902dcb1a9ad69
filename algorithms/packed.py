"""A binary table at 64 points to the word, for exact weighted sums and disagreements."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .problem import Ints, Table

BLOCK_WORDS = 2**18
"""The most words handled at once, which keeps the scratch space small."""


class PackedTable:
    """Sums and disagreements over chosen rows, exactly.

    >>> packed = PackedTable(np.array([[0, 0, 1], [0, 1, 1], [1, 1, 1]]))
    >>> packed.totals(np.array([1, 2]), np.array([5, -7, 1])).tolist()
    [-6, -1]
    >>> packed.disputed(np.array([1, 2])).tolist()
    [True, False, False]
    """

    def __init__(self, table: Table) -> None:
        self._points = table.shape[1]
        self._words = _pack(table)

    def disputed(self, rows: Ints) -> NDArray[np.bool_]:
        """For each point, whether two of the rows differ on it."""
        words = self._words.take(rows, axis=0)
        differ = np.bitwise_or.reduce(words ^ words[0])
        return np.unpackbits(differ.view(np.uint8), count=self._points).view(np.bool_)

    def totals(self, rows: Ints, weights: Ints) -> Ints:
        """``table[rows] @ weights``, as one count of bits for each binary digit of the weights."""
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


def _pack(bits: NDArray[Any]) -> NDArray[np.uint64]:
    octets = np.packbits(bits.astype(np.bool_), axis=1)
    padded = np.zeros((len(bits), -(-octets.shape[1] // 8) * 8), dtype=np.uint8)
    padded[:, : octets.shape[1]] = octets
    return padded.view(np.uint64)
