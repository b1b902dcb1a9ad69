"""The data that curves are measured on, read and checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ....algorithms.errors import InputError
from ....algorithms.problem import Floats, Ints
from ...base.errors import located
from ...tables.reading.cells.grid import listed
from ..cases import rows
from ..cases.rows import Rows
from ..sandbox.importing import import_named, quietly
from ..settings import Settings
from .columns import describe_features
from .doubts import doubt_classes, doubt_columns, doubt_totals
from .files import Target, read_file
from .source import Source, with_columns

MIN_ROWS, MAX_ROWS, MAX_VALUES, MAX_CLASSES = 30, 5_000_000, 1_000_000_000, 200

_LARGE_ROWS, _LARGE_VALUES = 200_000, 5_000_000
"""Beyond either, a copy of the pool for each seed and call would cost too much."""

_SEARCHED = 5000
_FUNCTION_SECONDS = 600
_LARGEST = 1e100


@dataclass(frozen=True, eq=False)
class Data:
    """Features in the user's own form, and class codes from 0 or real targets."""

    name: str
    X: Rows
    y: Floats
    classes: int | None
    budget: int = 150
    cold: bool = False
    """Whether its runs start with no labels, unless the user says otherwise."""
    large: int = 0
    """The number of values of large data, whose rows are shuffled and shared. Otherwise 0."""
    summary: str = ""
    """What was read, for a user's data."""

    @cached_property
    def awkward(self) -> Ints:
        """Rows that code tends to trip over: the emptiest and fullest, or those with a gap."""
        X = rows.take(self.X, range(min(len(self.y), _SEARCHED)))
        if isinstance(X, list) or rows.is_sparse(X):
            sizes = list(map(len, X)) if isinstance(X, list) else np.diff(X.tocsr().indptr)
            return np.array([np.argmin(sizes), np.argmax(sizes)])
        gaps = np.asarray(X.isna() if rows.is_pandas(X) else X != X).reshape(len(X), -1)
        return np.unique(gaps.argmax(axis=0)[gaps.any(axis=0)])

    def digest(self) -> str:
        """Its shape, and a hash of every value."""
        shape = getattr(self.X, "shape", [len(self.y)])
        return f"{' by '.join(map(str, shape))}, #{rows.digest(self.X, self.y)}"


def read_all(task: str, settings: Settings, root: Path) -> list[Data]:
    """Each source of ``--data``, under a name of its own."""
    if settings.target is not None and not settings.data:
        raise InputError("--target names a column of --data, and there is none")
    found = [read_data(one, task, settings.target, settings.reading, root) for one in settings.data]
    names = [data.name for data in found]
    return [
        replace(data, name=data.name + f" ({number})" * (names.count(data.name) > 1))
        for number, data in enumerate(found, start=1)
    ]


def read_data(
    given: Any, task: str, target: Target, reading: Mapping[str, Any], root: Path
) -> Data:
    """A file, a function or its place, or a pair of features and labels."""
    if isinstance(given, Path):
        source = read_file(given, target, reading, numeric=task == "regression")
        source = replace(source, X=_features(source.name, source.X))
    else:
        name, X, y = ("the arrays", *given) if isinstance(given, tuple) else _call(given, root)
        source = with_columns(Source(name, _features(name, X), y), reading)
    X, y = source.X, np.asarray(source.y)
    y = y[:, 0] if y.ndim == 2 and y.shape[1] == 1 else y
    if y.shape != (rows.count(X),):
        raise source.error(f"X has {rows.count(X):,} rows, but y has the shape {y.shape}")
    if 0 in getattr(X, "shape", ()):
        raise source.error("it has no feature")
    source = replace(source, y=y)
    doubt_totals(source)
    names, codes = ((), None) if task == "regression" else _classes(source, task)
    y = _targets(source) if codes is None else codes.astype(np.float64)
    doubt_columns(replace(source, y=y), codes)
    summary = _summary(source, y, names)
    values = rows.size(X)
    if large := len(y) > _LARGE_ROWS or values > _LARGE_VALUES:
        order = np.random.RandomState(0).permutation(len(y))
        X, y = rows.take(X, order), y[order]
        rows.share(X)
    return Data(
        source.name, X, y, len(names) or None, large=max(values, 1) * large, summary=summary
    )


def _call(given: Any, root: Path) -> tuple[str, Any, Any]:
    function = import_named(given, root, folder=Path()) if isinstance(given, str) else given
    name = Path(given).name if isinstance(given, str) else getattr(given, "__name__", "data")
    try:
        with quietly(_FUNCTION_SECONDS, "it"):
            value = function()
    except BaseException as error:
        raise InputError(f"cannot get the data from {name}: {located(error)}") from None
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise InputError(f"{name} must return X and y, and returns a {type(value).__name__}")
    return name, value[0], value[1]


def as_rows(name: str, X: Any) -> Rows:
    """X as it is, unless its rows cannot be taken so: then in the nearest form that allows it."""
    if rows.is_sparse(X):
        X = X if X.format in ("csr", "csc") else X.tocsr()
    elif isinstance(X, list | tuple) and any(isinstance(one, str) for one in X):
        X = list(X)
        for row in (row for row, one in enumerate(X) if not isinstance(one, str)):
            raise InputError(f"{name}: row {row} of X, counted from 0, is {X[row]!r:.40}, no text")
    elif not rows.is_pandas(X):
        try:
            X = np.asarray(X)
        except ValueError:
            raise InputError(f"{name}: the rows of X differ in length") from None
        if X.ndim == 0 or X.dtype.kind not in "biufUO":
            raise InputError(
                f"{name}: X must be an array of real numbers, a sparse matrix, a data frame or a "
                f"list of texts, and is {X.tolist()!r:.40}"
            )
    return X


def _features(name: str, X: Any) -> Rows:
    X = as_rows(name, X)
    if not MIN_ROWS <= rows.count(X) <= MAX_ROWS or rows.size(X) > MAX_VALUES:
        raise InputError(
            f"{name} has {rows.count(X):,} rows and {rows.size(X):,} values, but the gate takes "
            f"{MIN_ROWS} to {MAX_ROWS:,} rows, and at most {MAX_VALUES:,} values"
        )
    _require_finite(name, X)
    return X


def _require_finite(name: str, X: Rows) -> None:
    """A dense NaN is a missing value. No model can use an infinite one."""
    if rows.is_sparse(X):
        if not np.isfinite(X.data).all():
            raise InputError(f"{name}: the sparse X holds NaN or an infinite value")
        return
    parts = [("", X)] if isinstance(X, np.ndarray) else []
    if rows.is_pandas(X) and X.ndim == 2:
        parts = [(f", column {title!r}", one.to_numpy()) for title, one in X.items()]
    for column, values in parts:
        if values.dtype.kind != "f" or not values.size:
            continue
        extremes = np.fmax.reduce(values, axis=None), np.fmin.reduce(values, axis=None)
        if any(abs(float(extreme)) > _LARGEST for extreme in extremes):
            place = np.argwhere(np.abs(values, dtype=np.float64) > _LARGEST)[0].tolist()
            where = f"row {place[0]}{column}" + "".join(f", column {at}" for at in place[1:2])
            raise InputError(
                f"{name}: {where} of X, counted from 0, is {values[tuple(place)]}: "
                "use NaN for a missing value"
            )


def _targets(source: Source) -> Floats:
    def number(value: Any) -> float:
        try:
            return float(value)
        except (TypeError, ValueError, OverflowError):
            return np.nan

    y = source.y
    targets = np.array(y if y.dtype.kind in "biuf" else list(map(number, y)), dtype=np.float64)
    for row in np.flatnonzero(~(np.abs(targets) <= _LARGEST))[:1].tolist():
        raise source.error(
            f"the target of {source.where(row)} is {str(y[row])!r:.40}, not a number"
        )
    if np.ptp(targets) == 0:
        raise source.error("every target is the same, so there is nothing to learn")
    return targets


def _classes(source: Source, task: str) -> tuple[Sequence[str], Ints]:
    """Classes are numbered in the order of their values, or of their names."""
    y, name = source.y, source.name
    if y.dtype.kind not in "biuUS":
        for row, label in enumerate(y.tolist()):
            if not isinstance(label, str) and str(label) in ("nan", "None", "<NA>", "NaT"):
                raise source.error(f"row {row} of y, counted from 0, has no label")
        if y.dtype.kind == "O" and not all(isinstance(label, int | float) for label in y):
            y = y.astype(str)
    labels, codes = np.unique(y, return_inverse=True)
    count = len(labels)
    if count < 2:
        raise source.error("every label is the same, so there is nothing to learn")
    if count > min(MAX_CLASSES, len(y) // 2):
        raise InputError(
            f"{name} has {count:,} different labels in {len(y):,} rows, too many for classes: "
            "pass --task regression, or another --target"
        )
    names = [str(label).removesuffix(".0") for label in labels.tolist()]
    names = [source.spellings.get(name, name) for name in names]
    doubt_classes(source, names, codes)
    if count > 2 and task == "binary":
        raise InputError(f"{name} has {_counts(names, codes)}: pass --task multiclass")
    return names, codes


def _counts(names: Sequence[str], codes: Any) -> str:
    counts = np.bincount(codes.astype(np.int64))
    each = [f"{name[:40]} ({count:,})" for name, count in zip(names, counts, strict=True)]
    return f"{len(names)} classes, {listed(each, most=30)}"


def _summary(source: Source, y: Floats, names: Sequence[str]) -> str:
    labels = _counts(names, y) if names else f"targets from {y.min():.4g} to {y.max():.4g}"
    left_out = f"; left out: {listed(source.left_out)}" * bool(source.left_out)
    return f"{len(y):,} rows; {describe_features(source.X)}; {labels}{left_out}"
