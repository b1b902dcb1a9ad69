"""No option loses a user's file, and the output suits the tools that read it."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

TABLE = Path(__file__).parents[3] / "examples" / "faults.csv"
GATE = ("gate", "labelproof.algorithms:gbs", "--as", "identify", "--check", "valid-answer")
BASELINE = '{"schema": 1, "kind": "baseline", "subjects": []}'
HANGS = "import time\ntime.sleep(600)\n"


@pytest.mark.parametrize("content", [HANGS, BASELINE, "a,b\n1,0\n"], ids=["py", "json", "csv"])
@pytest.mark.parametrize(
    ("command", "name"),
    [
        (("verify", "--junit", "mine.py"), "mine.py"),
        (("verify", "mine.py", "--junit", "mine.py"), "mine.py"),
        (("gate", "mine.py:learn", "--as", "gbs", "--junit", "mine.py"), "mine.py"),
        ((*GATE, "--report", "."), "results.json"),
        (("report", "--out", "."), "index.html"),
        (("report", "--out", "."), "report.md"),
        (("analyze", TABLE, "--tree", "plan.json"), "plan.json"),
        (("analyze", TABLE, "--report", "."), "index.html"),
    ],
)
def test_a_file_of_another_kind_is_kept(cli, tmp_path, monkeypatch, command, name, content):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(content)
    run = cli(*command)
    assert (run.code, run.out) == (2, "")
    assert f"will not replace {name}" in run.err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(name, content)]


THETA = ("theta", "thresholds", "--epsilon", "0.1", "--report", ".")
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>'
PYTEST = '<?xml version="1.0"?><testsuites name="pytest tests"><testsuite name="pytest" tests="1">'


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        (THETA, "theta.svg", DRAWING),
        (("verify", "gbs.rule", "--junit", "junit.xml"), "junit.xml", PYTEST),
        (("report", "gbs.rule", "--out", "."), "junit.xml", PYTEST),
    ],
)
def test_another_programs_file_is_kept(cli, tmp_path, monkeypatch, command, name, content):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(content)
    assert f"will not replace {name}" in cli(*command).err
    assert (tmp_path / name).read_text() == content


def test_a_report_deletes_no_drawing_of_the_users(cli, tmp_path):
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures" / "sphere.band.svg").write_text(DRAWING)
    assert cli("report", "gbs.rule", "--out", tmp_path).code == 0
    assert (tmp_path / "figures" / "sphere.band.svg").read_text() == DRAWING


def test_the_page_of_another_command_is_kept(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (cli(*THETA).code, cli(*THETA).code) == (0, 0)
    assert "the page of another command" in cli("analyze", TABLE, "--report", ".").err
    assert "Disagreement coefficient" in Path("index.html").read_text("utf-8")


def test_the_default_folder_keeps_a_report_of_other_claims(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    claim = 'from labelproof.verify import *\nClaim("mine", "Squares.", for_all("x^2 >= 0"))\n'
    Path("mine.py").write_text(claim)
    assert (cli("report", "mine.py").code, cli("report", "./mine.py").code) == (0, 0)
    assert "reports holds a report of ./mine.py: choose another" in cli("report", "gbs.rule").err
    assert "Squares." in Path("reports/results.json").read_text()
    assert cli("report", "gbs.rule", "--out", "reports").code == 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_is_no_failed_check(unbuffered):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "labelproof.verify.cli", "prove", "1 < 2"],
            stdout=full,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
        )
    assert (done.returncode, done.stderr) == (2, b"error: No space left on device\n")


def test_a_baseline_does_not_replace_source(cli, tmp_path):
    (tmp_path / "mine.py").write_text("kept = 1\n")
    assert cli(*GATE[:4], "--baseline", tmp_path / "mine.py", "--update-baseline").code == 2
    assert (tmp_path / "mine.py").read_text() == "kept = 1\n"


@pytest.mark.parametrize(
    "command",
    [
        ("verify", "gbs.rule", "--junit", "out.xml", "--export-smt", "smt"),
        ("report", "gbs.rule", "--out", "out"),
        (*GATE, "--report", "out", "--junit", "out.xml"),
        ("analyze", TABLE, "--report", "out", "--tree", "plan.dot"),
        ("analyze", TABLE, "--tree", "plan.txt"),
        ("analyze", TABLE, "--tree", "plan.json"),
    ],
)
def test_an_earlier_output_is_replaced(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    assert (cli(*command).code, cli(*command).code) == (0, 0)


@pytest.mark.parametrize(
    "command",
    [
        ("verify", "hangs.py", "--junit"),
        ("verify", "hangs.py", "--export-smt"),
        ("gate", "hangs.py:learn", "--as", "gbs", "--junit"),
        ("gate", "hangs.py:learn", "--as", "gbs", "--report"),
        ("analyze", "absent.csv", "--tree"),
        ("analyze", "absent.csv", "--report"),
    ],
)
def test_what_cannot_be_written_is_refused_before_the_run(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hangs.py").write_text(HANGS)
    run = cli(*command, "hangs.py/out")
    assert run.code == 2
    assert "hangs.py is not a folder" in run.err


def test_the_timeout_covers_a_claim_file_that_hangs_on_import(cli, tmp_path):
    (tmp_path / "hangs.py").write_text(HANGS)
    run = cli("verify", tmp_path / "hangs.py", "--timeout", "0.2")
    assert run.code == 2
    assert run.err.endswith("hangs.py: no answer within 0.2 s\n")


def test_junit_counts_skips_where_jenkins_allows_it(cli, tmp_path):
    cli("verify", "gbs.rule", "--junit", tmp_path / "out.xml")
    root = ElementTree.parse(tmp_path / "out.xml").getroot()
    assert set(root.attrib) <= {"name", "time", "tests", "failures", "errors"}
    assert root[0].get("skipped") == "0"
    assert (
        float(root.get("time")) == float(root[0].get("time")) == float(root[0][0].get("time")) > 0
    )


@pytest.mark.parametrize("arguments", [("verify", "--list"), ("--help",)])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_is_no_failed_check(arguments, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [sys.executable, "-P", "-m", "labelproof.verify.cli", *arguments],
        stdout=writing,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
