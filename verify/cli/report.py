"""``labelproof report``: write the proof-check report, or compare two runs."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...algorithms.errors import InputError
from ..base.text import counted
from .common import (
    FAILED,
    OK,
    STYLES,
    CoqOption,
    Format,
    FormatOption,
    FullOption,
    JobsOption,
    RecheckOption,
    SeedOption,
    print_json,
    progress,
    say,
)

if TYPE_CHECKING:
    from ..report.proof.changes import Change
    from ..suite.results import SuiteResult


def command(
    selection: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID_GLOB|FILE.py", help="The claims; by default all."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="DIR", help="The report's folder.", show_default="reports"),
    ] = None,
    saved: Annotated[
        list[Path] | None,
        typer.Option("--from", metavar="FILE...", help="Read saved results, and merge shards."),
    ] = None,
    diff: Annotated[
        Path | None,
        typer.Option(
            "--diff",
            metavar="OLD.json",
            help="List what changed; exit 1 on a weakening. Writes only if --out is given.",
        ),
    ] = None,
    check: Annotated[
        bool,
        typer.Option("--check", help="Write nothing; exit 1 if DIR/results.json is stale."),
    ] = False,
    coq: CoqOption = False,
    recheck: RecheckOption = False,
    jobs: JobsOption = None,
    seed: SeedOption = 0,
    full: FullOption = False,
    format: FormatOption = Format.text,
) -> int:
    """Write the proof-check report as HTML, Markdown, JSON and JUnit."""
    from ..report.proof.changes import changes, selected
    from ..report.proof.folder import RESULTS, require_writable, write_proof_report
    from ..suite.storage import load_results

    if check and diff:
        raise InputError("--check and --diff each name an older run: give one of them")
    if saved and (seed or full or coq or recheck):
        raise InputError(
            "--from reads a finished run, so --seed, --full, --coq and --recheck do not apply"
        )
    folder = out or Path("reports")
    writing = not check and (diff is None or out is not None)
    old_path = folder / RESULTS if check else diff
    old = load_results([old_path]) if old_path else None

    if saved:  # the parser gives --from one value, so the other files arrive as arguments
        result = load_results([*saved, *map(Path, selection or ())])
        if writing and out is None:
            _require_same_selection(folder / RESULTS, result.selection)
    else:
        from ..suite.catalogue import select
        from ..suite.running import run_suite

        chosen = select(selection or (), coq=coq)  # a mistyped id is the first thing to say
        if writing:
            require_writable(folder)
        if writing and out is None:
            _require_same_selection(folder / RESULTS, chosen.names)
        with progress("report") as step:
            result = run_suite(
                selection or (),
                jobs=jobs,
                seed=seed,
                full=full,
                coq=coq,
                recheck=recheck,
                progress=step,
            )
        if old and selection:
            old = selected(old, result)

    found = changes(old, result) if old else []
    if check:
        found = [change for change in found if change.kind != "restated"]
    page = write_proof_report(result, folder) if writing else None
    code = FAILED if any(check or change.weakening for change in found) else result.exit_code
    if format is Format.json:
        print_json(
            {
                "kind": "report",
                "ok": code == OK,
                "counts": result.counts,
                "standings": result.standings,
                "unexpected": [claim.id for claim in result.claims if not claim.ok],
                "page": page and str(page),
                "changes": [asdict(change) for change in found] if old else None,
            }
        )
        return code
    _say_outcome(result)
    if old_path:
        _say_changes(found, old_path, check=check)
    if page:
        say(f"Wrote {page}, with Markdown, JSON and JUnit beside it.")
    return code


def _require_same_selection(results: Path, selection: tuple[str, ...]) -> None:
    """Nobody named the default folder, so nobody meant to lose a report of other claims in it."""
    from ..suite.storage import load_results

    if not (results.is_file() and results.stat().st_size):
        return
    earlier = load_results(results).selection
    if set(map(Path, earlier)) != set(map(Path, selection)):
        raise InputError(
            f"{results.parent} holds a report of {' '.join(earlier) or 'the whole suite'}: choose "
            f"another folder with --out, or replace it with --out {results.parent}"
        )


def _say_outcome(result: "SuiteResult") -> None:
    from ..report.proof.summary import headline
    from ..suite.terminal import tally, unchecked_lines

    for claim in result.claims:
        if not claim.ok:
            say(f"{claim.id}: ", (claim.label, STYLES[claim.verdict]), f", not {claim.expected}")
    say(f"{headline(result).removesuffix('.')}: {tally(result)}.")
    for line in unchecked_lines(result.unchecked):
        say(line)


def _say_changes(found: "list[Change]", old: Path, *, check: bool) -> None:
    for change in found:
        mark = ("weaker ", STYLES["failed"]) if change.weakening else ("changed", "")
        say(mark, f"  {change.id}: {change.description}")
    weakenings = counted(sum(change.weakening for change in found), "weakening")
    if not found:
        say(f"No verdict or assumption differs from {old}.")
    elif check:
        say(f"{old} is stale: run this command without --check to renew it.")
    else:
        say(f"{counted(len(found), 'change')} since {old}, with {weakenings}.")
