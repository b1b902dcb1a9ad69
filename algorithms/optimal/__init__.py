"""The cheapest query tree of a problem: exact, or bracketed when time runs out.

The search works in whole numbers on sets of rows, and drops splits that repeat within a set. Its
budgets rise, so each search that fails is a proven lower bound. Under a time limit it also looks
for better trees among the few best splits of each set.

- `worst` bounds the worst cost by counting leaves; by an adversary who gives each test its
  commonest outcome, against the largest splits and against a search for a set cover; and by the
  tests that alone tell a row from a neighbour.
- `expected` bounds the expected cost by Huffman's code over the classes, with the cheapest tests;
  by the cost of the majority's path; and by Garsia–Wachs where the splits are the cuts of one
  ordering.
- `sweeping` takes over on up to 40 tests and 2,048 rows, if those bounds do not settle it soon.
  It values every reachable set, up to about 2 million of them.
- `compiled` uses the same bounds, with Huffman's code at the most outcomes that any test still
  has. It glances at every part before it searches one, and tries one test from each orbit of the
  `symmetry` that fixes the tests asked, keeping at most 20,000 symmetries.
- `chart_trees` is the same search for cells that go either way and for free tests, on rows with
  split weights. Its Huffman's code is over the groups of rows that never share a leaf.
- `fixed_sets` covers the pairs of rows. It is bounded by the worst-case tree, by counting, and by
  pairs with no test in common.

The plain and the compiled search give one tree: once the optimum is known, each set takes the
first test, in order of cost, that attains it.
"""

import math
import sys
import time
import warnings
from collections.abc import Callable
from importlib.util import find_spec

from ..deadlines import deadline_after, share_of
from ..errors import bad
from ..problem import Problem
from ..trees import Tree, ec2_tree, gbs_tree, tree_cost
from .expected import ExpectedCase
from .memory import Memory
from .space import Node, Objective, Optimum, Space
from .sweeping import can_sweep, sweep
from .worst import WorstCase

__all__ = ["Objective", "Optimum", "optimal_tree", "would_be_faster"]

MAX_SEARCH_CELLS = 20_000_000
"""With a time limit, a larger table gets its first bounds and no search, to save memory."""

FIRST_TRY = 2_000_000
"""Branch and bound meets this many sets, over the number of rows, before a sweep is tried."""

PLAIN_SETS = 1_000
PLAIN_SETS_BEFORE_LOADING = 100_000
"""The sets that the plain search meets before the compiled one takes over. Numba loads slowly."""

MAX_COMPILED = {"rows": 4096, "cells": 2**23, "outcomes": 32}


def optimal_tree(
    problem: Problem,
    *,
    objective: Objective = "expected",
    time_limit: float | None = None,
    start: Tree | None = None,
) -> Optimum:
    """The tree of least expected or worst cost that finds the target's class.

    With no ``time_limit`` the bounds are equal. With one, in seconds, the tree is at least as
    good as ``start``, which is a greedy tree by default.

    >>> optimal_tree(Problem([[0, 0], [0, 1], [1, 1]], prior=[1, 1, 2])).upper
    Fraction(3, 2)
    """
    if objective not in ("expected", "worst"):
        raise bad("objective", objective, "'expected' or 'worst'")
    deadline = deadline_after(time_limit)
    space = Space(problem)
    kind = WorstCase if objective == "worst" else ExpectedCase
    unit = space.unit if objective == "worst" else space.unit / sum(space.weights)
    memory = kind(space)
    root = memory[space.everyone]
    if start is None and deadline < math.inf:
        start = ec2_tree(problem) if space.grouped else gbs_tree(problem)
    if start is not None:
        # A start that costs nothing is a leaf, which is also what the empty plan means.
        root.upper = min(root.upper, int(getattr(tree_cost(problem, start), objective) / unit))
    given = root.upper
    if isinstance(memory, ExpectedCase) and _fits_compiled_search(space):
        _either_way(memory, root, deadline)
    else:
        _plainly(memory, root, deadline)
    tree = start if start is not None and 0 < root.upper == given else space.tree(root.plan)
    return Optimum(root.lower * unit, root.upper * unit, tree)


def would_be_faster(problem: Problem) -> bool:
    """Whether Numba is missing, and would take on the expected cost of this problem."""
    small = problem.table.size <= MAX_COMPILED["cells"]
    return small and find_spec("numba") is None and _fits_compiled_search(Space(problem))


def _fits_compiled_search(space: Space) -> bool:
    rows = len(space.rows)
    sizes = {"rows": rows, "cells": rows * len(space.splits), "outcomes": space.arity}
    return space.never < 2**61 and all(sizes[name] <= most for name, most in MAX_COMPILED.items())


def _either_way(memory: ExpectedCase, root: Node, deadline: float) -> None:
    """Search with Numba or without. Of the optimal trees, both give that of the earliest tests."""
    space, given = memory.space, root.upper
    _close(memory, root, share_of(deadline, 0.1), PLAIN_SETS)
    if root.lower == root.upper:
        return
    loaded = f"{__name__}.compiled" in sys.modules
    if find_spec("numba") and not loaded:
        _close(memory, root, share_of(deadline, 0.1), PLAIN_SETS_BEFORE_LOADING)
    began = time.monotonic()
    if (
        root.lower < root.upper
        and deadline > began + (0 if loaded else 1)
        and (solve := _compiled())
    ):
        solve(space, root, deadline + time.monotonic() - began)
    elif not _plainly(memory, root, deadline) and root.lower == root.upper < given:
        memory.run(memory.earliest(space.everyone, root, space.splits), deadline)


def _compiled() -> Callable[[Space, Node, float], None] | None:
    """The compiled search, ready to run, if Numba is installed and works."""
    if find_spec("numba") is None:
        return None
    try:
        from . import compiled
    except (ImportError, RuntimeError) as error:  # too new a NumPy, or nowhere to keep the code
        warnings.warn(f"searching without Numba: {error}", stacklevel=4)
        return None
    compiled.warm_up()
    return compiled.solve


def _plainly(memory: Memory, root: Node, deadline: float) -> bool:
    """Search in Python and NumPy. Says whether a sweep settled it."""
    space = memory.space
    if isinstance(memory, WorstCase):
        memory.run(memory.prepare(root), share_of(deadline, 0.2))
    searched = deadline == math.inf or space.problem.table.size <= MAX_SEARCH_CELLS
    if isinstance(memory, ExpectedCase) and can_sweep(space):
        _close(memory, root, share_of(deadline, 0.1), FIRST_TRY // len(space.rows))
        if root.lower < root.upper:
            memory.run(sweep(space, root), share_of(deadline, 0.6))
            if root.lower == root.upper:
                return True
    elif searched and deadline < math.inf:
        _close(memory, root, share_of(deadline, 0.2))
    if searched:
        if deadline < math.inf:
            _improve(type(memory), space, root, share_of(deadline, 0.4))
        _close(memory, root, deadline)
    return False


def _close(memory: Memory, root: Node, deadline: float, sets: float = math.inf) -> None:
    """Search with rising budgets. Each one that fails is a proven lower bound."""
    space = memory.space
    step = 0
    while root.lower < root.upper:
        budget = min(root.lower + step, (root.lower + root.upper) // 2)
        search = memory.search(space.everyone, root, space.splits, budget)
        if not memory.run(search, deadline, sets):
            return
        step = 2 * step or root.lower // 1024


def _improve(kind: type[Memory], space: Space, root: Node, deadline: float) -> None:
    """Look for a better tree among the few best splits of each set, then among more of them."""
    width = 1
    while root.lower < root.upper and width < len(space.splits):
        memory = kind(space)
        memory.width = width
        trial = Node(root.lower, root.upper, root.mass, root.plan)
        ended = True
        while ended and trial.lower < trial.upper:
            search = memory.search(space.everyone, trial, space.splits, trial.upper - 1)
            ended = memory.run(search, deadline)
        root.upper, root.plan = trial.upper, trial.plan
        if not ended:
            return
        width += 1 + width // 2
