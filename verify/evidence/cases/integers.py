"""Keeps NumPy's integers, which wrap round, from deciding a case."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from ....algorithms.errors import InputError, exact

_CONTAINERS = frozenset((list, tuple, set, frozenset, dict))
_NUMPY_WHOLE = np.integer, np.bool_


def unbounded(value: Any) -> Any:
    """The value with Python's integers for NumPy's, inside lists and the like too.

    >>> unbounded([np.int8(100), 2])
    [100, 2]
    """
    if type(value) is int:
        return value
    if type(value) in _CONTAINERS:
        return _mapped(unbounded, value)
    if isinstance(value, Fraction):
        return exact("value", value)
    return value.item() if isinstance(value, _NUMPY_WHOLE) else value


def call_exactly(function: Callable[..., Any], arguments: Mapping[str, Any]) -> Any:
    """Call the function. If it takes arrays of integers, it must give the same without wrapping."""
    result = function(**arguments)
    if (wide := _widened(arguments)) is arguments:
        return result
    try:
        other = function(**wide)
    except Exception:  # it needs machine integers, as indices or bits, so there is no comparison
        return result
    if _differ(result, other):
        raise InputError("NumPy's integers wrapped round: pass lists, or arrays with dtype=object")
    return result


def _widened(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind in "iu":
        return value.astype(object)
    return _mapped(_widened, value) if type(value) in _CONTAINERS else value


def _mapped(change: Callable[[Any], Any], value: Any) -> Any:
    """A plain container with each item changed. If none changes, it is the same object."""
    items = value.values() if isinstance(value, dict) else value
    changed = list(map(change, items))
    if all(map(operator.is_, changed, items)):
        return value
    return type(value)(zip(value, changed, strict=True) if isinstance(value, dict) else changed)


def _differ(narrow: Any, wide: Any) -> bool:
    """Whether some whole number, fraction or truth value differs between two results."""
    narrow, wide = (x.tolist() if isinstance(x, np.ndarray) else x for x in (narrow, wide))
    if isinstance(narrow, Mapping) and isinstance(wide, Mapping):
        return any(_differ(narrow[name], wide.get(name)) for name in narrow)
    if isinstance(narrow, list | tuple) and isinstance(wide, list | tuple):
        return len(narrow) != len(wide) or any(map(_differ, narrow, wide))
    return isinstance(narrow, int | Fraction | np.integer | np.bool_) and unbounded(narrow) != wide
