"""Translates expectations, probabilities and events, and chooses the reader of each symbol."""

import re
from collections.abc import Callable
from itertools import pairwise

from .arithmetic import Atom, wrapped
from .legend import OpaqueKind, readable
from .operators import Operators, nested
from .pieces import (
    CHANCES,
    FENCES,
    OPERATORS,
    RELATIONS,
    Piece,
    Pieces,
    after,
    cut,
    find,
    held,
    is_group,
    outer,
    scripts,
    sign_at,
    spelling,
    within,
    without_end,
)
from .reach import ROUND, chance_end
from .scope import Uninterpreted

_EVENT_SIGNS = ("in", r"\notin", "mid", "∪", "∩", "⊆")


class Chance(Operators):
    measure: Pieces = ()
    """The subscript of the expectations and probabilities that are E and P."""
    whole: Pieces = ()
    """All the pieces of the formula."""

    def symbol(self) -> str:
        piece = self.next
        if piece.kind == "name":
            variance = piece.text in ("Var", "var") and self.setting.interpreted
            return (self.attempt(self.variance, any_error=True) if variance else "") or self.name()
        if piece.kind == "function":
            return self.known_function()
        if piece.means(*FENCES):
            return self.bars() if piece.means("<|") else self.fence()
        if piece.means(*CHANCES):
            return Atom(self.chance())
        if piece.means(*OPERATORS):
            return Atom(self.integral() if piece.means("integral") else self.indexed())
        if piece.means("𝟙", "⟦"):
            return Atom(self.indicator())
        if piece.means("<‖", "⟨"):
            return self.norm() if piece.means("<‖") else self.inner_product()
        if piece.means(r"\#") and self.ahead(1).means(*ROUND):
            start = self.at
            self.pop()
            self.skip_group()
            return self.opaque(self.since(start), "size", whole=True)
        if piece.means("begin") and "cases" in self.ahead(1).text:
            return self.cases()
        raise self.error(piece, f"{self.written([piece]).partition('{')[0]} has no meaning here")

    def cases(self) -> str:
        """The first case that applies. That one does is a condition."""
        start, inside = self.at, self.skip_group()[1:]
        whole = self.since(start)

        def chosen() -> str:
            rows = [self.split_at(row, "&") for row in self.split_at(inside, "\\\\")]
            if any(len(row) != 2 for row in rows):
                raise Uninterpreted("no value and condition")
            cells = [[without_end(cell) for cell in row] for row in rows]
            values = [self.reading(value, self.sum) for value, _ in cells]
            otherwise = spelling(cells[-1][1]) in ("otherwise", "else")
            conditions = [each[sign_at(each, 0, "if") :] for _, each in cells]
            tests = [
                self.reading(each, self.formula) for each in conditions[: len(cells) - otherwise]
            ]
            if not otherwise:
                self.require(" or ".join(f"({test})" for test in tests))
            plain = values.pop()
            for value, test in reversed(list(zip(values, tests, strict=False))):
                plain = f"ite({test}, {value}, {plain})"
            return plain

        return Atom(self.attempt(chosen, any_error=True) or self.opaque(whole, "other"))

    def split_at(self, pieces: Pieces, gap: str) -> list[Pieces]:
        """The parts between gaps that are written so."""
        places = [at for at in outer(pieces) if at and pieces[at].after_gap]
        cuts = [at for at in places if gap in self.text[pieces[at - 1].end : pieces[at].column]]
        return [pieces[a:b] for a, b in pairwise([0, *cuts, len(pieces)])]

    def chance(self) -> str:
        """An expectation with a condition, or over another measure, is opaque."""
        start, piece = self.at, self.next
        below, above, first = scripts(self.pieces, start + 1)
        self.at = first
        if piece.means("ℙ") and not self.sees(*ROUND, "{"):
            raise self.unexpected("expected an event, in brackets")
        if self.sees(*ROUND, "{"):
            self.skip_group()
        body, self.at = chance_end(self.pieces, start)
        if self.at <= first:
            raise self.unexpected("expected what the expectation is of")
        if not body and not self.setting.document:
            raise self.either(
                piece, "an expectation of all that follows, E[...]", "one of its first part"
            )
        plain = ""
        varies = held(below) & {each.name for each in self.bound}
        ours = spelling(below) == spelling(self.measure) and not (above or varies)
        if self.setting.interpreted and body and ours:
            read = self.expectation if piece.means("𝔼") else self.probability
            plain = self.attempt(lambda: read(body), any_error=True)
            self.found.measures |= {readable(below): None} if plain and below else {}
        is_mean = piece.means("𝔼") or _is_function(body)
        kind: OpaqueKind = "expectation" if is_mean else "probability"
        least = "0" * _is_never_negative(body)
        return plain or self.opaque(self.since(start), kind, least=least)

    def expectation(self, body: Pieces) -> str:
        return f"E({self.under_chance(body, self.sum)})"

    def probability(self, body: Pieces) -> str:
        """``P(A | B)`` is a quotient, if B is an event and not a variable or a parameter."""
        event, *given = cut(body, "mid")
        plain = self.under_chance(event, self.event)
        if not given:
            return f"P({plain})"
        named = (part[0] for part in cut(given[0], ",") if len(part) == 1)
        if given[1:] or self.random_parts is not None or not all(map(self.is_event, named)):
            raise Uninterpreted("the condition may be no event")
        condition = self.under_chance(given[0], self.event)
        self.require(f"P({condition}) > 0")
        return f"(P(({plain}) and ({condition}))/P({condition}))"

    def is_event(self, name: Piece) -> bool:
        """X, Y and Z are random variables, unless the paper has a probability of one alone."""
        return bool(re.fullmatch(r"[A-W](_bar)?′*", name.stem)) or (
            self.setting.document and name.text in self.usage.events
        )

    def under_chance(self, body: Pieces, read: Callable[[], str]) -> str:
        outside, self.random_parts = self.random_parts, []
        earlier, self.found.averaged = self.found.averaged, {}
        try:
            plain = self.reading(body, read)
            if not self.random_parts:
                raise Uninterpreted("nothing in it is random")
            if len(self.found.averaged) == 1:
                self.found.surely_random |= self.found.averaged
            return plain
        finally:
            self.found.averaged = earlier | self.found.averaged
            self.random_parts = outside

    def variance(self) -> str:
        self.pop()
        if self.measure or not self.sees(*ROUND):
            raise Uninterpreted("no variance")
        inside = wrapped(self.under_chance(self.skip_group(), self.sum))
        return Atom(f"E(({inside} - E({inside}))^2)")

    def event(self) -> str:
        """All the pieces, as a formula. An event that only has a name is an opaque indicator."""
        pieces, self.at = self.pieces[:-1], len(self.pieces) - 1
        if find(pieces[:1], "⋃", "⋂", "exists", "forall"):
            return self.quantified_event(pieces)
        unions = cut(pieces, "∪", "or", "∨")
        parts = unions if len(unions) > 1 else cut(pieces, "∩", "and", "∧", ",")
        related = [bool(find(part, *RELATIONS, "in")) or is_group(part, *ROUND) for part in parts]
        named = [len(part) == 1 or spelling(part[1:]) == "^ { c }" for part in parts]
        if len(parts) > 1 and (all(related) or all(named)):
            events = (f"({self.reading(part, self.event)})" for part in parts)
            return (" or " if len(unions) > 1 else " and ").join(events)
        if is_group(pieces, "(", r"\{", "{"):
            return self.reading(within(pieces, 0), self.event)
        if spelling(pieces[1:]) == "^ { c }" or spelling(pieces[:1]) == "not":
            inside = pieces[1:] if pieces[0].means("not") else pieces[:1]
            return f"not ({self.reading(inside, self.event)})"
        if len(pieces) == 1 and (other := self.complement(pieces[0])):
            return f"not ({self.reading([other], self.event)})"
        if len(pieces) == 1 and pieces[0].kind == "name":
            marks = [Piece("sign", sign, pieces[0].column, pieces[0].end) for sign in "𝟙()"]
            return f"{self.opaque([*marks[:2], *pieces, marks[2]], 'indicator')} = 1"
        if not find(pieces, *RELATIONS, "in") or self.has_vector(pieces):
            raise Uninterpreted("no event")
        return self.reading(pieces, self.formula)

    def complement(self, name: Piece) -> Piece | None:
        """The event under a bar, if the same formula of a paper has it without one too."""
        if not self.setting.document or not name.stem.endswith("_bar"):
            return None
        wanted = name.stem.removesuffix("_bar"), spelling(name.below)
        return next((p for p in self.whole if (p.stem, spelling(p.below)) == wanted), None)

    def quantified_event(self, pieces: Pieces) -> str:
        """That some or all of finitely many events occur, said by counting them."""
        below, above, first = scripts(pieces, 1)
        if pieces[0].means("exists", "forall"):
            first = next(iter(find(pieces, ":") or find(pieces, ",")[-1:]), 0) + 1
            below = pieces[1 : first - 1]
        elif find(pieces, "∪", "∩", ",", "and", "or"):
            raise Uninterpreted("its reach is in doubt")
        body = pieces[first:]
        bindings = self.range_of(Piece("sign", "sum", pieces[0].column), below, above, body)
        if any(each.high == "oo" for each in bindings):
            raise Uninterpreted("there are infinitely many")
        with self.binding(*bindings):
            event = self.reading(body, self.event)
        if pieces[0].means("⋃", "exists"):
            return f"{nested('sum', f'ite({event}, 1, 0)', bindings)} >= 1"
        return f"{nested('sum', f'ite({event}, 0, 1)', bindings)} < 1"

    def indicator(self) -> str:
        start = self.at
        below: Pieces = ()
        if self.take("𝟙"):
            below, _, self.at = scripts(self.pieces, self.at)
        bracket = self.sees(*ROUND, "{", "⟦")
        if not bracket and not below:
            raise self.unexpected("expected an event, in brackets")
        argument = bracket and (not below or len(within(self.pieces, self.at)) == 1)
        event = self.skip_group() if argument else below
        plain = ""
        if self.setting.interpreted and not (below and argument):
            plain = self.attempt(lambda: self.reading(event, self.event), any_error=True)
        return f"ite({plain}, 1, 0)" if plain else self.opaque(self.since(start), "indicator")


def _is_function(body: Pieces) -> bool:
    """Whether a measure is applied to a function, as in ``P_n(f - g)``, and not to an event."""
    if not body or any(p.kind == "prose" or p.means(*RELATIONS, *_EVENT_SIGNS) for p in body):
        return False
    return bool(find(body, "+", "-")) or body[0].stem in ("f", "g", "h", "ell")


def _is_never_negative(body: Pieces) -> bool:
    """Whether it is a norm, an absolute value, an indicator or a square."""
    if not body:
        return False
    end = after(body, body[0].means("𝟙"))
    power = spelling(body[end:])
    return power == "^ { 2 }" or (
        body[0].means("<|", "<‖", "𝟙") and scripts(body, end)[2] == len(body)
    )
