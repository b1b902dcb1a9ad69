"""The value of a term at a point: exact where it is rational, and enclosed by Arb elsewhere.

No solver and no float takes part. This is the meaning against which witnesses are replayed.
"""

import math
import numbers
import operator
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any, Literal, NoReturn

from ...algorithms.errors import InputError, bad
from ..language.functions import FUNCTIONS
from ..language.parsing import parse
from ..language.printing import COORDINATE, OUTCOME
from ..language.terms import (
    AS_WRITTEN,
    BINDERS,
    COMPARISONS,
    OO,
    QUANTIFIERS,
    Term,
    conjunction,
    eq,
    free_names,
    indices_of,
    is_infinite,
)
from .asymptotics.limits import converges, limit_of
from .asymptotics.series import Oracle
from .domain import continuous, defined
from .finite_models import Space, Table, space_of, table_of
from .values.decimals import near, side_by_side
from .values.reals import Real, Root, UndecidedError, Value, enclose
from .values.signs import floor, sign

Point = Mapping[str, Fraction | int | bool | Term | Root | Real | Table | Space]
"""Values of unknowns. A term here has no unknowns of its own."""

MAX_EXACT_BITS = 200_000
"""A larger power is enclosed, not written out."""

MAX_TERMS = 10_000
"""The most terms of one sum or product."""

RELATIONS: dict[str, Callable[[Any, Any], bool]] = {op: getattr(operator, op) for op in COMPARISONS}
_PI = Real("pi")


@dataclass(frozen=True)
class Judgement:
    """What a formula comes to at a point and, unless it is true, why."""

    truth: bool | Literal["undefined", "undecided"]
    explanation: str = ""


class _UndefinedError(Exception):
    """An operation is applied outside its domain."""


_TRUE = Judgement(True)


def judge(formula: Term, values: Point) -> Judgement:
    """Whether ``formula`` is true at ``values``.

    >>> judge(parse("log(x) >= x - 1"), {"x": 2}).explanation
    'log(x) >= x - 1 fails: the left side is ≈ 0.693147 and the right side is 1'
    """
    try:
        return _TRUE if _truth(formula, values) else Judgement(False, _why(formula, values))
    except _UndefinedError as error:
        return Judgement("undefined", "{} is undefined: {}".format(*map(str, error.args)))
    except UndecidedError as error:
        return Judgement("undecided", str(error))


def truth_at(formula: Term, values: Point) -> bool | Literal["undefined", "undecided"]:
    """What `judge` finds, without the cost of explaining it."""
    try:
        return _truth(formula, values)
    except _UndefinedError:
        return "undefined"
    except UndecidedError:
        return "undecided"


def is_undefined(term: Term, values: Point) -> bool:
    """Whether it is known to have no value."""
    try:
        with suppress(UndecidedError):
            _value(term, values)
    except _UndefinedError:
        return True
    return False


def approximate(term: Term, values: Point) -> Fraction | None:
    """The value if it is rational, else 18 digits or more of it. None if it has no value."""
    try:
        return near(_value(term, values))
    except (_UndefinedError, UndecidedError):
        return None


def _truth(node: Term, values: Point) -> bool:
    op, args = node.op, node.args
    if op in RELATIONS:
        left, right = _value(args[0], values), _value(args[1], values)
        if isinstance(left, Real) or isinstance(right, Real):
            return RELATIONS[op](sign(left - right), 0)
        return RELATIONS[op](left, right)
    match op:
        case "and":
            return all(_truth(part, values) for part in args)
        case "or":
            return any(_truth(part, values) for part in args)
        case "not":
            return not _truth(args[0], values)
        case "implies":
            return not _truth(args[0], values) or _truth(args[1], values)
        case "integer":
            return _whole(_value(args[0], values)) is not None
        case "exists":
            return _exists(args[0], values)
        case "forall" | "always":  # each instance is tried, since any may be undefined
            return False not in [_truth(args[0], point) for point in _instances(node, values)]
        case "flag":
            return _value(node, values) != 0
        case "true" | "false":
            return op == "true"
    raise InputError(f"'{node}' stands where a statement is needed")


def _value(node: Term, values: Point) -> Value:
    op = node.op
    if op == "number":
        top, bottom = node.value.as_integer_ratio()
        return top if bottom == 1 else node.value
    if node.name:
        return _look_up(node.name, values)
    if op == "ite":
        return _value(node.args[1 if _truth(node.args[0], values) else 2], values)
    if op == "call":
        return _call(node, values)
    if op in BINDERS:
        return {"integral": _integral, "limit": _limit}.get(op, _repeated)(node, values)
    if op in AS_WRITTEN:
        raise InputError(f"{node} has no value here: only for_all and prove can speak of it")
    if op == "oo":
        raise InputError("infinity is no number")
    args: list[Any] = [_value(argument, values) for argument in node.args]
    result: Value
    match op:
        case "add" | "mul" | "sub":
            result = reduce(getattr(operator, op), args)
        case "neg":
            result = -args[0]
        case "div":
            if sign(args[1]) == 0:
                raise _UndefinedError(node, "the divisor is 0")
            irrational = isinstance(args[0], Real) or isinstance(args[1], Real)
            result = Real("div", tuple(args)) if irrational else Fraction(*args)
        case "min" | "max":
            result = _extreme(args, 1 if op == "max" else -1)
        case "pow":
            result = _power(node, *args)
        case "pi" | "e":
            result = _PI if op == "pi" else Real("exp", (1,))
        case _ if node.is_formula:
            raise InputError(f"'{node}' stands where a number is needed")
        case _:
            result = _function(node, *args)
    return result


def _extreme(values: list[Value], side: int) -> Value:
    return reduce(lambda a, b: b if sign(b - a) == side else a, values)


def _look_up(name: str, values: Point) -> Value:
    if name not in values:
        raise InputError(f"{name} has no value")
    value: object = values[name]
    if type(value) is int or type(value) is Real:
        return value
    if type(value) is Fraction and type(value.numerator) is type(value.denominator) is int:
        return value  # not one with NumPy integers inside, which overflow
    if isinstance(value, Term):
        return _value(value, {})
    if isinstance(value, Root):
        return Real("root", detail=value)
    if isinstance(value, Table):
        raise UndecidedError(f"{name} is a function")
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    raise bad(name, value, "an integer or a Fraction, since floats decide nothing")


def _call(node: Term, values: Point) -> Value:
    arguments = [_value(argument, values) for argument in node.args[1:]]
    if None in map(_whole, arguments[: len(indices_of(node))]):
        raise _UndefinedError(node, "an index is not a whole number")
    table = table_of(node, values)
    with suppress(_UndefinedError):  # a fault of the table, and not of the statement
        for key, value in table.entries:
            if all(sign(a - _value(k, {})) == 0 for a, k in zip(arguments, key, strict=True)):
                return _value(value, {})
        if table.otherwise is not None:
            return _value(table.otherwise, dict(zip(table.parameters, arguments, strict=True)))
    raise UndecidedError(f"{node} has no value")


def _whole(value: Value) -> int | None:
    below = floor(value)
    return below if sign(value - below) == 0 else None


def _function(node: Term, *args: Value) -> Value:
    op, record, x = node.op, FUNCTIONS[node.op], args[0]
    named = dict(zip("xy", args, strict=False))
    if record.outside and not _truth(parse(record.domain), named):
        raise _UndefinedError(node, record.outside)
    if record.means:
        return _value(parse(record.means), named)
    if op in ("factorial", "binomial"):
        args = tuple(map(floor, args))
    if not any(isinstance(a, Real) for a in args) and (exact := record.exact(*args)) is not None:
        return exact
    match op:
        case "abs":
            with suppress(UndecidedError):  # too close to 0 to have a known sign, but it has a size
                return -x if sign(x) < 0 else x
        case "floor" | "ceil":
            return floor(x) if op == "floor" else -floor(-x)
        case "sqrt":
            return _power(node, x, Fraction(1, 2))
        case "log2":
            return Real("div", (Real("log", (x,)), Real("log", (2,))))
    return Real(op, args)


def _power(node: Term, base: Value, exponent: Value) -> Value:
    side = sign(base)
    if side == 0:
        if sign(exponent) < 0:
            raise _UndefinedError(node, "0 has no negative power")
        return 0 if sign(exponent) else 1
    if side < 0:
        count = _whole(exponent)
        if count is None:
            raise _UndefinedError(node, "the base is negative and the exponent is no integer")
        return _power(node, -base, count) * (-1 if count % 2 else 1)
    if base == 1 or exponent == 0:
        return 1
    if not isinstance(base, Real) and not isinstance(exponent, Real):
        top, bottom, degree = base.numerator, base.denominator, exponent.denominator
        if degree == 2 and math.isqrt(top * bottom) ** 2 == top * bottom:
            top, bottom, degree = math.isqrt(top), math.isqrt(bottom), 1
        if (
            degree == 1
            and max(top, bottom).bit_length() * abs(exponent.numerator) <= MAX_EXACT_BITS
        ):
            return Fraction(top, bottom) ** exponent.numerator
    return Real("pow", (base, exponent))


def _ends(node: Term, values: Point) -> list[Value]:
    """The values of the ends that are finite."""
    ends = [_value(end, values) for end in node.args[2:] if not is_infinite(end)]
    if node.op not in ("integral", "limit") and None in map(_whole, ends):
        raise _UndefinedError(node, "an end is not a whole number")
    return ends


def _exists(node: Term, values: Point) -> bool:
    _ends(node, values)
    try:
        _value(node, values)
    except _UndefinedError:
        return False
    return True


def _oracle(values: Point) -> Oracle:
    def holds(formula: Term) -> bool:
        if not isinstance(truth := truth_at(formula, values), bool):
            raise UndecidedError(f"{formula} is {truth}")
        return truth

    return holds


def _limit(node: Term, values: Point) -> Value:
    _ends(node, values)
    if (value := limit_of(node, _oracle(values))) is None:
        raise _UndefinedError(node, "there is no finite limit")
    if not _oracle(values)(defined(value)):
        raise UndecidedError(f"{node} could not be evaluated")
    return _value(value, values)


def _improper(node: Term, values: Point, points: Iterable[Value]) -> NoReturn:
    """Shows it undefined at one of the points, or divergent. Its value is left to proofs."""
    body, bound = node.args[:2]
    for point in points:
        _value(body, {**values, bound.name: point})
    if not converges(node, _oracle(values)):
        raise _UndefinedError(node, "it does not converge")
    raise UndecidedError(f"{node} takes a proof, and cannot be evaluated")


def _instances(node: Term, values: Point) -> list[Point]:
    """The point with each value of the variable that the node binds."""
    ends = [*map(floor, _ends(node, values))]
    if len(ends) == 2 and ends[1] - ends[0] >= MAX_TERMS:
        raise UndecidedError(f"{node} has over {MAX_TERMS:,} terms")
    if len(ends) == 2:
        return [{**values, node.args[1].name: k} for k in range(ends[0], ends[1] + 1)]
    if node.args[2:] or not (weights := space_of(values).weights(node)):
        raise UndecidedError(f"{node} takes a proof, and cannot be evaluated")
    return [{**values, node.args[1].name: k} for k in weights]


def _repeated(node: Term, values: Point) -> Value:
    if OO in node.args:
        first = floor(_ends(node, values)[0])
        _improper(node, values, range(first, first + 8))
    parts = [_value(node.args[0], point) for point in _instances(node, values)]
    if node.op in ("maximum", "minimum"):
        if not parts:
            raise _UndefinedError(node, "its range is empty")
        return _extreme(parts, 1 if node.op == "maximum" else -1)
    if node.op == "expectation":
        parts = [*map(operator.mul, parts, space_of(values).probabilities)]
    join = operator.mul if node.op == "product" else operator.add
    while len(parts) > 1:  # in pairs, so that the result nests no deeper than it must
        parts = [reduce(join, parts[k : k + 2]) for k in range(0, len(parts), 2)]
    return parts[0] if parts else int(node.op == "product")


def _integral(node: Term, values: Point) -> Value:
    from .values.intervals import holds_on, hull

    body, bound = node.args[:2]
    regular = conjunction(eq(body, body), continuous(body, bound.name))
    names = [name for name in free_names(body) if name != bound.name]
    if len(ends := _ends(node, values)) < 2:
        step = 1 if OO in node.args[2:] else -1
        _improper(node, values, [ends[0] + step] if ends else [0])
    start, stop = ends
    _value(body, {**values, bound.name: (start + stop) * Fraction(1, 2)})  # it may raise
    if any(is_undefined(body, {**values, bound.name: end}) for end in ends):
        _improper(node, values, ())
    fixed = [_look_up(name, values) for name in names]
    box = {name: hull(enclose(value, 80)) for name, value in zip(names, fixed, strict=True)}
    box[bound.name] = hull(enclose(start, 80), enclose(stop, 80))
    if not holds_on(regular, box, boxes=400):
        raise UndecidedError(f"the integrand {body} is not evidently defined between the ends")
    if start == stop:
        return 0
    return Real("integral", (start, stop, *fixed), (body, (bound.name, *names)))


def _why(node: Term, values: Point) -> str:
    """Names the part of a false formula that is to blame, with the values of its sides."""
    if node.op == "and":
        return _why(next(part for part in node.args if not _truth(part, values)), values)
    if node.op == "implies":
        return _why(node.args[1], values)
    if node.op in QUANTIFIERS:
        body, bound = node.args[:2]
        point = next(point for point in _instances(node, values) if not _truth(body, point))
        place = {OUTCOME: "outcome", COORDINATE: "coordinate"}.get(bound.name, f"{bound} =")
        return f"at {place} {point[bound.name]}, {_why(body, point)}"
    if node.op == "or" and len(node.args) <= 3:
        return "; ".join(_why(part, values) for part in node.args)
    text = str(node)
    text = text if len(text) <= 200 else f"{text[:197]}..."
    if node.op not in RELATIONS:
        return f"{text} fails"
    try:
        left, right = side_by_side(*(_value(side, values) for side in node.args))
    except UndecidedError:
        return f"{text} fails; its sides are too large or too small to print"
    return f"{text} fails: the left side is {left} and the right side is {right}"
