"""CAL for linear separators, against linear programs and a support vector machine."""

import numpy as np
import pytest
from scipy.optimize import linprog

from labelproof.algorithms import InputError
from labelproof.algorithms.learners.linear_cal import LinearCAL


def separable(X, y):
    signed = X * (2 * np.array(y)[:, None] - 1)
    fit = linprog(np.zeros(X.shape[1]), -signed, -np.ones(len(X)), bounds=(None, None))
    return fit.status == 0


@pytest.mark.parametrize(("dim", "through_origin"), [(2, True), (5, True), (3, False)])
def test_it_buys_a_label_exactly_where_both_labels_are_possible(dim, through_origin):
    X = np.random.default_rng(dim).normal(size=(70, dim))
    lifted = X if through_origin else np.c_[X, np.ones(len(X))]
    y = (lifted.sum(axis=1) > 0).astype(int)
    cal, bought = LinearCAL(through_origin=through_origin), []
    for row in range(len(X)):
        rows = lifted[[*bought, row]]
        disputed = all(separable(rows, [*y[bought], label]) for label in (0, 1))
        assert cal.query(X[row : row + 1]) == disputed
        if disputed:
            cal.teach(X[row : row + 1], y[row])
            bought.append(row)
    assert len(bought) < len(X) * 2 / 3
    assert cal.predict(X).tolist() == y.tolist()


def test_it_predicts_with_the_widest_margin():
    cal = LinearCAL(through_origin=True)
    for angle in (0.0, 0.2, 1.0):
        cal.teach([[np.cos(angle), np.sin(angle)]], 1)
    angles = 0.5 + np.pi / 2 + np.array([-0.01, 0.01])
    assert cal.predict(np.c_[np.cos(angles), np.sin(angles)]).tolist() == [1, 0]


def test_once_no_separator_fits_it_buys_every_label():
    cal = LinearCAL()
    for x, label in ((-3, 0), (-2, 0), (-1, 1), (0, 0), (1, 1), (2, 1)):
        cal.teach([[x]], label)
    assert cal.query([[9]])
    assert cal.predict([[-9], [9]]).tolist() == [0, 1]


def test_it_refuses_more_than_two_classes():
    with pytest.raises(InputError, match="classes=3"):
        LinearCAL(classes=3)


def test_the_origin_has_no_direction_and_spoils_nothing():
    cal = LinearCAL(through_origin=True)
    cal.teach([[1.0, 0.0]], 1)
    assert not cal.query([[0.0, 0.0]])
    assert cal.predict([[0.0, 0.0], [2.0, 0.0]]).tolist() == [0, 1]
