"""Sums of products of atoms, with rational coefficients. An atom is anything hashable."""

from collections.abc import Hashable, Iterable
from fractions import Fraction
from itertools import chain, product
from typing import Any

Monomial = frozenset[tuple[Any, Fraction | int]]
"""Pairs of an atom and its exponent, which is never 0."""

Polynomial = dict[Monomial, Fraction]
"""Each monomial's coefficient, which is never 0."""

UNIT: Monomial = frozenset()
_ONE: Polynomial = {UNIT: Fraction(1)}

MAX_PRODUCTS = 400
"""The most products in one multiplication."""


class TooLargeError(Exception):
    """Multiplying out would take too long."""


def constant(value: Fraction | int) -> Polynomial:
    """A number."""
    return {UNIT: Fraction(value)} if value else {}


def atom(key: Hashable, exponent: Fraction | int = 1) -> Polynomial:
    """A power of one atom."""
    return {frozenset({(key, exponent)}) if exponent else UNIT: Fraction(1)}


def as_constant(polynomial: Polynomial) -> Fraction | None:
    """Its value, if it has no atoms."""
    return None if polynomial.keys() - {UNIT} else polynomial.get(UNIT, Fraction(0))


def plus(*polynomials: Polynomial) -> Polynomial:
    """The sum."""
    return _collected(chain.from_iterable(map(dict.items, polynomials)))


def _collected(parts: Iterable[tuple[Monomial, Fraction]]) -> Polynomial:
    total: Polynomial = {}
    for monomial, coefficient in parts:
        total[monomial] = total[monomial] + coefficient if monomial in total else coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def scaled(polynomial: Polynomial, factor: Fraction | int) -> Polynomial:
    """A multiple."""
    return {monomial: factor * value for monomial, value in polynomial.items() if factor}


def times(*polynomials: Polynomial) -> Polynomial:
    """The product."""
    total = _ONE
    for factor in polynomials:
        if len(total) * len(factor) > MAX_PRODUCTS:
            raise TooLargeError
        pairs = product(total.items(), factor.items())
        parts = ((_merge(m, n), a * b) for (m, a), (n, b) in pairs)
        total = factor if total is _ONE else _collected(parts)
    return dict(total)


def _merge(left: Monomial, right: Monomial) -> Monomial:
    if not left or not right:
        return left or right
    exponents = dict(left)
    for key, exponent in right:
        exponents[key] = exponents.get(key, 0) + exponent
    return frozenset(pair for pair in exponents.items() if pair[1])
