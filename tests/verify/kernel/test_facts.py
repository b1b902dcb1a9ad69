import random
from fractions import Fraction
from pathlib import Path

import pytest

from labelproof.algorithms.errors import InputError
from labelproof.verify.kernel.domain import holds
from labelproof.verify.kernel.evaluate import approximate, truth_at
from labelproof.verify.kernel.facts import FACTS
from labelproof.verify.language.parsing import parse
from labelproof.verify.language.terms import free_names, subterms, term
from labelproof.verify.search import proof_search, refine
from labelproof.verify.search.guesses.estimates import estimate
from labelproof.verify.search.rewriting import replaced
from labelproof.verify.search.tactics import TACTICS

from .helpers import decide, settle

VALUES = [
    *map(Fraction, ("0", "1", "2", "3", "-1", "-2", "1/2", "-1/2", "1/100", "9/10", "3/2", "20")),
    *map(parse, ("pi", "pi/2", "-pi/2")),
]


def survives(clause, tries=250):
    """Whether Arb finds it true, or too close to call, wherever its conditions hold."""
    rng, met = random.Random(0), 0
    for _ in range(20 * tries):
        point = {name: rng.choice(VALUES) for name in free_names(clause)}
        if clause.op != "implies" or truth_at(clause.args[0], point) is True:
            if truth_at(clause, point) in (False, "undefined"):
                return False
            met += 1
        if met == min(tries, 40 * len(point) ** 2):
            break
    return met > 10


@pytest.mark.parametrize(
    "fact", [f for f in FACTS.values() if f.clauses and "oo" not in f.text], ids=lambda f: f.name
)
def test_arb_agrees_with_each_fact(fact):
    for clause in fact.clauses:
        assert survives(parse(clause)), clause


@pytest.mark.parametrize(
    "twin",
    [
        "log(x*y) = log(x) + log(y)",
        "x >= 0 and y >= 0 implies x^y >= 1 + y*(x - 1)",
        "0 <= x <= pi implies sin(x) > 0",
        "exp(x) >= 1 + x + x^2/2",
        "cos(x + y) = cos(x)*cos(y) + sin(x)*sin(y)",
        "x > 0 implies Gamma(x) < sqrt(2*pi/x)*(x/e)^x*exp(1/(13*x))",
    ],
)
def test_arb_would_notice_a_wrong_fact(twin):
    assert not survives(parse(twin))


@pytest.mark.parametrize("p", [Fraction(1, 100), Fraction(1, 2), Fraction(5, 7)])
@pytest.mark.parametrize("n", [1, 2, 7, 20])
def test_the_binomial_tail_holds_at_every_count(n, p):
    formula = FACTS["binomial-tail"].formula
    for a in range(-1, n + 2):
        truth = truth_at(formula, {"a": Fraction(a), "n": Fraction(n), "p": p})
        # At 0 and n the two sides are equal, which Arb may find too close to call.
        assert truth is True or (a in (0, n) and truth not in (False, "undefined")), a


def slope_hints(name):
    if name == "sin-cos-lipschitz":
        functions = [f"u {sign} {f}(u)" for sign in "+-" for f in ("sin", "cos")]
        return [FACTS["mean-value"].at(f=f, a=a, b=b) for f in functions for a, b in ("xy", "yx")]
    rising = {"sin-increasing": "sin(u)", "cos-decreasing": "-cos(u)"}.get(name)
    return [FACTS["mean-value-strict"].at(f=rising, a="x", b="y")] if rising else []


@pytest.mark.parametrize("fact", [f for f in FACTS.values() if f.derived], ids=lambda f: f.name)
def test_derived_facts_follow_from_earlier_ones(fact, monkeypatch):
    earlier = set(list(FACTS)[: list(FACTS).index(fact.name)])

    def allowed(proof):
        return proof.fact in {"", *earlier} and all(map(allowed, proof.parts))

    def restricted(family):
        return lambda atoms: filter(allowed, family(atoms))

    on_their_own = ("logarithms", "ratios", "means", "apart", "tails")
    monkeypatch.setattr(proof_search, "TACTICS", [t for t in TACTICS if t.name not in on_their_own])
    monkeypatch.setattr(proof_search, "SIMPLIFICATIONS", ())
    add = refine.Refinement._add
    monkeypatch.setattr(
        refine.Refinement, "_add", lambda self, new: add(self, filter(allowed, new))
    )
    monkeypatch.setattr(
        refine, "_FAMILIES", {k: restricted(f) for k, f in refine._FAMILIES.items()}
    )
    for clause in map(parse, fact.clauses):
        *given, goal = clause.args if clause.op == "implies" else [clause]
        decision = decide(goal, given, hints=slope_hints(fact.name))
        assert decision.verdict == "proved", (clause, decision.reason)
        assert set(decision.facts) <= earlier


RULES = [
    ("mean-value", {"f": "u - sin(u)", "a": 0, "b": "t"}),
    ("mean-value-strict", {"f": "u^3 + u", "a": 0, "b": "t"}),
    ("constant", {"f": "integral(1/v, v, 1, 1 + u) - log(1 + u)", "a": "t", "b": 0}),
    ("fundamental-theorem", {"f": "u*cos(u)", "F": "u*sin(u) + cos(u)", "a": "t", "b": 0}),
    ("integral-monotone", {"f": "cos(u)", "g": "exp(u)", "a": 0, "b": "t"}),
    ("integral-linear", {"f": "cos(u)", "g": "exp(u)", "p": 2, "q": "t", "a": 0, "b": "t"}),
    ("integral-additive", {"f": "exp(-u^2)", "a": 0, "b": 3, "c": "t"}),
    ("integral-substitution", {"f": "exp(u)", "g": "u^2", "a": -1, "b": "t"}),
    ("sum-step", {"f": "u^2*t", "a": 2, "b": "3*t"}),
    ("product-step", {"f": "u + t", "a": 2, "b": "3*t"}),
    ("sum-split", {"f": "2^u", "a": 1, "b": "3*t - 1", "c": 7}),
    ("sum-shift", {"f": "1/u", "a": 1, "b": 5, "c": "3*t"}),
    ("sum-reverse", {"f": "2^u", "a": 2, "b": "3*t", "c": 4}),
    ("sum-additive", {"f": "1/u", "g": "t*u^2", "a": 2, "b": "3*t"}),
    ("sum-monotone", {"f": "u", "g": "-u^2", "p": "t", "q": "-t", "a": 1, "b": "3*t"}),
    ("sum-telescope", {"f": "2*u + 1", "F": "t*u^2", "p": "t", "a": 2, "b": "3*t"}),
    ("product-log", {"f": "u + t", "a": 1, "b": "3*t"}),
]

INFINITE = [
    ("mean-value-limit", {"f": "1 + exp(-u)", "a": "t"}),
    ("improper-integral", {"f": "exp(-u)", "F": "-exp(-u)", "a": "t", "b": "oo"}),
    ("improper-integral", {"f": "log(u)", "F": "u*log(u) - u", "a": 0, "b": "t"}),
    ("improper-monotone", {"f": "u^(-3)", "g": "u^(-2)", "p": 1, "q": 3, "a": "t", "b": "oo"}),
    ("sum-telescope", {"f": "1/(u*(u + 1))", "F": "t - 1/u", "p": 1, "a": "3*t", "b": "oo"}),
    ("sum-split", {"f": "2^(-u)", "a": 1, "b": "3*t", "c": "oo"}),
    ("sum-additive", {"f": "2^(-u)", "g": "t*3^(-u)", "a": "3*t", "b": "oo"}),
    ("exp-series", {"x": "-t"}),
    ("basel", {}),
]


@pytest.mark.parametrize(("name", "terms"), INFINITE)
def test_facts_about_infinity_agree_with_mpmath(name, terms):
    formula = FACTS[name].at(**terms).formula
    claim = formula.args[1] if formula.op == "implies" else formula
    for point in ({"t": Fraction(1, 3)}, {"t": Fraction(2)}):
        limits = {n: term(approximate(n, point)) for n in subterms(claim) if n.op == "limit"}
        left, right = (estimate(replaced(side, limits)[0], point) for side in claim.args)
        close = abs(left - right) < 1e-6
        assert close or (claim.op != "eq" and getattr(left, f"__{claim.op}__")(right))


@pytest.mark.parametrize(("name", "terms"), RULES)
def test_rules_of_calculus_agree_with_arb(name, terms):
    formula = FACTS[name].at(**terms).formula
    if formula.op == "eq":
        formula = abs(formula.args[0] - formula.args[1]) < Fraction(1, 10**15)
    for t in (Fraction(1, 3), 2):
        assert truth_at(formula, {"t": t}) is True


def test_every_rule_of_calculus_is_compared():
    rules = {name for name, f in FACTS.items() if f.rule and not f.is_about_functionals}
    assert {name for name, _ in RULES + INFINITE} >= rules


@pytest.mark.parametrize(
    ("text", "name", "terms"),
    [
        ("-1/(-1) <= -1/t; t = 1", "mean-value", {"f": "-1/u", "a": -1, "b": "t"}),
        ("abs(t) = 1; 0 < t < 2", "constant", {"f": "abs(u)", "a": 1, "b": "t"}),
        ("0^t >= 1; t >= 0", "mean-value", {"f": "0^u", "a": 0, "b": "t"}),
        # The statement's own u says nothing about the points of the interval.
        ("u^2 >= 100; u > 5", "mean-value", {"f": "u^2", "a": -10, "b": "u"}),
    ],
)
def test_a_rule_of_calculus_cannot_be_misapplied(text, name, terms):
    hint, (_, *given) = FACTS[name].at(**terms), map(parse, text.split(";"))
    premises = [str(holds(premise)).replace("u°", "w") for premise in hint.premises]
    assert "refuted" in {decide(parse(premise), given).verdict for premise in premises}
    assert settle(text, hints=[hint]).verdict == "refuted"


def test_the_fundamental_theorem_evaluates_an_integral():
    hint = FACTS["fundamental-theorem"].at(f="cos(x)", F="sin(x)", u="x", a=0, b="t")
    decision = settle("integral(cos(v), v, 0, t) = sin(t)", hints=[hint])
    assert (decision.verdict, decision.facts) == ("proved", ("fundamental-theorem",))


def test_misuse_is_named():
    with pytest.raises(InputError, match="takes x, y, but was given x"):
        FACTS["exp-sum"].at(x=1)
    with pytest.raises(InputError, match="can only be cited"):
        FACTS["hoeffding"].at()
    with pytest.raises(InputError, match="floor may jump"):
        FACTS["mean-value"].at(f="floor(u)", a=0, b=1)


@pytest.mark.parametrize(
    ("name", "terms"), [("sum-step", {}), ("product-step", {}), ("sum-reverse", {"c": 0})]
)
def test_a_rule_for_finite_ends_refuses_infinity(name, terms):
    with pytest.raises(InputError, match="infinity is no number"):
        FACTS[name].at(f="1/u^2", a=1, b="oo", **terms)


def test_the_manual_lists_the_registry():
    page = (Path(__file__).parents[3] / "docs" / "facts.md").read_text(encoding="utf-8")
    primitive, derived = page.split("## Derived")
    for fact in FACTS.values():
        row = f"| `{fact.name}` | {', '.join(fact.parameters)} | `{fact.text}` |"
        assert row in (derived if fact.derived else primitive)
