"""Gives one step its status. Cheap questions come first, and most steps need only one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ...algorithms.errors import InputError
from ..kernel.decisions import Decision
from ..language.paper.formulas import Reading
from ..language.terms import Term, apply, free_names, subterms, variable
from .bearing import binding, connected, loose, one_sided
from .context import Step
from .conventions import COUNTS, conventions, stem
from .facts import Fact
from .interpreting import attempt
from .premises import Answer, Premise, Question
from .result import Status

QUICK, INTERPRETED, THOROUGH = 1_000_000, 2_000_000, 5_000_000
"""The work for a question that others may follow, and for the last. `prove` has 40 million."""

MOST_FOR_A_PROOF, MOST_FOR_A_WITNESS = 16, 60
"""How many facts the prover is given, the nearest first."""

_OPPOSITE = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le"}
_HEDGE = re.compile(
    r"large enough|small enough|sufficiently|optimi[sz]|for some (\w+ )?const|asymptotic"
    r"|suitabl|appropriate|approximat",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Finding:
    """A step's status. Texts are plain, with the prover's names for the unknowns."""

    status: Status
    reason: str = ""
    about: tuple[str, ...] = ()
    """Names or formulas that stand for the ``{}`` of the reason."""
    given: tuple[Fact, ...] = ()
    needs: tuple[Term, ...] = ()
    witness: dict[str, str] = field(default_factory=dict)
    doubts: int = 0
    """For a suspect step, how much of its context is open to doubt. 0 is surest."""
    reading: Reading | None = None
    """The reading that was proved, if it is not the one with opaque terms."""


def judge(step: Step, seconds: float) -> Finding:
    """The status of a step that was read."""
    assert not isinstance(step.reading, str)
    try:
        return _Judge(step, step.reading, step.facts, seconds).finding()
    except InputError as error:
        return Finding("unread", str(error))


class _Judge:
    def __init__(self, step: Step, reading: Reading, facts: Sequence[Fact], seconds: float) -> None:
        self.step, self.goal, self.facts = step, reading.term, facts
        self.near = connected(self.goal, facts)
        self.question = Question(reading, facts, seconds)
        self.names = free_names(self.goal)
        below = conventions(self.question.numbers(self.goal), self.question.opaque)
        self.loose = loose(self.goal, self.near, free_names(*below))

    def finding(self) -> Finding:
        sure = [fact for fact in self.near if not fact.doubtful]
        own = [fact for fact in sure if fact.names.issubset(self.names)]
        core = binding(self.goal, sure)[:MOST_FOR_A_PROOF]
        answer = self._prove(own[:MOST_FOR_A_PROOF], core)
        if answer.verdict == "vacuous":
            answer = self._without_strangers(core)
        if answer.verdict == "proved":
            return _proved(answer)
        if answer.verdict != "vacuous" and (found := self._interpreted()):
            return found
        if self.step.excuse:
            return Finding("assumed", self.step.excuse)
        if answer.verdict == "vacuous":
            return Finding("unknown", "its context is contradictory", given=tuple(core))
        if self.loose and not self._never_holds(core):
            return self._by_ranges(sure, core) or Finding(
                "assumed", "the context says too little of {}", (", ".join(self.loose[:3]),)
            )
        if answer.verdict == "unknown":
            return Finding("unknown", "neither a proof nor a counterexample was found")
        return self._with_everything(core)

    def _prove(self, own: list[Fact], core: list[Fact]) -> Answer:
        question = self.question
        work = QUICK if self.loose or self.step.excuse else THOROUGH
        if set(own) != set(core):
            answer = question.ask(question.premises(own), QUICK)
            if answer.verdict == "proved":
                return answer
        answer = question.ask(question.premises(core), work)
        if answer.verdict == "unknown" and not self.loose and set(self.names) & set(COUNTS):
            return question.ask(question.premises(core, whole=True), QUICK)
        return answer

    def _interpreted(self) -> Finding | None:
        twin, seconds = self.step.interpreted, self.question.seconds_left / 2
        if twin is None or isinstance(twin.reading, str):
            return None
        with suppress(InputError):  # such as a letter that is a number here and a vector there
            answer = attempt(twin.reading, twin.facts, seconds, INTERPRETED)
            if answer.verdict == "proved":
                return replace(_proved(answer), reading=twin.reading)
        return None

    def _without_strangers(self, core: list[Fact]) -> Answer:
        """What was said far away, or goes without saying, gives way to what the proof says."""
        local = [fact for fact in core if fact.origin != "setting"]
        premises = self.question.premises(local)
        if len(local) < len(core):
            self.near = [fact for fact in self.near if fact.origin != "setting"]
            if (answer := self.question.ask(premises, QUICK)).verdict != "vacuous":
                return answer
        answer = self.question.ask([p for p in premises if p.kind != "convention"], QUICK)
        return answer if answer.verdict in ("proved", "vacuous") else Answer(Decision("unknown"))

    def _by_ranges(self, sure: list[Fact], core: list[Fact]) -> Finding | None:
        """A fact that seemed idle can still count, as x ≤ P(A) does, since P(A) ≤ 1."""
        direct = [f for f in sure if f not in core and len(f.names.difference(self.names)) == 1]
        if not direct or loose(self.goal, [], ()) != self.loose:
            return None
        facts = [*core, *direct][:MOST_FOR_A_PROOF]
        answer = self.question.ask(self.question.premises(facts), QUICK // 4)
        return _proved(answer) if answer.verdict == "proved" else None

    def _never_holds(self, core: list[Fact]) -> bool:
        """Whether the step fails, whatever its loose terms are, unless its sides are equal."""
        if self.goal.op not in _OPPOSITE or not all(map(free_names, self.goal.args)):
            return False
        opposite = apply("ge" if self.goal.op in ("le", "lt") else "le", *self.goal.args)
        shared = set(self.names) - one_sided(self.goal).keys()
        premises = self.question.premises([fact for fact in core if fact.origin != "step"])
        return (
            bool(shared) and self.question.ask(premises, QUICK // 4, opposite).verdict == "proved"
        )

    def _with_everything(self, core: list[Fact]) -> Finding:
        """The step fails in its nearest context. A witness must meet all the rest too."""
        if len(self.near) > MOST_FOR_A_WITNESS:
            return Finding("unknown", "it fails in its nearest context, and the whole is too large")
        premises = self.question.premises(self.near, whole=True)
        cautions = self._cautions(premises)
        answer = self.question.ask([*premises, *cautions], THOROUGH)
        if answer.verdict == "vacuous" and cautions:
            answer = self.question.ask(premises, THOROUGH)
            cautions = []
        if answer.verdict == "proved":
            return _proved(answer)
        if answer.decision.witness is None or answer.verdict != "refuted":
            return Finding(
                "unknown", "it fails in its nearest context, but not clearly in the whole"
            )
        if _HEDGE.search(self.step.words):
            return Finding("assumed", "it is said of suitable values only")
        if holds := self._holds_in_a_usual_range([*premises, *cautions]):
            return Finding("assumed", "it holds if {}, of which the context says nothing", (holds,))
        return self._suspect(answer, core)

    def _unsaid(self) -> list[str]:
        said = (fact for fact in self.near if fact.origin != "step" or fact.defined)
        bounded = {name for fact in said for name in fact.names} | self.question.reals
        return [name for name in self.question.numbers(self.goal) if name not in bounded]

    def _cautions(self, premises: list[Premise]) -> list[Premise]:
        """Signs and sizes that an author may have in mind. A witness outside them is no news."""
        question, unsaid = self.question, self._unsaid()
        facts = [p.term for p in premises if p.fact and p.fact.origin != "step"]
        signed = question.reals.union(*(free_names(t) for t in facts if _allows_negatives(t)))
        names = [name for name in question.numbers(self.goal) if name not in signed]
        terms = [variable(name) > 0 for name in names if name in unsaid]
        terms += [variable(name) >= 0 for name in names if name not in unsaid]
        terms += [variable(name) >= 2 for name in unsaid if name in COUNTS]
        terms += [variable(n) < 1 for n in unsaid if stem(n, question.opaque) == "epsilon"]
        known = {premise.term for premise in premises}
        return [Premise(term, "caution") for term in terms if term not in known]

    def _holds_in_a_usual_range(self, premises: list[Premise]) -> str:
        """Of letters with no range at all, the author may mean small ones, or large ones."""
        opaque = self.question.opaque
        ranged = free_names(*(p.term for p in premises if p.kind == "range"))
        logged = free_names(*(node for node in subterms(self.goal) if node.op.startswith("log")))
        free = [n for n in self._unsaid() if n not in ranged and not conventions([n], opaque)]
        free = [name for name in free if name not in opaque or name not in logged]
        for terms in ([variable(n) <= 1 for n in free], [variable(n) >= 1 for n in free]):
            if terms:
                cautions = [Premise(term, "caution") for term in terms]
                if self.question.ask([*premises, *cautions], QUICK).verdict == "proved":
                    return " and ".join(map(str, terms))
        return ""

    def _suspect(self, answer: Answer, core: list[Fact]) -> Finding:
        assert answer.decision.witness is not None
        witness, risks = answer.decision.witness, one_sided(self.goal)
        shown = [fact for fact in self.near if fact in core]
        premises = self.question.premises(shown)
        names = set(free_names(self.goal, *(premise.term for premise in premises)))
        values = {k: v for k, v in witness.values.items() if k.partition("[")[0] in names}
        unread = sum(fact.term is None for fact in self.facts)
        doubts = bool(risks) * (1 + 2 * self.step.cites + bool(unread)) + self.step.cites
        return Finding(
            "suspect",
            witness.explanation.rpartition(" fails: ")[2],
            given=tuple(shown),
            needs=tuple(p.term for p in premises if p.kind == "convention"),
            witness=values or witness.values,
            doubts=doubts,
        )


def _allows_negatives(fact: Term) -> bool:
    """Whether it is like x < 0, x ≥ -1 or |x| ≤ 1."""
    if len(free_names(fact)) != 1 or fact.op == "integer":
        return False
    has_minus = any(node.op in ("neg", "abs", "ne", "not") for node in subterms(fact))
    larger = fact.args[fact.op in ("lt", "le")] if fact.op in _OPPOSITE else None
    return has_minus or (larger is not None and larger.op == "number" and larger.value == 0)


def _proved(answer: Answer) -> Finding:
    """A proof that needs a caution, or a fact in doubt, is none."""
    unsure = [p for p in answer.used if p.kind == "caution" or (p.fact and p.fact.doubtful)]
    if unsure:
        conditions = " and ".join(str(premise.term) for premise in unsure)
        return Finding("assumed", "it holds if {}, which the context does not say", (conditions,))
    return Finding(
        "proved",
        given=tuple(premise.fact for premise in answer.used if premise.fact),
        needs=tuple(premise.term for premise in answer.used if premise.kind == "convention"),
    )
