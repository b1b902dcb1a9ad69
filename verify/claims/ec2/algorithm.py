"""What EC² returns and what it spends: §4.2.4 and §4.2.5 of Jamieson (2018)."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from ....algorithms.families import family_b, singletons
from ....algorithms.learners.ec2 import ec2, ec2_steps, exact_ec2_scores
from ....algorithms.learners.noisy_copies import noisy_ec2
from ....algorithms.optimal import optimal_tree
from ....algorithms.oracles import target_oracle
from ....algorithms.problem import Problem
from ....algorithms.trees import ec2_tree, gbs_tree, tree_cost
from ...evidence.vocabulary import Claim, Control, Erratum, Evidence, all_of, for_each, for_examples
from ..common import Values
from ..common.adaptive import Adaptive, Seen, cut_weight
from ..common.flips import bayes_error, exact_error
from ..works import jamieson

View = Callable[[Problem], Problem]
"""What the learner is shown of a problem. The controls hide something from it."""


def _whole(problem: Problem) -> Problem:
    return problem


def _without_classes(problem: Problem) -> Problem:
    return problem.replace(classes=None)


def one_row_apart(n: int) -> Problem:
    """n singletons weighted (2, …, 2, 1), the last in a class of its own."""
    rest = n - 1
    return singletons(n, empty=False).replace(prior=[2] * rest + [1], classes=[0] * rest + [1])


def _problems_with_classes() -> Values:
    from hypothesis import strategies

    from ....algorithms.strategies import problems

    sized = partial(problems, costs=True, classes=True)
    return {"problem": strategies.one_of(sized(min_rows=4, distinct=True), sized(outcomes=3))}


def _correct(view: View = _whole) -> Evidence:
    def measure(problem: Problem) -> Values:
        shown, edges = view(problem), Adaptive(problem, cut_weight)
        wrong_class, asked_at = 0, set()
        for target, name in enumerate(problem.classes):
            wrong_class += problem.classes[ec2(shown, target_oracle(problem, target))] != name
            rows = edges.start.rows
            for step in ec2_steps(shown, target_oracle(problem, target)):
                asked_at.add((rows, step.point))
                rows = step.survivors
        wrong_scores = wrong_queries = 0
        for rows, point in asked_at:
            cuts = [edges.score(Seen(frozenset(), rows), test) for test in edges.tests]
            wrong_scores += exact_ec2_scores(shown, rows) != cuts
            wrong_queries += not 0 < cuts[point] == max(cuts)
        return {
            "wrong_class": wrong_class,
            "wrong_scores": wrong_scores,
            "wrong_queries": wrong_queries,
        }

    return for_examples(
        "wrong_class = 0 and wrong_scores = 0 and wrong_queries = 0",
        _problems_with_classes,
        measure=measure,
        over="every target, on up to 8 rows with priors, classes, costs and 2 or 3 outcomes",
    )


CORRECT = Claim(
    "ec2.correct",
    "EC² ends in the target's class. At each step its scores from class sums equal the edge weight "
    "cut per cost, counted edge by edge, and it asks a test whose score is greatest and positive.",
    _correct(),
    source=jamieson("EC²"),
    control=Control("EC² is blind to classes", _correct(_without_classes)),
)


def _bound() -> Any:
    from ....symbolic.bounds import BOUNDS

    return BOUNDS["ec2"].formula


def _costs(problem: Problem, view: View = _whole) -> Values:
    return {
        "cost": tree_cost(problem, ec2_tree(view(problem))).expected,
        "opt": optimal_tree(problem).lower,
    }


def family_b_in_two_classes(n: int) -> Problem:
    """Family B, where all that matters is whether the target is its heavy first row."""
    return family_b(n).replace(classes=[0] + [1] * (2 * n))


def label_bound(view: View = _whole, bound: str = "bound") -> Evidence:
    shared: Values = {
        "measure": lambda problem: {**_costs(problem, view), "p_min": min(problem.exact_prior)},
        "where": {"bound": _bound},
    }
    return all_of(
        for_each(
            f"cost <= {bound}",
            lambda: {
                "problem": [
                    one_row_apart(2),
                    one_row_apart(18),
                    *map(family_b_in_two_classes, (4, 8, 12)),
                ]
            },
            over="2 and 18 singletons with one class apart, and family B in two classes",
            **shared,
        ),
        for_examples(
            f"cost <= {bound}",
            _problems_with_classes,
            count=150,
            over="up to 8 rows with priors, classes, costs and 2 or 3 outcomes",
            **shared,
        ),
    )


LABEL_BOUND = Claim(
    "ec2.label-bound",
    "EC²'s expected cost is at most 2 ln(1/p_min) + 1 times the optimum, where p_min is the least "
    "prior of a row.",
    label_bound(),
    source=jamieson("EC²"),
    control=Control("a quarter of the bound", label_bound(bound="bound/4")),
    note="ec2.label-bound.whole proves it for tests with two outcomes. The costs seen stay under "
    "half of the bound, so half of it would pass too.",
)


def _with_least_class(problem: Problem) -> Values:
    masses: dict[int, Fraction] = {}
    for name, chance in zip(problem.classes.tolist(), problem.exact_prior, strict=True):
        masses[name] = masses.get(name, 0) + chance
    return {**_costs(problem), "p_min": min(masses.values())}


P_MIN_AS_PRINTED = Claim(
    "ec2.p-min.as-printed",
    "EC²'s expected cost is at most 2 ln(1/p_min) + 1 times the optimum, where p_min is the least "
    "prior of a class.",
    for_each(
        "cost <= bound",
        lambda: [{"problem": family_b_in_two_classes(8)}],
        measure=_with_least_class,
        where={"bound": _bound},
        over="family B with 17 rows, its heavy row in one class and the rest in the other",
    ),
    source=jamieson("EC²"),
    expected="refuted",
    erratum=Erratum(
        grade="remark",
        printed="The reading that takes p_min, the least P(h) over H, over the hypotheses, which "
        "are the classes, and not over their noisy copies Ĥ: EC² costs at most "
        "(2 ln(1/p_min) + 1)·OPT.",
        consequence="Both classes weigh 1/2, so that reading allows 2.39 times the optimum. Asking "
        "test 0, and then test 1 if need be, costs 7/4. EC² instead asks tests 8, 7, …, "
        "2 until one shows 1, and pays 7/2 + (130 + 2·64 + 3·32 + … + 7·2)/512 = 143/32, which is "
        "2.55 times as much. With p_min over the rows the bound is true, by ec2.label-bound.whole.",
        repair="ec2.label-bound",
    ),
)


def _beats_gbs(view: View = _whole) -> Evidence:
    def measure(n: int) -> Values:
        problem = one_row_apart(n)
        return {
            "ec2": tree_cost(problem, ec2_tree(view(problem))).expected,
            "gbs": tree_cost(problem, gbs_tree(problem)).expected,
        }

    return for_each(
        "ec2 = 1 and gbs = (n^2 - 1)/(2*n - 1)",
        lambda scope: {"n": range(2, scope.pick(30, full=100) + 1)},
        measure=measure,
        over=lambda scope: f"2 ≤ n ≤ {scope.pick(30, full=100)}",
    )


BEATS_GBS = Claim(
    "ec2.beats-gbs",
    "On n singletons weighted (2, …, 2, 1), with the last in a class of its own, EC² asks one "
    "query and GBS asks (n² − 1)/(2n − 1) on average.",
    _beats_gbs(),
    source=jamieson("EC²"),
    control=Control("EC² is blind to classes", _beats_gbs(_without_classes)),
)


def _noisy_copies(view: View = _whole) -> Evidence:
    def measure(problem: Problem, alpha: Fraction, repeats: int) -> Values:
        learn = partial(noisy_ec2, view(problem), flip_rate=float(alpha), repeats=repeats)
        return {
            "error": exact_error(problem, alpha, learn),
            "least_error": bayes_error(problem, alpha, repeats),
        }

    def examples() -> Any:
        from hypothesis import strategies

        from ....algorithms.strategies import problems

        def asking(repeats: int) -> Any:
            problem = problems(min_rows=2, max_points=4 // repeats, distinct=True, costs=True)
            alpha = strategies.sampled_from([Fraction(n, 20) for n in (2, 0, 5, 9)])
            return strategies.fixed_dictionaries(
                {"problem": problem, "alpha": alpha, "repeats": strategies.just(repeats)}
            )

        return strategies.one_of(asking(1), asking(2))

    skewed = Problem([[0], [1]], prior=[4, 1])
    return all_of(
        for_each(
            "error = least_error",
            {"problem": [skewed], "alpha": [Fraction(1, 4)], "repeats": range(1, 6)},
            measure=measure,
            over="two rows weighted 4 to 1, and one point asked up to 1 to 5 times",
        ),
        for_examples(
            "error = least_error",
            examples,
            count=50,
            measure=measure,
            over="up to 8 rows and 4 labels, with priors and costs; every sequence of flips",
        ),
    )


NOISY_COPIES = Claim(
    "ec2.noisy-copies",
    "Under flipped labels, EC² on the noisy copies errs exactly as often as the best rule that "
    "sees every label.",
    _noisy_copies(),
    source=jamieson("Noisy copies"),
    control=Control(
        "copies are classed by the nearest row, whatever its prior",
        _noisy_copies(lambda problem: problem.replace(prior=None)),
    ),
    note="The text puts each copy in the class of the row that it came from. Copies of different "
    "rows coincide, and no test tells those apart, so each is classed by its likeliest row.",
)
