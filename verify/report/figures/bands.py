"""A chart of the gate: lines, each with its band."""

import warnings
from itertools import cycle
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ...base.text import visible
from ...gate.results import Chart
from .canvas import BLUE, GREEN, INK, ORANGE, VIOLET, draw

_STYLES = ((BLUE, "-"), (ORANGE, "--"), (GREEN, "-."), (VIOLET, ":"))
_LONGEST_NAME = 44


class Reading(NamedTuple):
    """A score, and the labels with which the subject and the reference first reach it."""

    score: float
    subject: float
    reference: float


def worked_reading(chart: Chart) -> Reading | None:
    """Read two learning curves near the best score that both reach, if both rise to it."""
    lines = [np.maximum.accumulate(series.y) for series in chart.series]
    low, high = max(line[0] for line in lines), min(line[-1] for line in lines)
    score = round(float(low + 0.8 * (high - low)), 2)
    if chart.x_label != "labels" or not low < score <= high:
        return None
    places = []
    for series, line in zip(chart.series, lines, strict=True):
        after = int(np.searchsorted(line, score))
        step = slice(after - 1, after + 1)
        places.append(float(np.interp(score, series.y[step], chart.x[step])))
    return Reading(score, *places)


def chart_svg(chart: Chart, title: str, reading: Reading | None = None) -> str:
    """The chart as a file of its own. ``title`` must differ among the charts of a page."""

    def paint(axes: Axes) -> str:
        lines = []
        for series, (colour, dashes) in zip(chart.series, cycle(_STYLES)):
            lines += axes.plot(chart.x, series.y, dashes, color=colour)
            if series.lower:
                band = series.lower, series.upper
                axes.fill_between(chart.x, *band, color=colour, alpha=0.18, linewidth=0)
        axes.set(xlabel=chart.x_label, ylabel=chart.y_label, xlim=(0, chart.x[-1]))
        if chart.logarithmic:
            axes.set_yscale("log")
            axes.yaxis.set_major_formatter("{x:,.0f}")
            axes.minorticks_off()
        if reading:
            _mark(axes, reading)
        axes.legend(lines, [_short(series.name) for series in chart.series], loc="best")
        return ""

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the viewer's fonts draw the text
        return draw(title, paint)[0]


def _mark(axes: Axes, reading: Reading) -> None:
    score, *places = reading
    axes.plot(places, [score, score], "o:", color=INK, linewidth=1.2)
    sides = zip(sorted(places), ((-4, 6), (4, -14)), ("right", "left"), strict=True)
    for place, offset, side in sides:
        text = f"{place:,.0f} labels"
        axes.annotate(text, (place, score), xytext=offset, textcoords="offset points", ha=side)


def _short(name: str) -> str:
    name = " ".join(visible(name).split())
    return name if len(name) <= _LONGEST_NAME else "…" + name[1 - _LONGEST_NAME :]
