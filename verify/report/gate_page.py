"""A run of the gate as one HTML file."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from ..files import write_file
from ..gate.results import GateResult, LabelCount
from ..text import decimal
from .folder import PAGE
from .pages import render

MAX_ROWS, MAX_COLUMNS, MAX_TRACE = 24, 32, 200
"""How much of a counterexample the page shows. Its saved file holds all of it."""

SERIES = {"mean": "●", "baseline": "◇", "optimum": "▮", "random": "✕"}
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


def write_gate_report(result: GateResult, folder: str | os.PathLike[str]) -> Path:
    """Write the gate's results as ``folder``/index.html, and return that path."""
    page = render(
        "gate.html",
        result=result,
        scale=_scale,
        amount=_amount,
        shown_rows=_shown_rows,
        SERIES=SERIES,
        MAX_COLUMNS=MAX_COLUMNS,
        MAX_TRACE=MAX_TRACE,
    )
    write_file(Path(folder) / PAGE, page)
    return Path(folder) / PAGE


def _scale(labels: Sequence[LabelCount]) -> _Scale:
    counts = [getattr(count, name) for count in labels for name in SERIES]
    powers = [math.log10(count) for count in counts if count] or [0]
    low = math.floor(min(powers))
    return _Scale(low, max(math.ceil(max(powers)), low + 1))


def _amount(count: Fraction | None) -> str:
    if count is None:
        return "–"
    return f"{round(count):,}" if 1000 <= count < 10**7 else decimal(count, 4)


def _shown_rows(rows: int, target: int | None) -> list[int]:
    """The first rows of a table, and always its target."""
    first = list(range(min(rows, MAX_ROWS)))
    return [*first, target] if target is not None and len(first) <= target < rows else first
