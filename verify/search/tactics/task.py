"""What every tactic is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from ...kernel.proofs import Proof, refutation_script
from ...language.terms import Term, implies, substitute
from ..budget import QUERY, Budget
from ..guesses.estimates import estimate, plausible
from ..points import Region, Values
from ..steps import assumed, follows

Known = tuple[Proof, ...]
Ideas = Iterator[list[Proof]]
"""Sets of proved lemmas. The solver tries to derive the goal from each in turn."""

INEQUALITIES = ("lt", "le", "gt", "ge")

REPEATED = ("sum", "product")
OBSTACLES = (*REPEATED, "integral", "Gamma")
"""The solver is told next to nothing of these. While one matters, most tactics are futile."""


@dataclass(frozen=True)
class Task:
    """A goal to derive from what is known."""

    known: Known
    goal: Term
    budget: Budget
    prove: Callable[[Known, Term], Proof | None]
    """Proves a smaller goal, with the tactics that are tried at that depth."""
    again: Callable[[Known, Term], Proof | None]
    """Proves a plainer form of this goal, with all the tactics that it had."""
    quickly: Callable[[Known, Term], Proof | None]
    """Proves a side condition, with no tactics."""

    @property
    def points(self) -> list[Values]:
        """A few points where the conditions hold, at which to try a guess."""
        return _points(self.known, self.goal)

    def seems(self, formula: Term) -> bool:
        """Whether a formula seems to hold at those points."""
        return plausible(formula, self.points)

    def positive(self, nodes: Sequence[Term]) -> frozenset[Term]:
        """Those of the terms that seem to be positive."""
        return frozenset(n for n in nodes if all((estimate(n, p) or 0) > 0 for p in self.points))

    def derive(self, formula: Term, parts: Sequence[Proof]) -> Proof | None:
        """One step for the solver, if the solver can take it."""
        answer = self.budget.ask(refutation_script(formula, parts), QUERY)
        return follows(formula, parts) if answer.status == "unsat" else None

    def in_general(
        self, formula: Term, values: Mapping[str, Term], *, thorough: bool = False
    ) -> Proof | None:
        """A formula that is proved of new unknowns, for these values of them."""
        found = (self.again if thorough else self.quickly)((), formula)
        return found and Proof("instance", substitute(formula, values), (found,), terms=values)

    def supposing(self, case: Term) -> "Task":
        """The task in one case."""
        return replace(self, known=self.known + assumed(case))


class Depth(IntEnum):
    """The most tactics inside which another is still tried."""

    TOP = 0
    SHALLOW = 1
    MIDDLING = 2
    DEEP = 3
    DEEPEST = 4


class Share(float, Enum):
    """The most that a tactic may spend, as a share of a whole search's budget."""

    GLANCE = 0.04
    SHORT = 0.1
    MEDIUM = 0.15
    LONG = 0.2
    LONGEST = 0.3
    ALL = 1.0


@dataclass(frozen=True)
class Tactic:
    """One way to attack a goal. It suggests nothing where it does not apply."""

    name: str
    helps: str
    suggest: Callable[[Task], Ideas]
    depth: Depth = Depth.DEEP
    share: Share = Share.ALL
    splits: bool = False
    """Whether it takes cases. A case is not split again."""
    removes: tuple[str, ...] = ()
    """The `OBSTACLES` that it may get out of the way."""


@dataclass(frozen=True)
class Restatement:
    """Another goal, from which the solver gets the first with the lemmas."""

    known: Known
    goal: Term
    lemmas: list[Proof]


def restating(restate: Callable[[Task], Restatement | None]) -> Callable[[Task], Ideas]:
    """The tactic that proves a goal by way of its restatement."""

    def suggest(task: Task) -> Ideas:
        if (other := restate(task)) and (found := task.again(other.known, other.goal)):
            yield [found, *other.lemmas]

    return suggest


@lru_cache(maxsize=256)
def _points(known: Known, goal: Term) -> list[Values]:
    region = Region(known, goal)
    found = list(region.samples(40))
    outer = filter(_is_moderate, region.samples(60, extreme=True))
    return [*found[:6], *found[6:][-8:], *islice(outer, 6)]


def _is_moderate(point: Values) -> bool:
    """Whether floats will do there."""
    return all(
        isinstance(v, Fraction) and v.denominator <= 10**4 and abs(v) < 300 for v in point.values()
    )


def gap(goal: Term) -> Term:
    """The side that should be larger, less the other."""
    left, right = goal.args
    return left - right if goal.op in ("gt", "ge", "eq") else right - left


def all_of(*steps: Callable[[], Proof | None], also: Iterable[Proof] = ()) -> list[Proof] | None:
    """The proofs that the steps make, if each makes one."""
    proofs = list(also)
    for step in steps:
        if (found := step()) is None:
            return None
        proofs.append(found)
    return proofs


def supposed(case: Term, proof: Proof) -> Proof:
    """What was proved in a case, as an implication."""
    return Proof("suppose", implies(case, proof.formula), (proof,)) if case.op != "true" else proof
