"""Holds runs of the Python's rectangle learner against the plan that Coq's Theorem 4 is about."""

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from ....algorithms.learners.rectangles import (
    Label,
    RectangleStep,
    rectangle_sizes,
    rectangle_steps,
)
from ....algorithms.learners.shared.rectangle_grid import Rectangle
from ....algorithms.problem import Floats
from ...evidence.coq.kinds import coq_tie
from ...evidence.coq.literals import literal
from ...evidence.vocabulary import Claim, Control, Evidence
from ..works import hanneke

Steps = Callable[..., Iterator[RectangleStep]]


def replay_of(
    steps: Steps,
    oracle: Label,
    dimension: int,
    epsilon: Fraction,
    delta: Fraction,
    rng: np.random.Generator,
) -> str:
    """Run the learner, and return the Coq term that replays what the oracle was asked."""
    size, halvings, coarse = rectangle_sizes(dimension, float(epsilon), float(delta))
    log: list[list[tuple[list[str], bool]]] = []
    falling_back = False

    def label(points: Floats) -> Any:
        labels = oracle(points)
        if not falling_back:
            cells = [_integers(map(math.floor, point * 2**halvings)) for point in points]
            log.append(list(zip(cells, labels.tolist(), strict=True)))
        return labels

    for step in steps(label, dimension=dimension, rng=rng, epsilon=epsilon, delta=delta):
        falling_back = falling_back or step.mistakes > 0
    fell_back = step.stage == "fall-back"
    answer = _block(step.guess, coarse if fell_back else 2**halvings)
    values = dimension, size, halvings, f"{coarse}%Z", epsilon, delta, log, fell_back, answer
    return " ".join(["same_run", *map(literal, values)])


def _block(rectangle: Rectangle, parts: int) -> list[tuple[str, ...]]:
    """Its sides as grid lines. An end between two lines becomes −1, which no block has."""
    if rectangle == Rectangle.empty(len(rectangle.lower)):
        return [tuple(_integers((0, 0)))] * len(rectangle.lower)

    def line(end: float) -> int:
        nearest = round(end * parts)
        return nearest if nearest / parts == end else -1

    sides = zip(rectangle.lower, rectangle.upper, strict=True)
    return [tuple(_integers(map(line, side))) for side in sides]


def _integers(values: Iterable[int]) -> list[str]:
    return [f"({value})%Z" for value in values]


def drawn_runs() -> Any:
    """A strategy for targets, which may touch the cube's faces, and for the noise, ε and δ."""
    from hypothesis import strategies as st

    lower, upper = st.sampled_from([0.3, 0.0, 1 / 7, 0.5]), st.sampled_from([0.9, 1.0, 0.75, 0.55])

    def in_dimension(n: int) -> Any:
        # Any run may fall back, and that is quick only on a small grid.
        accuracies = {1: ["1/5", "1/10", "3/10"], 2: ["1/2", "2/5"], 3: ["3/4"]}[n]
        return st.fixed_dictionaries(
            {
                "target": st.builds(Rectangle, st.tuples(*[lower] * n), st.tuples(*[upper] * n)),
                "flip": st.sampled_from([0.0, 0.05, 0.3]),
                "epsilon": st.sampled_from(accuracies).map(Fraction),
                "delta": st.sampled_from(["1/10", "1/2", "1/1000"]).map(Fraction),
            }
        )

    return st.integers(1, 3).flatmap(in_dimension)


def follows_the_plan(steps: Steps) -> Evidence:
    def term(
        target: Rectangle, flip: float, epsilon: Fraction, delta: Fraction, rng: np.random.Generator
    ) -> str:
        def oracle(points: Floats) -> Any:
            return target(points) ^ (rng.random(len(points)) < flip)

        return replay_of(steps, oracle, len(target.lower), epsilon, delta, rng)

    over = "rectangles in up to 3 dimensions, with and without flipped labels"
    return coq_tie("Proofs/Rectangles/Replay.v", term, drawn_runs, over=over, count=30)


def without_the_fall_back(label: Label, **options: Any) -> Iterator[RectangleStep]:
    """It keeps its guess, whatever the check finds."""
    for step in rectangle_steps(label, **options):
        yield step
        if step.stage == "check":
            return


TIE = Claim(
    "rectangles.learner.tie",
    "The function learn_rectangle makes the same requests as the learner in Coq, given the same "
    "labels, and its m, k and L meet the theorem's hypotheses. The two give the same rectangle, or "
    "both fall back, and then its answer is a rectangle of the coarse grid.",
    follows_the_plan(rectangle_steps),
    source=hanneke("Theorem 4"),
    control=Control("no fall-back to A²", follows_the_plan(without_the_fall_back)),
    note="It checks the cell of each point, and not that points have the right law. The rounds of "
    "the fall-back are not replayed: they are those of a2_cover.",
)
