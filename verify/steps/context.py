"""Walks through a paper, and gives each step of a proof what has been said when it comes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ...algorithms.errors import InputError
from ..document.pieces import Block, Chain, Comment, Display, Document, Inline, Relation, Words
from ..document.tokens import Place
from ..language.paper.formulas import Reading
from .extremes import bounds, choices
from .facts import Fact, Origin, PaperReader, maths_of
from .instances import instances
from .rebinding import for_all_values, for_drawn_values
from .scope import Scope
from .sentences import Formula, Sentence, sentences
from .setting import (
    DEFINING,
    Setting,
    as_worded,
    facts_of,
    hypotheses,
    restrictions,
    said_by,
    with_limits,
)

_DESCRIBES = re.compile(
    r"ortho(gon|norm)|perpendic|Pythagor|unit.(vector|norm|length|sphere)|Rademacher|\bbinary"
    r"|simplex|probability vector|\b(be|is) a (probability )?distribution"
)
_UNASSERTED = {
    "hypothesis": "the paper supposes or defines it",
    "condition": "the paper supposes it",
    "aim": "the paper says that it is to be shown",
    "mention": "the paper mentions it, and does not assert it",
}


@dataclass
class Step:
    """A relation in a proof, and what it may rest on."""

    number: int
    relation: Relation
    proof: Block
    reading: Reading | str
    facts: list[Fact] = field(default_factory=list)
    excuse: str = ""
    """Why it need not follow from its context, if it need not."""
    is_granted: bool = False
    """Whether it is a definition, or the author has accepted it, so that no proof is tried."""
    may_contradict: bool = False
    """Whether its proof speaks of a contradiction, so that a step may well deny its context."""
    is_described: bool = False
    """Whether its proof or statement says in words what its terms are, such as orthogonal."""
    words: str = ""
    """What the paper says by way of a reason."""
    interpreted: "Step | None" = None
    """The same step with its sums, expectations and vectors read, if it has any."""
    cites: bool = False
    """Whether that reason names a statement, a work or an equation that is not in ``facts``."""
    is_implied: bool = False
    """Whether an arrow leads to it from the relation before."""
    links: range = range(0)
    """The numbers of the steps before it in its chain."""


def steps_of(document: Document, reader: PaperReader) -> list[Step]:
    """The steps of all proofs, in the paper's order."""
    given = [fact for text in document.formulas for fact in reader.condition(text, None)]
    walk = _Walk(document, reader, given)
    walk.outside_proofs(document.body)
    return walk.steps


class _Walk:
    def __init__(self, document: Document, reader: PaperReader, given: Sequence[Fact]) -> None:
        self.reader, self.steps = reader, list[Step]()
        self.setting = Setting(reader, given)
        self.settings: dict[Block, list[Fact]] = {}
        """What held where each statement was made."""
        self.labelled: dict[str, list[Fact]] = {}
        self.accepted: dict[Place, str] = {}
        self.placements = list(dict.fromkeys(_placements(document.body)))
        for block in document.body.blocks():
            for comment in (piece for piece in block.pieces if isinstance(piece, Comment)):
                self._note(comment)

    def _note(self, comment: Comment) -> None:
        verb, _, rest = comment.text.partition(" ")
        if verb.rstrip(":") == "accept":
            self.accepted[comment.place] = rest.strip()
        elif verb != "given" or not rest.strip():
            raise InputError(
                f"{comment.place}: a comment for labelproof is 'given CONDITION' or "
                f"'accept REASON', not '{comment.text:.40}'"
            )

    def given_in(self, sentence: Sentence) -> list[Fact]:
        comments = (piece for piece in sentence.pieces if isinstance(piece, Comment))
        given = (comment for comment in comments if comment.text.startswith("given"))
        return [fact for c in given for fact in self.reader.condition(c.text[5:].strip(), c.place)]

    def outside_proofs(self, block: Block) -> None:
        for sentence in sentences(block.pieces):
            self.setting.authors += self.given_in(sentence)
            if block.kind in ("body", "setting"):
                self.setting.read(sentence, block)
            self._label(sentence)
            for inner in (piece for piece in sentence.pieces if isinstance(piece, Block)):
                self.enter(inner, [])

    def _label(self, sentence: Sentence) -> None:
        for formula in sentence.formulas:
            if isinstance(formula.piece, Display) and formula.role != "mention":
                for chain in formula.piece.chains:
                    if any(relation.labels for relation in chain.relations):
                        said = [
                            as_worded(said_by(self.reader, r, chain, "claim"), formula)
                            for r in chain.relations
                        ]
                        self.label_chain(chain, said)

    def label_chain(self, chain: Chain, said: list[list[Fact]]) -> None:
        """A label stands for its chain, down to its own row."""
        for place, relation in enumerate(chain.relations, 1):
            for label in relation.labels:
                self.labelled[label] = [fact for facts in said[:place] for fact in facts]

    def enter(self, block: Block, around: list[Fact]) -> None:
        if block.kind != "proof":
            self.settings[block] = [*self.setting.facts, *around]
            self.outside_proofs(block)
            return
        statement = block.statement
        outer = self.settings.get(statement, []) if statement else []
        scope = Scope(list(dict.fromkeys([*outer, *self.setting.standing(outer), *around])))
        scope.introduce(hypotheses(self.reader, statement) if statement else [])
        _Proof(self, block, scope).read()


class _Proof:
    """Reads one proof, a sentence at a time."""

    def __init__(self, walk: _Walk, block: Block, scope: Scope) -> None:
        self.walk, self.reader, self.block, self.scope = walk, walk.reader, block, scope
        self.last_side = ""
        self.may_contradict = bool(re.search("contradict|absurd|impossib", _words(block.pieces)))
        self.is_aiming = False
        """Whether the last sentence ended in what is to be shown."""
        self.is_aside = False
        """Whether the last case has had no display, and so ends with its paragraph."""
        aims = block.statement.pieces if block.statement else []
        self.is_described = bool(_DESCRIBES.search(_words([*aims, *block.pieces])))
        self.aims = {r.place for p in aims if isinstance(p, Display) for r in p.relations}

    def read(self) -> None:
        every = list(sentences(self.block.pieces))
        for sentence, following in zip(every, [*every[1:], None], strict=False):
            self.scope.add(self.walk.given_in(sentence))
            self._sentence(sentence, following if _explains(following, sentence) else None)
            for inner in (piece for piece in sentence.pieces if isinstance(piece, Block)):
                self.walk.enter(inner, self.scope.facts)

    def _sentence(self, sentence: Sentence, explanation: Sentence | None) -> None:
        formulas, scope = sentence.formulas, self.scope
        if sentence.says("conversely|(other|reverse|converse) direction"):
            scope.end_supposition()
        if sentence.generalises:
            scope.end_special_case()
        if self.is_aiming and sentence.restates:
            formulas = [replace(f, role="aim") if f.role == "claim" else f for f in formulas]
        self.is_aiming = bool(formulas) and formulas[-1].role == "aim"
        if sentence.ends_cases and not sentence.says("contradict|absurd"):
            scope.end_cases()
        elif sentence.draws_together or (self.is_aside and sentence.words.startswith("¶")):
            scope.end_cases(keep=True)
        leading = [f for f in formulas if f.role == "condition" and not f.trails]
        conditions = self._inline(leading, "case")
        if sentence.is_otherwise and not (conditions and sentence.opens_case):
            scope.otherwise()
        is_hard = sentence.opens_case or any(f.cue in ("if", "when", "case") for f in leading)
        if is_hard or conditions:
            scope.open_case(conditions, soft=not is_hard)
        has_display = any(isinstance(formula.piece, Display) for formula in formulas)
        if is_hard or has_display:
            self.is_aside = not (has_display or sentence.says(r"\bcase\b"))
        provisos = self._inline([f for f in formulas if f.role == "condition" and f.trails], "case")
        if sentence.has_proviso and not provisos:
            provisos = [Fact(None, "", None, "case")]
        known = {fact.term for fact in scope.facts if not fact.doubtful} - {None}
        provisos = [fact for fact in provisos if fact.term not in known]
        scope.add(restrictions(sentence))
        for place, formula in enumerate(formulas):
            if isinstance(formula.piece, Display):
                later = [*formulas[place + 1 :], *(explanation.formulas if explanation else [])]
                reasons = [sentence, *([explanation] if explanation else [])]
                self._display(formula, formula.piece, provisos, self._grounds(later), reasons)
            elif formula.role == "hypothesis":
                self._suppose(self._inline([formula], "hypothesis"), formula.cue)
            elif formula.role in ("claim", "reason"):
                scope.add(_under(provisos, self._inline([formula], "claim")))
        if sentence.ends_cases and sentence.says("contradict|absurd"):
            scope.end_supposition()
        elif sentence.dismisses_case and (is_hard or conditions) and not has_display:
            scope.otherwise()

    def _suppose(self, facts: list[Fact], cue: str) -> None:
        if facts and re.match("suppos|assum|consider", cue):
            self.scope.suppose(facts)
        else:
            self.scope.introduce(facts)

    def _inline(self, formulas: Sequence[Formula], origin: Origin) -> list[Fact]:
        inline = (formula for formula in formulas if isinstance(formula.piece, Inline))
        return [fact for formula in inline for fact in facts_of(self.reader, formula, origin)]

    def _grounds(self, later: Sequence[Formula]) -> list[Fact]:
        """What the words after a display give as its grounds: "where c = 2, since x > 0"."""
        found: list[Fact] = []
        for formula in later:
            origin: Origin = "hypothesis" if formula.role == "hypothesis" else "claim"
            if isinstance(formula.piece, Display):
                if formula.cue != "where":
                    break
                for chain in formula.piece.chains:
                    found += said_by(self.reader, chain.relations[0], chain, origin)
            elif formula.role in ("hypothesis", "reason"):
                found += self._inline([formula], origin)
        return found

    def _display(
        self,
        formula: Formula,
        display: Display,
        provisos: list[Fact],
        grounds: list[Fact],
        reasons: list[Sentence],
    ) -> None:
        within: list[Fact] = []
        leads = [_words(chain.lead) for chain in display.chains]
        for chain, lead, next_lead in zip(display.chains, leads, [*leads[1:], ""], strict=False):
            excuse = _UNASSERTED.get(formula.role, "")
            if re.search("⇐|there exists", lead) or (
                _has_arrow(next_lead) and not _has_arrow(lead)
            ):
                excuse = "it is a premise, or is said of some value only"
            is_asserted = formula.role not in ("aim", "mention") and "⇐" not in "".join(leads)
            said: list[list[Fact]] = []
            for relation in chain.relations:
                if not relation.left and not chain.lead and relation is display.relations[0]:
                    relation.left = self.last_side
                supposed = formula.role in ("hypothesis", "condition") and not said
                own = self._step(relation, chain, [*within, *provisos], grounds, reasons)
                step = self.walk.steps[-1]
                step.excuse = step.excuse or (excuse if supposed or "suppos" not in excuse else "")
                if supposed or step.is_granted:
                    own = [replace(fact, origin="hypothesis") for fact in own]
                own = as_worded(own, formula)
                said.append(own)
                within += own
                self.last_side = relation.right
            self.walk.label_chain(chain, said if is_asserted else [[]] * len(said))
            facts = _under(provisos, [fact for facts in said for fact in facts])
            if formula.role == "condition":
                self.scope.open_case(facts, soft=formula.cue == "for")
            elif is_asserted:
                follows_premise = any(map(_has_arrow, leads[1:])) and not _has_arrow(leads[0])
                self.scope.introduce([f.in_doubt() if follows_premise else f for f in facts])

    def _step(
        self,
        relation: Relation,
        chain: Chain,
        within: list[Fact],
        grounds: list[Fact],
        reasons: list[Sentence],
    ) -> list[Fact]:
        """Add a step, and give what it says to those after it."""
        walk, number = self.walk, len(self.walk.steps)
        own = list(sentences([*chain.lead, *relation.remarks]))
        beside = [f for s in own for f in s.formulas if f.role != "mention"]
        shared = [f for s in sentences(chain.relations[-1].remarks) for f in s.formulas]
        beside += [formula for formula in shared if formula.role == "condition"]
        labels = [label for sentence in (*own, *reasons) for label in sentence.references]
        cited = [fact for label in labels for fact in self._cited(label)]
        scope = Scope(self.scope.facts)
        scope.introduce(grounds)
        step = Step(number, relation, self.block, _reading(self.reader, relation))
        facts = [*cited, *scope.facts]
        if not isinstance(step.reading, str):
            phrases = [text for f in (*beside, *reasons[0].formulas) for text in f.for_all]
            facts = for_all_values(facts, step.reading, phrases)
            facts = for_drawn_values(facts, step.reading, self.reader)
        facts += [*within, *self._inline(beside, "case")]
        placements = [*walk.placements, *(f.latex for f in facts if "in" in f.latex)]
        facts += instances(self.reader, [*facts, *choices(facts)], relation.latex, placements)
        if not isinstance(step.reading, str):
            facts += bounds(self.reader, step.reading, relation.latex, relation.place, placements)
        step.facts = [fact for fact in dict.fromkeys(facts) if not _comes_later(fact, relation)]
        if self.reader.interpreted:
            step.facts = [with_limits(self.reader, fact) for fact in step.facts]
        step.words = " ".join(sentence.words for sentence in (*own, *reasons))
        remarks = (piece for each in chain.relations for piece in each.remarks)
        step.words += "".join(f" {p.latex}" for p in remarks if isinstance(p, Inline))
        step.links = range(number - [*map(id, chain.relations)].index(id(relation)), number)
        step.is_implied = not step.links and _has_arrow(_words(chain.lead))
        step.may_contradict = self.may_contradict
        step.is_described = self.is_described
        step.cites = any(not self._cited(label) for label in labels)
        if relation.place in walk.accepted:
            reason = walk.accepted[relation.place]
            step.excuse = f"the author accepts it: {reason}".removesuffix(": ")
            step.is_granted = True
        elif DEFINING.match(relation.sign):
            step.excuse, step.is_granted = "it is a definition", True
        elif any(re.fullmatch(r"\\[lcv]?dots", side) for side in (relation.left, relation.right)):
            step.excuse, step.is_granted = "it stands for steps that are left out", True
        walk.steps.append(step)
        return [replace(f, step=number) for f in said_by(self.reader, relation, chain, "step")]

    def _cited(self, label: str) -> list[Fact]:
        """What a label stands for, unless that is what is being proved, or held in another case."""
        closed = {fact.step for fact in self.scope.closed} - {None}
        facts = self.walk.labelled.get(label, [])
        usable = (fact for fact in facts if fact.term is not None and fact.place not in self.aims)
        return [fact.in_doubt() if fact.step in closed else fact for fact in usable]


def _explains(following: Sentence | None, sentence: Sentence) -> bool:
    """Whether the next sentence gives this one's reasons, as "We used x > 0 in (3)" does."""
    if following is None or any(isinstance(piece, Display) for piece in following.pieces):
        return False
    relations = (r for piece in sentence.pieces for r in getattr(piece, "relations", ()))
    is_named = any(label in following.references for r in relations for label in r.labels)
    return following.explains or (is_named and following.says(r"\bwe (have )?used?\b"))


def _placements(body: Block) -> Iterator[str]:
    """The formulas that may place a term in a set. One after "if" does so only within its case."""
    for sentence in (each for block in body.blocks() for each in sentences(block.pieces)):
        for formula in sentence.formulas if _may_place(sentence) else ():
            if formula.cue not in ("if", "when", "case", "whether", "or", "unless", "either"):
                texts = (text for text in maths_of(formula.piece) if r"\not" not in text)
                yield from (text for text in texts if r"\in" in text)


def _may_place(sentence: Sentence) -> bool:
    return any(r"\in" in text for piece in sentence.pieces for text in maths_of(piece))


def _reading(reader: PaperReader, relation: Relation) -> Reading | str:
    if not relation.left or not relation.right:
        return "one of its sides is missing"
    return relation.doubt or reader.read(relation.latex)


def _comes_later(fact: Fact, relation: Relation) -> bool:
    """Whether it is a comment further down the same sentence or display."""
    here = relation.place
    if fact.origin != "author" or fact.place is None:
        return False
    return fact.place.file == here.file and fact.place.line > here.line


def _under(conditions: list[Fact], facts: list[Fact]) -> list[Fact]:
    """The facts, as far as they are known once their conditions are gone."""
    return [fact.in_doubt() for fact in facts] if conditions else facts


def _words(prose: Sequence[object]) -> str:
    return "".join(piece.text for piece in prose if isinstance(piece, Words))


def _has_arrow(words: str) -> bool:
    return bool(re.search("[⇒⇔]", words))
