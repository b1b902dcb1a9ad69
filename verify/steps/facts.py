"""What a paper has said, as formulas that the prover reads."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ...algorithms.errors import InputError
from ..document.displays import chains_of
from ..document.pieces import Block, Display, Inline, Piece
from ..document.tokens import Place, typed
from ..kernel.domain import conjuncts
from ..language.paper.formulas import Formulas, Reading
from ..language.paper.symbols import GREEK, is_latex
from ..language.parsing import parse
from ..language.terms import Term, free_names
from .sentences import Sentence, sentences

Origin = Literal["author", "hypothesis", "case", "claim", "step", "setting"]
"""``author`` is a comment or ``--given``, and ``setting`` is what was said outside any proof."""

_AS_COMMANDS = {ord(letter): f"\\{name} " for name, letter in GREEK.items()}
_RANDOM = r"random (variable|vector)s?|stopping times?|random\b(?! \w)"
_MATRIX = r"matri(x|ces)|(linear|bounded|adjoint) operators?|elements? of (a|the) group"
_SET = r"(?<!of )(?<!in )((an?|the|two|finite|any) (sub)?sets?|(sub)?sets)\b"
_UNREAL = "complex numbers?"
_ITERATE = re.compile(r"(?!\\(gamma|lambda|rho)|e\^)\\?[a-zA-Z]+(_\w|_\{[\w, ]+\})?\^\{?[a-z]\}?")
_ROUNDS = r"iterat|sequence|\b(at|in|after) (\w+ )?(time|round|step|epoch|episode)\b"
_BINARY_LOGS = r"\b(logarithms|logs)\b[^,;]*\bbase[ -](2|two)\b"
_BARE_NORM = re.compile(r"\\(\||l?Vert)\s*\\cdot\s*\\(\||r?Vert)")
_ANY_NORM = r"\b(any|arbitrary|general|some|(be|is|fix) a) norm\b"
_LISTED = re.compile(
    r"(\\?[a-zA-Z]+)_\{?[01]\}?(?:\s*,\s*\1_\{?\d\}?)*\s*,?\s*\\[lc]?dots\s*,?\s*\1_(\w|\{\w\})\s*"
    r"((?:[<>]|\\(?:[lg]eq?|in)\b|\\[lg]eq?(?=\d)).*)"
)
"""As in "a_1, ..., a_n > 0", which is said of each a_i."""


@dataclass(frozen=True)
class Fact:
    """One thing that the paper says. Without ``term`` it could not be read."""

    term: Term | None
    latex: str
    place: Place | None
    origin: Origin
    reading: Reading | None = field(default=None, compare=False)
    step: int | None = None
    """The number of the step that it is, if it is one."""
    follows: bool = False
    """Whether it is a step that was proved, and so says nothing that other facts do not."""
    doubtful: bool = False
    """Whether it may no longer hold. No proof uses it then, but a witness must meet it."""
    general: tuple[str, ...] = ()
    """The letters, as LaTeX, for all values of which it holds."""
    provided: tuple[str, ...] = ()
    """The conditions on those letters, as LaTeX."""
    limits: tuple["Fact", ...] = field(default=(), compare=False)
    """Those conditions as facts, where families are read."""
    singles_out: bool = False
    """Whether it is said of some value only, after "such that"."""
    is_likely: bool = False
    """Whether it is said to hold with some probability only."""

    @cached_property
    def names(self) -> frozenset[str]:
        """Its unknowns."""
        return frozenset(() if self.term is None else free_names(self.term))

    @property
    def symbols(self) -> frozenset[str]:
        """Its unknowns, and the letters within those that are opaque."""
        opaque = self.reading.opaque if self.reading else {}
        return self.names.union(*(opaque[name].symbols for name in self.names & opaque.keys()))

    @property
    def defined(self) -> str | None:
        """The unknown that it gives a value, if it has the form of a definition."""
        if self.term is None or self.term.op != "eq":
            return None
        name, value = self.term.args[0].name, self.term.args[1]
        return name if name and name not in free_names(value) else None

    @property
    def reals(self) -> frozenset[str]:
        """The letters of which it says that they are any real numbers."""
        is_such = re.search(r"\\in\s*\{?\\(mathbb|mathds|mathbf)\s*\{?R\}*\W*$", self.latex)
        return self.reading.symbols if is_such and self.reading else frozenset()

    def in_doubt(self) -> "Fact":
        """The same fact, once it may no longer hold."""
        return replace(self, doubtful=True)


class PaperReader:
    """Reads the formulas of one paper, with the same names throughout."""

    def __init__(self, formulas: Formulas, *, interpreted: bool = False) -> None:
        self.formulas, self.interpreted = formulas, interpreted
        self._readings: dict[str, Reading | str] = {}

    def read(self, latex: str) -> Reading | str:
        """The reading of a relation, or why there is none."""
        if latex not in self._readings:
            try:
                reading = self.formulas.read(latex, interpreted=self.interpreted)
                self._readings[latex] = reading if reading.term.is_formula else "it is no relation"
            except InputError as error:
                self._readings[latex] = re.sub(r"^column \d+, ", "", str(error))
            except RecursionError:
                self._readings[latex] = "it is nested too deeply"
        return self._readings[latex]

    def facts(self, latex: str, place: Place, origin: Origin) -> list[Fact]:
        """What a formula says. Of a chain that cannot be read whole, the links that can."""
        if (listed := _LISTED.fullmatch(latex)) and "i" not in re.sub(r"\\[a-z]+", "", listed[3]):
            member = f"{listed[1]}_i {listed[3]}"
            return [replace(fact, general=("i",)) for fact in self.whole(member, place, origin)]
        chains = chains_of(typed(latex, place))
        links = [relation.latex for chain in chains for relation in chain.relations]
        if not links:
            return []
        is_plain_chain = len(chains) == 1 and not chains[0].lead
        if isinstance(self.read(latex), str) and is_plain_chain and len(links) > 1:
            return [fact for link in links for fact in self.whole(link, place, origin)]
        return self.whole(latex, place, origin)

    def condition(self, text: str, place: Place | None) -> list[Fact]:
        """What the author gives, in LaTeX or in plain text. It is an error if it cannot be read."""
        text = text.strip(" $").translate(_AS_COMMANDS)
        if not is_latex(text) and re.search("[a-zA-Z]{2}|[<>!]=|\\*", text):
            with suppress(InputError):
                if (term := parse(text)).is_formula:
                    return [Fact(part, text, place, "author") for part in conjuncts(term)]
        if isinstance(reading := self.read(text), str):
            raise InputError(f"{place or '--given'}: cannot read '{text:.60}': {reading}")
        return self.whole(text, place, "author")

    def whole(self, latex: str, place: Place | None, origin: Origin) -> list[Fact]:
        """A fact for each part of a relation."""
        reading = self.read(latex)
        if isinstance(reading, str):
            return [Fact(None, latex, place, origin)]
        parts = conjuncts(reading.term) or (reading.term,)
        return [Fact(part, latex, place, origin, reading) for part in parts]


def formulas_of(body: Block) -> Formulas:
    """The reader of formulas that has seen how this paper uses each letter."""
    pieces = (piece for block in body.blocks() for piece in block.pieces)
    every = [sentence for block in body.blocks() for sentence in sentences(block.pieces)]

    def declared(kind: str) -> list[str]:
        return [piece.latex for s in every if s.says(kind) for piece in s.declared(kind)]

    in_rounds = (text for s in every if s.says(_ROUNDS) for p in s.pieces for text in maths_of(p))
    return Formulas(
        (text for piece in pieces for text in maths_of(piece)),
        random=declared(_RANDOM),
        matrices=declared(_MATRIX),
        sets=declared(_SET),
        unreal=declared(_UNREAL),
        iterates=filter(_ITERATE.fullmatch, in_rounds),
        any_norm=any(map(_names_another_norm, every)),
        binary_logs=any(sentence.says(_BINARY_LOGS) for sentence in every),
    )


def _names_another_norm(sentence: Sentence) -> bool:
    """Whether it speaks of an arbitrary norm, or says that ‖·‖ is not the Euclidean one."""
    if not sentence.says(r"\bnorm\b") or sentence.says("Euclid|inner|Hilbert"):
        return False
    texts = [text for piece in sentence.pieces for text in maths_of(piece)]
    is_named = any(map(_BARE_NORM.fullmatch, texts)) and "2" not in "".join(
        [*texts, sentence.words]
    )
    return is_named or sentence.says(_ANY_NORM)


def maths_of(piece: Piece) -> list[str]:
    """The LaTeX of a formula, or of each relation of a display."""
    if isinstance(piece, Display):
        return [relation.latex for relation in piece.relations] or [piece.latex]
    return [piece.latex] if isinstance(piece, Inline) else []
