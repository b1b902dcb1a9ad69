import itertools
from fractions import Fraction

import pytest

from labelproof.algorithms import InputError, families
from labelproof.algorithms.families import (
    family_b,
    grid,
    intervals,
    singletons,
    subsets,
    thresholds,
)


def positives(problem):
    return [tuple(row.nonzero()[0].tolist()) for row in problem.table]


def largest_shattered(table):
    points = range(table.shape[1])
    return max(
        size
        for size in range(len(points) + 1)
        for chosen in itertools.combinations(points, size)
        if len({tuple(row[list(chosen)]) for row in table}) == 2**size
    )


@pytest.mark.parametrize("m", range(1, 7))
def test_simple_families_match_their_definitions(m):
    runs = [tuple(range(a, b + 1)) for a in range(m) for b in range(a, m)]
    wanted = [
        (thresholds(m), [tuple(range(t, m)) for t in range(m + 1)]),
        (intervals(m), [(), *runs]),
        (singletons(m), [(), *((x,) for x in range(m))]),
        (singletons(m, empty=False), [(x,) for x in range(m)]),
        *((subsets(m, d), list(itertools.combinations(range(m), d))) for d in range(m + 1)),
    ]
    for problem, rows in wanted:
        assert positives(problem) == rows
        assert problem.table.shape[1] == m
        assert problem.as_dict()["vc_dimension"] == largest_shattered(problem.table)
        assert set(problem.exact_prior) == {Fraction(1, len(rows))}


def test_family_b_by_hand():
    problem = family_b(4)
    a, b, c1, c2, c3, x = range(6)
    pairs = [(a, c1), (b, c1), (a, c2), (b, c2), (a, c3), (b, c3), (a, c3, x), (b, c3, x)]
    assert positives(problem) == [(), *pairs]
    assert [32 * p for p in problem.exact_prior] == [16, 1, 1, 2, 2, 4, 4, 1, 1]


def test_the_largest_family_b_keeps_its_weights():
    assert min(family_b(400).exact_prior) == Fraction(1, 2**401)


def test_grid_by_hand():
    cells = list(itertools.product(range(8), range(4)))
    decoys = [{0, 1, 2}, {0}, {1}, {3, 4}, {3}, {5}, {6}]
    assert grid(4, 3).table.tolist() == [
        [j == column for column in range(4)]
        + [j == column and r // 2**t % 2 == 1 for column in range(4) for t in range(3)]
        + [r in decoy for decoy in decoys]
        for r, j in cells
    ]


@pytest.mark.parametrize(
    ("family", "arguments", "name"),
    [
        (thresholds, [0], "m=0"),
        (intervals, [0], "m=0"),
        (singletons, [0], "m=0"),
        (thresholds, [2.5], "m=2.5"),
        (subsets, [0, 0], "m=0"),
        (subsets, [3, 4], "d=4"),
        (family_b, [1], "n=1"),
        (family_b, [401], "n=401"),
        (grid, [3, 2], "k=3"),
        (grid, [4, 0], "b=0"),
        (grid, [4, 10**9], "b=1000000000"),
        (thresholds, [10**9], r"thresholds\(1000000000\) is too large"),
        (subsets, [10**9, 10**8], r"subsets\(1000000000, 100000000\) is too large"),
    ],
)
def test_bad_sizes_are_refused(family, arguments, name):
    with pytest.raises(InputError, match=f"^{name}"):
        family(*arguments)


@pytest.mark.parametrize(
    ("family", "arguments"),
    [(thresholds, [5]), (intervals, [5]), (singletons, [5]), (subsets, [6, 4]), (grid, [5, 3])],
)
def test_the_size_limit_counts_the_real_cells(monkeypatch, family, arguments):
    cells = family(*arguments).table.size
    monkeypatch.setattr(families, "MAX_CELLS", cells)
    family(*arguments)
    monkeypatch.setattr(families, "MAX_CELLS", cells - 1)
    with pytest.raises(InputError, match="too large"):
        family(*arguments)
