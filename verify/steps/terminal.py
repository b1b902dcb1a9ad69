"""The steps of a paper as lines for a terminal, and as annotations for GitHub."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..base.terminal import wrapped
from ..base.text import visible
from .result import CheckedStep, PaperResult

Line = tuple[str | tuple[str, str], ...]
"""Parts of a line. A pair is a text, and the status whose style it has."""

_ADVICE = (
    "If a suspect step is right, write '% labelproof: given CONDITION' above it,",
    "or '% labelproof: accept REASON' on its line.",
)


def lines(result: PaperResult, *, every_step: bool = False) -> Iterator[Line]:
    """The suspect steps, then those that rest on them or need conventions, then the counts."""
    for step in result.steps if every_step else result.suspects:
        yield (f"{step.file}:{step.line}  ", (step.status, step.status), f"  in {step.proof}")
        yield from ((line,) for line in details(step))
        yield ("",)
    brief = [] if every_step else [step for step in result.steps if step.status == "proved"]
    brief = [step for step in brief if step.needs or step.rests_on]
    for step in brief:
        rest = step.verdict.removeprefix("proved") + f"; {step.reason}" * bool(step.rests_on)
        yield (f"{step.file}:{step.line}  ", ("proved", "proved"), rest)
    if brief:
        yield ("",)
    if result.suspects:
        yield from ((line,) for line in _ADVICE)
    yield (result.summary,)


def details(step: CheckedStep) -> list[str]:
    """The step's source, and what was found."""
    rows = (wrapped(text, f"  {label:8}", width=100) for label, text in step.rows())
    return [f"    {step.text}", *(line for row in rows for line in row)]


def annotations(result: PaperResult) -> Iterator[str]:
    """GitHub's commands that mark each suspect step in the changes of a pull request."""
    top = os.environ.get("GITHUB_WORKSPACE") or os.curdir
    for step in result.suspects:
        path = Path(os.path.relpath(Path(result.path).parent / step.file, top)).as_posix()
        file, title = (_escaped(t, ":,") for t in (path, f"Suspect step in {step.proof}"))
        message = "\n".join(f"{label}: {text}" for label, text in step.rows())
        yield f"::error file={file},line={step.line},title={title}::{_escaped(message)}"


def _escaped(text: str, also: str = "") -> str:
    special = f"%\r\n{also}"
    escaped = "".join(f"%{ord(c):02X}" if c in special else c for c in visible(text))
    return escaped.replace("##[", "## [")
