"""Instances of what holds for all values, at the terms where the goal has the same functions."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from ...kernel.domain import conjuncts
from ...kernel.normal import normal, rational
from ...kernel.proofs import Proof, special
from ...language.terms import (
    BINDERS,
    QUANTIFIERS,
    Term,
    free_names,
    is_elementary,
    is_infinite,
    term,
)
from ..guesses.solving import solved_for
from ..rewriting import calls_in, outer
from ..steps import same
from .workspace import Workspace

_ROUNDS = 2
"""Terms that instances bring in are used for further instances only once."""

_MAX_VALUES = 8
_MAX_NESTING = 4


def instances(space: Workspace, targets: Sequence[Term]) -> list[Proof]:
    """Cases of the quantifiers at hand, and the bounds that a maximum gives, for these terms."""
    found: dict[Term, Proof] = {}
    stated = [space.goal, *(part.formula for part in space.conditions)]
    for _ in range(_ROUNDS):
        sources, targets = [*stated, *found], [*targets, *found]
        for _ in range(_MAX_NESTING):
            nodes = dict.fromkeys(n for s in sources for n in outer(s) if _is_general(n))
            new = [_case(node, v, space) for node in nodes for v in values_for(node, targets)]
            sources = [lemma.formula.args[1] for lemma in new if lemma.formula not in found]
            found.update({lemma.formula: lemma for lemma in new if lemma.formula not in found})
        targets = [t.args[1] if t in found else t for t in targets]
    return list(found.values())


def _is_general(node: Term) -> bool:
    return node.op in (*QUANTIFIERS, "maximum")


def _case(node: Term, value: Term, space: Workspace) -> Proof:
    if node.op == "maximum":
        return space.fact("maximum-bounds", **dict(zip("fuab", node.args, strict=True)), c=value)
    return Proof("special", special(node, value), terms={"quantified": node, "value": value})


def values_for(node: Term, targets: Sequence[Term]) -> list[Term]:
    """Values of a bound variable at which a part of the body is a part of a target."""
    body, k = node.args[:2]
    free = set(free_names(*targets))
    patterns = [c for c in calls_in(body) if k.name in free_names(c)]
    ground = [n for target in targets for n in _unquantified(target)]
    if not patterns:
        patterns = [n for n in _unquantified(body) if k.name in free_names(n) and _is_opaque(n)]
    found = (v for p in patterns for g in ground if g.op == p.op for v in _matches(p, g, k))
    values = dict.fromkeys(normal(v) for v in found if free.issuperset(free_names(v)))
    if not values and not calls_in(body):
        ends = [end for end in node.args[2:] if not is_infinite(end)]
        values = dict.fromkeys(
            [*(n for n in ground if n.op == "variable" and n.name in free), *ends]
        )
    if not values and any(k.name not in free_names(part) for part in conjuncts(body)):
        values = {next((end for end in node.args[2:] if not is_infinite(end)), term(0)): None}
    return list(islice(values, _MAX_VALUES))


def _is_opaque(node: Term) -> bool:
    return bool(node.args) and not node.is_formula and node.op not in ("add", "sub", "neg")


def _unquantified(root: Term) -> list[Term]:
    """The subterms, but none that is inside a quantifier."""
    found = {root: None}
    for argument in () if root.op in QUANTIFIERS else root.args:
        found.update(dict.fromkeys(_unquantified(argument)))
    return list(found)


def _matches(pattern: Term, ground: Term, k: Term) -> Iterator[Term]:
    """What ``k`` would be if the two were the same term."""
    if pattern == k:
        yield ground
    elif pattern.op == ground.op and len(pattern.args) == len(ground.args):
        if pattern.op == "call" and pattern.args[0] != ground.args[0]:
            return
        for part, other in zip(pattern.args, ground.args, strict=True):
            if k.name not in free_names(part) or part.is_formula != other.is_formula:
                continue
            if pattern.op == "call" and k.name not in free_names(other) and part != k:
                linear = solved_for(part - other, k.name)
                if linear and rational(linear[0]) in (1, -1):
                    yield linear[1]
                    continue
            if pattern.op == "call" and part != k and k.name in free_names(other):
                yield from _shifted(part, other, k)
            else:
                yield from _matches(part, other, k)


def _shifted(part: Term, other: Term, k: Term) -> Iterator[Term]:
    """The same for an argument k + c, where the ground term has a free unknown named k too."""
    if (offset := rational(part - k)) is not None:
        yield other - offset


def congruences(space: Workspace, formulas: Sequence[Term]) -> Iterator[Proof]:
    """That values of one unknown function are equal where their arguments may be."""
    nodes = (n for formula in formulas for n in outer(formula) if not n.is_formula)
    atoms = dict.fromkeys(normal(n) for n in nodes if n.op in ("call", *BINDERS))
    for left, right in combinations([atom for atom in atoms if not is_elementary(atom)], 2):
        fixed = 1 if left.op == "call" else 2
        if left.op != right.op or left.args[:fixed] != right.args[:fixed]:
            continue
        pairs = list(zip(left.args[fixed:], right.args[fixed:], strict=True))
        apart = any(is_infinite(a) or is_infinite(b) or rational(a - b) for a, b in pairs)
        if not apart and space.is_new("same", left, right):
            yield same(left, right)
