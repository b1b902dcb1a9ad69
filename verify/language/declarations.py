"""What a user declares of the names in a statement: integers, functions, random ones, vectors."""

from collections.abc import Iterable

from ...algorithms.errors import bad
from .reading import Reader
from .unknowns import Unknowns

Names = str | Iterable[str]
"""A list of names, or one text with spaces or commas between them."""


def texts_in(argument: str, value: str | Iterable[str]) -> list[str]:
    """One text or several, as a list."""
    texts = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise bad(argument, value, "text, or a list of texts")
    return [str(text) for text in texts]


def names_in(argument: str, value: Names) -> list[str]:
    """The names, one by one."""
    return " ".join(texts_in(argument, value)).replace(",", " ").split()


def unknowns_of(reader: Reader, random: Iterable[str], vectors: Iterable[str]) -> Unknowns:
    """The names that were declared, and those that the notation of the texts read has shown."""
    return Unknowns(
        tuple(dict.fromkeys((*map(reader.name, random), *reader.found.random))),
        tuple(dict.fromkeys((*map(reader.name, vectors), *reader.found.vectors))),
    )
