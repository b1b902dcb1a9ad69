"""Formulas as they were written. Nothing is simplified, so ``u/u`` keeps its division.

========================  ======================================================================
operator                  meaning, and where it is defined
========================  ======================================================================
number, variable, pi, e   an exact rational; a real unknown; the two constants
add, mul, neg, sub        arithmetic; add and mul take any number of arguments
div                       the divisor is not 0
pow                       the base is positive; or it is 0 and the exponent is at least 0
                          (0^0 = 1); or it is negative and the exponent is an integer
log, exp, ...             as their records in ``functions`` say
min, max                  everywhere; they take any number of arguments
ite                       ite(condition, then, otherwise); only the branch taken must be defined
integral                  integral(body, variable, from, to); the body is defined and continuous
                          on the closed interval, or on the open one and the integral converges
sum, product              sum(body, variable, from, to); the ends are whole, the body is defined
                          at each whole number between, and if ``to`` is oo it converges
limit                     limit(body, variable, point), through the points where the body is
                          defined; there are such points arbitrarily near, and it is finite
maximum                   maximum(body, variable, from, to); as a finite sum, and from <= to
call                      call(function, arguments); its indices are whole
function                  an unknown function. Its ``value`` counts the arguments that are indices
expectation, inner        op(body, variable): a mean over all outcomes, or a sum over all
                          coordinates; the body is defined at each
forall                    forall(formula, variable, from, to); it is defined at each whole number
always                    always(formula, variable); it is defined at each real number
E, P, dot, norm, minimum  only as written: ``unknowns`` turns them into the operators above
oo                        no number: it and -oo stand only as such an end or point
exists                    the sum, product, integral or limit has a value. Only the kernel says so
lt, le, eq, ne, gt, ge    comparisons of two numbers
integer                   its argument is a whole number
flag, true, false         a Boolean unknown; the two constants
and, or, not, implies     read from the left: a part must be defined only if it is reached
========================  ======================================================================
"""

from __future__ import annotations

import numbers
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from typing import NoReturn

from ...algorithms.errors import InputError, bad, exact
from .functions import FUNCTIONS
from .printing import to_text

COMPARISONS = ("lt", "le", "eq", "ne", "gt", "ge")
CONNECTIVES = ("and", "or", "not", "implies")
QUANTIFIERS = ("forall", "always")
BINDERS = (
    *("integral", "sum", "product", "limit", "maximum", "minimum", "expectation", "inner"),
    *QUANTIFIERS,
)
"""Their arguments are a body, the variable that they bind in it, and the ends."""
AS_WRITTEN = ("E", "P", "dot", "norm", "minimum")
"""The operators that ``unknowns`` replaces. The kernel takes no term that still has one."""
CONSTANT_NAMES = ("e", "pi", "π", "oo", "inf", "True", "False")
_TRUTHS = frozenset(
    (*COMPARISONS, *CONNECTIVES, *QUANTIFIERS, "integer", "exists", "flag", "true", "false")
)
_ARITY: dict[str, int | None] = {
    **dict.fromkeys(("number", "variable", "flag", "pi", "e", "oo", "true", "false"), 0),
    **dict.fromkeys(("neg", "not", "integer", "exists"), 1),
    **{name: record.arity for name, record in FUNCTIONS.items()},
    **dict.fromkeys((*COMPARISONS, "sub", "div", "pow", "implies"), 2),
    **dict.fromkeys(("add", "mul", "min", "max", "and", "or")),
    **{"ite": 3, "integral": 4, "sum": 4, "product": 4, "limit": 3},
    **{"function": 0, "call": None, "E": 1, "P": 1, "norm": 1, "dot": 2},
    **{"maximum": 4, "minimum": 4, "forall": 4, "always": 2, "expectation": 2, "inner": 2},
}
_MAY_BE_INFINITE = {
    **{"neg": (0,), "sum": (3,), "product": (3,), "limit": (2,)},
    **dict.fromkeys(("integral", "forall"), (2, 3)),
}
_NO_NUMBER = (
    "infinity is no number: it can only be an end of an integral, the upper end of a sum or"
    " product, or the point of a limit"
)

_ZERO = Fraction(0)
_IN_USE: dict[object, Callable[[], Term | None]] = {}
"""A weak reference to each term, under its fields."""


@dataclass(frozen=True, slots=True, weakref_slot=True, init=False, repr=False, eq=False)
class Term:
    """A number-valued expression or a formula. ``==`` compares structure; `eq` states equality.

    Terms of the same structure are one object, so comparing or hashing them takes no time.
    """

    op: str
    args: tuple[Term, ...]
    name: str
    value: Fraction

    def __new__(
        cls, op: str, args: tuple[Term, ...] = (), name: str = "", value: Fraction | int = _ZERO
    ) -> Term:
        key = op, args, name, (0, 1) if value is _ZERO else value.as_integer_ratio()
        while (known := _IN_USE.get(key)) is None or (node := known()) is None:
            new = object.__new__(cls)
            object.__setattr__(new, "op", op)
            object.__setattr__(new, "args", args)
            object.__setattr__(new, "name", name)
            object.__setattr__(new, "value", value if value is _ZERO else exact("value", value))
            new._validate()
            # One indivisible step, so of two threads that make the same term, both get the first.
            _IN_USE.setdefault(key, weakref.ref(new, partial(_IN_USE.pop, key)))
        return node

    def _validate(self) -> None:
        arity = _ARITY[self.op]
        if len(self.args) != arity if arity is not None else not self.args:
            raise InputError(f"{self.op} takes {arity or 'one or more'} argument(s)")
        if bool(self.name) != (self.op in ("variable", "flag", "function")):
            raise InputError("an unknown needs a name, and nothing else may have one")
        if self.name in CONSTANT_NAMES:
            raise constant_error(self.name)
        for place, argument in enumerate(self.args):
            wanted = self.op in CONNECTIVES or (self.op in ("ite", "P", *QUANTIFIERS) and not place)
            if argument.is_formula != wanted:
                kind = "a statement" if wanted else "a number"
                raise InputError(f"'{argument}' stands where {kind} is needed")
            if (argument.op == "function") != (self.op == "call" and not place):
                raise InputError(f"'{argument}' stands both for a function and for a number")
            if is_infinite(argument) and (
                place not in _MAY_BE_INFINITE.get(self.op, ())
                or (argument.op == "neg" and self.op not in ("integral", "limit", "forall"))
            ):
                raise InputError(_NO_NUMBER)
        if self.op == "forall" and (self.args[2].op == "oo" or self.args[3] == -OO):
            raise InputError("the range of a forall runs upwards")
        if self.op in BINDERS and self.args[1].op != "variable":
            kind = "a variable of integration" if self.op == "integral" else "a variable"
            raise InputError(f"'{self.args[1]}' stands where {kind} is needed")

    @property
    def is_formula(self) -> bool:
        """Whether this is true or false, and not a number."""
        return self.op in _TRUTHS

    def __reduce__(self) -> tuple[type[Term], tuple[object, ...]]:
        return Term, (self.op, self.args, self.name, self.value)

    def __str__(self) -> str:
        return to_text(self)

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        """In an f-string a term is bracketed, so that it can be spliced into a statement."""
        return format(f"({self!s})" if self.args or self.op == "number" else str(self), spec)

    def __bool__(self) -> NoReturn:
        raise TypeError("a formula has no truth value in Python: write it as text, or use & | ~")

    def __add__(self, other: Operand) -> Term:
        return apply("add", self, other)

    def __radd__(self, other: Operand) -> Term:
        return apply("add", other, self)

    def __sub__(self, other: Operand) -> Term:
        return apply("sub", self, other)

    def __rsub__(self, other: Operand) -> Term:
        return apply("sub", other, self)

    def __mul__(self, other: Operand) -> Term:
        return apply("mul", self, other)

    def __rmul__(self, other: Operand) -> Term:
        return apply("mul", other, self)

    def __truediv__(self, other: Operand) -> Term:
        return apply("div", self, other)

    def __rtruediv__(self, other: Operand) -> Term:
        return apply("div", other, self)

    def __pow__(self, other: Operand) -> Term:
        return apply("pow", self, other)

    def __rpow__(self, other: Operand) -> Term:
        return apply("pow", other, self)

    def __neg__(self) -> Term:
        return apply("neg", self)

    def __abs__(self) -> Term:
        return apply("abs", self)

    def __lt__(self, other: Operand) -> Term:
        return apply("lt", self, other)

    def __le__(self, other: Operand) -> Term:
        return apply("le", self, other)

    def __gt__(self, other: Operand) -> Term:
        return apply("gt", self, other)

    def __ge__(self, other: Operand) -> Term:
        return apply("ge", self, other)

    def __and__(self, other: Term) -> Term:
        return conjunction(self, other)

    def __or__(self, other: Term) -> Term:
        return disjunction(self, other)

    def __invert__(self) -> Term:
        return apply("not", self)


Operand = Term | int | Fraction

PI, E, OO, TRUE, FALSE = Term("pi"), Term("e"), Term("oo"), Term("true"), Term("false")


def is_infinite(node: Term) -> bool:
    """Whether it is oo or -oo."""
    return node.op == "oo" or (node.op == "neg" and node.args[0].op == "oo")


@lru_cache(maxsize=65536)
def is_elementary(node: Term) -> bool:
    """Whether it has no unknown function, quantifier, maximum, expectation or inner product."""
    beyond = ("function", "maximum", "expectation", "inner", *QUANTIFIERS, *AS_WRITTEN)
    return node.op not in beyond and all(map(is_elementary, node.args))


def constant_error(name: str) -> InputError:
    """The error for a name that a formula would silently read as a constant."""
    return InputError(f"{name} is a constant, so it cannot name a variable or a value: rename it")


def term(value: Operand) -> Term:
    """A term, or an exact number as one. Floats are refused, because they decide nothing."""
    if isinstance(value, Term):
        return value
    if type(value) in (int, Fraction):
        return Term("number", (), "", value)
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Term("number", value=exact("operand", value))
    raise bad("operand", value, "a term, an integer or a Fraction")


def variable(name: str) -> Term:
    """A real unknown."""
    return Term("variable", name=name)


def variables(names: str) -> tuple[Term, ...]:
    """Real unknowns, from names with spaces between them."""
    return tuple(map(variable, names.split()))


def flag(name: str) -> Term:
    """A Boolean unknown."""
    return Term("flag", name=name)


def call(name: str, indices: Sequence[Term], arguments: Sequence[Term] = ()) -> Term:
    """A value of an unknown function, such as ``x[i]``, ``f(u)`` or ``f[i](u)``."""
    function = Term("function", name=name, value=Fraction(len(indices)))
    return Term("call", (function, *indices, *arguments))


def indices_of(node: Term) -> tuple[Term, ...]:
    """The arguments of a call that must be whole."""
    return node.args[1 : 1 + int(node.args[0].value)]


def apply(op: str, *operands: Operand) -> Term:
    """``op`` applied to terms or exact numbers."""
    return Term(op, tuple(map(term, operands)))


def eq(left: Operand, right: Operand) -> Term:
    """The statement that two numbers are equal."""
    return apply("eq", left, right)


def implies(premise: Term, conclusion: Term) -> Term:
    """The statement that ``conclusion`` holds wherever ``premise`` does."""
    return conclusion if premise == TRUE else apply("implies", premise, conclusion)


def conjunction(*formulas: Term) -> Term:
    """All of the formulas, flattened."""
    return _join("and", TRUE, formulas)


def disjunction(*formulas: Term) -> Term:
    """Any of the formulas, flattened."""
    return _join("or", FALSE, formulas)


def _join(op: str, unit: Term, formulas: tuple[Term, ...]) -> Term:
    parts = [
        part
        for formula in map(term, formulas)
        for part in (formula.args if formula.op == op else (formula,))
        if part.op != unit.op
    ]
    if len(parts) == 1 and parts[0].is_formula:
        return parts[0]
    return Term(op, tuple(parts)) if parts else unit


def subterms(*roots: Term) -> Iterator[Term]:
    """Each distinct subterm once, arguments first, in an order that never varies."""
    return iter(_visited(roots, {}))


def _visited(nodes: tuple[Term, ...], seen: dict[Term, None]) -> dict[Term, None]:
    for node in nodes:
        if node not in seen:
            if node.args:
                _visited(node.args, seen)
            seen[node] = None
    return seen


def free_names(*roots: Term) -> tuple[str, ...]:
    """The unknowns that nothing binds, in order of appearance."""
    if len(roots) == 1:
        return _free(roots[0])
    return tuple(dict.fromkeys(chain.from_iterable(map(_free, roots))))


@lru_cache(maxsize=65536)
def _free(node: Term) -> tuple[str, ...]:
    if node.op not in BINDERS:
        return (node.name,) if node.name else free_names(*node.args)
    body, bound, *ends = node.args
    inside = (name for name in _free(body) if name != bound.name)
    return tuple(dict.fromkeys((*inside, *free_names(*ends))))


def substitute(root: Term, values: Mapping[str, Term]) -> Term:
    """Replace free unknowns, all at once. A bound variable never captures a name."""
    if any(map(is_infinite, values.values())):
        raise InputError(_NO_NUMBER)
    done: dict[Term, Term] = {}

    def visit(node: Term) -> Term:
        if not node.args:
            return values.get(node.name, node) if node.name else node
        if node not in done:
            if node.op in BINDERS:
                done[node] = inside(node.op, *node.args)
            else:
                done[node] = Term(node.op, tuple(map(visit, node.args)))
        return done[node]

    def inside(op: str, body: Term, bound: Term, *ends: Term) -> Term:
        outer = [name for name in free_names(body) if name != bound.name]
        inner = {name: values.get(name, variable(name)) for name in outer}
        name, taken = bound.name, free_names(*inner.values())
        while name in taken:
            name += "_"
        moved = {key: values[key] for key in outer if key in values}
        body = substitute(body, {**moved, bound.name: variable(name)})
        return Term(op, (body, variable(name), *map(visit, ends)))

    return visit(root)
