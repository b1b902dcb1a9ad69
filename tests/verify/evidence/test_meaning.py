"""A verdict is about what the author wrote: no domain, assumption or name is lost on the way."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import strategies as st

from labelproof.symbolic import LineFamily
from labelproof.verify import (
    Claim,
    InputError,
    all_of,
    assume,
    by_induction,
    fact,
    for_all,
    for_each,
    for_examples,
    prove,
    run_suite,
    there_is,
    with_probability,
)

X = sympy.Symbol("x")
N = sympy.Symbol("n", integer=True)
P = sympy.Symbol("p", positive=True)
SQUARE = for_all("t^2 >= 0")
LOGARITHM = for_all("t > 1", given="log(t) > 0")
SMALL = Claim("small", "", for_each("n < 10", {"n": range(10)}))
TAIL = fact("hoeffding").at(chance="miss", t="n*eps", squares="n")


class exp(sympy.Function):
    """Not SymPy's."""


CASES = {
    "instance at a root": (for_all("y >= 0", given=SQUARE.at(t="sqrt(y)")), "refuted"),
    "instance at a quotient": (for_all("y != 0", given=SQUARE.at(t="1/y")), "refuted"),
    "instance with an undefined condition": (for_all("t > 0", given=LOGARITHM), "refuted"),
    "instance in given still helps": (
        for_all("y > 7", given=["y > 0", assume("mine", "t > 7", given="t > 0").at(t="y")]),
        "proved",
    ),
    "assumption with an undefined condition": (
        for_all("x > 0", using=assume("mine", "x > 1", given="log(x) > 0")),
        "refuted",
    ),
    "bounded claim at a root": (for_all("y >= 0", given=SMALL.at(n="sqrt(y)")), "refuted"),
    "bounded claim at an integral": (
        for_all("y >= 0", given=SMALL.at(n="integral(sqrt(u), u, y, 1)")),
        "refuted",
    ),
    "abbreviation captured by a sum": (for_all("sum(c, k, 1, 2) = 3", where={"c": "k"}), "error"),
    "citation at a root": (
        for_all("y >= 0", given=fact("hoeffding").at(chance="p", t="sqrt(y)", squares=1)),
        "refuted",
    ),
    "abbreviation hides a range": (for_each("n = 1", {"n": range(9)}, where={"n": "1"}), "error"),
    "abbreviation hides an example": (
        for_examples("n = 1", {"n": st.integers()}, where={"n": "1"}),
        "error",
    ),
    "abbreviation hides a run": (
        with_probability("u = 1", run=lambda: {"u": 0}, delta=0.1, where={"u": "1"}),
        "error",
    ),
    "measure hides a range": (
        for_each("n = 1", {"n": range(9)}, measure=lambda: {"n": 1}),
        "error",
    ),
    "measure repeats a value": (
        for_each("n < 9", {"n": range(9)}, measure=lambda n: {"n": n}),
        "bounded",
    ),
    "abbreviation captured": (for_all("integral(c, x, 0, 1) = 1/2", where={"c": "x"}), "error"),
    "captured through another": (
        for_all("integral(c, x, 0, 1) = 1/2", where={"c": "b", "b": "x"}),
        "error",
    ),
    "abbreviation at an end": (for_all("integral(1, x, 0, c) = x", where={"c": "x"}), "proved"),
    "two symbols, one name": (for_all(sympy.Dummy("x") > 0, given=X > 0), "error"),
    "integer symbol": (for_all(N**2 >= N), "proved"),
    "integer symbol in an abbreviation": (for_all("f >= 0", where={"f": N**2 - N}), "proved"),
    "integer symbol, deferred": (for_all("f >= 0", where={"f": lambda: N**2 - N}), "proved"),
    "positive symbol": (by_induction((1 + P) ** N >= 1, on="n"), "proved"),
    "no integer example": (there_is(sympy.Eq(3 * N**2, N + 1)), "refuted"),
    "assumed of integers only": (for_all("n^2 >= n", using=assume("mine", N**2 >= N)), "refuted"),
    "lemma about integers only": (for_all("n^2 >= n", using=for_all(N**2 >= N)), "refuted"),
    "case against its symbol": (for_each(N**2 >= N, {"n": [Fraction(1, 2)]}), "error"),
    "complex symbol": (for_all(sympy.Ne(sympy.Symbol("z", complex=True) ** 2, -1)), "error"),
    "prime symbol": (for_all(sympy.Ne(sympy.Symbol("q", prime=True) ** 2, 16)), "error"),
    "integers wrap in measure": (
        for_each("v < 2^63", {"n": np.arange(70)}, measure=lambda n: {"v": 2**n}),
        "refuted",
    ),
    "integers wrap in a list": (
        for_each(lambda v: v[0] * v[0] <= 0, [{"v": [np.int64(2**32)]}]),
        "refuted",
    ),
    "integers wrap in an array": (
        for_each("s <= 0", [{"v": np.array([2**32])}], measure=lambda v: {"s": (v * v).sum()}),
        "error",
    ),
    "an array that does not wrap": (
        for_each(lambda v: (v * v).sum() == v[v].sum() + 2, [{"v": np.arange(3)}]),
        "bounded",
    ),
    "citation of anything": (for_all("x > 1", given=fact("hoeffding").at(x="x")), "error"),
    "citation about a number": (
        for_all("x < 1", given=fact("union-bound").at(chance=2, count=1, each="x")),
        "error",
    ),
    "citation": (
        for_all("miss <= exp(-2*n*eps^2)", given=["n >= 1", "eps > 0"], using=TAIL),
        "proved",
    ),
    "citation made stronger": (
        for_all("miss <= exp(-3*n*eps^2)", given=["n >= 1", "eps > 0", TAIL]),
        "refuted",
    ),
    "citation beyond its conditions": (
        for_all("miss <= exp(-2*n*eps^2)", given=["n >= 1", TAIL]),
        "refuted",
    ),
    "example": (there_is("x^2 = 2"), "proved"),
    "example and lemma": (all_of(there_is("x^2 = 2"), SQUARE), "proved"),
}


@pytest.fixture(scope="module")
def results():
    return run_suite([SMALL, *(Claim(name, "", evidence) for name, (evidence, _) in CASES.items())])


@pytest.mark.parametrize("name", CASES)
def test_verdict(results, name):
    assert results[name].verdict == CASES[name][1], str(results[name])
    assert "Error" not in results[name].reason


def test_what_a_symbol_assumes_is_shown(results):
    assert results["integer symbol"].steps[0].given == ("integer(n)",)


def test_a_citation_is_shown_and_named(results):
    result = results["citation"]
    assert "hoeffding" in [item.name for item in result.assumes]
    assert result.steps[0].given[-1].endswith("miss <= exp(-2*(n*eps)^2/n)")


def test_an_example_is_not_about_all_values(results):
    assert results["example"].scope == "one example"
    assert results["example and lemma"].scope == "one example; all values"


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda: for_all(sympy.Eq(sympy.Dummy("x"), sympy.Dummy("x"))), "2 different SymPy"),
        (lambda: for_all(sympy.Function("gamma")(X) > 0), "not SymPy's own"),
        (lambda: for_all(exp(X) > 0), "not SymPy's own"),
        (lambda: for_all(sympy.oo > X), "Infinity"),
        (lambda: LineFamily((sympy.Dummy("t") < X) & (sympy.Dummy("t") > X)), "only one of its"),
    ],
)
def test_sympy_is_not_matched_by_name(write, cause):
    with pytest.raises(InputError, match=cause):
        write()


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("integral(exp(-u), u, 0, oo) == 1", []),
        ("integral(sqrt(log(1/u)), u, 0, 1) <= 1", []),
        ("eˣ >= 1 + x", []),
        ("exp(-nε) <= 1", ["n >= 1", "ε > 0"]),
    ],
)
def test_a_true_step_in_a_papers_notation_is_proved(statement, given):
    assert prove(statement, given=given, timeout=300)


@pytest.mark.parametrize("infinity", ["oo", "inf", "∞", r"\infty", "Infinity"])
def test_infinity_is_never_an_unknown(infinity):
    with pytest.raises(InputError, match="infinity"):
        prove("integral(exp(-u), u, x, oo) < exp(-x)", given=f"0 < x < {infinity}")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("union-bound", {"count": 1, "each": 1}),
        ("hoeffding", {"t": 0, "squares": 1}),
        ("bernstein", {"v": 0, "b": 0, "L": 0, "t": 0}),
    ],
)
def test_a_false_formula_that_follows_from_a_citation_is_never_plainly_proved(name, values):
    evidence = for_all("x <= 1", using=fact(name).at(chance="x", **values))
    result = run_suite(Claim("mine", "Every x is at most 1.", evidence))
    assert result["mine"].label == f"proved, assuming {name}"
    assert result.standings == {"conditional": 1}
