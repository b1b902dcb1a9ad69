"""θ for a user's own problem: coordinates, a target, a density, a table and a plot."""

import json
import math
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest

from labelproof.algorithms import Problem, families
from labelproof.verify import theta, write_report
from labelproof.verify.coefficients.boxes import Span, span
from labelproof.verify.kernel.evaluate import approximate
from labelproof.verify.language.parsing import parse

QUADRANTS = "x >= a and y >= b"


@pytest.mark.parametrize(
    ("family", "cause"),
    [
        (QUADRANTS, "pass --point x,y or --point x"),
        ("x + y >= a", "pass --point x,y or --point x"),
        ("x >= a and v >= b", "v >= b has no coordinate of the point in it"),
    ],
)
def test_a_name_that_may_be_a_coordinate_stops(cli, family, cause):
    run = cli("theta", family, "--epsilon", "0.1")
    assert (run.code, run.out) == (2, "")
    assert cause in run.err
    assert cli("theta", family, "--epsilon", "0.1", "--point", "x").code == 0


def estimate(result):
    """What the grid estimates, even where the result withholds it."""
    return result.profile.at(result.nu + result.epsilon).theta


def test_quadrants_in_the_plane():
    result = theta(QUADRANTS, point="x,y", epsilon=0.05, grid=30)
    # Round the empty concept, the quadrants of area r cover r + r ln(1/r).
    assert result.lower <= estimate(result) <= result.upper < 10
    assert result.upper >= 1 + math.log(20)
    assert estimate(result) == pytest.approx(4, abs=0.4)
    assert (result.method, result.exact, result.a2_labels) == ("grid", "", None)
    assert "bracketed on a grid" in str(result)


def test_a_wide_bracket_is_not_headed_by_its_estimate():
    result = theta(QUADRANTS, point="x,y", epsilon=0.01, grid=30)
    assert result.theta is result.as_dict()["theta"] is None
    assert estimate(result) < 0.9 * (1 + math.log(100)) < result.upper
    assert str(result).startswith("θ lies between")


def test_a_table_shows_no_estimate_beside_a_wide_bracket(tmp_path):
    result = theta(QUADRANTS, point="x,y", epsilon=[0.2, 0.01], grid=30)
    narrow, wide = (line.split() for line in str(result).splitlines()[-2:])
    assert [row["theta"] is None for row in result.as_dict()["table"]] == [False, True]
    assert (narrow[:2], wide[:2]) == (["0.2", "≈"], ["0.01", "?"])
    assert float(wide[2]) <= 1 + math.log(100) <= float(wide[3])
    assert "bracket of θ" in write_report(result, tmp_path).read_text(encoding="utf-8")


def test_a_disc_that_slides_has_pi_at_small_radii():
    # A shift by s changes an area of 4Rs, and all such shifts dispute a ring of area 4πRs.
    given = ["0.45 <= a <= 0.55", "0.45 <= b <= 0.55"]
    disc = "(x - a)^2 + (y - b)^2 <= 0.16"
    result = theta(disc, point=["x", "y"], given=given, target="a=0.5,b=0.5", epsilon=0.06, grid=20)
    assert result.lower <= math.pi <= result.upper < 6
    assert estimate(result) == pytest.approx(math.pi, abs=0.2)


@pytest.mark.parametrize(
    ("family", "options", "exact"),
    [
        # Each end moves by r either way, until r reaches the length and any point is in dispute.
        ("intervals", {"target": "a=0.3,b=0.7"}, "4"),
        ("intervals", {"target": {"a": 0.4, "b": 0.5}}, "10"),
        ("thresholds", {"target": "t=0"}, "1"),
        ("thresholds", {"density": "ite(x < 1/4, 0, ite(x < 1/2, 5, 1))"}, "2"),
        ("u >= x", {"point": "u", "given": "0 <= x <= 1"}, "2"),
        ("t <= x <= t + 1/5", {"given": "0 <= t <= 4/5", "density": "ite(x < 1/2, 3, 1)"}, "5/2"),
    ],
)
def test_the_grid_brackets_what_is_derived_exactly(family, options, exact):
    assert theta(family, epsilon=0.05, **options).exact == exact
    steps = 40 if family == "intervals" else 200
    result = theta(family, epsilon=0.05, grid=steps, **options)
    assert 0.75 * Fraction(exact) <= result.lower <= Fraction(exact) <= result.upper
    assert result.upper <= 1.6 * Fraction(exact)


def test_thresholds_have_two_under_any_density():
    result = theta("x >= t^2", given="0 <= t <= 1", density="exp(-3*x)", epsilon=0.1, grid=200)
    assert 1.9 < result.lower <= 2 <= result.upper < 2.5


def test_a_density_with_many_steps_goes_on_a_grid():
    density = " + ".join(f"ite(x < {k}/10, 1, 2)" for k in range(1, 10))
    result = theta("thresholds", density=density, epsilon=0.1, target="t=1/2")
    assert (result.method, round(result.theta, 1), result.vc_dimension) == ("grid", 2, 1)


def test_the_best_target_of_a_finite_class_has_its_theta():
    problem = Problem(families.intervals(6).table, marginal=[1, 2, 3, 1, 5, 1])
    each = [theta(problem, epsilon=0.1, target=row).theta for row in range(len(problem.table))]
    assert min(each) < max(each) == theta(problem, epsilon=0.1).theta


def test_label_bounds_on_a_grid_use_the_upper_bound():
    coarse = theta("x >= t", given="0 <= t <= 1", epsilon=0.1, grid=5, vc_dimension=1)
    exact = theta("thresholds", epsilon=0.1)
    assert coarse.a2_labels > exact.a2_labels
    assert coarse.passive_labels == exact.passive_labels


def test_several_epsilons_give_a_table(cli):
    arguments = ["theta", "intervals", "--epsilon", "0.1", "--epsilon", "0.01"]
    printed = cli(*arguments, "--format", "json").json
    assert [row["exact"] for row in printed["table"]] == ["10", "100"]
    assert printed["exact"] == "100"
    rows = cli(*arguments).out.split("\n\n")[1].splitlines()[1:]
    assert [line.split()[:2] for line in rows] == [["0.1", "10"], ["0.01", "100"]]


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("t<x", {}),
        ("t<x", {"grid": 20}),
        ("sphere", {"dim": 5}),
        (families.thresholds(9), {}),
        (families.thresholds(9), {"target": 3}),
    ],
)
def test_the_plot_rises_to_theta(family, options, tmp_path):
    result = pickle.loads(pickle.dumps(theta(family, epsilon=[0.2, 0.1], **options)))
    highest = max(ratio for _, _, ratio, _ in result.profile.curve(Fraction(1, 10)))
    assert highest == pytest.approx(estimate(result), rel=0.07)
    page = write_report(result, tmp_path).read_text(encoding="utf-8")
    assert "<svg" in page
    assert "t<x" not in page
    assert json.loads((tmp_path / "theta.json").read_bytes())["theta"] == result.theta


@pytest.mark.parametrize(
    "text",
    [
        *("x*y - x/y", "x^2 + y^3", "y^(-2)", "abs(x)^y", "sqrt(x) + log(y)", "exp(-x)"),
        *("sin(3*x)*cos(y)", "min(x, y) - max(x, 1)", "floor(x) - ceil(y)", "ite(x < y, x, 3)"),
    ],
)
def test_an_interval_holds_every_value_in_its_box(text):
    rng, formula, checked = random.Random(0), parse(text), 0
    for _ in range(200):
        drawn = {n: sorted(Fraction(rng.randint(-15, 30), 10) for _ in range(3)) for n in "xy"}
        boxes = {n: Span(*np.array([[low], [high]], float)) for n, (low, _, high) in drawn.items()}
        low, high = span(formula, boxes)
        value = approximate(formula, {name: values[1] for name, values in drawn.items()})
        if value is not None and np.isfinite([low, high]).all():
            assert low - 1e-9 <= float(value) <= high + 1e-9
            checked += 1
    assert checked > 5


def test_a_report_replaces_only_its_own_files(cli, tmp_path):
    arguments = "theta", "thresholds", "--epsilon", "0.1", "--report", str(tmp_path)
    assert [cli(*arguments).code for _ in range(2)] == [0, 0]
    (tmp_path / "theta.json").write_text("{}")
    assert (cli(*arguments).code, (tmp_path / "theta.json").read_text()) == (2, "{}")
