"""Looks for a small model in which a step about families, means or vectors fails.

The step is written out for a few indices, outcomes and coordinates, and `sampling` does the rest.
That is far quicker than the prover's own search, and as little to be trusted.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product

from ..kernel.domain import conjuncts
from ..kernel.evaluate import Point, truth_at
from ..kernel.finite_models import Space
from ..kernel.values.reals import UndecidedError
from ..language.terms import (
    BINDERS,
    FALSE,
    Term,
    conjunction,
    free_names,
    indices_of,
    is_elementary,
    substitute,
    subterms,
    term,
)
from ..search.functionals.unrolling import TooLargeError, Unrolling, has_endless
from ..search.points import Region
from ..search.steps import assumed
from .sampling import can_sample, counterexample, is_identity

_SPACE = Space((Fraction(1, 6), Fraction(1, 3), Fraction(1, 2)), 2)
_ENDS, _INDICES = (2, 3, 4, 1), (1, 2, 3, 4)
_MOST_CHOICES = 64


@dataclass(frozen=True)
class WrittenOut:
    """A goal and its conditions at some sizes, as formulas about numbers."""

    sizes: dict[str, Fraction]
    unrolling: Unrolling
    goal: Term
    conditions: tuple[Term, ...]

    def seems_to_fail(self, generations: int) -> bool:
        """Whether the goal seems to fail somewhere under the conditions."""
        if not all(map(can_sample, self.conditions)):
            return False
        return counterexample(self.goal, self.conditions, generations, plain=False) is not None

    def model(self, names: Sequence[str], generations: int) -> Point | None:
        """Values of these unknowns at which it seems to, for the kernel to replay."""
        if (point := counterexample(self.goal, self.conditions, generations)) is None:
            return None
        solved = (condition for condition in self.conditions if not is_identity(condition))
        region = Region(assumed(conjunction(*solved)), self.goal)
        values = {**region.repaired(region.completed(point)), **self.sizes}
        functions = {function.name for function in self.unrolling.heads}
        numbers = {name: values.get(name, Fraction(1)) for name in names if name not in functions}
        with suppress(UndecidedError):
            if tables := self.unrolling.model({**values, **numbers}, total=True):
                return {**numbers, **tables}
        return None


def written_out(goal: Term, conditions: Sequence[Term]) -> WrittenOut | None:
    """The formulas at the first small sizes that the conditions allow, if there are any."""
    for sizes in islice(_sizes(goal, conditions), 2):
        numbers = {name: term(value) for name, value in sizes.items()}
        formulas = [substitute(each, numbers) for each in (goal, *conditions)]
        unrolling = Unrolling(formulas, _SPACE, 0, constant=False)
        with suppress(TooLargeError):
            plain = {each: unrolling.of(each) for each in sorted(formulas, key=has_endless)}
            said = conjunction(*(plain[each] for each in formulas[1:]), *unrolling.congruences())
            if FALSE not in (parts := tuple(dict.fromkeys(conjuncts(said)))):
                return WrittenOut(sizes, unrolling, plain[formulas[0]], parts)
    return None


def _sizes(goal: Term, conditions: Sequence[Term]) -> Iterator[dict[str, Fraction]]:
    """Values for the ends of ranges and for indices. Two indices differ, if they may."""
    nodes, free = list(subterms(goal, *conditions)), free_names(goal, *conditions)
    ends = free_names(*(e for n in nodes if n.op in BINDERS for e in n.args[2:]))
    indices = free_names(*(index for n in nodes if n.op == "call" for index in indices_of(n)))
    functions = {node.args[0].name for node in nodes if node.op == "call"}
    names = [name for name in free if name in (*ends, *indices) and name not in functions]
    options = [
        _ENDS if name in ends else _INDICES[place % 2 :] + _INDICES[: place % 2]
        for place, name in enumerate(names)
    ]
    own = [c for c in conditions if is_elementary(c) and set(free_names(c)) <= set(names)]
    for choice in islice(product(*options), _MOST_CHOICES):
        sizes = dict(zip(names, map(Fraction, choice), strict=True))
        if all(truth_at(condition, sizes) is True for condition in own):
            yield sizes
