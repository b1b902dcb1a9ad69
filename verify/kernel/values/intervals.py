"""Shows a formula on a whole box, by interval arithmetic on smaller and smaller boxes.

An interval is a pair of exact ends, each rounded outwards by Arb.
"""

from collections.abc import Mapping
from functools import reduce

import flint

from ...language.functions import FUNCTIONS
from ...language.terms import BINDERS, COMPARISONS, Term
from ..domain import domain_of, is_abbreviation, meaning_of
from .reals import Ball, UndecidedError

Interval = tuple[Ball, Ball]

MAX_BOXES = 6000
"""The most boxes looked at for one formula."""

_MAX_HALVINGS = 100


def hull(*balls: Ball) -> Interval:
    """The least interval that holds the balls."""
    if not all(ball.is_finite() for ball in balls):
        raise UndecidedError
    return min(ball.lower() for ball in balls), max(ball.upper() for ball in balls)


def holds_on(formula: Term, box: Mapping[str, Interval], *, boxes: int = MAX_BOXES) -> bool:
    """Whether the formula is shown true all over the box. Both sides of a comparison that is
    shown true are defined."""
    waiting = [(dict(box), 0)]
    with flint.ctx.workprec(80):
        for _ in range(boxes):
            if not waiting:
                break
            part, depth = waiting.pop()
            truth = _truth(formula, part, {})
            if truth:
                continue
            wide = [name for name, (low, high) in part.items() if high - low > abs(low) / 2**60]
            if truth is False or depth == _MAX_HALVINGS or not wide:
                return False
            name = wide[depth % len(wide)]
            low, high = part[name]
            middle = ((low * high).sqrt() if 0 < 16 * low < high else (low + high) / 2).mid()
            waiting += [
                ({**part, name: half}, depth + 1) for half in ((low, middle), (middle, high))
            ]
    return not waiting


def _truth(node: Term, box: Mapping[str, Interval], seen: dict[Term, Interval]) -> bool | None:
    """True or False all over the box, or None."""
    op = node.op
    if op in COMPARISONS:
        try:
            (a, b), (c, d) = (_range(side, box, seen) for side in node.args)
        except UndecidedError:
            return None
        if op in ("eq", "ne"):
            same = True if node.args[0] == node.args[1] else False if b < c or d < a else None
            return same if op == "eq" or same is None else not same
        if op in ("gt", "ge"):
            a, b, c, d = c, d, a, b
        if op in ("lt", "gt"):
            return True if b < c else False if a >= d else None
        return True if b <= c else False if a > d else None
    if op not in ("and", "or", "not", "implies"):
        return {"true": True, "false": False}.get(op)
    parts = [_truth(part, box, seen) for part in node.args]
    if op in ("not", "implies") and parts[0] is not None:
        parts[0] = not parts[0]
    decisive = op != "and"
    return decisive if decisive in parts else None if None in parts else not decisive


def _range(node: Term, box: Mapping[str, Interval], seen: dict[Term, Interval]) -> Interval:
    if node not in seen:
        if node.op == "variable":
            seen[node] = box[node.name]
        elif node.op == "number":
            seen[node] = hull(flint.arb(node.value.numerator) / node.value.denominator)
        elif node.op == "ite" and (taken := _truth(node.args[0], box, seen)) is not None:
            seen[node] = _range(node.args[1 if taken else 2], box, seen)
        elif is_abbreviation(node) and _truth(domain_of(node), box, seen):
            seen[node] = _range(meaning_of(node), box, seen)
        elif node.op in ("ite", "call", *BINDERS) or is_abbreviation(node):
            raise UndecidedError
        else:
            seen[node] = _apply(node.op, [_range(argument, box, seen) for argument in node.args])
    return seen[node]


def _apply(op: str, args: list[Interval]) -> Interval:
    if not args:
        return hull(flint.arb.pi() if op == "pi" else flint.arb(1).exp())
    low, high = args[0]
    match op:
        case "add":
            return hull(sum(end for end, _ in args), sum(end for _, end in args))
        case "mul":
            return reduce(lambda x, y: hull(*(a * b for a in x for b in y)), args)
        case "neg":
            return hull(-high, -low)
        case "sub":
            return hull(low - args[1][1], high - args[1][0])
        case "div" if args[1][0] > 0 or args[1][1] < 0:
            return hull(*(a / b for a in args[0] for b in args[1]))
        case "pow":
            return _power(*args)
        case "min" | "max":
            pick = min if op == "min" else max
            return pick(end for end, _ in args), pick(end for _, end in args)
        case "abs":
            return hull(abs(low), abs(high), *([flint.arb(0)] if low < 0 < high else []))
        case _ if op in FUNCTIONS and FUNCTIONS[op].monotone:
            return hull(FUNCTIONS[op].enclose(low), FUNCTIONS[op].enclose(high))
        case _ if op in FUNCTIONS and not FUNCTIONS[op].jumps:
            return hull(FUNCTIONS[op].enclose(low.union(high)))
    raise UndecidedError


def _power(base: Interval, exponent: Interval) -> Interval:
    """A power is monotone in each argument on each side of 0, so the corners bound it."""
    (low, high), (least, most) = base, exponent
    corners = [a**b for a in base for b in exponent]
    if low > 0 or (low == 0 and least > 0):
        return hull(*corners)
    if least == most and least.is_integer() and (least >= 0 or high < 0):
        return hull(*corners, *([flint.arb(0)] if low < 0 < high and least > 0 else []))
    raise UndecidedError
