"""Reads running text: words, inline mathematics and references."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from .pieces import Inline, Prose, Reference, Words
from .tokens import Stream, Token, Tokens, spelled

T = TypeVar("T")

REFERENCE = re.compile(r"\\(eq|auto|name|[cCvV]|labelc)?ref")
_CITATION = re.compile(r"\\([cC]ite[a-z]*|(paren|text|auto)cite)")
_SPACES = ("~", "\\ ", r"\,", r"\;", r"\:", r"\quad", r"\qquad", r"\\", r"\newline")
_SIGNS = {r"\par": "\n", r"\%": "%", r"\&": "&", r"\ldots": "…", r"\dots": "…", r"\_": "_"}


def prose_at(token: Token, stream: Stream) -> Iterator[Prose]:
    """What the token starts. A command that only changes the look gives nothing."""
    text = token.text
    if text in ("$", r"\(", r"\EnsureMath"):
        inside = stream.argument() if text == r"\EnsureMath" else _inline(stream, text)
        yield Inline(spelled(bare(inside)), token.place)
    elif REFERENCE.fullmatch(text):
        stream.accept("*")
        yield from (Reference(label.strip()) for label in stream.name().split(","))
    elif _CITATION.fullmatch(text):
        stream.accept("*"), stream.optional(), stream.optional(), stream.argument()
        yield Reference()
    elif text in _SPACES or text in _SIGNS:
        yield Words(_SIGNS.get(text, " "))
    elif len(text) == 1 and text not in "{}":
        yield Words(text)


def _inline(stream: Stream, opening: str) -> Tokens:
    """A formula that is never closed ends with its paragraph."""
    inside: Tokens = []
    depth = 0
    while stream and stream.stack[-1].text != r"\par":
        token = stream.take()
        if depth <= 0 and token.text == ("$" if opening == "$" else r"\)"):
            break
        depth += (token.text == "{") - (token.text == "}")
        inside.append(token)
    return inside


def bare(formula: Tokens) -> Tokens:
    r"""A formula without ``\ensuremath``, which does nothing there."""
    stream, kept = Stream(formula), []
    while stream:
        if (token := stream.take()).text == r"\EnsureMath":
            stream.put_back(stream.argument())
        else:
            kept.append(token)
    return kept


def prose_of(tokens: Tokens) -> list[Prose]:
    """All the prose in some tokens."""
    stream, found = Stream(tokens), list[Prose]()
    while stream:
        found += prose_at(stream.take(), stream)
    return joined(found)


def joined(pieces: Iterable[T]) -> list[T | Words]:
    """The pieces, with each run of words as one."""
    result: list[T | Words] = []
    for is_words, run in groupby(pieces, lambda piece: isinstance(piece, Words)):
        if is_words:
            result.append(Words("".join(each.text for each in run if isinstance(each, Words))))
        else:
            result += run
    return result
