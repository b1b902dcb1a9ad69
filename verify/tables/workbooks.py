"""One sheet of an xlsx workbook."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import Any

from ...algorithms.errors import InputError
from .grid import MAX_CELLS, Grid, grid_of_rows, listed, refuse_beyond_limit

MAX_SHEET_BYTES = 6 * 2**30
MAX_OTHER_BYTES = 2**27
"""The most that a sheet, and any other part, may unpack to. Other parts are loaded whole."""

_MAX_ROWS = 2**20
_LARGE_BYTES = 2**24


def read_workbook(path: Path, source: str, sheet: str | None) -> Grid:
    """The cells of the named sheet, or of the only one that has any."""
    try:
        formulas = _inspect(path, source)
        with ExitStack() as stack, warnings.catch_warnings(action="ignore"):
            page = _sheet(_open(stack, path, values=True), source, sheet)
            written = _open(stack, path, values=False)[page.title] if formulas else None
            grid = grid_of_rows(source, _rows(source, page, written))
    except InputError:
        raise
    except Exception as error:  # a damaged workbook fails anywhere in the zip or XML libraries
        raise InputError(f"{source} is not a readable xlsx workbook: {error}") from None
    return replace(grid, fields=None, notes=(f"sheet {page.title!r} of a workbook",))


def _inspect(path: Path, source: str) -> bool:
    """Refuse a workbook that is too large before parsing it. Say whether it has formulas."""
    from openpyxl.utils import column_index_from_string

    formulas = False
    with zipfile.ZipFile(path) as archive:
        for part in archive.infolist():
            is_sheet = re.search(r"worksheets/[^/]*$", part.filename)
            limit = MAX_SHEET_BYTES if is_sheet else MAX_OTHER_BYTES
            if part.file_size > limit:
                raise InputError(
                    f"{source} is too large: {part.filename} unpacks to over {limit >> 20:,} MB, "
                    f"and the limit is that or {MAX_CELLS:,} cells"
                )
            if not is_sheet:
                continue
            with archive.open(part) as xml:
                chunk = xml.read(2**22)
                size = re.search(rb'dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,12})"', chunk[:4096])
                # Formatting alone can stretch a small sheet's stated size, so that is not trusted.
                if size and part.file_size > _LARGE_BYTES:
                    columns = column_index_from_string(size[1].decode())
                    refuse_beyond_limit(source, columns * int(size[2]))
                cells, tail = 0, b""
                while chunk:
                    cells += chunk.count(b"<c")
                    refuse_beyond_limit(source, cells)
                    formulas = formulas or b"</f>" in tail + chunk
                    tail, chunk = chunk[-3:], xml.read(2**22)
    return formulas


def _open(stack: ExitStack, path: Path, *, values: bool) -> Any:
    from openpyxl import load_workbook

    file = stack.enter_context(path.open("rb"))  # by name, openpyxl would judge the extension
    book = stack.enter_context(closing(load_workbook(file, read_only=True, data_only=values)))
    for page in book.worksheets:
        page.reset_dimensions()  # type: ignore[attr-defined]
    return book


def _sheet(book: Any, source: str, name: str | None) -> Any:
    pages = {page.title: page for page in book.worksheets}
    if name is not None:
        for title, page in pages.items():
            if title.casefold() == name.casefold():
                return page
        raise InputError(f"{source} has no sheet {name!r}, only {listed(list(map(repr, pages)))}")
    used = [
        page
        for page in pages.values()
        if page.sheet_state == "visible" and any(any(row) for _, row in _rows(source, page, None))
    ]
    if len(used) > 1:
        titles = listed([repr(page.title) for page in used])
        raise InputError(f"{source} has several sheets ({titles}): choose one with --sheet")
    if not used:
        raise InputError(f"{source} is empty")
    return used[0]


def _rows(source: str, page: Any, written: Any) -> Iterator[tuple[int, list[str]]]:
    twins = repeat(()) if written is None else written.iter_rows()
    for number, (cells, twin) in enumerate(zip(page.iter_rows(), twins, strict=False), start=1):
        if number > _MAX_ROWS:
            raise InputError(f"{source} is too large: a sheet has at most {_MAX_ROWS:,} rows")
        for cell, formula in zip(cells, twin, strict=False):
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise InputError(
                    f"{source}: cell {formula.coordinate} is a formula with no saved value: "
                    "open the workbook in a spreadsheet and save it"
                )
        texts = ["" if cell.value is None else str(cell.value) for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        yield number, texts
