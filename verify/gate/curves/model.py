"""The model that scores the labels which a subject has bought."""

import re
import warnings
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from ....algorithms.errors import InputError
from ....algorithms.problem import Floats, Ints
from ...base.errors import located
from ..cases import rows
from ..cases.rows import Rows
from ..sandbox.importing import IMPORT_SECONDS, import_named, quietly
from .columns import is_numbers
from .data import Data
from .default_model import Features, default_model

_FITTED_ROWS = 5000
"""The default model's `Features` see this much of a pool, or all of a small one of numbers."""

_DEEPEST = 8


@dataclass(frozen=True)
class Model:
    """An estimator. Only the default one has `Features`: a user's own gets X as it is."""

    estimator: Any
    features: Features | None = None

    def __str__(self) -> str:
        return describe(self.estimator) + (f" on {self.features.name}" if self.features else "")

    def predictions(
        self, pool: Rows, y: Any, labelled: Sequence[Ints], unseen: Rows, seed: int
    ) -> Iterator[Floats | None]:
        """A fresh fit's for each of some growing sets of labelled rows. An empty set has none."""
        bought = labelled[-1]
        X = rows.take(pool, bought)
        if self.features and len(bought):
            X, unseen = _prepared(self.features, pool, X, unseen)
        predicted, fitted_to = None, 0
        for known in labelled:
            if len(known) > fitted_to:
                seen = rows.take(X, bought.searchsorted(known))
                predicted = predict(self.estimator, seen, y[known], unseen, seed)
            fitted_to = len(known)
            yield predicted


def require_scikit_learn() -> None:
    if find_spec("sklearn") is None:
        raise InputError("learning curves need scikit-learn: pip install 'labelproof[curves]'")


def load_model(source: Any, root: Path, data: Data) -> Model:
    """The user's estimator, or else the default for this data."""
    from sklearn.base import clone

    if source is None:
        return Model(*default_model(data.X, classifies=bool(data.classes)))
    model = import_named(source, root, folder=Path()) if isinstance(source, str) else source
    try:
        if isinstance(model, type) or (callable(model) and not hasattr(model, "fit")):
            with quietly(IMPORT_SECONDS, "it"):
                model = model()
        model = clone(model, safe=False)
    except BaseException as error:
        raise InputError(f"cannot make the model {source}: {located(error)}") from None
    if not hasattr(model, "fit") or not hasattr(model, "predict"):
        raise InputError(f"the model {source} is no estimator: it needs fit and predict")
    return Model(model)


def describe(model: Any) -> str:
    """Its class and parameters, without what differs from one process to the next."""
    text = "..."
    if hasattr(model, "get_params") and all(map(_shows_all, [model, *model.get_params().values()])):
        text = model.__repr__(N_CHAR_MAX=10_000)
    return re.sub(
        r" at 0x[0-9a-fA-F]+", "", " ".join((_spelt(model) if "..." in text else text).split())
    )


def _shows_all(value: Any) -> bool:
    """Whether scikit-learn's own text of an estimator leaves nothing of this part out."""
    own = getattr(type(value).__repr__, "__module__", "").startswith("sklearn")
    return own or not (hasattr(value, "get_params") or hasattr(value, "fit"))


def _spelt(value: Any, depth: int = 0) -> str:
    """An object by its parameters, or else by its attributes, whatever its ``__repr__`` says."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        return f"array(#{zlib.crc32(value.tobytes()):08x})"
    if depth > _DEEPEST or hasattr(value, "__qualname__"):  # a class or a function
        return str(getattr(value, "__qualname__", type(value).__name__))
    if isinstance(value, list | tuple | set | frozenset):
        items = [_spelt(item, depth + 1) for item in value]
        return f"[{', '.join(items if isinstance(value, Sequence) else sorted(items))}]"
    if hasattr(value, "get_params"):
        parts = value.get_params(deep=False)
    elif isinstance(value, Mapping) or hasattr(value, "__dict__"):
        parts = value if isinstance(value, Mapping) else vars(value)
    else:
        return repr(value)
    inside = ", ".join(sorted(f"{name}={_spelt(one, depth + 1)}" for name, one in parts.items()))
    return type(value).__name__ + f"({inside})" * bool(inside)


@contextmanager
def _fitting(trouble: str, advice: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except Exception as error:
        raise InputError(f"{trouble}: {located(error)[:300]}; {advice}") from None


def _prepared(features: Features, pool: Rows, X: Rows, unseen: Rows) -> tuple[Any, Any]:
    from sklearn.base import clone

    if isinstance(pool, rows.Window) or not is_numbers(pool):
        pool = rows.take(pool, range(min(rows.count(pool), _FITTED_ROWS)))
    with _fitting("the default model cannot use these features", "give a --model"):
        transformer = clone(features.transformer).fit(pool)
        X, unseen = transformer.transform(X), transformer.transform(unseen)
    if rows.is_sparse(X):  # a linear model gives no weight to a word that it has not seen
        used = np.union1d(X.tocsr().indices, [0])
        return X.tocsr()[:, used], unseen.tocsr()[:, used]
    return X, unseen


def predict(model: Any, X: Rows, y: Any, unseen: Rows, seed: int) -> Floats:
    """Fit a fresh copy. Most classifiers refuse a single class, so that is predicted as it is."""
    if (y == y[0]).all():
        return np.full(rows.count(unseen), y[0], dtype=np.float64)
    with _fitting(f"the model fails on {len(y)} labels", "mend it, or raise --start"):
        try:
            return _fit_and_predict(model, X, y, unseen, seed)
        except ValueError:
            present, codes = np.unique(y, return_inverse=True)
            if y.dtype.kind == "f" or present[-1] < len(present):
                raise
        # XGBoost wants the classes that it sees to be numbered with no gap.
        found = _fit_and_predict(model, X, codes, unseen, seed)
        return np.asarray(present[found.astype(np.int64)], dtype=np.float64)


def _fit_and_predict(model: Any, X: Rows, y: Any, unseen: Rows, seed: int) -> Floats:
    from sklearn.base import clone

    fresh = clone(model, safe=False)
    parameters = fresh.get_params() if hasattr(fresh, "get_params") else {}
    if unseeded := [k for k, v in parameters.items() if k.endswith("random_state") and v is None]:
        fresh.set_params(**dict.fromkeys(unseeded, seed))
    fresh.fit(X, y)
    found = np.asarray(fresh.predict(unseen), dtype=np.float64)
    if found.ndim == 2 and found.shape[1] > 1:  # XGBoost's multi:softprob, on two classes
        found = found.argmax(axis=1).astype(np.float64)
    return found.reshape(rows.count(unseen))


def balanced_accuracy(truth: Any, predicted: Floats) -> float:
    """The mean, over the classes that occur, of the share of each that is found.

    >>> balanced_accuracy(np.array([0, 0, 0, 2]), np.zeros(4))
    0.5
    """
    counts = np.bincount(truth)
    found = np.bincount(truth, weights=predicted == truth)
    return float((found[counts > 0] / counts[counts > 0]).mean())


def r_squared(truth: Floats, predicted: Floats) -> float:
    """It is held at −1 or above, or one wild fit would outweigh all other seeds."""
    unexplained = np.mean((truth - predicted) ** 2) / max(float(truth.var()), 1e-300)
    return 1 - float(unexplained) if unexplained < 2 else -1.0
