"""A² halts, keeps its invariants, and is correct: Hanneke (2007), Figure 1 and Theorem 2."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise
from typing import Any

import numpy as np

from ....algorithms import Oracle, Problem, law_oracle
from ....algorithms.families import intervals, thresholds
from ....algorithms.learners.a2 import A2Step, a2, a2_steps
from ....algorithms.learners.a2_cover import a2_cover
from ....algorithms.problem import Floats, Ints
from ...evidence.vocabulary import (
    Claim,
    Control,
    Erratum,
    Evidence,
    for_each,
    for_examples,
    with_probability,
)
from ...kernel.evaluate import approximate
from ..common import Values
from ..common.label_laws import coins_at_threshold, drawn_instances, flips, instance, run_of
from ..common.radius import most_rounds, round_radius
from ..works import hanneke
from ._figure_1 import replay
from ._variants import on_a_coarse_cover, overconfident, steps_outside_the_region

TERMINATES_AS_PRINTED = Claim(
    "a2.terminates.as-printed",
    "Figure 1 never has to sample from a region of mass 0.",
    for_each(
        "Delta > 0",
        [{"table": [[0], [1]], "epsilon": Fraction(1, 10), "delta": Fraction(1, 20)}],
        measure=lambda table, epsilon, delta: replay(Problem(table), [1], [0], epsilon, delta),
    ),
    source=hanneke("Figure 1"),
    expected="refuted",
    erratum=Erratum(
        grade="result",
        printed="Step 6 rejection-samples from DIS(V) straight after step 2 has shrunk V, and "
        "before step 1 looks at Δ(V) again.",
        consequence="In a finite class, step 2 can leave survivors that agree everywhere, and "
        "step 6 then never ends. Here that happens once G < ½, after 2 + 4 + … + 64 = 126 labels. "
        "Theorem 2 stands if A² returns a survivor as soon as Δ(V) = 0.",
        repair="a2.invariants",
    ),
    note="Here the class is the two labellings of one point, whose label is always +1, so there is "
    "only one possible run.",
)


def watched(steps: Callable[..., Iterator[A2Step]]) -> Callable[..., Values]:
    """Count what goes wrong in one run, from the labels that the oracle was really asked for."""

    def measure(
        problem: Problem,
        law: Floats,
        errors: tuple[Fraction, ...],
        epsilon: Fraction,
        delta: Fraction,
        rng: np.random.Generator,
    ) -> Values:
        source, samples = law_oracle(law, rng=rng), list[tuple[Ints, Ints]]()

        def count_ones(times: Ints) -> Ints:
            samples.append((times, source.sample(times)))
            return samples[-1][1]

        oracle = Oracle(len(law), source, count_ones)
        rounds = list(islice(steps(problem, oracle, rng=rng, epsilon=epsilon, delta=delta), 1000))
        setting = {"epsilon": epsilon, "delta": delta, "d": problem.vc_dimension}
        best = {h for h, error in enumerate(errors) if error == min(errors)}
        faults = dict.fromkeys(["revived", "undisputed", "missized", "best_lost"], 0)
        valid, size, rate_at_start = True, 1, region_of(problem, rounds[0])[1]
        for (before, step), (times, ones) in zip(pairwise(rounds), samples, strict=False):
            region, rate = region_of(problem, step)
            size, rate_at_start = (
                (1, rate) if rate < rate_at_start / 2 else (2 * size, rate_at_start)
            )
            faults["revived"] += len(set(step.rows) - set(before.rows))
            faults["undisputed"] += int(times[~region].sum())
            faults["missized"] += int(times.sum() != size)
            faults["best_lost"] += valid and not best <= set(step.rows)
            valid = valid and bounds_hold(problem, law, region, times, ones, setting)
        faults["best_lost"] += valid and not best <= set(rounds[-1].rows)
        return {**faults, "rounds": len(rounds) - 1, "d": problem.vc_dimension}

    return measure


def region_of(problem: Problem, step: A2Step) -> tuple[Any, Fraction]:
    """DIS(V) as a mask, and Δ(V)."""
    region = np.ptp(problem.table[step.rows], axis=0) > 0
    return region, Fraction(sum(problem.exact_marginal[x] for x in np.flatnonzero(region)))


def bounds_hold(
    problem: Problem, law: Floats, region: Any, times: Ints, ones: Ints, setting: Values
) -> bool:
    """Whether every row's error on the sample is within G of its error on the region."""
    size, mass = int(times.sum()), problem.marginal * region
    on_sample = (problem.table @ (times - ones) + (1 - problem.table) @ ones) / size
    on_region = np.abs(problem.table - law) @ mass / mass.sum()
    return bool(np.abs(on_sample - on_region).max() <= _radius(size, **setting))


@cache
def _radius(m: int, *, epsilon: Fraction, delta: Fraction, d: int) -> Any:
    values: Values = {"m": m, "epsilon": epsilon, "delta": delta, "d": d}
    return 1 if m < d else approximate(round_radius(), values)


def invariants(steps: Callable[..., Iterator[A2Step]]) -> Evidence:
    return for_examples(
        "revived = 0 and undisputed = 0 and missized = 0 and best_lost = 0 and rounds <= n_hat",
        drawn_instances,
        measure=watched(steps),
        where={"n_hat": most_rounds},
        over="tables of up to 8 rows by 6 points, with any marginal and label law",
    )


INVARIANTS = Claim(
    "a2.invariants",
    "In every run of A², V only shrinks; labels come from DIS(V) alone; each sample is twice the "
    "last, or starts again at 1 when Δ(V) has more than halved; every best concept stays for as "
    "long as the confidence bounds hold; and it halts within n̂ rounds.",
    invariants(a2_steps),
    source=hanneke("Figure 1"),
    control=Control("A² samples outside DIS(V)", invariants(steps_outside_the_region)),
)


def noisy_instances() -> list[Values]:
    chain, runs = thresholds(40), intervals(6)
    skewed = thresholds(6).replace(marginal=[1, 2, 4, 8, 16, 32])
    uneven = tuple(Fraction(tenths, 10) for tenths in (9, 1, 6, 4, 7, 5))
    return [
        instance(chain, flips(chain, 15, Fraction(3, 10)), Fraction(1, 20)),
        instance(chain, coins_at_threshold(40, Fraction(1, 10)), Fraction(1, 50)),
        instance(runs, flips(runs, 9, Fraction(9, 20)), Fraction(1, 100)),
        instance(runs, uneven, Fraction(1, 50)),
        instance(skewed, uneven, Fraction(1, 100)),
    ]


def correct(learn: Callable[..., int], drawn: int) -> Evidence:
    return with_probability(
        "error <= nu + epsilon",
        noisy_instances,
        examples=drawn_instances,
        count=drawn,
        run=run_of(learn),
        delta="delta",
        over="thresholds and intervals under flips, coins at the boundary and uneven laws, and "
        "drawn tables, marginals and laws, at δ = 0.1",
    )


CORRECT = Claim(
    "a2.correct",
    "With probability 1 − δ, A² returns a concept whose error is at most ν + ε, whatever the law "
    "of the labels.",
    correct(a2, 4),
    source=hanneke("Theorem 2"),
    control=Control("a fiftieth of the confidence radius", correct(overconfident, 4)),
    note="A²'s radius is cautious, so a learner with a somewhat smaller one would pass too. "
    "a2.invariants and a2.label-bound.steps hold the samples themselves to Figure 1.",
)

COVER_VARIANT = Claim(
    "a2.cover-variant",
    "With probability 1 − δ, A² at accuracy ε/2 on an ε/2-cover, with Hoeffding's bound for a "
    "finite class, returns a concept whose error is at most ν + ε.",
    correct(a2_cover, 2),
    source=hanneke("Cover variant"),
    control=Control("a 4ε-cover", correct(on_a_coarse_cover, 2)),
)
