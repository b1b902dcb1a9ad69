"""Submodularity, and what it gives the greedy rule: §4.2.2 and §4.2.3 of Jamieson (2018)."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from math import gcd, prod
from operator import ge, le
from typing import Any

from ....algorithms.families import family_b, thresholds
from ....algorithms.optimal import optimal_tree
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
from ...language.terms import Term, conjunction, variable
from ..common import Values
from ..common.adaptive import Adaptive, Seen, any_test, cut_weight, eliminated_mass
from ..common.greedy import greedy_depth
from ..gbs.shrinkage import SHRINKAGE
from ..works import jamieson


def _definitions(at_least: Callable[[Term, Term], Term] = ge) -> Evidence:
    def f(elements: frozenset[int]) -> Term:
        return variable("f_" + ("".join(map(str, sorted(elements))) or "empty"))

    def agree(size: int) -> Evidence:
        sets = [frozenset(s) for n in range(size + 1) for s in combinations(range(size), n)]
        lattice = {
            (a, b): at_least(f(a) + f(b), f(a | b) + f(a & b))
            for a, b in combinations(sets, 2)
            if not a < b  # or else the two sides are the same
        }
        marginal = {
            (a, b, i): f(a | {i}) - f(a) >= f(b | {i}) - f(b)
            for a, b in combinations(sets, 2)
            for i in range(size)
            if a < b and i not in b
        }
        # The converse goes one set B at a time, and needs only the marginals at S and S ∪ B.
        converse = (
            for_all(
                conjunction(*(holds for (_, b), holds in lattice.items() if b == fixed)),
                given=[holds for (a, b, _), holds in marginal.items() if b == a | fixed],
            )
            for fixed in dict.fromkeys(b for _, b in lattice)
        )
        return all_of(for_all(conjunction(*marginal.values()), given=lattice.values()), *converse)

    return for_each(agree, {"size": range(2, 6)}, over="every real f on 2 to 5 elements")


DEFINITIONS = Claim(
    "submodular.definitions",
    "f(A) + f(B) ≥ f(A ∪ B) + f(A ∩ B) for all A and B exactly when no element adds more to a set "
    "than to a subset of it.",
    _definitions(),
    source=jamieson("Submodularity"),
    control=Control("≤ for ≥ in the first definition", _definitions(le)),
)


def _gbs_objective(unit: str = "1") -> Evidence:
    # Equation 4, when the survivors that say + have mass {0}, and the others {1}.
    gain = "({0}/({0} + {1})*(1 - {0}) + {1}/({0} + {1})*(1 - {1}) - (1 - ({0} + {1})))/" + unit
    gains = {"gain": gain.format("A", "B"), "later": gain.format("a", "b")}
    submodular = for_all(
        "later <= gain",
        given=["0 <= a <= A", "0 <= b <= B", "a + b > 0"],
        where=gains,
        using=SHRINKAGE,
        title="More labels leave masses a ≤ A and b ≤ B, and no greater gain",
    )
    shrinkage = for_all(
        "gain = 2*A*B/(A + B)",
        given="A + B > 0",
        where={"gain": gains["gain"]},
        title="The gain is the shrinkage",
    )
    # The squared priors on the two sides sum to s and t, so the target's is s/a or t/b on average.
    monotone = for_all(
        "1 - (a + b) <= 1 - a and 1 - (a + b) + own <= 1 - a + s/a",
        given=["a > 0", "b >= 0", "0 <= s <= a^2", "0 <= t <= b^2"],
        where={"own": "(s + t)/(a + b)"},
        title="No outcome lowers the expected value, with or without the target's own prior",
    )
    same_gain = for_all(
        "a/(a + b)*(s/a) + b/(a + b)*(t/b) = own",
        given=["a > 0", "b > 0"],
        where={"own": "(s + t)/(a + b)"},
        title="The target's own prior adds nothing to a gain",
    )
    return all_of(submodular, shrinkage, monotone, same_gain)


GBS = Claim(
    "submodular.gbs",
    "Let a binary test part the survivors into masses A and B. Its gain in the mass eliminated is "
    "the shrinkage 2AB/(A + B), and is no greater on smaller sides a ≤ A and b ≤ B. No outcome "
    "lowers the expected value, with or without the target's own prior, which adds nothing to a "
    "gain. These are the inequalities behind adaptive submodularity and strong monotonicity. The "
    "passage from sets of labels to such masses is not checked here.",
    _gbs_objective(),
    source=jamieson("GBS cost bound"),
    control=Control("gains are shares of the surviving mass", _gbs_objective("({0} + {1})")),
)


def _decoys(problem: Problem, seen: Seen) -> Fraction:
    """The area covered in a unit square. Of 2k tests, the last k are its columns.

    Test j of the first k is a strip across them, with 1/k of what the earlier strips leave.
    """
    k = problem.table.shape[1] // 2
    strips = sum(Fraction(k - 1, k) ** j / k for j in seen.asked if j < k)
    return 1 - (1 - strips) * (1 - Fraction(sum(j >= k for j in seen.asked), k))


def greedy_reward(share: str = "(1 - 1/e)", sign: int = 1) -> Evidence:
    def measure(problem: Problem, objective: Any, budget: int) -> Values:
        adaptive = Adaptive(problem, objective)

        def policy(seen: Seen, offered: list[int]) -> list[int]:
            return sorted(offered, key=lambda test: -sign * adaptive.score(seen, test))[:1]

        return {
            "greedy": adaptive.reward(policy, budget),
            "best": adaptive.reward(any_test, budget),
        }

    def examples() -> Values:
        from hypothesis import strategies

        from ....algorithms.strategies import problems

        return {
            "problem": problems(min_rows=4, max_points=5, distinct=True, classes=True),
            "objective": strategies.sampled_from([eliminated_mass, cut_weight]),
            "budget": strategies.sampled_from([2, 3, 1]),
        }

    def three_or_five(problem: Problem, seen: Seen) -> Fraction:
        return Fraction(sum((3, 5)[test] for test in seen.asked))

    guarantee = f"greedy >= {share}*best"
    return all_of(
        for_each(
            guarantee,
            {"problem": [thresholds(15)], "objective": [eliminated_mass], "budget": [1, 2]},
            measure=measure,
            over="16 thresholds, with a budget of 1 or 2",
        ),
        for_examples(
            guarantee,
            examples,
            count=60,
            measure=measure,
            over="the objectives of GBS and EC² on up to 8 rows, with budgets of 1 to 3",
        ),
        for_each(
            "greedy < (1 - 1/e)*best",
            [{"problem": Problem([[0, 0]], costs=[1, 2]), "objective": three_or_five, "budget": 2}],
            measure=measure,
            over="a test worth 3 at cost 1, one worth 5 at cost 2, and a budget of 2",
            title="With costs the guarantee fails",
        ),
        for_each(
            guarantee,
            [
                {"problem": Problem([[0] * 2 * k]), "objective": _decoys, "budget": k}
                for k in (2, 4)
            ],
            measure=measure,
            over="covering a square with k = 2 or 4 sets, where greedy gets 1 − (1 − 1/k)^k",
            title="It is nearly tight",
        ),
    )


GREEDY = Claim(
    "submodular.greedy",
    "Under a budget of queries of unit cost, the greedy rule reaches 1 − 1/e of the best policy's "
    "expected value. With unequal costs it need not.",
    greedy_reward(),
    source=jamieson("Submodularity"),
    control=Control("0.69 for 1 − 1/e", greedy_reward("0.69")),
)


def four_coins() -> Values:
    """Cover a sure 1 with tests that each look at two of four coins, or at a dear constant."""
    tosses = list(product((0, 1), repeat=4))
    problem = Problem(
        [[c[0] | c[1], c[0] | c[2], c[1] | c[3], 1] for c in tosses],
        prior=[prod(1 if coin else 3 for coin in coins) for coins in tosses],
        costs=["99/100", 1, 1, "41/10"],
    )

    def saw_a_one(problem: Problem, seen: Seen) -> Fraction:
        return Fraction(any(problem.table[seen.rows[0], test] for test in seen.asked))

    adaptive = Adaptive(problem, saw_a_one)
    return {
        "coins": "c0, c1, c2 and c3, each 1 with chance 1/4",
        "tests": "c0 or c1; c0 or c2; c1 or c3; a sure 1",
        "costs": problem.exact_costs,
        "violations": adaptive.violations,
        "greedy": adaptive.cover_cost(adaptive.greedy, goal=1),
        "optimal": adaptive.cover_cost(any_test, goal=1),
    }


COVER_BOUND_CITED = Claim(
    "submodular.cover-bound.cited",
    "If an objective of whole values has no violations of adaptive submodularity or of strong "
    "monotonicity, the greedy rule reaches its top value Q for at most 1 + ln Q times the "
    "optimal cost.",
    for_each(
        "violations = 0 implies greedy <= (1 + log(Q))*optimal",
        [{"Q": 1}],
        measure=four_coins,
        over="four coins, where the objective is 1 once a test shows 1",
    ),
    source=jamieson("GBS cost bound"),
    expected="refuted",
    erratum=Erratum(
        grade="remark",
        printed="The cost bounds for GBS and EC² are drawn from a general theorem on adaptive "
        "submodular cover, which the notes cite and do not state.",
        consequence="Greedy asks the four tests in order until one shows 1, and pays 99/100 + 9/16 "
        "+ 27/64 + (81/256)(41/10). Leaving out the first costs 1 + 9/16 + (81/256)(41/10), and "
        "the ratio is 1.144, not 1. The two cost bounds lose their proof, but both are true: "
        "submodular.gbs-bound.whole and ec2.label-bound.whole prove them in another way.",
        repair="submodular.gbs-bound",
    ),
)


def _small_tables(scope: Scope) -> Iterator[Values]:
    """A table is a set of ways to split the rows. All sets occur, so sorted priors suffice."""
    weights = scope.pick((1, 3, 9), full=(1, 2, 3, 5, 9, 27))
    for n in (2, 3, 4):
        splits = [(0, *rest) for rest in product((0, 1), repeat=n - 1) if any(rest)]
        for size in range(1, len(splits) + 1):
            for columns in combinations(splits, size):
                table = list(zip(*columns, strict=True))
                for prior in combinations_with_replacement(weights, n):
                    if len(set(table)) == n and gcd(*prior) == 1:
                        yield {"problem": Problem(table, prior=prior)}
    yield from ({"problem": family_b(n)} for n in range(2, 11))


def _gbs_bound(statement: str = "greedy <= bound") -> Evidence:
    def bound() -> Any:
        from ....symbolic.bounds import BOUNDS

        return BOUNDS["gbs-submodular"].formula

    return for_each(
        statement,
        _small_tables,
        measure=lambda problem: {
            "greedy": greedy_depth(problem).most,
            "opt": optimal_tree(problem).lower,
            "p_min": min(problem.exact_prior),
        },
        where={"bound": bound},
        over=lambda scope: (
            "every binary table of 2 to 4 distinct rows, with weights from "
            + scope.pick("{1, 3, 9}", full="{1, 2, 3, 5, 9, 27}")
            + ", and family B up to 21 rows"
        ),
    )


GBS_BOUND = Claim(
    "submodular.gbs-bound",
    "On small tables, GBS asks at most ln(1/p_min) + 1 times the optimal number of queries on "
    "average, however it breaks ties.",
    _gbs_bound(),
    source=jamieson("GBS cost bound"),
    control=Control("1 for ln(1/p_min) + 1", _gbs_bound("greedy <= opt")),
    note="submodular.gbs-bound.whole proves it for every binary table, and with costs.",
)
