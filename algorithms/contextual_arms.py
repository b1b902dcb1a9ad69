"""The arms of a bandit whose rounds are written out, with their contexts and any real rewards."""

from typing import Any

import numpy as np

from .errors import InputError, bad, whole
from .problem import Floats


class PastTheHorizon(InputError):
    """A pull for which no round is left."""


class ContextualArms:
    """``rewards`` and ``means`` have a row for each round, and a column for each arm.

    ``contexts`` has a row for each round too. Regret is measured on ``means``, or else on
    ``rewards``, against each round's best arm.

    >>> arms = ContextualArms([[1, -2], [0, 5]], contexts=["rain", "sun"])
    >>> arms.context, arms.pull(0), arms.context, arms.pull(0), arms.regret
    ('rain', 1.0, 'sun', 0.0, 5.0)

    With ``by_pull``, row k of ``rewards`` is what each arm pays at its own k-th pull, in whichever
    round that comes. Two policies then meet the same luck with each arm, even when out of step.

    >>> arms = ContextualArms([[1, -2], [0, 5]], by_pull=True)
    >>> arms.pull(0), arms.pull(1)
    (1.0, -2.0)
    """

    def __init__(
        self, rewards: Any, *, contexts: Any = None, means: Any = None, by_pull: bool = False
    ) -> None:
        self._rewards = by_round("rewards", rewards)
        self._means = self._rewards if means is None else by_round("means", means)
        if self._means.shape != self._rewards.shape:
            raise bad("means.shape", self._means.shape, f"that of rewards, {self._rewards.shape}")
        rounds = len(self._rewards)
        if contexts is not None and getattr(contexts, "shape", None) is None:
            contexts = list(contexts)
        if contexts is not None and (count := _rows(contexts)) != rounds:
            raise bad("len(contexts)", count, f"{rounds}, one for each round")
        self._contexts = contexts
        self._by_pull, self._counts = by_pull, [0] * len(self)
        self.pulled: list[int] = []
        """The arm of each round so far."""

    def __len__(self) -> int:
        return int(self._rewards.shape[1])

    @property
    def pulls(self) -> int:
        """The pulls so far."""
        return len(self.pulled)

    @property
    def context(self) -> Any:
        """This round's features, or after the last round that one's.

        Of a sparse matrix or a data frame it is a slice of one row.
        """
        contexts, at = self._contexts, min(self.pulls, len(self._rewards) - 1)
        if contexts is None:
            return None
        if hasattr(contexts, "iloc"):
            return contexts.iloc[at : at + 1] if contexts.ndim == 2 else contexts.iloc[at]
        return contexts[at : at + 1] if hasattr(contexts, "tocsr") else contexts[at]

    @property
    def regrets(self) -> Floats:
        """For each round so far, how far the arm that was pulled is below the best."""
        means = self._means[: self.pulls]
        lost: Floats = means.max(axis=1) - means[np.arange(self.pulls), self.pulled]
        return lost

    @property
    def regret(self) -> float:
        """The sum of `regrets`."""
        return float(self.regrets.sum())

    def pull(self, i: int, times: int = 1) -> float:
        """The sum of the rewards of arm ``i`` in the next ``times`` rounds."""
        (rounds, size), now = self._rewards.shape, len(self.pulled)
        if type(i) is not int or not 0 <= i < size:
            i = whole("i", i, most=size - 1)
        if type(times) is not int or times < 0:
            times = whole("times", times)
        if now + times > rounds:
            raise PastTheHorizon(f"there are only {rounds:,} rounds")
        row = self._counts[i] if self._by_pull else now
        self._counts[i] += times
        self.pulled += [i] * times
        paid = self._rewards[row, i] if times == 1 else self._rewards[row : row + times, i].sum()
        return float(paid)


def by_round(name: str, values: Any) -> Floats:
    """Finite numbers, with a row for each round and a column for each arm."""
    try:
        table = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        table = np.empty(0)
    if table.ndim != 2 or table.size == 0 or not np.isfinite(table).all():
        raise bad(name, values, "finite numbers, a row for each round and a column for each arm")
    return table


def _rows(contexts: Any) -> int:
    return len(contexts) if isinstance(contexts, list) else int([*contexts.shape, 0][0])
