import copy
import pickle
import weakref
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from labelproof.verify import InputError
from labelproof.verify.evidence.sympy_terms import from_sympy
from labelproof.verify.kernel.evaluate import approximate
from labelproof.verify.language.parsing import parse
from labelproof.verify.language.terms import apply, free_names, substitute, term, variable

POINT = {"x": Fraction(3), "y": Fraction(-5, 7)}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x^2+1", 10),
        ("x**2+1", 10),
        ("-x^2", -9),
        ("2^x^2", 512),
        ("2^-x", Fraction(1, 8)),
        ("12/x/2", 2),
        ("12/x*2", 8),
        ("1-x-1", -3),
        ("0.1+0.2", Fraction(3, 10)),
        ("1e-3 + 1_000", Fraction(1000001, 1000)),
        ("2·x − 1", 5),
        ("max(1, x, 2) - floor(y)", 4),
    ],
)
def test_reads_as_mathematics_does(text, value):
    assert approximate(parse(text), POINT) == value


def test_names_are_kept_apart():
    names = ("N", "Q", "S", "E", "gamma", "beta", "lambda", "ε", "ϵ", "r₀", "__import__")
    assert free_names(parse(" + ".join(names))) == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2x > 1", "column 2, at 'x > 1': expected an operator, such as *"),
        ("x > 0, y > 0", "such as 'and'"),
        ("x <", "column 4, at the end"),
        ("(x + 1", "for the '(' in column 1"),
        (
            "sec(x) > 0",
            "unknown function sec; --define it, declare it with --function, or use abs,",
        ),
        ("log > 0", "log is a function"),
        ("exp(x, 2)", "exp takes 1 argument"),
        ("x and y", "'x' stands where a statement is needed"),
        ("(x < 1) + 1", "where a number is needed"),
        ("open('f', 'w')", "has no meaning here"),
        ("x.real", "has no meaning here"),
        ("", "expected a number"),
        ("9**9**9", "exponent is beyond the limit"),
        ("(9^9999)^9999", "bits, which is the limit"),
        ("1e99999999", "over 1,000 digits"),
        ("(" * 41 + "x" + ")" * 41, "deeper than the limit of 40"),
        ("-" * 5000 + "x", "deeper than the limit of 40"),
        ("x" + "-x" * 4000, "deeper than the limit of 100"),
        ("x" * 10_001, "the limit is 10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_refusal_names_the_cause(text, message):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert message in str(caught.value)


def grown(parts):
    binary = st.sampled_from(["add", "sub", "mul", "div", "min"])
    return (
        st.builds(apply, binary, parts, parts)
        | st.builds(apply, st.sampled_from(["neg", "abs"]), parts)
        | st.builds(apply, st.just("pow"), parts, st.integers(-2, 3))
    )


NUMBERS = st.fractions(-9, 9, max_denominator=20).map(term)
TERMS = st.recursive(NUMBERS | st.sampled_from("xy").map(variable), grown, max_leaves=10)


@given(TERMS)
def test_printed_text_means_the_same(expression):
    assert approximate(parse(str(expression)), POINT) == approximate(expression, POINT)
    assert approximate(parse(f"2*{expression}^2"), POINT) == approximate(2 * expression**2, POINT)


@pytest.mark.parametrize(
    "text",
    [
        "0 <= x < 1 and y > x >= 0",
        "(x = 1 or y = 2) and not (x < y)",
        "(x > 0 implies y > 0) implies (x > 1 implies y > 1)",
        "(-x)^2 - (x - y)/(x*y) != (x^y)^2",
    ],
)
def test_a_statement_prints_as_it_was_written(text):
    assert str(parse(text)) == text


def test_substitution_does_not_capture_the_variable_of_an_integral():
    moved = substitute(parse("integral(u*k, u, 0, 1)"), {"k": variable("u")})
    assert float(approximate(moved, {"u": 6})) == pytest.approx(3)


def test_sympy_expressions_keep_their_values():
    x, y = sympy.symbols("x y")
    for expression in (
        -3 * x / (2 * y**2) - sympy.sqrt(x) ** 3 + x ** (-y),
        sympy.Piecewise((x, y > 0), (sympy.Min(x, 1 / y), True)) * sympy.gamma(x / 2) / sympy.pi,
    ):
        expected = float(expression.subs(POINT))
        assert float(approximate(from_sympy(expression), POINT)) == pytest.approx(expected)
    with pytest.raises(InputError, match="Float"):
        from_sympy(0.1 * x)


def test_equal_terms_are_one_object_however_they_were_made():
    built = variable("x") + term(np.int64(2))
    copies = pickle.loads(pickle.dumps(built)), copy.deepcopy(built), variable("x") + Fraction(4, 2)
    assert all(other is built for other in (parse("x + 2"), *copies))
    assert built not in (parse("2 + x"), parse("x + 3"), parse("y + 2"), parse("x - 2"))
    assert type(built.args[1].value.numerator) is int


def test_a_term_that_nothing_uses_is_freed():
    inner = variable("short_lived") + 1
    outer, watched = -inner, weakref.ref(inner)
    del inner
    assert watched() is outer.args[0]
    del outer
    assert watched() is None
    assert str(variable("short_lived") + 1) == "short_lived + 1"
