"""Data on which a curve would mislead stops the gate, and what was read is always shown."""

from pathlib import Path

import numpy as np
import pytest

from labelproof.algorithms import InputError
from labelproof.verify.gate import gate_learner
from labelproof.verify.gate.curves.data import read_data

pd = pytest.importorskip("pandas")
pytest.importorskip("sklearn")

from sklearn.base import BaseEstimator  # noqa: E402
from sklearn.linear_model import LogisticRegression  # noqa: E402
from sklearn.pipeline import make_pipeline  # noqa: E402

from labelproof.verify.gate.curves.model import describe, predict  # noqa: E402

DRAW = np.random.RandomState(0)
TABLE = pd.DataFrame(DRAW.uniform(1, 9, (60, 2)).round(2), columns=["a", "b"])
TABLE["label"] = ["cat", "dog", "fox"] * 20
SUMS = f"{TABLE.a.sum():.2f},{TABLE.b.sum():.2f}"


def read(text, task="multiclass", **reading):
    Path("t.csv").write_text(text if isinstance(text, str) else text.to_csv(index=False))
    return read_data(Path("t.csv"), task, "label", reading, Path())


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("n", range(60)),
        ("customer", DRAW.choice(10**6, 60, replace=False)),
        ("sample", [f"S-{n:03}" for n in range(60)]),
        ("PatientId", [*range(50), *range(10)]),
    ],
)
def test_a_column_of_ids_stops_until_the_user_says_what_it_is(project, name, values):
    table = TABLE.assign(**{name: values})
    with pytest.raises(InputError, match=f"may be an id: pass --ignore {name}, or --keep {name}"):
        read(table)
    assert read(table, ignore=name).X.tolist() == TABLE[["a", "b"]].to_numpy().tolist()
    assert read(table, tests=name).X.shape == (60, 3)
    with pytest.raises(InputError, match="may be an id"):
        read_data((table.drop(columns="label"), table.label), "multiclass", None, {}, Path())


def test_ids_in_a_file_with_no_header_stop(project):
    TABLE.assign(n=[f"S{n}" for n in range(60)]).to_csv("t.csv", index=False, header=False)
    with pytest.raises(InputError, match="pass --ignore 4"):
        read_data(Path("t.csv"), "multiclass", 3, {"header": False}, Path())


def test_an_array_that_numbers_its_rows_stops():
    pair = np.c_[TABLE.a, np.arange(60)], TABLE.label
    with pytest.raises(InputError, match="pass --ignore 2"):
        read_data(pair, "multiclass", None, {}, Path())
    assert read_data(pair, "multiclass", None, {"ignore": "2"}, Path()).X.shape == (60, 1)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (TABLE.assign(code=[7, 3, 5] * 20), "'code' gives the labels away"),
        (f"{TABLE.to_csv(index=False)}{SUMS},Total\n", "line 62 looks like a row of totals"),
        (f"{TABLE.to_csv(index=False)}{SUMS},cat\n", "line 62 looks like a row of totals"),
        (f"{TABLE.to_csv(index=False)}Mean,5,cat\n", "line 62 looks like a row of totals"),
        (TABLE.to_csv(index=False) * 2, "line 62 repeats the header"),
        (TABLE.to_csv(index=False).replace("dog", "dgo", 1), "the label 'dgo', first in line 3"),
        (TABLE.assign(label=["1.1", "1.10", "2"] * 20), "'1.10', and other rows have '1.1'"),
        (TABLE.assign(label=["1", "0", "NA"] * 20), "--keep label if that is a class"),
        (TABLE.assign(b=[f"${b}" for b in TABLE.b]), "not a plain number"),
    ],
    ids=range(9),
)
def test_what_may_be_no_feature_or_no_class_stops(project, table, words):
    with pytest.raises(InputError, match=words):
        read(table)


def test_a_stray_label_is_named_before_the_task_is_doubted(project):
    with pytest.raises(InputError, match="only 1 row of 60 has the label '2'"):
        read(TABLE.assign(label=[2, *[0, 1] * 29, 0]), "binary")


@pytest.mark.parametrize(
    ("labels", "options", "classes"),
    [
        (["1.1", "1.10", "2"], {"tests": "label"}, "3 classes, 1.1 (20), 1.10 (20), 2 (20)"),
        (["1", "1.0", "2"], {}, "2 classes, 1 (40), 2 (20)"),
        (["NA", "EU", "APAC"], {}, "3 classes, EU (20), NA (20), APAC (20)"),
        (["NA", "Asia", "asia"], {"tests": "label"}, "2 classes, NA (20), Asia (40)"),
    ],
)
def test_labels_are_the_classes_that_they_were_meant_as(project, labels, options, classes):
    assert read(TABLE.assign(label=labels * 20), **options).summary.endswith(classes)


def test_what_was_read_is_shown_though_nothing_is_compared(project, cli):
    TABLE.to_csv("t.csv")
    options = "--as strategy --task multiclass --data t.csv --target label --check no-error"
    line = "t.csv: 60 rows; 2 features; 3 classes, cat (20), dog (20), fox (20); left out: column 1"
    assert line in " ".join(cli("gate", "good.py:select", *options.split()).out.split())


def test_data_that_the_first_labels_settle_passes_no_strategy(study):
    y = np.arange(300) % 2
    data = DRAW.normal(100 * y[:, None], 1, (300, 2)), y
    options = {"against": "random", "checks": ["learning-curve"], "model": "model.py:Means"}
    result = gate_learner("stuck.py:select", "strategy", data=data, start=30, budget=50, **options)
    assert result.status == "inconclusive"
    assert "any picks would do as well" in result.check("learning-curve").message


class NoGaps(LogisticRegression):
    """It has XGBoost's rule for the classes."""

    def fit(self, X, y):
        if np.unique(y).tolist() != list(range(len(np.unique(y)))):
            raise ValueError("Invalid classes inferred from unique values of `y`")
        return super().fit(X, y)


def test_a_model_that_wants_classes_with_no_gap_predicts_the_true_ones():
    X = np.array([[-5.0], [5.0]])
    assert predict(NoGaps(), X, np.array([1, 3]), X, seed=0).tolist() == [1, 3]


class Bare:
    def __init__(self, depth):
        self.depth = depth

    def fit(self, X, y):
        return self


class WithParameters(Bare):
    def get_params(self, deep=True):
        return {"depth": self.depth}


class Terse(Bare, BaseEstimator):
    def __repr__(self):
        return "a model"


@pytest.mark.parametrize(
    "make", [Bare, WithParameters, Terse, lambda depth: make_pipeline(Terse(depth))]
)
def test_a_models_fingerprint_holds_its_parameters_whatever_its_repr(make):
    assert describe(make(3)) == describe(make(3)) != describe(make(4))
    assert "depth=3" in describe(make(3))


def test_the_fingerprints_of_older_baselines_stay():
    assert describe(LogisticRegression(max_iter=300)) == "LogisticRegression(max_iter=300)"
