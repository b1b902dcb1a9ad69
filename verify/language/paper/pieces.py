"""The pieces of a formula, and how a run of them divides at its brackets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ....algorithms.errors import InputError
from ..tokens import syntax_error

Kind = Literal["number", "name", "function", "sign", "prose", "end"]

RELATIONS = ("<", "<=", "=", "!=", ">", ">=")
BRACKETS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}"}
FENCES = {"<|": "abs", "⌈": "ceil", "⌊": "floor"}
PAIRS = {
    **BRACKETS,
    **{"<|": "|>", "⌈": "⌉", "⌊": "⌋", "<‖": "‖>", "⟨": "⟩", "⟦": "⟧", "begin": "end"},
}
CLOSERS = frozenset(PAIRS.values())
CHANCES = ("𝔼", "ℙ")
EXTREMES = ("maximum", "minimum", "sup", "inf", "limit", "limsup", "liminf", "argmin", "argmax")
OPERATORS = ("sum", "product", "integral", "⋃", "⋂", *EXTREMES)
"""Those that bind a variable, and cover the term after them."""


@dataclass(frozen=True)
class Piece:
    """One token in its plain spelling. It covers ``text[column - 1 : end]`` of its formula."""

    kind: Kind
    text: str
    column: int
    end: int = 0
    stem: str = ""
    """A name without its subscript."""
    below: tuple["Piece", ...] = ()
    """A name's subscript, which is also part of its text."""
    above: tuple["Piece", ...] = ()
    """A name's upper index, as in ``x^{(t)}``, or the formula under its accent."""
    after_gap: bool = False

    def means(self, *signs: str) -> bool:
        """Whether it is one of these signs."""
        return self.kind == "sign" and self.text in signs

    @property
    def is_simple(self) -> bool:
        """Whether it is a name that the plain syntax can spell."""
        return self.kind == "name" and "{" not in self.text

    @property
    def letter(self) -> str:
        """What ``f_t`` and ``f_0`` have in common, and ``f`` has not."""
        return f"{self.stem}_" if self.below else self.stem or self.text

    @property
    def ends_value(self) -> bool:
        """Whether a value may end with it."""
        return self.kind in ("number", "name") or self.means(*CLOSERS, "!", "⊤", "ℝ", "ℕ", "ℤ")


Pieces = Sequence[Piece]


def ambiguous(text: str, column: int, first: str, second: str) -> InputError:
    """The error for what could mean two things."""
    return syntax_error(text, column, f"this could mean {first} or {second}; write one of them")


def after(pieces: Pieces, at: int) -> int:
    """The place after this piece or, if it opens a bracket, after the one that closes it."""
    depth = 0
    for place in range(at, len(pieces)):
        if pieces[place].kind == "sign":
            depth += (pieces[place].text in PAIRS) - (pieces[place].text in CLOSERS)
        if depth <= 0:
            return place + 1
    return len(pieces)


def sign_at(pieces: Pieces, at: int, *signs: str) -> bool:
    """Whether there is such a place, and one of these signs stands in it."""
    return 0 <= at < len(pieces) and pieces[at].means(*signs)


def outer(pieces: Pieces, at: int = 0) -> Iterator[int]:
    """The places from here that are in no further bracket, up to one that closes."""
    while at < len(pieces) and pieces[at].kind != "end" and not pieces[at].means(*CLOSERS):
        yield at
        at = after(pieces, at)


def find(pieces: Pieces, *signs: str) -> list[int]:
    """Where these signs stand outside all brackets."""
    return [place for place in outer(pieces) if pieces[place].means(*signs)]


def cut(pieces: Pieces, *signs: str) -> list[Pieces]:
    """The parts between these signs."""
    places = find(pieces, *signs)
    starts = [0, *(place + 1 for place in places)]
    return [pieces[a:b] for a, b in zip(starts, [*places, len(pieces)], strict=True)]


def within(pieces: Pieces, at: int) -> Pieces:
    """What the bracket at this place holds."""
    return pieces[at + 1 : after(pieces, at) - 1]


def is_group(pieces: Pieces, *openers: str) -> bool:
    """Whether all of it is one bracket of such a kind."""
    return sign_at(pieces, 0, *openers) and len(pieces) > 1 and after(pieces, 0) == len(pieces)


def without_end(pieces: Pieces) -> Pieces:
    """The pieces without the punctuation that closes them."""
    while pieces and pieces[-1].means(".", ",", ";", ":"):
        pieces = pieces[:-1]
    return pieces


def scripts(pieces: Pieces, at: int) -> tuple[Pieces, Pieces, int]:
    """The subscript and the superscript that start here, and the place after them."""
    found: dict[str, Pieces] = {}
    while sign_at(pieces, at, *{"_", "^"} - set(found)) and at + 1 < len(pieces):
        braced = pieces[at + 1].means("{")
        end = after(pieces, at + 1)
        found[pieces[at].text] = within(pieces, at + 1) if braced else pieces[at + 1 : end]
        at = end
    return found.get("_", ()), found.get("^", ()), at


def every_name(pieces: Pieces) -> Iterator[Piece]:
    """The names, with those in their subscripts and upper indices."""
    for piece in pieces:
        if piece.kind == "name":
            yield piece
            yield from every_name((*piece.below, *piece.above))


def held(pieces: Pieces) -> frozenset[str]:
    """The symbols that these pieces hold."""
    names = (name.text if name.is_simple else name.stem for name in every_name(pieces))
    return frozenset(name for name in names if "{" not in name) - {"oo"}


def spelling(pieces: Pieces) -> str:
    """A text that is the same for all that is written alike."""
    return " ".join(piece.text for piece in pieces)


def bound_by(below: Pieces) -> list[str]:
    """The names that a subscript such as ``i=1``, ``x \\in A`` or ``1 \\le i \\le n`` binds."""
    first = cut(below, ":", "mid", ";")[0]
    sides = cut(first, *RELATIONS, "in", "to", "⊆", r"\sim")
    numbered = len(sides) > 1 and bool(sides[0]) and sides[0][0].kind == "number"
    named = [*sides[1:-1]] or sides[1:] if numbered else sides[:1]
    if len(sides) == 3 and not find(first, ","):
        named = sides[1:2]
    return [name.text for side in named for name in every_name(side)]
