"""Priors and costs that come from outside the table: a file, a list or a mapping."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from ....algorithms.errors import InputError, bad
from .amounts import read_amounts
from .cells import read_grid
from .cells.grid import Grid, grid_of_rows, listed, quoted
from .layout import Layout, first_row, split, squared, without_titles
from .options import DecimalMark
from .values import Kind, folded, value_of


@dataclass(frozen=True)
class Wanted:
    """One number for each row, or for each test."""

    option: str
    what: str
    unit: str
    names: Sequence[str]
    decimal: DecimalMark | None
    spare: Sequence[str] = ()
    """Names that may be given too, and are not needed."""


Weights = tuple[list[Fraction], str, tuple[str, ...]]
"""The numbers in the table's order, where they came from, and warnings."""


def file_named(given: Any) -> tuple[Path, str | None] | None:
    """The file and the column in ``FILE`` or ``FILE:COLUMN``, if there is such a file."""
    if isinstance(given, os.PathLike):
        return Path(given), None
    if isinstance(given, str):
        if os.path.exists(given):
            return Path(given), None
        name, _, column = given.rpartition(":")
        if os.path.exists(name):
            return Path(name), column
    return None


def typed_costs(text: str) -> list[str] | dict[str, str]:
    """Costs typed as ``1,2,5`` or as ``x-ray=40,swab=2``."""
    entries = text.split(";" if ";" in text else ",")
    pairs = {name.strip(): cost for name, _, cost in (entry.rpartition("=") for entry in entries)}
    if "" not in pairs and len(pairs) == len(entries):
        return pairs
    if "=" in text or not re.match(r"\W*\d", text):
        raise InputError(
            f"--costs {quoted(text)} is not a file, a row of the table, "
            "or a list such as 1,2,5 or a=1,b=2,c=5 with each test once"
        )
    return entries


def outside_weights(given: Any, wanted: Wanted, encoding: str | None) -> Weights:
    """Numbers in a file or a sequence, or by name in a mapping or a series."""
    if file := file_named(given):
        return _file_weights(*file, wanted, encoding)
    names = None
    if hasattr(given, "items"):
        keys, given = [key for key, _ in given.items()], [value for _, value in given.items()]
        if keys != list(range(len(keys))) or set(wanted.names) == set(map(str, keys)):
            names = [str(key) for key in keys]
    if isinstance(given, set | bytes) or not np.iterable(given):
        raise bad(wanted.option, given, f"a name, a file, or a number for each {wanted.unit}")
    texts = [str(value) for value in given]

    def describe(index: int) -> str:
        entry = quoted(names[index]) if names else index + 1
        return f"{wanted.option}: entry {entry} is {quoted(texts[index])}"

    amounts = read_amounts(texts, describe, what=wanted.what, decimal=wanted.decimal)
    return _aligned(wanted.option, amounts, names, wanted), "as given", ()


def column_weights(layout: Layout, column: int, wanted: Wanted) -> list[Fraction]:
    """The numbers in one column."""
    body = layout.body
    return read_amounts(
        body.column(column),
        lambda row: f"{body.source}: {layout.cell(row, column)}",
        what=wanted.what,
        decimal=wanted.decimal,
        point_is_usual=body.separator != ";",
    )


def _file_weights(path: Path, choice: str | None, wanted: Wanted, encoding: str | None) -> Weights:
    """Numbers down a column or along a row of a file, with names or in the table's order."""
    grid, warnings = without_titles(_rejoined(read_grid(path, encoding=encoding)), None)
    grid = squared(grid, header=False)
    known = set(map(folded, wanted.names))
    across, down = (len(known.intersection(map(folded, x))) for x in (grid.row(0), grid.column(0)))
    rows, columns = grid.codes.shape
    if (across > max(down, 1) and rows == 2) or (rows <= 2 < len(wanted.names) <= columns):
        grid = grid.transposed()
    elif rows == 1:
        grid = grid if len(wanted.names) == 1 else grid.transposed()
    layout = split(grid, _has_header(grid, wanted))
    columns = len(layout.header)
    labels = [at for at in range(columns) if _are_names(layout.body.column(at), known)]
    labels = labels[:1] if columns > 1 else []
    if choice is not None:
        column, warning = layout.find("the choice", choice)
        warnings += (warning,) if warning else ()
    else:
        column = _only_column(layout, [at for at in range(columns) if at not in labels], wanted)
    names = next((layout.body.column(at) for at in labels if at != column), None)
    amounts = _aligned(str(path), column_weights(layout, column, wanted), names, wanted)
    origin = f"{path}, {layout.label(column)}, by {'name' if names else 'position'}"
    return amounts, origin, tuple(f"{path}: {warning}" for warning in warnings)


def _rejoined(grid: Grid) -> Grid:
    """A lone column of decimal commas, which looks like two columns under one name or none."""
    if grid.separator != "," or grid.fields is None or grid.codes.shape[1] != 2:
        return grid
    texts = [",".join(grid.row(row)[:count]) for row, count in enumerate(grid.fields.tolist())]
    pattern = r"\d+(,\d+)? ?%?" if grid.fields[0] == 1 else r"0,\d+"
    if len(texts) < 2 or not all(re.fullmatch(pattern, text) for text in texts[1:]):
        return grid
    if grid.fields[0] > 1 and not re.fullmatch(pattern, texts[0]):
        return grid
    rows = zip(grid.row_numbers.tolist(), ([text] for text in texts), strict=True)
    return replace(grid_of_rows(grid.source, rows), row_word=grid.row_word)


def _has_header(grid: Grid, wanted: Wanted) -> bool:
    if not any(re.search(r"^\W*\d", text) for text in grid.row(0)):
        return True
    # A header of numbers is told from a surplus row only when it counts the columns.
    counting = grid.row(0) == [str(number) for number in range(grid.codes.shape[1])]
    return len(grid.codes) == len(wanted.names) + 1 and (counting or first_row(grid) == "header")


def _are_names(texts: list[str], known: set[str]) -> bool:
    words = sum(value_of(t).kind is Kind.WORD and not re.match(r"\W*\d", t) for t in texts)
    return 2 * words > len(texts) or known <= set(map(folded, texts))


def _only_column(layout: Layout, columns: list[int], wanted: Wanted) -> int:
    if len(columns) == 1:
        return columns[0]
    titles = listed([layout.title(column) for column in columns])
    example = f"{layout.body.source}:{layout.header[columns[0]] or columns[0] + 1}"
    raise layout.body.error(
        f"several columns may hold the {wanted.what}s ({titles}): "
        f"choose one, as in {wanted.option} {example}"
    )


def _aligned(
    source: str, amounts: list[Fraction], names: list[str] | None, wanted: Wanted
) -> list[Fraction]:
    if names is None or names == list(wanted.names):
        if len(amounts) != len(wanted.names):
            raise InputError(
                f"{source} has {len(amounts):,} {wanted.what}s, "
                f"but the table has {len(wanted.names):,} {wanted.unit}s"
            )
        return amounts
    key = str if set(wanted.names) <= set(names) else folded
    for where, some in (source, names), ("the table", wanted.names):
        seen: set[str] = set()
        for name in some:
            if key(name) in seen:
                raise InputError(
                    f"{where} has {quoted(name)} twice, so {wanted.what}s cannot go by name: "
                    "list them in the table's order"
                )
            seen.add(key(name))
    allowed = {*seen, *map(key, wanted.spare)}
    for name in names:
        if key(name) not in allowed:
            raise InputError(f"{source} names {quoted(name)}, which is not a {wanted.unit}")
    by_name = dict(zip(map(key, names), amounts, strict=True))
    missing = [quoted(name) for name in wanted.names if key(name) not in by_name]
    if missing:
        raise InputError(f"{source} has no {wanted.what} for {listed(missing)}")
    return [by_name[key(name)] for name in wanted.names]
