"""What the gate needs of any kind of case, and of the instance that it is drawn from."""

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ...base.text import counted
from ..results import Layout
from .recorder import Recorder
from .trace import Breach, Query, Trace


class Code(NamedTuple):
    """Python that prepares a call, with nothing of the gate in it."""

    head: list[str]
    """Imports and definitions."""
    setup: list[str]
    arguments: str
    around: str = "{call}"
    """What is done with the call, where one call is not the whole run."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Case(ABC):
    """The whole input of one call."""

    seed: int
    ambient: int = 0
    """Chooses what the global generators hold."""

    ARGUMENTS: ClassVar[tuple[str, ...]]
    """The names of the positional arguments."""
    LAYOUT: ClassVar[Layout] = Layout()
    UNCHANGED: ClassVar[str] = ""
    """The assertion of a snippet, that the inputs are as they were."""
    ADVICE: ClassVar[str] = "raise --timeout"
    """For a subject that is still asking when its time is up."""
    TIMED_BY_STEP: ClassVar[bool] = False
    """Whether the timeout is for each step of a run. The gate must then bound their number."""
    SPENT: ClassVar[str] = "label"
    ASKED: ClassVar[str] = "point"
    """What messages call the thing that a query buys, and the thing that it names."""

    @property
    @abstractmethod
    def place(self) -> str:
        """The name of the instance."""

    @property
    def global_seed(self) -> int:
        return (self.seed * 1_000_003 + self.ambient * 7919 + 1) % 2**32

    @property
    def megabytes(self) -> float:
        """The memory that a subject may take beyond its limit, since its input is large."""
        return 0

    def suited_to(self, keywords: Collection[str]) -> Self:
        """The case, as a subject that declares these keywords meets it."""
        return self

    @abstractmethod
    def arguments(self, recorder: Recorder) -> tuple[Any, ...]:
        """The positional arguments, made in the subject's process. Queries go to ``recorder``."""

    @abstractmethod
    def keywords(self) -> dict[str, Any]:
        """The value of each keyword that a subject may declare, but for ``rng`` and ``seed``."""

    def perform(
        self, subject: Callable[..., Any], arguments: tuple[Any, ...], recorder: Recorder
    ) -> Trace:
        """The run itself, in the subject's process. ``subject`` adds the keywords to each call."""
        value = subject(*arguments)
        return recorder.trace(answer=self.answer(value), shown=shown_value(value))

    def inputs(self, arguments: tuple[Any, ...]) -> dict[str, Any]:
        """The arrays that a subject must leave unchanged, by name."""
        return {}

    def originals(self, arguments: tuple[Any, ...]) -> dict[str, Any]:
        """The `inputs` as they are now, out of the subject's reach."""
        return {name: array.copy() for name, array in self.inputs(arguments).items()}

    def answer(self, value: Any) -> tuple[int, ...] | None:
        """The returned value as indices, or None if it has another form."""
        return index(value)

    @abstractmethod
    def invalid(self, trace: Trace) -> Breach | None:
        """What is wrong with the form or the range of the answer."""

    def cut_down(self) -> Self:
        """The case, or a part of it if the whole is too large to shrink and to save."""
        return self

    def plainer(self) -> Iterator[Self]:
        """Cases of the same size with simpler numbers, for shrinking."""
        return iter(())

    def axes(self) -> Sequence[tuple[int, Callable[[list[int]], Self | None]]]:
        """For shrinking: each axis's length, and the case that keeps only some places on it."""
        return ()

    @abstractmethod
    def shown(self) -> tuple[list[list[float]], int | None, dict[str, str]]:
        """For people: a matrix, the row to stress, and the rest of the input as text."""

    def step(self, query: Query) -> str:
        """One query, for people."""
        point, label, times = query
        return f"point {point} is {label if times == 1 else f'1 in {label:,} of {times:,}'}"

    @abstractmethod
    def code(self, *, spied: bool, counts: bool = False) -> Code:
        """If ``spied``, each query adds its points, or its ``counts``, to the list ``asked``."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """All that is needed to run the case again, but for its seeds."""


class Instance(ABC):
    """A problem that gives a case for each seed. Rates and label counts are measured on one."""

    name: str
    delta: Fraction | None
    label_bound: int | None

    @property
    def targets(self) -> Sequence[Fraction]:
        """The chance of each target, if a target settles a run. Labels are counted on each."""
        return ()

    @abstractmethod
    def sampled(self, seed: int, target: int | None = None) -> Case:
        """The run with this seed. A target, if one is needed and not given, is drawn."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """All that is needed to run the instance again."""


@dataclass(frozen=True)
class Finding:
    """A broken promise, with the run that shows it."""

    check: str
    breach: Breach
    case: Case
    trace: Trace
    before: tuple[Case, ...] = ()
    """Runs that must come first, in the same process."""
    first_seed: int | None = None
    """For a statistical test: where the consecutive seeds of the sample start."""


def index(value: Any) -> tuple[int, ...] | None:
    """A Python or NumPy integer, as an answer."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    integer = isinstance(value, int | np.integer) and not isinstance(value, bool)
    return (int(value),) if integer else None


def indices(value: Any) -> tuple[int, ...] | None:
    """An integer or a sequence of them, as an answer."""
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        return index(value)
    found = [index(item) for item in value]
    return None if None in found else tuple(one[0] for one in found if one)


def shown_value(value: Any) -> str:
    """What a subject returned, on one short line."""
    if isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype == int:
        return f"array({reprlib.repr(value.tolist())})"  # NumPy's own takes longer than many calls
    return " ".join(reprlib.repr(value).split())


def out_of_range(trace: Trace, count: int, size: int, shape: str) -> Breach | None:
    """The breach, unless the answer is ``count`` indices below ``size``."""
    answer = trace.answer
    if answer is not None and len(answer) == count and all(0 <= i < size for i in answer):
        return None
    return Breach(
        f"it returned {trace.shown}",
        f"{counted(count, 'integer')} from 0 to {size - 1}",
        f"got = np.ravel(answer)\nassert {shape} and got.dtype.kind in 'iu'\n"
        f"assert 0 <= got.min() and got.max() < {size}",
    )


def unchanged(names: str) -> str:
    """The assertion of a snippet that these variables, of any form, stay as they were."""
    now = f"pickle.dumps(({names}))"
    return f"import pickle\nbefore = {now}\n{{call}}\nassert {now} == before"


def joined(values: Iterable[object]) -> str:
    """Values on one line. Stored lists have this form, so that files diff well."""
    return " ".join(str(value) for value in values)
