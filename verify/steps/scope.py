"""The facts that hold at one point of a proof, as cases open and close and letters are reused."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..language.terms import conjunction, free_names
from .facts import Fact


@dataclass
class _Case:
    """Conditions, and all that was said under them. A ``soft`` one began with "for" or "let"."""

    conditions: list[Fact]
    soft: bool
    facts: list[Fact] = field(default_factory=list)
    is_opposite: bool = False
    is_supposed: bool = False


class Scope:
    """Facts in the order in which they were said."""

    def __init__(self, facts: Sequence[Fact] = ()) -> None:
        self.cases = [_Case([], soft=False, facts=list(facts))]
        self.closed: list[Fact] = []
        """What held only in a case that has ended."""

    @property
    def facts(self) -> list[Fact]:
        """All that holds now."""
        return [fact for case in self.cases for fact in (*case.conditions, *case.facts)]

    def add(self, facts: Sequence[Fact]) -> None:
        """Take note of some facts."""
        self.cases[-1].facts += facts

    def introduce(self, facts: Sequence[Fact]) -> None:
        """Take note of hypotheses. A letter that gets a new value leaves its old facts behind."""
        for fact in facts:
            earlier = [old for old in self.facts if old.defined and old.defined == fact.defined]
            chosen = [old for old in earlier if old.origin in ("hypothesis", "case", "setting")]
            if fact.defined and chosen and all(old.term != fact.term for old in earlier):
                self._forget(fact.defined, since=chosen[0])
        self.add(facts)

    def _forget(self, name: str, since: Fact) -> None:
        facts = self.facts
        stale = {fact for fact in facts[facts.index(since) :] if name in fact.symbols}
        for case in self.cases:
            case.conditions = [f for f in case.conditions if f not in stale]
            case.facts = [f for f in case.facts if f not in stale or f.origin == "author"]

    def open_case(self, conditions: Sequence[Fact], *, soft: bool) -> None:
        """Start a case. It ends one on the same letters, and unless it is soft the last one."""
        letters = _letters(conditions)
        for depth, case in enumerate(self.cases[1:], 1):
            theirs = _letters(case.conditions)
            shared = {f.names for f in conditions} & {f.names for f in case.conditions}
            if any(shared) and not _narrows(conditions, case, soft):
                self._close(depth, keep=False)
                break
            if not soft and not case.soft:
                self._close(depth, keep=bool(letters and theirs) and not letters & theirs)
                break
        self.cases.append(_Case(list(conditions), soft))

    def suppose(self, facts: Sequence[Fact]) -> None:
        """Start a soft case that a contradiction may end."""
        self.open_case([replace(fact, origin="case") for fact in facts], soft=True)
        self.cases[-1].is_supposed = True

    def otherwise(self) -> None:
        """End the last case, and start its opposite."""
        hard = [depth for depth, case in enumerate(self.cases) if depth and not case.soft]
        if not (depth := hard[-1] if hard else len(self.cases) - 1):
            return
        if self.cases[depth].is_opposite:
            return
        conditions = self.cases[depth].conditions
        self._close(depth, keep=False)
        terms = [fact.term for fact in conditions if fact.term is not None]
        known = terms and len(terms) == len(conditions) and len({f.latex for f in conditions}) == 1
        opposite = [replace(conditions[0], term=~conjunction(*terms))] if known else []
        self.cases.append(_Case(opposite, soft=False, is_opposite=True))

    def end_cases(self, *, keep: bool = False) -> None:
        """End each case like "if x < 0" or "for n = 1". With ``keep``, it stays, in doubt."""
        for depth, case in enumerate(self.cases[1:], 1):
            is_one_value = any(fact.defined and len(fact.names) == 1 for fact in case.conditions)
            if is_one_value or not case.soft:
                return self._close(depth, keep=keep)

    def end_supposition(self) -> None:
        """End the last "suppose", at a contradiction or at the converse."""
        depths = [depth for depth, case in enumerate(self.cases) if case.is_supposed]
        self._close(depths[-1], keep=False) if depths else self.end_cases()

    def end_special_case(self) -> None:
        """End the last case or supposition, as the proof turns to the general one."""
        cases = list(enumerate(self.cases))[1:]
        special = [d for d, case in cases if case.is_supposed or not case.soft or _fixes(case)]
        if special:
            self._close(special[-1], keep=False)

    def _close(self, depth: int, *, keep: bool) -> None:
        ended = [fact for case in self.cases[depth:] for fact in (*case.conditions, *case.facts)]
        del self.cases[depth:]
        self.closed += ended
        for fact in ended:
            if fact.origin == "author":
                self.add([fact])
            elif keep or (fact.origin == "hypothesis" and fact.defined):
                self.add([fact.in_doubt()])


def _fixes(case: _Case) -> bool:
    return any(fact.term is not None and fact.term.op == "eq" for fact in case.conditions)


def _letters(facts: Sequence[Fact]) -> frozenset[str]:
    return frozenset(name for f in facts if f.term is not None for name in free_names(f.term))


def _narrows(conditions: Sequence[Fact], case: _Case, soft: bool) -> bool:
    """Whether "if x < 1" comes within "for x > 0", or only repeats what is open."""
    same = [fact.term for fact in conditions] == [fact.term for fact in case.conditions]
    return (case.soft and not soft) or (same and soft)
