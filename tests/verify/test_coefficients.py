import pytest
import sympy as sp

from labelproof.algorithms.appendix_a import rare_points
from labelproof.algorithms.errors import InputError
from labelproof.symbolic import LineFamily
from labelproof.verify.coefficients import linear
from labelproof.verify.coefficients.computing import theta


@pytest.mark.parametrize(
    ("family", "options", "exact"),
    [
        ("thresholds", {}, "2"),
        ("thresholds", {"nu": 0.74}, "4/3"),
        ("intervals", {"nu": "3/100"}, "25"),
        ("p-intervals", {"width": 0.1}, "5"),
        ("rectangles", {"dim": 5}, "100"),
        ("sphere", {"dim": 3}, "100*sin(pi/100)"),
        ("x ≥ t", {}, "2"),
        ("t <= x <= t + 1/20", {"given": ["t >= 0", "t <= 0.95"]}, "10"),
        ("r <= x <= 1 - r", {}, "2"),
    ],
)
def test_families(family, options, exact):
    result = theta(family, epsilon=0.01, **options)
    assert result.exact == exact
    assert result.theta == pytest.approx(float(sp.sympify(exact)), rel=1e-15)
    assert result.lower <= result.theta <= result.upper


def test_a_finite_class_and_a_sympy_family():
    assert theta(rare_points(0.1), epsilon=0.1).exact == "50/11"
    x, t = sp.symbols("x t", real=True)
    assert theta(LineFamily(x >= t, given=t >= 0.5), epsilon=0.4).exact == "5/4"


def test_a_notebook_shows_text_as_text():
    page = theta("t<x", epsilon=0.1)._repr_html_()
    assert "t&lt;x" in page
    assert "θ = 2" in page


def test_a_derivation_that_runs_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(linear, "DERIVATION_SECONDS", 0.01)
    with pytest.raises(InputError, match="did not finish"):
        theta("a <= x <= b or x >= c", epsilon=0.1)


def test_the_command_prints_theta_its_bracket_and_both_bounds(cli):
    run = cli("theta", "sphere", "--dim", "10", "--epsilon", "0.01")
    assert run.code == 0
    assert run.out.startswith("θ = 7.30467\n")
    assert "2.48365 ≤ θ ≤ 9.93459" in run.out
    assert "at most 33,554,432 labels" in run.out
    assert "at most 6,187,097 labels" in run.out
    assert max(map(len, run.out.splitlines())) <= 80


def test_json_in_a_million_dimensions(cli):
    run = cli("theta", "sphere", "--dim", "1000000", "--epsilon", "1e-9", "--format", "json")
    # For a tiny radius θ = 2πc_d, and c_d² = (d − 3/2)/2π up to O(1/d).
    assert run.json["theta"] == pytest.approx((2 * 3.141592653589793 * (10**6 - 1.5)) ** 0.5, 1e-11)
    assert run.json["lower"] < run.json["theta"] < run.json["upper"]
    assert (run.json["schema"], run.json["epsilon"]) == (1, "1/1000000000")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["circle"], "one of thresholds, intervals"),
        (["sphere"], "needs dim"),
        (["sphere", "--dim", "2"], "dim=2"),
        (["sphere", "--dim", "1" + "0" * 30], "from 3 to"),
        (["p-intervals"], "need width"),
        (["p-intervals", "--width", "0"], "width='0'"),
        (["thresholds", "--dim", "3"], "applies only to rectangles and the sphere"),
        (["thresholds", "--width", "0.1"], "applies only to p-intervals"),
        (["thresholds", "--given", "t > 0"], "applies only to a family written"),
        (["thresholds", "--nu", "-0.1"], "nu="),
        (["thresholds", "--nu", "nan"], "a finite number"),
        (["thresholds", "--delta", "1"], "delta="),
        (["thresholds", "--epsilon", "1e-400"], "at least 1e-100"),
        (["x > t/t"], "is undefined for some concept"),
        (["x > erf(t)"], "cannot use erf"),
        (["x > t", "--point", "x,y"], "a condition on the point x, y"),
        (["x > t", "--point", "x,x"], "different names"),
        (["x > t", "--given", "t < x"], "free of the point x"),
        (["x > t", "--target", "s=1"], "needs a value for t"),
        (["x > t", "--target", "0.5"], "as in 'a=0.2,b=1/2'"),
        (["intervals", "--target", "a=0.5,b=0.2"], "not in the family"),
        (["sphere", "--dim", "3", "--target", "w=1"], "applies only to"),
        (["x > t", "--density", "t"], "depends only on the point"),
        (["x > t", "--density", "0"], "somewhere above"),
        (["x > t", "--density", "x - 1/2"], "at least 0"),
        (["x > t", "--density", "1/x"], "bounded on the whole"),
        (["x > t", "--grid", "1000000"], "too fine"),
        (["x > t*t", "--given", "1 < t < 0"], "met by some values"),
        (["x > a*b*c*d*f"], "at most 4"),
        (["x > t/(1 - 1)"], "divides by 0"),
        (["x > "], "column"),
        (["t > 0"], "a condition on the point x"),
        (["x > t", "--given", "1 < t < 0"], "met by some values"),
        (["x > t", "--given", "t"], "a statement"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, message):
    run = cli("theta", "--epsilon", "0.01", *arguments)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err
