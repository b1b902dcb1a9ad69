"""Plain spellings of mathematical signs, for a console that cannot show them."""

import codecs
import io
import sys
import unicodedata

_SPELLINGS = {
    **{"≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "−": "-", "–": "-", "—": "-", "·": "*"},
    **{"×": "x", "±": "+-", "∓": "-+", "√": "sqrt ", "∞": "inf", "→": "->", "⇒": "=>"},
    **{"∈": "in", "⊆": "subset of", "∅": "{}", "∫": "integral ", "′": "'", "…": "..."},
    **{"⌈": "ceil(", "⌉": ")", "⌊": "floor(", "⌋": ")", "§": "section ", "★": "*"},
    **{"‘": "'", "’": "'", "“": '"', "”": '"', "⁄": "/", "²": "^2", "³": "^3", "̂": "^"},
}


def spell(character: str) -> str:
    """An ASCII stand-in for one character.

    >>> "".join(map(spell, "θ ≤ ½ Δ₀"))
    'theta <= 1/2 Delta0'
    """
    if character.isascii() or character in _SPELLINGS:
        return _SPELLINGS.get(character, character)
    plain = unicodedata.normalize("NFKC", character)
    name = unicodedata.name(character, "")
    if plain != character:
        return ("^" if "SUPERSCRIPT" in name else "") + "".join(map(spell, plain))
    if name.startswith(("GREEK SMALL LETTER", "GREEK CAPITAL LETTER")):
        letter = name.split()[-1].lower().replace("lamda", "lambda")
        return letter.capitalize() if "CAPITAL" in name else letter
    return ascii(character)[1:-1]


def _respell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(spell, error.object[error.start : error.end])), error.end


def tolerate_any_console() -> None:
    """Make stdout and stderr spell out what their encoding lacks."""
    codecs.register_error("labelproof.spell", _respell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="labelproof.spell")
