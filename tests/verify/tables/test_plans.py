"""Fixed sets, cells that go either way, free tests and the sharing of time, through `analyze`."""

import itertools
import json
import time
import tracemalloc
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from labelproof.algorithms import InputError, optimal
from labelproof.verify import analyze, write_report
from labelproof.verify.tables.findings import Range
from labelproof.verify.tables.measuring import share_time

# A yes to gas leaves A2 and half of A1, and ends there. A no needs acid too: 1 + 1/2 queries.
STRAINS = "strain,acid,gas\nA1,+,V\nA2,+,+\nA3,-,-\n"


def said(analysis):
    return " ".join(str(analysis).split())


def test_adaptivity_saves_nothing_where_one_test_is_enough():
    analysis = analyze([[0] * 6, [1] * 6])
    assert analysis.as_dict()["fixed_set"] == {"lower": "1", "upper": "1", "tests": ["column 1"]}
    assert "saves 0%: the fixed set does as well" in said(analysis)


def test_three_fixed_weighings_find_the_odd_coin_of_twelve():
    pans = [
        [(coin in left) - (coin in right) for coin in range(12)]
        for left in itertools.combinations(range(12), 4)
        for right in itertools.combinations(sorted(set(range(12)) - set(left)), 4)
    ]
    sample = np.random.default_rng(0).choice(pans, 2500, replace=False).T
    analysis = analyze(np.vstack([sample, -sample]) + 1, time_limit=None)
    assert analysis.fixed_set[:2] == analysis.worst[:2] == (3, 3)
    assert len(np.unique(np.vstack([sample, -sample])[:, analysis.fixed_set.tests], axis=0)) == 24
    assert "saves 0%" in said(analysis)


def test_the_saving_is_against_the_cheapest_set_and_not_all_tests():
    thresholds = np.tril(np.ones((8, 7), dtype=int), -1)
    analysis = analyze(np.hstack([thresholds, thresholds]), costs=[2] * 7 + [5] * 7)
    assert analysis.fixed_set == (14, 14, tuple(range(7)))
    assert "against 14 for the best fixed set of tests" in said(analysis)
    assert "saves 57%" in said(analysis)


def test_a_row_with_an_either_cell_survives_both_answers(cli, save):
    run = cli("analyze", save(STRAINS), "--either", "V", "--tree", "t.json", "--format", "json")
    found = run.json
    assert (run.code, found["outcomes"], found["theta"]) == (0, 2, None)
    assert found["optimal"]["expected"] == {"lower": "3/2", "upper": "3/2"}
    assert found["inseparable"] == [{"rows": ["A1", "A2"], "chance": "1/2"}]
    assert found["fixed_set"] == {"lower": "2", "upper": "2", "tests": ["acid", "gas"]}
    assert "either way" in found["not_measured"]["theta"]
    assert {check["status"] for check in found["bounds"]} == {"not applicable"}
    assert "split equally" in " ".join(found["understood"])
    leaves = [node for node in json.loads(Path("t.json").read_text())["nodes"] if "rows" in node]
    assert leaves == [
        {"rows": ["A1", "A2"], "inseparable": True},
        {"rows": ["A1"]},
        {"rows": ["A3"]},
    ]


def test_identical_rows_of_different_classes_share_a_leaf_if_allowed(save):
    name = save("name,fix,a,b\nh1,oil,0,0\nh2,swap,0,0\nh3,oil,0,1\nh4,swap,1,1\n")
    with pytest.raises(InputError, match="--inseparable"):
        analyze(name, classes="fix")
    analysis = analyze(name, classes="fix", inseparable=True)
    assert analysis.expected[:2] == (Fraction(3, 2),) * 2
    assert analysis.inseparable == ((("h1", "h2"), Fraction(1, 2)),)
    assert analysis.as_dict()["classes"] == 2
    assert "In 50% of cases the answers fit more than one class" in said(analysis)
    analysis.write_tree("plan.txt")
    assert "no: class oil or swap (h1, h2) [inseparable]" in Path("plan.txt").read_text("utf-8")
    assert "1.500 bits, where identical rows of several classes count as" in said(analysis)
    page = write_report(analysis, "out").read_text("utf-8")
    assert "in brackets. “Inseparable” marks" in " ".join(page.split())


def test_a_page_explains_slack_only_if_it_has_bounds(save):
    for options, explained in (({"either": "V"}, False), ({"tests": "gas"}, True)):
        analysis = analyze(save(STRAINS), **options)
        assert ("Slack is" in write_report(analysis, "out").read_text("utf-8")) == explained


@pytest.mark.parametrize(
    ("costs", "expected", "fixed"),
    [("0,3,4", "3/2", "3"), ("0,0,4", "0", "0"), ("0,0,0", "0", "0")],
)
def test_tests_may_be_free(costs, expected, fixed, tmp_path):
    analysis = analyze([[0, 0, 0], [1, 0, 1], [1, 1, 0]], prior=[2, 1, 1], costs=costs)
    found = analysis.as_dict()
    assert found["optimal"]["expected"] == {"lower": expected, "upper": expected}
    assert (found["gbs"]["expected"], found["fixed_set"]["upper"]) == (expected, fixed)
    assert (found["ok"], found["vc_dimension"]["upper"]) == (True, 1)
    assert "no query is needed" not in said(analysis)
    write_report(analysis, tmp_path)


def test_a_bracket_names_the_extra_that_would_help(monkeypatch):
    table = np.random.default_rng(3).random((40, 14)) < 0.2
    for installed in None, "yes":
        monkeypatch.setattr(optimal, "find_spec", {"numba": installed}.get)
        warning = analyze(table, time_limit=0).warnings[-1]
        assert ("labelproof[fast]" in warning) == (not installed)


@pytest.mark.parametrize("needs", [(9, 0, 0, 0), (0, 0, 0, 9), (4, 0.1, 4, 0), (3, 0, 0, 3.3)])
def test_time_that_one_search_leaves_goes_to_the_others(needs, monkeypatch):
    clock, ranges = [0], {}
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])

    def search(need):
        def run(seconds):
            clock[0] += min(need, seconds)
            return Range(int(seconds >= need), 1)

        return run

    share_time(dict(zip("abcd", map(search, needs), strict=True)), ranges, 10, True, print)
    assert set(ranges.values()) == {(1, 1)}
    assert clock[0] <= 10


def test_a_test_with_very_many_outcomes_needs_little_memory():
    rows = np.arange(3000)
    analyze([[0], [1]])  # pays for the imports
    tracemalloc.start()
    analysis = analyze(np.column_stack([rows, rows % 2]), tests=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert analysis.expected[:2] == analysis.fixed_set[:2] == (1, 1)
    assert peak < len(rows) ** 2
