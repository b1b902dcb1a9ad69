"""Small cases that are cut from the data of a curve, for the checks of a subject's contract."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ....algorithms.problem import Ints
from ..cases.living import LivingCase
from ..cases.pool import PoolCase
from ..cases.rows import take
from ..checks.plan import Plan
from .data import Data
from .loop import LearningCurve

_UNLABELLED, _UNSEEN = 20, 5

_LIKELY = 1e-4
"""First labels that are all of one class are tried if a seed would draw them this often."""


def pool_samples(data: Data, plan: Plan[Any]) -> list[PoolCase]:
    """Each state of labelling, on distinct and on repeated rows, in batches of 1, 6 and all."""
    draw = np.random.default_rng(plan.seed_of("samples"))
    cases: list[PoolCase] = []
    for _ in range(plan.scale):
        for state, labelled, left in _states(data, draw):
            free = _others(data, draw, labelled, left)
            for shape, unlabelled in (("", free), ("repeated rows, ", _repeated(free))):
                chosen = np.r_[labelled, unlabelled]
                y = np.where(np.arange(len(chosen)) < len(labelled), data.y[chosen], np.nan)
                for size in sorted({1, min(6, len(free)), len(free)}):
                    order = draw.permutation(len(chosen))
                    name = f"a sample of {data.name}, {shape}{state}"
                    X = take(data.X, chosen[order])
                    cases.append(PoolCase(name, X, y[order], size, data.classes, seed=len(cases)))
    return cases


def _states(data: Data, draw: np.random.Generator) -> Iterator[tuple[str, Ints, int]]:
    """Each with its labelled rows, and how many others it has."""
    usual = draw.choice(len(data.y), 10, replace=False)
    if data.classes:
        each = [draw.choice(np.flatnonzero(data.y == label)) for label in range(data.classes)]
        usual = np.union1d(usual, each)
    yield "some labels", usual, _UNLABELLED
    yield "cold start", usual[:0], _UNLABELLED
    yield "one point left", usual, 1
    yield "one label", usual[:1], _UNLABELLED
    if data.classes:
        yield "the first class only", usual[data.y[usual] == 0], _UNLABELLED
        yield "the first class has no label", usual[data.y[usual] > 0], _UNLABELLED


def living_samples(
    kind: type[LivingCase], curve: LearningCurve, plan: Plan[Any], draws: int
) -> Iterator[LivingCase]:
    """Short runs that start as the curve's do: some until no point is left, some in pairs."""
    data, start, batch = curve.data, curve.start, curve.batch_size
    draw = np.random.default_rng(plan.seed_of("samples", data.name))

    def case(what: str, first: Ints, free: Ints, size: int, paired: bool = False) -> LivingCase:
        """Up to three rounds of ``size``."""
        chosen = np.r_[first, free]
        order = draw.permutation(len(chosen))
        places = sorted({min(start + size * step, len(chosen)) for step in range(4)})
        return kind(
            f"a sample of {data.name}{what}",
            take(data.X, chosen[order]),
            data.y[chosen[order]],
            data.classes,
            np.flatnonzero(order < start),
            tuple(places),
            take(data.X, draw.choice(len(data.y), _UNSEEN * (1 + 9 * paired))),
            paired,
            seed=int(draw.integers(2**31)),
        )

    for _ in range(draws):
        first = draw.choice(len(data.y), start, replace=False)
        free = _others(data, draw, first, 3 * batch + _UNLABELLED)
        yield case("", first, free, batch)
        yield case(", in batches of 1", first, free, 1)
        yield case(", until no point is left", first, free[:7], 3)
        yield case(", with repeated rows", first, _repeated(free[:12]), 4)
        yield case(", beside a second object", first, free, batch, paired=True)
        if (alike := _of_one_class(data, draw, start)) is not None:
            free = _others(data, draw, alike, len(free))
            yield case(", whose first labels are of one class", alike, free, batch)


def _of_one_class(data: Data, draw: np.random.Generator, count: int) -> Ints | None:
    if not data.classes or count == 0:
        return None
    sizes = np.bincount(data.y.astype(np.int64))
    likely = np.flatnonzero(((sizes / len(data.y)) ** count > _LIKELY) & (sizes >= count))
    if not len(likely):
        return None
    return draw.choice(np.flatnonzero(data.y == draw.choice(likely)), count, replace=False)


def _others(data: Data, draw: np.random.Generator, taken: Ints, count: int) -> Ints:
    """Up to so many rows that are not taken. The first few are awkward ones, if there are any."""
    drawn = draw.choice(len(data.y), min(count + len(taken), len(data.y)), replace=False)
    drawn = np.array(list(dict.fromkeys([*draw.permutation(data.awkward)[:3], *drawn])), np.int64)
    others: Ints = drawn[~np.isin(drawn, taken)][:count]
    return others


def _repeated(chosen: Ints) -> Ints:
    """As many rows, of which only a quarter differ."""
    return chosen[np.arange(len(chosen)) // 4]
