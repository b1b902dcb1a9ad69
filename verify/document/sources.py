"""The files of a paper. None is read from outside its folder, and none past the limits."""

import os
from pathlib import Path

from ...algorithms.errors import InputError
from ..base.decoding import encoding_of, text_lines
from .tokens import END_OF_FILE, Place, Token, Tokens, lines_of, tokenize

MAX_BYTES = 5_000_000
"""The most LaTeX that is read for one paper. A long book has about two million characters."""

MAX_FILES = 1000
"""The most files that are read, counting each as often as it is read."""


class Sources:
    """Reads files for one paper, and keeps their lines."""

    def __init__(self, main: Path, root: Path | None, encoding: str | None) -> None:
        self.folder = Path(os.path.abspath(main)).parent
        self.root = (root or self.folder).resolve()
        self.encoding = encoding
        self.lines: dict[str, list[str]] = {}
        self.files = self.size = 0

    def find(self, name: str, suffix: str, folders: list[Path]) -> Path | None:
        """The file that LaTeX would read for this name, if there is one."""
        paths = (folder / each for folder in folders for each in (name + suffix, name))
        return next((path for path in paths if os.path.isfile(path)), None)

    def allows(self, path: Path) -> bool:
        """Whether the file lies in the paper's folder, when links are followed."""
        return any(path.resolve().is_relative_to(top) for top in (self.root, self.folder.resolve()))

    def name(self, path: Path) -> str:
        """The file as the user is told of it."""
        return Path(os.path.relpath(path, self.folder)).as_posix()

    def tokens(self, path: Path) -> Tokens:
        """The tokens of a file, and after them one that marks its end."""
        self.files += 1
        self.size += path.stat().st_size
        if self.files > MAX_FILES:
            raise InputError(f"the paper reads over {MAX_FILES:,} files, which is the limit")
        if self.size > MAX_BYTES:
            limit = f"{MAX_BYTES // 10**6} MB"
            raise InputError(
                f"with {self.name(path)} the paper is over {limit}, which is the limit"
            )
        name = self.name(path)
        try:
            data = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read {name}: {error.strerror}") from None
        text = "".join(text_lines(data, self.encoding or encoding_of(data, name), name))
        self.lines[name] = lines_of(text)
        return [*tokenize(text, name), Token(END_OF_FILE, Place(name, len(self.lines[name])))]
