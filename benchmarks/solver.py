"""The exact solver against pydl8.5 and against memoised recursion, in CPU time.

Run it with ``python benchmarks/solver.py [WORD]...``, where a word picks cases by name.
"""

import contextlib
import io
import itertools
import math
from fractions import Fraction
from functools import partial

import numpy as np
from _ratios import cpu, ratio, run

from labelproof.algorithms import Problem, families
from labelproof.algorithms.optimal import optimal_tree


def bernoulli(chance, rows):
    """The distinct rows of a random table with half as many columns."""
    return np.unique(np.random.default_rng(0).random((rows, rows // 2)) < chance, axis=0)


def half_planes(count):
    """Every way in which a line labels random points of the plane."""
    points = np.random.default_rng(0).normal(size=(count, 2))
    rows = {(False,) * count, (True,) * count}
    for one, other in itertools.permutations(range(count), 2):
        across, up = points[other] - points[one]
        side = (points - points[one]) @ (-up, across) > 0
        side[[one, other]] = True, False
        rows.add(tuple(side))
    return np.array(sorted(rows))


TABLES = {
    "bernoulli-0.5": partial(bernoulli, 0.5),
    "bernoulli-0.15": partial(bernoulli, 0.15),
    "thresholds": lambda size: families.thresholds(size).table,
    "singletons": lambda size: families.singletons(size).table,
    "intervals": lambda size: families.intervals(size).table,
    "half-planes": half_planes,
}


def dl85_depth(table):
    """The least depth at which pydl8.5 separates all rows, from the counting bound upwards."""
    from pydl85 import DL85Classifier

    for depth in itertools.count((len(table) - 1).bit_length()):
        # With its default for depth two, pydl8.5 gets five singletons wrong.
        peer = DL85Classifier(
            max_depth=depth, max_error=1, stop_after_better=True, depth_two_special_algo=False
        )
        with contextlib.redirect_stdout(io.StringIO()):
            peer.fit(table.astype(np.int32), np.arange(len(table)))
        if peer.tree_ is not None and peer.error_ == 0:
            return depth


def recursion(table, weights):
    """The least expected cost, by trying every split of every set of rows once."""
    columns = [sum(1 << row for row in np.flatnonzero(column).tolist()) for column in table.T]
    known = {1 << row: (0, weight) for row, weight in enumerate(weights)}

    def best(rows):
        least = math.inf
        for column in columns:
            ones = column & rows
            if ones and ones != rows:
                left, left_mass = known.get(ones) or best(ones)
                right, right_mass = known.get(rows ^ ones) or best(rows ^ ones)
                if left + right < least:
                    least = left + right
        mass = left_mass + right_mass
        found = known[rows] = least + mass, mass
        return found

    return Fraction(*best((1 << len(table)) - 1))


def worst(family, size):
    table = TABLES[family](size)
    dl85_depth(np.eye(2))  # pays for the imports
    depth, peer = cpu(lambda: dl85_depth(table))
    found, ours = cpu(lambda: optimal_tree(Problem(table), objective="worst"), repeats=5)
    assert found.lower == found.upper == depth
    return "{:>4}×{:<4}".format(*table.shape) + ratio(peer, ours, 20)


def expected(family, size, target):
    table = TABLES[family](size)
    weights = np.random.default_rng(1).integers(1, 101, len(table)).tolist()
    cost, peer = cpu(lambda: recursion(table, weights))
    found, ours = cpu(lambda: optimal_tree(Problem(table, prior=weights)), repeats=3)
    assert found.lower == found.upper == cost
    return "{:>4}×{:<4}".format(*table.shape) + ratio(peer, ours, target)


# The largest sizes that pydl8.5 solves in 10 s; docs/benchmarks/solver.md has the next ones.
WORST = {
    "bernoulli-0.5": 56,
    "bernoulli-0.15": 40,
    "thresholds": 48,
    "singletons": 17,
    "intervals": 15,
    "half-planes": 18,
}
EXPECTED = {
    "bernoulli-0.5": (64, 50),
    "thresholds": (256, 10),
    "singletons": (20, 10),
    "intervals": (20, 3),
    "half-planes": (25, 3),
}

if __name__ == "__main__":
    run(
        {f"worst {name}": partial(worst, name, size) for name, size in WORST.items()}
        | {f"expected {name}": partial(expected, name, *pair) for name, pair in EXPECTED.items()}
    )
