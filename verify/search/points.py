"""Points that satisfy some conditions: from a solver's model, at edges and at extreme scales."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice

from ..kernel.domain import RESERVED
from ..kernel.evaluate import approximate, truth_at
from ..kernel.facts import FACTS
from ..kernel.proofs import Proof
from ..kernel.values.reals import Root
from ..language.terms import (
    BINDERS,
    COMPARISONS,
    Term,
    apply,
    eq,
    free_names,
    substitute,
    subterms,
    term,
    variable,
)
from .guesses.solving import isolated, solved_for
from .steps import rounded, value_of

Number = Fraction | bool | Term | Root
Values = dict[str, Number]

_PLAIN, _SHARES = (
    [Fraction(x).as_integer_ratio() for x in numbers.split()]
    for numbers in ("0 1 2 1/2 3 1/4 4 1/10 10 3/4 5 3/2", "0 1 1/2 1/4 3/4 1/10 9/10")
)


class Region:
    """Where some conditions hold, and a goal that may fail there."""

    def __init__(self, known: Sequence[Proof], goal: Term) -> None:
        self.goal = goal
        self.conditions = [
            p.formula
            for p in known
            if p.rule not in ("hint", "fact") and (p.rule == "assumed" or not _binds(p.formula))
        ]
        own = (p for p in known if p.hint and p.hint.fact not in FACTS and not p.hint.premises)
        self.hints = [p.formula for p in own]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The unknowns."""
        return free_names(*self.conditions, self.goal, *self.hints)

    @cached_property
    def flags(self) -> set[str]:
        """The Boolean unknowns."""
        nodes = subterms(*self.conditions, self.goal, *self.hints)
        return {node.name for node in nodes if node.op == "flag"}

    @cached_property
    def is_slow(self) -> bool:
        """Whether testing a point takes a sum, an integral or a limit."""
        return any(map(_binds, (self.goal, *self.conditions)))

    @cached_property
    def defies_evaluation(self) -> bool:
        """Whether the goal has no exact value at a first point, as with a convergent series."""
        first = islice(self.samples(10), int(self.is_slow))
        return any(truth_at(self.goal, point) == "undecided" for point in first)

    @cached_property
    def integers(self) -> set[str]:
        """The unknowns that are whole numbers."""
        return {c.args[0].name for c in self.conditions if c.op == "integer"}

    @cached_property
    def definitions(self) -> dict[str, Term]:
        """Unknowns that equations fix, as terms in the others."""
        found: dict[str, Term] = {}
        for condition in self.conditions:
            if condition.op == "eq" and len(found) < 12:
                sides = (substitute(side, found) for side in condition.args)
                for name, value in islice(self._solutions(*sides), 1):
                    found = {k: substitute(v, {name: value}) for k, v in found.items()}
                    found[name] = value
        return found

    def _solutions(self, left: Term, right: Term) -> Iterator[tuple[str, Term]]:
        """Unknowns that an equation gives. One that stands alone keeps its value as written."""
        lone = {a.name: b for a, b in ((left, right), (right, left)) if a.name not in free_names(b)}
        for name in sorted(
            free_names(left, right), key=lambda n: (n in self.integers, n not in lone)
        ):
            if (value := lone[name] if name in lone else isolated(left - right, name)) is not None:
                yield name, value

    @cached_property
    def edges(self) -> dict[str, list[tuple[Term, Term]]]:
        """For each unknown, pairs (slope, root) such that slope*(unknown - root) >= 0."""
        found: dict[str, list[tuple[Term, Term]]] = {name: [] for name in self.names}
        for condition in self.conditions:
            if condition.op in COMPARISONS and condition.op not in ("eq", "ne"):
                small, large = condition.args[:: 1 if condition.op in ("lt", "le") else -1]
                for name in free_names(condition):
                    if linear := solved_for(large - small, name):
                        found[name].append(linear)
        return found

    def contains(self, point: Values) -> bool:
        """Whether the conditions hold there."""
        return all(_is_met(condition, point) for condition in self.conditions)

    def fails_at(self, point: Values) -> bool:
        """Whether the point is a counterexample."""
        return (
            self.contains(point)
            and truth_at(self.goal, point) in (False, "undefined")
            and all(truth_at(eq(v, v), {}) is True for v in point.values() if isinstance(v, Term))
            and not any(truth_at(hint, point) is False for hint in self.hints)
        )

    def completed(self, point: Mapping[str, Number]) -> Values:
        """The point with a value for each unknown, and for no other."""
        zero = Fraction(0)
        return {n: point.get(n, False if n in self.flags else zero) for n in self.names}

    def repaired(self, point: Values) -> Values:
        """The point with the unknowns that equations fix set right."""
        if not self.definitions:
            return point
        terms = {k: term(v) for k, v in point.items() if isinstance(v, Fraction | Term)}
        fixed = {k: substitute(v, terms) for k, v in self.definitions.items()}
        return {**point, **{k: exactly(v) for k, v in fixed.items() if not free_names(v)}}

    def counterexample_near(self, model: Mapping[str, Number]) -> Values | None:
        """A counterexample at a solver's model, or close to it."""
        point = self.completed({name: _radical(value) for name, value in model.items()})
        if self.fails_at(point):
            return point
        if self.definitions and self.fails_at(point := self.repaired(point)):
            return point
        return None

    def simplified(self, point: Values) -> Values:
        """A counterexample with numbers as short as they can easily be made."""
        for name in [n for n in point if n not in self.flags and RESERVED not in n][:12]:
            value = approximate(variable(name), point)
            if value is None or (value == point[name] and _length(value) <= 4):
                continue
            shorter = [Fraction(round(value)), *(value.limit_denominator(k) for k in (4, 10))]
            for short in [*shorter, *(rounded(value, digits) for digits in (1, 2, 3, 4, 6, 9, 13))]:
                moved = self.repaired({**point, name: short})
                longer = value == point[name] and _length(short) > _length(value)
                if not longer and self.fails_at(moved):
                    point = moved
                    break
        return point

    def limits(self, name: str, point: Values) -> tuple[Fraction | None, Fraction | None]:
        """About the least and the most that an unknown can be, given the values so far."""
        lows: list[Fraction] = []
        highs: list[Fraction] = []
        for slope, root in self.edges[name]:
            if all(other in point for other in free_names(slope, root)):
                side, end = (
                    approximate(x, point) if free_names(x) else _constant(x) for x in (slope, root)
                )
                if side and end is not None and _length(end) < 2000:
                    (lows if side > 0 else highs).append(end)
        return max(lows, default=None), min(highs, default=None)

    def lowest(self) -> Iterator[Values]:
        """The first sample, with each unknown in turn at its least value if it has one."""
        for point in islice(self.samples(10), 1):
            for name in self.names:
                low = self.limits(name, point)[0]
                if low is not None and self.contains(moved := self.repaired({**point, name: low})):
                    yield (point := moved)

    def samples(self, tries: int, *, extreme: bool = False) -> Iterator[Values]:
        """Distinct points of the region, plain ones first. The same ones every time."""
        rng, seen = random.Random(int(extreme)), set()
        for attempt in range(tries):
            point: Values = {}
            order = [name for name in self.names if name not in self.definitions]
            rng.shuffle(order)
            for name in order:
                if name in self.flags:
                    point[name] = rng.random() < 0.5
                    continue
                wildness = 2 if extreme else int(attempt >= tries // 2)
                low, high = self.limits(name, point)
                value = _draw(rng, low, high, wildness)
                if self.is_slow and name in self.integers:  # it may count terms
                    value = min(value, Fraction(max(low or 0, 0) + rng.choice((20, 50, 200))))
                point[name] = Fraction(math.ceil(value)) if name in self.integers else value
            point = self.repaired(self.completed(point))
            if (key := tuple(point.values())) not in seen:
                seen.add(key)
                if self.contains(point):
                    yield point


@lru_cache(maxsize=4096)
def _constant(node: Term) -> Fraction | None:
    return approximate(node, {})


def _is_met(condition: Term, point: Values) -> bool:
    return _is_true(condition, tuple((n, point[n]) for n in free_names(condition) if n in point))


@lru_cache(maxsize=16384)
def _is_true(formula: Term, point: tuple[tuple[str, Number], ...]) -> bool:
    return truth_at(formula, dict(point)) is True


@lru_cache(maxsize=4096)
def _binds(formula: Term) -> bool:
    return any(node.op in BINDERS for node in subterms(formula))


def _draw(rng: random.Random, low: Fraction | None, high: Fraction | None, wild: int) -> Fraction:
    digit, zeros = rng.choice((1, 2, 5)), rng.choice((1, 2, 3, 4, 6, 9, 12, 20, 40, 100))
    tiny, huge = (digit, 10**zeros), (10**zeros, digit)  # pairs: only one becomes a fraction
    if low is not None and high is not None:
        shares = [rng.choice(_SHARES), (rng.randrange(100), 100), tiny, (huge[0] - digit, huge[0])]
        value = low + (high - low) * Fraction(*rng.choice(shares[: (1, 2, 4)[wild]]))
    else:
        scale = rng.randrange(1, 100), 10 ** (1 - rng.randrange(-2, 2))
        sizes = [rng.choice(_PLAIN), scale, tiny, huge, huge]
        size, sign = Fraction(*rng.choice(sizes[: (1, 2, 5)[wild]])), rng.choice((1, 1, -1))
        value = low + size if low is not None else high - size if high is not None else sign * size
    irrational_edge = any(end is not None and _length(end) > 30 for end in (low, high))
    return rounded(value, 12 if wild == 2 else 4) if irrational_edge else value


def _length(value: Fraction) -> int:
    """About the number of digits."""
    return (value.numerator * value.denominator).bit_length() * 3 // 10 + 1


def exactly(constant: Term) -> Fraction | Term:
    """A constant as a fraction if it is one."""
    value = value_of(constant)
    if value is not None and truth_at(apply("eq", constant, value), {}) is True:
        return value
    return constant


def _radical(value: Number) -> Number:
    """A root of a quadratic, written with a square root."""
    if not isinstance(value, Root) or len(value.coefficients) != 3:
        return value
    c, b, a = map(Fraction, value.coefficients)
    centre = -b / (2 * a)
    root = apply("sqrt", centre**2 - c / a)
    if not centre:
        return root if value.index else -root
    return centre + root if value.index else centre - root
