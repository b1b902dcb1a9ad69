"""The error rate of each row, when point x is labelled 1 with chance ``law[x]``."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from ..errors import bad, exact
from ..problem import Floats, Problem, integer_weights


def error_rates(problem: Problem, law: Any) -> Floats:
    """er(h) for each row h, under the problem's marginal. The least is the noise rate ν.

    >>> error_rates(Problem([[0, 0], [0, 1]]), [0.25, 1]).tolist()
    [0.625, 0.125]
    """
    return np.array([float(rate) for rate in exact_error_rates(problem, law)])


def exact_error_rates(problem: Problem, law: Any) -> tuple[Fraction, ...]:
    """`error_rates` in fractions."""
    problem.require_binary("error rates")
    chances = _chances(law, problem.table.shape[1])
    masses = integer_weights(problem.exact_marginal)
    unit = math.lcm(*{chance.denominator for chance in chances})
    ones = [m * c.numerator * (unit // c.denominator) for m, c in zip(masses, chances, strict=True)]
    # The all-negative row misses every 1. Being positive at x trades x's 1s for its 0s.
    all_negative, scale = sum(ones), sum(masses) * unit
    trades = [mass * unit - 2 * one for mass, one in zip(masses, ones, strict=True)]
    scaled = np.array(trades, dtype=np.int64 if scale.bit_length() < 64 else object)
    return tuple(Fraction(all_negative + int(row.dot(scaled)), scale) for row in problem.table)


def _chances(law: Any, points: int) -> list[Fraction]:
    entries = law.tolist() if isinstance(law, np.ndarray) else law
    if not isinstance(entries, list | tuple) or len(entries) != points:
        raise bad("law", law, f"a sequence of {points} chances, one for each point")
    chances = [exact(f"law[{point}]", entry) for point, entry in enumerate(entries)]
    for point, chance in enumerate(chances):
        if not 0 <= chance.numerator <= chance.denominator:
            raise bad(f"law[{point}]", entries[point], "from 0 to 1")
    return chances
