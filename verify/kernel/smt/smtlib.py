"""Writes formulas as SMT-LIB 2, the one text that both solvers read.

Solvers get sums, products and comparisons only. Reciprocals, roots and floors become unknowns
with the equations that define them. Any other function's value is an unknown about which
nothing is said, so a script has at least the models that its formulas have.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from ...language.terms import Term, apply, is_infinite, term
from ..normal import MAX_POWER, expand, normal, rational, whole_exponent, written
from ..polynomials import UNIT, scaled

Logic = Literal["QF_UF", "QF_NRA", "QF_NIRA"]

MAX_ROOT = 12
"""The highest root that gets its defining equation."""

_SIGNS = {
    **{"add": "+", "sub": "-", "neg": "-", "mul": "*", "ite": "ite"},
    **{"lt": "<", "le": "<=", "eq": "=", "ne": "distinct", "gt": ">", "ge": ">="},
    **{"and": "and", "or": "or", "not": "not", "implies": "=>"},
}
_ONE = term(1)
_PLAIN = re.compile(r"[A-Za-z]\w{0,30}", re.ASCII)


@dataclass(frozen=True)
class Script:
    """A standalone script, and the term that each of its unknowns stands for."""

    text: str
    logic: Logic
    unknowns: dict[str, Term]


def script(assertions: Sequence[tuple[str, Term]]) -> Script:
    """A script that asks whether the formulas, each with a remark, can all be true."""
    writer = _Writer()
    for remark, formula in assertions:
        text = writer.text(formula)
        writer.lines.append(f"(assert {text}){_comment(remark)}")
    sorts = writer.sorts
    logic: Logic = "QF_NIRA" if "Int" in sorts else "QF_NRA" if "Real" in sorts else "QF_UF"
    text = "\n".join([f"(set-logic {logic})", *writer.lines, "(check-sat)", ""])
    return Script(text, logic, {symbol: node for node, symbol in writer.symbols.items()})


def root_exponent(node: Term) -> Fraction | None:
    """The exponent of a power that is written with a root."""
    exponent = rational(node.args[1])
    if exponent is None or not 1 < exponent.denominator <= MAX_ROOT:
        return None
    return exponent if abs(exponent.numerator) <= MAX_POWER else None


@lru_cache(maxsize=4096)
def _cleared(node: Term) -> tuple[Term, Term]:
    """A positive number, and its product with the term, which has whole coefficients.

    Z3 sees that n is even or odd only if no fraction is in the way.
    """
    polynomial = expand(node)
    scale = math.lcm(*(value.denominator for value in polynomial.values()))
    return term(scale), written(scaled(polynomial, scale))


def _comment(text: str) -> str:
    return f" ; {ascii(text[:160])[1:-1]}" if text else ""


def _call(sign: str, *parts: str) -> str:
    return f"({sign} {' '.join(parts)})"


def _product(parts: list[str]) -> str:
    return _call("*", *parts) if len(parts) > 1 else parts[0] if parts else "1.0"


def _digits(number: int) -> str:
    """Python refuses to print a very long integer at once."""
    if number < 10**1000:
        return str(number)
    high, low = divmod(number, 10**1000)
    return f"{_digits(high)}{low:01000d}"


def _whole_part(node: Term) -> int:
    """The whole part of a sum's constant term."""
    return math.floor(expand(node).get(UNIT, 0))


@lru_cache(maxsize=4096)
def _number(node: Term) -> str:
    value = node.value
    size = f"{_digits(abs(value.numerator))}.0"
    size = size if value.denominator == 1 else f"(/ {size} {_digits(value.denominator)}.0)"
    return f"(- {size})" if value < 0 else size


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.symbols: dict[Term, str] = {}
        self.sorts: set[str] = set()
        self.texts: dict[Term, str] = {}

    def text(self, node: Term) -> str:
        """The node's text. One that is long and needed again gets a name."""
        known = self.texts.get(node)
        if known is None:
            self.texts[node] = self.write(node)
        elif len(known) > 80:
            self.texts[node] = f"part.{len(self.lines)}"
            sort = "Bool" if node.is_formula else "Real"
            self.lines.append(f"(define-fun {self.texts[node]} () {sort} {known})")
        return self.texts[node]

    def write(self, node: Term) -> str:
        op, args = node.op, node.args
        if op in ("add", "mul", "and", "or") and len(args) == 1:
            return self.text(args[0])
        if op in _SIGNS:
            return _call(_SIGNS[op], *map(self.text, args))
        match op:
            case "true" | "false":
                return op
            case "number":
                self.sorts.add("Real")
                return _number(node)
            case "variable" | "flag":
                return self.declare(node, "Bool" if op == "flag" else "Real")
            case "integer":
                scale, x = _cleared(args[0])
                return self.text(apply("eq", x, scale * apply("floor", args[0])))
            case "abs":
                return self.text(apply("ite", args[0] >= 0, args[0], -args[0]))
            case "min" | "max" if len(args) == 1:
                return self.text(args[0])
            case "min" | "max":
                a, b = apply(op, *args[: len(args) // 2]), apply(op, *args[len(args) // 2 :])
                return self.text(apply("ite", a <= b if op == "min" else a >= b, a, b))
            case "ceil":
                return self.text(-apply("floor", -args[0]))
            case "floor" if shift := _whole_part(args[0]):
                # floor(d - 2) is floor(d) - 2. Left to find that out, a solver may branch for ever.
                return self.text(apply("floor", args[0] - shift) + shift)
            case "div" if args[0] != _ONE:
                return self.text(args[0] * (1 / args[1]))
            case "sqrt":
                return self.text(args[0] ** Fraction(1, 2))
            case "pow" if (count := whole_exponent(node)) is not None:
                self.sorts.add("Real")
                base = args[0] if count >= 0 else 1 / args[0]
                return _product([self.text(base) for _ in range(abs(count))])
            case "pow" if (exponent := root_exponent(node)) and exponent.numerator != 1:
                root = args[0] ** Fraction(1, exponent.denominator)
                return self.text(root**exponent.numerator)
        same = normal(node)
        return self.atom(node) if same == node else self.text(same)

    def atom(self, node: Term) -> str:
        """Declares an unknown for a term in normal form, and says what defines it."""
        if node.op == "floor":
            scale, cleared = _cleared(node.args[0])
            name, x = f"(to_real {self.declare(node, 'Int')})", self.text(cleared)
            low = f"(* {self.text(scale)} {name})"
            self.lines.append(f"(assert (and (<= {low} {x}) (< {x} (+ {low} {self.text(scale)}))))")
            return name
        name = self.declare(node, "Bool" if node.is_formula else "Real")
        if node.op == "div":
            x = self.text(node.args[1])
            self.lines.append(f"(assert (ite (= {x} 0.0) (= {name} 0.0) (= (* {name} {x}) 1.0)))")
        elif node.op == "integral" and not any(map(is_infinite, node.args)):
            start, end = map(self.text, node.args[2:])
            self.lines.append(f"(assert (=> (= {start} {end}) (= {name} 0.0)))")
        elif node.op == "pow" and (exponent := root_exponent(node)):
            x, power = self.text(node.args[0]), _product([name] * exponent.denominator)
            self.lines.append(f"(assert (and (>= {name} 0.0) (=> (>= {x} 0.0) (= {power} {x}))))")
        return name

    def declare(self, node: Term, sort: str) -> str:
        # The number keeps symbols apart from each other and from the solvers' own words.
        word = node.name or node.op
        plain = _PLAIN.fullmatch(word)
        symbol = self.symbols[node] = f"{word if plain else 'v'}_{len(self.symbols)}"
        remark = "" if plain and not node.args else str(node)
        self.lines.append(f"(declare-const {symbol} {sort}){_comment(remark)}")
        self.sorts.add(sort)
        return symbol
