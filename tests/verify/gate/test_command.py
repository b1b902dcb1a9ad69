"""The three ways in, waivers, tables and the kinds of output."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from labelproof.algorithms import InputError, families
from labelproof.verify.gate import gate_learner, gate_tests
from labelproof.verify.gate.results import GateResult
from labelproof.verify.gate.roles import ROLES
from labelproof.verify.report import gate_formats as formats

from .subjects import agnostic, noiseless, strategies

ROOT = Path(__file__).parents[3]
QUICK = ("--check", "reproducible")


def statuses(result):
    return {check.name: check.status for check in result.checks if check.status != "passed"}


def test_the_example_repository_passes_and_leaves_nothing_behind(program, tmp_path):
    pytest.importorskip("skactiveml")
    repo = shutil.copytree(ROOT / "examples/gated-repo", tmp_path / "repo")
    for command in (
        "init -q -b main",
        "add .",
        "-c user.name=t -c user.email=t commit -q -m first",
    ):
        subprocess.check_call(["git", *command.split()], cwd=repo)
    # Two rounds show that it works, and the manual's run has fourteen.
    (repo / "pyproject.toml").write_text((repo / "pyproject.toml").read_text() + "budget = 30\n")
    before = set(repo.rglob("*"))
    run = program("gate", "--format", "json", cwd=repo / "tests")
    assert run.code == 0
    last = [subject["checks"][-1]["name"] for subject in run.json["subjects"]]
    assert last == ["baseline", "baseline", "learning-curve"]
    assert run.json["subjects"][2]["curves"][0]["against"] == "git:main"
    assert run.json["checks"] == 30
    assert run.json["runs"] == sum(subject["runs"] for subject in run.json["subjects"]) > 1000
    hard = run.json["subjects"][0]["labels"][-1]
    assert (hard["instance"], hard["mean"], hard["optimum"]) == ("family_b(8)", "1337/256", "95/32")
    assert set(repo.rglob("*")) == before


def test_one_line_of_pytest_under_xdist(project, tmp_path):
    project(
        "test_mine.py",
        """
        import numpy as np
        from labelproof.verify.gate import gate_tests

        def repeats(X, y, batch_size):
            return [np.flatnonzero(np.isnan(y))[0]] * batch_size

        test_broken = gate_tests(repeats, "strategy")
        test_waived = gate_tests(repeats, "strategy", name="w", waive={"no-repeats": "known"})
        test_raises = gate_tests(lambda X, y: 1 / 0, "strategy", checks=["no-repeats"])
        """,
    )
    command = [sys.executable, "-m", "pytest", "-q", "-n", "2", "-p", "no:cacheprovider"]
    out = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "2 failed, 14 passed, 2 skipped, 1 xfailed" in out
    assert "FAILED test_mine.py::test_broken[no-repeats]" in out
    assert "ZeroDivisionError" in out
    assert len(list(tmp_path.glob(".labelproof/counterexamples/*repeats-strategy*.json"))) == 1


@pytest.mark.parametrize(
    ("path", "line", "spec"),
    [
        ("algorithms/mine.py", "from .near import search", "algorithms/mine.py:learn"),
        ("algorithms/mine.py", "from near import search", "./algorithms/mine.py:learn"),
        ("algorithms/mine.py", "from algorithms.near import search", "algorithms.mine:learn"),
        ("algorithms/select.py", "from near import search", "algorithms/select.py:learn"),
        ("random.py", "from good import search", "random.py:learn"),
        ("my work/a-b.py", "from good import search", "my work/a-b.py:learn"),
    ],
)
def test_a_subject_imports_its_neighbours(project, cli, monkeypatch, path, line, spec):
    # Under `python -m pytest` this repository's own algorithms/ is on the path.
    monkeypatch.setattr(sys, "path", [p for p in sys.path if not Path(p, "symbolic").is_dir()])
    project("algorithms/near.py", "from good import search")
    project(path, f"{line}\ndef learn(problem, oracle): return search(problem, oracle)")
    run = cli("gate", spec, "--as", "identify", *QUICK)
    assert (run.code, "error" in run.err) == (0, False)
    assert "good" not in sys.modules


def test_one_cause_gives_one_failure():
    result = gate_learner(noiseless.counts_rows_from_1, "gbs")
    assert [name for name, status in statuses(result).items() if status == "failed"] == [
        "valid-answer"
    ]
    assert result.check("finds-target").blocked_by == "valid-answer"
    suite = ElementTree.fromstring(formats.to_junit(GateResult((result,), 0)))
    assert (suite.get("failures"), suite.get("errors")) == ("1", "0")


def test_a_large_failure_shrinks_to_the_edge_of_the_fault():
    result = gate_learner(noiseless.keeps_rows_in_64_bits, "identify", checks=["finds-target"])
    example = result.check("finds-target").counterexample
    assert (len(example.table), example.target) == (65, 64)


def test_a_waiver_covers_its_check_and_fails_once_that_passes():
    waive = {"no-repeats": "upstream knows"}
    waived = gate_learner(strategies.draws_with_replacement, "strategy", waive=waive)
    assert (waived.ok, statuses(waived)) == (True, {"no-repeats": "waived"})
    stale = gate_learner(strategies.nearest_to_the_boundary, "strategy", waive=waive)
    assert statuses(stale) == {"no-repeats": "failed"}
    assert "remove its waiver" in stale.check("no-repeats").message


def test_a_waiver_hides_no_other_fault():
    def unseeded_and_repeating(X, y, batch_size):
        return strategies.draws_with_replacement(X, y, batch_size=batch_size, rng=np.random)

    result = gate_learner(unseeded_and_repeating, "strategy", waive={"reproducible": "known"})
    assert statuses(result)["no-repeats"] == "failed"
    assert not gate_learner(lambda X, y: 1 / 0, "strategy", waive={"no-error": "known"}).ok


def test_a_waived_label_bound_leaves_the_error_rate_to_be_judged():
    options = {"waive": {"label-bound": "passive"}, "checks": ["error-rate", "label-bound"]}
    result = gate_learner(agnostic.passive, "a2", **options)
    assert statuses(result) == {"label-bound": "waived"}
    assert "99% power against a rate of 0.2 at δ = 0.05" in result.check("error-rate").message


def test_a_table_joins_the_instances(project, cli):
    project("ternary.csv", "name,a,b\nx,red,no\ny,green,no\nz,blue,no\nw,red,yes\n")
    project(
        "any.py",
        """
        def learn(problem, oracle):
            labels = [oracle(point) for point in range(problem.table.shape[1])]
            return (problem.table == labels).all(axis=1).argmax()
        """,
    )
    run = cli(
        "gate", "any.py:learn", "--as", "identify", "--table", "ternary.csv", "--format", "json"
    )
    assert run.code == 0
    assert run.json["subjects"][0]["labels"][-1]["instance"] == "ternary.csv"
    assert run.json["subjects"][0]["labels"][-1]["optimum"] == "3/2"
    refused = cli("gate", "good.py:search", "--as", "gbs", "--table", "ternary.csv")
    assert (refused.code, "more than two outcomes" in refused.err) == (2, True)


def test_a_fault_that_only_a_table_shows():
    def learn(problem, oracle):
        return noiseless.asks_everything(problem, oracle) % 600

    options = {"checks": ["finds-target"], "tables": [families.intervals(35)]}
    assert gate_learner(learn, "identify", checks=["finds-target"]).ok
    assert statuses(gate_learner(learn, "identify", **options)) == {"finds-target": "failed"}


def test_text_stays_text_in_every_output(project, cli, monkeypatch, tmp_path):
    project("odd.py", "def select(X, y): raise ValueError('<script>|]]>\\x00```')")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(project("summary.md", "earlier step\n")))
    run = cli("gate", "odd.py:select", "--as", "strategy", "--junit", "j.xml", "--report", "out")
    assert run.code == 1
    assert "1 subject, 8 checks" in run.out
    assert "<script>|]]>\\x00" in ElementTree.parse("j.xml").find(".//failure").get("message")
    summary = (tmp_path / "summary.md").read_text()
    assert summary.startswith("earlier step\n## labelproof gate: failed\n\n1 subject, 8 checks")
    assert r"\<script\>\|" in summary
    assert "\n````text\n" in summary
    assert "&lt;script&gt;|" in (tmp_path / "out/index.html").read_text(encoding="utf-8")


def test_the_step_summary_fits_its_room():
    result = gate_learner(lambda X, y: 0.5, "strategy", checks=["valid-answer"])
    text = formats.to_markdown(GateResult((result,) * 5000, 0))
    assert 800_000 < len(text.encode()) <= formats.SUMMARY_BYTES
    assert text.endswith("see the log.\n")


def test_the_same_seed_gives_the_same_document():
    results = [gate_learner(strategies.draws_with_replacement, "strategy", seed=s) for s in (3, 3)]
    one, other = (json.dumps(formats.to_json(GateResult((result,), 3))) for result in results)
    assert one == other


SECTION = "[tool.labelproof]\n"
ENTRY = "[[tool.labelproof.subjects]]\nsubject = 'good.py:select'\nrole = 'strategy'\n"


@pytest.mark.parametrize(
    ("config", "arguments", "words"),
    [
        ("", (), "nothing to gate"),
        (SECTION, (), "nothing to gate"),
        ("[tool", (), "pyproject.toml: "),
        (SECTION + "subject = []", (), "unknown key subject"),
        (SECTION + "timeout = 'soon'", (), "timeout='soon'"),
        (SECTION + "subjects = ['good.py:select']", (), "must be a table"),
        (SECTION + "baseline = 'absent.json'\n" + ENTRY, (), "--update-baseline"),
        (ENTRY * 2, (), "listed twice"),
        (ENTRY + "waive = { no-repeats = ' ' }", (), "needs a reason"),
        (ENTRY + "waive = { best-split = 'why' }", (), "a check of the role strategy"),
        (ENTRY, ("good.py:search",), "needs --as"),
        (ENTRY, ("--as", "gbs"), "go with FILE.py:NAME"),
        (ENTRY, ("--check", "speed"), "check='speed'"),
        (ENTRY, ("--timeout", "0"), "timeout=0"),
        (ENTRY, ("--timeout", "nan"), "timeout=nan"),
        (ENTRY, ("--seed", "-1"), "seed=-1"),
        (ENTRY, ("--jobs", "0"), "jobs=0"),
        (ENTRY, ("--replay", "absent.json"), "cannot read absent.json"),
        ("", ("good.py", "--as", "gbs"), "FILE.py:NAME"),
        ("", ("absent.py:learn", "--as", "gbs"), "there is no file absent.py"),
        ("", ("good.py:search", "--as", "best"), "one of identify, gbs"),
        ("", ("good.py:search", "--as", "gbs", "--waive", "best-split"), "needs a reason"),
    ],
)
def test_bad_input_gets_one_line(project, cli, config, arguments, words):
    project("pyproject.toml", config)
    run = cli("gate", *arguments)
    assert (run.code, run.out) == (2, "")
    (line,) = run.err.splitlines()
    assert words in line


def test_a_misspelt_option_of_the_pytest_line_is_refused_at_once():
    with pytest.raises(InputError, match="waivers"):
        gate_tests(noiseless.first_tie, "gbs", waivers={})


def test_every_check_is_documented():
    page = (ROOT / "docs/gate.md").read_text(encoding="utf-8")
    checks = {name for role in ROLES.values() for name in role.checks}
    assert [name for name in checks if f"| `{name}` |" not in page] == []


def test_help_groups_the_options_by_purpose(capsys):
    from labelproof.verify.cli.app import run

    run(["gate", "--help"])
    sections = {part.split(":")[0]: part for part in capsys.readouterr().out.split("\n\n")}
    assert "--as ROLE" in sections["What to test"]
    assert "--tolerance" in sections["What to compare it with"]
    assert "--sheet" in sections["How to read --table and --data"]
    assert "--junit" in sections["Output"]
