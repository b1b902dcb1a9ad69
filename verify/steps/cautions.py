"""Signs and sizes that an author may have in mind. A witness outside them would be no news.

Unlike conventions they support no proof: a step that needs one is only ``assumed``.
"""

from collections.abc import Iterator, Sequence

from ..language.terms import OO, Term, free_names, subterms, term, variable
from .conventions import COUNTS, conventions, for_every_member, stem
from .facts import Fact
from .premises import Premise, Question


def cautions(question: Question, facts: Sequence[Fact]) -> list[Premise]:
    """That no number, 1 - x or divisor is negative, no count 1, no sum empty, and ε small."""
    unsaid = _unsaid(question, facts)
    stated = (fact.term for fact in facts if fact.term is not None and fact.origin != "step")
    signed = question.reals.union(*(free_names(t) for t in stated if _allows_negatives(t)))
    names = [name for name in question.numbers(question.goal) if name not in signed]
    terms = [variable(name) > 0 if name in unsaid else variable(name) >= 0 for name in names]
    bounded = {
        name
        for fact in facts
        if len(fact.names) == 1 and fact.origin != "setting"
        for name in fact.names
    }
    for name in (name for name in names if name not in bounded):
        terms += [variable(name) >= 2] * (name in COUNTS)
        terms += [variable(name) < 1] * (stem(name, question.opaque) == "epsilon")
    ranges = (node.args[2:] for node in subterms(question.goal) if node.op in ("sum", "product"))
    terms += [
        low <= high
        for low, high in ranges
        if high != OO and set(free_names(low, high)) <= set(names)
    ]
    ones = (node.args for node in subterms(question.goal) if node.op == "sub")
    terms += [x <= 1 for one, x in ones if one == term(1) and x.name in names]
    bases = (node.args[0] for node in subterms(question.goal) if _is_a_free_power(node))
    terms += [b >= 0 for b in bases if b.op == "sub" and set(free_names(b)) <= set(names)]
    divisors = (node.args[1] for node in subterms(question.goal) if node.op == "div")
    differences = (part for part in subterms(*divisors) if part.op == "sub")
    terms += [part > 0 for part in differences if set(free_names(part)) <= set(names)]
    for name, member in question.families(question.goal).items():
        has_range = name in question.opaque and question.opaque[name].kind == "indicator"
        terms += [for_every_member(member > 0, member)] * (name not in signed and not has_range)
    return [Premise(each, "caution") for each in terms]


def usual_ranges(question: Question, facts: Sequence[Fact]) -> Iterator[list[Premise]]:
    """Of letters with no range at all, the author may mean small ones, or large ones."""
    opaque, ranged = question.opaque, free_names(*question.ranges)
    logged = free_names(*(node for node in subterms(question.goal) if node.op.startswith("log")))
    free = [
        variable(name)
        for name in _unsaid(question, facts)
        if not (
            name in ranged or conventions([name], opaque) or (name in opaque and name in logged)
        )
    ]
    if free:
        yield [Premise(letter <= 1, "caution") for letter in free]
        yield [Premise(letter >= 1, "caution") for letter in free]


def _is_a_free_power(node: Term) -> bool:
    return node.op == "pow" and bool(free_names(node.args[1]))


def _unsaid(question: Question, facts: Sequence[Fact]) -> list[str]:
    said = (fact.names for fact in facts if fact.origin != "step" or fact.defined)
    known = question.reals.union(*said)
    return [name for name in question.numbers(question.goal) if name not in known]


def _allows_negatives(fact: Term) -> bool:
    """Whether it is like x < 0, x ≥ -1 or |x| ≤ 1."""
    if len(free_names(fact)) != 1 or fact.op == "integer":
        return False
    has_minus = any(node.op in ("neg", "abs", "ne", "not") for node in subterms(fact))
    larger = fact.args[fact.op in ("lt", "le")] if fact.op in ("lt", "le", "gt", "ge") else None
    return has_minus or (larger is not None and larger.op == "number" and larger.value == 0)
