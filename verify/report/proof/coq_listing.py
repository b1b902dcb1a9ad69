"""A claim's statement in Coq, with each name linked to its definition and comments set apart."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from markupsafe import Markup, escape
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment

from ...suite.results import ClaimResult
from .coq_key import LINKED
from .outline import claim_anchor

_NAME = r"[^\W\d][\w']*(?:\.[^\W\d][\w']*)*"
_CONNECTIVES = ("->", "<->", "/\\", "\\/")
"""A browser would break a line inside one of these."""
_WORD = re.compile(rf'("[^"]*"|<?->|/\\|\\/|{_NAME}|%(?:nat|Z)\b|<>|::|\+\+|<=\?|[=<]\?|&&|\|\|)')
_DEFINING = "Definition|Fixpoint|Inductive|Variant|Record|Theorem|Lemma"
_KEYWORD = re.compile(f"{_DEFINING}|forall|exists|fun|let|in|match|with|end|if|then|else")
_BINDERS = re.compile(
    rf"(?:\b(?:forall|exists|fun|let|fix)|^\s*(?:{_DEFINING})\s+\S+)\s(.*?)(?=,|:=|=>)", re.DOTALL
)
_TYPE = re.compile(r":(?:[^(){}]|\((?:[^()]|\([^()]*\))*\))*")
_PATTERN = re.compile(r"(?:\||\bwith|\blet\s)((?:[\w'\s(),;\[\]]|::)+)(?:=>|(?<=\))\s*:=)")


@dataclass(frozen=True)
class Entry:
    """The theorem, or one definition."""

    anchor: str
    comment: str
    """The comment above it, which Coq does not check."""
    code: Markup
    used_in: dict[str, str]
    """The name and anchor of each entry that uses it."""


@dataclass(frozen=True)
class _Sentence:
    comment: str
    runs: tuple[tuple[bool, str], ...]
    """Its text in pieces, each with whether it is a comment."""
    defines: tuple[str, ...]
    """Its own name, and then its fields or constructors."""
    uses: frozenset[str]
    """Its words, less those that it binds anywhere: a variable may be named like a definition."""


def listing(claim: ClaimResult) -> list[Entry]:
    """The claim's theorems and definitions, in the order of its steps."""
    codes = (step.code for step in claim.steps if step.kind == "theorem in Coq" and step.code)
    sentences = [_read(text) for code in codes for text in _paragraphs(code)]
    # A page has some ten thousand of these links, so they are kept short.
    stem = hashlib.sha256(claim_anchor(claim.id).encode()).hexdigest()[:8]
    anchors = [f"{stem}:{place}" for place in range(1, len(sentences) + 1)]
    placed = list(zip(sentences, anchors, strict=True))
    homes = {name: anchor for sentence, anchor in placed for name in sentence.defines}
    return [
        Entry(
            anchor,
            sentence.comment,
            Markup().join(_html(sentence, homes)),
            {
                user.defines[0]: there
                for user, there in placed
                if user.defines and user.uses.intersection(sentence.defines)
            },
        )
        for sentence, anchor in placed
    ]


def _paragraphs(code: str) -> Iterator[str]:
    """A blank line ends a definition, unless it is in a comment or the next line is indented."""
    text = ""
    for part in re.split(r"(?<=\n\n)(?=\S)", code):
        text += part
        if text.count("(*") <= text.count("*)"):
            yield text.strip()
            text = ""
    if text:
        yield text


@lru_cache(maxsize=4096)  # most definitions serve many claims
def _read(text: str) -> _Sentence:
    tokens = get_lexer_by_name("coq").get_tokens_unprocessed(text)
    runs = [
        (is_comment, "".join(token[2] for token in group))
        for is_comment, group in groupby(tokens, key=lambda token: token[1] in Comment)
    ]
    comment = ""
    if len(runs) > 1 and runs[0][0]:
        comment = runs[0][1].removeprefix("(*").removeprefix("*").removesuffix("*)")
        runs = [(False, runs[1][1].lstrip()), *runs[2:]]
    bare = " ".join(part for is_comment, part in runs if not is_comment)
    defines = _defined(bare)
    uses = set(_WORD.findall(bare)) - _bound(bare) - set(defines)
    return _Sentence(" ".join(comment.split()), tuple(runs), defines, frozenset(uses))


def _defined(code: str) -> tuple[str, ...]:
    """As a source defines names, or as Coq prints a definition: "name = body"."""
    head = re.match(rf"\s*(?:(?:Local\s+)?({_DEFINING})\s+({_NAME})|({_NAME})\s+=)", code)
    if not head:
        return ()
    body, parts = code.partition(":=")[2], []
    if head[1] == "Record":
        parts = re.findall(rf"(?:^[\w\s]*{{|;)\s*({_NAME})", body)
    elif head[1] in ("Inductive", "Variant"):
        parts = re.findall(rf"(?:^|\|)\s*({_NAME})", body)
    return (head[2] or head[3], *parts)


def _bound(code: str) -> set[str]:
    """The variables of binders and of patterns. In a pattern, a capital starts a constructor."""
    declared = " ".join(_TYPE.sub(" ", binders) for binders in _BINDERS.findall(code))
    matched = re.findall(_NAME, " ".join(_PATTERN.findall(code)))
    return {*re.findall(_NAME, declared), *(name for name in matched if name[0].islower())}


def _html(sentence: _Sentence, homes: Mapping[str, str]) -> Iterator[Markup]:
    for is_comment, text in sentence.runs:
        if is_comment:
            yield Markup('<i class="comment">{}</i>').format(text)
            continue
        for piece in _WORD.split(text):
            if piece in sentence.defines:
                yield Markup("<dfn>{}</dfn>").format(piece)
            elif piece in sentence.uses and piece in homes:
                yield Markup('<a href="#{}">{}</a>').format(homes[piece], piece)
            elif piece in sentence.uses and piece in LINKED:
                yield Markup('<a class="key" href="#{}">{}</a>').format(LINKED[piece], piece)
            elif _KEYWORD.fullmatch(piece):
                yield Markup("<b>{}</b>").format(piece)
            elif piece in _CONNECTIVES:
                yield Markup("<span>{}</span>").format(piece)
            else:
                yield escape(piece)
