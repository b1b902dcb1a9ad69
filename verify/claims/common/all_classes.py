"""Measures of every small class at once. A set is a bit mask, and all arithmetic is in integers."""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_NEVER = np.int8(60)
"""The cost of rows that the tests cannot tell apart."""

_BLOCK = 2**16
"""So many sets of tests are taken at once, which fit in the processor's cache."""


def _classes(points: int) -> Array:
    """Bit r of a class says whether it holds the labelling whose binary digits are r."""
    return np.arange(2 ** (2**points))


def _labellings(points: int, chosen: int, labels: int) -> int:
    """The class of all labellings that agree with ``labels`` on the ``chosen`` points."""
    return sum(1 << row for row in range(2**points) if row & chosen == labels)


def vc_dimensions(points: int) -> Iterator[dict[str, int]]:
    """The size and the VC dimension d of each class that is not empty."""
    classes = _classes(points)
    dimension = np.zeros_like(classes)
    for chosen in sorted(range(2**points), key=int.bit_count):
        patterns = [labels for labels in range(2**points) if labels & chosen == labels]
        shown = [classes & _labellings(points, chosen, labels) > 0 for labels in patterns]
        dimension[np.all(shown, axis=0)] = chosen.bit_count()
    for mask, d in enumerate(dimension.tolist()):
        if mask:
            yield {"class_mask": mask, "size": mask.bit_count(), "d": d}


def shrink_rates(points: int) -> Iterator[dict[str, int | Fraction]]:
    """Algorithm 1 under a uniform prior, on each class of two rows or more.

    ``kept`` is the most rows that its first query can leave, and ``depth`` the most queries that
    it can ask. c is the greatest, over subclasses S of two rows or more, of min |Σ h(x)|/|S|.
    """
    classes = _classes(points)
    size = np.bitwise_count(classes).astype(np.int64)
    plus = np.array([classes & _labellings(points, 1 << x, 1 << x) for x in range(points)])
    minus = classes ^ plus
    lean = np.abs(size[plus] - size[minus])
    greedy = lean == lean.min(axis=0)
    kept = (greedy * np.maximum(size[plus], size[minus])).max(axis=0)
    depth = np.zeros_like(classes)
    for level in range(2, 2**points + 1):
        here = np.flatnonzero(size == level)
        below = np.maximum(depth[plus[:, here]], depth[minus[:, here]])
        depth[here] = 1 + (greedy[:, here] * below).max(axis=0)
    scale = math.lcm(*range(1, 2**points + 1))
    rate = (size >= 2) * lean.min(axis=0) * scale // np.maximum(size, 1)
    for row in range(2**points):
        rate = np.maximum(rate, rate[classes & ~(1 << row)])
    rates = {value: Fraction(value, scale) for value in np.unique(rate).tolist()}
    for mask, (n, c, k, t) in enumerate(np.column_stack([size, rate, kept, depth]).tolist()):
        if n >= 2:
            yield {"class_mask": mask, "size": n, "c": rates[c], "kept": k, "depth": t}


def furthest_from_optimal(rows: int, most_tests: int) -> tuple[int, Fraction, list[list[int]]]:
    """Over all sets of tests that tell ``rows`` equally likely rows apart: how many there are,
    the greatest ratio of Algorithm 1 under its worst ties to the optimum, and a table with it.

    A test is the set of rows on which it fires. Flipping one changes nothing, so none fires on
    the last row; nor does a repeated or a constant test, so there are none.
    """
    tests = range(1, 2 ** (rows - 1))
    pools = _sets_of(len(tests), most_tests)
    blocks = [_costs(rows, tests, pools[k : k + _BLOCK]) for k in range(0, len(pools), _BLOCK)]
    best, worst = np.concatenate(blocks, axis=1)
    apart = best < _NEVER
    pools, best, worst = pools[apart], best[apart], worst[apart]
    outcomes, first = np.unique(worst.astype(np.int16) * _NEVER + best, return_index=True)
    ratios = [Fraction(*divmod(outcome, int(_NEVER))) for outcome in outcomes.tolist()]
    pool = int(pools[first[ratios.index(max(ratios))]])
    chosen = [test for test in tests if pool >> (test - 1) & 1]
    return len(pools), max(ratios), [[test >> row & 1 for test in chosen] for row in range(rows)]


def _costs(rows: int, tests: range, pools: Array) -> tuple[Array, Array]:
    """For each set of tests, the sum of leaf depths in the best tree and the worst greedy one."""
    optimal = {1 << row: np.zeros(len(pools), np.int8) for row in range(rows)}
    greedy = dict(optimal)
    for group in sorted(set(range(1, 2**rows)) - set(optimal), key=int.bit_count):
        size = group.bit_count()
        best, worst = np.full(len(pools), _NEVER), np.zeros(len(pools), np.int8)
        still_open = np.ones(len(pools), bool)
        for splits in _splits_by_evenness(group, tests):
            none_here = np.ones(len(pools), bool)
            for (left, right), makers in splits.items():
                missing = pools & makers == 0
                cost = size + optimal[left] + optimal[right]
                best = np.minimum(best, np.maximum(cost, missing.view(np.int8) * _NEVER))
                cost = size + greedy[left] + greedy[right]
                worst = np.maximum(worst, cost * (still_open & ~missing).view(np.int8))
                none_here &= missing
            still_open &= none_here
        optimal[group], greedy[group] = best, worst
    return best, worst


def _sets_of(count: int, most: int) -> Array:
    """Each set of at most ``most`` out of ``count`` things, smallest first."""
    levels = [np.zeros(1, np.uint32)]
    for _ in range(min(most, count)):
        last = levels[-1]
        levels.append(np.concatenate([last[last < 1 << top] | 1 << top for top in range(count)]))
    return np.concatenate(levels)


def _splits_by_evenness(group: int, tests: range) -> Iterator[dict[tuple[int, int], int]]:
    """Each way to split the group, with the tests that make it. The most even come first."""
    makers: dict[tuple[int, int], int] = {}
    for test in tests:
        left, right = sorted((group & test, group & ~test))
        if left:
            makers[left, right] = makers.get((left, right), 0) | 1 << (test - 1)

    def lean(split: tuple[int, int]) -> int:
        return abs(split[0].bit_count() - split[1].bit_count())

    for _, splits in itertools.groupby(sorted(makers, key=lean), key=lean):
        yield {split: makers[split] for split in splits}
