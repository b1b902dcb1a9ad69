"""What the roles of ordinary bandits share."""

import json
import random
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf, log, sqrt
from typing import Any

import numpy as np

from ....algorithms.errors import exact
from ...base.text import counted
from ..cases.arms import ArmsCase, ArmsInstance
from ..cases.policy import PolicyCase
from ..cases.trace import Breach, Trace
from ..checks import rules
from ..checks.contest import Contest
from ..checks.paired import t_quantile
from ..checks.plan import Plan
from ..checks.rules import Check, Rule
from ..results import Series
from ._role import Role

VALID_PULLS = rules.no_fault(
    "valid-queries",
    "pulls only arms that exist",
    "integer arms from 0, and whole numbers of pulls",
    "bad query",
)

CHART_SEEDS = 8


def _off_the_horizon(case: ArmsCase | PolicyCase, trace: Trace) -> Breach | None:
    horizon, stopped = case.horizon, trace.fault and trace.fault.kind == "past the bound"
    if trace.labels == horizon or (trace.fault and not stopped):
        return None
    pulled = "at least " * bool(stopped) + counted(trace.labels, "time")
    message = f"it pulled {pulled} with a horizon of {horizon:,}"
    return Breach(
        message, f"exactly {counted(horizon or 0, 'pull')}", f"assert arms.pulls == {horizon}"
    )


TO_A_HORIZON = (
    *(rules.TERMINATES, VALID_PULLS, rules.NO_ERROR),
    Rule("horizon", "pulls exactly as often as the horizon says", _off_the_horizon, basic=True),
)
"""The basic checks of a subject that plays for a given number of rounds."""

LESS_REGRET = Check("learning-curve", "has no more regret than its reference, within the tolerance")


def pull_at_random(arms: Any, *, rng: np.random.Generator, horizon: int) -> None:
    """The reference of ``--against random``."""
    for arm in rng.integers(len(arms), size=horizon):
        arms.pull(arm)


class ArmsRole(Role[ArmsInstance]):
    """A role whose instances are arms. Its subject is given no array that it could change."""

    case = ArmsCase
    options = ("against",)

    @abstractmethod
    def dressed(self, draw: random.Random, instance: ArmsInstance) -> ArmsInstance:
        """Generated arms, with a horizon or with ε and δ."""

    def generated(self, seed: int, count: int) -> list[ArmsInstance]:
        """One to six arms, the fewest first. Many are tied, or have a mean of 0 or 1."""
        draw, instances = random.Random(f"arms {seed}"), []
        for index in range(count):
            size = 1 + 6 * index // count
            levels = [0, 1, *(Fraction(draw.randrange(101), 100) for _ in range(3))]
            spreads = draw.choices([0, Fraction(1, 2), 1], k=size) if index % 3 == 2 else None
            instance = arms("a generated instance", draw.choices(levels, k=size), spreads)
            instances.append(self.dressed(draw, instance))
        return instances

    def read_case(self, values: Mapping[str, Any]) -> ArmsCase:
        return self.read_instance(values["instance"]).sampled(0)

    def repeats(self, plan: Plan[ArmsInstance]) -> Sequence[ArmsCase]:
        """Each case is followed by its mirror image, which a careless cache would take for it."""
        return [
            twin.sampled(index % 3)
            for index, one in enumerate(self.generated(plan.seed, 12))
            for twin in (one, replace(one, means=one.means[::-1]))
        ]


class ArmsContest(Contest):
    """A contest on one instance."""

    def __init__(self, instance: ArmsInstance) -> None:
        self.instance, self.name = instance, instance.name

    def fingerprint(self) -> dict[str, str]:
        return {"the arms": json.dumps(self.instance.to_json()), "the places": str(self.places)}


def arms(name: str, means: Sequence[Any], spreads: Any = None, **terms: Any) -> ArmsInstance:
    """An instance, from decimals. ``terms`` are its horizon, or its ε and δ."""
    terms = {key: value if key == "horizon" else exact(key, value) for key, value in terms.items()}
    spreads = spreads and tuple(exact("spreads", spread) for spread in spreads)
    return ArmsInstance(name, tuple(exact("means", mean) for mean in means), spreads, **terms)


def divergence(p: float, q: float) -> float:
    """The Kullback–Leibler divergence between two coins, in nats.

    >>> round(divergence(0.5, 0.25), 4), divergence(0.5, 1)
    (0.1438, inf)
    """
    sides = [(mine, theirs) for mine, theirs in ((p, q), (1 - p, 1 - q)) if mine > 0]
    return sum(mine * log(mine / theirs) if theirs > 0 else inf for mine, theirs in sides)


def line(name: str, values: Any) -> Series:
    """A line of a chart."""
    return Series(name, _rounded(values))


def mean_line(rows: Sequence[Sequence[float]]) -> Series:
    """The subject's mean over the rows, with a 95% band."""
    mean, count = np.mean(rows, axis=0), len(rows)
    reach = t_quantile(count, 0.025) * np.std(rows, axis=0, ddof=1) / sqrt(count)
    lines = mean, np.maximum(mean - reach, 0), mean + reach
    return Series("the subject", *map(_rounded, lines))


def _rounded(values: Any) -> tuple[float, ...]:
    return tuple(float(f"{value:.5g}") for value in values)
