"""Verdicts on families, random variables and vectors, and the kernel's rules for them."""

import random
from fractions import Fraction

import pytest

from labelproof.algorithms.errors import InputError
from labelproof.verify.kernel import prover
from labelproof.verify.kernel.evaluate import truth_at
from labelproof.verify.kernel.facts import FACTS
from labelproof.verify.kernel.finite_models import SPACE, Space, Table
from labelproof.verify.kernel.proofs import Checker, InvalidProofError, Proof, case_of, special
from labelproof.verify.language.parsing import parse
from labelproof.verify.language.terms import apply, implies, term, variable
from labelproof.verify.language.unknowns import Unknowns
from labelproof.verify.search.strategy import searcher

from . import finite
from .helpers import decide

UNKNOWNS = Unknowns(finite.RANDOM, finite.VECTORS)


def meant(text):
    return UNKNOWNS.meaning(parse(text, functions=["f"]))


def verdict_holds_in_finite_models(seed):
    goal, given = finite.random_statement(seed)
    conditions = [parse("integer(n)"), UNKNOWNS.meaning(given)]
    decision = decide(UNKNOWNS.meaning(goal), conditions, work=1_000_000, hunts=False)
    assert "kernel rejected" not in decision.reason, (goal, given)
    assert "did not replay" not in decision.reason, (goal, given)
    if decision.verdict == "proved":
        rng = random.Random(seed)
        models = [finite.random_model(rng) for _ in range(150)]
        admitted = [model for model in models if finite.truth(given, model)]
        assert admitted
        assert all(finite.truth(goal, model) for model in admitted), (goal, given)
    if decision.verdict == "refuted":
        model = finite.model_of(decision.witness.values)
        assert finite.truth(given, model) is True, (goal, given, decision.witness)
        expected = None if decision.witness.undefined else False
        assert finite.truth(goal, model) is expected, (goal, given, decision.witness)
    return decision.verdict


def test_random_statements_agree_with_finite_models():
    verdicts = [verdict_holds_in_finite_models(seed) for seed in range(60)]
    assert verdicts.count("proved") >= 15 <= verdicts.count("refuted")


def test_the_finite_models_would_notice_a_false_verdict():
    models = [finite.random_model(random.Random(seed)) for seed in range(150)]
    for false in ("E(X^2) <= E(X)^2", "sum(x[i], i, 1, n) >= 0", "dot(u, v) <= norm(u)"):
        assert not all(finite.truth(parse(false), model) for model in models)


def general(text, point, *context):
    formula = meant(text)
    ranged, case = case_of(formula, variable(point))
    each = Proof("solver", implies(ranged, case), tuple(Proof("assumed", c) for c in context))
    return Proof("general", formula, (each,), point=point)


def test_a_forall_is_proved_of_a_new_unknown_only():
    proof = general("forall(x[i]^2 >= 0, i, 1, n)", "k")
    Checker([], []).check(proof, proof.formula)
    known = meant("x[k] > 0")
    for forged, context in (
        (general("forall(x[i] > 0, i, 1, n)", "k", known), [known]),
        (general("forall(x[i] = x[k], i, 1, n)", "k"), []),
    ):
        with pytest.raises(InvalidProofError, match="'general'"):
            Checker(context, []).check(forged, forged.formula)


def test_a_case_of_a_forall_keeps_its_range_and_captures_no_name():
    every = meant("forall(sum(x[i]*k, k, 1, 2) > 0, i, 1, n)")
    case = special(every, variable("k"))
    assert str(case) == (
        f"{every!s} and integer(k) and k >= 1 and k <= n implies sum(x[k]*k_, k_, 1, 2) > 0"
    )
    terms = {"quantified": every, "value": term(0)}
    forged = Proof("special", implies(every, case_of(every, term(0))[1]), terms=terms)
    with pytest.raises(InvalidProofError, match="'special'"):
        Checker([], []).check(forged, forged.formula)


def test_values_of_two_functions_are_not_congruent():
    terms = {"left": meant("x[1]"), "right": meant("y[1]")}
    with pytest.raises(InvalidProofError):
        Checker([], []).check(Proof("congruence", parse("1 = 1"), terms=terms), parse("1 = 1"))


@pytest.mark.parametrize(
    ("name", "L", "cause"),
    [
        ("mass", "dot(u, v)", "dimension"),
        ("mass", "sum(x[i], i, 1, oo)", "no finite sum"),
        ("mass", "maximum(x[i], i, 1, n)", "no finite sum"),
        ("exchange", "sum(sum(x[j], j, 1, i), i, 1, n)", "fixed ends"),
        ("exchange", "E(sum(x[j], j, 1, X))", "fixed ends"),
        ("exchange", "E(sum(X/j^2, j, 1, oo))", "fixed ends"),
    ],
)
def test_a_rule_refuses_what_it_does_not_hold_of(name, L, cause):
    with pytest.raises(InputError, match=cause):
        FACTS[name].instance({"L": meant(L)}, "t")


def test_a_random_variable_is_no_constant_factor():
    X, Y = meant("X"), meant("Y")
    terms = {"L": meant("E(X)"), "u": X.args[1], "f": Y, "g": term(0), "p": X, "q": term(0)}
    law = FACTS["linear"].instance(terms, "t").formula
    wrong = meant("E(X*Y) = X*E(Y)")
    assert decide(wrong, [apply("always", law, X.args[1])]).verdict == "refuted"


def table(head, values, otherwise=None):
    entries = tuple(((term(k),), term(v)) for k, v in values.items())
    return Table(meant(head), entries, otherwise and parse(otherwise))


ONE_OUTCOME = {SPACE: Space((Fraction(1),), 1)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x[1] = 5 and sum(x[i], i, 1, 2) = 4 and maximum(x[i], i, 1, 2) = 5", True),
        ("forall(x[i] > 7, i, 3, 2)", True),
        ("x[3] = 0", "undecided"),
        ("forall(x[i] > -2, i, 1, oo)", "undecided"),
        ("x[1/2] = 0", "undefined"),
        ("minimum(x[i], i, 2, 1) = 0", "undefined"),
        ("not forall(log(x[i]) < 0, i, 1, 2)", "undefined"),
    ],
)
def test_a_table_is_evaluated_only_where_it_has_values(text, expected):
    assert truth_at(meant(text), {**ONE_OUTCOME, "x": table("x[i]", {1: 5, 2: -1})}) == expected


def test_a_formula_as_written_is_evaluated_rightly_or_refused():
    assert truth_at(parse("minimum(k, k, 2, 4) = 2"), {}) is True
    with pytest.raises(InputError, match="has no value here"):
        truth_at(parse("E(X) > 0"), {"X": 1})


@pytest.mark.parametrize("chances", [(Fraction(1, 2),), (Fraction(2), Fraction(-1)), (0.5, 0.5)])
def test_a_space_has_exact_positive_probabilities_that_add_up(chances):
    with pytest.raises(ValueError, match="no probability space"):
        Space(chances, 1)


@pytest.mark.parametrize(
    ("otherwise", "verdict"), [("1", "refuted"), ("100 - i", "unknown"), (None, "unknown")]
)
def test_a_witness_must_be_proved_to_meet_an_endless_condition(otherwise, verdict):
    lie = {**ONE_OUTCOME, "x": table("x[i]", {1: 2}, otherwise)}

    def search(conditions, hints):
        return (lambda goal: lie) if conditions else searcher(work=500_000)(conditions, hints)

    given = [meant("forall(x[i] >= 0, i, 1, oo)")]
    assert prover.decide(meant("x[1] <= 1"), given, search=search).verdict == verdict


def test_a_decision_names_the_fewest_conditions():
    texts = ["a > 0", "Y > 3", "X >= 0", "b < a", "E(X) <= m", "forall(x[i] > a, i, 1, 3)"]
    decision = decide(meant("P(X >= a) <= m/a"), [*map(meant, texts)], fewest=True)
    assert (decision.verdict, decision.needs) == ("proved", (0, 2, 4))
