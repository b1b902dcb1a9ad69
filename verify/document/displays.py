"""Cuts a display into chains of relations, across its rows, with the remarks beside them."""

import re
from dataclasses import dataclass, field

from .marks import Mark, depth_change, marks_of
from .pieces import Chain, Inline, Prose, Relation, Words
from .prose import prose_of
from .tokens import Place, Token, Tokens, spelled, typed

_OPERATOR = r"[-+/*]|\\(cdot|times|pm|cup|cap|wedge|vee|land|lor)(?![a-zA-Z])"
_CONTINUES = re.compile(rf"(\{{\}}|\\left\.|\s)*({_OPERATOR})")
_UNFINISHED = re.compile(rf"(?<![\^_])({_OPERATOR})(\{{\}}|\\right\.|\s)*$")
_SYMBOL = r"(\\[a-zA-Z]+|[a-zA-Z]|-?[\d.]+)'?([_^](\w|\{[^{}]*\}))?"
_SYMBOLS = re.compile(rf"\s*{_SYMBOL}(\s*,\s*{_SYMBOL})*\s*")
_REASON = re.compile(r"\((?:[^()]|\([^()]*\))*\\(text[a-z]*|mbox)\b(?:[^()]|\([^()]*\))*\)")
"""Words in brackets, which may stand in the column before a sign."""
_LINKS = re.compile(r"\s*(and|or|so( that)?|thus|hence|then|therefore|i\.e\.|[⇒⇔⇐])[\s,]*", re.I)
_LONGEST_ITEM = 200
"""How far ahead, in marks, the end of a list's item is looked for."""


@dataclass
class _Cell:
    """The marks between two breaks. ``after`` holds the kinds of the breaks before it."""

    after: set[str]
    marks: list[Mark] = field(default_factory=list)

    @property
    def tokens(self) -> Tokens:
        return [token for mark in self.marks if mark.kind != "column" for token in mark.tokens]

    @property
    def signs(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind == "sign"]

    @property
    def opening(self) -> str:
        """What stands before its first sign."""
        end = self.marks.index(self.signs[0]) if self.signs else len(self.marks)
        return spelled(_Cell(set(), self.marks[:end]).tokens)

    @property
    def has_own_left_side(self) -> bool:
        """Whether a term stands in the first column, and a sign opens the second."""
        kinds = [mark.kind for mark in self.marks if spelled(mark.tokens)]
        if "column" not in kinds[1:-1] or "sign" not in kinds:
            return False
        return kinds[0] == "term" and abs(kinds.index("column") - kinds.index("sign")) == 1

    @property
    def is_range(self) -> bool:
        """Whether it reads like ``x > 0`` or ``i = 1, ..., n``, or is an aside in brackets."""
        latex = spelled(self.tokens)
        if not self.signs:
            return True
        plain = spelled(self.signs[0].tokens) not in ("=", ":=") or "dots" in latex
        return plain and bool(_SYMBOLS.fullmatch(self.opening)) and len(latex) < 40


def chains_of(display: Tokens) -> list[Chain]:
    r"""The chains of a display.

    >>> from .tokens import tokenize
    >>> chain, = chains_of(tokenize(r"a &\le b \\ &\quad + c = d, \quad \forall a > 0", "a.tex"))
    >>> [relation.latex for relation in chain.relations]
    ['a \\le b + c', 'b + c = d']
    """
    builder = _Builder()
    cells = _cells(marks_of(display))
    for place, cell in enumerate(cells):
        ahead = next(
            (each for each in cells[place + 1 : place + 9] if isinstance(each, _Cell)), None
        )
        builder.add_cell(cell, ahead) if isinstance(cell, _Cell) else builder.add_mark(cell)
    builder.end_row()
    builder.end_chain()
    return builder.chains


def _cells(marks: list[Mark]) -> list[_Cell | Mark]:
    cells: list[_Cell | Mark] = []
    cell, columns, is_empty = _Cell({"row"}), 0, True
    for place, mark in enumerate(marks):
        columns = 0 if mark.kind == "row" else columns + (mark.kind == "column")
        is_further = mark.kind == "column" and columns > 1 and "column" not in cell.after
        if mark.kind in ("label", "tag"):
            cells.append(mark)
        elif mark.kind == "stop" and _within_list(cell, marks[place + 1 : place + _LONGEST_ITEM]):
            cell.marks.append(Mark("term", mark.tokens))
        elif mark.kind in ("term", "sign", "column") and (not is_further or _follows_sign(cell)):
            if is_empty and mark.kind != "column" and spelled(mark.tokens):
                cells.append(cell)
                is_empty = False
            cell.marks.append(mark)
        else:
            cell, is_empty = _Cell({mark.kind} | (cell.after if is_empty else set())), True
            cells += [mark] if mark.kind in ("row", "words") else []
    return cells


def _follows_sign(cell: _Cell) -> bool:
    last = next((mark for mark in reversed(cell.marks) if spelled(mark.tokens)), None)
    return last is not None and last.kind == "sign"


def _within_list(cell: _Cell, rest: list[Mark]) -> bool:
    """Whether a comma stands in ``a, b > 0`` or in ``i = 1, ..., n``."""
    end = next((k for k, mark in enumerate(rest) if mark.kind != "term"), len(rest))
    item = spelled(token for mark in rest[:end] for token in mark.tokens)
    if not cell.signs:
        return bool(_SYMBOLS.fullmatch(spelled(cell.tokens)) and _SYMBOLS.fullmatch(item))
    return bool(item) and (end == len(rest) or rest[end].kind != "sign")


class _Builder:
    """Joins cells into chains, in reading order."""

    def __init__(self) -> None:
        self.chains: list[Chain] = []
        self.chain = Chain()
        self.side: Tokens = []
        """The side that is being read."""
        self.lead: list[Prose] = []
        self.labels: list[str] = []
        self.in_remark = self.in_row = False
        """Whether the rest of the row is a remark, and whether the row has had a side."""

    @property
    def last(self) -> Relation | None:
        chain = self.chain if self.chain.relations or not self.chains else self.chains[-1]
        return chain.relations[-1] if chain.relations else None

    def add_mark(self, mark: Mark) -> None:
        words = "".join(piece.text for piece in mark.prose if isinstance(piece, Words))
        if mark.kind == "row":
            self.end_row()
        elif mark.kind == "label":
            self.labels.append(spelled(mark.tokens))
        elif mark.kind == "words" and not words.strip(" .,;") and len(mark.prose) <= 3:
            self._remark([piece for piece in mark.prose if not isinstance(piece, Words)])
        elif mark.kind == "tag" or (self.in_remark and not re.search("[⇒⇔⇐]", words)):
            self._remark(mark.prose)
        elif not self.in_row or _LINKS.fullmatch(words):
            self.lead += mark.prose
            self.in_remark = self.in_row = False
        else:
            self.in_remark = True
            self._remark(mark.prose)

    def add_cell(self, cell: _Cell, ahead: _Cell | None) -> None:
        latex, place = spelled(cell.tokens), cell.tokens[0].place
        if cell.signs and self.chain.relations and _is_reason(cell.opening):
            start = cell.marks.index(cell.signs[0])
            self.lead += _aside(_Cell(set(), cell.marks[:start]))
            cell = _Cell(cell.after, cell.marks[start:])
        opens_with_sign = bool(cell.signs) and not cell.opening
        last_words = self.lead[-1].text if self.lead and isinstance(self.lead[-1], Words) else ""
        if self.in_remark:
            self._remark([Inline(latex, place)])
        elif not self.in_row and _is_quantifier(cell, last_words, ahead):
            self.lead += _aside(cell)
        elif opens_with_sign or self._continues(cell):
            self._extend(cell)
        elif self.in_row and self.chain.relations and cell.is_range:
            self.in_remark = True
            self._remark([Words(" for " if cell.signs else " "), *_aside(cell)])
        elif not cell.signs and self.chain.relations and "stop" not in cell.after and not self.lead:
            doubtful = self.chain.relations[-1]
            self._extend(cell)
            if ahead and ahead.signs and not ahead.opening:
                doubtful.doubt = "a row could continue the side before it, or start a new chain"
        else:
            self.end_chain()
            self._extend(cell)

    def _continues(self, cell: _Cell) -> bool:
        side = spelled(self.side)
        if not side or _UNFINISHED.search(side):
            return not (self.chain.relations and side and cell.has_own_left_side)
        if self.lead or ("stop" in cell.after and cell.signs):
            return False
        if not self.chain.relations:
            return "stop" not in cell.after
        if cell.has_own_left_side:
            return False
        sure = not cell.signs or cell.marks[0].kind == "column" or "gap" in cell.after
        return bool(_CONTINUES.match(cell.opening)) and (sure or cell.opening[0] != "-")

    def _extend(self, cell: _Cell) -> None:
        if not self.chain.relations:
            self.chain.lead += self.lead
            self.lead = []
        if self.side and (
            _UNFINISHED.search(spelled(self.side)) and _CONTINUES.match(cell.opening)
        ):
            self._drop_repeated_operator(cell)
        self.side.append(Token(" ", cell.tokens[0].place))
        for mark in cell.marks:
            if mark.kind == "term":
                self.side += mark.tokens
            elif mark.kind == "sign":
                left, sign = self._end_side(), spelled(mark.tokens)
                remarks, self.lead = [*self.lead, *mark.prose], []
                self.chain.relations.append(Relation(left, sign, "", mark.tokens[0].place, remarks))
        self.in_row = True

    def _drop_repeated_operator(self, cell: _Cell) -> None:
        """A sign that ends a row and opens the next is meant once."""
        last = max(k for k, token in enumerate(self.side) if token.text != " ")
        if self.side[last].text != "-" and cell.opening.startswith(self.side[last].text):
            del self.side[last]
        elif self.side[last].text == "-" and self.chain.relations:
            self.chain.relations[-1].doubt = "a minus sign ends one row and a sign opens the next"

    def _end_side(self) -> str:
        latex, self.side = (
            re.sub(r"^\{\}(?![_^])|(?<![a-zA-Z_^}])\{\}$", "", spelled(self.side)),
            [],
        )
        if self.chain.relations:
            self.chain.relations[-1].right = latex
        return latex

    def _remark(self, prose: list[Prose]) -> None:
        if self.last and self.in_row:
            self.last.remarks += prose
        else:
            self.lead += prose

    def end_row(self) -> None:
        if self.chain.relations:
            self.chain.relations[-1].labels += self.labels
            self.labels = []
        self.in_remark = self.in_row = False

    def end_chain(self) -> None:
        self._end_side()
        if self.chain.relations:
            self.chains.append(self.chain)
        self.chain = Chain()


def _is_reason(latex: str) -> bool:
    return len(latex) < _LONGEST_ITEM and bool(_REASON.fullmatch(latex))


def _is_quantifier(cell: _Cell, last_words: str, ahead: _Cell | None) -> bool:
    """Whether a cell at the start of a row only says for what the relation after it holds."""
    bracketed = re.match(r"\(\s*\\(forall|exists)", spelled(cell.tokens))
    announced = re.search(r"\b(for( all| any| each| every)?|exists|if)\s*$", last_words, re.I)
    return ahead is not None and bool(bracketed or announced)


def _aside(cell: _Cell) -> list[Prose]:
    """A cell that is no part of a chain, as prose."""
    tokens = cell.tokens
    latex, place = spelled(tokens), tokens[0].place
    if re.search(r"\\text|\\mbox|ref\b|\\cite", latex):
        return prose_of(tokens)
    if found := re.fullmatch(r"\(\s*(\\forall|\\exists|\\because)?(.*)\)", latex):
        word = {r"\exists": " there exists ", r"\forall": " for all "}.get(found[1], " for ")
        return [Words(word), Inline(found[2].strip(), place)]
    return [Inline(latex, place)]


def summands(latex: str) -> list[str]:
    """A side, cut before each plus or minus that no bracket encloses.

    >>> summands("a + f(b - c)")
    ['a', '{}+ f(b - c)']
    """
    parts: list[Tokens] = [[]]
    depth, bars = 0, set[str]()
    for mark in marks_of(typed(latex, Place("", 0))):
        text = spelled(mark.tokens)
        bars ^= {text} & {"|", r"\|"} if not depth else set()
        if not (depth or bars) and text in ("+", "-") and spelled(parts[-1]):
            parts.append(typed("{}", Place("", 0)))
        if mark.kind in ("term", "sign", "stop"):
            depth += depth_change(mark.tokens)
            parts[-1] += mark.tokens
        elif mark.kind == "words":
            return [latex]
    return [spelled(part) for part in parts]
