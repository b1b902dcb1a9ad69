"""Where a policy plays: the built-in environments, a user's own, or a labelled table.

The built-in ones are drawn from NumPy's legacy generator, whose stream is frozen, and rounded, so
that a baseline's curves outlast upgrades.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import RandomState

from ....algorithms.contextual_arms import ContextualArms, by_round
from ....algorithms.errors import InputError, bad
from ....algorithms.problem import Floats
from ...base.errors import located
from ...base.text import counted
from ..cases import rows
from ..cases.policy import PolicyCase
from ..cases.rows import Rows
from ..sandbox.importing import import_named, quietly
from ..settings import Settings
from .data import Data, as_rows, read_all

HORIZON = 2000

_FUNCTION_SECONDS = 600

Rounds = tuple[Rows | None, Floats, Floats | None]
"""Contexts, rewards and means."""


@dataclass(frozen=True)
class Environment:
    """Rounds for each seed. ``draw`` is given the seed and the horizon."""

    name: str
    draw: Callable[[int, int], Rounds]
    horizon: int
    read: str = ""
    """What it holds, if it is the user's."""
    guessing: float | None = None
    """For a table, the regret of random pulls."""
    is_steady: bool = False
    """Whether each arm's rewards are independent draws from one law, so that any order will do."""

    def case(self, seed: int) -> PolicyCase:
        return PolicyCase(self.name, *self.draw(seed, self.horizon), seed=seed)


def environments(settings: Settings, root: Path) -> list[Environment]:
    """Those of ``--data`` and ``--environment``, or else all the built-in ones."""
    if settings.task == "regression":
        raise InputError("a policy's table needs classes, which become its arms: drop --task")
    found = [_table(data, settings.horizon) for data in read_all("multiclass", settings, root)]
    for given in settings.environment or ([] if found else _BUILT_IN):
        if isinstance(given, str) and ":" not in given:
            if given not in _BUILT_IN:
                raise bad("environment", given, f"FILE.py:NAME or one of {', '.join(_BUILT_IN)}")
            one = _BUILT_IN[given]
            found.append(replace(one, horizon=settings.horizon or one.horizon))
        else:
            found.append(_own(given, settings.horizon, root))
    names = [one.name for one in found]
    for one in found:
        if names.count(one.name) > 1:
            raise InputError(f"two environments are called {one.name}: give each its own name")
        if one.horizon < (size := one.case(0).rewards.shape[1]):
            raise InputError(f"{one.name} has {size:,} arms: raise --horizon to at least that")
    return found


def _generator(seed: int) -> RandomState:
    return RandomState([seed, 1])  # no stream that a policy gets from the same seed


def _coins(phases: Sequence[Sequence[float]], seed: int, horizon: int) -> Rounds:
    """The horizon is split evenly among the phases, each with its own means."""
    means = np.array(phases)[np.arange(horizon) * len(phases) // horizon]
    paid = _generator(seed).rand(*means.shape) < means
    return np.ones((horizon, 1)), paid.astype(np.float64), means


def _normal(centres: Sequence[float], seed: int, horizon: int) -> Rounds:
    means = np.tile(centres, (horizon, 1))
    return np.ones((horizon, 1)), _generator(seed).normal(means, 0.5).round(3), means


def _linear(seed: int, horizon: int) -> Rounds:
    """Six arms, whose means are linear in five features and a constant one."""
    draw = _generator(seed)
    contexts = np.c_[np.ones(horizon), draw.normal(0, 0.45, (horizon, 5))].round(3)
    weights = np.r_[draw.uniform(0.3, 0.7, (1, 6)), draw.normal(0, 0.3, (5, 6))]
    means = (contexts @ weights).round(3)
    return contexts, draw.normal(means, 0.3).round(3), means


def _small(seed: int, horizon: int) -> Rounds:
    """Contexts of length 0.2, so that a confidence width is far from its square.

    The first arm always pays a little, and one of the others more. Contexts as varied as those of
    `_linear` do a policy's exploring for it. These all point one way, and do not.
    """
    draw = _generator(seed)
    contexts = draw.uniform(0, 1, (horizon, 2))
    contexts = (0.2 * contexts / np.linalg.norm(contexts, axis=1, keepdims=True)).round(3)
    means = (contexts @ [[0.35, 1.2, 0.4], [0.35, 0.4, 1.2]]).round(5)
    return contexts, draw.normal(means, 0.1).round(3), means


def _steady(name: str, draw: Callable[..., Rounds], arms: Any, horizon: int) -> Environment:
    return Environment(name, partial(draw, arms), horizon, is_steady=True)


_TEN = 0.4, 0.5, 0.3, 0.45, 0.2, 0.5, 0.75, 0.35, 0.25, 0.1

_BUILT_IN = {
    one.name: one
    for one in (
        Environment("linear-contexts", _linear, 1000),
        Environment("small-contexts", _small, 1500),
        _steady("rewards-above-1", _normal, (1.5, 3.0, -1.0, 2.0), 400),
        _steady("rewards-below-0", _normal, (-2.0, -3.0, -0.5, -1.5), 400),
        _steady("best-first", _coins, [(0.8, 0.5, 0.1)], 1000),
        _steady("best-in-the-middle", _coins, [(0.5, 0.8, 0.1)], 1000),
        _steady("best-last", _coins, [(0.1, 0.5, 0.8)], 1000),
        Environment("a-change-midway", partial(_coins, [(0.6, 0.45, 0.5), (0.1, 0.9, 0.1)]), 1500),
        _steady("ten-arms", _coins, [_TEN], 2500),
    )
}


def _table(data: Data, horizon: int | None) -> Environment:
    horizon = horizon or min(len(data.y), HORIZON)
    guessing = horizon * (1 - 1 / (data.classes or 1))
    return Environment(data.name, partial(_rows_of, data), horizon, data.summary, guessing)


def _rows_of(data: Data, seed: int, horizon: int) -> Rounds:
    """Each class is an arm, and the right one pays 1. No row returns before all have come."""
    draw, size = _generator(seed), len(data.y)
    order = np.concatenate([draw.permutation(size) for _ in range(0, horizon, size)])[:horizon]
    rewards = data.y[order, None] == np.arange(data.classes or 1)
    return rows.take(data.X, order), rewards * 1.0, None


def _own(given: Any, horizon: int | None, root: Path) -> Environment:
    function = import_named(given, root, folder=Path()) if isinstance(given, str) else given
    name = Path(given).name if isinstance(given, str) else getattr(given, "__name__", "environment")
    first, again = (_called(name, function, 0, horizon or HORIZON) for _ in range(2))
    if not all(a is b or rows.same(a, b) for a, b in zip(first, again, strict=True)):
        raise InputError(f"{name} gives other rounds each time: draw all chance from its rng")
    contexts, rewards, means = first
    if not np.ptp(rewards if means is None else means, axis=1).any():
        raise InputError(f"{name}: all arms pay alike in every round, so no policy has any regret")
    horizon = horizon or len(rewards)
    read = (
        f"{horizon:,} rounds; {counted(rewards.shape[1], 'arm')}; "
        f"{'no contexts' if contexts is None else 'with contexts'}; "
        f"regret is measured on its {'rewards' if means is None else 'means'}"
    )
    return Environment(name, partial(_whole, name, function), horizon, read)


def _whole(name: str, function: Any, seed: int, horizon: int) -> Rounds:
    rounds = _called(name, function, seed, horizon)
    if len(rounds[1]) < horizon:
        raise InputError(f"{name} gives {len(rounds[1]):,} rounds: lower --horizon to that")
    return rounds


def _called(name: str, function: Any, seed: int, horizon: int) -> Rounds:
    """What a user's environment returns, checked and cut to the horizon."""
    np.random.seed([seed, 1])
    offered = {"rng": np.random.default_rng([seed, 1]), "horizon": horizon}
    try:
        wanted = inspect.signature(function).parameters
        with quietly(_FUNCTION_SECONDS, "it"):
            value = function(**{key: one for key, one in offered.items() if key in wanted})
    except BaseException as error:
        raise InputError(f"cannot get the rounds from {name}: {located(error)}") from None
    if not isinstance(value, tuple | list) or len(value) not in (2, 3):
        raise InputError(f"{name} must return contexts and rewards, and may add means")
    contexts, rewards, means = value[0], value[1], value[2] if len(value) == 3 else None
    contexts = None if contexts is None else as_rows(name, contexts)
    try:
        rewards, means = (
            by_round("rewards", rewards),
            means if means is None else by_round("means", means),
        )
        ContextualArms(rewards, contexts=contexts, means=means)
    except InputError as error:
        raise InputError(f"{name} returns {error}") from None
    kept = range(min(horizon, len(rewards)))
    contexts, means = (None if one is None else rows.take(one, kept) for one in (contexts, means))
    return contexts, rewards[:horizon], means
