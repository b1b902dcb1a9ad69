"""The rectangle learner's tie passes each way of ending, and fails learners broken in one way."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies

from labelproof.algorithms import Rectangle, rectangle_steps
from labelproof.algorithms.learners import rectangles
from labelproof.verify import Claim, run_suite
from labelproof.verify.claims.rectangles import tie
from labelproof.verify.evidence.coq.kinds import coq_tie

pytestmark = pytest.mark.coq

TARGET = Rectangle((0.0, 0.2), (0.9, 0.95))


def nothing(points):
    return np.zeros(len(points), dtype=bool)


def stripes(points):
    return points[:, 0] * 1000 % 1 < 0.7


def replay(steps=rectangle_steps, oracle=TARGET):
    return tie.replay_of(
        steps, oracle, 2, Fraction(2, 5), Fraction(1, 100), np.random.default_rng(0)
    )


def with_sizes(change):
    """The learner and the tie both take these sizes, so only the hypotheses can object."""
    sizes = rectangles.rectangle_sizes
    with pytest.MonkeyPatch.context() as patch:
        for module in rectangles, tie:
            patch.setattr(module, "rectangle_sizes", lambda *given: change(*sizes(*given)))
        return replay()


def answering(change):
    def steps(label, **options):
        for step in rectangle_steps(label, **options):
            yield replace(step, guess=Rectangle(step.guess.lower, change(step.guess.upper)))

    return steps


def asking(change):
    return lambda label, **options: rectangle_steps(lambda p: change(label, p), **options)


def test_each_ending_passes_and_each_broken_learner_fails():
    endings = [
        list(rectangle_steps(oracle, dimension=2, rng=0, epsilon=0.4, delta=0.01))[-1].stage
        for oracle in (nothing, TARGET, stripes)
    ]
    assert endings == ["seek", "check", "fall-back"]
    faithful = {"empty": replay(oracle=nothing), "found": replay(), "noisy": replay(oracle=stripes)}
    broken = {
        "small-samples": with_sizes(lambda m, k, coarse: (m - 1, k, coarse)),
        "large-samples": with_sizes(lambda m, k, coarse: (m + 1, k, coarse)),
        "few-cells": with_sizes(lambda m, k, coarse: (m, k - 1, coarse)),
        "many-cells": with_sizes(lambda m, k, coarse: (m, k + 1, coarse)),
        "coarse-fall-back": with_sizes(lambda m, k, coarse: (m, k, coarse - 1)),
        "one-cell-short": replay(answering(lambda ends: (ends[0] - 2**-15, ends[1]))),
        "off-the-grid": replay(answering(lambda ends: (ends[0] - 1e-9, ends[1])), stripes),
        "asks-twice": replay(asking(lambda label, points: label(points) & label(points))),
        "asks-elsewhere": replay(asking(lambda label, p: label(p if len(p) > 1 else p + 2**-15))),
        "ignores-the-check": replay(tie.without_the_fall_back, stripes),
    }

    def claim(name, term):
        once = {"seed": strategies.just(0)}
        file = "Proofs/Rectangles/Replay.v"
        return Claim(name, "", coq_tie(file, lambda seed: term, once, over="", count=1))

    claims = [claim(name, term) for name, term in (faithful | broken).items()]
    results = run_suite(claims, coq=True, jobs=1)
    assert {name: results[name].verdict for name in faithful | broken} == {
        **dict.fromkeys(faithful, "tested"),
        **dict.fromkeys(broken, "refuted"),
    }
