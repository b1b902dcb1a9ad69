"""Steps about sums over families, expectations and vectors, as a user states them."""

import re

import pytest

from labelproof.verify import Claim, InputError, by_induction, fact, for_all, prove, run_suite

KINDS = {"functions": "f", "random": "XYZ", "vectors": "guvwZ", "integers": "jmnT"}
LIPSCHITZ = "forall(forall(abs(f(a) - f(b)) <= L*abs(a - b), a), b)"
POSITIVE = "forall(x[i] > 0, i, 1, n)"


def settle(text, **options):
    statement, *given = text.split("; ")
    words = set(re.findall(r"\w+", text))
    declared = {kind: [n for n in names if n in words] for kind, names in KINDS.items()}
    return prove(statement, given=given, timeout=300, **declared, **options)


@pytest.mark.parametrize(
    "text",
    [
        "sum(x[i], i, 1, n)^2 <= n*sum(x[i]^2, i, 1, n)",
        f"sum(x[t]/sqrt(sum(x[s], s, 1, t)), t, 1, n) <= 2*sqrt(sum(x[t], t, 1, n)); {POSITIVE}",
        "-sum(p[i]*log(p[i]), i, 1, n) <= log(n);"
        " forall(p[i] > 0, i, 1, n); sum(p[i], i, 1, n) = 1",
        "sum((Phi[t] - Phi[t + 1])/eta, t, 1, T) <= Phi[1]/eta; eta > 0;"
        " forall(Phi[t] >= 0, t, 1, oo)",
        "E(X)^2 <= E(X^2)",
        "P(X >= a) <= E(X)/a; X >= 0; a > 0",
        "P(abs(X - E(X)) >= a) <= E((X - E(X))^2)/a^2; a > 0",
        "exp(E(X)) <= E(exp(X))",
        "P(X or Y) <= P(X) + P(Y)",
        "P(X > a) <= P(X > b); b <= a",
        "norm(u + v) <= norm(u) + norm(v)",
        "abs(dot(u, v)) <= norm(u)*norm(v)",
        "norm(w - eta*g - u)^2 = norm(w - u)^2 - 2*eta*dot(g, w - u) + eta^2*norm(g)^2",
        f"f(x) <= f(y) + L*abs(x - y); {LIPSCHITZ}",
        # One for each further way to find lemmas.
        "P(X >= a) <= c/a; X >= 0; a > 0; E(X) <= c",
        "P(X > 0 and Y > 0) >= 1 - 2*d; P(X > 0) >= 1 - d; P(Y > 0) >= 1 - d",
        "P(maximum(X[i], i, 1, n) > a) <= sum(P(X[i] > a), i, 1, n); n >= 1",
        "E(sum(X[i], i, 1, n)) <= n*c; n >= 1; forall(E(X[i]) <= c, i, 1, n)",
        "E(maximum(exp(X[i]), i, 1, n)) <= sum(E(exp(X[i])), i, 1, n); n >= 1",
        "E(exp(sum(X[i], i, 1, n))) = E(product(exp(X[i]), i, 1, n))",
        "sum(log(x[i + 1]/x[i]), i, 1, n) = log(x[n + 1]) - log(x[1]); n >= 1;"
        " forall(x[i] > 0, i, 1, n + 1)",
        "sum(x[i]*E(X[i]), i, 1, n) = E(sum(x[i]*X[i], i, 1, n))",
        "sum(x[i], i, 1, n)/c = sum(p[i], i, 1, n); forall(p[i] = x[i]/c, i, -oo, oo)",
        "sum(x[i], i, 1, n) <= n; n >= 10^6; forall(x[i] <= 1, i, 1, n)",
        "max(E(X), E(Y)) <= E(max(X, Y))",
        "minimum(x[i], i, 1, n) <= x[j]; 1 <= j <= n",
        f"sum(x[i], i, 1, m) <= sum(x[i], i, 1, n); 1 <= m <= n; {POSITIVE}",
        "x[n] <= q^n*x[0]; n >= 0; q > 0; forall(x[t + 1] <= q*x[t], t, 0, oo)",
        "norm(w[j + 1]) <= norm(w[j]) + norm(g[j]); j >= 1;"
        " forall(w[t + 1] = w[t] - g[t], t, 1, oo)",
        "dot(sum(g[t], t, 1, T), u) = sum(dot(g[t], u), t, 1, T)",
        "E(norm(Z - u)^2) <= 2*E(norm(Z)^2) + 2*norm(u)^2",
    ],
)
def test_proved(text):
    result = settle(text)
    assert result.verdict == "proved", result


@pytest.mark.parametrize(
    "text",
    [
        "sum(x[i]^2, i, 1, n) <= sum(x[i], i, 1, n)^2; n >= 1",
        "E(1/X) <= 1/E(X); X > 0",
        "P(X and Y) = P(X)*P(Y)",
        "norm(u + v)^2 <= norm(u)^2 + norm(v)^2",
        "P(X >= a) <= E(X)/a; a > 0",
        "E(maximum(X[i], i, 1, n)) <= maximum(E(X[i]), i, 1, n); n >= 1",
        "x[n + 1] > 0; n >= 1; " + POSITIVE,
        f"f(x) <= f(y); {LIPSCHITZ}",
        "sum(x[t] - x[t + 1], t, 1, T) <= x[2]; forall(x[t] >= 0, t, 1, oo)",
        "sum(x[i], i, 1, n) <= n; n >= 100",
        "u = v; norm(u) = norm(v)",
    ],
)
def test_refuted_by_a_small_witness(text):
    result = settle(text)
    assert (result.verdict, result.undefined) == ("refuted", False)
    assert len(result.witness) <= 6
    assert all(len(value) <= 16 for value in result.witness.values())


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("x[k]^2 >= 0", "an index is not a whole number"),
        ("E(1/X^2) >= 0", "the divisor is 0"),
        ("maximum(x[i]^2, i, 1, n) >= 0", "its range is empty"),
    ],
)
def test_what_has_no_value_is_refuted_as_undefined(statement, cause):
    result = settle(statement)
    assert (result.verdict, result.undefined) == ("refuted", True)
    assert cause in result.reason


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("E(A)^2 = E(A^2)", r"nothing in E\(A\) is random"),
        ("norm(a) >= 0", "is no vector"),
        ("u <= v", "no meaning for vectors"),
        ("norm(u + 1) >= 0", "no meaning for vectors"),
        ("dot(u*v, u) >= 0", "no meaning for vectors"),
        ("norm(E(Z)) >= 0", "no meaning for vectors"),
        ("f(u) >= 0", "takes numbers"),
        ("x[1] <= x", "x stands both for"),
        ("x[1] <= x[1, 2]", "x stands both for"),
        ("sum(X, X, 1, 3) <= E(X)", "X stands both for a number and for a random"),
        ("sum(x[X], X, 1, 3) <= E(X)", "X is the variable of"),
        ("integral(f(s), s, 0, 1) >= 0", "the unknown function f may jump"),
        ("sum(x[i], i, 1, n) <= n; x[i] <= 1", r"write forall\(CONDITION, i, 1, n\)"),
        ("x[1 > 0", r"expected '\]'"),
        ("E(X) > 5; X > 0; E(X) < 0", "nothing satisfies the conditions"),
    ],
)
def test_bad_input_is_named(text, message):
    with pytest.raises(InputError, match=message):
        settle(text)


def test_the_new_names_keep_their_old_meanings():
    assert prove("E + P*norm = norm*P + E", timeout=300)
    assert prove("P(2) = 4", define="P(n) = n^2", timeout=300)


def test_the_echo_says_what_is_taken_for_granted(cli):
    done = cli("prove", "E(X^2) >= 0", "--random", "X", "--format", "json", "--timeout", 300)
    assert done.json["random"] == ["X"]
    assert done.json["granted"] == ["each expectation that is written exists"]
    tail = settle("P(X >= a) <= exp(-a^2/2); a > 0; forall(E(exp(s*X)) <= exp(s^2/2), s)")
    assert tail.verdict == "proved"
    assert tail.granted == ("each expectation in the statement or in its proof exists",)


def test_a_constant_is_found():
    result = settle("norm(u + v)^2 <= C*(norm(u)^2 + norm(v)^2)", constants="C")
    assert result.constants == {"C": "2"}


def test_claims_use_lemmas_facts_and_induction():
    scaled = for_all("E(c*X) = c*E(X)", random="X")
    tangent = fact("log-tangent").at(x="X", y=1)
    evidence = {
        "lemma": for_all("E(X)^2 <= c", given="E(S) <= c", where={"S": "X^2"}, random="X"),
        "fact": for_all("E(log(X)) <= E(X) - 1", given="X > 0", random="X", using=tangent),
        "induction": by_induction("sum(x[i], i, 1, n) >= 0", on="n", given=POSITIVE),
        "capture": for_all("E(Y*X) = Y*E(X)", random="X Y", using=scaled.at(c="Y")),
    }
    results = run_suite([Claim(name, "", each) for name, each in evidence.items()], jobs=1)
    assert [results[name].verdict for name in evidence] == ["proved"] * 3 + ["refuted"]
    assert "each expectation that is written exists" in results["lemma"].steps[0].scope


def test_a_report_typesets_them(tmp_path, cli):
    (tmp_path / "mine.py").write_text(
        "from labelproof.verify import Claim, for_all\n"
        "A = Claim('mine', '', for_all('norm(u) >= -maximum(x[i]^2, i, 1, 2)', vectors='u'))\n"
    )
    assert cli("report", tmp_path / "mine.py", "--out", tmp_path / "out", "--jobs", 1).code == 0
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert "<msub><mi>x</mi><mrow><mi>i</mi></mrow></msub>" in page
