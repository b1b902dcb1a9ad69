"""The values that a witness gives to unknown functions, random variables and vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..language.printing import COORDINATE, OUTCOME
from ..language.terms import Term, apply, conjunction, eq, is_elementary, substitute, term
from .values.reals import UndecidedError

SPACE = "space°"
"""The name under which a point holds its `Space`."""

PROBABILITIES = "probabilities"
"""The name under which a witness lists those of its outcomes."""


@dataclass(frozen=True)
class Space:
    """The outcomes 1, 2, ... with their probabilities, and the coordinates 1, 2, ..."""

    probabilities: tuple[Fraction, ...]
    dimension: int

    def __post_init__(self) -> None:
        exact = all(type(p) is Fraction and p > 0 for p in self.probabilities)
        if not exact or sum(self.probabilities) != 1 or self.dimension < 1:
            raise ValueError(f"{self} is no probability space with a dimension")

    def weights(self, node: Term) -> dict[int, Fraction]:
        """The points that an expectation, an inner product or an ``always`` runs over."""
        if node.op == "expectation" or (node.op, node.args[1].name) == ("always", OUTCOME):
            return dict(enumerate(self.probabilities, 1))
        if node.op == "inner" or (node.op, node.args[1].name) == ("always", COORDINATE):
            return dict.fromkeys(range(1, self.dimension + 1), Fraction(1))
        return {}


@dataclass(frozen=True)
class Table:
    """A function, by its values at a few arguments and a formula for the others."""

    head: Term
    """The function, applied to distinct variables."""
    entries: tuple[tuple[tuple[Term, ...], Term], ...]
    """Arguments and the value there, all without unknowns. The first that fits counts."""
    otherwise: Term | None = None
    """A term in the variables of ``head``. Without one, no other value may be asked for."""

    @property
    def parameters(self) -> list[str]:
        """The names of the variables of ``head``."""
        return [place.name for place in self.head.args[1:]]

    def at(self, arguments: Sequence[Term]) -> Term:
        """Its value, as a term without the function."""
        named = dict(zip(self.parameters, arguments, strict=True))
        if self.otherwise is None:
            raise UndecidedError(f"{self.head} has too few values")
        value = substitute(self.otherwise, named)
        for key, entry in reversed(self.entries):
            if any(part.op != "number" for part in (*key, *arguments)):
                value = apply("ite", conjunction(*map(eq, arguments, key)), entry, value)
            elif key == tuple(arguments):
                value = entry
        return value

    def described(self, space: Space) -> dict[str, str]:
        """Each value as text. A list runs over the outcomes, or over the coordinates."""
        sizes = {OUTCOME: len(space.probabilities), COORDINATE: space.dimension}
        hidden = [sizes[name] for name in self.parameters if name in sizes]
        count = len(self.parameters) - len(hidden)
        values = dict(reversed(self.entries))
        usual = term(0) if self.otherwise is None else self.otherwise

        def text(key: tuple[Term, ...], sizes: list[int]) -> str:
            if sizes:
                parts = (text((*key, term(k + 1)), sizes[1:]) for k in range(sizes[0]))
                return f"({', '.join(parts)})"
            named = dict(zip(self.parameters, key, strict=True))
            value = values[key] if key in values else substitute(usual, named)
            return str(value.value if value.op == "number" else value)

        keys = dict.fromkeys(key[:count] for key, _ in self.entries)
        labels = {key: self._label(key) for key in keys}
        if self.otherwise is not None and (count or not keys):
            general = self.head.args[1 : 1 + count]
            labels[general] = ("any other " if keys else "") + self._label(general)
        return {label: text(key, hidden) for key, label in labels.items()}

    def _label(self, key: tuple[Term, ...]) -> str:
        return str(Term("call", (self.head.args[0], *key)))


def in_model(formula: Term, point: Mapping[str, object]) -> Term:
    """The formula with all the point's values put in, so that a proof can show it there."""
    numbers = {k: term(v) for k, v in point.items() if isinstance(v, Term | Fraction)}

    def visit(node: Term) -> Term:
        if is_elementary(node):
            return node
        if node.op in ("exists", "limit"):  # these depend on how their terms are written
            raise UndecidedError(f"{node} cannot be written out")
        if node.op == "call":
            return table_of(node, point).at([*map(visit, node.args[1:])])
        if node.op in ("expectation", "inner", "always"):
            body, bound = node.args[0], node.args[1].name
            if weights := space_of(point).weights(node):
                parts = {k: visit(substitute(body, {bound: term(k)})) for k in weights}
                if node.op == "always":
                    return conjunction(*parts.values())
                return apply("add", *(weight * parts[k] for k, weight in weights.items()))
        return Term(node.op, tuple(map(visit, node.args)))

    return visit(substitute(formula, numbers))


def table_of(node: Term, point: Mapping[str, object]) -> Table:
    """The table of the function that is called."""
    table = point.get(node.args[0].name)
    if not isinstance(table, Table) or table.head.args[0] != node.args[0]:
        raise UndecidedError(f"{node} has no value")
    return table


def space_of(point: Mapping[str, object]) -> Space:
    """The outcomes and coordinates of a point."""
    if not isinstance(space := point.get(SPACE), Space):
        raise UndecidedError("there are no outcomes or coordinates")
    return space
