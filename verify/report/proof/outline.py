"""The order in which a report presents a run: by work and item, by erratum, by assumption."""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ...claims.items import Item
from ...claims.works import ITEMS, TITLES
from ...evidence.verdicts import HOLDING, Assumed
from ...suite.glossary import GRADES, KINDS, MEANINGS, proof_of
from ...suite.results import ClaimResult, SuiteResult
from ...suite.theorems import Theorem


@dataclass(frozen=True)
class Section:
    """One item of a work, such as a theorem, and the claims about it."""

    anchor: str
    name: str
    claims: tuple[ClaimResult, ...]
    item: Item | None = None
    theorem: Theorem | None = None
    """Its status, if the run checked all of its claims."""

    @property
    def errata(self) -> list[ClaimResult]:
        """The refutations of its printed statement or proof, but for those behind its repairs."""
        repaired = [repair.erratum for repair in self.item.repairs] if self.item else []
        refuted = (c for c in self.claims if c.verdict == "refuted" and c.id not in repaired)
        return [claim for claim in refuted if claim.erratum and claim.erratum.grade != "remark"]


@dataclass(frozen=True)
class Chapter:
    """A work, or a user's claim file."""

    anchor: str
    name: str
    title: str
    sections: tuple[Section, ...]


def chapters(result: SuiteResult) -> list[Chapter]:
    """Every claim once: users' files first, then each work in its own order."""
    groups: dict[tuple[str, str], list[ClaimResult]] = defaultdict(list)
    for claim in result.claims:
        work = claim.source.work if claim.source and not claim.file else ""
        groups[claim.file, work if work in TITLES else ""].append(claim)
    works = [*TITLES, ""]
    found: list[Chapter] = []
    for file, work in sorted(groups, key=lambda key: (not key[0], works.index(key[1]))):
        claims = groups[file, work]
        anchor = _slug(work) or f"part-{len(found) + 1}"
        if work:
            sections = _items(work, claims, {t.source: t for t in result.theorems})
            found.append(Chapter(anchor, work, TITLES[work], sections))
        else:
            name = f"Claims in {file}" if file else "Other claims"
            found.append(Chapter(anchor, name, "", _by_source(anchor, claims)))
    return found


def _items(
    work: str, claims: list[ClaimResult], theorems: Mapping[str, Theorem]
) -> tuple[Section, ...]:
    """The work's items that have a claim or a status in this run. Conclusions precede steps."""
    sections, left = [], claims
    for item in (item for item in ITEMS if item.source.work == work):
        about = [claim for claim in left if claim.source == item.source]
        left = [claim for claim in left if claim.source != item.source]
        theorem = theorems.get(str(item.source))
        if about or theorem:
            leading = theorem.deciding if theorem else ()
            about.sort(key=lambda claim: claim.id not in leading)
            anchor = _slug(f"{work.split()[0]} {item.source.item}")
            sections.append(Section(anchor, item.source.item, tuple(about), item, theorem))
    return (*sections, *_by_source(_slug(work), left))


def _by_source(anchor: str, claims: list[ClaimResult]) -> tuple[Section, ...]:
    groups: dict[str, list[ClaimResult]] = defaultdict(list)
    for claim in claims:
        groups[str(claim.source or "")].append(claim)
    nameless = "No source given" if len(groups) > 1 else ""
    return tuple(
        Section(f"{anchor}-{number}", name or nameless, tuple(group))
        for number, (name, group) in enumerate(groups.items(), 1)
    )


def errata(result: SuiteResult) -> dict[str, list[ClaimResult]]:
    """The claims that this run refuted, by the grade of their erratum, the gravest first."""
    graded: dict[str, list[ClaimResult]] = {grade: [] for grade in GRADES}
    for chapter in chapters(result):
        for claim in (claim for section in chapter.sections for claim in section.claims):
            if claim.verdict == "refuted":
                graded[claim.erratum.grade if claim.erratum else "ungraded"].append(claim)
    return {grade: claims for grade, claims in graded.items() if claims}


def repair_of(claim: ClaimResult, known: Mapping[str, ClaimResult]) -> str:
    """The strongest claim of the run that states an erratum's repair. Empty if it names none."""
    named = claim.erratum.repair if claim.erratum else ""
    if not named or claim.file:
        return named
    parts = (part.ids.split() for item in ITEMS for part in item.conclusion)
    alike = [id for ids in parts if named in ids for id in ids]
    found = [
        known[id]
        for id in (named, *alike, f"{named}.general", f"{named}.whole")
        if id in known and known[id].verdict in HOLDING
    ]
    ranks = list(MEANINGS)
    found.sort(key=lambda repair: (ranks.index(repair.standing), repair.checker != "coq"))
    return found[0].id if found else named


def refuted_premises(claim: ClaimResult, known: Mapping[str, ClaimResult]) -> list[str]:
    """The refuted claims, used directly or through others, for which a claim is in error."""
    if claim.verdict != "error" or not claim.reason.startswith("it uses "):
        return []
    reached = list(claim.uses)
    for id in reached:
        if id in known and known[id].verdict == "error":
            reached += [used for used in known[id].uses if used not in reached]
    return [id for id in reached if id in known and known[id].verdict == "refuted"]


def leading_step(claim: ClaimResult) -> int | None:
    """The place of the step that best stands for a claim: the last, since lemmas come first."""
    ranked = [
        (step.kind != "there is", place)
        for place, step in enumerate(claim.steps)
        if step.goal and step.kind != "reduction"
        if step.verdict == "refuted" or claim.verdict != "refuted"
    ]
    return max(ranked)[1] if ranked else None


def assumptions(result: SuiteResult) -> dict[Assumed, list[str]]:
    """Each assumption, by kind and name, and the claims that rest on it."""
    resting = defaultdict(list)
    for claim in result.claims:
        for assumed in claim.assumes:
            resting[assumed].append(claim.id)
    order = sorted(resting, key=lambda a: (list(KINDS).index(a.kind), a.name.casefold(), a.text))
    return {assumed: resting[assumed] for assumed in order}


def used_by(result: SuiteResult) -> dict[str, list[str]]:
    """For each claim that others use, their ids."""
    found = defaultdict(list)
    for claim in result.claims:
        for id in claim.uses:
            found[id].append(claim.id)
    return dict(found)


def users(
    assumed: Assumed, ids: Collection[str], known: Mapping[str, ClaimResult]
) -> dict[str, list[str]]:
    """The claims that rest on an assumption: those that make it, and those that inherit it.

    Before them comes the claim that proved it, if any did.
    """

    def inherits(claim: ClaimResult) -> bool:
        own = assumed.name in claim.uses or any(assumed in step.assumes for step in claim.steps)
        return not own and any(used in ids for used in claim.uses)

    through = [id for id in ids if inherits(known[id])]
    groups = {"Used by": [id for id in ids if id not in through], "Through them": through}
    if assumed.proved_by:
        groups = {f"In this run, {proof_of(assumed)}": [assumed.proved_by], **groups}
    return {heading: group for heading, group in groups.items() if group}


def rests_on(theorem: Theorem, known: Mapping[str, ClaimResult]) -> list[Assumed]:
    """All that the claims which decide a status assume."""
    return list(dict.fromkeys(a for id in theorem.deciding for a in known[id].assumes))


def axioms(theorem: Theorem, known: Mapping[str, ClaimResult]) -> list[str]:
    """The axioms of Coq that those claims assume, without their modules."""
    return sorted({name.rpartition(".")[2] for id in theorem.deciding for name in known[id].axioms})


def assumption_anchors(assumptions: Collection[Assumed]) -> dict[Assumed, str]:
    """Fragments made of kind and name, so that a link still holds in the next report."""
    slugs = {a: _slug(f"assumption {a.kind} {a.name}") for a in assumptions}
    uses = Counter(slugs.values())
    return {
        a: slug if uses[slug] == 1 else f"{slug}-{zlib.crc32(ascii(a).encode()):08x}"
        for a, slug in slugs.items()
    }


def claim_anchor(id: str) -> str:
    """The fragment that links to a claim. No two ids share one, and no other anchor has a dot.

    >>> claim_anchor("sphere.rate"), claim_anchor("errata"), claim_anchor("a <b")
    ('sphere.rate', 'claim-errata', 'claim-a_20__3c_b')
    """
    plain = re.sub(r"[^A-Za-z0-9.-]", lambda found: f"_{ord(found[0]):x}_", id)
    return plain if "." in plain else f"claim-{plain}"


def _slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.replace("'", "")).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"\w+", plain.lower()))
