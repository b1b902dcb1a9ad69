"""The case of ``select(X, y)``: a pool of points, some of them labelled."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ....algorithms.errors import bad, whole
from ....algorithms.problem import Floats
from ...base.records import from_plain
from ..results import Layout
from . import rows, rows_as_text
from .case import Case, Code, indices, joined, out_of_range, unchanged
from .recorder import Recorder
from .rows import Rows
from .trace import Breach, Trace


@dataclass(frozen=True, eq=False)
class PoolCase(Case):
    """One call of a strategy."""

    name: str
    X: Rows
    y: Floats
    batch_size: int
    classes: int | None = 2
    """How many there are. Regression has none."""

    ARGUMENTS = ("X", "y")
    LAYOUT = Layout("Pool", "X", "point", "feature", shaded=False)
    UNCHANGED = unchanged("X, y")

    @property
    def place(self) -> str:
        return self.name

    @property
    def megabytes(self) -> float:
        return rows.working_megabytes(self.X)

    def suited_to(self, keywords: Collection[str]) -> Self:
        return self if "batch_size" in keywords else replace(self, batch_size=1)

    def arguments(self, recorder: Recorder) -> tuple[Any, ...]:
        return rows.own(self.X), self.y.copy()

    def keywords(self) -> dict[str, Any]:
        return {"batch_size": self.batch_size, "classes": self.classes}

    def inputs(self, arguments: tuple[Any, ...]) -> dict[str, Any]:
        return {"X": rows.watched(arguments[0], self.X), "y": arguments[1]}

    def originals(self, arguments: tuple[Any, ...]) -> dict[str, Any]:
        return {"X": rows.watched(self.X, self.X), "y": self.y}

    def answer(self, value: Any) -> tuple[int, ...] | None:
        return indices(value)

    def invalid(self, trace: Trace) -> Breach | None:
        shape = f"np.ndim(answer) < 2 and got.size == {self.batch_size}"
        return out_of_range(trace, self.batch_size, len(self.y), shape)

    def cut_down(self) -> Self:
        if not isinstance(self.X, rows.Window):
            return self
        unlabelled = np.isnan(self.y)
        kept = ~unlabelled | (unlabelled.cumsum() <= rows.CUT_ROWS)
        return self._among(np.flatnonzero(kept).tolist()) or self

    def plainer(self) -> Iterator[Self]:
        if self.seed:
            yield replace(self, seed=0)
        for size in sorted({1, 2, self.batch_size // 2, self.batch_size - 1}):
            if 1 <= size < self.batch_size:
                yield replace(self, batch_size=size)
        for digits in (0, 1):
            doubles = rows.is_matrix(self.X) and self.X.dtype == np.float64
            if doubles and not rows.same(rounded := self.X.round(digits) + 0.0, self.X):
                yield replace(self, X=rounded)
            if not np.array_equal(rounded := self.y.round(digits) + 0.0, self.y, equal_nan=True):
                yield replace(self, y=rounded)

    def axes(self) -> Sequence[tuple[int, Callable[[list[int]], Self | None]]]:
        points = len(self.y), self._among
        if not rows.is_matrix(self.X):
            return [points]
        return [points, (self.X.shape[1], lambda kept: replace(self, X=self.X[:, kept]))]

    def _among(self, kept: list[int]) -> Self | None:
        size = min(self.batch_size, int(np.isnan(self.y[kept]).sum()))
        if size == 0 or len(kept) < 2:
            return None
        return replace(self, X=rows.take(self.X, kept), y=self.y[kept], batch_size=size)

    def shown(self) -> tuple[list[list[float]], int | None, dict[str, str]]:
        labels = joined("?" if np.isnan(label) else f"{label:g}" for label in self.y)
        classes = {} if self.classes in (2, None) else {"classes": str(self.classes)}
        table, facts = rows_as_text.shown(self.X)
        return table, None, {**facts, "y": labels, **classes, "batch": str(self.batch_size)}

    def code(self, *, spied: bool, counts: bool = False) -> Code:
        labels = ", ".join("np.nan" if one != one else repr(one) for one in self.y.tolist())
        head, X = rows_as_text.code(self.X)
        return Code(head, [f"X = {X}", f"y = np.array([{labels}], dtype=float)"], "X, y")

    def to_json(self) -> dict[str, Any]:
        X, y = rows_as_text.to_json(self.X), joined(self.y.tolist())
        classes = {} if self.classes == 2 else {"classes": self.classes}
        return {"name": self.name, "X": X, "y": y, "batch_size": self.batch_size, **classes}


@dataclass(frozen=True)
class _Stored:
    name: str
    y: str
    batch_size: int
    classes: int | None = 2


def read_pool(values: Mapping[str, Any]) -> PoolCase:
    """The inverse of `PoolCase.to_json`."""
    stored = from_plain(_Stored, values)
    X = rows_as_text.from_json(values["X"])
    y = np.array(stored.y.split(), dtype=np.float64)
    if rows.count(X) != len(y):
        raise bad("y", stored.y, "one label for each row of X")
    size = whole("batch_size", stored.batch_size, least=1, most=int(np.isnan(y).sum()))
    return PoolCase(stored.name, X, y, size, stored.classes, seed=0)
