"""Puts one step to the prover, with some of its facts, and their ranges and conventions."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ...algorithms.errors import InputError
from ..kernel.decisions import Decision
from ..kernel.domain import conjuncts, defined
from ..kernel.evaluate import Point
from ..kernel.prover import Searcher, decide
from ..language.paper.formulas import Reading
from ..language.parsing import parse
from ..language.terms import TRUE, Term, free_names, is_elementary, subterms, variable
from ..language.unknowns import Unknowns, taken_for_granted
from ..search.strategy import searcher
from .conventions import (
    COUNTS,
    conventions,
    discounts,
    family_conventions,
    is_overruled,
    whole_numbers,
)
from .facts import Fact
from .interpreting import parameters
from .models import written_out
from .sampling import can_sample, counterexample

_TIME = variable("t")
_GLANCE, _SEARCH = 6, 300
"""The generations of points for a first look, besides three for each premise, and for a witness."""


@dataclass(frozen=True)
class Premise:
    """A condition on a step. A ``caution`` only narrows the search for a witness."""

    term: Term
    kind: Literal["range", "fact", "convention", "caution"]
    fact: Fact | None = None


@dataclass(frozen=True)
class Answer:
    """The prover's decision, and the premises that a proof needs."""

    decision: Decision
    used: tuple[Premise, ...] = ()
    granted: tuple[str, ...] = ()
    """What the prover takes for granted, such as that expectations exist."""
    constants: tuple[str, ...] = ()
    """The unknowns inside a mean that were guessed not to be random."""

    @property
    def verdict(self) -> str:
        """A witness at which the step is undefined refutes nothing."""
        witness = self.decision.witness
        return "unknown" if witness and witness.undefined else self.decision.verdict


NO_ANSWER = Answer(Decision("unknown"))


class Question:
    """One step, and the time that is left for it. ``near`` are the facts that touch it."""

    def __init__(
        self, reading: Reading, near: Sequence[Fact], facts: Sequence[Fact], seconds: float
    ) -> None:
        self.goal, self.deadline = reading.term, time.monotonic() + seconds
        readings = [reading, *(fact.reading for fact in near if fact.reading)]
        self.opaque = {name: each for r in readings for name, each in r.opaque.items()}
        texts = dict.fromkeys((text, r.functions) for r in readings for text in r.conditions)
        self.ranges = list(dict.fromkeys(parse(text, functions=names) for text, names in texts))
        self.reals = frozenset(name for fact in facts for name in fact.reals)
        """Letters that the paper calls real. No convention gives them a sign."""
        self.is_continuous = "t" not in reading.counters
        """Whether t counts nothing in this paper, and so may be any positive number."""
        self.random = {name for each in readings for name in each.random}
        self.random -= parameters(self.goal, near, self.random) - reading.drawn
        self.vectors = {name for each in readings for name in each.vectors}
        self.bounded_below = free_names(*conventions(self.numbers(self.goal), self.opaque))

    def numbers(self, *terms: Term) -> list[str]:
        """The unknowns that are plain numbers."""
        plain = {node.name for node in subterms(*terms) if node.op == "variable"}
        return [name for name in free_names(*terms) if name in plain - self.random - self.vectors]

    def families(self, *terms: Term) -> dict[str, Term]:
        """A member of each family of numbers."""
        calls = (node for node in subterms(*terms) if node.op == "call")
        members = {c.args[0].name: c for c in calls if c.args[0].value == len(c.args) - 1}
        return {name: member for name, member in members.items() if name not in self.vectors}

    def premises(self, facts: Sequence[Fact], *, whole: bool = False) -> list[Premise]:
        """The facts with all that goes without saying. Counts are whole only if ``whole``."""
        stated = [Premise(fact.term, "fact", fact) for fact in facts if fact.term is not None]
        terms = [self.goal, *(premise.term for premise in stated)]
        names, numbers = set(free_names(*terms)), self.numbers(*terms)
        ranges = [term for term in self.ranges if names.issuperset(free_names(term))]
        usual = conventions([name for name in numbers if name not in self.reals], self.opaque)
        if self.is_continuous:
            usual = [_TIME > 0 if term == (_TIME >= 1) else term for term in usual]
        usual += discounts(self.goal, numbers)
        usual = [term for term in usual if not is_overruled(term, terms[1:])]
        if not any(side.args for side in self.goal.args) and len(free_names(self.goal)) == 1:
            usual = []  # it gives a letter's range, so no convention may
        usual += family_conventions(self.families(self.goal), self.opaque)
        usual += whole_numbers(self.counts(numbers, terms[1:])) * whole
        every = [
            *(Premise(term, "range") for term in ranges),
            *stated,
            *(Premise(term, "convention") for term in usual),
        ]
        return list({premise.term: premise for premise in reversed(every)}.values())[::-1]

    def counts(self, names: Sequence[str], stated: Sequence[Term]) -> list[str]:
        """The names that may be whole by convention. "t > 0" and "k > 0" are said of reals."""
        positive = {name for name in "dkt" if (variable(name) > 0) in stated}
        real = self.reals | positive | {"t"} if self.is_continuous else self.reals | positive
        return [name for name in names if name not in real]

    def seems_general(self, fact: Fact) -> bool:
        """Whether a fact seems to hold for all positive values."""
        if fact.term is None or not can_sample(fact.term) or fact.defined:
            return False
        signs = [variable(name) > 0 for name in sorted(fact.names)]
        usual = conventions(sorted(fact.names), self.opaque)
        return counterexample(fact.term, [*signs, *usual], 3, plain=False) is None

    def sampled(self, premises: Sequence[Premise], goal: Term | None = None) -> Answer | None:
        """A refutation that is not replayed, and so only tells where no proof is to be had."""
        terms = [premise.term for premise in premises]
        goal, generations = self.goal if goal is None else goal, _GLANCE + 3 * len(terms)
        if all(map(can_sample, (goal, *terms))) and not self.random | self.vectors:
            fails = counterexample(goal, terms, generations, plain=False) is not None
        else:
            try:
                small = written_out(*self._meant(goal, premises))
            except InputError:  # fewer facts may well agree on what each letter is
                return None
            fails = small is not None and small.seems_to_fail(generations)
        return Answer(Decision("refuted")) if fails else None

    def refute(self, premises: Sequence[Premise], work: int) -> Answer:
        """As `ask`, but with a search for a witness first."""
        goal, given = self._meant(self.goal, premises)
        if all(map(is_elementary, (goal, *given))):
            point = counterexample(goal, given, _SEARCH)
            return self.ask(premises, work, try_at=[] if point is None else [point])
        small = written_out(goal, given)
        if small and (model := small.model(free_names(goal, *given), _SEARCH)):
            search = searcher(seconds=self.deadline - time.monotonic(), work=work, hunts=False)
            answer = Answer(decide(goal, given, search=_offering(model, goal, search)))
            if answer.verdict == "refuted":
                return answer
        return self.ask(premises, work)

    def _meant(self, goal: Term, premises: Sequence[Premise]) -> tuple[Term, list[Term]]:
        """A goal and its premises, with random variables and vectors as the kernel has them."""
        names = set(free_names(goal, *(premise.term for premise in premises)))
        unknowns = Unknowns(*(tuple(sorted(each & names)) for each in (self.random, self.vectors)))
        return unknowns.meaning(goal), [unknowns.meaning(premise.term) for premise in premises]

    def ask(
        self,
        premises: Sequence[Premise],
        work: int,
        goal: Term | None = None,
        try_at: Sequence[Mapping[str, Fraction]] = (),
    ) -> Answer:
        """Whether the step, or ``goal``, follows. That it is defined goes without saying."""
        if (seconds := self.deadline - time.monotonic()) <= 0:
            return NO_ANSWER
        goal = self.goal if goal is None else goal
        meant, given = self._meant(goal, premises)
        search = searcher(seconds=seconds, work=work, fewest=True, try_at=try_at, hunts=False)
        decision = decide(meant, given, search=search)
        used = tuple(premises[place] for place in decision.needs or ())
        if decision.verdict == "unknown" and decision.needs is not None and len(used) < len(given):
            return self.ask(used, work, goal)
        if decision.witness and decision.witness.undefined:
            known = {premise.term for premise in premises}
            if more := [Premise(t, "convention") for t in _side_conditions(goal) if t not in known]:
                return self.ask([*premises, *more], work, goal, try_at)
        return Answer(decision, used, tuple(taken_for_granted(meant)), self._constants(goal))

    def _constants(self, goal: Term) -> tuple[str, ...]:
        means = (node for node in subterms(goal) if node.op in ("E", "P"))
        inside = set(free_names(*means)) - self.random - set(COUNTS)
        return tuple(name for name in free_names(goal) if name in inside)


def _offering(model: Point, goal: Term, search: Searcher) -> Searcher:
    """The search, but with this model as its answer for the goal."""
    return lambda given, hints: (
        lambda asked: model if asked == goal else search(given, hints)(asked)
    )


def _side_conditions(goal: Term) -> list[Term]:
    """That a divisor is not 0 goes without saying. That a series converges does not."""
    parts = (part for part in conjuncts(defined(goal)) if part != TRUE and free_names(part))
    return [part for part in parts if all(node.op != "exists" for node in subterms(part))]
