"""Appendix A's construction: N light points that are informative, and N heavy ones."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from ....algorithms.appendix_a import rare_points
from ....algorithms.learners.appendix_a import rare_point_search
from ....algorithms.measures.disagreement import disagreement_coefficient
from ....algorithms.oracles import target_oracle
from ....algorithms.problem import Problem, integer_weights
from ...evidence.vocabulary import Claim, Control, Evidence, Scope, for_all, for_each
from ..works import hanneke

MASSES = {"light": "epsilon/(4*N)", "heavy": "(1 - epsilon/4)/N"}
SETTING = ("0 < epsilon < 1/4", "N = floor(1/(2*epsilon))")


@lru_cache(maxsize=1)
def problem_of(N: int) -> Problem:
    """The construction at the largest ε that has N pairs of points."""
    return rare_points(Fraction(1, 2 * N))


def _masses(least: str = "3/2") -> Evidence:
    return for_all(
        f"N*light + N*heavy = 1 and {least}*epsilon < heavy <= 4*epsilon "
        "and epsilon^2/2 <= light <= epsilon^2",
        given=SETTING,
        where=MASSES,
    )


BOUNDS_ON_MASSES = Claim(
    "appendix-a.masses",
    "For every ε < 1/4 and N = ⌊1/(2ε)⌋ the masses sum to 1, a heavy point has more than 3ε/2 "
    "and at most 4ε, and a light one has from ε²/2 to ε².",
    _masses(),
    source=hanneke("Construction"),
    control=Control("2ε for 3ε/2", _masses("2")),
)


def _coefficient(epsilon: Fraction) -> dict[str, Any]:
    problem, restricted = rare_points(epsilon), rare_points(epsilon, restricted=True)
    return {
        "N": len(problem.table) - 1,
        "light": problem.exact_marginal[0],
        "heavy": problem.exact_marginal[-1],
        "theta": disagreement_coefficient(problem, epsilon).theta,
        "restricted_theta": disagreement_coefficient(restricted, epsilon).theta,
    }


def _theta(formula: str = "1/(heavy + epsilon/4)") -> Evidence:
    return for_each(
        f"theta = {formula} and 1/(4*epsilon) <= theta <= 1/epsilon "
        "and 1/(8*epsilon) <= restricted_theta <= 1/epsilon",
        lambda scope: {"epsilon": [Fraction(1, k) for k in range(4, scope.pick(64, 200) + 1)]},
        measure=_coefficient,
        over=lambda scope: f"ε = 1/4, 1/5, …, 1/{scope.pick(64, 200)}",
        record=True,
    )


THETA = Claim(
    "appendix-a.theta",
    "Without noise θ = 1/(D(−x) + ε/4), which lies between 1/(4ε) and 1/ε. On C_ε, which "
    "lacks the all-negative concept, θ lies between 1/(8ε) and 1/ε.",
    _theta(),
    source=hanneke("Closing remark"),
    control=Control("no ε/4 for the light points", _theta("1/heavy")),
)


def _every_target(N: int) -> dict[str, int]:
    problem = problem_of(N)
    wrong = labels = 0
    for target in range(N + 1):
        oracle = target_oracle(problem, target)
        wrong += rare_point_search(problem, oracle) != target
        labels = max(labels, oracle.labels)
    return {"wrong": wrong, "labels": labels, "log2_N_rounded_up": (N - 1).bit_length()}


def _realizable(extra: int = 1) -> Evidence:
    return for_each(
        f"wrong = 0 and labels <= {extra} + log2_N_rounded_up",
        lambda scope: {"N": range(2, scope.pick(300, full=600) + 1)},
        measure=_every_target,
        over=lambda scope: f"every target, 2 ≤ N ≤ {scope.pick(300, full=600)}",
    )


REALIZABLE = Claim(
    "appendix-a.realizable",
    "Without noise, binary search among the light points finds every target in at most "
    "1 + ⌈log₂ N⌉ queries. That is the finite form of O(log 1/ε).",
    _realizable(),
    source=hanneke("Theorem 5"),
    control=Control("one query fewer", _realizable(0)),
    note="The pool holds every light point, so the unlabelled sample that finds them is not drawn.",
)


def _splitting(share: Fraction = Fraction(1, 2)) -> Evidence:
    def cases(scope: Scope) -> Iterator[dict[str, Any]]:
        for pairs in range(2, scope.pick(5, full=6) + 1):
            # The two ends of the range of ε that has this N.
            for epsilon in (Fraction(1, 2 * pairs), Fraction(100, 200 * pairs + 199)):
                yield {"N": pairs, "epsilon": epsilon, "rho": share}

    return for_each(
        "splitting_mass >= epsilon^2/2",
        cases,
        measure=_hardest_edges,
        over=lambda scope: f"every set of edges, N ≤ {scope.pick(5, full=6)}, two values of ε each",
    )


def _hardest_edges(epsilon: Fraction, rho: Fraction) -> dict[str, Any]:
    """The set of edges with the least mass of points that ρ-split it. A set is a mask of bits."""
    problem = rare_points(epsilon)
    edges = list(zip(*np.triu_indices(len(problem.table), 1), strict=True))
    sets = np.arange(1, 2 ** len(edges))
    weights = integer_weights(problem.exact_marginal)
    mass = np.zeros_like(sets)
    for labels, weight in zip(problem.table.T, weights, strict=True):
        kept = [
            sum(1 << bit for bit, (g, h) in enumerate(edges) if labels[g] == labels[h] == answer)
            for answer in (0, 1)
        ]
        most = np.maximum(*(np.bitwise_count(sets & mask) for mask in kept)).astype(np.int64)
        size = np.bitwise_count(sets).astype(np.int64)
        mass += weight * (rho.denominator * (size - most) >= rho.numerator * size)
    hardest = int(sets[mass.argmin()])
    return {
        "edges": [(int(g) + 1, int(h) + 1) for i, (g, h) in enumerate(edges) if hardest >> i & 1],
        "splitting_mass": Fraction(int(mass.min()), sum(weights)),
    }


SPLITTING = Claim(
    "appendix-a.splitting",
    "For every set of edges between concepts, points of mass at least ε²/2 cut half of the "
    "edges or more, whatever their label. So the splitting index is at least 1/2 at τ = ε²/2.",
    _splitting(),
    source=hanneke("Splitting index"),
    control=Control("3/4 for 1/2", _splitting(Fraction(3, 4))),
    note="The text's O(1) means Ω(1): a large index is what makes realizable learning easy.",
)
