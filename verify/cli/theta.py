"""``labelproof theta``: a disagreement coefficient and the label bounds that follow."""

from pathlib import Path
from typing import Annotated

import typer

from ..base.outputs import require_folder
from .common import OK, Format, FormatOption, option, print_json, say, warn


def command(
    family: Annotated[
        str,
        typer.Argument(
            metavar="FAMILY",
            help="thresholds, intervals, p-intervals, rectangles, sphere, or your own family "
            "as a condition on a point x of [0, 1], or of the cube that --point names.",
        ),
    ],
    epsilon: Annotated[list[str], option("--epsilon", "E", "The accuracy ε. Repeat for a table.")],
    nu: Annotated[str, typer.Option("--nu", metavar="V", help="The noise rate ν.")] = "0",
    dim: Annotated[
        int | None,
        typer.Option(
            "--dim", metavar="D", help="Dimensions of the sphere's space, or of rectangles."
        ),
    ] = None,
    width: Annotated[
        str | None, typer.Option("--width", metavar="P", help="The least length of p-intervals.")
    ] = None,
    given: Annotated[
        list[str] | None,
        typer.Option("--given", metavar="COND", help="Limit your family's parameters. Repeatable."),
    ] = None,
    delta: Annotated[
        str, typer.Option("--delta", metavar="C", help="The chance δ that a label bound fails.")
    ] = "0.05",
    point: Annotated[
        list[str] | None, option("--point", "X,Y", "The coordinates of a point.", "x")
    ] = None,
    target: Annotated[
        list[str] | None, option("--target", "A=V,B=W", "θ at the concept with these parameters.")
    ] = None,
    density: Annotated[
        str | None, option("--density", "EXPR", "The marginal, up to a factor.", "uniform")
    ] = None,
    grid: Annotated[
        int | None, option("--grid", "N", "Bracket θ, with N steps of each parameter.")
    ] = None,
    vc_dimension: Annotated[
        int | None, option("--vc-dimension", "D", "For the label bounds, where a grid is used.")
    ] = None,
    report: Annotated[Path | None, option("--report", "DIR", "Write a page with a plot.")] = None,
    output: FormatOption = Format.text,
) -> int:
    """Derive a disagreement coefficient and its label bounds.

    Numbers are exact, and may be decimals or fractions.

    \b
    labelproof theta sphere --dim 10 --epsilon 0.01
    labelproof theta "t <= x <= t + 1/5" --given "0 <= t <= 4/5" --epsilon 0.01
    labelproof theta "x >= a and y >= b" --point x,y --epsilon 0.1
    """
    from ..coefficients.computing import theta

    if report:
        from ..report.theta_page import FILES, write_theta_report

        require_folder(report, FILES)
    result = theta(
        family,
        epsilon=epsilon,
        nu=nu,
        dim=dim,
        width=width,
        given=given or (),
        delta=delta,
        point=point,
        target=target,
        density=density,
        grid=grid,
        vc_dimension=vc_dimension,
    )
    if report:
        page = write_theta_report(result, report)
    for warning in result.warnings:
        warn(warning)
    if output is Format.json:
        print_json(result.as_dict())
    else:
        say(str(result))
        if report:
            say(f"Wrote {page}")
    return OK
