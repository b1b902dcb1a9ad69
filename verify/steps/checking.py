"""The way in: reads a paper, has its steps judged, and words what was found."""

import math
import os
import re
from collections.abc import Iterable
from pathlib import Path

from ...algorithms.errors import InputError, bad, whole
from ..base.workers import Progress, default_jobs
from ..document.outline import read_document
from ..document.pieces import Block, Comment, Document
from ..language.paper.formulas import Formulas
from .context import Step, steps_of
from .deciding import Finding
from .facts import Fact, PaperReader, formulas_of
from .instances import letters_of
from .interpreting import looks_inside
from .result import CheckedStep, Given, PaperResult
from .running import findings

MAX_STEPS = 5000
"""The most steps of one paper."""

_LONGEST_LINE = 160


def check_paper(
    path: str | os.PathLike[str],
    *,
    given: str | Iterable[str] = (),
    only: str | Iterable[str] = (),
    time_limit: float = 10,
    jobs: int | None = None,
    root: str | os.PathLike[str] | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> PaperResult:
    """Check each relation of each display in the proofs of a LaTeX paper.

    ``given`` are conditions for the whole paper. ``only`` names the statements, proofs or
    equations to check, by their labels. ``time_limit`` is the most seconds for one step. Files are
    read from the main file's folder, and from ``root``. A paper with no step raises `InputError`.
    """
    if isinstance(time_limit, bool) or not isinstance(time_limit, int | float):
        raise bad("time limit", time_limit, "a number of seconds")
    if not 0 < time_limit < math.inf:
        raise bad("time limit", time_limit, "a positive, finite number of seconds")
    jobs = default_jobs() if jobs is None else whole("jobs", jobs, least=1)
    if root is not None and not os.path.isdir(root):
        raise bad("root", os.fspath(root), "a folder")
    top = Path(root) if root else None
    document = read_document(Path(path), root=top, encoding=encoding, formulas=_listed(given))
    formulas, steps = read_steps(document)
    if not steps:
        why = "; ".join(document.warnings[:3]) or "a step is a relation in a display in a proof"
        raise InputError(f"{os.fspath(path)} has no step to check: {why}")
    chosen = _chosen(steps, _listed(only), document)
    found = findings(chosen, jobs, time_limit, progress)
    suspects = {number for number, (finding, _) in found.items() if finding.status == "suspect"}
    checked = (_checked(step, *found[step.number], suspects, formulas, document) for step in chosen)
    return PaperResult(
        os.fspath(path),
        tuple(checked),
        (*document.warnings, *_idle_comments(document, steps)),
        document,
    )


def read_steps(document: Document) -> tuple[Formulas, list[Step]]:
    """The reader of a paper's formulas, and its steps with their context."""
    proofs = (block for block in document.body.blocks() if block.kind == "proof")
    size = sum(len(getattr(piece, "relations", ())) for proof in proofs for piece in proof.pieces)
    if size > MAX_STEPS:
        raise InputError(f"the paper has {size:,} steps; the limit is {MAX_STEPS:,}")
    formulas = formulas_of(document.body)
    steps, twins = (
        steps_of(document, PaperReader(formulas, interpreted=interpreted))
        for interpreted in (False, True)
    )
    for step, twin in zip(steps, twins, strict=True):
        if looks_inside(twin.reading, step.reading):
            step.interpreted = twin
    return formulas, steps


def _idle_comments(document: Document, steps: list[Step]) -> list[str]:
    places = {step.relation.place for step in steps}
    pieces = (piece for block in document.body.blocks() for piece in block.pieces)
    return [
        f"{piece.place}: there is no step to accept on this line; put the comment beside the sign"
        for piece in pieces
        if isinstance(piece, Comment)
        and piece.text.startswith("accept")
        and piece.place not in places
    ]


def _listed(value: str | Iterable[str]) -> list[str]:
    return [value] if isinstance(value, str) else [str(each) for each in value]


def _chosen(steps: list[Step], only: list[str], document: Document) -> list[Step]:
    def names(step: Step) -> list[str]:
        blocks: list[Block] = [step.proof, *filter(None, [step.proof.statement])]
        own = (name for block in blocks for name in (*block.labels, block.title))
        return [*own, *step.relation.labels]

    known = {name for step in steps for name in names(step)}
    for label in only:
        if label not in known:
            some = ", ".join(sorted(known & document.names.keys())[:8]) or "it has none"
            raise bad("only", label, f"the label of a statement whose proof has steps ({some})")
    return [step for step in steps if not only or set(only) & set(names(step))]


def _checked(
    step: Step,
    finding: Finding,
    seconds: float,
    suspects: set[int],
    formulas: Formulas,
    document: Document,
) -> CheckedStep:
    show, place = formulas.show, step.relation.place

    def given(fact: Fact) -> Given:
        return Given(show(str(fact.term)), *(fact.place or (None, None)))

    reading = finding.reading or (None if isinstance(step.reading, str) else step.reading)
    facts = sorted(finding.given, key=lambda fact: fact.place or ("", 0))
    is_proved = finding.status == "proved"
    rests_on = tuple(given(fact) for fact in facts if is_proved and fact.step in suspects)
    reason = finding.reason.format(show(finding.about)) if finding.about else finding.reason
    if finding.status == "assumed" and (line := _unread_about(finding.about, step)):
        reason += f"; what {line} says of it could not be read"
    if rests_on:
        places = dict.fromkeys(each.where(place.file) for each in rests_on)
        reason = f"it rests on the suspect step at {', '.join(places)}"
    readings = list(filter(None, [reading, *(fact.reading for fact in facts)]))
    if is_proved:
        granted = dict.fromkeys(note for each in readings for note in each.granted)
        reason = "; ".join(filter(None, [reason, *granted]))
    names = frozenset(reading.opaque if reading else ()).union(*(fact.names for fact in facts))
    opaque = {o.shown: o.latex for r in readings for o in r.opaque.values() if o.name in names}
    values = {show(name): value for name, value in finding.witness.items()}
    return CheckedStep(
        *place,
        _source(step, document),
        step.proof.title,
        finding.status,
        reading.shown if reading else None,
        reason,
        tuple(dict.fromkeys(map(given, facts))),
        tuple(show(str(term)) for term in finding.needs),
        opaque,
        values if finding.status == "suspect" else None,
        rests_on,
        finding.doubts,
        seconds,
        step.relation,
    )


def _unread_about(name: str, step: Step) -> str:
    """The place of the last relation that opens with this letter and was not read, if any."""
    unread = (f for f in step.facts if f.term is None and re.search(r"[=<>]|\\[lg]e", f.latex))
    places = [fact.place for fact in unread if fact.place and name in letters_of(fact.latex)]
    return Given("", *places[-1]).where(step.relation.place.file) if places else ""


def _source(step: Step, document: Document) -> str:
    """The line of its sign without comment and alignment. If that says little, the step."""
    file, number = step.relation.place
    line = re.sub(r"(?<!\\)((?:\\\\)*)%.*", r"\1", document.lines[file][number - 1])
    line = " ".join(line.split()).removesuffix(r"\\").strip(" &")
    is_sign_alone = re.fullmatch(r"\\(overset|stackrel)\{.*\}\{[^{}]*\}|\\?\w*|[=<>]", line)
    return step.relation.latex if is_sign_alone or len(line) > _LONGEST_LINE else line
