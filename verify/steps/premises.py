"""Puts one step to the prover, with some of its facts, and their ranges and conventions."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..kernel.decisions import Decision
from ..kernel.domain import conjuncts, defined
from ..kernel.evaluate import approximate
from ..kernel.prover import decide
from ..language.paper.formulas import Reading
from ..language.parsing import parse
from ..language.terms import TRUE, Term, free_names, subterms
from ..language.unknowns import Unknowns
from ..search.strategy import searcher
from .conventions import conventions, whole_numbers
from .facts import Fact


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

    @property
    def verdict(self) -> str:
        """A witness at which the step is undefined refutes nothing."""
        witness = self.decision.witness
        return "unknown" if witness and witness.undefined else self.decision.verdict


class Question:
    """One step, and the time that is left for it."""

    def __init__(self, reading: Reading, facts: Sequence[Fact], seconds: float) -> None:
        self.goal, self.deadline = reading.term, time.monotonic() + seconds
        readings = [reading, *(fact.reading for fact in facts if fact.reading)]
        self.opaque = {name: each for r in readings for name, each in r.opaque.items()}
        texts = dict.fromkeys((text, r.functions) for r in readings for text in r.conditions)
        self.ranges = list(dict.fromkeys(parse(text, functions=names) for text, names in texts))
        self.reals = {name for fact in facts for name in fact.reals}
        """Letters that the paper calls real. No convention gives them a sign."""
        self.random = {name for each in readings for name in each.random}
        self.vectors = {name for each in readings for name in each.vectors}

    @property
    def seconds_left(self) -> float:
        """How long it may still take."""
        return self.deadline - time.monotonic()

    def numbers(self, *terms: Term) -> list[str]:
        """The unknowns that are plain numbers."""
        plain = {node.name for node in subterms(*terms) if node.op == "variable"}
        return [name for name in free_names(*terms) if name in plain - self.random - self.vectors]

    def premises(self, facts: Sequence[Fact], *, whole: bool = False) -> list[Premise]:
        """The facts with all that goes without saying. Counts are whole only if ``whole``."""
        stated = [Premise(fact.term, "fact", fact) for fact in facts if fact.term is not None]
        terms = [self.goal, *(premise.term for premise in stated)]
        names = set(free_names(*terms))
        ranges = [term for term in self.ranges if names.issuperset(free_names(term))]
        numbers = self.numbers(*terms)
        alone = [p.term for p in stated if len(free_names(p.term)) == 1]
        usual = conventions([n for n in numbers if n not in self.reals], self.opaque)
        usual = [term for term in usual if not _is_overruled(term, alone)]
        usual += whole_numbers(numbers) if whole else []
        usual += [part for part in conjuncts(defined(self.goal)) if _is_side_condition(part)]
        every = [
            *(Premise(term, "range") for term in ranges),
            *stated,
            *(Premise(term, "convention") for term in usual),
        ]
        return list({premise.term: premise for premise in reversed(every)}.values())[::-1]

    def ask(self, premises: Sequence[Premise], work: int, goal: Term | None = None) -> Answer:
        """Whether the step, or ``goal``, follows."""
        if (seconds := self.seconds_left) <= 0:
            return Answer(Decision("unknown", reason="its time ran out"))
        goal = self.goal if goal is None else goal
        names = set(free_names(goal, *(premise.term for premise in premises)))
        unknowns = Unknowns(
            random=tuple(sorted(self.random & names)), vectors=tuple(sorted(self.vectors & names))
        )
        given = [unknowns.meaning(premise.term) for premise in premises]
        search = searcher(seconds=seconds, work=work, fewest=True)
        decision = decide(unknowns.meaning(goal), given, search=search)
        used = tuple(premises[place] for place in decision.needs or ())
        if decision.verdict == "unknown" and decision.needs is not None and len(used) < len(given):
            return self.ask(used, work, goal)
        return Answer(decision, used)


def _is_side_condition(part: Term) -> bool:
    """That a divisor is not 0 goes without saying. That a series converges does not."""
    return part != TRUE and bool(free_names(part)) and all(n.op != "exists" for n in subterms(part))


def _is_overruled(convention: Term, stated: Sequence[Term]) -> bool:
    """Whether the paper bounds the letter on the same side, or puts it outside the convention."""
    letter, bound = convention.args[0], convention.args[1].value
    side = 1 if convention.op in ("gt", "ge") else -1
    for fact in stated:
        if fact.op in ("lt", "le", "gt", "ge", "eq") and letter in fact.args:
            other = fact.args[fact.args[0] == letter]
            if free_names(other) or (value := approximate(other, {})) is None:
                continue
            from_below = (fact.op in ("gt", "ge")) == (fact.args[0] == letter)
            same_side = fact.op == "eq" or from_below == (side == 1)
            if same_side or side * value <= side * bound:
                return True
    return False
