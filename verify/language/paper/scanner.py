"""Splits LaTeX, or Unicode from a PDF, into numbers, names, functions and signs.

In LaTeX every argument comes out in braces, so ``x^2`` and ``x^{2}`` are the same pieces.
"""

import re
import unicodedata
from collections.abc import Callable
from itertools import takewhile

from ....algorithms.errors import InputError
from ..parsing import MAX_NESTING
from ..tokens import syntax_error
from . import symbols
from .layout import SPACE, argument, without_layout
from .lexicon import Lexicon, index_text, is_upper_index, marks_in
from .pairing import paired
from .pieces import Kind, Piece, Pieces, ambiguous, is_group, spelling
from .symbols import BARE_FUNCTIONS, DECORATIONS, FUNCTION_SPELLINGS, SIGNS

_NUMBER = re.compile(r"(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_SYMBOL = re.compile(r"\\[A-Za-z]+|\\.|\.\.\.|\*\*|<=|>=|==|!=|=>|:=|=:|.", re.DOTALL)
_SIDED = re.compile(
    r"\\(?:(left|[bB]igg?l)|(middle|[bB]igg?m)|right|[bB]igg?r)\s*"
    r"(?:(\||\\vert(?![A-Za-z]))|(\\\||\\Vert(?![A-Za-z]))|[<>])"
)
_ENVIRONMENT = re.compile(r"\\(begin|end)\{([A-Za-z]*(?:cases|matrix))\*?\}")
_NEGATED = re.compile(r"\\not\s*=|(?::|\\vcentcolon)\s*=")
_ARGUMENT_OF = re.compile(r"\\arg(?:\s|\\[,!;])*\\?(min|max)(?![A-Za-z])")
_DECORATED = re.compile(rf"\\({'|'.join(DECORATIONS)})(?![A-Za-z])\*?")
_STAR = re.compile(r"[∗⋆](?![\w(])|\^\s*\*(?!\*)")
_THOUSANDS = re.compile(r"\d{1,3},0\d\d(?!\d)|(?<=, )\d{1,3},\d{3}(?!\d)")
_GROUPED = re.compile(r"\d{1,3}(?:(?:\{,\}|\\,)\d{3})+(?!\d)")
_OPENING = re.compile(rf"(?:{SPACE.pattern}|\{{)*+(?:\(|\[|\\\{{)", re.VERBOSE)
_SCRIPT = re.compile(rf"(?:{SPACE.pattern})*+([_^])", re.VERBOSE)
_PLAIN_INDEX = re.compile(r"_([A-Za-z0-9_α-ω]+)")
_QUANTIFIER = re.compile(
    r"for(?: ?all| any| each| every)|(for|if|when|whenever|where|with|provided)"
)
_ACCENTS = ("hat", "bar", "tilde", "check", "dot", "under")
_SPECIAL = {
    **{("bb", letter): sign for letter, sign in zip("NZREP1I", "ℕℤℝ𝔼ℙ𝟙𝟙", strict=True)},
    **{(font, "E"): "𝔼" for font in ("upright", "text", "bold", "sans")},
    **{(font, word): "ℙ" for font in ("upright", "text", "bold") for word in ("Pr", "Prob")},
    **{("upright", "P"): "ℙ", ("bold", "1"): "𝟙"},
    **{("upright", word): word for word in ("sup", "inf", "argmin", "argmax")},
    **{("text", word): word for word in ("argmin", "argmax")},
}


def split(text: str, lexicon: Lexicon) -> list[Piece]:
    """The pieces of ``text``, with the bars paired and no gaps."""
    latex = lexicon.document or symbols.is_latex(text)
    tidy = symbols.upright(without_layout(text) if latex else text)
    scanner = _Scanner(tidy, lexicon, latex)
    return paired(text, scanner.part(0, len(text)))


class _Scanner:
    def __init__(self, text: str, lexicon: Lexicon, latex: bool, depth: int = 0) -> None:
        self.text, self.lexicon, self.latex, self.depth = text, lexicon, latex, depth
        self.at = self.start = 0
        self.in_index = False
        self.pieces: list[Piece] = []

    def part(self, start: int, end: int, *, index: bool = False) -> list[Piece]:
        """The pieces of a stretch of the text."""
        if self.depth > MAX_NESTING:
            raise self.error(f"nesting is deeper than the limit of {MAX_NESTING}")
        inner = _Scanner(self.text[:end], self.lexicon, self.latex, self.depth + 1)
        inner.at, inner.in_index = start, index or self.in_index
        while inner.at < end:
            inner.step()
        return inner.pieces

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def add(self, kind: Kind, *texts: str) -> None:
        self.pieces += [Piece(kind, text, self.start + 1, self.at) for text in texts]

    def add_group(self, inside: Pieces) -> None:
        self.add("sign", "{")
        self.pieces += inside
        self.add("sign", "}")

    def error(self, cause: str) -> InputError:
        return syntax_error(self.text, self.start + 1, cause)

    def either(self, first: str, second: str) -> InputError:
        return ambiguous(self.text, self.start + 1, first, second)

    def step(self) -> None:
        self.start, letter = self.at, self.text[self.at]
        if found := self.match(_SIDED):
            bar = "|" if found[3] else "‖"
            sides = (f"<{bar}", f"{bar}>") if found[3] or found[4] else "⟨⟩"
            self.add("sign", "mid" if found[2] else sides[not found[1]])
        elif found := self.match(_ENVIRONMENT):
            self.add("sign", *(found.groups() if found[1] == "begin" else ["end"]))
        elif self.match(SPACE):
            return
        elif symbols.raised(letter):
            self.add("sign", "^")
            self.add_group(self.small(symbols.raised))
        elif symbols.lowered(letter):
            self.add("sign", "_")
            self.add_group(self.small(symbols.lowered))
        elif found := self.match(_GROUPED):
            self.add("number", re.sub(r"\D", "", found[0]))
        elif not self.in_index and (found := self.match(_THOUSANDS)):
            raise self.either(found[0].replace(",", ""), found[0].replace(",", ", "))
        elif found := self.match(_NUMBER):
            self.number(found[0])
        elif found := self.match(_NEGATED):
            self.add("sign", "!=" if "not" in found[0] else "=")
        elif found := self.match(_ARGUMENT_OF):
            self.add("sign", f"arg{found[1]}")
        elif found := self.match(_DECORATED):
            self.decorated(found[1])
        elif letter == "{" and self.latex:
            self.group()
        elif letter.isalpha() and letter not in SIGNS:
            self.letters()
        elif found := self.match(_SYMBOL):
            self.symbol(found[0])

    def number(self, written: str) -> None:
        """In ``2e-2nε`` the e may be Euler's, and in LaTeX it always may."""
        if "e" in written.lower() and (self.latex or self.text[self.at : self.at + 1].isalpha()):
            factor, power = re.split("[eE]", written)
            raise self.either(rf"{factor} \cdot 10^{{{power}}}", rf"{factor} \cdot e {power}")
        self.add("number", written)

    def small(self, meaning: Callable[[str], str]) -> list[Piece]:
        """A run of raised or lowered characters."""
        run = list(takewhile(bool, map(meaning, self.text[self.at :])))
        self.at += len(run)
        if any(len(letter) > 1 for letter in run):
            raise self.error("this has no meaning here")
        level = self.text[: self.at - len(run)] + "".join(run)
        inner = _Scanner(level, self.lexicon, meaning is symbols.lowered, self.depth)
        return inner.part(self.at - len(run), self.at, index=True)

    def argument(self, *, digit: bool = False, index: bool = False) -> list[Piece]:
        """What TeX takes as one argument. With ``digit``, as in ``\\frac12``, more may follow."""
        start, end = argument(self.text, self.at)
        if self.text.startswith("{", start):
            if self.text.count("{", start, end) > self.text.count("}", start, end):
                self.part(start + 1, end)  # which says so if it nests too deeply
                raise self.error("expected '}'")
            self.at = end
            return self.part(start + 1, end - 1, index=index)
        last = start
        while _DECORATED.match(self.text, last):
            last, end = argument(self.text, end)
        for _ in range(2 if SIGNS.get(self.text[start:end]) == "frac" else 0):
            end = argument(self.text, end)[1]
        more = _NUMBER.match(self.text, start)
        if more and more.end() > end and not (digit and more[0].isdigit()):
            mark = "_" * index
            raise self.either(
                f"{mark}{{{more[0]}}}", f"{mark}{{{more[0][0]}}}{' ' * index}{more[0][1:]}"
            )
        self.at = end
        return self.part(start, end, index=index)

    def group(self) -> None:
        """Braces that are no argument. Round one symbol or one bracket, they mean nothing."""
        inside = self.argument()
        if len(inside) == 1 and inside[0].kind == "name" and not inside[0].above:
            self.name(inside[0].stem or inside[0].text, inside[0].below, inside[0].text)
        elif len(inside) <= 1 or is_group(inside, "(", "[", r"\{", "<|", "<‖"):
            self.pieces += inside
        else:
            self.add_group(inside)

    def letters(self) -> None:
        word = "".join(takewhile(self.continues, self.text[self.at :]))
        if not self.latex and re.match(r"e[-−][\w(]", self.text[self.at :]):  # PDFs lose height
            raise self.either("e^(-...)", "e - ...")
        if self.latex and not self.is_word(word):
            word = word[0]
        elif word in ("Σ", "Π", "lim") and self.text.startswith("_{", self.at + len(word)):
            self.at += len(word)
            return self.add("sign", {"Σ": "sum", "Π": "product", "lim": "limit"}[word])
        elif re.fullmatch("d.", word) and "∫" in self.text and word not in self.lexicon.words:
            word = "d"
        self.at += len(word)
        return self.word(word)

    def continues(self, letter: str) -> bool:
        small = symbols.raised(letter) or symbols.lowered(letter)
        ordinary = letter.isalpha() and letter not in SIGNS and not small
        return ordinary or (letter in "0123456789" and not self.latex)

    def is_word(self, run: str) -> bool:
        end = self.at + len(run)
        called = bool(_OPENING.match(self.text, end)) or self.text.startswith("Pr_", self.at)
        found = self.lexicon.is_word(run, called=called, in_index=self.in_index)
        if found is None:
            raise self.either(" ".join(run), rf"one name, \mathrm{{{run}}}")
        return found

    def word(self, word: str) -> None:
        if word in symbols.PROSE:
            self.add("prose", word)
        elif word in SIGNS or word == "Pr":
            self.add("sign", SIGNS.get(word, "ℙ"))
        elif word in (*BARE_FUNCTIONS, "min", "max"):
            self.add("function", FUNCTION_SPELLINGS.get(word, word))
        else:
            self.name(symbols.CONSTANTS.get(word, word))

    def decorated(self, command: str) -> None:
        """A font or an accent, and what it covers."""
        mark = DECORATIONS[command]
        start, end = argument(self.text, self.at)
        if command in symbols.SWITCHES:
            end = len(self.text)
        written = re.sub(
            r"[{}]|\\(?:rm|it|mathrm|text|textrm)(?![A-Za-z])", "", self.text[start:end]
        )
        core = re.sub(r"\\[,;! ]|~", " ", written)
        word = core.strip() if mark == "text" else core.replace(" ", "")
        spaced = mark == "text" and core != word and len(word) > 1
        if (mark, word) in _SPECIAL:
            self.at = end
            self.add("sign", _SPECIAL[mark, word])
        elif word.isalpha() and not spaced and word not in symbols.PROSE and word[1:]:
            self.at = end
            if mark in _ACCENTS:
                self.covered(mark, self.part(start, end))
            else:
                self.word(word)
        elif mark == "text" and not re.fullmatch(r"\w|\\[A-Za-z]+", word):
            self.at = end
            self.prose(start, end, core)
        else:
            inside = self.part(start, end) if command in symbols.SWITCHES else self.argument()
            self.at = max(self.at, end)
            self.covered(mark, inside)

    def covered(self, mark: str, inside: Pieces) -> None:
        plain = mark in symbols.PLAIN_FONTS
        if len(inside) == 1 and inside[0].kind == "name" and not inside[0].above:
            stem = inside[0].stem + ("" if plain else f"_{mark}")
            self.name(stem, inside[0].below)
        elif mark in _ACCENTS and len(inside) == 1 and inside[0].means("𝔼", "ℙ", "∇"):
            self.pieces += inside  # with the accent as a superscript, which makes it opaque
            self.add("sign", "^")
            self.add_group([Piece("prose", mark, self.start + 1, self.at)])
        elif mark in _ACCENTS and len(inside) == 1:
            self.name(f"{mark}{{{spelling(inside)}}}", above=inside)
        elif len(inside) < 2 or (plain and any(piece.kind != "name" for piece in inside)):
            self.pieces += inside
        else:
            self.name(f"{mark}{{{spelling(inside)}}}", above=inside)

    def prose(self, start: int, end: int, core: str) -> None:
        """Words. Those that join formulas become signs, and mathematics among them is read."""
        if "$" in core and self.text.startswith("{", start):
            at = start + 1
            for place, part in enumerate(self.text[start + 1 : end - 1].split("$")):
                if place % 2:
                    self.pieces += self.part(at, at + len(part))
                else:
                    self.prose(at, at + len(part), part)
                at += len(part) + 1
            return
        words = " ".join(core.split()).strip(",.: ")
        if found := _QUANTIFIER.fullmatch(words):
            self.add("sign", "if" if found[1] else "forall")
        elif words in ("and", "or", "implies"):
            self.add("sign", words)
        elif words:
            self.add("prose", words)

    def name(self, stem: str, below: Pieces = (), written: str = "", above: Pieces = ()) -> None:
        """A name with its subscript, primes, star and upper index."""
        base, marks, power = stem, "", None
        index = written.removeprefix(stem) if written.startswith(stem) else ""
        if below and not index:
            index = index_text(below)
        while True:
            script = _SCRIPT.match(self.text, self.at)
            if not index and symbols.lowered(self.text[self.at : self.at + 1] or " "):
                first, below = self.at, self.small(symbols.lowered)
                index = self.text[first : self.at]
                index = index if index.isalnum() else index_text(below)
            elif not index and not self.latex and (found := self.match(_PLAIN_INDEX)):
                parts = _Scanner(self.text.replace("_", ","), self.lexicon, True, self.depth)
                index, below = found[0], parts.part(*found.span(1), index=True)
            elif self.match(_STAR):
                marks += "_star"
            elif self.text.startswith(("'", "′"), self.at):
                marks, self.at = marks + "′", self.at + 1
            elif script and script[1] == "_" and not index:
                if base == "e" and power is not None:
                    raise self.error("put braces round this, to show whose subscript it is")
                self.at = script.end()
                below = paired(self.text, self.argument(index=True))
                if spelling(below) == "*":
                    marks, below = marks + "_ast", ()
                else:
                    index = index_text(below)
            elif script and script[1] == "^" and power is None and self.has_argument(script.end()):
                self.at = script.end()
                power = self.argument()
                if marked := marks_in(power):
                    marks, power = marks + marked, None
                elif base != "e" and is_upper_index(self.text, power):
                    above, marks, power = [*above, *power], f"{marks}^{{{spelling(power)}}}", None
            else:
                break
        if self.text.startswith(("∗", "⋆"), self.at):
            raise self.either(f"{base}{index}{marks} ⋅ ...", f"{base}{index}{marks}^* ...")
        text = base + index + marks
        function = text if text in self.lexicon.functions else FUNCTION_SPELLINGS.get(text, "")
        if function in self.lexicon.functions and power is None and self.is_called():
            return self.add("function", function)
        parts_of = tuple(below), tuple(above)
        self.pieces.append(Piece("name", text, self.start + 1, self.at, base + marks, *parts_of))
        return None if power is None else self.raised(power)

    def is_called(self) -> bool:
        found = _OPENING.match(self.text, self.at)
        return bool(found and found[0].endswith("("))

    def has_argument(self, at: int) -> bool:
        """Whether TeX's rule holds after a ^. It does not in ``x^(n+1)`` and ``10^-3``."""
        rest = self.text[at:].lstrip()
        if self.latex:
            return bool(rest) and not re.match(r"\(|-[\w(]|-\\(?:frac|var|eps|[a-z]+a\b)", rest)
        return rest.startswith("{")

    def raised(self, power: Pieces) -> None:
        written = self.text[power[0].column - 1 : power[-1].end] if power else ""
        if spelling(power) == "⊤" or re.fullmatch(r"\\(?:math(?:rm|sf)|text\w*)\W*T\W*", written):
            return self.add("sign", "⊤")
        self.add("sign", "^")
        return self.add_group(power)

    def symbol(self, symbol: str) -> None:
        command, sign = symbol.removeprefix("\\"), SIGNS.get(symbol)
        if symbol == "!=" and self.latex:
            raise self.either(r"\ne", "a factorial, '! ='")
        if symbol == "^" and self.latex and self.has_argument(self.at):
            self.raised(self.argument())
        elif sign:
            self.add("sign", sign)
            self.arguments_of(sign)
        elif symbol in symbols.CONSTANTS:
            self.name(symbols.CONSTANTS[symbol])
        elif symbol == "√":
            self.add("function", "sqrt")
        elif unicodedata.decomposition(symbol[0]).startswith("<fraction>"):
            self.add("sign", "frac")
            for digits in unicodedata.normalize("NFKC", symbol).split("⁄"):
                self.add_group([Piece("number", digits, self.start + 1, self.at)])
        elif command in self.lexicon.greek or command in symbols.NAMED_OPERATORS:
            self.name(self.lexicon.greek.get(command, command))
        elif command in (*BARE_FUNCTIONS, "min", "max") or command in self.lexicon.functions:
            self.add("function", FUNCTION_SPELLINGS.get(command, command))
        else:
            self.add("sign", symbol)

    def arguments_of(self, sign: str) -> None:
        if sign == "sqrt" and (degree := self.match(re.compile(r"\s*\[[^\]]*\]"))):
            self.pieces += self.part(*degree.span())
        if self.latex and not re.match(r"\s*\(", self.text[self.at :]):
            for _ in range({"frac": 2, "binom": 2, "sqrt": 1, "_": 1}.get(sign, 0)):
                self.add_group(self.argument(digit=sign in ("frac", "binom"), index=sign == "_"))
