"""Looks for a point that meets many conditions at once, in floating point.

A step's whole context can have dozens of roots and logarithms, which is too many for the solver.
A point from here is only a suggestion: the kernel replays it exactly before it counts.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
from scipy import special

from ..language.terms import COMPARISONS, Term, free_names, substitute, subterms
from ..search.points import Region
from ..search.steps import assumed

Array = Any

_SIZE, _KEPT = 240, 12
"""The points of one generation, and how many of the best are the parents of the next."""

_PLAIN = np.array([1, 2, 0.5, 0, 3, 4, 0.25, 0.75, 5, 10, 0.1, -1, 20, 100, 0.01, 1000, 0.001])
_MARGIN, _UNDEFINED = 1e-7, 60.0

_FUNCTIONS: dict[str, Callable[..., Array]] = {
    **{name: getattr(np, name) for name in ("sqrt", "exp", "log", "log2", "floor", "ceil", "abs")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "add": lambda *parts: sum(parts),
    "mul": lambda *parts: reduce(np.multiply, parts),
    "min": lambda *parts: reduce(np.minimum, parts),
    "max": lambda *parts: reduce(np.maximum, parts),
    **{"sub": np.subtract, "div": np.divide, "neg": np.negative, "pow": np.power},
    **{"pi": lambda: np.pi, "e": lambda: np.e, "binomial": special.binom},
    "factorial": lambda n: special.gamma(n + 1),
    "log_base": lambda x, base: np.log(x) / np.log(base),
}
_KNOWN = {*_FUNCTIONS, *COMPARISONS, "number", "variable", "and", "or", "not", "implies", "integer"}
_NEGATED = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


def can_sample(formula: Term) -> bool:
    """Whether it has only operations that are evaluated here."""
    return all(node.op in _KNOWN for node in subterms(formula))


def counterexample(
    goal: Term, conditions: Sequence[Term], generations: int, *, plain: bool = True
) -> dict[str, Fraction] | None:
    """Values at which the conditions seem to hold and the goal clearly fails.

    >>> from labelproof.verify.language.parsing import parse
    >>> counterexample(parse("x^2 <= x"), [parse("x > 0")], 5)
    {'x': Fraction(2, 1)}
    """
    if not can_sample(goal):
        return None
    usable = [condition for condition in conditions if can_sample(condition)]
    region = Region([part for each in usable for part in assumed(each)], goal)
    formulas = [substitute(each, region.definitions) for each in (~goal, *usable)]
    names = free_names(*formulas)
    whole = np.array([name in region.integers for name in names], dtype=bool)

    def misses(points: Array) -> Array:
        points[whole] = np.round(points[whole])
        values = _Values(dict(zip(names, points, strict=True)))
        with np.errstate(all="ignore"):
            return sum((values.miss(each) for each in formulas), np.zeros(points.shape[1]))

    point = _evolved(misses, len(names), generations)
    if point is None:
        return None
    values = (Fraction(f"{value:.12g}") for value in (_plainest(point, misses) if plain else point))
    return dict(zip(names, values, strict=True))


def _evolved(misses: Callable[[Array], Array], unknowns: int, generations: int) -> Array | None:
    rng = np.random.default_rng(0)
    shape = (unknowns, _SIZE)
    points = rng.choice(_PLAIN[:11], shape)
    for _ in range(generations):
        scores = misses(points)
        order = np.argsort(scores, kind="stable")
        if scores[order[0]] == 0:
            return points[:, order[0]]
        best = points[:, order[np.unique(scores[order], return_index=True)[1][:_KEPT]]]
        parents = best[:, rng.integers(best.shape[1], size=_SIZE)]
        scaled = parents * np.exp(rng.normal(size=shape) * rng.choice([0.03, 0.3, 2], _SIZE))
        choices = [scaled, scaled, scaled, rng.choice(_PLAIN, shape), rng.permuted(parents, axis=0)]
        changed = np.clip(np.choose(rng.integers(5, size=shape), choices), -1e9, 1e9)
        rate = rng.choice([1, 2, 4], _SIZE) / max(unknowns, 1)
        points = np.where(rng.random(shape) < rate, changed, parents)
        points[:, : best.shape[1]] = best
    return None


def _plainest(point: Array, misses: Callable[[Array], Array]) -> Array:
    """The point, with each value in turn as plain as it can be."""
    for place in range(len(point)):
        rounded = [float(f"{point[place]:.{digits}g}") for digits in (1, 2, 3, 5, 12)]
        points = np.repeat(point[:, None], len(_PLAIN) + len(rounded), axis=1)
        points[place] = [*_PLAIN, *rounded]
        fits = np.flatnonzero(misses(points) == 0)
        point = points[:, fits[0]] if len(fits) else point
    return point


class _Values:
    """The values of terms at many points at once."""

    def __init__(self, unknowns: Mapping[str, Array]) -> None:
        self.unknowns, self.known = unknowns, dict[Term, Array]()

    def of(self, node: Term) -> Array:
        if node.op in ("variable", "number"):
            return self.unknowns[node.name] if node.name else np.float64(_float(node.value))
        if node not in self.known:
            value = _FUNCTIONS[node.op](*map(self.of, node.args))
            self.known[node] = np.where(np.isfinite(value), value, np.nan)
        return self.known[node]

    def miss(self, formula: Term, *, denied: bool = False) -> Array:
        """0 where the formula holds. Elsewhere, the further from holding the larger."""
        op, args = formula.op, formula.args
        if op == "not":
            return self.miss(args[0], denied=not denied)
        if op in ("and", "or", "implies"):
            flips = [op == "implies", *[False] * len(args)]
            parts = [self.miss(a, denied=denied != f) for a, f in zip(args, flips, strict=False)]
            return sum(parts) if (op == "and") != denied else reduce(np.minimum, parts)
        if op == "integer":
            return 1.0 * ((self.of(args[0]) % 1 == 0) == denied)
        left, right = map(self.of, args)
        op = _NEGATED[op] if denied else op
        gap = right - left if op in ("lt", "le") else left - right
        margin = _MARGIN * (abs(left) + abs(right))
        holds = {
            "eq": lambda: abs(gap) <= 1e-5 * margin,
            "ne": lambda: abs(gap) > margin,
            "le": lambda: gap >= -1e-7 * margin,
            "lt": lambda: gap > margin,
        }[op.replace("g", "l")]()
        distance = abs(np.arcsinh(1e3 * left) - np.arcsinh(1e3 * right))
        return np.where(np.isnan(gap), _UNDEFINED, np.where(holds, 0, 1 + distance))


def _float(value: Fraction) -> float:
    return float(value) if abs(value) < 10**300 else np.nan
