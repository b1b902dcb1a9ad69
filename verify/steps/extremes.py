"""What a supremum, or a choice by arg max, says of the terms of a step.

As with "for all h ∈ H", that is in doubt unless the paper places the term in the set. A set that is
given by conditions, as in "t ≥ 0", is left alone.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..document.tokens import Place
from ..language.paper.formulas import Reading
from .facts import Fact, PaperReader
from .instances import is_member, values_of, with_values

_OVER = (
    r"\s*(?:\\(?:no)?limits)?\s*_\s*(?:\{\s*(?P<in_set>\\?[a-zA-Z]+)\s*(?:\\in\b(?P<set>(?:[^{}:<>=]|"
    r"\{[^{}]*\})*))?\}|(?P<alone>[a-zA-Z]))(?P<body>.+)"
)
_EXTREME = re.compile(rf"\\(?P<kind>sup|max|inf|min){_OVER}")
_CHOICE = re.compile(
    r"(?P<chosen>[^=]+?)\s*(?::?=|\\in\b|\\triangleq|\\coloneqq)\s*(?:\\[a-z]+\*?\s*\{+)?"
    rf"(?:\\rm )?\\?arg(?:\\,|[\s{{}}\\])*(?P<kind>max|min)\}}*{_OVER}"
)


def bounds(
    reader: PaperReader, reading: Reading, latex: str, place: Place, placements: Sequence[str]
) -> list[Fact]:
    """That each supremum of a step is at least its body, at the terms of the step."""
    found: list[Fact] = []
    for term in reading.opaque.values():
        if parts := _EXTREME.fullmatch(term.latex.strip()):
            letter, sign = parts["in_set"] or parts["alone"], _sign(parts["kind"])
            beside = re.sub(r"\\(sup|max|inf|min)\s*_\s*(\{([^{}]|\{[^{}]*\})*\}|\w)", "", latex)
            for value in values_of(parts["body"], letter, beside):
                body = with_values(parts["body"], letter, value)
                said = reader.whole(f"({body}) {sign} {term.latex}", place, "claim")
                is_sure = is_member(value, parts["set"] or "", placements)
                found += [fact if is_sure else fact.in_doubt() for fact in said]
    return [fact for fact in found if fact.term is not None]


def choices(facts: Sequence[Fact]) -> Iterator[Fact]:
    """From "x = arg max f", the general fact that f is largest at x."""
    for fact in facts:
        if parts := _CHOICE.fullmatch(fact.latex.strip(" .,")):
            letter, body = parts["in_set"] or parts["alone"], parts["body"]
            best = with_values(body, letter, parts["chosen"])
            latex = f"({body}) {_sign(parts['kind'])} ({best})"
            provided = (rf"{letter} \in {parts['set']}",) if parts["set"] else ()
            yield replace(fact, latex=latex, general=(letter,), provided=provided)


def _sign(kind: str) -> str:
    return r"\le" if kind in ("sup", "max") else r"\ge"
