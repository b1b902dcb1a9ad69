import itertools

import numpy as np

from labelproof.algorithms.grids import boxes, wide_intervals


def rows(problem):
    return sorted(map(tuple, problem.table.tolist()))


def test_boxes_are_the_sets_that_fill_their_bounding_box():
    def is_box(cells):
        grid = np.reshape(cells, (3, 3))
        down, across = np.nonzero(grid)
        return not grid.any() or grid.sum() == (np.ptp(down) + 1) * (np.ptp(across) + 1)

    assert rows(boxes(3)) == list(filter(is_box, itertools.product((0, 1), repeat=9)))


def test_wide_intervals_are_the_long_unbroken_runs():
    def is_wide(cells):
        return sum(cells) >= 3 and "1" * sum(cells) in "".join(map(str, cells))

    assert rows(wide_intervals(7, 3)) == list(filter(is_wide, itertools.product((0, 1), repeat=7)))
