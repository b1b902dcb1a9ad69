"""Strategies and data of several forms, for shipped.py and data_scaling.py."""

import numpy as np
from sklearn.linear_model import LogisticRegression


def least_sure(X, y, *, batch_size, rng, sign=1):
    """Uncertainty sampling between the means of two classes, on dense or sparse numbers."""
    free = np.flatnonzero(np.isnan(y))
    if not ((y == 0).any() and (y == 1).any()):
        return rng.choice(free, batch_size, replace=False)
    no, yes = (np.asarray(X[np.flatnonzero(y == label)].mean(axis=0)).ravel() for label in (0, 1))
    margins = abs(X @ (yes - no) - (yes @ yes - no @ no) / 2)
    return free[np.argpartition(sign * margins[free], batch_size - 1)[:batch_size]]


def surest(X, y, *, batch_size, rng):
    return least_sure(X, y, batch_size=batch_size, rng=rng, sign=-1)


def least_sure_passenger(X, y, *, batch_size, rng, sign=1):
    """It reads the Titanic's table by the names of its columns."""
    known, free = np.flatnonzero(~np.isnan(y)), np.flatnonzero(np.isnan(y))
    if len(set(y[known])) < 2:
        return rng.choice(free, batch_size, replace=False)
    numbers = np.c_[X["Sex"] == "female", X["Pclass"], X["Age"].fillna(30) / 15, X["SibSp"]]
    margins = abs(LogisticRegression().fit(numbers[known], y[known]).decision_function(numbers))
    return free[np.argsort(sign * margins[free], kind="stable")[:batch_size]]


def surest_passenger(X, y, *, batch_size, rng):
    return least_sure_passenger(X, y, batch_size=batch_size, rng=rng, sign=-1)


def embeddings(rows, width):
    """Single-precision vectors near a space of 16 dimensions, in two classes."""
    draw = np.random.default_rng(0)
    hidden = draw.standard_normal((rows, 16), dtype=np.float32)
    X = hidden @ draw.standard_normal((16, width), dtype=np.float32)
    for start in range(0, rows, 1000):  # in place, so that making it takes no second copy
        block = X[start : start + 1000]
        block += draw.standard_normal(block.shape, dtype=np.float32)
    return X, hidden.sum(axis=1) > 0
