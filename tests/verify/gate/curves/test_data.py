"""Data as users keep it, and options that cannot work."""

from pathlib import Path

import numpy as np
import openpyxl
import pytest

from labelproof.algorithms import InputError
from labelproof.verify.gate import gate_learner
from labelproof.verify.gate.curves import model
from labelproof.verify.gate.curves.data import read_data
from labelproof.verify.gate.curves.pools import built_in

X = np.c_[np.arange(40) / 4 - 2, np.arange(40) * 125.5]
WORDS = ["setosa", "versicolor", "virginica", "setosa"] * 10
CODES = [0, 1, 2, 0] * 10
ROWS = [f"{a},{b},{word}" for (a, b), word in zip(X.tolist(), WORDS, strict=True)]
CSV = "\n".join(["length,mass,species", *ROWS]) + "\n"


def read(source, task="multiclass", target="species", **reading):
    return read_data(source, task, target, reading, Path())


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (CSV, {}),
        (CSV.replace(",", ";").replace(".", ","), {}),
        ("\ufeffMy flowers\n\n" + CSV.replace("\n", "\r\n"), {}),
        (CSV.replace("setosa", " Setosa", 3), {"target": "Species"}),
        ("\n".join(ROWS), {"target": "3", "header": False}),
        ("\n".join(f"{n or ''},{row}" for n, row in enumerate(CSV.split())), {}),
        ("\n".join(f"x{n},{row}" for n, row in enumerate(CSV.split())), {"ignore": ["x0"]}),
        (CSV.replace("1004.0", '"1,004.0"'), {}),
    ],
    ids=range(8),
)
def test_a_file_as_people_save_it(project, text, options):
    data = read(project("flowers.csv", text), **options)
    assert (data.X.tolist(), data.y.tolist(), data.classes) == (X.tolist(), CODES, 3)


def test_every_kind_of_source_gives_the_same_data(project, tmp_path):
    book = openpyxl.Workbook()
    for row in [("length", "mass", "species"), *zip(*X.T.tolist(), WORDS, strict=True)]:
        book.active.append(row)
    book.save("flowers.xlsx")
    np.savez("flowers.npz", X=X, y=WORDS)
    files = project("flowers.csv", CSV), tmp_path / "flowers.xlsx", tmp_path / "flowers.npz"
    assert len({read(source).digest() for source in (*files, (X, np.array(CODES) * 5 - 1))}) == 1


def test_classes_are_ordered_as_numbers_and_targets_stay_as_they_are(project):
    numbered = CSV.replace("setosa", "-1").replace("versicolor", "2.0").replace("virginica", "10")
    path = project("flowers.csv", numbered)
    assert read(path).y.tolist() == CODES
    assert read(path, "regression").y.tolist() == [-1, 2, 10, -1] * 10


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (CSV.replace("251.0", "heavy"), {}, "line 4, column 'mass' is 'heavy'"),
        (CSV.replace("251.0", "1e999"), {}, "line 4, column 'mass'"),
        (CSV.replace("virginica", "NA", 1), {}, "line 4, column 'species' is 'NA'"),
        ("a;species\n" + "1,250;x\n2,500;y\n" * 20, {}, "--decimal"),
        (
            CSV,
            {"target": None},
            "needs --target, the name or position .* last first, are 'species'",
        ),
        (CSV, {"target": "kind"}, "not one of the columns"),
        (CSV, {"task": "binary"}, r"3 classes, setosa \(20\), .*: pass --task multiclass"),
        (CSV, {"task": "regression"}, "for classes, pass --task"),
        (CSV, {"target": "mass", "ignore": "species"}, "pass --task regression"),
        ("\n".join(CSV.split()[:9]), {}, "the gate takes 30 to 5,000,000 rows"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_cause(project, text, options, words):
    with pytest.raises(InputError, match=words):
        read(project("flowers.csv", text), **options)


@pytest.mark.parametrize(
    ("arrays", "words"),
    [
        ({"X": X, "labels": CODES}, "must hold the arrays X and y"),
        ({"X": X, "y": CODES[1:]}, "y has the shape"),
        ({"X": np.where(X == 251, np.inf, X), "y": CODES}, "row 2, column 1 of X"),
        ({"X": X, "y": [np.nan, *CODES[1:]]}, "row 0 of y"),
        ({"X": X.astype(object), "y": CODES}, "cannot read"),
    ],
)
def test_bad_arrays_are_refused_with_their_cause(tmp_path, arrays, words):
    np.savez(tmp_path / "data.npz", **arrays)
    with pytest.raises(InputError, match=words):
        read(tmp_path / "data.npz")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--tolerance 10", "a percentage such as 10%"),
        ("--task ranking", "binary, multiclass or regression"),
        ("--budget 301", "has 300 points"),
        ("--start 55", "raise --budget to at least 72"),
        ("--data absent.csv", "cannot read absent.csv"),
        ("--data strategy.py:select", "cannot get the data from strategy.py:select"),
        ("--model strategy.py:np", "the model strategy.py:np"),
        ("--model sklearn.neighbors:KNeighborsClassifier --start 3", "3 l"),
        ("--as gbs", "the role gbs does not take --against"),
    ],
)
def test_an_option_that_cannot_work_gets_one_line(study, cli, arguments, words):
    run = cli(*study(), "--against", "random", *arguments.split())
    (line,) = [line for line in run.err.splitlines() if not line.startswith("gate ")]
    assert (run.code, run.out, words in line) == (2, "", True)


def test_without_scikit_learn_there_is_the_line_that_installs_it(study, monkeypatch):
    monkeypatch.setattr(model, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install 'labelproof\[curves\]'"):
        gate_learner("strategy.py:select", "strategy", against="random")


def test_the_built_in_pools_hold_what_they_are_there_for():
    linear = pytest.importorskip("sklearn.linear_model")
    pools = {pool.name: pool for pool in built_in("multiclass")}
    far, rare = pools["far points"], pools["a rare class"]
    fitted = linear.LogisticRegression().fit(far.X[::15], far.y[::15])
    assert (fitted.predict_proba(far.X) == 0).any(axis=1).mean() > 0.2
    assert 0.04 < (rare.y == 5).mean() < 0.08
    assert np.ptp(pools["near-duplicates"].X[:10], axis=0).max() < 0.02
