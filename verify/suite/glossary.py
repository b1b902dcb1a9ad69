"""What each verdict, status, grade of erratum and kind of assumption means, in every output."""

from collections.abc import Sequence

from ..base.text import counted
from ..evidence.verdicts import Assumed

MEANINGS = {
    "proved": "holds for all values, given the trusted base",
    "conditional": "proved, assuming a reduction, a cited theorem or an unproved statement",
    "bounded": "holds on every instance of a finite range",
    "tested": "held on sampled instances",
    "refuted": "false, with a witness replayed without the solver",
    "unknown": "not decided, and never a pass",
    "error": "the check broke",
}

UNSUPPORTED = "not established, because it uses a refuted claim"
"""What the verdict ``error`` means where that is its cause."""

STANDINGS = {
    "printed": "proved as printed",
    "repaired": "proved as repaired",
    "narrower": "proved in a narrower scope",
    "conditional": "proved on conditions",
    "finite": "checked on a finite range",
    "sampled": "tested on samples",
    "steps": "checked in steps only",
    "refuted": "refuted",
    "cited": "cited only",
}
"""A theorem's standing, in words that follow "it is"."""

STATUS_MEANINGS = {
    "printed": "machine-proved whole, as its source states it",
    "repaired": "machine-proved whole after a change to the printed text; its scope may be "
    "narrower too",
    "narrower": "machine-proved whole, within limits that its section names",
    "whole": "machine-proved, assuming only textbook facts or Coq's axioms",
    "conditional": "proved, assuming a named reduction, cited theorem or weaker claim; or, in a "
    "run with Coq, proved by the kernel alone",
    "finite": "not proved: checked on every case of a finite range",
    "sampled": "not proved: tested on sampled cases",
    "steps": "not checked, though steps of its proof are",
    "refuted": "false, with no repair",
    "cited": "not checked at all",
}

GRADES = {
    "result": ("A result fails", "A stated result or algorithm fails as it is printed."),
    "step": ("A step fails", "A step of an argument fails, and the result survives."),
    "remark": ("Remarks", "These are no errata: a natural reading or a cited theorem fails."),
    "ungraded": ("Refuted claims", "Each of these is false at the witness that it shows."),
}

KINDS = {
    "user": ("user's assumption", "Stated in the user's claim file, and taken on trust."),
    "claim": ("weaker claim", "Checked on a finite range or on samples, and then used in a proof."),
    "reduction": (
        "reduction",
        "Argued in prose, and compared with the unreduced definition on small cases.",
    ),
    "fact": ("textbook fact", "General statements from the registry of facts."),
}


def proof_of(assumed: Assumed) -> str:
    """How far a run proved a fact. Empty if it did not.

    >>> proof_of(Assumed("fact", "hoeffding", "", "some.claim", "finite distributions"))
    'proved in Coq for finite distributions only'
    """
    limit = f" for {assumed.proved_for} only" if assumed.proved_for else ""
    return f"proved in Coq{limit}" if assumed.proved_by else ""


def left_out(ids: Sequence[str]) -> str:
    """What a run without Coq did not check, and how to check it.

    >>> left_out(["sauer.whole", "gbs.tie"])
    'Not checked: 1 whole theorem and 1 other claim. Add --coq, which needs Coq.'
    """
    whole = sum(id.endswith((".whole", ".general")) for id in ids)
    sizes = {"whole theorem": whole, "other claim" if whole else "claim": len(ids) - whole}
    parts = [counted(count, noun) for noun, count in sizes.items() if count]
    return f"Not checked: {' and '.join(parts)}. Add --coq, which needs Coq."
