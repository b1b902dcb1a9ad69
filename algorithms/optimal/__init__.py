"""The cheapest query tree of a problem: exact, or bracketed when time runs out."""

import math
from fractions import Fraction
from typing import Literal, NamedTuple

from ..deadlines import deadline_after, share_of
from ..errors import bad
from ..problem import Problem
from ..trees import Tree, ec2_tree, gbs_tree, tree_cost
from .expected import ExpectedCase
from .memory import Memory
from .space import Node, Space
from .sweeping import can_sweep, sweep
from .worst import WorstCase

__all__ = ["Objective", "Optimum", "optimal_tree"]

Objective = Literal["expected", "worst"]

MAX_SEARCH_CELLS = 20_000_000
"""With a time limit, a larger table gets its first bounds and no search, to save memory."""

FIRST_TRY = 2_000_000
"""Branch and bound meets this many sets, over the number of rows, before a sweep is tried."""


class Optimum(NamedTuple):
    """No tree costs less than ``lower``, and ``tree`` costs ``upper``."""

    lower: Fraction
    upper: Fraction
    tree: Tree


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
    if isinstance(memory, WorstCase):
        memory.run(memory.prepare(root), share_of(deadline, 0.2))
    searched = deadline == math.inf or problem.table.size <= MAX_SEARCH_CELLS
    if objective == "expected" and can_sweep(space):
        _close(memory, root, share_of(deadline, 0.1), FIRST_TRY // len(space.rows))
        if root.lower < root.upper:
            memory.run(sweep(space, root), share_of(deadline, 0.6))
    elif searched and deadline < math.inf:
        _close(memory, root, share_of(deadline, 0.2))
    if searched:
        if deadline < math.inf:
            _improve(kind, space, root, share_of(deadline, 0.4))
        _close(memory, root, deadline)
    tree = space.tree(root.plan) if root.plan or start is None or not root.upper else start
    return Optimum(root.lower * unit, root.upper * unit, tree)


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
