"""The page of ``check --report``: the paper's proofs, typeset, with each relation marked."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from ..base.files import dump_json, write_files
from ..document.displays import summands
from ..document.pieces import Block, Display, Inline, Piece, Reference, Relation, Words
from ..steps.result import CheckedStep, PaperResult
from .latex_maths import typeset_latex
from .pages import render

_MARKS = {"proved": "●", "suspect": "✕", "assumed": "○", "unknown": "?", "unread": "–"}
_MEANINGS = {
    "proved": "follow from their context",
    "suspect": "fail at values that meet their context",
    "assumed": "bring in something new",
    "unknown": "were read, and not settled",
    "unread": "could not be read",
}


@dataclass(frozen=True)
class _Row:
    """One relation of a display. Only the first of a chain shows its left side."""

    lead: Markup
    left: Markup
    right: Markup
    remark: Markup
    step: CheckedStep | None
    anchor: str


def write_paper_report(result: PaperResult, folder: str | os.PathLike[str]) -> Path:
    """Write a page, and beside it the steps as JSON. Returns the page's path."""
    setter = _Setter(result)
    proofs = [
        (block, steps)
        for block in result.document.body.blocks()
        if (steps := setter.steps_of(block))
    ]
    html = render(
        "paper.html",
        result=result,
        name=Path(result.path).name,
        proofs=proofs,
        setter=setter,
        marks=_MARKS,
        meanings=_MEANINGS,
        typeset=typeset_latex,
    )
    page = Path(folder, "index.html")
    write_files({page: html, page.with_name("check.json"): dump_json(result.as_dict())})
    return page


class _Setter:
    def __init__(self, result: PaperResult) -> None:
        self.steps = {step.relation: step for step in result.steps}
        self.anchors = {step.relation: f"step-{k}" for k, step in enumerate(result.steps, 1)}
        self.names: Mapping[str, str] = result.document.names

    def steps_of(self, block: Block) -> list[CheckedStep]:
        displays = (piece for piece in block.pieces if isinstance(piece, Display))
        return [self.steps[r] for each in displays for r in each.relations if r in self.steps]

    def parts(self, block: Block) -> Iterator[Markup | list[_Row]]:
        """Its paragraphs, and the rows of its displays."""
        run: list[Piece] = []
        for piece in [*block.pieces, None]:
            if piece is not None and not isinstance(piece, Display):
                run.append(piece)
                continue
            yield from (line for line in self.prose(run).split("\n") if line.strip())
            run = []
            if piece is not None:
                yield self._rows(piece)

    def prose(self, pieces: Iterable[Piece]) -> Markup:
        return Markup("").join(map(self._piece, pieces))

    def _piece(self, piece: Piece) -> str:
        match piece:
            case Words(text):
                return re.sub("``|''", '"', text).replace("§", "").replace("---", "—")
            case Inline(latex):
                return typeset_latex(latex)
            case Reference(label) if label in self.names:
                return self.names[label].rpartition(" ")[2]
            case Reference(label):
                return f"({label})" if label else "[citation]"
            case Block(kind, title) if kind != "proof":
                return f"\n[{title}]\n"
        return ""

    def _rows(self, display: Display) -> list[_Row]:
        nothing = Markup("")
        rows = [
            self._row(relation, self.prose(chain.lead) if not place else nothing, not place)
            for chain in display.chains
            for place, relation in enumerate(chain.relations)
        ]
        return rows or [_Row(nothing, nothing, _side(display.latex), nothing, None, "")]

    def _row(self, relation: Relation, lead: Markup, is_first: bool) -> _Row:
        left = _side(relation.left) if is_first else Markup("")
        right = _side(f"{{}}{relation.sign} {relation.right}")
        step, anchor = self.steps.get(relation), self.anchors.get(relation, "")
        return _Row(lead, left, right, self.prose(relation.remarks), step, anchor)


def _side(latex: str) -> Markup:
    """A side in pieces, between which a line may break."""
    return Markup("<wbr>").join(typeset_latex(part, large=True) for part in summands(latex))
