"""Relates sums and products of the same terms over different ranges. Telescoping follows."""

from collections.abc import Iterator
from itertools import permutations

from ...kernel.calculus import Function
from ...kernel.domain import holds
from ...kernel.facts import FACTS
from ...kernel.normal import normal, rational
from ...kernel.proofs import Proof
from ...language.terms import OO, Term, apply, conjunction, eq, implies, indices_of, term
from ..rewriting import calls_in, outer
from ..steps import follows
from .instances import values_for
from .workspace import Workspace

_MAX_WRITTEN_OUT = 6
"""The most terms of a sum that is written out."""

_MAX_PEELED = 3
"""The most terms that are taken off one end, one by one."""


def about_range(space: Workspace, node: Term) -> None:
    """Writes a short sum or product out, and says when a longer one is empty."""
    a, b = node.args[2:]
    if b == OO:
        return
    count = rational(b - a + 1)
    if count is not None and count <= _MAX_WRITTEN_OUT:
        space.add(_without_last(space, node))
        return
    if space.shown(a <= b) is None:
        empty = implies(b < a, eq(node, int(node.op == "product")))
        if lemma := _by_laws(space, empty, _law(space, f"{node.op}-step", node)):
            space.add(lemma)
            space.signs.append(lemma)


def across_ranges(space: Workspace) -> Iterator[None]:
    """From now on, sums of the same terms over different ranges are related."""
    space.aligns = True
    yield


def _shift(space: Workspace, node: Term) -> None:
    """Numbers the terms of a sum as their lowest indices go."""
    offsets = [rational(i - node.args[1]) for call in calls_in(node) for i in indices_of(call)]
    least = min((c for c in offsets if c is not None and c.denominator == 1), default=0)
    if least and node.op == "sum" and space.is_new("shift", node):
        space.add(space.discharged(_law(space, "sum-shift", node, c=term(least))))


def as_exponentials(space: Workspace) -> Iterator[None]:
    """Writes each of the goal's products of positive factors as the exponential of a sum."""
    for node in outer(space.goal):
        if node.op == "product" and node.args[3] != OO and space.is_new("log", normal(node)):
            terms, point = (
                dict(zip("fuab", node.args, strict=True)),
                space.budget.new_unknown().name,
            )
            hint = FACTS["product-log"].instance(terms, point)
            if positive := space.inside(holds(hint.premises[0])):
                law = Proof("fact", hint.formula, (positive,), None, "product-log", terms, point)
                space.add(lemma := space.discharged(law))
                space.state(lemma.formula)
                yield


def align(space: Workspace) -> None:
    """Cuts the longer of two sums of the same terms, so that a part of it is the shorter."""
    formulas = [space.goal, *(part.formula for part in (*space.conditions, *space.lemmas.values()))]
    nodes = (n for formula in formulas for n in outer(formula) if n.op in ("sum", "product"))
    atoms = dict.fromkeys(normal(n) for n in nodes if n.args[3] != OO and calls_in(n.args[0]))
    monomials = {normal(g.of(m)) for g in space.functionals for m in g.monomials}
    fit = [n for n in atoms if n in monomials or (n.op == "product" and n not in space.frozen)]
    for node in fit:
        _shift(space, node)
    for node, other in permutations(fit, 2):
        alike = (node.op, *node.args[:2]) == (other.op, *other.args[:2])
        if alike and space.is_new("align", node, other):
            _cut(space, node, other)


def _cut(space: Workspace, node: Term, other: Term) -> None:
    (a, b), (c, d) = node.args[2:], other.args[2:]
    above, below = rational(b - d), rational(c - a)
    if above is not None and 0 < above <= _MAX_PEELED and below is not None:
        space.add(_without_last(space, node))
    elif node.op == "product":
        return
    elif above == 0 and below is not None and 0 < below <= _MAX_PEELED:
        space.add(_around(space, node, a))
    elif above != 0 and below == 0 and space.shown((a - 1 <= d) & (d <= b)):
        _split(space, node, d)
    elif above == 0 and below != 0 and space.shown((a <= c) & (c <= b + 1)):
        _split(space, node, normal(c - 1))


def single_terms(space: Workspace) -> None:
    """Takes out of a sum each of its terms that the goal has by itself."""
    for group in space.functionals:
        for body in list(group.stated.values()) if group.template.op == "sum" else ():
            node = group.of(body)
            stated = [space.goal, *(part.formula for part in space.conditions)]
            ground = [n for formula in stated for n in outer(formula) if n.op == "call"]
            for index in values_for(node, ground) if calls_in(body) else ():
                if space.is_new("term", normal(node), index) and (
                    lemma := _around(space, node, index)
                ):
                    space.add(lemma)
                    space.state(lemma.formula)


def _law(space: Workspace, name: str, node: Term, **terms: Term) -> Proof:
    return space.fact(name, **{**dict(zip("fuab", node.args, strict=True)), **terms})


def _by_laws(space: Workspace, formula: Term, *laws: Proof) -> Proof | None:
    """What follows from some laws, once their ends are shown to be whole."""
    guards = (part for law in laws for part in outer(law.formula.args[0]) if part.op == "integer")
    whole = space.shown(conjunction(*guards))
    return None if whole is None else space.discharged(follows(formula, [*laws, *whole]))


def _without_last(space: Workspace, node: Term) -> Proof | None:
    body, k, a, b = node.args
    law = _law(space, f"{node.op}-step", node)
    if (count := rational(b - a + 1)) is not None and count <= 0:
        return _by_laws(space, eq(node, int(node.op == "product")), law)
    rest, last = apply(node.op, body, k, a, normal(b - 1)), Function(body, k)(b)
    value = rest + last if node.op == "sum" else rest * last
    return _by_laws(space, implies(a <= b, eq(node, value)), law)


def _around(space: Workspace, node: Term, index: Term) -> Proof | None:
    """The sum as the terms before an index, the term there, and those after it."""
    body, k, a, b = node.args
    ends = (a, normal(index - 1)), (normal(index + 1), b)
    before, after = (apply("sum", body, k, *pair) for pair in ends)
    laws = _law(space, "sum-split", node, b=index, c=b), _law(space, "sum-step", node, b=index)
    value = before + Function(body, k)(index) + after
    return _by_laws(space, implies((a <= index) & (index <= b), eq(node, value)), *laws)


def _split(space: Workspace, node: Term, last: Term) -> None:
    if space.is_new("split", normal(node)):
        lemma = space.discharged(_law(space, "sum-split", node, b=last, c=node.args[3]))
        space.add(lemma)
        space.state(lemma.formula)
