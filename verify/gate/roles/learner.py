"""The role learner: one object picks from a pool, is taught, and may predict."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ....algorithms.problem import Ints
from ...base.text import counted
from ..cases import rows
from ..cases.case import indices, shown_value
from ..cases.living import Life, LivingCase
from ..cases.rows import Rows
from ._living import INDEPENDENT, LivingRole, basic_checks, noted

_LOOP = """\
def life(learner, X, y, first):  # the gate's loop. It yields what each call gave
    known = []
    for place in places:
        size = place - len(known)
        if size == 0:
            continue
        picks = np.ravel(learner.query(size)) if place > len(first) else first
        yield picks.tolist()
        assert picks.dtype.kind in "iu" and size == len(picks) == len(set(picks) - set(known))
        assert 0 <= picks.min() and picks.max() < len(y)
        known += picks.tolist()
        asked.extend(picks.tolist())
        learner.teach(picks, y[picks])
        yield
        yield predictions(learner)
"""


class LearnerRun(LivingCase):
    """One life of a learner on a pool."""

    ARGUMENTS = ("X",)
    LOOP = _LOOP

    def steps(self, subject: Any, X: Rows, life: Life) -> Iterator[None]:
        picks, spent = self.first.tolist(), len(self.first)
        for place in self.places:
            if place > spent:
                value = subject.query(place - spent)
                yield
                picks, spent = self._judged(value, place - spent, life), place
            if picks:
                chosen = np.array(picks, dtype=np.int64)
                life.note(picks, self.y[chosen])
                subject.teach(chosen, self.labels(chosen))
                yield
            life.score(subject)
            yield

    def _judged(self, value: Any, size: int, life: Life) -> list[int]:
        """The picks that can be taught. Any other has only wasted a label."""
        picks, call = indices(value), f"query({size}) returned {shown_value(value)}"
        if picks is None or len(picks) != size or not all(0 <= i < len(self.y) for i in picks):
            life.refuse(call, f"{counted(size, 'integer')} from 0 to {len(self.y) - 1}")
        known = set(life.taught)
        for point in known.intersection(picks):
            message = f"{call}, though it was taught point {point}"
            life.breach("unlabelled-only", message, "points that it has not been taught")
        if len(set(picks)) < size:
            life.breach("no-repeats", f"{call}, which repeats a point", f"{size} different points")
        return [point for point in dict.fromkeys(picks) if point not in known]


class _AtRandom:
    def __init__(self, X: Rows, *, rng: np.random.Generator) -> None:
        self._rng, self._unlabelled = rng, np.ones(rows.count(X), dtype=bool)

    def query(self, batch_size: int) -> Ints:
        return self._rng.choice(np.flatnonzero(self._unlabelled), batch_size, replace=False)

    def teach(self, indices: Ints, labels: Any) -> None:
        self._unlabelled[indices] = False


class Learner(LivingRole):
    name, order = "learner", 11
    case = LearnerRun
    random = _AtRandom
    basic = basic_checks("picks whole indices, as many as asked, and predicts a label for each row")
    promises = (
        noted("unlabelled-only", "picks no point that has a label"),
        noted("no-repeats", "picks no point twice in a batch"),
        INDEPENDENT,
    )


ROLE = Learner.for_task("binary")
