"""A few rows of features in a saved counterexample, in a snippet, and for people."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .case import joined
from .rows import Rows, count, is_matrix, is_pandas, is_sparse, plain, take

_SHOWN = 8
_SPARSE = ("csr_matrix", "csr_array", "csc_matrix", "csc_array")


def to_json(X: Rows) -> Any:
    """A matrix of doubles is a line for each row. Any other form is a table that names it."""
    if is_matrix(X) and X.dtype == np.float64:
        return [joined(row) for row in X.tolist()]
    if isinstance(X, list):
        return {"form": "texts", "values": X}
    if is_pandas(X):
        columns = [_column(one) for _, one in X.items()] if X.ndim == 2 else [_column(X)]
        return {"form": "frame" if X.ndim == 2 else "series", "columns": columns}
    if is_sparse(X):
        entries = X.tocoo()
        places = {"rows": entries.row.tolist(), "columns": entries.col.tolist()}
        values = {"dtype": str(X.dtype), "values": entries.data.tolist()}
        return {"form": type(X).__name__, "shape": list(X.shape), **places, **values}
    return {"form": "array", "dtype": str(X.dtype), "values": plain(X)}


def _column(series: Any) -> dict[str, Any]:
    column = {"name": plain(series.name), "dtype": str(series.dtype), "values": plain(series)}
    if column["dtype"] == "category":
        column |= {"categories": plain(series.cat.categories.to_numpy())}
        column |= {"ordered": bool(series.cat.ordered)}
    return column


def from_json(stored: Any) -> Rows:
    """The inverse of `to_json`."""
    if not isinstance(stored, Mapping):
        return np.array([row.split() for row in stored], dtype=np.float64)
    form = stored["form"]
    if form == "texts":
        return [str(text) for text in stored["values"]]
    if form == "array":
        return np.array(stored["values"], dtype=stored["dtype"])
    if form in _SPARSE:
        from scipy import sparse

        entries = stored["values"], (stored["rows"], stored["columns"])
        return getattr(sparse, form)(entries, shape=stored["shape"], dtype=stored["dtype"])
    import pandas as pd

    columns = []
    for one in stored["columns"]:
        dtype = one["dtype"]
        if dtype == "category":
            dtype = pd.CategoricalDtype(one["categories"], one["ordered"])
        columns.append(pd.Series(one["values"], dtype=dtype, name=one["name"]))
    return columns[0] if form == "series" else pd.concat(columns, axis=1)


def code(X: Rows) -> tuple[list[str], str]:
    """The imports and the expression that make it again."""
    if isinstance(X, list):
        return [], repr(X)
    if is_matrix(X) and X.dtype == np.float64 and not np.isnan(X).any():
        return [], f"np.array({X.tolist()})"
    if isinstance(X, np.ndarray):
        return [], f"np.array({plain(X)}, dtype={str(X.dtype)!r})"
    stored = to_json(X)
    if is_sparse(X):
        entries = stored["values"], (stored["rows"], stored["columns"])
        made = f"{stored['form']}({entries}, shape={X.shape}, dtype={stored['dtype']!r})"
        return [f"from scipy.sparse import {stored['form']}"], made
    columns = [_series(one) for one in stored["columns"]]
    frame = "pd.concat([\n" + "".join(f"    {one},\n" for one in columns) + "], axis=1)"
    return ["import pandas as pd"], frame if X.ndim == 2 else columns[0]


def _series(column: Mapping[str, Any]) -> str:
    dtype = repr(column["dtype"])
    if column["dtype"] == "category":
        dtype = f"pd.CategoricalDtype({column['categories']}, {column['ordered']})"
    return f"pd.Series({column['values']}, dtype={dtype}, name={column['name']!r})"


def shown(X: Rows) -> tuple[list[list[float]], dict[str, str]]:
    """A matrix of numbers as it is. Of any other form, the first rows as text."""
    if is_matrix(X):
        return X.astype(np.float64).tolist(), {}
    facts = {f"row {row}": line(X, row) for row in range(min(count(X), _SHOWN))}
    return [], facts | ({"rows": f"{count(X):,} in all"} if count(X) > _SHOWN else {})


def line(X: Rows, at: int) -> str:
    """One row, for people."""
    row = take(X, [at])
    if is_sparse(row):
        entries = row.tocoo()
        pairs = zip(entries.col.tolist(), entries.data.tolist(), strict=True)
        return joined(f"{column}:{value:.3g}" for column, value in pairs) or "all 0"
    (values,) = plain(row)
    if is_pandas(row) and row.ndim == 2:
        return ", ".join(f"{name}={one!r}" for name, one in zip(row.columns, values, strict=True))
    return repr(values)[:1000]
