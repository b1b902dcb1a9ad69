"""Imports ``FILE.py:NAME`` or ``MODULE:NAME``. That changes ``sys.path``: do it in a worker."""

import faulthandler
import functools
import importlib
import importlib.util
import os
import signal
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ....algorithms.errors import InputError
from ...base.errors import located
from ...base.loading import load_file
from .capture import Tail

_STANDARD = sysconfig.get_path("stdlib") + os.sep
_NEVER_USERS = ("labelproof", "__main__", "__mp_main__")

IMPORT_SECONDS = 60
"""How long an import may take, unless one run may take longer."""


class Absent(InputError):
    """The file, module or name is not there, as opposed to failing when it is imported."""


@dataclass(frozen=True)
class Loaded:
    """A subject's function, and the keywords that it asks for."""

    function: Callable[..., Any]
    keywords: tuple[str, ...]


def import_named(spec: str, root: Path, seconds: float = 0, *, folder: Path | None = None) -> Any:
    """The object that ``spec`` names. Imports start from ``root``, and a file's path from there
    or from ``folder``.
    """
    place, _, attribute = spec.rpartition(":")
    if place.endswith(".py"):
        if not (file := (folder or root) / place).is_file():
            raise Absent(f"cannot import {spec}: there is no file {place}")
        place = str(file.absolute())
    module = None
    try:
        with quietly(max(IMPORT_SECONDS, seconds)):
            module = _import(place, root)
            return functools.reduce(getattr, attribute.split("."), module)
    except BaseException as error:
        no_name = module is not None and isinstance(error, AttributeError)
        no_module = isinstance(error, ImportError) and f"{place}.".startswith(f"{error.name}.")
        kind = Absent if no_name or no_module else InputError
        raise kind(f"cannot import {spec}: {located(error)[:600]}") from None


def users_modules() -> dict[str, ModuleType]:
    """The imported modules that belong neither to Python, nor to a library, nor to the gate."""
    found = {}
    for name, module in list(sys.modules.items()):
        attributes = vars(module) if isinstance(module, ModuleType) else {}
        file = attributes.get("__file__") or ""
        if not file and type(attributes.get("__path__")).__name__ == "_NamespacePath":
            with suppress(Exception):  # its parent may be gone
                file = next(iter(attributes["__path__"]))
        if file and not is_library(file) and name.partition(".")[0] not in _NEVER_USERS:
            found[name] = module
    return found


def is_library(file: str) -> bool:
    """Whether a file was installed, with Python or into it."""
    return file.startswith(_STANDARD) or "site-packages" in file or "dist-packages" in file


@contextmanager
def quietly(seconds: float, what: str = "the import") -> Iterator[None]:
    """Hide what is printed inside, and end it if it hangs."""

    def give_up(*_: object) -> NoReturn:
        raise TimeoutError(f"{what} took more than {seconds:g} s")

    tail, alarms = Tail(), hasattr(signal, "SIGALRM")
    kept = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    with (
        open(os.devnull, "w") as nowhere,
        redirect_stdout(tail.stream),
        redirect_stderr(tail.stream),
    ):
        for descriptor in kept:
            os.dup2(nowhere.fileno(), descriptor)
        faulthandler.disable()
        faulthandler.dump_traceback_later(seconds + 5, exit=True, file=nowhere)  # stuck in C
        if alarms:
            signal.signal(signal.SIGALRM, give_up)
            signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            for descriptor, copy in kept.items():
                os.dup2(copy, descriptor)
                os.close(copy)
            if alarms:
                signal.setitimer(signal.ITIMER_REAL, 0)


def _import(place: str, root: Path) -> ModuleType:
    # Bytecode is trusted by size and second, so a quick edit of one sign could go unseen.
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(root))
    if not place.endswith(".py"):
        return importlib.import_module(place)
    path = (root / place).resolve()
    top, name = module_name(path, root.resolve())
    sys.path.insert(0, str(top))
    # Neighbours come first, as for a script, unless a package's files could hide other modules.
    in_package = (path.parent / "__init__.py").exists()
    sys.path.insert(len(sys.path) if in_package else 0, str(path.parent))
    return importlib.import_module(name) if _leads_to(name, path) else load_file(path)


def module_name(path: Path, root: Path) -> tuple[Path, str]:
    """The folder from which a file is imported, and its dotted name from there."""
    top = path.parent
    while (top / "__init__.py").exists() and top.name.isidentifier():
        top = top.parent
    if top == path.parent and path.is_relative_to(root):
        folders = path.relative_to(root).parts[:-1]
        top = root if all(folder.isidentifier() for folder in folders) else top
    parts = path.relative_to(top).with_suffix("").parts
    return top, ".".join(parts).removesuffix(".__init__")


def _leads_to(name: str, path: Path) -> bool:
    """Whether importing ``name`` gives this file. It does not for one called select.py."""
    try:
        spec = importlib.util.find_spec(name)
    except (ModuleNotFoundError, ValueError):
        return False
    return spec is not None and spec.origin is not None and Path(spec.origin).resolve() == path
