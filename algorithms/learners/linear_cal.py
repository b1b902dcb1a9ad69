"""CAL on a stream, for linear separators."""

from typing import Any

import numpy as np

from ..errors import InputError, bad
from ..problem import Floats, Ints

_ROUNDING = 1e-9


class LinearCAL:
    """The learner of Cohn, Atlas and Ladner (1994): buy a label only where separators disagree.

    Write each labelled point as z = x for class 1, and z = −x for class 0. The separators w that
    are left have w·z > 0 for all of them. By Farkas' lemma they all give a new x the class 1
    exactly if x is a sum of those z with weights of at least 0, and the class 0 if −x is.

    It predicts with the separator of the widest margin. Once no separator fits the labels, CAL has
    nothing to say: it then buys every label, and predicts by least squares.

    >>> cal = LinearCAL()
    >>> cal.teach([[1.0]], 0), cal.teach([[3.0]], 1)
    (None, None)
    >>> [cal.query([[x]]) for x in (0.5, 2.0, 4.0)], cal.predict([[0.0], [5.0]]).tolist()
    ([False, True, False], [0, 1])
    """

    def __init__(self, *, classes: int | None = 2, through_origin: bool = False) -> None:
        if classes != 2:
            raise bad("classes", classes, "2, since a separator has two sides")
        self._through_origin = through_origin
        self._signed: list[Floats] = []
        self.separator: Floats | None = None
        """The w that it predicts with. Its last entry is the offset, unless ``through_origin``."""
        self._separable = True

    def query(self, x: Any) -> bool:
        """Whether the separators that fit the labels so far disagree on the one row of ``x``."""
        if self.separator is None or not self._separable:
            return True
        (point,) = self._directions(x)
        # They can only agree with the one that is at hand.
        side = point if self.separator @ point > 0 else -point
        return _nearest_sum(np.transpose(self._signed), side)[1] > _ROUNDING

    def teach(self, x: Any, label: int) -> None:
        """Take in the label, 0 or 1, of the one row of ``x``."""
        (point,) = self._directions(x)
        self._signed.append(point if label == 1 else -point)
        signed, ones = np.array(self._signed), np.ones(len(self._signed))
        # The least w with w·z ≥ 1 for all z, as in Lawson and Hanson (1974).
        goal = np.r_[np.zeros(len(point)), 1]
        weights, distance = _nearest_sum(np.c_[signed, ones].T, goal)
        self._separable = distance > _ROUNDING
        found = weights @ signed if self._separable else np.linalg.lstsq(signed, ones)[0]
        self.separator = np.asarray(found, dtype=np.float64)

    def predict(self, X: Any) -> Ints:
        """A class for each row."""
        if self.separator is None:
            raise InputError("LinearCAL has no label yet, so it cannot predict")
        return (self._directions(X) @ self.separator > 0).astype(np.int64)

    def _directions(self, X: Any) -> Floats:
        points = np.asarray(X, dtype=np.float64)
        if not self._through_origin:
            points = np.c_[points, np.ones(len(points))]
        lengths = np.linalg.norm(points, axis=1, keepdims=True)
        directions: Floats = points / np.where(lengths > 0, lengths, 1)
        return directions


def _nearest_sum(columns: Floats, goal: Floats) -> tuple[Floats, float]:
    """The weights of at least 0 whose sum of the columns is nearest to the goal, and how near."""
    from scipy.optimize import nnls

    weights, _ = nnls(columns, goal, maxiter=100 * columns.shape[1])
    return weights, float(np.linalg.norm(columns @ weights - goal))
