"""Takes logarithms of both sides, and takes every logarithm apart, into a goal of its own."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from ...kernel.normal import expand, normal, rational, written
from ...kernel.polynomials import scaled
from ...kernel.proofs import Proof
from ...language.terms import COMPARISONS, E, Term, apply, eq, free_names, implies, term
from ..guesses.factoring import factorised, simplified
from ..guesses.solving import product_factors
from ..models import is_constant
from ..refine import is_algebraic
from ..rewriting import outer, replaced
from ..steps import computed, follows, instances, same
from .task import INEQUALITIES, Ideas, Restatement, Task, gap, restating

Form = tuple[Term, Proof]
"""A sum of plainer terms, and a proof that a term is positive and has it for its logarithm."""


def of_means(task: Task) -> Restatement | None:
    """`of_products`, where one side is an exponential and the other adds up positive multiples."""
    for total, single in permutations(task.goal.args) if task.goal.op in INEQUALITIES else ():
        exponential = single.op == "exp" or (single.op == "pow" and single.args[0] == E)
        if exponential and total.op == "add" and all(task.seems(x >= 0) for x in total.args):
            return of_products(task, plain=False)
    return None


def without_powers(task: Task) -> Restatement | None:
    """`of_products`, where each side has a power and none is left."""
    if task.goal.op not in COMPARISONS:
        return None
    if not all(any(map(_is_power, product_factors(side))) for side in task.goal.args):
        return None
    found = of_products(task)
    return None if found is None or any(map(_is_power, outer(found.goal))) else found


def of_products(task: Task, *, plain: bool = True) -> Restatement | None:
    """The goal between the logarithms of its sides, if these are products with powers in them.

    Unless they are ``plain``, a factor is a sum of powers or of other functions.
    """
    goal = task.goal
    if goal.op not in COMPARISONS:
        return None
    for left, right in dict.fromkeys([goal.args, *_other_sides(goal)]):
        members = [*product_factors(left), *product_factors(right)]
        sums = (f for f in members if f.op in ("add", "sub"))
        inside = any(_is_power(n) or n.op == "erf" for f in sums for n in outer(f))
        if plain == inside or not any(map(_is_power, members)):
            continue
        if not task.seems((left > 0) & (right > 0)):
            continue
        if (one := _form(task, left)) and (other := _form(task, right)):
            between = Term(goal.op, (one[0], other[0]))
            laws = [
                one[1],
                other[1],
                *instances("log-increasing", x=left, y=right),
                *instances("log-increasing", x=right, y=left),
                same(apply("log", left), apply("log", right)),
            ]
            step = task.derive(implies(between, Term(goal.op, (left, right))), laws)
            return Restatement(task.known, between, [step]) if step else None
    return None


def with_fewer(task: Task) -> Restatement | None:
    """`apart`, where that leaves fewer values of functions."""
    logarithms = [node for node in _logarithms(task.goal) if not is_constant(node)]
    compound = any(node.args[0].op in ("mul", "div", "pow", "sqrt", "exp") for node in logarithms)
    found = apart(task) if compound and task.goal.op in COMPARISONS else None
    return found if found and _count(found.goal) < _count(task.goal) else None


def _count(goal: Term) -> int:
    nodes = outer(normal(gap(goal)))
    moving = [node for node in nodes if not is_constant(node)]
    inside = (x for node in moving if node.op == "log" for x in outer(node.args[0])[1:])
    buried = sum(x.op in ("factorial", "Gamma") for x in inside)  # log(n!) is easier to bound
    return sum(node.op == "log" or _is_power(node) for node in moving) + 2 * buried


def apart(task: Task) -> Restatement | None:
    """The goal with each logarithm of a product, quotient or power written as a sum."""
    changes: dict[Term, Term] = {}
    lemmas = []
    for node in outer(task.goal):
        inside_another = any(node in outer(other) for other in changes)
        if node.op == "log" and (free_names(node) or node.args[0] == E) and not inside_another:
            form = _form(task, node.args[0])
            if form and normal(form[0]) != normal(node):
                changes[node] = form[0]
                lemmas.append(form[1])
    goal, congruences = replaced(task.goal, changes)
    if goal.op in INEQUALITIES and _logarithms(normal(gap(goal))) < _logarithms(normal(goal)):
        goal = apply("gt" if goal.op in ("lt", "gt") else "ge", normal(gap(goal)), 0)
    return Restatement(task.known, goal, [*lemmas, *congruences]) if changes else None


def natural(task: Task) -> Restatement | None:
    """The goal with each logarithm to the base 2 written with natural ones."""
    goal, lemmas = task.goal, []
    while nodes := [node for node in outer(goal) if node.op == "log2"]:
        (x,) = nodes[-1].args
        quotient = apply("log", x) / apply("log", 2)
        if (positive := task.quickly(task.known, x > 0)) is None:
            return None
        laws = [positive, *instances("log2", x=x), *computed(apply("log", 2) > 0)]
        goal, congruences = replaced(goal, {nodes[-1]: quotient})
        lemmas += [follows(eq(nodes[-1], quotient), laws), *congruences]
    return Restatement(task.known, goal, lemmas) if lemmas else None


def _logarithms(root: Term) -> set[Term]:
    return {node for node in outer(root) if node.op == "log"}


def by_means(task: Task) -> Ideas:
    """A weighted sum exceeds a product of powers, by the tangent to log at that product."""
    whole = expand(gap(task.goal)) if task.goal.op in INEQUALITIES else {}
    small = [written({m: -c}) for m, c in whole.items() if c < 0]
    if len(small) != 1 or len(whole) < 3 or any(node.op == "erf" for node in outer(task.goal)):
        return
    if not task.seems(small[0] > 0):
        return
    powers = [node for node in outer(task.goal) if _is_power(node)]
    bases = [node.args[0] for node in powers if node in outer(small[0]) and node.op == "pow"]
    members = [
        x for x in (*powers, *bases) if x not in product_factors(small[0]) and task.seems(x > 0)
    ]
    forms = [_form(task, x) for x in (small[0], *members[:4])]
    if members and all(forms):
        tangents = (instances("log-tangent", x=x, y=small[0])[0] for x in members[:4])
        yield [*(form[1] for form in forms if form), *tangents]


def by_ratios(task: Task) -> Ideas:
    """Equations between the powers in a goal whose ratios are plainer than they are."""
    whole = expand(gap(task.goal)) if task.goal.op in (*INEQUALITIES, "eq") else {}
    parts = [
        written({frozenset(p for p in m if _is_power(_divisor(p[0]))): Fraction(1)}) for m in whole
    ]
    powers = [n for n in outer(task.goal) if n.op in ("exp", "pow") and _is_power(n)]
    lemmas, kept = [], [term(1)]
    for node in dict.fromkeys(map(normal, [*parts[:6], *powers[:6]])):
        pairs = (pair for other in kept for pair in ((node, other), (other, node)))
        equations = (_multiple(task, *pair, powers) for pair in pairs if pair[0] != term(1))
        if found := next(filter(None, equations), None):
            lemmas.append(found)
        elif node != term(1):
            kept.append(node)
    if lemmas:
        yield lemmas


def _multiple(task: Task, node: Term, other: Term, powers: list[Term]) -> Proof | None:
    """That ``node`` is ``other`` times something shorter, with no powers but the goal's own."""
    ratio = simplified(node / other)
    if normal(ratio * other) == node or len(str(ratio)) >= len(str(node)):
        return None
    if any(_is_power(n) and normal(n) not in map(normal, powers) for n in outer(ratio)):
        return None
    equation = eq(node, ratio * other)
    return _equal(task, equation) if task.seems(equation) else None


def _equal(task: Task, equation: Term) -> Proof | None:
    ideas = restating(of_products)(replace(task, goal=equation, again=task.quickly))
    return next((task.derive(equation, lemmas) for lemmas in ideas), None)


def _divisor(atom: Term) -> Term:
    return atom.args[1] if atom.op == "div" else atom


def _other_sides(goal: Term) -> Iterator[tuple[Term, ...]]:
    """The sides with what has a minus sign moved across, and with a lone power on its own."""
    whole = expand(goal.args[0] - goal.args[1])
    parts = [{m: c for m, c in scaled(whole, side).items() if c > 0} for side in (1, -1)]
    yield tuple(map(written, parts))
    lone = {m: c for m, c in whole.items() if any(_is_power(_divisor(atom)) for atom, _ in m)}
    if len(lone) == 1:
        power, rest = written(lone), written({m: -c for m, c in whole.items() if m not in lone})
        yield (power, rest) if min(lone.values()) > 0 else (normal(-rest), normal(-power))


def _is_power(node: Term) -> bool:
    if node.op == "sqrt" or (node.op == "pow" and rational(node.args[1]) is not None):
        return any(map(_is_power, product_factors(node.args[0])))
    return node.op in ("exp", "pow") and bool(free_names(node))


def _form(task: Task, x: Term) -> Form | None:
    log, op, args = apply("log", x), x.op, x.args
    laws: list[Proof] = []
    if op == "exp":
        value, laws = (
            args[0],
            [*instances("exp-positive", x=args[0]), instances("log-exp", x=args[0])[0]],
        )
    elif not free_names(x) and op not in ("mul", "div", "pow", "sqrt"):
        value = term(1) if x == E else term(0) if x == term(1) else log
        laws = computed(x > 0, eq(log, value))
    elif op in ("mul", "div") and len(args) > 1 and all(task.seems(part > 0) for part in args):
        first, rest = args[0], apply(op, *args[1:]) if args[2:] else args[1]
        if not (a := _form(task, first)) or not (b := _form(task, rest)):
            return None
        value = a[0] + b[0] if op == "mul" else a[0] - b[0]
        laws = [a[1], b[1], instances("log-product", x=first, y=rest)[op == "div"]]
    elif op in ("pow", "sqrt") and task.seems(args[0] > 0):
        if (base := _form(task, args[0])) is None:
            return None
        y = args[1] if op == "pow" else term(Fraction(1, 2))
        value = y * base[0]
        laws = [
            base[1],
            *instances("power-positive", x=args[0], y=y),
            *instances("log-power", x=args[0], y=y),
        ]
        laws.append(same(log, apply("log", args[0] ** y)))
    elif op == "pow" and args[0].op != "abs" and task.seems(eq(x, abs(args[0]) ** args[1])):
        size = abs(args[0]) ** args[1]
        if (form := _form(task, size)) is None or (equal := _unsigned(task, x)) is None:
            return None
        value, laws = form[0], [form[1], equal, same(log, apply("log", size))]
    elif (other := _product(task, x)) is not None and (form := _form(task, other)):
        if (equal := task.quickly(task.known, eq(x, other))) is None:
            return None
        value, laws = form[0], [form[1], equal, same(log, apply("log", other))]
    elif positive := task.quickly(task.known, x > 0):
        value, laws = log, [positive]
    else:
        return None
    step = task.derive((x > 0) & eq(log, value), laws)
    return None if step is None else (value, step)


def _unsigned(task: Task, power: Term) -> Proof | None:
    """That an even power is the same power of its base's size."""
    x, y = power.args
    laws = [instances("power-edges", x=x, y=y)[-1], *(same(abs(x) ** y, z**y) for z in (x, -x))]
    plain = [part for part in task.known if is_algebraic((), part.formula)]
    return task.derive(eq(power, abs(x) ** y), [*plain, *laws])


def _product(task: Task, x: Term) -> Term | None:
    """A sum as a product of positive factors, if it is one."""
    if x.op not in ("add", "sub", "neg", "mul", "div"):
        return None

    def upright(node: Term) -> Term:
        if node.op in ("mul", "div"):
            return Term(node.op, tuple(map(upright, node.args)))
        return node if task.seems(node >= 0) else normal(-node)

    other = upright(factorised(x))
    moving = [factor for factor in product_factors(other) if free_names(factor)]
    plainer = len(moving) > 1 or other.op == "pow" or (x.op in ("mul", "div") and other != x)
    return other if plainer and other != x and all(task.seems(f > 0) for f in moving) else None
