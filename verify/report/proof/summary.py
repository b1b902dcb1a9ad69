"""What a report says of the run as a whole, in HTML and Markdown alike."""

import shlex
from collections import Counter
from collections.abc import Mapping, Sequence, Sized

from ...base.text import counted
from ...claims.works import ITEMS, TITLES
from ...suite.glossary import MEANINGS, STANDINGS, UNSUPPORTED, left_out
from ...suite.results import ClaimResult, SuiteResult
from ...suite.theorems import Theorem, by_standing
from .outline import refuted_premises

ERRATA_PREFACE = (
    "Each entry is a statement that this run refuted, with a witness. "
    "It concerns the text that was checked; other versions may differ."
)

TRUSTED = (
    "Every verdict trusts labelproof's kernel, Python's integers, Z3's answers of unsat and Arb's "
    "enclosures, or else Coq and its axioms of the reals and classical logic; "
    "a bounded or tested one also trusts the code that builds and measures its cases. "
    "A theorem's status also trusts the list of the claims that carry its conclusion. "
    "That each formula says what its source says is for the reader to judge."
)


NO_STATUS = "None: this run left out some of its claims."


def is_partial(result: SuiteResult) -> bool:
    """Whether the run holds claims about the two works, and not the whole suite."""
    ours = any(not c.file and c.source and c.source.work in TITLES for c in result.claims)
    return ours and len(result.theorems) < len(ITEMS)


def headline(result: SuiteResult) -> str:
    """Whether the run came out as expected."""
    total, surprises = len(result.claims), sum(not claim.ok for claim in result.claims)
    noun = "selected claim" if is_partial(result) else "claim"
    if surprises:
        return f"{surprises:,} of {counted(total, noun)} did not come out as expected."
    start = "The one" if total == 1 else f"{'The' if is_partial(result) else 'All'} {total:,}"
    return f"{start} {noun}{'s' * (total > 1)} came out as expected."


def extent(result: SuiteResult) -> str:
    """What the headline does not say: how much was run, and how much of that is proved."""
    sentences = []
    if is_partial(result):
        only = f", of {', '.join(result.selection)} only" if result.selection else ""
        sentences.append(f"This is a partial report{only}.")
    if theorems := result.theorems:
        groups = by_standing(theorems)
        counts = [f"{len(group)} {STANDINGS[name]}" for name, group in groups.items()]
        statements = counted(len(theorems), "statement")
        sentences.append(f"Of {statements} in the works: {', '.join(counts)}.")
    if result.unchecked:
        sentences.append(left_out(result.unchecked))
    return " ".join(sentences)


def overview(result: SuiteResult, errata: Mapping[str, Sized]) -> str:
    """How many printed statements fail, and how the controls and the second solver fared."""
    sentences = []
    grades = [counted(len(errata[grade]), grade) for grade in ("result", "step") if grade in errata]
    if grades:
        sentences.append(f"Refuted as printed: {' and '.join(grades)}.")
    if remarks := len(errata.get("remark", ())):
        sentences.append(f"Remarks, where only a reading or a cited theorem fails: {remarks:,}.")
    if controls := [claim.control.verdict for claim in result.claims if claim.control]:
        sentences.append(
            f"Controls, which change one thing and must fail: "
            f"{controls.count('refuted'):,} of {len(controls):,} refuted."
        )
    if rechecks := [claim.recheck for claim in result.claims if claim.recheck]:
        obligations = counted(sum(claim.obligations for claim in result.claims), "obligation")
        confirmed = sum(recheck.confirmed for recheck in rechecks)
        sentences.append(f"A second solver confirmed {confirmed:,} of {obligations}.")
    return " ".join(sentences)


def meaning(standing: str, result: SuiteResult) -> str:
    """What a verdict means in this run. No check broke if a claim only uses a refuted one."""
    if standing != "error":
        return MEANINGS[standing]
    known = {claim.id: claim for claim in result.claims}
    causes = Counter(
        UNSUPPORTED if refuted_premises(claim, known) else MEANINGS["error"]
        for claim in result.claims
        if claim.verdict == "error"
    )
    return "; ".join(f"{cause} ({n})" if len(causes) > 1 else cause for cause, n in causes.items())


def outcome(erratum: ClaimResult, theorems: Sequence[Theorem]) -> str:
    """What became of the item that an erratum is about, if the run gave it a status."""
    for theorem in theorems:
        if erratum.source and not erratum.file and theorem.source == str(erratum.source):
            return f"In this run, {erratum.source.item} is {STANDINGS[theorem.standing]}."
    return ""


def settings(result: SuiteResult) -> dict[str, str]:
    """What a second run needs in order to give the same results."""
    return {
        "Claims": ", ".join(result.selection) or "the whole suite",
        "Scope": "the wider ranges of --full" if result.full else "the default ranges",
        "Seed": str(result.seed),
        "Versions": ", ".join(f"{name} {version}" for name, version in result.versions.items()),
    }


def report_command(result: SuiteResult) -> str:
    """The command that makes this report again."""
    rechecked = any(claim.recheck for claim in result.claims)
    return _command("report", list(result.selection), result, rechecked, "coq" in result.versions)


def claim_command(claim: ClaimResult, result: SuiteResult) -> str:
    """The command that checks one claim again."""
    name, words = ("explain", [claim.id, claim.file]) if claim.file else ("verify", [claim.id])
    return _command(name, words, result, claim.recheck is not None, claim.checker == "coq")


def _command(name: str, selection: list[str], result: SuiteResult, recheck: bool, coq: bool) -> str:
    options = [
        *(["--seed", str(result.seed)] if result.seed else []),
        *(["--full"] if result.full else []),
        *(["--coq"] if coq else []),
        *(["--recheck"] if recheck else []),
    ]
    dashed = any(word.startswith("-") for word in selection)
    words = [*options, "--", *selection] if dashed else [*selection, *options]
    return shlex.join(["labelproof", name, *words])
