"""The model for those who give none: a linear one, behind a pipeline that suits the features."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..cases.rows import Rows, as_numbers, is_sparse
from .columns import Kind, as_frame, is_numbers, kinds


@dataclass(frozen=True)
class Features:
    """A transformer that is fitted to the pool, which takes no labels."""

    name: str
    transformer: Any


def default_model(X: Rows, *, classifies: bool) -> tuple[Any, Features]:
    """The estimator, and what prepares its input."""
    from sklearn.linear_model import LogisticRegression, Ridge
    from sklearn.preprocessing import MaxAbsScaler

    if is_numbers(X):
        estimator = LogisticRegression(max_iter=300) if classifies else Ridge()
        return estimator, Features("scaled features", _scaled(_flat))
    # On a few rows of many words, a plain fit would only ever predict the commonest class.
    weighted = LogisticRegression(class_weight="balanced", max_iter=300)
    estimator = weighted if classifies else Ridge()
    if is_sparse(X):
        return estimator, Features("scaled sparse features", MaxAbsScaler())
    return estimator, Features("encoded columns", _by_column(kinds(X)))


def _by_column(found: list[Kind]) -> Any:
    from sklearn.compose import make_column_transformer
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import OneHotEncoder

    def columns(kind: Kind) -> list[int]:
        return [at for at, one in enumerate(found) if one == kind]

    words = TfidfVectorizer(token_pattern=r"\w+|[^\w\s]", sublinear_tf=True)
    parts = [
        (_scaled(_flat), columns("number")),
        (_after(_texts, OneHotEncoder(handle_unknown="ignore")), columns("category")),
        *((_after(_texts, words), at) for at in columns("text")),
        *((_scaled(_times), at) for at in columns("date")),
        *((_scaled(_stacked), at) for at in columns("vector")),
    ]
    return _after(as_frame, make_column_transformer(*parts))


def _after(function: Any, *steps: Any) -> Any:
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer

    return make_pipeline(FunctionTransformer(function), *steps)


def _scaled(function: Any) -> Any:
    """To mean 0 and variance 1. A missing value becomes the mean."""
    from sklearn.preprocessing import FunctionTransformer, StandardScaler

    return _after(function, StandardScaler(), FunctionTransformer(np.nan_to_num))


def _flat(X: Rows) -> Any:
    numbers = as_numbers(X)
    return np.asarray(X if numbers is None else numbers, dtype=np.float64).reshape(len(X), -1)


def _texts(X: Any) -> Any:
    """A missing value becomes the empty text, which is a category of its own."""
    return X.astype(object).where(X.notna(), "").map(str).to_numpy(object)


def _times(series: Any) -> Any:
    return _flat(series.astype("int64").where(series.notna()))


def _stacked(series: Any) -> Any:
    return _flat(np.stack(series.tolist()))
