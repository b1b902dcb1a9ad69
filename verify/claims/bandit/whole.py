"""Algorithm 3 and round robin, proved correct in Coq, and the Python held against them."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from ....algorithms.learners.bandit import (
    GROWTH,
    BanditStep,
    bandit_steps,
    round_robin_bandit_steps,
)
from ....algorithms.oracles import Oracle, law_oracle
from ....algorithms.problem import Ints, Problem
from ...evidence.coq.kinds import coq_tie
from ...evidence.coq.literals import literal
from ...evidence.vocabulary import Claim, Control, Evidence
from ..common.coq import proved_whole, refuted_variant
from ..works import jamieson

Steps = Callable[..., Iterable[BanditStep]]

_IN_COQ = "Bandit.bandit_correct", "Noise/Bandit.v"

CORRECT = Claim(
    "bandit.correct.whole",
    "On a finite pool with a uniform marginal and any label law, for Algorithm 3 with the valid "
    "width and for its round-robin variant: after any number of rounds, with probability 1 − δ, a "
    "best policy survives, and an answer, if one has been given, is within ε of the least error. "
    "From some time on, which the labels do not change, any comparison leaves an answer.",
    proved_whole(*_IN_COQ),
    source=jamieson("Algorithm 3"),
    control=refuted_variant("the printed width", *_IN_COQ),
    note="The width and the stopping rule are ours, and there are two distinct policies or more. "
    "Any rounds, fixed in advance, may compare them. The time has no explicit bound.",
)

_COUNT_IN_COQ = "BanditCount.bandit_label_bound", "Noise/BanditCount.v"

LABEL_BOUND = Claim(
    "bandit.label-bound.whole",
    "For every class with one best policy, under a uniform marginal and any label law, for "
    "Algorithm 3 with the valid width and for its round-robin variant: after any number of rounds, "
    "with probability 1 − δ, the best policy survives, an answer is within ε of it, and the labels "
    "bought are at most Theorem 1's count, with each H⁽¹⁾ raised to at least 1.",
    proved_whole(*_COUNT_IN_COQ),
    source=jamieson("Theorem 1"),
    control=refuted_variant("H⁽¹⁾ as printed, not raised to 1", *_COUNT_IN_COQ),
    note="The width and the stopping rule are ours. The policies are compared in some round from n "
    "to 2n, for every n, as they are at any growth. The count is of labels, not of draws, and has "
    "H⁽²⁾ inside the sum and the factor 64. The theorem's running time is not covered.",
)


def bandit_in_coq(
    steps: Steps,
    at_random: bool,
    problem: Problem,
    law: Any,
    rng: np.random.Generator,
    **options: Any,
) -> str:
    """Run a bandit, and write the term that checks each of its comparisons."""
    rows, source = (problem.table == 1).tolist(), law_oracle(law, rng=rng)
    bought = np.zeros((len(rows[0]), 2), dtype=np.int64)  # as the oracle counts, not the learner

    def recorded(times: Ints) -> Ints:
        ones = source.sample(times)
        bought[:] += np.column_stack([ones, times - ones])
        return ones

    run, answer = [], 0
    for step in steps(problem, Oracle(len(bought), source, recorded), rng=rng, **options):
        fresh = [(x, (f"{ups}%N", f"{downs}%N")) for x, (ups, downs) in enumerate(bought.tolist())]
        remaining = [f"row{row}" for row in step.survivors]
        run.append(f"Build_comparison {step.time} {literal(fresh)} {literal(remaining)}")
        answer, bought[:] = step.leader, 0
    names = "".join(f"let row{n} := {literal(row)} in " for n, row in enumerate(rows))
    return (
        f"{names}check_bandit {{| at_random := {literal(at_random)}; policies := {literal(rows)}; "
        f"arms := {len(bought)}; tolerance := {literal(options['epsilon'])}; "
        f"risk := {literal(options['delta'])} |}} {literal(run)} row{answer}"
    )


def _examples() -> Any:
    from hypothesis import strategies as st

    from ....algorithms.strategies import label_laws, problems

    def complete(problem: Problem) -> Any:
        return st.fixed_dictionaries(
            {
                "problem": st.just(problem),
                "law": label_laws(problem.table.shape[1]),
                "epsilon": st.sampled_from([Fraction(1, n) for n in (10, 3, 50)]),
                "delta": st.sampled_from([Fraction(1, n) for n in (20, 1000)]),
                "growth": st.sampled_from([GROWTH, Fraction(1, 2), Fraction(1)]),
            }
        )

    return problems(min_rows=2, distinct=True, priors=False).flatmap(complete)


def follows_the_program(steps: Steps, *, at_random: bool) -> Evidence:
    """A run of ``steps`` is a run of Coq's Algorithm 3, or else of its round-robin variant."""

    def term(
        problem: Problem, law: Any, epsilon: Any, delta: Any, growth: Any, rng: np.random.Generator
    ) -> str:
        return bandit_in_coq(
            steps, at_random, problem, law, rng, epsilon=epsilon, delta=delta, growth=growth
        )

    return coq_tie(
        "Proofs/Noise/BanditTrace.v",
        term,
        _examples,
        count=12,
        over="up to 8 policies on 6 points, any label law, ε from 1/50 to 1/3, and three schedules",
    )


def round_robin(problem: Problem, oracle: Oracle, *, rng: Any, **options: Any) -> Any:
    """The steps of round robin, which draws nothing of its own."""
    return round_robin_bandit_steps(problem, oracle, **options)


def _overconfident(problem: Problem, oracle: Oracle, *, delta: Fraction, **options: Any) -> Any:
    return round_robin(problem, oracle, delta=10 * delta, **options)


TIE = Claim(
    "bandit.tie",
    "A run of bandit is a possible run of the Coq program for Algorithm 3: it buys labels of "
    "disputed points only, one a draw, and from them keeps the same policies and gives the same "
    "answer at the same time.",
    follows_the_program(bandit_steps, at_random=True),
    source=jamieson("Algorithm 3"),
    control=Control(
        "the printed width",
        follows_the_program(partial(bandit_steps, width="printed"), at_random=True),
    ),
    note="One run cannot show that the points are drawn uniformly.",
)

ROUND_ROBIN_TIE = Claim(
    "bandit.round-robin.tie",
    "A run of round_robin_bandit is a run of its Coq program: each round buys one label of every "
    "disputed point, and from them it keeps the same policies and gives the same answer at the "
    "same time.",
    follows_the_program(round_robin, at_random=False),
    source=jamieson("Algorithm 3"),
    control=Control("the widths for 10δ", follows_the_program(_overconfident, at_random=False)),
)
