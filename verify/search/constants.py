"""Looks for constants that make a statement true, or for a path on which none does."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice, product

from ..kernel.constants import prove_constants, refute_constants
from ..kernel.decisions import Decision
from ..kernel.domain import holds
from ..language.terms import (
    Term,
    apply,
    conjunction,
    free_names,
    is_elementary,
    substitute,
    term,
    variable,
)
from .budget import TOTAL
from .guesses.estimates import estimate
from .points import Region
from .steps import assumed
from .strategy import searcher

Constants = dict[str, Fraction]

_SIZES = (1, 2, 4, 10, 100, 10**4, 10**8)
_LADDER = tuple(dict.fromkeys(v for size in _SIZES for v in (Fraction(size), Fraction(1, size))))
_MAX_PATHS = 300


def decide_with_constants(goal: Term, given: Sequence[Term], names: Sequence[str]) -> Decision:
    """The kernel's verdict for the first constants that it accepts, or on a path."""
    if not all(map(is_elementary, (goal, *given))):
        return _by_trial(goal, given, names)
    likely = _likely(goal, given, names)
    first = next(likely, {})
    modest = bool(first) and all(Fraction(1, 4) <= value <= 4 for value in first.values())
    if not modest and (refuted := _on_a_path(goal, given, names)):
        return refuted
    for values, work in _attempts(first, likely) if first else ():
        search = searcher(work=work, hunts=False)
        if (decision := prove_constants(goal, given, values, search=search)).verdict == "proved":
            return decision
    reason = f"no value of {' and '.join(names)} was shown to work, and they were not all ruled out"
    return (modest and _on_a_path(goal, given, names)) or Decision("unknown", reason=reason)


def _by_trial(goal: Term, given: Sequence[Term], names: Sequence[str]) -> Decision:
    """With unknown functions, one value is tried for all the constants, and none is ruled out."""
    for value in _LADDER:
        search = searcher(work=TOTAL // 10, hunts=False)
        decision = prove_constants(goal, given, dict.fromkeys(names, value), search=search)
        if decision.verdict == "proved":
            return decision
    return Decision("unknown", reason=f"no value of {' and '.join(names)} was shown to work")


def _attempts(first: Constants, others: Iterator[Constants]) -> Iterator[tuple[Constants, int]]:
    """The first constants may be tight. So larger ones follow, with more of the budget."""
    yield first, TOTAL // 10
    later = sorted(islice(others, 4), key=lambda c: any(c[name] < first[name] for name in c))[:2]
    yield from ((values, TOTAL // 10) for values in later[:-1])
    yield (later or [first])[-1], TOTAL


def _likely(goal: Term, given: Sequence[Term], names: Sequence[str]) -> Iterator[Constants]:
    """Constants for which no sample is a counterexample, the nearest to 1 first."""
    choices = product(_LADDER if len(names) < 3 else _LADDER[:1] + _LADDER[7:9], repeat=len(names))
    for choice in islice(sorted(choices, key=lambda c: sum(map(_LADDER.index, c))), 200):
        terms = dict(zip(names, map(term, choice), strict=True))
        conditions = assumed(substitute(conjunction(*map(holds, given)), terms))
        if not _seems_to_fail(Region(conditions, substitute(goal, terms))):
            yield dict(zip(names, choice, strict=True))


def _seems_to_fail(region: Region) -> bool:
    count = 12 if region.is_slow else 50
    if region.defies_evaluation:
        return any(estimate(region.goal, point) is False for point in region.samples(count))
    points = chain(region.samples(count), region.samples(count, extreme=True))
    return any(map(region.fails_at, points))


def _on_a_path(goal: Term, given: Sequence[Term], names: Sequence[str]) -> Decision | None:
    taken = free_names(goal, *given)
    s = variable(next(name for k in range(len(taken) + 1) if (name := "s" + "_" * k) not in taken))
    region = Region(assumed(conjunction(*given)), goal)
    for path in islice(_paths(region, names, s), _MAX_PATHS):
        sample = dict.fromkeys(names, Fraction(1009, 7))
        found = refute_constants(
            goal, given, names, path=path, along=s, sample=sample, search=searcher()
        )
        if found.verdict == "refuted":
            return found
    return None


def _paths(region: Region, constants: Sequence[str], s: Term) -> Iterator[dict[str, Term]]:
    """Each unknown stays put, goes off to infinity, or runs to 0 or to an edge of its range."""
    names = [name for name in region.names if name not in constants]
    point = next(region.samples(40), {})
    options = []
    for name in names:
        edges = [root for _, root in region.edges[name]][:3]
        here = point.get(name)
        fixed = [term(here)] if isinstance(here, Fraction) else []
        if name in region.definitions:
            options.append([region.definitions[name]])
        elif name in region.integers:
            options.append([*fixed, s, *(apply("ceil", edge) for edge in edges), s**2, -s])
        else:
            near = [edge + side / s for edge in edges if edge != term(0) for side in (-1, 1)]
            options.append([*fixed, s, 1 / s, *edges, *near, s**2, 1 / s**2, -s])
    ranks = islice(product(*(range(len(each)) for each in options)), 20_000)
    for choice in sorted(ranks, key=lambda ranks: (sum(map(bool, ranks)), sum(ranks))):
        path = {name: each[k] for name, each, k in zip(names, options, choice, strict=True)}
        for _ in names:
            path = (
                {name: substitute(value, path) for name, value in path.items()}
                if set(free_names(*path.values())) & set(names)
                else path
            )
            if sum(len(str(value)) for value in path.values()) > 400:
                break
        yield path
