"""Proves an inequality by the sign of a derivative, starting from a point where it is plain."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from ....algorithms.errors import InputError
from ...kernel.derivative import derivative
from ...kernel.domain import conjuncts, holds
from ...kernel.evaluate import approximate, truth_at
from ...kernel.facts import FACTS
from ...kernel.normal import normal
from ...kernel.proofs import Proof
from ...language.terms import (
    OO,
    E,
    Term,
    apply,
    conjunction,
    free_names,
    implies,
    substitute,
    term,
    variable,
)
from ..budget import Budget
from ..guesses.factoring import factorised
from ..guesses.solving import cancelled, isolated, without_common_factor
from ..points import Region, Values
from ..refine import Refinement, is_algebraic
from ..steps import assumed
from .existence import has_value, value_of_limit
from .task import INEQUALITIES, Ideas, Known, Task, gap


def by_slope(task: Task) -> Ideas:
    """Sets of lemmas from which the goal should follow: f(x) >= f(anchor), and f(anchor) >= 0."""
    known, goal = task.known, task.goal
    if goal.op not in (*INEQUALITIES, "eq"):
        return
    region, f = Region(known, goal), gap(goal)
    points = [*islice(region.samples(60), 20), *islice(region.samples(30, extreme=True), 10)]
    slopes = {}
    for name in free_names(goal) if points else ():
        with suppress(InputError):
            slopes[name] = derivative(f, name)
    for name, slope in sorted(slopes.items(), key=lambda pair: not is_algebraic((), pair[1] > 0)):
        x = variable(name)
        for anchor in _anchors(region, name, slope):
            if anchor.name and free_names(goal) == (name,) and not region.hints:
                continue  # the goal at that anchor is the same goal
            task.budget.spend(10_000)
            sides = _sides(goal, slope, x, anchor, points)
            if not sides:
                continue
            lemmas = [lemma for side in sides if (lemma := _monotone(task, x, anchor, side))]
            if len(lemmas) == len(sides):
                start = task.prove(known, _at_anchor(goal, x, anchor, points))
                yield [*lemmas, *([start] if start else [])]


def from_infinity(task: Task) -> Ideas:
    """The gap falls all the way to its limit, which is not negative."""
    for name in free_names(task.goal) if task.goal.op in INEQUALITIES else ():
        x, f = variable(name), gap(task.goal)
        try:
            slope = derivative(f, name)
        except InputError:
            continue
        far = conjunction(*(substitute(slope <= 0, {name: x + step}) for step in (0, 1, 3)))
        limit = apply("limit", f, x, OO)
        if name in Region(task.known, task.goal).integers or not task.seems(far):
            continue
        if (value := value_of_limit(task, limit)) is None or not task.seems(value >= 0):
            continue
        if falls := apply_rule(task, "mean-value-limit", {"f": f, "u": x, "a": x}, moving=x):
            lemmas = [falls, *has_value(task, limit)]
            if task.goal.op in ("lt", "gt"):  # it is strictly above its value further on
                terms = {"f": -f, "u": x, "a": x, "b": x + 1}
                further = apply_rule(
                    task, "mean-value-limit", {"f": f, "u": x, "a": x + 1}, moving=x
                )
                lemmas += filter(
                    None, [further, apply_rule(task, "mean-value-strict", terms, moving=x)]
                )
            yield lemmas


def _anchors(region: Region, name: str, slope: Term) -> list[Term]:
    others = [variable(other) for other in free_names(region.goal) if other != name]
    edges = [root for _, root in region.edges[name]]
    plain = [term(0), term(1), *others[:3], term(Fraction(1, 2)), E]
    level = isolated(cancelled(slope), name)
    if level is None:
        level = isolated(without_common_factor(cancelled(slope)), name)
    if level is None:
        levels = (isolated(factor, name) for factor in _sums_above(slope, name))
        level = next((root for root in levels if root is not None), None)
    return list(dict.fromkeys(map(normal, [*edges, *plain, *([] if level is None else [level])])))


def _sums_above(slope: Term, name: str) -> list[Term]:
    """The sums among the factors of its numerator, that have the unknown."""
    whole = factorised(slope)
    parts = whole.args if whole.op == "mul" else (whole,)
    return [part for part in parts if part.op == "add" and name in free_names(part)]


def _at_anchor(goal: Term, x: Term, anchor: Term, points: Sequence[Values]) -> Term:
    """The goal at the anchor, where a strict inequality may have become an equality."""
    there = substitute(goal, {x.name: anchor})
    return there if all(truth_at(there, p) is True for p in points[:5]) else gap(there) >= 0


def _sides(goal: Term, slope: Term, x: Term, anchor: Term, points: Sequence[Values]) -> list[int]:
    """On which sides of the anchor the points lie, if the gap grows on the way to each."""
    start = substitute(gap(goal), {x.name: anchor})
    sides = set()
    for point in points:
        if truth_at(start >= 0, point) in (False, "undefined"):
            return []
        here, there = approximate(x, point), approximate(anchor, point)
        if here is None or there is None or here == there:
            continue
        side = 1 if here > there else -1
        sides.add(side)
        for share in (Fraction(99, 100), Fraction(1, 2), Fraction(1, 50)):
            between = {**point, x.name: there + (here - there) * share}
            right = slope >= 0 if side > 0 else slope <= 0
            if truth_at(right, between) is False or (
                goal.op == "eq" and truth_at(abs(slope) > 0, between) is True
            ):
                return []
    return sorted(sides)


def _monotone(task: Task, x: Term, anchor: Term, side: int) -> Proof | None:
    """The mean value theorem between the anchor and x, on one side."""
    goal, f = task.goal, gap(task.goal)
    strict = goal.op in ("lt", "gt")
    names = ["constant"] if goal.op == "eq" else ["mean-value-strict"] * strict + ["mean-value"]
    terms = {"f": f, "a": anchor, "b": x} if side > 0 else {"f": -f, "a": x, "b": anchor}
    for name in names:
        if found := apply_rule(task, name, {**terms, "u": x}, moving=x):
            return found
    return None


def apply_rule(
    task: Task, name: str, terms: dict[str, Term], moving: Term | None = None, t: Term | None = None
) -> Proof | None:
    """A fact about functions, with its premises proved of the new unknown ``t``."""
    known, prove, budget = task.known, task.prove, task.budget
    t = budget.new_unknown() if t is None else t
    try:
        hint = FACTS[name].instance(terms, t.name)
        premises = [holds(premise) for premise in hint.premises]
    except InputError:
        return None

    def inside(premise: Term) -> Proof | None:
        if premise.op == "and":
            parts = [inside(part) for part in conjuncts(premise)]
            proved = tuple(part for part in parts if part)
            return Proof("all", premise, proved) if len(proved) == len(parts) else None
        if moving is None or premise.op != "implies" or t.name not in free_names(premise):
            return prove(known, premise)
        where, claim = premise.args
        wider = known + assumed(where)
        found = prove(_moved(wider, moving, t, budget), claim)
        if found is None and is_algebraic((), claim):
            found = prove(wider, claim)
        return found and Proof("suppose", implies(where, claim), (found,))

    proofs: list[Proof] = []
    for premise in reversed(premises):  # the last is the one that may well fail
        if (found := inside(premise)) is None:
            return None
        proofs.insert(0, found)
    return Proof("fact", hint.formula, tuple(proofs), fact=name, terms=terms, point=t.name)


def _moved(known: Known, x: Term, t: Term, budget: Budget) -> Known:
    """What is known of t, without x: the conditions on x that carry over."""
    kept = [part for part in known if x.name not in free_names(part.formula)]
    for part in known:
        names = free_names(part.formula)
        if x.name in names and t.name not in names and part.formula.op in (*INEQUALITIES, "ne"):
            found = Refinement(known, substitute(part.formula, {x.name: t}), budget).run((), 1)
            if isinstance(found, Proof):
                kept.append(found)
    return tuple(kept)
