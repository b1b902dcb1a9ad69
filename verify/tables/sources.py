"""A file's cells, by what it holds and not by its name."""

import shutil
import tempfile
from pathlib import Path

from ...algorithms.errors import InputError
from .arrays import read_npy
from .delimited import read_delimited
from .grid import Grid
from .workbooks import read_workbook

_REFUSED = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Excel file: save it as xlsx or CSV, with no password",
    b"\x1f\x8b": "compressed: unpack it first",
    b"PAR1\x15": "a Parquet file: save it as CSV, or pass a data frame to analyze()",
    b"%PDF-": "a PDF file: save the table as CSV",
}


def read_grid(path: Path, sheet: str | None = None) -> Grid:
    """The cells of a CSV, TSV, xlsx or .npy file, or of a pipe that gives one."""
    try:
        if not path.is_fifo():
            return _read(path, str(path), sheet)
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "table")
            with path.open("rb") as pipe, copy.open("wb") as file:
                shutil.copyfileobj(pipe, file)
            return _read(copy, str(path), sheet)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _read(path: Path, source: str, sheet: str | None) -> Grid:
    with path.open("rb") as file:
        start = file.read(8)
    for mark, what in _REFUSED.items():
        if start.startswith(mark):
            raise InputError(f"{source} is {what}")
    if start.startswith(b"PK\x03\x04"):
        return read_workbook(path, source, sheet)
    if sheet is not None:
        raise InputError(f"--sheet is for workbooks, and {source} is not one")
    return (
        read_npy(path, source) if start.startswith(b"\x93NUMPY") else read_delimited(path, source)
    )
