"""The problem of Hanneke (2007), Appendix A, whose informative points are rare."""

from fractions import Fraction
from typing import Any

import numpy as np

from .errors import bad, exact
from .problem import Problem, Table

MAX_PAIRS = 5000
"""The largest N. The table has about 2N² cells."""


def rare_points(epsilon: Any, *, restricted: bool = False) -> Problem:
    """Appendix A's class on its N = ⌊1/(2ε)⌋ light points and N heavy ones, for ε ≤ 1/4.

    Row i − 1 is h_i. Columns 0 to N − 1 are the light points 1 to N, on which the rows are
    thresholds. The rest are the heavy points −1 to −N, on which they are singletons. The last
    row, h_{N+1}, is negative everywhere, and stands for all later concepts, which agree with it
    wherever there is mass. ``restricted`` leaves it out, which gives C_ε.

    >>> problem = rare_points("1/4")
    >>> problem.table.tolist(), [str(mass) for mass in problem.exact_marginal]
    ([[1, 1, 1, 0], [0, 1, 0, 1], [0, 0, 0, 0]], ['1/32', '1/32', '15/32', '15/32'])
    """
    accuracy = exact("epsilon", epsilon)
    if not Fraction(1, 2 * MAX_PAIRS) <= accuracy <= Fraction(1, 4):
        raise bad("epsilon", epsilon, f"from 1/{2 * MAX_PAIRS} to 1/4")
    pairs = int(1 / (2 * accuracy))
    light, heavy = accuracy / (4 * pairs), (1 - accuracy / 4) / pairs
    table = rare_points_table(pairs, restricted=restricted)
    return Problem(table, marginal=[light] * pairs + [heavy] * pairs, vc_dimension=1)


def rare_points_table(pairs: int, *, restricted: bool) -> Table:
    """The labels of `rare_points`, for N = ``pairs``."""
    concept, point = np.arange(pairs + (not restricted))[:, None], np.arange(pairs)
    return np.hstack([point >= concept, point == concept]).astype(np.int8)
