"""Reads a paper's files in order and expands its macros, until only LaTeX's own are left."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from ...algorithms.errors import InputError
from .conditionals import Conditionals
from .definitions import DEFINERS, Meanings
from .packages import PACKAGES
from .prose import bare
from .sources import Sources
from .tokens import END_OF_FILE, Place, Stream, Token, Tokens, spelled, typed

MAX_EXPANSION = 200_000
"""The most tokens that one use of a macro may give, with all the macros in it."""

MAX_TOKENS = 5_000_000
"""The most tokens that all macros together may give."""

_UNREAD = re.compile(r"(tikzpicture|pgfpicture|picture|(wrap)?figure|table|thebibliography)\*?")
_HOLDS_PROOFS = re.compile(r"\\begin\{proof|\\(input|include|subfile)\b|\bProofs? of\b")


class _File(NamedTuple):
    path: Path
    folder: Path
    """Where the names in it are looked up first."""
    is_style: bool


class Theorem(NamedTuple):
    """A kind of statement that the paper declares, and how it is numbered."""

    title: str
    counter: str
    within: str


class Expansion:
    """The tokens that a paper comes to, and warnings about what was not read."""

    def __init__(self, main: Path, sources: Sources, formulas: Sequence[str] = ()) -> None:
        self.sources, self.stream, self.meanings = sources, Stream(), Meanings()
        self.conditionals = Conditionals(self.stream, self.meanings, self._left_out)
        self.tokens: Tokens = []
        self.warnings: list[str] = []
        self.theorems: dict[str, Theorem] = {}
        self._files: list[_File] = []
        self._packages: set[str] = set()
        self._comments = {"comment"}
        self._produced = self._produced_here = self._least_left = 0
        self._commands: dict[str, Callable[[Token], None]] = {
            **dict.fromkeys((r"\input", r"\include", r"\subfile"), self._input),
            **dict.fromkeys((r"\import", r"\subimport", r"\inputfrom"), self._import),
            **dict.fromkeys((r"\usepackage", r"\RequirePackage"), self._use),
            **dict.fromkeys((r"\documentclass", r"\LoadClass"), self._use),
            **dict.fromkeys((r"\begin", r"\end"), self._environment),
            **dict.fromkeys((r"\newtheorem", r"\declaretheorem", r"\spnewtheorem"), self._theorem),
            r"\InputIfFileExists": self._input,
            r"\endinput": lambda _: self._leave_file(),
            r"\excludecomment": lambda _: self._comments.add(self.stream.name()),
            r"\includecomment": lambda _: self._comments.discard(self.stream.name()),
            r"\csname": self._csname,
            r"\expandafter": self._expand_after,
        }
        self._open(main, sources.folder)
        self.stream.put_back(typed(" ".join(PACKAGES[""].split()), Place(main.name, 1)))
        while len(self.stream) > 1:
            self._step(self.stream.take())
        self.formulas = [self._expanded(latex, Place(main.name, 1)) for latex in formulas]
        """Formulas from outside the paper, with its macros expanded."""

    def _expanded(self, latex: str, place: Place) -> str:
        outer, self.tokens, left = self.tokens, [], len(self.stream)
        self.stream.put_back([*typed(latex, place), Token(END_OF_FILE, place)])
        while len(self.stream) > left + 1:
            self._step(self.stream.take())
        self.stream.take()
        inner, self.tokens = self.tokens, outer
        return spelled(bare(inner))

    def _step(self, token: Token) -> None:
        text = token.text
        if text[0] != "\\":
            if text == END_OF_FILE:
                self._files.pop()
                self.meanings.in_style_file = any(file.is_style for file in self._files)
                return
            if text.startswith("%given"):
                token = Token(f"%given {self._expanded(text[6:], token.place)}", token.place)
            elif text == "{":
                self.meanings.open_group()
            elif text == "}":
                self.meanings.close_group()
            self._emit([token])
        elif text in self.meanings.macros:
            self._expand(text, token)
        elif text in DEFINERS:
            DEFINERS[text](self.meanings, self.stream, token)
        elif text in self._commands:
            self._commands[text](token)
        elif not self.conditionals.handle(token):
            self._emit([token])

    def _emit(self, tokens: Tokens) -> None:
        if not self.meanings.in_style_file:
            self.tokens += tokens

    def _theorem(self, token: Token) -> None:
        self.stream.accept("*")
        options = spelled(self.stream.optional() or [])
        name = self.stream.name()
        if token.text == r"\declaretheorem":
            options += spelled(self.stream.optional() or [])
            named = re.search(r"\b(?:name|title)\s*=\s*\{?(\w+)", options)
            shared = re.search(r"\b(?:sibling|numberlike|sharenumber)\s*=\s*(\w+)", options)
            self.theorems[name] = Theorem(
                named[1] if named else name.capitalize(), shared[1] if shared else name, ""
            )
        else:
            counter = spelled(self.stream.optional() or []) or name
            title = self._written_out(self.stream.name())
            self.theorems[name] = Theorem(title, counter, spelled(self.stream.optional() or []))

    def _expand(self, name: str, token: Token) -> None:
        macro = self.meanings.macros[name]
        if len(self.stream) < self._least_left:  # it is no part of an earlier macro's replacement
            self._least_left, self._produced_here = len(self.stream), 0
        replacement = macro.call(self.stream, token.place)
        self._produced += len(replacement) + 1
        self._produced_here += len(replacement) + 1
        if self._produced_here > MAX_EXPANSION:
            raise InputError(
                f"{token.place}: {name} never ends, or gives over {MAX_EXPANSION:,} tokens, "
                "which is the limit"
            )
        if self._produced > MAX_TOKENS:
            raise InputError(f"the macros give over {MAX_TOKENS:,} tokens, which is the limit")
        if not macro.final:
            self.stream.put_back(replacement)
        elif replacement and not self.conditionals.handle(replacement[0]):
            self._emit(replacement)

    def _csname(self, token: Token) -> None:
        macros = self.meanings.macros
        parts = self.stream.until(r"\endcsname")
        name = "".join(spelled(macros[t.text].body if t.text in macros else [t]) for t in parts)
        self.stream.put_back([Token(f"\\{name}", token.place)])

    def _expand_after(self, _: Token) -> None:
        if len(self.stream) > 2 and self.stream.stack[-1].text != END_OF_FILE:
            first, second = self.stream.take(), self.stream.stack[-1]
            macro = self.meanings.macros.get(second.text)
            if second.text == r"\csname" or (macro and not macro.final):
                self._step(self.stream.take())
            self.stream.put_back([first])

    def _environment(self, token: Token) -> None:
        name, opens = self.stream.name(), token.text == r"\begin"
        if name == "document" and not opens:
            self._leave_file()
        elif opens and (name in self._comments or _UNREAD.fullmatch(name)):
            skipped = self.stream.environment(name)
            self._left_out(f"the environment {name}", token, skipped * (name in self._comments))
        elif (command := f"{token.text} {name}") in self.meanings.macros:
            self._expand(command, token)
        else:
            self.meanings.open_group() if opens else self.meanings.close_group()
            self._emit([token, *typed(f"{{{name}}}", token.place)])

    def _left_out(self, cause: str, token: Token, skipped: Tokens) -> None:
        if not self.meanings.in_style_file and _HOLDS_PROOFS.search(spelled(skipped)):
            self.warnings.append(
                f"{token.place}: {cause} switches off a part that may hold proofs, "
                "so it is not checked"
            )

    def _leave_file(self) -> None:
        while self.stream.stack[-1].text != END_OF_FILE:
            self.stream.take()

    def _input(self, token: Token) -> None:
        name = self.stream.name() if self.stream.peek() == "{" else spelled(self.stream.until(" "))
        self._read(name, token, self._files[-1].folder)

    def _import(self, token: Token) -> None:
        self.stream.accept("*")
        base = self._files[-1].folder if token.text == r"\subimport" else self.sources.folder
        folder = base / self._written_out(self.stream.name())
        self._read(self.stream.name(), token, folder)

    def _written_out(self, name: str) -> str:
        def value(found: re.Match[str]) -> str:
            macro = self.meanings.macros.get(found[1])
            return spelled(macro.body) if macro else found[0]

        return re.sub(r"(\\[a-zA-Z@]+) ?", value, name).strip('"')

    def _read(self, name: str, token: Token, folder: Path) -> None:
        name = self._written_out(name)
        folders = [folder, self.sources.folder, self._files[-1].path.parent]
        if path := self.sources.find(name, ".tex", folders):
            self._open_if_allowed(path, folder, token)
        elif not self.meanings.in_style_file and token.text != r"\InputIfFileExists":
            self.warnings.append(f"{token.place}: {name} was not found, so it is not checked")

    def _use(self, token: Token) -> None:
        self.stream.optional()
        suffix = ".cls" if "class" in token.text.lower() else ".sty"
        name, _, others = (part.strip() for part in self.stream.name().partition(","))
        if others:
            self.stream.put_back(typed(f"{token.text}{{{others}}}", token.place))
        if name and name not in self._packages:
            self._packages.add(name)
            if name in PACKAGES:
                self.stream.put_back(typed(" ".join(PACKAGES[name].split()), token.place))
            elif path := self.sources.find(name + suffix, "", [self.sources.folder]):
                self._open_if_allowed(path, self.sources.folder, token)

    def _open_if_allowed(self, path: Path, folder: Path, token: Token) -> None:
        name = self.sources.name(path)
        if not self.sources.allows(path):
            self.warnings.append(
                f"{token.place}: {name} is outside the paper's folder, so it is not read; "
                "--root names a wider folder"
            )
        elif any(path.samefile(file.path) for file in self._files):
            raise InputError(f"{token.place}: {name} reads itself, which never ends")
        else:
            self._open(path, folder)

    def _open(self, path: Path, folder: Path) -> None:
        self._files.append(_File(path, folder, path.suffix in (".sty", ".cls")))
        self.meanings.in_style_file |= self._files[-1].is_style
        self.stream.put_back(self.sources.tokens(path))
        self._least_left = len(self.stream) + 1
