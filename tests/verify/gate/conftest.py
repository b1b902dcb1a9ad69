import textwrap

import pytest

GBS = """
import numpy as np

def search(problem, oracle):
    rows = np.arange(len(problem.table))
    while len(rows) > 1:
        point = np.abs(problem.prior[rows] @ (2 * problem.table[rows] - 1)).argmin()
        rows = rows[problem.table[rows, point] == oracle(point)]
    return rows[0]

def select(X, y):
    free = np.flatnonzero(np.isnan(y))
    both = (y == 0).any() and (y == 1).any()
    middle = (X[y == 0, 0].max() + X[y == 1, 0].min()) / 2 if both else 0
    return free[np.argmin(np.abs(X[free, 0] - middle))]
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Works in a new folder with a correct learner and strategy in good.py. Writes files there."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    write("good.py", GBS)
    return write
