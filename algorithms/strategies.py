"""Hypothesis strategies for problems and their parts.

They shrink towards few rows, few points, zeros and equal weights. They reach one row, repeated
rows and columns, constant columns, ties and near-ties, weights from 1e-12 to 1, and rows that
disagree only on points of mass 0.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from hypothesis import strategies as st

from .errors import bad, whole
from .problem import Problem, row_codes

MAX_CELLS = 4096
"""The largest table that can be asked for. Hypothesis limits the size of one example."""

# A value is drawn as a byte, which picks from a palette that the whole list shares. So a list is
# all equal, or all small, or wildly uneven, far more often than independent values would be.
_WEIGHTS: tuple[Sequence[int], ...] = (
    [1],
    range(1, 7),
    [1, 10**12, 2, 10**12 - 1, 10**6, 10**3, 10**9, 10**6 + 1, 3],
    range(1, 101),
    [1, 10**12],
)
_MASSES = (*_WEIGHTS, [1, 0, 2])
_UNDISPUTED = [0, 1]  # mass only where all rows agree, so that Δ(V) = 0
_CLASSES = (range(2), range(3), range(256))
_CHANCES = (
    [Fraction(chance) for chance in ("0", "1")],
    [Fraction(chance) for chance in ("0", "1", "1/2", "1/4", "3/4", "1/10", "9/10")],
    [Fraction(percent, 100) for percent in range(101)],
    [Fraction(chance) for chance in ("1/2", "1e-12", "0.999999999999", "0.45", "0.55")],
)


def priors(n: int) -> st.SearchStrategy[list[Fraction]]:
    """n positive chances that sum to 1. The least is at least 1e-12 times the greatest."""
    return _lists(_WEIGHTS, _size("n", n)).map(_normalised)


def costs(m: int) -> st.SearchStrategy[list[Fraction]]:
    """m prices: whole numbers up to 100, or fractions from 1e-12 to 1."""
    return _lists(_WEIGHTS, _size("m", m)).map(_prices)


def marginals(m: int) -> st.SearchStrategy[list[Fraction]]:
    """m chances that sum to 1. Some may be 0."""
    return _lists(_MASSES, _size("m", m)).map(_normalised)


def label_laws(m: int) -> st.SearchStrategy[list[Fraction]]:
    """For each of m points, the chance of label 1. They include 0, ½, 1 and 1e-12."""
    return _laws(_size("m", m))


def classes(table: Any) -> st.SearchStrategy[list[int]]:
    """A class for each row of ``table``, numbered from 0. Identical rows share one."""
    codes = row_codes(Problem(table).table).tolist()
    labels = _lists(_CLASSES, _size("len(table)", len(codes)))
    return labels.map(lambda drawn: _numbered(codes, drawn))


def tables(
    *,
    min_rows: int = 1,
    max_rows: int = 8,
    max_points: int = 6,
    outcomes: int = 2,
    distinct: bool = False,
) -> st.SearchStrategy[list[list[int]]]:
    """Tables as lists of rows, with codes below ``outcomes``, and no row twice if ``distinct``."""
    return _tables(min_rows, max_rows, max_points, outcomes, distinct).map(lambda drawn: drawn[0])


def problems(
    *,
    min_rows: int = 1,
    max_rows: int = 8,
    max_points: int = 6,
    outcomes: int = 2,
    distinct: bool = False,
    priors: bool = True,
    costs: bool = False,
    classes: bool = False,
    marginals: bool = False,
) -> st.SearchStrategy[Problem]:
    """Problems over `tables`. Each flag that is set lets that part differ from its default."""
    shapes = _tables(min_rows, max_rows, max_points, outcomes, distinct)
    weights, numberings = st.sampled_from(_WEIGHTS), st.sampled_from(_CLASSES)
    masses = st.sampled_from([*_MASSES, _UNDISPUTED])

    @st.composite
    def problem(draw: st.DrawFn) -> Problem:
        prior_palette = draw(weights) if priors else [1]
        cost_palette = draw(weights) if costs else [1]
        mass_palette = draw(masses) if marginals else [1]
        class_palette = draw(numberings) if classes else [0]
        table, row_tags, point_tags = draw(shapes)
        prior = _picked(prior_palette, [tag[0] for tag in row_tags])
        labels = _picked(class_palette, [tag[1] for tag in row_tags])
        prices = _prices(_picked(cost_palette, [tag[0] for tag in point_tags]))
        marginal = _picked(mass_palette, [tag[1] for tag in point_tags])
        if mass_palette is _UNDISPUTED:
            marginal = [int(len(set(column)) == 1) for column in zip(*table, strict=True)]
        # A part that equals its default is left out, so that the problem prints briefly.
        return Problem(
            table,
            prior=prior if len(set(prior)) > 1 else None,
            costs=prices if set(prices) != {1} else None,
            classes=_numbered(table, labels) if classes else None,
            marginal=marginal if len(set(marginal)) > 1 else None,
        )

    return problem()


def _tables(
    min_rows: int, max_rows: int, max_points: int, outcomes: int, distinct: bool
) -> st.SearchStrategy[tuple[list[list[int]], list[bytes], list[bytes]]]:
    """A table, and two spare bytes for each row and each point.

    A row's weight and class come from its own bytes, so shrinking can delete it whole.
    """
    min_rows = whole("min_rows", min_rows, least=1)
    max_rows = whole("max_rows", max_rows, least=min_rows, most=256)
    max_points = whole("max_points", max_points, least=1, most=min(256, MAX_CELLS // max_rows))
    outcomes = whole("outcomes", outcomes, least=2, most=256)
    min_points = 1
    while distinct and outcomes**min_points < min_rows:
        min_points += 1
    if min_points > max_points:
        raise bad("max_points", max_points, f"at least {min_points} for {min_rows} distinct rows")

    widths, heights = st.integers(min_points, max_points), st.integers(min_rows, max_rows)
    tags, lines = _bytes(3 * max_points), _bytes(max_points + 3)

    @st.composite
    def table(draw: st.DrawFn) -> tuple[list[list[int]], list[bytes], list[bytes]]:
        width, height = _length(draw, widths), _length(draw, heights)
        point_tags = draw(tags)
        drawn = [draw(lines) for _ in range(height)]
        points = _kept(point_tags[2 : 3 * width : 3], min_points)
        records = [drawn[row] for row in _kept([record[-3] for record in drawn], min_rows)]
        if distinct:
            records = records[: outcomes ** len(points)]
        rows: list[list[int]] = []
        for record in records:
            row = [record[point] % outcomes for point in points]
            while distinct and row in rows:
                row = _successor(row, outcomes)
            rows.append(row)
        return rows, [record[-2:] for record in records], [point_tags[3 * x :][:2] for x in points]

    return table()


def _length(draw: st.DrawFn, lengths: st.SearchStrategy[int]) -> int:
    """The greater of two draws, since larger tables show more and shrinking finds the small."""
    return max(draw(lengths), draw(lengths))


def _kept(marks: Sequence[int], least: int) -> list[int]:
    """The places not marked 0, so that shrinking can delete any row or point."""
    places = [place for place, mark in enumerate(marks) if mark]
    return places if len(places) >= least else list(range(least))


def _successor(row: list[int], outcomes: int) -> list[int]:
    """The next row when counting, with the first point as the lowest digit."""
    number = 1 + sum(cell * outcomes**point for point, cell in enumerate(row))
    return [number // outcomes**point % outcomes for point in range(len(row))]


def _size(name: str, count: int) -> int:
    return whole(name, count, least=1, most=MAX_CELLS)


def _bytes(count: int) -> st.SearchStrategy[bytes]:
    return st.binary(min_size=count, max_size=count)


def _lists(palettes: Sequence[Sequence[Any]], count: int) -> st.SearchStrategy[list[Any]]:
    return st.builds(_picked, st.sampled_from(palettes), _bytes(count))


@lru_cache(maxsize=64)
def _laws(count: int) -> st.SearchStrategy[list[Fraction]]:
    """They are kept, since one is asked for inside each draw of a problem with its law."""
    return _lists(_CHANCES, count)


def _picked(palette: Sequence[Any], picks: Iterable[int]) -> list[Any]:
    return [palette[pick % len(palette)] for pick in picks]


def _numbered(rows: list[Any], labels: list[int]) -> list[int]:
    """Each row takes the label of its first copy, and the labels are numbered from 0."""
    shared = [labels[rows.index(row)] for row in rows]
    order = list(dict.fromkeys(shared))
    return [order.index(label) for label in shared]


def _prices(weights: list[int]) -> list[Fraction]:
    return [Fraction(weight, 1 if max(weights) <= 100 else 10**12) for weight in weights]


def _normalised(weights: list[int]) -> list[Fraction]:
    total = sum(weights)
    return [Fraction(w, total) if total else Fraction(1, len(weights)) for w in weights]
