"""Prints a term as text that parses back to the same statement."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

Term = Any  # a term prints itself with this module, which therefore cannot import it

_IMPLIES, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(10)

OUTCOME, COORDINATE = "ω°", "c°"
"""The last arguments of a random variable and of a vector. They are never written."""

RELATIONS = {"lt": "<", "le": "<=", "eq": "=", "ne": "!=", "gt": ">", "ge": ">="}
_DIRECTIONS = {"lt": "up", "le": "up", "gt": "down", "ge": "down", "eq": "level"}
_INFIX = {
    "add": (" + ", _SUM),
    "sub": (" - ", _SUM),
    "mul": ("*", _PRODUCT),
    "div": ("/", _PRODUCT),
    "or": (" or ", _OR),
}
_NAMES = {"pi": "pi", "e": "e", "oo": "oo", "true": "True", "false": "False"}
_SPELLINGS = {"log_base": "log", "always": "forall"}


def to_text(root: Term) -> str:
    """The term, with only the brackets that its meaning needs."""
    return _render(root)[0]


def _inside(node: Term, least: int) -> str:
    text, binding = _render(node)
    return text if binding >= least else f"({text})"


@lru_cache(maxsize=4096)
def _render(node: Term) -> tuple[str, int]:
    op, args = node.op, node.args
    if op == "number":
        return _number(node.value)
    if not args:
        return node.name or _NAMES[op], _ATOM
    if op == "call":
        return _call(*args), _ATOM
    if found := _as_written(node):
        return found
    if op in _INFIX:
        sign, binding = _INFIX[op]
        rest = [_operand(argument, binding + 1) for argument in args[1:]]
        return sign.join([_inside(args[0], binding), *rest]), binding
    if op in RELATIONS:
        return f"{to_text(args[0])} {RELATIONS[op]} {to_text(args[1])}", _COMPARISON
    if op == "and":
        return _conjunction(args)
    if op == "pow":
        return f"{_inside(args[0], _ATOM)}^{_inside(args[1], _ATOM)}", _POWER
    if op == "neg":
        return f"-{_inside(args[0], _POWER)}", _SIGN
    if op == "not":
        return f"not {_inside(args[0], _ATOM)}", _NOT
    if op == "implies":
        return f"{_inside(args[0], _OR)} implies {_inside(args[1], _OR)}", _IMPLIES
    if op == "factorial":
        return f"{_inside(args[0], _ATOM)}!", _POWER
    return f"{_SPELLINGS.get(op, op)}({_listed(args)})", _ATOM


def _listed(nodes: Iterable[Term]) -> str:
    return ", ".join(map(to_text, nodes))


def _call(function: Term, *arguments: Term) -> str:
    count = int(function.value)
    indices = _listed(arguments[:count])
    rest = _listed(a for a in arguments[count:] if a.name not in (OUTCOME, COORDINATE))
    return f"{function.name}{indices and f'[{indices}]'}{rest and f'({rest})'}"


def _as_written(node: Term) -> tuple[str, int] | None:
    """What ``unknowns`` has made of E, P, dot, norm and minimum, as it was before."""
    op, first = node.op, node.args[0]
    if op == "neg" and first.op == "maximum" and first.args[0].op == "neg":
        return f"minimum({_listed((first.args[0].args[0], *first.args[1:]))})", _ATOM
    if op == "sqrt" and (pair := _vectors(first)) and pair[0] == pair[1]:
        return f"norm({to_text(pair[0])})", _ATOM
    if pair := _vectors(node):
        return f"dot({_listed(pair)})", _ATOM
    if op == "always" and node.args[1].name in (OUTCOME, COORDINATE):
        return _render(first)
    if op == "expectation" and node.args[1].name == OUTCOME:
        is_event = first.op == "ite" and _listed(first.args[1:]) == "1, 0"
        return f"P({to_text(first.args[0])})" if is_event else f"E({to_text(first)})", _ATOM
    return None


def _vectors(node: Term) -> tuple[Term, ...]:
    """The two vectors, if it is their inner product."""
    written = node.op == "inner" and node.args[1].name == COORDINATE and node.args[0].op == "mul"
    return tuple(node.args[0].args) if written and len(node.args[0].args) == 2 else ()


def _operand(node: Term, least: int) -> str:
    """A right operand. A leading minus there is bracketed, as in ``a*(-b)``."""
    text = _inside(node, least)
    return f"({text})" if text.startswith("-") and least > _COMPARISON else text


def _conjunction(parts: tuple[Term, ...]) -> tuple[str, int]:
    """Joins ``a < b and b <= c`` into a chain."""
    pieces = [_inside(parts[0], _AND)]
    for before, part in pairwise(parts):
        direction = _DIRECTIONS.get(part.op)
        if direction and direction == _DIRECTIONS.get(before.op) and before.args[1] == part.args[0]:
            pieces[-1] += f" {RELATIONS[part.op]} {to_text(part.args[1])}"
        else:
            pieces.append(_inside(part, _AND))
    return " and ".join(pieces), _AND


def _number(value: Fraction) -> tuple[str, int]:
    binding = _SIGN if value < 0 else _ATOM
    if value.denominator == 1:
        return str(value), binding
    places = next((k for k in range(1, 13) if 10**k % value.denominator == 0), None)
    if places is None or value.denominator % 5:
        return str(value), _PRODUCT
    whole, part = divmod(int(abs(value) * 10**places), 10**places)
    return f"{'-' if value < 0 else ''}{whole}.{part:0{places}d}", binding
