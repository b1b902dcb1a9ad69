"""Shows that a sum, product, integral or limit has a value, and finds that of a limit."""

from itertools import islice

from ....algorithms.errors import InputError
from ...kernel.asymptotics.limits import limit_of
from ...kernel.domain import holds
from ...kernel.evaluate import is_undefined
from ...kernel.existence import Cases, existence
from ...kernel.proofs import Proof
from ...kernel.values.reals import UndecidedError
from ...language.terms import FALSE, Term, disjunction, eq, is_infinite, substitute
from ..points import Region, Values
from ..refine import DIRECT, Refinement
from ..rewriting import outer, replaced
from .task import Ideas, Task, supposed

_MAX_CASES = 9


def is_improper(task: Task, node: Term) -> bool:
    """Whether it seems to take a passage to the limit."""
    body, bound, *ends = node.args
    if node.op == "limit" or any(map(is_infinite, ends)):
        return True
    if node.op != "integral":
        return False
    edges = [substitute(body, {bound.name: end}) for end in ends]
    points = islice(Region(task.known, task.goal).samples(40), 4)
    return any(is_undefined(f, point) for point in points for f in edges)


def has_value(task: Task, node: Term) -> list[Proof]:
    """The kernel's rule for it, in each case of the signs that matter. Nothing if that fails."""
    if not is_improper(task, node):
        return [found] if (found := _in_case(task, node, None)) else []
    region = Region(task.known, eq(node, node))
    lemmas: list[Proof] = []
    covered, sample = FALSE, next(region.samples(40), None)
    for _ in range(_MAX_CASES):
        if sample is None:
            outcome = Refinement(task.known, covered, task.budget).run(DIRECT, 12)
            if not isinstance(outcome, dict):
                outcome = outcome or task.prove(task.known, covered)
                return [*lemmas, outcome] if outcome else []
            sample = region.completed(outcome)
        if (found := _in_case(task, node, sample)) is None:
            return []
        lemmas.append(found)
        if found.formula.op != "implies":
            return lemmas
        covered, sample = disjunction(covered, found.formula.args[0]), None
    return []


def _in_case(task: Task, node: Term, sample: Values | None) -> Proof | None:
    t = task.budget.new_unknown()
    try:
        hint = existence(node, t, sample)
    except (UndecidedError, InputError):
        return None
    parts = [task.prove(task.known, holds(premise)) for premise in hint.premises]
    if None in parts:
        return None
    proved = tuple(part for part in parts if part)
    return Proof("exists", hint.formula, proved, terms={"node": node}, point=t.name, sample=sample)


def value_of_limit(task: Task, limit: Term) -> Term | None:
    """Its value in the commonest case."""
    try:
        return limit_of(limit, Cases(task.points[0])) if task.points else None
    except UndecidedError:
        return None


def by_limits(task: Task) -> Ideas:
    """The goal with the value of its first limit put in, case by case."""
    node = next((node for node in outer(task.goal) if node.op == "limit"), None)
    lemmas = [] if node is None else has_value(task, node)
    for lemma in [lemma for lemma in lemmas if lemma.rule == "exists"]:
        *case, conclusion = lemma.formula.args if lemma.formula.op == "implies" else [lemma.formula]
        limit, value = conclusion.args[1].args
        goal, congruences = replaced(task.goal, {limit: value})
        found = task.again(task.known, goal) if task.seems(goal) else None
        if found is None and case:
            found = task.again(task.supposing(case[0]).known, goal)
            found = found and supposed(case[0], found)
        if found is None:
            return
        lemmas += [*congruences, found]
    if lemmas:
        yield lemmas
