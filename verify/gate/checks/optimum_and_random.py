"""What a label count is shown beside: the optimum, and random querying."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..cases.learner import TableInstance

OPTIMUM_SECONDS = 5
"""How long an optimal tree is sought. Only a user's own table needs that long."""

_DRAWS = 400


class OptimumAndRandom(NamedTuple):
    """Mean labels of the best tree, and of asking at random."""

    optimum: Fraction
    random: Fraction
    note: str


@lru_cache(maxsize=64)
def optimum_and_random(instance: TableInstance) -> OptimumAndRandom:
    """No optimum is known under noise, so there it is that of the same table without noise."""
    from ....algorithms.optimal import optimal_tree

    lower, upper, _ = optimal_tree(instance.problem, time_limit=OPTIMUM_SECONDS)
    notes = [] if lower == upper else ["optimum: the best tree found in the time"]
    if not instance.noiseless:
        notes.append("optimum: to identify a row without noise")
    if instance.law is not None:
        from ....symbolic.bounds import passive_label_bound

        notes.append("random: what passive learning needs by the VC bound")
        random = Fraction(
            passive_label_bound(
                epsilon=instance.epsilon,
                delta=instance.delta,
                dimension=instance.problem.vc_dimension,
            )
        )
    else:
        spend = _in_random_order if instance.noiseless else _until_confident
        generator = np.random.default_rng(0)
        total = sum(spend(instance, target, generator) for target in _spread_targets(instance))
        random = Fraction(round(100 * total / _DRAWS), 100)
    return OptimumAndRandom(upper, random, "; ".join(notes))


def _spread_targets(instance: TableInstance) -> list[int]:
    quantiles = (np.arange(_DRAWS) + 0.5) / _DRAWS
    return list(instance.problem.prior.cumsum().searchsorted(quantiles))


def _in_random_order(instance: TableInstance, target: int, generator: np.random.Generator) -> float:
    """The cost of asking disputed points in random order, until the class is sure."""
    problem = instance.problem
    differs = problem.table != problem.table[target]
    order = generator.permutation(np.flatnonzero(differs.any(axis=0)))
    rivals = differs[problem.classes != problem.classes[target]][:, order]
    if len(rivals) == 0:
        return 0.0
    return float(problem.costs[order[: rivals.argmax(axis=1).max() + 1]].sum())


def _until_confident(instance: TableInstance, target: int, generator: np.random.Generator) -> float:
    """The noisy labels of random points, until some row has posterior 1 − δ."""
    assert instance.flip_rate is not None
    assert instance.delta is not None
    table, rate = instance.problem.table, float(instance.flip_rate)
    log_weights, spent, batch = np.log(instance.problem.prior), 0, 64
    while True:
        points = generator.integers(instance.points, size=batch)
        labels = table[target, points] ^ (generator.random(batch) < rate)
        mistakes = np.cumsum(table[:, points] != labels, axis=1)
        paths = log_weights[:, None] + mistakes * math.log(rate / (1 - rate))
        leading = 1 / np.exp(paths - paths.max(axis=0)).sum(axis=0)
        if (sure := leading >= 1 - float(instance.delta)).any():
            return spent + int(sure.argmax()) + 1
        log_weights, spent = paths[:, -1], spent + batch
