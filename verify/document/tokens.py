"""TeX's tokens, each with the line on which it was typed."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Place(NamedTuple):
    """A line of a file. The file is named from the main file's folder."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Token(NamedTuple):
    """A command with its backslash, one character, or a comment that is meant for us."""

    text: str
    place: Place

    @property
    def is_comment(self) -> bool:
        """Whether it is a ``% labelproof:`` comment. All other comments leave no token."""
        return self.text.startswith("%")


Tokens = list[Token]

END_OF_FILE = "end of file"
"""The text of the token that follows the last of each file."""

_TOKEN = re.compile(r"\\verb\*?([^a-zA-Z\s]).*?\1|\\url\{[^{}]*\}|\\[a-zA-Z@]+\s*|\\.?|%.*|\s+|.")
_OURS = re.compile(r"%\s*labelproof\s*:\s*(.*)", re.IGNORECASE)
_VERBATIM = re.compile(r"\\begin\s*\{((?:[vV]erbatim|lstlisting|minted|filecontents)\*?)\}")
_WORD = re.compile(r"\\[a-zA-Z@]+")


def tokenize(text: str, file: str) -> Tokens:
    r"""The tokens of a file. A comment for us comes before the other tokens of its line.

    >>> [token.text for token in tokenize("\\le  x % why\n\n", "a.tex")]
    ['\\le', 'x', ' ', '\\par']
    """
    tokens: Tokens = []
    closing = ""
    for number, line in enumerate(lines_of(text), 1):
        place = Place(file, number)
        if closing:
            _, closed, line = line.partition(closing)
            closing = "" if closed else closing
            if not line.strip():
                continue
        if (found := _VERBATIM.search(line)) and "%" not in line[: found.start()]:
            end = f"\\end{{{found[1]}}}"
            _, closed, rest = line[found.end() :].partition(end)
            line, closing = line[: found.start()] + rest, "" if closed else end
        tokens += _of_line(line.strip(), place) if line.strip() else [Token(r"\par", place)]
    return tokens


def lines_of(text: str) -> list[str]:
    """The lines as an editor numbers them: a form feed starts none."""
    return re.split(r"\r\n|\r|\n", text.removesuffix("\n"))


def _of_line(line: str, place: Place) -> Tokens:
    tokens: Tokens = []
    for found in _TOKEN.finditer(line + " "):
        text = found[0]
        if text.startswith("%"):
            ours = _OURS.search(text)
            return [Token(f"%{ours[1].strip()}", place), *tokens] if ours else tokens
        if not (found[1] or text.startswith(r"\url{")):
            tokens.append(Token(text if text == "\\ " else text.rstrip() or " ", place))
    return tokens


def typed(latex: str, place: Place) -> Tokens:
    """The tokens of a piece of LaTeX of our own, as if it stood at ``place``."""
    return _of_line(latex + "%", place)


def spelled(tokens: Iterable[Token]) -> str:
    r"""The tokens as LaTeX again.

    >>> spelled(tokenize(r"\alpha   x \le\beta", "a.tex"))
    '\\alpha x \\le\\beta'
    """
    return "".join(_spellings(tokens)).strip()


def _spellings(tokens: Iterable[Token]) -> Iterator[str]:
    before = ""
    for token in tokens:
        if token.is_comment or token.text == END_OF_FILE:
            continue
        text = " " if token.text in (r"\par", "\\ ") else token.text
        if text.isalpha() and _WORD.fullmatch(before):
            yield " "
        if text != " " or before != " ":
            yield text
        before = text


class Stream:
    """Tokens that are read from the front, and can be put back."""

    def __init__(self, tokens: Iterable[Token] = ()) -> None:
        self.stack = list(tokens)[::-1]

    def __len__(self) -> int:
        return len(self.stack)

    def take(self) -> Token:
        """The next token. There must be one."""
        return self.stack.pop()

    def put_back(self, tokens: Tokens) -> None:
        """Make these the next tokens."""
        self.stack += tokens[::-1]

    def peek(self) -> str:
        """The text of the next token that is no space."""
        ahead = (t for t in reversed(self.stack) if t.text != " " and not t.is_comment)
        return next((token.text for token in ahead), END_OF_FILE)

    def accept(self, text: str) -> bool:
        """Take the next token that is no space, if it is this one."""
        if self.peek() != text:
            return False
        self._next()
        return True

    def _next(self) -> Token:
        comments = []
        while (token := self.take()).text == " " or token.is_comment:
            comments += [token] * token.is_comment
        self.put_back(comments)
        return token

    def argument(self) -> Tokens:
        """The next group without its braces, or the next token. Nothing, if there is neither."""
        if self.peek() in (END_OF_FILE, "}"):
            return []
        token = self._next()
        return self.until("}") if token.text == "{" else [token]

    def name(self) -> str:
        """The next argument as text."""
        return spelled(self.argument())

    def optional(self, opening: str = "[", closing: str = "]") -> Tokens | None:
        """The next argument in brackets, if there is one. With no ``closing``, as in ``_{x}``."""
        if not self.accept(opening):
            return None
        return self.until(closing) if closing else self.argument()

    def until(self, *ending: str) -> Tokens:
        """The tokens before ``ending``, outside braces. The end of the file ends them too."""
        taken: Tokens = []
        depth, size = 0, len(ending)
        while self.stack and self.stack[-1].text != END_OF_FILE:
            taken.append(token := self.take())
            here = depth == 0 and token.text == ending[-1]
            if here and tuple(each.text for each in taken[-size:]) == ending:
                return taken[:-size]
            depth = max(depth + (token.text == "{") - (token.text == "}"), 0)
        return taken

    def environment(self, name: str) -> Tokens:
        """The tokens up to the end of an environment that has begun, whatever their braces."""
        taken: Tokens = []
        while self.stack and self.stack[-1].text != END_OF_FILE:
            token = self.take()
            if token.text != r"\end":
                taken.append(token)
            elif (ended := self.name()) == name:
                break
            else:
                taken += [token, *typed(f"{{{ended}}}", token.place)]
        return taken
