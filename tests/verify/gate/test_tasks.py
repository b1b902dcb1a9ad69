"""The contract of a strategy, for more than two classes and for regression."""

import numpy as np
import pytest

from labelproof.verify.gate import gate_learner

from .subjects import library_bugs, strategies


@pytest.mark.parametrize("task", ["multiclass", "regression"])
def test_a_correct_strategy_passes(task):
    def select(X, y, *, batch_size, rng, classes):
        assert (classes is None) == (task == "regression")
        assert classes is None or set(y[~np.isnan(y)]) <= set(range(classes))
        return library_bugs.farthest_first(X, y, batch_size=batch_size, rng=rng)

    assert gate_learner(select, "strategy", task=task).ok


def counts_two_classes(X, y, *, batch_size, classes):
    np.zeros(2)[y[~np.isnan(y)].astype(int)] += 1
    return strategies.unlabelled(y)[:batch_size]


@pytest.mark.parametrize(
    ("subject", "task", "check", "label"),
    [
        (library_bugs.takes_0_for_no_label, "multiclass", "unlabelled-only", "0.0"),
        (library_bugs.takes_minus_1_for_no_label, "regression", "unlabelled-only", "-1.0"),
        (counts_two_classes, "multiclass", "no-error", "2.0"),
    ],
)
def test_a_failure_is_shrunk_and_repeats(subject, task, check, label, tmp_path):
    result = gate_learner(subject, "strategy", task=task, checks=[check], counterexamples=tmp_path)
    example = result.check(check).counterexample
    assert (len(example.table), len(example.table[0])) == (2, 1)
    assert example.document["case"]["y"] in (f"{label} nan", f"nan {label}", "3.0 nan")
    assert gate_learner(subject, "strategy", replay=example.path).check(check).status == "failed"
    with pytest.raises((AssertionError, IndexError)):
        exec(example.snippet, {})


def test_without_a_task_a_strategy_meets_two_classes():
    def select(X, y, *, batch_size, classes=None):
        assert classes == 2
        return counts_two_classes(X, y, batch_size=batch_size, classes=classes)

    assert gate_learner(select, "strategy", checks=["no-error"]).ok
    assert gate_learner(counts_two_classes, "strategy", checks=["no-error"]).ok
