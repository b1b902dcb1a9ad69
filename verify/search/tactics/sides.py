"""Rearranges the two sides of a goal: multiplies out, factorises or shares them."""

from functools import partial
from math import inf

from ...kernel.domain import RESERVED
from ...kernel.normal import expand, factors, normal, written
from ...language.terms import (
    BINDERS,
    Term,
    apply,
    conjunction,
    eq,
    free_names,
    implies,
    substitute,
    variables,
)
from ..guesses.factoring import factorised
from ..guesses.solving import product_factors, split
from ..refine import is_algebraic
from ..rewriting import outer
from .task import INEQUALITIES, Ideas, Restatement, Task, all_of, gap


def by_shares(task: Task) -> Ideas:
    """Each summand of the smaller side is at most an equal share of the larger, as in O(.)."""
    if task.goal.op not in INEQUALITIES:
        return
    small, large = task.goal.args[:: 1 if task.goal.op in ("lt", "le") else -1]
    parts = _summands(small)
    op = "lt" if task.goal.op in ("lt", "gt") else "le"
    goals = [apply(op, len(parts) * part, large) for part in parts]
    if len(parts) < 2 or not all(map(task.seems, goals)):
        return
    if lemmas := all_of(*(partial(task.again, task.known, goal) for goal in goals)):
        yield lemmas


def _summands(node: Term) -> list[Term]:
    return [x for part in node.args for x in _summands(part)] if node.op == "add" else [node]


def by_roots(task: Task) -> Ideas:
    """The goal multiplied out, with the square of each root replaced by what is under it."""
    if task.goal.op not in (*INEQUALITIES, "eq"):
        return
    sides = task.goal.args
    roots = [a for side in sides for m in expand(side) for a, n in factors(m) if _squared(a, n)]
    radicands = dict.fromkeys(root.args[0] for root in roots)
    if not (signs := all_of(*(partial(task.quickly, task.known, x >= 0) for x in radicands))):
        return
    goal = Term(task.goal.op, tuple(map(_without_squared_roots, sides)))
    equal = (partial(task.derive, eq(a, b), signs) for a, b in zip(sides, goal.args, strict=True))
    lemmas = all_of(*equal, partial(task.again, task.known, goal))
    if lemmas and (step := task.derive(task.goal, lemmas)):
        yield [step]


def by_conjugates(task: Task) -> Ideas:
    """With a gap of a + b*sqrt(r), the goal that is left when a^2 is compared with b^2*r."""
    whole = expand(gap(task.goal)) if task.goal.op in ("le", "ge") else {}
    roots = {x: n for m in whole for x, n in factors(m) if x.op == "sqrt" and free_names(x)}
    if len(roots) < 2 or any(_squared(x, n) for m in whole for x, n in factors(m)):
        return
    if not is_algebraic((), task.goal):
        return
    root = max(roots, key=lambda x: len(str(x)))
    b, a = map(written, split(whole, root))
    excess = _without_squared_roots(a**2 - b**2 * root**2)
    radicands = (partial(task.quickly, task.known, x.args[0] >= 0) for x in roots)
    if not (signs := all_of(*radicands)):
        return
    u, v, s, z = variables(" ".join(letter + RESERVED for letter in "abrz"))
    values = {u.name: a, v.name: b, s.name: root, z.name: excess}
    for sure, rest in ((u >= 0, implies(v < 0, z >= 0)), (v >= 0, implies(u < 0, z <= 0))):
        claims = [substitute(claim, values) for claim in (sure, rest)]
        if task.seems(claims[0]):
            squares = eq(z, u**2 - v**2 * s**2)
            law = implies(conjunction(sure, rest, squares, s >= 0), u + v * s >= 0)
            plain = claims[1].args[1]
            steps = [
                partial(task.in_general, law, values),
                partial(task.derive, substitute(squares, values), signs),
                partial(task.again, task.known, claims[0]),
                partial(task.again, task.known, plain if task.seems(plain) else claims[1]),
            ]
            if (lemmas := all_of(*steps)) and (step := task.derive(task.goal, lemmas)):
                yield [step]
            return


def _squared(atom: Term, count: int) -> bool:
    return atom.op == "sqrt" and count > 1


def _without_squared_roots(node: Term) -> Term:
    parts = []
    for monomial, coefficient in expand(node).items():
        powers = (
            atom.args[0] ** (count // 2) * atom ** (count % 2)
            if _squared(atom, count)
            else atom**count
            for atom, count in factors(monomial)
        )
        parts.append(apply("mul", coefficient, *powers))
    return normal(apply("add", 0, *parts))


def without_divisors(task: Task) -> Restatement | None:
    """`_hard_factor`, where the gap over one denominator is longer than it was."""
    divides = any(node.op == "div" and free_names(node.args[1]) for node in outer(task.goal))
    return _hard_factor(task, 1, inf) if divides else None


def much_shorter(task: Task) -> Restatement | None:
    """`_hard_factor`, where most of the gap cancels, as it does in a derivative."""
    return _hard_factor(task, 0, 0.5)


def _hard_factor(task: Task, least: float, most: float) -> Restatement | None:
    """The sign of the one factor of the gap whose sign is not plain.

    ``least`` and ``most`` bound the factor's length, as a share of the gap's.
    """
    if task.goal.op not in INEQUALITIES or any(n.op in BINDERS for n in outer(task.goal)):
        return None
    whole = gap(task.goal)
    moving = [f for f in product_factors(factorised(whole)) if free_names(f)]
    hard = [f for f in moving if f.op == "add" and not is_algebraic((), f > 0)]
    if len(hard) != 1 or len(moving) < 2 or not least <= len(str(hard[0])) / len(str(whole)) < most:
        return None
    op = "gt" if task.goal.op in ("lt", "gt") else "ge"
    for signed in (hard[0], normal(-hard[0])):
        sides = [
            written({m: abs(c) for m, c in expand(signed).items() if c * s > 0}) for s in (1, -1)
        ]
        if task.seems(goal := apply(op, *sides)):
            signs = (f > 0 if task.seems(f > 0) else f < 0 for f in moving if f not in hard)
            lemmas = all_of(*(partial(task.quickly, task.known, sign) for sign in signs))
            return Restatement(task.known, goal, lemmas) if lemmas else None
    return None
