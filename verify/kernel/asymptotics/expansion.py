"""Expands a term as one unknown grows without bound.

An expansion also shows that the term is defined from some point on. `OutsideError` says that from
some point on it is undefined, and `UndecidedError` says nothing.
"""

import operator
from fractions import Fraction

from ...language.functions import FUNCTIONS
from ...language.terms import BINDERS, COMPARISONS, PI, Term, apply, free_names, substitute, term
from ..derivative import derivative
from ..domain import defined, domain_of, meaning_of
from ..normal import expand, rational, written
from ..values.reals import UndecidedError
from .series import (
    LOGARITHMS,
    ONE,
    TERMS,
    UNIT,
    ZERO,
    Arithmetic,
    Level,
    Oracle,
    Series,
    Size,
    joined,
    raised,
    single,
)

_HALF = term(Fraction(1, 2))


class OutsideError(Exception):
    """From some point on, the term is undefined."""


class Expander(Arithmetic):
    """Expands terms in ``x``, which runs through the whole numbers only if ``whole`` is set."""

    def __init__(self, x: Term, holds: Oracle, *, whole: bool = False) -> None:
        super().__init__(holds)
        self.x, self.whole = x, whole
        self.done: dict[Term, Series] = {}

    def eventually(self, formula: Term) -> bool:
        """The truth value that a formula has from some point on."""
        op, args = formula.op, formula.args
        if not self._varies(formula):
            return self.holds(self._constant(formula))
        if op in COMPARISONS:
            return bool(getattr(operator, op)(self.sign(self.of(args[0] - args[1])), 0))
        if op in ("and", "or"):
            return (all if op == "and" else any)(map(self.eventually, args))
        if op in ("not", "implies"):
            return not self.eventually(args[0]) or (op == "implies" and self.eventually(args[1]))
        if op == "integer" and self._is_whole(args[0]):
            return True
        raise UndecidedError(f"{formula} may never settle")

    def of(self, node: Term) -> Series:
        """The expansion of a term."""
        if node not in self.done:
            varies = self._varies(node)
            self.done[node] = self._expand(node) if varies else single(self._constant(node))
        return self.done[node]

    def _varies(self, node: Term) -> bool:
        return self.x.name in free_names(node)

    def _constant(self, node: Term) -> Term:
        if not self.holds(defined(node)):
            raise OutsideError
        return node

    def _is_whole(self, node: Term) -> bool:
        """Whether it is plainly a whole number, from some point on."""
        self.of(node)
        for monomial, coefficient in expand(node).items():
            moving = {pair for pair in monomial if self._varies(pair[0])}
            if not all(
                a.op in ("floor", "ceil") or (a == self.x and self.whole) for a, _ in moving
            ):
                return False
            if not self.holds(apply("integer", written({monomial - moving: coefficient}))):
                return False
        return True

    def _expand(self, node: Term) -> Series:
        op, args = node.op, node.args
        if op in (*BINDERS, "call"):
            raise UndecidedError(f"the kernel cannot expand {node}")
        if op == "ite":
            return self.of(args[1 if self.eventually(args[0]) else 2])
        parts = [self.of(argument) for argument in args]
        if op in FUNCTIONS and op not in ("asin", "acos") and not self.eventually(domain_of(node)):
            raise OutsideError
        match op:
            case "variable":
                return single(ONE, ((LOGARITHMS[0], ONE),))
            case "add":
                return self.plus(*parts)
            case "sub":
                return self.minus(*parts)
            case "neg":
                return self.minus(Series(), parts[0])
            case "mul":
                return self.times(*parts)
            case "div":
                return self.times(parts[0], self._power(parts[1], -ONE))
            case "pow" if not self._varies(args[1]):
                return self._power(parts[0], args[1])
            case "pow":
                return self._exponential(parts[0], parts[1], args[1])
            case "min" | "max":
                side, best = 1 if op == "max" else -1, parts[0]
                for part in parts[1:]:
                    best = part if self.sign(self.minus(part, best)) == side else best
                return best
            case "binomial":
                n, k, rest = (apply("factorial", a) for a in (*args, args[0] - args[1]))
                return self.of(apply("ite", args[1] <= args[0], n / (k * rest), 0))
        return self.of(meaning_of(node)) if FUNCTIONS[op].means else self._function(op, parts[0])

    def _function(self, op: str, u: Series) -> Series:
        match op:
            case "exp":
                return self._exp(u)
            case "log":
                return self._log(u)
            case "log2":
                return self.times(self._log(u), single(1 / apply("log", 2)))
            case "sqrt":
                return self._power(u, _HALF)
            case "abs":
                return self.times(single(term(self.sign(u))), u) if u.terms else u
            case "floor" | "ceil":
                return self.plus(u, Series(error=UNIT))
        if not self.grows(u):
            _, centre, small = self.parted(u)
            return self._taylor(apply(op, self.x), centre, small)
        side, inverse = term(self.sign(u)), self._power(u, -ONE)
        match op:
            case "sin" | "cos":
                return Series(error=UNIT)
            case "atan":
                return self.minus(single(side * PI / 2), self._function(op, inverse))
            case "erf":  # 1 - erf(u) = exp(-u^2)/sqrt(pi)*(1/u + O(1/u^3))
                rough = Series(error=self.times(inverse, inverse, inverse).bound)
                density = self._exp(self.times(single(-ONE), u, u))
                tail = self.times(single(1 / apply("sqrt", PI)), density, self.plus(inverse, rough))
                return self.minus(single(side), tail)
            case "Gamma" | "factorial":  # Stirling's formula, whose next term is O(1/u)
                power = self.plus(u, single(-_HALF if op == "Gamma" else _HALF))
                rest = single(apply("log", 2 * PI) / 2), Series(error=inverse.bound)
                return self._exp(self.plus(self.minus(self.times(power, self._log(u)), u), *rest))
        raise UndecidedError(f"the kernel cannot expand {op}")

    def _taylor(self, body: Term, centre: Term, small: Series) -> Series:
        """Each function with a derivative in its record is analytic where that is defined."""
        if body.op in FUNCTIONS and not FUNCTIONS[body.op].slope:
            raise UndecidedError(f"the kernel cannot expand {body.op}")
        at = {self.x.name: centre}
        if not self.holds(defined(substitute(body + derivative(body, self.x.name), at))):
            raise UndecidedError(f"{body.op} is not smooth at {centre}")
        total, power = Series(), single(ONE)
        for count in range(1, TERMS + 1):
            total = self.plus(total, self.times(single(_plain(substitute(body, at))), power))
            body = derivative(body, self.x.name)
            power = self.times(power, small, single(ONE / count))
        return self.plus(total, Series(error=power.bound))

    def _power(self, base: Series, exponent: Term) -> Series:
        if (count := rational(exponent)) is not None and count in range(9):
            return self.times(single(ONE), *[base] * int(count))
        side = self.sign(base)
        if side == 0 and self.holds(exponent >= 0):
            return Series() if self.sign_of(exponent) else single(ONE)
        if side == 0 or (side < 0 and not self.holds(apply("integer", exponent))):
            raise OutsideError
        coefficient, size, small = self.factored(base)
        first = single(coefficient**exponent, raised(size, exponent))
        return self.times(first, self._taylor(self.x**exponent, ONE, small))

    def _exponential(self, base: Series, exponent: Series, written_exponent: Term) -> Series:
        side = self.sign(base)
        if side == 0 and self.sign(exponent) > 0:
            return Series()
        if side == 0 or (side < 0 and not self._is_whole(written_exponent)):
            raise UndecidedError("the base of a power is not positive")
        size = self._exp(self.times(exponent, self._log(self.times(single(term(side)), base))))
        return size if side > 0 else Series(error=size.bound)

    def _exp(self, u: Series) -> Series:
        large, constant, small = self.parted(u)
        size = joined(*((_level(m), coefficient) for m, coefficient in large.terms))
        first = single(_plain(apply("exp", constant)), size)
        return self.times(first, self._taylor(apply("exp", self.x), ZERO, small))

    def _log(self, u: Series) -> Series:
        coefficient, size, small = self.factored(u)
        large = [single(factor, _size(level)) for level, factor in size]
        rest = self._taylor(apply("log", self.x), ONE, small)
        return self.plus(*large, single(_plain(apply("log", coefficient))), rest)


def _plain(node: Term) -> Term:
    """The term with exp(0), log(1) and the like evaluated."""
    if node.op in BINDERS or not node.args:
        return node
    node = Term(node.op, tuple(map(_plain, node.args)))
    smooth = node.op in FUNCTIONS and FUNCTIONS[node.op].slope
    if smooth and (x := rational(node.args[0])) is not None and x >= 0:
        return node if (value := FUNCTIONS[node.op].exact(x)) is None else term(value)
    return node


def _level(size: Size) -> Level:
    """x^r*log(x)^s*log(log(x))^t as a level."""
    exponents = {level: rational(coefficient) for level, coefficient in size}
    if None in exponents.values() or exponents.keys() - set(LOGARITHMS):
        raise UndecidedError("an exponent grows too fast to expand")
    return (*(exponents.get(level) or 0 for level in LOGARITHMS), 0)


def _size(level: Level) -> Size:
    if level[3]:
        raise UndecidedError("logarithms nest too deeply to expand")
    return joined(*zip(LOGARITHMS, map(term, level[:3]), strict=True))
