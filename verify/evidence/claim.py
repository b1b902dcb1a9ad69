"""A claim is data: what is said, where, the verdict expected, and the evidence."""

import inspect
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...algorithms.errors import bad
from .coq.kinds import CoqTie, InCoq, in_coq
from .kinds import AllOf, Evidence, ForEach, LazyEvidence, OverCases, Usable
from .verdicts import HOLDING, Verdict, weakest

WRITTEN = "__claims__"
"""The name under which a module lists the claims that were made while it was imported."""


@dataclass(frozen=True)
class Source:
    """Where a claim is stated: a work, and a numbered item of it."""

    work: str
    item: str = ""
    section: str = ""

    def __str__(self) -> str:
        return ", ".join(part for part in (self.work, self.section, self.item) if part)


@dataclass(frozen=True, kw_only=True)
class Erratum:
    """What a refutation means for the work that it concerns."""

    grade: Literal["result", "step", "remark"]
    """A stated result fails; a step fails and the result survives; or only a reading fails."""
    printed: str
    consequence: str
    repair: str = ""
    """The id of the claim that repairs it."""

    def __post_init__(self) -> None:
        if self.grade not in ("result", "step", "remark"):
            raise bad("grade", self.grade, "'result', 'step' or 'remark'")


@dataclass(frozen=True)
class Control:
    """The evidence of a claim with one thing changed. It must come out refuted."""

    change: str
    evidence: LazyEvidence


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Claim(Usable):
    """A statement and its evidence. Only the kernel gives it a verdict.

    ``evidence`` may be a function of no arguments, to put off costly work. ``expected`` is by
    default the best verdict that such evidence can reach.
    """

    id: str
    statement: str
    evidence: LazyEvidence
    source: Source | None
    expected: Verdict
    control: Control | None
    erratum: Erratum | None
    note: str

    def __init__(
        self,
        id: str,
        statement: str,
        evidence: LazyEvidence,
        *,
        source: Source | str | None = None,
        expected: Verdict | None = None,
        control: Control | None = None,
        erratum: Erratum | None = None,
        note: str = "",
    ) -> None:
        if not isinstance(id, str) or not 0 < len(id) <= 200:
            raise bad("id", id, "text of 1 to 200 characters")
        for name, text in (("statement", statement), ("note", note)):
            if not isinstance(text, str):
                raise bad(name, text, "text")
        if not isinstance(evidence, Evidence) and not callable(evidence):
            raise bad("evidence", evidence, "made by for_all, for_each or the like")
        if expected not in (*HOLDING, "refuted", None):
            raise bad("expected", expected, "'proved', 'bounded', 'tested' or 'refuted'")
        if not isinstance(source, Source | str | None):
            raise bad("source", source, "text")
        if not isinstance(control, Control | None):
            raise bad("control", control, "a Control")
        if not isinstance(erratum, Erratum | None):
            raise bad("erratum", erratum, "an Erratum")
        self.__dict__.update(
            id=id,
            statement=statement,
            evidence=evidence,
            source=Source(source) if isinstance(source, str) else source,
            expected=expected or _reachable(evidence),
            control=control,
            erratum=erratum,
            note=note,
        )
        _note_in_its_file(self)

    @property
    def in_coq(self) -> list[InCoq]:
        """What Coq checks of its evidence and of its control's."""
        return in_coq(self.evidence) + (in_coq(self.control.evidence) if self.control else [])

    @property
    def coq_files(self) -> list[Path]:
        """The Coq files that it needs. A claim with any runs only with ``--coq``."""
        return [evidence.file for evidence in self.in_coq]

    def __repr__(self) -> str:
        return f"<Claim {self.id}>"


def _note_in_its_file(claim: Claim) -> None:
    """List a claim in the file that is being imported, so that it is found however it is kept."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if frame and frame.f_globals.get("__name__") != "__main__":
        frame.f_globals.setdefault(WRITTEN, []).append(claim)


def _reachable(evidence: LazyEvidence) -> Verdict:
    if isinstance(evidence, AllOf):
        return weakest(map(_reachable, evidence.parts))
    if isinstance(evidence, OverCases | CoqTie):
        return "bounded" if isinstance(evidence, ForEach) else "tested"
    return "proved"
