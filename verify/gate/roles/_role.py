"""What a role says: its kind of case, its keywords, its instances and its checks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic

from ....algorithms.errors import InputError, bad
from ....algorithms.problem import Problem
from ..cases.case import Case
from ..checks import rates, rules
from ..checks.contest import Contest
from ..checks.counts import BASELINE
from ..checks.differences import REPRODUCIBLE, STATELESS
from ..checks.plan import InstanceT, Plan
from ..checks.rules import Check
from ..checks.trial import Trial
from ..settings import Settings


class Role(ABC, Generic[InstanceT]):
    """A kind of problem, and the promises made about it.

    Each `Rule` among the promises is applied to every run, and an `ErrorRate` is tested on the
    plan's edges. Any other promise is for the role's own `sweep` or `test` to judge.
    """

    name: str
    order: int
    """Its place in lists of the roles."""
    case: type[Case]
    keywords: tuple[str, ...]
    basic: tuple[Check, ...] = (
        *(rules.TERMINATES, rules.VALID_QUERIES, rules.INPUTS_UNCHANGED),
        *(rules.NO_ERROR, rules.VALID_ANSWER),
    )
    promises: tuple[Check, ...]
    """Its own checks, the most fundamental first."""
    takes_tables = False
    options: tuple[str, ...] = ()
    """Which of ``against`` and the options of learning curves it takes."""
    comparison: Check | None = None
    """The check that holds the subject against a reference, on the role's `contests`."""
    random: Callable[..., Any] | None = None
    """The reference of ``--against random``, as a static method."""
    tolerance = Fraction(0)
    """The rise in label counts that a newly recorded baseline allows, unless another is given."""

    def configured(self, settings: Settings) -> "Role[Any]":
        """The role as a subject with these options meets it."""
        return self

    def compares(self, settings: Settings) -> bool:
        """Whether a baseline should record the subject's runs of the `contests`."""
        return self.comparison is not None

    def contests(self, settings: Settings, root: Path) -> Sequence[Contest]:
        """Where the subject meets its reference. This is called in the subject's worker."""
        return ()

    def needs_contests(self, settings: Settings) -> bool:
        """Whether `on_data` takes cases from the `contests`, even where nothing is compared."""
        return False

    def on_data(
        self, trial: Trial, plan: Plan[InstanceT], contests: Sequence[Any]
    ) -> Plan[InstanceT]:
        """The plan with cases that are cut from the data or the environments of the `contests`."""
        return plan

    @abstractmethod
    def plan(self, seed: int, scale: int) -> Plan[InstanceT]:
        """The built-in instances. ``scale`` multiplies the number of generated ones."""

    @abstractmethod
    def read_instance(self, values: Mapping[str, Any]) -> InstanceT:
        """A stored instance. One that does not suit the role is a ValueError."""

    @abstractmethod
    def read_case(self, values: Mapping[str, Any]) -> Case:
        """A stored case, with any seed."""

    def with_table(self, plan: Plan[InstanceT], name: str, problem: Problem) -> Plan[InstanceT]:
        """The plan with a user's table too, where the role takes tables."""
        raise InputError(f"a table is for learners, and the role {self.name} takes none")

    def sweep(self, trial: Trial, plan: Plan[InstanceT]) -> list[Any]:
        """The first stage: meet every instance. Returns those that deserve a closer `test`."""
        trial.begin("instances", len(plan.cases))
        for case in plan.cases:
            trial.run(case)
        return rates.screen(trial, self._rate, plan) if self._rate else []

    def repeats(self, plan: Plan[InstanceT]) -> Sequence[Case]:
        """The second stage: the cases to run twice."""
        return plan.cases or [one.sampled(plan.seed_of("repeat")) for one in plan.swept]

    def test(self, trial: Trial, plan: Plan[InstanceT], suspects: list[Any]) -> None:
        """The third stage: statistical tests. Each may raise a false alarm with ``trial.share``."""
        if self._rate:
            rates.check_rates(trial, self._rate, plan, suspects)

    def retest(self, trial: Trial, case: Any, first_seed: int) -> None:
        """Judge a saved counterexample of a promise that is no `Rule`."""
        if self._rate:
            rates.check_instance(trial, self._rate, case.instance, first_seed)

    def count(self, trial: Trial, case: Any) -> Fraction | None:
        """The last stage: what a case of a counted instance costs, or None without an answer."""
        trace = trial.run(case)
        return Fraction(trace.labels) if rules.answered(case, trace) else None

    def optimum_and_random(
        self, instance: InstanceT
    ) -> tuple[Fraction | None, Fraction | None, str]:
        """What a count is shown beside: the optimum, random querying, and a note on them."""
        return None, None, ""

    def label_bound(self, case: Any) -> int | None:
        """A run that is out of time fails if it has spent more labels than this."""
        return None

    @property
    def _rate(self) -> rates.ErrorRate | None:
        return next((one for one in self.promises if isinstance(one, rates.ErrorRate)), None)

    @property
    def checks(self) -> dict[str, Check]:
        """All its checks, by name."""
        checks = (*self.basic, *self.promises, REPRODUCIBLE, STATELESS, self.comparison, BASELINE)
        return {check.name: check for check in checks if check}

    def causes(self, check: str) -> list[str]:
        """The checks whose failure may well be why ``check`` fails, and is reported instead."""
        if check in ("reproducible", "stateless"):
            return ["reproducible"] * (check == "stateless")
        names = list(self.checks)
        return ["stateless", *(n for n in names[: names.index(check)] if n != "reproducible")]

    def require_check(self, argument: str, check: object) -> None:
        """Refuse a name that is no check of this role."""
        if not isinstance(check, str) or check not in self.checks:
            raise bad(argument, check, f"a check of the role {self.name}: {', '.join(self.checks)}")
