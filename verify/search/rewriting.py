"""Restates a goal, and gives the lemmas by which the solver sees that nothing has changed."""

from collections.abc import Mapping
from functools import lru_cache

from ..kernel.domain import is_abbreviation, meaning_of
from ..kernel.proofs import Proof
from ..language.terms import BINDERS, Term, conjunction, disjunction, implies, subterms
from .steps import same

_SEEN_THROUGH = ("add", "sub", "mul", "neg", "ite", "abs", "min", "max")
_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


def outer(root: Term) -> list[Term]:
    """The subterms that are inside no sum, integral or the like, outermost first."""
    found: dict[Term, None] = {}
    waiting = [root]
    while waiting:
        if (node := waiting.pop()) not in found:
            found[node] = None
            waiting += () if node.op in (*BINDERS, "exists") else node.args[::-1]
    return list(found)


def calls_in(*nodes: Term) -> list[Term]:
    """The values of unknown functions, inside sums and the like too."""
    return [node for node in subterms(*nodes) if node.op == "call"]


def replaced(root: Term, changes: Mapping[Term, Term]) -> tuple[Term, list[Proof]]:
    """The term with some outer subterms changed, and congruences for the functions round them."""
    lemmas: list[Proof] = []

    def visit(node: Term) -> Term:
        if node in changes or not node.args or node.op in (*BINDERS, "exists"):
            return changes.get(node, node)
        new = Term(node.op, tuple(map(visit, node.args)))
        if new != node and not node.is_formula and node.op not in _SEEN_THROUGH:
            lemmas.append(same(node, new))
        return new

    return visit(root), lemmas


@lru_cache(maxsize=4096)
def spelled_out(node: Term) -> Term:
    """The term with cosh, kl and the like defined away. To the solver it is the same."""
    if not node.args or node.op in (*BINDERS, "exists"):
        return node
    node = Term(node.op, tuple(map(spelled_out, node.args)))
    return meaning_of(node) if is_abbreviation(node) else node


def restated(goal: Term) -> Term:
    """The goal spelled out, and with a leading ``not`` moved inwards."""
    if goal.op != "not":
        return spelled_out(goal)
    op, args = goal.args[0].op, goal.args[0].args
    if op in _OPPOSITES:
        return Term(_OPPOSITES[op], args)
    if op == "and":
        return disjunction(*(restated(~part) for part in args))
    if op == "or":
        return conjunction(*(~part for part in args))
    if op == "implies":
        return args[0] & ~args[1]
    return args[0] if op == "not" else goal


def as_implication(goal: Term) -> Term:
    """``a or b`` as ``not a implies b``."""
    return implies(conjunction(*(restated(~part) for part in goal.args[:-1])), goal.args[-1])
