"""The ``labelproof`` program: finds the command, and turns its end into an exit code."""

import gc
import os
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from typing import Annotated, NoReturn

import typer

from ...algorithms.errors import InputError
from ..base.text import inert
from .common import BAD_INPUT, OK
from .encoding import tolerate_any_console

COMMANDS = ("verify", "explain", "theta", "report", "gate", "prove", "check", "analyze", "coq")
"""Each is a module here with a function ``command`` that returns the exit code."""

_INTERRUPTED, _PIPE_CLOSED, _TERMINATED = 130, 141, 143

# The base of the parser's errors. Its home depends on the version of Typer.
_UsageError: type[Exception] = typer.BadParameter.__mro__[1]


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"labelproof {version('labelproof')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Machine-check the theory of active learning, and test learners against it.

    Exit codes: 0 as expected, 1 failed, 2 bad input, 3 undecided.
    """


def build(names: Sequence[str] = COMMANDS) -> typer.Typer:
    """The program with the named commands."""
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name in names:
        module = import_module(f"{__package__}.{name}")
        app.command(name, cls=getattr(module, "HELP", None))(module.command)
    return app


def _statements_last(arguments: Sequence[str]) -> list[str]:
    """A statement that begins with a minus sign is no option, so it is put behind ``--``."""
    if not arguments or arguments[0] not in ("prove", "theta") or "--" in arguments:
        return list(arguments)
    kept, statements = [arguments[0]], list[str]()
    for before, argument in pairwise(arguments):
        is_value = re.fullmatch(r"--[a-z-]+", before)
        is_option = not argument.startswith("-") or re.fullmatch(
            r"-h|--[a-z][a-z-]+(=.*)?", argument
        )
        (kept if is_value or is_option else statements).append(argument)
    return [*kept, "--", *statements]


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    app = build(arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS)
    try:
        code = app(
            _statements_last(arguments),
            prog_name="labelproof",
            standalone_mode=False,
            help_option_names=["-h", "--help"],
        )
    except (InputError, _UsageError) as error:
        message = getattr(error, "format_message", error.__str__)()
        if not arguments:
            message = f"name a command: {', '.join(COMMANDS)}; or see --help"
        print(f"error: {inert(' '.join(message.splitlines()))}", file=sys.stderr)
        return BAD_INPUT
    except (KeyboardInterrupt, typer.Abort) as error:
        if isinstance(error.__cause__, EOFError):  # Typer takes it for a user who pressed Ctrl-D
            raise error.__cause__ from None
        return _INTERRUPTED
    return code if isinstance(code, int) else OK


def main() -> NoReturn:
    """The entry point."""
    tolerate_any_console()
    # An exit, unlike the signal's default, ends our programs and removes our temporary folders.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except (BrokenPipeError, SystemExit) as error:
        # Typer and Rich answer a closed pipe with exit 1, which would read as a failed check.
        if isinstance(error, SystemExit) and not isinstance(error.__context__, BrokenPipeError):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        code = _PIPE_CLOSED
    except OSError as error:  # such as a full disk, which is no failed check
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        place = f": {error.filename}" if error.filename else ""
        with suppress(OSError):
            print(f"error: {inert(f'{error.strerror or error}{place}')}", file=sys.stderr)
        code = BAD_INPUT
    gc.freeze()  # or Python would walk all of SymPy's objects once more, only to exit
    sys.exit(code)
