"""Puts one step to the prover, with some of its facts, and their ranges and conventions."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..kernel.decisions import Decision
from ..kernel.domain import conjuncts, defined
from ..kernel.prover import decide
from ..language.paper.formulas import Reading
from ..language.parsing import parse
from ..language.terms import TRUE, Term, free_names, subterms, variable
from ..language.unknowns import Unknowns, taken_for_granted
from ..search.strategy import searcher
from .conventions import conventions, discounts, family_conventions, is_overruled, whole_numbers
from .facts import Fact
from .interpreting import parameters
from .sampling import can_sample, counterexample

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
        self.random = {name for each in readings for name in each.random}
        self.random -= parameters(self.goal, near, self.random)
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
        usual += discounts(self.goal, numbers)
        usual = [term for term in usual if not is_overruled(term, terms[1:])]
        if not any(side.args for side in self.goal.args) and len(free_names(self.goal)) == 1:
            usual = []  # it gives a letter's range, so no convention may
        usual += family_conventions(self.families(self.goal)) + whole_numbers(numbers) * whole
        every = [
            *(Premise(term, "range") for term in ranges),
            *stated,
            *(Premise(term, "convention") for term in usual),
        ]
        return list({premise.term: premise for premise in reversed(every)}.values())[::-1]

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
        if not all(map(can_sample, terms)):
            return None
        goal = self.goal if goal is None else goal
        point = counterexample(goal, terms, _GLANCE + 3 * len(terms), plain=False)
        return None if point is None else Answer(Decision("refuted"))

    def refute(self, premises: Sequence[Premise], work: int) -> Answer:
        """As `ask`, but with a search for a witness first."""
        point = counterexample(self.goal, [premise.term for premise in premises], _SEARCH)
        return self.ask(premises, work, try_at=[] if point is None else [point])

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
        names = set(free_names(goal, *(premise.term for premise in premises)))
        unknowns = Unknowns(*(tuple(sorted(each & names)) for each in (self.random, self.vectors)))
        given = [unknowns.meaning(premise.term) for premise in premises]
        search = searcher(seconds=seconds, work=work, fewest=True, try_at=try_at, hunts=False)
        decision = decide(meant := unknowns.meaning(goal), given, search=search)
        used = tuple(premises[place] for place in decision.needs or ())
        if decision.verdict == "unknown" and decision.needs is not None and len(used) < len(given):
            return self.ask(used, work, goal)
        if decision.witness and decision.witness.undefined:
            known = {premise.term for premise in premises}
            if more := [Premise(t, "convention") for t in _side_conditions(goal) if t not in known]:
                return self.ask([*premises, *more], work, goal, try_at)
        return Answer(decision, used, tuple(taken_for_granted(meant)))


def _side_conditions(goal: Term) -> list[Term]:
    """That a divisor is not 0 goes without saying. That a series converges does not."""
    parts = (part for part in conjuncts(defined(goal)) if part != TRUE and free_names(part))
    return [part for part in parts if all(node.op != "exists" for node in subterms(part))]
