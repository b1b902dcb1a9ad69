"""What the roles of ``learn(problem, oracle)`` share."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from ....algorithms.errors import InputError, whole
from ....algorithms.problem import Problem, row_codes
from ..cases.learner import LearnerCase, TableInstance, given, read_instance
from ..checks.optimum_and_random import OptimumAndRandom, optimum_and_random
from ..checks.plan import Plan
from ._role import Role

MAX_TABLE_ROWS = MAX_TABLE_POINTS = 1000
GENERATED = "a generated instance"

_REPEATED = 16
"""How many of the small cases are repeated, beside one of each large instance."""


class LearnerRole(Role[TableInstance]):
    """A role whose instances are tables."""

    case = LearnerCase
    keywords = ("rng", "seed", "epsilon", "delta", "flip_rate")
    takes_tables = True
    binary = True
    distinct_rows = True
    generated = 120
    """How many small instances Hypothesis draws."""
    needs: tuple[str, ...] = ()
    """What an instance holds beside its problem."""

    @abstractmethod
    def generate(self, pick: Any, table: list[list[int]]) -> TableInstance:
        """A small instance on this table. ``pick`` draws from a Hypothesis strategy."""

    @abstractmethod
    def wide(self) -> list[TableInstance]:
        """Fixed instances: large or skewed enough to show the faults that tiny tables hide."""

    def edges(self) -> list[TableInstance]:
        """See `Plan.edges`."""
        return []

    @abstractmethod
    def counted(self) -> list[TableInstance]:
        """See `Plan.counted`."""

    @abstractmethod
    def dressed(self, name: str, problem: Problem) -> TableInstance:
        """A user's table as an instance."""

    def plan(self, seed: int, scale: int) -> Plan[TableInstance]:
        from hypothesis import strategies as st

        from ....algorithms.strategies import tables
        from ...evidence.examples import draw

        small = tables(min_rows=2, max_rows=8, max_points=6, distinct=self.distinct_rows)
        instances = st.composite(lambda pick: self.generate(pick, pick(small)))
        drawn = draw(instances(), count=self.generated * scale, seed=seed)
        drawn.sort(key=lambda instance: instance.problem.table.size)
        return Plan(seed, (*drawn, *self.wide()), tuple(self.edges()), tuple(self.counted()))

    def with_table(self, plan: Plan[Any], name: str, problem: Problem) -> Plan[TableInstance]:
        rows, points = problem.table.shape
        if rows > MAX_TABLE_ROWS or points > MAX_TABLE_POINTS:
            raise InputError(
                f"{name} has {rows:,} rows and {points:,} points, but the gate takes at most "
                f"{MAX_TABLE_ROWS:,} and {MAX_TABLE_POINTS:,}"
            )
        if self.binary and problem.outcomes > 2:
            raise InputError(
                f"{name} has more than two outcomes, which only the role identify takes"
            )
        instance = self.dressed(name, problem)
        return replace(plan, swept=(*plan.swept, instance), counted=(*plan.counted, instance))

    def read_instance(self, values: Mapping[str, Any]) -> TableInstance:
        instance = read_instance(values, self.needs)
        if self.binary:
            instance.problem.require_binary(f"the role {self.name}")
        return instance

    def read_case(self, values: Mapping[str, Any]) -> LearnerCase:
        instance = self.read_instance(values["instance"])
        target = None if instance.law else whole("target", values["target"], most=instance.rows - 1)
        return instance.sampled(0, target)

    def repeats(self, plan: Plan[TableInstance]) -> Sequence[LearnerCase]:
        """Each small case is followed by twins that a careless cache would take for it."""
        small = [instance for instance in plan.swept if 4 <= instance.rows <= 8 >= instance.points]
        large = [instance for instance in plan.swept if max(instance.rows, instance.points) > 8]
        cases = []
        for index, instance in enumerate(small[-_REPEATED:]):
            cases += [twin.sampled(index % 3) for twin in _twins(instance)]
        return cases + [instance.sampled(plan.seed_of("repeat")) for instance in large]

    def optimum_and_random(self, instance: TableInstance) -> OptimumAndRandom:
        return optimum_and_random(instance)


def some_weights(pick: Any, count: int, *, least: int = 1) -> Any:
    """Uneven, yet never so close that a subject in floats could take two scores for a tie."""
    from hypothesis import strategies as st

    kinds = (st.integers(least, 4), st.integers(1, 100), st.sampled_from([1, 10, 999, 1000]))
    lists = [st.lists(kind, min_size=count, max_size=count) for kind in kinds]
    return pick(st.one_of(*lists, st.just([1] * count)).filter(any))


def one_of(pick: Any, *values: Any) -> Any:
    """A draw among the values."""
    from hypothesis import strategies as st

    return pick(st.sampled_from(values))


def merged(problem: Problem, *, priors: bool) -> Problem:
    """The distinct rows, with or without their weights."""
    codes = row_codes(problem.table)
    weights = [Fraction(0)] * (codes.max() + 1)
    for code, weight in zip(codes.tolist(), problem.exact_prior, strict=True):
        weights[code] += weight
    first = np.unique(codes, return_index=True)[1]
    return Problem(problem.table[first], prior=weights if priors else None)


def _twins(instance: TableInstance) -> list[TableInstance]:
    """The instance; its table with other weights or labels; and its shape with another table."""
    problem = instance.problem
    parts = given(problem)
    reversed_weights = {name: parts[name][::-1] for name in parts if name != "classes"}
    law = instance.law and tuple(1 - chance for chance in instance.law)
    mirrored = type(problem)(problem.table[:, ::-1], vc_dimension=None, **parts)
    return [
        instance,
        replace(instance, problem=problem.replace(**reversed_weights), law=law),
        replace(instance, problem=mirrored),
    ]
