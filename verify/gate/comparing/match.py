"""Adds seeds until the paired test has decided each contest, and words the outcome."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from ....algorithms.problem import Floats
from ...base.text import counted
from ...base.workers import Progress
from ..cases.case import Finding
from ..checks.contest import Contest
from ..checks.paired import LOOKS, Margin, PairedTest, ruinous_seeds, t_quantile
from ..results import Chart, Comparison, Extra, Series, Status
from .dispatcher import Dispatcher
from .measuring import REFERENCE, SUBJECT, Task


@dataclass
class Match:
    """The runs of both sides so far. A verdict depends on the seeds alone, not on their order."""

    contests: Sequence[Contest]
    dispatcher: Dispatcher
    test: PairedTest
    seeds: range
    """All that may be used."""
    progress: Progress | None
    numbers: dict[Task, Sequence[float]] = field(default_factory=dict)
    verdicts: dict[int, Status] = field(default_factory=dict)
    blind: dict[int, str] = field(default_factory=dict)
    """For each contest that could show no difference, why."""
    broken: tuple[Task, Finding] | None = None
    calls: int = 0
    """Of the subject."""
    _looked: int = 0

    def play(self, deadline: float, looks: Sequence[int] = LOOKS) -> None:
        """Go on to a verdict, the last of these looks, or the deadline."""
        for look in looks:
            if look <= self._looked or look > len(self.seeds):
                continue
            undecided = [at for at in range(len(self.contests)) if at not in self.verdicts]
            if "failed" in self.verdicts.values() or not undecided:
                return
            if not self.measure(undecided, look, (SUBJECT, REFERENCE), deadline):
                return
            self._looked = look
            for at in undecided:
                contest, sides = self.contests[at], self._sides(at, look)
                erratic = contest.is_erratic(*sides)
                if blind := contest.shows_nothing(*sides):
                    self.verdicts[at], self.blind[at] = "inconclusive", blind
                elif status := self.test.decide(self._margin(at, look), erratic=erratic):
                    self.verdicts[at] = status

    def measure(
        self, contests: Sequence[int], count: int, sides: Sequence[int], deadline: float
    ) -> bool:
        """Run what is missing of the first ``count`` seeds. Returns whether all went well."""
        tasks = [Task(at, s, side) for s in self.seeds[:count] for at in contests for side in sides]
        missing = [task for task in tasks if task not in self.numbers]
        broken: dict[Task, Finding] = {}
        for task, measured in () if self.broken else self.dispatcher.run(missing, deadline):
            self.calls += measured.calls * (task.side == SUBJECT)
            if measured.broken:
                broken[task] = measured.broken
            else:
                self.numbers[task] = measured.numbers
            left = [one for one in missing if one not in self.numbers]
            if self.progress:
                self.progress(len(tasks) - len(left), len(tasks), f"curves, up to {count} seeds")
            if left and left[0] in broken:  # the first in order, whichever worker was quicker
                break
        if first := next((task for task in missing if task in broken), None):
            self.broken = first, broken[first]
            self.dispatcher.close()
        return all(task in self.numbers for task in tasks)

    def is_level(self, count: int) -> bool:
        """Whether both sides have run the first ``count`` seeds, with the very same numbers."""
        return self._looked >= count and all(
            np.array_equal(*self._sides(at, count)) for at in range(len(self.contests))
        )

    def rows(self, at: int, side: int, count: int) -> Floats:
        """The numbers of one side, a row for each of the first ``count`` seeds."""
        return np.array([self.numbers[Task(at, seed, side)] for seed in self.seeds[:count]])

    def comparisons(self, against: str, names: Mapping[int, str]) -> list[Comparison]:
        """One for each contest, on the seeds that both sides have finished."""
        found = []
        for at, contest in enumerate(self.contests):
            done = [all(Task(at, s, side) in self.numbers for side in names) for s in self.seeds]
            count, status = [*done, False].index(False), self.verdicts.get(at, "inconclusive")
            if count < 2:
                message = f"too few runs for an estimate on {contest.name}"
                found.append(Comparison(contest.name, against, count, Extra(), status, message))
                continue
            extra = Extra(*self.test.extra(self._margin(at, count), contest.widest))
            message = _sentence(contest, names[REFERENCE], extra, count)
            costly = status != "passed" or (extra.estimate or 0) > self.test.tolerance
            few = ruinous_seeds(self._margin(at, count)(1)) if costly else 0
            if few:
                message += f", with most of the loss on {few} of those seeds"
            if at in self.blind:
                extra, message, few = Extra(), self.blind[at], 0
            series = tuple(_band(name, self.rows(at, side, count)) for side, name in names.items())
            caption = f"Means over {count} paired seeds, with 95% bands for each point."
            axes = contest.x_label, contest.y_label, tuple(contest.places)
            chart = Chart(contest.name, *axes, series, caption)
            outcome = contest.name, against, count, extra, status, message, chart
            found.append(Comparison(*outcome, ruinous_seeds=few, facts=contest.facts()))
        return found

    def _margin(self, at: int, count: int) -> Margin:
        return partial(self.contests[at].margin, *self._sides(at, count))

    def _sides(self, at: int, count: int) -> tuple[Floats, Floats]:
        return self.rows(at, SUBJECT, count), self.rows(at, REFERENCE, count)


def _sentence(contest: Contest, reference: str, extra: Extra, count: int) -> str:
    seeds, unit, estimate = counted(count, "seed"), contest.unit, extra.estimate or 0
    verb = contest.verb
    if extra == Extra(0, 0, 0):
        return f"{verb} the same {unit} as {reference} (no difference in {seeds}) on {contest.name}"
    fewer = "fewer" if unit.endswith("s") else "less"
    lower, upper = extra.lower or 0, extra.upper
    if estimate >= -0.005:
        way, limits = "more", f"{_percent(lower)} or more"
        if upper is not None:
            limits = f"{_percent(lower)} to {_percent(upper)}"
    elif upper is not None and upper <= 0:
        way, limits = fewer, f"{_percent(-upper)} to {_percent(-lower)}"
    else:
        worst = "far" if upper is None else _percent(upper)
        way, limits = fewer, f"{_percent(-lower)} {fewer} to {worst} more"
    found = f"{verb} {_percent(abs(estimate))} {way} {unit} than {reference}"
    capped = ", the most that can be measured" * (1 + estimate > 0.995 * contest.widest)
    return f"{found}{capped} ({limits}, {seeds}) on {contest.name}"


def _percent(share: float) -> str:
    return f"{round(100 * share):,}%"


def _band(name: str, rows: Floats) -> Series:
    mean = rows.mean(axis=0)
    reach = t_quantile(len(rows), 0.025) * rows.std(axis=0, ddof=1) / np.sqrt(len(rows))
    lines = (tuple(float(f"{y:.5g}") for y in line) for line in (mean, mean - reach, mean + reach))
    return Series(name, *lines)
