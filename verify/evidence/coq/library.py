"""Builds our theories for a user's own project to require."""

import os
import shutil
import tempfile
from pathlib import Path

from ....algorithms.errors import InputError
from ...base.workers import Progress
from . import cache
from .building import OURS, compile_files, compiled_key, workspace
from .kinds import THEORIES
from .programs import require_coq

_SECONDS = 3600


def build_library(*, jobs: int, progress: Progress | None = None) -> Path:
    """A folder with all our theories, compiled. Other sources or another Coq get another one."""
    require_coq()
    sources = sorted(THEORIES.rglob("*.v"))
    with workspace([], seconds=_SECONDS) as build:
        compile_files(build, sources, jobs=jobs, recheck=False, progress=progress)
        for failure in build.failures.values():
            raise InputError(f"the theories do not compile: {failure}")
        copies = list(map(build.copy_of, sources))
        home = cache.cache_folder() / compiled_key(build, copies)[:12]
        for copy in copies:
            for suffix in (".v", *cache.COMPILED):
                _renew(build.folder / copy.with_suffix(suffix), home / copy.with_suffix(suffix))
    return home / OURS


def _renew(built: Path, kept: Path) -> None:
    """A file that is as it should be keeps its date, so that make rebuilds nothing for it."""
    if not (kept.is_file() and kept.read_bytes() == built.read_bytes()):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
            os.replace(shutil.copy(built, scratch), kept)
