"""A macro: how it takes its arguments, and what it puts in their place."""

import re
from dataclasses import dataclass
from typing import Literal

from .tokens import Place, Stream, Token, Tokens, spelled, typed

NO_VALUE, YES, NO = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"
"""What xparse passes for an absent argument, and for a star that is there or is not."""


@dataclass(frozen=True)
class Parameter:
    """How one argument is written. ``marks`` are its brackets, its star, or what ends it."""

    kind: Literal["group", "optional", "flag", "until", "skip"] = "group"
    marks: tuple[str, ...] = ()
    default: tuple[Token, ...] = ()


@dataclass(frozen=True)
class Macro:
    """A macro. ``final`` marks another name for one of LaTeX's own, which is not expanded again."""

    body: tuple[Token, ...]
    parameters: tuple[Parameter, ...] = ()
    final: bool = False

    def call(self, stream: Stream, place: Place) -> Tokens:
        """Take the arguments, and give the replacement. Arguments keep their own lines."""
        taken = [_argument(parameter, stream, place) for parameter in self.parameters]
        arguments = [argument for argument in taken if argument is not None]
        result: Tokens = []
        body = iter(self.body)
        for token in body:
            if token.text == "#":
                token = next(body, token)
                if token.text.isdecimal() and 0 < int(token.text) <= len(arguments):
                    result += arguments[int(token.text) - 1]
                    continue
            result.append(Token(token.text, place))
        return result


def _argument(parameter: Parameter, stream: Stream, place: Place) -> Tokens | None:
    match parameter.kind:
        case "group":
            return stream.argument()
        case "until":
            return _unbraced(stream.until(*parameter.marks))
        case "flag":
            return [Token(YES if stream.accept(parameter.marks[0]) else NO, place)]
        case "optional":
            given = stream.optional(*parameter.marks)
            return [Token(t.text, place) for t in parameter.default] if given is None else given
    for mark in parameter.marks:
        stream.accept(mark)
    return None


def _unbraced(argument: Tokens) -> Tokens:
    """An argument that is one group loses its braces."""
    stream = Stream(argument)
    inside = stream.argument()
    return argument if stream else inside


def latex_parameters(stream: Stream) -> tuple[Parameter, ...]:
    r"""Those of ``\newcommand``: ``[2][default]``."""
    count = spelled(stream.optional() or [])
    parameters = [Parameter()] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if parameters and (default := stream.optional()) is not None:
        parameters[0] = Parameter("optional", ("[", "]"), tuple(default))
    return tuple(parameters)


def tex_parameters(pattern: Tokens) -> tuple[Parameter, ...]:
    r"""Those of ``\def``: ``(#1,#2)``."""
    parts: list[list[str]] = [[]]
    for token in pattern:
        if token.text == "#":
            parts.append([])
        else:
            parts[-1].append(token.text)
    opening = [Parameter("skip", tuple(parts[0]))] if parts[0] else []
    ends = (tuple(part[1:]) for part in parts[1:])
    return (*opening, *(Parameter("until", end) if end else Parameter() for end in ends))


def xparse_parameters(pattern: Tokens) -> tuple[Parameter, ...]:
    r"""Those of ``\NewDocumentCommand``: ``s O{default} m``."""
    stream, parameters = Stream(pattern), []
    while stream:
        letter, place = stream.take()
        absent = tuple(typed(NO_VALUE, place))
        if letter in ("m", "v"):
            parameters.append(Parameter())
        elif letter in ("s", "t"):
            parameters.append(Parameter("flag", ("*" if letter == "s" else stream.name(),)))
        elif letter in ("e", "E"):
            marks = [token.text for token in stream.argument() if token.text != " "]
            defaults = Stream(stream.argument() if letter == "E" else [])
            for mark in marks:
                default = tuple(defaults.argument()) or absent
                parameters.append(Parameter("optional", (mark, ""), default))
        elif letter.lower() in ("o", "g", "d", "r"):
            usual = {"o": ("[", "]"), "g": ("{", "}")}.get(letter.lower())
            brackets = usual or (stream.name(), stream.name())
            default = tuple(stream.argument()) if letter.isupper() else absent
            parameters.append(Parameter("optional", brackets, default))
        elif letter == ">":
            stream.argument()
    return tuple(parameters)
