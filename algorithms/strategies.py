"""Hypothesis strategies for problems and their parts.

They shrink towards few rows, few points, zeros and equal weights. They reach one row, repeated
rows and columns, constant columns, ties and near-ties, weights from 1e-12 to 1, and classes that
disagree only on points of mass 0.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from .errors import bad, whole
from .problem import MAX_OUTCOME, Problem, row_codes

_SMALL = st.integers(1, 6)
_DECADES = st.sampled_from([1, 10**12, 2, 10**12 - 1, 10**6, 10**3, 10**9, 10**6 + 1, 3])
_CHANCES = st.sampled_from(
    [Fraction(text) for text in ("0", "1", "1/2", "1/4", "3/4", "1/10", "9/10", "9/20", "11/20")]
    + [Fraction(1, 10**12), 1 - Fraction(1, 10**12)]
)


def tables(
    *,
    min_rows: int = 1,
    max_rows: int = 8,
    max_points: int = 6,
    outcomes: int = 2,
    distinct: bool = False,
) -> st.SearchStrategy[list[list[int]]]:
    """Tables as lists of rows, with codes below ``outcomes``, and no row twice if ``distinct``."""
    min_rows = whole("min_rows", min_rows, least=1)
    max_rows = whole("max_rows", max_rows, least=min_rows)
    max_points = whole("max_points", max_points, least=1)
    outcomes = whole("outcomes", outcomes, least=2, most=MAX_OUTCOME + 1)
    min_points = 1
    while distinct and outcomes**min_points < min_rows:
        min_points += 1
    if min_points > max_points:
        raise bad("max_points", max_points, f"at least {min_points} for {min_rows} distinct rows")

    @st.composite
    def table(draw: st.DrawFn) -> list[list[int]]:
        points = draw(st.integers(min_points, max_points))
        most = min(max_rows, outcomes**points) if distinct else max_rows
        count = draw(st.integers(min_rows, most))
        # A row is drawn as one number, whose digits are its cells: one draw, not one a cell.
        rows = outcomes**points
        codes: list[int] = []
        for _ in range(count):
            code = draw(_below(rows))
            while distinct and code in codes:
                code = (code + 1) % rows
            codes.append(code)
        return [[code // outcomes**x % outcomes for x in range(points)] for code in codes]

    return table()


def priors(n: int) -> st.SearchStrategy[list[Fraction]]:
    """n positive chances that sum to 1. The least is at least 1e-12 times the greatest."""
    return _weights(whole("n", n, least=1)).map(_normalised)


def costs(m: int) -> st.SearchStrategy[list[Fraction]]:
    """m prices: whole numbers up to 6, or anything from 1e-12 to 1."""

    def prices(weights: list[int]) -> list[Fraction]:
        return [Fraction(weight, 1 if max(weights) <= 6 else 10**12) for weight in weights]

    return _weights(whole("m", m, least=1)).map(prices)


def marginals(m: int) -> st.SearchStrategy[list[Fraction]]:
    """m chances that sum to 1. Some may be 0."""
    m = whole("m", m, least=1)
    sparse = _exactly(m, st.sampled_from([0, 1, 2])).map(lambda w: w if any(w) else [1, *w[1:]])
    return st.one_of(_weights(m), sparse).map(_normalised)


def classes(table: Any) -> st.SearchStrategy[list[int]]:
    """A class for each row of ``table``, numbered from 0. Identical rows share one."""
    codes = row_codes(Problem(table).table).tolist()
    distinct = max(codes) + 1

    def numbered(labels: list[int]) -> list[int]:
        order = list(dict.fromkeys(labels))
        return [order.index(labels[code]) for code in codes]

    few, many = st.integers(0, 2), st.integers(0, distinct - 1)
    return st.one_of(_exactly(distinct, few), _exactly(distinct, many)).map(numbered)


def label_laws(m: int) -> st.SearchStrategy[list[Fraction]]:
    """For each of m points, the chance of label 1. They include 0, ½, 1 and 1e-12."""
    m = whole("m", m, least=1)
    percents = st.integers(0, 100).map(lambda percent: Fraction(percent, 100))
    noiseless = st.sampled_from([Fraction(0), Fraction(1)])
    return st.one_of(_exactly(m, _CHANCES), _exactly(m, percents), _exactly(m, noiseless))


_PARTS = {"prior": priors, "costs": costs, "marginal": marginals}
_classes = classes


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
    table_strategy = tables(
        min_rows=min_rows,
        max_rows=max_rows,
        max_points=max_points,
        outcomes=outcomes,
        distinct=distinct,
    )

    @st.composite
    def problem(draw: st.DrawFn) -> Problem:
        table = draw(table_strategy)
        n, m = len(table), len(table[0])
        parts: dict[str, Sequence[Any]] = {}
        for name, wanted, size in [
            ("prior", priors, n),
            ("costs", costs, m),
            ("marginal", marginals, m),
        ]:
            if wanted:
                values = draw(_PARTS[name](size))
                default = 1 if name == "costs" else Fraction(1, size)
                if any(value != default for value in values):  # a default is left unsaid
                    parts[name] = values
        if classes:
            parts["classes"] = draw(_classes(table))
        return Problem(table, vc_dimension=None, **parts)

    return problem()


def _below(limit: int) -> st.SearchStrategy[int]:
    return st.integers(0, limit - 1)


def _exactly(count: int, values: st.SearchStrategy[Any]) -> st.SearchStrategy[list[Any]]:
    return st.lists(values, min_size=count, max_size=count)


def _weights(count: int) -> st.SearchStrategy[list[int]]:
    return st.one_of(
        st.just([1] * count),
        _exactly(count, _SMALL),
        _exactly(count, _DECADES),
        _exactly(count, st.integers(1, 100)),
    )


def _normalised(weights: list[int]) -> list[Fraction]:
    total = sum(weights)
    return [Fraction(weight, total) for weight in weights]
