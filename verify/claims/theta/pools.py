"""Exact disagreement on finite pools: the examples on grids, and Lemma 1."""

import itertools
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from ....algorithms.families import intervals, thresholds
from ....algorithms.grids import boxes, wide_intervals
from ....algorithms.measures.disagreement import disagreement_coefficient, disagreement_rate
from ....algorithms.problem import Problem
from ...evidence.vocabulary import Claim, Control, Evidence, Scope, all_of, for_all, for_each
from ..works import hanneke

_FAMILIES = ("thresholds", "p-intervals", "intervals", "rectangles")


@cache
def _pool(family: str, m: int) -> Problem:
    if family == "rectangles":
        return boxes(next(side for side in itertools.count(1) if side * side == m))
    if family == "p-intervals":
        return wide_intervals(m, m // 10)
    return thresholds(m) if family == "thresholds" else intervals(m)


def _formula(family: str, part: str, radius: Fraction) -> Fraction:
    from .... import symbolic

    derived = {
        "thresholds": symbolic.thresholds,
        "p-intervals": lambda: symbolic.p_intervals(Fraction(1, 10)),
        "intervals": symbolic.intervals,
        "rectangles": symbolic.rectangles,
    }[family]()
    value = getattr(derived, part).subs({symbolic.R: radius, symbolic.R0: radius})
    return Fraction(value.p, value.q)


def _grids(scope: Scope, name: str, radii: list[Fraction]) -> Iterator[dict[str, Any]]:
    sizes = {"thresholds": (200, 400), "p-intervals": (20, 40), "intervals": (25, 40)}
    for family, radius in itertools.product(_FAMILIES, radii):
        default, full = sizes.get(family, (25, 49))
        yield {"family": family, "m": scope.pick(default, full), name: radius}


def _rates(family: str, m: int, r: Fraction) -> dict[str, Fraction]:
    return {
        "rate": disagreement_rate(_pool(family, m), r),
        "formula": _formula(family, "rate", r),
        "formula_a_cell_earlier": _formula(family, "rate", r - Fraction(1, m)),
    }


def _coefficients(family: str, m: int, r0: Fraction) -> dict[str, Fraction]:
    theta = disagreement_coefficient(_pool(family, m), r0).theta
    return {"theta": theta, "formula": _formula(family, "theta", r0)}


def _range(what: str) -> Any:
    return lambda scope: (
        f"{what}; thresholds on {scope.pick(200, 400)} cells, 1/10-intervals on "
        f"{scope.pick(20, 40)}, intervals on {scope.pick(25, 40)}, "
        f"rectangles on {scope.pick(25, 49)}"
    )


def _grid_rates(least: str = "formula_a_cell_earlier") -> Evidence:
    radii = [Fraction(n, 100) for n in (6, 10, 13, 15, 19, 20, 25, 30, 40, 50, 60, 70)]
    return for_each(
        f"{least} <= rate <= formula",
        lambda scope: _grids(scope, "r", radii),
        measure=_rates,
        over=_range("12 radii from 0.06 to 0.7"),
        record=True,
    )


FINITE_POOLS = Claim(
    "theta.finite-pools",
    "On a grid of m cells, each family's exact Δ_r lies between its formula at r − 1/m and at r. "
    "Its exact θ is at most the formula, and short of it by at most a factor r₀/(r₀ + 1/m).",
    all_of(
        _grid_rates(),
        for_each(
            "formula*r0/(r0 + 1/m) <= theta <= formula",
            lambda scope: _grids(scope, "r0", [Fraction(n, 100) for n in (1, 7, 15, 33, 60)]),
            measure=_coefficients,
            over=_range("5 values of r₀ from 0.01 to 0.6"),
        ),
    ),
    source=hanneke("Examples"),
    control=Control("no discretisation error", _grid_rates("formula")),
)

_LABELLINGS = tuple(itertools.product((0, 1), repeat=3))
Weights = tuple[int, ...]


def _close_pairs(scope: Scope) -> Iterator[dict[str, Any]]:
    # Every class is there, so the order of the points matters only between the two weightings.
    firsts = scope.pick([(1, 1, 1), (1, 2, 5)], full=[(1, 1, 1), (1, 2, 5), (1, 1, 2), (1, 3, 4)])
    seconds = [(1, 3, 4), (2, 1, 1), (5, 2, 1), *scope.pick([], full=[(3, 3, 2), (1, 6, 1)])]
    radii = [Fraction(n, 8) for n in scope.pick((1, 3), full=(1, 2, 3, 5))]
    for size in range(1, 9):
        for rows, first, second, r in itertools.product(
            itertools.combinations(_LABELLINGS, size), firsts, seconds, radii
        ):
            yield {"rows": rows, "weights": first, "other_weights": second, "r": r}


@cache
def _weighted(rows: Any, weights: Weights) -> Problem:
    return Problem(rows, marginal=weights)


@cache
def _theta(problem: Problem, r0: Fraction) -> Fraction:
    return disagreement_coefficient(problem, r0).theta


@cache
def _rate(problem: Problem, r: Fraction) -> Fraction:
    return disagreement_rate(problem, r)


def _both(rows: Any, weights: Weights, other_weights: Weights, r: Fraction) -> dict[str, Fraction]:
    first, second = _weighted(rows, weights), _weighted(rows, other_weights)
    masses = zip(first.exact_marginal, second.exact_marginal, strict=True)
    closeness = min(min(p / q, q / p) for p, q in masses)
    return {
        "lambda": closeness,
        "inner_rate": _rate(first, closeness * r),
        "other_rate": _rate(second, r),
        "outer_rate": _rate(first, r / closeness),
        "theta": _theta(first, r),
        "other_theta": _theta(second, r),
    }


def _sandwiches(factor: str = "lambda^2") -> Evidence:
    return for_each(
        "lambda*inner_rate <= other_rate <= outer_rate/lambda "
        f"and {factor}*theta <= other_theta <= theta/{factor}",
        _close_pairs,
        measure=_both,
        over=lambda scope: (
            f"all 255 classes on 3 points, {scope.pick(6, 20)} pairs of distributions, "
            f"{scope.pick(2, 4)} values of r = r₀"
        ),
    )


CLOSE_DISTRIBUTIONS = Claim(
    "theta.close-distributions",
    "If two distributions are within a factor λ, then λΔ_{λr} ≤ Δ′_r ≤ Δ_{r/λ}/λ, and at the "
    "same r₀, λ²θ ≤ θ′ ≤ θ/λ².",
    _sandwiches(),
    source=hanneke("Lemma 1"),
    control=Control("√λ for λ²", _sandwiches("sqrt(lambda)")),
    note="The lemma leaves ν implicit. It needs the same r₀, or the same law of labels.",
)


def _transfer(factor: str = "lambda^2") -> Evidence:
    # outer_rate is Δ at r/λ for the first distribution, and other_rate is Δ at r for the second.
    one_way = for_all(
        f"other_rate <= theta/{factor}*r",
        given=[
            *("0 < lambda <= 1", "theta >= 0", "r0 > 0", "lambda*r0 <= other_r0 < r"),
            "other_rate <= outer_rate/lambda",
            "r/lambda > r0 implies outer_rate <= theta*(r/lambda)",
        ],
        title="θ/λ² meets Definition 4 for the second distribution",
    )
    other_way = for_all(
        f"rate <= other_theta/{factor}*s",
        given=[
            *("0 < lambda <= 1", "other_theta >= 0", "other_r0 > 0", "lambda*other_r0 <= r0 < s"),
            "lambda*rate <= other_rate",  # the lower half of the sandwich, at r = s/λ
            "s/lambda > other_r0 implies other_rate <= other_theta*(s/lambda)",
        ],
        title="θ′/λ² meets it for the first",
    )
    return all_of(one_way, other_way)


TRANSFER = Claim(
    "theta.close-distributions.transfer",
    "The sandwich of Δ_r gives λ²θ ≤ θ′ ≤ θ/λ², whenever the two values of r₀ are within a "
    "factor λ, as they are under one law of labels.",
    _transfer(),
    source=hanneke("Lemma 1"),
    control=Control("λ for λ²", _transfer("lambda")),
)
