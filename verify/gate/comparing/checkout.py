"""Moves a process into the copy of a commit, so that it meets nothing of today's tracked files."""

import json
import os
import pkgutil
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from ....algorithms.errors import InputError
from ..sandbox.importing import is_library


@dataclass(frozen=True)
class Checkout:
    """A working tree, and the copy of a commit that stands for it."""

    top: Path
    copy: Path
    changed: frozenset[str]
    """The tracked paths that differ between the two."""
    projects: tuple[Path, ...]
    """Folders of the copy that hold a package of which a version is installed."""

    def moved(self, path: Path) -> Path:
        """A path of the working tree, in the copy. A virtual environment stays where it is."""
        path = path.resolve()
        inside = path.is_relative_to(self.top) and not path.is_relative_to(self.copy)
        if inside and not is_library(f"{path}{os.sep}"):
            return self.copy / path.relative_to(self.top)
        return path

    def holds(self, path: Path) -> bool:
        """Whether this is the commit's own, and no link to something that git ignores."""
        return os.path.exists(path) and path.resolve().is_relative_to(self.copy)

    def enter(self, root: Path) -> None:
        """Move the working folder, the environment's paths and all imports, for good."""
        tops = dict.fromkeys([root, self.copy, *self.projects])
        homes = [top / src for top in tops for src in ("src", "")]
        sys.path[:] = map(str, [*homes, *(self.moved(Path(entry)) for entry in sys.path)])
        for name, value in os.environ.items():
            if str(self.top) in value:
                os.environ[name] = os.pathsep.join(map(self._moved_text, value.split(os.pathsep)))
        folder = self.moved(Path.cwd())
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        _forget_installed(homes)
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
            sys.addaudithook(self._refuse_todays_files)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: Any = None
    ) -> ModuleSpec | None:
        """Redirect imports that reach the working tree another way, as by an editable install."""
        others = [finder for finder in sys.meta_path if finder is not self]
        found = (one.find_spec(name, path, target) for one in others if hasattr(one, "find_spec"))
        spec = next(filter(None, found), None)
        if not (spec and spec.has_location and spec.origin) or name.startswith("labelproof."):
            return spec
        today = Path(spec.origin).resolve()
        if (old := self.moved(today)).resolve() == today:
            return spec
        if not old.is_file():
            raise ModuleNotFoundError(
                f"the commit has no {today.relative_to(self.top)}, and git does not ignore it",
                name=name,
            )
        return spec_from_file_location(name, old)

    def _moved_text(self, text: str) -> str:
        moves = os.path.isabs(text) and self.holds(self.moved(Path(text)))
        return str(self.moved(Path(text))) if moves else text

    def _refuse_todays_files(self, event: str, arguments: tuple[Any, ...]) -> None:
        """An absolute path in the code cannot be moved. Python reads sources for tracebacks."""
        if event != "open" or isinstance(arguments[0], int):
            return
        today = Path(os.path.realpath(os.fsdecode(arguments[0])))
        if today.suffix != ".py" and today.is_relative_to(self.top):
            path = today.relative_to(self.top)
            differs = any(one.as_posix() in self.changed for one in (path, *path.parents))
            if differs and self.holds(self.copy / path):
                raise InputError(
                    f"the reference reads today's {path}, which has changed, by an absolute "
                    "path: open it relative to the working folder or to __file__"
                )


def installed_projects(top: Path, copy: Path) -> tuple[Path, ...]:
    """Folders of the copy that were installed, by pip's record or by their project's name."""
    installed = [one for one in metadata.distributions() if one.name != "labelproof"]
    folders = set(_named_projects(copy))
    for package in installed:
        address = json.loads(package.read_text("direct_url.json") or "{}").get("url", "")
        source = Path(unquote(urlsplit(address).path))
        if address.startswith("file:") and source.resolve().is_relative_to(top):
            folders.add(copy / source.resolve().relative_to(top))
    return tuple(sorted(one for one in folders if one.is_dir() and not one.is_symlink()))


def _named_projects(copy: Path) -> Iterator[Path]:
    for folder, _, files in os.walk(copy):
        if "pyproject.toml" in files:
            with suppress(OSError, ValueError, KeyError, TypeError, metadata.PackageNotFoundError):
                text = Path(folder, "pyproject.toml").read_text(encoding="utf-8")
                if (
                    metadata.distribution(tomllib.loads(text)["project"]["name"]).name
                    != "labelproof"
                ):
                    yield Path(folder)


def _forget_installed(homes: Sequence[Path]) -> None:
    """Or an installed copy of the project would serve both sides, directly or in an adapter."""
    own = {found.name for found in pkgutil.iter_modules(map(str, homes))}
    own -= {"labelproof", "__main__", *sys.stdlib_module_names}
    for name in list(sys.modules):
        if name.partition(".")[0] in own or name.endswith(".gate.skactiveml"):
            del sys.modules[name]
