"""Writes a statement out for small sizes, so that it is about finitely many numbers."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from ...kernel.evaluate import approximate, truth_at
from ...kernel.finite_models import SPACE, Space, Table, in_model
from ...kernel.normal import normal
from ...kernel.values.reals import Root
from ...language.printing import COORDINATE, OUTCOME
from ...language.terms import (
    BINDERS,
    FALSE,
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
    term,
    variable,
)
from ..points import Values, exactly
from ..rewriting import calls_in

MAX_TERMS = 40
"""The most terms of one sum."""

MAX_VALUES = 120
"""The most values of unknown functions."""

_MARK = "·"
"""Keeps the unknowns that are made up here apart from those of the statement."""

_MAX_STEPS = 20_000
_REALS = tuple(map(Fraction, ("0", "1", "-1", "1/2", "20", "-20")))
_BEYOND = 2
"""How far past the last index of the rest an endless range is written out."""


class TooLargeError(Exception):
    """The statement cannot be written out at these sizes."""


class Unrolling:
    """Gives each value of an unknown function an unknown of its own.

    A forall over infinitely many values is written out at a few. A function that it speaks of is
    a polynomial of the ``degree`` given, and a family is constant but for its first members.
    Where ranges are too long to write out, all functions can be made ``constant`` instead.
    """

    def __init__(
        self, formulas: Sequence[Term], space: Space, degree: int, *, constant: bool
    ) -> None:
        self.space, self.degree, self.constant = space, degree, constant
        self.heads = {call.args[0]: _head(call) for call in calls_in(*formulas)}
        self.entries: dict[Term, dict[tuple[Term, ...], Term]] = {f: {} for f in self.heads}
        self.unknowns: list[Term] = []
        self.rules: dict[Term, Term] = {}
        self.steps, self.last, self.beyond = 0, 1, False
        for formula in formulas:
            self._note_definition(formula, ())
        self.defined = set(self.rules)
        for function in (f for f in self.heads if constant and f not in self.rules):
            self.rules[function] = self._unknown()
        for node in filter(is_endless, subterms(*formulas)):
            for call in calls_in(node):
                if node.args[1].name in free_names(call) and call.args[0] not in self.rules:
                    self.rules[call.args[0]] = self._polynomial(self.heads[call.args[0]])

    def _note_definition(self, formula: Term, bound: tuple[Term, ...]) -> None:
        """A condition such as forall(f(u) = u^2, u) says what the function is."""
        if formula.op in QUANTIFIERS and (bound or is_endless(formula)):
            self._note_definition(formula.args[0], (*bound, formula.args[1]))
        elif formula.op == "eq" and bound and (call := formula.args[0]).op == "call":
            value, places = formula.args[1], self.heads[call.args[0]].args[1:]
            if sorted(call.args[1:], key=str) == sorted(bound, key=str):
                used = free_names(value, *self.rules.values())
                if call.args[0].name not in used and call.args[0] not in self.rules:
                    renamed = {a.name: p for a, p in zip(call.args[1:], places, strict=True)}
                    self.rules[call.args[0]] = substitute(value, renamed)

    def _polynomial(self, head: Term) -> Term:
        powers = [x**n for x in _real_arguments(head) for n in range(1, self.degree + 1)]
        constant = self._unknown()
        return (
            apply("add", constant, *(self._unknown() * x for x in powers)) if powers else constant
        )

    def _unknown(self) -> Term:
        if len(self.unknowns) >= MAX_VALUES:
            raise TooLargeError
        self.unknowns.append(variable(f"value{_MARK}{len(self.unknowns)}"))
        return self.unknowns[-1]

    def of(self, node: Term) -> Term:
        """The term or formula, without unknown functions."""
        self.steps += 1
        if self.steps > _MAX_STEPS:
            raise TooLargeError
        if is_elementary(node):
            truth = truth_at(node, {}) if node.is_formula and not free_names(node) else None
            return TRUE if truth is True else FALSE if truth is False else node
        if node.op == "call":
            return self._call(node.args[0], [normal(self.of(a)) for a in node.args[1:]])
        if node.op in BINDERS:
            return self._binder(node)
        if node.op == "exists":
            raise TooLargeError
        if node.op in ("and", "or", "implies"):
            return self._connective(node)
        return Term(node.op, tuple(map(self.of, node.args)))

    def _connective(self, node: Term) -> Term:
        if node.op == "implies":
            premise = self.of(node.args[0])
            return TRUE if premise == FALSE else implies(premise, self.of(node.args[1]))
        decisive, parts = FALSE if node.op == "and" else TRUE, []
        for part in node.args:
            parts.append(self.of(part))
            if parts[-1] == decisive:
                break
        return (conjunction if node.op == "and" else disjunction)(*parts)

    def _call(self, function: Term, arguments: list[Term]) -> Term:
        head, entries, key = self.heads[function], self.entries[function], tuple(arguments)
        numbers = [a.value for a in arguments[: int(function.value)] if a.op == "number"]
        if function in self.rules and key not in entries:
            far = self.beyond and any(abs(number) > self.last for number in numbers)
            if far or self.constant or function in self.defined or _real_arguments(head):
                named = {place.name: a for place, a in zip(head.args[1:], key, strict=True)}
                return self.of(substitute(self.rules[function], named))
        if key not in entries:
            entries[key] = self._unknown()
            if not self.beyond:
                self.last = max([self.last, *(int(abs(number)) for number in numbers)])
        return entries[key]

    def _binder(self, node: Term) -> Term:
        body, bound = node.args[:2]
        if node.op in ("integral", "limit") or (is_endless(node) and not node.is_formula):
            raise TooLargeError
        if self.constant and node.args[2:] and not is_endless(node):
            return self._long(node)
        weights = self.space.weights(node)
        before, self.beyond = self.beyond, self.beyond or is_endless(node)
        values = list(weights) or (self._range(node) if node.args[2:] else _REALS)
        parts = [self.of(substitute(body, {bound.name: term(value)})) for value in values]
        self.beyond = before
        if node.is_formula:
            return conjunction(*parts)
        if node.op == "expectation":
            parts = [weight * part for weight, part in zip(weights.values(), parts, strict=True)]
        if node.op == "maximum":
            return apply("max", *parts) if parts else 1 / term(0)
        op, unit = ("mul", 1) if node.op == "product" else ("add", 0)
        return apply(op, *parts) if parts else term(unit)

    def _long(self, node: Term) -> Term:
        """A range of any length. A forall or a maximum over it is tried at its ends."""
        body, (bound, first, last) = self.of(node.args[0]), node.args[1:]
        if node.op in ("sum", "product"):
            count = max(_whole_number(last) - _whole_number(first) + 1, 0)
            if bound.name in free_names(body):
                return Term(node.op, (body, bound, first, last))
            return count * body if node.op == "sum" else body**count
        ends = [substitute(body, {bound.name: end}) for end in (first, last)]
        return conjunction(*ends) if node.is_formula else apply("max", *ends)

    def _range(self, node: Term) -> Sequence[int]:
        far = self.last + _BEYOND
        ends = [None if is_infinite(end) else _whole_number(end) for end in node.args[2:]]
        first = min(-far, ends[1] or 0) if ends[0] is None else ends[0]
        last = max(far, first) if ends[1] is None else ends[1]
        if last - first >= MAX_TERMS:
            raise TooLargeError
        return range(first, last + 1)

    def congruences(self) -> Iterator[Term]:
        """That values are equal where their arguments turn out to be."""
        for entries in self.entries.values():
            for (a, x), (b, y) in combinations(entries.items(), 2):
                unequal = [(p, q) for p, q in zip(a, b, strict=True) if p != q]
                if all(free_names(p, q) for p, q in unequal):
                    yield implies(conjunction(*(eq(p, q) for p, q in unequal)), eq(x, y))

    def model(self, values: Values, *, total: bool) -> dict[str, Table | Space] | None:
        """The functions that these values describe. If ``total``, each has a value everywhere."""
        if any(isinstance(values.get(x.name), Root) for x in self.unknowns):
            return None
        numbers = {k: term(v) for k, v in values.items() if isinstance(v, Fraction | Term)}
        numbers = {**{x.name: term(0) for x in self.unknowns}, **numbers}
        found: dict[str, Table | Space] = {SPACE: self.space}
        defined = [function for function in self.rules if function in self.defined]
        for function in [*(f for f in self.heads if f not in defined), *defined]:
            head, rule = self.heads[function], self.rules.get(function, term(0) if total else None)
            entries = [
                (tuple(_at(a, numbers) for a in key), _at(x, numbers))
                for key, x in self.entries[function].items()
            ]
            plain = {x.name: variable(x.name.removesuffix(_MARK)) for x in head.args[1:]}
            if rule is not None:
                rule = substitute(in_model(rule, {**numbers, **found}), plain)
                rule = rule if function in defined else normal(rule)
                entries = [
                    entry for entry in entries if entry[1] != rule or function not in self.rules
                ]
            entries = sorted(dict(reversed(entries)).items(), key=_position)
            found[function.name] = Table(substitute(head, plain), tuple(entries), rule)
        return found


def is_endless(node: Term) -> bool:
    """Whether it binds a variable that takes infinitely many values."""
    if node.op == "always":
        return node.args[1].name not in (OUTCOME, COORDINATE)
    return node.op in BINDERS and any(map(is_infinite, node.args[2:]))


@lru_cache(maxsize=4096)
def has_endless(formula: Term) -> bool:
    """Whether it has a forall over infinitely many values."""
    return any(is_endless(node) and node.is_formula for node in subterms(formula))


def _head(call: Term) -> Term:
    """The function, applied to a variable for each argument."""
    count, places = len(indices_of(call)), []
    for place, argument in enumerate(call.args[1:]):
        letters, k = ("ijk", place) if place < count else ("uvw", place - count)
        hidden = next((h for h in (OUTCOME, COORDINATE) if argument.name.startswith(h)), None)
        places.append(variable(hidden or (letters[k] if k < 3 else f"{letters[0]}{k}") + _MARK))
    return Term("call", (call.args[0], *places))


def _real_arguments(head: Term) -> list[Term]:
    rest = head.args[1 + len(indices_of(head)) :]
    return [place for place in rest if place.name not in (OUTCOME, COORDINATE)]


def _whole_number(end: Term) -> int:
    value = None if free_names(end) else approximate(end, {})
    if value is None or value.denominator != 1:
        raise TooLargeError
    return int(value)


def _at(node: Term, numbers: Mapping[str, Term]) -> Term:
    return term(exactly(substitute(node, numbers)))


def _position(entry: tuple[tuple[Term, ...], Term]) -> list[Fraction]:
    return [approximate(argument, {}) or Fraction(0) for argument in entry[0]]
