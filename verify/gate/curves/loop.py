"""The active-learning loop, and how two sets of its curves are compared."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ....algorithms.errors import InputError
from ....algorithms.problem import Floats
from ..cases.pool import PoolCase
from ..checks.contest import Contest, Run
from ..settings import Settings
from .data import Data, read_data
from .model import balanced_accuracy, describe_model, load_model, predict, r_squared
from .pools import built_in

BATCH_SIZE, MAX_ROUNDS, MAX_HELD_OUT = 10, 1000, 5000

_NODES = 256
"""The points at which two curves are compared."""

_FLAT = 0.02
"""Curves that move by less than this, and get no further above guessing, show nothing."""


@dataclass(eq=False)
class LearningCurve(Contest):
    """A seed splits the data and picks the first labels. Each round then adds a score."""

    data: Data
    model: Any
    scaled: bool
    """Whether the model is given features of mean 0 and variance 1 over the pool."""
    batch_size: int
    start: int
    budget: int

    x_label = "labels"

    def __post_init__(self) -> None:
        self.name = self.data.name
        self.y_label = "balanced accuracy" if self.data.classes else "R²"
        self.places = [*range(self.start, self.budget, self.batch_size), self.budget]
        self.widest = self.budget / self.start if self.start else 10.0

    def fingerprint(self) -> dict[str, str]:
        return {
            "data": self.data.digest(),
            "task": f"{self.data.classes} classes" if self.data.classes else "regression",
            "model": describe_model(self.model) + " on scaled features" * self.scaled,
            **{name: str(getattr(self, name)) for name in ("batch_size", "start", "budget")},
        }

    def scored_by(self, model: Any, root: Path) -> "LearningCurve":
        own = load_model(model, root, classifies=bool(self.data.classes))
        return replace(self, model=own, scaled=model is None)

    def measure(self, run: Run, keywords: Collection[str], seed: int) -> Sequence[float]:
        draw = np.random.RandomState(seed)  # its stream is frozen, as a baseline needs
        np.random.seed(seed)  # for a model that has no random_state
        order = draw.permutation(len(self.data.X))
        held_out, pool = np.split(order, [_held_out(self.data)])
        X, truth = self.data.X[pool], self.data.y[pool]
        seen, unseen = X, self.data.X[held_out]
        if self.scaled:
            centre, spread = X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
            seen, unseen = (seen - centre) / spread, (unseen - centre) / spread
        # The pool has an order of its own, so the first labels are no prefix of it.
        known = np.zeros(len(pool), dtype=bool)
        known[draw.permutation(len(pool))[: self.start]] = True
        seeds = iter(draw.randint(2**31 - 1, size=self.budget).tolist())
        spent, scores = self.start, []
        for place in self.places:
            while spent < place:
                size = int(place - spent) if "batch_size" in keywords else 1
                y = np.where(known, truth, np.nan)
                case = PoolCase(self.name, X, y, size, self.data.classes, seed=next(seeds))
                known[list(run(case).answer or ())] = True
                spent += size
            scores.append(self._score(seen[known], truth[known], unseen, held_out, seed))
        return scores

    def _score(self, X: Floats, y: Floats, unseen: Floats, held_out: Any, seed: int) -> float:
        truth, classes = self.data.y[held_out], self.data.classes
        if len(y) == 0:
            return self._guessing
        if not classes:
            return r_squared(truth, predict(self.model, X, y, unseen, seed))
        predicted = predict(self.model, X, y.astype(np.int64), unseen, seed)
        if (others := np.setdiff1d(predicted, np.arange(classes))).size:
            raise InputError(
                f"the model predicts {others[0]:.4g}, which is no class: "
                "give --model a classifier, or pass --task regression"
            )
        return balanced_accuracy(truth.astype(np.int64), predicted)

    def shows_nothing(self, mine: Floats, theirs: Floats) -> str | None:
        means = np.array([mine.mean(axis=0), theirs.mean(axis=0)])
        if np.ptp(means) >= _FLAT or means.max() >= self._guessing + _FLAT:
            return None
        return (
            f"the model does no better than guessing on {self.name}, with the labels of either "
            f"side (its mean {self.y_label} is at most {means.max():.2f})"
        )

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


def learning_curves(task: str, settings: Settings, root: Path) -> list[LearningCurve]:
    """One for each source of data, or for each built-in pool."""
    model = load_model(settings.model, root, classifies=task != "regression")
    if settings.target is not None and not settings.data:
        raise InputError("--target names a column of --data, and there is none")
    sources = [
        read_data(one, task, settings.target, settings.reading, root) for one in settings.data
    ]
    curves = [_curve(data, model, settings) for data in sources or built_in(task)]
    names = [curve.name for curve in curves]
    for number, curve in enumerate(curves, start=1):
        curve.name += f" ({number})" * (names.count(curve.name) > 1)
    return curves


def _held_out(data: Data) -> int:
    return min(len(data.X) // 3, MAX_HELD_OUT)


def _curve(data: Data, model: Any, settings: Settings) -> LearningCurve:
    pool = len(data.X) - _held_out(data)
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
            f"a budget of {budget:,} labels on {data.name} leaves the strategy too few after a "
            f"start of {start:,}: lower --start, or raise --budget to at least {least:,}"
        )
    if budget - start > MAX_ROUNDS * batch_size:
        raise InputError(f"a curve has at most {MAX_ROUNDS:,} rounds: raise --batch-size")
    return LearningCurve(data, model, settings.model is None, batch_size, start, budget)
