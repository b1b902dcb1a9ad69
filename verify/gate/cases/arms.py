"""The case of ``identify(arms)`` and ``play(arms)``: an ordinary bandit."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import log
from typing import Any, NoReturn, Self

from ....algorithms.arms import Arms
from ....algorithms.errors import InputError, bad, exact, open_unit, whole
from ...base.records import from_plain
from ...base.text import decimal
from ..results import Layout
from .case import Case, Code, Instance, index, joined, out_of_range
from .recorder import Recorder
from .trace import Breach, Query, Trace

MAX_ARMS, MAX_HORIZON = 1000, 10**6
LEAST_EPSILON, LEAST_DELTA = Fraction(1, 10**4), Fraction(1, 10**300)
"""The limits on a stored instance."""

SPY = """\
class Spy({}):  # the arms, noting which are pulled
    def pull(self, i, times=1):
        asked.append({})
        return super().pull(i, times)
"""


@dataclass(frozen=True, eq=False)
class ArmsInstance(Instance):
    """Arms, with either a horizon, or ε and δ."""

    name: str
    means: tuple[Fraction, ...]
    spreads: tuple[Fraction, ...] | None = None
    """As in `Arms`. None makes every arm a coin."""
    horizon: int | None = None
    epsilon: Fraction | None = None
    delta: Fraction | None = None
    label_bound: int | None = None

    @cached_property
    def gaps(self) -> list[float]:
        """How far each arm's mean is below the best."""
        best = max(self.means)
        return [float(best - mean) for mean in self.means]

    @cached_property
    def good(self) -> list[int]:
        """The arms within ε of the best."""
        least = max(self.means) - (self.epsilon or 0)
        return [arm for arm, mean in enumerate(self.means) if mean >= least]

    def sampled(self, seed: int, target: int | None = None) -> "ArmsCase":
        return ArmsCase(self, seed=seed)

    def to_json(self) -> dict[str, Any]:
        values = {"name": self.name, "means": joined(self.means)}
        values |= {"spreads": joined(self.spreads)} if self.spreads else {}
        if self.horizon is not None:
            return {**values, "horizon": self.horizon}
        return {**values, "epsilon": str(self.epsilon), "delta": str(self.delta)}


@dataclass(frozen=True)
class _Stored:
    name: str
    means: str
    spreads: str = ""


def read_arms(values: Mapping[str, Any], *, timed: bool) -> ArmsInstance:
    """The inverse of `ArmsInstance.to_json`. A ``timed`` instance has a horizon."""
    stored = from_plain(_Stored, values)
    means = tuple(exact("means", word) for word in stored.means.split())
    spreads = tuple(exact("spreads", word) for word in stored.spreads.split()) or None
    Arms(means, spreads=spreads)  # it refuses numbers that are out of range
    size = whole("the number of arms", len(means), most=MAX_ARMS)
    if timed:
        horizon = whole("horizon", values["horizon"], least=size, most=MAX_HORIZON)
        return ArmsInstance(stored.name, means, spreads, horizon)
    epsilon, delta = (open_unit(name, values[name]) for name in ("epsilon", "delta"))
    for name, value, least in ("epsilon", epsilon, LEAST_EPSILON), ("delta", delta, LEAST_DELTA):
        if value < least:
            raise bad(name, decimal(value), f"at least {decimal(least)}")
    return ArmsInstance(stored.name, means, spreads, epsilon=epsilon, delta=delta)


@dataclass(frozen=True, eq=False)
class ArmsCase(Case):
    """One call of a bandit algorithm."""

    instance: ArmsInstance
    traced: bool = False
    """Whether the trace keeps every pull up to the horizon, and not only the first few."""

    ARGUMENTS = ("arms",)
    LAYOUT = Layout("Arms", "means", "arm", "mean", shaded=False, numbered=False)
    ADVICE = "raise --timeout, or draw rewards in bulk with arms.pull(i, times)"
    SPENT, ASKED = "pull", "arm"

    @property
    def place(self) -> str:
        return self.instance.name

    @property
    def horizon(self) -> int | None:
        return self.instance.horizon

    def arguments(self, recorder: Recorder) -> tuple[Any, ...]:
        instance, size = self.instance, len(self.instance.means)
        if horizon := instance.horizon:
            # It may overshoot far enough for the message to say by how much.
            calls, most = 10 * size * horizon, 2 * horizon + size
            recorder.expect(size, kept=horizon * self.traced, calls=calls, labels=most)
        else:
            # Median elimination, the most wasteful of the textbook's, stays well within this.
            epsilon, delta = self.keywords().values()
            recorder.expect(size, calls=int(2000 * size * (1 + log(size / delta)) / epsilon**2))
        return (RecordedArms(Arms(**self._settings()), recorder),)

    def _settings(self) -> dict[str, Any]:
        parts = {"means": self.instance.means, "spreads": self.instance.spreads}
        floats = {name: [float(one) for one in part] for name, part in parts.items() if part}
        return {**floats, "seed": self.seed}

    def keywords(self) -> dict[str, Any]:
        instance = self.instance
        if instance.horizon:
            return {"horizon": instance.horizon}
        return {"epsilon": float(instance.epsilon or 0), "delta": float(instance.delta or 0)}

    def answer(self, value: Any) -> tuple[int, ...] | None:
        return None if self.instance.horizon else index(value)

    def invalid(self, trace: Trace) -> Breach | None:
        if self.instance.horizon:
            return None
        return out_of_range(trace, 1, len(self.instance.means), "np.shape(answer) == ()")

    def plainer(self) -> Iterator[Self]:
        instance = self.instance
        if self.seed:
            yield replace(self, seed=0)
        if instance.spreads:
            yield self._on(spreads=None)
        if horizon := instance.horizon:
            shorter = {len(instance.means), horizon // 2, horizon * 3 // 4}
            yield from (
                self._on(horizon=n) for n in sorted(shorter) if len(instance.means) <= n < horizon
            )
        for digits in (0, 1):
            if (means := tuple(round(mean, digits) for mean in instance.means)) != instance.means:
                yield self._on(means=means)

    def axes(self) -> Sequence[tuple[int, Callable[[list[int]], Self | None]]]:
        return [(len(self.instance.means), self._restricted)]

    def _restricted(self, kept: list[int]) -> Self:
        means, spreads = self.instance.means, self.instance.spreads
        spreads = spreads and tuple(spreads[arm] for arm in kept)
        return self._on(means=tuple(means[arm] for arm in kept), spreads=spreads)

    def _on(self, **changes: Any) -> Self:
        return replace(self, instance=replace(self.instance, **changes))

    def shown(self) -> tuple[list[list[float]], int | None, dict[str, str]]:
        instance = self.instance
        others = [
            f"arm {arm} {_pays(instance.means[arm], spread)}"
            for arm, spread in enumerate(instance.spreads or ())
            if spread < 1
        ]
        facts = {"rewards": "; ".join(others) or "0 or 1"}
        facts |= {name: f"{value:g}" for name, value in self.keywords().items()}
        return [[float(mean)] for mean in instance.means], None, facts

    def step(self, query: Query) -> str:
        return pull_in_words(query)

    def code(self, *, spied: bool, counts: bool = False) -> Code:
        head = ["from labelproof.algorithms import Arms"]
        head += [SPY.format("Arms", "(i, times)" if counts else "i")] * spied
        settings = ", ".join(f"{name}={value}" for name, value in self._settings().items())
        return Code(head, [f"arms = {'Spy' if spied else 'Arms'}({settings})"], "arms")

    def to_json(self) -> dict[str, Any]:
        return {"instance": self.instance.to_json()}


def pull_in_words(query: Query) -> str:
    arm, reward, times = query
    return f"arm {arm} pays {reward:g}" + f" in {times:,} pulls" * (times != 1)


def _pays(mean: Fraction, spread: Fraction) -> str:
    low = (1 - spread) * mean
    if spread == 0:
        return f"always pays {decimal(mean)}"
    return f"pays {decimal(low)} or {decimal(low + spread)}"


class RecordedArms:
    """What the subject sees: no means and no regret."""

    def __init__(self, inner: Any, recorder: Recorder) -> None:
        self._inner, self._recorder = inner, recorder

    def __len__(self) -> int:
        return len(self._inner)

    @property
    def pulls(self) -> int:
        return self._recorder.labels

    def pull(self, i: int, times: int = 1) -> float:
        try:
            reward: float = self._inner.pull(i, times)
        except InputError as error:
            self._refuse(error, i, times)
        self._recorder.one(int(i), reward, int(times))
        return reward

    def _refuse(self, error: InputError, i: Any, times: Any) -> NoReturn:
        self._recorder.stop("bad query", f"it called arms.pull with {error}")
