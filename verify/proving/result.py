"""What `prove` returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from ..kernel.facts import FACTS
from .terminal import as_table, as_text


@dataclass(frozen=True, repr=False)
class ProofResult:
    """The verdict on a statement, as it was understood. It is true only if that is ``proved``."""

    verdict: Literal["proved", "refuted", "unknown"]
    statement: str
    given: tuple[str, ...]
    integers: tuple[str, ...]
    assumes: tuple[str, ...] = ()
    """The names of the facts that a proof uses."""
    witness: dict[str, str] | None = None
    """The exact values at which a refuted statement fails."""
    reason: str = ""
    """What happens at the witness, or why there is no answer and what might help."""
    undefined: bool = False
    """Whether the statement has no truth value at the witness, and so is not false there."""
    constants: dict[str, str | None] = field(default_factory=dict)
    """For each constant, an exact value that works. None unless the statement is proved."""
    opaque: dict[str, str] = field(default_factory=dict)
    """For each unknown that stands for a term which is not interpreted, that term."""
    notes: tuple[str, ...] = ()
    """What letters of a paper, such as π, were taken for."""
    functions: tuple[str, ...] = ()
    random: tuple[str, ...] = ()
    vectors: tuple[str, ...] = ()
    granted: tuple[str, ...] = ()
    """What the verdict takes for granted, such as that the expectations exist."""

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def as_dict(self) -> dict[str, Any]:
        """What ``--format json`` prints."""
        listed = ("given", "integers", "functions", "random", "vectors", "granted", "assumes")
        lists = {name: list(getattr(self, name)) for name in listed}
        first = {
            "schema": 1,
            "verdict": self.verdict,
            "undefined": self.undefined,
            "statement": self.statement,
        }
        last = {"constants": self.constants, "witness": self.witness, "reason": self.reason}
        return {**first, **lists, **last, "opaque": self.opaque, "notes": list(self.notes)}

    def _rows(self) -> list[tuple[str, str]]:
        caveat = "undefined at the witness: " if self.undefined else ""
        if self.verdict == "refuted" and self.opaque:
            caveat = f"if the opaque terms are free: {caveat}"
        rows: list[tuple[str, str]] = [(self.verdict, caveat + self.statement)]
        rows += _labelled("given", self.given)
        rows += _labelled("opaque", (f"{name} is {term}" for name, term in self.opaque.items()))
        rows += _labelled("reading", self.notes)
        for kind in ("integers", "functions", "random", "vectors"):
            rows += _labelled(kind, [", ".join(getattr(self, kind))])
        rows += _labelled("granted", self.granted)
        chosen = (f"{k} = {v}" if v else f"any {k} > 0" for k, v in self.constants.items())
        rows += _labelled("constants", [", ".join(chosen)])
        rows += _labelled("assumes", (f"{name}: {FACTS[name].text}" for name in self.assumes))
        values = (f"{name} = {value}" for name, value in (self.witness or {}).items())
        rows += _labelled("witness", [", ".join(values)])
        return rows + _labelled("reason", [self.reason])

    def __repr__(self) -> str:
        return as_text(self._rows())

    def _repr_html_(self) -> str:
        return as_table(self._rows())


def _labelled(label: str, texts: Iterable[str]) -> list[tuple[str, str]]:
    return [("" if place else label, text) for place, text in enumerate(texts) if text]
