"""The gate's results for machines: JSON, JUnit, and GitHub's step summary."""

import json
import re
from dataclasses import asdict
from fractions import Fraction
from itertools import cycle
from typing import Any, Literal

from ..base.text import markdown, visible
from ..gate.results import Chart, CheckResult, GateResult, LabelCount, Series, SubjectResult
from ..gate.terminal import failure_lines, headline, label_notes, label_rows, summary, unchecked
from ..gate.verdicts import EFFICIENCY
from .junit import Case, junit_xml

SUMMARY_BYTES = 900_000
"""GitHub silently drops a step summary of over 1 MiB."""

_POINTS = 16
_COLOURS = (
    ("blue", "#1b6fd0", "#a9c9ee"),
    ("orange", "#d9660f", "#f2c7a5"),
    ("green", "#1f8a4c", "#a8d8bb"),
    ("violet", "#8257d6", "#cdbcee"),
)


def to_json(result: GateResult) -> dict[str, Any]:
    """The document that ``--format json`` prints."""
    return {
        "kind": "gate",
        "ok": result.ok,
        "status": result.status,
        "error": result.error,
        "seed": result.seed,
        "checks": result.checks,
        "runs": result.runs,
        "subjects": [
            {
                "name": subject.name,
                "role": subject.role,
                "ok": subject.ok,
                "unchecked": subject.unchecked or None,
                "runs": subject.runs,
                "read": list(subject.read),
                "labels": [_labels_json(count) for count in subject.labels],
                "curves": [asdict(one) for one in subject.curves],
                "charts": [asdict(one) for one in subject.charts],
                "checks": [_check_json(check) for check in subject.checks],
            }
            for subject in result.subjects
        ],
    }


def _labels_json(count: LabelCount) -> dict[str, Any]:
    return {k: str(v) if isinstance(v, Fraction) else v for k, v in asdict(count).items()}


def _check_json(check: CheckResult) -> dict[str, Any]:
    values = {**vars(check)}
    del values["seconds"]  # so that the same run gives the same document
    if example := check.counterexample:
        values["counterexample"] = {
            **example.document,
            "table": example.table,
            "target": example.target,
            "seed": example.document["case"]["seed"],
            **{name: getattr(example, name) for name in ("trace", "printed", "snippet", "path")},
        }
    return values


def to_junit(result: GateResult) -> str:
    """One test for each check. One that only follows from a failure is skipped, as is a gap."""
    cases = [Case("labelproof gate", "the run", "error", summary(result))] if result.error else []
    for subject in result.subjects:
        title = f"{subject.name} as {subject.role}"
        for check in subject.checks:
            outcome: Literal["passed", "failure", "error", "skipped"] = "error"
            if check.status in ("passed", "failed"):
                outcome = "passed" if check.status == "passed" else "failure"
            elif check.status == "waived" or (check.blocked_by and subject.status == "failed"):
                outcome = "skipped"
            details = "\n".join([*failure_lines(check), f"# {check.runs:,} runs"])
            name = f"{title}: {check.name}"
            cases.append(Case(title, name, outcome, check.message, details, check.seconds))
        if subject.unchecked:
            cases.append(Case(title, f"{title}: {EFFICIENCY}", "skipped", subject.unchecked))
    return junit_xml("labelproof gate", cases)


def to_markdown(result: GateResult, room: int = SUMMARY_BYTES) -> str:
    """The step summary, with failing subjects first, in at most ``room`` bytes."""
    totals = markdown(summary(result)) if result.error else summary(result)
    text = f"## labelproof gate: {headline(result.shown_status)}\n\n{totals}\n"
    text += "".join(f"\n{markdown(sentence)}\n" for sentence in unchecked(result))
    rest = "\nThe rest does not fit here: see the log.\n"
    for subject in sorted(result.subjects, key=lambda subject: subject.ok):
        rows = [[c.name, c.status, f"{c.runs:,}", c.message] for c in subject.checks]
        title = f"{markdown(subject.name)} as {subject.role}: {headline(subject.shown_status)}"
        lines = ["", f"### {title}", ""]
        lines += [line for source in subject.read for line in (f"Read {markdown(source)}.", "")]
        lines += _table([["check", "status", "runs", "message"], *rows])
        if subject.labels:
            lines += ["", *_table(label_rows(subject.labels))]
            lines += ["", markdown("; ".join(label_notes(subject.labels)))]
        for chart, sentence in charts(subject):
            lines += ["", *_chart(chart, sentence)]
        for check in subject.checks:
            if check.status == "failed" and check.counterexample:
                lines += ["", _fenced(visible("\n".join(failure_lines(check))))]
        part = "\n".join(lines) + "\n"
        if len((text + part + rest).encode()) > room:
            return text + rest
        text += part
    return text


def charts(subject: SubjectResult) -> list[tuple[Chart, str]]:
    """Each chart of a subject, with the sentence that it stands for."""
    compared = [(one.chart, f"It {one.message}. ") for one in subject.curves if one.chart]
    return compared + [(chart, "") for chart in subject.charts]


def _chart(chart: Chart, sentence: str) -> list[str]:
    """A step summary takes no image, but it draws Mermaid. The numbers are folded below."""
    count = len(chart.x)
    shown = sorted({round(step * (count - 1) / (_POINTS - 1)) for step in range(_POINTS)})
    drawn, palette, key = [], [], []
    for series, (word, strong, faint) in zip(chart.series, cycle(_COLOURS)):
        key.append(f"{word.capitalize()} is {markdown(series.name)}.")
        for line, colour in ((series.lower, faint), (series.upper, faint), (series.y, strong)):
            if line:
                drawn.append(f"    line [{', '.join(f'{line[at]:.4f}' for at in shown)}]")
                palette.append(colour)
    theme = {"themeVariables": {"xyChart": {"plotColorPalette": ", ".join(palette)}}}
    places = ", ".join(f'"{chart.x[at]:g}"' for at in shown)
    rows = [[f"{chart.x[at]:g}", *(_cell(one, at) for one in chart.series)] for at in shown]
    return [
        *("```mermaid", f"%%{{init: {json.dumps(theme)}}}%%", "xychart-beta"),
        *(
            f'    x-axis "{chart.x_label}" [{places}]',
            f'    y-axis "{chart.y_label}"',
            *drawn,
            "```",
        ),
        *("", f"**{markdown(chart.title)}.** {markdown(sentence + chart.caption)} {' '.join(key)}"),
        *("", "<details><summary>The numbers</summary>", ""),
        *_table([[chart.x_label, *(series.name for series in chart.series)], *rows]),
        *("", "</details>"),
    ]


def _cell(series: Series, at: int) -> str:
    band = f" ({_short(series.lower[at])} to {_short(series.upper[at])})" if series.lower else ""
    return _short(series.y[at]) + band


def _short(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def _table(rows: list[list[str]]) -> list[str]:
    lines = [f"| {' | '.join(markdown(cell) for cell in row)} |" for row in rows]
    return [lines[0], "|" + "---|" * len(rows[0]), *lines[1:]]


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
