"""The proof check and its errata as Markdown, to be read on GitHub."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...base.text import markdown, visible
from ...evidence.verdicts import HOLDING, Step
from ...kernel.decisions import Witness
from ...suite.glossary import GRADES, KINDS, STANDINGS, STATUS_MEANINGS
from ...suite.results import ClaimResult, SuiteResult, label
from ...suite.theorems import by_standing
from ...suite.witness_tables import grids
from ..figures import Figure
from ..mathml import formulas_in
from ..pages import MARKS
from . import details, outline, summary
from .coq_key import KEY

REPORT, ERRATA = "report.md", "errata.md"


def report_markdown(result: SuiteResult, figures: Sequence[Figure]) -> str:
    """Every claim, in the works' order."""
    return "\n\n".join(filter(None, _report(result, figures))) + "\n"


def errata_markdown(result: SuiteResult) -> str:
    """The refuted statements, by what they break."""
    return "\n\n".join(filter(None, _errata(result))) + "\n"


def _report(result: SuiteResult, figures: Sequence[Figure]) -> Iterator[str]:
    chapters, errata = outline.chapters(result), outline.errata(result)
    yield "# Proof check"
    yield f"**{summary.headline(result)}** {markdown(summary.extent(result))}".strip()
    if surprises := [claim for claim in result.claims if not claim.ok]:
        yield "## Not as expected"
        yield _table(
            ("Claim", "Verdict", "What happened"),
            [
                (_link(c.id, result), _verdict(c, result), markdown(details.surprise(c)))
                for c in surprises
            ],
        )
    yield from _theorems(chapters, result)
    yield "## Claims"
    yield summary.overview(result, errata)
    counts = result.standings.items()
    yield _table(
        ("Verdict", "Claims", "Meaning"),
        [(f"{MARKS[v]} {v}", f"{count:,}", summary.meaning(v, result)) for v, count in counts],
    )
    if errata:
        yield f"The [errata]({ERRATA}) explain these refutations, each with its witness:"
        yield _table(
            ("Grade", "Where", "Claim"),
            [
                (GRADES[grade][0], markdown(str(c.source or "")), _link(c.id, result))
                for grade, claims in errata.items()
                for c in claims
            ],
        )
    for chapter in chapters:
        yield f"## {markdown(chapter.name)}"
        yield chapter.title and f"*{markdown(chapter.title)}*"
        for section in chapter.sections:
            yield from _opening(section, result)
            for claim in section.claims:
                yield from _claim(claim, result, figures)
    if any(step.kind == "theorem in Coq" for claim in result.claims for step in claim.steps):
        yield "## Key to Coq's notation"
        yield "\n".join(f"- {_code(words)}: {markdown(text)}" for words, text in KEY.items())
    yield from _trusted_base(result)
    yield "## Reproducing it"
    yield _block(summary.report_command(result), "sh")
    yield _facts(_escaped(summary.settings(result)))


def _theorems(chapters: Sequence[outline.Chapter], result: SuiteResult) -> Iterator[str]:
    if not (standings := by_standing(result.theorems)):
        return
    yield "## Theorems"
    yield "\n".join(
        f"- **{MARKS[name]} {len(group)} {STANDINGS[name]}:** {STATUS_MEANINGS[name]}"
        for name, group in standings.items()
    )
    for chapter in chapters:
        rows = [
            (
                f"[{markdown(section.name)}](#{section.anchor})",
                markdown(section.item.topic),
                f"{MARKS[section.theorem.standing]} {STANDINGS[section.theorem.standing]}"
                + f" ({markdown(section.theorem.scope)})" * section.theorem.limited,
            )
            for section in chapter.sections
            if section.item and section.theorem
        ]
        yield _table((markdown(chapter.name), "On", "Status"), rows) if rows else ""


def _opening(section: outline.Section, result: SuiteResult) -> Iterator[str]:
    item, theorem = section.item, section.theorem
    if item is None:
        yield section.name and _heading(3, section.anchor, markdown(section.name))
        return
    yield _heading(
        3, section.anchor, markdown(f"{item.source.section} {section.name}: {item.topic}")
    )
    yield _paragraph(item.statement)
    yield _block(item.formula.replace("; ", "\n"), "text")
    facts = {"Status": summary.NO_STATUS}
    if theorem:
        status, whole = theorem.standing, theorem.status == "whole"
        facts = {
            "Status": f"{MARKS[status]} {STANDINGS[status]} ({STATUS_MEANINGS[status]})",
            "Scope": markdown(theorem.scope) if whole else "",
            "Left to prove": "" if whole else markdown(theorem.unproved),
            "Stated by": ", ".join(_judged(id, result) for id in theorem.deciding),
        }
    facts["Repairs"] = " ".join(
        f"{markdown(repair.change)} ({_link(repair.erratum, result)})" for repair in item.repairs
    )
    yield _facts({**facts, "Errata": ", ".join(_link(c.id, result) for c in section.errata)})


def _claim(claim: ClaimResult, result: SuiteResult, figures: Sequence[Figure]) -> Iterator[str]:
    yield _heading(
        4, outline.claim_anchor(claim.id), f"{markdown(claim.id)} · {_verdict(claim, result)}"
    )
    yield "" if claim.ok else f"> **Not as expected.** {markdown(details.surprise(claim))}"
    yield f"**{details.refutation(claim)}:** " * (claim.verdict == "refuted") + _paragraph(
        claim.statement
    )
    assumed = (
        f"{heading} ({', '.join(markdown(a.name) for a in group)})"
        for heading, group in details.assumed_by_kind(claim.assumes).items()
    )
    facts = {"Scope": markdown(claim.scope)}
    if claim.erratum and claim.verdict == "refuted":
        page = f"{ERRATA}#{outline.claim_anchor(claim.id)}"
        facts[f"[{GRADES[claim.erratum.grade][0]}]({page})"] = markdown(claim.erratum.consequence)
    yield _facts({**facts, "Assumes": "; ".join(assumed), "Note": markdown(claim.note)})
    yield from _witness(claim.witness)
    for figure in figures:
        if figure.claim == claim.id:
            yield f"![{figure.title}]({figure.path})"
            yield f"**{figure.title}.** {markdown(figure.caption)}"
    yield f"<details><summary>Evidence: {details.evidence(claim)}</summary>"
    for number, step in enumerate(claim.steps, 1):
        yield from _step(number, step, claim, result)
        yield from _witness(step.witness if step.witness != claim.witness else None)
    control = "none" if claim.verdict in HOLDING else ""
    if claim.control:
        control = f"{markdown(claim.control.change)} ({claim.control.verdict})"
    yield "**The claim as a whole**"
    yield _facts(
        {
            "Uses": ", ".join(_judged(id, result) for id in claim.uses),
            "Control": control,
            **_escaped(details.solvers(claim)),
            "Rerun": _code(summary.claim_command(claim, result)),
        }
    )
    yield "</details>"


def _step(number: int, step: Step, claim: ClaimResult, result: SuiteResult) -> Iterator[str]:
    title = markdown(": ".join(filter(None, [details.STEPS[step.kind], step.title])))
    yield f"**Step {number}.** {title} ({markdown(label(step.verdict, step.assumes))})"
    lines = [
        step.goal,
        *(f"  given {given}" for given in step.given),
        *(f"  where {name} = {meaning}" for name, meaning in step.where.items()),
    ]
    yield _block("\n".join(filter(None, lines)), "text")
    yield _block(step.code, "coq" if step.kind == "theorem in Coq" else "python")
    yield _facts(_escaped(details.step_facts(step, claim, result)))


def _trusted_base(result: SuiteResult) -> Iterator[str]:
    yield "## Trusted base"
    yield summary.TRUSTED
    assumptions, known = outline.assumptions(result), _known(result)
    for kind, (name, meaning) in KINDS.items():
        lines = [
            f"- {_paragraph(a.name)}: {(_code if formulas_in(a.text) else markdown)(a.text)}  \n"
            + "  \n".join(
                f"  {heading}: {', '.join(_link(id, result) for id in group)}"
                for heading, group in outline.users(a, ids, known).items()
            )
            for a, ids in assumptions.items()
            if a.kind == kind
        ]
        if lines:
            yield from (f"### {name.capitalize()}s", meaning, "\n".join(lines))
    yield "" if assumptions else "No claim of this run assumes anything further."


def _errata(result: SuiteResult) -> Iterator[str]:
    errata, users = outline.errata(result), outline.used_by(result)
    yield "# Errata"
    yield summary.ERRATA_PREFACE if errata else "This run refuted no claim."
    yield f"The [proof check]({REPORT}) holds every claim and its evidence."
    for grade, claims in errata.items():
        title, meaning = GRADES[grade]
        yield from (f"## {title}", meaning)
        for claim in claims:
            erratum, repair = claim.erratum, outline.repair_of(claim, _known(result))
            printed = {details.printed_heading(grade): erratum.printed} if erratum else {}
            yield _heading(
                3, outline.claim_anchor(claim.id), markdown(str(claim.source or claim.id))
            )
            yield _facts(
                {
                    **_escaped(printed),
                    "Refuted": f"{markdown(claim.statement)} ({_link(claim.id, result, REPORT)})",
                    "Consequence": markdown(erratum.consequence) if erratum else "",
                    "Repair": repair and _judged(repair, result, REPORT),
                    "Outcome": markdown(summary.outcome(claim, result.theorems)),
                    "Used by": ", ".join(
                        _link(id, result, REPORT) for id in users.get(claim.id, ())
                    ),
                    "Rerun": _code(summary.claim_command(claim, result)),
                }
            )
            yield from _witness(claim.witness)


def _witness(witness: Witness | None) -> Iterator[str]:
    if witness is None:
        return
    for grid in grids(witness).values():
        yield _table(grid.head, [list(map(markdown, row)) for row in grid.rows])
    if cells := details.witness_cells(witness).items():
        yield _table(("Witness", "Value"), [(markdown(k), markdown(v)) for k, v in cells])
    yield _paragraph(witness.explanation)


def _verdict(claim: ClaimResult, result: SuiteResult) -> str:
    return f"{MARKS[claim.standing]} {markdown(details.verdict(claim, _known(result)))}"


def _known(result: SuiteResult) -> dict[str, ClaimResult]:
    return {claim.id: claim for claim in result.claims}


def _link(id: str, result: SuiteResult, page: str = "") -> str:
    if any(claim.id == id for claim in result.claims):
        return f"[{markdown(id)}]({page}#{outline.claim_anchor(id)})"
    return markdown(id)


def _judged(id: str, result: SuiteResult, page: str = "") -> str:
    labels = (f" ({markdown(claim.label)})" for claim in result.claims if claim.id == id)
    return _link(id, result, page) + next(labels, "")


def _heading(level: int, anchor: str, text: str) -> str:
    return f'{"#" * level} <a id="{anchor}"></a>{text}'


def _paragraph(text: str) -> str:
    """Text that does not open a list or draw a rule, whatever it starts with."""
    return re.sub(r"^(?:(\d+)(?=[.)])|(?=[-+]))", r"\1\\", markdown(text))


def _escaped(facts: Mapping[str, str]) -> dict[str, str]:
    return {name: markdown(text) for name, text in facts.items()}


def _facts(facts: Mapping[str, str]) -> str:
    return "\n".join(f"- **{name}:** {text}" for name, text in facts.items() if text)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _fence(text: str, least: int) -> str:
    """More backticks than the text holds in a row."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    fence = _fence(text, 1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{' '.join(visible(text).splitlines())}{padding}{fence}"


def _block(text: str, language: str) -> str:
    return text and f"{_fence(text, 3)}{language}\n{visible(text)}\n{_fence(text, 3)}"
