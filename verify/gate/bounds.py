"""The label bounds that the roles gbs and a2 promise, on one instance."""

import math
from fractions import Fraction

from ...algorithms.problem import Problem
from .cases import Instance
from .scores import error_rates

OPTIMUM_SECONDS = 5
"""How long an optimal tree is sought. Only a user's own table needs that long."""


def a2_bound(instance: Instance) -> int:
    """Theorem 2 of Hanneke (2007), with its constants."""
    from ...algorithms.disagreement import disagreement_coefficient
    from ...symbolic.bounds import a2_label_bound

    assert instance.epsilon is not None
    nu = min(error_rates(instance))
    return a2_label_bound(
        theta=disagreement_coefficient(instance.problem, nu + instance.epsilon).theta,
        epsilon=instance.epsilon,
        delta=instance.delta,
        nu=nu,
        dimension=instance.problem.vc_dimension,
    )


def exceeded_gbs_bound(problem: Problem, mean: Fraction) -> float | None:
    """4 ln(1/p_min)·OPT, if ``mean`` labels are surely more than that."""
    prior = problem.prior.tolist()
    # OPT is at least the entropy, which settles nearly every instance without a search.
    entropy = -sum(chance * math.log2(chance) for chance in prior)
    if mean <= -4 * math.log(min(prior)) * max(entropy, 1) * (1 - 1e-9):
        return None
    from ...algorithms.optimal import optimal_tree
    from ...symbolic.bounds import gbs_bound

    optimum = optimal_tree(problem, time_limit=OPTIMUM_SECONDS).upper
    bound = gbs_bound(p_min=min(problem.exact_prior), opt=optimum)
    return float(bound) if bound < mean else None
