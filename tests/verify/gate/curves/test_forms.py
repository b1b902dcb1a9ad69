"""Features of every form reach the subject and the model as they are."""

import pickle
from multiprocessing.reduction import ForkingPickler
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

from labelproof.algorithms import InputError
from labelproof.verify.gate import gate_learner
from labelproof.verify.gate.cases import rows
from labelproof.verify.gate.curves import data as reading
from labelproof.verify.gate.curves.data import read_data
from labelproof.verify.gate.curves.model import load_model

pd = pytest.importorskip("pandas")
datasets = pytest.importorskip("sklearn.datasets")

DRAW = np.random.RandomState(0)
Y = np.arange(120) % 2
NUMBERS = (DRAW.normal(size=(120, 4)) + 2 * Y[:, None]).round(2)
TEXTS = [f'{"win cash" if y else "see you"} at {n} o\'clock "é"' for n, y in enumerate(Y)]
FRAME = pd.DataFrame(
    {
        "age": np.where(DRAW.rand(120) < 0.2, np.nan, NUMBERS[:, 0]),
        "port": pd.Categorical(DRAW.choice(["C", "Q", None], 120)),
        "seats": pd.array(DRAW.choice([1, 2, None], 120), dtype="Int64"),
        "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(DRAW.randint(99, size=120), "D"),
        "note": TEXTS,
    },
    index=np.arange(120)[::-1],
)
FORMS = {
    "texts": TEXTS,
    "series": pd.Series(TEXTS),
    "frame": FRAME,
    "sparse": sparse.csr_matrix(NUMBERS.clip(0)),
    "columns": sparse.csc_array(NUMBERS.clip(0)),
    "images": (NUMBERS * 20 + 99).astype(np.uint8).reshape(120, 2, 2),
    "blanks": np.where(DRAW.rand(120, 4) < 0.1, np.nan, NUMBERS).astype(np.float32),
}
each_form = pytest.mark.parametrize("X", FORMS.values(), ids=FORMS)


def form_of(X):
    return type(X), str(getattr(X, "dtypes", getattr(X, "dtype", ""))), np.shape(X)[1:]


@each_form
def test_the_default_model_learns_from_it(X):
    data = read_data((X, Y), "binary", None, {}, Path())
    labelled = [np.arange(0), np.arange(40)]
    none, found = load_model(None, Path(), data).predictions(data.X, Y, labelled, data.X, 0)
    assert none is None
    assert (found == Y)[40:].mean() > 0.8


@each_form
def test_a_failure_on_a_sample_is_shrunk_to_the_fewest_rows_and_repeats(X, tmp_path):
    def select(pool, y, *, batch_size):
        assert form_of(pool) == form_of(X)
        return np.flatnonzero(y != 1)[:batch_size]  # it takes class 0 for no label

    options = {"checks": ["unlabelled-only"], "counterexamples": tmp_path}
    result = gate_learner(select, "strategy", data=(X, Y), **options)
    (check,) = result.checks
    example = check.counterexample
    assert (check.status, example.document["case"]["y"]) == ("failed", "0.0 nan")
    replayed = gate_learner(select, "strategy", replay=example.path)
    assert [one.name for one in replayed.checks if one.status == "failed"] == ["unlabelled-only"]
    names = {"subject": select}
    with pytest.raises(AssertionError):
        exec(example.snippet.replace("subject = ...", ""), names)
    assert "answer" in names


@pytest.mark.parametrize(
    ("form", "change"),
    [
        ("texts", lambda X: X.sort()),
        ("frame", lambda X: X.fillna({"age": 0}, inplace=True)),
        ("sparse", lambda X: X.data.fill(1)),
    ],
)
def test_a_change_to_the_pool_is_seen(form, change):
    def select(X, y):
        change(X)
        return np.isnan(y).argmax()

    result = gate_learner(select, "strategy", data=(FORMS[form], Y), checks=["inputs-unchanged"])
    assert result.check("inputs-unchanged").message == "it changed X"


def test_a_strategy_for_one_width_meets_only_its_own_data():
    def select(X, y):
        return np.where(np.isnan(y), abs(X @ np.ones(4)), np.inf).argmin()

    assert gate_learner(select, "strategy", data=(NUMBERS, Y), checks=["no-error"]).ok


def test_a_file_with_words_or_blanks_becomes_a_frame(project):
    table = FRAME[["age", "port", "note"]].assign(y=Y)
    table.to_csv("t.csv", index=False, sep=";", decimal=",")
    data = read_data(Path("t.csv"), "binary", "y", {}, Path())
    assert rows.plain(data.X) == rows.plain(table.drop(columns="y"))
    assert "3 features in a data frame (1 number, 1 category, 1 text)" in data.summary


def test_parquet_and_saved_matrices_are_read(project):
    pytest.importorskip("pyarrow")
    FRAME.assign(y=Y, vector=list(NUMBERS)).to_parquet("t.parquet")
    sparse.save_npz("X.npz", FORMS["sparse"])
    datasets.dump_svmlight_file(FORMS["sparse"], Y, "X.svm")
    np.save("y.npy", Y)
    np.save("X.npy", FORMS["images"])

    def read(name, target=Path("y.npy")):
        data = read_data(Path(name), "binary", target, {}, Path())
        assert data.y.tolist() == Y.tolist()
        return data

    table = read("t.parquet", "y")
    assert table.X.drop(columns="vector").equals(FRAME)
    model = load_model(None, Path(), table)
    assert (next(model.predictions(table.X, Y, [np.arange(40)], table.X, 0)) == Y).mean() > 0.85
    assert rows.same(read("X.npz").X, FORMS["sparse"])
    assert rows.same(read("X.svm", None).X, FORMS["sparse"])
    assert rows.same(read("X.npy").X, FORMS["images"])
    with pytest.raises(InputError, match=r"pass --target y\.npy"):
        read("X.npz", None)
    with pytest.raises(InputError, match="has no column 'label'"):
        read("t.parquet", "label")
    with pytest.raises(InputError, match="cannot read"):
        read(project("cut.parquet", "PAR1").name, "y")


@each_form
def test_large_data_is_sent_to_a_forked_process_without_its_rows(X, monkeypatch):
    monkeypatch.setattr(reading, "_LARGE_ROWS", 100)
    data = read_data((X, Y), "binary", None, {}, Path())
    sent = ForkingPickler.dumps(rows.Window(data.X, 10, 90, data.large))
    assert len(sent) < 200
    assert rows.same(rows.own(pickle.loads(sent)), rows.take(data.X, range(10, 90)))


def test_large_data_gives_a_verdict_and_a_shrunk_failure(study, project, cli, monkeypatch):
    monkeypatch.setattr(reading, "_LARGE_ROWS", 100)
    assert cli(*study("stuck.py:select"), "--against", "random").code == 1
    project("scoring.py", "def score(X, y, free):\n    X += 1\n    return free")
    changed = cli(*study(), "--against", "random").json["subjects"][0]["checks"][0]
    assert (changed["name"], len(changed["counterexample"]["table"])) == ("inputs-unchanged", 2)


def test_the_samples_hold_the_one_row_that_is_awkward():
    def select(X, y):
        return min(np.flatnonzero(np.isnan(y)), key=lambda row: X[row].split()[0])

    texts = [f"text {n}" * (n != 1234) for n in range(3000)]
    result = gate_learner(select, "strategy", data=(texts, [0, 1] * 1500), checks=["no-error"])
    assert "" in result.check("no-error").counterexample.document["case"]["X"]["values"]


def test_stray_quotes_in_a_file_of_texts_are_text(project):
    texts = ['"Keep it', 'so he said"', '"Hi" was all', "plain", *TEXTS[4:]]
    lines = [f"{label}\t{text}" for label, text in zip(Y, texts, strict=True)]
    lines[3] = '"1"\t"plain"'
    data = read_data(project("t.tsv", "\n".join(lines)), "binary", 1, {"header": False}, Path())
    assert (data.X["column 2"].tolist(), data.y.tolist()) == (texts, Y.tolist())
