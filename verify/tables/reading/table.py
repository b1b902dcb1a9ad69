"""From a user's table to a problem, with the user's names and an account of what was understood."""

import os
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from ....algorithms.errors import InputError
from ....algorithms.optimal.charts import Chart
from ....algorithms.problem import Problem
from ...base.text import decimal as rounded
from .cells import read_grid
from .cells.arrays import grid_of_array, grid_of_frame, in_frame_order
from .cells.grid import listed
from .classes import column_classes, given_classes, identical_rows
from .columns import read_tests
from .forms import doubt_long, widened
from .layout import Layout, lay_out, split
from .named import NamedTable
from .options import Columns, Options
from .outcomes import Column, column_of
from .roles import doubt_rows, is_notes, name_column
from .values import Kind, folded, value_of
from .weights import Wanted, column_weights, file_named, outside_weights, typed_costs


def read_problem(path: Path, options: Options | None = None) -> Problem:
    """The problem in a file. Each cell has one outcome, and each cost is positive."""
    table = read_table(path, options)
    if table.chart:
        raise InputError(f"{path}: only analyze takes cells that go either way, or a cost of 0")
    return table.problem


def read_table(table: Any, options: Options | None = None) -> NamedTable:
    """Read a file, a data frame, an array or a list of rows."""
    options = options or Options()
    if hasattr(table, "columns"):
        frame = table.T if options.transpose else table
        grid, index = grid_of_frame(frame)
        prior, classes = (
            in_frame_order(given, frame) for given in (options.prior, options.classes)
        )
        options = replace(options, prior=prior, classes=classes)
        return _Reader(split(grid, header=True), options, index).read()
    if isinstance(table, str | os.PathLike):
        grid = read_grid(Path(table), options.sheet, options.encoding)
    else:
        grid = grid_of_array(table)
    return _Reader(lay_out(grid, options.header, options.transpose), options).read()


class _Reader:
    """Gives each column its role, and keeps the account."""

    def __init__(self, layout: Layout, options: Options, index: list[str] | None = None) -> None:
        self.layout, self.options, self.index = layout, options, index
        self.notes, self.warnings = list(layout.notes), list(layout.warnings)
        self.roles: dict[int, str] = {}

    def read(self) -> NamedTable:
        options = self.options
        ignored = self._claim_all("--ignore", options.ignore)
        if ignored:
            self.notes.append(f"ignored: {listed([self.layout.title(at) for at in ignored])}")
        if options.long:
            kept = [at for at in range(len(self.layout.header)) if at not in ignored]
            self.layout, self.index, self.roles = widened(self.layout, kept), None, {}
            self.notes.append(self.layout.notes[-1])
            options = replace(options, id=1)
        forced = self._claim_all("--test", options.tests)
        named = None if options.id is None else self._claim("--id", options.id)
        classed = self._claim("--class", options.classes) if _is_name(options.classes) else None
        weighed = self._prior_column()
        cost_row = self._take_cost_row(named)
        layout = self.layout
        columns = self._free_columns(forced)
        if named is None and not forced and not self.index:
            doubt_long(layout, columns)
        if named is None and (self.index is None or all(map(str.isdigit, self.index))):
            named = name_column(layout, columns, forced)
            columns = [column for column in columns if column.index != named]
        if not columns:
            raise layout.body.error("no column is left to be a test")
        names = self._row_names(named)
        self.warnings += doubt_rows(layout, names if named is not None else self.index, columns)
        has_names = named is not None or self.index is not None
        read = read_tests(layout, columns, options, forced=forced, named=has_names)
        self.notes += read.notes
        self.warnings += read.warnings
        tests = self._test_names(columns)
        prior = self._prior(weighed, names)
        costs = self._costs(cost_row, columns, tests)
        classes = self._classes(classed)
        groups = identical_rows(layout, read.table, names, None if options.inseparable else classes)
        kept = [group[0] for group in groups]
        if not options.distinct and len(groups) < len(names):
            prior = [sum(prior[row] for row in group) if prior else len(group) for group in groups]
        labels = (
            [tuple(dict.fromkeys(classes[row] for row in g)) for g in groups] if classes else []
        )
        free = costs is not None and 0 in costs
        problem = Problem(
            read.table if len(kept) == len(names) else read.table[kept],
            prior=prior,
            costs=None if free else costs,
            # A row that stands for several classes must be told from every other row.
            classes=[(at * (len(own) > 1), own) for at, own in enumerate(labels)] or None,
        )
        either = any(len(cell) > 1 for meaning in read.meanings for cell in meaning)
        prices = tuple(costs or problem.exact_costs)
        return NamedTable(
            source=layout.body.source,
            problem=problem,
            chart=Chart(problem, read.meanings, prices) if either or free else None,
            rows=tuple(tuple(names[row] for row in group) for group in groups),
            tests=tuple(tests),
            outcomes=read.outcomes,
            costs=prices,
            labels=tuple(labels) or None,
            understood=tuple(self.notes),
            warnings=tuple(self.warnings),
        )

    def _claim(self, option: str, given: str | int) -> int:
        column, warning = self.layout.find(option, given)
        other = self.roles.setdefault(column, option)
        if other != option and {other, option} != {"--id", "--class"}:
            raise self.layout.body.error(
                f"{self.layout.label(column)} is both {other} and {option}"
            )
        self.warnings += [warning] if warning else []
        return column

    def _claim_all(self, option: str, given: Columns) -> list[int]:
        header = set(map(folded, self.layout.header))
        claimed = []
        for one in [given] if isinstance(given, str) or not np.iterable(given) else given:
            if isinstance(one, str) and folded(one) not in header:
                claimed += [self._claim(option, part) for part in one.split(",")]
            else:
                claimed.append(self._claim(option, one))
        return claimed

    def _prior_column(self) -> int | None:
        given = self.options.prior
        if not _is_name(given):
            return None
        if folded(str(given)) not in map(folded, self.layout.header):
            if file_named(given):
                return None
            if re.search(r"[/\\]|\.[a-z]{3,4}\b", str(given), re.IGNORECASE):
                raise InputError(f"--prior {given} is neither a column nor a file")
        return self._claim("--prior", given)

    def _take_cost_row(self, named: int | None) -> Layout | None:
        """Set aside the row that --costs names, if it names one."""
        given, body = self.options.costs, self.layout.body
        if not isinstance(given, str):
            return None
        rows = len(body.codes)
        if self.index:
            found = [row for row, name in enumerate(self.index) if folded(name) == folded(given)]
        else:  # the column of names is not yet known, and need not be the first
            codes = [code for code, word in enumerate(body.words) if folded(word) == folded(given)]
            cells = body.codes if named is None else body.codes[:, [named]]
            first = np.flatnonzero(np.isin(cells[:, 0], codes))
            found = list(first if len(first) else np.flatnonzero(np.isin(cells, codes).any(axis=1)))
        if len(found) != 1 or rows == 1 or value_of(given).kind is not Kind.WORD:
            return None
        taken = replace(self.layout, body=body.rows(found))
        self.layout = replace(self.layout, body=body.rows(np.arange(rows) != found[0]))
        self.index = self.index and self.index[: found[0]] + self.index[found[0] + 1 :]
        return taken

    def _free_columns(self, forced: list[int]) -> list[Column]:
        layout, columns = self.layout, []
        for at in range(len(layout.header)):
            if at in forced or at not in self.roles:
                column = column_of(layout, at)
                if at in forced or not is_notes(layout, column):
                    columns.append(column)
                else:
                    self.warnings.append(
                        f"{layout.label(at)} is skipped as free text; "
                        f"if it is a test, pass --test {layout.handle(at)}"
                    )
        return columns

    def _row_names(self, named: int | None) -> list[str]:
        body = self.layout.body
        if named is not None:
            self.notes.append(f"rows are named by {self.layout.label(named)}")
        elif self.index is None:
            self.notes.append("rows have no names, and are counted from 1")
        given = body.column(named) if named is not None else self.index or [""] * len(body.codes)
        names = [" ".join(name.split()) or f"row {row}" for row, name in enumerate(given, start=1)]
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            self.warnings.append(f"several rows, all of them kept, are named {listed(repeated)}")
        return names

    def _test_names(self, columns: list[Column]) -> list[str]:
        titles = {column.index: self.layout.title(column.index) for column in columns}
        counts, places = Counter(titles.values()), self.layout.body.column_numbers
        return [t if counts[t] == 1 else f"{t} (#{places[at]})" for at, t in titles.items()]

    def _prior(self, column: int | None, names: list[str]) -> list[Any] | None:
        given = self.options.prior
        if given is None:
            over = "distinct rows" if self.options.distinct else "rows"
            self.notes.append(f"the prior is uniform over the {over}")
            return None
        wanted = Wanted("--prior", "weight", "row", names, self.options.decimal)
        if column is not None:
            amounts = column_weights(self.layout, column, wanted)
            origin = self.layout.label(column)
        else:
            amounts, origin = self._outside(given, wanted)
        total = sum(amounts, Fraction(0))
        scaled = "" if total == 1 else f", divided by its sum of {rounded(total, 10)}"
        self.notes.append(f"the prior is {origin}{scaled}")
        if max(amounts) < 1 and abs(total - 1) > Fraction(1, 50):
            self.warnings.append(f"the prior looks like chances, but sums to {rounded(total)}")
        return amounts

    def _costs(
        self, row: Layout | None, columns: list[Column], tests: list[str]
    ) -> list[Fraction] | None:
        given = self.options.costs
        if given is None:
            return None
        wanted = Wanted("--costs", "cost", "test", tests, self.options.decimal, self.layout.header)
        if row is not None:
            cells = row.body.columns([column.index for column in columns]).transposed()
            amounts = column_weights(Layout(cells, [given]), 0, wanted)
            origin = f"in {row.body.where(0)}"
        else:
            typed = isinstance(given, str) and not file_named(given)
            amounts, origin = self._outside(typed_costs(given) if typed else given, wanted)
        self.notes.append(f"the costs are {origin}")
        return amounts

    def _outside(self, given: Any, wanted: Wanted) -> tuple[list[Fraction], str]:
        amounts, origin, warnings = outside_weights(given, wanted, self.options.encoding)
        self.warnings += warnings
        return amounts, origin

    def _classes(self, column: int | None) -> list[str] | None:
        if self.options.classes is None:
            return None
        if column is None:
            return given_classes(self.layout, self.options.classes)
        self.notes.append(f"the classes are {self.layout.label(column)}")
        labels, warnings = column_classes(self.layout, column)
        self.warnings += warnings
        return labels


def _is_name(given: Any) -> bool:
    return isinstance(given, str | int | np.integer)
