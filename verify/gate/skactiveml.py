"""Gates the pool strategies of scikit-activeml. It needs the extra ``labelproof[skactiveml]``."""

import copy
import inspect
import re
import sys
import warnings
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from skactiveml.base import (
    MultiAnnotatorPoolQueryStrategy,
    SingleAnnotatorStreamQueryStrategy,
    SkactivemlClassifier,
)
from skactiveml.classifier import SklearnClassifier
from skactiveml.regressor import NICKernelRegressor
from sklearn.linear_model import LogisticRegression

from ...algorithms.errors import InputError, bad
from ...algorithms.problem import Floats

__all__ = ["VersionSpaceClassifier", "adapt"]

_FIT_WARNING = "could not be fitted because of"
_MODELS = {"clf", "estimator", "reg"}
_OTHER_KINDS = {
    SingleAnnotatorStreamQueryStrategy: "a stream strategy",
    MultiAnnotatorPoolQueryStrategy: "for several annotators",
}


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

    Each call works on fresh copies, with the gate's seed as every ``random_state``, and with the
    labels written as the strategy and its models declare them. ``query_arguments`` go to
    ``query``. Once two classes have labels, a failed fit raises `FitError`.

    >>> from skactiveml.pool import UncertaintySampling
    >>> select = adapt(UncertaintySampling)
    >>> select(np.arange(5.0)[:, None], np.array([0, *[np.nan] * 3, 1]), batch_size=1, seed=0)
    array([2])
    """
    kind = strategy if isinstance(strategy, type) else type(strategy)
    for base, what in _OTHER_KINDS.items():
        if issubclass(kind, base):
            raise InputError(
                f"{kind.__name__} is {what}; the gate takes single-annotator pool strategies"
            )
    if not callable(getattr(strategy, "query", None)):
        raise bad("strategy", strategy, "a pool strategy of scikit-activeml")
    given = [] if strategy is kind else [_text(strategy).partition("(")[2][:-1]]
    given += [f"{name}={_text(value)}" for name, value in sorted(query_arguments.items())]
    parts = [part for value in (strategy, *query_arguments.values()) for part in _estimators(value)]
    missing = next((part.missing_label for part in parts if hasattr(part, "missing_label")), np.nan)
    names = next((list(p.classes) for p in parts if getattr(p, "classes", None) is not None), None)
    names = sorted(names) if names else _names_beside(missing)
    if strategy is kind:
        declared = {"classes": names, "missing_label": missing}
        wanted = inspect.signature(kind).parameters
        strategy = kind(**{name: value for name, value in declared.items() if name in wanted})
    select = _Adapted(strategy, query_arguments, names, missing)
    select.__module__ = sys._getframe(1).f_globals.get("__name__", __name__)
    select.default_name = f"{kind.__module__}:{kind.__name__}"
    if text := ", ".join(filter(None, given)):
        short = text if len(text) <= 60 else f"{text[:48]}... #{zlib.crc32(text.encode()):08x}"
        select.default_name += f"({short})"
    return select


@dataclass(eq=False)
class _Adapted:
    strategy: Any
    arguments: dict[str, Any]
    names: list[Any]
    """Of the classes, in the order of their codes."""
    missing: Any
    default_name: str = ""

    def __call__(
        self, X: Floats, y: Floats, *, batch_size: int, seed: int, classes: int | None = 2
    ) -> Any:
        names = self._names(classes) if classes else []
        changes: dict[str, Any] = {"random_state": seed}
        if len(names) > len(self.names):
            changes |= {"classes": names, "cost_matrix": None}
        needed = inspect.signature(self.strategy.query).parameters.keys() - self.arguments.keys()
        arguments = {name: self._model(name, X, classes, names) for name in needed & _MODELS}
        arguments = {
            name: _copied(one, changes) for name, one in (arguments | self.arguments).items()
        }
        labels = [
            self.missing if np.isnan(one) else names[int(one)] if names else one
            for one in y.tolist()
        ]
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            written = np.array(labels, dtype=np.array([*names, self.missing, *labels]).dtype)
            picks = _copied(self.strategy, changes).query(
                X, written, batch_size=batch_size, **arguments
            )
        # With fewer than two classes most models cannot be fitted, and the fall-back is meant.
        if len(set(y[~np.isnan(y)])) > 1:
            for warning in caught:
                if _FIT_WARNING in (text := str(warning.message)):
                    raise FitError(text.partition(" Therefore,")[0])
        return picks

    def _names(self, classes: int) -> list[Any]:
        """Those declared, and more of their kind where a pool has more classes."""
        last, more = self.names[-1], range(1, classes - len(self.names) + 1)
        if isinstance(last, str):
            return self.names + [f"{last} {number:03}" for number in more]
        last = max(last, self.missing) if isinstance(self.missing, int) else last
        return self.names + [last + number for number in more]

    def _model(self, name: str, X: Floats, classes: int | None, names: list[Any]) -> Any:
        """For a model that ``query`` needs, and was not given."""
        if name == "reg" or classes is None:
            return NICKernelRegressor(missing_label=self.missing)
        if len(names) == 2 and X.shape[1] == 1:
            return VersionSpaceClassifier(names, self.missing)
        model = LogisticRegression(max_iter=300)
        return SklearnClassifier(model, classes=names, missing_label=self.missing)


def _names_beside(missing: Any) -> list[Any]:
    """Two names for classes, of a type that can stand in one array with the missing label."""
    if missing is None or isinstance(missing, str):
        return [f"{missing} 0", f"{missing} 1"]
    return [missing + 1, missing + 2] if missing in (0, 1) else [0, 1]


def _estimators(value: Any) -> list[Any]:
    """A strategy or model, and those inside it."""
    if isinstance(value, list | tuple):
        return [part for item in value for part in _estimators(item)]
    if isinstance(value, type) or not hasattr(value, "get_params"):
        return []
    return [value, *_estimators(list(value.get_params(deep=False).values()))]


def _text(value: Any) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", " ".join(repr(value).split()))


def _copied(value: Any, changes: dict[str, Any]) -> Any:
    if isinstance(value, list):
        seeds = ({"random_state": changes["random_state"] + at} for at in range(len(value)))
        return [_copied(item, changes | seed) for item, seed in zip(value, seeds, strict=True)]
    if not hasattr(value, "get_params"):
        return value
    fresh = copy.deepcopy(value)
    ends = {name: name.split("__")[-1] for name in fresh.get_params()}
    return fresh.set_params(**{name: changes[end] for name, end in ends.items() if end in changes})
