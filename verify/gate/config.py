"""The ``[tool.labelproof]`` section of pyproject.toml, which every way into the gate reads."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...algorithms.errors import InputError, bad
from .settings import KEYS, Settings, is_spec, path_of
from .store.baseline import read_baseline
from .subjects import Subject, make_subject

BASELINE = "labelproof-baseline.json"
COUNTEREXAMPLES = ".labelproof/counterexamples"

_SHARED = ("tables", "reading", "timeout", "memory", "time_limit", "scheduler", "tolerance")
_SECTION_KEYS = ("subjects", "baseline", "counterexamples", *_SHARED)
_SUBJECT_KEYS = ("subject", "role", "name", "waive", *KEYS)


@dataclass(frozen=True)
class Config:
    """What a project asks of the gate. Paths are relative to the working folder."""

    subjects: tuple[Subject, ...] = ()
    baseline: Path = Path(BASELINE)
    baseline_named: bool = False
    counterexamples: Path | None = None
    settings: Settings = field(default_factory=Settings)

    @property
    def binding_baseline(self) -> Path | None:
        """The file that the configured subjects are held to."""
        return self.baseline if self.baseline_named or self.baseline.exists() else None

    def settle(
        self,
        source: object,
        role: object,
        name: object,
        waive: object,
        baseline: Path | None,
    ) -> tuple[Subject, Path | None]:
        """A subject that the user gave, as the project knows it, and the baseline that binds it.

        A configured subject brings its name and options. Any other gets the section's limits,
        and is bound by a baseline that has a record of it, under any spelling of its place.
        """
        subject = make_subject(source, role, name=name, waive=waive)
        same = [
            one
            for one in self.subjects
            if one.role.name == subject.role.name
            and name in (None, one.name)
            and subject.is_named_by(str(one.source), one.root)
        ]
        if len(same) > 1:
            names = ", ".join(one.name for one in same)
            raise InputError(f"{subject.name} is configured more than once: name one of {names}")
        if same:
            waivers = {**same[0].waivers, **subject.waivers}
            own = same[0] if isinstance(source, str) else replace(same[0], source=subject.source)
            return replace(own, waivers=waivers), baseline or self.binding_baseline
        subject = replace(subject, settings=replace(self.settings, tables=(), reading={}))
        for path in [baseline] if baseline else dict.fromkeys([self.baseline, Path(BASELINE)]):
            recorded = read_baseline(path, [subject]) if path.is_file() else {}
            names_there = [key for key, its_role in recorded if its_role == subject.role.name]
            if subject.name in names_there:
                return subject, path
            for key in names_there if name is None else ():
                if is_spec(key) and any(subject.is_named_by(key, f) for f in (path.parent, Path())):
                    return replace(subject, name=key), path
        return subject, baseline


def find_config(start: Path | None = None) -> Config:
    """The section in the nearest pyproject.toml that has one, in ``start`` or a folder above.

    Without one, the baseline is the nearest file of the usual name, within the repository.
    """
    start = (start or Path()).absolute()
    folders = [Path(os.path.relpath(folder)) for folder in (start, *start.parents)]
    for path in (folder / "pyproject.toml" for folder in folders):
        if not path.is_file():
            continue
        try:
            tools = tomllib.loads(path.read_text(encoding="utf-8")).get("tool")
            if isinstance(tools, dict) and "labelproof" in tools:
                return _config(tools["labelproof"], path.parent)
        except (OSError, ValueError, RecursionError) as error:
            raise InputError(f"{path}: {error}") from None
    tops = [
        at
        for at, one in enumerate(folders)
        if (one / ".git").exists() or (one / "pyproject.toml").exists()
    ]
    paths = [folder / BASELINE for folder in folders[: tops[0] + 1 if tops else 1]]
    return Config(baseline=next((path for path in paths if path.is_file()), Path(BASELINE)))


def _config(section: Any, root: Path) -> Config:
    section = _checked("[tool.labelproof]", section, _SECTION_KEYS)
    for name in ("subjects", "tables"):
        if not isinstance(section.get(name, []), list):
            raise bad(name, section[name], "a list")
    settings = Settings().updated({key: section.get(key) for key in _SHARED}, root)
    subjects = tuple(_subject(entry, settings, root) for entry in section.get("subjects", []))
    keys = [(subject.name, subject.role.name) for subject in subjects]
    for name, role in keys:
        if keys.count((name, role)) > 1:
            raise InputError(f"{name} is listed twice as {role}: give each a name of its own")
    return Config(
        subjects,
        path_of("baseline", section.get("baseline", BASELINE), root),
        "baseline" in section,
        path_of("counterexamples", section.get("counterexamples", COUNTEREXAMPLES), root),
        settings,
    )


def _subject(entry: Any, shared: Settings, root: Path) -> Subject:
    entry = _checked("a subject", entry, _SUBJECT_KEYS)
    for key in ("subject", "role"):
        if key not in entry:
            raise InputError(f"each of [[tool.labelproof.subjects]] needs the key {key}")
    subject = make_subject(
        entry["subject"], entry["role"], name=entry.get("name"), waive=entry.get("waive"), root=root
    )
    shared = shared if subject.role.takes_tables else replace(shared, tables=())
    return replace(subject, settings=shared).with_settings({k: entry.get(k) for k in KEYS}, root)


def _checked(what: str, table: Any, known: Sequence[str]) -> dict[str, Any]:
    """The table, in which a key may be spelt with hyphens, as the command's options are."""
    if not isinstance(table, Mapping):
        raise InputError(f"{what} must be a table with the keys {', '.join(known)}")
    for key in table:
        if key.replace("-", "_") not in known:
            raise InputError(f"{what} has the unknown key {key}; it takes {', '.join(known)}")
    return {key.replace("-", "_"): value for key, value in table.items()}
