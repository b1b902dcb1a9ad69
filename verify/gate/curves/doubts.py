"""Stops at data on which a curve would mislead: ids, the answer among the features, odd rows."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ....algorithms.problem import Ints
from ...base.text import counted
from ...tables.reading.cells.grid import quoted
from ...tables.reading.values import folded
from ..cases.rows import count, is_pandas, take
from .columns import kind_of
from .source import Source

TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|mean|average):?")

_ID = re.compile(r"(?i:(.*[ _.-])?(id|uuid|key)|index|idx|row|no\.?|nr\.?|#)|.*[a-z](Id|ID)")
_CODE = re.compile(r"(?=.*\d)\S{1,40}")

_SAMPLED = 5000
"""A column is judged on so many rows, evenly spaced."""

_SUMMED = 12
"""So many columns are enough to know a row of totals by."""


def doubt_columns(source: Source, codes: Ints | None) -> None:
    """An id, or a copy of the labels, lets any picks score alike. ``codes`` are the classes."""
    if len(source.columns) < 2:
        return
    rows = np.arange(0, count(source.X), count(source.X) // _SAMPLED + 1)
    named = not all(name.isdigit() for name in source.columns)
    for name, values in zip(source.columns, _columns(take(source.X, rows)), strict=True):
        if name in source.kept or values is None:
            continue
        distinct, own = np.unique(values, return_inverse=True)
        choices = f"pass --ignore {name}, or --keep {name} if it is a feature"
        if _is_id(name, distinct, len(rows), count(source.X), named):
            raise source.error(
                f"column {quoted(name)} has {counted(len(distinct), 'different value')} in "
                f"{len(rows):,} rows, so it may be an id: {choices}"
            )
        if _is_answer(values, own, source.y[rows] if codes is None else codes[rows], codes is None):
            raise source.error(f"column {quoted(name)} gives the labels away: {choices}")


def _columns(X: Any) -> Iterator[Any]:
    """Each as doubles or as texts. One that is neither is None."""
    if not is_pandas(X):
        yield from X.T.astype(np.float64)
        return
    for _, series in X.items():
        kind = kind_of(series)
        if kind == "number":
            yield series.to_numpy(np.float64, na_value=np.nan)
        else:
            yield series.to_numpy().astype(str) if kind == "category" else None


def _is_id(name: str, distinct: Any, rows: int, total: int, named: bool) -> bool:
    if distinct.dtype.kind == "f":
        distinct = distinct[~np.isnan(distinct)]
        coded = bool((distinct % 1 == 0).all())
    else:
        coded = all(_CODE.fullmatch(text) for text in distinct)
    words = distinct.dtype.kind != "f"
    if _ID.fullmatch(name) and (coded or words):
        return len(distinct) > rows / 2
    # An array's maker chose its columns, so only a plain numbering of its rows is doubted.
    return coded and len(distinct) == rows and (named or words or np.ptp(distinct) < 2 * total)


def _is_answer(values: Any, own: Ints, labels: Any, numeric: bool) -> bool:
    if numeric:
        return bool(np.array_equal(values, labels))
    return bool(own.max() + 1 == len(np.unique(labels)) == len(np.unique(own * 2**20 + labels)))


def doubt_totals(source: Source) -> None:
    """Stop if the first or the last row is the sum of the others, in most columns of numbers."""
    X = source.X
    if not source.columns:
        return
    if is_pandas(X):
        X = X.select_dtypes("number").iloc[:, :_SUMMED].to_numpy(np.float64, na_value=np.nan)
    X = X[:, :_SUMMED].astype(np.float64)
    sums, filled = np.nansum(X, axis=0), np.count_nonzero(np.nan_to_num(X), axis=0) > 5
    for row in (len(X) - 1, 0):
        judged = filled & ~np.isnan(X[row])
        matches = judged & (X[row] != 0) & np.isclose(X[row], sums - X[row], rtol=1e-3, atol=0)
        if 2 * matches.sum() >= max(judged.sum(), 1):
            raise source.error(f"{source.where(row)} looks like a row of totals: delete it")


def doubt_classes(source: Source, names: Sequence[str], codes: Ints) -> None:
    """Stop at a label that is too rare to be a class. It would weigh as much as any other."""
    counts = np.bincount(codes)
    for code, (name, rows) in enumerate(zip(names, counts.tolist(), strict=True)):
        rare = rows == 1 or (len(names) > 2 and rows <= 3 and 20 * rows <= np.median(counts))
        totals = TOTAL.fullmatch(folded(name)) and rows < np.median(counts) / 4
        if (rare or totals) and source.target not in source.kept:
            first = source.where(int(np.argmax(codes == code)))
            raise source.error(
                f"only {counted(rows, 'row')} of {len(codes):,} {'has' if rows == 1 else 'have'} "
                f"the label {quoted(name)}, first in {first}: "
                f"mend or delete it, or pass --keep {source.target} if it is a class"
            )
