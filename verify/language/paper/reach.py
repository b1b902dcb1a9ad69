"""How far a sum, a maximum or an expectation reaches, judged by brackets and signs alone."""

from collections.abc import Iterator

from .pieces import (
    CHANCES,
    OPERATORS,
    RELATIONS,
    Piece,
    Pieces,
    after,
    bound_by,
    find,
    held,
    outer,
    scripts,
    sign_at,
    spelling,
    within,
)

CONNECTIVES = {"and": "and", "or": "or", "implies": "implies", "∧": "and", "∨": "or"}
ROUND = ("(", "[", r"\{")
"""The brackets that may hold an argument."""

_STOPS = (*RELATIONS, *CONNECTIVES, ",", ";", ":", ".", "in", "mid", "forall", "if", "choose")
_HARMLESS = ("\\cdot", "\\pm", "\\mp", "\\partial", "\\circ", "\\#", "\\prime", "\\bmod")


def term_end(pieces: Pieces, start: int) -> int:
    """The place after the term that starts here: at the next + or −, relation or word."""
    end = start
    for place in outer(pieces, start):
        piece = pieces[place]
        unknown = piece.kind == "sign" and piece.text[:1] == "\\" and piece.text[1:].isalpha()
        if (
            piece.means(*_STOPS)
            or piece.kind == "prose"
            or (unknown and piece.text not in _HARMLESS)
        ):
            break
        if piece.means("+", "-") and place > start and _ends_term(pieces, start, place):
            break
        end = after(pieces, place)
    return end


def _ends_term(pieces: Pieces, start: int, place: int) -> bool:
    """Whether a sign is between terms, and does not open the body of an operator."""
    heads = (at for at in outer(pieces[:place], start) if pieces[at].means(*OPERATORS, *CHANCES))
    opens_body = any(scripts(pieces, at + 1)[2] == place for at in heads)
    return not opens_body and not pieces[place - 1].means("*", "/", "^")


def later_terms(pieces: Pieces, end: int) -> Iterator[tuple[int, int]]:
    """Where each term starts and ends that is added after this place."""
    while sign_at(pieces, end, "+", "-"):
        start, end = end + 1, term_end(pieces, end + 1)
        yield start, end


def chance_end(pieces: Pieces, at: int) -> tuple[Pieces, int]:
    """What the expectation or probability at this place is of, and the place after it.

    The first is empty if that is in doubt, as in ``E(X - m)^2``.
    """
    start = scripts(pieces, at + 1)[2]
    end = term_end(pieces, start)
    if sign_at(pieces, start, *ROUND, "{"):
        close = after(pieces, start)
        open_ended = pieces[at].means("𝔼") and not pieces[start].means("[", r"\{")
        squared = close == start + 3 and sign_at(pieces, close, "^")
        if not open_ended or squared or close >= end or pieces[close].means("*", "/", *CHANCES):
            return within(pieces, start), close
        return (), end
    for place in outer(pieces[:end], start):
        if pieces[place].means(*OPERATORS):
            break
        if place > start and pieces[place].means(*CHANCES):
            end = place - pieces[place - 1].means("*")
            break
    body = pieces[start:end]
    return () if find(body, "*", "/") and not find(body, *OPERATORS) else body, end


def free(pieces: Pieces) -> frozenset[str]:
    """The symbols that stand somewhere outside the reach of an operator that binds them."""
    names: set[str] = set()
    place = 0
    while place < len(pieces):
        if pieces[place].means(*OPERATORS) and not pieces[place].means("integral"):
            below, above, start = scripts(pieces, place + 1)
            end = term_end(pieces, start)
            names |= (held((*below, *above)) | free(pieces[start:end])) - set(bound_by(below))
            place = max(end, place + 1)
        else:
            names |= held(pieces[place : place + 1])
            place += 1
    return frozenset(names)


def outside_chance(pieces: Pieces) -> list[Piece]:
    """The pieces that stand outside every expectation and probability."""
    kept, place = [], 0
    while place < len(pieces):
        kept.append(pieces[place])
        place = chance_end(pieces, place)[1] if pieces[place].means(*CHANCES) else place + 1
    return kept


def shared_measure(pieces: Pieces) -> Pieces:
    """The subscript that every expectation and probability has, if there is one."""
    places = (at for at, piece in enumerate(pieces) if piece.means(*CHANCES))
    subscripts = {spelling(below): below for at in places for below in scripts(pieces, at + 1)[:1]}
    return next(iter(subscripts.values())) if len(subscripts) == 1 else ()
