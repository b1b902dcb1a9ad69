"""A strategy against its reference: verdicts, references, baselines and output."""

import json
from pathlib import Path

import pytest

from labelproof.verify.gate import gate_learner
from labelproof.verify.gate.curves.pools import built_in

from ..subjects import library_bugs
from .helpers import curves, edit, outcome


def test_a_costly_change_fails_in_every_output(study, cli, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    run = cli(*study("stuck.py:select"), "--against", "random", "--report", "out")
    (curve,) = curves(run)
    extra = curve["extra_labels"]
    assert (run.code, curve["data"], curve["against"]) == (1, "data.npz", "random")
    assert 0.1 < extra["lower"] < extra["estimate"]
    sentence = f"{extra['estimate']:.0%} more labels than random ({extra['lower']:.0%} "
    summary, page = (Path(name).read_text("utf-8") for name in ("summary.md", "out/index.html"))
    assert all(sentence in text for text in (outcome(run)[1], summary, page))
    assert summary.count("    line [") == 6
    assert page.count("<svg") == Path("out/figures/chart-1-1.svg").read_text().count("<svg") == 1


def test_other_picks_that_are_as_good_pass_for_any_number_of_jobs(study, project, cli):
    project(
        "other.py",
        """
        import numpy as np
        def select(X, y, *, batch_size, rng):
            return rng.permutation(np.flatnonzero(np.isnan(y)))[:batch_size]
        """,
    )
    one, two = (cli(*study("other.py:select"), "--against", "random", "-j", n) for n in (1, 3))
    extra = curves(one)[0]["extra_labels"]
    assert (one.code, one.json) == (0, two.json)
    assert extra["lower"] < 0 < extra["upper"] <= 0.3


def test_the_baseline_holds_curves_and_says_when_they_do_not_compare(study, cli):
    assert "no curves to compare with" in outcome(cli(*study()))[1]
    assert cli(*study(only=False), "--update-baseline").code == 0
    assert cli("gate", "strategy.py:select", "--as", "strategy", "--update-baseline").code == 0
    (entry,) = json.loads(Path("labelproof-baseline.json").read_text())["subjects"]
    assert len(entry["curves"][0]["runs"]) == 64
    assert "needs the same labels as the baseline" in outcome(cli(*study(), "--seed", 4))[1]
    other = cli(*study(), "--budget", 50)
    assert (other.code, curves(other)) == (3, [])
    assert "budget was 60 and is 50" in outcome(other)[1]
    edit("scoring.py", "free * 1.0", "X[free, 0] - X[free, -1]")
    assert cli(*study()).code == 1
    accepted = outcome(cli(*study(only=False), "--update-baseline"), "baseline")[1]
    assert "Its curves differ from the old ones" in accepted


def test_a_loss_on_one_split_in_ten_does_not_pass_and_is_named(study, project, cli):
    project(
        "rare.py",
        """
        import zlib, strategy, stuck
        def select(X, y, *, batch_size):
            unlucky = zlib.crc32(X[0].tobytes()) % 10 == 0
            return (stuck if unlucky else strategy).select(X, y, batch_size=batch_size)
        """,
    )
    run = cli(*study("rare.py:select"), "--against", "same.py:select", "--tolerance", "2%")
    (curve,), (status, message) = curves(run), outcome(run)
    assert status != "passed"
    assert 0 < curve["ruinous_seeds"] < curve["seeds"] / 5
    assert f"most of the loss on {curve['ruinous_seeds']} of those seeds" in message
    assert "--tolerance" not in message


def test_no_higher_tolerance_is_advised_when_the_whole_interval_is_above_it(study, cli):
    """Twelve recorded seeds are too few to fail on."""
    edit("scoring.py", "free * 1.0", "X[free, :5].sum(axis=1)")
    assert cli(*study(only=False), "--update-baseline").code == 0
    recorded = json.loads((path := Path("labelproof-baseline.json")).read_text())
    del recorded["subjects"][0]["curves"][0]["runs"][12:]
    path.write_text(json.dumps(recorded))
    edit("scoring.py", "X[free, :5].sum(axis=1)", "abs(X[free, :5].sum(axis=1))")
    status, message = outcome(cli(*study()))
    assert (status, "The whole interval is above" in message) == ("inconclusive", True)
    assert "--tolerance" not in message


def test_a_model_that_learns_nothing_passes_no_strategy(study, project, cli):
    """With its default of 20 points in a leaf, this one never splits on 30 labels."""
    project(
        "trees.py",
        """
        from sklearn.ensemble import HistGradientBoostingClassifier
        model = HistGradientBoostingClassifier(max_iter=2)
        """,
    )
    options = "--against", "random", "--budget", 30, "--model", "trees.py:model"
    run = cli(*study("stuck.py:select"), *options)
    assert (run.code, curves(run)[0]["extra_labels"]["estimate"]) == (3, None)
    assert "no better than guessing" in outcome(run)[1]


def test_a_regressor_cannot_score_classes(study, cli):
    run = cli(*study(), "--against", "random", "--model", "sklearn.linear_model:Ridge")
    assert run.code == 2
    assert "give --model a classifier" in run.err


def test_a_fault_that_only_real_data_shows_is_shrunk(study, project, cli):
    project(
        "wide.py",
        """
        import strategy
        def select(X, y, *, batch_size):
            assert X.shape[1] < 8
            return strategy.select(X, y, batch_size=batch_size)
        """,
    )
    run = cli(*study("wide.py:select"), "--against", "random")
    error, curve = run.json["subjects"][0]["checks"]
    assert (run.code, error["name"], curve["blocked_by"]) == (1, "no-error", "no-error")
    table = error["counterexample"]["table"]
    assert (len(table), len(table[0])) == (2, 8)
    broken = cli(*study(), "--against", "wide.py:select")
    assert (broken.code, "wide.py:select gave no curve" in outcome(broken)[1]) == (3, True)


def test_a_lost_worker_loses_no_result(study, project, cli):
    project(
        "fragile.py",
        """
        import os, model
        class Means(model.Means):
            def fit(self, X, y):
                if len(y) == 30 and not os.path.exists("died"):
                    open("died", "w").close()
                    os._exit(9)
                super().fit(X, y)
        """,
    )
    command = *study("stuck.py:select"), "--against", "random"
    assert curves(cli(*command, "--model", "fragile.py:Means")) == curves(cli(*command))
    assert Path("died").exists()


def test_when_time_runs_out_there_is_an_interval(study, project, cli, monkeypatch):
    """The clock jumps past the limit once ten runs are in."""
    from labelproof.verify.gate.comparing import dispatcher

    hear, real, heard = dispatcher.Dispatcher._hear, dispatcher.time.monotonic, []
    monkeypatch.setattr(
        dispatcher.Dispatcher, "_hear", lambda *given: heard.append(1) or hear(*given)
    )
    monkeypatch.setattr(dispatcher.time, "monotonic", lambda: real() + 10_000 * (len(heard) >= 10))
    run = cli(*study("stuck.py:select"), "--against", "random", "--time-limit", 5000, "-j", 1)
    assert (run.code, curves(run)[0]["seeds"]) == (3, 5)
    assert "5 seeds) on data.npz. The time limit came" in outcome(run)[1]


def test_a_cluster_gives_the_same_verdict_though_it_loses_a_worker(study, project, cli):
    distributed = pytest.importorskip("distributed")
    project(
        "fragile.py",
        """
        import os, model
        class Means(model.Means):
            def fit(self, X, y):
                if len(y) == 30 and os.path.exists("worker"):
                    pid = int(open("worker").read())
                    os.remove("worker")
                    os.kill(pid, 9)
                super().fit(X, y)
        """,
    )
    command = *study("stuck.py:select"), "--against", "random", "--model", "fragile.py:Means"
    here = cli(*command)
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        project("worker", str(cluster.workers[0].pid))
        there = cli(*command, "--scheduler", cluster.scheduler_address)
    assert (there.code, there.json, Path("worker").exists()) == (1, here.json, False)


def test_an_adaptive_cluster_starts_its_first_worker(study, cli):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, **options) as cluster:
        cluster.adapt(minimum=0, maximum=1, interval="100ms", wait_count=50)
        there = "--scheduler", cluster.scheduler_address, "--time-limit", 120
        assert cli(*study("stuck.py:select"), "--against", "random", *there).code == 1


@pytest.mark.parametrize("bug", library_bugs.TWINS, ids=lambda bug: bug.__name__)
def test_a_bug_of_real_libraries_fails_against_its_twin(bug):
    """On the one pool that shows it. benchmarks/curves.py runs them on all."""
    pytest.importorskip("sklearn")
    twin, name = library_bugs.TWINS[bug]
    (pool,) = [pool for pool in built_in("multiclass") if pool.name == name]
    options = {"data": (pool.X, pool.y), "batch_size": 20, "budget": 80}
    if pool.cold:
        options |= {"start": 0, "batch_size": 10, "budget": pool.budget}
    result = gate_learner(
        bug, "strategy", task="multiclass", against=twin, checks=["learning-curve"], **options
    )
    assert result.check("learning-curve").status == "failed"


@pytest.mark.parametrize("task", ["binary", "multiclass", "regression"])
def test_the_built_in_pools_serve_without_data(study, task):
    quick = {"model": None if task == "regression" else "model.py:Means", "budget": 20}
    options = {"task": task, "against": "same.py:select", "checks": ["learning-curve"], **quick}
    result = gate_learner("strategy.py:select", "strategy", **options)
    assert result.ok
    assert [one.data for one in result.curves] == [pool.name for pool in built_in(task)]
    assert all(one.chart.series[0].y[-1] > one.chart.series[0].y[0] for one in result.curves[:2])
