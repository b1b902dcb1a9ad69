"""CSV and its relatives, in whatever encoding and with whatever separator they were saved."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ...algorithms.errors import InputError
from .grid import MAX_CELLS, Grid, grid_of_rows, refuse_beyond_limit

MAX_BYTES = 2 * 2**30

MAX_LINE = 2**26
"""The most characters in one line."""

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
"""Where two fit equally well the earlier wins, since commas and spaces also occur in values."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NAMES = {"utf-8-sig": "UTF-8", "cp1252": "Windows-1252"}
_CHUNK = 2**22


def read_delimited(path: Path, source: str) -> Grid:
    """The cells of a text file."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(
            f"{source} is too large: the limits are {MAX_BYTES >> 30} GB and {MAX_CELLS:,} cells"
        )
    with path.open("rb") as file:
        encoding = _encoding(file.read(4096))
    try:
        return _read(path, source, encoding)
    except UnicodeError:
        try:
            if encoding == "utf-8-sig":
                return _read(path, source, "cp1252")
        except UnicodeError:
            pass
    raise InputError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8")


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte that goes with each digit and separator.
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 8 + 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def _read(path: Path, source: str, encoding: str) -> Grid:
    with path.open(encoding=encoding) as file:

        def lines() -> Iterator[str]:
            file.seek(0)
            return _lines(source, iter(lambda: file.readline(MAX_LINE), ""))

        declared = re.match(r'"?sep=([^\n"])"?\s*$', file.readline(20), re.IGNORECASE)
        sample = (line[: 2**16] for line in lines() if line.strip())
        separator = declared[1] if declared else _separator(list(islice(sample, 60)))
        if path.stat().st_size > MAX_CELLS:
            file.seek(0)
            cells = 0
            while chunk := file.read(_CHUNK):
                cells += chunk.count("\n")
                cells += len(chunk.split()) if separator == " " else chunk.count(separator)
                refuse_beyond_limit(source, cells)
        rows = _rows(source, lines(), separator)
        grid = grid_of_rows(source, islice(rows, 1 if declared else 0, None))
    spacing = _SEPARATORS.get(separator, repr(separator))
    note = f"{_NAMES.get(encoding, encoding.upper())} text, separated by {spacing}"
    return replace(grid, row_word="line", separator=separator, notes=(note,))


def _lines(source: str, lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines, start=1):
        if "\0" in line:
            raise InputError(
                f"{source} is not a text, xlsx or .npy table: line {number} has a zero byte"
            )
        if len(line) == MAX_LINE:
            raise InputError(f"{source}: line {number} is over {MAX_LINE:,} characters long")
        # A Markdown fence, and the end-of-file mark of DOS, are not rows.
        yield "\n" if re.fullmatch(r"```\w*\s*|\x1a", line) else line


def _separator(sample: list[str]) -> str:
    """The separator that gives the most lines one same number of fields, above one."""

    def fit(separator: str) -> int:
        try:
            widths = Counter(map(len, csv.reader(sample, delimiter=separator)))
        except csv.Error:
            return 0
        return max((lines for width, lines in widths.items() if width > 1), default=0)

    fits = {separator: fit(separator) for separator in _SEPARATORS}
    best = max("\t;|,", key=fits.__getitem__)
    spaced = fits[best] <= 1 < fits[" "] or fits[best] == 0 < fits[" "] == len(sample)
    return " " if spaced else best if fits[best] else ","


def _rows(source: str, lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == " ":
        lines = map(str.strip, lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, width = 1, 0
    try:
        for texts in reader:
            # A quote that is never closed swallows whole rows, separators and all.
            if reader.line_num > number and width > 1:
                inside = (line for text in texts if "\n" in text for line in text.splitlines())
                if any(line.count(separator) == width - 1 for line in inside):
                    raise csv.Error("it takes in the next rows")
            yield number, texts
            number, width = reader.line_num + 1, len(texts) or width
    except csv.Error as error:
        raise InputError(
            f"{source}: line {number} has a quote that is not closed, or a huge cell ({error})"
        ) from None
