"""``labelproof theta``: a disagreement coefficient and the label bounds that follow."""

from typing import Annotated

import typer

from .common import OK, Format, FormatOption, print_json, say


def command(
    family: Annotated[
        str,
        typer.Argument(
            metavar="FAMILY",
            help="thresholds, intervals, p-intervals, rectangles, sphere, or your own family "
            "as a condition on a point x of [0, 1].",
        ),
    ],
    epsilon: Annotated[str, typer.Option("--epsilon", metavar="E", help="The accuracy ε.")],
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
    output: FormatOption = Format.text,
) -> int:
    """Derive a disagreement coefficient and its label bounds.

    Numbers are exact, and may be decimals or fractions.

    \b
    labelproof theta sphere --dim 10 --epsilon 0.01
    labelproof theta "t <= x <= t + 1/5" --given "0 <= t <= 4/5" --epsilon 0.01
    """
    from ..coefficients.computing import theta

    result = theta(
        family, epsilon=epsilon, nu=nu, dim=dim, width=width, given=given or (), delta=delta
    )
    if output is Format.json:
        print_json(result.as_dict())
    else:
        say(str(result))
    return OK
