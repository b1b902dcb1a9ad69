"""A place among the pieces of a formula, and the errors that point to it."""

from collections.abc import Callable
from typing import TypeVar

from ....algorithms.errors import InputError
from ..tokens import syntax_error
from .pieces import CLOSERS, PAIRS, RELATIONS, Piece, Pieces, after, ambiguous, sign_at
from .symbols import SIGNS

_Read = TypeVar("_Read")
_ASYMPTOTIC = (r"\lesssim", r"\gtrsim", r"\asymp", r"\ll", r"\gg", "≲", "≳")
_MEANINGLESS = {"mid", "‖", "∇", "…", "exists", "∪", "∩", "⊆", "⊤", "_", ":", "to", "ℝ", "ℕ", "ℤ"}


class Cursor:
    """``pieces`` ends with a piece of the kind ``end``, and ``at`` is the place of the next.

    With ``advice``, an error names the option of ``prove`` that would help.
    """

    def __init__(self, text: str, *, advice: bool) -> None:
        self.hides_constant = (
            "hides a constant" + advice * ": write it, and name it with --constant"
        )
        self.use_given = advice * "; give conditions with --given"
        self.text = text
        self.pieces: Pieces = [Piece("end", "", len(text) + 1)]
        self.at = 0

    def reading(self, pieces: Pieces, read: Callable[[], _Read]) -> _Read:
        """What ``read`` makes of these pieces, all of which it must take."""
        saved = self.pieces, self.at
        column = pieces[-1].end + 1 if pieces else self.next.column
        self.pieces, self.at = [*pieces, Piece("end", "", column)], 0
        try:
            result = read()
            if self.next.kind != "end":
                raise self.unexpected("expected an operator" + self.use_given * self.sees(","))
            return result
        finally:
            self.pieces, self.at = saved

    @property
    def next(self) -> Piece:
        return self.ahead(0)

    def ahead(self, count: int) -> Piece:
        return self.pieces[min(self.at + count, len(self.pieces) - 1)]

    def pop(self) -> Piece:
        self.at += 1
        return self.pieces[self.at - 1]

    def sees(self, *signs: str) -> bool:
        return sign_at(self.pieces, self.at, *signs)

    def sees_run(self, *run: str) -> bool:
        """Whether these signs come next, where "" stands for any one name or number."""
        ahead = self.pieces[self.at : self.at + len(run)]
        return tuple(p.text if p.kind == "sign" else "" for p in ahead) == run

    def take(self, *signs: str) -> str:
        return self.pop().text if self.sees(*signs) else ""

    def expect(self, *signs: str) -> str:
        if not self.sees(*signs):
            raise self.unexpected("expected " + " or ".join(f"'{sign}'" for sign in signs))
        return self.take(*signs)

    def skip_group(self) -> Pieces:
        """Pass over the bracket that opens here, and return what it holds."""
        opening, start = self.next, self.at
        self.at = min(after(self.pieces, start), len(self.pieces) - 1)
        if not self.pieces[self.at - 1].means(*CLOSERS) or self.at - start < 2:
            raise self.error(self.next, f"expected '{PAIRS[opening.text]}'")
        return self.pieces[start + 1 : self.at - 1]

    def since(self, start: int) -> Pieces:
        return self.pieces[start : self.at]

    def written(self, pieces: Pieces) -> str:
        """The stretch of the text that the pieces came from."""
        first = min(piece.column for piece in pieces) - 1
        text = " ".join(self.text[first : max(piece.end for piece in pieces)].split())
        unmatched = text.count("}") - text.count("{")
        return "\\left" * (text.count("\\right") > text.count("\\left")) + "{" * unmatched + text

    def error(self, piece: Piece, cause: str) -> InputError:
        return syntax_error(self.text, piece.column, cause)

    def unexpected(self, cause: str) -> InputError:
        """The error for the next piece. If that is never read, it says so in place of the cause."""
        piece = self.next
        known = piece.text in (*SIGNS.values(), *PAIRS, *CLOSERS, *RELATIONS)
        if piece.kind == "prose" or piece.means("forall", "if"):
            cause = f"words are not read{self.use_given}"
        elif piece.means(*_ASYMPTOTIC):
            cause = f"{piece.text} {self.hides_constant}"
        elif piece.kind == "sign" and (not known or piece.text in _MEANINGLESS):
            sign = self.written([piece]) or piece.text
            cause = f"{sign if sign[1:] else repr(sign)} has no meaning here"
        return self.error(piece, cause)

    def either(self, piece: Piece, first: str, second: str) -> InputError:
        return ambiguous(self.text, piece.column, first, second)
