"""Exact disagreement rates and coefficients of a finite class, after Hanneke (2007), §4.

The distance between two rows is the mass of the points where they differ. Δ_r is the greatest
mass on which the rows of a closed ball of radius r disagree, over all centres in the class.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .errors import bad, exact
from .problem import Problem, integer_weights

Masses = NDArray[Any]


class Coefficient(NamedTuple):
    """θ = rate / radius, where ``rate`` is the disagreement of the ball around row ``centre``.

    When ``radius`` is the one asked for, θ is approached by the radii just above it.
    """

    theta: Fraction
    centre: int
    radius: Fraction
    rate: Fraction


def disagreement_rate(problem: Problem, radius: Any) -> Fraction:
    """Δ_r, for r = ``radius``.

    >>> disagreement_rate(Problem([[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]), "1/3")
    Fraction(2, 3)
    """
    reach = exact("radius", radius)
    if reach < 0:
        raise bad("radius", radius, "at least 0")
    problem.require_binary("a disagreement rate")
    weights = integer_weights(problem.exact_marginal)
    total = sum(weights)
    limit = int(min(reach, 1) * total)
    rate = max(rates[distances <= limit].max() for distances, rates in _balls(problem, weights))
    return Fraction(int(rate), total)


def disagreement_coefficient(problem: Problem, radius: Any) -> Coefficient:
    """θ, the supremum of Δ_r / r over r > ``radius`` = ν + ε, with a ball that attains it."""
    least = exact("radius", radius)
    if least <= 0:
        raise bad("radius", radius, "positive")
    problem.require_binary("a disagreement coefficient")
    weights = integer_weights(problem.exact_marginal)
    total = sum(weights)
    best = Coefficient(Fraction(0), 0, least, Fraction(0))
    for centre, (distances, rates) in enumerate(_balls(problem, weights)):
        for distance, rate in dict(zip(distances.tolist(), rates.tolist(), strict=True)).items():
            reach = max(least, Fraction(distance, total))
            if Fraction(rate, total) > best.theta * reach:
                best = Coefficient(
                    Fraction(rate, total) / reach, centre, reach, Fraction(rate, total)
                )
    return best


def _balls(problem: Problem, weights: list[int]) -> Iterator[tuple[Masses, Masses]]:
    masses = np.array(weights, dtype=np.int64 if sum(weights) < 2**62 else object)
    for centre in problem.table:
        differs = problem.table != centre
        distances = differs @ masses
        order = np.argsort(distances, kind="stable")
        yield distances[order], np.logical_or.accumulate(differs[order]) @ masses
