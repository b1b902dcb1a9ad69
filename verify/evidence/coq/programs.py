"""Runs the programs of the installed Coq, or of Rocq, as it is called from version 9."""

import errno
import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ....algorithms.errors import InputError

TRIED = ("8.16", "8.20", "9.2")
"""The versions on which all our theories have been compiled."""

_IN_ROCQ = {"coqc": "compile", "coqdep": "dep", "coqchk": "check"}


class CoqError(InputError):
    """Coq refused a file, or did not finish."""


@dataclass
class Programs:
    """The programs that one build runs, from any thread."""

    seconds: float
    """The limit on one run."""
    running: set[subprocess.Popen[str]] = field(default_factory=set)
    stopped: bool = False

    def run(self, program: str, arguments: Sequence[str], folder: Path) -> str:
        """Run coqc, coqdep or coqchk in a folder, and return what it printed."""
        with subprocess.Popen(
            [*_command(program), *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            self.running.add(process)
            try:
                if self.stopped:
                    process.kill()
                printed, errors = process.communicate(timeout=self.seconds)
            except subprocess.TimeoutExpired:
                raise TimeoutError(f"{program} gave no answer within {self.seconds:g} s") from None
            finally:
                process.kill()
                self.running.discard(process)
        if process.returncode == 0:
            return printed
        if process.returncode < 0:
            raise CoqError(f"{program}: it was ended by signal {-process.returncode}")
        if os.strerror(errno.ENOSPC) in errors:  # no fault of the proof's
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder))
        raise CoqError(_complaint(errors or printed, program))

    def stop(self) -> None:
        """End those that are running, and any that a thread is about to start."""
        self.stopped = True
        for process in list(self.running):
            process.kill()


def require_coq() -> None:
    """Raise unless Coq is installed."""
    if not (shutil.which("coqc") or shutil.which("rocq")):
        raise InputError(
            "this needs Coq, and neither coqc nor rocq is on the path: install Coq 8.16 or later "
            "(on Debian: apt-get install coq)"
        )


def coq_version() -> str:
    """The version of the installed Coq."""
    return subprocess.check_output([*_command("coqc"), "-print-version"], text=True).split()[0]


def if_untried() -> str:
    """What to add to a failure, if the version may be its cause."""
    version = coq_version()
    if ".".join(version.split(".")[:2]) in TRIED:
        return ""
    return f" (this is Coq {version}, and labelproof is tried on {', '.join(TRIED)})"


def _command(program: str) -> list[str]:
    return [program] if shutil.which("coqc") else ["rocq", _IN_ROCQ[program]]


def _complaint(printed: str, program: str) -> str:
    """Coq's error on one line, after the file and line that it names last."""
    before, _, error = printed.rpartition("Error:")
    place = program
    for line in before.splitlines():
        if line.startswith('File "'):
            file, _, position = line.removeprefix('File "').partition('", ')
            place = f"{Path(file).name}, {position.partition(',')[0]}"
    return f"{place}: {' '.join(error.split())[:600]}{if_untried()}"
