"""The kernel believes nothing that the search says."""

from dataclasses import replace
from fractions import Fraction

import pytest

from labelproof.verify.kernel.decisions import Hint
from labelproof.verify.kernel.domain import holds
from labelproof.verify.kernel.facts import FACTS
from labelproof.verify.kernel.proofs import Checker, InvalidProofError, Proof, inside
from labelproof.verify.language.parsing import parse
from labelproof.verify.language.terms import apply, implies, substitute, term
from labelproof.verify.search.strategy import Search

from .helpers import settle

FALSEHOOD, CONDITION = parse("x < 0"), parse("x > 1")
BOX = {"x": (Fraction(0), Fraction(2))}
UNPROVED = Hint(FALSEHOOD, premises=(parse("x < -1"),))
FORGERIES = {
    "no condition": Proof("assumed", FALSEHOOD),
    "no hint": Proof("hint", FALSEHOOD, hint=Hint(FALSEHOOD)),
    "premise unproved": Proof("hint", FALSEHOOD, (Proof("assumed", CONDITION),), hint=UNPROVED),
    "no instance": Proof("fact", FALSEHOOD, fact="exp-positive", terms={"x": term(1)}),
    "two functions": Proof(
        "congruence",
        parse("x = x implies log(x) = exp(x)"),
        terms={"left": parse("log(x)"), "right": parse("exp(x)")},
    ),
    "wrong constant": Proof("computed", parse("pi > 3.1416")),
    "undefined constant": Proof("computed", parse("log(0) < 0")),
    "fails in the box": Proof("enclosed", implies(inside(BOX), parse("exp(x) < 7.389")), box=BOX),
    "wider than the box": Proof("enclosed", parse("x >= 0 implies exp(x) < 8"), box=BOX),
    "does not follow": Proof("solver", FALSEHOOD, (Proof("assumed", CONDITION),)),
    "forged lemma": Proof("solver", FALSEHOOD, (Proof("assumed", FALSEHOOD),)),
    "no part": Proof("part", FALSEHOOD, (Proof("assumed", CONDITION),)),
    "supposition leaks": Proof(
        "all",
        implies(FALSEHOOD, FALSEHOOD) & FALSEHOOD,
        (
            Proof("suppose", implies(FALSEHOOD, FALSEHOOD), (leak := Proof("assumed", FALSEHOOD),)),
            leak,
        ),
    ),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forged_step_is_rejected(name):
    with pytest.raises(InvalidProofError):
        Checker([CONDITION], [UNPROVED]).check(FORGERIES[name], FORGERIES[name].formula)


def instance(general, **values):
    terms = {name: parse(text) for name, text in values.items()}
    return Proof("instance", substitute(general.formula, terms), (general,), terms=terms)


def test_what_is_proved_of_a_new_unknown_holds_of_any_term_and_nothing_else_follows():
    proof = instance(Proof("solver", parse("u^2 >= 0")), u="log(x)")
    Checker([CONDITION], []).check(proof, parse("log(x)^2 >= 0"))
    with pytest.raises(InvalidProofError, match="'instance'"):
        Checker([CONDITION], []).check(replace(proof, formula=FALSEHOOD), FALSEHOOD)


def test_an_unknown_of_which_something_is_known_has_no_instances():
    proof, hint = instance(Proof("assumed", CONDITION), x="0"), Hint(CONDITION)
    hinted = instance(Proof("hint", CONDITION, hint=hint), x="0")
    supposed = Proof("suppose", implies(CONDITION, proof.formula), (proof,))
    for conditions, hints, forged in (
        ([CONDITION], [], proof),
        ([], [hint], hinted),
        ([], [], supposed),
    ):
        with pytest.raises(InvalidProofError, match="'instance'"):
            Checker(conditions, hints).check(forged, forged.formula)


def test_whether_a_sum_has_a_value_has_no_instances():
    exists = apply("exists", parse("sum(u/k^2, k, 1, oo)"))
    general = Proof("solver", exists | ~exists)
    Checker([], []).check(general, general.formula)
    forged = instance(general, u="1/x")
    with pytest.raises(InvalidProofError, match="'instance'"):
        Checker([], []).check(forged, forged.formula)


@pytest.mark.parametrize("point", ["x", "x°"])
def test_a_premise_must_hold_at_every_point_not_just_a_known_one(point):
    terms = {"f": parse("u^2"), "a": term(-5), "b": term(2)}
    hint = FACTS["mean-value"].instance(terms, point)
    known = hint.premises[1].args[0].args[0].args[1] > 1
    parts = tuple(Proof("solver", holds(p), (Proof("assumed", known),)) for p in hint.premises)
    forged = Proof("fact", hint.formula, parts, fact="mean-value", terms=terms, point=point)
    for part in parts:
        Checker([known], []).check(part, part.formula)
    with pytest.raises(InvalidProofError):
        Checker([known], []).check(forged, hint.formula)
    lemma = Hint(known)
    parts = tuple(replace(part, parts=(Proof("hint", known, hint=lemma),)) for part in parts)
    with pytest.raises(InvalidProofError, match="'fact'"):
        Checker([], [lemma]).check(replace(forged, parts=parts), hint.formula)


@pytest.mark.parametrize(
    "lie",
    [
        {"x": Fraction(3)},  # the statement is true there
        {"x": Fraction(-1)},  # the condition is not
        {"x": Fraction(3, 2), "y": parse("1/0")},  # there is no such point
        Proof("assumed", CONDITION),  # a proof of something else
    ],
)
def test_a_lying_search_gets_no_verdict(lie, monkeypatch):
    monkeypatch.setattr(Search, "settle", lambda self, goal: lie)
    assert settle("x > 2; x > 1").verdict == "unknown"
