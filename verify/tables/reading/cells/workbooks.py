"""One sheet of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, repeat
from typing import Any

from .....algorithms.errors import InputError
from ....base.text import counted
from .grid import Grid, grid_of_rows, listed, refuse_beyond_limit

MAX_BYTES = 2**27
"""The most that a part unpacks to. A sheet, which is not loaded whole, may be 48 times that."""


@dataclass
class _Survey:
    """What openpyxl does not say of a workbook that it streams."""

    formulas: bool = False
    uncalculated: bool = False
    """Whether the program that wrote it left the formulas for a spreadsheet to work out."""
    merged: dict[str, set[bytes]] = field(default_factory=lambda: defaultdict(set))


def read_workbook(data: bytes, source: str, sheet: str | None) -> Grid:
    """The cells of the named sheet, or of the only one that holds a table."""
    from openpyxl.utils import range_boundaries

    try:
        survey = _survey(data, source)
        with warnings.catch_warnings(action="ignore"):
            book = _open(data, values=True)
            page = _sheet(book, source, sheet)
            written = _open(data, values=False)[page.title] if survey.formulas else None
            grid = grid_of_rows(source, _rows(source, page, written, survey.uncalculated))
        spans = (range_boundaries(span.decode()) for span in survey.merged[page._worksheet_path])
        merged: Any = tuple((top, bottom, left, right) for left, top, right, bottom in spans)
    except InputError:
        raise
    except Exception as error:  # a damaged workbook fails anywhere in the zip or XML libraries
        raise InputError(f"{source} is not a readable xlsx workbook: {error}") from None
    note = f"sheet {page.title!r} of a workbook with {counted(len(book.sheetnames), 'sheet')}"
    return replace(grid, fields=None, notes=(note,), merged=merged)


def _survey(data: bytes, source: str) -> _Survey:
    """Refuse a workbook that is too large before parsing it."""
    from openpyxl.utils import column_index_from_string

    archive, survey = zipfile.ZipFile(io.BytesIO(data)), _Survey()
    for part in archive.infolist():
        is_sheet = re.search(r"worksheets/[^/]*$", part.filename)
        if part.file_size > (limit := MAX_BYTES * (48 if is_sheet else 1)):
            raise InputError(f"{source} is too large: {part.filename} is over {limit >> 20:,} MB")
        xml, cells, tail = archive.open(part), 0, b""
        if part.filename.endswith("/workbook.xml"):
            survey.uncalculated = bool(re.search(rb'fullCalcOnLoad="(1|true)"', xml.read()))
        while is_sheet and (chunk := xml.read(2**22)):
            size = re.search(rb'dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,12})"', chunk[:4096])
            if size and part.file_size > 2**24:  # formatting alone can stretch a small sheet
                columns = column_index_from_string(size[1].decode())
                refuse_beyond_limit(source, columns * int(size[2]))
            refuse_beyond_limit(source, cells := cells + chunk.count(b"<c") + chunk.count(b":c "))
            text, tail = tail + chunk, chunk[-64:]
            survey.formulas |= b"</f>" in text or b":f>" in text
            survey.merged[part.filename].update(
                re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', text)
            )
    return survey


def _open(data: bytes, *, values: bool) -> Any:
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=values)
    for page in book.worksheets:
        page.reset_dimensions()
    return book


def _sheet(book: Any, source: str, name: str | None) -> Any:
    pages = {page.title: page for page in book.worksheets}
    if name is not None:
        for title, page in pages.items():
            if title.casefold() == name.casefold():
                return page
        raise InputError(f"{source} has no sheet {name!r}, only {listed(list(map(repr, pages)))}")
    # A sheet of notes has one column, or one row.
    sizes = {}
    for title, page in pages.items():
        if page.sheet_state == "visible":
            filled = (sum(map(bool, row)) for _, row in _rows(source, page, None) if any(row))
            sizes[title] = list(islice(filled, 50))
    used = [title for title, rows in sizes.items() if rows]
    tables = [title for title in used if sum(size > 1 for size in sizes[title]) > 1] or used
    if len(tables) > 1:
        titles = listed(list(map(repr, tables)))
        raise InputError(f"{source} has several sheets ({titles}): choose one with --sheet")
    if not tables:
        raise InputError(f"{source} is empty")
    return pages[tables[0]]


def _rows(
    source: str, page: Any, written: Any, uncalculated: bool = False
) -> Iterator[tuple[int, list[str]]]:
    twins = repeat(()) if written is None else written.iter_rows()
    for number, (cells, twin) in enumerate(zip(page.iter_rows(), twins, strict=False), start=1):
        if number > 2**20:
            raise InputError(f"{source} is too large: a sheet has at most {2**20:,} rows")
        for cell, formula in zip(cells, twin, strict=False):
            # XlsxWriter saves a 0 in the place of a value that it does not know.
            missing = cell.value is None or (uncalculated and cell.value == 0)
            if formula.data_type == "f" and missing and cell.data_type == "n":
                raise InputError(
                    f"{source}: cell {formula.coordinate} is a formula with no saved value: "
                    "open the workbook in a spreadsheet, recalculate it and save it"
                )
        texts = ["" if cell.value is None else str(cell.value) for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        yield number, texts
