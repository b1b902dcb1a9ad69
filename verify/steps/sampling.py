"""Looks for a point that meets many conditions at once, in floating point.

A step's whole context can have dozens of roots and logarithms, which is too many for the solver.
A point from here is only a suggestion: the kernel replays it exactly before it counts.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

import numpy as np
from scipy import special

from ..kernel.domain import conjuncts
from ..kernel.evaluate import approximate, truth_at
from ..language.terms import (
    COMPARISONS,
    Term,
    eq,
    free_names,
    is_infinite,
    substitute,
    subterms,
    term,
    variable,
)
from ..search.points import Region
from ..search.steps import assumed

Array = Any

_SIZE, _KEPT = 240, 12
"""The points of one generation, and how many of the best are the parents of the next."""

_PLAIN = np.array([1, 2, 0.5, 0, 3, 4, 0.25, 0.75, 5, 10, 0.1, -1, 20, 100, 0.01, 1000, 0.001])
_MARGIN, _NOISE, _UNDEFINED = 1e-7, 1e-12, 60.0
_MOST_TERMS = 12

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
_KNOWN |= {"ite", "true", "false"}
_NEGATED = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


def can_sample(formula: Term) -> bool:
    """Whether it has only operations that are evaluated here."""
    return all(node.op in _KNOWN or _terms_of(node) is not None for node in subterms(formula))


def _terms_of(node: Term) -> list[Term] | None:
    """The terms of a short sum, or the factors of a short product."""
    if node.op not in ("sum", "product") or free_names(*node.args[2:]):
        return None
    body, index, *ends = node.args
    low, high = (None if is_infinite(end) else approximate(end, {}) for end in ends)
    if low is None or high is None or low % 1 or high % 1 or high - low > _MOST_TERMS:
        return None
    return [substitute(body, {index.name: term(k)}) for k in range(int(low), int(high) + 1)]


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
    usable = [each for each in conditions if can_sample(each) and not is_identity(each)]
    region = Region([part for each in usable for part in assumed(each)], goal)
    definitions = {name: value for name, value in region.definitions.items() if can_sample(value)}
    formulas = [substitute(each, definitions) for each in (~goal, *usable)]
    names = free_names(*formulas)
    whole = np.array([name in region.integers for name in names], dtype=bool)
    indicators = {part for each in usable for part in conjuncts(each) if part.op == "or"}
    binary = np.array([_is_0_or_1(name) in indicators for name in names], dtype=bool)

    def misses(points: Array) -> Array:
        points[whole] = np.round(points[whole])
        points[binary] = points[binary] >= 1
        values = _Values(dict(zip(names, points, strict=True)))
        with np.errstate(all="ignore"):
            return sum((values.miss(each) for each in formulas), np.zeros(points.shape[1]))

    point = _evolved(misses, len(names), generations)
    if point is None:
        return None
    values = (Fraction(f"{value:.12g}") for value in (_plainest(point, misses) if plain else point))
    found = dict(zip(names, values, strict=True))
    can_jump = any(node.op == "ite" for node in subterms(goal))  # at an error of rounding
    return None if can_jump and truth_at(formulas[0], found) is False else found


@lru_cache(maxsize=1024)
def is_identity(formula: Term) -> bool:
    """Whether it is an equation that seems to hold everywhere, and so is not to be solved."""
    if formula.op != "eq" or not can_sample(formula):
        return False
    rng = np.random.default_rng(0)
    values = _Values({name: rng.uniform(0.1, 2, 16) for name in free_names(formula)})
    with np.errstate(all="ignore"):
        return not np.any(values.miss(formula))


def _is_0_or_1(name: str) -> Term:
    return eq(variable(name), 0) | eq(variable(name), 1)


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
            value = self._value(node)
            self.known[node] = np.where(np.isfinite(value), value, np.nan)
        return self.known[node]

    def _value(self, node: Term) -> Array:
        if node.op == "ite":
            return np.where(self.miss(node.args[0]) == 0, *map(self.of, node.args[1:]))
        if (parts := _terms_of(node)) is not None:
            operation, unit = (np.add, 0.0) if node.op == "sum" else (np.multiply, 1.0)
            return reduce(operation, map(self.of, parts), np.float64(unit))
        return _FUNCTIONS[node.op](*map(self.of, node.args))

    def miss(self, formula: Term, *, denied: bool = False) -> Array:
        """0 where the formula holds. Elsewhere, the further from holding the larger."""
        op, args = formula.op, formula.args
        if op in ("true", "false"):
            return 1.0 * ((op == "true") == denied)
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
        margin = _MARGIN * (abs(left) + abs(right)) + _NOISE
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
