"""Finite pools for the continuous examples of Hanneke (2007): a point for each cell of a grid."""

import itertools

import numpy as np

from .errors import whole
from .families import intervals
from .problem import Problem

MAX_SIDE = 24
"""The most cells along a side of `boxes`."""


def wide_intervals(m: int, least: int) -> Problem:
    """The runs of at least ``least`` neighbouring points among m: p-intervals with p = least/m.

    >>> wide_intervals(3, 2).table.tolist()
    [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
    """
    runs = intervals(m).table
    return Problem(runs[runs.sum(axis=1) >= whole("least", least, least=1, most=m)])


def boxes(side: int) -> Problem:
    """The empty row, then every axis-aligned rectangle of a square grid, read row by row.

    >>> boxes(2).table.shape
    (10, 4)
    """
    empty, *runs = intervals(whole("side", side, least=1, most=MAX_SIDE)).table.astype(bool)
    sides = [(empty, empty), *itertools.product(runs, repeat=2)]
    return Problem([np.outer(down, across).ravel() for down, across in sides])
