"""The role stream: one object sees each point once, and decides whether to buy its label."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..cases.case import shown_value
from ..cases.living import Life, LivingCase
from ..cases.rows import Rows, one_row
from ._living import INDEPENDENT, LivingRole, basic_checks

_LOOP = """\
def life(stream, X, y, first):  # the gate's loop. It yields what each call gave
    bought = 0
    for row in [*first, *np.setdiff1d(range(len(y)), first)]:
        if bought == places[-1]:
            break
        wanted = row in first or stream.query(X[row : row + 1])
        assert np.size(wanted) == 1 and np.asarray(wanted).dtype == bool
        yield bool(wanted)
        if wanted:
            stream.teach(X[row : row + 1], y[row].item())
            yield
            asked.append(int(row))
            bought += 1
            if bought in places:
                yield predictions(stream)
    if bought:
        yield predictions(stream)
"""


class StreamRun(LivingCase):
    """One life of a stream learner. After the first labels, points come in the pool's order."""

    ARGUMENTS = ()
    LOOP = _LOOP

    def steps(self, subject: Any, X: Rows, life: Life) -> Iterator[None]:
        first = set(self.first.tolist())
        others = (row for row in range(len(self.y)) if row not in first)
        for row in self.first.tolist():
            yield from self._teach(subject, X, row, life)
        for place in self.places:
            while len(life.taught) < place and (row := next(others, None)) is not None:
                value = subject.query(one_row(X, row))
                yield
                if np.size(value) != 1 or np.asarray(value).dtype != bool:
                    life.refuse(f"query returned {shown_value(value)}", "True or False")
                if np.all(value):
                    yield from self._teach(subject, X, row, life)
            life.score(subject)
            yield

    def _teach(self, subject: Any, X: Rows, row: int, life: Life) -> Iterator[None]:
        life.note([row], self.y[[row]])
        subject.teach(one_row(X, row), self.labels(row).item())
        yield


class _EveryPoint:
    """The points come in a random order, so these are random picks."""

    def query(self, x: Rows) -> bool:
        return True

    def teach(self, x: Rows, label: Any) -> None:
        pass


class Stream(LivingRole):
    name, order = "stream", 12
    case = StreamRun
    random = _EveryPoint
    basic = basic_checks("answers True or False, and predicts a label for each row")
    promises = (INDEPENDENT,)


ROLE = Stream.for_task("binary")
