"""Keeps an output from replacing a file of another kind, such as the user's source."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ...algorithms.errors import InputError

_OPENINGS = {
    "JUnit XML": r'(<\?xml[^>]*>\s*)?<testsuites[^>]*>\s*<testsuite [^>]*\bname="labelproof \w+"',
    "page": r"<!doctype html>.*? · labelproof</title>",
    "Markdown report": r"# Proof check\b|# Errata\n.*\(report\.md\)|## labelproof\b",
    "tree": r"(digraph tree \{\s+label=\"?)?(Optimal|Best found) for the",
    "figure": r'<svg [^>]* role="img" style="[^"]*; stroke-linejoin: round"><title>',
    "SMT-LIB": r"; [^\n]*\n\(set-info :status",
}
_OPENING_BYTES = 4096


def kind_of(content: bytes) -> str | None:
    """Which of our kinds of file this is, by how it opens. A stored document names its own kind.

    >>> kind_of(b'{"schema": 1, "kind": "baseline"}'), kind_of(b"import numpy")
    ('baseline', None)
    """
    text = content[:_OPENING_BYTES].decode("utf-8-sig", errors="replace").lstrip()
    if stored := re.match(r'\{.*?"kind":\s*"([\w -]+)"', text, re.DOTALL):
        return stored[1]
    return next((k for k, opening in _OPENINGS.items() if re.match(opening, text, re.DOTALL)), None)


def require_output(path: Path, kind: str | None) -> None:
    """Refuse a path that cannot be written, or that holds anything but a file of this kind."""
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if path.exists() and not path.is_file():  # a device or a pipe
        return
    if obstacle := _obstacle((path.resolve() if path.is_symlink() else path).parent):
        raise InputError(f"cannot write {path}: {obstacle}")
    try:
        with path.open("rb") as file:
            opening = file.read(_OPENING_BYTES)
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    if opening.strip() and (kind is None or kind_of(opening) != kind):
        raise InputError(
            f"will not replace {path}, which is no {kind or 'such'} file of labelproof's: "
            "choose another path, or delete it first"
        )


def require_folder(folder: Path, files: Mapping[str, str] | None = None) -> None:
    """Refuse a folder that cannot be made or written, or cannot take files of these kinds.

    Each command's page has its own JSON file beside it, so one without is another command's.
    """
    if obstacle := _obstacle(folder):
        raise InputError(f"cannot write to {folder}: {obstacle}")
    for name, kind in (files or {}).items():
        require_output(folder / name, kind)
    page, stored = folder / "index.html", [name for name in files or () if name.endswith(".json")]
    if stored and page.is_file() and page.stat().st_size and not (folder / stored[0]).exists():
        raise InputError(
            f"will not replace {page}, which is the page of another command: "
            "choose another folder, or delete it first"
        )


def remove_output(path: Path, kind: str) -> None:
    """Delete what an earlier run wrote, and leave any other file of that name."""
    with suppress(OSError, InputError):
        require_output(path, kind)
        path.unlink()


def _obstacle(folder: Path) -> str:
    existing = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not os.path.isdir(existing):
        return f"{existing} is not a folder"
    return "" if os.access(existing, os.W_OK | os.X_OK) else "permission denied"
