"""What the texts themselves use each letter for: a number, a function, a set, a vector..."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from .pieces import (
    CHANCES,
    OPERATORS,
    RELATIONS,
    Piece,
    Pieces,
    after,
    bound_by,
    cut,
    every_name,
    find,
    held,
    is_group,
    scripts,
    sign_at,
    spelling,
    within,
)
from .reach import ROUND, chance_end, term_end

COUNTERS = ("i", "j", "k", "l", "ell", "m", "n")
"""The letters that are whole numbers in a subscript, even if no sum says so."""

_LATER_PIECES = 200
"""How far past its first term an operator may reach."""

_ITERATE = re.compile(
    r"([u-z]|theta)(_[a-z]+)? \^ \{ [ijknt] [-+] 1 \}"
    r"|([a-df-zA-Z]|theta|pi)(_[a-z]+)? \^ \{ [01] \}"
)
_UNREAL = re.compile(r"(\S+ , )*\S+ in (ℂ|C_bb|F_bb\w*)( |$)")
_SET_SIGNS = ("∪", "∩", "⊆", r"\setminus", r"\supseteq", r"\supset")
_MATRIX_SIGNS = (r"\succeq", r"\preceq", r"\succ", r"\prec")


@dataclass
class Usage:
    """Names are listed by their `Piece.letter`, unless it says otherwise."""

    names: set[str] = field(default_factory=set)
    """Every name that stands before no bracket, in full."""
    numbers: set[str] = field(default_factory=set)
    applied: set[str] = field(default_factory=set)
    """Those that stand before what can only be arguments, as in ``f(x)`` and ``g(a, b)``."""
    sets: set[str] = field(default_factory=set)
    index_sets: set[str] = field(default_factory=set)
    """The sets of which a letter that counts is a member."""
    iterates: set[str] = field(default_factory=set)
    """Those whose superscript may count the steps of a method, as in ``x^{k+1}`` and ``x^0``."""
    vectors: set[str] = field(default_factory=set)
    """Vectors and matrices."""
    matrices: set[str] = field(default_factory=set)
    """Those that are said to lie in a space such as ℝ^(n × d)."""
    multiplied: set[str] = field(default_factory=set)
    """The vectors that stand in an inner product."""
    families: set[str] = field(default_factory=set)
    """Those whose subscript holds a bound variable somewhere."""
    random: set[str] = field(default_factory=set)
    """Those that an expectation or a probability is plainly about."""
    events: set[str] = field(default_factory=set)
    """The capitals that stand alone in a probability, in full."""
    drawn: set[str] = field(default_factory=set)
    """Those that are called random, or are drawn from a distribution, as in ``a \\sim \\pi``."""
    unreal: set[str] = field(default_factory=set)
    """Those that are complex, or lie in a finite field."""
    objects: set[str] = field(default_factory=set)
    """Those that stand where no constant would: as an index, a member or a whole argument."""
    ranges: dict[str, dict[str, tuple[Pieces, Pieces]]] = field(default_factory=dict)
    """For each index, the subscripts and superscripts of the operators that bind it."""
    counts: set[str] = field(default_factory=set)
    """The indices that run between two ends, and the names in those ends."""
    constrained: set[str] = field(default_factory=set)
    """The names that a formula opens with a relation on, as in ``p < 1`` and ``0 < p < 1``."""
    shifts: dict[str, set[int]] = field(default_factory=dict)
    """For each index, what subscripts add to it, as ``x_{t+1}`` adds 1 to t."""
    dual_norm: bool = False
    """Whether a norm is general, or has a dual. One with no subscript is then not Euclidean."""
    binary_logs: bool = False
    """Whether ``\\log`` is said to be to base 2."""

    def is_set(self, name: Piece) -> bool:
        """Whether the name is a set, or is in a font that only sets and the like have."""
        return name.letter in self.sets or has_mark(name, "cal", "scr", "frak", "bb")

    def is_vector(self, name: Piece) -> bool:
        """Whether the name is a vector or a matrix."""
        return name.letter in self.vectors or has_mark(name, "bold", "vec")


def has_mark(name: Piece, *marks: str) -> bool:
    """Whether the name has one of these fonts or accents."""
    return any(part.rstrip("′") in marks for part in name.stem.split("_")[1:])


def bracket_after(pieces: Pieces, at: int) -> int:
    """The place of the bracket that follows the name at this place or its power, or else 0."""
    place = after(pieces, at + 2) if sign_at(pieces, at + 1, "^") else at + 1
    return place if sign_at(pieces, place, *ROUND) else 0


def may_be_operator(pieces: Pieces, at: int) -> bool:
    """Whether the name here may act on what follows, as in ``E X`` and ``\\Delta x``."""
    following = pieces[at + 1 : at + 2]
    if pieces[at].stem == "E":
        return any(p.kind in ("name", "function") or p.means("<|", "<‖", "sum") for p in following)
    latin = any(p.kind == "name" and len(p.stem) == 1 and p.stem.isascii() for p in following)
    return pieces[at].text in ("Delta", "Δ") and latin


def are_arguments(inside: Pieces) -> bool:
    """Whether a bracket holds what nobody would bracket as a factor."""
    one_call = len(inside) > 1 and inside[1].means(*ROUND) and after(inside, 1) == len(inside)
    if len(inside) == 1 or is_group(inside, "⟨", "<‖", "<|", r"\{", "("):
        return True
    if one_call and inside[0].kind == "name" and len(inside) == 4:
        return True
    return bool(find(inside, ",", ";", "mid", "‖", "in", "∪", "∩", "@", *RELATIONS))


def usage_of(formulas: Iterable[Pieces]) -> Usage:
    """The uses that these formulas make of their letters."""
    usage, formulas = Usage(), list(formulas)
    usage.ranges = {letter: {} for letter in _dotted_indices(formulas)}
    for pieces in formulas:
        opening = r"(?:[\d.]+ <=? )?(\w+) (?:[<>]=?|=|in [(\[])"
        usage.constrained.update(re.findall(f"^{opening}", spelling(pieces[:5])))
        if re.fullmatch(r"\S+( , \S+)* in ℝ \^ \{ [^{}]+ \* [^{}]+ \}", spelling(pieces)):
            usage.matrices |= {name.letter for name in cut(pieces, "in")[0] if name.kind == "name"}
        if _UNREAL.match(spelling(pieces)):
            usage.unreal |= {name.letter for name in cut(pieces, "in")[0] if name.kind == "name"}
        if (
            sign_at(pieces, 1, r"\sim")
            and pieces[0].kind == "name"
            and pieces[0].text not in COUNTERS
        ):
            usage.drawn.add(pieces[0].letter)
        for place, piece in enumerate(pieces):
            if piece.kind == "name":
                _note_name(usage, pieces, place)
            elif piece.means(*OPERATORS) and not piece.means("integral", "limit"):
                _note_operator(usage, pieces, place)
            elif piece.means("forall"):
                clause = spelling(pieces[place + 1 : place + 7])
                listed = re.match(r"\w+ (in \[ \w+ \]|= .*,)", clause)
                index = held(pieces[place + 1 : place + 2])
                _note_families(usage, pieces, index if listed else index & {*COUNTERS})
                usage.counts |= index if listed else set()
            elif piece.means("<‖", "⟨"):
                _note_vectors(usage, pieces, place)
            elif piece.means(*CHANCES):
                drawn = cut(scripts(pieces, place + 1)[0], r"\sim")
                usage.random |= {name.letter for name in every_name(drawn[0]) if drawn[1:]}
                side = cut(chance_end(pieces, place)[0], *RELATIONS, "mid")[0]
                names = [each for each in side if each.kind == "name"]
                body = chance_end(pieces, place)[0]
                if piece.means("ℙ") and len(body) == 1 and body[0].stem[:1].isupper():
                    usage.events.add(body[0].text)
                usage.random |= {name.letter for name in names if len(names) == 1}
    return usage


def bound_functions(formulas: Iterable[Pieces]) -> frozenset[str]:
    """The functions of numbers that are applied to a bound variable, as in ``\\sum_k f(k)``."""
    functions = set()
    for pieces in formulas:
        variables: set[str] = set()
        if (words := find(pieces, "forall")) and not any(map(_is_named_set, pieces[words[0] :])):
            variables |= held(pieces[words[0] :] if words[0] else cut(pieces, ":")[0])
        for at, piece in enumerate(pieces):
            below, above, _ = scripts(pieces, at + 1)
            if piece.means("sum", "product") and above:
                variables.update(bound_by(below))
            inside = within(pieces, at + 1) if sign_at(pieces, at + 1, "(") else ()
            applied = piece.is_simple and not piece.below and are_arguments(inside)
            if applied and variables & {name.text for name in inside}:
                functions.add(piece.text)
    return frozenset(functions)


def alike_indices(pieces: Pieces) -> dict[str, str]:
    """For each index of a family with one subscript, the first in the alphabet that it has."""
    indices: dict[str, set[str]] = {}
    for name in every_name(pieces):
        if (index := spelling(name.below)) in (*COUNTERS, "s", "t"):
            indices.setdefault(name.letter, set()).add(index)
    first: dict[str, str] = {}
    for group in indices.values():
        first |= dict.fromkeys(group, min(first.get(index, index) for index in group))
    return first


def _dotted_indices(formulas: Iterable[Pieces]) -> set[str]:
    """The indices that run through a sum with dots, as the i of x_i does beside x_1 + … + x_n."""
    sums = [p for p in formulas if "+ … +" in spelling(p)]
    members = [name for pieces in sums for name in every_name(pieces) if name.below]
    letters, taken = {name.letter for name in members}, held([p for each in sums for p in each])
    named = (name for pieces in formulas for name in every_name(pieces) if name.letter in letters)
    return {spelling(name.below) for name in named} & {*COUNTERS} - taken


def _is_named_set(piece: Piece) -> bool:
    return has_mark(piece, "cal", "scr")


def _note_name(usage: Usage, pieces: Pieces, at: int) -> None:
    name = pieces[at]
    if name.below and sign_at(pieces, at + 1, "+") and sign_at(pieces, at + 2, "…"):
        usage.families.add(name.letter)
    usage.objects |= {inner.letter for inner in every_name(name.below)}
    for shifted in re.finditer(r"(\w+) ([-+]) (\d{1,3})\b", spelling(name.below)):
        usage.shifts.setdefault(shifted[1], set()).add(int(shifted[2] + shifted[3]))
    if bracket := bracket_after(pieces, at):
        inside = within(pieces, bracket)
        if sign_at(pieces, at + 1, "[") and len(inside) == 1 and inside[0].text.islower():
            usage.families.add(f"{name.stem}_")
        if are_arguments(inside) and bracket == at + 1:
            usage.applied.add(name.letter)
            usage.objects |= {part[0].letter for part in cut(inside, ",", "mid") if len(part) == 1}
        return
    usage.names.add(name.text)
    before, following = spelling(pieces[max(at - 1, 0) : at]), spelling(pieces[at + 1 : at + 7])
    if before == "in" and at > 1 and pieces[at - 2].text in COUNTERS:
        usage.index_sets.add(name.letter)
    if _ITERATE.match(f"{name.stem} {following}"):
        usage.iterates.add(name.letter)
    beside = {before, following.partition(" ")[0]}
    if before in ("in", r"\notin") or beside & {*_SET_SIGNS} or following.startswith(r"= \{"):
        usage.sets.add(name.letter)
    elif beside & {"⊤", *_MATRIX_SIGNS} or re.match(r"in ℝ \^ \{ [^-+]", following):
        usage.vectors.add(name.letter)
        usage.multiplied |= {name.letter} if following.startswith("⊤") else set()
    elif following.startswith(":") and find(pieces[at:], "to"):
        usage.applied.add(name.letter)
    elif re.match(r"in [^(\[ℝℕℤ]", following):
        usage.objects.add(name.letter)
    elif may_be_operator(pieces, at):
        return
    elif len(pieces) > 1 and not (
        before in ("(", ",") and sign_at(pieces, at + 1, ")", ",", "mid")
    ):
        usage.numbers.add(name.letter)


def _note_operator(usage: Usage, pieces: Pieces, at: int) -> None:
    below, above, start = scripts(pieces, at + 1)
    bound = bound_by(below)
    end = term_end(pieces, start)
    body = pieces[start : end + _LATER_PIECES * sign_at(pieces, end, "+", "-")]
    _note_families(usage, body, bound)
    if above or (find(below, "in") and below[-1].means("]", r"\}")) or len(find(below, "<=")) == 2:
        usage.counts |= held((*below, *above))
    if len(bound) == 1:
        usage.ranges.setdefault(bound[0], {})[spelling((*below, *above))] = below, above


def _note_families(usage: Usage, body: Pieces, bound: Iterable[str]) -> None:
    indices = set(bound)
    usage.families |= {name.letter for name in every_name(body) if held(name.below) & indices}


def _note_vectors(usage: Usage, pieces: Pieces, at: int) -> None:
    inside = within(pieces, at)
    terms = [term for term in cut(inside, ",", "+", "-") if len(term) == 1]
    names = {term[0].letter for term in terms if term[0].kind == "name"}
    usage.vectors |= names
    if pieces[at].means("⟨"):
        usage.multiplied |= names
    else:
        below = scripts(pieces, after(pieces, at))[0]
        usage.dual_norm |= bool(find(below, "*")) or (spelling(inside) == "*" and not below)
