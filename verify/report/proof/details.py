"""What a report says of one claim and its steps, in HTML and Markdown alike."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from ...base.text import counted, exact_number
from ...evidence.verdicts import Assumed, Step
from ...kernel.decisions import Witness
from ...suite.glossary import KINDS, proof_of
from ...suite.results import ClaimResult, SuiteResult
from ...suite.witness_tables import grids
from .outline import refuted_premises

STEPS = {
    "for all": "For all values",
    "induction": "By induction",
    "there is": "An example exists",
    "for each": "On every instance",
    "examples": "On drawn examples",
    "probability": "By the exact binomial test",
    "reduction": "A reduction, compared on small cases",
    "theorem in Coq": "A theorem in Coq",
    "examples in Coq": "On drawn examples, evaluated by Coq",
}


def evidence(claim: ClaimResult) -> str:
    """The extent of a claim's evidence, in a few words."""
    parts = [counted(len(claim.steps), "step")]
    if claim.obligations:
        parts.append(counted(claim.obligations, "solver obligation"))
    if claim.control:
        parts.append(f"control {claim.control.verdict}")
    return ", ".join(parts)


def assumed_by_kind(assumes: Sequence[Assumed]) -> dict[str, list[Assumed]]:
    """Assumptions under headings such as "2 textbook facts", the boldest kind first."""
    groups = {
        (name, proof): [a for a in assumes if (a.kind, proof_of(a)) == (kind, proof)]
        for kind, (name, _) in KINDS.items()
        for proof in sorted(set(map(proof_of, assumes)))
    }
    return {
        f"{counted(len(group), name)} {proof}".strip(): sorted(group, key=lambda a: a.name)
        for (name, proof), group in groups.items()
        if group
    }


def step_facts(step: Step, claim: ClaimResult, result: SuiteResult) -> dict[str, str]:
    """What a step adds to its formula and its claim. A scope holds the range of this run."""
    other = ("By default", step.default_range) if result.full else ("With --full", step.full_range)
    same = step.default_range == step.full_range
    facts = {
        "Scope": "" if step.scope in (claim.scope, "all values") else step.scope,
        other[0]: "" if same else other[1],
        "Tightest": step.slack,
        "Assumes": ", ".join(a.name for a in step.assumes if len(claim.steps) > 1),
        "Axioms": ", ".join(step.axioms),
        "Reason": step.reason,
    }
    return {name: text for name, text in facts.items() if text}


def witness_cells(witness: Witness) -> dict[str, str]:
    """A witness's exact values, with a decimal beside each fraction. Tables are left out."""
    tables = grids(witness)
    return {
        name: exact_number(Fraction(text))
        if re.fullmatch(r"-?[0-9]{1,20}/[1-9][0-9]{0,19}", text)
        else text
        for name, text in witness.values.items()
        if name not in tables
    }


def refutation(claim: ClaimResult) -> str:
    """What stands before the sentence of a refuted claim."""
    return "Undefined at the witness" if claim.undefined else "Refuted"


def verdict(claim: ClaimResult, known: Mapping[str, ClaimResult]) -> str:
    """A claim's label, which says so if its only fault is to use a refuted claim."""
    return "uses a refuted claim" if refuted_premises(claim, known) else claim.label


def printed_heading(grade: str) -> str:
    """What stands before an erratum's account of the text. A remark refutes no printed words."""
    return "It concerns" if grade == "remark" else "As printed"


def surprise(claim: ClaimResult) -> str:
    """What was expected of a claim that came out otherwise, and what is known of the cause."""
    cause = claim.reason or (claim.witness.explanation if claim.witness else "")
    return f"Expected {claim.expected}{f': {cause}' if cause else '.'}"


def solvers(claim: ClaimResult) -> dict[str, str]:
    """What each solver said. Empty if the claim needed none."""
    if not claim.obligations:
        return {}
    second = "not asked; --recheck gives every obligation to cvc5"
    if recheck := claim.recheck:
        doubts = {"left undecided": recheck.undecided, "contradicted": recheck.contradicted}
        second = f"cvc5 confirmed {recheck.confirmed:,} of {claim.obligations:,}" + "".join(
            f", {what} {count:,}" for what, count in doubts.items() if count
        )
    first = f"Z3 settled {counted(claim.obligations, 'obligation')}"
    return {"Solver": first, "Second solver": second}
