"""The examples of Hanneke (2007), §4 and §6, each derived from its definition."""

from typing import Any

import sympy as sp

from .arguments import bad, size, within
from .derivation import Derivation
from .line import LineFamily, derive

_X, _Z, _A, _B = sp.symbols("x z a b")
_WIDTH, _SIDES = sp.symbols("p n")


def thresholds() -> Derivation:
    """Concepts that are positive from a point z of [0, 1] on.

    >>> thresholds().theta
    Piecewise((2, r0 < 1/2), (1/r0, True))
    """
    return derive(LineFamily(_X >= _Z, given=(_Z >= 0) & (_Z <= 1)))


def intervals() -> Derivation:
    """Concepts that are positive on a closed interval of [0, 1], which may be one point."""
    return derive(_intervals(_A <= _B))


def p_intervals(width: Any = _WIDTH) -> Derivation:
    """Intervals at least ``width`` long. A symbol stands for any width between 0 and 1/8.

    >>> p_intervals().rate
    Piecewise((4*r, r < 2*p), (1, True))
    """
    if not isinstance(width, sp.Symbol):
        return derive(_intervals(within("width", width, sp.Interval.Lopen(0, 1)) <= _B - _A))
    wide = (_B - _A >= _WIDTH) & (_WIDTH > 0) & (8 * _WIDTH < 1)
    found = derive(_intervals(wide, _WIDTH))
    rate, theta = (formula.xreplace({_WIDTH: width}) for formula in (found.rate, found.theta))
    return Derivation(rate, theta, found.vc_dimension)


def rectangles(dim: Any = _SIDES) -> Derivation:
    """Axis-aligned boxes in the unit cube of ``dim`` dimensions.

    The boxes [a, b] × [0, 1] × … × [0, 1] have the distances and the disagreements of their
    first sides. So Δ_r is at least that of intervals, and as a probability it is at most 1.
    """
    sides, side = size("dim", dim, least=1), intervals()
    if side.rate != 1:
        raise bad("Δ_r of intervals", side.rate, "1 for the two bounds to meet")
    return Derivation(side.rate, side.theta, sides * side.vc_dimension)


def _intervals(condition: sp.Basic, *constants: sp.Symbol) -> LineFamily:
    return LineFamily((_A <= _X) & (_X <= _B), (_A >= 0) & (_B <= 1) & condition, constants)
