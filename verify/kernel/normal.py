"""A normal form, by which ``log(x + 1)`` and ``log(1 + x)`` are seen to be one number.

Only the laws of a commutative ring are used, and those of reciprocals that stay true when 1/0
is read as 0. So ``x/x`` is not cancelled.
"""

from fractions import Fraction
from functools import lru_cache

from ..language.terms import (
    BINDERS,
    QUANTIFIERS,
    Term,
    apply,
    is_infinite,
    substitute,
    term,
)
from .domain import is_abbreviation, meaning_of, unused
from .polynomials import (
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

MAX_POWER = 64
"""The largest whole exponent that is written as a product."""

_ONE = term(1)
_text = lru_cache(maxsize=8192)(str)


@lru_cache(maxsize=16384)
def normal(node: Term) -> Term:
    """A term with the same value.

    >>> from labelproof.verify.language.parsing import parse
    >>> normal(parse("log((x + 1)*2 - 1)/(2*n)"))
    1/2*(1/n)*log(1 + 2*x)
    """
    if node.op == "exists":
        return apply("exists", _renamed(node.args[0], as_written=True))
    if node.op in QUANTIFIERS:
        return _renamed(node, as_written=False)
    if node.is_formula:
        return Term(node.op, tuple(map(normal, node.args)), node.name)
    return written(expand(node))


def rational(node: Term) -> Fraction | None:
    """The value of a term that is plainly one rational number."""
    return node.value if node.op == "number" else as_constant(expand(node))


def whole_exponent(node: Term) -> int | None:
    """The exponent of a power that is short for a product, or for the reciprocal of one."""
    count = rational(node.args[1])
    if count is None or count.denominator > 1 or abs(count) > MAX_POWER:
        return None
    return int(count)


@lru_cache(maxsize=16384)
def expand(node: Term) -> Polynomial:
    """The term as a polynomial whose atoms are terms in normal form."""
    op, args = node.op, node.args
    try:
        match op:
            case "number":
                return constant(node.value)
            case "add":
                return plus(*map(expand, args))
            case "sub":
                return plus(expand(args[0]), scaled(expand(args[1]), -1))
            case "neg":
                return scaled(expand(args[0]), -1)
            case "mul":
                return times(*map(expand, args))
            case "div":
                return times(expand(args[0]), _reciprocal(args[1]))
            case "pow" if (count := whole_exponent(node)) is not None:
                return _power(expand(args[0]) if count >= 0 else _reciprocal(args[0]), abs(count))
            case "pow" if (value := _constant_power(*map(rational, args))) is not None:
                return constant(value)
    except TooLargeError:
        return atom(node)
    if is_abbreviation(node):
        return expand(meaning_of(node))
    if op in BINDERS:
        return atom(_renamed(node, as_written=op == "limit"))
    return atom(Term(op, tuple(map(normal, args))) if args else node)


def _renamed(node: Term, *, as_written: bool) -> Term:
    """The name of a bound variable does not matter. Where the body is defined may matter."""
    body, bound, *ends = node.args
    point = unused(node)
    body = substitute(body, {bound.name: point})
    ends = [end if is_infinite(end) else normal(end) for end in ends]
    return Term(node.op, (body if as_written else normal(body), point, *ends))


def _constant_power(base: Fraction | None, count: Fraction | None) -> Fraction | None:
    if base == 1:
        return base
    if not base or count is None or count.denominator > 1:
        return None
    bits = (base.numerator * base.denominator).bit_length() * abs(count)
    return base**count.numerator if bits <= 4000 else None


def _power(base: Polynomial, count: int) -> Polynomial:
    degree = max((exponent for monomial in base for _, exponent in monomial), default=0)
    bits = max(((c.numerator * c.denominator).bit_length() for c in base.values()), default=0)
    if degree * count > 4 * MAX_POWER or bits * count > 200_000:
        raise TooLargeError
    return times(*[base] * count)


def _reciprocal(node: Term) -> Polynomial:
    if node.op == "mul":
        return times(*map(_reciprocal, node.args))
    if node.op == "div":
        return times(_reciprocal(node.args[0]), expand(node.args[1]))
    if node.op == "pow" and (count := whole_exponent(node)) is not None:
        return _power(_reciprocal(node.args[0]) if count >= 0 else expand(node.args[0]), abs(count))
    polynomial = expand(node)
    if (value := as_constant(polynomial)) is not None:
        return constant(1 / value if value else 0)
    first = polynomial[min(polynomial, key=_order)]
    monic = written(scaled(polynomial, 1 / first))
    return scaled(
        _reciprocal(monic) if monic.op in ("mul", "div") else atom(_ONE / monic), 1 / first
    )


def factors(monomial: Monomial) -> list[tuple[Term, int]]:
    """The atoms of a monomial and their exponents, in an order that never varies."""
    return sorted(((key, int(count)) for key, count in monomial), key=lambda pair: _text(pair[0]))


def _order(monomial: Monomial) -> list[tuple[str, int]]:
    return [(_text(key), count) for key, count in factors(monomial)]


def written(polynomial: Polynomial) -> Term:
    """The polynomial as a term."""
    parts = []
    for monomial in sorted(polynomial, key=_order):
        product = [key for key, count in factors(monomial) for _ in range(count)]
        if polynomial[monomial] != 1 or not product:
            product.insert(0, term(polynomial[monomial]))
        parts.append(apply("mul", *product) if len(product) > 1 else product[0])
    return apply("add", *parts) if len(parts) > 1 else parts[0] if parts else term(0)
