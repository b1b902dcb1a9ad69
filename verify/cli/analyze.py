"""``labelproof analyze``."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ...algorithms.errors import InputError
from ..base.outputs import require_folder, require_output
from .common import FAILED, OK, Format, FormatOption, option, print_json, progress, say, warn
from .table_options import with_reading_options


class Objective(StrEnum):
    """The cost that a tree keeps low."""

    expected = "expected"
    worst = "worst"


@with_reading_options
def command(
    table: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE",
            help="CSV, TSV, xlsx, Markdown, ARFF or .npy: hypotheses in rows, tests in columns.",
        ),
    ],
    reading: dict[str, Any],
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
        Objective, typer.Option("--objective", help="The cost that the plan keeps low.")
    ] = Objective.expected,
    report: Annotated[Path | None, option("--report", "DIR", "Write a page with the plan.")] = None,
    output: FormatOption = Format.text,
) -> int:
    """Measure your own table, and check the bounds on it.

    A column is given by its name, or by its position from 1.
    """
    from ..tables.analysis import analyze
    from ..tables.reading.weights import file_named
    from ..tables.terminal import summary

    files = (file_named(reading.get(name)) for name in ("prior", "costs"))
    inputs = [table, *(file[0] for file in files if file)]
    if tree and tree.exists() and any(p.exists() and os.path.samefile(tree, p) for p in inputs):
        raise InputError(f"--tree {tree} would overwrite an input")
    if tree:
        require_output(tree, "tree")
    if report:
        from ..report.table_page import FILES, write_table_report

        require_folder(report, FILES)
    with progress("analyze") as tell:
        analysis = analyze(table, **reading, epsilon=epsilon, time_limit=time_limit, progress=tell)
    if tree:
        analysis.write_tree(tree, objective=objective.value)
    if report:
        write_table_report(analysis, report, objective.value)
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
