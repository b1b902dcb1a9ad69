"""Steps as papers take them, settled with no hints."""

import pytest

from labelproof.verify import prove
from labelproof.verify.kernel.decisions import Hint
from labelproof.verify.kernel.prover import decide
from labelproof.verify.language.parsing import parse
from labelproof.verify.search.strategy import searcher
from labelproof.verify.search.tactics import TACTICS


def settle(text):
    goal, *given = map(parse, text.split(";"))
    return decide(goal, given, search=searcher())


@pytest.mark.parametrize(
    "text",
    [
        "sum(d/(2*t^2), t, 1, oo) <= d; d > 0",
        "sum(1/sqrt(t), t, 1, n) <= 2*sqrt(n) - 1; integer(n); n >= 1",
        "sum(binomial(m, k), k, 0, d) <= (e*m/d)^d; integer(m); integer(d); 1 <= d <= m",
        "binomial(n, k) <= (e*n/k)^k; integer(n); integer(k); 1 <= k <= n",
        "n! >= (n/e)^n; integer(n); n >= 0",
        "log(cosh(x)) <= x^2/2",
        "kl(p, q) >= 2*(p - q)^2; 0 <= p <= 1; 0 < q < 1",
        "1 - Phi(x) <= exp(-x^2/2)/(x*sqrt(2*pi)); x > 0",
        "integral(exp(-u), u, 0, oo) = 1",
        "integer(2^k); integer(k); k >= 0",
        "1 - erf(x) <= exp(-x^2); x >= 0",
        "abs(p - q) <= sqrt(1 - exp(-kl(p, q))); 0 < p < 1; 0 < q < 1",
        "t >= 2*a*log(a) implies t >= a*log(t); a >= 1; t > 0",
        "a*b <= a^p/p + b^q/q; a > 0; b > 0; p > 1; q > 1; 1/p + 1/q = 1",
        "sum(6*d/(pi^2*t^2), t, 1, oo) = d",
        "sum(q^k, k, 0, oo) = 1/(1 - q); 0 < q < 1",
        "sum((b^i)^d, i, 0, n) <= b^d/(b^d - 1)*(b^n)^d; b > 1; d > 0; integer(n); n >= 1",
        "sum(d/(k*(k + 1)), k, 1, oo) <= d; d > 0",
        "product(1 - 1/k, k, 2, n) = 1/n; integer(n); n >= 1",
        "integral(1/sqrt(u), u, 0, 1) = 2",
        "limit((1 + a/n)^n, n, oo) = exp(a)",
        "(p - q)^2 <= (sqrt(p) - sqrt(q))^2 + (sqrt(1 - p) - sqrt(1 - q))^2; 0 < p < 1; 0 < q < 1",
        "x^(2*k)/(2*k)! <= (x^2)^k/(2^k*k!); integer(k); k >= 1",
        "x*exp(-n*x^2) <= 1/sqrt(2*e*n); x >= 0; n >= 1",
        "(exp(a) - exp(b))/(a - b) <= (exp(a) + exp(b))/2; a > b",
        "p*exp(l*(1 - p)) + (1 - p)*exp(-l*p) <= exp(l^2/8); 0 <= p <= 1",
        "kl(p, q) >= p*log(1/q) - log(2); 0 < p < 1; 0 < q < 1",
        "sqrt(n*log(n*K)) + K*log(n) <= 4*sqrt(n*K)*log(n); 2 <= K <= n",
        "sum(x^k/k, k, 1, oo) <= x/(1 - x); 0 < x < 1",
        "product(1 + a/t^2, t, 1, n) <= exp(2*a); a > 0; integer(n); n >= 1",
        "integral(sqrt(log(1 + 2/x)), x, 0, 1) <= 3",
        "integral(x^2*exp(-x^2/2), x, -oo, oo) = sqrt(2*pi)",
        "integral(x^(-a), x, 1, oo) = 1/(a - 1); a > 1",
        "sum(1/(n + 1 - k), k, 1, n) = sum(1/k, k, 1, n); integer(n); n >= 1",
        "sum(1/k + 1/k^2, k, 1, n) <= 3 + log(n); integer(n); n >= 1",
        "sum(2^k, k, 0, ceil(log2(n))) <= 4*n; n >= 1",
        "sum(binomial(n, j)*x^j*(1 - x)^(n - j), j, k, n) <= exp(-n*kl(k/n, x));"
        " integer(n); integer(k); n >= 1; 0 < x < 1; n*x <= k <= n",
        "Gamma(x) > 1/2; x > 0",
        "sqrt(n*log(1 + K*(1 + x/n)^n)) <= sqrt(n*log(1 + K*exp(x))); K > 0; x >= 0; n >= 1",
        "(sqrt(p) - sqrt(q))^2 + (sqrt(1 - p) - sqrt(1 - q))^2 <= 2*abs(p - q);"
        " 0 <= p <= 1; 0 <= q <= 1",
    ],
)
def test_proved(text):
    decision = settle(text)
    assert decision.verdict == "proved", decision


@pytest.mark.parametrize(
    "text",
    [
        "sum(d/t^2, t, 1, oo) <= d; d > 0",
        "sum(binomial(m, k), k, 0, d) <= (e*m/d)^d; integer(m); integer(d); d >= 1; m >= 1",
        "limit((1 - 1/k)^k, k, oo) = 1 - 1/e",
        "log(log(log(n))) <= 3; n >= 16",
        "integral(exp(-u), u, 0, oo) = 2",
        "x^k/(2*k)! <= x^k/(2^k*k!); integer(k); k >= 1",
        "product(1 + a/t^2, t, 1, n) <= exp(a); a > 0; integer(n); n >= 1",
        "integral(x^2*exp(-x^2/2), x, -oo, oo) = sqrt(pi)",
        "sum(binomial(n, j)*x^j*(1 - x)^(n - j), j, k, n) <= exp(-n*kl(k/n, x));"
        " integer(n); integer(k); n >= 1; 0 < x < 1; 0 <= k <= n",
    ],
)
def test_refuted_as_false(text):
    decision = settle(text)
    assert (decision.verdict, decision.witness.undefined) == ("refuted", False)


@pytest.mark.parametrize(
    ("tactic", "text"),
    [
        ("equations", "p*log(p) + q*log(q) >= -log(2); p > 0; q > 0; p + q = 1"),
        ("box", "Gamma(x) < 1.2; 1 <= x <= 2"),
        ("integers", "n^2 <= 2^n + 1; integer(n); n >= 0"),
        ("pieces", "sin(x) >= x - x^2/pi; 0 <= x <= pi"),
    ],
)
def test_a_step_that_needs_its_tactic(tactic, text):
    assert tactic in {each.name for each in TACTICS}
    assert settle(text).verdict == "proved"


def test_a_hint_that_leads_nowhere_costs_no_proof():
    goal, given = parse("sum((4*x)^i/i, i, 1, oo) <= 8*x"), [parse("0 < x < 1/8")]
    hard = parse("1 < u < v implies Gamma(u)*sin(1/v)^u + exp(-u*v) <= v^v + log(u + v)")
    hints = [Hint(parse("x < 1"), premises=(hard,))]
    decision = decide(goal, given, search=searcher(work=1_500_000), hints=hints)
    assert decision.verdict == "proved"


def test_a_constant_that_works_is_given(cli):
    statement = "sqrt(1 + (x*y)^2) <= C*sqrt(1 + x^2)*sqrt(1 + y^2)"
    done = cli("prove", statement, "--constant", "C", "--format", "json", "--timeout", 200)
    assert (done.code, done.json["constants"]) == (0, {"C": "1"})


def test_a_constant_is_found_for_a_series_that_cannot_be_evaluated():
    result = prove("x*sum(20/t^2, t, 1, oo) <= C*x", given="x > 0", constants="C", timeout=200)
    assert (result.verdict, result.constants) == ("proved", {"C": "100"})


def test_a_constant_may_stand_in_a_condition():
    result = prove("2/n <= eps", given=["eps > 0", "n >= C/eps"], constants="C", timeout=200)
    assert (result.verdict, result.constants) == ("proved", {"C": "2"})


def test_no_constant_works_though_a_large_one_passes_every_sample():
    result = prove("log(log(n)) <= C", given="n >= 3", constants="C", timeout=200)
    assert (result.verdict, result.witness, result.constants) == (
        "refuted",
        {"n": "s"},
        {"C": None},
    )
    assert "whatever C may be" in result.reason


def test_an_integral_inside_a_sum_is_not_taken_for_bad_input():
    statement = "sum(integral(x^k, x, 0, 1), k, 1, n) >= 0; integer(n)"
    assert settle(statement).verdict in ("proved", "unknown")
    assert settle(f"{statement}; n >= 1").verdict == "proved"


def test_undefined_is_said_first(cli):
    done = cli("prove", "sum(1/k, k, 1, oo) > 0", "--timeout", 200)
    assert done.out.startswith("refuted    undefined at the witness: sum(1/k")
    assert prove("x/x = 1", timeout=200).as_dict()["undefined"] is True
    assert prove("x = 1", timeout=200).as_dict()["undefined"] is False


def test_new_names_are_functions_only_before_a_bracket():
    assert str(parse("sum + kl*Phi <= limit and n!=3")) == "sum + kl*Phi <= limit and n != 3"
    for text in ("(2*n)!/(n!)^2 >= 2^(n!)", "log(x, 10) != (n!)!", "integral(u, u, -oo, oo) = 0"):
        assert str(parse(text)) == text
