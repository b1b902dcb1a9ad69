import re
from dataclasses import replace
from fractions import Fraction

from labelproof.verify.gate.results import (
    CheckResult,
    Counterexample,
    GateResult,
    LabelCount,
    SubjectResult,
)
from labelproof.verify.report.gate_page import write_gate_report

from .reading import read
from .samples import ODD

EXAMPLE = Counterexample(
    table=((0, 0), (0, 1), (1, 1)),
    target=2,
    facts=(("prior", "1/2, 1/4, 1/4"),),
    trace=("asked point 1: 1", "returned row 1"),
    expected="row 2",
    printed="",
    snippet="learn(problem, oracle)",
    document={"case": {"seed": 0}},
)
COUNT = LabelCount("thresholds", *map(Fraction, (10, 12)), 65, *map(Fraction, (1, 100, "19/2")))
GOOD = SubjectResult("good", "gbs", (CheckResult("correct", "passed", "fine", 65),), (COUNT,), 65)


def broken(example, name="broken"):
    check = CheckResult("finds-target", "failed", "it returned row 1", 3, example)
    return SubjectResult(name, "gbs", (check,), (), 3)


def page(folder, *subjects):
    return read(write_gate_report(GateResult(subjects, seed=5), folder))


def test_a_failure_comes_first_with_its_table_and_trace(tmp_path):
    text = page(tmp_path, GOOD, broken(EXAMPLE)).text
    assert "Failed. 2 subjects, 2 checks, 68 runs: 1 failed, 1 passed. Seed 5." in text
    assert text.index("broken as gbs") < text.index("good as gbs")
    for words in ("target, row 2 1 1", "1/2, 1/4, 1/4", *EXAMPLE.trace, EXAMPLE.snippet):
        assert words in text


def test_the_other_formats_stand_beside_the_page(tmp_path):
    page(tmp_path, GOOD, broken(EXAMPLE))
    for name in ("report.md", "results.json", "junit.xml"):
        assert "it returned row 1" in (tmp_path / name).read_text(encoding="utf-8")


def test_label_counts_stand_beside_baseline_optimum_and_random(tmp_path):
    found = page(tmp_path, GOOD)
    assert "thresholds 10 ↑ 9.5 1 100 12 65" in found.text
    places = {a["class"]: a["style"] for _, a in found.elements if "style" in a}
    assert [places[name] for name in ("optimum", "mean", "random")] == [
        f"left: {share}%" for share in (0.0, 50.0, 100.0)
    ]


def test_counts_may_be_missing_or_zero(tmp_path):
    count = LabelCount("constant", Fraction(0), None, 1, None, None)
    assert "constant 0 - 1" in page(tmp_path, replace(GOOD, labels=(count,))).text


def test_a_large_counterexample_keeps_its_target_and_the_end_of_its_trace(tmp_path):
    trace = tuple(f"query {n};" for n in range(1000))
    large = replace(EXAMPLE, table=((0,) * 300,) * 300, target=299, trace=trace)
    found = page(tmp_path, broken(large))
    for words in ("target, row 299", "300 rows by 300 points", "800 more lines", "query 999;"):
        assert words in found.text
    assert found.tags().count("td") < 1000


def test_odd_text_stays_text(tmp_path):
    odd = Counterexample(((1,),), 0, ((ODD, ODD),), (ODD,), ODD, ODD, ODD, EXAMPLE.document, ODD)
    labels = (replace(COUNT, instance=ODD, note=ODD),)
    found = page(tmp_path, broken(odd, ODD), replace(GOOD, labels=labels))
    assert not {"script", "img"} & set(found.tags())
    assert found.text.count("<script>alert(1)</script>") == 11
    assert not re.search("[\x00\x1b]", found.text)
