"""A file as a grid of texts, by what it holds and not by its name."""

from pathlib import Path

from .....algorithms.errors import InputError
from .arrays import read_npy
from .delimited import read_delimited
from .grid import Grid
from .workbooks import read_workbook

MAX_BYTES = 2 * 2**30

_REFUSED = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Excel file: save it as xlsx or CSV, with no password",
    b"\x1f\x8b": "compressed: unpack it first",
    b"PAR1\x15": "a Parquet file: save it as CSV, or pass a data frame to analyze()",
    b"version https://git-lfs.": "a pointer of Git LFS, and not the data: run git lfs pull",
    b"%PDF-": "a PDF file: save the table as CSV",
}


def read_grid(path: Path, sheet: str | None = None, encoding: str | None = None) -> Grid:
    """The cells of a CSV, TSV, xlsx or .npy file, or of a pipe that gives one."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is too large: the limit is {MAX_BYTES >> 30} GB")
        data = b"" if path.is_char_device() else path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    for mark, what in _REFUSED.items():
        if data.startswith(mark):
            raise InputError(f"{path} is {what}")
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, str(path), sheet)
    if sheet is not None:
        raise InputError(f"--sheet is for workbooks, and {path} is not one")
    if data.startswith(b"\x93NUMPY"):
        return read_npy(data, str(path))
    return read_delimited(data, str(path), encoding)
