"""A few finite models of the conditions. A guess that fails in one is not put to the solver."""

from itertools import islice, product

from ...kernel.domain import RESERVED
from ...kernel.evaluate import Point, truth_at
from ...language.terms import Term, free_names
from ..tactics.task import Known
from .unrolling import has_endless

_PLACES = (1, 2)
"""The values tried for an unknown of the search's own: an index, an outcome or a coordinate."""

_MAX_POINTS = 8


class Examples:
    """Models of the statement's conditions, which were not replayed and so can only mislead."""

    def __init__(self) -> None:
        self.models: list[Point] = []
        self._truths: dict[object, object] = {}

    def rule_out(self, known: Known, goal: Term) -> bool:
        """Whether the goal is false in a model of all that is supposed."""
        supposed = [p.formula for p in known if p.rule == "assumed" and not has_endless(p.formula)]
        names = free_names(goal, *supposed)
        for place, model in enumerate(self.models):
            missing = [name for name in names if name not in model]
            if not all(RESERVED in name for name in missing):
                continue
            for values in islice(product(_PLACES, repeat=len(missing)), _MAX_POINTS):
                more = dict(zip(missing, values, strict=True))
                if self._truth(goal, place, more) is False and all(
                    self._truth(formula, place, more) is True for formula in supposed
                ):
                    return True
        return False

    def _truth(self, formula: Term, place: int, more: dict[str, int]) -> object:
        key = formula, place, tuple(more.get(name) for name in free_names(formula))
        if key not in self._truths:
            self._truths[key] = truth_at(formula, {**self.models[place], **more})
        return self._truths[key]
