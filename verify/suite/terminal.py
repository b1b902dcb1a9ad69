"""The text of ``verify``, ``verify --list`` and ``explain``."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..base.terminal import columns, wrapped
from ..base.text import counted, visible
from ..evidence.claim import Claim
from ..evidence.verdicts import Assumed, Step
from ..kernel.decisions import Witness
from .glossary import GRADES, left_out, proof_of
from .grouping import claim_lines, standing_lines
from .listing import source_map
from .results import ClaimResult, SuiteResult, as_text
from .witness_tables import grids

_KINDS = {"fact": "fact", "reduction": "reduction", "claim": "weaker claim", "user": "yours"}

_ON_UNKNOWN = (
    "An unknown claim may still be true. Prove a smaller step with its own for_all, and give that "
    "to the claim in using=."
)


def closing_lines(result: SuiteResult) -> list[str]:
    """What holds; what went wrong, if anything; the totals; and the size of the trusted base."""
    lines = ["", *standing_lines(result.theorems)]
    for claim in result.claims:
        if not claim.ok:
            lines += [*wrapped(f"{claim.id}: {trouble(claim)}", indent=2), ""]
    if any(claim.file and claim.verdict == "unknown" for claim in result.claims):
        lines += [*wrapped(_ON_UNKNOWN), ""]
    lines.append(f"{counted(len(result.claims), 'claim')}: {tally(result)}.")
    if proofs := [claim for claim in result.claims if claim.verdict == "proved"]:
        kinds = Counter(a.kind for a in result.trusted_base if a.proved_for or not a.proved_by)
        assumed = f"{counted(kinds['fact'], 'fact')} and {counted(kinds['reduction'], 'reduction')}"
        own = f", and {kinds['user']} of your own" if kinds["user"] else ""
        free = sum(not (claim.assumes or claim.axioms) for claim in proofs)
        lines.append(f"Assumed: {assumed}{own}. Proofs that assume nothing: {free}.")
        lines += _proved_facts(result.trusted_base)
        if axioms := {axiom for claim in proofs for axiom in claim.axioms}:
            lines.append(f"The proofs in Coq rest on {len(axioms)} of its standard axioms.")
    if answers := Counter(
        a for c in result.claims if c.recheck for a in c.recheck.answers.values()
    ):
        lines.append(
            f"cvc5 confirmed {answers['confirmed']} of {counted(answers.total(), 'obligation')}: "
            f"{answers['undecided']} undecided, {answers['contradicted']} contradicted."
        )
    lines += unchecked_lines(result.unchecked)
    unexpected = sum(not claim.ok for claim in result.claims)
    lines.append(f"Not as expected: {unexpected}." if unexpected else "All as expected.")
    return lines


def _proved_facts(base: Sequence[Assumed]) -> Iterator[str]:
    """A fact whose proof has a limit still counts as assumed."""
    limits = Counter(item.proved_for for item in base if item.proved_by)
    if whole := limits.pop("", 0):
        yield f"Proved in Coq, and so not assumed: {counted(whole, 'fact')}."
    for limit, count in limits.items():
        yield f"Assumed, but proved in Coq for {limit}: {counted(count, 'fact')}."


def unchecked_lines(ids: Sequence[str]) -> list[str]:
    """The one line on what was left out for want of Coq, if anything was."""
    return [left_out(ids)] if ids else []


def tally(result: SuiteResult) -> str:
    """The claims by verdict, with the conditional proofs apart."""
    return ", ".join(
        f"{count:,} {'proved on conditions' if name == 'conditional' else name}"
        for name, count in result.standings.items()
    )


def trouble(claim: ClaimResult) -> str:
    """Why a claim is not as expected, on one line."""
    if claim.witness:
        values = ", ".join(f"{name} = {text:.100}" for name, text in claim.witness.values.items())
        return f"{f'at {values}, ' if values else ''}{claim.witness.explanation}"
    return claim.reason or f"it is {claim.verdict}, but was expected to be {claim.expected}"


@as_text.register(SuiteResult)
def summary(result: SuiteResult) -> str:
    """The text that ``labelproof verify`` prints."""
    lines = [line.before + line.word + line.after for line in claim_lines(result)]
    return visible("\n".join([*lines, *closing_lines(result)]))


def listing_lines(claims: Sequence[Claim], *, whole: bool) -> Iterator[str]:
    """The same map as text, with the verdict expected of each claim."""
    work, listed = "", set[str]()
    for item, found in source_map(claims, whole=whole):
        if item.source.work != work:
            yield from ("", item.source.work) if work else (item.source.work,)
            work = item.source.work
        yield f"  {item.source.section}, {item.source.item}: {item.topic}"
        yield from map(_line, found)
        listed.update(claim.id for claim in found)
        if item.unchecked:
            yield from wrapped(f"Note: {item.unchecked}", "    ", indent=6)
    if others := [claim for claim in claims if claim.id not in listed]:
        yield from ("", "Other claims") if listed else ("Claims",)
        yield from map(_line, others)


def _line(claim: Claim) -> str:
    return f"    {claim.id:44} expected {claim.expected}"


@as_text.register(ClaimResult)
def explanation(claim: ClaimResult, repair: str = "") -> str:
    """The text that ``labelproof explain`` prints. ``repair`` is the repaired statement."""
    return visible("\n".join(_lines(claim, repair)))


def _lines(claim: ClaimResult, repair: str) -> Iterator[str]:
    expectation = "as expected" if claim.ok else f"NOT AS EXPECTED (should be {claim.expected})"
    yield from wrapped(f"{claim.id}: {claim.label}; {expectation}", indent=2)
    if claim.source:
        yield str(claim.source)
    yield from _section("Statement", claim.statement)
    if claim.checker == "coq" and claim.verdict == "proved" and claim.scope != "all values":
        yield from _section("Scope", claim.scope)
    yield from _section("Why", claim.reason)
    if erratum := claim.erratum:
        reading = ", and as it is read here" if erratum.grade == "remark" else ""
        yield from _section(f"As printed{reading}", erratum.printed)
    if claim.steps:
        yield from ("", "Evidence")
    for number, step in enumerate(claim.steps, start=1):
        yield from _step(number, step, shown=claim.witness)
    if claim.witness:
        yield from ("", "Witness", *_witness(claim.witness, 2))
    if erratum and claim.verdict == "refuted":
        graded = f"[{erratum.grade}] {GRADES[erratum.grade][1]}"
        yield from _section("What it breaks", graded, erratum.consequence)
        yield from _section("Repair", ": ".join(filter(None, [erratum.repair, repair])))
    yield from _section("Uses", ", ".join(claim.uses))
    assumed = [f"{item.name} ({_standing(item)}): {item.text}" for item in claim.assumes]
    assumed += [f"{axiom} (standard axiom of Coq)" for axiom in claim.axioms if claim.ok]
    yield from _section("Assumes", *assumed or ["nothing"] * (claim.verdict == "proved"), hang=2)
    if control := claim.control:
        yield from _section("Control", f"{control.change}: {control.verdict}")
        if control.witness:
            yield from wrapped(control.witness.explanation, " " * 4)
    if recheck := claim.recheck:
        confirmed = (
            f"cvc5 confirmed {recheck.confirmed} of {counted(claim.obligations, 'obligation')}"
        )
        yield from _section("Second solver", confirmed if claim.obligations else "")
    yield from _section("Note", claim.note)


def _standing(item: Assumed) -> str:
    proof = f", {proof_of(item)}, by {item.proved_by}" if item.proved_by else ""
    return _KINDS[item.kind] + proof


def _step(number: int, step: Step, shown: Witness | None) -> Iterator[str]:
    yield from wrapped(f"[{step.kind}: {step.verdict}] {step.title}", f"  {number}. ")
    fields = [
        ("given", ", ".join(step.given)),
        *(("where", f"{name} = {meaning}") for name, meaning in step.where.items()),
        ("check", step.goal),
        ("over", "" if step.scope == "all values" else step.scope),
        ("slack", step.slack),
        ("why", step.reason),
    ]
    for label, text in fields:
        if text:
            yield from wrapped(text, f"     {label:6}")
    yield from (line and f"     {line}" for line in step.code.splitlines())
    if step.witness and step.witness != shown:
        yield from _witness(step.witness, 5)


def _witness(witness: Witness, indent: int) -> Iterator[str]:
    tables = grids(witness)
    for name, value in witness.values.items():
        if grid := tables.get(name):
            yield " " * indent + name
            yield from (" " * (indent + 2) + line for line in columns([grid.head, *grid.rows]))
        else:
            yield from wrapped(f"{name} = {value}", " " * indent, indent=indent + 4)
    yield from wrapped(witness.explanation, " " * indent)


def _section(title: str, *paragraphs: str, hang: int = 0) -> Iterator[str]:
    if any(paragraphs):
        yield from ("", title)
    for paragraph in filter(None, paragraphs):
        yield from wrapped(paragraph, "  ", indent=2 + hang)
