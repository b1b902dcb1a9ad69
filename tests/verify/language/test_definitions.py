"""A user's own functions and abbreviations, in `prove` and in claims."""

import json

import pytest

from labelproof.verify import Claim, InputError, by_induction, for_all, for_each, prove, run_suite
from labelproof.verify.language.reading import Reader


def read(text, *define):
    return str(Reader([text], define=define).read(text))


@pytest.mark.parametrize(
    ("text", "define", "plain"),
    [
        ("G(m + 1) < G(m)", ["G(m) = 1/m"], "1/(m + 1) < 1/m"),
        ("d(y, x) > 0", ["d(x, y) := x - y"], "y - x > 0"),
        ("2*L > w(n)", ["L = log(1/δ) + 1", "w(t) = L/t"], "2*(log(1/δ) + 1) > (log(1/δ) + 1)/n"),
        ("F(u) > 0", ["F(x) = integral(u*x, u, 0, 1)"], "integral(u_*u, u_, 0, 1) > 0"),
        ("unit(p) implies p < 2", ["unit(x) = 0 < x < 1"], "0 < p < 1 implies p < 2"),
        (r"\psi(2a) \ge 0", [r"$\psi(x) = \frac{bx}{2}$"], "b*(2*a)/2 >= 0"),
    ],
)
def test_is_written_out(text, define, plain):
    assert read(text, *define) == plain


@pytest.mark.parametrize(
    ("text", "define", "cause"),
    [
        ("f(1) > 0", ["f(x) = f(x) + 1"], "unknown function f"),
        ("a > 0", ["a = b", "b = a"], "uses b, which is not yet defined"),
        ("a > 0", ["a = 1", "a = 2"], "already in use"),
        ("log(2) > 0", ["log(x) = x"], "already in use"),
        ("e > 0", ["e = 1"], "is a constant"),
        ("f(1, 2) > 0", ["f(x) = x"], "takes 1 argument"),
        ("f(1/0) = 0", ["f(x) = 0"], "each must be used"),
        ("f(1) > 0", ["f(x + 1) = x"], "written as"),
        ("x > 0", ["x"], "written as"),
        ("integral(c, x, 0, 1) = 1/2", ["c = x"], r"define c\(x\) as a function"),
        ("integral(w(n), t, 0, 1) > 0", ["w(n) = t/n"], "make t an argument of w"),
        ("G(2) > 0", ["L = log(m)", "G(m) = L/m"], r"define L\(m\)"),
        ("g(2) = 5", ["f(y) = x + y", "g(x) = f(1) + x"], "make x an argument of f"),
        ("f(1) = f(2)/2", ["f(k) = k*x_k"], "x_k is one unknown, which cannot vary with k"),
        (r"H_{2n} \ge H_n", ["H_n = n"], r"H_n does not define H_2n: define H\(n\)"),
        ("H₂ = 3/2", ["Hₙ = ∑_{k=1}^n 1/k"], r"Hₙ does not define H₂: define H\(n\)"),
        (r"\eta^*_1 = 1", [r"\eta^*_t = 1/t"], r"define eta_star\(t\)"),
        ("c_{1,1} = 1", ["c_{t,s} = t/s"], r"c_t_s does not define c_1_1: define c\(t, s\)"),
        ("f(1) > 0", ["f(t) = x_{it}/t"], "x_it is one unknown, which cannot vary with t"),
        (r"G^2(2m) \ge 0", ["G(m) = m"], "an unknown function G"),
        ("f(" * 30 + "x" + ")" * 30 + " > 0", ["f(x) = x*x"], "which is the limit"),
        ("f(f(9)) > 0", ["f(x) = x^9999"], "which is the limit"),
    ],
)
def test_refusal_names_the_cause(text, define, cause):
    with pytest.raises(InputError, match=cause):
        read(text, *define)


def test_a_function_keeps_its_domain():
    result = prove("0*G(m) = 0", define="G(m) = 1/m", timeout=120)
    assert (result.verdict, result.witness) == ("refuted", {"m": "0"})


def test_on_the_command_line(program):
    arguments = ["G(4*m) = G(m)/2", "--given", "m > 0", "--define", "G(m) = sqrt(1/m)"]
    printed = json.loads(program("prove", *arguments, "--timeout", "120", "--format", "json").out)
    assert (printed["verdict"], printed["statement"]) == ("proved", "sqrt(1/(4*m)) = sqrt(1/m)/2")


def test_in_claims():
    evidence = {
        "all": for_all("S(x) >= 0", given="S(x) < c", where={"c": "S(2)"}, define="S(t) = t^2"),
        "steps": by_induction(r"P(n) \ge n + 1", on="n", define="P(k) = 2^k"),
        "each": for_each("S(n) >= n", {"n": range(5)}, define="S(t) = t^2"),
        "hidden": for_each("n = 1", [{"n": 2}], define="n = 1"),
    }
    results = run_suite([Claim(id, "", each) for id, each in evidence.items()])
    assert [r.verdict for r in results.claims] == ["proved", "proved", "bounded", "error"]


def test_a_claim_refuted_by_a_proof_lists_the_facts_of_that_proof():
    evidence = for_all("S(d) <= d", given="d > 0", define="S(d) = sum(d/t^2, t, 1, oo)")
    (result,) = run_suite([Claim("series", "", evidence)]).claims
    assert result.verdict == "refuted"
    assert result.assumes


def test_a_claim_may_name_an_integer_in_latex():
    evidence = for_all(r"\ell^2 \ge \ell", integers=r"\ell")
    assert run_suite([Claim("square", "", evidence)]).claims[0].verdict == "proved"
    with pytest.raises(InputError, match="plain name"):
        by_induction(r"2^\ell > \ell", on=r"\ell")
