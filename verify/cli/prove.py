"""``labelproof prove``"""

from typing import Annotated

import typer

from .common import FAILED, INCONCLUSIVE, OK, STYLES, Format, FormatOption, print_json, say

_CODES = {"proved": OK, "refuted": FAILED, "unknown": INCONCLUSIVE}


def command(
    statement: Annotated[
        str, typer.Argument(metavar="STATEMENT", help='For example "log(1 - x) <= -x".')
    ],
    given: Annotated[
        list[str] | None,
        typer.Option("--given", metavar="COND", help="A condition. May be repeated."),
    ] = None,
    integers: Annotated[
        list[str] | None,
        typer.Option("--int", metavar="NAME", help="An unknown that is whole. May be repeated."),
    ] = None,
    functions: Annotated[
        list[str] | None,
        typer.Option("--function", metavar="NAME", help="An unknown function. May be repeated."),
    ] = None,
    random: Annotated[
        list[str] | None,
        typer.Option("--random", metavar="NAME", help="A random variable. May be repeated."),
    ] = None,
    vectors: Annotated[
        list[str] | None,
        typer.Option("--vector", metavar="NAME", help="A vector. May be repeated."),
    ] = None,
    define: Annotated[
        list[str] | None,
        typer.Option(
            "--define", metavar="DEF", help='Your own function, as "G(m) = ...". May be repeated.'
        ),
    ] = None,
    constants: Annotated[
        list[str] | None,
        typer.Option(
            "--constant",
            metavar="NAME",
            help="Ask whether some NAME > 0 makes it true. May be repeated.",
        ),
    ] = None,
    timeout: Annotated[
        float, typer.Option("--timeout", metavar="SECONDS", help="When to give up.")
    ] = 10,
    output: FormatOption = Format.text,
) -> int:
    """Prove or refute one statement.

    Proved means defined and true wherever the conditions hold. Exit codes: 0 proved, 1 refuted,
    2 bad input or impossible conditions, 3 unknown.
    """
    from ..proving.question import prove

    result = prove(
        statement,
        given=given or (),
        integers=integers or (),
        functions=functions or (),
        random=random or (),
        vectors=vectors or (),
        define=define or (),
        constants=constants or (),
        timeout=timeout,
    )
    if output is Format.json:
        print_json(result.as_dict())
    else:
        first, *rest = str(result).splitlines()
        say((result.verdict, STYLES[result.verdict]), first.removeprefix(result.verdict))
        for line in rest:
            say(line)
    return _CODES[result.verdict]
