"""Cells and lengths against their definitions, point by point."""

import itertools
import random
from fractions import Fraction

import pytest

from labelproof.symbolic.cells import Cell, Inequality, merged
from labelproof.symbolic.lengths import length

PLANE = Cell.everything(3)
GRID = [Fraction(n, 2) for n in range(-6, 7)]


def value(form, point):
    return sum(c * x for c, x in zip(form, (1, *point), strict=True))


def meets(inequalities, point):
    return all(
        value(n, point) > 0 if strict else value(n, point) >= 0 for n, strict in inequalities
    )


def inside(cell, point):
    return cell is not None and meets(cell.inequalities, point)


def system(rng, count):
    return [
        Inequality(tuple(rng.randint(-2, 2) for _ in range(3)), rng.random() < 0.5)
        for _ in range(count)
    ]


def probes(inequalities, x):
    """Values of y that meet every piece into which the walls cut the vertical line at x."""
    walls = sorted({Fraction(-n[0] - n[1] * x, n[2]) for n, _ in inequalities if n[2]} | {0})
    between = [Fraction(a + b, 2) for a, b in itertools.pairwise(walls)]
    return walls, [*walls, *between, walls[0] - 1, walls[-1] + 1]


@pytest.mark.parametrize("seed", range(3))
def test_cuts_and_projections_hold_the_right_points(seed):
    rng = random.Random(seed)
    for _ in range(40):
        inequalities = system(rng, rng.randint(1, 5))
        cell = PLANE.cut(*inequalities)
        shadow = cell and cell.projected([2])
        for x in GRID:
            found = [meets(inequalities, (x, y)) for y in probes(inequalities, x)[1]]
            assert found == [inside(cell, (x, y)) for y in probes(inequalities, x)[1]]
            assert any(found) == inside(shadow, (x, 0))


def test_strictness_decides_whether_a_thin_cell_exists():
    line = PLANE.cut(Inequality((0, 1, -1), False), Inequality((0, -1, 1), False))
    assert inside(line, (2, 2))
    assert line.cut(Inequality((0, 1, -1), True)) is None
    corner = PLANE.cut(Inequality((0, 1, 0), True), Inequality((0, 0, 1), False))
    assert corner.implies(Inequality((0, 1, 1), True))
    assert not corner.implies(Inequality((0, 0, 1), True))


def test_merging_keeps_the_union_and_joins_what_was_split():
    rng = random.Random(0)
    for _ in range(30):
        cells = list(filter(None, (PLANE.cut(*system(rng, 2)) for _ in range(4))))
        fewer = merged(cells)
        for point in itertools.product(GRID[::2], [*GRID[1::2], 0]):
            assert any(inside(c, point) for c in cells) == any(inside(c, point) for c in fewer)
    assert len(merged(part for part, _ in PLANE.split(Inequality((1, 2, 3), True)))) == 1


def test_length_is_that_of_the_union():
    rng = random.Random(1)
    strip = [Inequality((3, 0, 1), False), Inequality((3, 0, -1), False)]
    for _ in range(25):
        systems = [[*strip, *system(rng, 2)] for _ in range(3)]
        cases = length(PLANE, list(filter(None, (PLANE.cut(*each) for each in systems))), 2)
        for x in GRID:
            walls, _ = probes([each for one in systems for each in one], x)
            expected = sum(
                b - a
                for a, b in itertools.pairwise(walls)
                if any(meets(one, (x, Fraction(a + b, 2))) for one in systems)
            )
            assert [value(form, (x, 0)) for c, form in cases if inside(c, (x, 0))] == [expected]
