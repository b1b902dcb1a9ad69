"""What the roles share whose subjects buy labels from data."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

from ..checks.contest import Contest, Run
from ..checks.rules import VALID_QUERIES, Check
from ..curves.loop import Bought, Split, learning_curves
from ..settings import Settings
from ._role import Role


class CurveRole(Role[Any]):
    """A role whose subject is compared with its reference by learning curves."""

    options = ("against", "task", "data", "target", "model", "batch_size", "budget", "start")
    comparison = Check(
        "learning-curve", "needs no more labels than its reference, within the tolerance"
    )
    basic = tuple(check for check in Role.basic if check is not VALID_QUERIES)

    def __init__(self, task: str) -> None:
        self.task = task

    @classmethod
    @cache
    def for_task(cls, task: str) -> Self:
        """The one object of this role for a task."""
        return cls(task)

    @abstractmethod
    def play(self, run: Run, keywords: Collection[str], split: Split) -> Bought:
        """Take a subject that declares these keywords through one split of the data."""

    def configured(self, settings: Settings) -> Role[Any]:
        return self.for_task(settings.task or "binary")

    def contests(self, settings: Settings, root: Path) -> Sequence[Contest]:
        return learning_curves(self.task, self.play, settings, root)

    def causes(self, check: str) -> list[str]:
        """Libraries raise on one kind of pool and repeat a point on another: two causes."""
        apart = check not in ("baseline", "learning-curve")
        return [name for name in super().causes(check) if not (apart and name == "no-error")]
