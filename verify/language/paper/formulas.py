"""Reads the formulas of one paper, whose own use of a letter decides what it is."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from ....algorithms.errors import InputError
from ..parsing import KNOWN_FUNCTIONS, check_text, parse
from ..terms import Term
from .grammar import translate
from .legend import Legend, Opaque
from .lexicon import Lexicon, lone_letters
from .operators import ATTAINED, FINITE
from .pieces import Piece, every_name, held, outer
from .scanner import split
from .scope import Setting
from .symbols import GREEK
from .usage import usage_of

__all__ = ["Formulas", "Opaque", "Reading"]


@dataclass(frozen=True)
class Reading:
    """One relation or term, in the plain syntax."""

    plain: str
    shown: str
    """The same as people write it."""
    opaque: dict[str, Opaque]
    symbols: frozenset[str]
    """The symbols that it holds, those inside its opaque terms too."""
    conditions: tuple[str, ...]
    """The ranges of its opaque terms, and what its notation implies, in the plain syntax."""
    functions: tuple[str, ...]
    random: tuple[str, ...]
    vectors: tuple[str, ...]
    notes: tuple[str, ...]
    """What it took π, e and the like for."""
    quantified: tuple[str, ...]
    """The names after its "for all"."""

    measure: str
    """The subscript that its E and P had. Only readings with the same one may be combined."""
    counters: frozenset[str]
    """The letters that the paper has in a subscript, or in the range of a sum."""
    drawn: frozenset[str]
    """The unknowns that the paper calls random, or draws from a distribution."""

    @property
    def granted(self) -> list[str]:
        """Those of its notes that a proof takes for granted."""
        return [note for note in self.notes if note in (FINITE, ATTAINED)]

    @property
    def term(self) -> Term:
        """The plain text, parsed."""
        return parse(self.plain)


class Formulas:
    r"""``texts`` are all the mathematics of a paper, in LaTeX, with its macros expanded.

    ``random`` are those among them that list letters which the paper calls random, and
    likewise ``matrices``, ``sets``, ``iterates`` and ``unreal``. With ``any_norm`` a norm with no
    subscript is not Euclidean, and with ``binary_logs`` a logarithm that has none is to base 2.

    >>> step = r"\operatorname{err}_S(h^*) \le \|w\|^2 + \varepsilon."
    >>> reading = Formulas([step]).read(step)
    >>> reading.plain, reading.conditions
    ('err_S_h_star <= norm_w^2 + epsilon', ('norm_w >= 0',))
    >>> reading.shown
    'err_S(h*) ≤ ‖w‖^2 + ε'
    """

    def __init__(
        self,
        texts: Iterable[str],
        *,
        random: Iterable[str] = (),
        matrices: Iterable[str] = (),
        sets: Iterable[str] = (),
        iterates: Iterable[str] = (),
        unreal: Iterable[str] = (),
        any_norm: bool = False,
        binary_logs: bool = False,
    ) -> None:
        texts = list(dict.fromkeys(texts))
        both = {"epsilon", "varepsilon"} <= set(re.findall(r"\\([a-z]+)", " ".join(texts)))
        greek = {name: name for name in GREEK} | ({} if both else {"varepsilon": "epsilon"})
        self._lexicon = Lexicon(KNOWN_FUNCTIONS, (), greek, lone_letters(texts), document=True)
        self._pieces: dict[str, list[Piece]] = {}
        for text in texts:
            with suppress(InputError):
                self._pieces[text] = split(check_text(text), self._lexicon)
        usage = usage_of(self._pieces.values())
        usage.dual_norm |= any_norm
        usage.binary_logs = binary_logs
        usage.random |= (called := self._letters(random))
        usage.drawn |= called
        usage.unreal |= self._letters(unreal)
        usage.matrices |= self._letters(matrices)
        usage.sets |= {letter for letter in self._letters(sets) if letter[0].isupper()}
        usage.iterates |= self._letters(iterates)
        names = (name for pieces in self._pieces.values() for name in every_name(pieces))
        self._counters = frozenset(usage.counts).union(*(held(name.below) for name in names))
        self._setting = Setting(usage, Legend(usage.names), document=True)

    def _letters(self, texts: Iterable[str]) -> set[str]:
        """The letters that the texts list, without those in their superscripts."""
        listed = (self._pieces.get(text, []) for text in texts)
        return {p[at].letter for p in listed for at in outer(p) if p[at].kind == "name"}

    def read(self, latex: str, *, interpreted: bool = False, condition: bool = False) -> Reading:
        """The reading of one relation or term. `InputError` says why there is none.

        Families, expectations and vectors are opaque terms, unless they are to be ``interpreted``.
        Then the "for all" of a ``condition`` is a quantifier too.
        """
        pieces = self._pieces.get(latex) or split(check_text(latex), self._lexicon)
        setting = replace(self._setting, interpreted=interpreted)
        plain, found = translate(latex, pieces, setting, condition=condition)
        try:
            plain = str(parse(plain))
        except InputError as error:
            raise InputError(f"read as {self.show(plain):.200}: {error}") from None
        return Reading(
            plain,
            self.show(plain),
            found.opaque,
            held(pieces),
            tuple(found.conditions),
            tuple(found.functions),
            tuple(found.random),
            tuple(found.vectors),
            tuple(found.notes),
            tuple(found.quantified),
            "".join(found.measures),
            self._counters,
            frozenset(found.drawn),
        )

    def show(self, plain: str) -> str:
        """Any plain text that is made of this paper's names, as people write it."""
        return self._setting.legend.show(plain)
