"""The loop and the tie rule that GBS and EC² share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..errors import InputError, bad, whole
from ..problem import Ints, Problem

Ties = Literal["lowest", "highest"] | Callable[[list[int]], int]
"""Which of the equally good points to ask. A function is given them in increasing order."""


@dataclass(frozen=True)
class GreedyStep:
    """One query, and the rows that are left after it."""

    choices: tuple[int, ...]
    """Every point that was exactly as good as the one asked."""
    point: int
    label: int
    survivors: tuple[int, ...]


def greedy_steps(
    problem: Problem,
    oracle: Callable[[int], int],
    best_points: Callable[[Problem, Ints], list[int]],
    ties: Ties,
) -> Iterator[GreedyStep]:
    """Ask a best point and drop the rows that got it wrong, until no point is worth asking."""
    pick = _tie_rule(ties)
    rows = np.arange(len(problem.table), dtype=np.int64)
    while choices := tuple(best_points(problem, rows)):
        point = pick(list(choices))
        if point not in choices:
            raise bad(f"ties({list(choices)})", point, "one of those points")
        label = oracle(point)
        label = whole(f"oracle({point})", int(label) if label in (0, 1) else label)
        rows = rows[problem.table[rows, point] == label]
        if len(rows) == 0:
            raise InputError(
                f"oracle({point})={label}, but no row gives that label and all those before it"
            )
        yield GreedyStep(choices, int(point), label, tuple(rows.tolist()))


def first_survivor(steps: Iterable[GreedyStep]) -> int:
    """Take all the steps, and return the lowest row that is left."""
    row = 0
    for step in steps:
        row = step.survivors[0]
    return row


def _tie_rule(ties: Ties) -> Callable[[list[int]], int]:
    if callable(ties):
        return ties
    if ties not in ("lowest", "highest"):
        raise bad("ties", ties, "'lowest', 'highest' or a function of the tied points")
    return min if ties == "lowest" else max
