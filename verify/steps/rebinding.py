"""A step that binds a letter anew cannot use what was said of one value of that letter."""

import re
from collections.abc import Sequence

from ..language.paper.formulas import Reading
from .facts import Fact, PaperReader
from .instances import letters_of

_INEQUALITY = re.compile(r"[<>]|\\[lg]eq?(?![a-zA-Z])")


def for_all_values(facts: list[Fact], reading: Reading, phrases: Sequence[str]) -> list[Fact]:
    """The facts for a step that is said "for all x", in doubt if x was kept to less before.

    ``phrases`` are what follows "for all" in the words around the step.
    """
    letters = {*reading.quantified, *(x for phrase in phrases for x in letters_of(phrase))}
    has_range = bool(reading.quantified) or any(re.search(r"[<>\\]", text) for text in phrases)
    for letter in sorted(letters):
        old = [f for f in facts if f.latex not in phrases and _is_of_one(f, letter)]
        chosen = (f.term for f in old if f.origin != "step" and letter in f.names)
        if any(term is not None and (has_range or term.op == "eq") for term in chosen):
            facts = [fact.in_doubt() if fact in old else fact for fact in facts]
    return facts


def for_drawn_values(facts: list[Fact], reading: Reading, reader: PaperReader) -> list[Fact]:
    """The facts for a step that averages over x ∼ D. Those on a fixed x are in doubt."""
    drawn, sign, _ = reading.measure.partition("∼")
    shown = set(re.findall(r"\w+", drawn)) - set("" if sign else "ijkmnt")
    letters = [x for x in reading.symbols if x.islower() and reader.formulas.show(x) in shown]

    def is_fixed(fact: Fact) -> bool:
        if fact.reading and fact.reading.measure:
            return False
        narrowed = {
            x for text in fact.provided if _INEQUALITY.search(text) for x in letters_of(text)
        }
        return any(_is_of_one(fact, x) or x in narrowed for x in letters)

    return [fact.in_doubt() if is_fixed(fact) else fact for fact in facts]


def _is_of_one(fact: Fact, letter: str) -> bool:
    general = {each.lstrip("\\") for each in fact.general}
    general.update(fact.reading.quantified if fact.reading else ())
    return letter in fact.symbols - general and fact.origin != "author"
