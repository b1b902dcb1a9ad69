"""The reduction to bandits, Algorithm 3 and its count of labels: §5 of Jamieson (2018)."""

from fractions import Fraction
from itertools import product
from typing import Any, Literal

import numpy as np

from ....algorithms.families import intervals, singletons, thresholds
from ....algorithms.learners.bandit import bandit, bandit_steps, round_robin_bandit
from ....algorithms.measures.risk import exact_error_rates
from ....algorithms.oracles import law_oracle
from ....algorithms.problem import Problem
from ...evidence.vocabulary import (
    Claim,
    Control,
    Erratum,
    Evidence,
    all_of,
    for_all,
    for_each,
    reduction,
    with_probability,
)
from ..common import Values
from ..works import jamieson
from ._instances import drawn_instances, instance, noisy_step


def _risks_of_small_pools() -> Evidence:
    def measure(policy: tuple[int, ...], means: tuple[Fraction, ...]) -> Values:
        law = [(1 + mean) / 2 for mean in means]
        return {
            "risk": exact_error_rates(Problem([policy]), law)[0],
            "base": sum(law),
            "value": sum(mean for mean, chosen in zip(means, policy, strict=True) if chosen),
        }

    grid = (Fraction(-1), Fraction(1, 3), Fraction(4, 5))
    return for_each(
        "m*risk = base - value",
        lambda: (
            {"m": m, "policy": policy, "means": means}
            for m in (1, 2, 3)
            for policy, means in product(product((0, 1), repeat=m), product(grid, repeat=m))
        ),
        measure=measure,
        over="every policy on 1 to 3 points, with means from {−1, 1/3, 4/5}",
    )


def _least_risk(more_value: str = "value_h >= value_g") -> Evidence:
    # A row errs where it says +1 and the label is −1, or the other way round.
    one_point = for_all(
        "chosen*(1 - mu)/2 + (1 - chosen)*(1 + mu)/2 = (1 + mu)/2 - chosen*mu",
        given=["chosen = 0 or chosen = 1", "-1 <= mu <= 1"],
        title="The chance of an error at one point",
    )
    summed = reduction(
        "equation 8 point by point",
        "Summing the identity for one point over the pool gives m·R(h) = base − value(h), where "
        "base = Σ(1 + μᵢ)/2 is the same for every h.",
        compare=_risks_of_small_pools,
    )
    order = for_all(
        f"(risk_h <= risk_g implies {more_value}) and ({more_value} implies risk_h <= risk_g)",
        given=["m >= 1", "m*risk_h = base - value_h", "m*risk_g = base - value_g"],
        title="Less risk is more value",
    )
    return all_of(one_point, summed, order)


RISK = Claim(
    "bandit.risk",
    "Under a uniform marginal, a row has least risk exactly when the mean labels of its positive "
    "points have the greatest sum. The identity for one point and the final equivalence are "
    "machine-checked; the sum over the points between them is a reduction.",
    _least_risk(),
    source=jamieson("Equation 8"),
    control=Control("least value for greatest", _least_risk("value_h <= value_g")),
)


def _correct(width: Literal["valid", "printed"] = "valid") -> Evidence:
    def instances() -> list[Values]:
        return [
            instance(thresholds(8), noisy_step(8), epsilon="1/25"),
            # No interval matches these signs, and two intervals tie for best.
            instance(intervals(4), ["9/10", "0", "9/10", "1/5"], epsilon="1/10"),
            # The rows are spaced just over ε apart, so only the best will do.
            instance(singletons(3), ["1/2", "33/50", "1/3"], epsilon="1/10"),
        ]

    def promise(learn: Any, title: str) -> Evidence:
        def run(rng: np.random.Generator, problem: Problem, law: Any, epsilon: Any) -> Values:
            answer = learn(problem, law_oracle(law, rng=rng), rng, epsilon=epsilon, delta=0.1)
            errors = exact_error_rates(problem, law)
            return {"answer": answer, "error": errors[answer], "nu": min(errors)}

        return with_probability(
            "error <= nu + epsilon",
            instances,
            examples=drawn_instances,
            count=2,
            run=run,
            delta=Fraction(1, 10),
            over="δ = 1/10; noisy thresholds, tied optima, near rivals, and drawn label laws",
            title=title,
        )

    return all_of(
        promise(lambda p, o, rng, **k: bandit(p, o, rng=rng, width=width, **k), "Algorithm 3"),
        promise(lambda p, o, rng, **k: round_robin_bandit(p, o, **k), "Round robin"),
    )


CORRECT = Claim(
    "bandit.correct",
    "With a valid width, Algorithm 3 and its round-robin variant return a row within ε of the "
    "least error with probability 1 − δ, under any label law.",
    _correct(),
    source=jamieson("Algorithm 3"),
    control=Control("the printed width", _correct("printed")),
    note="Tied optima never separate, so the learners also stop once no survivor can be ε better "
    "than the leader. They compare policies each time t has grown by an eighth.",
)


def label_bound(bound: str = "bound", *, query_every_draw: bool = False) -> Evidence:
    delta = Fraction(1, 20)

    def counted(problem: Problem, law: Any) -> Values:
        from ....symbolic.bounds import bandit_label_bound

        case = instance(problem, law, epsilon="1/1000000")  # too small to end a run early
        means = [2 * chance - 1 for chance in case["law"]]
        return {
            **case,
            "bound": int(bandit_label_bound(problem.table.tolist(), means, delta=delta)),
        }

    def instances() -> list[Values]:
        one_disputed_point = Problem([[0] * 64, [1] + [0] * 63])
        return [
            counted(one_disputed_point, ["11/20"] + ["1/2"] * 63),
            counted(thresholds(8), noisy_step(8)),
            counted(intervals(4), ["1", "1/10", "4/5", "0"]),
        ]

    def algorithm_3(rng: np.random.Generator, problem: Problem, law: Any, epsilon: Any) -> Values:
        oracle = law_oracle(law, rng=rng)
        *_, last = bandit_steps(problem, oracle, rng=rng, epsilon=epsilon, delta=float(delta))
        return {"labels": last.time if query_every_draw else oracle.labels}

    def round_robin(rng: np.random.Generator, problem: Problem, law: Any, epsilon: Any) -> Values:
        oracle = law_oracle(law, rng=rng)
        round_robin_bandit(problem, oracle, epsilon=epsilon, delta=float(delta))
        return {"labels": oracle.labels}

    def promise(run: Any, title: str) -> Evidence:
        return with_probability(
            f"labels <= {bound}",
            instances,
            run=run,
            delta=delta,
            record=True,
            over="δ = 1/20; one disputed point among 64, noisy thresholds, and unrealizable "
            "intervals",
            title=title,
        )

    return all_of(promise(algorithm_3, "Algorithm 3"), promise(round_robin, "Round robin"))


LABEL_BOUND = Claim(
    "bandit.label-bound",
    "If one policy is best, Algorithm 3 with the valid width and its round-robin variant each ask "
    "at most the labels that Theorem 1 counts, with probability 1 − δ, taking each H⁽¹⁾ to be at "
    "least 1.",
    label_bound(),
    source=jamieson("Theorem 1"),
    control=Control("a thirtieth of the count", label_bound("bound/30")),
    note="The Python is run on three classes of at most 11 policies, and bandit.label-bound.whole "
    "proves the count for every class. On these three it is loose: the runs spend under a tenth "
    "of it, so a tenth would pass too.",
)


def _one_arm_of_the_count() -> Any:
    from ....symbolic.bounds import BOUNDS

    return BOUNDS["bandit"].formula


SAMPLE_BOUND_AS_PRINTED = Claim(
    "bandit.sample-bound.as-printed",
    "Theorem 1's count is at least 0, as any bound on a number of samples must be.",
    for_each(
        "m*each_arm >= 0",
        [{"m": m, "delta": Fraction(1, 20)} for m in (1_617_035, 1_617_036)],
        # The two policies differ on all m arms, their gap is m, and each ball holds both.
        where={"each_arm": _one_arm_of_the_count, "H1": "m/m^2", "H2": "m*log(2)/m^2"},
        over="the policies ∅ and [m], with every mean 1",
    ),
    source=jamieson("Theorem 1"),
    expected="refuted",
    erratum=Erratum(
        grade="result",
        printed="At most 64 Σᵢ (H⁽¹⁾(2 ln(64 H⁽¹⁾) + ln(mπ²/δ)) + H⁽²⁾) samples are drawn.",
        consequence="For the policies ∅ and [m] with every mean 1, H⁽¹⁾ = 1/m and the count is "
        "64 ln(8192π²/(mδ)), which is negative for large m. This concerns the count as the notes "
        "transcribe it. With each H⁽¹⁾ raised to at least 1 it holds for every class "
        "(bandit.label-bound.whole).",
        repair="bandit.label-bound",
    ),
)
