"""Which instances a subject meets. They depend on the role and the seed alone."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from ...algorithms.errors import InputError
from ...algorithms.problem import Problem, row_codes
from . import hard
from .cases import Instance, PoolCase
from .roles import Role

MAX_TABLE_ROWS = 1000
MAX_TABLE_POINTS = 1000

_EVERY_TARGET = 128
"""An instance with more rows meets only a sample of its targets."""


@dataclass(frozen=True)
class Plan:
    """The instances of one role."""

    seed: int
    swept: tuple[Instance, ...] = ()
    edges: tuple[Instance, ...] = ()
    counted: tuple[Instance, ...] = ()
    pools: tuple[PoolCase, ...] = ()

    def seed_of(self, *purpose: object) -> int:
        """A seed for one purpose, with room below 2**31 for those that follow it."""
        return int(random.Random(repr((self.seed, *purpose))).random() * 2**30)

    def targets(self, instance: Instance) -> list[int]:
        """Every row, or those at the ends and at the limits of small integers, and some others."""
        rows = instance.rows
        if rows <= _EVERY_TARGET:
            return list(range(rows))
        draw = random.Random(self.seed)
        chosen = {0, 1, 63, 64, 127, 128, 255, 256, 257, rows - 2, rows - 1}
        chosen |= {int(draw.random() * rows) for _ in range(8)}
        return sorted(row for row in chosen if row < rows)


@lru_cache(maxsize=16)
def plan_for(role: Role, seed: int, *, full: bool = False) -> Plan:
    """The built-in instances. ``full`` draws five times as many."""
    from . import generated

    scale = 5 if full else 1
    counted = tuple(hard.counted(role))
    if role.is_strategy:
        pools = hard.pools() + generated.pools(count=60 * scale, seed=seed)
        return Plan(seed, counted=counted, pools=tuple(pools))
    drawn = generated.instances(role, count=(30 if role.probabilistic else 120) * scale, seed=seed)
    edges = hard.edges(role) if role.probabilistic else []
    return Plan(seed, (*drawn, *hard.wide(role)), tuple(edges), counted)


def with_table(plan: Plan, role: Role, name: str, problem: Problem) -> Plan:
    """The plan with a user's table too, dressed as the role needs."""
    rows, points = problem.table.shape
    if rows > MAX_TABLE_ROWS or points > MAX_TABLE_POINTS:
        raise InputError(
            f"{name} has {rows:,} rows and {points:,} points, but the gate takes at most "
            f"{MAX_TABLE_ROWS:,} and {MAX_TABLE_POINTS:,}"
        )
    if role.name != "identify" and problem.outcomes > 2:
        raise InputError(f"{name} has more than two outcomes, which only the role identify takes")
    if role.name != "ec2":
        problem = _merged(problem, priors=role.name in ("gbs", "noisy"))
    instance, tenth = Instance(name, problem), Fraction(1, 10)
    if role.name == "noisy":
        instance = replace(instance, flip_rate=tenth, delta=hard.DELTA)
    elif role.probabilistic:
        law = tuple(1 - tenth if cell else tenth for cell in problem.table[-1].tolist())
        instance = replace(instance, law=law, epsilon=tenth, delta=hard.DELTA)
    return replace(plan, swept=(*plan.swept, instance), counted=(*plan.counted, instance))


def _merged(problem: Problem, *, priors: bool) -> Problem:
    codes = row_codes(problem.table)
    weights = [Fraction(0)] * (codes.max() + 1)
    for code, weight in zip(codes.tolist(), problem.exact_prior, strict=True):
        weights[code] += weight
    first = np.unique(codes, return_index=True)[1]
    return Problem(problem.table[first], prior=weights if priors else None)
