"""Adaptive objectives and policies straight from their definitions, by brute force.

Nothing here shares code with the learners, so it can judge them.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

from ....algorithms.problem import Problem, integer_weights
from .greedy import mass


class Seen(NamedTuple):
    """The tests asked so far, and the rows that agree with their outcomes."""

    asked: frozenset[int]
    rows: tuple[int, ...]


Objective = Callable[[Problem, Seen], Fraction]
"""The expected value of f(A, h), given what was seen."""

Policy = Callable[[Seen, list[int]], Iterable[int]]
"""Of the tests on offer, those that a policy may ask."""


def eliminated_mass(problem: Problem, seen: Seen) -> Fraction:
    """GBS's objective."""
    return 1 - mass(problem, seen.rows)


def cut_weight(problem: Problem, seen: Seen) -> Fraction:
    """EC²'s objective: the weight of the edges that have lost an end."""
    prior = integer_weights(problem.exact_prior)
    classes, alive = problem.classes.tolist(), set(seen.rows)
    edges = (e for e in combinations(range(len(prior)), 2) if classes[e[0]] != classes[e[1]])
    return Fraction(
        sum(prior[g] * prior[h] for g, h in edges if not {g, h} <= alive), sum(prior) ** 2
    )


def any_test(seen: Seen, offered: list[int]) -> list[int]:
    """The policy that may ask anything. Its best choices are the optimum."""
    return offered


class Adaptive:
    """An objective on a problem, with the gains and policies of §4.2.2 of Jamieson (2018)."""

    def __init__(self, problem: Problem, objective: Objective) -> None:
        self.problem = problem
        self.tests = range(problem.table.shape[1])
        self.start = Seen(frozenset(), tuple(range(len(problem.table))))
        self.value = cache(lambda seen: objective(problem, seen))
        self.gain = cache(self._gain)
        self.outcomes = cache(self._outcomes)

    def _outcomes(self, seen: Seen, test: int) -> list[tuple[Fraction, Seen]]:
        parts: dict[int, list[int]] = {}
        for row in seen.rows:
            parts.setdefault(int(self.problem.table[row, test]), []).append(row)
        total = mass(self.problem, seen.rows)
        return [
            (mass(self.problem, rows) / total, Seen(seen.asked | {test}, tuple(rows)))
            for rows in parts.values()
        ]

    def _gain(self, seen: Seen, test: int) -> Fraction:
        """Equation 4."""
        expected = sum(chance * self.value(after) for chance, after in self.outcomes(seen, test))
        return expected - self.value(seen)

    def score(self, seen: Seen, test: int) -> Fraction:
        """The gain per cost."""
        return self.gain(seen, test) / self.problem.exact_costs[test]

    def greedy(self, seen: Seen, offered: list[int]) -> list[int]:
        """Equation 5, with ties to the lowest test."""
        return sorted(offered, key=lambda test: -self.score(seen, test))[:1]

    def reward(self, policy: Policy, budget: int) -> Fraction:
        """The greatest expected value that the policy reaches without overspending."""
        costs = self.problem.exact_costs

        @cache
        def reward(seen: Seen) -> Fraction:
            left = budget - sum(costs[test] for test in seen.asked)
            offered = [test for test in self._unasked(seen) if costs[test] <= left]
            options = (self._mean(reward, seen, test) for test in policy(seen, offered))
            return max(options, default=self.value(seen))

        return reward(self.start)

    def cover_cost(self, policy: Policy, goal: int) -> Fraction:
        """The least expected cost at which the policy brings the value up to ``goal``."""

        @cache
        def cost(seen: Seen) -> Fraction:
            if self.value(seen) >= goal:
                return Fraction(0)
            tests = policy(seen, self._unasked(seen))
            return min(self.problem.exact_costs[x] + self._mean(cost, seen, x) for x in tests)

        return cost(self.start)

    @cached_property
    def violations(self) -> int:
        """How often one more label lowers the value, or raises the gain of another test."""
        return sum(
            (self.value(after) < self.value(seen))
            + sum(self.gain(after, other) > self.gain(seen, other) for other in self.tests)
            for seen in self.histories()
            for test in self._unasked(seen)
            for _, after in self.outcomes(seen, test)
        )

    def histories(self) -> Iterator[Seen]:
        """Every set of tests, with every outcome that it can have."""
        level = [self.start]
        while level:
            yield from level
            level = [
                after
                for seen in level
                for test in self.tests[max(seen.asked, default=-1) + 1 :]
                for _, after in self.outcomes(seen, test)
            ]

    def _unasked(self, seen: Seen) -> list[int]:
        return [test for test in self.tests if test not in seen.asked]

    def _mean(self, of: Callable[[Seen], Fraction], seen: Seen, test: int) -> Fraction:
        return sum((chance * of(after) for chance, after in self.outcomes(seen, test)), Fraction(0))
