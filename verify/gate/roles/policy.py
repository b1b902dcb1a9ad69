"""The role policy: any bandit algorithm, with contexts and any real rewards, and no bound."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ....algorithms.problem import Floats
from ..cases import rows
from ..cases.policy import PolicyCase, read_policy_case
from ..checks.contest import Contest, Run
from ..checks.plan import Plan
from ..checks.trial import Trial
from ..curves.environments import Environment, environments
from ..settings import Settings
from ._arms import LESS_REGRET, TO_A_HORIZON, pull_at_random
from ._role import Role

_PLACES = 10

_NO_BETTER = 0.95
"""On a table, this share of the regret of random pulls shows that nothing was learnt."""

_ERRATIC = 0.75
"""A standard deviation of regret above this share of its mean shows a policy that sometimes gives
up on the best arm. Doing so on one seed in a hundred can double its mean regret."""


class _Regret(Contest):
    verb, unit = "has", "regret"
    x_label, y_label = "pulls", "regret"

    def __init__(self, environment: Environment) -> None:
        self.environment, self.name, self.read = environment, environment.name, environment.read
        horizon = environment.horizon
        self.places = sorted({-(-horizon * step // _PLACES) for step in range(1, _PLACES + 1)})

    def fingerprint(self) -> dict[str, str]:
        case = self.environment.case(0)
        paid = np.c_[case.rewards, case.rewards if case.means is None else case.means]
        digest = rows.digest(paid if case.contexts is None else case.contexts, paid)
        return {"the rounds": f"#{digest}", "horizon": str(case.horizon)}

    def facts(self) -> dict[str, str]:
        return {"data": self.read or "built in", "horizon": f"{self.environment.horizon:,}"}

    def measure(self, run: Run, keywords: Collection[str], seed: int) -> Sequence[float]:
        # A policy that gives up on the best arm after a few unlucky pulls has a huge regret. Paid
        # by round, two close policies do that on different seeds, and no pairing cancels it.
        case = replace(self.environment.case(seed), by_pull=self.environment.is_steady)
        regrets: Floats = run(case).outcome
        return list(regrets.cumsum()[np.array(self.places) - 1])

    def is_erratic(self, mine: Floats, theirs: Floats) -> bool:
        return any(side[:, -1].std() > _ERRATIC * side[:, -1].mean() for side in (mine, theirs))

    def shows_nothing(self, mine: Floats, theirs: Floats) -> str | None:
        guessing = self.environment.guessing
        if not guessing or min(mine[:, -1].mean(), theirs[:, -1].mean()) < _NO_BETTER * guessing:
            return None
        return f"neither side does better than random pulls on {self.name}"


class Policy(Role[Any]):
    name, order = "policy", 13
    case = PolicyCase
    keywords = ("rng", "seed", "horizon")
    options = ("against", "task", "data", "target", "environment", "horizon")
    basic = TO_A_HORIZON
    promises = ()
    comparison = LESS_REGRET
    random = staticmethod(pull_at_random)

    def contests(self, settings: Settings, root: Path) -> Sequence[Contest]:
        return [_Regret(one) for one in environments(settings, root)]

    def needs_contests(self, settings: Settings) -> bool:
        return True

    def plan(self, seed: int, scale: int) -> Plan[Any]:
        return Plan(seed, scale=scale)

    def on_data(self, trial: Trial, plan: Plan[Any], contests: Sequence[_Regret]) -> Plan[Any]:
        """The first rounds of each environment, from as many as it has arms, and then all."""
        cases = []
        for number in range(plan.scale * max(1, 4 // len(contests))):
            for contest in contests:
                whole = contest.environment.case(plan.seed_of("rounds", contest.name, number))
                size = whole.rewards.shape[1]
                lengths = {size, size + 1, size + 30, size + 100, whole.horizon * (number == 0)}
                cases += [whole.in_rounds(range(n)) for n in lengths if n <= whole.horizon]
        found = sorted(filter(None, cases), key=lambda case: case.horizon)
        return replace(plan, cases=tuple(found))

    def repeats(self, plan: Plan[Any]) -> Sequence[PolicyCase]:
        cases = [case for case in plan.cases if isinstance(case, PolicyCase)]
        return [case for case in cases if case.horizon <= case.rewards.shape[1] + 100]

    def read_instance(self, values: Mapping[str, Any]) -> Any:
        raise ValueError("the role policy counts pulls on no instance")

    def read_case(self, values: Mapping[str, Any]) -> PolicyCase:
        return read_policy_case(values)


ROLE = Policy()
