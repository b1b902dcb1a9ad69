"""A reader does the jobs of the gate's page in a real browser, at the width of a phone."""

import sys
from dataclasses import replace

import pytest

from labelproof.verify.gate.results import (
    Chart,
    CheckResult,
    Comparison,
    Extra,
    GateResult,
    Layout,
    Series,
    SubjectResult,
)
from labelproof.verify.report.gate_outputs import write_outputs

from .test_browser import browser  # noqa: F401
from .test_gate_page import EXAMPLE

COMMIT = "1a2b3c4d" * 5


@pytest.fixture
def opened(browser, tmp_path, monkeypatch):  # noqa: F811
    def open_(check, *curves):
        monkeypatch.setattr(sys, "argv", ["labelproof", "gate", "my file.py:select"])
        monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
        subject = SubjectResult("mine", "strategy", (check,), (), 1, curves)
        write_outputs(GateResult((subject,), seed=0), None, tmp_path, print)
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.goto((tmp_path / "index.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        return page

    return open_


def test_a_learning_curve_can_be_read_and_repeated(opened):
    lines = Series("mine", (0.5, 0.6, 0.7, 0.8, 1.0)), Series("main", (0.5, 0.9, 1.0, 1.0, 1.0))
    chart = Chart("d.csv", "labels", "balanced accuracy", (10, 20, 30, 40, 50), lines)
    facts = {"data": "450 rows; classes cat (220), dog (230)", "model": "SVC()", "batch_size": "10"}
    outcome = "d.csv", "git:main", 24, Extra(0.68, 0.51, 0.81), "failed", "needs 68% more labels"
    curve = Comparison(*outcome, chart, commit=COMMIT, facts=facts)
    page = opened(CheckResult("learning-curve", "failed", curve.message), curve)
    text = " ".join(page.inner_text("main").split())
    for words in (
        *("confidence interval", "at least 98.9% of the time", facts["data"], "model SVC()"),
        *("batch size 10", f"commit {COMMIT}"),
        "reaches 0.9. mine gets there with 45 labels, and main with 20.",
        f"labelproof gate 'my file.py:select' --against git:{COMMIT}",
    ):
        assert words in text
    early, late = (page.locator("svg").get_by_text(f"{n} labels").bounding_box() for n in (20, 45))
    assert early["x"] < late["x"]


def test_a_failed_check_states_its_rule_and_shows_the_row_of_its_message(opened):
    pool = replace(
        EXAMPLE,
        table=tuple((point / 2,) for point in range(300)),
        target=None,
        facts=(("y", " ".join("1" if point == 291 else "?" for point in range(300))),),
        layout=Layout("Pool", "X", "point", "feature", shaded=False),
    )
    message = "it picked point 291, which has a label"
    page = opened(CheckResult("unlabelled-only", "failed", message, 1, pool))
    assert "Rule: the subject picks no point that has a label." in page.inner_text(".finding")
    row = page.locator(".matrix tr:has(.named)")
    assert (row.is_visible(), row.inner_text().split()) == (True, ["point", "291", "145.5", "1"])
