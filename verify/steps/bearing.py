"""Which facts bear on a step, and whether they say enough for a counterexample to matter.

Both are judged from the direction in which each unknown pushes a formula, as if all factors were
positive. That is a guess. It chooses what the prover is asked, and never gives a proof.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from ..language.terms import COMPARISONS, Term, apply, free_names, subterms
from .facts import Fact

Pushes = dict[str, set[int]]
"""For each unknown: 1 if a larger value can make a formula fail, and -1 if a smaller one can."""

_RISING = (
    *("add", "mul", "min", "max", "sqrt", "exp", "log", "log2", "floor", "ceil", "factorial"),
    *("and", "or", "E"),
)
_OVER_A_RANGE = ("sum", "product", "integral", "maximum", "minimum", "forall", "always")
_WHOLE = ("call", "E", "P")
"""The paper may know things of each such term that it does not know of its parts."""


@lru_cache(maxsize=4096)
def pushes(formula: Term, *, whole: bool = False) -> Pushes:
    """How its unknowns push a formula. With ``whole``, f(x) and E(X) count as unknowns.

    >>> from labelproof.verify.language.parsing import parse
    >>> pushes(parse("a/n <= b"))
    {'a': {1}, 'n': {-1}, 'b': {-1}}
    """
    found: Pushes = defaultdict(set)
    free = set(free_names(formula))
    for node, direction in _leaves(formula, 1, whole):
        if node.args or node.name in free:
            found[str(node) if node.args else node.name] |= {direction} if direction else {1, -1}
    return dict(found)


def _leaves(node: Term, direction: int, whole: bool) -> Iterator[tuple[Term, int]]:
    if node.name or (whole and node.op in _WHOLE):
        yield node, direction
    else:
        for part, factor in zip(node.args, _directions(node), strict=False):
            yield from _leaves(part, direction * factor, whole)


def _directions(node: Term) -> list[int]:
    op, size = node.op, len(node.args)
    if op in ("le", "lt", "sub", "div"):
        return [1, -1]
    if op in ("ge", "gt", "implies"):
        return [-1, 1]
    if op in ("neg", "not", "P"):
        return [-1]
    if op == "mul" and any(part.op == "neg" for part in node.args):
        flipped = -1 if sum(part.op == "neg" for part in node.args) % 2 else 1
        return [-flipped if part.op == "neg" else flipped for part in node.args]
    if op == "pow":
        base, exponent = node.args
        if base.op == "e" or (base.op == "number" and base.value > 1):
            return [0, 1]
        is_signed = any(part.op in ("sub", "neg") for part in subterms(base))
        even = exponent.op == "number" and exponent.value % 2 == 0
        return [0 if is_signed and even else -1 if exponent.op == "neg" else 1, 0]
    if op in (*_OVER_A_RANGE, "call", "log_base"):
        return [1] + [0] * (size - 1)
    return [int(op in _RISING)] * size


def connected(goal: Term, facts: Sequence[Fact]) -> list[Fact]:
    """The facts that share an unknown with the goal, or with such a fact. The nearest are first."""
    names, rest, found = set(free_names(goal)), list(reversed(facts)), list[Fact]()
    while near := [fact for fact in rest if fact.names & names]:
        found += sorted(near, key=lambda fact: len(fact.names - names) / len(fact.names))
        rest = [fact for fact in rest if not fact.names & names]
        names.update(*(fact.names for fact in near))
    return found


def binding(goal: Term, facts: Sequence[Fact], *, whole: bool = False) -> list[Fact]:
    """The facts, less each that an unknown outside the goal could meet by itself.

    Of a chain a ≤ b ≤ c, the first link says nothing about the second if ``a`` is free to be small.
    """
    wanted = pushes(goal, whole=whole)
    kept = {fact: pushes(fact.term, whole=whole) for fact in facts if fact.term is not None}
    while True:
        uses: dict[str, list[set[int]]] = defaultdict(list)
        for each in kept.values():
            for name in each.keys() - wanted.keys():
                uses[name].append(each[name])
        free = {n for n, ways in uses.items() if len(ways) == 1 or len(set().union(*ways)) == 1}
        if not free:
            return list(kept)
        kept = {fact: each for fact, each in kept.items() if not each.keys() & free}


def one_sided(formula: Term) -> Pushes:
    """The unknowns that stand on one side only of a relation, and how they push it."""
    if len(formula.args) != 2 or formula.args[0].is_formula:
        return (
            pushes(formula, whole=True) if formula.op != "implies" else one_sided(formula.args[1])
        )
    left, right = (pushes(side, whole=True) for side in formula.args)
    every = pushes(formula, whole=True)
    return {name: ways for name, ways in every.items() if (name in left) != (name in right)}


def ties(goal: Term, facts: Sequence[Fact]) -> list[Fact]:
    """The facts that hold back an unknown which could otherwise break the step by itself."""
    names, rest, found = set(_risks(goal)), binding(goal, facts, whole=True), list[Fact]()
    shared = pushes(goal, whole=True).keys() - names
    while near := [fact for fact in rest if _held(fact).keys() & names]:
        found += near
        rest = [fact for fact in rest if fact not in near]
        names.update(*(_held(fact).keys() - shared for fact in near))
    return found


def loose(goal: Term, facts: Sequence[Fact], bounded_below: Collection[str]) -> list[str]:
    """The unknowns that could break a step by themselves, for all that its ties say.

    An unknown on one side of the step needs a fact that stops it in the direction that does harm.
    If both sides have such unknowns, the facts must also link one side to the other.
    """
    risks, held = _risks(goal), [_held(fact) for fact in facts]
    free = [n for n, ways in risks.items() if ways - set().union(*(h.get(n, ()) for h in held))]
    slack = [name for name in free if risks[name] == {-1} and name in bounded_below]
    tied = [name for name in risks if name not in free]
    if len(free) > len(slack) or not tied:
        return [name for name in free if name not in slack] or free
    sides = [pushes(side, whole=True).keys() & risks.keys() for side in _sides(goal)]
    if not all(sides):
        return []
    linked = set(sides[0]).intersection(tied)
    for _ in held:
        linked.update(*(each for each in held if each.keys() & linked))
    return [] if linked & sides[-1] else sorted(sides[0])


def _sides(goal: Term) -> tuple[Term, ...]:
    return _sides(goal.args[1]) if goal.op == "implies" else goal.args[:2]


def _risks(goal: Term) -> Pushes:
    """A parameter that pulls the larger side both ways is no risk, like c in ab ≤ ca² + b²/c."""
    risks = one_sided(goal)
    sides = _sides(goal)
    relation = goal.args[1] if goal.op == "implies" else goal
    larger = [sides[relation.op in ("le", "lt")]] if relation.op in ("le", "lt", "ge", "gt") else []
    twice = {name for side in sides for name in _added_and_taken(side)}
    return {
        name: ways
        for name, ways in risks.items()
        if name not in twice and not any(_cancels(name, side) for side in larger)
    }


def _added_and_taken(side: Term) -> Iterator[str]:
    """The unknowns of a term that one side has twice, as b in a - b + b."""
    terms = Counter(
        part.args[1]
        if part.op == "mul" and len(part.args) == 2 and part.args[0].op == "number"
        else part
        for part, _ in _summands(side, 1)
    )
    return (name for part, count in terms.items() if count > 1 for name in pushes(part, whole=True))


def _cancels(name: str, side: Term) -> bool:
    """Whether one term of a sum rises with the unknown, and another falls."""
    for node in subterms(side):
        if node.op in ("add", "sub"):
            parts = zip(node.args, _directions(node), strict=True)
            ways = [{w * sign for w in pushes(p, whole=True).get(name, ())} for p, sign in parts]
            if {1} in ways and {-1} in ways:
                return True
    return False


def _held(fact: Fact) -> Pushes:
    """How a fact pushes its unknowns. Of one that it only carries along, it says nothing."""
    term = fact.term
    assert term is not None
    if term.op not in COMPARISONS:
        return pushes(term, whole=True)
    left, right = (Counter(_summands(side, 1)) for side in term.args)
    sides = (
        apply("add", 0, *(part if sign > 0 else -part for part, sign in side.elements()))
        for side in (left - right, right - left)
    )
    return pushes(apply(term.op, *sides), whole=True)


def _summands(node: Term, sign: int) -> Iterator[tuple[Term, int]]:
    if node.op in ("add", "sub", "neg"):
        for part, direction in zip(node.args, _directions(node), strict=True):
            yield from _summands(part, sign * direction)
    else:
        yield node, sign
