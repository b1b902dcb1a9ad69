"""The results of a run of the suite."""

from collections import Counter
from dataclasses import dataclass, field
from functools import singledispatch
from html import escape
from typing import Literal

from ..claims.works import ITEMS
from ..evidence.citations import CITATIONS
from ..evidence.claim import Erratum, Source
from ..evidence.verdicts import HOLDING, VERDICTS, Assumed, Step, Verdict
from ..kernel.decisions import Witness
from .theorems import STATUSES, Status, Theorem, theorem


def conditions(assumes: tuple[Assumed, ...]) -> tuple[str, ...]:
    """The assumptions that make a verdict conditional: all but the textbook facts.

    A cited theorem of probability is one, since the kernel cannot check how it is used.
    """
    named = (a for a in assumes if a.kind != "fact" or a.name in CITATIONS)
    return tuple(dict.fromkeys(a.name for a in sorted(named, key=lambda a: a.kind != "claim")))


def label(verdict: Verdict, assumes: tuple[Assumed, ...]) -> str:
    """A verdict with the conditions on which it holds."""
    leaning = ", ".join(conditions(assumes))
    return f"{verdict}, assuming {leaning}" if leaning and verdict in HOLDING else verdict


@singledispatch
def as_text(result: object) -> str:
    """A result as the terminal shows it. ``terminal.py`` registers the text of each kind."""
    return repr(result)


class _Printable:
    def __str__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"


@dataclass(frozen=True)
class ControlResult:
    """What became of a claim with one thing changed. It must be refuted."""

    change: str
    verdict: Verdict
    witness: Witness | None = None


@dataclass(frozen=True)
class Recheck:
    """How many of a claim's obligations the second solver confirmed, and how many it did not."""

    confirmed: int = 0
    undecided: int = 0
    contradicted: int = 0
    answers: dict[str, str] = field(default_factory=dict, repr=False)
    """Its answer to each obligation, by the name of the exported file."""


@dataclass(frozen=True)
class ClaimResult(_Printable):
    """A claim's verdict, and everything that it rests on."""

    id: str
    verdict: Verdict
    expected: Verdict
    ok: bool
    statement: str
    source: Source | None = None
    reason: str = ""
    """Why the verdict is unknown or error."""
    assumes: tuple[Assumed, ...] = ()
    """Its own assumptions, and those of every claim that it uses."""
    uses: tuple[str, ...] = ()
    """The claims whose statements it uses directly."""
    scope: str = ""
    witness: Witness | None = None
    steps: tuple[Step, ...] = ()
    obligations: int = 0
    effort: int = 0
    """The percentage of the solver's resource limit that its hardest obligation used."""
    control: ControlResult | None = None
    erratum: Erratum | None = None
    note: str = ""
    recheck: Recheck | None = None
    file: str = ""
    """The user's claim file, as it was named. Empty for our own claims."""
    checker: Literal["kernel", "coq"] = "kernel"
    axioms: tuple[str, ...] = ()
    """What Coq prints as its assumptions."""
    seconds: float = field(default=0, compare=False, repr=False)
    """How long its check took. It is not stored, so that the same run gives the same file."""

    @property
    def label(self) -> str:
        """The verdict as it is shown everywhere, such as "proved, assuming sphere.band"."""
        if self.undefined:
            return "refuted, undefined at the witness"
        return label(self.verdict, self.assumes)

    @property
    def undefined(self) -> bool:
        """Whether it is refuted by values at which it is undefined, and not false."""
        return self.verdict == "refuted" and self.witness is not None and self.witness.undefined

    @property
    def conditions(self) -> tuple[str, ...]:
        """What its label says that it assumes."""
        return conditions(self.assumes) if self.verdict in HOLDING else ()

    @property
    def standing(self) -> str:
        """The verdict, or "conditional" for a proof that has conditions."""
        return "conditional" if self.verdict == "proved" and self.conditions else self.verdict


@dataclass(frozen=True)
class SuiteResult(_Printable):
    """The results of the selected claims, in the suite's order."""

    claims: tuple[ClaimResult, ...]
    seed: int = 0
    full: bool = False
    selection: tuple[str, ...] = ()
    """The globs and files asked for. Empty for the whole suite."""
    shard: tuple[int, int] | None = None
    order: tuple[str, ...] = field(default=(), repr=False)
    """The ids of the whole selection, of which a shard holds a part."""
    versions: dict[str, str] = field(default_factory=dict)
    unchecked: tuple[str, ...] = ()
    """The claims of the selection that need Coq, if the run had none."""
    covers: tuple[str, ...] = field(default=(), repr=False)
    """If there is a selection, the items of the two works whose claims it holds in full."""

    @property
    def ok(self) -> bool:
        """Whether every verdict is the one expected, or stronger."""
        return bool(self.claims) and all(claim.ok for claim in self.claims)

    @property
    def exit_code(self) -> int:
        """0 if all is as expected; 3 if all else is only unknown; otherwise 1."""
        if self.ok:
            return 0
        return 3 if {c.verdict for c in self.claims if not c.ok} == {"unknown"} else 1

    @property
    def counts(self) -> dict[Verdict, int]:
        """The number of claims with each verdict that occurs."""
        found = Counter(claim.verdict for claim in self.claims)
        return {verdict: found[verdict] for verdict in VERDICTS if found[verdict]}

    @property
    def standings(self) -> dict[str, int]:
        """Like `counts`, with the conditional proofs taken out of the proved and counted apart."""
        found = Counter(claim.standing for claim in self.claims)
        return {name: found[name] for name in ("proved", "conditional", *VERDICTS) if found[name]}

    @property
    def theorems(self) -> tuple[Theorem, ...]:
        """The status of each item of the two works whose claims were all checked."""
        if self.shard and self.shard[1] > 1:
            return ()
        ours = [claim for claim in self.claims if not claim.file]
        items = (item for item in ITEMS if not self.selection or str(item.source) in self.covers)
        coq = "coq" in self.versions
        return tuple(filter(None, (theorem(item, ours, coq=coq) for item in items)))

    @property
    def statuses(self) -> dict[Status, int]:
        """The number of `theorems` with each status that occurs."""
        found = Counter(theorem.status for theorem in self.theorems)
        return {status: found[status] for status in STATUSES if found[status]}

    @property
    def trusted_base(self) -> tuple[Assumed, ...]:
        """Every distinct assumption, by kind and name."""
        distinct = {(a.kind, a.name): a for claim in self.claims for a in claim.assumes}
        return tuple(distinct[key] for key in sorted(distinct))

    def __getitem__(self, id: str) -> ClaimResult:
        return {claim.id: claim for claim in self.claims}[id]
