"""``labelproof verify``"""

import re
from pathlib import Path
from typing import Annotated

import typer

from ...algorithms.errors import bad
from .common import (
    OK,
    STYLES,
    CoqOption,
    Format,
    FormatOption,
    FullOption,
    JobsOption,
    JunitOption,
    RecheckOption,
    SeedOption,
    print_json,
    progress,
    say,
)


def command(
    selection: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID_GLOB | FILE.py", help="By default, all of our claims."),
    ] = None,
    listing: Annotated[
        bool, typer.Option("--list", help="Map the two works to claims, and run nothing.")
    ] = False,
    jobs: JobsOption = None,
    seed: SeedOption = 0,
    full: FullOption = False,
    shard: Annotated[
        str | None, typer.Option("--shard", metavar="I/N", help="Run the I-th of N parts.")
    ] = None,
    coq: CoqOption = False,
    recheck: RecheckOption = False,
    export: Annotated[
        Path | None,
        typer.Option("--export-smt", metavar="DIR", help="Write every obligation as SMT-LIB 2."),
    ] = None,
    timeout: Annotated[
        float | None,
        typer.Option(
            "--timeout",
            metavar="SECONDS",
            help="Limit on one claim, and on importing a file.",
            show_default="600",
        ),
    ] = None,
    junit: JunitOption = None,
    format: FormatOption = Format.text,
) -> int:
    """Run the suite, a part of it, or your own claim file."""
    from ..base.files import write_file
    from ..base.outputs import require_folder, require_output
    from ..suite import terminal
    from ..suite.grouping import claim_lines
    from ..suite.obligations import export_smt
    from ..suite.running import run_suite
    from ..suite.storage import to_json

    part = _shard(shard)
    if listing:
        return _list(selection or [], part, format, coq=coq)
    if junit:
        require_output(junit, "JUnit XML")
    if export:
        require_folder(export)
    with progress("verify") as tick:
        result = run_suite(
            selection or (),
            jobs=jobs,
            seed=seed,
            full=full,
            shard=part,
            coq=coq,
            recheck=recheck,
            timeout=timeout,
            progress=tick,
        )
    if junit:
        from ..report.proof.junit import junit as junit_text

        write_file(junit, junit_text(result))
    if export:
        export_smt(result, export)
    if format is Format.json:
        print_json(to_json(result))
    else:
        for before, word, after, verdict in claim_lines(result):
            say(before, (word, STYLES.get(verdict, "")), after)
        for line in terminal.closing_lines(result):
            say(line)
    return result.exit_code


def _shard(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise bad("--shard", text, "I/N with I from 1 to N, such as 1/2")
    return int(found[1]), int(found[2])


def _list(selection: list[str], shard: tuple[int, int] | None, format: Format, *, coq: bool) -> int:
    from ..suite.catalogue import select
    from ..suite.listing import listing_json
    from ..suite.running import shard_of
    from ..suite.terminal import listing_lines, unchecked_lines

    chosen = select(selection, coq=coq)
    claims = [chosen.claims[id] for id in shard_of(list(chosen.claims), shard)]
    whole = not selection and shard is None
    if format is Format.json:
        print_json(listing_json(claims, whole=whole))
    else:
        for line in (*listing_lines(claims, whole=whole), *unchecked_lines(chosen.unchecked)):
            say(line)
    return OK
