"""Settles what the letters of one question mean, so that all its texts agree."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise

from ....algorithms.errors import InputError
from ..parsing import DEFAULT_FUNCTIONS, KNOWN_FUNCTIONS
from ..tokens import Token, tokenise
from . import symbols
from .grammar import translate
from .legend import Legend
from .lexicon import Lexicon, lone_letters
from .pieces import Piece, ambiguous, spelling
from .scanner import split
from .scope import Found, Setting
from .symbols import GREEK
from .usage import bound_functions, bracket_after, usage_of

_FACTOR = re.compile(r"log|ln|exp|[^\W\d][\d₀-ₜᵢ-ᵪ′]*")
_KNOWN = {"log": "log", "exp": "exp", "ln": "log", "e": "e", "π": "pi"}


class Notation:
    """The texts of one question. ``names`` are known to be unknowns, and ``functions`` are not."""

    def __init__(
        self,
        texts: Sequence[str],
        names: Collection[str],
        functions: Collection[str],
        *,
        random: Collection[str] = (),
        vectors: Collection[str] = (),
    ) -> None:
        self.functions, self.declared = functions, set(names)
        only_ascii = all(map(_is_ascii, texts))
        self.from_paper = not only_ascii and not all(map(self._is_plain, texts))
        self.words, self.values = set(names), set(names)
        greek = _spellings([*texts, *names], self.from_paper)
        self.lexicon = Lexicon(functions, self.words, greek, lone_letters([*texts, *names]))
        formulas = []
        for text in () if only_ascii else sorted(texts, key=symbols.is_latex):
            with suppress(InputError):  # it is raised again when that text is read
                self._note(split(text, self.lexicon))
        for text in () if only_ascii else texts:
            with suppress(InputError):
                formulas.append(self._pieces(text))
        usage = usage_of(formulas)
        usage.numbers |= {self.name(name) for name in names}
        usage.vectors |= {self.name(name) + mark for name in vectors for mark in ("", "_")}
        usage.multiplied |= {self.name(name) + mark for name in vectors for mark in ("", "_")}
        self.setting = Setting(
            usage,
            Legend({*usage.names, *{*functions}.difference(KNOWN_FUNCTIONS)}),
            functions=bound_functions(formulas),
            random=[*map(self.name, random)],
        )

    def _note(self, pieces: list[Piece]) -> None:
        for place, piece in enumerate(pieces):
            if piece.is_simple:
                self.words |= {piece.text, piece.stem} if _is_word(piece.text) else set()
                self.values |= set() if bracket_after(pieces, place) else {piece.text}

    def name(self, text: str) -> str:
        """The unknown that ``text`` spells, such as ell for ``\\ell``."""
        return spelling(split(text, self.lexicon)) if symbols.is_latex(text) else text

    def plain(self, text: str, *, condition: bool = False) -> tuple[str, Found]:
        """``text`` in the plain syntax. Text that is already so comes back as it is."""
        if not symbols.is_latex(text):
            _refuse_lost_power(text)
        if not self.from_paper and _is_ascii(text):
            return text, Found()
        try:
            written = split(text, self.lexicon)
        except InputError:
            if self._is_plain(text):
                return text, Found()
            raise
        for piece in () if symbols.is_latex(text) else written:
            if piece.kind == "name" and piece.text not in self.declared:
                self._refuse_lost_height(text, piece)
        pieces = self._pieces(text)
        families = self.setting.usage.families
        if (
            pieces == written
            and self._is_plain(text)
            and not any(p.letter in families for p in pieces)
        ):
            return text, Found()
        return translate(text, pieces, self.setting, condition=condition)

    def _pieces(self, text: str) -> list[Piece]:
        written = [*split(text, self.lexicon), Piece("end", "", len(text) + 1)]
        return [part for pair in pairwise(written) for part in self._factors(text, *pair)]

    def _is_plain(self, text: str) -> bool:
        """Whether the text has only the plain syntax's signs, and no product by juxtaposition."""
        if symbols.upright(text) != text or any(map(symbols.raised, text)):
            return False
        if re.search(r"\blog[₀-₉]", text):
            return False
        try:
            tokens = list(tokenise(text))
        except InputError:
            return False
        depths = accumulate((t.text in ("(", "[")) - (t.text in (")", "]")) for t in tokens)
        if any(
            token.text == "," and not depth for token, depth in zip(tokens, depths, strict=True)
        ):
            return False
        return not any(self._juxtaposed(*pair) for pair in pairwise(tokens))

    def _juxtaposed(self, first: Token, second: Token) -> bool:
        if first.kind == "name" and second.text == "(":
            return first.text not in (*self.functions, *DEFAULT_FUNCTIONS)
        if second.text == "[":
            return first.kind != "name" or first.text in ("E", "P", "Pr", "Var")
        ends = first.kind in ("number", "name") or first.text in (")", "]", "!")
        return ends and (second.kind in ("number", "name") or second.text == "(")

    def _factors(self, text: str, piece: Piece, after: Piece) -> list[Piece]:
        """A word such as nε is a product if each of its letters stands alone somewhere."""
        word, mark, index = piece.text.partition("_")
        parts = _FACTOR.findall(word)
        if piece.kind != "name" or len(parts) < 2 or "".join(parts) != word:
            return [piece]
        mixed = not all(part[0].isascii() for part in parts)
        fixed = word in (*GREEK, "pi", "oo") or piece.text in self.declared
        if fixed or symbols.is_latex(text) or not (mixed or self.from_paper):
            return [piece]
        letters = [part[0] for part in parts if part not in _KNOWN]
        parts[-1] += mark + index
        if all(part in _KNOWN or part in self.values for part in parts):
            read = (each for part in parts for each in split(_KNOWN.get(part, part), self.lexicon))
            return [replace(factor, column=piece.column, end=piece.end) for factor in read]
        others = "".join(name for name in self.values - {piece.text} if not _is_word(name))
        if not _is_word(word) and (after.text == "^" or set(letters) & set(others) or "π" in word):
            raise ambiguous(text, piece.column, "*".join(parts), f"one name, {'_'.join(parts)}")
        return [piece]

    def _refuse_lost_height(self, text: str, piece: Piece) -> None:
        """A PDF gives ``ε2`` for ε², ``ex`` for eˣ, and ``ln2`` for ln 2."""
        name = piece.text
        if text.isascii() and self._is_plain(text):
            return
        level = "^" not in text and not any(map(symbols.raised, text))
        if level and name[0] == "e" and len(name) == 2 and name[1] in self.values:
            raise ambiguous(text, piece.column, f"e^{name[1]}", f"e*{name[1]}, or one name")
        if found := re.fullmatch(r"(\D+)([0-9]+)", name):
            stem, digits = found.groups()
            if stem == "ln":
                raise ambiguous(text, piece.column, f"log({digits})", f"one name, ln_{digits}")
            if stem in self.values and digits in ("2", "3", "4") and f"{stem}1" not in self.values:
                raise ambiguous(text, piece.column, f"{stem}^{digits}", f"{stem}_{digits}")


def _refuse_lost_power(text: str) -> None:
    """A PDF gives ``μ* − μ`` for a starred μ, ``10−3`` for 10⁻³ and ``e−x`` for e⁻ˣ."""
    level = symbols.upright(text)
    if found := re.search(r"([^\W\d]\w*)\*( +[-+]| *−)", level):
        product = f"{found[1]}*({found[2].strip()}...)"
        raise ambiguous(text, found.start() + 1, product, "a star, ^*")
    if text.isascii():
        return
    tight = re.finditer(r"(?<![\w.^])(10[-−](?=\d)|2−|\d*e−)\w", level)
    if " − " in level or " + " in level:  # where signs are spaced, one that is not was raised
        tight = re.finditer(r"(?<![\w.^])(10[-−](?=\d)|[\w.]+−|\)−)\w", level)
    for found in () if "^{" in level or "^(" in level else tight:
        base = found[1][:-1].lstrip("0123456789") or found[1][:-1]
        raise ambiguous(text, found.start() + 1, f"{base}^(-...)", f"{base} - ...")


def _is_word(name: str) -> bool:
    """Whether a name is spelt out, as eps and mu are."""
    stem = name.partition("_")[0]
    return stem in (*GREEK, "pi", "oo") or bool(re.search("[A-Za-z]{3}", stem))


def _is_ascii(text: str) -> bool:
    """Whether it shows no sign of coming from a paper."""
    return text.isascii() and not symbols.is_latex(text) and "{" not in text


def _spellings(texts: Sequence[str], from_paper: bool) -> dict[str, str]:
    """The name for each Greek command: the letter, if some text has it, or else the word."""
    everything = symbols.upright(" ".join(texts))
    if re.search(r"ϵ|\\epsilon", everything) and re.search(r"ε|\\varepsilon", everything):
        raise InputError(r"both ϵ (\epsilon) and ε (\varepsilon) occur: use one, or rename one")
    words = set(re.findall(r"(?<![\\A-Za-z])[A-Za-z]+", everything))
    names = {}
    for command, letter in GREEK.items():
        spelt = ("epsilon", "eps") if command.endswith("epsilon") else (command,)
        found = [letter] * (letter in everything) + [word for word in spelt if word in words]
        meant = from_paper and (letter in everything or f"\\{command}" in everything)
        if meant and len(found) > 1 and command not in ("Gamma", "Phi"):
            raise InputError(f"both {found[0]} and {found[1]} occur: use one, or rename one")
        names[command] = found[0] if found else spelt[0]
    return {**names, "eps": names["varepsilon" if "ε" in everything else "epsilon"]}
