"""A user's family of concepts on the unit cube, read from text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...algorithms.errors import InputError, bad, exact
from ..evidence.formulas import as_formula, as_term
from ..kernel.evaluate import truth_at
from ..language.reading import Reader
from ..language.terms import Term, conjunction, free_names, subterms

_COORDINATE = re.compile(r"[yz]|[xy]_?[\d₀-₉]")


@dataclass(frozen=True)
class Family:
    """Concepts that are positive where ``positive`` holds, with parameters that meet ``given``."""

    positive: Term
    given: Term
    point: tuple[str, ...]
    density: Term | None
    """Up to a factor. None is the uniform one."""
    target: dict[str, Fraction]
    """The parameters of the one concept whose balls count, or nothing if all do."""

    @property
    def parameters(self) -> tuple[str, ...]:
        names = free_names(self.positive, self.given)
        return tuple(sorted(name for name in names if name not in self.point))


def read_family(
    positive: Any, given: Sequence[Any], point: Any, density: Any, target: Any
) -> Family:
    """The formulas are text or SymPy's. The other arguments are as `theta` takes them."""
    names = tuple(" ".join(texts("point", point or "x")).replace(",", " ").split())
    written = [positive, *given, *([] if density is None else [density])]
    reader = Reader([each for each in written if isinstance(each, str)], names=names)
    condition, *rest = (reader.read(each) if isinstance(each, str) else each for each in written)
    family = Family(
        as_formula("family", condition),
        conjunction(*(as_formula("given", each) for each in rest[: len(given)])),
        names,
        None if density is None else as_term("density", rest[-1]),
        {} if target is None else {reader.name(k): v for k, v in _target(target).items()},
    )
    _check(family)
    if point is None:
        _doubt_parameters(family)
    return family


def texts(name: str, value: Any) -> tuple[str, ...]:
    """One text, or several."""
    many = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
    if not all(isinstance(text, str) for text in many):
        raise bad(name, value, "text, or a list of texts")
    return many


def _target(target: Any) -> dict[str, Fraction]:
    if isinstance(target, Mapping):
        pairs = [[str(name), value] for name, value in target.items()]
    else:
        pairs = [part.split("=") for part in ",".join(texts("target", target)).split(",")]
    values = {pair[0].strip(): pair[-1] for pair in pairs if len(pair) == 2}
    if not values or len(values) < len(pairs):
        raise bad("target", target, "one value for each parameter, as in 'a=0.2,b=1/2'")
    return {name: exact(name, value) for name, value in values.items()}


def _check(family: Family) -> None:
    point, named = set(family.point), ", ".join(family.point)
    if len(point) < len(family.point) or not point:
        raise bad("point", named, "one or more different names")
    if not point <= set(free_names(family.positive)):
        raise bad("family", str(family.positive), f"a condition on the point {named}")
    if point & set(free_names(family.given)):
        raise bad("given", str(family.given), f"free of the point {named}")
    density = family.density
    if density is not None and (density.is_formula or not set(free_names(density)) <= point):
        raise bad("density", str(density), f"a number that depends only on the point {named}")
    if family.target and set(family.target) != set(family.parameters):
        wanted, got = ", ".join(family.parameters) or "nothing", ", ".join(family.target)
        raise InputError(f"the target needs a value for {wanted}, but has one for {got}")
    if family.target and truth_at(family.given, family.target) is not True:
        raise InputError(f"the target is not in the family: it does not meet {family.given!s}")


def _doubt_parameters(family: Family) -> None:
    """Stop if a name that would be read as a parameter may be a further coordinate."""
    for name in filter(_COORDINATE.fullmatch, family.parameters):
        raise InputError(
            f"{name} may be a coordinate of the point or a parameter of the concept: "
            f"pass --point x,{name} or --point x"
        )
    for part in subterms(family.positive):
        compares = part.is_formula and not any(side.is_formula for side in part.args)
        if compares and (names := free_names(part)) and "x" not in names:
            raise InputError(
                f"{part!s} has no coordinate of the point in it: name them all with --point, "
                "or pass --point x if x is the only one"
            )
