"""What is gated: a function, or the place to import it from."""

import functools
import inspect
import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...algorithms.errors import InputError, bad
from .roles import Role, role_named
from .sandbox.importing import Loaded, import_named, users_modules
from .sandbox.runner import Limits
from .settings import CURVE_OPTIONS, Settings, flag, is_spec


@dataclass(frozen=True)
class Subject:
    """A learner or a strategy in one role."""

    source: str | Callable[..., Any]
    role: Role[Any]
    name: str
    waivers: Mapping[str, str] = field(default_factory=dict)
    root: Path = Path()
    """Where a relative file is looked for, and where imports start."""

    settings: Settings = field(default_factory=Settings)

    @property
    def limits(self) -> Limits:
        return Limits(self.settings.timeout, self.settings.memory)

    @property
    def spec(self) -> str | None:
        """``FILE.py:NAME`` or ``MODULE:NAME``, unless the function cannot be imported."""
        if isinstance(self.source, str):
            return self.source
        return next((f"{module}:{name}" for module, _, name in self.homes()), None)

    @property
    def adapted_class(self) -> str:
        """The class of a library's strategy that an adapter wraps, unless the user named it."""
        default = getattr(self.source, "default_name", "")
        return default.partition("(")[0] if default and self.name == _name_of(self.source) else ""

    def homes(self) -> list[tuple[str, Path, str]]:
        """Where a function is found by name: module, file and name, its own module first."""
        return homes_of(self.source)

    def is_named_by(self, spec: str, root: Path) -> bool:
        """Whether ``spec``, read from the folder ``root``, is this very subject."""
        if isinstance(self.source, str):
            mine = _addresses(self.source, self.root)
        else:
            mine = {(one, name) for *places, name in self.homes() for one in places}
        return bool(mine & _addresses(spec, root))

    def with_settings(self, given: Mapping[str, Any], root: Path) -> "Subject":
        """The subject with more options, as a user wrote them."""
        settings = self.settings.updated(given, root)
        for option in settings.given("against", *CURVE_OPTIONS):
            if option not in self.role.options:
                raise InputError(f"the role {self.role.name} does not take {flag(option)}")
        return replace(self, settings=settings, role=self.role.configured(settings))


def homes_of(function: object) -> list[tuple[str, Path, str]]:
    """Each module, file and name under which an object is found, its own module first."""
    own, found = getattr(function, "__module__", None), []
    modules = users_modules() | ({own: sys.modules[own]} if own in sys.modules else {})
    for title, module in modules.items():
        if title != "__main__" and (file := getattr(module, "__file__", None)):
            names = [name for name, value in vars(module).items() if value is function]
            found += [(title, Path(file).resolve(), name) for name in names]
    return sorted(found, key=lambda home: home[0] != own)


def _addresses(spec: str, root: Path) -> set[tuple[object, str]]:
    place, _, name = spec.rpartition(":")
    if place.endswith(".py"):
        return {((root / place).resolve(), name)}
    stem = root.joinpath(*place.split(".")).resolve()
    return {(place, name), (Path(f"{stem}.py"), name), (stem / "__init__.py", name)}


def make_subject(
    source: object,
    role: object,
    *,
    name: object = None,
    waive: object = None,
    root: Path | None = None,
) -> Subject:
    """A subject from what a user wrote, with each part checked."""
    if isinstance(source, str):
        place, _, attribute = source.rpartition(":")
        if not is_spec(source):
            raise bad("subject", source, "FILE.py:NAME or MODULE:NAME")
        source = f"{Path(place).as_posix()}:{attribute}"
    elif not callable(source):
        raise bad("subject", source, "a function, FILE.py:NAME or MODULE:NAME")
    if name is None:
        name = source if isinstance(source, str) else _name_of(source)
    if not isinstance(name, str) or not name.strip():
        raise bad("name", name, "some text")
    known = role_named(role)
    waivers = {} if waive is None else waive
    if not isinstance(waivers, Mapping):
        raise bad("waive", waive, "a table from check names to reasons")
    for check, reason in waivers.items():
        known.require_check("waiver", check)
        if not isinstance(reason, str) or not reason.strip():
            raise InputError(f"the waiver of {check} for {name} needs a reason")
    return Subject(source, known, name, dict(waivers), (root or Path()).absolute())


def load(subject: Subject) -> Loaded:
    """Import the subject. This changes ``sys.path``, so it belongs in a worker."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the order of parallel sums varies
    function = subject.source
    if isinstance(function, str):
        function = import_named(function, subject.root, subject.settings.timeout)
    keywords = _keywords(function, subject)
    assert callable(function)
    return Loaded(function, keywords)


def _name_of(function: Any) -> str:
    if hasattr(function, "default_name"):  # an adapter's: its variable names it best
        homes = [home for home in homes_of(function) if home[0] == function.__module__]
        return f"{homes[0][0]}:{homes[0][2]}" if homes else str(function.default_name)
    while isinstance(function, functools.partial):
        function = function.func
    named = function if hasattr(function, "__qualname__") else type(function)
    return f"{named.__module__}:{named.__qualname__}"


def _keywords(function: Any, subject: Subject) -> tuple[str, ...]:
    if not callable(function):
        raise InputError(f"{subject.name} is of type {type(function).__name__}, not a function")
    arguments, offered = subject.role.case.ARGUMENTS, subject.role.keywords
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # compiled, so it declares no keyword
        return ()
    keywords = tuple(name for name in offered if name in signature.parameters)
    try:
        signature.bind(*arguments, **dict.fromkeys(keywords))
    except TypeError as error:
        raise InputError(
            f"{subject.name} cannot be called as {subject.role.name}: {error}; it is given "
            f"({', '.join(arguments)}) and any of the keywords {', '.join(offered)}"
        ) from None
    return keywords
