"""Keeps our compiled theories in the user's cache folder. Losing it costs only time."""

import hashlib
import time
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_cache_path

COMPILED = (".vo", ".glob")
"""What Coq makes of a source: its compiled form, and what each name in it refers to."""

KEPT_DAYS = 30
"""An entry that has not been used for this long is deleted."""


def cache_folder() -> Path:
    """Where the compiled files are kept."""
    return user_cache_path("labelproof", appauthor=False) / "coq"


def key_of(files: Iterable[Path]) -> str:
    """A name for the contents of these files."""
    digests = (hashlib.sha256(file.read_bytes()).digest() for file in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:32]


def restore(key: str, source: Path) -> bool:
    """Put the compiled files beside a source, if they are kept and their checksums are right."""
    entry = _entry(key, source)
    try:
        with zipfile.ZipFile(entry) as archive:
            contents = {suffix: archive.read(suffix) for suffix in COMPILED}
    except Exception:  # a damaged archive fails anywhere in the library
        return False
    for suffix, content in contents.items():
        source.with_suffix(suffix).write_bytes(content)
    with suppress(OSError):
        entry.touch()
    return True


def keep(key: str, source: Path) -> None:
    """Keep the compiled files that lie beside a source, if the cache can be written."""
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        with (
            NamedTemporaryFile(dir=cache_folder(), suffix=".zip", delete=False) as staged,
            zipfile.ZipFile(staged, "w") as archive,
        ):
            for suffix in COMPILED:
                archive.writestr(suffix, source.with_suffix(suffix).read_bytes())
        Path(staged.name).replace(_entry(key, source))


def prune() -> None:
    """Delete the entries of older sources and versions."""
    for entry in cache_folder().glob("*.zip"):
        with suppress(OSError):
            if entry.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
                entry.unlink()


def _entry(key: str, source: Path) -> Path:
    return cache_folder() / f"{source.stem}-{key}.zip"
