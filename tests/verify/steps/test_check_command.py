"""`labelproof check`, and what it writes."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from labelproof.verify import check_paper

EXAMPLE = Path(__file__).parents[3] / "examples" / "paper" / "main.tex"
FALSE = (r"Let $a \le b + 1$.", r"\[ a \le b \] % why")


@pytest.fixture(scope="module")
def example():
    return check_paper(EXAMPLE, time_limit=120)


def test_the_example_has_one_false_step(example):
    statuses = "assumed proved proved proved proved assumed suspect"
    assert [step.status for step in example.steps] == statuses.split()
    assert (bool(example), [step.line for step in example.suspects]) == (False, [40])


def test_the_terminal_shows_the_place_the_context_and_the_witness(cli, paper):
    done = cli("check", paper(*FALSE))
    lines = done.out.splitlines()
    assert lines[:4] == [
        "main.tex:5  suspect  in the proof of Lemma 1",
        r"    \[ a \le b \]",
        "  reads   a ≤ b",
        "  given   a ≤ b + 1 (line 3)",
    ]
    assert lines[-1] == "1 step: 0 proved, 1 suspect, 0 assumed, 0 unknown, 0 unread."
    assert done.code == 1


def test_json(cli, paper):
    document = cli("check", paper(r"Let $f(x) \le 2$.", r"\[ f(x) \le 1 \]"), "--format=json").json
    (step,) = document["steps"]
    assert (document["schema"], document["ok"], document["counts"]["suspect"]) == (1, False, 1)
    assert (step["file"], step["line"], step["opaque"]) == ("main.tex", 5, {"f(x)": "f(x)"})
    assert step["given"] == [{"text": "f(x) ≤ 2", "file": "main.tex", "line": 3}]
    assert 1 < eval(step["witness"]["f(x)"]) <= 2


def test_junit_and_annotations(cli, paper, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path.parent))
    path = paper(FALSE[0], r"\[ 1 \le 2 \] \[ u \le v \] \[ a \le b \]")
    done = cli("check", path, "--junit", tmp_path / "out.xml")
    cases = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    assert [case[0].tag for case in cases] == ["system-out", "skipped", "failure"]
    (annotation,) = re.findall("^::.*", done.err + done.out, re.MULTILINE)
    assert annotation.startswith(f"::error file={tmp_path.name}/main.tex,line=5,title=")
    assert "%0Agiven: a ≤ b + 1 (line 3)%0A" in annotation


def test_the_page_marks_each_relation_and_keeps_text_as_text(cli, paper, tmp_path):
    proof = (
        r"<script>x</script> $\href{javascript:x}{y} \text{<img src=x>}$ \[ a \le b \le b + 1 \]"
    )
    for _ in range(2):  # a second run replaces the first
        assert cli("check", paper(FALSE[0], proof), "--report", tmp_path / "out").code == 1
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert re.findall(r'<details id="step-\d" class="step (\w+)', page) == ["suspect", "proved"]
    assert "<mo>≤</mo>" in page
    assert "a ≤ b + 1 (line 3)" in page
    assert not re.search('<script|<img|javascript:x"', page)
    assert json.loads((tmp_path / "out" / "check.json").read_text("utf-8"))["counts"]["proved"] == 1


def test_no_output_replaces_the_paper(cli, paper):
    path = paper(*FALSE)
    before = path.read_text()
    assert cli("check", path, "--junit", path).code == 2
    assert path.read_text() == before


def test_a_comment_that_accepts_nothing_gets_a_warning(cli, paper):
    done = cli("check", paper(FALSE[0], f"% labelproof: accept it is so\n{FALSE[1]}"))
    assert (done.code, done.err.startswith("warning: main.tex:5: there is no step")) == (1, True)


def test_only_some_proofs(cli):
    steps = cli("check", EXAMPLE, "--only", "thm:regret", "--format", "json").json["steps"]
    assert [step["line"] for step in steps] == [39, 40]


def test_a_step_that_runs_out_of_time_is_unknown(cli, paper):
    done = cli("check", paper("", r"\[ \ln(1 + x^2) \le x^2 \]"), "--time-limit", "0.001")
    assert (done.code, done.out.splitlines()[-1][-21:]) == (0, "1 unknown, 0 unread.".rjust(21))


@pytest.mark.parametrize(
    ("proof", "options", "message"),
    [
        ("It is clear.", (), "has no step to check"),
        (r"\iffalse \input{proofs} \fi", (), r"main.tex:5: \iffalse switches off"),
        ("% labelproof: acept it\n$$a=b$$", (), "main.tex:5: a comment for labelproof is"),
        ("% labelproof: given x <\n$$a=b$$", (), "main.tex:5: cannot read 'x <'"),
        ("$$a=b$$", ("--given", r"\frac"), "--given: cannot read"),
        ("$$a=b$$", ("--only", "other"), "(lem)"),
        ("$$a=b$$", ("--time-limit", "0"), "time limit"),
        ("$$a=b$$", ("--jobs", "0"), "jobs"),
        ("$$" + "a=" * 5001 + "b$$", (), "the limit is 5,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_one_line(cli, paper, proof, options, message):
    done = cli("check", paper("", proof), *options)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


def test_a_path_that_is_no_paper(cli, tmp_path):
    assert "no such file" in cli("check", tmp_path / "absent.tex").err
    assert "name the main file" in cli("check", tmp_path).err
