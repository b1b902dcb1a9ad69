"""Approximations of exact values, for guesses and for display. No verdict rests on them."""

from fractions import Fraction

from ...base.text import decimal, exact_number
from .reals import Real, Value, enclose, midpoint
from .signs import sign


def near(value: Value) -> Fraction:
    """The value if it is rational, and else 18 digits or more of it."""
    if not isinstance(value, Real):
        return Fraction(value)
    if sign(value) == 0:
        return Fraction(0)
    balls = (enclose(value, bits) for bits in (80, 320, 4000))
    for ball in balls:
        if ball.is_finite() and ball.rel_accuracy_bits() >= 60:
            return midpoint(ball)
    return midpoint(enclose(value, 320))


def side_by_side(left: Value, right: Value) -> list[str]:
    """Both numbers, with enough digits to tell them apart."""
    close = [near(left), near(right)]
    digits = 6
    if sign(left - right):
        if decimal(close[0], 15) == decimal(close[1], 15):
            close = [midpoint(enclose(side, 320)) for side in (left, right)]
        while digits < 60 and decimal(close[0], digits) == decimal(close[1], digits):
            digits += 3
    return [
        f"≈ {decimal(number, digits)}"
        if isinstance(side, Real) or max(abs(side.numerator), side.denominator) >= 10**24
        else exact_number(side)
        for side, number in zip((left, right), close, strict=True)
    ]
