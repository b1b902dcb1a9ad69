"""Looks for a proof of a statement about numbers: by lemmas on its own terms, then by tactics."""

from collections.abc import Sequence
from functools import partial

from ..kernel.domain import conjuncts
from ..kernel.normal import normal
from ..kernel.proofs import Proof
from ..kernel.smt.solver import LIMIT
from ..language.terms import BINDERS, FALSE, Term, conjunction, free_names, substitute, subterms
from .budget import QUERY, Budget
from .guesses.factoring import is_arithmetic
from .points import Region, Values
from .refine import DIRECT, NUMERIC, PLAIN, Refinement, is_algebraic
from .rewriting import outer, restated
from .steps import assumed, computed, follows, same
from .tactics import ALGEBRAIC, BEFORE_DEFINITIONS, SIMPLIFICATIONS, TACTICS
from .tactics.bounds import obstacles
from .tactics.existence import has_value
from .tactics.task import Known, Restatement, Tactic, Task

Outcome = Proof | Values | None

_RING = ("add", "sub", "mul", "neg")

_WORK_BEFORE_TACTICS = 600_000
"""The work that lemmas about a goal's own terms get before the tactics have their turn."""

# Shares of the whole budget.
_FOR_PLAINER_FORM = 0.7
_AFTER_PLAINER_FORM = 0.08
_DESPITE_OBSTACLE = 0.02  # for the tactics that can do nothing about it, and only once
_FOR_NUMERIC_SUBGOAL = 0.04

# The solver's limits for one question, where the routine one is not enough.
_ALGEBRAIC_SUBGOAL = LIMIT // 60
_LONG_QUERY = LIMIT // 15


class ProofSearch:
    """Proves goals without unknown functions, and remembers what it has tried."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.splitting = False
        self.may_ignore_obstacles = True
        self.outcomes: dict[object, Outcome] = {}
        self.restatements: dict[object, Restatement | None] = {}
        self.tried: set[object] = set()
        self.stuck: Term | None = None

    def prove(self, known: Known, goal: Term, depth: int, *, thorough: bool) -> Outcome:
        """A proof of exactly ``goal``, a point that refutes it, or None."""
        known = _without_idle_definitions(known, goal)
        key = _key(known, goal)
        plain = goal if goal.op in ("and", "implies") else restated(goal)
        if plain != goal and not is_algebraic(known, goal):
            if thorough and (proof := self._apply(BEFORE_DEFINITIONS, known, goal, depth)):
                return proof
            found = self.prove(known, plain, depth, thorough=thorough)
            return follows(goal, [found]) if isinstance(found, Proof) else found
        if goal.op == "exists" and self.outcomes.get(key) is None:
            self.outcomes[key] = self._exists(known, goal, depth, thorough)
            return self.outcomes[key]
        if key not in self.outcomes:
            self.outcomes[key] = self._quickly(known, goal)
        if self.outcomes[key] is None:
            if goal.op in ("and", "implies"):
                self.outcomes[key] = self._take_apart(known, goal, depth, thorough)
            elif thorough and (key, depth, self.splitting) not in self.tried:
                self.tried.add((key, depth, self.splitting))
                self.outcomes[key] = self._thoroughly(known, goal, depth)
                self.stuck = self.stuck if depth else goal
        return self.outcomes[key]

    def _exists(self, known: Known, goal: Term, depth: int, thorough: bool) -> Proof | None:
        prove = partial(self._smaller, depth, self.splitting, thorough)
        task = Task(known, goal, self.budget, prove, prove, prove)
        stated = [p for p in known if any(node.op == "exists" for node in subterms(p.formula))]
        found = task.derive(goal, known) if stated else None
        if found is None and (lemmas := has_value(task, goal.args[0])):
            found = task.derive(goal, lemmas)
        self.stuck = goal if found is None and not depth else self.stuck
        return found

    def _quickly(self, known: Known, goal: Term) -> Outcome:
        if is_algebraic(known, goal):
            return Refinement(known, goal, self.budget).run((), 1)
        if goal.op in ("and", "implies"):
            return None
        if parts := _by_evaluation(known, goal):
            found = Refinement(parts, goal, self.budget).run((), 1)
            if isinstance(found, Proof):
                return found
        stated = {normal(n) for part in known for n in outer(part.formula) if n.op in BINDERS}
        if any(n.op in BINDERS and normal(n) not in stated for n in outer(goal)):
            return Refinement(known, goal, self.budget).run(PLAIN, 3)  # the rest is for tactics
        if any(node.op == "ite" and node.args[0].op == "eq" for node in outer(goal)):
            return Refinement(known, goal, self.budget).run(PLAIN, 3)  # kl: take its cases first
        direct = Refinement(known, goal, self.budget)
        if (found := direct.run(PLAIN, 8)) is not None:
            return found
        if plainer := self._simplified(known, goal):
            found = self._by_way_of(plainer, known, goal, 0, thorough=False)
            halfway = any(other and other.goal == goal for other in self.restatements.values())
            if found is not None or halfway:
                return found
        indirect = Refinement(known, goal, self.budget)
        found = indirect.run(DIRECT, 12) if indirect.take_logarithms() else None
        return direct.run(DIRECT, 20, work=_WORK_BEFORE_TACTICS) if found is None else found

    def _simplified(self, known: Known, goal: Term) -> Restatement | None:
        if (key := _key(known, goal)) not in self.restatements:
            task = self._task(known, goal, 0)
            found = filter(None, (simplify(task) for simplify in SIMPLIFICATIONS))
            self.restatements[key] = next((r for r in found if _keeps_stated_terms(r, goal)), None)
        return self.restatements[key]

    def _by_way_of(
        self, plainer: Restatement, known: Known, goal: Term, depth: int, *, thorough: bool
    ) -> Outcome:
        found = self.prove(plainer.known, plainer.goal, depth, thorough=thorough)
        if isinstance(found, dict):
            return Region(known, goal).counterexample_near(found)
        return found and self._concluded(known, goal, [found, *plainer.lemmas])

    def _concluded(self, known: Known, goal: Term, lemmas: Sequence[Proof]) -> Proof | None:
        found = Refinement((*known, *lemmas), goal, self.budget).run(DIRECT, 10)
        return found if isinstance(found, Proof) else None

    def _take_apart(self, known: Known, goal: Term, depth: int, thorough: bool) -> Outcome:
        if goal.op == "implies":
            premise, conclusion = goal.args
            found = self.prove(known + assumed(premise), conclusion, depth, thorough=thorough)
            return Proof("suppose", goal, (found,)) if isinstance(found, Proof) else found
        done = {part.formula: part for part in known}
        # Side conditions mostly follow from the plain conditions, all in one step.
        easy = [part for part in conjuncts(goal) if part not in done and _is_plain(part)]
        if easy:
            plain = tuple(part for part in known if _is_plain(part.formula))
            found = Refinement(plain, conjunction(*easy), self.budget).run((), 1, QUERY // 4)
            if isinstance(found, Proof):
                done.update({part: Proof("part", part, (found,)) for part in easy})
        for part in conjuncts(goal):
            if part not in done:
                found = self.prove(known, part, depth, thorough=thorough)
                if not isinstance(found, Proof):
                    return found
                done[part] = found
        return Proof("all", goal, tuple(done[part] for part in conjuncts(goal)))

    def _thoroughly(self, known: Known, goal: Term, depth: int) -> Outcome:
        if is_algebraic(known, goal):
            for tactic in ALGEBRAIC:
                if depth <= tactic.depth and (proof := self._apply(tactic, known, goal, depth)):
                    return proof
            limit = _ALGEBRAIC_SUBGOAL if depth else LIMIT
            return Refinement(known, goal, self.budget).run((), 1, limit)
        if not depth and any(part.hint for part in known):  # the hints are meant to be enough
            found = Refinement(known, goal, self.budget).run(PLAIN, 8, _LONG_QUERY)
            if found is not None:
                return found
        if (plainer := self._simplified(known, goal)) is None:
            return self._by_tactics(known, goal, depth)
        with self.budget.at_most(_FOR_PLAINER_FORM):
            if (found := self._by_way_of(plainer, known, goal, depth, thorough=True)) is not None:
                return found
        with self.budget.at_most(_AFTER_PLAINER_FORM):
            return self._by_tactics(known, goal, depth)
        return None

    def _by_tactics(self, known: Known, goal: Term, depth: int) -> Outcome:
        fit = [t for t in TACTICS if depth <= t.depth and not (t.splits and self.splitting)]
        if not (blocking := obstacles(self._task(known, goal, depth))):
            return self._in_turn(fit, known, goal, depth)
        for tactic in fit:
            useful = any(node.op in tactic.removes for node in blocking)
            if useful and (found := self._apply(tactic, known, goal, depth)):
                return found
        if not depth and self.may_ignore_obstacles:
            self.may_ignore_obstacles = False
            with self.budget.at_most(_DESPITE_OBSTACLE):
                others = [t for t in fit if all(node.op not in t.removes for node in blocking)]
                return self._in_turn(others, known, goal, depth)
        return None

    def _in_turn(self, tactics: Sequence[Tactic], known: Known, goal: Term, depth: int) -> Outcome:
        """The tactics, and then a longer exchange with the solver."""
        found: Outcome = None
        for tactic in tactics:
            if found := self._apply(tactic, known, goal, depth):
                return found
        if depth > 1:
            return None
        with self.budget.at_most(_FOR_NUMERIC_SUBGOAL if depth else 1):
            found = Refinement(known, goal, self.budget).run(NUMERIC, 40)
        if found is None and not depth:
            found = Refinement(known, goal, self.budget).run(DIRECT, 40, _LONG_QUERY)
        return found

    def _apply(self, tactic: Tactic, known: Known, goal: Term, depth: int) -> Proof | None:
        with self.budget.at_most(tactic.share):
            for lemmas in tactic.suggest(self._task(known, goal, depth, splits=tactic.splits)):
                if found := self._concluded(known, goal, lemmas):
                    return found
        return None

    def _task(self, known: Known, goal: Term, depth: int, *, splits: bool = False) -> Task:
        smaller = partial(self._smaller, depth + 1, splits, True)
        again, quickly = (partial(self._smaller, depth, self.splitting, t) for t in (True, False))
        return Task(known, goal, self.budget, smaller, again, quickly)

    def _smaller(
        self, depth: int, splitting: bool, thorough: bool, known: Known, goal: Term
    ) -> Proof | None:
        before, self.splitting = self.splitting, splitting
        try:
            found = self.prove(known, goal, depth, thorough=thorough)
        finally:
            self.splitting = before
        return found if isinstance(found, Proof) else None


def _without_idle_definitions(known: Known, goal: Term) -> Known:
    """Leaves out each ``x = ...`` whose x occurs nowhere else. It could only slow the solver."""
    for part in known:
        if part.formula.op == "eq" and (x := part.formula.args[0]).name and goal != FALSE:
            others = tuple(other for other in known if other is not part)
            rest = (goal, part.formula.args[1], *(other.formula for other in others))
            if x.name not in free_names(*rest):
                return _without_idle_definitions(others, goal)
    return known


def _keeps_stated_terms(plainer: Restatement, goal: Term) -> bool:
    """Whether it still has each logarithm or power of which the conditions speak."""
    stated, kept = (
        {normal(node) for node in subterms(*formulas)}
        for formulas in ([part.formula for part in plainer.known], [plainer.goal])
    )
    nodes = (n for n in outer(goal) if n.op in ("log", "log2", "exp", "pow") and free_names(n))
    return all(n in kept or n not in stated for n in map(normal, nodes) if not is_arithmetic(n))


def _key(known: Known, goal: Term) -> object:
    return goal, tuple(part.formula if part.rule == "assumed" else part for part in known)


def _is_plain(formula: Term) -> bool:
    return is_algebraic((), formula) or (formula.op == "eq" and formula.args[0] == formula.args[1])


def _by_evaluation(known: Known, goal: Term) -> list[Proof]:
    """Lemmas that give the goal by evaluation, if each of its unknowns is fixed at a number."""
    fixed = {}
    for part in known:
        if part.formula.op == "eq" and not free_names(part.formula.args[1]):
            fixed[part.formula.args[0].name] = part
    if any(name not in fixed for name in free_names(goal)):
        return []
    values = {name: fixed[name].formula.args[1] for name in free_names(goal)}
    lemmas = computed(substitute(goal, values))
    if not lemmas or (values and any(node.op in BINDERS for node in subterms(goal))):
        return []
    for node in subterms(goal):
        if node.args and not node.is_formula and node.op not in _RING and free_names(node):
            lemmas.append(same(node, substitute(node, values)))
    return [*(fixed[name] for name in values), *lemmas]
