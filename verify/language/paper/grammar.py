"""Translates a paper's statement into the plain syntax: its lists and its quantifiers."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from ....algorithms.errors import InputError
from ..parsing import MAX_NESTING
from .legend import readable
from .pieces import (
    CHANCES,
    OPERATORS,
    RELATIONS,
    Piece,
    Pieces,
    after,
    cut,
    every_name,
    find,
    held,
    is_group,
    outer,
    sign_at,
    within,
    without_end,
)
from .reach import CONNECTIVES, free, outside_chance, shared_measure
from .relations import Relations
from .scope import Binding, Found, Setting
from .usage import COUNTERS, alike_indices

_REMARK = re.compile(
    r"[(\[]|(by|since|because|as|using|from|due|with (high )?prob\w*"
    r"|w\.p|a\.s|and (so|th|hence))\b",
    re.I,
)
_QUALIFIER = re.compile(r"\b(some|exists?|not|unless|otherwise|else|if|iff|when|for|or|is)\b", re.I)
_MOST_RANGES = 32
_SIGNS_OF_STATEMENT = (*RELATIONS, "in")


def translate(text: str, pieces: Pieces, setting: Setting, *, condition: bool) -> tuple[str, Found]:
    """The plain form of ``text``, and what it brings with it.

    In a ``condition``, "for all" is a quantifier. Elsewhere its variables are left free.
    """
    translator = _Translator(text, setting)
    try:
        plain = translator.statement(translator.trimmed(pieces), condition and setting.interpreted)
    except RecursionError:
        raise InputError(f"nesting is deeper than the limit of {MAX_NESTING}") from None
    return plain, translator.found


def _unbracketed(pieces: Pieces) -> Pieces:
    """The pieces, without brackets round a quantifier that opens or closes them."""
    for at in outer(pieces):
        apart = not at or pieces[at].after_gap or not pieces[at - 1].means(*CHANCES, "𝟙", "}")
        if apart and pieces[at].means("(") and find(within(pieces, at)[:1], "forall"):
            colon = [replace(pieces[at], text=":")] * (at == 0)
            return [*pieces[:at], *within(pieces, at), *colon, *pieces[after(pieces, at) :]]
    return pieces


def _lists_indices(clause: Pieces) -> bool:
    """Whether it is such as ``i = 1, \\dots, n`` or ``i \\in [n]``."""
    if sign_at(clause, 1, "in") and is_group(clause[2:], "["):
        return not find(within(clause, 2), ",")
    return sign_at(clause, 1, "=") and bool(find(clause, "…"))


def _shifted(end: str, shift: int) -> str:
    return end if not shift or end == "oo" else f"{end} {'+-'[shift < 0]} {abs(shift)}"


class _Translator(Relations):
    subscripts: frozenset[str] = frozenset()
    """The symbols that the formula has in subscripts."""

    def trimmed(self, pieces: Pieces) -> Pieces:
        """The pieces without closing punctuation and, in a paper, without a closing remark."""
        for at in outer(pieces) if self.setting.document else ():
            piece = pieces[at]
            opening = within(pieces, at)[:1] if piece.means("(", "[") and piece.after_gap else ()
            words = piece.text if piece.kind == "prose" else ""
            aside = words and piece.after_gap and not _QUALIFIER.search(words)
            reason = any(first.kind == "prose" or first.means(r"\because") for first in opening)
            if at and (aside or reason or _REMARK.match(words) or piece.means(r"\because")):
                return without_end(pieces[:at])
        return without_end(pieces)

    def statement(self, pieces: Pieces, general: bool) -> str:
        pieces = _unbracketed(pieces)
        self.subscripts = held([piece for name in every_name(pieces) for piece in name.below])
        self.measure = shared_measure(pieces) if self.setting.document else ()
        self.whole = pieces
        self.alike = alike_indices(pieces)
        self.fixed = outside_chance(pieces)
        sides = cut(pieces, *RELATIONS)
        openings = (takewhile(lambda piece: not piece.means(*OPERATORS), side) for side in sides)
        self.elsewhere = held([piece for opening in openings for piece in opening])
        body, closing = self.quantifiers(pieces)
        premises: list[str] = []
        variables: dict[str, Binding] = {}
        for word, clauses in closing:
            for clause in self.clauses(clauses):
                if general and is_group(cut(clause, "in")[0], "(") and word.means("forall"):
                    cause = "a condition on the pairs of a set is not read; give each index a range"
                    raise self.error(word, cause)
                premises += self.premise(word, clause, variables)
        if general and not self.setting.document:
            self.refuse_whole_or_real(pieces, variables)
        self.found.quantified = dict.fromkeys(variables)
        if general and (plain := self.attempt(lambda: self.generalised(body, premises, variables))):
            return plain
        plain = self.body(body)
        return f"{' and '.join(premises)} implies {plain}" if premises else plain

    def refuse_whole_or_real(self, pieces: Pieces, variables: dict[str, Binding]) -> None:
        """A condition "for all n ≥ 0" says more of the real numbers than of the whole ones."""
        placed = held([pieces[at - 1] for at in find(pieces, "in")])
        listed = len(variables) > 1 and any(p.means("ℤ", "ℕ", "ℝ") for p in pieces) and placed
        for name, each in variables.items():
            if name in COUNTERS and not (each.low or listed or name in placed | self.subscripts):
                whole, real = (rf"all {name} \in \mathbb{{{kind}}}" for kind in "ZR")
                raise self.either(pieces[0], whole, real)

    def quantifiers(self, pieces: Pieces) -> tuple[Pieces, list[tuple[Piece, Pieces]]]:
        """The body, and each "for all" or "if" with what follows it."""
        closing = []
        if find(pieces[:1], "forall"):
            gaps = (at for at in outer(pieces) if at > 1 and pieces[at].after_gap)
            end = next(iter(find(pieces, ":") or [*gaps] or find(pieces, ",")[-1:]), len(pieces))
            closing.append((pieces[0], without_end(pieces[1:end])))
            pieces = pieces[end + bool(find(pieces[end : end + 1], ":", ",")) :]
        for at in find(pieces, ","):
            if held(pieces[at + 1 : at + 2]) & self.subscripts and _lists_indices(pieces[at + 1 :]):
                pieces = [*pieces[:at], replace(pieces[at], text="forall"), *pieces[at + 1 :]]
                break
        body, *rest = cut(pieces, "forall", "if")
        words = [pieces[at] for at in find(pieces, "forall", "if")]
        return without_end(body), [*closing, *zip(words, map(without_end, rest), strict=True)]

    def clauses(self, pieces: Pieces) -> list[Pieces]:
        """The parts of a list, where ``a, b > 0`` and ``0 < a, b < 1`` are said of each name."""
        clauses: list[Pieces] = []
        parts = [part for each in cut(pieces, "and") for part in cut(each, ",")]
        if (dots := find(pieces, "…")) and (equals := find(pieces[: dots[0]], "=")):
            first = max((at + 1 for at in find(pieces[: equals[-1]], ",")), default=0)
            return [*(self.clauses(pieces[: first - 1]) if first else ()), pieces[first:]]
        waiting: list[Pieces] = []
        for part in parts:
            signs = find(part, *_SIGNS_OF_STATEMENT)
            if not signs:
                waiting.append(part)
                continue
            lower = self.lower_bound(clauses[-1], part) if clauses else ()
            if lower:
                waiting.insert(0, clauses.pop()[len(lower) :])
            clauses += [[*lower, *name, *part[signs[0] :]] for name in (*waiting, part[: signs[0]])]
            waiting = []
        last = clauses[-1] if clauses else ()
        if waiting and len(last) == 3 and last[0].kind == "number":
            return [*clauses, *([*last[:2], *name] for name in waiting)]
        return [*clauses, *waiting]

    def lower_bound(self, first: Pieces, second: Pieces) -> Pieces:
        """The ``0 <`` of ``0 < a, b < 1``, if these are its two parts."""
        signs = [find(part, *_SIGNS_OF_STATEMENT) for part in (first, second)]
        if [*map(len, signs)] != [1, 1] or signs[1] != [1] or signs[0][0] != len(first) - 2:
            return ()
        ways = {first[-2].text[0], second[1].text[0]}
        if first[-1].kind != "name" or second[0].kind != "name" or ways not in ({"<"}, {">"}):
            return ()
        if held(first[:-2]) and held(second[2:]):
            raise self.either(second[0], "bounds on both names", "two relations, joined by 'and'")
        return first[:-1]

    def premise(self, word: Piece, clause: Pieces, variables: dict[str, Binding]) -> list[str]:
        """What a clause after "for all" or "if" asks. A set that is not read asks nothing."""
        sides = cut(clause, *_SIGNS_OF_STATEMENT)
        middle = len(sides) == 3 or (len(sides) == 2 and not held(sides[0]))
        subject = sides[middle]
        if not word.means("forall") and not _lists_indices(clause):
            return [self.reading(clause, self.formula)]
        if is_group(subject, "(") and len(sides) == 2 and find(clause, "in"):
            self.found.notes[f"'{readable(clause)}' is not read, and so restricts nothing"] = None
            return []
        if len(subject) != 1 or not subject[0].is_simple:
            raise self.error(word, "expected names after 'for all', with their conditions")
        name = subject[0].text
        variables[name] = Binding(name)
        if len(sides) == 1:
            return []
        signs = [clause[at].text for at in find(clause, *_SIGNS_OF_STATEMENT)]
        subscript = name in (*COUNTERS, *self.usage.counts) and name in self.subscripts
        indexed = subscript or _lists_indices(clause) or find(clause[-1:], r"\}")
        if signs == ["in"] and self.is_set(sides[1]) and not is_group(sides[1], r"\{"):
            variables[name] = Binding(name, domain=sides[1])
            self.found.notes[f"'{readable(clause)}' is not read, and so restricts nothing"] = None
            return []
        if indexed and signs != ["<="] and (ends := self.ends(word, sides, signs, ())):
            variables[name] = Binding(name, ends[0], ends[1])
            for end in ends:
                self.require_whole(end)
            return [
                f"integer({name}) and {ends[0]} <= {name}" + f" <= {ends[1]}" * (ends[1] != "oo")
            ]
        return [self.reading(clause, self.formula)]

    def generalised(self, body: Pieces, premises: list[str], variables: dict[str, Binding]) -> str:
        """A condition for all values. An index is bound as the sums bind it, even if unsaid."""
        families = (name for name in every_name(body) if name.letter in self.usage.families)
        indices = held([piece for name in families for piece in name.below]) & free(body)
        ranged = tuple(f"integer({each.name}) and" for each in variables.values() if each.low)
        rest = [premise for premise in premises if not premise.startswith(ranged)]
        for name in () if self.setting.document else sorted(indices & self.usage.ranges.keys()):
            variables.setdefault(name, Binding(name))
        choices: list[list[Binding]] = [[]]
        for each in variables.values():
            options = self.ranges_for(each) if each.name in indices else [each] * (not each.domain)
            choices = [[*chosen, option] for chosen in choices for option in options] or choices
            if len(choices) > _MOST_RANGES:
                raise InputError(f"its indices have over {_MOST_RANGES} ranges, which is the limit")
        formulas = []
        for bindings in choices:
            with self.binding(*(replace(each, quantified=True) for each in bindings)):
                plain = self.body(body)
            plain = f"{' and '.join(rest)} implies {plain}" if rest else plain
            for each in reversed(bindings):
                plain = (
                    f"forall({plain}, {', '.join(filter(None, (each.name, each.low, each.high)))})"
                )
            formulas.append(plain)
        return " and ".join(formulas)

    def ranges_for(self, index: Binding) -> list[Binding]:
        """Where no range is said, those of the sums, widened to the members that they use."""
        name = Piece("name", index.name, 1, 1, index.name)
        if index.low:
            return [index]
        if index.domain:
            return [self.counter(name, index.domain)]
        found, body = [], [replace(name, below=(name,))]
        shifts = {0, *self.usage.shifts.get(index.name, ())}
        for below, above in self.usage.ranges.get(index.name, {}).values():
            if self.usage.ranges.keys() & held((*below, *above)) - {index.name}:
                return [Binding(index.name, "-oo", "oo")]
            with suppress(InputError):
                (each,) = self.range_of(Piece("sign", "sum", 1), below, above, body)
                low, high = _shifted(each.low, min(shifts)), _shifted(each.high, max(shifts))
                found.append(replace(each, low=low, high=high))
        return found or [Binding(index.name, "-oo", "oo")]

    def body(self, pieces: Pieces) -> str:
        if not find(pieces, ",") or find(pieces, *set(CONNECTIVES) - {"and"}):
            return self.reading(pieces, self.relation)
        clauses = self.clauses(pieces)
        for place, clause in enumerate(clauses):
            if not find(clause, *_SIGNS_OF_STATEMENT):
                raise self.error(
                    pieces[find(pieces, ",")[0]], "expected a condition on all the names"
                )
            shared = {*clause} & {*clauses[place - 1]} if place else True
            if not shared and (clause[0].after_gap or not self.setting.document):
                raise self.error(clause[0], f"expected an operator{self.use_given}")
        return " and ".join(self.reading(clause, self.relation) for clause in clauses)
