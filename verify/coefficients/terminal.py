"""A coefficient as text for a terminal, and as a table for a notebook. ``result`` is a `Theta`."""

import html
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import Any

from ..base.terminal import columns, wrapped
from ..base.text import decimal, visible
from .notation import BETA, readable

UPPER_BOUNDS = (
    "Both counts are upper bounds: that many labels suffice, and far fewer may do. A²'s has large "
    "constants, so a greater count does not mean that it needs more labels than passive learning."
)


def text(result: Any) -> str:
    lines = [line for name, value in rows(result) for line in wrapped(value, f"  {name:<12}")]
    below = ["", *(f"  {line}" for line in columns(table(result)))] if result.table else []
    note = ["", *wrapped(UPPER_BOUNDS)] if result.vc_dimension is not None else []
    return "\n".join([headline(result), *lines, *below, *note])


def notebook_table(result: Any) -> str:
    left = 'style="text-align: left"'
    notes = [*rows(result), *(("warning", warning) for warning in result.warnings)]
    if result.vc_dimension is not None:
        notes.append(("note", UPPER_BOUNDS))
    tables = "".join(
        "<table>"
        + "".join(
            f"<tr>{''.join(f'<td {left}>{html.escape(cell)}</td>' for cell in row)}</tr>"
            for row in part
        )
        + "</table>"
        for part in (notes, table(result))
        if part
    )
    return f"<p><strong>{headline(result)}</strong></p>{tables}"


def headline(result: Any) -> str:
    name = "θ at the target" if result.target else "θ"
    if result.table:
        rough = any(row.theta is None for row in result.table)
        advice = "; a finer --grid may narrow the wide brackets" * rough
        return f"{name} for {len(result.table)} values of ε{advice}"
    if result.method == "grid":
        bracket = f"lies between {' and '.join(_ends(result))}"
        if result.theta is None:
            return f"{name} {bracket}; a finer --grid may narrow that"
        return f"{name} ≈ {decimal(result.theta, 3)}, and {bracket}"
    return f"{name} = {decimal(result.theta)}"


def rows(result: Any) -> list[tuple[str, str]]:
    """What was understood, how θ was found, and what follows."""
    gridded, one = result.method == "grid", not result.table
    method = f"bracketed on a grid, with {result.grid} steps of each parameter"
    space = "[0, 1]" if len(result.point) == 1 else "the unit cube"
    density = f"density in proportion to {result.density}" if result.density else "uniform"
    named = {
        "family": visible(result.family),
        "point": result.point and f"{', '.join(result.point)} in {space}, {density}",
        "parameters": result.point and (", ".join(result.parameters) or "none"),
        "target": result.target,
        "method": result.point and (method if gridded else "derived exactly"),
        "at": f"ε = {decimal(result.epsilon)}, " * one + f"ν = {decimal(result.nu)}",
        "Δᵣ": (one or len({row.rate for row in result.table}) == 1) and readable(result.rate),
        "exact θ": one and readable(result.exact),
        "where": "betainc" in result.rate and BETA,
    }
    if one and not gridded and result.lower != result.upper:
        named["Theorem 1"] = f"{decimal(result.lower)} ≤ θ ≤ {decimal(result.upper)}"
    if result.vc_dimension is None:
        named["bounds"] = "need the VC dimension: give it with --vc-dimension"
    else:
        named["bounds at"] = (
            f"δ = {decimal(result.delta)}, VC dimension at most {result.vc_dimension:,}"
            + ", θ at its upper bound" * gridded
            + ", if the target is a best concept" * bool(result.target)
        )
        named["A²"] = (
            one and f"at most {_count(result.a2_labels)} labels (the count in Theorem 2's proof)"
        )
        named["passive"] = one and f"at most {_count(result.passive_labels)} labels (Lemma 2)"
    return [(name, value) for name, value in named.items() if value]


def table(result: Any) -> list[list[str]]:
    """A header, and a row for each ε. It is empty if there is only one."""
    cells = []
    for row in result.table:
        named = {"ε": decimal(row.epsilon)}
        if row.method == "grid":
            named["θ"] = "?" if row.theta is None else f"≈ {decimal(row.theta, 3)}"
            named["at least"], named["at most"] = _ends(row)
        else:
            named["θ"] = decimal(row.theta)
        if row.vc_dimension is not None:
            named["A² bound"] = _count(row.a2_labels)
            named["passive bound"] = _count(row.passive_labels)
        cells.append(named)
    return [list(cells[0]), *(list(named.values()) for named in cells)] if cells else []


def _ends(result: Any) -> list[str]:
    """The bracket, rounded outwards."""
    ends = (result.lower, ROUND_FLOOR), (result.upper, ROUND_CEILING)
    return [decimal(float(Context(3, way).plus(Decimal(repr(end))))) for end, way in ends]


def _count(labels: int) -> str:
    return f"{labels:,}" if labels < 10**18 else f"about {decimal(labels)}"
