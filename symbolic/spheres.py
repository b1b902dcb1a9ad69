"""Hanneke's Theorem 1: homogeneous half-spaces, under the uniform distribution on the sphere.

Two half-spaces are their angle over π apart, so a ball of radius r ≤ 1/2 disputes the band
|x·w| ≤ sin πr. Everything here follows from the mass of that band.
"""

from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import sympy as sp
from flint import acb, arb, ctx

from ..algorithms.errors import whole
from .arguments import bad, size, within
from .derivation import R0, Derivation, R
from .enclosures import enclose

MAX_DIMENSION = 10**9

D = sp.Symbol("d", integer=True, positive=True)
"""The dimension of the space around the sphere."""

_HEIGHT, _LATITUDE = sp.symbols("x u", real=True)
_POSITIVE = sp.Interval.open(0, sp.oo)


class Bracket(NamedTuple):
    """Two numbers or formulas with θ between them."""

    lower: Any
    upper: Any


def surface_area(dim: Any, radius: Any) -> sp.Expr:
    """The area of the sphere of that radius in ``dim`` dimensions."""
    return 2 * sp.pi ** (dim / sp.S(2)) * radius ** (dim - 1) / sp.gamma(dim / sp.S(2))


@cache
def height_density() -> sp.Expr:
    """The density of x·w, in the symbols x and d.

    The slice at height x is a sphere of radius √(1 − x²). The surface between two slices is
    slanted, so it is wider than their distance by the arc length of the profile. The paper
    leaves that factor out.
    """
    radius = sp.sqrt(1 - _HEIGHT**2)
    slant = sp.together(1 + radius.diff(_HEIGHT) ** 2).expand(numer=True)
    density = surface_area(D - 1, radius) * slant**sp.S.Half / surface_area(D, 1)
    square = sp.Dummy(positive=True)  # 1 − x² is positive, so its powers may be collected
    return sp.powsimp(density.subs(1 - _HEIGHT**2, square)).subs(square, 1 - _HEIGHT**2)


@cache
def band_constant() -> sp.Expr:
    """c_d, the density at the equator."""
    return height_density().subs(_HEIGHT, 0)


def gamma_step() -> sp.Expr:
    """c_{d+2} / c_d.

    >>> gamma_step()
    d/(d - 1)
    """
    return sp.cancel(sp.expand_func(band_constant().subs(D, D + 2) / band_constant()))


@cache
def band_rate() -> sp.Expr:
    """Δ_r for r ≤ 1/2: twice the mass between the equator and latitude πr, where x = sin u."""
    cosine = sp.Dummy(positive=True)
    profile = (height_density() / band_constant()).subs(1 - _HEIGHT**2, cosine**2)
    body = sp.powsimp(profile * sp.sin(_LATITUDE).diff().subs(sp.cos(_LATITUDE), cosine))
    body = body.subs(cosine, sp.cos(_LATITUDE))
    return 2 * band_constant() * sp.Integral(body, (_LATITUDE, 0, sp.pi * R))


def sphere(dim: Any = D) -> Derivation:
    """Δ_r and θ on the unit sphere of ``dim`` ≥ 3 dimensions, in closed form.

    The slope of Δ_r is a power of cos πr, so it falls. Δ_r/r then falls too, and its supremum
    is its value at r0. To get digits at any dimension, use `sphere_theta`.

    >>> sphere(3).theta
    Piecewise((sin(pi*r0)/r0, r0 < 1/2), (1/r0, True))
    """
    dim = size("dim", dim, least=3)
    # With t = x², the band's mass is a regularised incomplete beta function.
    power = (height_density() / band_constant()).exp.subs(D, dim)
    mass = sp.betainc_regularized(sp.S.Half, power + 1, 0, sp.sin(sp.pi * R) ** 2)
    if dim.is_Integer and dim <= 5:
        mass = sp.expand(band_rate().subs(D, dim).doit())
    rate = sp.Piecewise((mass, sp.Lt(R, sp.S.Half)), (1, True))
    return Derivation(rate, sp.piecewise_fold(rate / R).subs(R, R0), dim)


def sphere_bracket(dim: Any = D, radius: Any = R0) -> Bracket:
    """Theorem 1's bounds on θ, at ``radius`` = ν + ε.

    θ is at most the slope of Δ_r at 0, where c_d ≤ √d/2, and at most 1/r0. The theorem's lower
    bound is a quarter of that. `lower_constant` derives a larger share.

    >>> sphere_bracket().upper
    Min(1/r0, pi*sqrt(d))
    """
    dim = size("dim", dim, least=3)
    radius = radius if isinstance(radius, sp.Symbol) else within("radius", radius, _POSITIVE)
    slope = band_rate().diff(R).subs(R, 0) / band_constant() * sp.sqrt(D) / 2
    upper = sp.Min(slope.subs(D, dim), 1 / radius)
    return Bracket(upper / 4, upper)


def lower_constant() -> sp.Expr:
    """The share of Theorem 1's upper bound that θ always reaches.

    It is the mass of the band at r = 1/(π√d), bounded below with c_d ≥ √(d/12) and, by
    Bernoulli's inequality, cos(u)^(d−2) ≥ 1 − d·u²/2.

    >>> lower_constant()
    5*sqrt(3)/18
    """
    body = 1 + D * (sp.cos(_LATITUDE).series(n=3).removeO() - 1)
    return sp.expand(2 * sp.sqrt(D / 12) * sp.integrate(body, (_LATITUDE, 0, 1 / sp.sqrt(D))))


def sphere_theta(dim: int, radius: Any) -> Bracket:
    """Fractions that enclose θ at ``radius`` = ν + ε, and agree to 20 digits or more.

    >>> round(float(sphere_theta(1_000_000, 0.0001).lower), 6)
    2465.997439
    """
    dim, radius = whole("dim", dim, least=3), within("radius", radius, _POSITIVE)
    if dim > MAX_DIMENSION:
        raise bad("dim", dim, f"at most {MAX_DIMENSION:,}")
    with ctx.workprec(192):
        theta = _band_mass(dim, sp.Min(radius, sp.S.Half)) / enclose(radius)
        if theta.rel_accuracy_bits() < 70:
            raise ArithmeticError(f"the integral did not converge in {dim} dimensions")
        return Bracket(_fraction(theta.lower()), _fraction(theta.upper()))


def _band_mass(dim: int, radius: sp.Expr) -> Any:
    """`band_rate` as a ball. Its body is below exp(−(d−2)u²/2), so far latitudes are bounded."""
    power, angle = dim - 2, enclose(sp.pi * radius)
    reach = angle.min(15 / arb(power).sqrt())
    body = acb.integral(lambda s, _: (s * reach).cos() ** power, 0, 1, rel_tol=2.0**-110).real
    tail = (angle - reach) * (-power * reach**2 / 2).exp() * arb(0).union(1)
    return 2 * enclose(band_constant(), d=dim) * (reach * body + tail)


def _fraction(point: Any) -> Fraction:
    mantissa, exponent = map(int, point.man_exp())
    return mantissa * Fraction(2) ** exponent
