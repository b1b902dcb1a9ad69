"""Derivatives, by the rules of calculus.

Nothing that could be undefined is cancelled. So on an open interval where a term is defined and
continuous, it is differentiable wherever the term made here is defined.
"""

from functools import reduce

from ...algorithms.errors import InputError
from ..language.functions import FUNCTIONS
from ..language.parsing import parse
from ..language.terms import BINDERS, Term, apply, free_names, is_infinite, substitute, term
from .domain import is_abbreviation, meaning_of

_ZERO, _ONE = term(0), term(1)


def derivative(node: Term, name: str) -> Term:
    """The derivative with respect to the unknown ``name``.

    >>> derivative(parse("x*log(x)"), "x")
    log(x) + x*(1/x)
    """
    if name not in free_names(node):
        return _ZERO
    op, args = node.op, node.args
    if op == "variable":
        return _ONE
    if op == "integral":
        body, bound, *ends = args
        if name == bound.name or name not in free_names(body):
            at = [
                _ZERO
                if is_infinite(e)
                else _product(substitute(body, {bound.name: e}), derivative(e, name))
                for e in ends
            ]
            return at[1] - at[0]
    if is_abbreviation(node):
        return derivative(meaning_of(node), name)
    if op in (*BINDERS, "ite", "call") or (op in FUNCTIONS and not FUNCTIONS[op].slope):
        raise InputError(f"the kernel cannot differentiate {op}")
    slopes = [derivative(argument, name) for argument in args]
    match op:
        case "add":
            return _sum(*slopes)
        case "sub":
            return _sum(slopes[0], _negative(slopes[1]))
        case "neg":
            return _negative(slopes[0])
        case "mul":
            return _sum(*(_product(*args[:i], s, *args[i + 1 :]) for i, s in enumerate(slopes)))
        case "div":
            first = _ZERO if slopes[0] == _ZERO else slopes[0] / args[1]
            return _sum(first, _negative(_product(args[0] / args[1] ** 2, slopes[1])))
        case "pow":
            base, exponent = args
            lower = term(exponent.value - 1) if exponent.op == "number" else exponent - 1
            by_exponent = _product(node, apply("log", base), slopes[1])
            return _sum(_product(exponent, base**lower, slopes[0]), by_exponent)
        case "min" | "max":
            side = 1 if op == "max" else -1
            return derivative(reduce(lambda a, b: (a + b + side * abs(a - b)) / 2, args), name)
    return _product(substitute(parse(FUNCTIONS[op].slope), {"x": args[0]}), slopes[0])


# A slope is the literal 0 only for a part in which the unknown does not occur, or occurs only
# in a product with a literal 0. Such a part is constant.


def _negative(node: Term) -> Term:
    return _ZERO if node == _ZERO else -node


def _sum(*parts: Term) -> Term:
    kept = [part for part in parts if part != _ZERO] or [_ZERO]
    return apply("add", *kept) if len(kept) > 1 else kept[0]


def _product(*parts: Term) -> Term:
    if _ZERO in parts:
        return _ZERO
    kept = [part for part in parts if part != _ONE] or [_ONE]
    return apply("mul", *kept) if len(kept) > 1 else kept[0]
