"""Slips of the pen: a step that would follow with one sign or one constant changed.

Such a step is suspect even where the context says little, since it nearly needs nothing more.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from ..language.terms import COMPARISONS, Term, term
from .premises import Premise, Question

MOST_CHANGES = 12
"""How many signs, and how many constants, are tried."""

_WORK = 1_000_000


def has_a_wrong_sign(question: Question, premises: Sequence[Premise]) -> bool:
    """Whether it follows with one sign changed, and not without the term after that sign."""
    return any(
        _follows(question, premises, changed) and not _follows(question, premises, without)
        for changed, without in islice(_other_signs(question.goal), MOST_CHANGES)
    )


def has_a_wrong_constant(question: Question, premises: Sequence[Premise]) -> bool:
    """Whether it follows with a side or a number doubled or halved, or a number off by one."""
    goal = question.goal
    if goal.op not in COMPARISONS:
        return False
    scaled = [_having(goal, place, 2 * side) for place, side in enumerate(goal.args)]
    changes = [*scaled, *islice(_other_numbers(goal), MOST_CHANGES)]
    return any(_follows(question, premises, changed) for changed in changes)


def _follows(question: Question, premises: Sequence[Premise], goal: Term) -> bool:
    if question.sampled(premises, goal):
        return False
    return question.ask(premises, _WORK, goal).verdict == "proved"


def _having(node: Term, place: int, part: Term, op: str = "") -> Term:
    return Term(op or node.op, (*node.args[:place], part, *node.args[place + 1 :]))


def _other_signs(node: Term) -> Iterator[tuple[Term, Term]]:
    """For each sign: the formula with the opposite one, and without the term after it."""
    if node.op == "neg" and node.args[0].op != "oo":
        yield node.args[0], term(0)
    for place, part in enumerate(node.args):
        if place and node.op in ("add", "sub"):
            opposite = -part if node.op == "add" else part
            yield _having(node, place, opposite, "add"), _having(node, place, term(0), "add")
        for changed, without in _other_signs(part):
            yield _having(node, place, changed), _having(node, place, without)


def _other_numbers(node: Term) -> Iterator[Term]:
    """Factors and powers are changed. Indices, and the ends of sums, are not."""
    for place, part in enumerate(node.args if node.op != "call" else ()):
        if part.op == "number" and node.op in ("mul", "div", "pow"):
            values = (part.value / 2, part.value * 2, part.value - 1)
            changed = dict.fromkeys(v for v in values if v >= Fraction(1, 2))
            yield from (_having(node, place, term(value)) for value in changed)
        yield from (_having(node, place, changed) for changed in _other_numbers(part))
