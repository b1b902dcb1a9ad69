"""A status for each item of the two works, from the claims that carry its conclusion."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

from ..claims.items import Item, Part
from ..evidence.claim import Erratum, Source
from ..evidence.verdicts import HOLDING, Verdict

Status = Literal["whole", "conditional", "finite", "sampled", "steps", "refuted", "cited"]
STATUSES: tuple[Status, ...] = get_args(Status)

# One false part refutes a conclusion, whatever else is unchecked.
_BEST_FIRST = (*(status for status in STATUSES if status != "refuted"), "refuted")
_BY_VERDICT: dict[Verdict, Status] = {"proved": "whole", "bounded": "finite", "tested": "sampled"}
_UNLIMITED = "as stated"
_KERNEL_ALONE = "by the kernel alone, and not in Coq"
_LEFT = {
    "conditional": "proved",
    "finite": "checked on a finite range only",
    "sampled": "tested on samples only",
    "refuted": "refuted by this run",
    **dict.fromkeys(("steps", "cited"), "left undecided by this run"),
}


class Judged(Protocol):
    """What a status reads of a claim's result."""

    @property
    def id(self) -> str: ...
    @property
    def source(self) -> Source | None: ...
    @property
    def verdict(self) -> Verdict: ...
    @property
    def scope(self) -> str: ...
    @property
    def conditions(self) -> tuple[str, ...]: ...
    @property
    def checker(self) -> str: ...
    @property
    def erratum(self) -> Erratum | None: ...


@dataclass(frozen=True)
class Theorem:
    """How far one item of a work is established."""

    source: str
    status: Status
    scope: str
    """The limits of a whole proof, the conditions of another, or the cases that were checked."""
    claims: tuple[str, ...]
    """Every claim about it."""
    deciding: tuple[str, ...]
    """For each part of its conclusion, the strongest claim that states it."""
    unproved: str
    """What is left, in a sentence or two."""
    repaired: bool = False
    """Whether the printed text had to be changed."""

    @property
    def limited(self) -> bool:
        """Whether it is proved whole, but in a narrower scope than the work's."""
        return self.status == "whole" and self.scope != _UNLIMITED

    @property
    def standing(self) -> str:
        """Its status, with a whole proof told apart as "printed", "repaired" or "narrower"."""
        if self.status != "whole":
            return self.status
        return "repaired" if self.repaired else "narrower" if self.limited else "printed"


def by_standing(theorems: Sequence[Theorem]) -> dict[str, list[Theorem]]:
    """The theorems of each standing that occurs, the strongest first."""
    order = ("printed", "repaired", "narrower", *STATUSES)
    groups = {name: [t for t in theorems if t.standing == name] for name in order}
    return {name: group for name, group in groups.items() if group}


def theorem(item: Item, claims: Sequence[Judged], *, coq: bool) -> Theorem | None:
    """The status of an item, or None if it has a conclusion and none of these claims states any.

    With ``coq``, only a theorem in Coq makes a part whole.
    """
    known = {claim.id: claim for claim in claims}
    carriers = {p: [known[id] for id in p.ids.split() if id in known] for p in item.conclusion}
    carrying = {claim.id for group in carriers.values() for claim in group}
    if carriers and not carrying:
        return None
    about = [claim for claim in claims if claim.source == item.source or claim.id in carrying]
    unchecked: Status = "steps" if any(c.verdict in HOLDING for c in about) else "cited"
    deciding = {part: _deciding(group, coq) for part, group in carriers.items() if group}
    decided = {part: _status(claim, coq) for part, claim in deciding.items()}
    statuses = {part: decided.get(part) or unchecked for part in item.conclusion}
    status: Status = max(statuses.values(), key=_BEST_FIRST.index, default="cited")
    scopes = (_scope(p, deciding[p], status) for p in deciding if statuses[p] == status)
    scope = "; ".join(dict.fromkeys(filter(None, scopes)))
    if status == "whole":
        unproved = f"Nothing, within its scope: {scope}." if scope else "Nothing."
    else:
        unproved = " ".join([*_left(statuses, deciding), item.unchecked]).strip()
    return Theorem(
        str(item.source),
        status,
        scope or (_UNLIMITED if status == "whole" else ""),
        tuple(claim.id for claim in about),
        tuple(dict.fromkeys(claim.id for claim in deciding.values())),
        unproved,
        bool(item.repairs) or any(c.erratum and c.erratum.grade == "result" for c in about),
    )


def _status(claim: Judged, coq: bool) -> Status | None:
    if claim.verdict == "refuted":
        return "refuted"
    if claim.verdict == "proved" and (claim.conditions or (coq and claim.checker != "coq")):
        return "conditional"
    return _BY_VERDICT.get(claim.verdict)


def _deciding(carriers: list[Judged], coq: bool) -> Judged:
    """The strongest. A counterexample outweighs all but a whole proof."""
    order = ("whole", "refuted", "conditional", "finite", "sampled", None)
    return min(carriers, key=lambda claim: order.index(_status(claim, coq)))


def _reservation(claim: Judged, status: Status) -> str:
    """What a claim rests on that a whole proof would not."""
    if claim.conditions:
        return f"assuming {', '.join(claim.conditions)}"
    return _KERNEL_ALONE if status == "conditional" else ""


def _scope(part: Part, claim: Judged, status: Status) -> str:
    if status == "whole":
        return part.scope
    cases = claim.scope if status in ("finite", "sampled") else ""
    return ", ".join(filter(None, (cases, _reservation(claim, status))))


def _left(statuses: Mapping[Part, Status], deciding: Mapping[Part, Judged]) -> Iterator[str]:
    """A sentence for the parts that fall short in each way."""
    short: dict[str, list[str]] = {}
    for part, status in statuses.items():
        if status != "whole":
            reservation = _reservation(deciding[part], status) if part in deciding else ""
            how = ", ".join(filter(None, (_LEFT[status], reservation)))
            short.setdefault(how, []).append(part.name)
    for how, names in short.items():
        sentence = f"{' and '.join(names)} {'are' if len(names) > 1 else 'is'} {how}."
        yield sentence[0].upper() + sentence[1:]
