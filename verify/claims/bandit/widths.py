"""Algorithm 3's estimator, and the widths of its confidence intervals: §5 of Jamieson (2018)."""

from fractions import Fraction
from functools import cache, partial
from itertools import combinations_with_replacement, permutations, product
from typing import Any, Literal

import numpy as np

from ....algorithms.families import thresholds
from ....algorithms.learners.bandit import GROWTH, bandit
from ....algorithms.oracles import law_oracle
from ...evidence.vocabulary import (
    Claim,
    Control,
    Erratum,
    Evidence,
    Scope,
    all_of,
    fact,
    for_all,
    for_each,
    for_examples,
)
from ..common import Values
from ..works import jamieson
from ._estimators import estimated_differences, law_of_draws, law_of_rounds, least_valid_width
from ._instances import noisy_step

PRINTED_WIDTH = "sqrt(2*k*log(2/delta)/t)"


def _hoeffding(width: str = PRINTED_WIDTH) -> Evidence:
    grid = [Fraction(mean) for mean in ("-4/5", "0", "1/2")]

    def cases(scope: Scope) -> Any:
        for k, t in product((1, 2, 3), range(1, scope.pick(12, full=40) + 1)):
            for means in combinations_with_replacement(grid, k):
                law = law_of_rounds(means, t)
                for delta in (Fraction(1, 2), Fraction(1, 20), Fraction(1, 1000)):
                    needed = least_valid_width(law, sum(means, Fraction(0)), delta)
                    yield {"k": k, "t": t, "means": means, "delta": delta, "needed": needed}

    return for_each(
        f"needed <= {width}",
        cases,
        over=lambda scope: (
            f"1 to 3 disputed arms of mean −4/5, 0 or 1/2, t ≤ "
            f"{scope.pick(12, full=40)}, and δ = 1/2, 1/20 and 1/1000"
        ),
    )


HOEFFDING = Claim(
    "bandit.hoeffding",
    "For one pair of policies that differ on k arms, and one t, with t pulls of each arm, the "
    "printed interval misses with probability at most δ: it is no narrower than the width needed, "
    "which exact binomial tails give.",
    _hoeffding(),
    source=jamieson("Confidence interval"),
    control=Control("k for 2k", _hoeffding("sqrt(k*log(2/delta)/t)")),
)


def _miss_of_one_arm(m: int, t: int, mu: Fraction) -> Values:
    law = law_of_draws([mu] + [Fraction(0)] * (m - 1), signs=[1] + [0] * (m - 1), t=t)
    deviation = max(abs(estimate - mu) for estimate in law)
    chance = sum(p for estimate, p in law.items() if abs(estimate - mu) == deviation)
    return {"chance of each estimate": law, "deviation": deviation, "chance": chance}


WIDTH_AS_PRINTED = Claim(
    "bandit.width.as-printed",
    "The interval that the notes derive, taken as C̃, covers Algorithm 3's estimate of a "
    "difference with probability 1 − δ.",
    for_each(
        f"deviation <= {PRINTED_WIDTH} or chance <= delta",
        [{"m": 3, "k": 1, "mu": Fraction(0), "t": 1, "delta": Fraction(1, 20)}],
        measure=_miss_of_one_arm,
        over="two policies that differ on one arm of three, after one draw",
    ),
    source=jamieson("Algorithm 3"),
    expected="refuted",
    erratum=Erratum(
        grade="remark",
        printed="The reading of the width C̃ in line 6, which the notes do not define, as the one "
        "interval that they derive: √(2k ln(2/δ)/t) covers Algorithm 3's estimate for policies "
        "that differ on k arms.",
        consequence="That interval is for t pulls of every arm, one pair and one t. Algorithm 3 "
        "draws one arm a step and multiplies its label by m, so here the estimate is ±3 with "
        "chance 1/3, against a width of 2.72. With that width the algorithm often drops the best "
        "policy (bandit.width.error-rates). With a valid width it is correct.",
        repair="bandit.width",
    ),
)


def _widths(times: str = "t*(t + 1)") -> Evidence:
    ranges = ["0 < delta < 1", "r >= 1", "ball >= r + 1", "t >= 1"]
    level = f"log(ball^2*{times}/delta)"
    union = fact("union-bound").at(chance="after", other="before", count="1", each="miss")
    spent = "before <= delta*(1 - 1/t + (1 - 1/r)/(t*(t + 1)))", union
    within_delta = "after <= delta*(1 - 1/t + (1 - 1/(r + 1))/(t*(t + 1)))"
    telescopes = for_all(
        f"L > 0 and (miss <= exp(-L) implies {within_delta})",
        given=[*ranges, *spent],
        where={"L": level},
        title="The chances e^−L sum to less than δ",
    )
    next_time = for_all(
        "after <= delta*(1 - 1/(t + 1))",
        given=[*ranges, within_delta],
        title="After any number of rivals, the next time starts within its share",
    )

    # One draw adds ±m to the difference with chance k/m, and else 0. Its mean is the true gap.
    arms = ["1 <= k <= m", "-k <= gap <= k"]
    drawn = {
        "width": "sqrt(2*m*k*L/t) + (m + k)*L/(3*t)",
        "needed": "sqrt(2*(variance/t)*L) + reach/t*L/3",
        "variance": "k/m*m^2 - gap^2",
        "reach": "m - gap",
    }
    wide_enough = for_all(
        "width >= needed",
        given=[*arms, "t >= 1", "L > 0"],
        where=drawn,
        title="One draw has variance at most mk, and is at most m + k above its mean",
    )
    algorithm_3 = for_all(
        within_delta,
        given=[
            *ranges,
            *arms,
            *spent,
            fact("bernstein").at(chance="miss", t="width", v="variance/t", b="reach/t", L="L"),
        ],
        where={**drawn, "L": level},
        using=[telescopes, wide_enough.at(L=level)],
        title="Algorithm 3",
    )

    # t times the difference is a sum of tk independent labels, each with a range of length 2.
    round_robin = for_all(
        within_delta,
        given=[
            *ranges,
            "k >= 1",
            *spent,
            fact("hoeffding").at(chance="miss", t="t*width", squares="4*t*k"),
        ],
        where={"width": "sqrt(2*k*L/t)", "L": level},
        using=telescopes,
        title="Round robin",
    )
    return all_of(algorithm_3, round_robin, next_time)


WIDTH = Claim(
    "bandit.width",
    "With L = ln(ball²·t(t+1)/δ), the widths √(2mkL/t) + (m+k)L/3t for Algorithm 3 and √(2kL/t) "
    "for round robin let some rival look too good against the best policy, at some time, with "
    "probability at most δ. Here ball is the greater number of policies within k points of either "
    "of the two. Of the sums over rivals and times, the inductive steps are machine-checked.",
    _widths(),
    source=jamieson("Confidence interval"),
    control=Control("t for t(t+1)", _widths("t")),
    note="miss is the chance that the r-th nearest rival looks too good at time t. The best "
    "policy's ball holds it and those r rivals. before and after are the chances that any rival "
    "has looked too good so far, without and with this one, so before is 0 at r = t = 1.",
)


def _unbiased(pair: tuple[int, int] = (0, 1)) -> Evidence:
    means = (Fraction(-3, 5), Fraction(1, 7), Fraction(1, 2))

    def cases(scope: Scope) -> Any:
        for m, t in scope.pick([(2, 3), (3, 2)], full=[(2, 4), (3, 3)]):
            for policies in permutations(product((0, 1), repeat=m), 3):
                if policies[0] < policies[1]:
                    for dropped in range(t):
                        yield {"policies": policies, "means": means[:m], "t": t, "dropped": dropped}

    def measure(policies: Any, means: Any, t: int, dropped: int) -> Values:
        first, second = (policies[index] for index in pair)
        signs = [a - b for a, b in zip(first, second, strict=True)]
        survivors = [policies] * dropped + [policies[:2]] * (t - dropped)
        return {
            "mismatches": sum(a != b for a, b in estimated_differences(survivors, signs)),
            "mean": sum(x * chance for x, chance in law_of_draws(means, signs, t).items()),
            "gap": sum(sign * mean for sign, mean in zip(signs, means, strict=True)),
        }

    return for_each(
        "mismatches = 0 and mean = gap",
        cases,
        measure=measure,
        over=lambda scope: (
            "any three policies, the third dropped at any time; every sequence of "
            + scope.pick(
                "3 draws on 2 arms, and of 2 on 3", full="4 draws on 2 arms, and of 3 on 3"
            )
        ),
    )


UNBIASED = Claim(
    "bandit.unbiased",
    "For two survivors, Algorithm 3's estimated difference is what it would be had every draw been "
    "queried, and the mean of that is their true difference.",
    _unbiased(),
    source=jamieson("Algorithm 3"),
    control=Control("a survivor against the dropped policy", _unbiased((0, 2))),
    note="Given that both survive, the estimate is biased. The widths need only the unconditional "
    "mean.",
)


@cache
def _errors(arms: int, runs: int, seed: int, width: Literal["valid", "printed"]) -> int:
    """How many runs miss the best threshold. The printed width is tried after every draw."""
    problem, rng = thresholds(arms), np.random.default_rng([seed, arms])
    growth = 0 if width == "printed" else GROWTH
    learn = partial(bandit, problem, rng=rng, epsilon=0.001, delta=0.05, width=width, growth=growth)
    return sum(learn(law_oracle(noisy_step(arms), rng=rng)) != arms // 2 for _ in range(runs))


def _error_rates(valid: Literal["valid", "printed"] = "valid") -> Evidence:
    def pools() -> Any:
        from hypothesis import strategies

        return {"arms": strategies.sampled_from([4, 8, 16, 32])}

    def measure(arms: int, scope: Scope) -> Values:
        runs = scope.pick(100, full=400)
        return {
            "runs": runs,
            "printed": _errors(arms, runs, scope.seed, "printed"),
            "valid": _errors(arms, runs, scope.seed, valid),
        }

    return for_examples(
        "valid <= runs/20 and printed > runs/20",
        pools,
        measure=measure,
        record=True,
        over="thresholds on 4, 8, 16 and 32 points, with means ∓0.4, δ = 1/20 and ε = 1/1000",
    )


ERROR_RATES = Claim(
    "bandit.width.error-rates",
    "On noisy thresholds, Algorithm 3 misses the best row in more than a share δ of its runs with "
    "the notes' one interval for its width, and in at most that share with our valid width.",
    _error_rates(),
    source=jamieson("Algorithm 3"),
    control=Control("the notes' interval for our width", _error_rates("printed")),
)
