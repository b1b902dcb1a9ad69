"""A deterministic learner's exact chances under flipped labels."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from math import prod

from ....algorithms.problem import Problem

Learner = Callable[[Callable[[int], int]], int]
"""Takes an oracle and returns a row."""

History = list[tuple[int, int]]
"""Points and their labels."""


def exact_error(problem: Problem, flip_rate: Fraction, learn: Learner) -> Fraction:
    """The chance of a wrong row, for a target drawn from the prior. Every run must be finite."""
    right = (_joint(problem, flip_rate, history)[answer] for history, answer in _runs(learn))
    return 1 - sum(right, Fraction(0))


def chance_of_answer(
    problem: Problem, flip_rate: Fraction, learn: Learner, wanted: int
) -> Fraction:
    """The chance of this answer, for a target drawn from the prior. Every run must be finite."""
    histories = (history for history, answer in _runs(learn) if answer == wanted)
    return sum((p for h in histories for p in _joint(problem, flip_rate, h)), Fraction(0))


def bayes_error(problem: Problem, flip_rate: Fraction, repeats: int) -> Fraction:
    """The least chance of a wrong row that ``repeats`` labels of every point allow."""
    points = list(range(problem.table.shape[1])) * repeats
    histories = (list(zip(points, y, strict=True)) for y in product((0, 1), repeat=len(points)))
    return 1 - sum((max(_joint(problem, flip_rate, h)) for h in histories), Fraction(0))


def _joint(problem: Problem, flip_rate: Fraction, history: History) -> list[Fraction]:
    """For each row, the chance that it is the target and gives these labels."""
    return [
        prior * prod(1 - flip_rate if row[x] == label else flip_rate for x, label in history)
        for row, prior in zip(problem.table.tolist(), problem.exact_prior, strict=True)
    ]


def _runs(learn: Learner) -> Iterator[tuple[History, int]]:
    """Every run and its answer. Past the end of a script, take the label 0 and queue the 1."""
    scripts: list[list[int]] = [[]]
    history: History = []

    def oracle(point: int) -> int:
        if len(history) == len(script):
            scripts.append([*script, 1])
            script.append(0)
        history.append((point, script[len(history)]))
        return history[-1][1]

    while scripts:
        script, history = scripts.pop(), []
        yield history, learn(oracle)
