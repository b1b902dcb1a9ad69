"""For each kind of family, θ and Δ_r/r as functions of the radius."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...algorithms.measures.disagreement import disagreement_coefficient, disagreement_rate
from ...algorithms.problem import Problem, integer_weights

if TYPE_CHECKING:
    from ...symbolic import Derivation
    from .grid import Rates

Curve = list[tuple[float, float, float, float]]
"""Radii, each with Δ_r/r at least, about and at most."""


class Found(NamedTuple):
    """θ at one radius."""

    theta: float
    above: Fraction
    """θ, or a fraction above it, for the label bounds."""
    exact: str
    rate: str
    lower: float
    upper: float


def _exactly(theta: Fraction, rate: str) -> Found:
    return Found(float(theta), theta, str(theta), rate, float(theta), float(theta))


def _radii(least: Fraction, count: int) -> list[Fraction]:
    spread = np.geomspace(float(least), max(1, float(least)), count)
    return [least, *(Fraction(f"{r:.4g}") for r in spread[1:])]


def _in_words(rate: Any) -> str:
    if not rate.is_Piecewise:
        return str(rate)
    *pieces, last = rate.args
    return ", ".join([*(f"{p.expr} for {p.cond}" for p in pieces), f"then {last.expr}"])


@dataclass(frozen=True)
class Derived:
    derivation: Derivation

    @property
    def vc_dimension(self) -> int:
        return int(self.derivation.vc_dimension)

    def at(self, radius: Fraction) -> Found:
        from ...symbolic import R0

        value = self.derivation.theta.subs(R0, radius)
        return _exactly(Fraction(value.p, value.q), _in_words(self.derivation.rate))

    def curve(self, least: Fraction) -> Curve:
        from ...symbolic import R

        rate = self.derivation.rate
        ends = [Fraction(str(p.cond.rhs)) for p in rate.args[:-1]] if rate.is_Piecewise else []
        near = [end * (1 + Fraction(side, 10**9)) for end in ends for side in (-1, 1)]
        radii = sorted(r for r in {*_radii(least, 100), *near} if r >= least)
        return [(float(r), y, y, y) for r in radii for y in [float(rate.subs(R, r) / r)]]


@dataclass(frozen=True)
class Sphere:
    vc_dimension: int

    @property
    def derivation(self) -> Derivation:
        from ...symbolic import sphere

        return sphere(self.vc_dimension)

    def at(self, radius: Fraction) -> Found:
        from ...symbolic import R0, sphere_bracket, sphere_theta

        dim = self.vc_dimension
        derivation, above = self.derivation, min(sphere_theta(dim, radius).upper, 1 / radius)
        lower, upper = (float(end.evalf(30)) for end in sphere_bracket(dim, radius))
        exact, rate = str(derivation.theta.subs(R0, radius)), _in_words(derivation.rate)
        return Found(min(float(above), upper), above, exact, rate, lower, upper)

    def curve(self, least: Fraction) -> Curve:
        """Δ_r/r falls, so it is θ at that radius."""
        from ...symbolic import sphere_theta

        ratios = {r: float(sphere_theta(self.vc_dimension, r).lower) for r in _radii(least, 40)}
        return [(float(r), y, y, y) for r, y in ratios.items()]


@dataclass(frozen=True)
class Finite:
    problem: Problem
    target: int | None

    @property
    def vc_dimension(self) -> int:
        return self.problem.vc_dimension

    def at(self, radius: Fraction) -> Found:
        if self.target is None:
            theta, centre, reach, rate = disagreement_coefficient(self.problem, radius)
        else:
            balls = [(max(radius, r), rate) for r, rate in self._balls().items()]
            centre, (reach, rate) = self.target, max(balls, key=lambda ball: ball[1] / ball[0])
            theta = rate / reach
        return _exactly(theta, f"{rate} at r = {reach}, around row {centre}")

    def curve(self, least: Fraction) -> Curve:
        radii, balls = _radii(least, 40), {} if self.target is None else self._balls()
        rates = [
            max(rate for reach, rate in balls.items() if reach <= r)
            if balls
            else disagreement_rate(self.problem, r)
            for r in radii
        ]
        ratios = {float(r): float(rate / r) for r, rate in zip(radii, rates, strict=True)}
        return [(r, y, y, y) for r, y in ratios.items()]

    def _balls(self) -> dict[Fraction, Fraction]:
        """The mass that each ball round the target disputes, by its radius."""
        self.problem.require_binary("a disagreement coefficient")
        differs = self.problem.table != self.problem.table[self.target]
        weights = integer_weights(self.problem.exact_marginal)
        masses, total = np.array(weights, dtype=object), sum(weights)
        distances = [masses[row].sum() for row in differs]
        disputed, balls = np.zeros(len(masses), dtype=bool), {}
        for row in np.argsort(distances):
            disputed |= differs[row]
            balls[Fraction(distances[row], total)] = Fraction(masses[disputed].sum(), total)
        return balls


@dataclass(frozen=True)
class Gridded:
    rates: Rates
    vc_dimension: int | None = None

    def at(self, radius: Fraction) -> Found:
        lower, theta, upper = self.rates.theta(float(radius))
        return Found(theta, min(Fraction(upper), 1 / radius), "", "", lower, upper)

    def curve(self, least: Fraction) -> Curve:
        rates = self.rates
        about = np.clip(rates.estimate, rates.lower, rates.upper)
        rows = zip(rates.radii, rates.lower, about, rates.upper, strict=True)
        return [(r, a / r, b / r, c / r) for r, a, b, c in rows if r >= float(least)]


Profile = Derived | Sphere | Finite | Gridded
