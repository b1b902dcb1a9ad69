"""What the roles share whose subject is one object that lives through a run."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..cases.living import Life, LivingCase, read_living
from ..cases.trace import Breach, Trace
from ..checks import rules
from ..checks.contest import Contest, Run
from ..checks.plan import Plan
from ..checks.rules import Rule
from ..checks.trial import Trial
from ..curves.loop import Bought, LearningCurve, Split, learning_curves
from ..curves.samples import living_samples
from ..settings import Settings
from ._curves import CurveRole


def noted(name: str, asks: str) -> Rule:
    """The rule whose breach a `LivingCase` notes as it runs."""

    def breach(case: LivingCase, trace: Trace) -> Breach | None:
        life: Life = trace.outcome
        return life.breaches.get(name)

    return Rule(name, asks, breach)


def basic_checks(valid: str) -> tuple[Rule, ...]:
    """``valid`` says what answers the subject must give."""
    answers = replace(rules.VALID_ANSWER, asks=valid)
    return rules.TERMINATES, rules.INPUTS_UNCHANGED, rules.NO_ERROR, answers


INDEPENDENT = noted("independent", "does the same while a second object lives beside it")


class LivingRole(CurveRole):
    """Its subject makes the object. Every case is cut from the data of its curves."""

    case: type[LivingCase]
    keywords = ("rng", "seed", "classes")

    def play(self, run: Run, keywords: Collection[str], split: Split) -> Bought:
        """The whole run is one case."""
        name, X, y, classes, first, places, unseen, seeds = split
        case = self.case(name, X, y, classes, first, tuple(places), unseen, seed=seeds[0])
        life: Life = run(case).outcome
        return Bought([np.sort(life.taught[:count]) for count in life.counts], life.predictions)

    def contests(self, settings: Settings, root: Path) -> Sequence[Contest]:
        curves = learning_curves(self.task, self.play, settings, root)
        return [replace(curve, may_predict=True) for curve in curves]

    def needs_contests(self, settings: Settings) -> bool:
        return True

    def plan(self, seed: int, scale: int) -> Plan[Any]:
        return Plan(seed, scale=scale)

    def on_data(
        self, trial: Trial, plan: Plan[Any], contests: Sequence[LearningCurve]
    ) -> Plan[Any]:
        draws = plan.scale * max(1, 3 // len(contests))
        cases = [one for curve in contests for one in living_samples(self.case, curve, plan, draws)]
        return replace(plan, cases=tuple(sorted(cases, key=lambda case: case.paired)))

    def repeats(self, plan: Plan[Any]) -> Sequence[LivingCase]:
        return [case for case in plan.cases if isinstance(case, LivingCase) and not case.paired]

    def read_instance(self, values: Mapping[str, Any]) -> Any:
        raise ValueError(f"the role {self.name} counts labels on no instance")

    def read_case(self, values: Mapping[str, Any]) -> LivingCase:
        return read_living(self.case, values)
