"""The ties of noisy GBS and the bandits fail learners that are broken in one way each."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies

from labelproof.algorithms import Problem
from labelproof.algorithms.families import thresholds
from labelproof.algorithms.learners.bandit import bandit_steps
from labelproof.algorithms.learners.noisy_gbs import noisy_gbs
from labelproof.verify import Claim, run_suite
from labelproof.verify.claims.bandit.whole import bandit_in_coq, round_robin
from labelproof.verify.claims.noisy_gbs.whole import search_in_coq
from labelproof.verify.evidence.coq.kinds import coq_tie

pytestmark = pytest.mark.coq

SKEWED = thresholds(5).replace(prior=[20, 1, 2, 1, 1, 3])
# The lighter sides of the two points have a ratio within 1e-18 of the learner's tolerance.
NEAR_TIES = [
    Problem([[1, 0], [0, 1], [0, 0]], prior=[10**18 - 10**9 + nudge, 10**18, 2 * 10**18])
    for nudge in (-1, 1)
]
# No two of these rows differ on the last point.
POLICIES = Problem([[1, 1, 0], [0, 1, 0], [0, 0, 0]])


def one_run(file, write):
    examples = {"seed": strategies.just(0)}
    return coq_tie(
        file, lambda seed: write(np.random.default_rng(seed)), examples, over="one run", count=1
    )


def search(learn, problem=SKEWED, alpha=Fraction(1, 5)):
    return one_run(
        "Proofs/Noise/SearchTrace.v",
        lambda rng: search_in_coq(learn, problem, alpha, Fraction(1, 100), rng),
    )


def bandit(steps, at_random=True, problem=POLICIES, law=(0.2, 0.6, 0.5), **changes):
    options = {"epsilon": Fraction(1, 10), "delta": Fraction(1, 20), "growth": 0.5, **changes}
    return one_run(
        "Proofs/Noise/BanditTrace.v",
        lambda rng: bandit_in_coq(steps, at_random, problem, law, rng, **options),
    )


def buying(extra, steps):
    def learn(problem, oracle, **options):
        oracle.sample(extra)
        return steps(problem, oracle, **options)

    return learn


def edited(edit):
    def learn(problem, oracle, **options):
        for step in bandit_steps(problem, oracle, **options):
            yield from edit(step)

    return learn


SOUND = {
    "search": search(noisy_gbs),
    "every-draw": bandit(bandit_steps, growth=0, epsilon=Fraction(1, 2)),
    "batches": bandit(bandit_steps),
    "round-robin": bandit(round_robin, False),
}
BROKEN = {
    "ignores-the-prior": search(lambda p, o, **k: noisy_gbs(thresholds(5), o, **k)),
    "halves-the-flip-rate": search(
        lambda p, o, delta, flip_rate: noisy_gbs(p, o, delta=delta, flip_rate=flip_rate / 2)
    ),
    "asks-too-long": search(lambda p, o, delta, **k: noisy_gbs(p, o, delta=delta / 100, **k)),
    "names-another-row": search(lambda p, o, **k: (noisy_gbs(p, o, **k) + 1) % 6),
    "triples-epsilon": bandit(lambda p, o, epsilon, **k: bandit_steps(p, o, epsilon=0.3, **k)),
    "buys-an-undisputed-label": bandit(buying([0, 0, 1], bandit_steps)),
    "buys-two-labels-a-draw": bandit(buying([1, 1, 0], bandit_steps)),
    "pulls-unevenly": bandit(buying([1, 0, 0], round_robin), False),
    "drops-no-policy": bandit(edited(lambda step: [replace(step, survivors=(0, 1, 2))])),
    "names-the-worst-policy": bandit(edited(lambda step: [replace(step, leader=0)])),
    "gives-up-early": bandit(edited(lambda step: [step] if step.time < 10 else [])),
    "answers-at-once": bandit(edited(lambda step: [])),
}
# After 16 positive labels the lead is 1, and at this δ so is the width, but for rounding.
ON_THE_WIDTH = bandit(
    round_robin,
    False,
    Problem([[1], [0]]),
    [1],
    growth=0,
    epsilon=Fraction(1, 1000),
    delta=Fraction(4 * 16 * 17 * math.exp(-8)),
)


@pytest.fixture(scope="module")
def verdicts():
    near = {f"near-{n}": search(noisy_gbs, p, Fraction(0)) for n, p in enumerate(NEAR_TIES)}
    ties = SOUND | BROKEN | near | {"on-the-width": ON_THE_WIDTH}
    return run_suite([Claim(id, "", tie) for id, tie in ties.items()], coq=True, jobs=1)


def test_the_reference_learners_are_confirmed(verdicts):
    assert {id: verdicts[id].verdict for id in SOUND} == dict.fromkeys(SOUND, "tested")


def test_each_broken_learner_is_refuted(verdicts):
    assert {id: verdicts[id].verdict for id in BROKEN} == dict.fromkeys(BROKEN, "refuted")


def test_a_close_call_is_neither_confirmed_nor_refuted(verdicts):
    assert verdicts["on-the-width"].verdict == "unknown"
    assert "with 1 too close to call" in verdicts["on-the-width"].reason


def test_of_two_priors_that_floats_cannot_tell_apart_one_is_a_close_call(verdicts):
    assert {verdicts[f"near-{n}"].verdict for n in (0, 1)} == {"tested", "unknown"}
