"""What a subject is compared with: another subject, random picks, or itself at a git commit."""

import os
import pickle
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ....algorithms.errors import InputError
from ..checks.contest import Contest
from ..config import find_config
from ..sandbox.importing import Absent, Loaded, is_library, users_modules
from ..subjects import Subject, homes_of, load, make_subject
from .checkout import Checkout, installed_projects
from .commits import Commit, changes, choose_commit, copy_commit, git, link, top_of


@dataclass(frozen=True)
class Reference:
    """A subject to compare with."""

    subject: Subject
    against: str
    """As the user named it."""
    path: tuple[str, ...]
    """``sys.path``, before the subject was imported."""
    commit: Commit | None = None
    checkout: Checkout | None = None
    has_own_model: bool = False

    def load(self) -> Loaded:
        """Import it, in its own process, with none of the subject's modules."""
        self._enter()
        loaded = load(self.subject)
        place = str(self.subject.source).rpartition(":")[0]
        file = getattr(sys.modules.get(place), "__file__", None)
        if self.checkout and file and not self.checkout.holds(Path(file)):
            raise InputError(f"{place} is imported from {file}, not from git: name it FILE.py:NAME")
        return loaded

    def contests(self, todays: Sequence[Contest]) -> Sequence[Contest]:
        """Today's data with the commit's model. This too needs a process of its own."""
        model = self.subject.settings.model
        packed = None
        if model is not None and not isinstance(model, str):
            import cloudpickle

            packed = cloudpickle.dumps(model)  # by the names of its classes, which then move
        self._enter()
        try:
            model = pickle.loads(packed) if packed else model
            return [one.scored_by(model, self.subject.root) for one in todays]
        except (Absent, AttributeError, ImportError):  # a model that is new serves both sides
            return todays

    def _enter(self) -> None:
        if isinstance(self.subject.source, str):
            for name in users_modules():
                del sys.modules[name]
            sys.path[:] = self.path
        if self.checkout:
            self.checkout.enter(self.subject.root)


@contextmanager
def reference_of(subject: Subject) -> Iterator[Reference]:
    """The reference that ``against`` names. A copy of a commit lasts as long as the context."""
    against, path = subject.settings.against, tuple(map(os.path.abspath, sys.path))
    if isinstance(against, str) and against.startswith("git:"):
        with ExitStack() as stack:
            try:
                reference = _at_commit(subject, against, path, stack)
            except (InputError, OSError) as error:
                raise InputError(f"{against}: {error}") from None
            yield reference
        return
    if against == "random":
        if subject.role.random is None:
            raise InputError(f"the role {subject.role.name} has no random reference")
        yield Reference(replace(subject, source=subject.role.random, name=against), against, path)
        return
    other = make_subject(against, subject.role.name)
    # A file's path leads from the working folder, and imports start where the subject's do.
    source = _absolute(other.source, Path())
    yield Reference(replace(subject, source=source, name=other.name), other.name, path)


def _at_commit(
    subject: Subject, against: str, path: tuple[str, ...], stack: ExitStack
) -> Reference:
    source, ref = _absolute(_named(subject.source), subject.root), against.removeprefix("git:")
    if not isinstance(source, str):
        raise InputError("the subject must be one that can be imported: give FILE.py:NAME")
    file = _file(source)
    top = top_of(file.parent if file and file.is_file() else subject.root, subject.root)
    commit = choose_commit(top, ref)
    changed = changes(top, commit.hash)
    # The workers of a cluster see the repository, and not this machine's temporary folder.
    shared = git(top, "rev-parse", "--absolute-git-dir") if subject.settings.scheduler else None
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="labelproof-", dir=shared))
    copy = Path(folder).resolve() / "tree"
    copy_commit(top, commit.hash, copy)
    checkout = Checkout(top, copy, frozenset(changed), installed_projects(top, copy))
    for data in subject.settings.data:
        if isinstance(data, Path) and data.is_file():
            link(data.resolve(), checkout.moved(data), copy)

    def then(code: Any) -> Any:
        """Code in the copy, under the name that its file had there."""
        if not (today := _file(code)) or not today.is_relative_to(top):
            return code
        name = today.relative_to(top).as_posix()
        return f"{checkout.moved(top / changed.get(name, name))}:{code.rpartition(':')[2]}"

    model = _absolute(_named(subject.settings.model), Path())
    old_source, old_model = then(source), then(model)
    if listed := _listed(subject, checkout):
        now, before = listed
        if source == _absolute(now.source, now.root):
            old_source = _absolute(before.source, before.root)
        if model == _absolute(now.settings.model, Path()):
            old_model = _absolute(before.settings.model, Path())
    if (old := _file(old_source)) and not checkout.holds(old):
        name = os.path.relpath(old, copy)
        if not commit.is_parent or name not in changed:
            raise InputError(
                f"{commit.short} has no file {name}: compare a new subject with --against random"
            )
    copied = replace(
        subject,
        source=old_source,
        name=commit.short if commit.hash.startswith(ref) else f"{ref} at {commit.short}",
        root=checkout.moved(subject.root),
        settings=replace(subject.settings, model=old_model),
    )
    has_model = model is not None or old_model is not None
    return Reference(copied, against, path, commit, checkout, has_model)


def _listed(subject: Subject, checkout: Checkout) -> tuple[Subject, Subject] | None:
    """The subject's entry in pyproject.toml, today and at the commit, if both have one."""
    found = []
    with suppress(InputError):  # a section that cannot be read never ran
        for root in (subject.root, checkout.moved(subject.root)):
            key = subject.name, subject.role.name
            found += [one for one in find_config(root).subjects if (one.name, one.role.name) == key]
    return (found[0], found[1]) if len(found) == 2 and checkout.holds(found[1].root) else None


def _named(code: Any) -> Any:
    """FILE.py:NAME for an object that one of the user's modules holds, and else the object."""
    if code is None or isinstance(code, str):
        return code
    homes = (f"{file}:{name}" for _, file, name in homes_of(code) if not is_library(str(file)))
    return next(homes, code)


def _file(code: Any) -> Path | None:
    place = code.rpartition(":")[0] if isinstance(code, str) else ""
    return Path(place) if place.endswith(".py") else None


def _absolute(code: Any, folder: Path) -> Any:
    file = _file(code)
    return f"{(folder / file).resolve()}:{code.rpartition(':')[2]}" if file else code
