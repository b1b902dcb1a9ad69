"""What features hold: numbers, categories or texts. The default model treats each in its way."""

from collections import Counter
from typing import Any, Literal

import numpy as np

from ...base.text import counted
from ..cases.rows import Rows, as_numbers, is_pandas, is_sparse, take

Kind = Literal["number", "date", "category", "text", "vector"]

_SAMPLED = 2000


def as_frame(X: Rows) -> Any:
    """Anything but a sparse matrix as a data frame, with its columns numbered from 0."""
    import pandas as pd

    if isinstance(X, np.ndarray):
        X = X.reshape(len(X), -1)
    frame = pd.DataFrame(X).infer_objects()
    return frame.set_axis(range(frame.shape[1]), axis=1)


def kind_of(series: Any) -> Kind:
    """Words are a text if most cells differ, and are long or have several words."""
    if series.dtype.kind in "biufmM":
        return "date" if series.dtype.kind in "mM" else "number"
    cells = series.iloc[:: len(series) // _SAMPLED + 1].dropna().tolist()
    if cells and isinstance(cells[0], np.ndarray | list):
        return "vector" if np.asarray(cells[0]).dtype.kind in "biuf" else "text"
    texts = {str(cell) for cell in cells}
    prose = sum(" " in text or len(text) > 40 for text in texts) > len(texts) / 2
    return "text" if prose and len(texts) > min(len(cells) / 2, 200) else "category"


def kinds(X: Rows) -> list[Kind]:
    """One for each column of `as_frame`. Words that come alone, and not in a table, are texts."""
    found = [kind_of(series) for _, series in as_frame(X).items()]
    alone = isinstance(X, list) or X.ndim == 1
    return ["text"] if alone and found == ["category"] else found


def is_numbers(X: Rows) -> bool:
    """Whether it is dense, and all numbers."""
    return as_numbers(take(X, [0])) is not None


def describe_features(X: Rows) -> str:
    """
    >>> describe_features(np.zeros((5, 3))), describe_features(np.zeros((5, 8, 8)))
    ('3 features', '8 by 8 features')
    """
    if is_sparse(X):
        return counted(X.shape[1], "sparse feature")
    if not is_numbers(X) and (isinstance(X, list) or X.ndim == 1):
        return f"a {kinds(X)[0]} each"
    shape = X.shape[1:] or (1,)
    text = counted(shape[0], "feature")
    if len(shape) > 1:
        text = f"{' by '.join(map(str, shape))} features"
    if is_numbers(X) and not is_pandas(X):
        return text
    found = Counter[str](kinds(X))
    parts = [counted(n, kind).replace("categorys", "categories") for kind, n in found.items()]
    return f"{text} in a {'data frame' if is_pandas(X) else 'table'} ({', '.join(parts)})"
