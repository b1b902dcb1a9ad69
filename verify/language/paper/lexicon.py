"""Which letters make one name, and what its subscript and superscript add to it."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from .pieces import Pieces, is_group, spelling
from .symbols import BARE_FUNCTIONS, GREEK, MARKS, PROSE, SHORT_WORDS, SIGNS, WORDS, upright


@dataclass(frozen=True)
class Lexicon:
    """What the scanner must know of the other texts."""

    functions: Collection[str]
    words: Collection[str]
    """The runs of letters that are one name."""
    greek: Mapping[str, str]
    """The name for a command such as ``\\delta``."""
    letters: Collection[str] = ()
    """The Latin letters that have a use of their own."""
    document: bool = False
    """Whether the texts are all the formulas of a paper, and so all LaTeX."""

    def is_word(self, run: str, *, called: bool, in_index: bool) -> bool | None:
        """Whether a run of letters in LaTeX is one name, or None if it may be.

        ``2nt`` is a product. ``err`` is a word, which a question must spell as one.
        """
        spelt = run[2:] and run in (*GREEK, "eps", "hat", "bar")
        known = (*SIGNS, *self.words, *BARE_FUNCTIONS, *PROSE, "min", "max")
        if spelt or run in known or (called and run in (*self.functions, *SHORT_WORDS)):
            return True
        if len(run) < 3 or not run.isascii():
            return False
        if in_index:
            return len(run) > 3 or run.lower() in WORDS
        spoken = len(run) > 3 and set(run.lower()) & set("aeiou") and [*run] != sorted(run)
        if spoken or run.lower() in WORDS or len(set(run)) < len(run):
            return called or self.document or None
        return False if set(run) <= {*self.letters, "e"} else None


def lone_letters(texts: Iterable[str]) -> frozenset[str]:
    """The Latin letters that stand alone somewhere, or beside only one other."""
    runs = re.findall(r"\\[A-Za-z]+|[A-Za-z]+", upright(" ".join(texts)))
    return frozenset(letter for run in runs if len(run) < 3 and run[0] != "\\" for letter in run)


def index_text(below: Pieces) -> str:
    """How a subscript ends a name. It keeps its braces unless it is only letters and digits."""
    joined = "".join("_" if piece.means(",") else piece.text for piece in below)
    words = (piece for piece in below if not piece.means(","))
    simple = all(piece.kind != "sign" and piece.text.isalnum() for piece in words)
    if simple and joined and joined not in MARKS:
        return f"_{joined}"
    return f"_{{{spelling(below)}}}"


def marks_in(power: Pieces) -> str:
    """The stars and primes that a superscript consists of, if it does."""
    marks = [{"*": "_star", r"\prime": "′", "'": "′"}.get(piece.text) for piece in power]
    return "".join(filter(None, marks)) if all(marks) else ""


def is_upper_index(text: str, power: Pieces) -> bool:
    """Whether a superscript is no exponent, as in ``x^{(t)}``, ``r^-`` and ``\\pi^{\\rm old}``."""
    if len(power) == 1 and power[0].kind != "number" and not power[0].means("⊤"):
        label = re.match(r"\\(?:mathrm|text|rm|mathsf|mbox)", text[power[0].column - 1 :])
        return power[0].kind != "name" or bool(label and power[0].text != "T")
    return is_group(power, "(", "[") or any(piece.means(",") for piece in power[1:2])
