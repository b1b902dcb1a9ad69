"""The results of ``check`` for machines."""

from typing import Literal

from ..steps.result import PaperResult
from ..steps.terminal import details
from .junit import Case, junit_xml

REPORT_FILES = {"index.html": "page", "check.json": "paper check"}
"""The files of ``--report``, and their kinds."""

_OUTCOMES: dict[str, Literal["passed", "failure"]] = {"proved": "passed", "suspect": "failure"}


def junit(result: PaperResult) -> str:
    """A test for each step. One that is neither proved nor suspect is skipped, with its reason."""
    cases = [
        Case(
            step.proof,
            f"{step.file}:{step.line}",
            _OUTCOMES.get(step.status, "skipped"),
            f"{step.verdict}: {step.reason}".removesuffix(": "),
            "\n".join(details(step)),
            step.seconds,
        )
        for step in result.steps
    ]
    return junit_xml("labelproof check", cases)
