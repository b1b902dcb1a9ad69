"""The ranges that papers leave unsaid. A proof lists those that it needs."""

from collections.abc import Collection, Iterable, Mapping

from ..kernel.evaluate import approximate
from ..language.paper.formulas import Opaque
from ..language.terms import OO, Term, apply, free_names, subterms, term, variable

COUNTS = ("n", "m", "k", "d", "t", "N", "K", "T")
"""Whole numbers, at least 1."""

POSITIVE = (
    *("epsilon", "eta", "lambda", "sigma", "alpha", "beta", "gamma", "tau", "rho", "kappa"),
    *("c", "B", "C", "D", "G", "L", "M", "R"),
)

CONFIDENCES = ("delta",)
"""Strictly between 0 and 1."""

PROBABILITIES = ("p", "q")
"""From 0 to 1."""

GAPS = ("Delta",)
"""At least 0."""


def stem(name: str, opaque: Mapping[str, Opaque]) -> str:
    """The letter whose convention an unknown follows: ``eta_t`` follows ``eta``."""
    if name in opaque and (opaque[name].kind != "value" or "(" in opaque[name].latex):
        return ""
    return name.partition("_")[0].rstrip("′0123456789").replace("varepsilon", "epsilon")


def conventions(names: Iterable[str], opaque: Mapping[str, Opaque]) -> list[Term]:
    """What goes without saying of these unknowns.

    >>> conventions(["delta", "eta_t", "x", "n"], {})
    [delta > 0, delta < 1, eta_t > 0, n >= 1]
    """
    found: list[Term] = []
    for name in names:
        letter, x = stem(name, opaque), variable(name)
        if letter in CONFIDENCES:
            found += [x > 0, x < 1]
        elif letter in PROBABILITIES:
            found += [x >= 0, x <= 1]
        elif letter in COUNTS and letter == name:
            found.append(x >= 1)
        elif letter in POSITIVE:
            found.append(x > 0)
        elif letter in GAPS or letter in COUNTS:
            found.append(x >= 0)
    return found


def discounts(step: Term, numbers: Collection[str]) -> list[Term]:
    """That a positive letter is below 1, if the step divides by 1 minus it."""
    divisors = (node.args[1] for node in subterms(step) if node.op == "div")
    differences = (node.args for node in subterms(*divisors) if node.op == "sub")
    letters = (x for one, x in differences if one == term(1) and x.name in numbers)
    return [letter < 1 for letter in letters if letter.name in POSITIVE]


def whole_numbers(names: Iterable[str]) -> list[Term]:
    """That the counts among these unknowns are whole."""
    return [apply("integer", variable(name)) for name in names if name in COUNTS]


def family_conventions(members: Mapping[str, Term], opaque: Mapping[str, Opaque]) -> list[Term]:
    """A family follows the convention of its letter, as ``eta[t]`` does that of ``eta``."""
    return [
        for_every_member(condition, member)
        for name, member in members.items()
        if name not in (*COUNTS, *CONFIDENCES)
        for condition in conventions([name], opaque)
    ]


def for_every_member(condition: Term, member: Term) -> Term:
    """A comparison, with each member of a family in turn as its left side."""
    indices = [variable(f"index{place}") for place in range(1, len(member.args))]
    general = Term("call", (member.args[0], *indices))
    result = Term(condition.op, (general, *condition.args[1:]))
    for index in indices:
        result = apply("forall", result, index, -OO, OO)
    return result


def is_overruled(convention: Term, stated: Iterable[Term]) -> bool:
    """Whether the paper bounds the letter on the same side, or puts it outside the convention."""
    letter, bound = convention.args[0], convention.args[1].value
    side = 1 if convention.op in ("gt", "ge") else -1
    for fact in stated:
        if fact.op in ("lt", "le", "gt", "ge", "eq") and letter in fact.args:
            other = fact.args[fact.args[0] == letter]
            if free_names(other) or (value := approximate(other, {})) is None:
                continue
            from_below = (fact.op in ("gt", "ge")) == (fact.args[0] == letter)
            if fact.op == "eq" or from_below == (side == 1) or side * value <= side * bound:
                return True
    return False
