"""Noisy GBS, proved in Coq to stop and to be correct, and the Python held against that program."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from ....algorithms.learners.noisy_gbs import noisy_gbs
from ....algorithms.oracles import flip_oracle
from ....algorithms.problem import Problem
from ...evidence.coq.kinds import coq_tie
from ...evidence.coq.literals import literal
from ...evidence.vocabulary import Claim, Control, Evidence
from ..common import Values
from ..common.coq import proved_whole, refuted_variant
from ..works import jamieson

_IN_COQ = "NoisySearch.noisy_gbs_correct", "Noise/Search.v"
_HALTS = "NoisySearch.noisy_gbs_halts", "Noise/SearchHalts.v"

CORRECT = Claim(
    "noisy-gbs.correct.whole",
    "On a finite pool, for any prior and known flip rate α < 1/2, with the target drawn from the "
    "prior: after any number of labels, the chance that noisy GBS has stopped at posterior 1 − δ "
    "with another row is at most δ.",
    proved_whole(*_IN_COQ),
    source=jamieson("Algorithm 2"),
    control=refuted_variant("it stops at posterior 1/2", *_IN_COQ),
    note="It holds for every rule that chooses the points.",
)

HALTS = Claim(
    "noisy-gbs.halts.whole",
    "For any prior on N ≥ 2 distinct rows and known flip rate α < 1/2, with the target drawn from "
    "the prior and β = 2√(α(1 − α)): noisy GBS has not stopped at posterior 1 − δ after n labels "
    "with probability at most (N − 1)/√(2δ) · (1 − 2(1 − β)/(N(N − 1)))ⁿ. So it stops with "
    "probability 1.",
    proved_whole(*_HALTS),
    source=jamieson("Algorithm 2"),
    control=refuted_variant("it always asks the first point", *_HALTS),
    note="The lecture's stop is δ = 1/2. The theorem also covers a rule that settles for a share s "
    "of the most even split, as noisy_gbs does, with s(1 − β) for 1 − β.",
)


def search_in_coq(
    learn: Callable[..., int],
    problem: Problem,
    alpha: Fraction,
    delta: Fraction,
    rng: np.random.Generator,
) -> str:
    """Run a learner, and write the term that checks each of its queries and its answer."""
    target = int(rng.choice(len(problem.table), p=problem.prior))
    oracle = flip_oracle(problem, target, flip_rate=float(alpha), rng=rng)
    queries: list[tuple[int, bool]] = []

    def recorded(point: int) -> int:
        label = oracle(point)
        queries.append((point, label == 1))
        return label

    answer = learn(problem, recorded, delta=delta, flip_rate=alpha)
    rows = (problem.table == 1).tolist()
    total = math.lcm(*(chance.denominator for chance in problem.exact_prior))
    weights = [(f"{p * total}%Z", row) for p, row in zip(problem.exact_prior, rows, strict=True)]
    return (
        f"check_search {{| weights := {literal(weights)}; total := {total}; "
        f"points := {len(rows[0])}; flips := {alpha.numerator}; out_of := {alpha.denominator}; "
        f"enough := {(1 - delta).numerator}; whole := {delta.denominator} |}} "
        f"nil {literal(queries)} {literal(rows[answer])}"
    )


def _examples() -> Values:
    from hypothesis import strategies

    from ....algorithms.strategies import problems

    return {
        "problem": problems(min_rows=2),
        "alpha": strategies.sampled_from([Fraction(n, 20) for n in (4, 0, 1, 5, 7)]),
        "delta": strategies.sampled_from([Fraction(1, n) for n in (100, 4, 10, 10**6)]),
    }


def follows_the_program(learn: Callable[..., int]) -> Evidence:
    """Each query and the answer of ``learn`` are those of the program in Coq."""

    def term(problem: Problem, alpha: Fraction, delta: Fraction, rng: np.random.Generator) -> str:
        return search_in_coq(learn, problem, alpha, delta, rng)

    return coq_tie(
        "Proofs/Noise/SearchTrace.v",
        term,
        _examples,
        count=40,
        over="up to 8 rows on 6 points, any prior, flip rates to 0.35 and δ from 1e-6 to 1/4",
    )


def _hasty(problem: Problem, oracle: Any, *, delta: Any, flip_rate: Any) -> int:
    return noisy_gbs(problem, oracle, delta=2 * delta, flip_rate=flip_rate)


TIE = Claim(
    "noisy-gbs.tie",
    "On the labels that it saw, noisy_gbs asks the point that the Coq program asks, stops when "
    "that program stops, and gives its answer.",
    follows_the_program(noisy_gbs),
    source=jamieson("Algorithm 2"),
    control=Control("it stops at posterior 1 − 2δ", follows_the_program(_hasty)),
    note="In both, a point whose lighter side is within 1 part in 10⁹ of the heaviest is a tie.",
)
