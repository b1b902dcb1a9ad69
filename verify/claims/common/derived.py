"""SymPy's results, as abbreviations that are worked out only when a claim is checked.

Each is a bare term, so a claim has the conditions that it states, and none from the symbols.
"""

from collections.abc import Callable
from functools import cache

from ...evidence.sympy_terms import from_sympy
from ...language.terms import Term


def line_formula(family: str, part: str) -> Callable[[], Term]:
    """The ``rate`` or ``theta`` that `labelproof.symbolic` derives for a family."""

    def formula() -> Term:
        from .... import symbolic

        return from_sympy(getattr(getattr(symbolic, family)(), part))

    return formula


@cache
def sphere_formula(name: str, part: str = "") -> Callable[[], Term]:
    """The result of a function of `labelproof.symbolic.spheres`, or one field of it."""

    @cache
    def formula() -> Term:
        from ....symbolic import spheres

        result = getattr(spheres, name)()
        return from_sympy(getattr(result, part) if part else result)

    return formula
