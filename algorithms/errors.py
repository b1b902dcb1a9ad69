"""The error for bad input, and the argument checks that raise it."""

import math
import numbers
import reprlib
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

MAX_NUMBER_LENGTH = 1000
"""The most digits, and the largest exponent, of a number given as text."""


class InputError(ValueError):
    """Bad usage or input. The message is one line that names the cause."""


def bad(name: str, value: object, wanted: str) -> InputError:
    """The error for an argument: its name, its value and what was wanted."""
    shown = str(value) if isinstance(value, numbers.Number) else reprlib.repr(value)
    return InputError(f"{name}={' '.join(shown.split())}, but it must be {wanted}")


def exact(name: str, value: object) -> Fraction:
    """A finite number as a fraction. A float means the decimal that it prints as.

    >>> exact("epsilon", 0.1), exact("epsilon", "1/3")
    (Fraction(1, 10), Fraction(1, 3))
    """
    if type(value) is Fraction and type(value.numerator) is type(value.denominator) is int:
        return value
    if type(value) is int:
        return Fraction(value)
    if type(value) is float and math.isfinite(value):
        return _as_printed(value)
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, numbers.Real | Decimal | str):
        text = str(value)
        try:
            exponent = int(text.lower().partition("e")[2] or 0)
            if max(len(text), abs(exponent)) <= MAX_NUMBER_LENGTH:
                return Fraction(text)
        except (ValueError, ZeroDivisionError):
            pass
    raise bad(name, value, "a finite number")


@lru_cache(maxsize=1024)
def _as_printed(value: float) -> Fraction:
    return Fraction(str(value))


def open_unit(name: str, value: object) -> Fraction:
    """A number strictly between 0 and 1, such as ε or δ."""
    number = exact(name, value)
    if not 0 < number.numerator < number.denominator:
        raise bad(name, value, "strictly between 0 and 1")
    return number


def whole(name: str, value: object, *, least: int = 0, most: int | None = None) -> int:
    """A Python or NumPy integer within the given limits."""
    if type(value) is int or (isinstance(value, numbers.Integral) and not isinstance(value, bool)):
        number = int(value)
        if number >= least and (most is None or number <= most):
            return number
    limits = f"of at least {least}" if most is None else f"from {least} to {most}"
    raise bad(name, value, f"an integer {limits}")
