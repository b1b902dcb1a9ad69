"""``labelproof analyze``."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...algorithms.errors import InputError
from .common import FAILED, OK, Format, FormatOption, option, print_json, progress, say, warn


class Unknown(StrEnum):
    """How to read a blank or unknown cell."""

    outcome = "outcome"
    no = "no"


class DecimalMark(StrEnum):
    """The decimal mark of priors and costs."""

    point = "point"
    comma = "comma"


class Objective(StrEnum):
    """The cost that a tree keeps low."""

    expected = "expected"
    worst = "worst"


def command(
    table: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE",
            help="A CSV, TSV, xlsx or .npy file: hypotheses in rows, tests in columns.",
        ),
    ],
    id_: Annotated[str | None, option("--id", "COLUMN", "The rows' names.")] = None,
    classes: Annotated[
        str | None, option("--class", "COLUMN", "Find this class, and not the row itself.")
    ] = None,
    prior: Annotated[
        str | None, option("--prior", "SOURCE", "The rows' weights: COLUMN, FILE or FILE:COLUMN.")
    ] = None,
    costs: Annotated[
        str | None,
        option("--costs", "SOURCE", "The tests' costs: a row's name, FILE, 1,2,5 or a=1,b=2,c=5."),
    ] = None,
    ignore: Annotated[
        list[str] | None, option("--ignore", "COLUMNS", "Leave these columns out.")
    ] = None,
    tests: Annotated[
        list[str] | None, option("--test", "COLUMNS", "These are tests, however they look.")
    ] = None,
    header: Annotated[
        bool | None,
        typer.Option("--header/--no-header", help="Whether the first row names the columns."),
    ] = None,
    transpose: Annotated[
        bool, typer.Option("--transpose", help="The file has a row for each test.")
    ] = False,
    unknown: Annotated[
        Unknown | None,
        typer.Option("--unknown", help="Read a blank, ? or u as an outcome of its own, or as no."),
    ] = None,
    distinct: Annotated[
        bool, typer.Option("--distinct", help="Make the prior uniform over distinct rows.")
    ] = False,
    sheet: Annotated[str | None, option("--sheet", "NAME", "The sheet of a workbook.")] = None,
    decimal: Annotated[
        DecimalMark | None, typer.Option("--decimal", help="The decimal mark of priors and costs.")
    ] = None,
    epsilon: Annotated[str, option("--epsilon", "E", "The error at which θ is taken.")] = "0.01",
    time_limit: Annotated[
        float,
        typer.Option(
            "--time-limit", "--timeout", metavar="SECONDS", help="The time for all exact searches."
        ),
    ] = 10,
    tree: Annotated[
        Path | None, option("--tree", "FILE", "Write the best tree: .json, .dot or text.")
    ] = None,
    objective: Annotated[
        Objective, typer.Option("--objective", help="The cost that --tree keeps low.")
    ] = Objective.expected,
    report: Annotated[Path | None, option("--report", "DIR", "Write a page.")] = None,
    output: FormatOption = Format.text,
) -> int:
    """Measure your own table, and check the bounds on it.

    A column is given by its name, or by its position from 1.
    """
    from ..tables.analysis import analyze
    from ..tables.weights import file_named
    from ..tables.wording import summary

    inputs = [table, *(file[0] for file in map(file_named, (prior, costs)) if file)]
    if tree and tree.exists() and any(p.exists() and os.path.samefile(tree, p) for p in inputs):
        raise InputError(f"--tree {tree} would overwrite an input")
    with progress("analyze") as tell:
        analysis = analyze(
            table,
            id=id_,
            classes=classes,
            prior=prior,
            costs=costs,
            ignore=ignore or (),
            tests=tests or (),
            header=header,
            transpose=transpose,
            unknown=unknown.value if unknown else None,
            distinct=distinct,
            sheet=sheet,
            decimal=decimal.value if decimal else None,
            epsilon=epsilon,
            time_limit=time_limit,
            progress=tell,
        )
    if tree:
        analysis.write_tree(tree, objective=objective.value)
    if report:
        from ..report.table_page import write_table_report

        write_table_report(analysis, report)
    for warning in analysis.warnings:
        warn(warning)
    if output is Format.json:
        print_json(analysis.as_dict())
    else:
        for line in summary(analysis):
            say(line)
        for written in filter(None, (tree, report and report / "index.html")):
            say(f"Wrote {written}")
    return OK if analysis.ok else FAILED
