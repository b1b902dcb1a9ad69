"""What a column or a row is, when no option says: names, a test, or something to ask about."""

import re
from decimal import Decimal

import numpy as np

from ....algorithms.errors import InputError
from ....algorithms.problem import Table, row_codes
from ...base.text import counted
from .cells.grid import listed, quoted
from .layout import Layout
from .outcomes import Column
from .values import Kind, folded, value_of

_NAME = re.compile(r"(.*[ _.])?(name|id)|hypothesis|unnamed: 0|index|#")
_HINTS = {
    "--class": re.compile(
        r"(.*[\W_])?(class(es)?|labels?|target|diagnosis|verdict)([\W_].*)?"
        r"|type|category|group|decision|answer|outcome|result"
    ),
    "--prior": re.compile(r"priors?|weights?|probability|prob|frequency|freq|counts?|cases"),
    "--ignore": re.compile(r"total|sum"),
}
_HOLDS = {"--class": "the answer", "--prior": "the rows' weights", "--ignore": "totals"}
_NOTES = re.compile(r"notes?|comments?|remarks?|description")
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?|summe|gesamt")
_COST = re.compile(r"(costs?|prices?)\b.*|(time|duration|seconds|minutes|hours)( ?\(.*\))?")

_GAPS = Kind.UNKNOWN, Kind.EITHER

_FEW = 5
"""With fewer rows than this, a test may well give each row an outcome of its own."""

_MOST_COMPARED = 30
"""Among more tests than this, the others fix nearly any one, so that says nothing."""

_LEAST_COMPARED = 8
"""With fewer rows than this, the other tests often fix one by chance."""


def name_column(layout: Layout, columns: list[Column], forced: list[int]) -> int | None:
    """The column of text that names the rows, if one clearly does."""
    several, columns = len(columns) > 1, [c for c in columns if c.index not in forced]
    texts = [column for column in columns if _share(column, Kind.WORD) > 0.5]
    for column in texts:
        if _NAME.fullmatch(folded(layout.header[column.index])) and _variety(column) > 0.5:
            return column.index
    for column in columns[:1]:
        letters = _share(column, Kind.WORD) > 0 == _share(column, Kind.NUMBER)
        text = letters or _share(column, Kind.WORD) > 0.5
        if text and _variety(column) >= 0.8 and several:
            return column.index
    varied = [column for column in texts if _variety(column) >= 0.8]
    if len(varied) == 1 and len(varied[0].cells) >= _FEW and several:
        return varied[0].index
    return None


def is_notes(layout: Layout, column: Column) -> bool:
    """Whether a column is headed as free text, and holds nothing else."""
    prose = all(value.kind in (Kind.WORD, Kind.UNKNOWN) for value in column.values.values())
    return prose and bool(_NOTES.fullmatch(folded(layout.header[column.index])))


def doubt_column(layout: Layout, column: Column, *, named: bool) -> str | None:
    """Stop at a column that may not be a test at all, or return a warning, or None."""
    values = set(column.values.values())
    if all(value.truth is not None or value.kind in _GAPS for value in values):
        _doubt_header(layout, column, ["--class"])
        return None
    label, handle = layout.label(column.index), layout.handle(column.index)
    header, rows = folded(layout.header[column.index]), len(column.cells)
    choices = f"--prior {handle}, --ignore {handle}, or --test {handle} if it is a test"
    for code, value in column.values.items():
        if isinstance(value.key, Decimal):
            measured = value.key != value.key.to_integral_value()
        else:
            measured = bool(re.fullmatch(r"[\d., ]+%|\d[\d ]*([.,]\d+)+", value.key))
        if measured:
            raise layout.body.error(
                f"{layout.cell(column.first(code), column.index)}, which may be a weight or a "
                f"measurement: pass {choices} with an outcome for each value"
            )
    numbers = [value.key for value in values if isinstance(value.key, Decimal)]
    leading = not named and (column.index == 0 or _NAME.fullmatch(header))
    varied = len(values) == rows >= 3 or (_variety(column) >= 0.8 and rows >= 2 * _FEW)
    if varied and (rows >= _FEW or (len(numbers) == rows and (leading or max(numbers) > 9))):
        doubt = (
            f"{label} has {counted(len(values), 'different value')} in {rows:,} rows, so it "
            f"may be an id: pass --id {handle}, {choices}"
        )
        if layout.body.bare:
            return doubt
        raise layout.body.error(doubt)
    _doubt_header(layout, column, list(_HINTS))
    return None


def doubt_answer(
    layout: Layout, tests: list[Column], table: Table, *, named: bool
) -> Column | None:
    """The test that may be the answer itself, by its sort, its place and what fixes it."""
    sorts = [_sort(column) for column in tests]
    if layout.body.class_is_last:
        return tests[-1] if tests[-1].index == len(layout.header) - 1 else None
    if len(tests) < 3 or layout.body.bare:
        return None
    alone = sorted(sorts.index(sort) for sort in set(sorts) if sorts.count(sort) == 1)
    for at in reversed(alone if not named else ()):
        if sorts[at] is Kind.WORD or at in (0, len(tests) - 1):
            return tests[at]
    last, richest = tests[-1], max(len(column.counts) for column in tests[:-1])
    stands_out = len(tests) - 1 in alone or len(last.counts) > richest
    if (stands_out and sorts[-1] is not Kind.FLAG) or (not named and sorts[-1] is Kind.WORD):
        return last if _follows_from_the_rest(table, len(tests) - 1) else None
    telling = len(tests) <= _MOST_COMPARED and len(table) >= _LEAST_COMPARED
    return _only_one_that_follows(tests, table) if telling else None


def _only_one_that_follows(tests: list[Column], table: Table) -> Column | None:
    """The first or the last column, if the others fix it, and the like is true of no other."""
    varied = [at for at, column in enumerate(tests) if len(column.counts) > 1]
    for end in (len(tests) - 1, 0):
        if end in varied and _follows_from_the_rest(table, end):
            alone = not any(_follows_from_the_rest(table, at) for at in varied if at != end)
            return tests[end] if alone else None
    return None


def _follows_from_the_rest(table: Table, column: int) -> bool:
    return bool(row_codes(np.delete(table, column, axis=1)).max() == row_codes(table).max())


def _sort(column: Column) -> Kind:
    known = [value for value in column.values.values() if value.kind not in _GAPS]
    if all(value.truth is not None for value in known):
        return Kind.FLAG
    return Kind.WORD if any(value.kind is Kind.WORD for value in known) else Kind.NUMBER


def doubt_case(layout: Layout, column: Column, names: tuple[str, ...]) -> None:
    """Stop at two outcomes that differ only in case, or of a tick beside a yes."""
    first: dict[str, str] = {}
    for name in names:
        key = "x" if len(names) == 3 and value_of(name).truth else folded(name)
        if (other := first.setdefault(key, name)) != name:
            raise layout.body.error(
                f"{layout.label(column.index)} has {quoted(other)} and {quoted(name)}: spell them "
                f"alike, or pass --test {layout.handle(column.index)} if they are two outcomes"
            )


def doubt_rows(layout: Layout, names: list[str] | None, tests: list[Column]) -> list[str]:
    """Stop at a row of totals, of costs or of column names. Warn of rows that look like notes."""
    body, warnings = layout.body, []
    last = len(body.codes) - 1

    def odd(row: int) -> bool:
        return any(
            c.counts[int(c.cells[row])] == 1 and c.values[int(c.cells[row])].truth is None
            for c in tests
        )

    for row, name in enumerate(map(folded, names or ())):
        if _COST.fullmatch(name) and odd(row):
            raise body.error(
                f"{body.where(row)} may hold the tests' costs: pass --costs {quoted(name)}, or "
                "rename the row if it is a hypothesis"
            )
    totals = [row for row, name in enumerate(names or ()) if _TOTAL.fullmatch(folded(name))]
    if any(_TOTAL.fullmatch(folded(text)) for text in body.row(last)) or _sums_up(tests):
        totals.append(last)
    for row in dict.fromkeys(totals):
        if odd(row):
            raise body.error(f"{body.where(row)} looks like a row of totals: delete it")
        warnings.append(f"{body.where(row)} is read as a hypothesis, though it may hold totals")
    header = [layout.header[column.index] for column in tests]
    for code in tests[0].counts:
        if header[0] and body.words[code] == header[0] and value_of(header[0]).kind is Kind.WORD:
            row = tests[0].first(code)
            if len(tests) > 1 and [body.words[column.cells[row]] for column in tests] == header:
                raise body.error(f"{body.where(row)} repeats the header: delete it")
    empty = np.arange(last + 1)
    for column in tests:
        marks = [code for code, value in column.values.items() if value.kind is Kind.UNKNOWN]
        empty = empty[np.isin(column.cells[empty], marks)] if marks else empty[:0]
    if len(empty) and len(tests) > 1:
        rows = listed([body.where(row) for row in empty.tolist()])
        warnings.append(f"read as a hypothesis, though every test is blank or unknown: {rows}")
    return warnings


def _sums_up(tests: list[Column]) -> bool:
    """Whether the last row is the sum of the rows above it, in enough columns to be no accident."""
    matches = 0
    for column in tests:
        numbers = {c: v.key for c, v in column.values.items() if isinstance(v.key, Decimal)}
        last = numbers.get(int(column.cells[-1]))
        if last is not None:
            if sum(number * column.counts[code] for code, number in numbers.items()) != 2 * last:
                return False
            matches += last > 1 and column.counts[int(column.cells[-1])] == 1
    return matches >= 3 or (matches == len(tests) == 2 and len(tests[0].cells) >= _FEW)


def _doubt_header(layout: Layout, column: Column, options: list[str]) -> None:
    for option in options:
        if _HINTS[option].fullmatch(folded(layout.header[column.index])):
            raise not_a_test(layout, column, option)


def not_a_test(layout: Layout, column: Column, option: str) -> InputError:
    """The error for a column that looks like what ``option`` names."""
    label, handle = layout.label(column.index), layout.handle(column.index)
    ignore = f", --ignore {handle}" * (option != "--ignore")
    return layout.body.error(
        f"{label} may hold {_HOLDS[option]}: pass {option} {handle}{ignore}, "
        f"or --test {handle} if it is a test"
    )


def _share(column: Column, kind: Kind) -> float:
    counts = (count for code, count in column.counts.items() if column.values[code].kind is kind)
    return sum(counts) / len(column.cells)


def _variety(column: Column) -> float:
    return len(column.counts) / len(column.cells)
