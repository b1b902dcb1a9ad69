"""The versions that a result depends on."""

import platform
from importlib import metadata

_PACKAGES = ("labelproof", "z3-solver", "sympy", "python-flint", "hypothesis", "numpy")


def versions(*, recheck: bool = False) -> dict[str, str]:
    """Python's version, ours, and those of the libraries that take part in a verdict."""
    names = (*_PACKAGES, "cvc5") if recheck else _PACKAGES
    return {"python": platform.python_version(), **{name: metadata.version(name) for name in names}}
