"""The files that a run of the gate leaves, whether or not it reaches a verdict."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ...algorithms.errors import InputError
from ..base.files import write_file
from ..base.outputs import require_output
from ..gate.results import GateResult
from .gate_formats import SUMMARY_BYTES, to_junit, to_markdown
from .proof.folder import PAGE, require_writable


def run_with_outputs(
    run: Callable[[], GateResult],
    junit: Path | None,
    report: Path | None,
    warn: Callable[[str], None],
) -> GateResult:
    """Run the gate, so that no earlier run's files can pass for those of this one.

    They are replaced before it starts, since a run that is killed has no later chance.
    """
    if junit:
        require_output(junit, "JUnit XML")
    if report:
        require_writable(report, stored="gate")
    junit = junit if junit and junit.is_file() else None
    report = report if report and (report / PAGE).is_file() else None
    _write(GateResult((), 0, error="it was stopped, or is still running"), junit, report)
    try:
        return run()
    except InputError as error:
        with suppress(InputError):  # the first cause matters more
            write_outputs(GateResult((), 0, error=str(error)), junit, report, warn)
        raise


def write_outputs(
    result: GateResult, junit: Path | None, report: Path | None, warn: Callable[[str], None]
) -> None:
    """Write the files that were asked for, and add to GitHub's step summary if there is one."""
    _write(result, junit, report)
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with open(path, "ab") as file:
                file.write(to_markdown(result, SUMMARY_BYTES - file.tell()).encode())
        except OSError as error:
            warn(f"cannot write the step summary {path}: {error.strerror}")


def _write(result: GateResult, junit: Path | None, report: Path | None) -> None:
    if junit:
        write_file(junit, to_junit(result))
    if report:
        from .gate_page import write_gate_report

        write_gate_report(result, report, sys.argv[1:] if sys.argv[1:2] == ["gate"] else ())
