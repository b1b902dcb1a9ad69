"""The options of one subject. The command, pyproject.toml and Python all come through here."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from ...algorithms.errors import InputError, bad, exact, whole
from ...algorithms.problem import Problem

TASKS = ("binary", "multiclass", "regression")

_MOST_TOLERANCE = 3


@dataclass(frozen=True)
class Settings:
    """None means that an option was not given. Paths lead from the working folder."""

    timeout: float = 10
    memory: int = 1024
    time_limit: float | None = None
    scheduler: str | None = None
    tables: tuple[Problem | Path, ...] = ()
    reading: Mapping[str, Any] = field(default_factory=dict)
    """How tables and data are read: the fields of `tables.reading.Options`."""
    tolerance: Fraction | None = None
    against: Any = None
    task: str | None = None
    data: tuple[Any, ...] = ()
    target: str | int | Path | None = None
    model: Any = None
    batch_size: int | None = None
    budget: int | None = None
    start: int | None = None
    environment: tuple[Any, ...] = ()
    horizon: int | None = None

    def updated(self, given: Mapping[str, Any], root: Path) -> "Settings":
        """With what a user wrote, each part checked. ``root`` is where its paths start."""
        changes = {
            name: _READERS[name](name, value, root)
            for name, value in given.items()
            if value is not None
        }
        changes["tables"] = (*self.tables, *changes.get("tables", ()))
        for name in ("data", "environment"):
            changes[name] = changes.get(name) or getattr(self, name)
        changes["reading"] = {**self.reading, **changes.get("reading", {})}
        return replace(self, **changes)

    def given(self, *names: str) -> list[str]:
        """Those of the named options that are set."""
        return [n for n in names if (value := getattr(self, n)) is not None and value != ()]


KEYS = tuple(one.name for one in fields(Settings))
CURVE_OPTIONS = (
    "task",
    "data",
    "target",
    "model",
    "batch_size",
    "budget",
    "start",
    "environment",
    "horizon",
)
"""Those that say where a subject is compared with its reference. Each role takes some of them."""


def flag(name: str) -> str:
    """An option as the command spells it."""
    return "--" + name.replace("_", "-")


def is_spec(text: str) -> bool:
    """Whether text has the form FILE.py:NAME or MODULE:NAME."""
    place, _, attribute = text.rpartition(":")
    return bool(place) and all(part.isidentifier() for part in attribute.split("."))


def path_of(name: str, value: object, root: Path) -> Path:
    """A path that a user gave."""
    if not isinstance(value, str | os.PathLike) or not os.fspath(value):
        raise bad(name, value, "a path")
    return root / value


def _seconds(name: str, value: object, root: Path) -> float:
    days = 1 if name == "timeout" else 7
    if not 0 < (seconds := exact(name, value)) <= days * 86_400:
        raise bad(name, value, f"a number of seconds, above 0 and at most {days * 86_400:,}")
    return float(seconds)


def _tolerance(name: str, value: object, root: Path) -> Fraction:
    percent = isinstance(value, str) and value.strip().endswith("%")
    try:
        share = exact(name, str(value).strip()[:-1]) / 100 if percent else exact(name, value)
    except InputError:
        share = Fraction(-1)
    if not 0 <= share <= (_MOST_TOLERANCE if percent else 1):
        raise bad(
            name, value, "a share such as 0.1, up to 1, or a percentage such as 10%, up to 300%"
        )
    return share


def _task(name: str, value: object, root: Path) -> object:
    if not isinstance(value, str) or value not in TASKS:
        raise bad(name, value, "binary, multiclass or regression")
    return value


def _text(name: str, value: object, root: Path) -> object:
    if not isinstance(value, str) or not value.strip():
        raise bad(name, value, "some text")
    return value


def _code(name: str, value: object, root: Path) -> object:
    """An object, or the place to import it from."""
    if not isinstance(value, str):
        if not callable(value) and not (name == "model" and hasattr(value, "fit")):
            raise bad(name, value, "a function, FILE.py:NAME or MODULE:NAME")
        return value
    if not is_spec(value):
        others = ", git:REF or random" * (name == "against")
        raise bad(name, value, f"FILE.py:NAME or MODULE:NAME{others}")
    place, _, attribute = value.rpartition(":")
    return f"{(root / place).as_posix()}:{attribute}" if place.endswith(".py") else value


def _against(name: str, value: object, root: Path) -> object:
    named = isinstance(value, str) and (value == "random" or value.startswith("git:"))
    return value if named else _code(name, value, root)


def _tables(name: str, value: Any, root: Path) -> tuple[Problem | Path, ...]:
    if isinstance(value, Problem | str | os.PathLike):
        value = [value]
    if not hasattr(value, "__iter__"):
        raise bad(name, value, "a list")
    return tuple(one if isinstance(one, Problem) else path_of("table", one, root) for one in value)


def _data(name: str, value: Any, root: Path) -> tuple[Any, ...]:
    def is_rows(one: Any) -> bool:
        return hasattr(one, "shape") or isinstance(one, list)

    def is_arrays(one: Any) -> bool:
        return isinstance(one, tuple) and len(one) == 2 and is_rows(one[0])

    def source(one: Any) -> Any:
        if is_arrays(one):
            return one
        named = isinstance(one, str) and is_spec(one) and not os.path.exists(root / one)
        if named or callable(one):
            return _code(name, one, root)
        return path_of(name, one, root)

    several = isinstance(value, list | tuple) and not is_arrays(value)
    return tuple(map(source, value if several else [value]))


def _target(name: str, value: object, root: Path) -> object:
    """A column, or a file of labels."""
    if isinstance(value, str | os.PathLike) and os.fspath(value).endswith(".npy"):
        return path_of(name, value, root)
    return value if type(value) is int else _text(name, value, root)


def _environment(name: str, value: Any, root: Path) -> tuple[Any, ...]:
    """Functions, their places, or the names of built-in ones."""
    given = value if isinstance(value, list | tuple) else [value]
    named = [isinstance(one, str) and ":" not in one and not one.endswith(".py") for one in given]
    return tuple(
        one if ok else _code(name, one, root) for one, ok in zip(given, named, strict=True)
    )


def _reading(name: str, value: Any, root: Path) -> Mapping[str, Any]:
    if value != {}:
        from ..tables.reading import Options

        known = [one.name for one in fields(Options)]
        if not isinstance(value, Mapping) or not set(value) <= set(known):
            raise bad(name, value, f"a table with some of the keys {', '.join(known)}")
    return dict(value)


_READERS: dict[str, Callable[[str, Any, Path], Any]] = {
    "timeout": _seconds,
    "memory": lambda name, value, _: whole(name, value, least=64, most=2**30),
    "time_limit": _seconds,
    "scheduler": _text,
    "tables": _tables,
    "reading": _reading,
    "tolerance": _tolerance,
    "against": _against,
    "task": _task,
    "data": _data,
    "target": _target,
    "model": _code,
    "batch_size": lambda name, value, _: whole(name, value, least=1),
    "budget": lambda name, value, _: whole(name, value, least=1),
    "start": lambda name, value, _: whole(name, value),
    "environment": _environment,
    "horizon": lambda name, value, _: whole(name, value, least=10, most=10**6),
}
