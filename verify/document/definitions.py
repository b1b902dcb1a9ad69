"""The commands that define macros and environments, and the table of what they have defined."""

import re
from collections.abc import Callable

from .macros import Macro, Parameter, latex_parameters, tex_parameters, xparse_parameters
from .tokens import Stream, Token, spelled, typed

_KEPT = re.compile(
    r"\\(begin|end|item|par|label|tag|[a-zA-Z]*ref|cite[a-z]*|(sub)*(section|paragraph)|chapter"
    r"|appendix|maketitle|title|footnote|(end)?proof|qed|left|right|sqrt|frac|[][()\\]"
    r"|(begin |end )(document|abstract|proof|align|equation|eqnarray|gather|multline|itemize"
    r"|enumerate|cases|split|aligned|figure|table|algorithm)\*?)"
)
"""A paper that redefines one of these changes its look, and not what it means."""


class Meanings:
    """What each command stands for. A definition ends with its group, unless it is global."""

    def __init__(self) -> None:
        self.macros: dict[str, Macro] = {}
        self._replaced: list[dict[str, Macro | None]] = []
        self.in_style_file = False

    def define(self, name: str, macro: Macro, *, everywhere: bool = False) -> None:
        """Give a command a meaning. The inner workings of a style file are left out."""
        inner = (t.text for t in macro.body if "@" in t.text and not t.text.startswith(r"\@if"))
        if not name.startswith("\\") or _KEPT.fullmatch(name):
            return
        if self.in_style_file and any(each not in self.macros for each in inner):
            return
        if self._replaced and not everywhere:
            self._replaced[-1].setdefault(name, self.macros.get(name))
        self.macros[name] = macro

    def open_group(self) -> None:
        """Start a group or an environment."""
        self._replaced.append({})

    def close_group(self) -> None:
        """Undo the definitions of the innermost group."""
        for name, macro in (self._replaced.pop() if self._replaced else {}).items():
            if macro is None:
                self.macros.pop(name, None)
            else:
                self.macros[name] = macro


Definer = Callable[[Meanings, Stream, Token], None]


def _command(meanings: Meanings, stream: Stream, token: Token) -> None:
    stream.accept("*")
    name, parameters = stream.name(), _parameters(stream, token)
    macro = Macro(tuple(stream.argument()), parameters)
    if not (token.text.lower().startswith(r"\provide") and name in meanings.macros):
        meanings.define(name, macro)


def _parameters(stream: Stream, token: Token) -> tuple[Parameter, ...]:
    if "Document" in token.text:
        return xparse_parameters(stream.argument())
    return latex_parameters(stream)


def _environment(meanings: Meanings, stream: Stream, token: Token) -> None:
    stream.accept("*")
    name, parameters = stream.name(), _parameters(stream, token)
    opening, closing = stream.argument(), stream.argument()
    words = spelled(opening)
    if re.search(r"\b[Pp]roof(name)?\b", words) and r"\begin{proof}" not in words:
        title = " ".join(f"#{k + 1}" for k in range(len(parameters)))
        opening = typed(rf"\begin{{proof}}[{{{title}}}]", token.place)
        closing = typed(r"\end{proof}", token.place)
    meanings.define(rf"\begin {name}", Macro(tuple(opening), parameters))
    meanings.define(rf"\end {name}", Macro(tuple(closing)))


def _def(meanings: Meanings, stream: Stream, token: Token) -> None:
    name, parameters = stream.name(), tex_parameters(stream.until("{"))
    body = stream.until("}")
    if token.text in (r"\edef", r"\xdef"):
        body = [part for each in body for part in _as_it_stands(each, meanings)]
    everywhere = token.text in (r"\gdef", r"\xdef")
    meanings.define(name, Macro(tuple(body), parameters), everywhere=everywhere)


def _as_it_stands(token: Token, meanings: Meanings) -> tuple[Token, ...]:
    macro = meanings.macros.get(token.text)
    return macro.body if macro and not macro.parameters else (token,)


def _let(meanings: Meanings, stream: Stream, token: Token) -> None:
    name = stream.name()
    stream.accept("=")
    other = stream.argument()
    if spelled(other) in (r"\relax", r"\undefined", r"\@undefined"):
        meanings.macros.pop(name, None)
    else:
        meanings.define(name, meanings.macros.get(spelled(other), Macro(tuple(other), final=True)))


def _operator(meanings: Meanings, stream: Stream, token: Token) -> None:
    stream.accept("*")
    name = stream.name()
    word = re.sub(r"^\{?\\(?:rm|mathrm)\b\W*(\w+)\}*$", r"\1", stream.name())
    is_symbol = re.match(r"\{?\\(cal|math(cal|bb|bf|ds|scr)|bf)\b", word)
    body = word if is_symbol else rf"\operatorname{{{word}}}"
    meanings.define(name, Macro(tuple(typed(body, token.place))))


def _paired(meanings: Meanings, stream: Stream, token: Token) -> None:
    r"""``\DeclarePairedDelimiter`` and its kin. The star and the size only change the look."""
    name, kind = stream.name(), token.text.removeprefix(r"\DeclarePairedDelimiter")
    parameters = latex_parameters(stream) if kind else (Parameter(),)
    before = stream.name() if kind == "XPP" else ""
    left, right = stream.name() or ".", stream.name() or "."
    after = stream.name() if kind == "XPP" else ""
    inside = stream.name().replace(r"\delimsize", "") if kind else "#1"
    inside = re.sub(r"#(\d)", lambda found: f"#{int(found[1]) + 2}", inside)
    body = typed(rf"{before}\left{left} {inside}\right{right} {after}", token.place)
    look = (Parameter("flag", ("*",)), Parameter("optional", ("[", "]")))
    meanings.define(name, Macro(tuple(body), look + parameters))


def _named(definer: Definer, names: str) -> dict[str, Definer]:
    return {f"\\{name}": definer for name in names.split()}


DEFINERS = {
    **_named(_command, "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd"),
    **_named(_command, "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand"),
    **_named(_command, "ProvideDocumentCommand NewExpandableDocumentCommand renewrobustcmd"),
    **_named(_environment, "newenvironment renewenvironment"),
    **_named(_environment, "NewDocumentEnvironment RenewDocumentEnvironment"),
    **_named(_def, "def gdef edef xdef"),
    **_named(_let, "let NewCommandCopy LetLtxMacro"),
    **_named(_operator, "DeclareMathOperator"),
    **_named(_paired, "DeclarePairedDelimiter DeclarePairedDelimiterX DeclarePairedDelimiterXPP"),
}
