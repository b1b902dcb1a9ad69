"""A second attempt at a proof, in which sums, expectations and vectors are not opaque.

It gives no suspect step. A paper knows more of its random variables than its formulas say, such
as which are independent, and a finite model that ignores this would be a false alarm.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..language.paper.formulas import Reading
from ..language.terms import BINDERS, OO, Term, apply, free_names, subterms, variable
from .bearing import binding, connected
from .facts import Fact
from .premises import Answer, Question

_MEANS = ("E", "P")
_INTERPRETED = (*_MEANS, "call", "norm", "dot", "maximum", "minimum", "forall")

MOST_FACTS = 8


def is_interpreted(term: Term) -> bool:
    """Whether it has a family, a function, an expectation or a vector."""
    return any(node.op in _INTERPRETED for node in subterms(term))


def attempt(reading: Reading, facts: Sequence[Fact], seconds: float, work: int) -> Answer:
    """The prover's answer, first with no facts that are not ranges, and then with the nearest."""
    goal = reading.term
    sure = [fact for fact in facts if fact.term is not None and not fact.doubtful]
    near = connected(goal, list(_general(goal, _certain(reading, sure))))
    names = set(free_names(goal))
    own = [fact for fact in near if fact.names <= names and fact.origin != "step"][:MOST_FACTS]
    core = [fact for fact in near if fact in own or fact in binding(goal, near)][:MOST_FACTS]
    question = Question(reading, core, seconds)
    answer = question.ask(question.premises(own, whole=True), work)
    if answer.verdict != "proved" and set(core) - set(own):
        answer = question.ask(question.premises(core, whole=True), work)
    return answer


def _certain(reading: Reading, facts: Sequence[Fact]) -> list[Fact]:
    """A fact on a random variable is taken to hold surely. A case or a likely event does not."""
    random = {name for f in facts if f.reading for name in f.reading.random} | {*reading.random}
    laid_down = ("author", "hypothesis", "setting")
    return [
        fact
        for fact in facts
        if fact.term is not None
        and (fact.origin in laid_down or fact.defined or not _bare(fact.term) & random)
    ]


def _bare(node: Term) -> set[str]:
    """The names outside every expectation and probability."""
    if node.op in _MEANS:
        return set()
    return {node.name}.union(*map(_bare, node.args)) - {""}


def _general(goal: Term, facts: Sequence[Fact]) -> Iterator[Fact]:
    """What is said of x[t] holds for each t, if the step sums over t and t is no special one."""
    bound = {node.args[1].name for node in subterms(goal) if node.op in (*BINDERS, "maximum")}
    dummies = sorted(bound - set(free_names(goal)))
    ranges = {name: _range(name, facts) for name in dummies}
    for fact in facts:
        term = fact.term
        assert term is not None
        for name in (name for name in dummies if name in fact.names):
            if (ends := ranges[name]) is None or not _indexes(name, term) or fact.origin == "case":
                break
            term = apply("forall", term, variable(name), *ends)
        else:
            yield replace(fact, term=term)


def _indexes(name: str, term: Term) -> bool:
    return any(node.op == "call" and name in free_names(*node.args[1:]) for node in subterms(term))


def _range(name: str, facts: Sequence[Fact]) -> tuple[Term, Term] | None:
    """The ends between which the paper keeps an index. None if it says more of it than that."""
    low, high, index = -OO, OO, variable(name)
    for fact in facts:
        term = fact.term
        if term is None or name not in fact.names or term.op == "integer":
            continue
        if _indexes(name, term):
            if fact.origin == "case" or fact.singles_out:
                return None
        elif term.op in ("le", "ge", "lt", "gt") and index in term.args:
            other, strict = term.args[term.args[0] == index], term.op in ("lt", "gt")
            if (term.op in ("le", "lt")) == (term.args[0] == index):
                high = other - 1 if strict else other
            else:
                low = other + 1 if strict else other
        else:
            return None
    return low, high
