"""Names the terms that the prover does not interpret, and shows plain text as people write it."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from ..parsing import KNOWN_FUNCTIONS
from ..terms import CONSTANT_NAMES
from .pieces import CLOSERS, EXTREMES, OPERATORS, RELATIONS, Piece, Pieces, after, find, within
from .symbols import GREEK, MARKS, PLAIN_FONTS

OpaqueKind = Literal[
    "probability", "expectation", "norm", "product", "size", "indicator", "value", "operator",
    "other",
]  # fmt: skip

_LONGEST_NAME = 28
_WORDS = {"ℙ": "P", "𝔼": "E", "𝟙": "ind", "<‖": "norm", "⟨": "dot", "<|": "size", "∇": "grad"}
_WORDS |= {"-": "minus", "+": "plus", "maximum": "max", "minimum": "min", "begin": "cases"}
_WORDS |= {sign: sign for sign in ("sum", "product", "integral", "sup", "inf", "limit")}
_SHOWN = {
    **{"<=": "≤", ">=": "≥", "!=": "≠", "*": "·", "<|": "|", "|>": "|", "<‖": "‖", "‖>": "‖"},
    **{"sum": "Σ", "product": "Π", "integral": "∫", "maximum": "max", "minimum": "min"},
    **{"limit": "lim", "in": "∈", "mid": "|", "to": "→", "forall": "∀", "exists": "∃", "⊤": "ᵀ"},
    **{"ℙ": "P", "𝔼": "E", "𝟙": "1", "sqrt": "√", r"\{": "{", r"\}": "}", r"\sim": "∼"},
    **{r"\notin": "∉", r"\setminus": "∖", r"\pm": "±", r"\#": "#", "begin": "[", "end": "]"},
}
_SPACED = (*RELATIONS, "+", "-", "in", "mid", "and", "or", "if", "implies", "∪", "∩", "⊆")
_LETTERS = {**GREEK, "epsilon": "ε", "eps": "ε", "pi": "π", "oo": "∞"}
_SCRIPT_CAPITALS = dict(
    zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵", strict=True)
)
_NAME = re.compile(r"([^\W\d][\w′]*)(?:\[([^\[\]]*)\])?")


@dataclass(frozen=True)
class Opaque:
    """A term that stands in the plain text as one unknown."""

    name: str
    latex: str
    shown: str
    range: tuple[str, ...]
    """What is obvious of it, as plain conditions."""
    symbols: frozenset[str]
    kind: OpaqueKind
    head: str = ""
    """The function whose value it is, if it is one."""


class Legend:
    """Gives terms that are written alike one name, which is none of those ``taken``."""

    def __init__(self, taken: Collection[str]) -> None:
        self.taken = {*taken, *KNOWN_FUNCTIONS, *CONSTANT_NAMES, "E", "P", "lg", "ln"}
        self.taken -= {"Phi", "Gamma"}.difference(taken)
        self.names: dict[str, str] = {}
        self.shown: dict[str, str] = {}

    def name(self, key: str, pieces: Pieces, wanted: str = "") -> str:
        """The name for the term that ``key`` stands for, and that ``pieces`` spell."""
        if key not in self.names:
            name = wanted or _slug(pieces)
            stem, count = name, 1
            while name in self.taken:
                name, count = f"{stem}_{'' if count == 1 else count}", count + 1
            self.taken.add(name)
            shown = readable(pieces)
            self.names[key], self.shown[name] = name, f"({shown})" if _is_loose(pieces) else shown
        return self.names[key]

    def show(self, plain: str) -> str:
        """Plain text with each name as it was written."""
        for sign in ("<=", ">=", "!=", "*"):
            plain = plain.replace(sign, _SHOWN[sign])
        return _NAME.sub(self._shown, plain)

    def _shown(self, found: re.Match[str]) -> str:
        name, indices = found[1], found[2]
        if name in KNOWN_FUNCTIONS:
            return found[0]
        shown = self.shown.get(name) or shown_name(name)
        if indices and "#1" not in shown:
            return f"{shown}[{self.show(indices)}]"
        for place, index in enumerate(self.show(indices).split(", ") if indices else (), 1):
            shown = shown.replace(f"#{place}", index if len(index) == 1 else f"({index})")
        return shown


def _is_loose(pieces: Pieces) -> bool:
    """Whether a term needs brackets to stand as a factor."""
    open_ended = bool(find(pieces[:1], "𝔼")) and not pieces[-1].means("]")
    return open_ended or bool(find(pieces, *OPERATORS, "…", "+", "-", "⊤"))


def shown_name(name: str) -> str:
    """A plain name with its Greek letter and its marks.

    >>> shown_name("mu_i_star"), shown_name("H_cal")
    ('μ_i*', 'ℋ')
    """
    first, *rest = re.split("_|(?=′)", name)
    shown = _LETTERS.get(first, first)
    for part in filter(None, rest):
        if part in ("cal", "scr"):
            shown = _SCRIPT_CAPITALS.get(shown, shown)
        elif part == "bold" and len(shown) == 1:
            shown = _bold(shown)
        else:
            shown += part if part == "′" else MARKS.get(part, f"_{_LETTERS.get(part, part)}")
    return unicodedata.normalize("NFC", shown)


def _bold(letter: str) -> str:
    described = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    try:
        return unicodedata.lookup(f"MATHEMATICAL BOLD {described}")
    except KeyError:
        return letter


def readable(pieces: Pieces) -> str:
    """The pieces on one line, much as they are printed."""
    shown, at = "", 0
    while at < len(pieces):
        piece, end = pieces[at], at + 1
        if piece.means("frac", "binom") and end < len(pieces):
            second = after(pieces, end)
            end = after(pieces, second)
            above, below = readable(pieces[at + 1 : second]), readable(pieces[second:end])
            shown += f"({above}{'/' if piece.means('frac') else ' choose '}{below})"
        elif piece.means("{"):
            end = after(pieces, at)
            shown += _compact(within(pieces, at))
            scripted = at > 1 and pieces[at - 1].means("_", "^") and end < len(pieces)
            shown += " " * (scripted and not pieces[end].means("^", "_", "(", "[", *CLOSERS))
        elif piece.kind == "name":
            shown += " " * (at > 0 and _is_word(pieces[at - 1])) + _name(piece)
        elif piece.means(*_SPACED) or piece.kind == "prose":
            sign = _SHOWN.get(piece.text, piece.text)
            shown += f" {sign} " if at and pieces[at - 1].ends_value else sign
        else:
            letter = piece.text in ("Phi", "Gamma")
            shown += " " * (piece.kind == "function" and at > 0 and _is_word(pieces[at - 1]))
            shown += (_LETTERS if letter else _SHOWN).get(
                piece.text, piece.text
            ) + " " * piece.means(",", ":", ";")
        at = end
    return " ".join(shown.split())


def _is_word(piece: Piece) -> bool:
    command = piece.text.startswith("\\") and piece.text not in _SHOWN
    return piece.kind in ("name", "function") or piece.means("𝔼", *EXTREMES) or command


def _compact(pieces: Pieces) -> str:
    text = "*" if find(pieces, "*") and len(pieces) == 1 else readable(pieces)
    return text if len(pieces) == 1 and "_" not in text else f"({text})"


def _name(piece: Piece) -> str:
    if piece.is_simple and "#" not in piece.text:
        return shown_name(piece.text)
    if covering := re.match(r"([a-z]+)\{", piece.stem):
        stem = readable(piece.above)
        stem = stem.replace(" ", "") if covering[1] in PLAIN_FONTS else f"{covering[1]}({stem})"
    else:
        stem = shown_name(piece.stem.partition("^")[0])
        stem += f"^{readable(piece.above)}" if piece.above else ""
    return f"{stem}_{_compact(piece.below)}" if piece.below else stem or piece.text


def _slug(pieces: Pieces) -> str:
    """A name that recalls the term."""
    words = _slug_words(pieces) or ["term"]
    name = words[0] if words[0][0].isalpha() else f"term_{words[0]}"
    for word in words[1:]:
        if len(name) + len(word) >= _LONGEST_NAME:
            break
        name += f"_{word}"
    return name


def _slug_words(pieces: Pieces) -> list[str]:
    words: list[str] = []
    for piece in pieces:
        if piece.kind == "name" and not piece.is_simple:
            words += re.findall(r"^\w+", piece.stem) + _slug_words((*piece.below, *piece.above))
        elif piece.kind == "sign":
            words += [_WORDS[piece.text]] if piece.text in _WORDS else []
        elif "#" not in piece.text:
            words += re.findall(r"[A-Za-z0-9_Α-ω]+", piece.text.replace("′", "_prime"))
    return words
