"""Features and targets from a CSV or xlsx file. The tables' reader finds the cells."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from ....algorithms.errors import InputError
from ....algorithms.problem import Floats, Ints
from ...tables.reading import Options, read_grid
from ...tables.reading.cells.grid import listed, quoted
from ...tables.reading.layout import Layout, lay_out
from ...tables.reading.values import ERROR, folded, keyword
from .doubts import TOTAL
from .source import Source, column_names

_MISSING = frozenset({"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>"})
_FLAGS = {"true": 1.0, "false": 0.0}
_AMOUNT = re.compile(r"[-+]?[$€£¥]?\s*\d[\d.,' ]*([%$€£¥]|[^\W\d]{1,3})?")

_MOST = 0.9
"""A column is meant as numbers if they are this share of its cells, or of its different values."""

_FEW = 12
"""So many different values may well be categories, whatever they look like."""


def _pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{group} '’]\d{{3}})+)"
    return re.compile(rf"[-+]?({whole}([{point}]\d*)?|[{point}]\d+)(e[-+]?\d+)?", re.ASCII)


_MARKS = {"point": (_pattern(".", ","), ".", ","), "comma": (_pattern(",", "."), ",", ".")}


@dataclass(frozen=True)
class _Column:
    """Each different text of a column once, and which of them each row has."""

    layout: Layout
    at: int
    words: list[str]
    codes: Ints

    @classmethod
    def of(cls, layout: Layout, at: int) -> "_Column":
        used, codes = np.unique(layout.body.codes[:, at], return_inverse=True)
        return cls(layout, at, [layout.body.words[code] for code in used.tolist()], codes)

    @property
    def handle(self) -> str:
        return self.layout.handle(self.at)

    def error(self, marked: Any, rest: str) -> InputError:
        """About the first cell whose text is ``marked``."""
        row = int(np.argmax(np.asarray(marked)[self.codes]))
        return self.layout.body.error(f"{self.layout.cell(row, self.at)}, {rest}")


def read_spreadsheet(
    path: Path, target: str | int | None, reading: Mapping[str, Any], *, numeric: bool
) -> Source:
    """An array if every feature is a number, and else a data frame."""
    options = Options(**reading)
    grid = read_grid(path, options.sheet, options.encoding)
    by_name = isinstance(target, str) and not target.lstrip("#").isdigit()
    header = True if options.header is None and (by_name or target is None) else options.header
    layout = lay_out(grid, header, options.transpose)
    everything = range(layout.body.codes.shape[1])
    if target is None:
        titles = listed([quoted(layout.title(at)) for at in everything][::-1], most=8)
        raise InputError(
            f"{path} needs --target, the name or position of the column of labels; "
            f"its columns, last first, are {titles}"
        )
    label = _Column.of(layout, layout.find("--target", target)[0])
    kept = _found(layout, "--keep", options.tests)
    ignored = _found(layout, "--ignore", options.ignore) | _found(layout, "--id", options.id)
    ignored |= {0} - kept - {label.at} if _has_row_names(layout) else set()
    features = [_Column.of(layout, at) for at in everything if at not in {label.at, *ignored}]
    if not features:
        raise grid.error("it has no feature, only the target")
    _doubt_rows(layout)
    numbers = _numbers([*features, *[label] * numeric], options.decimal)
    y = _targets(label, numbers.pop()) if numeric else _classes(label, label.at in kept)
    values = [_feature(*pair, kept) for pair in zip(features, numbers, strict=True)]
    return Source(
        path.name,
        _table(path, [layout.title(one.at) for one in features], values),
        y,
        label.handle,
        [one.handle for one in features],
        [layout.handle(at) for at in kept],
        [layout.title(at) for at in sorted(ignored)],
        {} if numeric else {keyword(word): word for word in reversed(label.words)},
        layout.body.where,
    )


def _found(layout: Layout, option: str, given: Any) -> set[int]:
    return {layout.find(option, name)[0] for name in column_names(given, layout.header)}


def _has_row_names(layout: Layout) -> bool:
    """pandas and R write them in a first column that has no name."""
    return any(layout.header) and layout.header[0] in ("", "Unnamed: 0")


def _doubt_rows(layout: Layout) -> None:
    body = layout.body
    for at, text in enumerate(body.row(-1)):
        if TOTAL.fullmatch(folded(text)) and (body.codes[:, at] == body.codes[-1, at]).sum() == 1:
            raise body.error(f"{body.where(-1)} looks like a row of totals: delete it")
    if layout.header[-1] in body.words[1:]:
        alike = body.codes[:, -1] == body.words.index(layout.header[-1])
        for row in np.flatnonzero(alike).tolist():
            if body.row(row) == layout.header:
                raise body.error(f"{body.where(row)} repeats the header: delete it")


def _read(text: str, mark: str) -> float:
    pattern, point, group = _MARKS[mark]
    if not pattern.fullmatch(text := folded(text)):
        return _FLAGS.get(text, np.nan)
    return float(re.sub(f"[{group} '’]", "", text).replace(point, "."))


def _read_all(words: Sequence[str], mark: str) -> Floats:
    """NaN stands for a text that is no number."""
    if mark == "point" and not re.search(r"[^-+.\deE]", "".join(words)):
        with suppress(ValueError):  # most columns are this plain, and NumPy is ten times as quick
            return np.array([word or "nan" for word in words], dtype=np.float64)
    return np.array([_read(word, mark) for word in words])


def _numbers(columns: Sequence[_Column], decimal: str | None) -> list[Floats]:
    """Each column's words as numbers. All share one decimal mark: the one that reads the most."""
    commas = any("," in "".join(column.words) for column in columns)
    if decimal is None and columns[0].layout.body.separator != ";" and not commas:
        decimal = "point"
    readings = [
        [_read_all(column.words, mark) for column in columns]
        for mark in ([decimal] if decimal else _MARKS)
    ]

    def unread(reading: list[Floats]) -> int:
        return sum(int(np.isnan(numbers).sum()) for numbers in reading)

    best, *others = sorted(readings, key=unread)
    for other in (other for other in others if unread(other) == unread(best)):
        for column, one, two in zip(columns, best, other, strict=True):
            if (differ := (one != two) & ~np.isnan(one)).any():
                raise column.error(
                    differ,
                    "where the mark may be decimal or may group thousands: "
                    "pass --decimal point or --decimal comma",
                )
    return best


def _missing(column: _Column, numbers: Floats | None = None) -> Any:
    """Which words stand for no value. Among codes such as EU and SA, NA is one more."""
    missing = np.zeros(len(column.words), dtype=bool)
    doubtful = (
        range(len(missing)) if numbers is None else np.flatnonzero(np.isnan(numbers)).tolist()
    )
    missing[[at for at in doubtful if folded(column.words[at]) in _MISSING]] = True
    if "NA" in column.words:
        others = (word for word, gone in zip(column.words, missing, strict=True) if not gone)
        codes = [word.isalpha() and word.isupper() and len(word) <= 5 for word in others]
        flags = {"TRUE", "FALSE", "YES", "NO", "T", "F", "Y", "N"} >= set(column.words) - {"NA", ""}
        missing[column.words.index("NA")] = flags or not all(codes)
    return missing


def _feature(column: _Column, numbers: Floats, kept: Collection[int]) -> Any:
    """Its cells, as numbers or else as texts. NaN and None stand for missing ones."""
    missing = _missing(column, numbers)
    words = ~np.isfinite(numbers) & ~missing
    if not words.any():
        return numbers[column.codes]
    if column.at not in kept:
        _doubt_words(column, words, ~missing)
    return np.where(missing, None, np.array(column.words, dtype=object))[column.codes]  # type: ignore[call-overload]


def _doubt_words(column: _Column, words: Any, present: Any) -> None:
    """Stop where a column of numbers would become one of categories, by a slip or a unit."""
    choices = f"mend it, or pass --ignore {column.handle}, or --keep {column.handle} for words"
    cells = np.bincount(column.codes)
    if min(cells[words].sum() / cells[present].sum(), words.sum() / present.sum()) <= 1 - _MOST:
        raise column.error(words, f"not a number: {choices}")
    amounts = sum(bool(_AMOUNT.fullmatch(word)) for word in column.words)
    if amounts > _FEW and amounts >= _MOST * present.sum():
        raise column.error(words, f"not a plain number: {choices}")
    if any(failed := [bool(ERROR.fullmatch(folded(word))) for word in column.words] & words):
        raise column.error(failed, f"a formula's error: {choices}")


def _table(path: Path, names: list[str], values: list[Any]) -> Any:
    if all(one.dtype != object and not np.isnan(one).any() for one in values):
        return np.column_stack(values)
    if find_spec("pandas") is None:
        raise InputError(
            f"{path} has words or blanks, for pandas: pip install 'labelproof[curves]'"
        )
    import pandas as pd

    return pd.DataFrame(dict(enumerate(values))).set_axis(names, axis=1)


def _targets(column: _Column, numbers: Floats) -> Floats:
    if not np.isfinite(numbers).all():
        advice = "not a number: for classes, pass --task binary or multiclass"
        raise column.error(~np.isfinite(numbers), advice)
    return numbers[column.codes]


def _classes(column: _Column, kept: bool) -> Any:
    """Numbers if all are, so that they sort as numbers. Else words, less their spelling."""
    missing = np.array([not word for word in column.words]) if kept else _missing(column)
    if missing.any():
        advice = f", or pass --keep {column.handle} if that is a class" * ("" not in column.words)
        raise column.error(missing, f"but every row needs its label: give it one{advice}")
    keys = [keyword(word) for word in column.words]
    for mark in _MARKS:
        if not np.isfinite(numbers := _read_all(column.words, mark)).all():
            continue
        first: dict[float, int] = {}
        twins = [at for at, n in enumerate(numbers) if keys[first.setdefault(n, at)] != keys[at]]
        if not twins:
            return numbers[column.codes]
        if not kept:
            other = quoted(column.words[first[numbers[twins[0]]]])
            raise column.error(
                np.arange(len(keys)) == twins[0],
                f"and other rows have {other}: spell them alike if they are one class, "
                f"or pass --keep {column.handle} if they are two",
            )
    return np.array(keys, dtype=object)[column.codes]
