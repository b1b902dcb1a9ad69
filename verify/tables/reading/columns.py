"""The columns that are tests, as a table of codes. Each is first doubted in every way."""

from typing import NamedTuple

import numpy as np

from ....algorithms.problem import Table
from ...base.text import counted, decimal
from .cells.grid import listed, quoted
from .either import doubt_either, marked
from .forms import percent_columns, percent_doubt, thresholded
from .layout import Layout
from .options import Options
from .outcomes import Column, Test, read_test
from .roles import doubt_answer, doubt_case, doubt_column, not_a_test
from .values import Kind, folded


class Tests(NamedTuple):
    """A code for each cell, and for each test its outcomes and those that each code allows."""

    table: Table
    outcomes: tuple[tuple[str, ...], ...]
    meanings: tuple[tuple[tuple[int, ...], ...], ...]
    notes: list[str]
    warnings: list[str]


def read_tests(
    layout: Layout, columns: list[Column], options: Options, *, forced: list[int], named: bool
) -> Tests:
    """Read the columns. Those that are ``forced`` are tests, however they look."""
    columns, notes, warnings = _with_either(layout, columns, options, forced)
    table: Table = np.empty((len(columns), len(layout.body.codes)), dtype=np.int8)
    tests: list[Test] = []
    for at, column in enumerate(columns):
        free, doubts = column.index not in forced, []
        if free:
            doubts = [doubt_either(layout, column), doubt_column(layout, column, named=named)]
        test = read_test(layout, column, options.unknown, forced=not free)
        if free:
            doubt_case(layout, column, test.names)
        warnings += filter(None, doubts)
        if len(test.meanings) > 128:
            table = table.astype(np.int16, copy=False)
        table[at] = test.codes
        tests.append(test._replace(codes=test.codes[:0].copy()))
    answer = doubt_answer(layout, columns, table.T, named=named)
    if answer and options.classes is None and answer.index not in forced:
        raise not_a_test(layout, answer, "--class")
    several = [
        f"{layout.title(column.index)} ({listed(test.names)})"
        for column, test in zip(columns, tests, strict=True)
        if len(test.names) > 2
    ]
    if several:
        verb = "has" if len(several) == 1 else "have"
        notes.append(
            f"{counted(len(several), 'test')} {verb} over two outcomes: {listed(several, 3)}"
        )
    if unknowns := sum(test.unknowns for test in tests):
        meaning = "no" if options.unknown == "no" else "an outcome that the test can give"
        notes.append(f"{counted(unknowns, 'blank or unknown cell')} read as {meaning}")
    outcomes, meanings = tuple(t.names for t in tests), tuple(t.meanings for t in tests)
    return Tests(table.T, outcomes, meanings, notes, warnings)


def _with_either(
    layout: Layout, columns: list[Column], options: Options, forced: list[int]
) -> tuple[list[Column], list[str], list[str]]:
    """The columns with their percentages and marks resolved, and notes and warnings about that."""
    notes, warnings = [], []
    given = [options.either] if isinstance(options.either, str) else options.either
    marks, blanks = set(map(folded, given)), options.unknown == "either"
    if marks or blanks:
        columns = [marked(layout, column, marks, blanks=blanks) for column in columns]
    if options.percent is not None:
        least = options.least_yes
        columns = [c if c.index in forced else thresholded(c, least) for c in columns]
        notes.append(f"{decimal(least)}% and over is yes, and {decimal(100 - least)}% and under no")
    elif suspects := percent_columns(layout, [c for c in columns if c.index not in forced]):
        if not layout.body.bare:
            raise layout.body.error(percent_doubt(layout, suspects))
        warnings.append(percent_doubt(layout, suspects))
    count = sum(
        c.counts[code] for c in columns for code, v in c.values.items() if v.kind is Kind.EITHER
    )
    if count:
        notes.append(
            f"{counted(count, 'cell')} can go either way, and a row's weight is split equally "
            "among the outcomes that it allows"
        )
    elif marks:
        warnings.append(f"no cell is marked by --either {listed(list(map(quoted, given)))}")
    return columns, notes, warnings
