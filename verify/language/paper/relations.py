"""Translates comparisons, memberships and the connectives between them."""

import re

from .chance import Chance
from .legend import readable
from .pieces import (
    RELATIONS,
    Piece,
    Pieces,
    cut,
    every_name,
    find,
    is_group,
    scripts,
    spelling,
)
from .reach import CONNECTIVES
from .usage import has_mark

_ORDERS = {
    **dict.fromkeys(("⊆", r"\preceq"), "<="),
    **dict.fromkeys((r"\supseteq", r"\supset", r"\succeq"), ">="),
}
_OTHER_SIGNS = (
    *({*RELATIONS, *CONNECTIVES, *_ORDERS} - {"="}),
    *("in", "to", r"\notin", r"\sim", r"\approx", r"\iff", r"\succ", r"\prec", r"\Leftrightarrow"),
)


def _could_chain(left: str, sign: str, right: str) -> bool:
    """Whether a ∨ between these could be a maximum, as it is in ``0 <= a ∨ b <= 1``."""
    before, following = (re.split(" ([<>!]?=|[<>]) ", side) for side in (left, right))
    if len(before) == 1 or len(following) == 1:
        return not any(side.startswith("integer(") for side in (left, right))
    ways = {before[-2][0], following[1][0]}
    # Nobody writes that min(0, y) > 0, so x > 0 ∧ y > 0 is a conjunction.
    absurd = before[-1] == following[2] and ways == {">" if sign == "∧" else "<"}
    return "!" not in ways and ways != {"<", ">"} and not absurd


class Relations(Chance):
    def relation(self) -> str:
        """All the pieces. In an equation between sets or matrices, each side is opaque."""
        pieces = self.pieces[:-1]
        orders = find(pieces, *_ORDERS)
        if self.setting.document and len(orders) == len(find(pieces, "=", *_OTHER_SIGNS)) == 1:
            return self.ordered(pieces, orders[0])
        sides = cut(pieces, "=")
        if len(sides) < 2 or find(pieces, *_OTHER_SIGNS):
            return self.formula()
        sets = any(is_group(side, r"\{") or find(side, "∪", "∩") for side in sides)
        vectors = [self.has_vector(side) and not self.is_scalar(side) for side in sides]
        bold = any(has_mark(name, "bold", "vec") for name in every_name(pieces))
        bold = bold or bool(find(pieces, "∇")) or "matrix" in spelling(pieces)
        zeros = [spelling(side) == "0" for side in sides]
        if not sets and not (any(vectors) and (bold or all(map(max, vectors, zeros)))):
            return self.formula()
        if not all(sides):
            raise self.error(self.next, "expected something on each side of the equation")
        self.at, plain = len(pieces), ""
        if self.setting.interpreted and not sets:
            plain = self.attempt(lambda: " = ".join(map(self.vector, sides)), any_error=True)
        return plain or " = ".join(self.opaque(side, "other") for side in sides)

    def ordered(self, pieces: Pieces, at: int) -> str:
        """Of an order between sets or matrices, all that is kept is that it is an order."""
        sides = pieces[:at], pieces[at + 1 :]
        if not all(sides):
            raise self.error(pieces[at], "expected something on each side")
        self.at = len(pieces)
        self.found.notes[f"{readable([pieces[at]])} is read as an order of opaque terms"] = None
        left, right = (self.opaque(side, "other") for side in sides)
        return f"{left} {_ORDERS[pieces[at].text]} {right}"

    def is_scalar(self, side: Pieces) -> bool:
        """Whether a side is plainly a number, though a letter in it is a vector elsewhere."""
        signs = ("⊤", "<‖", "⟨", "<|", "^", "sqrt", "ℙ", "maximum", "minimum", "sup", "inf")
        terms = [term for term in cut(side, "+", "-") if term]
        return any(
            term[-1].kind == "number"
            or find(term[-5:], *signs)
            or find(term, "⊤", "ℙ", "sup", "inf")
            or term[-1].means("‖>", "⟩", "|>")
            or any(piece.kind == "function" for piece in term)
            for term in terms
        )

    def formula(self) -> str:
        parts: list[str] = []
        sign = self.next
        while True:
            while self.take("not"):
                parts.append("not")
            parts.append(self.comparison())
            doubtful = len(parts) > 2 and sign.text in ("∧", "∨")
            if doubtful and _could_chain(parts[-3], sign.text, parts[-1]):
                word, function = (r"\land", "min") if sign.text == "∧" else (r"\lor", "max")
                connective = CONNECTIVES[sign.text]
                raise self.either(sign, f"'{connective}' ({word})", f"{function}(..., ...)")
            sign = self.next
            if not self.take(*CONNECTIVES):
                return parts[0] if len(parts) == 1 else " ".join(parts)
            parts.append(CONNECTIVES[sign.text])

    def comparison(self) -> str:
        left = self.sum()
        rest = self.pieces[self.at + 1 : -1]
        if self.sees("=") and find(rest, "…") and (ends := self.listed_ends(rest)):
            self.at = len(self.pieces) - 1
            return f"integer({left}) and {ends[0]} <= {left} <= {ends[1]}"
        if self.take("in"):
            return self.membership(left)
        while relation := self.take(*RELATIONS):
            left = f"{left} {relation} {self.sum()}"
        return left

    def membership(self, member: str) -> str:
        start, piece = self.at, self.next
        if self.take("ℤ", "ℝ", "ℕ"):
            return self.number_set(piece, member)
        if not self.sees("(", "[", r"\{"):
            raise self.error(piece, "expected an interval, a list of numbers, or ℕ, ℤ or ℝ")
        parts = cut(self.skip_group(), ",")
        if ends := self.listed_ends(self.since(start)):
            return f"integer({member}) and {ends[0]} <= {member} <= {ends[1]}"
        if piece.means(r"\{"):
            return (
                f"({' or '.join(f'{member} = {self.reading(part, self.sum)}' for part in parts)})"
            )
        if len(parts) != 2:
            raise self.error(piece, "expected the two ends of an interval")
        low, high = (self.reading(part, self.sum) for part in parts)
        closed = self.pieces[self.at - 1].means("]")
        above = "" if low == "-oo" else f"{low} {'<' if piece.text == '(' else '<='} "
        below = "" if high in ("oo", "+oo") else f" {'<=' if closed else '<'} {high}"
        return above + member + below if above or below else f"{member} = {member}"

    def number_set(self, piece: Piece, member: str) -> str:
        """In a paper, a set that may or may not hold 0 is taken to hold it."""
        below, above, self.at = scripts(self.pieces, self.at)
        mark = spelling((*below, *above))
        whole = [f"integer({member})"] * (piece.text != "ℝ")
        bounds = {"> 0": "> 0", "+ +": "> 0", ">= 0": ">= 0", "": ""}
        if piece.means("ℕ"):
            bounds = {"0": ">= 0", "+": ">= 1", "*": ">= 1", "> 0": ">= 1"}
        if mark not in (*bounds, "+", ""):
            raise self.error(piece, "this is a set of vectors, and a number is needed")
        if mark not in bounds and not self.setting.document:
            least = (">= 0", ">= 1" if whole else "> 0")
            raise self.either(
                piece, *(f"'{' and '.join([*whole, f'{member} {x}'])}'" for x in least)
            )
        bound = bounds.get(mark, ">= 0")
        return (
            " and ".join([*whole, *([f"{member} {bound}"] if bound else [])])
            or f"{member} = {member}"
        )
