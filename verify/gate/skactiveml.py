"""Gates the pool strategies of scikit-activeml. It needs the extra ``labelproof[skactiveml]``."""

import copy
import inspect
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from skactiveml.base import SkactivemlClassifier

from ...algorithms.errors import bad
from ...algorithms.problem import Floats

__all__ = ["VersionSpaceClassifier", "adapt"]

_FIT_WARNING = "could not be fitted because of"


class FitError(RuntimeError):
    """A model could not be fitted, which scikit-activeml only warns of."""


class VersionSpaceClassifier(SkactivemlClassifier):  # type: ignore[misc]
    """The vote of all thresholds on the first feature that make the fewest mistakes.

    It is the ideal model for the pools on which the gate counts labels: with it, the most
    uncertain point halves the thresholds left. A high count is then the strategy's own doing.

    >>> X, y = [[0], [1], [2], [3], [4]], [0, np.nan, np.nan, np.nan, 1]
    >>> VersionSpaceClassifier().fit(X, y).predict_proba(X)[:, 1].tolist()
    [0.0, 0.25, 0.5, 0.75, 1.0]
    """

    def __init__(
        self,
        classes: Any = (0, 1),
        missing_label: Any = np.nan,
        cost_matrix: Any = None,
        random_state: Any = None,
    ) -> None:
        super().__init__(classes, missing_label, cost_matrix, random_state)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "VersionSpaceClassifier":
        """Keep the best of the thresholds between the points, labelled or not."""
        X, y, weights = self._validate_data(X, y, sample_weight)
        if len(self.classes_) != 2:
            raise bad("classes", self.classes, "two classes")
        first = X[:, 0] if len(X) else np.empty(0)
        weights = np.ones(len(first)) if weights is None else weights
        values = np.unique(first)
        cuts = np.concatenate([[-np.inf], (values[1:] + values[:-1]) / 2, [np.inf]])
        wrong = (first > cuts[:, None]) != (y == 1)
        mistakes = wrong[:, y >= 0] @ weights[y >= 0]
        self.thresholds_ = cuts[np.isclose(mistakes, mistakes.min())]
        return self

    def predict_proba(self, X: Any) -> Floats:
        """The share of the kept thresholds that give each class."""
        below = self.thresholds_.searchsorted(np.asarray(X, dtype=np.float64)[:, 0])
        count = len(self.thresholds_)
        shares: Floats = np.column_stack([count - below, below]) / count
        return shares


def adapt(strategy: Any, **query_arguments: Any) -> Callable[..., Any]:
    """A pool strategy, as a class or an instance, in the shape that the gate takes.

    Each call works on fresh copies, with the gate's seed as every ``random_state``.
    ``query_arguments`` go to ``query``; a ``clf`` or ``estimator`` that it needs is by default
    a `VersionSpaceClassifier`. Once both classes have labels, a failed fit raises `FitError`.

    >>> from skactiveml.pool import UncertaintySampling
    >>> select = adapt(UncertaintySampling)
    >>> select(np.arange(5.0)[:, None], np.array([0, *[np.nan] * 3, 1]), batch_size=1, seed=0)
    array([2])
    """
    if not callable(getattr(strategy, "query", None)):
        raise bad("strategy", strategy, "a pool strategy of scikit-activeml")
    if isinstance(strategy, type):
        needs_classes = "classes" in inspect.signature(strategy).parameters
        strategy = strategy(classes=[0, 1]) if needs_classes else strategy()
    for model in {"clf", "estimator"} & inspect.signature(strategy.query).parameters.keys():
        query_arguments.setdefault(model, VersionSpaceClassifier())

    def select(X: Floats, y: Floats, *, batch_size: int, seed: int) -> Any:
        arguments = {name: _seeded(value, seed) for name, value in query_arguments.items()}
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            picks = _seeded(strategy, seed).query(X, y, batch_size=batch_size, **arguments)
        # With fewer than two classes most models cannot be fitted, and the fall-back is meant.
        if (y == 0).any() and (y == 1).any():
            for warning in caught:
                if _FIT_WARNING in (text := str(warning.message)):
                    raise FitError(text.partition(" Therefore,")[0])
        return picks

    select.__module__, select.__qualname__ = type(strategy).__module__, type(strategy).__name__
    return select


def _seeded(value: Any, seed: int) -> Any:
    if isinstance(value, list):
        return [_seeded(item, seed + index) for index, item in enumerate(value)]
    if not hasattr(value, "get_params"):
        return value
    fresh = copy.deepcopy(value)
    names = [name for name in fresh.get_params() if name.split("__")[-1] == "random_state"]
    return fresh.set_params(**dict.fromkeys(names, seed))
