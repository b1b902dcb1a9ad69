"""Theorem 4 of Hanneke (2007): axis-aligned rectangles under the uniform law on the unit cube.

This is the plan of Spec/RectanglePlan.v, which searches among the cells of a grid. The paper's
sketch searches among random points of a thin slab, which takes a bound on the gaps between them.
On a grid, only the cells that a face crosses can mislead the search. A point is drawn directly in
its cell, since rejection sampling has the same law but takes Kⁿ draws for K cells an axis.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError, bad, exact, whole
from ..oracles import Seed
from ..problem import Floats, Ints
from .a2 import answer
from .a2_cover import finite_class_steps
from .shared.confidence import small_chance
from .shared.rectangle_grid import Rectangle, RectangleGrid, grid_rows
from .shared.version_space import Pool, VersionSpace, generator

Label = Callable[[Floats], Any]
"""Takes k points as a k by n array, and returns their k labels as 0 and 1, ±1 or booleans."""

MAX_COORDINATES = 10**7
"""The most coordinates in one of the two passive samples."""

MAX_PARTS = 2**47
"""The most cells to an axis that floats resolve well."""

MAX_GRID_RECTANGLES = 2**24
"""The largest class that the fall-back searches."""

BATCH = 2**16
"""The most points that the fall-back has labelled at once."""


@dataclass(frozen=True)
class RectangleStep:
    """A stage of the learner, and its guess after it."""

    stage: Literal["seek", "edges", "check", "fall-back"]
    """Steps 0 to 2 of the algorithm; steps 4 to 6, once an axis; step 8; and step 9."""
    guess: Rectangle
    mistakes: int = 0
    """How many labels of the check the guess gets wrong."""


def learn_rectangle(
    label: Label, *, dimension: int, rng: Seed = None, epsilon: float, delta: float
) -> Rectangle:
    """A rectangle whose error is within ``epsilon`` of the best, with probability 1 − ``delta``.

    It takes few labels when they are those of a rectangle. When they are not, it falls back to
    A² on a grid, and raises `InputError` if that grid has over 2**24 rectangles.

    >>> target = Rectangle((0.2, 0.3), (0.8, 0.9))
    >>> found = learn_rectangle(target, dimension=2, rng=0, epsilon=0.05, delta=0.05)
    >>> [round(end, 3) for end in found.lower + found.upper]
    [0.2, 0.3, 0.8, 0.9]
    """
    *_, last = rectangle_steps(label, dimension=dimension, rng=rng, epsilon=epsilon, delta=delta)
    return last.guess


def rectangle_steps(
    label: Label, *, dimension: int, rng: Seed = None, epsilon: float, delta: float
) -> Iterator[RectangleStep]:
    """The stages of `learn_rectangle`. Its answer is the last one's guess."""
    if not callable(label):
        raise bad("label", label, "a function from an array of points to their labels")
    dimension, rng = whole("dimension", dimension, least=1), generator(rng)
    epsilon, delta = small_chance("epsilon", epsilon), small_chance("delta", delta)
    size, halvings, coarse = rectangle_sizes(dimension, epsilon, delta)
    parts = 2**halvings

    sample = rng.random((size, dimension))
    positives = sample[_ask(label, sample)]
    if len(positives) == 0:
        yield RectangleStep("seek", Rectangle.empty(dimension))
        return
    start = (positives[0] * parts).astype(np.int64)
    first, last = start.copy(), start.copy()

    def reached() -> Rectangle:
        return Rectangle(tuple((first / parts).tolist()), tuple(((last + 1) / parts).tolist()))

    yield RectangleStep("seek", reached())
    for axis in range(dimension):
        last[axis] = _furthest_positive(label, start, axis, 1, halvings, rng)
        first[axis] = _furthest_positive(label, start, axis, -1, halvings, rng)
        yield RectangleStep("edges", reached())

    guess, sample = reached(), rng.random((size, dimension))
    mistakes = int((guess(sample) != _ask(label, sample)).sum())
    yield RectangleStep("check", guess, mistakes)
    if mistakes > 0:
        best = _fall_back(label, dimension, coarse, rng, epsilon, delta / 2)
        yield RectangleStep("fall-back", best)


def rectangle_sizes(dimension: int, epsilon: float, delta: float) -> tuple[int, int, int]:
    """m, k and L: the examples of a sample, and grids of 2**k and of L cells an axis."""
    size = math.ceil(math.log(4 / delta) / epsilon)
    if size * dimension > MAX_COORDINATES:
        wanted = f"larger: {size} points of dimension {dimension} are too many to hold"
        raise bad("epsilon", epsilon, wanted)
    parts = math.ceil(8 * dimension * size / exact("delta", delta))
    if parts > MAX_PARTS:
        raise bad("delta", delta, "larger: it takes a grid too fine for floats")
    return size, (parts - 1).bit_length(), math.ceil(2 * dimension / exact("epsilon", epsilon))


def _furthest_positive(
    label: Label, start: Ints, axis: int, direction: int, halvings: int, rng: np.random.Generator
) -> int:
    """Binary search along an axis from the cell ``start``. It labels one random point a cell."""
    parts, reached = 2**halvings, int(start[axis])
    cell = start[None].astype(np.float64)
    for power in reversed(range(halvings)):
        cell[0, axis] = tried = reached + direction * 2**power
        if 0 <= tried < parts and _ask(label, (cell + rng.random(cell.shape)) / parts)[0]:
            reached = tried
    return reached


def _fall_back(
    label: Label, dimension: int, side: int, rng: np.random.Generator, epsilon: float, delta: float
) -> Rectangle:
    """A² on an ε/2-cover: moving 2n faces by half a cell each changes a mass of at most n/side."""
    rows = grid_rows(dimension, side)
    if rows > MAX_GRID_RECTANGLES:
        raise InputError(
            f"the check of the rectangle failed, and at dimension={dimension}, epsilon={epsilon} "
            "the fall-back to A² would search more than 2**24 rectangles"
        )
    grid, space = (_kept_grid if rows <= BATCH else _grid)(dimension, side)

    def count_ones(times: Ints) -> Ints:
        ends, ones = times.cumsum(), np.zeros_like(times)
        for start in range(0, ends[-1], BATCH):
            batch = ends.searchsorted(np.arange(start, min(start + BATCH, ends[-1])), "right")
            corners = np.array(np.unravel_index(batch, (side,) * dimension)).T
            points = (corners + rng.random(corners.shape)) / side
            ones += np.bincount(batch[_ask(label, points)], minlength=len(times))
        return ones

    return grid.rectangle(answer(finite_class_steps(space, count_ones, rng, epsilon / 2, delta)))


def _grid(dimension: int, side: int) -> tuple[RectangleGrid, VersionSpace]:
    grid, cells = RectangleGrid(dimension, side), side**dimension
    pool = Pool.of((Fraction(1, cells),) * cells)
    return grid, VersionSpace.of(grid, pool, np.arange(grid_rows(dimension, side)))


_kept_grid = lru_cache(maxsize=1)(_grid)


def _ask(label: Label, points: Floats) -> NDArray[np.bool_]:
    answers = label(points.copy())
    labels = np.asarray(answers)
    if labels.shape != (len(points),) or not (
        labels.dtype.kind == "b"
        or (labels.dtype.kind in "iuf" and np.isin(labels, (-1, 0, 1)).all())
    ):
        raise bad("label(points)", answers, f"{len(points)} labels: 0 and 1, ±1 or booleans")
    return labels.astype(np.bool_) if labels.dtype.kind == "b" else labels > 0
