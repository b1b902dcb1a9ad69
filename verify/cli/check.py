"""``labelproof check``"""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..base.files import write_file
from ..base.outputs import require_folder, require_output
from .common import (
    FAILED,
    OK,
    Format,
    FormatOption,
    JobsOption,
    JunitOption,
    option,
    print_json,
    progress,
    say,
    warn,
)

_STYLES = {"proved": "green", "suspect": "bold red", "assumed": "cyan"}


def command(
    paper: Annotated[Path, typer.Argument(metavar="PAPER.tex", help="The paper's main file.")],
    given: Annotated[
        list[str] | None,
        option("--given", "COND", "A condition for the whole paper. May be repeated."),
    ] = None,
    only: Annotated[
        list[str] | None,
        option("--only", "LABEL", "Check the proof of this statement only. May be repeated."),
    ] = None,
    every_step: Annotated[
        bool, typer.Option("--all", help="Show every step, and not the suspect ones alone.")
    ] = False,
    time_limit: Annotated[float, option("--time-limit", "SECONDS", "The most for one step.")] = 10,
    jobs: JobsOption = None,
    root: Annotated[
        Path | None,
        option("--root", "DIR", "Files may be read from this folder.", "the paper's folder"),
    ] = None,
    encoding: Annotated[
        str | None, option("--encoding", "NAME", "The encoding of the files.", "detected")
    ] = None,
    report: Annotated[
        Path | None, option("--report", "DIR", "Also write a page with the proofs typeset.")
    ] = None,
    junit: JunitOption = None,
    output: FormatOption = Format.text,
) -> int:
    """Find the false steps in the proofs of a LaTeX paper.

    Each relation of a display in a proof is proved, suspect, assumed, unknown or unread. Exit
    codes: 0 no step is suspect, 1 some step is, 2 bad input or no step at all.
    """
    from ..report import paper_formats
    from ..steps import terminal
    from ..steps.checking import check_paper

    if report:
        require_folder(report, paper_formats.REPORT_FILES)
    if junit:
        require_output(junit, "JUnit XML")
    with progress("Checking") as tell:
        result = check_paper(
            paper,
            given=given or (),
            only=only or (),
            time_limit=time_limit,
            jobs=jobs,
            root=root,
            encoding=encoding,
            progress=tell,
        )
    for warning in result.warnings:
        warn(warning)
    if junit:
        write_file(junit, paper_formats.junit(result))
    if report:
        from ..report.paper_page import write_paper_report

        print(f"Wrote {write_paper_report(result, report)}", file=sys.stderr)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        for annotation in terminal.annotations(result):
            print(annotation, file=sys.stderr)
    if output is Format.json:
        print_json(result.as_dict())
    else:
        for line in terminal.lines(result, every_step=every_step):
            say(*(p if isinstance(p, str) else (p[0], _STYLES.get(p[1], "yellow")) for p in line))
    return OK if result.ok else FAILED
