"""Translates sums, products, maxima, limits and integrals.

Each is interpreted if its body can be. Otherwise all of it is one opaque term.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import islice

from .arithmetic import STARTS, Atom
from .legend import readable
from .pieces import (
    CHANCES,
    EXTREMES,
    OPERATORS,
    RELATIONS,
    Piece,
    Pieces,
    bound_by,
    cut,
    every_name,
    find,
    held,
    is_group,
    outer,
    scripts,
    sign_at,
    spelling,
    within,
)
from .reach import free, later_terms, term_end
from .scope import Binding, Uninterpreted
from .usage import are_arguments
from .vectors import Vectors

_MOST_LATER_TERMS = 20
FINITE = "a set that a sum or a maximum runs over is taken to be finite"
ATTAINED = "each supremum and infimum is taken to be attained"


class Operators(Vectors):
    elsewhere: frozenset[str] = frozenset()
    """The symbols that the formula has before any operator could bind them."""
    alike: Mapping[str, str]
    """For an index, the first that numbers the same family, as i for j in ``x_i x_j``."""

    def with_dots(self) -> str:
        start = self.at
        first = start, term_end(self.pieces, start)
        terms = [first, *later_terms(self.pieces, first[1])]
        whole = self.pieces[start : terms[-1][1]]
        if len(whole) < 3 or not find(whole, "…") or find(whole, *OPERATORS):
            return ""
        self.at = terms[-1][1]
        members = [self.pieces[a] for a, b in terms if b == a + 1 and self.pieces[a].below]
        ends = self.listed_ends(
            _commas(
                [*(m.below for m in members[:-1]), whole[-3:-2], *(m.below for m in members[-1:])]
            )
        )
        alike = len(members) == len(terms) - 1 and len({member.stem for member in members}) == 1
        if ends and alike and self.setting.interpreted and not find(whole, "-"):
            taken = {*held(self.pieces), *(each.name for each in self.bound)}
            index = Piece("name", min(set("ijklms") - taken, default="index"), whole[0].column)
            member = replace(members[0], text="{}", below=(index,))
            for end in ends:
                self.require_whole(end)
            with self.binding(Binding(index.text, ends[0], ends[1])):
                return Atom(
                    f"sum({self.opaque([member], 'value')}, {index.text}, {', '.join(ends)})"
                )
        return self.opaque(whole, "operator")

    def indexed(self) -> str:
        """A sum, a maximum or the like. It covers one term, so it ends at + or −."""
        start, piece = self.at, self.next
        below, above, first = scripts(self.pieces, start + 1)
        end = self.reach(piece, bound_by(below), first)
        body = self.pieces[first:end]
        if not body:
            self.at = first
            raise self.unexpected(f"expected what the {piece.text} is of")
        plain = self.attempt(lambda: self.interpreted(piece, below, above, body, self.sum))
        self.at = end
        if not plain and piece in self.operands and find(body, "/"):
            raise self.either(piece, f"{piece.text}(.../...)", f"{piece.text}(...)/...")
        if not plain and not self.setting.document and _is_explicit(self.since(start)):
            cause = f"{self.written([piece])} over such a range is not read"
            raise self.error(piece, f"{cause}; state what holds for each value of its variable")
        return plain or self.opaque(self.since(start), "operator")

    def reach(self, piece: Piece, bound: list[str], first: int) -> int:
        """Where the body ends. A paper's goes on through the terms that hold its variable."""
        end = term_end(self.pieces, first)
        spans = list(islice(later_terms(self.pieces, end), _MOST_LATER_TERMS))
        later = [self.pieces[a:b] for a, b in spans]
        holding = [place for place, term in enumerate(later) if free(term).intersection(bound)]
        if not holding:
            return end
        rest = later[holding[-1] + 1 :]
        settled = piece.means(*EXTREMES) or not rest or bool(find(rest[0], *OPERATORS))
        between = any(find(term, *OPERATORS) for term in later[: holding[-1] + 1])
        negated = any(each.means("-") for each in self.pieces[max(self.at - 1, 0) : self.at])
        doubtful = self.elsewhere.intersection(bound) or between or negated or not settled
        if doubtful or not self.setting.document:
            body = readable(self.pieces[first:end])
            whole, part = f"{piece.text}({body} ± ...)", f"{piece.text}({body}) ± ..."
            raise self.either(piece, whole, part)
        return spans[holding[-1]][1]

    def refuse_later_terms(self, term: Pieces, rest: Pieces) -> None:
        for at in find(term, *OPERATORS, *CHANCES):
            open_ended = term[at].means(*CHANCES) and not term[-1].means("]")
            if open_ended or free(rest).intersection(bound_by(scripts(term, at + 1)[0])):
                raise Uninterpreted("it may cover the terms after it")

    def vector_sum(self, pieces: Pieces) -> str:
        below, above, first = scripts(pieces, 1)
        with self.binding(*(bindings := self.range_of(pieces[0], below, above, pieces[first:]))):
            return nested("sum", self.vector(pieces[first:]), bindings)

    def interpreted(
        self, piece: Piece, below: Pieces, above: Pieces, body: Pieces, read: Callable[[], str]
    ) -> str:
        if piece.means("limit"):
            return self.limit(piece, below, body)
        if piece.means("sup", "inf") and self.setting.document:
            self.found.notes[ATTAINED] = None
            piece = replace(piece, text="maximum" if piece.means("sup") else "minimum")
        if piece.text not in ("sum", "product", "maximum", "minimum"):
            raise Uninterpreted(piece.text)
        if piece.means("maximum", "minimum") and not self.setting.interpreted:
            raise Uninterpreted(piece.text)
        bindings = self.any_range(piece, below, above, body)
        if piece.means("maximum", "minimum"):
            if any(each.high == "oo" or self.may_be_empty(each) for each in bindings):
                raise Uninterpreted(piece.text)
            for each in bindings:
                self.require(f"{each.low} <= {each.high}")
        with self.binding(*bindings):
            if piece.means("product") or piece in self.operands:
                self.reading(body, lambda: self.refuse_last_factor(piece, bindings[0].name))
            return nested(piece.text, self.reading(body, read), bindings)

    def may_be_empty(self, inner: Binding) -> bool:
        """Whether an outer variable may leave a range empty, as i = 1 does that of 1 ≤ j < i."""
        for each in self.bound:
            within_it = ((each.low, each.name), (each.name, each.high), (each.name, each.name))
            ends = re.sub(r"\[[^\[\]]*\]", "", f"{inner.low} {inner.high}")
            if (
                each.name in re.findall(r"[\w′]+", ends)
                and (inner.low, inner.high) not in within_it
            ):
                return True
        return False

    def refuse_last_factor(self, piece: Piece, name: str) -> None:
        """Where the reach matters, a last factor that lacks the variable may be outside."""
        body, last = self.factors()
        self.at = len(self.pieces) - 1
        words = last.translate(str.maketrans("*/^+-(),[]", " " * 10)).split()
        if last and (name not in words or words[0] in OPERATORS):
            readings = f"{piece.text}({body})", f"{piece.text}({body[: -len(last)]}){last}"
            raise self.either(piece, *readings)

    def limit(self, piece: Piece, below: Pieces, body: Pieces) -> str:
        parts = cut(below, "to")
        if len(parts) != 2 or len(parts[0]) != 1 or find(parts[1], "^"):
            raise Uninterpreted("a limit of another kind")
        name, target = parts[0][0].text, self.reading(parts[1], self.sum).removeprefix("+")
        with self.binding(Binding(name)):
            return f"limit({self.reading(body, self.sum)}, {name}, {target})"

    def any_range(self, piece: Piece, below: Pieces, above: Pieces, body: Pieces) -> list[Binding]:
        """As `range_of`. In a paper, a variable may also count through a set that is not read.

        That is so in ``\\max_{\\|w\\| \\le 1}`` and ``\\sum_{t: a_t = a}``. All that is known of
        such a set is that it is the same wherever it is written alike.
        """
        is_extreme = piece.means("maximum", "minimum")
        may_be_unread = self.setting.document and self.setting.interpreted and not above
        try:
            bindings = self.range_of(piece, below, above, body)
            if not (may_be_unread and is_extreme and bindings[0].high == "oo"):
                return bindings
        except Uninterpreted:
            if not (may_be_unread and (is_extreme or find(below, ":"))):
                raise
        names = [name for name in every_name(below) if name.text in bound_by(below)]
        varies = held(below) & {each.name for each in self.bound}
        if len({name.text for name in names}) != 1 or varies or find(below, ",", r"\sim"):
            raise Uninterpreted("no one variable in a fixed set")
        if not names[0].is_simple or names[0].below:
            raise Uninterpreted("no plain variable")
        words = Piece("prose", f"{{{readable(below)}}}", below[0].column, below[-1].end)
        return [self.counter(names[0], [words], is_extreme=is_extreme)]

    def range_of(self, piece: Piece, below: Pieces, above: Pieces, body: Pieces) -> list[Binding]:
        """The variables that an operator binds, and their ends."""
        sides = cut(below, *RELATIONS, "in")
        signs = [below[at].text for at in find(below, *RELATIONS, "in")]
        names = sides[1] if len(sides) == 3 else sides[0]
        variables = [name for name in cut(names, ",") if len(name) == 1 and name[0].is_simple]
        indices = {inner.text for name in every_name(body) for inner in every_name(name.below)}
        indexed = all(name[0].text in indices for name in variables)
        members = signs == ["in"] and bool(sides[1]) and sides[1][0].kind == "name"
        counts = piece.means("sum", "product") or indexed or members
        if not counts or not names or len(variables) != len(cut(names, ",")):
            raise Uninterpreted("no range of whole numbers")
        if any(name[0].below or name[0].text in ("e", "pi") for name in variables):
            raise Uninterpreted("no range of whole numbers")
        ends = self.ends(piece, sides, signs, above)
        if ends:
            for end in ends:
                self.require_whole(end)
            low, high = ends
            free_end = high.isidentifier() and high not in ("oo", *(b.name for b in self.bound))
            if low.isdigit() and free_end:
                self.require(f"{high} >= 0")
            return [Binding(name[0].text, low, high) for name in variables]
        counted = signs in ([], ["in"]) and not above and self.setting.interpreted
        if not counted or not (indexed or members):
            raise Uninterpreted("no range of whole numbers")
        if signs and not (members and self.is_set(sides[1])):
            raise Uninterpreted("no finite set")
        is_extreme, set_ = piece.means("maximum", "minimum"), sides[1] if signs else ()
        return [self.counter(name[0], set_, is_extreme=is_extreme) for name in variables]

    def counter(self, name: Piece, members: Pieces, *, is_extreme: bool = False) -> Binding:
        """A variable that counts through a set, which may be left unsaid, as in ``\\sum_i``."""
        if not (is_extreme and self.setting.document):  # the points that attain them will do
            self.found.notes[FINITE] = None
        if not members:
            words = f"range of {self.alike.get(name.text, name.text)}"
            members = [Piece("prose", words, name.column, name.end)]
        first, last = members[0], members[-1]
        bars = (
            Piece("sign", "<|", first.column, first.end),
            Piece("sign", "|>", last.column, last.end),
        )
        return Binding(
            name.text, "1", self.opaque([bars[0], *members, bars[1]], "size", whole=True), members
        )

    def ends(self, piece: Piece, sides: list[Pieces], signs: list[str], above: Pieces) -> list[str]:
        def read(side: Pieces, shift: str = "") -> str:
            plain = self.reading(side, self.sum)
            return "oo" if plain.strip("(+)") == "oo" else plain + shift

        if signs == ["="] and above:
            return [read(sides[1]), read(above)]
        if signs in (["="], ["in"]) and (listed := self.listed_ends(sides[1])):
            return listed
        if signs == [">="] and not above:
            return [read(sides[1]), "oo"]
        if len(signs) == 2 and {*signs} <= {"<", "<="} and len(sides[1]) == 1 and not above:
            return [
                read(sides[0], " + 1" * (signs[0] == "<")),
                read(sides[2], " - 1" * (signs[1] == "<")),
            ]
        if (
            signs == ["<="]
            and not above
            and sides[0][0].kind == "name"
            and not self.setting.document
        ):
            name, high = sides[0][0].text, read(sides[1])
            raise self.either(piece, *(f"{name} from {low} to {high}" for low in (0, 1)))
        return []

    def listed_ends(self, pieces: Pieces) -> list[str]:
        """The ends of ``[n]``, ``\\{1, \\dots, n\\}`` or ``0, 1, \\dots, n``, if it is one."""
        parts = cut(within(pieces, 0) if is_group(pieces, "[", r"\{") else pieces, ",")
        if is_group(pieces, "[") and len(parts) == 1 and not find(parts[0], ":", "…"):
            return ["1", self.reading(parts[0], self.sum)]
        texts = [spelling(part) for part in parts]
        if len(parts) < 3 or texts[-2] != "…" or any(name.below for name in every_name(parts[0])):
            return []
        first, last = texts[0], texts[-1]
        falls = last.isdigit() and not (first.isdigit() and int(first) <= int(last))
        if falls or (
            first == "2" and last.startswith("2 ") and last[2].isalpha() and not parts[3:]
        ):
            return []  # as n, ..., 1 and 2, ..., 2n
        if len(parts) > 3 and not all(
            texts[0].isdigit() and text == str(int(texts[0]) + place)
            for place, text in enumerate(texts[:-2])
        ):
            return []
        return [self.reading(part, self.sum) for part in (parts[0], parts[-1])]

    def integral(self) -> str:
        start, piece = self.at, self.next
        below, above, first = scripts(self.pieces, start + 1)
        term = self.pieces[start : term_end(self.pieces, first)]
        if (find(term, "…") or sign_at(self.pieces, first, "integral")) and "d" in held(term):
            self.at = start + len(term)
            return self.opaque(term, "operator")
        places = [at for at in outer(self.pieces, first) if self.is_differential(at)]
        stops = (at for at in outer(self.pieces, first) if self.pieces[at].means(*RELATIONS))
        if not places or places[0] > next(stops, len(self.pieces)):
            raise self.error(piece, "expected the integral to end in its variable, such as dx")
        body, name = self.pieces[first : places[0]], self.pieces[places[0] + 1]

        def interpreted() -> str:
            if not (below and above and name.is_simple) or find(body, "integral"):
                raise Uninterpreted("no interval")
            low, high = (self.reading(end, self.sum).replace("+oo", "oo") for end in (below, above))
            with self.binding(Binding(name.text)):
                plain = self.reading(body, self.sum) if body else "1"
            return f"integral({plain}, {name.text}, {low}, {high})"

        plain = self.attempt(interpreted)
        self.at = places[0] + 2
        return plain or self.opaque(self.since(start), "operator")

    def is_differential(self, at: int) -> bool:
        """Whether ``d`` and a name stand here, and no further factor follows."""
        run = self.pieces[at : at + 3]
        if len(run) < 3 or run[0].text != "d" or run[1].kind != "name":
            return False
        return run[2].kind in ("end", "prose") or (
            run[2].kind == "sign" and not run[2].means(*STARTS, "^")
        )


def _is_explicit(pieces: Pieces) -> bool:
    """Whether an operator holds nothing unknown but numbers. Its value is then not free."""
    names = [(at, piece) for at, piece in enumerate(pieces) if piece.kind == "name"]
    applied = (
        are_arguments(within(pieces, at + 1)) for at, _ in names if sign_at(pieces, at + 1, "(")
    )
    marked = any(name.below or name.above or name.stem[0].isupper() for _, name in names)
    return not (marked or any(applied) or any(p.means(*CHANCES, "<‖", "⟨") for p in pieces))


def _commas(parts: list[Pieces]) -> list[Piece]:
    return [piece for part in parts for piece in (Piece("sign", ",", 1), *part)][1:]


def nested(operator: str, body: str, bindings: list[Binding]) -> str:
    for each in reversed(bindings):
        body = f"{operator}({body}, {each.name}, {each.low}, {each.high})"
    return body
