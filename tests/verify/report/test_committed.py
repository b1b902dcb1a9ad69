"""The report in reports/, which is the one run of the whole suite that a test can afford."""

from pathlib import Path

from labelproof.verify import write_report
from labelproof.verify.report.figures import PLANS
from labelproof.verify.report.mathml import typeset
from labelproof.verify.suite.storage import load_results

REPORTS = Path(__file__).parents[3] / "reports"


def test_it_is_what_its_results_give_with_every_figure(tmp_path):
    page = write_report(load_results(REPORTS / "results.json"), tmp_path)
    assert page.stat().st_size < 3_000_000
    assert [plan.claim for plan in PLANS if not (tmp_path / plan.path).exists()] == []
    for name in ("report.md", "errata.md"):
        fresh = (tmp_path / name).read_bytes() == (REPORTS / name).read_bytes()
        assert fresh, f"{name} is stale: run labelproof report --from reports/results.json"


def test_every_checked_formula_is_typeset():
    steps = [s for claim in load_results(REPORTS / "results.json").claims for s in claim.steps]
    texts = {text for s in steps for text in (s.goal, *s.given, *s.where.values()) if text}
    assert texts
    assert [text for text in texts if "<math" not in typeset(text)] == []
