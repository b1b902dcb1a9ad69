"""The options that say how to read a table, for every command that takes one."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any

import typer

from .common import option


class Unknown(StrEnum):
    """How to read a blank or unknown cell."""

    outcome = "outcome"
    no = "no"
    either = "either"


class DecimalMark(StrEnum):
    """The decimal mark of priors and costs."""

    point = "point"
    comma = "comma"


def _declared(
    id: Annotated[str | None, option("--id", "COLUMN", "The rows' names.")] = None,
    classes: Annotated[
        str | None, option("--class", "COLUMN", "Find this class, and not the row itself.")
    ] = None,
    prior: Annotated[
        str | None, option("--prior", "SOURCE", "The rows' weights: COLUMN, FILE or FILE:COLUMN.")
    ] = None,
    costs: Annotated[
        str | None,
        option("--costs", "SOURCE", "The tests' costs: a row's name, FILE, 1,2,5 or a=1,b=2,c=5."),
    ] = None,
    ignore: Annotated[
        list[str] | None, option("--ignore", "COLUMNS", "Leave these columns out.")
    ] = None,
    tests: Annotated[
        list[str] | None,
        typer.Option(
            "--test", "--keep", metavar="COLUMNS", help="Take these as they are, however they look."
        ),
    ] = None,
    header: Annotated[
        bool | None,
        typer.Option("--header/--no-header", help="Whether the first row names the columns."),
    ] = None,
    transpose: Annotated[
        bool, typer.Option("--transpose", help="The file has a row for each test.")
    ] = False,
    unknown: Annotated[
        Unknown | None,
        typer.Option("--unknown", help="Read a blank, ? or u as an outcome, as no or as either."),
    ] = None,
    either: Annotated[
        list[str] | None,
        option(
            "--either", "TEXT", "Such cells can go either way: V, lobed/entire, or / for all lists."
        ),
    ] = None,
    percent: Annotated[
        str | None,
        option("--percent", "P", "Cells are percentages: yes from P up, no from 100 - P down."),
    ] = None,
    long: Annotated[
        bool, typer.Option("--long", help="The file has a line for each pair of a row and a test.")
    ] = False,
    inseparable: Annotated[
        bool, typer.Option("--inseparable", help="Let identical rows differ in class.")
    ] = False,
    distinct: Annotated[
        bool, typer.Option("--distinct", help="Make the prior uniform over distinct rows.")
    ] = False,
    sheet: Annotated[str | None, option("--sheet", "NAME", "The sheet of a workbook.")] = None,
    decimal: Annotated[
        DecimalMark | None, typer.Option("--decimal", help="The decimal mark of priors and costs.")
    ] = None,
    encoding: Annotated[
        str | None, option("--encoding", "NAME", "The encoding of a text file.", "detected")
    ] = None,
) -> None:
    """Each is named as its field of `tables.reading.Options`."""


def with_reading_options(command: Callable[..., int]) -> Callable[..., int]:
    """Put the options in the place of a command's parameter ``reading``, which gets those given."""
    shared = inspect.signature(_declared).parameters

    @wraps(command)
    def run(**values: Any) -> int:
        given = {name: values.pop(name) for name in shared}
        reading = {
            name: value.value if isinstance(value, StrEnum) else value
            for name, value in given.items()
            if value not in (shared[name].default, [])
        }
        return command(**values, reading=reading)

    parameters = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for own in inspect.signature(command).parameters.values()
        for parameter in (shared.values() if own.name == "reading" else [own])
    ]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
