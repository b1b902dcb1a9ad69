"""Reads a statement with a small grammar. Text is never evaluated as Python.

From the loosest binding to the tightest: ``implies``; ``or``; ``and``; ``not``; chained
comparisons; ``+ -``; ``* /``; a leading sign; ``^``, which groups to the right; ``!``.
"""

import operator
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from ...algorithms.errors import InputError, bad, exact
from .functions import FUNCTIONS
from .terms import CONNECTIVES, FALSE, OO, PI, TRUE, E, Term, call, conjunction, term, variable
from .tokens import Token, syntax_error, tokenise

MAX_LENGTH = 10_000
"""The most characters in one statement."""

MAX_NESTING = 40
"""The most brackets, signs and powers inside one another."""

MAX_DEPTH = 100
"""The most operations inside one another, where ``a - b - c`` counts two."""

MAX_EXPONENT = 100_000
"""The largest constant exponent."""

MAX_BITS = 200_000
"""The most bits in the numerator or denominator of a constant power."""

Calls = Mapping[str, Callable[..., Term]]
_Inside = TypeVar("_Inside")

_OPERATORS = ("integral", "sum", "product", "limit", "min", "max", "ite", "integer")
KNOWN_FUNCTIONS = tuple(sorted({*FUNCTIONS, *_OPERATORS} - {"log_base"}))

DEFAULT_FUNCTIONS = ("E", "P", "dot", "forall", "maximum", "minimum", "norm")
"""These too are known before a bracket, unless the user gives the name another meaning."""

_NEVER_VARIABLES = (
    *("log", "log2", "exp", "sqrt", "sin", "cos"),
    *("abs", "min", "max", "floor", "ceil"),
)
_WITH_TWO = {"log": "log_base", "forall": "always"}
_CONSTANTS = {"pi": PI, "e": E, "oo": OO, "inf": OO, "True": TRUE, "False": FALSE}
_RELATIONS = {"<": "lt", "<=": "le", "=": "eq", "!=": "ne", ">": "gt", ">=": "ge"}
_ARITHMETIC: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
}


def parse(text: str, calls: Calls | None = None, *, functions: Collection[str] = ()) -> Term:
    """The expression or statement that ``text`` spells.

    ``calls`` writes out further functions, and ``functions`` names those that are unknown.

    >>> parse("0 ≤ x**2+1 < ln(N)")
    0 <= x^2 + 1 < log(N)
    """
    if calls or functions:
        return _read(check_text(text), calls or {}, functions)
    return _parse(check_text(text))


def check_text(text: str) -> str:
    """Refuse anything but text within the limit."""
    if not isinstance(text, str):
        raise bad("statement", text, "text")
    if len(text) > MAX_LENGTH:
        raise InputError(f"the statement has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    return text


@lru_cache(maxsize=4096)
def _parse(text: str) -> Term:
    return _read(text, {}, ())


def _read(text: str, calls: Calls, functions: Collection[str]) -> Term:
    reader = _Reader(text, calls, functions)
    result = reader.implication()
    if reader.next.kind != "end":
        hint = ", such as *" if reader.next.kind != "sign" or reader.next.text == "(" else ""
        hint = ", such as 'and'" if reader.next.text == "," else hint
        raise reader.error(reader.next, f"expected an operator{hint}")
    return result


class _Reader:
    """Recursive descent, one method for each level of binding."""

    def __init__(self, text: str, calls: Calls, functions: Collection[str]) -> None:
        self.text, self.calls, self.functions = text, calls, functions
        self.tokens = list(tokenise(text))[::-1]
        self.nesting = self.probabilities = 0
        self.depths: dict[Term, int] = {}
        self.constants: dict[Term, Fraction] = {}

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def take(self, *signs: str) -> Token | None:
        return self.tokens.pop() if self.next.kind == "sign" and self.next.text in signs else None

    def error(self, token: Token, cause: str) -> InputError:
        return syntax_error(self.text, token.column, cause)

    def nested(self, read: Callable[[], Term]) -> Term:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.error(self.next, f"nesting is deeper than the limit of {MAX_NESTING}")
        result = read()
        self.nesting -= 1
        return result

    def implication(self) -> Term:
        premise = self.series("or", "or", lambda: self.series("and", "and", self.negation))
        if token := self.take("implies"):
            return self.build(token, "implies", premise, self.nested(self.implication))
        return premise

    def series(self, sign: str, op: str, read: Callable[[], Term]) -> Term:
        parts, token = [read()], self.next
        while self.take(sign):
            parts.append(read())
        if len(parts) == 1:
            return parts[0]
        flat = [item for part in parts for item in (part.args if part.op == op else (part,))]
        return self.build(token, op, *flat)

    def negation(self) -> Term:
        if token := self.take("not"):
            return self.build(token, "not", self.nested(self.negation))
        return self.comparison()

    def comparison(self) -> Term:
        left, links = self.sum(), []
        while token := self.take(*_RELATIONS):
            right = self.sum()
            links.append(self.build(token, _RELATIONS[token.text], left, right))
            left = right
        return conjunction(*links) if links else left

    def sum(self) -> Term:
        return self.chain({"+": "add", "-": "sub"}, self.product)

    def product(self) -> Term:
        return self.chain({"*": "mul", "/": "div"}, self.signed)

    def chain(self, ops: dict[str, str], read: Callable[[], Term]) -> Term:
        left = read()
        while token := self.take(*ops):
            op, parts = ops[token.text], [left, read()]
            while op in ("add", "mul") and self.take(token.text):
                parts.append(read())
            left = self.build(token, op, *parts)
        return left

    def signed(self) -> Term:
        if token := self.take("-", "+"):
            operand = self.nested(self.signed)
            negated = self.build(token, "neg", operand)
            return negated if token.text == "-" else operand
        base = self.atom()
        if token := self.take("!"):
            base = self.build(token, "factorial", base)
            if self.take("!"):
                raise self.error(token, "there is no double factorial; for two, write (n!)!")
        if token := self.take("^"):
            return self.build(token, "pow", base, self.nested(self.signed))
        return base

    def atom(self) -> Term:
        if opening := self.take("("):
            return self.closed(opening, self.nested(self.implication))
        token = self.next
        if token.kind not in ("number", "name"):
            raise self.error(token, "expected a number, a name or '('")
        self.tokens.pop()
        if token.kind == "number":
            return self.number(token)
        if self.next.text == "[" or (self.next.text == "(" and token.text in self.functions):
            return self.unknown(token)
        if opening := self.take("("):
            return self.closed(opening, self.call(token))
        if token.text in self.functions:
            raise self.error(token, f"{token.text} is a function: write {token.text}(...)")
        if token.text in _NEVER_VARIABLES:
            raise self.error(token, f"{token.text} is a function: write {token.text}(...)")
        return _CONSTANTS[token.text] if token.text in _CONSTANTS else variable(token.text)

    def number(self, token: Token) -> Term:
        try:
            number = term(exact("number", token.text))
        except InputError:
            raise self.error(token, "the number has over 1,000 digits") from None
        self.constants[number] = number.value
        return number

    def call(self, token: Token) -> Term:
        names = (*KNOWN_FUNCTIONS, *DEFAULT_FUNCTIONS)
        if token.text not in (*names, *self.calls):
            aliases = (alias for record in FUNCTIONS.values() for alias in record.aliases)
            known = ", ".join(sorted((*names, *aliases), key=str.lower))
            cure = f"--define it, declare it with --function, or use {known}"
            raise self.error(token, f"unknown function {token.text}; {cure}")
        is_probability = token.text == "P" and "P" not in self.calls
        self.probabilities += is_probability
        arguments = self.arguments()
        self.probabilities -= is_probability
        if token.text in self.calls:
            return self.calls[token.text](*arguments)
        op = _WITH_TWO.get(token.text, token.text) if len(arguments) == 2 else token.text
        return self.build(token, op, *arguments)

    def unknown(self, token: Token) -> Term:
        """A member of a family, a value of an unknown function, or both, as in f[i](x)."""
        indices = self.closed(opening, self.arguments()) if (opening := self.take("[")) else []
        opening = self.take("(") if token.text in self.functions else None
        arguments = self.closed(opening, self.arguments()) if opening else []
        if token.text in (*_NEVER_VARIABLES, "E", "P") and not arguments:
            raise self.error(token, f"{token.text} takes round brackets: write {token.text}(...)")
        try:
            value = call(token.text, indices, arguments)
        except InputError as error:
            raise self.error(token, str(error)) from None
        return self.build(token, "call", *value.args)

    def arguments(self) -> list[Term]:
        found = [self.nested(self.implication)]
        while self.take(","):
            found.append(self.nested(self.implication))
        return found

    def closed(self, opening: Token, inside: _Inside) -> _Inside:
        closing = ")" if opening.text == "(" else "]"
        if not self.take(closing):
            cause = f"expected '{closing}' for the '{opening.text}' in column {opening.column}"
            raise self.error(self.next, cause)
        return inside

    def build(self, token: Token, op: str, *arguments: Term) -> Term:
        if op == "P" or (self.probabilities and op in CONNECTIVES):  # a bare name is an event
            arguments = tuple(a > 0 if a.op in ("variable", "call") else a for a in arguments)
        try:
            built = Term(op, arguments)
            value = _constant(op, [self.constants.get(argument) for argument in arguments])
        except InputError as error:
            raise self.error(token, str(error)) from None
        self.depths[built] = 1 + max(self.depths.get(argument, 0) for argument in arguments)
        if self.depths[built] > MAX_DEPTH:
            raise self.error(token, f"operations nest deeper than the limit of {MAX_DEPTH}")
        if value is not None:
            self.constants[built] = value
        return built


def _constant(op: str, values: list[Fraction | None]) -> Fraction | None:
    """The value of rational arithmetic, kept only so that huge powers are refused at once."""
    if op == "pow" and values[1] is not None and abs(values[1]) > MAX_EXPONENT:
        raise InputError(f"the exponent is beyond the limit of {MAX_EXPONENT:,}")
    known = [value for value in values if value is not None]
    if len(known) < len(values) or op not in (*_ARITHMETIC, "neg", "pow"):
        return None
    first, *rest = known
    bits = _bits(first) * abs(rest[0]) if op == "pow" else sum(map(_bits, known))
    if bits > MAX_BITS:
        raise InputError(f"the number would have over {MAX_BITS:,} bits, which is the limit")
    try:
        if op == "pow":
            return first ** rest[0].numerator if rest[0].denominator == 1 else None
        for value in rest:
            first = _ARITHMETIC[op](first, value)
    except ZeroDivisionError:
        return None
    return -first if op == "neg" else first


def _bits(number: Fraction) -> int:
    return (max(abs(number.numerator), number.denominator) - 1).bit_length()
