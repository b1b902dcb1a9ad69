"""Sources of labels. The oracle counts what is spent, never the learner."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .errors import bad, exact, whole
from .packed import total
from .problem import Floats, Ints, Problem

Seed = np.random.Generator | int | None

_FEW_POINTS = 16
"""Up to so many, NumPy draws counts sooner one by one than as an array. The counts are the same."""


class Oracle:
    """Answers queries about ``points`` points. Build one with a ``*_oracle`` function.

    >>> oracle = target_oracle(Problem([[0, 1], [1, 1]]), 0)
    >>> oracle(1), oracle.sample([5, 3]).tolist(), oracle.labels
    (1, [0, 3], 9)
    """

    def __init__(
        self, points: int, label: Callable[[int], int], count_ones: Callable[[Ints], Ints]
    ) -> None:
        self._points = points
        self._label = label
        self._count_ones = count_ones
        self._labels = 0

    @property
    def labels(self) -> int:
        """The labels spent so far."""
        return self._labels

    def __call__(self, point: int) -> int:
        """One label of ``point``, as an outcome code."""
        if type(point) is not int or not 0 <= point < self._points:
            point = whole("point", point, most=self._points - 1)
        self._labels += 1
        return self._label(point)

    def sample(self, times: Any) -> Ints:
        """Draw ``times[x]`` fresh labels of each point x, and count how many were 1."""
        asked = np.asarray(times)
        if (
            asked.shape != (self._points,)
            or (kind := asked.dtype.kind) not in "biuf"
            or not 0 <= asked.item(asked.argmin()) <= (most := asked.item(asked.argmax())) <= 2**62
            or (kind == "f" and (asked % 1).any())
        ):
            wanted = f"{self._points} whole numbers from 0 to 2**62, one for each point"
            raise bad("times", times, wanted)
        counts = asked.astype(np.int64)
        self._labels += total(counts) if most * self._points < 2**62 else sum(counts.tolist())
        return self._count_ones(counts)


def target_oracle(problem: Problem, target: int) -> Oracle:
    """Noiseless labels from row ``target``."""
    row = problem.table[whole("target", target, most=len(problem.table) - 1)]
    return Oracle(len(row), row.item, lambda times: times * (row == 1))


def flip_oracle(problem: Problem, target: int, *, flip_rate: float, rng: Seed = None) -> Oracle:
    """Labels from row ``target``, each one wrong with chance ``flip_rate``."""
    problem.require_binary("flipped labels")
    rate = float(exact("flip_rate", flip_rate))
    if not 0 <= rate <= 0.5:
        raise bad("flip_rate", flip_rate, "from 0 to 1/2")
    row = problem.table[whole("target", target, most=len(problem.table) - 1)]
    return law_oracle(np.where(row == 1, 1 - rate, rate), rng=rng)


def law_oracle(law: Any, *, rng: Seed = None) -> Oracle:
    """Independent labels, where point x is 1 with chance ``law[x]``."""
    chances = _chances(law)
    generator = np.random.default_rng(rng)
    binomial, sure = generator.binomial, chances.astype(np.int64)
    noiseless = not np.count_nonzero(chances != sure)

    def count_ones(times: Ints) -> Ints:
        if noiseless:
            ones: Ints = times * sure
            generator.random(np.count_nonzero(ones))  # as many as the binomial draws would use up
            return ones
        (asked,), ones = times.nonzero(), np.zeros(len(times), np.int64)
        if len(asked) > _FEW_POINTS:
            ones[asked] = binomial(times[asked], chances[asked])
        else:
            ones[asked] = [*map(binomial, times[asked].tolist(), chances[asked].tolist())]
        return ones

    return Oracle(len(chances), lambda point: int(generator.random() < chances[point]), count_ones)


def function_oracle(problem: Problem, label: Callable[[int], Any]) -> Oracle:
    """Labels from your own function of the point. It may answer in ±1 or booleans."""

    def code(point: int) -> int:
        answer = label(point)
        if isinstance(answer, bool | np.bool_):
            return int(answer)
        if problem.outcomes == 2 and isinstance(answer, int | np.integer) and answer == -1:
            return 0
        return whole(f"label({point})", answer, most=problem.outcomes - 1)

    def count_ones(times: Ints) -> Ints:
        ones = [sum(code(x) == 1 for _ in range(n)) for x, n in enumerate(times.tolist())]
        return np.array(ones, dtype=np.int64)

    return Oracle(problem.table.shape[1], code, count_ones)


def _chances(law: Any) -> Floats:
    wanted = "a sequence of chances from 0 to 1, one for each point"
    try:
        chances = np.array(law, dtype=np.float64)
    except (TypeError, ValueError):
        raise bad("law", law, wanted) from None
    if chances.ndim != 1 or chances.size == 0 or not 0 <= chances.min() <= chances.max() <= 1:
        raise bad("law", law, wanted)
    return chances
