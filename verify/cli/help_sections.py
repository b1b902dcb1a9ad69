"""A command's ``--help`` with its options under headings."""

from collections.abc import Mapping
from typing import Any

from typer.core import TyperCommand


def in_sections(headings: Mapping[str, str]) -> type[TyperCommand]:
    """``headings`` maps a parameter to the heading of the section that starts with it."""

    class Command(TyperCommand):
        def format_options(self, ctx: Any, formatter: Any) -> None:
            sections: dict[str, list[tuple[str, str]]] = {}
            heading = "Options"
            for parameter in self.get_params(ctx):
                heading = headings.get(parameter.name or "", heading)
                if record := parameter.get_help_record(ctx):
                    sections.setdefault(heading, []).append(record)
            for heading, records in sections.items():
                with formatter.section(heading):
                    formatter.write_dl(records)

    return Command
