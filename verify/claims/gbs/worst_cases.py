"""Where search is slow, and where greedy is: Propositions 2 to 4 of Jamieson (2018).

The notes state these without their examples. The three constructions here are ours.
"""

from fractions import Fraction
from functools import cache
from typing import Any

from ....algorithms.families import family_b, grid, subsets
from ....algorithms.optimal import optimal_tree
from ....algorithms.problem import Problem, vc_dimension
from ....algorithms.trees import gbs_tree, tree_cost
from ...evidence.vocabulary import Claim, Control, Evidence, all_of, for_all, for_each, reduction
from ..common.all_classes import furthest_from_optimal
from ..common.greedy import greedy_depth, plan_cost
from ..works import jamieson


def _subset_cost(m: str, d: str) -> str:
    return f"({m} - ({d})/({m} - ({d}) + 1) - ({m} - ({d}))/({d} + 1))"


def _solved_subsets(m: int, d: int) -> dict[str, Any]:
    problem = subsets(m, d)
    return {"optimum": optimal_tree(problem).upper, "dimension": vc_dimension(problem.table)[0]}


def _proposition_2(share: str = "2/3") -> Evidence:
    cost = _subset_cost("m", "d")
    return all_of(
        for_all(
            f"{_subset_cost('m', '0')} = 0 and {_subset_cost('m', 'm')} = 0",
            given="m >= 0",
            title="one row needs no query",
        ),
        for_all(
            f"{cost} = 1 + d/m*{_subset_cost('m - 1', 'd - 1')}"
            f" + (m - d)/m*{_subset_cost('m - 1', 'd')}",
            given="1 <= d <= m - 1",
            title="one query",
        ),
        for_all(f"{cost} >= {share}*m >= m/8", given=["d >= 2", "m >= 2*d"], title="the bound"),
        reduction(
            "all queries on subsets are alike",
            "A new point is in the target with chance d/m, and leaves the (d − 1)-subsets or the "
            "d-subsets of m − 1 points, uniformly. So the optimum obeys that recurrence. Any d "
            "points are shattered when m ≥ 2d, and no row is positive on d + 1.",
            compare=for_each(
                f"optimum = {cost} and dimension = d",
                lambda scope: (
                    {"m": m, "d": d}
                    for m in range(4, scope.pick(8, full=10) + 1)
                    for d in range(2, m // 2 + 1)
                ),
                measure=_solved_subsets,
                over=lambda scope: f"the exact optimum for m up to {scope.pick(8, full=10)}",
            ),
        ),
    )


PROPOSITION_2 = Claim(
    "gbs.proposition-2",
    "For d ≥ 2 and m ≥ 2d, the d-subsets of m points have VC dimension d, and under a uniform "
    "prior the best tree has expected depth m − d/(m − d + 1) − (m − d)/(d + 1) ≥ 2m/3 ≥ m/8. "
    "The ends and the step of the recurrence are checked one by one, as is the bound. That the "
    "optimum obeys the recurrence, and the VC dimension, are a reduction.",
    _proposition_2(),
    source=jamieson("Proposition 2"),
    control=Control("0.67 for ⅔", _proposition_2("0.67")),
    note="The construction is ours.",
)


def _grid_by_recurrence(k: int, b: int) -> dict[str, Any]:
    @cache
    def decoy_depths(size: int) -> int:
        """The summed depth of ``size`` values of r among the decoys."""
        first = size // k + 1
        return 0 if size == 1 else size + decoy_depths(first) + decoy_depths(size - first)

    scan = Fraction((k - 1) * (k + 2), 2 * k)  # to find one of k columns by asking each in turn
    greedy = scan + Fraction(decoy_depths(2**b), 2**b)
    return {"n": k * 2**b, "greedy": greedy, "optimal": scan + b}


def _grid_by_table(k: int, b: int) -> dict[str, Any]:
    problem = grid(k, b)
    return {
        **_grid_by_recurrence(k, b),
        "gbs_tree": tree_cost(problem, gbs_tree(problem)).expected,
        "plan": plan_cost(problem, range(k + k * b)),  # the columns, then the bits
    }


def _proposition_3(constant: str = "1/3") -> Evidence:
    return all_of(
        for_each(
            f"optimal <= 3/2*log2(n) and greedy >= {constant}*optimal*log2(n)/log2(log2(n))",
            lambda scope: {"k": range(4, scope.pick(16, full=24) + 1)},
            measure=lambda k: _grid_by_recurrence(k, k),
            over=lambda scope: f"n = k·2^k rows, for k from 4 to {scope.pick(16, full=24)}",
            record=True,
        ),
        reduction(
            "greedy follows the decoys",
            "The decoy of the surviving range has more than 1/k of the rows on each side. No test "
            "of a column or a bit does, and no later decoy has more. So greedy finds r by decoys "
            "and then scans the columns, which gives its cost as a recurrence.",
            compare=for_each(
                "gbs_tree = greedy and plan = optimal",
                lambda scope: {"k": range(4, scope.pick(7, full=9)), "b": range(1, 7)},
                measure=_grid_by_table,
                over=lambda scope: (
                    f"whole trees, for k up to {scope.pick(6, full=8)} and b up to 6"
                ),
            ),
        ),
    )


PROPOSITION_3 = Claim(
    "gbs.proposition-3",
    "A finite form of Proposition 3. On the grid of n = k·2^k equally likely rows, some tree has "
    "expected depth q ≤ (3/2)·log₂ n, and GBS with ties to the lowest point takes at least "
    "q·log₂ n/(3·log₂ log₂ n).",
    _proposition_3(),
    source=jamieson("Proposition 3"),
    control=Control("½ for ⅓", _proposition_3("1/2")),
    note="The construction is ours, and covers only those n. The value named “optimal” is q, the "
    "cost of scanning for the column and then reading its bits, which bounds the optimum above.",
)


def _skewed(n: int) -> dict[str, Any]:
    problem = family_b(n)
    return {
        "size": len(problem.table),
        "heaviest": max(problem.exact_prior),
        "lightest": min(problem.exact_prior),
        "optimal": optimal_tree(problem).upper,
        "greedy": greedy_depth(problem).least,
    }


def _proposition_4(depth: str = "3") -> Evidence:
    return for_each(
        "size = 2*n + 1 and heaviest = 1/2 and lightest = 1/2^(n + 1)"
        f" and optimal < {depth} and greedy >= n/2",
        lambda scope: {"n": range(2, scope.pick(40, full=80) + 1)},
        measure=_skewed,
        over=lambda scope: f"n from 2 to {scope.pick(40, full=80)}, and every tie-break",
        record=True,
    )


PROPOSITION_4 = Claim(
    "gbs.proposition-4",
    "Family B has 2n + 1 rows with masses from ½ down to 1/2^(n + 1). The optimal tree has "
    "expected depth below 3, and every greedy tree at least n/2.",
    _proposition_4(),
    source=jamieson("Proposition 4"),
    control=Control("2.9 for 3", _proposition_4("2.9")),
    note="The construction is ours.",
)


@cache
def _worst_table(rows: int) -> dict[str, Any]:
    # Five rows have 15 different tests, so up to there every table is covered.
    count, ratio, table = furthest_from_optimal(rows, most_tests=15 if rows <= 5 else 6)
    problem = Problem(table)
    return {
        "tables": count,
        "worst_ratio": ratio,
        "worst_table": problem,
        "greedy": greedy_depth(problem).most,
        "optimal": optimal_tree(problem).upper,
    }


def _worst_ratio(at_six: str = "17/16") -> Evidence:
    return for_each(
        f"worst_ratio = ite(rows <= 5, 1, {at_six}) and greedy = worst_ratio*optimal",
        {"rows": range(2, 7)},
        measure=_worst_table,
        over="every table of 2 to 5 distinct rows, and of 6 rows with at most 6 tests, under every "
        "tie-break; each size is one case, whose worst table is replayed with the learner",
        record=True,
    )


WORST_RATIO = Claim(
    "gbs.worst-ratio",
    "Under a uniform prior, greedy is optimal on up to 5 rows. On 6 rows with at most 6 tests, its "
    "worst ties cost at most 17/16 of the optimum, and on some table exactly that.",
    _worst_ratio(),
    source=jamieson("Proposition 3"),
    control=Control("optimal on 6 rows too", _worst_ratio("1")),
    note="Let four tests fire on the rows {0, 1}, {1, 2}, {0, 3} and {4}, out of 0 to 5. The first "
    "three tie. Starting with the first, the depths add up to 17; with the second, to 16.",
)
