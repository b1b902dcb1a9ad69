"""Where a term is defined, read from the term as it was written."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from ...algorithms.errors import InputError
from ..language.functions import FUNCTIONS
from ..language.parsing import parse
from ..language.terms import (
    BINDERS,
    CONNECTIVES,
    QUANTIFIERS,
    TRUE,
    Term,
    apply,
    conjunction,
    disjunction,
    eq,
    free_names,
    implies,
    indices_of,
    is_elementary,
    is_infinite,
    substitute,
    subterms,
    variable,
)

RESERVED = "°"
"""Marks the unknowns that the kernel makes up. No statement can spell it."""

_RAYS = ("x > 0", "x >= 0")
_JUMPING = (
    "ite",
    "sum",
    "product",
    "limit",
    *("call", "maximum", "minimum", "expectation", "inner"),
    *(name for name, record in FUNCTIONS.items() if record.jumps),
)


def holds(formula: Term) -> Term:
    """The formula is defined and true."""
    return conjunction(defined(formula), formula)


@lru_cache(maxsize=65536)
def defined(node: Term) -> Term:
    """A formula that is true just where ``node`` has a value.

    >>> defined(parse("u/u = sqrt(v)^2"))
    u != 0 and v >= 0
    """
    op, args = node.op, node.args
    if not args or (op in CONNECTIVES and all(defined(part) is TRUE for part in args)):
        return TRUE
    if op in ("and", "or", "implies"):
        needed = TRUE
        for part in reversed(args):
            reached = TRUE if needed == TRUE else implies(~part if op == "or" else part, needed)
            needed = conjunction(defined(part), reached)
        return needed
    if op == "ite":
        test, then, otherwise = args
        branches = ((test, defined(then)), (~test, defined(otherwise)))
        return conjunction(defined(test), *(implies(*pair) for pair in branches if pair[1] != TRUE))
    if op in BINDERS:
        return _bound_condition(node)
    if op == "exists":
        return TRUE
    parts = conjunction(*map(defined, args), _own_condition(node))
    return conjunction(*dict.fromkeys(conjuncts(parts)))


def conjuncts(formula: Term) -> tuple[Term, ...]:
    """The parts of a conjunction; any other formula is its own one part."""
    if formula.op == "and":
        return tuple(piece for part in formula.args for piece in conjuncts(part))
    return () if formula.op == "true" else (formula,)


def _own_condition(node: Term) -> Term:
    last = node.args[-1] if node.args else node
    positive = last.op in ("pi", "e") or (last.op == "number" and last.value > 0)
    match node.op:
        case "call":
            return _whole(indices_of(node))
        case "div" if not positive:
            return apply("ne", last, 0)
        case op if op in FUNCTIONS and not (positive and FUNCTIONS[op].domain in _RAYS):
            return domain_of(node)
        case "pow":
            base = node.args[0]
            if base.op in ("pi", "e") or (base.op == "number" and base.value > 0):
                return TRUE
            if last.op == "number" and last.value >= 0:
                return TRUE if last.value.denominator == 1 else base >= 0
            zero, negative = eq(base, 0) & (last >= 0), (base < 0) & apply("integer", last)
            return disjunction(base > 0, zero, negative)
    return TRUE


def between(point: Term, start: Term, end: Term) -> Term:
    """The point is in the closed interval with these ends, whichever is the larger."""
    return ((start <= point) & (point <= end)) | ((end <= point) & (point <= start))


def domain_of(node: Term) -> Term:
    """The condition that a function's record puts on its arguments."""
    return _instance(FUNCTIONS[node.op].domain, node)


def meaning_of(node: Term) -> Term:
    """The definition in a function's record, for these arguments."""
    return _instance(FUNCTIONS[node.op].means, node)


@lru_cache(maxsize=4096)
def _instance(text: str, node: Term) -> Term:
    return substitute(parse(text), dict(zip("xy", node.args, strict=False)))


def is_abbreviation(node: Term) -> bool:
    """Whether it applies a function that is defined by others."""
    return node.op in FUNCTIONS and bool(FUNCTIONS[node.op].means)


def unused(node: Term) -> Term:
    """An unknown of the kernel's own that is not free in the term."""
    taken = free_names(node)
    return next(variable(n) for k in count(2) if (n := f"u{RESERVED * k}") not in taken)


def _bound_condition(node: Term) -> Term:
    body, bound, *ends = node.args
    finite = [end for end in ends if not is_infinite(end)]
    needed = [*map(defined, finite)]
    inside = defined(body)
    if node.op == "integral":
        inside &= continuous(body, bound.name)
    elif node.op != "limit":
        needed.append(_whole(finite))
    if node.op in ("maximum", "minimum"):
        needed.append(ends[0] <= ends[1])
    endless = node.op in ("integral", "limit") or (node.op != "forall" and finite != ends)
    if not endless and not is_elementary(node):
        each = Term("forall" if ends else "always", (inside, bound, *ends))
        needed.append(_pruned(each, frozenset()))
    elif inside != TRUE or len(finite) < 2:
        needed.append(apply("exists", node))
    return conjunction(*needed)


def _whole(nodes: Sequence[Term]) -> Term:
    return conjunction(*(apply("integer", n) for n in nodes if not _is_whole(n, frozenset())))


def _is_whole(node: Term, whole: frozenset[str]) -> bool:
    """Whether it is plainly a whole number, if the unknowns named are."""
    if node.op in ("add", "sub", "neg", "mul"):
        return all(_is_whole(part, whole) for part in node.args)
    return node.value.denominator == 1 if node.op == "number" else node.name in whole


def _pruned(condition: Term, whole: frozenset[str]) -> Term:
    """The same condition, less its demands that the variable of a range be whole."""
    if condition.op == "and":
        return conjunction(*dict.fromkeys(_pruned(part, whole) for part in condition.args))
    if condition.op not in QUANTIFIERS:
        plain = condition.op == "integer" and _is_whole(condition.args[0], whole)
        return TRUE if plain else condition
    body, bound, *ends = condition.args
    body = _pruned(body, whole | {bound.name} if ends else whole - {bound.name})
    idle = body == TRUE or (not ends and bound.name not in free_names(body))
    return body if idle else Term(condition.op, (body, bound, *ends))


def continuous(body: Term, name: str) -> Term:
    """A condition under which ``body``, where it is defined, is continuous in ``name``."""
    conditions = []
    for node in subterms(body):
        if node.op == "integral":
            inner, bound = node.args[:2]
            jumps = name != bound.name and name in free_names(inner)
        else:
            jumps = node.op in _JUMPING and name in free_names(node)
        if jumps:
            shown = name.partition(RESERVED)[0]
            what = f"the unknown function {node.args[0]}" if node.op == "call" else node.op
            raise InputError(f"{what} may jump as {shown} varies, and must be continuous here")
        if node.op == "pow" and name in free_names(node.args[1]):
            conditions.append(node.args[0] > 0)  # 0^u jumps at 0
    return conjunction(*conditions)
