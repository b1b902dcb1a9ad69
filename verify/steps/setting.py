"""What is said outside proofs: a statement's hypotheses, and the paper's standing assumptions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..document.pieces import Block, Chain, Display, Inline, Relation, Words
from ..document.tokens import Place
from ..language.terms import Term, conjunction, free_names, implies, term
from .facts import Fact, Origin, PaperReader
from .instances import letters_of, parameters, quantified, restricts
from .sentences import Formula, Sentence, sentences

DEFINING = re.compile(r":=|=:|≔|\\(coloneq|eqqcolon|triangleq|doteq)")
"""The signs of a definition."""

_MEAN = re.compile(r"\\Pr\b|\\math(bb|bf|rm)\s*\{?[EP]\b|\\mathbb\s*\{?[EP]|\b[EP]\s*[\[(]")
_STANDING = r"\b(throughout|always|from now on|in this (paper|work|note)|we (\w+ )?assume)\b"
_PASSING = r"\b(example|e\.g|instance|experiments?|simulations?|if|when|case|exercise|say)\b"


def said_by(reader: PaperReader, relation: Relation, chain: Chain, origin: Origin) -> list[Fact]:
    """What a relation of a display says, under the conditions that stand beside its chain."""
    if relation.doubt or not relation.left:
        return [Fact(None, relation.latex, relation.place, origin)]
    remarks = [*chain.lead, Words(" "), *relation.remarks, Words(" "), *chain.relations[-1].remarks]
    every = list(sentences(remarks))
    beside = [formula for sentence in every for formula in sentence.formulas]
    pieces = dict.fromkeys(formula.piece for formula in beside if formula.role == "condition")
    conditions = [c for piece in pieces for c in reader.facts(piece.latex, piece.place, origin)]
    premise = conjunction(*(each.term for each in conditions if each.term is not None))
    facts = [
        fact if fact.term is None else replace(fact, term=implies(premise, fact.term))
        for fact in reader.whole(relation.latex, relation.place, origin)
    ]
    is_read = bool(conditions) and all(each.term is not None for each in conditions)
    if not is_read and any(sentence.says(r"\b(if|when|whenever|provided)\b") for sentence in every):
        facts = [fact.in_doubt() for fact in facts]
    if any(map(restrictions, every)):
        facts = [replace(fact, singles_out=True) for fact in facts]
    provided = tuple(piece.latex for piece in pieces)
    return _general(facts, [text for each in beside for text in each.for_all], provided)


def facts_of(reader: PaperReader, formula: Formula, origin: Origin) -> list[Fact]:
    """What a formula of a sentence says."""
    piece = formula.piece
    if isinstance(piece, Inline):
        body, closing = (part.strip(" ,") for part in piece.latex.partition(r"\forall")[::2])
        facts = reader.facts(body or piece.latex, piece.place, origin)
        if body and closing and not isinstance(reader.read(closing), str):
            facts = reader.facts(piece.latex, piece.place, origin)
        facts = [replace(fact, latex=body or fact.latex) if closing else fact for fact in facts]
        return as_worded(_general(facts, [closing] * bool(body and closing), ()), formula)
    said = (said_by(reader, r, chain, origin) for chain in piece.chains for r in chain.relations)
    return as_worded([fact for facts in said for fact in facts], formula)


def as_worded(facts: list[Fact], formula: Formula) -> list[Fact]:
    """The facts, as general as their sentence makes them."""
    facts = [replace(fact, is_likely=formula.is_likely) for fact in facts]
    if formula.is_passing:
        facts = [fact.in_doubt() for fact in facts]
    if formula.role == "hypothesis" and not re.match("suppos|assum|such|satisf", formula.cue):
        facts = [fact for fact in facts if not _is_a_substitution(fact)]
    if formula.cue == "such that" and not formula.for_all:
        return [replace(fact, singles_out=True) for fact in facts]
    if formula.role == "condition" and formula.cue == "for":
        return facts
    defines = re.match("let|defin|denot|where|writ|set", formula.cue)
    return [
        _as_definition(fact, formula)
        if fact.term is not None
        and fact.term.op == "eq"
        and (defines or DEFINING.search(fact.latex))
        else fact
        for fact in _general(facts, formula.for_all, ())
    ]


def _is_a_substitution(fact: Fact) -> bool:
    """Whether it is like "with ε = ε/2", where the two ε are not the same."""
    if fact.term is None or fact.term.op != "eq":
        return False
    letter, value = fact.term.args[:2]
    return letter.name in free_names(value) and letter != value


def _as_definition(fact: Fact, formula: Formula) -> Fact:
    """It holds for all values of its parameters that its sentence allows."""
    letters = parameters(fact.latex)
    domain = (text for text in formula.ranges if restricts(text, letters))
    return replace(
        fact,
        general=tuple(dict.fromkeys((*fact.general, *letters))),
        provided=tuple(dict.fromkeys((*fact.provided, *domain))),
    )


def _general(facts: list[Fact], phrases: Sequence[str], provided: tuple[str, ...]) -> list[Fact]:
    letters = [letter for phrase in phrases for letter in quantified(phrase)]
    return [
        replace(
            fact,
            general=tuple(dict.fromkeys((*fact.general, *letters))),
            provided=tuple(dict.fromkeys((*fact.provided, *provided, *phrases))),
        )
        for fact in facts
    ]


def with_limits(reader: PaperReader, fact: Fact) -> Fact:
    """The fact, with the conditions on its letters read."""
    place = fact.place or Place("", 0)
    limits = (each for text in fact.provided for each in reader.facts(text, place, "hypothesis"))
    return replace(fact, limits=tuple(limits)) if fact.provided else fact


def restrictions(sentence: Sentence) -> list[Fact]:
    """For each letter that words keep to some values, a fact that could not be read."""
    letters = ((x, piece.place) for piece in sentence.special for x in quantified(piece.latex))
    return [Fact(None, letter, place, "hypothesis", singles_out=True) for letter, place in letters]


def hypotheses(reader: PaperReader, statement: Block) -> list[Fact]:
    """What a statement supposes. If it has several parts, their conditions are in doubt."""
    every = list(sentences(statement.pieces))
    supposed: list[Fact] = []
    parts: list[list[Fact]] = []
    listed = False
    for sentence in every:
        conditions: list[Fact] = []
        formulas = sentence.formulas
        supposed += restrictions(sentence)
        goes_on = sentence is not every[-1] or sentence.says(r"\bthen\b")
        is_item = sentence.words.lstrip().startswith("•")
        listed = listed if is_item else _announces_hypotheses(sentence)
        for formula in formulas:
            if formula.role == "condition":
                said = facts_of(reader, formula, "hypothesis")
                is_event = formula.cue.startswith(("if", "when")) and not _is_sure(sentence)
                conditions += [replace(f, is_likely=f.is_likely or is_event) for f in said]
            elif (
                _is_supposed(formula, sentence)
                or (listed and is_item and not formula.cue)
                or (formula.is_premise and formula.role == "claim" and goes_on)
            ):
                said = facts_of(reader, formula, "hypothesis")
                supposed += [f.in_doubt() if _sizes_a_constant(f, formula) else f for f in said]
        if conditions and any(formula.role == "claim" for formula in formulas):
            parts.append(conditions)
        else:
            supposed += conditions
    doubted = (fact.in_doubt() if len(parts) > 1 else fact for part in parts for fact in part)
    return [*supposed, *doubted, *_reals(reader, every)]


def _sizes_a_constant(fact: Fact, formula: Formula) -> bool:
    """Whether it is like the end of "R ≤ CT, where C ≤ 5", which the proof has yet to show."""
    if formula.cue != "where" or not formula.trails or fact.term is None or fact.term.op == "eq":
        return False
    is_a_sign = term(0) in fact.term.args
    return not is_a_sign and any(re.fullmatch(r"[cC](_.*)?", name) for name in fact.names)


def _is_sure(sentence: Sentence) -> bool:
    """Whether its "if X ≤ 1" is said of every outcome, as it is when it concludes on means."""
    claims = [f.piece.latex for f in sentence.formulas if f.role == "claim"]
    on_means = bool(claims) and all(map(_MEAN.search, claims))
    return on_means or sentence.says(r"\b(surely|a\.s|always)\b")


def _announces_hypotheses(sentence: Sentence) -> bool:
    return sentence.says(r"\b(suppose|assume)\b") and not sentence.says(r"\bthen\b")


def _is_supposed(formula: Formula, sentence: Sentence) -> bool:
    """After "there is ... such that" or "we can choose" comes what is claimed."""
    if formula.role != "hypothesis":
        return False
    exists = sentence.says(r"\b(there (is|are|exists?)|can)\b")
    supposes = sentence.says(r"^\W*(let|suppose|assume)\b") and not sentence.says(r"\bthen\b")
    return formula.cue == "where" or supposes or not exists


def _reals(reader: PaperReader, every: Sequence[Sentence]) -> list[Fact]:
    """That letters are real or whole, where the statement says so in words."""
    found: list[Fact] = []
    for sentence in every:
        for piece, kind in sentence.declarations:
            found += reader.facts(f"{piece.latex} {kind}", piece.place, "hypothesis")
    return found


class Setting:
    """What holds outside any proof. A later word on the same letters replaces an earlier one."""

    def __init__(self, reader: PaperReader, given: Sequence[Fact]) -> None:
        self.reader, self.authors = reader, list(given)
        self._lasting: dict[object, list[Fact]] = {}
        self._of_section: dict[object, list[Fact]] = {}
        self._first: dict[object, Term | None] = {}
        """A letter that has had two meanings is a local one, and its section ends each."""

    @property
    def facts(self) -> list[Fact]:
        """All that holds now."""
        said = self._lasting | self._of_section
        return [*self.authors, *(fact for facts in said.values() for fact in facts)]

    def standing(self, earlier: Sequence[Fact]) -> list[Fact]:
        """What holds now, but for the letters of which ``earlier`` speaks."""
        taken = {_subject(fact) for fact in earlier}
        return [f for f in self.facts if f.origin == "author" or _subject(f) not in taken]

    def read(self, sentence: Sentence, block: Block) -> None:
        """Take note of what a sentence of the paper's body, or of an assumption, lays down."""
        if sentence.words.lstrip().startswith("§"):
            self._of_section = {}
            if "§§" in sentence.words:
                self._lasting, self._first = {}, {}
        is_assumption = block.title.lower().startswith("assum")
        if sentence.says(_PASSING):
            return
        new: dict[object, list[Fact]] = {}
        for formula in sentence.formulas:
            defines = bool(DEFINING.search(formula.piece.latex))
            lays_down = formula.role == "hypothesis" and formula.cue not in ("such that", "with")
            if lays_down or defines or (block.kind == "setting" and formula.role == "claim"):
                derived = _later_links(formula.piece)
                for fact in facts_of(self.reader, formula, "setting"):
                    may_bound = is_assumption or (
                        block.kind == "body" and fact.latex not in derived
                    )
                    if fact.term is not None and (fact.defined or may_bound):
                        kept = fact.in_doubt() if _is_qualified(fact, formula, sentence) else fact
                        new.setdefault(_subject(fact), []).append(kept)
        for subject, facts in new.items():
            self._of_section[subject] = facts
            is_first = self._first.setdefault(subject, facts[0].term) == facts[0].term
            if is_assumption or sentence.says(_STANDING) or (is_first and all(map(_lasts, facts))):
                self._lasting[subject] = facts
            else:
                self._lasting.pop(subject, None)


def _later_links(piece: Inline | Display) -> set[str]:
    """The equations that go on from a definition. They are a calculation, and lay nothing down."""
    chains = piece.chains if isinstance(piece, Display) else ()
    return {r.latex for chain in chains for r in chain.relations[1:] if r.sign == "="}


def _is_qualified(fact: Fact, formula: Formula, sentence: Sentence) -> bool:
    """Whether a bound is for some values only: "x_t ≤ 1 for some t", or "a ≤ b for n ≥ 5"."""
    if fact.defined or len(fact.symbols) < 2:
        return False
    later = sentence.formulas[sentence.formulas.index(formula) + 1 :]
    ranged = (each.piece.latex for each in later if each.cue == "for" and not each.for_all)
    return any(letters_of(each.latex) & fact.symbols for each in restrictions(sentence)) or any(
        letters and not letters & fact.symbols for letters in map(letters_of, ranged)
    )


def _subject(fact: Fact) -> object:
    return frozenset([fact.defined]) if fact.defined else fact.names


def _lasts(fact: Fact) -> bool:
    """Whether it defines a letter by others, or gives the range of one."""
    return len(fact.names) > 1 if fact.defined else len(fact.names) == 1
