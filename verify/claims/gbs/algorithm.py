"""Generalized binary search itself: §3.1 and §3.4 of Jamieson (2018)."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any

from ....algorithms.families import family_b, thresholds
from ....algorithms.learners.gbs import gbs_choices, gbs_steps
from ....algorithms.learners.shared.greedy import GreedyStep, first_survivor, greedy_steps
from ....algorithms.optimal import optimal_tree
from ....algorithms.oracles import Oracle, target_oracle
from ....algorithms.problem import Problem
from ...evidence.vocabulary import (
    Claim,
    Control,
    Erratum,
    Evidence,
    Scope,
    all_of,
    for_all,
    for_each,
    for_examples,
)
from ..common.all_classes import shrink_rates
from ..common.greedy import (
    Choices,
    greedy_depth,
    greedy_depths,
    least_even,
    mass,
    plan_cost,
    restricted,
    sides,
)
from ..works import jamieson

TURNED_ROUND = "the argmin turned round"


def _problems(scope: Scope) -> Any:
    from ....algorithms.strategies import problems

    rows, points = scope.pick((10, 7), full=(16, 10))
    return {"problem": problems(max_rows=rows, max_points=points, distinct=True)}


def _drawn(scope: Scope) -> str:
    return "tables of up to {} rows by {} points, with priors".format(
        *scope.pick((10, 7), full=(16, 10))
    )


def _lean(problem: Problem, rows: tuple[int, ...], point: int) -> Fraction:
    """|Σ P(h)h(x)|, which line 3 of Algorithm 1 minimises."""
    negative, positive = sides(problem, rows, point)
    return abs(mass(problem, positive) - mass(problem, negative))


def _correct(steps: Callable[[Problem, Oracle], Iterator[GreedyStep]] = gbs_steps) -> Evidence:
    def faults(problem: Problem) -> dict[str, int]:
        everyone, points = tuple(range(len(problem.table))), range(problem.table.shape[1])
        missed, queries = 0, set()
        for target in everyone:
            taken = list(steps(problem, target_oracle(problem, target)))
            missed += first_survivor(taken) != target
            rows = everyone
            for step in taken:
                queries.add((rows, step.point))
                rows = sides(problem, rows, step.point)[problem.table[target, step.point]]
        uneven = sum(
            _lean(problem, rows, point) > min(_lean(problem, rows, other) for other in points)
            for rows, point in queries
        )
        return {"missed_targets": missed, "uneven_queries": uneven}

    statement = "missed_targets = 0 and uneven_queries = 0"
    fixed = {"problem": [thresholds(3), family_b(4)]}
    return all_of(
        for_each(statement, fixed, measure=faults, over="thresholds, and family B"),
        for_examples(statement, _problems, measure=faults, over=_drawn, count=150),
    )


CORRECT = Claim(
    "gbs.correct",
    "GBS finds every target, and each of its queries minimises |Σ P(h)h(x)| over the survivors.",
    _correct(),
    source=jamieson("Algorithm 1"),
    control=Control(
        TURNED_ROUND, _correct(partial(greedy_steps, best_points=least_even, ties="lowest"))
    ),
)


def _binary_search(choices: Choices = gbs_choices) -> Evidence:
    def depths(m: int) -> dict[str, Fraction]:
        least, most = greedy_depth(thresholds(m), choices, worst=True)
        return {"best_ties": least, "worst_ties": most}

    return for_each(
        "best_ties = worst_ties and 2^(worst_ties - 1) < m + 1 <= 2^worst_ties",
        lambda scope: {"m": range(1, scope.pick(64, full=160) + 1)},
        measure=depths,
        over=lambda scope: f"m from 1 to {scope.pick(64, full=160)}, and every tie-break",
    )


THRESHOLDS = Claim(
    "gbs.thresholds",
    "On thresholds over m points, the deepest leaf of GBS is at ⌈log₂(m + 1)⌉, however ties fall.",
    _binary_search(),
    source=jamieson("Binary search"),
    control=Control(TURNED_ROUND, _binary_search(least_even)),
)


def _rule(side: str = "min") -> Evidence:
    evener, heavier = "abs(a - b) <= abs(c - d)", f"{side}(a, b) >= {side}(c, d)"
    shrinks_more = "2*a*b/(a + b) >= 2*c*d/(c + d)"
    return for_all(
        f"({evener} implies {heavier}) and ({heavier} implies {shrinks_more})"
        f" and ({shrinks_more} implies {evener})",
        given=["a >= 0", "b >= 0", "c >= 0", "d >= 0", "a + b = c + d", "a + b > 0"],
    )


RULE = Claim(
    "gbs.rule",
    "Let one query split the survivors into masses a and b, and another into c and d. The first "
    "has the smaller |Σ P(h)h(x)| = |a − b| just when its lighter side is the heavier one, and "
    "just when it shrinks them more. So the three greedy rules pick the same queries.",
    _rule(),
    source=jamieson("Algorithm 1"),
    control=Control("the heavier side for the lighter", _rule("max")),
)


def _printed_bound() -> Any:
    from ....symbolic.bounds import BOUNDS

    return BOUNDS["gbs"].formula


def label_bound(choices: Choices = gbs_choices, bound: str = "bound") -> Evidence:
    def subtrees(problem: Problem) -> Iterator[dict[str, Any]]:
        for rows, depth in greedy_depths(problem, choices).items():
            below = restricted(problem, rows)
            figures = {"opt": optimal_tree(below).lower, "p_min": min(below.exact_prior)}
            yield {"problem": problem, "subtree": rows, "greedy": depth.most, **figures}

    def hard() -> Iterator[dict[str, Any]]:
        yield from subtrees(thresholds(40).replace(prior=[1000] + [1] * 40))
        yield from subtrees(family_b(20))

    statement, where = f"greedy <= {bound}", {"bound": _printed_bound}

    def on_every_subtree(problem: Problem) -> Evidence:
        return for_each(statement, subtrees(problem), where=where, over="its subtrees")

    return all_of(
        for_each(statement, hard, where=where, over="skewed thresholds, and family B at n = 20"),
        for_examples(on_every_subtree, _problems, over=_drawn),
    )


LABEL_BOUND = Claim(
    "gbs.label-bound",
    "On every subtree S of every greedy tree, the expected depth is at most "
    "4·OPT(S)·ln(P(S)/min P(h)), where OPT(S) is the exact optimum for S.",
    label_bound(),
    source=jamieson("Lemma 2"),
    control=Control("a third of the bound", label_bound(bound="bound/3")),
    note="The constant 4 is not tight: greedy reaches 36% of the bound, on two equal rows, so half "
    "the bound would pass too.",
)


def _greedy_and_plan(n: int) -> dict[str, Any]:
    problem = family_b(n)
    order = [0, 1, n, n + 1, *range(n - 1, 1, -1)]  # A, B, the last C, X, the other Cs downwards
    return {
        "size": len(problem.table),
        "greedy": greedy_depth(problem).least,
        "plan": plan_cost(problem, order),
    }


LOG_BOUND = Claim(
    "gbs.log-bound.as-printed",
    "Under any prior, GBS asks at most log₂(size) times as many queries as any other plan.",
    for_each(
        "greedy <= log2(size)*plan",
        {"n": [35]},
        measure=_greedy_and_plan,
        over="family B at n = 35",
    ),
    source=jamieson("Algorithm 1"),
    expected="refuted",
    erratum=Erratum(
        grade="result",
        printed="The number of queries that GBS needs is at most (log |Ĥ|)·OPT, for any prior P.",
        consequence="It fails for skewed priors, in base 2 and so in base e. Lemma 2 gives "
        "4 ln(1/p_min)·OPT for any prior, and gbs.log-bound.whole sharpens that to "
        "log₂(1/p_min)·OPT. So the printed bound holds in base 2 when the prior is uniform, as "
        "§3.3 assumes.",
        repair="gbs.label-bound",
    ),
    note="Family B is our construction. Its 71 rows are h₀, of mass ½ and negative everywhere, and "
    "35 pairs (a, b) of masses about ¼, ⅛, …. Test A fires on each a, B on each b, and each of "
    "C₃₄, …, C₁ on one pair; C₃₄ also fires on the last, tiny pair, which X picks out. The next C "
    "always just outweighs A and B, so greedy asks h₀ all 34: 17 queries on average, and 1.75 more "
    "for the pairs. The plan asks A, then B, so h₀ takes 2, an a takes under 3.5 and a b under "
    "4.5: under 3 in all. And 3·log₂ 71 < 18.45.",
)


def _shrinking(problem: Problem) -> dict[str, Any]:
    everyone, points = tuple(range(len(problem.table))), range(problem.table.shape[1])
    groups = [group for size in everyone[1:] for group in combinations(everyone, size + 1)]
    return {
        "size": len(everyone),
        "lean": max(
            min(_lean(problem, group, x) for x in points) / mass(problem, group) for group in groups
        ),
        "kept": min(max(map(len, sides(problem, everyone, x))) for x in points),
        "depth": greedy_depth(problem, worst=True).least,
    }


SHRINK_RATE_PRINTED = Claim(
    "gbs.shrink-rate.as-printed",
    "If every set S of two rows or more has a point with |Σ h(x)|/|S| < c < 1, then a query keeps "
    "at most c·|S| rows, and GBS ends within log₂(size)/log₂(c) queries.",
    for_each(
        "lean < c < 1 implies kept <= c*size and depth <= log2(size)/log2(c)",
        [{"problem": thresholds(2), "c": Fraction(1, 2)}],
        measure=_shrinking,
        over="thresholds over 2 points",
    ),
    source=jamieson("Algorithm 1"),
    expected="refuted",
    erratum=Erratum(
        grade="remark",
        printed="The reading that exchanges the two quantifiers, over S of two rows or more: if "
        "max over S of min over x of |Σ h(x)|/|S| is below some c < 1, then |Sₜ| ≤ c·|Sₜ₋₁|, and "
        "t ≤ log |Ĥ|/log₂ c.",
        consequence="The printed order, min over x of max over S, gives 1 for every class, from "
        "any S of one row. So the printed condition never holds, and the text says nothing false. "
        "Under this reading it can hold, and then both conclusions fail. With (1 + c)/2 for c, and "
        "the sign of the logarithm turned, the number of queries is logarithmic as intended.",
        repair="gbs.shrink-rate",
    ),
    note="The rows are ++, −+ and −−. Any two are split evenly, and all three as 2 against 1, so "
    "the lean is ⅓, below c = ½. Either query can keep 2 rows, which is more than ½·3. The bound "
    "on the queries is log₂ 3/log₂ ½ = −1.58, and 2 are needed.",
)


def _shrink_rate(factor: str = "(1 + c)/2") -> Evidence:
    return for_each(
        "kept <= factor*size and size*factor^(depth - 1) > 1 and c <= 1 - 2/size",
        lambda: shrink_rates(4),
        where={"factor": factor},
        over="every class of two rows or more on 4 points, and every tie-break",
    )


SHRINK_RATE = Claim(
    "gbs.shrink-rate",
    "Let c be the greatest, over sets S of two rows or more, of the least |Σ h(x)|/|S|. Under a "
    "uniform prior a greedy query keeps at most (1 + c)/2 of the rows, the depth is at most "
    "⌈ln(size)/ln(2/(1 + c))⌉, and c ≤ 1 − 2/size.",
    _shrink_rate(),
    source=jamieson("Algorithm 1"),
    control=Control("the printed factor c", _shrink_rate("c")),
    note="The bound on the depth is checked in its form without logarithms.",
)
