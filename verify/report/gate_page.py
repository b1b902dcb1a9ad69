"""A run of the gate as a folder with one HTML page."""

import math
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup, escape

from ..base.files import dump_json, write_files
from ..base.text import visible
from ..gate.results import GateResult, LabelCount, SubjectResult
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


def write_gate_report(result: GateResult, folder: str | os.PathLike[str]) -> Path:
    """Write the gate's results as HTML, Markdown, JSON and JUnit. Return the page's path."""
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
        shown_rows=_shown_rows,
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
    for index, (chart, sentence) in enumerate(charts(subject), start=1):
        from .figures.bands import chart_svg
        from .figures.canvas import themed

        # Letters, since the ids inside a figure are made from those of its title.
        tag = f"{number}-{index}".translate(str.maketrans("0123456789", "abcdefghij"))
        svg = chart_svg(chart, f"Chart {tag}")
        title = f"<title>{escape(visible(chart.title))}: {chart.y_label}</title>"
        svg = svg.replace(f"<title>Chart {tag}</title>", title)
        path = f"figures/chart-{number}-{index}.svg"
        figures.append(
            _Figure(path, svg, Markup(themed(svg)), chart.title, sentence + chart.caption)
        )
    return figures


def _scale(labels: Sequence[LabelCount]) -> _Scale:
    counts = [getattr(count, name) for count in labels for name in SERIES]
    powers = [math.log10(count) for count in counts if count] or [0]
    low = math.floor(min(powers))
    return _Scale(low, max(math.ceil(max(powers)), low + 1))


def _shown_rows(rows: int, target: int | None) -> list[int]:
    """The first rows of a table, and always its target."""
    first = list(range(min(rows, MAX_ROWS)))
    return [*first, target] if target is not None and len(first) <= target < rows else first
