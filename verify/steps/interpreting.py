"""A step's context when sums, expectations and vectors are not opaque."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..language.paper.formulas import Reading
from ..language.terms import (
    BINDERS,
    OO,
    Term,
    apply,
    conjunction,
    free_names,
    implies,
    subterms,
    variable,
)
from .bearing import one_sided
from .facts import Fact
from .instances import letters_of

_MEANS = ("E", "P")
_PARAMETERS = {"epsilon", "varepsilon", "delta", "lambda", "t"}
_SUPPOSED = ("author", "hypothesis", "case")
_INTERPRETED = (*_MEANS, "call", "norm", "dot", "maximum", "minimum", "forall")


def looks_inside(interpreted: Reading | str, opaque: Reading | str) -> bool:
    """Whether the first reading opens up a term that stands on one side only of the second."""
    if isinstance(interpreted, str) or isinstance(opaque, str):
        return False
    if not any(node.op in _INTERPRETED for node in subterms(interpreted.term)):
        return False
    opened = one_sided(opaque.term).keys() - set(free_names(interpreted.term))
    kinds = [opaque.opaque[name].kind for name in opened if name in opaque.opaque]
    return any(kind != "value" for kind in kinds) or len(opened) > 1


def is_random(goal: Term) -> bool:
    """Whether it is about chance, of which a paper says much in words: "independent", "uniform"."""
    return any(node.op in _MEANS for node in subterms(goal))


def as_meant(reading: Reading, facts: Sequence[Fact]) -> list[Fact]:
    """The facts, with "for each t" where that is meant, and in doubt where they are not certain.

    The prover takes a fact on a random variable to hold surely. A case or a likely event does not.
    It knows one distribution, so facts about any other are left out.
    """
    means = [fact for fact in facts if fact.term is not None and is_random(fact.term)]
    nearest = [reading] if is_random(reading.term) else [fact.reading for fact in means[-1:]]
    measures = {each.measure for each in nearest if each}
    foreign = {fact for fact in means if fact.reading and fact.reading.measure not in measures}
    read = [fact for fact in facts if fact.term is not None and fact not in foreign]
    random = {name for f in read if f.reading for name in f.reading.random} | {*reading.random}

    random -= parameters(reading.term, read, random) - reading.drawn

    def is_certain(fact: Fact) -> bool:
        laid_down = fact.origin in ("author", "hypothesis", "setting") and not fact.singles_out
        is_sure = laid_down and not fact.is_likely
        return is_sure or fact.term is None or not _bare(fact.term) & random

    certain = [fact if is_certain(fact) else fact.in_doubt() for fact in read]
    unread = [fact for fact in facts if fact.term is None]
    return [*_general(reading.term, certain, unread), *unread]


def parameters(goal: Term, facts: Sequence[Fact], random: set[str]) -> set[str]:
    """The small letters in a mean that are not random, as s and t in P(sX ≥ t) ≤ 1/t for s > 0.

    They stand outside the mean too, or the statement gives them a range, or they are like ε.
    """
    terms = [fact.term for fact in facts if fact.term is not None and not fact.doubtful]
    fixed = _PARAMETERS | (_bare(goal) if is_random(goal) else set())
    for fact in facts:
        if fact.origin == "hypothesis" and len(fact.names) == 1 and fact.term is not None:
            fixed |= _bare(fact.term) - set("xyz")
    plain = {node.name for node in subterms(goal, *terms) if node.op == "variable"}
    fixed = {name for name in fixed & plain if name[0].islower()}
    means = (node for node in subterms(goal, *terms) if node.op in _MEANS)
    return fixed if all(random.intersection(free_names(m)) - fixed for m in means) else set()


def _bare(node: Term) -> set[str]:
    """The names outside every expectation and probability."""
    if node.op in _MEANS:
        return set()
    return {node.name}.union(*map(_bare, node.args)) - {""}


def _general(goal: Term, facts: Sequence[Fact], unread: Sequence[Fact]) -> Iterator[Fact]:
    """What is said of x[t] holds for each t, if the step sums over t and t is no special one.

    It is in doubt if t is kept to values that could not be read, as in "t ∈ S".
    """
    bound = {node.args[1].name for node in subterms(goal) if node.op in (*BINDERS, "maximum")}
    dummies = sorted(bound - set(free_names(goal)))
    ranges = {name: _range(name, facts) for name in dummies}
    narrowed = {name for f in unread if f.origin in _SUPPOSED for name in letters_of(f.latex)}
    for fact in facts:
        term, doubtful = fact.term, fact.doubtful
        assert term is not None
        for name in (name for name in dummies if name in fact.names):
            if (ends := ranges[name]) is None or not _indexes(name, term) or fact.origin == "case":
                continue
            limits = [each for each in fact.limits if name in letters_of(each.latex)]
            read = [each.term for each in limits if each.term is not None]
            is_said_of_all = any(name in letters_of(text) for text in fact.provided)
            doubtful |= len(read) < len(limits) if is_said_of_all else name in narrowed
            own = _range(name, limits) if read else ends
            term = term if own else implies(conjunction(*read), term)
            term = apply("forall", term, variable(name), *(own or (-OO, OO)))
        yield replace(fact, term=term, doubtful=doubtful)


def _indexes(name: str, term: Term) -> bool:
    return any(node.op == "call" and name in free_names(*node.args[1:]) for node in subterms(term))


def _range(name: str, facts: Sequence[Fact]) -> tuple[Term, Term] | None:
    """The ends between which the paper keeps an index. None if it says more of it than that."""
    low, high, index = -OO, OO, variable(name)
    for fact in facts:
        term = fact.term
        if term is None or name not in fact.names or term.op == "integer":
            continue
        if fact.origin in ("setting", "step", "claim") and not fact.singles_out:
            continue
        if _indexes(name, term):
            if fact.origin == "case" or fact.singles_out:
                return None
        elif term.op in ("le", "ge", "lt", "gt") and index in term.args:
            other, strict = term.args[term.args[0] == index], term.op in ("lt", "gt")
            if (term.op in ("le", "lt")) == (term.args[0] == index):
                end = other - 1 if strict else other
                high = end if high in (OO, end) else apply("min", high, end)
            else:
                end = other + 1 if strict else other
                low = end if low in (-OO, end) else apply("max", low, end)
        else:
            return None
    return low, high
