"""Exact signs. Arb tells numbers apart; that one is exactly 0 takes algebra."""

import math
from fractions import Fraction
from functools import lru_cache

from ..polynomials import (
    Monomial,
    Polynomial,
    TooLargeError,
    as_constant,
    atom,
    constant,
    plus,
    scaled,
    times,
)
from .reals import Real, UndecidedError, Value, enclose, midpoint

MAX_BITS = 20_000
"""The longest numbers with which a value is shown to be exactly 0."""

_PI = ("pi", None)
_POSITIVE = ("pi", "whole", "exp")
# sin(pi*angle) squared, for the angles of the first quadrant at which that is rational.
_SINES = {Fraction(k, 12): Fraction(s, 4) for k, s in ((0, 0), (2, 1), (3, 2), (4, 3), (6, 4))}


def sign(value: Value) -> int:
    """The exact sign: -1, 0 or 1."""
    if not isinstance(value, Real):
        return ((top := value.numerator) > 0) - (top < 0)
    for bits in (80, 320, 4000):
        ball = enclose(value, bits)
        if ball > 0 or ball < 0:
            return 1 if ball > 0 else -1
        if ball.is_zero() or (bits == 320 and _is_zero(value)):
            return 0
    raise UndecidedError("Arb cannot tell two numbers apart, and they are not evidently equal")


def floor(value: Value) -> int:
    """The exact floor."""
    if not isinstance(value, Real):
        return math.floor(value)
    for bits in (80, 320, 4000):
        ball = enclose(value, bits)
        if ball.is_finite() and ball.rad() < 0.25:
            nearest = 0 if abs(ball) < 0.5 else round(midpoint(ball))
            return nearest if sign(value - nearest) >= 0 else nearest - 1
    raise UndecidedError("a number is too large to round")


def _is_zero(value: Real) -> bool:
    """Whether the laws of logarithms and powers, or Liouville's inequality, make it 0."""
    try:
        if not _form(value):
            return True
    except TooLargeError:
        pass
    # An algebraic number of degree D and height h is 0, or at least 2^(-Dh) in size.
    degrees: dict[object, int] = {}
    height = _height(value, degrees, {})
    if height is None or (gap := height * math.prod(degrees.values())) > MAX_BITS:
        return False
    return bool(abs(enclose(value, 2 * gap + 80)) * 2**gap < 1)


def _height(value: Value, degrees: dict[object, int], seen: dict[Real, int | None]) -> int | None:
    """A bound on the absolute height in bits. Notes the degree of each root on the way."""
    if not isinstance(value, Real):
        return max(abs(value.numerator), value.denominator).bit_length()
    if value not in seen:
        parts = [_height(argument, degrees, seen) for argument in value.args]
        known = [part for part in parts if part is not None]
        seen[value] = None
        if value.op == "root":
            degrees[value.detail] = len(value.detail.coefficients) - 1
            seen[value] = sum(map(abs, value.detail.coefficients)).bit_length()
        elif known == parts and value.op in ("add", "mul", "div"):
            seen[value] = sum(known) + 1
        elif known == parts and value.op == "pow" and not isinstance(value.args[1], Real):
            degrees[value.args[0], value.args[1].denominator] = value.args[1].denominator
            seen[value] = math.ceil(abs(Fraction(value.args[1])) * known[0])
    return seen[value]


@lru_cache(maxsize=1024)
def _form(value: Value) -> Polynomial:
    """The number as a polynomial in atoms such as pi, log 2 and 3^(1/2)."""
    if not isinstance(value, Real):
        return constant(value)
    args = [_form(argument) for argument in value.args]
    match value.op:
        case "pi":
            return atom(_PI)
        case "add":
            return plus(*args)
        case "mul":
            return _product(*args)
        case "div":
            return _quotient(*args)
        case "pow":
            return _power(*args)
        case "log":
            return _log(*args)
        case "exp":
            return _exp(*args)
    known = _special_value(value.op, args[0]) if len(args) == 1 else None
    return atom((value.op, (value.detail, *map(_key, args)))) if known is None else known


def _key(polynomial: Polynomial) -> frozenset[tuple[Monomial, Fraction]]:
    return frozenset(polynomial.items())


def _product(*factors: Polynomial) -> Polynomial:
    """Multiplies, and moves whole powers of whole numbers into the coefficients."""
    parts = []
    for monomial, coefficient in times(*factors).items():
        rest = []
        for key, exponent in monomial:
            if key[0] == "whole":
                whole, exponent = divmod(exponent, 1)
                if abs(whole) * key[1].bit_length() > MAX_BITS:
                    raise TooLargeError
                coefficient *= Fraction(key[1]) ** int(whole)
            rest.append(atom(key, exponent))
        parts.append(scaled(times(*rest), coefficient))
    return plus(*parts)


def _quotient(top: Polynomial, bottom: Polynomial) -> Polynomial:
    (monomial, coefficient), *others = bottom.items()
    if not others:
        inverse = {frozenset((key, -exponent) for key, exponent in monomial): 1 / coefficient}
        return _product(top, inverse)
    ratio = top.get(monomial, 0) / coefficient
    if top == scaled(bottom, ratio):
        return constant(ratio)
    return _product(top, atom(("sum", _key(bottom)), -1))


def _power(base: Polynomial, exponent: Polynomial) -> Polynomial:
    count = as_constant(exponent)
    if count is None or count.denominator > 1:
        return _exp(_product(exponent, _log(base)))  # here the base is positive
    if abs(count) > 64:
        return atom(("power", _key(base)), count)
    whole = _product(*[base] * abs(int(count)))
    return whole if count >= 0 else _quotient(constant(1), whole)


def _log(argument: Polynomial) -> Polynomial:
    (monomial, coefficient), *others = argument.items()
    if others or any(key[0] not in _POSITIVE for key, _ in monomial):
        return atom(("log", _key(argument)))
    parts = [_log_whole(coefficient.numerator), scaled(_log_whole(coefficient.denominator), -1)]
    for key, exponent in monomial:
        if key[0] == "exp":
            parts.append({key[1]: Fraction(exponent)})
        else:
            logarithm = atom(("log", _key(atom(_PI)))) if key == _PI else _log_whole(key[1])
            parts.append(scaled(logarithm, exponent))
    return plus(*parts)


def _log_whole(number: int) -> Polynomial:
    import flint

    if number.bit_length() > 4000:
        raise TooLargeError
    factors = flint.fmpz(number).factor(trial_limit=1000)
    return plus(*(scaled(atom(("log whole", int(p))), int(count)) for p, count in factors))


def _exp(argument: Polynomial) -> Polynomial:
    factors = []
    for monomial, coefficient in argument.items():
        (kind, inside), exponent = next(iter(monomial)) if len(monomial) == 1 else (("", ()), 0)
        if exponent == 1 and kind == "log whole":
            factors.append(atom(("whole", inside), coefficient))
        elif exponent == 1 and kind == "log" and inside == _key(atom(_PI)):
            factors.append(atom(_PI, coefficient))
        elif exponent == 1 and kind == "log" and coefficient.denominator == 1:
            factors.append(_power(dict(inside), constant(coefficient)))
        else:
            factors.append(atom(("exp", monomial), coefficient))
    return _product(*factors)


def _root(square: Fraction) -> Polynomial:
    return _power(constant(square), constant(Fraction(1, 2))) if square else {}


def _special_value(op: str, argument: Polynomial) -> Polynomial | None:
    number = as_constant(argument)
    if op in ("sin", "cos") and (angle := as_constant(times(argument, atom(_PI, -1)))) is not None:
        half_turns, angle = divmod(angle + (Fraction(1, 2) if op == "cos" else 0), 1)
        square = _SINES.get(min(angle, 1 - angle))
        return None if square is None else scaled(_root(square), -1 if half_turns % 2 else 1)
    if op in ("asin", "acos"):
        for angle, square in _SINES.items():
            for side in (1, -1):
                if argument == scaled(_root(square), side):
                    turn = side * angle if op == "asin" else Fraction(1, 2) - side * angle
                    return scaled(atom(_PI), turn)
    if op == "atan" and number in (1, -1):
        return scaled(atom(_PI), Fraction(number) / 4)
    if op == "Gamma" and number is not None and number.denominator == 2 and number < 2000:
        rising = math.prod(k + Fraction(1, 2) for k in range(int(number)))
        return scaled(atom(_PI, Fraction(1, 2)), rising)
    return None
