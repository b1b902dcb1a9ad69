"""The learner of Theorem 4 in Hanneke (2007), with explicit constants."""

from fractions import Fraction
from math import prod
from typing import Any

import numpy as np

from ....algorithms.learners.rectangles import rectangle_steps
from ....algorithms.learners.shared.rectangle_grid import Rectangle
from ....algorithms.problem import Floats
from ...evidence.vocabulary import Claim, Control, Evidence, Scope, all_of, with_probability
from ..common import Values
from ..works import hanneke

CONSTANTS = {
    "bound": "2*m + 2*n*k",
    "k": "ceil(log2(8*n*m/delta))",
    "m": "ceil(log(4/delta)/epsilon)",
}


def volume(lower: Any, upper: Any) -> float:
    return prod(max(0.0, float(b - a)) for a, b in zip(lower, upper, strict=True))


def distance(f: Rectangle, g: Rectangle) -> float:
    shared = volume(np.maximum(f.lower, g.lower), np.minimum(f.upper, g.upper))
    return volume(f.lower, f.upper) + volume(g.lower, g.upper) - 2 * shared


def run_of(*, falls_back: bool) -> Any:
    def run(
        n: int,
        side: Fraction,
        nu: Fraction,
        epsilon: float,
        delta: float,
        rng: np.random.Generator,
    ) -> Values:
        corner = rng.random(n) * float(1 - side)
        target = Rectangle(tuple(corner.tolist()), tuple((corner + float(side)).tolist()))
        labels, flip_rate = 0, float(nu)

        def label(points: Floats) -> Any:
            nonlocal labels
            labels += len(points)
            return target(points) ^ (rng.random(len(points)) < flip_rate)

        for step in rectangle_steps(label, dimension=n, rng=rng, epsilon=epsilon, delta=delta):
            if step.mistakes and not falls_back:
                break
        error = nu + (1 - 2 * nu) * Fraction(distance(step.guess, target))
        return {"guess": step.guess, "error": error, "labels": labels, "mistakes": step.mistakes}

    return run


def cubes(*shapes: tuple[int, str], nu: str, epsilon: str, delta: str) -> list[Values]:
    shared = {"nu": Fraction(nu), "epsilon": Fraction(epsilon), "delta": Fraction(delta)}
    return [{"n": n, "side": Fraction(side), **shared} for n, side in shapes]


def noisy_cubes(scope: Scope) -> list[Values]:
    plane = cubes((2, "4/5"), nu="0.1", epsilon="0.2", delta="0.1")
    return cubes((1, "1/2"), nu="0.25", epsilon="0.025", delta="0.1") + scope.pick([], full=plane)


def under_noise(*, falls_back: bool) -> Evidence:
    return with_probability(
        "error <= nu + epsilon",
        noisy_cubes,
        run=run_of(falls_back=falls_back),
        delta="delta",
        over=lambda scope: f"flipped labels, for n = {scope.pick('1', full='1 and 2')}",
        title="under noise",
    )


LEARNER = Claim(
    "rectangles.learner",
    "Theorem 4 with its constants. When ν = 0, with probability 1 − δ, the learner reaches error ε "
    "without falling back, in at most 2m + 2nk labels. Under noise it falls back to "
    "A², and reaches error ν + ε with probability 1 − δ.",
    all_of(
        with_probability(
            "mistakes = 0 and error <= epsilon and labels <= bound",
            cubes((1, "1/2"), (2, "1/5"), (5, "9/10"), nu="0", epsilon="0.05", delta="0.05"),
            run=run_of(falls_back=False),  # a run that would fall back has failed already
            delta="delta",
            where=CONSTANTS,
            over="cubes placed at random, for n = 1, 2 and 5, at ε = δ = 0.05",
            title="without noise",
            record=True,
        ),
        under_noise(falls_back=True),
    ),
    source=hanneke("Theorem 4"),
    control=Control("no fall-back to A²", under_noise(falls_back=False)),
)
