"""Sums of products of atoms, with rational coefficients. An atom is anything hashable."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any

Monomial = frozenset[tuple[Any, Fraction | int]]
"""Pairs of an atom and its exponent, which is never 0."""

Polynomial = dict[Monomial, Fraction]
"""Each monomial's coefficient, which is never 0."""

UNIT: Monomial = frozenset()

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
    total: Polynomial = {}
    for polynomial in polynomials:
        for monomial, coefficient in polynomial.items():
            total[monomial] = total.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def scaled(polynomial: Polynomial, factor: Fraction | int) -> Polynomial:
    """A multiple."""
    return {monomial: factor * value for monomial, value in polynomial.items() if factor}


def times(*polynomials: Polynomial) -> Polynomial:
    """The product."""
    total = constant(1)
    for factor in polynomials:
        if len(total) * len(factor) > MAX_PRODUCTS:
            raise TooLargeError
        total = plus(*({_merge(m, n): a * b} for m, a in total.items() for n, b in factor.items()))
    return total


def _merge(left: Monomial, right: Monomial) -> Monomial:
    exponents = dict(left)
    for key, exponent in right:
        exponents[key] = exponents.get(key, 0) + exponent
    return frozenset(pair for pair in exponents.items() if pair[1])
