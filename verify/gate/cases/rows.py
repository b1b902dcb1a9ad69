"""Features as users have them: an array, a sparse matrix, a data frame or a list of texts."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing.reduction import ForkingPickler
from typing import Any

import numpy as np

from ...base.workers import start_method

Rows = Any

_PROBED = 500
"""The rows of a `Window` that are watched for changes. Reading all could outlast the subject."""

CUT_ROWS = 1000
"""The unlabelled rows of a `Window` on which a failure is sought again, to be shrunk."""

_SHARED: dict[int, Rows] = {}


@dataclass(frozen=True, eq=False)
class Window:
    """A stretch of large data. It reaches a forked process without a copy, if that was `share`d."""

    whole: Rows
    start: int
    stop: int
    values: int
    """About how many it stores."""

    def __len__(self) -> int:
        return self.stop - self.start


def share(X: Rows) -> None:
    """Let the processes that are forked from now on find ``X`` in the memory that they inherit."""
    _SHARED[id(X)] = X


def _sent(window: Window) -> tuple[Any, ...]:
    if id(window.whole) in _SHARED and start_method() == "fork":
        return _received, (id(window.whole), window.start, window.stop, window.values)
    return Window, (own(window), 0, len(window), window.values)


def _received(key: int, *rest: int) -> Window:
    return Window(_SHARED[key], *rest)


ForkingPickler.register(Window, _sent)


def is_sparse(X: Rows) -> bool:
    return hasattr(X, "tocsr")


def is_pandas(X: Rows) -> bool:
    return hasattr(X, "iloc")


def is_matrix(X: Rows) -> bool:
    """Whether it is a dense array of numbers, points by features."""
    return isinstance(X, np.ndarray) and X.ndim == 2 and X.dtype.kind in "biuf"


def count(X: Rows) -> int:
    """The number of rows."""
    return int(X.shape[0]) if is_sparse(X) else len(X)


def size(X: Rows) -> int:
    """The number of values that it stores. Eight characters count as one."""
    if isinstance(X, list):
        return sum(map(len, X)) // 8
    if is_pandas(X):
        return int(np.sum(X.memory_usage(index=False, deep=True))) // 8
    return int(X.size)


def working_megabytes(X: Rows) -> float:
    """Room for two copies of a large pool, in doubles."""
    return 16 * X.values / 2**20 if isinstance(X, Window) else 0


def take(X: Rows, rows: Any) -> Rows:
    """A copy of these rows, in the same form. A frame's index is its rows' positions again."""
    rows = np.asarray(rows, dtype=np.int64)
    if isinstance(X, Window):
        return take(X.whole, rows + X.start)
    if isinstance(X, list):
        return [X[row] for row in rows.tolist()]
    return X.iloc[rows].reset_index(drop=True) if is_pandas(X) else X[rows]


def own(X: Rows) -> Rows:
    """What a subject is given. A `Window` needs no copy, since the process's memory is its own."""
    if not isinstance(X, Window):
        return X.copy()
    whole, start, stop = X.whole, X.start, X.stop
    if is_sparse(whole) and whole.format == "csr":  # whose slices are copies
        first, last = whole.indptr[[start, stop]]
        parts = whole.data[first:last], whole.indices[first:last]
        starts = whole.indptr[start : stop + 1] - first
        return type(whole)((*parts, starts), shape=(len(X), whole.shape[1]), copy=False)
    return whole.iloc[start:stop].reset_index(drop=True) if is_pandas(whole) else whole[start:stop]


def one_row(X: Rows, row: int) -> Rows:
    """``X[row : row + 1]``, also for a frame with any index."""
    return X.iloc[row : row + 1] if is_pandas(X) else X[row : row + 1]


def watched(X: Rows, source: Rows) -> Rows:
    """The part of ``X`` in which a change is looked for, where X stands for ``source``."""
    if not isinstance(source, Window):
        return X
    return take(X, range(0, count(X), len(source) // _PROBED + 1))


def same(one: Rows, other: Rows) -> bool:
    """Whether two hold the same values. NaN equals NaN."""
    if isinstance(one, list):
        return bool(one == other)
    if is_pandas(one):
        return bool(one.equals(other))
    if (one.shape, one.dtype) != (other.shape, other.dtype):
        return False
    if is_sparse(one):  # libraries sort a matrix's entries in place, which changes no value
        return not (one != other).nnz
    if one.dtype.kind == "O":
        return repr(one.tolist()) == repr(other.tolist())
    return bool(one.tobytes() == other.tobytes())


def digest(X: Rows, y: Any) -> str:
    """A hash of every value. Numbers hash alike in whatever type they are stored."""
    content = hashlib.sha256()
    for part in (X, y):
        for block in _blocks(part):
            content.update(block)
    return content.hexdigest()[:12]


def as_numbers(X: Rows) -> Any:
    """A dense array of all its values, or None if they are not all numbers."""
    if is_sparse(X) or isinstance(X, list):
        return None
    types = np.atleast_1d(X.dtypes) if is_pandas(X) else [X.dtype]
    if any(one.kind not in "biuf" for one in types):
        return None
    return X.to_numpy(np.float64, na_value=np.nan) if is_pandas(X) else X


def _blocks(X: Rows) -> Iterator[bytes]:
    for start in range(0, count(X), 4096):
        part = take(X, range(start, min(start + 4096, count(X))))
        if is_sparse(part):
            part = part.tocsr().sorted_indices()
            yield from (
                one.astype("<f8").tobytes() for one in (part.indptr, part.indices, part.data)
            )
        elif (numbers := as_numbers(part)) is not None:
            yield (numbers.astype("<f8") + 0.0).tobytes()
        else:
            yield ascii(plain(part)).encode()


def plain(values: Any) -> Any:
    """As lists of what JSON holds: numbers, texts, and None for what is missing."""
    if is_pandas(values):
        return plain(values.astype(object).where(values.notna(), None).to_numpy())
    if isinstance(values, np.ndarray | np.generic):
        return plain(values.tolist())
    if isinstance(values, list | tuple):
        return [plain(one) for one in values]
    if isinstance(values, float) and not np.isfinite(values):
        return None
    return values if isinstance(values, int | float | str | None) else str(values)
