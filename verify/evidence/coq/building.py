"""Compiles Coq files in a temporary folder, and runs scripts against the result."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from ....algorithms.errors import InputError
from ...base.workers import Progress
from . import cache
from .kinds import THEORIES
from .programs import CoqError, Programs

OURS = "Labelproof"
"""The logical root of our theories."""

NOT_COMPILED = "give coq_theorem to the Claim directly or in all_of, and not through a function"

# Compiled, it holds Coq's version and the checksums of these libraries, so it stands for them all.
_TOOLCHAIN = Path("Toolchain.v")
_TOOLCHAIN_TEXT = "From Coq Require Reals Lra Lia List QArith Classical Permutation.\n"


@dataclass(frozen=True)
class Build:
    """A folder with a copy of the sources, a subfolder for each logical root, as compiled."""

    folder: Path
    roots: Mapping[Path, str]
    """The logical root of each folder of sources."""
    programs: Programs
    needs: dict[Path, list[Path]] = field(default_factory=dict)
    """The files that each file requires. All are copies, relative to ``folder``."""
    failures: dict[Path, str] = field(default_factory=dict)
    accepted: dict[str, list[str]] = field(default_factory=dict)
    """Proofs that Coq has held to their types together, each with all that they assume."""

    def copy_of(self, source: Path) -> Path:
        """Where a source lies in the build."""
        home = _home(source)
        return Path(self.roots.get(home, ""), source.relative_to(home))

    def module(self, source: Path) -> str:
        """The full name in Coq of a compiled file. Raises the cause if it did not compile."""
        copy = self.copy_of(source)
        if copy in self.failures:
            raise CoqError(self.failures[copy])
        if copy not in self.needs:
            raise CoqError(NOT_COMPILED)
        return module_of(copy)

    def required(self, *copies: Path) -> list[Path]:
        """These copies, and all that they require."""
        found = list(copies)
        for copy in found:
            found += [file for file in self.needs[copy] if file not in found]
        return found

    @contextmanager
    def asked(self, script: str) -> Iterator[Path]:
        """Run a script. Yields its file, beside which lies all that Coq wrote."""
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            question = Path(scratch, "Question.v")
            question.write_text(script, encoding="utf-8")
            try:
                self.run("coqc", "-q", question.name, inside=question.parent)
            except CoqError as error:
                raise CoqError(str(error).removeprefix("Question.v, ").partition(": ")[2]) from None
            yield question

    def answers(self, script: str, names: Sequence[str]) -> list[str]:
        """Run a script. Returns what it printed with ``Redirect "name"``, for each name."""
        with self.asked(script) as question:
            return [redirected(question, name) for name in names]

    def run(self, program: str, *arguments: str, inside: Path | None = None) -> str:
        """Run one of Coq's programs with the build on its path, and return what it printed."""
        paths = [
            word
            for root in self.roots.values()
            for word in ("-Q" if root == OURS else "-R", "../" * bool(inside) + root, root)
        ]
        return self.programs.run(program, [*paths, *arguments], inside or self.folder)


def redirected(question: Path, name: str) -> str:
    """What a script printed with ``Redirect "name"``."""
    return question.with_name(f"{name}.out").read_text("utf-8").strip()


def module_of(copy: Path) -> str:
    """The full name in Coq of a file of a build."""
    return ".".join(copy.with_suffix("").parts)


def is_ours(copy: Path) -> bool:
    """Whether a file of a build is one of our theories."""
    return copy.parts[0] == OURS


@contextmanager
def workspace(files: Sequence[Path], *, seconds: float) -> Iterator[Build]:
    """A fresh build, with our theories and the folders of these files. Nothing is compiled yet."""
    for file in files:
        if not file.is_file():
            raise InputError(f"cannot read {file}: there is no such file")
    homes = dict.fromkeys(home for home in map(_home, files) if home != THEORIES)
    roots = {THEORIES: OURS, **{home: f"Local{n or ''}" for n, home in enumerate(homes)}}
    with tempfile.TemporaryDirectory(prefix="labelproof-") as scratch:
        build = Build(Path(scratch), roots, Programs(seconds))
        sources = [*THEORIES.rglob("*.v"), *(file for home in homes for file in home.glob("*.v"))]
        for source in sources:
            copy = build.folder / build.copy_of(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        yield build


def compile_files(
    build: Build, files: Iterable[Path], *, jobs: int, recheck: bool, progress: Progress | None
) -> None:
    """Compile the files and what they require.

    Ours come from the cache, unless ``recheck``, which also has coqchk go over the result.
    """
    earlier = set(build.needs)
    _find_needs(build, [build.copy_of(file) for file in files])
    new = [copy for copy in build.needs if copy not in earlier]
    if any(map(is_ours, new)) and not (build.folder / _TOOLCHAIN).exists():
        (build.folder / _TOOLCHAIN).write_text(_TOOLCHAIN_TEXT, encoding="utf-8")
        build.run("coqc", "-q", str(_TOOLCHAIN))
        cache.prune()
    _compile_all(build, new, jobs, recheck, progress)
    if recheck:
        sound = [copy for copy in new if copy not in build.failures]
        with _threads(build, jobs) as pool:
            shares = [sound[n::jobs] for n in range(min(jobs, len(sound)))]
            for doubt in filter(None, pool.map(partial(_recheck, build), shares)):
                build.failures.update(dict.fromkeys(sound, f"it is not confirmed by {doubt}"))


def compiled_key(build: Build, files: Iterable[Path]) -> str:
    """A name for these files of the build, together with the Coq that compiles them."""
    return cache.key_of(build.folder / file for file in (_TOOLCHAIN.with_suffix(".vo"), *files))


def _home(source: Path) -> Path:
    return THEORIES if source.is_relative_to(THEORIES) else source.parent


def _find_needs(build: Build, copies: list[Path]) -> None:
    while new := [copy for copy in dict.fromkeys(copies) if copy not in build.needs]:
        rules = _rules(build, new)
        for copy in new:
            build.needs[copy] = [
                file.with_suffix(".v")
                for file in rules.get(copy.with_suffix(".vo"), ())
                if file.suffix == ".vo" and not file.is_absolute()
            ]
        copies = [file for copy in new for file in build.needs[copy]]


def _rules(build: Build, copies: list[Path]) -> dict[Path, list[Path]]:
    """What coqdep says that each compiled file is made from."""
    try:
        lines = build.run("coqdep", *map(str, copies)).splitlines()
    except CoqError:  # coqc words the same fault better
        apart = [_rules(build, [copy]) for copy in copies] if copies[1:] else []
        return {made: files for rules in apart for made, files in rules.items()}
    rules = (line.partition(": ") for line in lines)
    return {Path(made.split()[0]): list(map(Path, files.split())) for made, _, files in rules}


def _compile_all(
    build: Build, copies: list[Path], jobs: int, afresh: bool, progress: Progress | None
) -> None:
    order = TopologicalSorter({copy: set(build.needs[copy]) & set(copies) for copy in copies})
    try:
        order.prepare()
    except CycleError as error:
        circle = ", ".join(file.name for file in error.args[1][1:])
        raise InputError(f"these Coq files require each other: {circle}") from None
    running: dict[Future[None], Path] = {}
    done = 0
    with _threads(build, jobs) as pool:
        while order.is_active():
            ready = order.get_ready()
            running |= {pool.submit(_compile, build, copy, afresh): copy for copy in ready}
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                copy, done = running.pop(future), done + 1
                order.done(copy)
                if progress:
                    progress(done, len(copies), f"compiled {copy.name}")


@contextmanager
def _threads(build: Build, jobs: int) -> Iterator[ThreadPoolExecutor]:
    """Threads that run Coq's programs. If the work is interrupted, those end at once."""
    with ThreadPoolExecutor(jobs) as pool:
        try:
            yield pool
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            build.programs.stop()
            raise


def _recheck(build: Build, copies: list[Path]) -> str:
    """What coqchk finds wrong with these files, apart from those that they require."""
    modules = (word for copy in copies for word in ("-norec", module_of(copy)))
    try:
        build.run("coqchk", "-silent", *modules)
    except (CoqError, TimeoutError) as error:
        return str(error)
    return ""


def _compile(build: Build, copy: Path, afresh: bool) -> None:
    for needed in build.needs[copy]:
        if needed in build.failures:
            build.failures[copy] = build.failures[needed]
            return
    # A user's file may read others that we do not know of, so only ours are kept.
    needed_files = [needed.with_suffix(".vo") for needed in build.needs[copy]]
    key = compiled_key(build, [copy, *needed_files]) if is_ours(copy) else ""
    if key and not afresh and cache.restore(key, build.folder / copy):
        return
    try:
        build.run("coqc", "-q", str(copy))
    except CoqError as error:
        build.failures[copy] = str(error)
    except TimeoutError as error:
        build.failures[copy] = f"{copy.name}: {error}"
    else:
        if key:
            cache.keep(key, build.folder / copy)
