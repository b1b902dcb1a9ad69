"""Slips of the pen: a step that would follow with one sign or one constant changed.

Such a step is suspect even where the context says little, since it nearly needs nothing more.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from ..kernel.evaluate import approximate
from ..language.terms import COMPARISONS, Term, free_names, substitute, subterms, term, variable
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


def has_a_mistyped_term(question: Question, premises: Sequence[Premise], loose: str) -> bool:
    """Whether it follows if an opaque term is another of its terms, but for one sign.

    That is so with ‖a + b‖ for ‖a - b‖. A step that only compares the two is no slip.
    """
    goal, opaque = question.goal, question.opaque
    plain = [name for name in question.numbers(goal) if name in opaque]
    twins = (n for n in plain if loose in plain and _differ(opaque[n].shown, opaque[loose].shown))
    changes = (substitute(goal, {loose: variable(name)}) for name in twins)
    return any(c.args[0] != c.args[-1] and _follows(question, premises, c) for c in changes)


def _differ(first: str, second: str) -> bool:
    """Whether two terms differ in just one sign, which is in no subscript."""
    places = [k for k, pair in enumerate(zip(first, second, strict=False)) if len({*pair}) > 1]
    if len(first) != len(second) or len(places) != 1:
        return False
    (k,) = places
    return {first[k], second[k]} == {"+", "-"} and not re.search(r"[_^]\([^()]*$", first[:k])


def has_a_wrong_constant(question: Question, premises: Sequence[Premise]) -> bool:
    """Whether it follows with a side or a number doubled or halved, or a number off by one."""
    goal = question.goal
    if goal.op not in COMPARISONS:
        return False
    scaled = [_having(goal, place, 2 * side) for place, side in enumerate(goal.args)]
    changes = [*islice(_other_numbers(goal), MOST_CHANGES), *scaled]
    return any(_follows(question, premises, changed) for changed in changes)


def is_in_bits(question: Question, premises: Sequence[Premise]) -> bool:
    """Whether an equation, or a step with a power of 2, follows with logarithms to base 2."""
    goal = question.goal
    has_power = any(node.op == "pow" and node.args[0] == term(2) for node in subterms(goal))
    return (goal.op == "eq" or has_power) and _follows(question, premises, _in_bits(goal))


def _in_bits(node: Term) -> Term:
    if not node.args:
        return node
    return Term("log2" if node.op == "log" else node.op, tuple(map(_in_bits, node.args)))


def is_rounded(goal: Term, latex: str) -> bool:
    """Whether it equates a constant with a decimal that is right to its last digit."""
    decimal = re.search(r"=\s*-?\d*\.(\d+)\W*$", latex)
    if not decimal or goal.op != "eq" or free_names(goal):
        return False
    error = approximate(goal.args[0] - goal.args[1], {})
    return error is not None and abs(error) * 10 ** len(decimal[1]) < 1


def _follows(question: Question, premises: Sequence[Premise], goal: Term) -> bool:
    if question.sampled(premises, goal):
        return False
    return question.ask(premises, _WORK, goal).verdict == "proved"


def _having(node: Term, place: int, part: Term, op: str = "") -> Term:
    return Term(op or node.op, (*node.args[:place], part, *node.args[place + 1 :]))


def _other_signs(node: Term) -> Iterator[tuple[Term, Term]]:
    """For each sign: the formula with the opposite one, and without the term after it."""
    if node.op == "call":
        return
    if node.op == "neg" and node.args[0].op != "oo":
        yield node.args[0], term(0)
    for place, part in enumerate(node.args):
        if place and node.op in ("add", "sub"):
            opposite = -part if node.op == "add" else part
            yield _having(node, place, opposite, "add"), _having(node, place, term(0), "add")
        for changed, without in _other_signs(part):
            yield _having(node, place, changed), _having(node, place, without)


def _with_number(node: Term, place: int, value: Fraction) -> Term:
    """The term with another number. A factor 1 is left out, since the prover matches patterns."""
    if value == 1 and len(node.args) == 2 and (place or node.op == "mul"):
        return node.args[1 - place]
    if value == 1 and node.op == "mul":
        return Term("mul", (*node.args[:place], *node.args[place + 1 :]))
    return _having(node, place, term(value))


def _other_numbers(node: Term) -> Iterator[Term]:
    """Factors and powers are changed. Indices, and the ends of sums, are not."""
    for place, part in enumerate(node.args if node.op != "call" else ()):
        if part.op == "number" and node.op in ("mul", "div", "pow"):
            values = (part.value / 2, part.value * 2, part.value - 1)
            changed = dict.fromkeys(v for v in values if v >= Fraction(1, 2))
            yield from (_with_number(node, place, value) for value in changed)
        yield from (_having(node, place, changed) for changed in _other_numbers(part))
