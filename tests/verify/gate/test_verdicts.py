"""A pass covers what a reader takes it to cover, in every output."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from labelproof.verify.gate import gate_learner, run

STRATEGY = "gate", "good.py:select", "--as", "strategy"
OUTPUTS = "--report", "out", "--junit", "gate.xml"


def written():
    return [Path(name).read_text("utf-8") for name in ("out/index.html", "out/report.md")]


@pytest.mark.parametrize(
    "pick",
    ["int(next(iter({str(i) for i in free})))", "free[0 if next(iter(ENDS)) == 'first' else -1]"],
)
def test_picks_that_follow_the_order_of_a_set_are_not_reproducible(project, cli, pick):
    project("ends.py", "ENDS = {'first', 'last'}")
    project(
        "sets.py",
        f"""
        import numpy as np
        from ends import ENDS
        def select(X, y):
            free = np.flatnonzero(np.isnan(y))
            return {pick}
        """,
    )
    found = cli("gate", "sets.py:select", "--as", "strategy", "--check", "reproducible")
    assert (found.code, "PYTHONHASHSEED" in found.out) == (1, True)
    (saved,) = Path(".labelproof/counterexamples").iterdir()
    assert cli("gate", "--replay", saved).code == 1


def test_a_subject_that_the_calling_program_has_changed_is_reproducible(project, monkeypatch):
    project(
        "knob.py",
        """
        import numpy as np
        END = 0
        def select(X, y):
            return np.flatnonzero(np.isnan(y))[END]
        """,
    )
    monkeypatch.syspath_prepend(Path.cwd())
    knob = __import__("knob")
    knob.END = -1
    assert gate_learner(knob.select, "strategy", checks=["reproducible"]).ok


def test_a_subject_that_cannot_be_pickled_says_what_was_not_tested():
    lock = threading.Lock()

    def select(X, y):
        with lock:
            return np.flatnonzero(np.isnan(y))[0]

    (check,) = gate_learner(select, "strategy", checks=["reproducible"]).checks
    assert "not run in a new interpreter" in check.message


def test_without_a_reference_the_summary_says_that_efficiency_was_not_checked(project, cli):
    alone = cli(*STRATEGY, *OUTPUTS)
    for text in (alone.out.partition("8 passed")[2], *written()):
        assert "Label efficiency was not checked" in text
        assert "against random" in " ".join(text.split())
    cases = ElementTree.parse("gate.xml").iter("testcase")
    assert sum(float(case.get("time")) for case in cases) > 0
    assert "was not checked" in ElementTree.parse("gate.xml").find(".//skipped").get("message")
    assert cli(*STRATEGY, "--update-baseline").code == 0
    assert "not checked" not in cli(*STRATEGY).out


def test_every_banner_says_that_a_run_was_waived_or_inconclusive(project, cli):
    project("first.py", "def select(X, y):\n    return 0")
    waiver = "--check", "unlabelled-only", "--waive", "unlabelled-only=known"
    assert cli("gate", "first.py:select", "--as", "strategy", *waiver, *OUTPUTS).code == 0
    page, markdown = written()
    assert 'class="banner waived"' in page
    assert page.lower().count("passed, with waived checks") == 2
    assert markdown.count("passed, with waived checks") == 2
    assert cli(*STRATEGY, "--time-limit", 1e-9, *OUTPUTS).code == 3
    page, markdown = written()
    assert "<b>Inconclusive.</b>" in page
    assert markdown.startswith("## labelproof gate: inconclusive")


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_run_that_breaks_leaves_no_green_file(project, cli, monkeypatch, interrupted):
    command = *STRATEGY, "--check", "no-repeats", *OUTPUTS
    assert cli(*command).code == 0
    project("good.py", "import absent_module")
    if interrupted:

        def stop(*_):
            raise KeyboardInterrupt

        monkeypatch.setattr(run, "_examine_all", stop)
    assert cli(*command).code == (130 if interrupted else 2)
    for text in written():
        assert "did not finish" in text
        assert ("was stopped" if interrupted else "No module named") in text
    assert json.loads(Path("out/results.json").read_text())["ok"] is False
    for name in ("gate.xml", "out/junit.xml"):
        assert ElementTree.parse(name).getroot().get("errors") == "1"


def test_two_updates_of_a_baseline_at_once_keep_both_records(project, monkeypatch):
    """Both runs finish together, and each is slow between reading the file and writing it."""
    subject = "good.py:select", "strategy"
    examine, write, examined = run._examine_all, run.write_file, {}

    def keep(jobs, *rest):
        return examined.setdefault(jobs[0].subject.name, examine(jobs, *rest))

    monkeypatch.setattr(run, "_examine_all", keep)
    for name in "ab":
        gate_learner(*subject, name=name, baseline=f"{name}.json", update_baseline=True)
    monkeypatch.setattr(run, "_examine_all", lambda jobs, *_: examined[jobs[0].subject.name])
    monkeypatch.setattr(run, "write_file", lambda *given: time.sleep(0.5) or write(*given))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: gate_learner(*subject, name=name, update_baseline=True), "ab"))
    recorded = json.loads(Path("labelproof-baseline.json").read_text())
    assert [entry["name"] for entry in recorded["subjects"]] == ["a", "b"]


def test_a_steep_rise_of_the_label_count_on_a_few_runs_does_not_pass(project):
    text = """
        def learn(problem, oracle, *, seed):
            for _ in range({}):
                oracle(0)
            return __import__("good").search(problem, oracle)
        """
    project("rare.py", text.format(0))
    assert gate_learner("rare.py:learn", "identify", update_baseline=True).ok
    project("rare.py", text.format("300 * (seed % 50 == 0)"))
    result = gate_learner("rare.py:learn", "identify", checks=["baseline"])
    assert all(count.mean > count.baseline * Fraction(5, 4) for count in result.labels[:1])
    assert (result.status, "a steep rise" in result.checks[0].message) == ("inconclusive", True)
