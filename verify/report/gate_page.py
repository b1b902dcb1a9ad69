"""A run of the gate as a folder with one HTML page."""

import math
import os
import re
import shlex
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup, escape

from ..base.files import dump_json, write_files
from ..base.text import visible
from ..gate.checks.paired import FAILS_WITHIN_TOLERANCE, PASSES_AT_THRICE
from ..gate.results import Comparison, GateResult, LabelCount, SubjectResult
from ..gate.roles import ROLES
from ..gate.terminal import figure, headline, summary, unchecked
from .gate_formats import charts, to_json, to_junit, to_markdown
from .pages import render
from .proof.folder import JUNIT, PAGE, REPORT, RESULTS

MAX_ROWS, MAX_COLUMNS, MAX_TRACE = 24, 32, 200
"""How much of a counterexample the page shows. Its saved file holds all of it."""

SERIES = {"mean": "●", "baseline": "◇", "optimum": "|", "random": "✕"}
"""The counts that are drawn for each instance, and their marks."""


@dataclass(frozen=True)
class _Scale:
    """A logarithmic axis between two powers of ten."""

    low: int
    high: int

    def place(self, count: Fraction | int) -> str:
        """A count's distance from the left end, for CSS. No labels at all stand at that end."""
        power = math.log10(count) if count > 0 else self.low
        return f"{100 * (power - self.low) / (self.high - self.low):.1f}%"

    @property
    def ticks(self) -> list[Fraction]:
        """At most five powers of ten."""
        stride = math.ceil((self.high - self.low) / 4)
        return [Fraction(10) ** power for power in range(self.low, self.high + 1, stride)]


class _Figure(NamedTuple):
    path: str
    svg: str
    inline: Markup
    title: str
    caption: str
    comparison: Comparison | None
    reading: str
    """One point of the comparison, in words."""


def write_gate_report(
    result: GateResult, folder: str | os.PathLike[str], arguments: Sequence[str] = ()
) -> Path:
    """Write the gate's results as HTML, Markdown, JSON and JUnit. Return the page's path.

    ``arguments`` are those of the command that ran.
    """
    figures = [_figures(subject, number) for number, subject in enumerate(result.subjects, start=1)]
    page = render(
        "gate.html",
        result=result,
        summary=summary(result),
        unchecked=unchecked(result),
        headline=headline,
        figures=lambda subject: figures[result.subjects.index(subject)],
        scale=_scale,
        amount=figure,
        shown=_shown,
        mentioned=_mentioned,
        rule=lambda subject, check: ROLES[subject.role].checks[check.name].asks,
        repeating=lambda one: _repeating(arguments, one, len(result.subjects)),
        SURE=f"{1 - FAILS_WITHIN_TOLERANCE - PASSES_AT_THRICE:.1%}",
        MAX_ROWS=MAX_ROWS,
        SERIES=SERIES,
        MAX_COLUMNS=MAX_COLUMNS,
        MAX_TRACE=MAX_TRACE,
    )
    files = {
        PAGE: page,
        REPORT: to_markdown(result),
        RESULTS: dump_json(to_json(result)),
        JUNIT: to_junit(result),
        **{one.path: one.svg for own in figures for one in own},
    }
    write_files({Path(folder) / name: content for name, content in files.items()})
    for stale in Path(folder).glob("figures/chart-*-*.svg"):  # it would pass for one of this run
        if f"figures/{stale.name}" not in files:
            with suppress(OSError):
                stale.unlink()
    return Path(folder) / PAGE


def _figures(subject: SubjectResult, number: int) -> list[_Figure]:
    figures = []
    compared = [one for one in subject.curves if one.chart]  # their charts come first
    for index, (chart, sentence) in enumerate(charts(subject), start=1):
        from .figures.bands import chart_svg, worked_reading
        from .figures.canvas import themed

        # Letters, since the ids inside a figure are made from those of its title.
        tag = f"{number}-{index}".translate(str.maketrans("0123456789", "abcdefghij"))
        comparison = compared[index - 1] if index <= len(compared) else None
        reading = worked_reading(chart) if comparison else None
        svg = chart_svg(chart, f"Chart {tag}", reading)
        title = f"<title>{escape(visible(chart.title))}: {chart.y_label}</title>"
        svg = svg.replace(f"<title>Chart {tag}</title>", title)
        path = f"figures/chart-{number}-{index}.svg"
        words = ""
        if reading:
            words = (
                f"At the two dots, the mean {chart.y_label} reaches {reading.score:g}. "
                f"{chart.series[0].name} gets there with {reading.subject:,.0f} labels, and "
                f"{chart.series[1].name} with {reading.reference:,.0f}. "
                "The verdict averages this comparison over the whole curve."
            )
        texts = chart.title, sentence + chart.caption
        figures.append(_Figure(path, svg, Markup(themed(svg)), *texts, comparison, words))
    return figures


def _scale(labels: Sequence[LabelCount]) -> _Scale:
    counts = [getattr(count, name) for count in labels for name in SERIES]
    powers = [math.log10(count) for count in counts if count] or [0]
    low = math.floor(min(powers))
    return _Scale(low, max(math.ceil(max(powers)), low + 1))


def _repeating(arguments: Sequence[str], one: Comparison, subjects: int) -> str:
    """The command, with the very commit where a branch may since have moved."""
    words = list(arguments)
    if words and one.commit and subjects == 1:
        pinned = f"git:{one.commit}"
        words = [pinned if word == one.against else word for word in words]
        words += [] if pinned in words else ["--against", pinned]
    return shlex.join(["labelproof", *words]) if words else ""


def _mentioned(noun: str, text: str) -> set[int]:
    """The rows or columns that a message is about.

    >>> sorted(_mentioned("row", "it returned row 70 for point 3, with rows 0, 1 and 2 left"))
    [0, 1, 2, 70]
    """
    lists = re.findall(rf"\b{re.escape(noun)}s? (\d+(?:(?:, | and | or )\d+)*)", text)
    return {int(number) for one in lists for number in re.findall(r"\d+", one)}


def _shown(count: int, most: int, wanted: Collection[int | None]) -> list[int]:
    """The first rows or columns of a table, and always those that are wanted."""
    return [at for at in range(count) if at < most or at in wanted]
