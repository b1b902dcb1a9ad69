"""The disagreement coefficient of a family, and the label bounds that follow from it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ...algorithms.errors import InputError, bad, exact, open_unit, whole
from ...algorithms.problem import Problem
from ..base.text import counted, decimal
from .family import Family, read_family, texts
from .grid import bracket
from .profiles import Derived, Finite, Gridded, Profile, Sphere
from .result import Theta

if TYPE_CHECKING:
    from ...symbolic import LineFamily

FAMILIES = ("thresholds", "intervals", "p-intervals", "rectangles", "sphere")

SMALLEST = Fraction(1, 10**100)
"""The least ε, δ and width."""

MAX_EPSILONS = 100

_WIDE = 1.5
"""Between bounds further apart than this factor, a grid's estimate may be well off."""

_ON_THE_LINE = {
    "thresholds": ("x >= t", "0 <= t <= 1"),
    "intervals": ("a <= x <= b", "0 <= a <= b <= 1"),
    "p-intervals": ("a <= x <= b", "0 <= a and b <= 1 and b - a >= {}"),
}

Notes = dict[str, Any]
"""The fields of a `Theta` that say how the family was understood."""


def theta(
    family: str | LineFamily | Problem,
    *,
    epsilon: Any,
    nu: Any = 0,
    dim: int | None = None,
    width: Any = None,
    given: str | Iterable[str] = (),
    delta: Any = 0.05,
    point: str | Iterable[str] | None = None,
    target: str | Iterable[str] | Mapping[str, Any] | int | None = None,
    density: str | None = None,
    grid: int | None = None,
    vc_dimension: int | None = None,
) -> Theta:
    """θ over the radii above ``nu`` + ``epsilon``, with A²'s label bound and the passive one.

    ``family`` is one of:

    - a name: thresholds, intervals, p-intervals (with ``width``), rectangles (with ``dim``, by
      default 2) or sphere (with ``dim``);
    - a condition on a point of the unit cube, whose coordinates ``point`` names (by default x),
      with its parameters limited by ``given``; or one on x in SymPy, as a `LineFamily`;
    - a `Problem`, for a finite class under its marginal.

    ``target`` keeps to the balls round one concept: its parameters, or its row. ``density`` gives
    the marginal up to a factor. What cannot be derived exactly is bracketed with ``grid`` steps of
    each parameter, and then the label bounds need ``vc_dimension``. With a list of ``epsilon``
    the result is about the last, and its ``table`` has them all.

    >>> theta("p-intervals", width=0.1, epsilon=0.01).exact
    '5'
    >>> theta("t <= x <= 2*t", given="0 <= t <= 1/2", epsilon=0.01).exact
    '20/9'
    """
    several = isinstance(epsilon, Iterable) and not isinstance(epsilon, str)
    accuracies = [_small("epsilon", each) for each in (epsilon if several else [epsilon])]
    if not 0 < len(accuracies) <= MAX_EPSILONS:
        raise bad("epsilon", epsilon, f"from 1 to {MAX_EPSILONS} numbers")
    chance, noise = _small("delta", delta), exact("nu", nu)
    if not 0 <= noise < 1:
        raise bad("nu", nu, "at least 0 and below 1")
    if vc_dimension is not None:
        vc_dimension = whole("vc_dimension", vc_dimension, least=1, most=10**9)
    options = {"dim": dim, "width": width, "given": texts("given", given) or None, "point": point}
    options |= {"target": target, "density": density, "grid": grid, "vc_dimension": vc_dimension}
    _check_options(family, options)
    profile, notes = _profile(family, options, [float(noise + each) for each in accuracies])
    dimension = profile.vc_dimension if vc_dimension is None else vc_dimension
    rows = [_result(profile, notes, each, noise, chance, dimension) for each in accuracies]
    return replace(rows[-1], table=tuple(rows)) if rows[1:] else rows[0]


def _result(
    profile: Profile,
    notes: Notes,
    epsilon: Fraction,
    nu: Fraction,
    delta: Fraction,
    dimension: int | None,
) -> Theta:
    from ...symbolic import a2_label_bound, passive_label_bound

    found, known = profile.at(nu + epsilon), dimension is not None
    shared: dict[str, Any] = {"epsilon": epsilon, "delta": delta, "dimension": dimension}
    rough = notes.get("method") == "grid" and found.upper > _WIDE * found.lower
    return Theta(
        epsilon=epsilon,
        nu=nu,
        delta=delta,
        theta=None if rough else found.theta,
        exact=found.exact,
        lower=found.lower,
        upper=found.upper,
        rate=found.rate,
        vc_dimension=dimension,
        a2_labels=a2_label_bound(theta=found.above, nu=nu, **shared) if known else None,
        passive_labels=passive_label_bound(**shared) if known else None,
        profile=profile,
        **notes,
    )


def _small(name: str, value: Any) -> Fraction:
    number = open_unit(name, value)
    if number < SMALLEST:
        raise bad(name, value, f"at least {decimal(SMALLEST)}")
    return number


def _check_options(family: Any, options: Mapping[str, Any]) -> None:
    from ...symbolic import LineFamily

    is_text = isinstance(family, str) and re.search(r"[<>=≤≥≠∈\\]", family) is not None
    name = family if isinstance(family, str) and family in FAMILIES else None
    if not (name or is_text or isinstance(family, LineFamily | Problem)):
        wanted = "a condition on x such as 'a <= x <= b'"
        wanted += "" if isinstance(family, str) else ", a LineFamily or a Problem"
        raise bad("family", family, f"one of {', '.join(FAMILIES)}, or {wanted}")
    written = "a family written as a condition"
    formula = is_text or name in _ON_THE_LINE or isinstance(family, LineFamily)
    on_the_line = f"thresholds, intervals, p-intervals and {written}"
    for option, fits, users in (
        ("dim", name in ("rectangles", "sphere"), "rectangles and the sphere"),
        ("width", name == "p-intervals", "p-intervals"),
        ("given", is_text, f"{written} on x"),
        ("point", is_text, written),
        ("target", formula or isinstance(family, Problem), f"a Problem, {on_the_line}"),
        *((option, formula, on_the_line) for option in ("density", "grid", "vc_dimension")),
    ):
        if options[option] is not None and not fits:
            raise InputError(f"{option} was given, but it applies only to {users}")


def _profile(family: Any, options: Mapping[str, Any], radii: list[float]) -> tuple[Profile, Notes]:
    from ... import symbolic
    from ...symbolic.spheres import MAX_DIMENSION
    from .linear import derived

    dim, width, target = options["dim"], options["width"], options["target"]
    if isinstance(family, Problem):
        rows, points = family.table.shape
        row = None if target is None else whole("target", target, most=rows - 1)
        words = f"{counted(rows, 'row')} on {counted(points, 'point')}"
        return Finite(family, row), {"family": words, "target": "" if row is None else f"row {row}"}
    if family == "sphere":
        if dim is None:
            raise InputError("the sphere needs dim, the dimension of its space: 3 or more")
        dim = whole("dim", dim, least=3, most=MAX_DIMENSION)
        return Sphere(dim), {"family": f"half-spaces on the sphere in {dim:,} dimensions"}
    if family == "rectangles":
        sides = 2 if dim is None else whole("dim", dim, least=1, most=MAX_DIMENSION)
        words = f"rectangles in {counted(sides, 'dimension')}"
        return Derived(symbolic.rectangles(sides)), {"family": words}

    plain = all(options[name] is None for name in ("target", "density", "grid"))
    words, positive, given = family, family, options["given"] or ()
    dimension = None
    if isinstance(family, symbolic.LineFamily):
        if family.constants:
            raise bad("constants", family.constants, "empty, to give θ as a number")
        words = f"{family.positive}, given {family.given}"
        if plain:
            return Derived(derived(family)), {"family": words}
        positive, given = family.positive, [family.given]
    elif family in _ON_THE_LINE:
        if family == "p-intervals":
            if width is None:
                raise InputError("p-intervals need width, the least length of an interval")
            width = _small("width", width)
            words = f"intervals at least {decimal(width)} long"
        derive = getattr(symbolic, family.replace("-", "_"))
        uniform = Derived(derive(width) if width else derive())
        if plain:
            return uniform, {"family": words}
        dimension = uniform.vc_dimension
        positive, *given = (text.format(width) for text in _ON_THE_LINE[family])
    elif given:
        words = f"{family}, given {' and '.join(given)}"
    own = read_family(positive, given, options["point"], options["density"], target)
    profile, notes = _own_profile(own, radii, options["grid"])
    if isinstance(profile, Gridded):
        profile = replace(profile, vc_dimension=dimension)
    return profile, {"family": words, **notes}


def _own_profile(family: Family, radii: list[float], grid: int | None) -> tuple[Profile, Notes]:
    from .linear import derive_exactly

    notes: Notes = {
        "point": family.point,
        "parameters": family.parameters,
        "density": "" if family.density is None else str(family.density),
        "target": ", ".join(f"{name} = {value}" for name, value in family.target.items()),
    }
    if grid is None and (derivation := derive_exactly(family)):
        return Derived(derivation), notes
    rates = bracket(family, radii, grid)
    notes |= {"method": "grid", "grid": rates.steps}
    if rates.unbounded:
        notes["warnings"] = (
            f"nothing bounds {', '.join(rates.unbounded)}, so the grid covers only a stretch of "
            "length 1, and the rest counts only towards the upper bound. Give a range with --given",
        )
    return Gridded(rates), notes
