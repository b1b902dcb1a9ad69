"""The roles learner, stream and policy: each fault against its twin, and the ways to compare."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from labelproof.algorithms import InputError, LinearCAL
from labelproof.verify.gate import gate_learner, gate_tests

from .subjects import living, policies
from .subjects.twins import FAULTS, HARMLESS

pytest.importorskip("sklearn.linear_model")  # once here, and not in each worker

ONLY = {"checks": ["learning-curve"], "jobs": 1}

test_cal = gate_tests(
    LinearCAL, "stream", data=living.separable, checks=["no-error", "independent"]
)


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_fails_against_its_twin(name):
    """A policy meets the one environment that shows it. benchmarks/shipped.py runs all."""
    subject, twin, role, options = FAULTS[name]
    result = gate_learner(subject, role, against=twin, **options, **ONLY)
    assert [(one.name, one.status) for one in result.checks] == [("learning-curve", "failed")]


@pytest.mark.parametrize("name", ["a near tie", "another window", "other draws in Exp3"])
def test_a_harmless_change_passes(name):
    subject, twin, role, options = HARMLESS[name]
    result = gate_learner(subject, role, against=twin, **options, **ONLY)
    assert result.ok
    assert result.curves[0].chart.series[0].y != result.curves[0].chart.series[1].y


@pytest.mark.parametrize(
    ("subject", "passes"),
    [(policies.linucb_a_little_wider, True), (policies.linucb_a_tenth_narrower, False)],
)
def test_a_policy_that_sometimes_gives_up_on_the_best_arm_is_judged_on_all_seeds(subject, passes):
    """The narrower one has 60% more regret, nearly all of it on one seed in a hundred."""
    options = {"against": policies.linucb, "environment": "best-first", **ONLY}
    result = gate_learner(subject, "policy", **options)
    assert (result.ok, result.curves[0].seeds) == (passes, 256)


def test_a_rule_that_breaks_only_in_a_comparison_is_saved_as_it_was_played(project):
    project(
        "late.py",
        """
        def play(arms, *, horizon):
            if arms.pull(0) + arms.pull(1) + arms.pull(2) == 3:
                raise ValueError("all three paid")
            arms.pull(0, horizon - 3)
        """,
    )
    options = {"environment": "best-first", "against": "random", "counterexamples": "."}
    failed = gate_learner("late.py:play", "policy", horizon=10, seed=1, **options)
    path = failed.check("no-error").counterexample.path
    assert json.loads(Path(path).read_text())["case"]["by_pull"]
    assert gate_learner("late.py:play", "policy", replay=path).status == "failed"


def test_the_gates_model_scores_a_learner_that_does_not_predict():
    class First:
        def __init__(self, X):
            self.X, self.known = X, []

        def query(self, batch_size):  # it keeps to one end of the data
            return [i for i in np.argsort(self.X[:, -1]) if i not in self.known][:batch_size]

        def teach(self, indices, labels):
            self.known += list(indices)

    options = {"data": living.separable, "start": 4, "budget": 24, "against": "random"}
    assert gate_learner(First, "learner", **options, **ONLY).status == "failed"


class EveryLabel(LinearCAL):
    def query(self, x):
        return True


def test_cal_needs_fewer_labels_than_buying_every_one():
    options = {"data": living.separable, "budget": 40, "against": EveryLabel}
    (curve,) = gate_learner(LinearCAL, "stream", **options, **ONLY).curves
    extra = curve.extra_labels
    assert (curve.status, extra.estimate < 0) == ("passed", True)
    assert f"{-extra.estimate:.0%} fewer labels" in curve.message
    assert "(-" not in curve.message


def test_the_curve_of_a_stream_that_has_stopped_buying_stays_level():
    subject, twin, role, options = FAULTS["a budget that is never refilled"]
    (curve,) = gate_learner(subject, role, against=twin, **options, **ONLY).curves
    first, *later = curve.chart.series[0].y
    assert len(set(later)) == 1 < len({first, *later})


def test_a_stream_gets_each_row_once_as_a_slice_and_labels_as_integers():
    texts = [f"text {n}" for n in range(90)]

    class Watchful:
        def __init__(self, *, classes):
            assert classes == 2

        def query(self, x):
            return type(x) is list and len(x) == 1 and np.array([True])

        def teach(self, x, label):
            assert (type(label), label) == (int, texts.index(x[0]) % 2)

    data = texts, np.arange(90) % 2
    assert gate_learner(Watchful, "stream", data=data, checks=["no-error"]).ok


def test_the_timeout_is_for_each_call_of_a_living_object(project):
    project(
        "slow.py",
        """
        import time
        class Slow:
            def query(self, x):
                return True
            def teach(self, x, label):
                time.sleep(0.04 if label else 0)
        """,
    )
    saved = gate_learner(living.DeclinesWithNone, "stream", counterexamples=".").checks[3]
    document = json.loads(Path(saved.counterexample.path).read_text())
    document["case"] |= {"X": ["0"] * 40, "y": " ".join("1" * 40), "first": "", "places": "0 40"}
    project("long.json", json.dumps(document))
    assert gate_learner("slow.py:Slow", "stream", replay="long.json", timeout=1).ok


SUBJECTS = {
    "learner": ("living", "FarthestFirst", "LastBatchOnly"),
    "stream": ("living", "Budgeted", "NeverRefilled"),
    "policy": ("policies", "ucb", "ucb_that_clips"),
}
OPTIONS = {
    "learner": "--data lib/living.py:clusters --task multiclass --batch-size 3 --budget 18",
    "stream": "--data lib/living.py:separable --budget 30",
    "policy": "--environment rewards-above-1 --horizon 100",
}


@pytest.fixture(params=SUBJECTS)
def regression(request, project):
    """A command that gates a correct subject, and the edit that breaks it."""
    role = request.param
    module, good, bad = SUBJECTS[role]
    for name in (module, "registry"):
        project(f"lib/{name}.py", (Path(__file__).parent / f"subjects/{name}.py").read_text())
    project("lib/__init__.py", "")
    project("mine.py", f"from lib.{module} import {good} as subject")
    command = "gate", "mine.py:subject", "--as", role, "-j", 1, *OPTIONS[role].split()
    return command, lambda: project("mine.py", f"from lib.{module} import {bad} as subject")


def test_the_baseline_catches_a_regression_and_the_report_draws_it(regression, cli):
    command, spoil = regression
    assert cli(*command, "--update-baseline").code == 0
    assert cli(*command, "--check", "learning-curve").code == 0
    spoil()
    run = cli(*command, "--check", "learning-curve", "--report", "out")
    assert (run.code, "than the baseline" in " ".join(run.out.split())) == (1, True)
    assert Path("out/figures/chart-1-1.svg").exists()
    assert ("own predict" in Path("out/index.html").read_text("utf-8")) == ("policy" not in command)


@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_a_commit_catches_a_regression(regression, cli):
    command, spoil = regression
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.org"
    for words in ("init -q -b main", "add .", "commit -q -m first"):
        subprocess.run([*git, *words.split()], check=True)
    spoil()
    assert cli(*command, "--check", "learning-curve", "--against", "git:main").code == 1


def shop(*, rng, horizon):
    """Two offers, of which each suits one kind of customer."""
    contexts = np.eye(2)[rng.integers(2, size=horizon)]
    return contexts, rng.normal(5 * contexts, 1), 5 * contexts


def test_a_policy_meets_the_users_environment_or_a_labelled_table():
    options = {"against": policies.linucb, "horizon": 150, **ONLY}
    own = gate_learner(policies.ucb, "policy", environment=shop, **options)
    assert own.read == ("shop: 150 rounds; 2 arms; with contexts; regret is measured on its means",)
    table = gate_learner(policies.ucb, "policy", data=living.clusters, **options)
    assert own.status == table.status == "failed"
    assert table.curves[0].chart.series[0].y[-1] == pytest.approx(150 * 2 / 3, rel=0.1)


def test_a_table_on_which_nothing_is_learnt_passes_no_policy():
    options = {"data": living.clusters, "horizon": 50, "against": "random", **ONLY}
    assert gate_learner(policies.exp3, "policy", **options).status == "inconclusive"


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ("best", "one of linear-contexts"),
        (lambda: np.ones((20, 2)), "must return contexts and rewards"),
        (lambda: (None, [1, 2, 3]), "a row for each round and a column for each arm"),
        (lambda: ([[1]] * 3, np.eye(20)), r"len\(contexts\)=3"),
        (lambda: (None, np.eye(20), np.eye(19)), "means.shape"),
        (lambda: (None, np.ones((20, 2))), "all arms pay alike"),
        (lambda: (None, np.eye(12)), "gives 12 rounds: lower --horizon"),
        (lambda: (None, np.random.default_rng().random((20, 2))), "draw all chance from its rng"),
        (lambda rng: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_an_environment_that_cannot_work_is_refused_with_its_cause(environment, words):
    with pytest.raises(InputError, match=words):
        gate_learner(policies.ucb, "policy", environment=environment, horizon=20, **ONLY)


def test_a_broken_regret_bound_names_the_role_for_those_that_promise_none():
    result = gate_learner(policies.epsilon_greedy, "regret", checks=["regret-bound"])
    assert "belongs in the role policy" in result.check("regret-bound").message


def test_the_example_is_configured_and_passes_its_contract(tmp_path, monkeypatch, cli):
    repository = shutil.copytree(
        Path(__file__).parents[3] / "examples/text-learner", tmp_path / "r"
    )
    monkeypatch.chdir(repository)
    run = cli("gate", "--check", "independent", "--check", "unlabelled-only")
    assert (run.code, "600 rows; a text each" in run.out) == (0, True)
