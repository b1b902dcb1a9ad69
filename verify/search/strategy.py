"""Chooses when to look for a proof, and when for a counterexample."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice

from ..kernel.decisions import Hint
from ..kernel.domain import RESERVED, holds
from ..kernel.evaluate import Point, truth_at
from ..kernel.proofs import Disproof, Proof, taken
from ..kernel.prover import Searcher
from ..language.terms import (
    BINDERS,
    FALSE,
    Term,
    conjunction,
    is_elementary,
    substitute,
    subterms,
    term,
)
from .budget import TOTAL, Budget, ExhaustedError
from .descent import descend, scatter
from .functionals.reduction import Reduction
from .functionals.witnesses import FiniteModels
from .guesses.estimates import estimate
from .points import Region, Values
from .proof_search import Outcome, ProofSearch
from .refine import is_algebraic
from .rewriting import outer
from .steps import assumed
from .tactics.task import Known
from .trimming import trimmed

_FIRST_SAMPLES, _FIRST_SLOW_SAMPLES = 30, 8

_BEFORE_SOLVING = 0.25
"""The share of a full budget for a plain proof about unknown functions. Then, with a new budget,
the solver looks for a counterexample, and tactics get the rest."""


def searcher(
    *,
    try_at: Sequence[Point] = (),
    seconds: float | None = None,
    work: int = TOTAL,
    hunts: bool = True,
    fewest: bool = False,
) -> Searcher:
    """The search to hand to the kernel.

    ``try_at`` are points to try first, as counterexamples and as examples of the conditions.
    Without ``seconds`` the answer does not depend on the clock. Unless it ``hunts``, a search that
    finds no proof takes no last look for a counterexample. With ``fewest``, a proof is also rid
    of the conditions that it can do without.
    """
    return lambda given, hints: (
        Search(given, hints, try_at, Budget(seconds, work), hunts=hunts, fewest=fewest).settle
    )


class Search:
    """Looks for proofs and counterexamples under fixed conditions and hints."""

    def __init__(
        self,
        conditions: Sequence[Term],
        hints: Sequence[Hint],
        try_at: Sequence[Point],
        budget: Budget,
        *,
        hunts: bool,
        fewest: bool,
    ) -> None:
        self.conditions = assumed(conjunction(*conditions))
        self.hints, self.try_at, self.hunts, self.fewest = hints, try_at, hunts, fewest
        self.budget = budget
        self.plain_hints = tuple(
            Proof("hint", formula, hint=hint, fact=hint.fact)
            for hint in hints
            if not hint.premises
            for formula in taken(hint)
        )
        self.unproved: list[str] = []
        self.proofs = ProofSearch(budget)
        self.reduction = Reduction(self.proofs)

    def settle(self, goal: Term) -> Proof | Point | Disproof | str:
        """A proof that the goal is defined and true, a point where it is not, or why neither."""
        found = self._settle(goal)
        if isinstance(found, str) and self.hints and goal != FALSE:
            # A hint may lead the search astray, and must not cost a proof that needs none.
            conditions = [part.formula for part in self.conditions]
            plain = Search(conditions, (), (), self.budget, hunts=False, fewest=self.fewest)
            if isinstance(proof := plain.settle(goal), Proof):
                return proof
        return found

    def _settle(self, goal: Term) -> Proof | Point | Disproof | str:
        self.budget.renew()
        self.proofs.splitting, self.proofs.may_ignore_obstacles = False, True
        stated = (goal, *(p.formula for p in self.conditions), *(h.formula for h in self.hints))
        settle = self._about_numbers if all(map(is_elementary, stated)) else self._about_functions
        try:
            found = settle(goal)
        except ExhaustedError as error:
            return self._reason(str(error))
        except RecursionError:
            return "the statement is nested too deeply to search"
        if isinstance(found, Proof):
            return trimmed(found, self.budget, conditions=self.fewest)
        return self._reason("no proof and no counterexample was found") if found is None else found

    def _about_functions(self, goal: Term) -> Proof | Point | None:
        known = self.conditions + self.plain_hints
        models = FiniteModels(known, goal, self.try_at, self.reduction)
        if (point := models.by_sampling()) is not None:
            return point
        if goal == FALSE:
            return models.by_solving() or self.reduction.prove(known, goal) or models.far_out()
        known = self.conditions + self.usable_hints
        self.reduction.examples.models += models.examples()
        with suppress(ExhaustedError), self.budget.at_most(_BEFORE_SOLVING):
            if found := self.reduction.prove(known, holds(goal)):
                return found
        self.budget.renew()
        if (point := models.by_solving()) is not None:
            return point
        try:
            found = self.reduction.prove(known, holds(goal), thorough=True)
        except ExhaustedError:
            self.budget.renew()
            if not self.hunts or (point := models.far_out()) is None:
                raise
            return point
        return found or (models.far_out() if self.hunts else None)

    def _about_numbers(self, goal: Term) -> Outcome | Disproof:
        region = Region(self.conditions + self.plain_hints, goal)
        if not isinstance(found := self._in_region(region, goal), dict):
            return found
        point = found if goal == FALSE and len(found) > 12 else region.simplified(found)
        return {name: value for name, value in point.items() if RESERVED not in name}

    def _in_region(self, region: Region, goal: Term) -> Outcome | Disproof:
        for given in self.try_at:
            values = {k: Fraction(v) if type(v) is int else v for k, v in given.items()}
            point = region.completed(values)  # type: ignore[arg-type]
            for candidate in (point, region.repaired(point)):
                if region.fails_at(candidate):
                    return candidate
        if not is_algebraic(self.conditions, goal):
            for point in region.samples(_FIRST_SLOW_SAMPLES if region.is_slow else _FIRST_SAMPLES):
                if region.fails_at(point):
                    return point
        if (disproof := self._disprove(region)) is not None:
            return disproof
        known = self.conditions + (self.plain_hints if goal == FALSE else self.usable_hints)

        def attempt(*, thorough: bool) -> Outcome:
            found = self.proofs.prove(known, holds(goal), depth=0, thorough=thorough)
            if isinstance(found, dict):
                return region.counterexample_near(found)
            return found

        if (found := attempt(thorough=False)) is not None:
            return found
        # A goal that defies evaluation can fail only by diverging, which is rare and slow to test.
        points = [] if region.defies_evaluation else scatter(region, self.budget)
        if points and region.fails_at(points[-1]):
            return points[-1]
        try:
            found = attempt(thorough=True)
        except ExhaustedError:
            self.budget.renew()
            if (found := self._hunt(region, points)) is None:
                raise
        return self._hunt(region, points) if found is None else found

    def _hunt(self, region: Region, points: list[Values]) -> Values | None:
        if not self.hunts and region.goal != FALSE:
            return None
        points = points or scatter(region, self.budget)
        if points and region.fails_at(points[-1]):
            return points[-1]
        return descend(region, points, self.budget)

    def _disprove(self, region: Region) -> Disproof | None:
        """Where the goal cannot be evaluated and seems false, proves its negation."""
        if not any(node.op in BINDERS for node in subterms(region.goal)):
            return None
        samples = chain(region.samples(10), region.lowest())
        points = (p for p in samples if all(isinstance(v, Fraction) for v in p.values()))
        doubtful = (p for p in points if estimate(region.goal, p) is False)
        for point in islice((p for p in doubtful if truth_at(region.goal, p) == "undecided"), 2):
            values = {name: term(value) for name, value in point.items()}  # type: ignore[arg-type]
            negation = holds(~substitute(region.goal, values))
            if isinstance(found := self.proofs.prove((), negation, 0, thorough=True), Proof):
                return Disproof(values, trimmed(found, self.budget))
        self.proofs.stuck = None
        return None

    @cached_property
    def usable_hints(self) -> Known:
        """The hints without premises, and those whose premises can be proved."""
        usable = self.plain_hints
        for hint in self.hints:
            proofs = []
            for premise in hint.premises:
                found = self._side_condition(self.conditions + usable, holds(premise))
                if not isinstance(found, Proof):
                    state = "is false" if found is not None else "was not proved"
                    self.unproved.append(f"{hint.fact or 'a hint'} needs {premise}, which {state}")
                    break
                proofs.append(found)
            if proofs and len(proofs) == len(hint.premises):
                usable += tuple(
                    Proof("hint", formula, tuple(proofs), hint, hint.fact)
                    for formula in taken(hint)
                )
        guards = [part.formula.args[0] for part in usable if part.formula.op == "implies"]
        for guard in [node for node in outer(conjunction(*guards)) if node.op == "exists"]:
            found = self._side_condition(self.conditions, guard)
            usable += (found,) if isinstance(found, Proof) else ()
        self.proofs.stuck = None
        return usable

    def _side_condition(self, known: Known, goal: Term) -> Outcome:
        if all(map(is_elementary, (goal, *(part.formula for part in known)))):
            return self.proofs.prove(known, goal, 1, thorough=True)
        return self.reduction.prove(known, goal, thorough=True)

    def _reason(self, cause: str) -> str:
        stuck = "" if self.proofs.stuck is None else str(self.proofs.stuck)
        shown = 0 < len(stuck) < 200 and cause.startswith("no proof")
        return "; ".join([cause + (f" for {stuck}" if shown else ""), *self.unproved])
