"""The case of an object that lives through a run: it is asked, taught, and may predict."""

import random
import zlib
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NoReturn, Self, TypeVar

import numpy as np

from ....algorithms.errors import bad
from ....algorithms.problem import Floats, Ints
from ...base.errors import describe
from ...base.records import from_plain
from ..results import Layout
from . import rows, rows_as_text
from .case import Case, Code, joined, shown_value, unchanged
from .recorder import Recorder
from .rows import Rows
from .trace import Breach, Query, Trace

_PREDICTIONS = """\
def predictions(subject):
    if hasattr(subject, "predict"):
        found = np.ravel(subject.predict(unseen))
        assert len(found) == np.shape(unseen)[0] and {}.all()
        return found.tolist()
"""

_ALONE = """\
def watch(make):
    return list(life(make(X), X, y, first))
"""

_PAIRED = """\
def watch(make):  # it runs alone, and then in turns with a second object
    alone = list(life(make(X), X, y, first))
    one, other = make(X), make(X[::-1])
    mirrored = life(other, X[::-1], {}[::-1], len(y) - 1 - first)
    for step, expected in zip(life(one, X, y, first), alone, strict=True):
        assert step == expected
        next(mirrored, None)
"""


class _Invalid(Exception):
    """The subject gave an answer with which the run cannot go on."""


@dataclass
class Life:
    """What one object was taught and what it predicted, and the first breach of each check."""

    classes: int | None
    unseen: Rows
    recorder: Recorder | None = None
    taught: list[int] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)
    """How many points it had been taught at each place of its curve."""
    predictions: list[Floats | None] | None = None
    breaches: dict[str, Breach] = field(default_factory=dict)

    def note(self, points: Sequence[int], labels: Floats) -> None:
        """These are about to be taught."""
        self.taught += points
        if self.recorder:
            for point, label in zip(points, labels.tolist(), strict=True):
                self.recorder.taught(point, label)

    def score(self, subject: Any) -> None:
        """Add a place to the curve. With no new label, the last prediction stands."""
        unchanged = self.counts[-1:] == [len(self.taught)]
        self.counts.append(len(self.taught))
        if not hasattr(subject, "predict"):
            return
        earlier = self.predictions = self.predictions or []
        if unchanged or not self.taught:
            earlier.append(earlier[-1] if earlier else None)
        else:
            earlier.append(self._valid(subject.predict(self.unseen)))

    def _valid(self, value: Any) -> Floats:
        size = rows.count(self.unseen)
        with suppress(TypeError, ValueError):
            found = np.array(value, dtype=np.float64)
            allowed = np.isin(found, range(self.classes)) if self.classes else np.isfinite(found)
            if found.shape in ((size,), (size, 1)) and allowed.all():
                return found.ravel()
        each = f"a class from 0 to {self.classes - 1}" if self.classes else "a finite number"
        self.refuse(f"predict returned {shown_value(value)}", f"{each} for each of {size:,} rows")

    def breach(self, check: str, message: str, expected: str) -> None:
        self.breaches.setdefault(check, Breach(f"its {message}", expected))

    def refuse(self, message: str, expected: str) -> NoReturn:
        """End the run at an invalid answer."""
        self.breach("valid-answer", message, expected)
        raise _Invalid

    @property
    def predicted(self) -> int:
        """A hash of its predictions."""
        made = (one.tobytes() for one in self.predictions or () if one is not None)
        return zlib.crc32(b"".join(made))

    def unlike(self, other: "Life") -> str | None:
        """What it did otherwise, if anything."""
        if (self.taught, self.counts) != (other.taught, other.counts):
            return "asked for other labels"
        return None if self.predicted == other.predicted else "made other predictions"


@dataclass(frozen=True, eq=False)
class LivingCase(Case):
    """One run of an object on a pool. The gate holds the labels, and hands over those bought."""

    name: str
    X: Rows
    y: Floats
    classes: int | None
    first: Ints
    """The rows that it is taught before it is asked."""
    places: tuple[int, ...]
    """The numbers of labels at which it predicts ``unseen``, from that of the first ones."""
    unseen: Rows
    paired: bool = False
    """Whether the run is repeated beside a second object."""

    LOOP: ClassVar[str]
    """Its `steps` for a snippet: the generator ``life(subject, X, y, first)``."""
    LAYOUT = Layout("Pool", "X", "point", "feature", shaded=False)
    UNCHANGED = unchanged("X, unseen")
    TIMED_BY_STEP = True

    @abstractmethod
    def steps(self, subject: Any, X: Rows, life: Life) -> Iterator[None]:
        """Take the object through the run, with a pause after each call."""

    @property
    def place(self) -> str:
        return self.name

    @property
    def megabytes(self) -> float:
        return rows.working_megabytes(self.X)

    def labels(self, points: Any) -> Any:
        """As the subject gets them: class codes are integers."""
        return self.y[points].astype(np.int64 if self.classes else np.float64)

    def arguments(self, recorder: Recorder) -> tuple[Any, ...]:
        return rows.own(self.X), rows.own(self.unseen)

    def keywords(self) -> dict[str, Any]:
        return {"classes": self.classes}

    def inputs(self, arguments: tuple[Any, ...]) -> dict[str, Any]:
        return {"X": rows.watched(arguments[0], self.X), "the rows to predict": arguments[1]}

    def originals(self, arguments: tuple[Any, ...]) -> dict[str, Any]:
        return self.inputs((self.X, self.unseen))

    def perform(
        self, subject: Callable[..., Any], arguments: tuple[Any, ...], recorder: Recorder
    ) -> Trace:
        with _global_generators_restored():
            life, steps = self._begin(subject, arguments, recorder)
            with suppress(_Invalid):
                for _ in steps:
                    recorder.tick()
        if self.paired and not life.breaches and (trouble := self._beside(subject, life, recorder)):
            message = f"beside a second object, which was taught other labels, it {trouble}"
            life.breaches["independent"] = Breach(message, "that two objects share no state")
        outcome = replace(life, unseen=None, recorder=None)
        return recorder.trace(answer=(), predicted=life.predicted, outcome=outcome)

    def _begin(
        self, make: Callable[..., Any], arguments: tuple[Any, ...], recorder: Recorder | None = None
    ) -> tuple[Life, Iterator[None]]:
        X, unseen = arguments
        life, subject = Life(self.classes, unseen, recorder), make(*[X][: len(self.ARGUMENTS)])
        return life, self.steps(subject, X, life)

    def _beside(self, make: Callable[..., Any], alone: Life, recorder: Recorder) -> str | None:
        """What a second object changes, if the two take turns."""

        def differs(second: Self | None) -> str | None:
            try:
                with _global_generators_restored():
                    life, steps = self._begin(make, self.arguments(recorder))
                    others = second._in_the_background(make, recorder) if second else iter(())
                    next(others, None)
                    for _ in steps:
                        recorder.tick()
                        next(others, None)
            except _Invalid:
                return "gave an invalid answer"
            except Exception as error:
                return f"raised {describe(error)[:200]}"
            return life.unlike(alone)

        # What differs with no second object is for the checks reproducible and stateless.
        return None if differs(None) else differs(self._mirrored())

    def _in_the_background(self, make: Callable[..., Any], recorder: Recorder) -> Iterator[None]:
        """Its steps, whose errors and global draws do not count."""
        with suppress(Exception):
            with _global_generators_restored():
                _, steps = self._begin(make, self.arguments(recorder))
            while True:
                yield
                with _global_generators_restored():
                    next(steps)

    def _mirrored(self) -> Self:
        """The pool backwards, with every label changed."""
        last = len(self.y) - 1
        y = (self.y + 1) % self.classes if self.classes else -self.y
        X = rows.take(self.X, range(last, -1, -1))
        return replace(self, X=X, y=y[::-1], first=last - self.first)

    def invalid(self, trace: Trace) -> Breach | None:
        life: Life | None = trace.outcome
        return life.breaches.get("valid-answer") if life else None

    def cut_down(self) -> Self:
        if not isinstance(self.X, rows.Window):
            return self
        kept = np.union1d(self.first, range(min(rows.CUT_ROWS, len(self.y))))
        return self._among(kept.tolist()) or self

    def plainer(self) -> Iterator[Self]:
        if self.seed:
            yield replace(self, seed=0)
        if self.paired:
            yield replace(self, paired=False)
        start = len(self.first)
        for rounds in sorted({2, len(self.places) // 2, len(self.places) - 1}):
            if 2 <= rounds < len(self.places):
                yield replace(self, places=self.places[:rounds])
        for size in (1, 2):
            if self.places[1] - start > size:
                places = range(start, self.places[-1] + 1, size)
                yield replace(self, places=tuple(places[: len(self.places)]))

    def axes(self) -> Sequence[tuple[int, Callable[[list[int]], Self | None]]]:
        return [(rows.count(self.unseen), self._predicting), (len(self.y), self._among)]

    def _predicting(self, kept: list[int]) -> Self:
        return replace(self, unseen=rows.take(self.unseen, kept))

    def _among(self, kept: list[int]) -> Self | None:
        first = np.searchsorted(kept, self.first[np.isin(self.first, kept)])
        if len(first) == len(kept) or (len(self.first) and not len(first)):
            return None
        lost = len(self.first) - len(first)
        places = tuple(sorted({min(place - lost, len(kept)) for place in self.places}))
        return replace(self, X=rows.take(self.X, kept), y=self.y[kept], first=first, places=places)

    def shown(self) -> tuple[list[list[float]], int | None, dict[str, str]]:
        table, facts = rows_as_text.shown(self.X)
        facts["y"] = joined(f"{label:g}" for label in self.y)
        facts["first"] = joined(self.first) or "none"
        facts["batches"] = joined(np.diff(self.places))
        return table, None, facts

    def step(self, query: Query) -> str:
        return f"taught that point {query.point} is {query.label:g}"

    def code(self, *, spied: bool, counts: bool = False) -> Code:
        (head, X), (_, unseen) = rows_as_text.code(self.X), rows_as_text.code(self.unseen)
        allowed = f"np.isin(found, range({self.classes}))" if self.classes else "np.isfinite(found)"
        changed = f"((y + 1) % {self.classes})" if self.classes else "-y"
        watch = _PAIRED.format(changed) if self.paired else _ALONE
        setup = [
            *(f"X = {X}", f"y = np.array({self.labels(...).tolist()})", f"unseen = {unseen}"),
            f"first, places = np.array({self.first.tolist()}, dtype=int), {list(self.places)}",
        ]
        setup += ["asked = []"] * (not spied)
        head += [self.LOOP, _PREDICTIONS.format(allowed), watch]
        return Code(head, setup, "".join(self.ARGUMENTS), "watch(lambda X: {call})")

    def to_json(self) -> dict[str, Any]:
        features = {name: rows_as_text.to_json(getattr(self, name)) for name in ("X", "unseen")}
        lists = {name: joined(np.ravel(getattr(self, name))) for name in ("y", "first", "places")}
        facts = {"name": self.name, "classes": self.classes, "paired": self.paired}
        return {**facts, **features, **lists}


@contextmanager
def _global_generators_restored() -> Iterator[None]:
    states = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


@dataclass(frozen=True)
class _Stored:
    name: str
    classes: int | None
    paired: bool
    y: str
    first: str
    places: str


LivingT = TypeVar("LivingT", bound=LivingCase)


def read_living(kind: type[LivingT], values: Mapping[str, Any]) -> LivingT:
    """The inverse of `LivingCase.to_json`."""
    stored = from_plain(_Stored, values)
    X, unseen = (rows_as_text.from_json(values[name]) for name in ("X", "unseen"))
    y = np.array(stored.y.split(), dtype=np.float64)
    first = np.array(stored.first.split(), dtype=np.int64)
    places = tuple(map(int, stored.places.split()))
    if rows.count(X) != len(y) or not np.isin(first, range(len(y))).all():
        raise bad("y", stored.y, "one label for each row of X, the first ones included")
    if places[0] != len(first) or places[-1] > len(y) or np.diff(places).min() < 1:
        raise bad("places", stored.places, "rising numbers of labels, from that of the first ones")
    return kind(stored.name, X, y, stored.classes, first, places, unseen, stored.paired, seed=0)
