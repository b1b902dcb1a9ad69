"""The lines of ``verify`` that say what holds: each theorem, its status, and its claims."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..base.terminal import wrapped
from ..base.text import counted
from ..claims.items import Item
from ..claims.works import ITEMS, TITLES
from .glossary import STANDINGS
from .results import ClaimResult, SuiteResult
from .theorems import Theorem, by_standing


class Line(NamedTuple):
    """A line, with the verdict or the status on it kept apart so that it can be coloured."""

    before: str = ""
    word: str = ""
    after: str = ""
    verdict: str = ""
    """The verdict whose colour the word takes."""


_LIKE = {"whole": "proved", "finite": "bounded", "sampled": "tested", "refuted": "refuted"}


def claim_lines(result: SuiteResult) -> Iterator[Line]:
    """The claims under their theorems, in the works' order, and then all others."""
    width = min(40, max(len(claim.id) for claim in result.claims))
    theorems = {theorem.source: theorem for theorem in result.theorems}
    left, work = list(result.claims), ""
    for item in ITEMS:
        about = [claim for claim in left if claim.source == item.source and not claim.file]
        theorem = theorems.get(str(item.source))
        if not about and not theorem:
            continue
        if work:
            yield Line()
        if item.source.work != work:
            work = item.source.work
            yield Line(work)
        yield from _heading(item, theorem)
        yield from (_line(claim, width, "  ") for claim in about)
        left = [claim for claim in left if claim not in about]
    if left and work:
        yield from (Line(), Line("Other claims"))
    yield from (_line(claim, width, "  " if work else "") for claim in left)


def _heading(item: Item, theorem: Theorem | None) -> Iterator[Line]:
    name = f"{item.source.item} ({item.topic}): "
    if theorem is None:
        yield Line(f"{name}only some of its claims were checked")
        return
    yield Line(name, STANDINGS[theorem.standing], "", _LIKE.get(theorem.status, "unknown"))
    notes = [f"Repair: {repair.change}" for repair in item.repairs]
    if theorem.limited:
        notes.append(f"Scope: {theorem.scope}.")
    for note in notes:
        yield from map(Line, wrapped(note, "  ", indent=4))


def _line(claim: ClaimResult, width: int, margin: str) -> Line:
    rest = f"{'':{9 - len(claim.verdict)}}{claim.id:{width}}  {_remark(claim)}"
    return Line(margin, claim.verdict, rest.rstrip(), claim.verdict)


def _remark(claim: ClaimResult) -> str:
    """What a reader must know beside the verdict."""
    first = "undefined at the witness; " if claim.undefined else ""
    if not claim.ok:
        return f"{first}NOT AS EXPECTED (should be {claim.expected})"
    if claim.verdict == "refuted":
        return f"{first}as expected" + (f" [{claim.erratum.grade}]" if claim.erratum else "")
    return claim.label.removeprefix(claim.verdict).removeprefix(", ")


def standing_lines(theorems: Sequence[Theorem]) -> Iterator[str]:
    """The theorems by name, under each standing."""
    if not theorems:
        return
    yield f"What holds, of {counted(len(theorems), 'statement')} in the works:"
    for standing, group in by_standing(theorems).items():
        yield f"  {len(group)} {STANDINGS[standing]}"
        sources = {theorem.source for theorem in group}
        items = [item.source for item in ITEMS if str(item.source) in sources]
        for work in TITLES:
            names = [s.item.replace(" ", "\N{OPEN BOX}") for s in items if s.work == work]
            lines = wrapped(", ".join(names), f"    {work}: ", indent=6) if names else []
            yield from (line.replace("\N{OPEN BOX}", " ") for line in lines)
    yield ""
