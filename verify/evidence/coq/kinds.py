"""The evidence that Coq checks, as data, and the words that make it."""

import inspect
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....algorithms.errors import bad, whole
from ..kinds import AllOf, Evidence, LazyEvidence

THEORIES = Path(__file__).resolve().parents[2] / "theories"
"""Our own theories. Coq knows this folder as ``Labelproof``."""

_IDENTIFIER = r"[^\W\d][\w']*"


@dataclass(frozen=True, eq=False)
class InCoq(Evidence):
    """Evidence that needs ``file`` compiled."""

    file: Path
    title: str


@dataclass(frozen=True, eq=False)
class CoqTheorem(InCoq):
    """``name`` is a proof in the file: of the proposition ``states``, or of its negation."""

    name: str
    states: str = ""
    """``name`` in the same file, or ``File.name``. If empty, whatever its type is."""
    negated: bool = False
    printed: Callable[[], Mapping[str, str]] | None = None
    """If given, it prints the statements of several theorems of the file, by their names, in the
    words of Spec/Analysis.v. They are checked together, and ``name`` is what messages call one."""


@dataclass(frozen=True, eq=False)
class CoqTie(InCoq):
    """On each example, the Coq term that ``term`` makes evaluates to nothing but ``true``."""

    term: Callable[..., str]
    examples: Any
    count: int
    over: str


def coq_theorem(
    file: str | os.PathLike[str], name: str, *, states: str = "", title: str = ""
) -> CoqTheorem:
    """The theorem ``name`` of a Coq file. Can be ``proved``, and runs only with ``--coq``.

    The file is looked for beside the claim file, and then in the working folder. With ``states``,
    the name of a proposition such as ``"Spec.main"``, the theorem must prove exactly that.
    """
    if not isinstance(file, str | os.PathLike) or Path(file).suffix != ".v":
        raise bad("file", file, "a Coq file, ending in .v")
    if not re.fullmatch(_IDENTIFIER, Path(file).stem):
        raise bad("file", Path(file).name, "named as Coq requires, in letters, digits and _")
    for argument, text in (("name", name), ("states", states or name)):
        if not isinstance(text, str) or not re.fullmatch(rf"{_IDENTIFIER}(\.{_IDENTIFIER})*", text):
            raise bad(argument, text, "a name in Coq")
    beside = Path(inspect.stack(0)[1].filename).parent / file
    return CoqTheorem((beside if beside.is_file() else Path(file)).resolve(), title, name, states)


def coq_tie(
    file: str, term: Callable[..., str], examples: Any, *, over: str, count: int, title: str = ""
) -> CoqTie:
    """Holds running code against our theories, on examples that Hypothesis draws.

    ``term`` takes an example's named values, and ``rng`` if it asks. It runs the code, and returns
    a Coq term in the names that ``file`` defines or exports. The term's value is a ``bool``, or an
    ``option bool`` with ``None`` for too close to call, or a list of either.
    """
    return CoqTie(THEORIES / file, title, term, examples, whole("count", count, least=1), over)


def in_coq(evidence: LazyEvidence) -> list[InCoq]:
    """The parts of this evidence that need a file compiled."""
    if isinstance(evidence, AllOf):
        return [found for part in evidence.parts for found in in_coq(part)]
    return [evidence] if isinstance(evidence, InCoq) else []
