"""Gives one step its status. Cheap questions come first, and most steps need only one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...algorithms.errors import InputError
from ..language.paper.formulas import Reading
from ..language.terms import Term, apply, free_names, subterms
from .bearing import binding, connected, loose, one_sided, ties
from .cautions import cautions, usual_ranges
from .context import Step
from .facts import Fact
from .interpreting import as_meant, is_random
from .premises import NO_ANSWER, Answer, Premise, Question
from .result import Status
from .slips import (
    has_a_mistyped_term,
    has_a_wrong_constant,
    has_a_wrong_sign,
    is_in_bits,
    is_rounded,
)

QUICK, THOROUGH = 1_000_000, 3_000_000
"""The work for a question that others may follow, and for the last. `prove` has 40 million."""

MOST_FOR_A_PROOF, MOST_FOR_A_WITNESS = 16, 100
"""How many facts the prover is given, the nearest first."""

_CHANCE = re.compile(r"independen|symmetr|uniform|distribut|i\.?i\.?d|at random", re.IGNORECASE)
_ON_AN_EVENT = re.compile(r"condition(al|ed|ing) on|\b(on|under) th\w+ (\w+ )?event", re.IGNORECASE)
_LAID_DOWN = ("author", "hypothesis", "case")
_HEDGE = re.compile(
    r"large enough|small enough|sufficiently|optimi[sz]|for some (\w+ )?const|asymptotic"
    r"|line to line|(absolute|universal) const"
    r"|suitabl|appropriate|approximat|= *(\\Theta|\\Omega|O)(\\left)?\(",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Finding:
    """A step's status. Texts are plain, with the prover's names for the unknowns."""

    status: Status
    reason: str = ""
    about: str = ""
    """The names or formulas that stand for the ``{}`` of the reason."""
    given: tuple[Fact, ...] = ()
    needs: tuple[Term, ...] = ()
    witness: dict[str, str] = field(default_factory=dict)
    doubts: int = 0
    """For a suspect step, how much of its context is open to doubt. 0 is surest."""
    reading: Reading | None = None
    """The reading that settled it, if that is not the one with opaque terms."""


def judge(step: Step, seconds: float, *, interpreted: bool = False) -> Finding:
    """The status of a step that was read: with opaque terms, or with what is in them."""
    assert not isinstance(step.reading, str)
    try:
        if not interpreted:
            return _Judge(step, seconds).finding()
        meant = replace(step, facts=as_meant(step.reading, step.facts))
        return replace(_Judge(meant, seconds, interpreted=True).finding(), reading=step.reading)
    except InputError as error:  # such as a letter that is a number here and a vector there
        return Finding("unread", str(error))


class _Judge:
    def __init__(self, step: Step, seconds: float, *, interpreted: bool = False) -> None:
        assert not isinstance(step.reading, str)
        self.step, self.goal, self.interpreted = step, step.reading.term, interpreted
        self.names = frozenset(free_names(self.goal))
        facts = [f for f in step.facts if not (interpreted and self._leads_here(f)) or f.defined]
        self.near = connected(self.goal, facts)
        self.question = Question(step.reading, self.near, step.facts, seconds)

    def _leads_here(self, fact: Fact) -> bool:
        """Whether it is an earlier link of the chain, which brings in the step's first side."""
        return fact.step in self.step.links and fact.origin == "step"

    @cached_property
    def news(self) -> list[Fact]:
        """The near facts, less the proved steps and the instances of general inequalities."""
        derived = (fact for fact in self.near if fact.origin in ("step", "claim"))
        idle = {fact for fact in derived if fact.follows or self.question.seems_general(fact)}
        return [fact for fact in self.near if fact not in idle]

    @cached_property
    def ties(self) -> list[Fact]:
        """What holds the step's terms. Beside a citation, only facts that come close count."""
        close = (
            fact
            for fact in self.news[:MOST_FOR_A_WITNESS]
            if not self.step.cites
            or fact.names <= self.names
            or fact.defined
            or fact.origin == "hypothesis"
        )
        return ties(self.goal, [fact for fact in close if not self._leads_here(fact)])

    @cached_property
    def unshared(self) -> set[str]:
        """The unknowns that one side of the step lacks."""
        left, right = (set(free_names(self.goal.args[place])) for place in (0, -1))
        return set(self.names - (left & right))

    @cached_property
    def loose(self) -> list[str]:
        return loose(self.goal, self.ties, self.question.bounded_below)

    def finding(self) -> Finding:
        answer, opaque = self._prove(), self.question.opaque
        if answer.verdict == "proved":
            return _proved(answer)
        if self.step.excuse:
            return Finding("assumed", self.step.excuse)
        if answer.verdict == "vacuous":
            return Finding("unknown", "its context is contradictory, or leaves it undefined")
        if others := [n for n in self.unshared if n in opaque and opaque[n].kind == "other"]:
            return Finding("assumed", "the context says too little of {}", min(others))
        is_refuted = answer.verdict == "refuted"
        if self.interpreted and self.step.is_described:
            return Finding("assumed", "the paper says more of its terms in words")
        if self.loose and not (is_refuted and (self._is_a_slip() or self._never_holds())):
            return Finding("assumed", "the context says too little of {}", self.loose[0])
        if not is_refuted:
            return Finding("unknown", "neither a proof nor a counterexample was found")
        if self.interpreted and not (self.loose or self._stands_alone() or self._is_a_slip()):
            return Finding("assumed", "the paper may know more of its terms")
        return self._with_everything()

    def _stands_alone(self) -> bool:
        """Whether a finite model is to be believed, of which the paper's words know nothing."""
        direct = all(f.names <= self.names and f.origin != "step" for f in self.ties)
        return direct and not (is_random(self.goal) or self.has_unread_set)

    @cached_property
    def has_unread_set(self) -> bool:
        """Whether it ranges over a set that may be symmetric, or be given by a condition."""
        opaque = (self.question.opaque[name] for name in self.names & self.question.opaque.keys())
        sizes = [each.shown for each in opaque if each.kind == "size"]
        has_extreme = any(node.op in ("maximum", "minimum") for node in subterms(self.goal))
        return self.interpreted and any(has_extreme or "{" in shown for shown in sizes)

    def _attempts(self) -> Iterator[tuple[Fact, ...]]:
        """Ever more of the facts that are sure, unless a point shows that all do not help."""
        question = self.question
        sure = [fact for fact in self.near if not fact.doubtful]
        own = [fact for fact in sure if fact.names <= self.names]
        yield tuple(fact for fact in own if fact.origin != "step")
        news = [fact for fact in self.news if not fact.doubtful]
        most = MOST_FOR_A_PROOF if self.interpreted else MOST_FOR_A_WITNESS
        if len(news) <= most and question.sampled(question.premises(news)):
            return
        yield tuple(own)
        yield tuple(core := binding(self.goal, sure))
        if not self.interpreted:
            yield tuple(f for f in sure if f in core or len(f.names - self.names) <= 1)

    def _prove(self) -> Answer:
        question, answer, unsettled = self.question, NO_ANSWER, 0
        tried: set[frozenset[Fact]] = set()
        for facts in (each[:MOST_FOR_A_PROOF] for each in self._attempts()):
            if frozenset(facts) in tried:
                continue
            tried.add(frozenset(facts))
            premises = question.premises(facts, whole=self.interpreted)
            work = 2 * QUICK if self.interpreted else QUICK
            answer = question.sampled(premises) or question.ask(premises, work)
            if answer.verdict == "vacuous":
                return self._without_strangers(list(facts))
            if answer.verdict == "unknown" and not unsettled:
                answer = self._harder(facts, answer)
            unsettled += answer.verdict == "unknown"
            if answer.verdict == "proved" or unsettled == (1 if self.loose else 2):
                break
        return answer

    def _harder(self, facts: tuple[Fact, ...], before: Answer) -> Answer:
        """With counts as whole numbers, and with more work if the step seems to be true."""
        question = self.question
        premises = question.premises(facts, whole=True)
        is_hard = "budget" in before.decision.reason and not self.loose
        if not is_hard and premises == question.premises(facts, whole=self.interpreted):
            return before
        answer = question.ask(premises, THOROUGH if is_hard else QUICK)
        return answer if answer.verdict == "proved" else before

    def _without_strangers(self, facts: list[Fact]) -> Answer:
        """What was said far away, or goes without saying, gives way to what the proof says."""
        local = [fact for fact in facts if fact.origin != "setting"]
        premises = self.question.premises(local)
        if len(local) < len(facts):
            self.near = [fact for fact in self.near if fact.origin != "setting"]
            for derived in ("news", "ties", "loose"):
                vars(self).pop(derived, None)
            if (answer := self.question.ask(premises, QUICK)).verdict != "vacuous":
                return answer
        answer = self.question.ask([p for p in premises if p.kind != "convention"], QUICK)
        return answer if answer.verdict in ("proved", "vacuous") else NO_ANSWER

    def _is_a_slip(self) -> bool:
        """Whether a small change would make it follow from the facts that are sure."""
        question, goal = self.question, self.goal
        facts = binding(goal, [fact for fact in self.near if not fact.doubtful])[:MOST_FOR_A_PROOF]
        premises = question.premises(facts, whole=self.interpreted)
        known = {name for fact in facts for name in fact.names}
        numbers = set(question.numbers(goal))
        is_identity = goal.op == "eq" and self.names - self.unshared - numbers
        if self.unshared - known - numbers and not is_identity:
            return False
        if not question.sampled(premises):  # then each change would cost a search of the prover's
            own = [fact for fact in facts if fact.names <= self.names and fact.origin != "step"]
            premises = question.premises(own, whole=self.interpreted)
            if not (self.interpreted and question.sampled(premises)):
                return False
        suspects = () if self.step.is_described or self.interpreted else self.loose[:2]
        if any(has_a_mistyped_term(question, premises, name) for name in suspects):
            return True
        is_exact = goal.op == "eq" or (self.interpreted and not is_random(goal))
        is_plain = all(map(is_random, goal.args)) and not _CHANCE.search(self.step.words)
        if self.has_unread_set:
            return goal.op == "eq" and has_a_wrong_constant(question, premises)
        return has_a_wrong_sign(question, premises) or (
            (is_exact or is_plain) and has_a_wrong_constant(question, premises)
        )

    def _never_holds(self) -> bool:
        """Whether the step fails, whatever its loose terms are, unless its sides are equal."""
        if self.goal.op not in ("le", "lt", "ge", "gt") or self.step.may_contradict:
            return False
        if any(len(one_sided(self.goal)[name]) > 1 for name in self.loose):
            return False  # it may be chosen so that they are, as η in 1/η + ηT ≤ 2√T
        opposite = ~self.goal
        if self.names - one_sided(self.goal).keys():
            opposite = apply("ge" if self.goal.op in ("le", "lt") else "le", *self.goal.args)
        own = [
            f
            for f in self.near
            if f.names <= self.names and f.origin in _LAID_DOWN and not f.doubtful
        ]
        premises = self.question.premises(own)
        if self.interpreted or self.question.sampled(premises, opposite):
            return False
        return self.question.ask(premises, QUICK // 2, opposite).verdict == "proved"

    def _with_everything(self) -> Finding:
        """The step fails under the facts that are sure. A witness must meet all the rest too."""
        facts = self.near if len(self.near) <= 2 * MOST_FOR_A_PROOF else self.news
        if len(facts) > MOST_FOR_A_WITNESS:
            return Finding("unknown", "it fails in its nearest context, and the whole is too large")
        question = self.question
        premises = question.premises(facts, whole=True)
        careful = cautions(question, self.near)
        answer = question.refute([*premises, *careful], QUICK)
        if answer.verdict == "vacuous" and careful:
            answer, careful = question.refute(premises, QUICK), []
        if answer.verdict == "vacuous" and any(fact.doubtful for fact in facts):
            premises = question.premises([fact for fact in facts if not fact.doubtful], whole=True)
            careful = cautions(question, self.near)
            answer = question.refute([*premises, *careful], QUICK)
        if answer.verdict == "proved":
            return _proved(answer)
        if answer.verdict != "refuted":
            return Finding(
                "unknown", "no proof was found, and no witness that meets all its context"
            )
        if _HEDGE.search(self.step.words):
            return Finding("assumed", "it is said of suitable values only")
        if self.ties and _ON_AN_EVENT.search(self.step.words):
            return Finding("assumed", "it is said to hold on an event")
        if self.step.is_implied and not any(fact.origin == "step" for fact in self.ties):
            return Finding("assumed", "the relation that implies it was not understood")
        if is_rounded(self.goal, self.step.relation.latex):
            return Finding("assumed", "it holds up to rounding")
        if re.search(r"\\log(?!\s*_)", self.step.relation.latex) and is_in_bits(question, premises):
            return Finding("assumed", "it holds if log is to base 2")
        for sizes in usual_ranges(question, self.near):
            narrower = [*premises, *careful, *sizes]
            verdict = (question.sampled(narrower) or question.refute(narrower, QUICK)).verdict
            if verdict == "proved":
                return _holds_if(sizes)
            if verdict == "unknown":
                return Finding("unknown", "it fails only for some sizes of {}", _letters(sizes))
        return self._suspect(answer)

    def _suspect(self, answer: Answer) -> Finding:
        witness = answer.decision.witness
        assert witness is not None
        own = [f for f in self.near if f.names <= self.names and f.origin != "step"]
        shown = [fact for fact in dict.fromkeys([*own, *self.ties]) if not _is_trivial(fact)]
        usual = self.question.premises(shown)
        names = self.names.union(*(fact.names for fact in shown))
        values = {k: v for k, v in witness.values.items() if re.split(r"[\[(]", k)[0] in names}
        unread = any(fact.term is None for fact in self.step.facts)
        return Finding(
            "suspect",
            witness.explanation.rpartition(" fails: ")[2],
            given=tuple(shown),
            needs=tuple(premise.term for premise in usual if premise.kind == "convention"),
            witness=witness.values if self.interpreted else values,
            doubts=bool(self.ties) * (1 + 2 * self.step.cites + unread) + self.interpreted,
        )


def _is_trivial(fact: Fact) -> bool:
    """Whether it is like x = x, as "x is real" is read."""
    return fact.term is not None and len(fact.term.args) == 2 and len(set(fact.term.args)) == 1


def _letters(premises: list[Premise]) -> str:
    return ", ".join(free_names(*(premise.term for premise in premises)))


def _holds_if(unsure: list[Premise]) -> Finding:
    conditions = " and ".join(str(premise.term) for premise in unsure)
    return Finding("assumed", "it holds if {}, which the context does not say", conditions)


def _proved(answer: Answer) -> Finding:
    """A proof that needs a caution, or a fact in doubt, is none."""
    if unsure := [p for p in answer.used if p.kind == "caution" or (p.fact and p.fact.doubtful)]:
        return _holds_if(unsure)
    constant = f"{{}} {'are' if answer.constants[1:] else 'is'} not random"
    granted = [*answer.granted, *[constant] * bool(answer.constants)]
    return Finding(
        "proved",
        "; ".join(f"it is taken that {text}" for text in granted),
        ", ".join(answer.constants),
        given=tuple(premise.fact for premise in answer.used if premise.fact),
        needs=tuple(premise.term for premise in answer.used if premise.kind == "convention"),
    )
