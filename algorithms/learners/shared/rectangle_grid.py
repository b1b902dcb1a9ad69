"""Axis-aligned rectangles in the unit cube, and the finite class of those on a grid."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...problem import Floats, Ints

BLOCK_ROWS = 2**16
"""The most rows handled at once, which keeps the scratch space small."""


@dataclass(frozen=True)
class Rectangle:
    """The points x with ``lower[i] <= x[i] <= upper[i]`` on every axis. Call it on points.

    >>> Rectangle((0.2, 0.2), (0.6, 0.9))([[0.5, 0.5], [0.7, 0.5]]).tolist()
    [True, False]
    """

    lower: tuple[float, ...]
    upper: tuple[float, ...]

    @classmethod
    def empty(cls, dimension: int) -> "Rectangle":
        """The all-negative concept."""
        return cls((1.0,) * dimension, (0.0,) * dimension)

    def __call__(self, points: Any) -> NDArray[np.bool_]:
        places, (lower, upper) = np.asarray(points), self._corners
        return np.asarray(np.logical_and.reduce((lower <= places) & (places <= upper), axis=-1))

    @cached_property
    def _corners(self) -> tuple[Floats, Floats]:
        return np.array(self.lower), np.array(self.upper)


def grid_rows(dimension: int, side: int) -> int:
    """How many rows a `RectangleGrid` has: each axis takes two of its grid lines, or is empty."""
    return int((math.comb(side + 1, 2) + 1) ** dimension)


class RectangleGrid:
    """The rectangles with corners on a grid of ``side`` cells an axis, as rows over its cells.

    The table is never written out: sums come from running totals at each rectangle's corners.
    """

    def __init__(self, dimension: int, side: int) -> None:
        self.dimension, self.side = dimension, side
        starts, stops = np.triu_indices(side + 1, 1)
        # Span 0 of an axis is empty, and so is every row that has it.
        self._ends = np.append(0, starts), np.append(0, stops)

    def rectangle(self, row: int) -> Rectangle:
        """The rectangle of a row."""
        spans = list(np.unravel_index(row, (len(self._ends[0]),) * self.dimension))
        if not all(spans):
            return Rectangle.empty(self.dimension)
        lower, upper = (tuple((ends[spans] / self.side).tolist()) for ends in self._ends)
        return Rectangle(lower, upper)

    def totals(self, rows: Ints, weights: Ints) -> Ints:
        """For each of the rows, the sum of the weights of its cells."""
        padded = np.zeros((self.side + 1,) * self.dimension, dtype=np.int64)
        padded[(slice(1, None),) * self.dimension] = weights.reshape((self.side,) * self.dimension)
        below = _running(padded).ravel()
        totals = np.zeros(len(rows), dtype=np.int64)
        for block, corners, upper_ends in self._corners(rows):
            totals[block] += (-1) ** (self.dimension - upper_ends) * below[corners]
        return totals

    def disputed(self, rows: Ints) -> NDArray[np.bool_]:
        """For each cell, whether some of the rows hold it and some do not."""
        changes = np.zeros((self.side + 1) ** self.dimension, dtype=np.int64)
        for _, corners, upper_ends in self._corners(rows):
            changes += (-1) ** upper_ends * np.bincount(corners, minlength=changes.size)
        grid = changes.reshape((self.side + 1,) * self.dimension)
        holders = _running(grid)[(slice(self.side),) * self.dimension].ravel()
        return (holders > 0) & (holders < len(rows))

    def _corners(self, rows: Ints) -> Iterator[tuple[slice, Ints, int]]:
        """One corner of a block of rows at a time, and on how many axes it is the upper end."""
        for start in range(0, len(rows), BLOCK_ROWS):
            block = slice(start, start + BLOCK_ROWS)
            spans = np.unravel_index(rows[block], (len(self._ends[0]),) * self.dimension)
            for ends in itertools.product((0, 1), repeat=self.dimension):
                places = [self._ends[end][span] for end, span in zip(ends, spans, strict=True)]
                corners = np.ravel_multi_index(places, (self.side + 1,) * self.dimension)
                yield block, corners, sum(ends)


def _running(cells: Ints) -> Ints:
    for axis in range(cells.ndim):
        cells = cells.cumsum(axis)
    return cells
