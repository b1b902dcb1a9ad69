"""CSV and its relatives, in whatever encoding and with whatever separator they were saved."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from .....algorithms.errors import InputError
from ....base.decoding import encoding_of, text_lines
from .grid import Grid, grid_of_rows, refuse_beyond_limit
from .markup import is_arff, is_markdown, read_arff, read_markdown

MAX_LINE = 2**26

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
"""Where two fit equally well the earlier wins, since commas and spaces also occur in values."""


def read_delimited(data: bytes, source: str, encoding: str | None = None) -> Grid:
    """The cells of a text file."""
    data = data.removesuffix(b"\x1a")  # the end-of-file mark of DOS
    encoding = encoding or encoding_of(data, source)
    declared = re.match(r'"?sep=(.)"?\s*$', next(_lines(data, encoding, source), ""), re.I)
    filled = (line[: 2**16] for line in _lines(data, encoding, source) if line.strip())
    sample = list(islice(filled, 1000))
    if is_arff(sample):
        return read_arff(_lines(data, encoding, source), source)
    if is_markdown(sample):
        return read_markdown(_lines(data, encoding, source), source)
    separator = declared[1] if declared else _separator(sample[:60])
    if separator != " ":
        refuse_beyond_limit(source, data.count(separator.encode()) + data.count(b"\n"))
    rows = _rows(source, _lines(data, encoding, source), separator)
    if separator == "\t" and b'"' in data and _has_even_tabs(_lines(data, encoding, source)):
        rows = _tabbed_rows(_lines(data, encoding, source))
    grid = grid_of_rows(source, islice(rows, 1 if declared else 0, None))
    spacing = _SEPARATORS.get(separator, repr(separator))
    note = f"{encoding.upper()} text, separated by {spacing}"
    return replace(grid, row_word="line", separator=separator, notes=(note,))


def _lines(data: bytes, encoding: str, source: str) -> Iterator[str]:
    for number, line in enumerate(text_lines(data, encoding, source), start=1):
        if "\0" in line or len(line) > MAX_LINE:
            fault = "a zero byte" if "\0" in line else f"over {MAX_LINE:,} characters"
            raise InputError(f"{source} is not a table: line {number} has {fault}")
        yield "\n" if re.fullmatch(r"```\w*\s*", line) else line  # a Markdown fence is no row


def _separator(sample: list[str]) -> str:
    """The one that gives the most lines one number of fields. A title misleads csv.Sniffer."""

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
            if reader.line_num > number and width > 1 and _swallows_rows(texts, separator, width):
                raise csv.Error("it takes in the next rows")
            yield number, texts
            number, width = reader.line_num + 1, len(texts) or width
    except csv.Error as error:
        raise InputError(
            f"{source}: line {number} has a quote that is not closed, or a huge cell ({error})"
        ) from None


def _has_even_tabs(lines: Iterable[str]) -> bool:
    return len({line.count("\t") for line in lines if line.strip()}) == 1


def _tabbed_rows(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each line is a row. Such files often leave quotes as they are, so only a pair round a whole
    cell is taken for quoting.
    """
    for number, line in enumerate(lines, start=1):
        texts = line.rstrip("\n").split("\t")
        yield number, [_unquoted(text) for text in texts] if '"' in line else texts


def _unquoted(text: str) -> str:
    inside = re.fullmatch(r'\s*"((?:[^"]++|"")*+)"\s*', text)
    return inside[1].replace('""', '"') if inside else text


def _swallows_rows(texts: list[str], separator: str, width: int) -> bool:
    """Whether a row of several lines is, without its quotes, several whole rows."""
    inside = (line for text in texts if "\n" in text for line in text.splitlines())
    first_two = [line for line in separator.join(texts).splitlines() if line.strip()][:2]
    whole = all(line.count(separator) >= width - 1 for line in first_two)
    return whole and any(line.count(separator) == width - 1 for line in inside)
