"""Whatever a subject does, the gate names it, and its JSON stays whole."""

import sys

import pytest

from labelproof.verify.base import workers
from labelproof.verify.gate import gate_learner
from labelproof.verify.gate.sandbox import importing

SWALLOWS = "while True:\n        try: oracle(0)\n        except BaseException: pass"
DAWDLES = "while True: oracle(0); time.sleep(0.01)"


@pytest.mark.parametrize(
    ("body", "role", "timeout", "check", "status", "words"),
    [
        ("while True: pass", "gbs", 0.3, "terminates", "failed", "hung"),
        ("while True: print('x' * 999)", "noisy", 0.3, "terminates", "failed", "hung"),
        ("oracle(0); time.sleep(99)", "agnostic", 0.3, "terminates", "failed", "hung"),
        ("time.sleep(99)", "strategy", 0.3, "terminates", "failed", "hung"),
        (SWALLOWS, "identify", 60, "terminates", "failed", "still asking"),
        (DAWDLES, "agnostic", 1, "terminates", "inconclusive", "raise --timeout"),
        (DAWDLES, "gbs", 1, "terminates", "failed", "still asking"),
        ("raise KeyboardInterrupt", "gbs", 60, "no-error", "failed", "KeyboardInterrupt"),
        ("sys.exit(0)", "bandit", 60, "no-error", "failed", "sys.exit(0)"),
        ("os._exit(0)", "strategy", 60, "no-error", "failed", "exit code 0"),
        ("os.abort()", "gbs", 60, "no-error", "failed", "crashed"),
        ("return learn(problem, oracle)", "gbs", 60, "no-error", "failed", "RecursionError"),
        ("input()", "gbs", 60, "no-error", "failed", "EOFError"),
        ("return (row for row in [0])", "gbs", 60, "valid-answer", "failed", "generator"),
        pytest.param(
            "while True: kept.append(b'x' * 10**7)",
            *("gbs", 60, "no-error", "failed", "out of memory"),
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory"),
        ),
    ],
)
def test_a_named_outcome(project, cli, body, role, timeout, check, status, words):
    project("bad.py", f"import os, sys, time\nkept = []\ndef learn(problem, oracle):\n    {body}\n")
    limits = "--timeout", timeout, "--memory", 100
    run = cli("gate", "bad.py:learn", "--as", role, *limits, "--format", "json")
    assert run.code == {"failed": 1, "inconclusive": 3}[status]
    (subject,) = run.json["subjects"]
    (own,) = [c for c in subject["checks"] if c["status"] != "passed" and not c["blocked_by"]]
    assert (own["name"], own["status"]) == (check, status)
    assert words in own["message"]
    assert not run.json["ok"]
    assert not subject["ok"]


def test_printing_is_captured(project, cli):
    project(
        "loud.py",
        """
        import os, sys
        print("on import")
        def learn(problem, oracle):
            os.write(1, b"below Python")
            print("to stderr \\x1b[2J", file=sys.stderr)
            sys.stdout.buffer.write(b"bytes \\xff")
            return 0
        """,
    )
    run = cli("gate", "loud.py:learn", "--as", "gbs", "--check", "finds-target", "--format", "json")
    printed = run.json["subjects"][0]["checks"][0]["counterexample"]["printed"]
    assert printed == "to stderr \x1b[2J\nbytes \ufffd"
    assert "import" not in run.err
    assert "\x1b" not in cli("gate", "loud.py:learn", "--as", "gbs", "--check", "finds-target").out


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("import absent_module", "No module named 'absent_module' (bad.py, line 1)"),
        ("def learn(:", "SyntaxError"),
        ("import sys; sys.exit(0)", "SystemExit"),
        ("import os; os._exit(3)", "exit code 3"),
        ("other = 1", "no attribute 'learn'"),
        ("learn = 1", "not a function"),
        ("def learn(problem, oracle, *, budget): ...", "'budget'"),
    ],
)
def test_a_subject_that_cannot_be_imported_is_bad_input(project, cli, text, words):
    project("bad.py", text)
    run = cli("gate", "bad.py:learn", "--as", "gbs", "--format", "json")
    assert (run.code, run.out) == (2, "")
    (line,) = run.err.splitlines()
    assert words in line


@pytest.mark.skipif(workers.START_METHOD != "fork", reason="the worker must inherit the limit")
def test_an_import_that_hangs(project, cli, monkeypatch):
    monkeypatch.setattr(importing, "IMPORT_SECONDS", 0.2)
    project("bad.py", "import time; time.sleep(999)")
    run = cli("gate", "bad.py:learn", "--as", "gbs", "--timeout", "0.2")
    assert run.code == 2
    assert "the import took more than 0.2 s" in run.err


def test_a_failure_that_state_causes_is_put_down_to_state():
    survivors = {}

    def learn(problem, oracle):  # it keeps the survivors of the last run on a table of this shape
        rows = survivors.setdefault(problem.table.shape, list(range(len(problem.table))))
        for point in range(problem.table.shape[1]):
            label = oracle(point)
            rows[:] = [row for row in rows if problem.table[row, point] == label] or rows
        return rows[0]

    result = gate_learner(learn, "identify")
    assert [check.name for check in result.checks if check.status == "failed"] == ["stateless"]
    assert result.check("finds-target").blocked_by == "stateless"
    assert len(result.check("stateless").counterexample.document["before"]) == 1


def test_the_gate_also_works_where_processes_cannot_fork(monkeypatch):
    monkeypatch.setattr(workers, "START_METHOD", "spawn")
    assert gate_learner(lambda X, y: int((y != y).argmax()), "strategy", checks=["no-repeats"]).ok


def test_an_error_deep_in_a_library_shows_the_subjects_own_line(project, cli):
    project("deep.py", "import ast\ndef select(X, y):\n    return ast.literal_eval('[[[[x]]]]')")
    run = cli("gate", "deep.py:select", "--as", "strategy", "--check", "no-error")
    assert "deep.py:3 in select" in run.out
