"""The case of ``play(arms)`` on rounds that are written out, with contexts and any rewards."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn, Self

from ....algorithms.contextual_arms import ContextualArms, PastTheHorizon, by_round
from ....algorithms.errors import InputError
from ....algorithms.problem import Floats
from ..results import Layout
from . import rows, rows_as_text
from .arms import SPY, RecordedArms, pull_in_words
from .case import Case, Code
from .recorder import Recorder
from .rows import Rows
from .trace import Breach, Query, Trace


@dataclass(frozen=True, eq=False)
class PolicyCase(Case):
    """One call of a policy. Its outcome is the regret of each round."""

    name: str
    contexts: Rows | None
    rewards: Floats
    means: Floats | None = None
    by_pull: bool = False

    ARGUMENTS = ("arms",)
    LAYOUT = Layout("Rewards", "rewards", "round", "arm", shaded=False)
    SPENT, ASKED = "pull", "arm"
    TIMED_BY_STEP = True

    @property
    def place(self) -> str:
        return self.name

    @property
    def horizon(self) -> int:
        return len(self.rewards)

    def arguments(self, recorder: Recorder) -> tuple[Any, ...]:
        size = self.rewards.shape[1]
        recorder.expect(size, calls=10 * size * self.horizon, labels=self.horizon)
        contexts = None if self.contexts is None else rows.own(self.contexts)
        return (
            ContextualArms(self.rewards, contexts=contexts, means=self.means, by_pull=self.by_pull),
        )

    def perform(
        self, subject: Callable[..., Any], arguments: tuple[Any, ...], recorder: Recorder
    ) -> Trace:
        (arms,) = arguments
        subject(_RecordedRounds(arms, recorder))
        return recorder.trace(outcome=arms.regrets)

    def keywords(self) -> dict[str, Any]:
        return {"horizon": self.horizon}

    def invalid(self, trace: Trace) -> Breach | None:
        return None

    def plainer(self) -> Iterator[Self]:
        if self.seed:
            yield replace(self, seed=0)

    def axes(self) -> Sequence[tuple[int, Callable[[list[int]], Self | None]]]:
        return [(self.horizon, self.in_rounds)]

    def in_rounds(self, kept: Sequence[int]) -> Self | None:
        """Only these rounds. There are never fewer rounds than arms."""
        if len(kept) < self.rewards.shape[1]:
            return None
        contexts, means = (
            None if one is None else rows.take(one, kept) for one in (self.contexts, self.means)
        )
        return replace(self, contexts=contexts, rewards=rows.take(self.rewards, kept), means=means)

    def shown(self) -> tuple[list[list[float]], int | None, dict[str, str]]:
        facts = {"horizon": f"{self.horizon:,}"}
        if self.by_pull:
            facts["paid"] = "row k is what an arm pays at its own k-th pull, counted from 0"
        if self.contexts is not None:
            facts["context"] = f"{rows_as_text.line(self.contexts, 0)}, in round 0"
        return self.rewards.tolist(), None, facts

    def step(self, query: Query) -> str:
        return pull_in_words(query)

    def code(self, *, spied: bool, counts: bool = False) -> Code:
        head, contexts = ([], "None") if self.contexts is None else rows_as_text.code(self.contexts)
        head += ["from labelproof.algorithms import ContextualArms"]
        head += [SPY.format("ContextualArms", "(i, times)" if counts else "i")] * spied
        given = "rewards, contexts=contexts" + ", by_pull=True" * self.by_pull
        made = f"arms = {'Spy' if spied else 'ContextualArms'}({given})"
        return Code(
            head, [f"rewards = {self.rewards.tolist()}", f"contexts = {contexts}", made], "arms"
        )

    def to_json(self) -> dict[str, Any]:
        contexts = None if self.contexts is None else rows_as_text.to_json(self.contexts)
        rewards = rows_as_text.to_json(self.rewards)
        return {
            "name": self.name,
            "contexts": contexts,
            "rewards": rewards,
            "by_pull": self.by_pull,
        }


def read_policy_case(values: Mapping[str, Any]) -> PolicyCase:
    """The inverse of `PolicyCase.to_json`."""
    contexts = None if values["contexts"] is None else rows_as_text.from_json(values["contexts"])
    rewards = by_round("rewards", rows_as_text.from_json(values["rewards"]))
    ContextualArms(rewards, contexts=contexts)  # it refuses contexts for other rounds
    by_pull = bool(values["by_pull"])
    return PolicyCase(str(values["name"]), contexts, rewards, by_pull=by_pull, seed=0)


class _RecordedRounds(RecordedArms):
    @property
    def context(self) -> Any:
        return self._inner.context

    def _refuse(self, error: InputError, i: Any, times: Any) -> NoReturn:
        if isinstance(error, PastTheHorizon):
            self._recorder.one(int(i), 0, int(times))  # that is past its limit, and ends the run
        super()._refuse(error, i, times)
