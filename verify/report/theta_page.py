"""The page of ``theta --report``."""

import os
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..base.files import dump_json, write_files
from ..base.outputs import require_folder
from ..coefficients import terminal
from ..coefficients.profiles import Derived, Sphere
from ..coefficients.result import Theta
from .pages import render

FILES = {"index.html": "page", "theta.svg": "figure", "theta.json": "theta"}

_WIDE = 20
"""Values that span more than this factor get a logarithmic axis."""


def write_theta_report(result: Theta, folder: str | os.PathLike[str]) -> Path:
    """Write a page, and beside it the plot and the figures as JSON. Returns the page's path."""
    from .figures.canvas import draw, themed

    require_folder(Path(folder), FILES)
    svg, caption = draw("Disagreement against radius", partial(_ratios, result=result))
    pieces = _typeset_rate(result)
    html = render(
        "theta.html",
        result=result,
        wording=terminal,
        plot=Markup(themed(svg)),
        caption=caption,
        pieces=pieces,
        rows={name: text for name, text in terminal.rows(result) if name != "Δᵣ" or not pieces},
    )
    page = Path(folder, "index.html")
    beside = {"theta.svg": svg, "theta.json": dump_json(result.as_dict())}
    write_files({page: html, **{page.with_name(name): text for name, text in beside.items()}})
    return page


def _typeset_rate(result: Theta) -> list[tuple[Markup, Markup]]:
    """Each piece of the formula for Δ_r, and where it holds. A grid or a table has no formula."""
    import sympy

    from .latex_maths import typeset_latex

    def beta(a: Any, b: Any, _start: Any, end: Any) -> Any:
        return sympy.Symbol(rf"I({sympy.latex(end)}; {sympy.latex(a)}, {sympy.latex(b)})")

    if not isinstance(result.profile, Derived | Sphere):
        return []
    rate = result.profile.derivation.rate.replace(sympy.betainc_regularized, beta)
    return [
        (
            typeset_latex(rf"\Delta_r = {sympy.latex(value)}"),
            Markup() if condition is sympy.true else typeset_latex(sympy.latex(condition)),
        )
        for value, condition in (rate.args if rate.is_Piecewise else [(rate, sympy.true)])
    ]


def _ratios(axes: Any, result: Theta) -> str:
    from .figures.canvas import BLUE, CARD, ORANGE, RULE, logarithmic

    rows, gridded = result.table or (result,), result.method == "grid"
    radii = [row.nu + row.epsilon for row in rows]
    r, lower, ratio, upper = zip(*result.profile.curve(min(radii)), strict=True)
    if gridded:
        axes.fill_between(r, lower, upper, color=BLUE, alpha=0.15, linewidth=0, label="bounds")
    axes.plot(r, ratio, color=BLUE, label="estimate of Δᵣ/r" if gridded else "Δᵣ/r")
    at, label = list(map(float, radii)), "θ, at r = ν + ε"
    if gridded:
        bottoms, tops = [row.lower for row in rows], [row.upper for row in rows]
        axes.vlines(at, bottoms, tops, color=ORANGE, linewidth=3, label=f"bracket of {label}")
    else:
        tops = [row.theta for row in rows if row.theta is not None]
        axes.plot(at, tops, "o", color=ORANGE, label=label)
    highest, least = max(*upper, *tops, 1), min(filter(None, ratio), default=0)
    wide = least > 0 and highest > _WIDE * least
    axes.set(xlabel="radius r", ylabel="Δᵣ/r")
    if wide:
        axes.dataLim.intervaly = least, highest  # a grid's lower bound may reach 0
    logarithmic(axes, "xy" if wide else "x")
    axes.set_ylim((least / 1.5, 1.5 * highest) if wide else (0, 1.15 * highest))
    axes.legend(frameon=True, facecolor=CARD, edgecolor=RULE)
    balls = "round the target" if result.target else "at worst"
    return (
        f"Δᵣ is the mass on which the concepts in a ball of radius r disagree, {balls}. "
        "θ is the highest that Δᵣ/r gets to the right of ν + ε. "
        f"{'Both axes are' if wide else 'The axis of r is'} logarithmic."
    )
