"""Convex sets cut out by linear inequalities, strict or not, in exact arithmetic.

A cell keeps both its inequalities and the lines and rays that generate the cone over it (the
double description method). So asking whether an inequality holds on a cell costs a few dot
products. Coordinate 0 of every vector is the constant term.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

Vector = tuple[int, ...]


class Inequality(NamedTuple):
    """``normal`` · (1, variables) ≥ 0, or > 0 if ``strict``."""

    normal: Vector
    strict: bool

    def negated(self) -> Inequality:
        return Inequality(tuple(map(operator.neg, self.normal)), not self.strict)


def nonnegative(form: Sequence[Fraction], *, strict: bool = False) -> Inequality:
    """The inequality that a linear form is at least 0, or above it."""
    scale = math.lcm(*(entry.denominator for entry in form))
    return Inequality(_primitive([x.numerator * (scale // x.denominator) for x in form]), strict)


@dataclass(frozen=True, eq=False)
class Cell:
    """A convex set that is not empty."""

    inequalities: tuple[Inequality, ...]
    lines: tuple[Vector, ...]
    rays: tuple[tuple[Vector, int], ...]
    """Each with a bit for every inequality that is tight on it."""
    strict: int
    """A bit for every strict inequality."""

    @staticmethod
    @cache
    def everything(size: int) -> Cell:
        """The whole space, for vectors of ``size`` coordinates."""
        one, *axes = (tuple(int(i == j) for j in range(size)) for i in range(size))
        return Cell((Inequality(one, True),), tuple(axes), ((one, 0),), 1)

    def implies(self, inequality: Inequality) -> bool:
        """Whether the inequality holds all over the cell."""
        normal = inequality.normal
        for line in self.lines:
            if _dot(normal, line):
                return False
        excluded = self.strict
        for ray, tight in self.rays:
            height = _dot(normal, ray)
            if height < 0:
                return False
            if height == 0:
                excluded &= tight
        # A strict inequality needs the face on which it is tight to lie outside the cell.
        return not inequality.strict or excluded != 0

    def cut(self, *inequalities: Inequality) -> Cell | None:
        """The part where all the inequalities hold, or None if there is none."""
        cell = self
        for inequality in inequalities:
            if cell.implies(inequality):
                continue
            if cell.implies(inequality.negated()):
                return None
            cell = cell._crossed_by(inequality)
        return cell

    def split(self, inequality: Inequality) -> Iterator[tuple[Cell, bool]]:
        """The parts where the inequality holds and fails, each with its truth there."""
        for truth, side in ((True, inequality), (False, inequality.negated())):
            if part := self.cut(side):
                yield part, truth

    def contains(self, other: Cell) -> bool:
        return all(map(other.implies, self.inequalities))

    def projected(self, axes: Iterable[int]) -> Cell:
        """Where some values of these variables lie in the cell: Fourier–Motzkin elimination."""
        cell = self
        for axis in axes:
            kept = [each for each in cell.inequalities if each.normal[axis] == 0]
            for below, strict_below in cell.inequalities:
                for above, strict_above in cell.inequalities:
                    if below[axis] > 0 > above[axis]:
                        normal = _combine(below[axis], above, -above[axis], below)
                        kept.append(Inequality(normal, strict_below or strict_above))
            shadow = Cell.everything(len(kept[0].normal)).cut(*kept)
            assert shadow is not None
            cell = shadow
        return cell

    def _crossed_by(self, inequality: Inequality) -> Cell:
        normal, bit = inequality.normal, 1 << len(self.inequalities)
        inequalities = (*self.inequalities, inequality)
        strict = self.strict | (bit if inequality.strict else 0)
        for line in self.lines:
            if height := _dot(normal, line):
                # Half of this line remains, and every other generator slides along it to the wall.
                up = line if height > 0 else tuple(-entry for entry in line)
                lines = [_slide(other, up, normal) for other in self.lines if other is not line]
                rays = [(_slide(ray, up, normal), tight | bit) for ray, tight in self.rays]
                return Cell(inequalities, tuple(lines), (*rays, (up, bit - 1)), strict)
        heights = [(_dot(normal, ray), ray, tight) for ray, tight in self.rays]
        rays = [(ray, tight if h else tight | bit) for h, ray, tight in heights if h >= 0]
        outside = [entry for entry in heights if entry[0] < 0]
        for above, first, first_tight in (entry for entry in heights if entry[0] > 0):
            for below, second, second_tight in outside:
                # Two rays span an edge when no third lies on every wall that they share.
                shared = first_tight & second_tight
                if sum(tight & shared == shared for _, tight in self.rays) == 2:
                    rays.append((_combine(above, second, -below, first), shared | bit))
        return Cell(inequalities, self.lines, tuple(rays), strict)


def merged(cells: Iterable[Cell]) -> list[Cell]:
    """The same union in fewer cells: any two with a convex union become one."""
    kept: list[Cell] = []
    for cell in cells:
        if any(other.contains(cell) for other in kept):
            continue
        waiting, kept = kept, []
        while waiting:
            other = waiting.pop()
            if union := _convex_union(cell, other):
                cell, waiting, kept = union, waiting + kept, []
            else:
                kept.append(other)
        kept.append(cell)
    return kept


def _convex_union(first: Cell, second: Cell) -> Cell | None:
    """The cell cut out by the inequalities that hold on both, if it holds no other point."""
    if first.contains(second):
        return first
    shared = [each for each in first.inequalities if second.implies(each)]
    shared += [each for each in second.inequalities if first.implies(each)]
    envelope = Cell.everything(len(shared[0].normal)).cut(*shared)
    assert envelope is not None
    outside = (envelope.cut(each.negated()) for each in first.inequalities)
    return envelope if all(map(second.contains, filter(None, outside))) else None


@lru_cache(maxsize=2**16)
def _dot(first: Vector, second: Vector) -> int:
    return sum(map(operator.mul, first, second))


def _slide(vector: Vector, along: Vector, normal: Vector) -> Vector:
    height = _dot(normal, vector)
    return _combine(_dot(normal, along), vector, -height, along) if height else vector


def _combine(a: int, first: Vector, b: int, second: Vector) -> Vector:
    return _primitive([a * x + b * y for x, y in zip(first, second, strict=True)])


def _primitive(entries: list[int]) -> Vector:
    common = math.gcd(*entries) or 1
    return tuple(entries if common == 1 else [entry // common for entry in entries])
