"""Makes a failing case small, whether it was generated, fixed, or a user's own table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np

from ...algorithms.errors import InputError
from ...algorithms.problem import Problem, row_codes
from .cases import Case, LearnerCase, PoolCase

T = TypeVar("T")
C = TypeVar("C", LearnerCase, PoolCase)


def fewest(items: Sequence[T], suffice: Callable[[list[T]], bool]) -> list[T]:
    """Drop ever shorter stretches of items, for as long as the rest suffice.

    >>> fewest(range(100), lambda kept: {3, 71} <= set(kept))
    [3, 71]
    """
    kept, stretch = list(items), len(items)
    while stretch > 1:
        stretch = (min(stretch, len(kept)) + 1) // 2
        for start in reversed(range(0, len(kept), stretch)):
            rest = kept[:start] + kept[start + stretch :]
            if rest and suffice(rest):
                kept = rest
    return kept


def shrink(case: Case, fails: Callable[[Case], bool], *, runs: int) -> Case:
    """A smaller case that fails too, found within so many runs."""
    if isinstance(case, LearnerCase):
        return _shrink(case, fails, runs, _plainer_problems, _problem_axes)
    return _shrink(case, fails, runs, _plainer_pools, _pool_axes)


def _shrink(
    case: C,
    fails: Callable[[Case], bool],
    runs: int,
    plainer: Callable[[C], Iterator[C]],
    axes: Callable[[C], list[tuple[int, Callable[[list[int]], C | None]]]],
) -> C:
    best: C = case

    def accept(candidate: C | None) -> bool:
        nonlocal best, runs
        if candidate is None or runs <= 0:
            return False
        runs -= 1
        if failed := fails(candidate):
            best = candidate
        return failed

    def suffice(restrict: Callable[[list[int]], C | None], kept: list[int]) -> bool:
        return runs > 0 and accept(restrict(kept))

    while True:
        start = best
        while any(accept(candidate) for candidate in plainer(best)):
            pass
        for axis in range(2):
            size, restrict = axes(best)[axis]
            fewest(range(size), partial(suffice, restrict))
        if best is start:
            return best


def _problem_axes(
    case: LearnerCase,
) -> list[tuple[int, Callable[[list[int]], LearnerCase | None]]]:
    rows, points = case.instance.rows, case.instance.points
    return [
        (rows, lambda kept: _restricted(case, kept, list(range(points)))),
        (points, lambda kept: _restricted(case, list(range(rows)), kept)),
    ]


def _restricted(case: LearnerCase, rows: list[int], points: list[int]) -> LearnerCase | None:
    instance, problem, target = case.instance, case.instance.problem, case.target
    if target is not None:
        if target not in rows:
            return None
        # Rows that the remaining points cannot tell apart go, and the target stays.
        codes = dict(zip(rows, row_codes(problem.table[np.ix_(rows, points)]), strict=True))
        rows = sorted({codes[row]: row for row in [*reversed(rows), target]}.values())
        target = rows.index(target)
    along = {"prior": rows, "classes": rows, "costs": points, "marginal": points}
    parts = {name: [values[i] for i in along[name]] for name, values in given(problem).items()}
    try:
        smaller = Problem(problem.table[np.ix_(rows, points)], vc_dimension=None, **parts)
    except InputError:  # no mass is left
        return None
    law = instance.law and tuple(instance.law[point] for point in points)
    instance = replace(instance, problem=smaller, law=law, label_bound=None)
    return replace(case, instance=instance, target=target)


@lru_cache(maxsize=4)
def given(problem: Problem) -> dict[str, list[Any]]:
    """The weights and classes of a problem that are not the default."""
    parts: dict[str, list[Any]] = {}
    if _uneven(problem.exact_prior):
        parts["prior"] = list(problem.exact_prior)
    if _uneven((Fraction(1), *problem.exact_costs)):
        parts["costs"] = list(problem.exact_costs)
    if _uneven(problem.exact_marginal):
        parts["marginal"] = list(problem.exact_marginal)
    if not np.array_equal(problem.classes, row_codes(problem.table)):
        parts["classes"] = problem.classes.tolist()
    return parts


def _uneven(weights: tuple[Fraction, ...]) -> bool:
    return weights.count(weights[0]) < len(weights)


def _plainer_problems(case: LearnerCase) -> Iterator[LearnerCase]:
    def changed(**changes: Any) -> LearnerCase:
        problem = case.instance.problem.replace(**changes)
        return replace(case, instance=replace(case.instance, problem=problem, label_bound=None))

    if case.seed:
        yield replace(case, seed=0)
    for name, values in given(case.instance.problem).items():
        yield changed(**{name: None})
        order = sorted(set(values))
        if name != "classes" and order[0] > 0:
            ranks = [order.index(value) + 1 for value in values]
            if [Fraction(value, order[0]) for value in values] != ranks:
                yield changed(**{name: ranks})


def _pool_axes(case: PoolCase) -> list[tuple[int, Callable[[list[int]], PoolCase | None]]]:
    def points(kept: list[int]) -> PoolCase | None:
        size = min(case.batch_size, int(np.isnan(case.y[kept]).sum()))
        if size == 0 or len(kept) < 2:
            return None
        return replace(case, X=case.X[kept], y=case.y[kept], batch_size=size)

    return [(len(case.X), points), (case.X.shape[1], lambda kept: replace(case, X=case.X[:, kept]))]


def _plainer_pools(case: PoolCase) -> Iterator[PoolCase]:
    if case.seed:
        yield replace(case, seed=0)
    for size in sorted({1, 2, case.batch_size // 2, case.batch_size - 1}):
        if 1 <= size < case.batch_size:
            yield replace(case, batch_size=size)
    for digits in (0, 1):
        if not np.array_equal(rounded := case.X.round(digits) + 0.0, case.X):
            yield replace(case, X=rounded)
