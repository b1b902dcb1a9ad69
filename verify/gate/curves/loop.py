"""The active-learning loop, and how two sets of its curves are compared."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ....algorithms.errors import InputError
from ....algorithms.problem import Floats, Ints
from ..cases.rows import Rows, Window, take
from ..checks.contest import Contest, Run
from ..settings import Settings
from .data import Data, read_all
from .model import Model, balanced_accuracy, load_model, r_squared, require_scikit_learn
from .pools import built_in

BATCH_SIZE, MAX_ROUNDS, MAX_HELD_OUT = 10, 1000, 5000

_NODES = 256
"""The points at which two curves are compared."""

_FLAT = 0.02
"""Curves that move by less than this, and get no further above guessing, show nothing."""

_STILL = 0.001
"""Curves that move by less than this show nothing, however high they lie."""


class Split(NamedTuple):
    """What one seed gives a subject: a pool with its labels, and rows to predict."""

    name: str
    X: Rows
    y: Floats
    classes: int | None
    first: Ints
    """The rows that have their labels from the start."""
    places: Sequence[int]
    """The numbers of labels at which a score is taken."""
    unseen: Rows
    seeds: Sequence[int]
    """One for each call of the subject."""


class Bought(NamedTuple):
    """For each place of a curve, the rows that have labels, in rising order."""

    labelled: Sequence[Ints]
    predictions: Sequence[Floats | None] | None = None
    """The subject's own, if it makes any. There are none while it has no label."""


Play = Callable[[Run, Collection[str], Split], Bought]
"""Takes a subject of one role, which declares these keywords, through a split."""


@dataclass(eq=False)
class LearningCurve(Contest):
    """A seed splits the data and picks the first labels. Each round then adds a score."""

    data: Data
    model: Model
    play: Play
    batch_size: int
    start: int
    budget: int
    may_predict: bool = False
    """Whether the subject is scored by its own predictions, if it makes any."""

    x_label = "labels"

    def __post_init__(self) -> None:
        self.name, self.read = self.data.name, self.data.summary
        self.y_label = "balanced accuracy" if self.data.classes else "R²"
        self.places = [*range(self.start, self.budget, self.batch_size), self.budget]
        self.widest = self.budget / self.start if self.start else 10.0

    def fingerprint(self) -> dict[str, str]:
        return {"data": self.data.digest(), **self._terms()}

    def facts(self) -> dict[str, str]:
        facts = {"data": self.read or f"built in, {len(self.data.y):,} rows", **self._terms()}
        if self.may_predict:
            facts["model"] = f"each side's own predict, or where it has none, {self.model}"
        return facts

    def _terms(self) -> dict[str, str]:
        return {
            "task": f"{self.data.classes} classes" if self.data.classes else "regression",
            "model": str(self.model),
            **{name: str(getattr(self, name)) for name in ("batch_size", "start", "budget")},
        }

    def scored_by(self, model: Any, root: Path) -> "LearningCurve":
        return replace(self, model=load_model(model, root, self.data))

    def measure(self, run: Run, keywords: Collection[str], seed: int) -> Sequence[float]:
        split, truth = self._split(seed)
        labelled, predictions = self.play(run, keywords, split)
        if predictions is None:
            np.random.seed(seed)  # for a model that has no random_state
            y = split.y.astype(np.int64) if self.data.classes else split.y
            predictions = list(self.model.predictions(split.X, y, labelled, split.unseen, seed))
        return [self._score(truth, predicted) for predicted in predictions]

    def _split(self, seed: int) -> tuple[Split, Floats]:
        """The split, and the labels of its unseen rows."""
        data, total = self.data, len(self.data.y)
        draw = np.random.RandomState(seed)  # its stream is frozen, as a baseline needs
        order, size = draw.permutation(total), _pool_size(data)
        if data.large:
            low = draw.randint(total - size + 1)
            held_out = order[(order < low) | (order >= low + size)][:MAX_HELD_OUT]
            X, y = Window(data.X, low, low + size, data.large), data.y[low : low + size]
        else:
            held_out, pool = np.split(order, [total - size])
            X, y = take(data.X, pool), data.y[pool]
        # The pool has an order of its own, so the first labels are no prefix of it.
        first = draw.permutation(size)[: self.start]
        seeds = draw.randint(2**31 - 1, size=self.budget).tolist()
        places, unseen = [int(place) for place in self.places], take(data.X, held_out)
        return Split(self.name, X, y, data.classes, first, places, unseen, seeds), data.y[held_out]

    def _score(self, truth: Floats, predicted: Floats | None) -> float:
        if predicted is None:
            return self._guessing
        if not self.data.classes:
            return r_squared(truth, predicted)
        if (others := np.setdiff1d(predicted, np.arange(self.data.classes))).size:
            raise InputError(
                f"the model predicts {others[0]:.4g}, which is no class: "
                "give --model a classifier, or pass --task regression"
            )
        return balanced_accuracy(truth.astype(np.int64), predicted)

    def shows_nothing(self, mine: Floats, theirs: Floats) -> str | None:
        means = np.array([mine.mean(axis=0), theirs.mean(axis=0)])
        if np.ptp(means) < _FLAT and means.max() < self._guessing + _FLAT:
            return (
                f"the model does no better than guessing on {self.name}, with the labels of either "
                f"side (its mean {self.y_label} is at most {means.max():.2f})"
            )
        if np.ptp(means) < _STILL:
            return (
                f"on {self.name}, no label after the first {self.start:,} moves the {self.y_label} "
                f"of either side from {means.max():.2f}, so any picks would do as well"
            )
        return None

    @property
    def _guessing(self) -> float:
        return 1 / self.data.classes if self.data.classes else 0.0

    def margin(self, mine: Floats, theirs: Floats, ratio: float) -> Floats:
        """The subject's score at ``ratio``·n labels less the reference's at n, averaged over n.

        Each n weighs as much as n itself, or the steep first rounds would drown all others.
        """
        first, last = self.start / min(ratio, 1), self.budget / max(ratio, 1)
        labels = np.linspace(first, last, _NODES)
        lead: Floats = mine @ self._weights(labels * ratio) - theirs @ self._weights(labels)
        return lead

    def _weights(self, labels: Floats) -> Floats:
        """What each score weighs in a curve's mean at these places, by linear interpolation."""
        count = len(self.places)
        position = np.interp(labels, self._places, np.arange(count))
        left, weight = np.minimum(position.astype(int), count - 2), labels / labels.sum()
        right = weight * (position - left)
        weights: Any = np.bincount(left, weight - right, count) + np.bincount(
            left + 1, right, count
        )
        return np.asarray(weights, dtype=np.float64)

    @cached_property
    def _places(self) -> Floats:
        return np.array(self.places, dtype=np.float64)


def learning_curves(task: str, play: Play, settings: Settings, root: Path) -> list[LearningCurve]:
    """One for each source of data, or for each built-in pool."""
    require_scikit_learn()
    return [
        _curve(data, load_model(settings.model, root, data), play, settings)
        for data in read_all(task, settings, root) or built_in(task)
    ]


def _pool_size(data: Data) -> int:
    third = len(data.y) // 3
    return len(data.y) - (third if data.large else min(third, MAX_HELD_OUT))


def _curve(data: Data, model: Model, play: Play, settings: Settings) -> LearningCurve:
    pool = _pool_size(data)
    batch_size = settings.batch_size or min(BATCH_SIZE, max(1, pool // 10))
    start = settings.start if settings.start is not None else 0 if data.cold else batch_size
    usual = min(pool // 2, max(data.budget, 4 * start, 2 * batch_size))
    budget = settings.budget or usual
    if budget > pool:
        raise InputError(
            f"the budget is {budget:,} labels, but the pool of {data.name} has {pool:,} points, "
            "since a third is held out: lower --budget"
        )
    # Three times the tolerance must be a ratio that the curves can show.
    tolerance = 0.1 if settings.tolerance is None else float(settings.tolerance)
    if budget < (least := math.floor(start * (1 + 3 * tolerance)) + 1):
        raise InputError(
            f"a budget of {budget:,} labels on {data.name} leaves the subject too few after a "
            f"start of {start:,}: lower --start, or raise --budget to at least {least:,}"
        )
    if budget - start > MAX_ROUNDS * batch_size:
        raise InputError(f"a curve has at most {MAX_ROUNDS:,} rounds: raise --batch-size")
    return LearningCurve(data, model, play, batch_size, start, budget)
