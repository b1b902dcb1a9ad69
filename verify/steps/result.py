"""What `check_paper` returns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from ..base.text import counted
from ..document.pieces import Document, Relation

Status = Literal["proved", "suspect", "assumed", "unknown", "unread"]
STATUSES: tuple[Status, ...] = get_args(Status)


@dataclass(frozen=True)
class Given:
    """A fact of a step's context, and where the paper says it. ``--given`` has no file."""

    text: str
    file: str | None
    line: int | None

    def where(self, file: str) -> str:
        """Its place, for a reader who is looking at ``file``."""
        if self.file is None:
            return "--given"
        return f"line {self.line}" if self.file == file else f"{self.file}:{self.line}"


@dataclass(frozen=True)
class CheckedStep:
    """One relation of a display in a proof, and its status."""

    file: str
    line: int
    text: str
    """The line of the source on which its sign stands."""
    proof: str
    """Such as "the proof of Lemma 2"."""
    status: Status
    reading: str | None = None
    reason: str = ""
    given: tuple[Given, ...] = ()
    """The facts that a proof needs. For a suspect step, those that bear on it."""
    needs: tuple[str, ...] = ()
    """The conventions that a proof needs, or that the witness meets."""
    opaque: dict[str, str] = field(default_factory=dict)
    """The LaTeX of each term that the prover took as an unknown."""
    witness: dict[str, str] | None = None
    rests_on: tuple[Given, ...] = ()
    """The suspect steps that its proof needs."""
    doubts: int = field(default=0, repr=False)
    """Of two suspect steps, the one with fewer has the surer context."""
    seconds: float = field(default=0.0, repr=False, compare=False)
    relation: Relation | None = field(default=None, repr=False, compare=False)

    @property
    def verdict(self) -> str:
        """The status, and for a proof with conventions what they are."""
        is_conditional = self.status == "proved" and self.needs
        return f"proved, if {' and '.join(self.needs)}" if is_conditional else self.status

    def rows(self) -> Iterator[tuple[str, str]]:
        """What there is to say of it, as labels and texts."""
        if self.reading:
            yield "reads", self.reading
        if self.given:
            yield "given", "; ".join(f"{g.text} ({g.where(self.file)})" for g in self.given)
        if self.needs:
            yield "if" if self.status == "proved" else "taking", "; ".join(self.needs)
        if self.witness is not None:
            values = ", ".join(f"{name} = {value}" for name, value in self.witness.items())
            yield "fails", f"at {values}" if values else "as it stands"
        if self.reason:
            yield "where" if self.witness else "reason", self.reason
        if free := [name for name in self.opaque if name in (self.witness or ())]:
            yield (
                "only if",
                f"{', '.join(free)} can take {'that value' if len(free) == 1 else 'those values'}",
            )

    def as_dict(self) -> dict[str, Any]:
        """Its entry in the JSON."""
        first = ("file", "line", "text", "proof", "reading", "status", "reason")
        return {
            **{key: getattr(self, key) for key in first},
            "given": [vars(given) for given in self.given],
            "needs": list(self.needs),
            "opaque": self.opaque,
            "witness": self.witness,
            "rests_on": [vars(given) for given in self.rests_on],
        }


@dataclass(frozen=True, repr=False)
class PaperResult:
    """The steps of a paper, in its order. It is true unless one of them is suspect."""

    path: str
    steps: tuple[CheckedStep, ...]
    warnings: tuple[str, ...]
    """The parts of the paper that were not read, and why."""
    document: Document = field(compare=False)

    @property
    def ok(self) -> bool:
        """Whether no step is suspect. That does not make the paper correct: see ``counts``."""
        return not self.suspects

    def __bool__(self) -> bool:
        return self.ok

    @property
    def suspects(self) -> list[CheckedStep]:
        """The suspect steps, those with the surest context first."""
        return sorted((s for s in self.steps if s.status == "suspect"), key=lambda s: s.doubts)

    @property
    def counts(self) -> dict[str, int]:
        """How many steps have each status."""
        return {each: sum(step.status == each for step in self.steps) for each in STATUSES}

    @property
    def summary(self) -> str:
        """The counts as a sentence."""
        counts = ", ".join(f"{count} {status}" for status, count in self.counts.items())
        return f"{counted(len(self.steps), 'step')}: {counts}."

    def as_dict(self) -> dict[str, Any]:
        """What ``--format json`` prints."""
        return {
            "schema": 1,
            "kind": "paper check",
            "ok": self.ok,
            "counts": self.counts,
            "warnings": list(self.warnings),
            "steps": [step.as_dict() for step in self.steps],
        }

    def __repr__(self) -> str:
        return f"<{self.path}: {self.summary}>"
