"""The gate's results as lines of text, for terminals, pytest and CI services."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ..base.terminal import wrapped
from ..base.text import counted, decimal
from .results import CheckResult, Counterexample, GateResult, LabelCount, Status, SubjectResult
from .roles import ROLES

Line = tuple[str, str, str]
"""A beginning, the status or the style that colours it, and the rest."""

_SHOWN_ROWS, _SHOWN_CELLS, _SHOWN_SNIPPET = 16, 32, 2500


def result_lines(result: GateResult) -> Iterator[Line]:
    """All that the command prints."""
    for subject in result.subjects:
        yield f"{subject.name} as {subject.role}", "bold", f", {counted(subject.runs, 'run')}"
        for source in subject.read:
            yield from _plain(wrapped(source, "  read    "))
        yield from _check_lines(subject, brief=len(result.subjects) > 1)
        if subject.labels:
            yield from _plain(["", *(f"  {line}" for line in label_lines(subject.labels))])
        yield from _plain([""])
    for subject in result.subjects:
        for check in subject.checks:
            if check.status == "failed" and check.counterexample:
                yield "FAILED", "failed", f" {subject.name} as {subject.role}"
                yield from _plain([*failure_lines(check), ""])
    yield summary(result), result.shown_status, ""
    for sentence in unchecked(result):
        yield from _plain(wrapped(sentence, ""))


def _plain(texts: Sequence[str]) -> Iterator[Line]:
    return (("", "", text) for text in texts)


def _check_lines(subject: SubjectResult, *, brief: bool) -> Iterator[Line]:
    """Checks with nothing of their own to say share a line."""
    known = ROLES[subject.role].checks
    plain = [c for c in subject.checks if brief and c.message == known[c.name].asks]
    unjudged = [c for c in subject.checks if c.message.startswith("not judged")]
    shown = [c for c in subject.checks if c not in plain + unjudged]
    if plain:
        shown.insert(0, replace(plain[0], name="", message=", ".join(c.name for c in plain)))
    if unjudged:
        names = ", ".join(check.name for check in unjudged)
        shown.append(replace(unjudged[0], name="", message=f"{unjudged[0].message}: {names}"))
    for check in shown:
        status = f"  {check.status:<7} "
        first, *rest = wrapped(check.message, status + (f"{check.name:<17}" if check.name else ""))
        yield status, check.status, first[len(status) :]
        yield from _plain(rest)


def summary(result: GateResult) -> str:
    """The totals, on one line."""
    if result.error:
        return f"The run did not finish, and has no verdict: {result.error}"
    statuses = Counter[str](check.status for subject in result.subjects for check in subject.checks)
    order = ("failed", "inconclusive", "waived", "passed")
    outcomes = ", ".join(f"{statuses[status]} {status}" for status in order if statuses[status])
    sizes = (len(result.subjects), "subject"), (result.checks, "check"), (result.runs, "run")
    return f"{', '.join(counted(*size) for size in sizes)}: {outcomes}"


def unchecked(result: GateResult) -> list[str]:
    """What the totals do not cover. Among several subjects, each sentence names its own."""
    names: dict[str, list[str]] = {}
    for subject in result.subjects:
        if subject.unchecked:
            names.setdefault(subject.unchecked, []).append(subject.name)
    several = len(result.subjects) > 1
    return [f"{', '.join(own)}: " * several + sentence for sentence, own in names.items()]


def headline(status: Status) -> str:
    """A ``shown_status`` in words."""
    return "passed, with waived checks" if status == "waived" else status


def figure(number: Fraction | None) -> str:
    """A label count for a table.

    >>> figure(Fraction(115, 24)), figure(Fraction(52141, 2)), figure(None)
    ('4.792', '26,070', '-')
    """
    if number is None:
        return "-"
    return f"{round(number):,}" if number >= 1000 else decimal(number, 4)


def label_rows(labels: Sequence[LabelCount]) -> list[list[str]]:
    """The table of label counts, headings first. Columns with nothing in them are left out."""
    columns = [
        name
        for name in ("mean", "worst", "baseline", "optimum", "random")
        if any(getattr(count, name) is not None for count in labels)
    ]
    rows = [[c.instance, *(figure(getattr(c, name)) for name in columns)] for c in labels]
    return [["labels on", *columns], *rows]


def label_notes(labels: Sequence[LabelCount]) -> list[str]:
    """How to read the table."""
    notes = [note for count in labels for note in count.note.split("; ") if note]
    if sampled := [count.runs for count in labels if count.worst is None]:
        notes.insert(
            0, f"mean: over {'at least ' * (len(set(sampled)) > 1)}{min(sampled)} seeded runs"
        )
    return list(dict.fromkeys(notes))


def label_lines(labels: Sequence[LabelCount]) -> list[str]:
    """The table of label counts, aligned."""
    rows = label_rows(labels)
    widths = [max(len(cell) for cell in column) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
    return lines + [f"({note})" for note in label_notes(labels)]


def failure_lines(check: CheckResult) -> list[str]:
    """A check's message, and all of its counterexample."""
    lines = wrapped(check.message, f"{check.name}: ")
    example = check.counterexample
    if example is None:
        return lines
    lines += ["", *_block(example.layout.symbol, _table(example))]
    for name, text in example.facts:
        lines += wrapped(
            text if len(text) <= 280 else text[:276].rsplit(" ", 1)[0] + " ...", f"  {name:<10}"
        )
    lines += _block("trace", example.trace)
    lines += wrapped(example.expected, "  expected  ")
    lines += _block("printed", example.printed.splitlines()[-5:])
    if example.path:
        lines += _block("replay", [f"labelproof gate --replay {shlex.quote(example.path)}"])
    if len(example.snippet) > _SHOWN_SNIPPET:
        return [*lines, "", "The snippet is long: --format json and --report have it."]
    return [*lines, "", "# To see it again:", *example.snippet.splitlines()]


def _block(name: str, lines: Sequence[str]) -> list[str]:
    return [f"  {name if index == 0 else '':<10}{line}" for index, line in enumerate(lines)]


def _table(example: Counterexample) -> list[str]:
    if not example.table:
        return []
    rows, columns = len(example.table), len(example.table[0])
    shown = list(range(rows))
    if rows > _SHOWN_ROWS:
        shown = sorted({0, 1, 2, example.target or 0, rows - 1})
    cells = {row: [f"{cell:g}" for cell in example.table[row][:_SHOWN_CELLS]] for row in shown}
    width = max(len(cell) for row in cells.values() for cell in row)
    lines = [
        f"{row:>{len(str(rows - 1))}}: {' '.join(cell.rjust(width) for cell in cells[row])}"
        for row in shown
    ]
    if rows > _SHOWN_ROWS or columns > _SHOWN_CELLS:
        lines.append(f"(part of {counted(rows, 'row')} by {counted(columns, 'column')})")
    return lines
