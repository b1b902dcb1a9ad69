"""The ranges that papers leave unsaid. A proof lists those that it needs."""

from collections.abc import Iterable, Mapping

from ..language.paper.formulas import Opaque
from ..language.terms import Term, apply, variable

COUNTS = ("n", "m", "k", "d", "t", "N", "K", "T")
"""Whole numbers, at least 1."""

POSITIVE = (
    *("epsilon", "eta", "lambda", "sigma", "alpha", "beta", "gamma", "tau", "rho", "kappa"),
    *("c", "B", "C", "D", "G", "L", "M", "R"),
)

CONFIDENCES = ("delta",)
"""Strictly between 0 and 1."""

PROBABILITIES = ("p", "q")
"""From 0 to 1."""

GAPS = ("Delta",)
"""At least 0."""


def stem(name: str, opaque: Mapping[str, Opaque]) -> str:
    """The letter whose convention an unknown follows: ``eta_t`` follows ``eta``."""
    if name in opaque and (opaque[name].kind != "value" or "(" in opaque[name].latex):
        return ""
    return name.partition("_")[0].rstrip("′0123456789")


def conventions(names: Iterable[str], opaque: Mapping[str, Opaque]) -> list[Term]:
    """What goes without saying of these unknowns.

    >>> conventions(["delta", "eta_t", "x", "n"], {})
    [delta > 0, delta < 1, eta_t > 0, n >= 1]
    """
    found: list[Term] = []
    for name in names:
        letter, x = stem(name, opaque), variable(name)
        if letter in CONFIDENCES:
            found += [x > 0, x < 1]
        elif letter in PROBABILITIES:
            found += [x >= 0, x <= 1]
        elif letter in COUNTS and letter == name:
            found.append(x >= 1)
        elif letter in POSITIVE:
            found.append(x > 0)
        elif letter in GAPS or letter in COUNTS:
            found.append(x >= 0)
    return found


def whole_numbers(names: Iterable[str]) -> list[Term]:
    """That the counts among these unknowns are whole."""
    return [apply("integer", variable(name)) for name in names if name in COUNTS]
