"""Decides statements. The search suggests a proof or a point, and the kernel checks it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from ...algorithms.errors import InputError
from ..base.text import decimal
from ..language.printing import OUTCOME
from ..language.terms import (
    AS_WRITTEN,
    FALSE,
    Term,
    conjunction,
    eq,
    free_names,
    is_elementary,
    substitute,
    subterms,
    variable,
)
from .decisions import Decision, Hint, Witness
from .domain import RESERVED, conjuncts, holds
from .evaluate import Judgement, Point, approximate, judge, truth_at
from .facts import FACTS
from .finite_models import PROBABILITIES, Space, Table, in_model, space_of
from .proofs import Checker, Disproof, InvalidProofError, Proof, taken
from .smt.smtlib import script
from .values.reals import Root, UndecidedError

Suggest = Callable[[Term], Proof | Point | Disproof | str]
"""Gives a proof of a formula, a point where it fails, or why it has neither."""

Searcher = Callable[[Sequence[Term], Sequence[Hint]], Suggest]
"""Starts a search under some conditions and hints. Nothing that it suggests is believed."""


def decide(
    goal: Term, given: Sequence[Term] = (), *, search: Searcher, hints: Sequence[Hint] = ()
) -> Decision:
    """Whether ``goal`` is defined and true wherever all of ``given`` are.

    >>> from labelproof.verify.language.parsing import parse
    >>> from labelproof.verify.search.strategy import searcher
    >>> decide(parse("x/x = 1"), search=searcher()).witness.explanation
    'x/x is undefined: the divisor is 0'
    """
    _validate(goal, *given, *(hint.formula for hint in hints))
    try:
        return _decide(goal, given, hints, search)
    except InvalidProofError as error:
        return Decision("unknown", reason=f"the kernel rejected a suggested proof: {error}")


def _decide(goal: Term, given: Sequence[Term], hints: Sequence[Hint], search: Searcher) -> Decision:
    conditions = tuple(dict.fromkeys(conjuncts(conjunction(*map(holds, given)))))
    suggest = search(conditions, hints)
    found = suggest(goal)
    if isinstance(found, str):
        return Decision("unknown", reason=found)
    if not isinstance(found, Proof):
        return _refuted(goal, given, hints, found, search)

    checker = Checker(conditions, hints)
    checker.check(found, holds(goal))
    needs = _needed(given, checker.assumed)
    example = suggest(FALSE)
    if isinstance(example, Proof):
        checker = Checker(conditions, hints)
        checker.check(example, FALSE)
        reason, needs = "nothing satisfies the conditions", _needed(given, checker.assumed)
        return replace(_resting_on(checker, "vacuous"), reason=reason, needs=needs)
    if isinstance(example, str | Disproof) or not _admits(given, hints, example, search):
        reason = "it follows from the conditions, but no values were found that satisfy them"
        return Decision("unknown", reason=reason, needs=needs)
    if not _consistent(checker, example):
        reason = "the conditions and hints were not shown to hold together"
        return Decision("unknown", reason=reason, needs=needs)
    return replace(_resting_on(checker, "proved"), needs=needs)


def _needed(given: Sequence[Term], assumed: set[Term]) -> tuple[int, ...]:
    """The places of some conditions that give all that was assumed, the shortest first."""
    parts = [{*conjuncts(holds(condition))} & assumed for condition in given]
    kept = set(range(len(given)))
    for place in sorted(kept, key=lambda place: -len(str(given[place]))):
        if parts[place] <= set().union(*(parts[other] for other in kept - {place})):
            kept.remove(place)
    return tuple(sorted(kept))


def _refuted(
    goal: Term,
    given: Sequence[Term],
    hints: Sequence[Hint],
    found: Point | Disproof,
    search: Searcher,
) -> Decision:
    failed = Decision("unknown", reason="a suggested counterexample did not replay")
    point, checker = found.point if isinstance(found, Disproof) else found, Checker((), ())
    if not _admits(given, hints, point, search, checker):
        return failed
    if isinstance(found, Disproof):
        if set(free_names(goal)) - point.keys():
            return failed
        checker.check(found.proof, holds(~substitute(goal, found.point)))
        outcome = Judgement(False, f"{goal} fails: its negation is proved there")
    elif (outcome := judge(goal, point)).truth not in (False, "undefined"):
        return failed
    witness = Witness(_spelled(point), outcome.explanation, outcome.truth == "undefined")
    return replace(_resting_on(checker, "refuted"), witness=witness)


def find_example(formula: Term, *, search: Searcher) -> Decision:
    """Whether some values make ``formula`` defined and true. They are then the witness."""
    _validate(formula)
    conditions = conjuncts(holds(formula))
    found = search(conditions, ())(FALSE)
    checker = Checker(conditions, ())
    if isinstance(found, Proof):
        checker.check(found, FALSE)
        return replace(_resting_on(checker, "refuted"), reason="no values satisfy it")
    if isinstance(found, str | Disproof) or not _admits((formula,), (), found, search):
        return Decision("unknown", reason="no values were found that satisfy it")
    _consistent(checker, found)  # for the record: the replay has already shown it
    return replace(_resting_on(checker, "proved"), witness=Witness(_spelled(found)))


def _validate(*formulas: Term) -> None:
    for formula in formulas:
        if not formula.is_formula:
            raise InputError(f"'{formula}' is a number, but a statement such as x <= y is needed")
    uses: dict[str, Term] = {}
    for node in subterms(*formulas):
        if node.op in AS_WRITTEN:
            raise InputError(f"{node} has no meaning until its unknowns are declared")
        if node.op in ("variable", "flag", "call"):
            first = uses.setdefault(name := node.name or node.args[0].name, node)
            if (first.op, first.args[:1], len(first.args)) != (
                node.op,
                node.args[:1],
                len(node.args),
            ):
                raise InputError(f"{name} stands both for {_kind(first)} and for {_kind(node)}")
    if any(name.endswith(RESERVED) for name in free_names(*formulas)):
        raise InputError(f"the name of an unknown cannot end in {RESERVED}")


def _kind(node: Term) -> str:
    if node.op == "call" and str(node) == node.args[0].name:
        return "a random variable or a vector"
    return {"variable": "a number", "flag": "a truth value"}.get(
        node.op, f"what it is in {node!s:.60}"
    )


def _admits(
    given: Sequence[Term],
    hints: Sequence[Hint],
    point: Point,
    search: Searcher,
    checker: Checker | None = None,
) -> bool:
    """Whether the point exists, the conditions are true there, and no hint is false."""
    terms = [value for value in point.values() if isinstance(value, Term)]
    for table in (value for value in point.values() if isinstance(value, Table)):
        terms += [part for key, value in table.entries for part in (*key, value)]
    if any(truth_at(eq(value, value), {}) is not True for value in terms):
        return False
    own = [hint.formula for hint in hints if hint.fact not in FACTS and not hint.premises]
    testable = [formula for formula in own if all(name in point for name in free_names(formula))]
    if any(truth_at(formula, point) is False for formula in testable):
        return False
    return all(_is_met(condition, point, search, checker or Checker((), ())) for condition in given)


def _is_met(condition: Term, point: Point, search: Searcher, checker: Checker) -> bool:
    """By evaluation or, where the condition speaks of infinitely many values, by a proof."""
    if (truth := truth_at(condition, point)) != "undecided" or is_elementary(condition):
        return truth is True
    try:
        there = in_model(holds(condition), point)
    except UndecidedError:
        return False
    if free_names(there) or not isinstance(found := search((), ())(there), Proof):
        return False
    checker.check(found, holds(there))
    return True


def _consistent(checker: Checker, example: Point) -> bool:
    """Whether Z3 agrees that, at the example, all that the proof assumed can hold together."""
    assumed = [("condition", condition) for condition in checker.conditions]
    assumed += [(name, formula) for formula, name in checker.instances.items()]
    for hint in checker.hints:
        if hint.fact not in FACTS and not hint.premises:
            assumed += [("hint", formula) for formula in taken(hint)]
    if not assumed:
        return True
    for name, value in example.items():
        if isinstance(value, bool):
            assumed.append(("", Term("flag", name=name) if value else ~Term("flag", name=name)))
        elif isinstance(value, Fraction | int):
            assumed.append(("the example", eq(variable(name), value)))
    return checker.discharge(script(assumed), "sat", "the conditions can hold")


def _resting_on(checker: Checker, verdict: Literal["proved", "refuted", "vacuous"]) -> Decision:
    return Decision(verdict, tuple(checker.facts), tuple(checker.obligations.values()))


def _spelled(point: Point) -> dict[str, str]:
    texts: dict[str, str] = {}
    for name, value in point.items():
        if isinstance(value, Table):
            texts |= value.described(space_of(point))
        elif not isinstance(value, Space):
            texts[name] = _number(name, point)
    if any(isinstance(value, Table) and OUTCOME in value.parameters for value in point.values()):
        texts[PROBABILITIES] = f"({', '.join(map(str, space_of(point).probabilities))})"
    return texts


def _number(name: str, point: Point) -> str:
    value = point[name]
    if not isinstance(value, Root):
        return str(value)
    powers = ["", "*t", *(f"*t^{k}" for k in range(2, len(value.coefficients)))]
    parts = [f"{c}{power}" for c, power in zip(value.coefficients, powers, strict=True) if c]
    polynomial = re.sub(r"\b1\*", "", " + ".join(parts[::-1]).replace("+ -", "- "))
    near = decimal(approximate(variable(name), point) or 0, 12)
    return f"the root of {polynomial} near {near}"
