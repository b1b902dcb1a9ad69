"""Finds what gives a display its structure: the signs, gaps and words outside all brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from .pieces import Prose, Words
from .prose import REFERENCE, bare, prose_of
from .tokens import Stream, Token, Tokens, spelled, typed

Kind = Literal["term", "sign", "row", "column", "gap", "stop", "words", "label", "tag"]


def _commands(names: str) -> set[str]:
    return {f"\\{name}" for name in names.split()}


_SIGNS = {*"=<>≤≥≠≈∈⊆≔⩽⩾"} | _commands(
    "le leq leqslant leqq ge geq geqslant geqq lt gt ne neq coloneqq coloneq eqqcolon triangleq "
    "doteq equiv approx simeq sim asymp propto lesssim gtrsim ll gg in notin subset subseteq "
    "supset supseteq prec preceq succ succeq"
)
_DEFINING = re.compile(r"(\\[a-z]+|[{ ])*(def\.?|\\Delta|\\(var)?triangle)[} ]*")
_ARROWS = {
    **dict.fromkeys(_commands("Rightarrow Longrightarrow implies therefore") | {"⇒", "⟹"}, "⇒"),
    **dict.fromkeys(_commands("Leftrightarrow Longleftrightarrow iff") | {"⇔", "⟺"}, "⇔"),
    **dict.fromkeys(_commands("Leftarrow Longleftarrow impliedby") | {"⇐"}, "⇐"),
    **{r"\forall": "for all", "∀": "for all", r"\exists": "there exists", "∃": "there exists"},
    r"\because": "because",
}
_OPENING = {*"([", r"\{"} | _commands("langle lfloor lceil lbrace lbrack lvert lVert llbracket")
_CLOSING = {*")]", r"\}"} | _commands("rangle rfloor rceil rbrace rbrack rvert rVert rrbracket")
_SPACES = {" ", "~", "\\ ", r"\,", r"\;", r"\:", r"\!", r"\par"} | _commands("enspace hfill")
_TEXTS = _commands(
    "text textmd textrm textit textbf textnormal textup textsf mbox hbox emph mathrm"
)
_WRAPPERS = re.compile(r"(split|aligned|alignedat|gathered|multlined|array|subequations)\*?")
_WORD = re.compile(
    r"\W*(and|or|for|if|iff|when|whenever|where|with|since|as|by|so|thus|hence|then|otherwise"
    r"|because|using|from|provided|therefore|s\.t|i\.e|a\.s|w\.p)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Mark:
    """A part of a side, a sign, the end of a row or a column, a wide gap, a comma, or words."""

    kind: Kind
    tokens: Tokens
    prose: list[Prose] = field(default_factory=list)


def marks_of(display: Tokens) -> list[Mark]:
    """The display as marks. A bracket that is never closed ends with its row."""
    tokens = [token for token in bare(display) if not token.is_comment]
    texts = [token.text for token in tokens]
    balanced = sum(t in _OPENING for t in texts) == sum(t in _CLOSING for t in texts)
    stream, marks, depth = Stream(tokens), list[Mark](), 0
    while stream:
        for mark in _marks_at(stream.take(), stream, inside=depth > 0):
            if mark.kind == "term":
                depth = max(depth + depth_change(mark.tokens), 0)
            elif mark.kind == "row" and not balanced:
                depth = 0
            if depth == 0 or mark.kind not in ("row", "column"):
                marks.append(mark)
    return marks


def depth_change(tokens: Tokens) -> int:
    """1 for a mark that opens a bracket, and -1 for one that closes it."""
    first = tokens[0].text
    return (first in _OPENING or first == r"\left") - (first in _CLOSING or first == r"\right")


def _marks_at(token: Token, stream: Stream, *, inside: bool) -> Iterator[Mark]:
    text = token.text
    if text in (r"\\", r"\cr"):
        stream.accept("*")
        if stream and stream.stack[-1].text == "[":
            stream.optional()
        yield Mark("row", [token])
    elif text == "&":
        yield Mark("column", [token])
    elif text == r"\label":
        yield Mark("label", stream.argument())
    elif text == r"\tag":
        stream.accept("*")
        yield Mark("tag", [token], prose_of(stream.argument()))
    elif text in (r"\intertext", r"\shortintertext"):
        yield from (Mark("row", [token]), Mark("words", [token], prose_of(stream.argument())))
        yield Mark("row", [token])
    elif text == r"\begin":
        yield from _environment(token, stream, wraps=not inside)
    elif text in (r"\left", r"\right", "_", "^"):
        yield Mark("term", [token, *_braced(stream, token)])
    elif text in _SPACES:
        yield Mark("term", [Token(" ", token.place)])
    elif inside:
        rest = [*stream.until("}"), Token("}", token.place)] if text == "{" else []
        yield Mark("term", [token, *rest])
    else:
        yield _outer_mark(token, stream)


def _braced(stream: Stream, token: Token) -> Tokens:
    """The next argument, with the braces that it had."""
    if stream.peek() != "{":
        return stream.argument()
    return [Token("{", token.place), *stream.argument(), Token("}", token.place)]


def _environment(token: Token, stream: Stream, *, wraps: bool) -> Iterator[Mark]:
    name = stream.name()
    if wraps and _WRAPPERS.fullmatch(name):
        if [t.text for t in stream.stack[-3:]] in (["]", p, "["] for p in "tbc"):
            stream.optional()
        if name in ("array", "alignedat"):
            stream.argument()
        stream.put_back(stream.environment(name))
    else:
        opening, closing = (typed(rf"\{end}{{{name}}}", token.place) for end in ("begin", "end"))
        yield Mark("term", [*opening, *stream.environment(name), *closing])


def _outer_mark(token: Token, stream: Stream) -> Mark:
    text = token.text
    if sign := _sign(token, stream):
        return sign
    if text in _ARROWS:
        return Mark("words", [token], [Words(f" {_ARROWS[text]} ")])
    if text in (r"\quad", r"\qquad"):
        return Mark("gap", [token])
    if text in (",", ";", ":", r"\colon") or (text == "." and not stream.peek().isdecimal()):
        return Mark("stop", [token])
    if REFERENCE.fullmatch(text):
        return Mark("tag", [token], prose_of([token, *_braced(stream, token)]))
    if text not in _TEXTS:
        return Mark("term", [token])
    group = _braced(stream, token)
    words = "".join(each.text for each in group[1:-1])
    is_name = not _WORD.match(words) and (
        text == r"\mathrm" or not re.search(r"^\s*\(|\S\s+\S|ref\b|^\W*$", words)
    )
    if is_name:
        return Mark("term", [token, *group])
    return Mark("words", [token], [Words(" "), *prose_of(group), Words(" ")])


def _sign(token: Token, stream: Stream) -> Mark | None:
    text, place = token
    if (text == ":" and stream.accept("=")) or (text == "=" and stream.accept(":")):
        return Mark("sign", typed(":=" if text == ":" else "=:", place))
    if text in "<>" and stream.accept("="):
        return Mark("sign", typed(r"\le" if text == "<" else r"\ge", place))
    if text == r"\not" and stream.peek() in _SIGNS:
        denied = stream.argument()
        return Mark("sign", typed(r"\ne", place) if spelled(denied) == "=" else [token, *denied])
    if text in _SIGNS:
        return Mark("sign", [token])
    if text not in (r"\stackrel", r"\overset", r"\underset", r"\mathrel", "{"):
        return None
    above = stream.argument() if text.endswith(("stackrel", "set")) else []
    below = stream.until("}") if text == "{" else stream.argument()
    inner = Stream(each for each in below if each.text not in _SPACES)
    sign = _sign(inner.take(), inner) if 0 < len(below) < 100 and inner else None
    if sign and sign.kind == "sign" and not inner:
        if spelled(sign.tokens) == "=" and _DEFINING.fullmatch(spelled(above)):
            return Mark("sign", typed(":=", place))
        return Mark("sign", sign.tokens, [*sign.prose, *prose_of(above)])
    if spelled(below) in _ARROWS:
        return Mark("words", [token], [Words(f" {_ARROWS[spelled(below)]} "), *prose_of(above)])
    groups = [above, below] if text.endswith(("stackrel", "set")) else [below]
    braced = [t for group in groups for t in (Token("{", place), *group, Token("}", place))]
    return Mark("term", [token] * (text != "{") + braced)
