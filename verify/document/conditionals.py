"""The switches that leave parts of a document out: TeX's, etoolbox's, ifthen's and xparse's."""

import operator
import re
from collections.abc import Callable

from .definitions import Meanings
from .macros import NO_VALUE, YES
from .tokens import END_OF_FILE, Stream, Token, Tokens, spelled

_TRUE = (r"\iftrue", r"\ifmmode", r"\ifpdf")
_TAKE_GROUPS = re.compile(
    r"\\(if(thenelse|toggle|bool|strempty|blank|strequal|def|undef|defempty|csdef|boolexpr)"
    r"|not(toggle|bool)|If(Boolean|NoValue|Value)(TF|T|F)|@if(star|nextchar|undefined))"
)
_SETTERS = re.compile(r"\\(newif|(new|provide|set)(toggle|bool|boolean)|(toggle|bool)(true|false))")
_ORDERS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


class Conditionals:
    """Takes the branch that LaTeX would. ``left_out`` is told of each branch that is not taken."""

    def __init__(
        self, stream: Stream, meanings: Meanings, left_out: Callable[[str, Token, Tokens], None]
    ) -> None:
        self.stream, self.meanings, self.left_out = stream, meanings, left_out
        self.switches: dict[str, bool] = {}
        self.open: list[Token] = []

    def handle(self, token: Token) -> bool:
        """Act on the command if it is one of ours, and say whether it was."""
        text = token.text
        if _TAKE_GROUPS.fullmatch(text):
            self._choose_group(token)
        elif self._opens(text):
            self.open.append(token)
            if not self._holds(text):
                self._skip(token)
        elif text in (r"\else", r"\or"):
            self._skip(self.open[-1] if self.open else token)
        elif text == r"\fi":
            del self.open[-1:]
        elif _SETTERS.fullmatch(text):
            name = self.stream.name().removeprefix(r"\if")
            self.switches[name] = (self.stream.name() if "set" in text else text).endswith("true")
        elif (found := re.fullmatch(r"\\(.+)(true|false)", text)) and found[1] in self.switches:
            self.switches[found[1]] = found[2] == "true"
        else:
            return False
        return True

    def _opens(self, text: str) -> bool:
        if macro := self.meanings.macros.get(text):
            return macro.final and spelled(macro.body) in (r"\iftrue", r"\iffalse")
        return text.startswith(r"\if") and text != r"\iff" and not _TAKE_GROUPS.fullmatch(text)

    def _holds(self, text: str) -> bool:
        if text == r"\ifdefined":
            return self.stream.name() in self.meanings.macros
        if text in (r"\ifx", r"\if"):
            first, second = (self._meaning(self.stream.argument()) for _ in range(2))
            return first == second
        if text in (r"\ifnum", r"\ifcase"):
            test = ""
            while re.fullmatch(r"[-\d<=>]+", ahead := self._value(self.stream.peek())):
                test += ahead
                self.stream.argument()
            return _compares(test if text == r"\ifnum" else f"{test}=0")
        return self.switches.get(text.removeprefix(r"\if"), text in _TRUE)

    def _value(self, text: str) -> str:
        return spelled(self.meanings.macros[text].body) if text in self.meanings.macros else text

    def _meaning(self, tokens: Tokens) -> str:
        text = spelled(tokens)
        if text in self.meanings.macros or not text.startswith("\\"):
            return self._value(text)
        return "" if text in (r"\empty", r"\@empty") else "undefined"

    def _skip(self, cause: Token) -> None:
        skipped: Tokens = []
        depth = 0
        while self.stream and self.stream.stack[-1].text != END_OF_FILE:
            token = self.stream.take()
            if not depth and token.text in (r"\else", r"\fi"):
                self.stream.put_back([token] if token.text == r"\fi" else [])
                break
            declared = bool(skipped) and skipped[-1].text == r"\newif"
            depth += (self._opens(token.text) and not declared) - (token.text == r"\fi")
            skipped.append(token)
        self.left_out(cause.text, cause, skipped)

    def _choose_group(self, token: Token) -> None:
        text, stream = token.text, self.stream
        test = "" if text == r"\@ifstar" else stream.name()
        other = stream.name() if text == r"\ifstrequal" else ""
        sides = re.search("(TF|T|F)?$", text)[0] or "TF"  # type: ignore[index]
        branches = {side == "T": stream.argument() for side in sides}
        holds = self._test(text, test, other)
        self.left_out(f"{text}{{{test}}}", token, branches.get(not holds, []))
        stream.put_back(branches.get(holds, []))

    def _test(self, command: str, test: str, other: str) -> bool:
        match re.sub("(TF|T|F)$", "", command[1:]):
            case "@ifstar":
                return self.stream.accept("*")
            case "@ifnextchar":
                return self.stream.peek() == test
            case "IfBoolean":
                return test == YES
            case "IfNoValue" | "IfValue":
                return (test == NO_VALUE) == ("No" in command)
            case "ifstrempty" | "ifblank" | "ifstrequal" | "ifdefempty":
                return self._value(test) == other
            case "ifdef" | "ifundef" | "ifcsdef" | "@ifundefined":
                return ("\\" + test.lstrip("\\") in self.meanings.macros) != ("undef" in command)
            case "ifthenelse":
                return self._ifthen(test)
        return self.switches.get(test, False) != command.startswith(r"\not")

    def _ifthen(self, test: str) -> bool:
        if found := re.fullmatch(r"\\(?:not|NOT)\s*(.*)", test):
            return not self._ifthen(found[1])
        if found := re.fullmatch(r"\\boolean\s*\{(.*)\}", test):
            return self.switches.get(found[1], False)
        if found := re.fullmatch(r"\\(?:equal\s*\{(.*)\}|isempty)\s*\{(.*)\}", test):
            return self._value(found[1] or "") == self._value(found[2])
        if found := re.fullmatch(r"\\isundefined\s*\{(.*)\}", test):
            return found[1] not in self.meanings.macros
        return _compares(re.sub(r"\\[a-zA-Z]+", lambda name: self._value(name[0]), test))


def _compares(test: str) -> bool:
    found = re.fullmatch(r"(-?\d{1,9})([<=>])(-?\d{1,9})\d*", test.replace(" ", ""))
    return bool(found and _ORDERS[found[2]](int(found[1]), int(found[3])))
