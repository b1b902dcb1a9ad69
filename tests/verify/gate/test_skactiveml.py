"""The adapter. Nothing here depends on a fault in scikit-activeml staying there."""

from pathlib import Path

import numpy as np
import pytest

from labelproof.algorithms import InputError
from labelproof.verify.gate import gate_learner

pytest.importorskip("skactiveml")

from skactiveml import pool, stream
from skactiveml.classifier import ParzenWindowClassifier, SklearnClassifier
from skactiveml.pool import multiannotator
from sklearn.linear_model import LogisticRegression

from labelproof.verify.gate.skactiveml import FitError, VersionSpaceClassifier, adapt

from .subjects import living

X = np.arange(6.0)[:, None]
nan = np.nan


class Flipped(pool.UncertaintySampling):
    def query(self, X, y, clf, batch_size=1):
        _, utilities = super().query(X, y, clf, return_utilities=True)
        return utilities[0].argsort()[:batch_size]


@pytest.mark.parametrize("strategy", [pool.RandomSampling, pool.CoreSet])
def test_sound_strategies_pass(strategy):
    assert gate_learner(adapt(strategy), "strategy", checks=["no-repeats", "reproducible"]).ok


def test_uncertainty_sampling_bisects_and_a_flipped_sign_fails(tmp_path):
    options = {"name": "uncertainty", "baseline": tmp_path / "baseline.json"}
    sound = gate_learner(
        adapt(pool.UncertaintySampling), "strategy", update_baseline=True, **options
    )
    assert sound.ok
    assert sound.labels[0].mean == sound.labels[0].optimum == 4
    flipped = gate_learner(adapt(Flipped), "strategy", checks=["baseline"], **options)
    assert flipped.check("baseline").status == "failed"


def test_a_fit_error_is_raised_unless_a_class_is_missing():
    broken = SklearnClassifier(LogisticRegression(C=-1), classes=[0, 1])
    select = adapt(pool.UncertaintySampling, clf=broken)
    with pytest.raises(FitError, match="'C' parameter"):
        select(X, np.array([0, nan, nan, nan, nan, 1]), batch_size=1, seed=0)
    sound = adapt(
        pool.UncertaintySampling(), clf=SklearnClassifier(LogisticRegression(), classes=[0, 1])
    )
    assert len(sound(X, np.array([0, *[nan] * 5]), batch_size=2, seed=0)) == 2


def test_the_seed_reaches_the_strategy():
    select, y = adapt(pool.RandomSampling(random_state=7)), np.full(6, nan)
    picks = [tuple(select(X, y, batch_size=6, seed=seed)) for seed in (0, 0, 1)]
    assert picks[0] == picks[1] != picks[2]


@pytest.mark.parametrize(
    ("y", "shares"),
    [
        ([nan] * 6, np.arange(1, 7) / 7),
        ([nan, 0, nan, nan, 1, nan], [0, 0, 1 / 3, 2 / 3, 1, 1]),
        ([1, nan, nan, nan, nan, 0], [1 / 2] * 6),
    ],
)
def test_the_classifier_votes_with_the_best_thresholds(y, shares):
    assert VersionSpaceClassifier().fit(X, y).predict_proba(X)[:, 1] == pytest.approx(shares)


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (LogisticRegression(), "a pool or stream strategy"),
        (multiannotator.IntervalEstimationThreshold(), "several annotators"),
    ],
)
def test_only_a_strategy_for_one_annotator_is_adapted(other, words):
    with pytest.raises(InputError, match=words):
        adapt(other)


@pytest.mark.parametrize(
    ("missing", "names"), [(-1, [0, 1]), ("none", ["cat", "dog"]), (None, ["cat", "dog"])]
)
@pytest.mark.parametrize("classes", [2, 4])
def test_labels_are_written_as_the_strategy_declares_them(missing, names, classes):
    y = np.array([0, nan, nan, nan, nan, classes - 1])
    model = ParzenWindowClassifier(classes=names, missing_label=missing)
    own = pool.UncertaintySampling(missing_label=missing)
    for select in (adapt(own), adapt(own, clf=model), adapt(pool.UncertaintySampling, clf=model)):
        assert set(select(X, y, batch_size=2, seed=0, classes=classes)) == {2, 3}


def test_a_regression_strategy_gets_a_regressor():
    select = adapt(pool.GreedySamplingTarget)
    assert select(X, np.array([0, -1, 2.5, nan, 3, 9]), batch_size=1, seed=0, classes=None) == [3]


def test_two_adapted_strategies_have_different_names_and_an_old_record_binds_both(tmp_path):
    plain, margin = adapt(Flipped), adapt(Flipped(method="margin_sampling"))
    quick = {"checks": ["no-repeats"], "time_limit": 1e-9}
    names = [gate_learner(one, "strategy", **quick).name for one in (plain, margin)]
    assert names[0].endswith(":Flipped")
    assert names[1] == f"{names[0]}(method='margin_sampling')"
    old = (Path(__file__).parents[2] / "fixtures/gate/baseline-1.json").read_text()
    (path := tmp_path / "baseline.json").write_text(old.replace('"mine"', f'"{names[0]}"'))
    bound = {"baseline": path, "checks": ["baseline"]}
    assert gate_learner(margin, "strategy", **bound).status == "failed"
    assert gate_learner(margin, "strategy", name="another", **bound).status == "inconclusive"


def test_a_stream_strategy_passes_as_a_stream():
    options = {"data": living.separable, "checks": ["valid-answer", "independent"], "start": 2}
    assert gate_learner(adapt(stream.Split(budget=0.3)), "stream", batch_size=1, **options).ok


@pytest.mark.parametrize("kind", [stream.PeriodicSampling, stream.VariableUncertainty])
def test_a_stream_strategy_keeps_to_its_budget_and_learns(kind):
    points, y = living.separable()
    model = ParzenWindowClassifier(classes=["no", "yes"], missing_label="?")
    learner, bought = adapt(kind(budget=0.2), clf=model)(seed=0), 0
    for row in range(200):
        if learner.query(points[row : row + 1]):
            learner.teach(points[row : row + 1], y[row])
            bought += 1
    assert 20 <= bought <= 60
    assert (learner.predict(points[200:]) == y[200:]).mean() > 0.7
