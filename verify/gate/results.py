"""What the gate found. Plain data, from which every kind of output is made."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

Status = Literal["passed", "failed", "waived", "inconclusive"]


@dataclass(frozen=True)
class Layout:
    """What to call the matrix of a case, and its two axes."""

    title: str = "Problem"
    symbol: str = "table"
    down: str = "row"
    across: str = "point"
    shaded: bool = True
    numbered: bool = True
    """Whether the columns go by number. Otherwise there is one, and ``across`` names it."""


@dataclass(frozen=True)
class Counterexample:
    """A run that breaks a promise, shrunk where that is possible."""

    table: tuple[tuple[float, ...], ...]
    target: int | None
    """The row that gave the labels, if one did."""
    facts: tuple[tuple[str, str], ...]
    """The rest of the run's input as (name, text): prior, costs, target, seed and so on."""
    trace: tuple[str, ...]
    """What the subject did, one step a line."""
    expected: str
    printed: str
    """The end of what the subject printed."""
    snippet: str
    """Python that repeats the run."""
    document: Mapping[str, Any]
    """The JSON that is saved, and that ``--replay`` reads."""
    path: str | None = None
    layout: Layout = Layout()


@dataclass(frozen=True)
class CheckResult:
    """The outcome of one named check."""

    name: str
    status: Status
    message: str
    runs: int = 0
    counterexample: Counterexample | None = None
    blocked_by: str | None = None
    """The check whose outcome left this one inconclusive."""
    seconds: float = field(default=0, compare=False)
    """Checks that judge the same runs share their time evenly."""


@dataclass(frozen=True)
class LabelCount:
    """Labels used on one instance. Where points have costs, it is their total cost."""

    instance: str
    mean: Fraction
    worst: Fraction | None
    """Known only for a deterministic subject that met every target."""
    runs: int
    optimum: Fraction | None
    random: Fraction | None
    baseline: Fraction | None = None
    note: str = ""
    """How to read ``optimum`` and ``random``, where they are not the plain means."""


@dataclass(frozen=True)
class Series:
    """One line of a chart, with the two edges of its band if it has one."""

    name: str
    y: tuple[float, ...]
    lower: tuple[float, ...] = ()
    upper: tuple[float, ...] = ()


@dataclass(frozen=True)
class Chart:
    """Lines over common places ``x``. The report and the step summary draw it."""

    title: str
    x_label: str
    y_label: str
    x: tuple[float, ...]
    series: tuple[Series, ...]
    caption: str = ""
    logarithmic: bool = False
    """Whether the vertical axis is, where the format allows it."""


@dataclass(frozen=True)
class Extra:
    """How much more the subject needs than its reference, as a share: 0.63 is 63% more."""

    estimate: float | None = None
    lower: float | None = None
    upper: float | None = None
    """None where the seeds so far, or the budget, set no limit."""


@dataclass(frozen=True)
class Comparison:
    """The subject against its reference, on one data set or instance."""

    data: str
    against: str
    seeds: int
    extra_labels: Extra
    status: Status
    message: str
    chart: Chart | None = None
    commit: str | None = None
    """The full hash, where the reference comes from git."""
    ruinous_seeds: int = 0
    """If a few seeds carry most of the loss, how many."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """The conditions of the comparison, by name."""


@dataclass(frozen=True)
class SubjectResult:
    """Everything about one subject in one role."""

    name: str
    role: str
    checks: tuple[CheckResult, ...]
    labels: tuple[LabelCount, ...]
    runs: int
    curves: tuple[Comparison, ...] = ()
    charts: tuple[Chart, ...] = ()
    """Those that the role draws, beside the charts of ``curves``."""
    unchecked: str = ""
    """A sentence on what a reader might take a pass to cover, though no check did."""
    read: tuple[str, ...] = ()
    """A line for each source of the user's data: its rows, its features and its classes."""

    @property
    def status(self) -> Status:
        """``failed`` beats ``inconclusive``, which beats ``passed``."""
        return worst(check.status for check in self.checks)

    @property
    def shown_status(self) -> Status:
        """The status for a banner, where a pass that needed a waiver is ``waived``."""
        waived = any(check.status == "waived" for check in self.checks)
        return "waived" if waived and self.ok else self.status

    @property
    def ok(self) -> bool:
        """Whether every check passed or is waived."""
        return self.status == "passed"

    def check(self, name: str) -> CheckResult:
        """The check called ``name``."""
        return {check.name: check for check in self.checks}[name]


@dataclass(frozen=True)
class GateResult:
    """One run of the gate."""

    subjects: tuple[SubjectResult, ...]
    seed: int
    error: str | None = None
    """Why the run gave no verdict, if it broke."""

    @property
    def status(self) -> Status:
        """The worst status of any subject."""
        return "inconclusive" if self.error else worst(one.status for one in self.subjects)

    @property
    def shown_status(self) -> Status:
        """The status for a banner, where a pass that needed a waiver is ``waived``."""
        waived = any(subject.shown_status == "waived" for subject in self.subjects)
        return "waived" if waived and self.ok else self.status

    @property
    def ok(self) -> bool:
        """Whether every subject is ok."""
        return self.status == "passed"

    @property
    def checks(self) -> int:
        """The number of checks."""
        return sum(len(subject.checks) for subject in self.subjects)

    @property
    def runs(self) -> int:
        """How often the subjects were called."""
        return sum(subject.runs for subject in self.subjects)


def worst(statuses: Iterable[Status]) -> Status:
    """The status of a whole, from those of its parts."""
    seen = set(statuses)
    return "failed" if "failed" in seen else "inconclusive" if "inconclusive" in seen else "passed"
