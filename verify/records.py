"""Frozen dataclasses to and from plain JSON values, checked against their annotations."""

import dataclasses
import reprlib
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")

_annotations = cache(get_type_hints)


def to_plain(value: Any) -> Any:
    """Dataclasses as dicts, and tuples as lists."""
    if dataclasses.is_dataclass(value):
        return {f.name: to_plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    return [to_plain(item) for item in value] if isinstance(value, tuple | list) else value


def from_plain(kind: type[T], value: Any) -> T:
    """The inverse of `to_plain`. Unknown keys are passed over; a wrong type is a ValueError."""
    result: T = _read(kind, value, kind.__name__)
    return result


def _read(kind: Any, value: Any, name: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        (present,) = (argument for argument in arguments if argument is not NoneType)
        return None if value is None else _read(present, value, name)
    if origin is Literal and value in arguments:
        return value
    if origin is tuple and isinstance(value, list):
        kinds = arguments[:1] * len(value) if arguments[-1] is ... else arguments
        if len(kinds) == len(value):
            return tuple(_read(k, item, name) for k, item in zip(kinds, value, strict=True))
    if origin is dict and isinstance(value, dict):
        return {key: _read(arguments[1], item, name) for key, item in value.items()}
    if isinstance(kind, type) and dataclasses.is_dataclass(kind) and isinstance(value, dict):
        types = _annotations(kind)
        return kind(**{key: _read(types[key], value[key], key) for key in types if key in value})
    if type(value) is kind:
        return value
    raise ValueError(f"'{name}' cannot be {reprlib.repr(value)}")
