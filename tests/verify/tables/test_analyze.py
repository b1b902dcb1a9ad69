import json
import math
import shutil
import subprocess
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from labelproof.algorithms import InputError, Problem, families
from labelproof.algorithms.optimal import Optimum
from labelproof.algorithms.trees import gbs_tree
from labelproof.symbolic import bounds
from labelproof.verify import write_report
from labelproof.verify.tables import measuring
from labelproof.verify.tables.analysis import analyze
from labelproof.verify.tables.checks import compare
from labelproof.verify.tables.reading import read_table
from labelproof.verify.tables.tree_files import tree_file

FIXTURES = Path(__file__).parents[2] / "fixtures"

# Asking a, then b, finds w in one query and the others in two: (1·2 + 2·1 + 2·1) / 4.
SMALL = "name,kind,weight,a,b\nw,p,2,1,1\nx,p,0.5,0,1\nxx,p,0.5,0,1\nz,q,1,0,0\n"
OPTIONS = ("--prior", "weight", "--ignore", "kind")
NASTY = '<b>"&amp;\\N</pre><script>\x1b[2J'


@pytest.fixture
def nasty(save):
    cell = '"' + NASTY.replace('"', '""') + '"'
    return save(f"name,{cell}\n{cell},1\nother,0\n")


def by_claim(document):
    return {check["claim"]: check for check in document["bounds"]}


def test_json_holds_the_figures(cli, save):
    run = cli("analyze", save(SMALL), *OPTIONS, "--format", "json")
    found = run.json
    assert (run.code, run.err, found["schema"]) == (0, "", 1)
    assert (found["rows"], found["distinct_rows"], found["tests"]) == (4, 3, 2)
    assert found["identical_rows"] == [["x", "xx"]]
    assert found["vc_dimension"] == {"lower": 1, "upper": 1}
    assert found["theta"] == "2"
    assert found["ball"] == {"centre": "x", "radius": "1/2", "disagreement": "1"}
    assert found["optimal"] == {
        "expected": {"lower": "3/2", "upper": "3/2"},
        "worst": {"lower": "2", "upper": "2"},
    }
    assert found["gbs"] == found["ec2"] == {"expected": "3/2", "worst": "2"}
    assert found["entropy"] == 1.5
    checks = by_claim(found)
    assert {check["status"] for check in checks.values()} == {"holds"}
    assert checks["gbs.label-bound"]["slack"] == pytest.approx(4 * math.log(4))
    assert checks["ec2.label-bound"]["bound"] == pytest.approx((2 * math.log(4) + 1) * 1.5)
    assert checks["sauer.lemma"]["slack"] == 1


def test_the_bounds_name_claims_of_the_suite(cli):
    listing = cli("verify", "--list", "--format", "json").json
    known = {claim["id"] for claim in listing["claims"]}
    assert {check.claim for check in analyze([[0], [1]]).bounds} <= known


def test_text_is_narrow_and_ends_with_a_reading(cli, save):
    run = cli("analyze", save(SMALL), "--prior", "weight", "--class", "kind", "--costs", "1,3")
    assert max(map(len, run.out.splitlines())) < 80
    text = " ".join(run.out.split())
    assert "Finding the class costs 2.5 on average and 3 at worst" in text
    assert "not applicable, as it is about finding the row" in text


def test_measures_of_binary_tables_are_null_on_others():
    found = analyze([[0, 0], [1, 0], [2, 1]]).as_dict()
    assert found["vc_dimension"] is found["theta"] is found["ball"] is None
    assert "more than two outcomes" in found["not_measured"]["theta"]
    assert by_claim(found)["sauer.lemma"]["status"] == "not applicable"
    assert found["optimal"]["worst"] == {"lower": "1", "upper": "1"}


def test_a_problem_keeps_its_prior_and_marginal():
    analysis = analyze(families.family_b(8))
    assert analysis.gbs.expected == Fraction(1337, 256)
    assert analysis.expected.lower == Fraction(95, 32)
    assert "GBS is 76% above the optimum" in " ".join(str(analysis).split())
    assert analyze(Problem([[0, 0], [0, 1], [1, 1]], marginal=[1, 3])).theta.lower == Fraction(4, 3)
    with pytest.raises(InputError, match="Problem"):
        analyze(families.family_b(8), distinct=True)


@pytest.mark.parametrize(
    ("table", "options"),
    [([[0]], {}), ([[1, 0], [1, 0]], {}), ([[0], [1]], {"classes": [7, 7]})],
)
def test_nothing_to_find(table, options, tmp_path):
    analysis = analyze(table, **options)
    write_report(analysis, tmp_path)
    assert analysis.ok
    assert analysis.worst.upper == 0
    assert "no query is needed" in str(analysis)


@pytest.mark.parametrize("epsilon", ["1e-30", "0.999"])
def test_extreme_epsilons(epsilon):
    assert analyze(families.singletons(4), epsilon=epsilon).ok


def test_without_time_the_brackets_hold_the_exact_values():
    table = np.random.default_rng(3).random((40, 14)) < 0.2
    rough, exact = analyze(table, time_limit=0), analyze(table, time_limit=None)
    for name in "expected", "worst", "theta", "vc_dimension":
        ends, value = getattr(rough, name), getattr(exact, name)
        assert ends.lower <= value.lower == value.upper <= ends.upper
        assert ends.lower < ends.upper
    assert rough.as_dict()["theta"] is None
    assert "--time-limit" in rough.warnings[-1]
    assert exact.warnings == ()


def test_a_tree_that_does_not_replay_is_never_reported(monkeypatch):
    def boast(problem, **options):
        return Optimum(Fraction(1), Fraction(1), gbs_tree(problem))

    monkeypatch.setattr(measuring, "optimal_tree", boast)
    with pytest.raises(RuntimeError, match="on replay"):
        analyze(families.thresholds(3))


def test_a_bound_that_fails_is_exit_1(cli, save, monkeypatch):
    monkeypatch.setattr(bounds, "gbs_bound", lambda p_min, opt: opt / 2)
    run = cli("analyze", save(SMALL), *OPTIONS)
    assert run.code == 1
    assert "counterexample to gbs.label-bound" in run.out


@pytest.mark.parametrize(
    ("value", "status"), [((1, 2), "holds"), ((2, 3), "undecided"), ((5, 6), "fails")]
)
def test_a_bracketed_bound_is_decided_by_its_far_end(value, status):
    assert compare("id", "text", value, (2, 4)).status == status


def walk(document, labels):
    node, asked = document["nodes"][0], 0
    while "test" in node:
        node, asked = document["nodes"][node["branches"][labels[node["test"]]]], asked + 1
    return node["rows"], asked


def test_the_json_tree_finds_every_row_and_keeps_its_format(cli, save):
    cli("analyze", save(SMALL), *OPTIONS, "--tree", "tree.json")
    document = json.loads(Path("tree.json").read_text())
    assert walk(document, {"a": "yes"}) == (["w"], 1)
    assert walk(document, {"a": "no", "b": "yes"}) == (["x", "xx"], 2)
    assert walk(document, {"a": "no", "b": "no"}) == (["z"], 2)
    assert document == json.loads((FIXTURES / "tree-1.json").read_text())


def test_the_stored_figures_keep_their_keys(cli, save):
    cli("analyze", save(SMALL), *OPTIONS, "--report", "out")
    now, stored = (
        json.loads(path.read_text())
        for path in (Path("out/analysis.json"), FIXTURES / "analysis-1.json")
    )
    assert stored.keys() <= now.keys()
    assert now["optimal"] == stored["optimal"]


def test_the_text_tree_for_each_objective(cli, save):
    options = "--prior", "weight", "--class", "kind", "--costs", "1,3", "--tree", "tree.txt"
    cli("analyze", save(SMALL), *options)
    assert Path("tree.txt").read_text("utf-8").splitlines() == [
        "Optimal for the expected cost. Expected 5/2 = 2.5, worst 4.",
        "",
        "a?",
        "├─ yes: class p (w)",
        "└─ no: b?",
        "   ├─ yes: class p (x, xx)",
        "   └─ no: class q (z)",
    ]
    cli("analyze", "table.csv", *options, "--objective", "worst")
    assert Path("tree.txt").read_text("utf-8").splitlines()[2:] == [
        "b?",
        "├─ yes: class p (w, x, xx)",
        "└─ no: class q (z)",
    ]


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_shows_names_as_they_are(cli, nasty):
    cli("analyze", nasty, "--encoding", "utf-8", "--tree", "tree.dot")
    svg = subprocess.run(["dot", "-Tsvg", "tree.dot"], capture_output=True, check=True).stdout
    texts = [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert NASTY.replace("\x1b", "\\x1b") in texts


def test_names_stay_text_on_the_page_and_in_the_terminal(cli, nasty):
    run = cli("analyze", nasty, "--encoding", "utf-8", "--report", "out")
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.handle_data = texts.append
    parser.feed(Path("out/index.html").read_text("utf-8"))
    assert "script" not in tags
    assert "yes → answer: " + NASTY.replace("\x1b", "\\x1b") in "".join(texts)
    assert "\x1b" not in run.out + run.err


def test_a_tree_deeper_than_the_recursion_limit(tmp_path):

    table = read_table(np.eye(1050, dtype=bool))
    best = Optimum(0, 1, gbs_tree(table.problem))
    assert len(json.loads(tree_file(table, best, "worst", "t.json"))["nodes"]) == 2099


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--epsilon", "1"], "epsilon"),
        (["--epsilon", "x"], "epsilon"),
        (["--time-limit", "-1"], "time_limit"),
        (["--time-limit", "nan"], "time_limit"),
        (["--unknown", "yes"], "--unknown"),
        (["--tree", "./table.csv"], "overwrite an input"),
        (["--tree", "."], "folder"),
        (["--report", "table.csv"], "cannot write"),
    ],
)
def test_bad_options_are_one_line_and_exit_2(cli, save, options, message):
    run = cli("analyze", save(SMALL), *OPTIONS, *options)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err
    assert Path("table.csv").read_text() == SMALL
