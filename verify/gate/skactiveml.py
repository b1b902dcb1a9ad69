"""Gates the strategies of scikit-activeml. It needs the extra ``labelproof[skactiveml]``."""

import copy
import inspect
import re
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
from skactiveml.utils import call_func
from sklearn.linear_model import LogisticRegression

from ...algorithms.errors import InputError, bad
from ...algorithms.problem import Floats

__all__ = ["VersionSpaceClassifier", "adapt"]

_FIT_WARNING = "could not be fitted because of"
_MODELS = {"clf", "estimator", "reg"}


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
    """A strategy, as a class or an instance, in the shape of the role strategy or stream.

    Each run works on fresh copies, with the gate's seed as every ``random_state``, and with the
    labels written as the strategy and its models declare them. ``query_arguments`` go to
    ``query``. Once two classes have labels, a failed fit raises `FitError`.

    >>> from skactiveml.pool import UncertaintySampling
    >>> select = adapt(UncertaintySampling)
    >>> select(np.arange(5.0)[:, None], np.array([0, *[np.nan] * 3, 1]), batch_size=1, seed=0)
    array([2])
    """
    kind = strategy if isinstance(strategy, type) else type(strategy)
    if issubclass(kind, MultiAnnotatorPoolQueryStrategy):
        raise InputError(f"{kind.__name__} is for several annotators, and the gate has one")
    if not callable(getattr(strategy, "query", None)):
        raise bad("strategy", strategy, "a pool or stream strategy of scikit-activeml")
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
    shape = _ForStreams if issubclass(kind, SingleAnnotatorStreamQueryStrategy) else _ForPools
    select = shape(strategy, query_arguments, names, missing)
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

    def fresh(
        self, seed: int, classes: int | None, models: set[str], *, one_feature: bool = False
    ) -> tuple[Any, dict[str, Any], list[Any]]:
        """Copies of the strategy and of its arguments, with ``models`` added, and the classes."""
        names = self._names(classes) if classes else []
        changes: dict[str, Any] = {"random_state": seed}
        if len(names) > len(self.names):
            changes |= {"classes": names, "cost_matrix": None}
        lacking = models - self.arguments.keys()
        arguments = {name: self._model(name, names, one_feature) for name in lacking}
        copies = {name: _copied(one, changes) for name, one in (arguments | self.arguments).items()}
        return _copied(self.strategy, changes), copies, names

    def written(self, y: Floats, names: list[Any]) -> Any:
        """Class codes as the strategy declares its labels."""
        labels = [
            self.missing if np.isnan(one) else names[int(one)] if names else one
            for one in y.tolist()
        ]
        return np.array(labels, dtype=np.array([*names, self.missing, *labels]).dtype)

    def _names(self, classes: int) -> list[Any]:
        """Those declared, and more of their kind where a pool has more classes."""
        last, more = self.names[-1], range(1, classes - len(self.names) + 1)
        if isinstance(last, str):
            return self.names + [f"{last} {number:03}" for number in more]
        last = max(last, self.missing) if isinstance(self.missing, int) else last
        return self.names + [last + number for number in more]

    def _model(self, name: str, names: list[Any], one_feature: bool) -> Any:
        """For a model that ``query`` needs, and was not given."""
        if name == "reg" or not names:
            return NICKernelRegressor(missing_label=self.missing)
        if len(names) == 2 and one_feature:
            return VersionSpaceClassifier(names, self.missing)
        model = LogisticRegression(max_iter=300)
        return SklearnClassifier(model, classes=names, missing_label=self.missing)


class _ForPools(_Adapted):
    def __call__(
        self, X: Floats, y: Floats, *, batch_size: int, seed: int, classes: int | None = 2
    ) -> Any:
        models = _MODELS & inspect.signature(self.strategy.query).parameters.keys()
        one_feature = np.shape(X)[1:] == (1,)
        strategy, arguments, names = self.fresh(seed, classes, models, one_feature=one_feature)
        with _fit_errors_raised(y):
            return strategy.query(X, self.written(y, names), batch_size=batch_size, **arguments)


class _ForStreams(_Adapted):
    def __call__(self, *, seed: int, classes: int | None = 2) -> "_Stream":
        if not classes:
            raise InputError("the stream strategies of scikit-activeml need classes")
        return _Stream(self, *self.fresh(seed, classes, {"clf"}))


class _Stream:
    """A stream strategy with its budget, and a classifier that is refitted on each new label."""

    def __init__(
        self, adapted: _Adapted, strategy: Any, arguments: dict[str, Any], names: list[Any]
    ) -> None:
        self._adapted, self._strategy, self._names = adapted, strategy, names
        self._arguments, self._classifier = arguments, arguments["clf"]
        self._points: list[Any] = []
        self._codes: list[float] = []

    def query(self, x: Any) -> bool:
        x = np.asarray(x)
        if not self._points:  # with no label, the library's classifiers predict evenly
            self._classifier.fit(x[:0], self._adapted.written(np.empty(0), self._names))
        picks, utilities = call_func(
            self._strategy.query, candidates=x, return_utilities=True, **self._arguments
        )
        spent = {"queried_indices": picks, "budget_manager_param_dict": {"utilities": utilities}}
        call_func(self._strategy.update, candidates=x, **spent)
        return len(picks) > 0

    def teach(self, x: Any, label: int) -> None:
        self._points.append(np.asarray(x))
        self._codes.append(float(label))
        X, codes = np.concatenate(self._points), np.array(self._codes)
        self._arguments |= {"X": X, "y": self._adapted.written(codes, self._names)}
        with _fit_errors_raised(codes):
            self._classifier.fit(X, self._arguments["y"])

    def predict(self, X: Any) -> list[int]:
        return [self._names.index(name) for name in self._classifier.predict(np.asarray(X))]


@contextmanager
def _fit_errors_raised(y: Floats) -> Iterator[None]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield
    # With fewer than two classes most models cannot be fitted, and the fall-back is meant.
    if len(set(y[~np.isnan(y)])) > 1:
        for warning in caught:
            if _FIT_WARNING in (text := str(warning.message)):
                raise FitError(text.partition(" Therefore,")[0])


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
