"""Takes a sum, an expectation or an inner product apart, into its values at monomials."""

from collections.abc import Callable, Iterator

from ...kernel.functionals import applied, is_functional
from ...kernel.normal import expand, factors, normal, rational, written
from ...language.terms import E, Term, apply, eq, free_names, substitute, term
from ..rewriting import outer
from ..steps import follows
from .ranges import about_range
from .workspace import ONE, Group, Workspace

_ZERO = term(0)
_MAX_PIECES = 24


def take_apart(space: Workspace, formula: Term) -> None:
    """Adds the laws for each functional in the formula, and for those that the laws bring in."""
    for node in outer(formula):
        if node.op == "product" and space.is_new("apart", normal(node)):
            about_range(space, node)
        if not space.is_open(node) or not space.is_new("apart", normal(node)):
            continue
        if (group := space.group(node)) is None:
            continue
        body = group.body(node)
        pieces = group.pieces(body)
        if len(pieces) == 1 and pieces[0][0] == ONE:
            _about_monomial(space, group, pieces[0][1])
        elif len(pieces) <= _MAX_PIECES:
            _expand(space, group, body, pieces)


def _expand(space: Workspace, group: Group, body: Term, pieces: list[tuple[Term, Term]]) -> None:
    rest, laws = _ZERO, []
    for factor, monomial in pieces or [(_ZERO, _ZERO)]:
        weight = _ZERO if rest == _ZERO else ONE
        laws.append(space.rule("linear", group, f=monomial, g=rest, p=factor, q=weight))
        rest = factor * monomial + rest
    values = [factor * group.of(monomial) for factor, monomial in pieces]
    value = apply("add", *values) if values else _ZERO
    space.add(follows(eq(group.of(body), value), [*laws, *group.whole]))


def _about_monomial(space: Workspace, group: Group, monomial: Term) -> None:
    node = group.of(monomial)
    if monomial == ONE and group.mass is not None:
        law = space.rule("mass", group)
        filled = space.shown(group.mass >= 0)
        value = law.formula.args[-1] if law.formula.op == "implies" else law.formula
        value = value if filled is None else eq(node, group.mass)
        space.add(follows(value, [law, *group.whole, *(filled or ())]))
        return
    if group.mass is None or (count := rational(group.mass)) is None or count > 0:
        group.monomials[monomial] = None
    if node.op == "sum":
        about_range(space, node)
    _exchange(space, group, monomial)


def _exchange(space: Workspace, group: Group, monomial: Term) -> None:
    """Brings a sum out from under the functional, after taking any other factor into it."""
    (product,) = expand(monomial)
    sums = [n for n, power in factors(product) if n.op == "sum" and power == 1]
    sums = [n for n in sums if is_functional(n) and group.t.name not in free_names(*n.args[2:])]
    if not sums or (inner := space.group(sums[0])) is None or inner is group:
        return
    rest = written({product - {(sums[0], 1)}: ONE.value})
    k = space.budget.new_unknown()
    total = applied(sums[0], rest * substitute(sums[0].args[0], {sums[0].args[1].name: k}), k)
    if rest == ONE or (group.template.op != "sum" and space.pointwise(group, eq(monomial, total))):
        law = space.fact("exchange", L=group.of(total))
        space.add(follows(law.formula.args[1], [law, *group.whole, *inner.whole]))


def functionals_apart(space: Workspace) -> Iterator[None]:
    """Takes apart each functional that is a factor of another's body."""

    def apart(node: Term) -> Term:
        if not is_functional(node):
            return node
        inner = Group(node, space.budget.new_unknown(), ())
        pieces = inner.pieces(inner.body(node))
        return apply("add", 0, *(factor * inner.of(monomial) for factor, monomial in pieces))

    return _factor_by_factor(space, apart)


def logarithms_apart(space: Workspace) -> Iterator[None]:
    """Takes apart each logarithm of a product that is a factor of a body."""
    return _factor_by_factor(space, lambda x: _logarithm(x.args[0]) if x.op == "log" else x)


def _factor_by_factor(space: Workspace, rewrite: Callable[[Term], Term]) -> Iterator[None]:
    for group in space.functionals:
        for body in group.bodies:
            plainer = apply("mul", *map(rewrite, body.args)) if body.op == "mul" else rewrite(body)
            if normal(plainer) != normal(body):
                space.pointwise(group, eq(body, plainer), glance=True)
    yield


def _logarithm(x: Term) -> Term:
    """What the logarithm would be if each factor were positive."""
    if x.op == "mul" and (rational(x.args[0]) or 1) > 0:
        return apply("add", *map(_logarithm, x.args))
    if x.op == "div":
        return _logarithm(x.args[0]) - _logarithm(x.args[1])
    if x.op == "pow":
        return x.args[1] * _logarithm(x.args[0])
    if x.op == "exp":
        return x.args[0]
    return {ONE: _ZERO, E: ONE}.get(x, apply("log", x))


def brought_inside(space: Workspace, node: Term) -> Term | None:
    """A sum of expectations as the expectation of a sum, with the law that says so."""
    if node.op != "sum" or node.args[0].op != "expectation" or not (group := space.group(node)):
        return None
    mean, outcome = group.body(node), space.budget.new_unknown()
    body = substitute(mean.args[0], {mean.args[1].name: outcome})
    other = applied(mean, group.of(body), outcome)
    law = space.fact("exchange", L=other)
    space.add(follows(eq(node, other), [law, *group.whole]))
    return other
