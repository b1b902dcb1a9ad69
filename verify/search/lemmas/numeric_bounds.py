"""Bounds with rational coefficients, placed where a spurious model points."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...kernel.proofs import Proof
from ...language.terms import BINDERS, Term, apply, conjunction, eq, implies, term
from ..models import Model, is_constant
from ..steps import bracket, computed, follows, instances, rounded, same
from .constants import sharpen


def numeric_bounds(atoms: Sequence[Term], model: Model) -> Iterator[Proof]:
    """For each value that the model gets wrong, the simplest bound that rules it out."""
    for atom in atoms:
        if is_constant(atom):
            yield from sharpen(atom, model)
            continue
        values = [] if atom.op in BINDERS else [model.get(argument) for argument in atom.args]
        if not values or not all(map(_is_moderate, values)):
            continue
        for digits in (1, 2, 3, 5, 8):
            near = [rounded(value, digits) for value in values if value is not None]
            found = [b for b in _bounds(atom, near, digits + 2) if model.violates(b.formula)]
            if found:
                yield found[0]
                break


def _is_moderate(value: Fraction | None) -> bool:
    """Long numbers slow the solver down without counting towards its limit."""
    return value is not None and (not value or Fraction(1, 10**6) < abs(value) < 10**9)


def _bounds(atom: Term, near: Sequence[Fraction], digits: int) -> Iterator[Proof]:
    op, x, c = atom.op, atom.args[0], term(near[0])
    there = apply(op, *near)
    ends = bracket(there, digits)
    if ends is None or (op == "exp" and abs(near[0]) > 30):
        return
    low, high = ends
    known = computed((low < there) & (there < high))
    if not known:
        return
    if op == "log":
        above, below = instances("log-tangent", x=x, y=c), instances("log-tangent", x=c, y=x)
        yield follows(implies(x > 0, c * (atom - high) <= x - c), [above[0], *known])
        yield follows(implies(x > 0, x * (low - atom) <= c - x), [below[0], *known])
    elif op == "exp":
        below, above = instances("exp-tangent", x=x, y=c), instances("exp-tangent", x=c, y=x)
        yield follows(implies(x >= c - 1, atom >= low * (1 + x - c)), [below[0], *known])
        yield follows(atom * (1 + c - x) <= high, [above[0], *known])
    elif op == "erf":
        rising = [*instances("erf-increasing", x=x, y=c), *instances("erf-increasing", x=c, y=x)]
        step = implies(x >= c, atom > low) & implies(x <= c, atom < high)
        yield follows(step, [*rising, same(atom, there), *known])
    elif op in ("sin", "cos"):
        slope = instances("sin-cos-lipschitz", x=x, y=c)[op == "cos"]
        yield follows((atom > low - abs(x - c)) & (atom < high + abs(x - c)), [slope, *known])
    else:
        at = conjunction(*(eq(argument, v) for argument, v in zip(atom.args, near, strict=True)))
        yield follows(implies(at, (low < atom) & (atom < high)), [same(atom, there), *known])
