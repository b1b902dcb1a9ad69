"""Turns names and opaque terms into unknowns, under the variables that are bound round them."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ....algorithms.errors import InputError
from .cursor import Cursor
from .legend import Legend, Opaque, OpaqueKind, readable
from .pieces import (
    CHANCES,
    OPERATORS,
    Piece,
    Pieces,
    after,
    bound_by,
    cut,
    every_name,
    held,
    scripts,
    sign_at,
    spelling,
)
from .usage import COUNTERS, Usage

_MOST_SLOTS = 50
_RANDOM = re.compile(r"[XYZ](_bar|_hat|_tilde)?′*$")
_COUNT = re.compile(r"([dijklmnstHKMNT]|ell|tau)(_\w+)?′*")
"""The factors of a whole number that are whole themselves, as the ε of εn is not."""
_RANGES: dict[OpaqueKind, str] = {
    "probability": "0 <= {0} <= 1",
    "norm": "{0} >= 0",
    "size": "{0} >= 0",
    "indicator": "{0} = 0 or {0} = 1",
}


@dataclass(frozen=True)
class Setting:
    """What holds for all the formulas that are read together."""

    usage: Usage
    legend: Legend
    document: bool = False
    """Whether they are a whole paper's. Its author cannot be asked to write one differently."""
    interpreted: bool = True
    """Whether families, expectations and vectors are read as such, and not as opaque terms."""
    functions: Collection[str] = ()
    random: Collection[str] = ()
    """The random variables, if they were declared."""


@dataclass
class Found:
    """What a formula brings with it. Each dictionary keeps the order of appearance."""

    opaque: dict[str, Opaque] = field(default_factory=dict)
    conditions: dict[str, None] = field(default_factory=dict)
    functions: dict[str, None] = field(default_factory=dict)
    random: dict[str, None] = field(default_factory=dict)
    averaged: dict[str, None] = field(default_factory=dict)
    """The unknowns under an expectation or a probability."""
    surely_random: dict[str, None] = field(default_factory=dict)
    """Those of them that the text itself shows to be random. Of the rest it is a guess."""
    drawn: dict[str, None] = field(default_factory=dict)
    """Those of them that a paper calls random, or draws from a distribution."""
    vectors: dict[str, None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    quantified: dict[str, None] = field(default_factory=dict)
    norms: dict[str, tuple[str, dict[str, int]]] = field(default_factory=dict)
    """For each opaque norm, its subscript and the terms that it is of."""

    measures: dict[str, None] = field(default_factory=dict)
    """The subscripts of the expectations and probabilities that became E and P."""

    def update(self, more: "Found") -> None:
        for name, entries in vars(more).items():
            getattr(self, name).update(entries)

    def copy(self) -> "Found":
        return Found(**{name: dict(entries) for name, entries in vars(self).items()})


@dataclass(frozen=True)
class Binding:
    """A bound variable. It is real if it has no ends."""

    name: str
    low: str = ""
    high: str = ""
    domain: Pieces = ()
    """The set that it runs over, if it only counts that set's members."""
    quantified: bool = False


class Uninterpreted(InputError):
    """An operator's body cannot be written in the plain syntax, so all of it must be opaque."""


class Scope(Cursor):
    def __init__(self, text: str, setting: Setting) -> None:
        super().__init__(text, advice=not setting.document)
        self.setting, self.usage = setting, setting.usage
        self.found = Found()
        self.bound: list[Binding] = []
        self.matrices: set[str] = set()
        """The matrices that have been read as numbers. Two would commute."""
        self.fixed: Pieces = ()
        """The pieces that stand outside every expectation and probability."""
        self.random_parts: list[str] | None = None
        """Inside an expectation or a probability, what has been found to be random."""

    def sum(self) -> str:
        raise NotImplementedError

    @contextmanager
    def binding(self, *bindings: Binding) -> Iterator[None]:
        saved, self.bound = self.bound, [*self.bound, *bindings]
        try:
            yield
        finally:
            self.bound = saved

    def attempt(self, read: Callable[[], str], *, any_error: bool = False) -> str:
        """What ``read`` gives, or nothing if it cannot be interpreted. Then it leaves no trace."""
        saved = self.at, self.found.copy(), list(self.random_parts or ())
        try:
            return read()
        except InputError as error:
            if not (any_error or self.setting.document or isinstance(error, Uninterpreted)):
                raise
            self.at, self.found, parts = saved
            self.random_parts = None if self.random_parts is None else parts
            return ""

    def require(self, condition: str) -> str:
        """Note what the notation implies, for all values of the bound variables in it."""
        for each in reversed(self.bound):
            if each.name in re.findall(r"[\w′]+", condition):
                ends = f", {each.low}, {each.high}" if each.low else ""
                condition = f"forall({condition}, {each.name}{ends})"
        self.found.conditions[condition] = None
        return condition

    def require_whole(self, plain: str) -> None:
        """An index or the end of a sum is whole. So are its names, if it is such as ``2*n - 1``."""
        bound = {each.name for each in self.bound}
        outside = re.sub(r"\[[^\[\]]*\]", "", plain)
        names = set(re.findall(r"(?<![\w.])[^\W\d][\w′]*", outside)) - {"oo", "e", "pi"}
        has_share = re.search(r"[*^]", plain) and not all(map(_COUNT.fullmatch, names - bound))
        if re.fullmatch(r"[-+*^\w′ ()]+", plain) and not (has_share or re.search(r"\w\(", plain)):
            for name in sorted(names - bound):
                self.require(f"integer({name})")
        elif not re.search(r"floor|ceil", plain) and re.search(r"[^\W\d]", plain):
            if names & bound:  # as i/2, which is whole for each i only if there is none
                raise Uninterpreted(f"{plain} is not always whole")
            self.require(f"integer({plain})")

    def indices(self, name: Piece, hidden: Collection[str] = ()) -> list[Pieces]:
        """The indices of a member of a family. They must be letters that count."""
        counts = {*self.usage.counts, *(each.name for each in self.bound)}
        doubtful = held(name.below) - counts - {*(() if self.setting.document else COUNTERS)}
        if doubtful or not self.setting.interpreted or name.letter not in self.usage.families:
            return []
        return whole_indices(name.below, hidden)

    def variable(self, name: Piece, *, vector: bool = False) -> str:
        """The unknown that one name spells."""
        binding = next((each for each in reversed(self.bound) if each.name == name.text), None)
        if binding and not binding.domain:
            return name.text
        varies = held([name]) & {each.name for each in self.bound}
        if not name.is_simple or varies or self.indices(name):
            return self.opaque([name], "value", vector=vector)
        plain = name.text
        if plain in ("e", "pi") or (vector and self.setting.document):
            plain = self.setting.legend.name(f"{plain} {vector}", [name], plain)
        self.declare(plain, [name], vector)
        return plain

    def declare(self, name: str, pieces: Pieces, vector: bool) -> None:
        if vector:
            self.found.vectors[name] = None
        if self.random_parts is not None:
            self.found.averaged[name] = None
            self.found.drawn |= {name: None} if self.is_drawn(pieces) else {}
            if pieces[0].means("𝟙") or any(_RANDOM.match(n.stem) for n in every_name(pieces)):
                self.found.surely_random[name] = None
        if self.random_parts is not None and self.is_random(pieces):
            self.random_parts.append(name)
            self.found.random[name] = None
        elif any({n.text, n.stem} & {*self.setting.random} for n in every_name(pieces)):
            self.found.random[name] = None

    def is_drawn(self, pieces: Pieces) -> bool:
        """Whether it is a name that a paper calls random, or draws from a distribution."""
        return self.setting.document and len(pieces) == 1 and pieces[0].letter in self.usage.drawn

    def is_random(self, pieces: Pieces) -> bool:
        """A term under an expectation is random, unless the formula also has it outside."""
        names = list(every_name(pieces))
        if self.setting.random:
            return any({name.text, name.stem} & {*self.setting.random} for name in names)
        if any(name.letter in self.usage.random or _RANDOM.match(name.stem) for name in names):
            return True
        if self.is_drawn(pieces):
            return True
        counts = self.usage.counts & {*"nmdTK"}
        written = spelling(pieces)
        return written not in counts and f" {written} " not in f" {spelling(self.fixed)} "

    def opaque(
        self,
        pieces: Pieces,
        kind: OpaqueKind,
        *,
        vector: bool = False,
        least: str = "",
        whole: bool = False,
    ) -> str:
        """One unknown for all that is written alike, or a member of a family of them."""
        symbols = held(pieces)
        varying = [each for each in self.bound if each.name in symbols]
        for each in varying:
            if (
                not self.setting.interpreted
                or not each.low
                or (each.high == "oo" and not each.quantified)
            ):
                cause = f"{readable(pieces)} is one unknown, which cannot vary with {each.name}"
                raise Uninterpreted(str(self.error(pieces[0], cause)))
        pattern, slots = _normal(pieces), _Slots(self, pieces, varying)
        domains: list[str] = []
        if self.setting.interpreted:
            pattern = slots.abstracted(pattern)
            domains = list(slots.domains())
        indices = [self.index(each) for each in slots.arguments]
        member = len(pattern) == 1 and bool(indices) and _is_member(pattern[0])
        key = " | ".join([spelling(pattern), *domains, str(vector)])
        name = self.setting.legend.name(key, pattern, pattern[0].stem if member else "")
        plain = f"{name}[{', '.join(indices)}]" if indices else name
        self.declare(name, pieces, vector)
        formats = [_RANGES[kind]] if kind in _RANGES else [f"{{0}} >= {least}"] * bool(least)
        formats += ["integer({0})"] * whole
        ranges = tuple(self.require(each.format(plain)) for each in formats)
        sets = [each.domain for each in varying if held(each.domain)]
        if not member or sets or kind != "value":
            head = pieces[0].text if kind == "value" and pieces[1:] and pieces[0].is_simple else ""
            shown = " in ".join(map(readable, (_normal(pieces), *sets)))
            term = Opaque(name, self.written(pieces), shown, ranges, symbols, kind, head)
            self.found.opaque.setdefault(name, term)
        return plain

    def index(self, pieces: Pieces) -> str:
        """A subscript, which is whole and never random."""
        plain = " ".join(
            f"* {piece.text}"
            if place and _is_atom(pieces[place - 1]) and _is_atom(piece)
            else piece.text
            for place, piece in enumerate(pieces)
        )
        self.require_whole(plain)
        return plain


def _is_atom(piece: Piece) -> bool:
    return piece.kind != "sign"


def _is_member(name: Piece) -> bool:
    """Whether it is a name with nothing but indices, as ``x_{t+1}`` is."""
    slots = all(piece.text[0] in "#," for piece in name.below)
    return bool(name.below) and slots and "{" not in name.stem


def whole_indices(below: Pieces, inner: Collection[str]) -> list[Pieces]:
    """The whole numbers that a subscript lists, as in ``x_{i,t+1}`` and ``x_{it}``, if it does."""
    for piece in below:
        letter = piece.is_simple and not piece.below and len(piece.text) == 1
        index = piece.text in ("tau", "ell") or (letter and piece.text not in "eπ")
        if piece.text in inner or not (index or piece.text.isdigit() or piece.means("+", "-", ",")):
            return []
    if below and all(piece.kind == "name" for piece in below):
        return [[piece] for piece in below]
    for first, second in pairwise(below):  # x_{1i} and x_{t,ij} are no products
        if _is_atom(first) and _is_atom(second) and (first.kind == "name" or first.text == "1"):
            return []
    parts = cut(below, ",")
    return parts if all(part and _is_atom(part[0]) and _is_atom(part[-1]) for part in parts) else []


class _Slots:
    """Takes the indices out of a term, so that ``f_t(w_t)`` and ``f_1(w_1)`` are one family."""

    def __init__(self, scope: Scope, pieces: Pieces, varying: list[Binding]) -> None:
        self.scope, self.alone = scope, len(pieces) == 1
        self.inner = set(_bound_within(pieces))
        self.bound = {each.name for each in scope.bound}
        self.counters = {each.name for each in scope.bound if each.domain}
        self.arguments: list[Pieces] = []
        if shared := self.inner & {each.name for each in varying}:
            raise Uninterpreted(str(scope.error(pieces[0], f"{min(shared)} is bound twice")))

    def abstracted(self, pieces: Pieces) -> list[Piece]:
        return [self.name(piece) if piece.kind == "name" else piece for piece in pieces]

    def domains(self) -> Iterator[str]:
        """For each slot, the set whose members it counts. A set may bring slots of its own."""
        sets = {each.name: each.domain for each in self.scope.bound}
        for index in self.arguments:
            members = sets.get(spelling(index), ())
            if members and len(self.arguments) > _MOST_SLOTS:
                raise Uninterpreted("a set depends on its own member")
            yield spelling(self.abstracted(members))

    def name(self, name: Piece) -> Piece:
        if name.text in self.bound:
            return self.slot([name])
        if indices := self.scope.indices(name, self.inner | self.counters):
            comma = Piece("sign", ",", name.column)
            below = [each for index in indices for each in (comma, self.slot(index))][1:]
        else:
            below = self.abstracted(name.below)
        above = self.abstracted(name.above)
        if (below, above) == (list(name.below), list(name.above)):
            return name
        stem = re.sub(r"\{.*\}", "{}", name.stem)
        text = f"{stem}_{{{spelling(below)}}}^{{{spelling(above)}}}"
        return replace(name, text=text, below=tuple(below), above=tuple(above))

    def slot(self, index: Pieces) -> Piece:
        known = [] if self.alone else [spelling(each) for each in self.arguments]
        if spelling(index) not in known:
            self.arguments.append(index)
        count = (
            known.index(spelling(index)) + 1 if spelling(index) in known else len(self.arguments)
        )
        return Piece("number", f"#{count}", index[0].column)


def _bound_within(pieces: Pieces) -> Iterator[str]:
    for place, piece in enumerate(pieces):
        if piece.means(*OPERATORS) and not piece.means("integral"):
            yield from bound_by(scripts(pieces, place + 1)[0])
        elif piece.means("forall", "exists"):
            yield from held(pieces[place + 1 : place + 2])


def _normal(pieces: Pieces) -> list[Piece]:
    """The pieces, with one kind of bracket after every expectation and probability."""
    normal = list(pieces)
    for place, piece in enumerate(pieces):
        start = scripts(pieces, place + 1)[2] if piece.means(*CHANCES, "𝟙") else -1
        closed = after(pieces, start) if sign_at(pieces, start, "(", "[", r"\{") else 0
        if closed and (closed == len(pieces) or not piece.means("𝔼")):
            opening, closing = "[]" if piece.means("𝔼") else "()"
            normal[start] = replace(pieces[start], text=opening)
            normal[closed - 1] = replace(pieces[closed - 1], text=closing)
    return normal
