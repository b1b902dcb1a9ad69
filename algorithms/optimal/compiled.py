"""Runs the compiled search in slices, and turns what it remembers into a plan."""

import math
import pickle
import time
from collections.abc import Iterator
from functools import cache

import numpy as np
from numba.extending import is_jitted

from ..deadlines import share_of
from ..problem import Problem
from . import compiled_search, compiled_sweep, memory
from .compiled_search import (
    KEY,
    LOWER,
    NEVER,
    REPLAY,
    RUN,
    SEEN,
    STOPPED,
    TEST,
    UPPER,
    USED,
    WORK,
    Array,
    Arrays,
    Memo,
)
from .compiled_sweep import sweep
from .space import Node, Plan, Space
from .sweeping import can_sweep
from .symmetry import symmetries

SLICE = 2**25
"""The work between two looks at the clock, in cells."""


FIRST_WORK = 2**22
"""The work that branch and bound gets on a narrow table, before every set is valued."""


@cache
def warm_up() -> None:
    """Load the machine code, or on the first use ever compile it, so that no deadline pays."""
    try:
        _search_two_rows()
    except (EOFError, pickle.UnpicklingError):  # a file of Numba's cache was cut short
        members = [*vars(compiled_search).values(), *vars(compiled_sweep).values()]
        functions = [member for member in members if is_jitted(member)]
        # Each forgets what it has cached. Those that did not load go first, as others call them.
        for function in sorted(functions, key=lambda function: len(function.signatures)):
            function.recompile()
        _search_two_rows()


def _search_two_rows() -> None:
    space = Space(Problem([[0], [1]]))
    search = Compiled(space, arrays_of(space, math.inf))
    sweep(space, search.table, Node(0, NEVER), math.inf)
    search.plan(math.inf)
    search.make_room()


def solve(space: Space, root: Node, deadline: float, *, win: int = -1) -> None:
    """Bring the bounds of ``root`` together, as far as the deadline allows."""
    table, given = arrays_of(space, share_of(deadline, 0.2), win=win), root.upper
    exact = Compiled(space, table)
    if can_sweep(space) and win < 0:
        exact.memo.counters[WORK] = FIRST_WORK
        exact.close(root, -math.inf)
        if root.lower < root.upper:
            sweep(space, table, root, share_of(deadline, 0.6))
            if root.lower == root.upper:
                return
    if deadline < math.inf:
        exact.close(root, share_of(deadline, 0.2))
        width, pause = 1, share_of(deadline, 0.4)
        while root.lower < root.upper and width < len(table.prices) and time.monotonic() < pause:
            narrow = Compiled(space, table, width)
            narrow.search(root.upper - 1, pause)
            narrow.offer(root)
            width += 1 + width // 2
    exact.close(root, deadline)
    if root.lower == root.upper and (root.plan or root.upper < given):
        root.plan = exact.plan(deadline)[1] or root.plan


def arrays_of(space: Space, deadline: float, *, win: int = -1) -> Arrays:
    """The distinct rows and splits of a space.

    With ``win``, a row is found only once a test has given that outcome, as in Mastermind. Each
    row must then give it to a test that no other row gives it to, and all must be alike.
    """
    points = _points(space, win)
    codes = space.problem.table[space.rows][:, points]
    if win < 0:
        codes = np.column_stack([np.unique(c, return_inverse=True)[1] for c in codes.T])
    codes = np.ascontiguousarray(codes, dtype=np.uint8)
    weights, classes = np.array(space.weights), np.array(space.classes)
    prices = np.array([space.prices[point] for point in points])
    even = not space.grouped and weights.max() == prices.max() == 1
    by_size = np.zeros((int(codes.max()) + 2 if even else 0, len(weights) + 1), dtype=np.int64)
    for arity in range(1, len(by_size)):
        by_size[arity] = _least_depths(len(weights), arity, confirmed=win >= 0)
    kinds = np.column_stack([weights, classes * space.grouped])
    images = symmetries(
        codes, np.unique(kinds, axis=0, return_inverse=True)[1].ravel(), prices, deadline
    )
    return Arrays(codes, np.uint32(1) << codes, weights, classes, prices, by_size, win, images)


def _points(space: Space, win: int) -> list[int]:
    """Two tests that split alike are one, unless each confirms a row of its own."""
    return list(space.splits.values() if win < 0 else range(len(space.prices)))


def _least_depths(most: int, arity: int, *, confirmed: bool) -> Array:
    """For 0 to ``most`` rows, the least sum of their depths in a tree of this arity."""
    sizes = np.arange(most + 1)
    total, level, depth = np.zeros_like(sizes), 1, 0
    if confirmed:  # each query confirms at most one row, and the others go a level down
        while sizes.any():
            total, sizes, level = total + sizes, np.maximum(sizes - level, 0), level * arity
    while not confirmed and arity > 1 and level < most:
        extra = sizes[level:] - level
        total[level:] = depth * sizes[level:] + extra + -(-extra // (arity - 1))
        level, depth = level * arity, depth + 1
    return total


class Compiled:
    """One memory of sets. With a ``width``, lower bounds prove nothing."""

    def __init__(self, space: Space, table: Arrays, width: int = NEVER) -> None:
        self.space, self.table = space, table
        fields = KEY + -(-len(space.rows) // 64)
        self._capacity = 1 << (memory.MEMORY_BYTES // (8 * fields + 8)).bit_length() - 1
        entries = np.zeros((self._capacity + 2, fields), dtype=np.int64)
        entries[0, UPPER] = NEVER
        slots = np.zeros(min(2**14, 2 * self._capacity), dtype=np.int32)
        self.memo = Memo(slots, entries, np.array([0, SLICE, 0, 0, width]))
        self._everyone = np.arange(len(space.rows)), np.arange(len(table.images))

    def bounds(self) -> tuple[int, int]:
        """What is known of the whole table."""
        entry = compiled_search.entry_of(self.memo, self._everyone[0])
        return int(entry[LOWER]), int(entry[UPPER])

    def search(self, budget: int, deadline: float) -> bool:
        """Search the whole table within a budget. Did it end?"""
        return self._run(*self._everyone, budget, deadline) != STOPPED

    def close(self, root: Node, deadline: float) -> None:
        """Search with rising budgets. Each one that fails is a proven lower bound."""
        step, ended = 0, True
        while ended and root.lower < root.upper:
            ended = self.search(min(root.lower + step, (root.lower + root.upper) // 2), deadline)
            root.lower = max(root.lower, self.bounds()[0])
            self.offer(root)
            step = min(2 * step, root.lower // 32) or root.lower // 1024 + 1

    def offer(self, root: Node) -> None:
        """Hand over the plan, if it is a better one."""
        if self.bounds()[1] < root.upper and (found := self.plan())[0] < root.upper:
            root.upper, root.plan = found

    def plan(self, deadline: float | None = None) -> tuple[int, Plan]:
        """The best plan found, after its cost.

        With a deadline it is the optimal plan that prefers earlier tests, or none if time runs out.
        """
        points, top = _points(self.space, self.table.win), list[Plan]()
        stack = [(top, *self._everyone)]
        paid = len(self.space.rows) if self.table.win >= 0 else 0  # until a test confirms the row
        while stack:
            siblings, rows, group = stack.pop()
            if self.table.classes[rows[0]] == self.table.classes[rows[-1]]:
                siblings.append(())
                continue
            if deadline is not None:
                cost = self._run(rows, group, NEVER, deadline)
                if cost == STOPPED or self._run(rows, group, cost, deadline, first=1) == STOPPED:
                    return NEVER, ()
            else:  # it may have been too small to remember
                self._run(rows, group, NEVER, math.inf)
            test = compiled_search.entry_of(self.memo, rows)[TEST]
            paid += self.table.prices[test] * self.table.weights[rows].sum()
            paid -= np.count_nonzero(self.table.codes[rows, test].astype(int) == self.table.win)
            parts, plans = list(self._parts(rows, test)), list[Plan]()
            masks = tuple(sum(1 << row for row in part.tolist()) for part in parts)
            siblings.append((points[test], masks, plans))
            fixing = group[self.table.images[group, test] == test]
            stack += [(plans, part, fixing) for part in reversed(parts)]
        return int(paid), top[0]

    def _parts(self, rows: Array, test: int) -> Iterator[Array]:
        column = self.table.codes[rows, test]
        return (rows[column == code] for code in set(column.tolist()))

    def _run(self, rows: Array, group: Array, budget: int, deadline: float, first: int = 0) -> int:
        # A stopped search starts again from the top, and soon finds its place from the memo.
        counters, touring = self.memo.counters, False
        while True:
            counters[RUN], counters[REPLAY] = counters[RUN] + 1, 0
            found = compiled_search.search(self.table, self.memo, rows, group, budget, first)
            if found != STOPPED or (counters[WORK] < 0 and time.monotonic() > deadline):
                return found
            if counters[WORK] < 0:
                counters[WORK] = SLICE + 2 * counters[REPLAY]
            elif counters[USED] == self._capacity and not touring:
                touring = True  # a run with no room meets just the sets that lead back here
            else:
                touring = False
                self.make_room()

    def make_room(self) -> None:
        """Grow the hash table. At its limit, keep the sets of the last run and then the largest."""
        slots, entries, counters = self.memo
        if (used := counters[USED]) == self._capacity:
            known = entries[1 : used + 1]
            sizes = np.bitwise_count(known[:, KEY:].view(np.uint64)).sum(axis=1)
            kept = np.lexsort((sizes, known[:, SEEN] == counters[RUN]))[used // 2 :]
            known[: len(kept)], counters[USED] = known[kept], len(kept)
        slots = np.zeros(min(4 * len(slots), 2 * self._capacity), dtype=np.int32)
        compiled_search.fill(slots, entries, counters[USED])
        self.memo = Memo(slots, entries, counters)
