"""The text in a user's file."""

import io
from collections.abc import Iterator

import chardet

from ...algorithms.errors import InputError, bad


def encoding_of(data: bytes, source: str) -> str:
    """What chardet takes the encoding to be."""
    found = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1
    )
    if found["encoding"] is None:
        raise InputError(f"{source} is not text: if it is, name its encoding with --encoding")
    return found["encoding"]


def text_lines(data: bytes, encoding: str, source: str) -> Iterator[str]:
    """The lines, with every kind of line end as a newline."""
    try:
        yield from io.TextIOWrapper(io.BytesIO(data), encoding)
    except LookupError:
        raise bad("encoding", encoding, "a name such as utf-8 or cp1251") from None
    except UnicodeError:
        raise InputError(f"{source} is not text in {encoding}: name its --encoding") from None
