"""Finds the commit that ``git:REF`` stands for, and copies it. The repository is only read."""

import os
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ....algorithms.errors import InputError

_FETCH = (
    "a shallow clone needs its history: in GitHub Actions set fetch-depth: 0, and in GitLab CI "
    "set GIT_DEPTH: 0 and run git fetch origin before the gate"
)

# Git sets these for a hook. With GIT_DIR, any folder that git starts in passes for the top.
_SET_FOR_HOOKS = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE"),
    *("GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"),
)


@dataclass(frozen=True)
class Commit:
    """The commit that a working tree is compared with."""

    hash: str
    short: str
    why: str = ""
    """A sentence on how it was chosen, where the user's name for it does not tell."""
    is_parent: bool = False
    """Whether it stands in for a commit that equals the working tree."""
    is_first: bool = False
    """Whether it equals the working tree, and has no parent to stand in."""


def top_of(folder: Path, project: Path) -> Path:
    """The repository of a folder. From a submodule, it is the one that holds the ``project``."""
    top = Path(git(folder, "rev-parse", "--show-toplevel")).resolve()
    if not project.resolve().is_relative_to(top):
        above = git(top, "rev-parse", "--show-superproject-working-tree")
        return top_of(Path(above), project) if above else top
    return top


def choose_commit(top: Path, ref: str) -> Commit:
    """A tag or a hash is taken exactly, and a branch where this one left it.

    If the working tree equals the branch there, its parent is taken, or a regression that is
    already on the branch would be compared with itself.
    """
    # CI often has a branch only under the name of its remote.
    names = (ref, f"origin/{ref}") if ref and not ref.startswith("-") else ()
    name = next((one for one in names if _find(top, one)), None)
    if name is None:
        raise InputError(f"the repository has no such commit; {_FETCH}")
    tip = _find(top, name)
    full_name = git(top, "rev-parse", "--symbolic-full-name", name)
    if not full_name.startswith(("refs/heads/", "refs/remotes/", "HEAD")):
        return _commit(top, tip, "" if changes(top, tip) else f"Nothing differs from {ref}")
    heads = filter(None, (_find(top, "HEAD"), _find(top, "MERGE_HEAD")))
    try:
        base = git(top, "merge-base", tip, *heads)
    except InputError:
        raise InputError(f"this branch has no commit in common with it; {_FETCH}") from None
    if changes(top, base):
        return _commit(top, base, f"That commit is where this branch left {ref}" * (base != tip))
    same = f"{ref} at {_commit(top, base).short}"
    if parent := _find(top, f"{base}^"):
        return _commit(top, parent, f"Nothing differs from {same}, so its parent was taken", True)
    if "\nparent " in git(top, "cat-file", "commit", base).partition("\n\n")[0]:
        raise InputError(f"nothing differs from {same}, and its parent is missing; {_FETCH}")
    return Commit(base, _commit(top, base).short, is_first=True)


def changes(top: Path, commit: str) -> dict[str, str]:
    """Each tracked path that differs from the commit, with the name that it had there."""
    with TemporaryDirectory(prefix="labelproof-") as folder:
        index = Path(folder, "index")  # git diff would refresh the user's own
        with suppress(FileNotFoundError):
            shutil.copy2(top / git(top, "rev-parse", "--git-path", "index"), index)
        options = "--name-status", "-z", "--find-renames", "--ignore-submodules=untracked"
        words = iter(git(top, "diff", *options, commit, "--", index=index).split("\0")[:-1])
    found = {}
    for status in words:
        old = next(words)
        found[next(words) if status[0] in "RC" else old] = old
    return found


def copy_commit(top: Path, commit: str, copy: Path) -> None:
    """Write the commit's files and submodules to ``copy``, and link what git ignores today."""
    _copy(Path(git(top, "rev-parse", "--absolute-git-dir")), top, commit, copy)


def _copy(repository: Path, tree: Path, commit: str, copy: Path) -> None:
    copy.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="labelproof-") as folder:

        def run(place: Path, *arguments: str) -> list[str]:
            own = f"--git-dir={repository}", f"--work-tree={place}"
            return git(place, *own, *arguments, index=Path(folder, "index")).split("\0")[:-1]

        run(copy, "read-tree", "--no-recurse-submodules", commit)
        run(copy, "checkout-index", "--all")
        for entry in run(copy, "ls-files", "--stage", "-z"):
            facts, _, path = entry.partition("\t")
            mode, pinned, _ = facts.split()
            if mode == "160000" and (inner := _submodule(repository, tree, copy, path)):
                try:
                    _copy(inner, tree / path, pinned, copy / path)
                except InputError as error:
                    raise InputError(
                        f"cannot copy the submodule {path} at {pinned[:7]}: {error}; "
                        "fetch its history"
                    ) from None
        ignored = "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"
        for path in run(tree, *ignored) if tree.is_dir() else ():
            # Python trusts bytecode by size and second, so today's could stand for the commit's.
            if "__pycache__" not in Path(path).parts and not os.path.lexists(copy / path):
                link(tree / path, copy / path, copy)


def link(today: Path, place: Path, copy: Path) -> None:
    """Let today's file serve at a place of the copy. A tracked link may not lead us outside."""
    if place.parent.resolve().is_relative_to(copy):
        with suppress(FileExistsError, NotADirectoryError):  # the commit has a file on the way
            place.parent.mkdir(parents=True, exist_ok=True)
            place.unlink(missing_ok=True)
            place.symlink_to(today)


def _submodule(repository: Path, tree: Path, copy: Path, path: str) -> Path | None:
    """Its repository, also if it has since been moved or removed. None if it was never fetched."""
    if (tree / path / ".git").exists():
        return Path(git(tree / path, "rev-parse", "--absolute-git-dir"))
    with suppress(InputError):
        listed = git(copy, "config", "-z", "--file", ".gitmodules", "--get-regexp", r"\.path$")
        for key, _, value in (entry.partition("\n") for entry in listed.split("\0")):
            kept = repository / "modules" / key.removeprefix("submodule.").removesuffix(".path")
            if value == path and kept.is_dir():
                return kept
    return None


def _commit(top: Path, full: str, why: str = "", is_parent: bool = False) -> Commit:
    return Commit(full, git(top, "rev-parse", "--short", full), why, is_parent)


def _find(top: Path, name: str) -> str:
    try:
        return git(top, "rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")
    except InputError:
        return ""


def git(folder: Path, *arguments: str, index: Path | None = None) -> str:
    """What git prints. A failure keeps all that git said, since that holds its advice."""
    environment = {name: value for name, value in os.environ.items() if name not in _SET_FOR_HOOKS}
    environment |= {"GIT_INDEX_FILE": str(index)} if index else {}
    settings = "core.sparseCheckout=false", "core.splitIndex=false", "diff.autoRefreshIndex=true"
    command = ["git", *(word for one in settings for word in ("-c", one)), *arguments]
    try:
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    except OSError as error:
        raise InputError(f"git does not run: {error.strerror}") from None
    if done.returncode:
        raise InputError(" ".join(os.fsdecode(done.stderr).split()).removeprefix("fatal: "))
    return os.fsdecode(done.stdout).removesuffix("\n")
