"""Decides statements. The search suggests a proof or a point, and the kernel checks it."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from ...algorithms.errors import InputError
from ..base.text import decimal
from ..language.terms import (
    FALSE,
    Term,
    conjunction,
    eq,
    free_names,
    substitute,
    subterms,
    variable,
)
from ..language.unknowns import AS_WRITTEN
from .decisions import Decision, Hint, Witness
from .domain import RESERVED, conjuncts, holds
from .evaluate import Point, approximate, judge, truth_at
from .facts import FACTS
from .proofs import Checker, Disproof, InvalidProofError, Proof, taken
from .smt.smtlib import script
from .values.reals import Root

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
    conditions = tuple(dict.fromkeys(conjuncts(conjunction(*map(holds, given)))))
    try:
        return _decide(goal, given, hints, conditions, search(conditions, hints))
    except InvalidProofError as error:
        return Decision("unknown", reason=f"the kernel rejected a suggested proof: {error}")


def _decide(
    goal: Term,
    given: Sequence[Term],
    hints: Sequence[Hint],
    conditions: Sequence[Term],
    suggest: Suggest,
) -> Decision:
    found = suggest(goal)
    if isinstance(found, str):
        return Decision("unknown", reason=found)
    if isinstance(found, Disproof):
        return _disproved(goal, given, hints, found)
    if not isinstance(found, Proof):
        outcome = judge(goal, found)
        if not _admits(given, hints, found) or outcome.truth not in (False, "undefined"):
            return Decision("unknown", reason="a suggested counterexample did not replay")
        witness = _witness(found, outcome.explanation, undefined=outcome.truth == "undefined")
        return Decision("refuted", witness=witness)

    checker = Checker(conditions, hints)
    checker.check(found, holds(goal))
    example = suggest(FALSE)
    if isinstance(example, Proof):
        checker = Checker(conditions, hints)
        checker.check(example, FALSE)
        return _concluded(checker, vacuous=True)
    if isinstance(example, str | Disproof) or not _admits(given, hints, example):
        reason = "it follows from the conditions, but no values were found that satisfy them"
        return Decision("unknown", reason=reason)
    if not _consistent(checker, example):
        return Decision(
            "unknown", reason="the conditions and hints were not shown to hold together"
        )
    return _concluded(checker, vacuous=False)


def _disproved(
    goal: Term, given: Sequence[Term], hints: Sequence[Hint], found: Disproof
) -> Decision:
    if not _admits(given, hints, found.point) or set(free_names(goal)) - found.point.keys():
        return Decision("unknown", reason="a suggested counterexample did not replay")
    checker = Checker((), ())
    checker.check(found.proof, holds(~substitute(goal, found.point)))
    witness = _witness(found.point, f"{goal} fails: its negation is proved there")
    return Decision("refuted", tuple(checker.facts), tuple(checker.obligations.values()), witness)


def find_example(formula: Term, *, search: Searcher) -> Decision:
    """Whether some values make ``formula`` defined and true. They are then the witness."""
    _validate(formula)
    conditions = conjuncts(holds(formula))
    found = search(conditions, ())(FALSE)
    checker = Checker(conditions, ())
    if isinstance(found, Proof):
        checker.check(found, FALSE)
        facts, obligations = tuple(checker.facts), tuple(checker.obligations.values())
        return Decision("refuted", facts, obligations, reason="no values satisfy it")
    if isinstance(found, str | Disproof) or not _admits((formula,), (), found):
        return Decision("unknown", reason="no values were found that satisfy it")
    _consistent(checker, found)  # for the record: the replay has already shown it
    return Decision("proved", (), tuple(checker.obligations.values()), _witness(found, ""))


def _validate(*formulas: Term) -> None:
    for formula in formulas:
        if not formula.is_formula:
            raise InputError(f"'{formula}' is a number, but a statement such as x <= y is needed")
    kinds: dict[str, str] = {}
    for node in subterms(*formulas):
        if node.op in (*AS_WRITTEN, "call", "maximum", "forall", "always"):
            raise InputError(f"the kernel has no rules for {node}")
        if node.name and kinds.setdefault(node.name, node.op) != node.op:
            raise InputError(f"{node.name} stands both for a number and for a truth value")
    if any(name.endswith(RESERVED) for name in free_names(*formulas)):
        raise InputError(f"the name of an unknown cannot end in {RESERVED}")


def _admits(given: Sequence[Term], hints: Sequence[Hint], point: Point) -> bool:
    """Whether the point exists, the conditions are true there, and no hint is false."""
    terms = [value for value in point.values() if isinstance(value, Term)]
    if any(truth_at(eq(value, value), {}) is not True for value in terms):
        return False
    own = [hint.formula for hint in hints if hint.fact not in FACTS and not hint.premises]
    testable = [formula for formula in own if all(name in point for name in free_names(formula))]
    return all(truth_at(condition, point) is True for condition in given) and not any(
        truth_at(formula, point) is False for formula in testable
    )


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


def _concluded(checker: Checker, *, vacuous: bool) -> Decision:
    facts, obligations = tuple(checker.facts), tuple(checker.obligations.values())
    if vacuous:
        return Decision("vacuous", facts, obligations, reason="nothing satisfies the conditions")
    return Decision("proved", facts, obligations)


def _witness(point: Point, explanation: str, *, undefined: bool = False) -> Witness:
    return Witness({name: _spelled(name, point) for name in point}, explanation, undefined)


def _spelled(name: str, point: Point) -> str:
    value = point[name]
    if not isinstance(value, Root):
        return str(value)
    powers = ["", "*t", *(f"*t^{k}" for k in range(2, len(value.coefficients)))]
    parts = [f"{c}{power}" for c, power in zip(value.coefficients, powers, strict=True) if c]
    polynomial = re.sub(r"\b1\*", "", " + ".join(parts[::-1]).replace("+ -", "- "))
    near = decimal(approximate(variable(name), point) or 0, 12)
    return f"the root of {polynomial} near {near}"
