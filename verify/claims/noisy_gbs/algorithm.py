"""Generalized binary search under flipped labels: §4.1 of Jamieson (2018)."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from ....algorithms.families import intervals, singletons, thresholds
from ....algorithms.learners.noisy_gbs import noisy_gbs, noisy_gbs_steps
from ....algorithms.oracles import flip_oracle
from ....algorithms.problem import Problem
from ...evidence.vocabulary import (
    Claim,
    Control,
    Erratum,
    Evidence,
    for_all,
    for_each,
    with_probability,
)
from ..common import Values
from ..common.flips import chance_of_answer, exact_error
from ..works import jamieson


def error_when_stopping_at_half(rows: int, flip_rate: Fraction) -> Fraction:
    """Algorithm 2's exact chance of error on equally likely thresholds."""
    problem = thresholds(rows - 1)
    learn = partial(noisy_gbs, problem, delta=0.5, flip_rate=float(flip_rate))
    return exact_error(problem, flip_rate, learn)


STOP_AT_HALF = Claim(
    "noisy-gbs.stop-at-half",
    "Reporting a row once its posterior is 1/2 errs with probability at most 1/4, on four "
    "thresholds without noise or on eight with flips at the rate α.",
    for_each(
        "error_on_four <= 1/4 or error_on_eight <= 1/4",
        [{"alpha": Fraction(1, 10)}],
        measure=lambda alpha: {
            "error_on_four": error_when_stopping_at_half(4, Fraction(0)),
            "error_on_eight": error_when_stopping_at_half(8, alpha),
        },
        over="every sequence of labels, with ties to the lowest index",
    ),
    source=jamieson("Algorithm 2"),
    expected="refuted",
    erratum=Erratum(
        grade="remark",
        printed="The reading that expects a small error: search ends when a row has posterior "
        "1/2, and reports it as the best.",
        consequence="The text promises no error rate, and this rule gives no small one. Of four "
        "thresholds, one label leaves two at 1/2 each. Of eight, three labels end the search, "
        "which is right only if none was flipped: 0.9³ = 0.729. Stopping at 1 − δ errs at most δ.",
        repair="noisy-gbs.correct",
    ),
)


def _correct(stop_at_half: bool = False) -> Evidence:
    def instances() -> list[Values]:
        cases = [
            (thresholds(3), "0", "1/20"),
            (thresholds(7), "1/10", "1/20"),
            (intervals(4), "3/10", "1/10"),
            (singletons(4).replace(prior=[40, 4, 3, 2, 1]), "1/5", "1/20"),
        ]
        return [{"problem": p, "alpha": Fraction(a), "delta": Fraction(d)} for p, a, d in cases]

    def examples() -> Values:
        from hypothesis import strategies

        from ....algorithms.strategies import problems

        return {
            "problem": problems(min_rows=2, distinct=True),
            "alpha": strategies.sampled_from([Fraction(n, 20) for n in (0, 1, 4, 7)]),
            "delta": strategies.just(Fraction(1, 10)),
        }

    def run(rng: np.random.Generator, problem: Problem, alpha: Any, delta: Any) -> Values:
        target = int(rng.choice(len(problem.table), p=problem.prior))
        oracle = flip_oracle(problem, target, flip_rate=alpha, rng=rng)
        answer = noisy_gbs(problem, oracle, delta=0.5 if stop_at_half else delta, flip_rate=alpha)
        return {"target": target, "answer": answer, "labels": oracle.labels}

    return with_probability(
        "answer = target",
        instances,
        examples=examples,
        count=4,
        run=run,
        delta="delta",
        over="thresholds, intervals, a dominant row and drawn problems; flip rates from 0 to 0.35",
    )


CORRECT = Claim(
    "noisy-gbs.correct",
    "Noisy GBS, stopped when a row has posterior 1 − δ, returns the target with probability 1 − δ "
    "over the flips and a target drawn from the prior.",
    _correct(),
    source=jamieson("Algorithm 2"),
    control=Control("it stops at posterior 1/2", _correct(stop_at_half=True)),
    note="For one fixed target of small prior, the chance of error can be greater.",
)


def _halts(beta: str = "2*sqrt(alpha*(1 - alpha))") -> Evidence:
    def measure(N: int, alpha: Fraction, delta: Fraction, n: int) -> Values:
        problem = thresholds(N - 1)

        def labels_up_to_one_more(oracle: Callable[[int], int]) -> int:
            steps = noisy_gbs_steps(problem, oracle, delta=float(delta), flip_rate=float(alpha))
            return len(list(islice(steps, n + 1)))

        return {"unstopped": chance_of_answer(problem, alpha, labels_up_to_one_more, n + 1)}

    return for_each(
        "unstopped <= (N - 1)/sqrt(2*delta)*(1 - 2*(1 - beta)/(N*(N - 1)))^n",
        {
            "N": [2, 3],
            "alpha": [Fraction(1, 100), Fraction(1, 10)],
            "delta": [Fraction(1, 2), Fraction(1, 100)],
            "n": [2, 4, 8],
        },
        measure=measure,
        where={"beta": beta},
        over="2 and 3 thresholds, α = 1/100 and 1/10, δ = 1/2 and 1/100, and every sequence of 2, "
        "4 or 8 labels",
    )


HALTS = Claim(
    "noisy-gbs.halts",
    "On N distinct rows, with β = 2√(α(1 − α)), noisy GBS has not stopped after n labels with "
    "probability at most (N − 1)/√(2δ) · (1 − 2(1 − β)/(N(N − 1)))ⁿ.",
    _halts(),
    source=jamieson("Algorithm 2"),
    control=Control("β² for β", _halts("4*alpha*(1 - alpha)")),
)


def _gain(plus: int, minus: int) -> str:
    """The expected rise in the top posterior from one more label, after those seen."""

    def joint(plus: int, minus: int) -> tuple[str, str]:
        return f"(1 - alpha)^{plus}*alpha^{minus}/2", f"alpha^{plus}*(1 - alpha)^{minus}/2"

    def top(plus: int, minus: int) -> str:
        return "max({}, {})".format(*joint(plus, minus))

    chance = " + ".join(joint(plus, minus))
    return f"({top(plus + 1, minus)} + {top(plus, minus + 1)} - {top(plus, minus)})/({chance})"


def _gain_returns(rates: str = "0 < alpha < 1/2") -> Evidence:
    return for_all(
        "at_first = 1/2 - alpha and after_plus = 0 and after_both = at_first "
        "and after_both > after_plus",
        given=rates,
        where={"at_first": _gain(0, 0), "after_plus": _gain(1, 0), "after_both": _gain(1, 1)},
    )


NOT_SUBMODULAR = Claim(
    "noisy-gbs.not-submodular",
    "The top posterior is not adaptive submodular, at any flip rate 0 < α < 1/2. For two equally "
    "likely rows and one repeatable point, a label is expected to raise it by 1/2 − α at first, by "
    "0 after a +, and by 1/2 − α again after a + and a −.",
    _gain_returns(),
    source=jamieson("Algorithm 2"),
    control=Control("α = 1/2 is allowed", _gain_returns("0 < alpha <= 1/2")),
    note="§4.2.3 says that the noisy objective is not adaptive submodular, and names no objective. "
    "The top posterior is the one on which Algorithm 2 stops.",
)
