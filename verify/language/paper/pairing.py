"""Settles which bars open and which close, and drops the gaps between pieces."""

from dataclasses import replace

from ..parsing import MAX_NESTING
from ..tokens import syntax_error
from .pieces import (
    BRACKETS,
    CLOSERS,
    PAIRS,
    RELATIONS,
    Piece,
    Pieces,
    ambiguous,
    every_name,
    find,
    sign_at,
    within,
)


def paired(text: str, scanned: Pieces) -> list[Piece]:
    """The pieces, in which a bar that has no partner is ``mid``, as in ``P(A | B)``."""
    pieces = _operators(_double_bars(_without_gaps(text, scanned)))
    _refuse_unbalanced(text, pieces)
    levels: list[list[int]] = [[]]
    closed_one = False
    for place, piece in enumerate(pieces):
        if piece.means(*PAIRS):
            levels.append([])
        elif piece.means(*CLOSERS) and len(levels) > 1:
            levels.pop()
        elif piece.means("|", "‖", "mid"):
            bar, waiting = piece.text, levels[-1]
            after_value = place > 0 and pieces[place - 1].ends_value
            if bar == "mid" and after_value and not (waiting and pieces[waiting[-1]].means("mid")):
                continue
            if after_value and waiting and pieces[waiting[-1]].text == bar:
                first = waiting.pop()
                pieces[first] = replace(pieces[first], text="<‖" if bar == "‖" else "<|")
                pieces[place] = replace(piece, text="‖>" if bar == "‖" else "|>")
                closed_one = True
            elif after_value and closed_one and sign_at(pieces, place + 1, "+", "-"):
                raise ambiguous(text, piece.column, "a bar that opens", r"one that closes, \right|")
            else:
                waiting.append(place)
    return [replace(piece, text="mid") if piece.means("|") else piece for piece in pieces]


def _refuse_unbalanced(text: str, pieces: Pieces) -> None:
    """Any bracket may close any other, as in ``(0, 1]``."""
    opened: list[Piece] = []
    for piece in pieces:
        if piece.means(*PAIRS):
            opened.append(piece)
        elif piece.means(*CLOSERS):
            if not opened:
                raise syntax_error(text, piece.column, "this bracket was not opened")
            opened.pop()
        if len(opened) > MAX_NESTING:
            cause = f"nesting is deeper than the limit of {MAX_NESTING}"
            raise syntax_error(text, piece.column, cause)
    for piece in opened[-1:]:
        raise syntax_error(text, piece.column, f"expected '{PAIRS[piece.text]}' to close this")


def _without_gaps(text: str, scanned: Pieces) -> list[Piece]:
    kept: list[Piece] = []
    gap = False
    for place, piece in enumerate(scanned):
        if gap and piece.means("+", "-") and kept and kept[-1].ends_value:
            _refuse_second_formula(text, scanned, place)
        if not piece.means("gap"):
            kept.append(replace(piece, after_gap=True) if gap else piece)
        gap = piece.means("gap")
    return kept


def _refuse_second_formula(text: str, pieces: Pieces, place: int) -> None:
    """A sign after a gap may start afresh, if a relation is before it and another on its line."""
    rest = pieces[place:]
    breaks = (at for at, piece in enumerate(rest) if text.startswith("\\\\", piece.column - 1))
    if find(pieces[:place], *RELATIONS) and find(rest[: next(breaks, len(rest))], *RELATIONS):
        first, second = "a second formula, after 'and'", "a term of the first"
        raise ambiguous(text, pieces[place].column, first, second)


def _double_bars(pieces: list[Piece]) -> list[Piece]:
    """``||x||`` is a norm. The bars in ``|x||y||z|`` and ``||a| - |b||`` are single."""
    bars = [place for place, piece in enumerate(pieces) if piece.means("|")]
    dropped: set[int] = set()
    for count in range(0, len(bars) - 3, 2):
        a, b, c, d = bars[count : count + 4]
        if (
            b == a + 1
            and d == c + 1
            and c > b + 1
            and not {a, b} & dropped
            and pieces[a].means("|")
        ):
            pieces[a], pieces[d] = replace(pieces[a], text="<‖"), replace(pieces[d], text="‖>")
            dropped |= {b, c}
    return [piece for place, piece in enumerate(pieces) if place not in dropped]


def _operators(pieces: list[Piece]) -> list[Piece]:
    """``\\max_i`` is an operator, and so are a plain E and P in ``E[X]`` and ``P(X > 0)``."""
    has_event = any(_is_probability(pieces, place) for place in range(len(pieces)))
    marked: list[Piece] = []
    for place, piece in enumerate(pieces):
        bracket = sign_at(pieces, place + 1, *BRACKETS)
        sign = ""
        ends = place + 1 == len(pieces) or pieces[place + 1].means(",", *CLOSERS)
        if piece.kind == "function" and not bracket and not ends:
            sign = {"max": "maximum", "min": "minimum"}.get(piece.text, "")
        elif piece.text == "1" and sign_at(pieces, place + 1, "_"):
            sign = "𝟙"
        elif _is_expectation(pieces, place):
            sign = "𝔼"
        elif _is_probability(pieces, place) or (has_event and bracket and piece.text == "P"):
            sign = "ℙ"
        if not sign:
            marked.append(piece)
            continue
        whole = [Piece("sign", text, piece.column, piece.end) for text in (sign, "_", "{", "}")]
        marked += [*whole[:3], *piece.below, whole[3]] if piece.below else whole[:1]
    return marked


def _is_expectation(pieces: Pieces, at: int) -> bool:
    if pieces[at].stem != "E":
        return False
    inside = within(pieces, at + 1) if sign_at(pieces, at + 1, "(") else ()
    random = any(name.stem in ("X", "Y", "Z") for name in every_name(inside))
    drawn = bool(find(pieces[at].below, r"\sim"))
    return drawn or sign_at(pieces, at + 1, "[") or (random and not find(inside, ","))


def _is_probability(pieces: Pieces, at: int) -> bool:
    named = pieces[at].stem in ("P", "P_bold") and sign_at(pieces, at + 1, "(", "[", r"\{")
    return named and bool(find(within(pieces, at + 1), *RELATIONS, "in", "∪", "∩"))
