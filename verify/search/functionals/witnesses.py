"""Looks for a finite model: short families, a few outcomes and a few coordinates."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice, product

from ...kernel.domain import conjuncts, holds
from ...kernel.evaluate import Point, truth_at
from ...kernel.facts import FACTS
from ...kernel.finite_models import Space, in_model
from ...kernel.values.reals import UndecidedError
from ...language.printing import COORDINATE, OUTCOME
from ...language.terms import (
    BINDERS,
    FALSE,
    Term,
    conjunction,
    free_names,
    indices_of,
    is_elementary,
    is_infinite,
    substitute,
    subterms,
    term,
    variable,
)
from ..budget import QUERY
from ..descent import descend, scatter
from ..points import Region, Values
from ..refine import PLAIN, Refinement
from ..rewriting import calls_in
from ..steps import assumed
from ..tactics.task import Known
from .reduction import Reduction
from .unrolling import TooLargeError, Unrolling, has_endless, is_endless

_SIZES = tuple(map(Fraction, (2, 1, 3, 0, 4)))
_LARGER_SIZES = (6, 30, 1000, 10**12)
_HALF, _THIRD = Fraction(1, 2), Fraction(1, 3)
_DISTRIBUTIONS = (
    (_HALF, _HALF),
    (Fraction(1),),
    (Fraction(1, 10), Fraction(9, 10)),
    (_THIRD, _THIRD, _THIRD),
    (Fraction(1, 4),) * 4,
    (Fraction(1, 1000), Fraction(999, 1000)),
)
_DIMENSIONS = (2, 1, 2, 3, 2, 2)

_SAMPLED_SHAPES, _SOLVED_SHAPES, _SCATTERED_SHAPES = 2, 10, 3
_SAMPLES, _EXAMPLES = 12, 4
_PLAINEST = tuple(map(Fraction, (1, 0, -1, 2)))
_MAX_SIMPLIFIED = 16
_MAX_CHOICES = 400
"""The most ways to choose the sizes that are looked at."""

_MAX_PROOFS = 8
"""The most models in which a condition on infinitely many values is put to the proof."""

_FOR_ONE_PROOF = 0.02  # a share of the whole budget


@dataclass(frozen=True)
class _Shape:
    """The statement at some sizes."""

    sizes: dict[str, Fraction]
    unrolling: Unrolling
    known: Known
    region: Region


class FiniteModels:
    """Looks for values at which the conditions hold and the goal does not."""

    def __init__(
        self, known: Known, goal: Term, try_at: Sequence[Point], reduction: Reduction
    ) -> None:
        stated = (p for p in known if not p.hint or p.hint.fact not in FACTS)
        self.conditions = sorted((p.formula for p in stated), key=has_endless)
        self.goal, self.try_at, self.reduction = goal, try_at, reduction
        self.budget = reduction.budget
        self.formulas = [goal, *self.conditions]
        self.proofs_left = _MAX_PROOFS
        self._shapes: list[_Shape] = []
        self._coming = self._all_shapes()

    def by_sampling(self) -> Point | None:
        """A model among a few plain points, with no solver."""

        def points(shape: _Shape) -> Iterator[Values]:
            yield from self._constant(shape) if self.goal == FALSE else ()
            yield from shape.region.samples(_SAMPLES)

        return self._first(_SAMPLED_SHAPES, points)

    def examples(self) -> list[Point]:
        """Some models of the conditions, at the sizes that sampling has used."""
        found: list[Point] = []
        if any(node.op == "always" and is_endless(node) for node in subterms(*self.conditions)):
            return found  # it was written out at a few values only
        for shape in self._shapes[:_SAMPLED_SHAPES]:
            for values in islice(shape.region.samples(_SAMPLES), _EXAMPLES):
                with suppress(UndecidedError):
                    found += filter(None, [self._model(shape, values, total=False)])
        return found

    def by_solving(self) -> Point | None:
        """A model that the solver finds."""

        def points(shape: _Shape) -> Iterator[Values]:
            yield from shape.region.samples(_SAMPLES)
            yield from self._constant(shape)
            found = Refinement(shape.known, shape.region.goal, self.budget).run(
                PLAIN, 4, QUERY // 4
            )
            yield from [found] if isinstance(found, dict) else ()

        return self._first(_SOLVED_SHAPES, points)

    def far_out(self) -> Point | None:
        """A model at an extreme scale, or downhill from one."""

        def points(shape: _Shape) -> Iterator[Values]:
            found = scatter(shape.region, self.budget)
            yield from found[-1:]
            yield from filter(None, [descend(shape.region, found, self.budget)])

        return self._first(_SCATTERED_SHAPES, points)

    def _constant(self, shape: _Shape) -> Iterator[Values]:
        """Points at which each function is 0 or is 1. They meet many conditions."""
        names = [unknown.name for unknown in shape.unrolling.unknowns]
        for value in (0, 1):
            fixed = dict.fromkeys(names, term(value))
            conditions = substitute(conjunction(*shape.region.conditions), fixed)
            for sample in islice(Region(assumed(conditions), FALSE).samples(_SAMPLES), 2):
                yield shape.region.completed({**sample, **dict.fromkeys(names, Fraction(value))})

    def _first(self, count: int, points: Callable[[_Shape], Iterable[Values]]) -> Point | None:
        for place in range(count):
            self._shapes += islice(self._coming, int(place == len(self._shapes)))
            for shape in self._shapes[place : place + 1]:
                for values in islice(filter(shape.region.fails_at, points(shape)), 3):
                    short = values if self.goal == FALSE else _plainer(shape.region, values)
                    if (point := self._replayed(shape, short)) is not None:
                        return point
        return None

    def _replayed(self, shape: _Shape, values: Values) -> Point | None:
        """The model, if the statement as it was written fails there."""
        endless = any(map(has_endless, self.conditions))
        for total in dict.fromkeys((endless, True)):
            with suppress(UndecidedError):
                point = self._model(shape, values, total=total)
                if point is None or truth_at(self.goal, point) not in (False, "undefined"):
                    continue
                if all(self._is_met(condition, point) for condition in self.conditions):
                    return point
        return None

    def _model(self, shape: _Shape, values: Values, *, total: bool) -> Point | None:
        functions = {function.name for function in shape.unrolling.heads}
        names = [name for name in free_names(*self.formulas) if name not in functions]
        numbers = {name: {**values, **shape.sizes}.get(name, Fraction(0)) for name in names}
        tables = shape.unrolling.model({**values, **numbers}, total=total)
        return None if tables is None else {**numbers, **tables}

    def _is_met(self, condition: Term, point: Point) -> bool:
        if (truth := truth_at(condition, point)) != "undecided" or is_elementary(condition):
            return truth is True
        there = in_model(holds(condition), point)
        if self.proofs_left > 0 and not free_names(there):
            with self.budget.at_most(_FOR_ONE_PROOF):
                if self.reduction.prove((), holds(there)):
                    return True
        self.proofs_left -= 1
        return False

    @cached_property
    def _counts(self) -> list[str]:
        """The unknowns on which the ends of ranges and the indices depend."""
        nodes = [node for node in subterms(*self.formulas) if not is_elementary(node)]
        places = [
            end for n in nodes if n.op in BINDERS for end in n.args[2:] if not is_infinite(end)
        ]
        places += [index for node in nodes if node.op == "call" for index in indices_of(node)]
        functions = {call.args[0].name for call in calls_in(*nodes)}
        free = set(free_names(*self.formulas)) - functions
        return [name for name in free_names(*places) if name in free]

    def _sizes(self) -> Iterator[dict[str, Fraction]]:
        """Values of those unknowns that the plain conditions allow, small ones first."""
        names = self._counts
        plain = [condition for condition in self.conditions if is_elementary(condition)]
        own = [condition for condition in plain if set(free_names(condition)) <= set(names)]
        asked = ({n: p[n] for n in names} for p in self.try_at if all(n in p for n in names))
        choices = sorted(
            islice(product(_SIZES[: 5 if len(names) < 4 else 2], repeat=len(names)), _MAX_CHOICES),
            key=lambda choice: sum(map(_SIZES.index, choice)),
        )
        small = [dict(zip(names, choice, strict=True)) for choice in choices]
        if self.goal != FALSE:  # an index that need not be whole leaves the goal undefined
            small[2:2] = [{**small[0], name: _HALF} for name in names]
        options: Iterable[Point] = chain(asked, small, self._solved_sizes(plain))
        for sizes in options:
            exact = {name: value for name, value in sizes.items() if isinstance(value, Fraction)}
            if exact == sizes and all(truth_at(condition, exact) is True for condition in own):
                yield exact

    def _solved_sizes(self, plain: list[Term]) -> Iterator[Values]:
        for most in _LARGER_SIZES if self._counts else ():
            small = [abs(variable(name)) <= most for name in self._counts]
            found = Refinement(assumed(conjunction(*plain, *small)), FALSE, self.budget).run(
                PLAIN, 4
            )
            if isinstance(found, dict):
                yield {name: found[name] for name in self._counts}
                return

    def _all_shapes(self) -> Iterator[_Shape]:
        hidden = {name for call in calls_in(*self.formulas) for name in free_names(call)}
        spaces = dict.fromkeys(
            Space(p if OUTCOME in hidden else (Fraction(1),), d if COORDINATE in hidden else 1)
            for p, d in zip(_DISTRIBUTIONS, _DIMENSIONS, strict=True)
        )
        degrees = (1, 0, 2) if any(map(has_endless, self.conditions)) else (0,)
        sizes = list(islice(self._sizes(), 5))
        options = product(enumerate(sizes), enumerate(spaces), enumerate(degrees))
        for (_, size), (_, space), (_, degree) in sorted(options, key=_rank):
            for constant in (False, True):
                with suppress(TooLargeError):
                    yield from filter(None, [self._shape(size, space, degree, constant)])
                    break

    def _shape(
        self, sizes: dict[str, Fraction], space: Space, degree: int, constant: bool
    ) -> _Shape | None:
        numbers = {name: term(value) for name, value in sizes.items()}
        goal, *conditions = (substitute(f, numbers) for f in (holds(self.goal), *self.conditions))
        unrolling = Unrolling([*conditions, goal], space, degree, constant=constant)
        finite = [unrolling.of(c) for c in conditions if not has_endless(c)]
        plain = unrolling.of(goal)
        endless = [unrolling.of(c) for c in conditions if has_endless(c)]
        stated = conjuncts(conjunction(*finite, *endless, *unrolling.congruences()))
        if FALSE in stated:
            return None
        known = assumed(conjunction(*dict.fromkeys(stated)))
        return _Shape(sizes, unrolling, known, Region(known, plain))


def _plainer(region: Region, values: Values) -> Values:
    """A counterexample with as many small whole numbers as it easily takes."""
    for name in list(values)[:_MAX_SIMPLIFIED]:
        for number in _PLAINEST:
            moved = region.repaired({**values, name: number})
            if values[name] == number or (_is_false(region, moved) and (values := moved)):
                break
    return region.simplified(values)


def _is_false(region: Region, values: Values) -> bool:
    return truth_at(region.goal, values) is False and region.fails_at(values)


def _rank(option: tuple[tuple[int, object], ...]) -> int:
    return sum(place for place, _ in option)
