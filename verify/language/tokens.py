"""Splits a statement into tokens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ...algorithms.errors import InputError
from .functions import FUNCTIONS

_NUMBER = re.compile(r"(?:\d+(?:_\d+)*\.?\d*|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_SIGN = re.compile(r"\*\*|<=|>=|==|!=|=>|[-+*/^()\[\],!<>=≤≥≠−·×⇒]")
_SPELLINGS = {
    **{"**": "^", "==": "=", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "·": "*", "×": "*"},
    **{"=>": "implies", "⇒": "implies", "π": "pi"},
    **{alias: record.name for record in FUNCTIONS.values() for alias in record.aliases},
}
_WORDS = ("and", "or", "not", "implies")
_NAME_MARKS = "₀₁₂₃₄₅₆₇₈₉′"


@dataclass(frozen=True)
class Token:
    """One number, name or sign, in its standard spelling, and its column from 1."""

    kind: Literal["number", "name", "sign", "end"]
    text: str
    column: int


def syntax_error(text: str, column: int, cause: str) -> InputError:
    """An error that gives the column, and quotes the text from there."""
    rest = " ".join(text[column - 1 : column + 19].split())
    place = f"at '{rest}{'...' if len(text) > column + 19 else ''}'" if rest else "at the end"
    return InputError(f"column {column}, {place}: {cause}")


def tokenise(text: str) -> Iterator[Token]:
    """The tokens of ``text``. Names are kept exactly, so ϵ and ε stay apart."""
    start = 0
    while start < len(text):
        end = start + 1
        if found := _NUMBER.match(text, start):
            end = found.end()
            yield Token("number", found[0], start + 1)
        elif found := _SIGN.match(text, start):
            end = found.end()
            yield Token("sign", _SPELLINGS.get(found[0], found[0]), start + 1)
        elif text[start].isidentifier():
            while end < len(text) and _continues_name(text[end]):
                end += 1
            word = _SPELLINGS.get(text[start:end], text[start:end])
            yield Token("sign" if word in _WORDS else "name", word, start + 1)
        elif not text[start].isspace():
            raise syntax_error(text, start + 1, f"{text[start]!r} has no meaning here")
        start = end
    yield Token("end", "", len(text) + 1)


def _continues_name(character: str) -> bool:
    return character in _NAME_MARKS or (character != "·" and f"x{character}".isidentifier())
