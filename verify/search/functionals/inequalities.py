"""Guesses at inequalities that hold point by point, and so hold of sums and expectations.

Each function here adds lemmas to the workspace, and yields whenever the goal is worth a try.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, permutations, product

from ....algorithms.errors import InputError
from ...kernel.derivative import derivative
from ...kernel.normal import expand, normal, rational
from ...kernel.proofs import Proof
from ...language.terms import (
    COMPARISONS,
    Term,
    apply,
    conjunction,
    eq,
    free_names,
    substitute,
    subterms,
    term,
)
from ..guesses.solving import cancelled
from ..rewriting import calls_in, outer, replaced
from ..steps import follows
from ..tactics.task import INEQUALITIES, gap
from .closing import Abstraction
from .instances import instances
from .linearity import brought_inside
from .ranges import single_terms
from .workspace import ONE, Group, Workspace

_MAX_BODIES = 8
_MAX_PAIRS = 16
_MAX_COMBINATIONS = 8
_MAX_FACTORS = 4


def squared_norms(space: Workspace) -> Iterator[None]:
    """That they are not negative, which is nearly always needed."""
    before = len(space.lemmas)
    for group in space.functionals:  # those that telescoping leaves at the ends of a sum
        stated = list(group.stated.values()) if group.template.op == "sum" else []
        squares = [n for body in stated for n in outer(body) if n.op == "inner"]
        present = {normal(n) for formula in space.lemmas for n in outer(formula) if n.op == "inner"}
        for square, end in product(squares, group.template.args[2:]):
            for step in (0, 1):
                there = substitute(square, {group.t.name: normal(end + step)})
                if normal(there) in present:
                    space.state(there)
    for group in space.functionals:
        for body in group.bodies[:_MAX_BODIES] if group.template.op == "inner" else ():
            if _root(body) is not None:
                space.pointwise(group, body >= 0, glance=True)
    space.signs += list(space.lemmas.values())[before:]
    yield


def under_one_expectation(space: Workspace) -> Iterator[None]:
    """`like_the_goal`, where a sum of expectations faces an expectation."""
    nodes = list(filter(space.is_open, outer(space.goal)))
    if space.goal.op in (*INEQUALITIES, "eq") and any(node.op == "expectation" for node in nodes):
        inside = {n: other for n in nodes if (other := brought_inside(space, n)) is not None}
        difference = replaced(gap(space.goal), inside)[0]
        group = space.group(next(iter(inside.values()))) if inside else None
        if group:
            yield from _in_turn(space, group, difference)


def like_the_goal(space: Workspace) -> Iterator[None]:
    """The goal with the functional struck out, once it is made linear round the actual values."""
    if space.goal.op not in (*INEQUALITIES, "eq"):
        return
    for group in _of_the_goal(space):
        yield from _in_turn(space, group, gap(space.goal))


def _in_turn(space: Workspace, group: Group, difference: Term) -> Iterator[None]:
    """Two values inside functions are first compared directly, as the functions may be monotone."""
    members = _members(space, group, difference)
    atoms = {atom for monomial in expand(difference) for atom, _ in monomial}
    buried = len(members) == 2 and atoms.isdisjoint(map(normal, members))
    for small, large in permutations(map(group.body, members)) if buried else ():
        if space.pointwise(group, small <= large):
            yield
    if _linearised(space, group, difference, space.goal.op):
        yield


def with_conditions(space: Workspace) -> Iterator[None]:
    """The same for the goal less some of the conditions, as a union bound needs."""
    if space.goal.op not in (*INEQUALITIES, "eq"):
        return
    for group in space.functionals:
        about = [c for c in space.comparisons if _members(space, group, c)]
        choices = [(gap(c), -gap(c)) if c.op == "eq" else (gap(c),) for c in about]
        mixtures = [*product(*choices[:3]), *((one,) for choice in choices for one in choice)]
        for mixture in dict.fromkeys(mixtures[:_MAX_COMBINATIONS] if about else ()):
            rest = apply("add", gap(space.goal), *(-part for part in mixture))
            if _linearised(space, group, rest, "eq" if space.goal.op == "eq" else "ge"):
                yield


def _of_the_goal(space: Workspace) -> list[Group]:
    return [group for group in space.functionals if _members(space, group, space.goal)]


def _members(space: Workspace, group: Group, formula: Term) -> list[Term]:
    return [n for n in filter(space.is_open, outer(formula)) if space.group(n) is group]


def _linearised(space: Workspace, group: Group, difference: Term, op: str) -> bool:
    """Shows that ``difference`` is at least 0, or is 0, from its tangent plane at each point."""
    members = {normal(node): node for node in _members(space, group, difference)}
    names = Abstraction(space.budget)
    unknowns = {key: names.unknown(node) for key, node in members.items()}
    plain = names.of(difference)
    try:
        slopes = {key: derivative(plain, y.name) for key, y in unknowns.items()}
    except InputError:
        return False
    if not slopes:
        return False
    rest = names.back(normal(apply("add", plain, *(-slopes[k] * y for k, y in unknowns.items()))))
    parts = [(names.back(normal(slopes[k])), group.body(node)) for k, node in members.items()]
    shares = [term(0)]
    if expand(rest):
        shares = [cancelled(rest / mass) * unit for unit, mass in _units(space, group)] + shares
    op = "eq" if op == "eq" else "ge"
    return any(space.pointwise(group, _compared([*parts, (ONE, s)], op)) for s in shares)


def _units(space: Workspace, group: Group) -> Iterator[tuple[Term, Term]]:
    """Functions whose values under the functional are known, with those values."""
    for condition in space.comparisons:
        for node, value in permutations(condition.args) if condition.op == "eq" else ():
            if node in _members(space, group, node) and expand(value):
                yield group.body(node), value
    if group.mass is not None:
        yield ONE, group.mass


def _compared(parts: list[tuple[Term, Term]], op: str) -> Term:
    """That a sum of products is at least 0, with the negative ones on the other side."""
    sides: tuple[list[Term], list[Term]] = [], []
    for factor, body in parts:
        if expand(factor) and expand(body):
            negative = all(value < 0 for value in expand(factor).values())
            factor = normal(-factor) if negative else factor
            sides[negative].append(body if factor == ONE else factor * body)
    larger, smaller = (apply("add", *s) if s[1:] else s[0] if s else term(0) for s in sides)
    return apply(op, larger, smaller)


def signs(space: Workspace) -> Iterator[None]:
    """That terms are positive or negative, and that a probability is at most 1."""
    single_terms(space)
    before = len(space.lemmas)
    strict = any(node.op in ("lt", "gt", "ne", "div", "log") for node in outer(space.goal))
    for group in space.functionals:
        shown = partial(space.pointwise, group, glance=True)
        for body in group.bodies[:_MAX_BODIES] if group.template.op != "inner" else ():
            if body.op == "ite" and not free_names(*body.args[1:]):
                shown(body >= apply("min", *body.args[1:]))
                shown(body <= apply("max", *body.args[1:]))
            else:
                signed = next((each for each in (body, -body) if shown(each >= 0)), None)
                if strict and signed is not None:
                    shown(signed > 0)
    space.signs += list(space.lemmas.values())[before:]
    yield from squared_norms(space)


def from_conditions(space: Workspace) -> Iterator[None]:
    """What a condition says of each term. An equation of vectors is multiplied by each vector."""
    for group in space.functionals:
        vectors = [call for call in calls_in(*group.bodies) if call.args[-1] == group.t]
        for lemma in instances(space, group.bodies):
            conclusion = lemma.formula.args[1]
            for case in conclusion.args if conclusion.op == "and" else (conclusion,):
                if case.op not in COMPARISONS or case.op == "ne":
                    continue
                if group.template.op == "inner" and case.op == "eq":
                    vectors += [c for c in calls_in(case) if c.args[-1] == group.t]
                    for vector in (
                        dict.fromkeys(vectors) if group.t.name in free_names(case) else ()
                    ):
                        space.pointwise(group, eq(case.args[0] * vector, case.args[1] * vector))
                elif any(m in group.monomials for _, m in group.pieces(gap(case))):
                    space.pointwise(group, case, glance=True)
    yield


def cauchy_schwarz(space: Workspace) -> Iterator[None]:
    """For two functions whose squares are at hand."""
    for group in space.functionals:
        bodies = group.bodies[:_MAX_BODIES]
        roots = [root for body in group.stated.values() if (root := _root(body)) is not None]
        pairs = [pair for body in bodies for pair in _factorings(group, body)]
        for f, g in islice([*pairs, *combinations(roots, 2)], _MAX_PAIRS):
            if not all(_is_at_hand(group, _square(h)) for h in (f, g)):
                continue
            if space.is_new("cauchy-schwarz", group.t, frozenset(map(normal, (f, g)))):
                space.add(_cauchy_schwarz(space, group, f, g))
                for body in (b for b in bodies if b.op in ("abs", "sqrt") and f.op == g.op == b.op):
                    space.pointwise(group, eq(body, f * g), glance=True)
                for h in (f, g):
                    if normal(_square(h)) != normal(h * h):
                        space.pointwise(group, eq(h * h, _square(h)))
                yield


def _cauchy_schwarz(space: Workspace, group: Group, f: Term, g: Term) -> Proof:
    """With roots where the goal has them, since the solver is slow to take roots itself."""
    law = space.rule("cauchy-schwarz", group, f=f, g=g)
    mixed, *squares = (group.of(h) for h in (f * g, f * f, g * g))
    stated = {normal(n.args[0]) for n in outer(space.goal) if n.op == "sqrt"}
    signs = space.shown(conjunction(*(square >= 0 for square in squares)))
    if signs is None or not all(normal(square) in stated for square in squares):
        return follows(mixed * mixed <= squares[0] * squares[1], [law, *group.whole])
    bound = apply("sqrt", squares[0]) * apply("sqrt", squares[1])
    return follows((mixed <= bound) & (-bound <= mixed), [law, *signs, *group.whole])


def _root(body: Term) -> Term | None:
    if body.op == "pow" and rational(body.args[1]) == 2:
        return body.args[0]
    twice = body.op == "mul" and len(body.args) == 2 and body.args[0] == body.args[1]
    return body.args[0] if twice else None


def _factors(node: Term) -> list[Term]:
    if node.op == "div":
        return [*_factors(node.args[0]), *(1 / part for part in _factors(node.args[1]))]
    return [f for part in node.args for f in _factors(part)] if node.op == "mul" else [node]


def _factorings(group: Group, body: Term) -> Iterator[tuple[Term, Term]]:
    if body.op in ("abs", "sqrt"):
        parts = [apply(body.op, factor) for factor in _factors(body.args[0])]
        yield from [(parts[0], parts[1])] if len(parts) == 2 else ()
    found = [f for f in _factors(body) if group.t.name in free_names(f)]
    if group.mass is not None:
        yield apply("mul", *found) if found[1:] else found[0], ONE
    for size in range(1, len(found) // 2 + 1) if len(found) <= _MAX_FACTORS else ():
        for chosen in combinations(range(len(found)), size):
            f, g = ([h for k, h in enumerate(found) if (k in chosen) == side] for side in (1, 0))
            if f != g:
                yield apply("mul", *f) if f[1:] else f[0], apply("mul", *g) if g[1:] else g[0]


def _square(node: Term) -> Term:
    """The square of a term, as one would write it."""
    if node.op in ("mul", "div"):
        return Term(node.op, tuple(map(_square, node.args)))
    if node.op == "ite" and [*map(rational, node.args[1:])] == [1, 0]:
        return node
    if node.op in ("abs", "sqrt"):
        return node.args[0] if node.op == "sqrt" else node.args[0] ** 2
    return node * node


def _is_at_hand(group: Group, body: Term) -> bool:
    return all(m == ONE or m in group.monomials for _, m in group.pieces(body))


def jensen(space: Workspace) -> Iterator[None]:
    """A function of one body lies on one side of its tangent at that body's mean."""
    for group in space.functionals:
        known = {normal(unit): value for unit, value in _units(space, group)}
        bodies = group.bodies[:_MAX_BODIES] if group.mass is not None else []
        for whole, inner in permutations(bodies, 2):
            names = Abstraction(space.budget)
            z = names.unknown(group.of(inner))
            curve = names.of(_with(whole, inner, z))
            if group.t.name in free_names(names.back(curve)) or len(expand(curve - z)) == 0:
                continue
            try:
                slope = derivative(curve, z.name)
            except InputError:
                continue
            if z.name not in free_names(normal(slope)):
                continue
            mean = _per_term(known.get(normal(inner), group.of(inner)), group)
            height, slope = (names.back(substitute(h, {z.name: mean})) for h in (curve, slope))
            tangent = height + slope * (inner - mean)
            if space.pointwise(group, whole >= tangent) or space.pointwise(group, whole <= tangent):
                yield


def _per_term(total: Term, group: Group) -> Term:
    return total if group.mass is None or group.mass == ONE else total / group.mass


def _with(body: Term, part: Term, value: Term) -> Term:
    """The body with a value in place of a part, however that is written."""
    twins = [n for n in outer(body) if not n.is_formula and normal(n) == normal(part)]
    return replaced(body, dict.fromkeys(twins, value))[0]


def markov(space: Workspace) -> Iterator[None]:
    """Where an event says that a quantity is large, a function of that quantity is large too."""
    for group in space.functionals:
        for event, body in permutations(group.bodies[:_MAX_BODIES], 2):
            if event.op != "ite" or event.args[0].op not in INEQUALITIES or body.op == "ite":
                continue
            for quantity, level in permutations(event.args[0].args):
                bare = quantity.args[0] if quantity.op == "abs" else quantity
                least = _with(_with(body, quantity, level), bare, level)
                constant = group.t.name not in free_names(least)
                if constant and space.pointwise(group, body >= least * event):
                    yield


def pairs(space: Workspace) -> Iterator[None]:
    """One body is at most another, or at most its size."""
    for group in space.functionals:
        bodies = [body for body in group.stated.values() if group.template.op != "inner"]
        for small, large in islice(permutations(bodies, 2), _MAX_PAIRS):
            if space.pointwise(group, small <= large, glance=True):
                if any(node.op == "abs" for node in subterms(large)):
                    space.pointwise(group, -small <= large, glance=True)
                space.pointwise(group, large <= small, glance=True)
                yield
