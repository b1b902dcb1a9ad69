"""Finds a paper's statements and proofs, and which statement each proof belongs to."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ...algorithms.errors import InputError
from .displays import chains_of
from .expansion import Expansion, Theorem
from .pieces import Block, Comment, Display, Document, Inline, Prose, Reference, Words
from .prose import bare, joined, prose_at, prose_of
from .sources import Sources
from .tokens import Place, Stream, Token, Tokens, spelled

MAX_DEPTH = 50
"""The most statements and proofs that may stand within each other."""

_DISPLAY = re.compile(
    r"(equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|IEEEeqnarray|dmath"
    r"|empheq)\*?"
)
_PROOF = re.compile(r".*proof.*|pf|prf|IEEEproof", re.IGNORECASE)
_STATEMENT = re.compile(r"theorem|thm|lemma|lem|proposition|prop|corollary|cor|claim|fact", re.I)
_SETTING = re.compile(
    r"assum|defin|defn|condition|hypothes|notation|setting|algorithm", re.IGNORECASE
)
_REMARK = re.compile(r"remark|example|exercise|problem|question|note|abstract", re.I)
_LEVELS = ("chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_EMPHASIS = (r"\textbf", r"\textit", r"\emph", r"\textsc", r"\bf", r"\it", r"\em", r"\bfseries")
_PROOF_TITLE = re.compile(r"\bproofs?\b( sketch)?( of\b| for\b|\W*$)", re.IGNORECASE)
_END_OF_PROOF = re.compile(r"\\(qed|qedsymbol|QED|Box|square|blacksquare|endproof)\b")


def read_document(
    main: Path,
    *,
    root: Path | None = None,
    encoding: str | None = None,
    formulas: Sequence[str] = (),
) -> Document:
    """The paper whose main file this is. Files are read from its folder, and from ``root``.

    ``formulas`` are expanded with its macros too.
    """
    if not os.path.isfile(main):
        cause = "it is a folder; name the main file" if os.path.isdir(main) else "no such file"
        raise InputError(f"cannot read {main}: {cause}")
    sources = Sources(main, root, encoding)
    expansion = Expansion(main, sources, formulas)
    outline = _Outline(expansion, Place(main.name, 1))
    for block in outline.body.blocks():
        block.pieces = joined(block.pieces)
    for proof, title in outline.titles.items():
        outline.settle(proof, title)
    names = {label: block.title for label, block in outline.labelled.items()}
    return Document(outline.body, names, sources.lines, expansion.warnings, expansion.formulas)


class _Outline:
    def __init__(self, expansion: Expansion, start: Place) -> None:
        self.stream, self.theorems = Stream(expansion.tokens), expansion.theorems
        self.body = Block("body", "", start)
        self.open: list[tuple[Block, str | int]] = [(self.body, "")]
        """Each open block, with its environment or the level of the heading that began it."""
        self.titles: dict[Block, list[Prose]] = {}
        self.labelled: dict[str, Block] = {}
        self.restated: dict[str, Block] = {}
        self.counters: Counter[str] = Counter()
        self.latest: Block | None = None
        while self.stream:
            self._read(self.stream.take())

    @property
    def block(self) -> Block:
        return self.open[-1][0]

    def _read(self, token: Token) -> None:
        text, stream = token.text, self.stream
        if token.is_comment:
            self.block.pieces.append(Comment(text[1:], token.place))
        elif text == r"\begin":
            self._begin(stream.name(), token)
        elif text == r"\end":
            self._end(stream.name())
        elif text == r"\[":
            self._display(self._until_closed(r"\]"), token)
        elif text == "$" and stream and stream.stack[-1].text == "$":
            stream.take()
            self._display(self._until_closed("$"), token)
            stream.accept("$")
        elif text == r"\label":
            self._label(stream.name())
        elif text == r"\ProofOf" and self.block in self.titles:
            self.titles[self.block] = [Reference(stream.name())]
        elif text[1:] in _LEVELS:
            self._heading(token)
        elif text == r"\item":
            self.block.pieces += [Words("\n• "), *prose_of(stream.optional() or []), Words(" ")]
        elif text in self.restated:
            self.latest = self.restated[text]
        elif text == r"\proof" or (text in _EMPHASIS and self._says_proof()):
            self._proof(
                prose_of(stream.until("}")) if text != r"\proof" else [], token, len(_LEVELS)
            )
        else:
            pieces = (
                list(prose_at(token, stream)) if len(text) > 1 or text in "${}~" else [Words(text)]
            )
            self.block.pieces += pieces
            last = pieces[0].latex if pieces and isinstance(pieces[0], Inline) else text
            if self.open[-1][1] == len(_LEVELS) and _END_OF_PROOF.search(last):
                self.open.pop()

    def _says_proof(self) -> bool:
        """Whether an emphasised "Proof" opens a proof that has no environment."""
        ahead = spelled(self.stream.stack[:-12:-1])
        if self.block.kind == "proof" and isinstance(self.open[-1][1], str):
            return False
        if not re.match(r"\{?\s*Proof\b", ahead):
            return False
        self.stream.accept("{")
        return True

    def _until_closed(self, closing: str) -> Tokens:
        """A display that is never closed ends with its paragraph."""
        inside: Tokens = []
        depth = 0
        while self.stream and self.stream.stack[-1].text != r"\par":
            token = self.stream.take()
            if token.text == closing and (depth <= 0 or closing != "$"):
                break
            if token.text == r"\end" and _PROOF.fullmatch(self._name_ahead()):
                self.stream.put_back([token])
                break
            depth += (token.text == "{") - (token.text == "}")
            inside.append(token)
        return inside

    def _name_ahead(self) -> str:
        return spelled(self.stream.stack[-2:-40:-1]).partition("}")[0]

    def _begin(self, name: str, token: Token) -> None:
        if name == "document" and len(self.open) == 1 and len(self.body.blocks()) == 1:
            self.body.pieces = [piece for piece in self.body.pieces if isinstance(piece, Comment)]
        elif _DISPLAY.fullmatch(name):
            if name.startswith(("alignat", "IEEE", "empheq")):
                self.stream.optional(), self.stream.argument()
            self._display(self._display_body(name), token)
        elif name.rstrip("*") == "restatable":
            self.stream.optional()
            self._statement(self.stream.name(), name, token)
            self.restated["\\" + self.stream.name()] = self.block
        elif _PROOF.fullmatch(name):
            title = self.stream.optional() or []
            if self.stream.stack[-1:] and self.stream.stack[-1].text == "{" and name != "proof":
                title += self.stream.argument()
            self._proof(prose_of(title), token, name)
        elif name in self.theorems or any(
            kind.match(name) for kind in (_STATEMENT, _SETTING, _REMARK)
        ):
            latest, in_proof = self.latest, self.block.kind == "proof"
            self._statement(name, name, token)
            if r"\cite" in spelled(self.stream.optional() or []) and in_proof:
                self.latest = latest  # it is quoted for use, and the proof goes on
        elif name in ("itemize", "enumerate", "description"):
            self.stream.optional()

    def _display_body(self, name: str) -> Tokens:
        """One that is never closed ends with its proof."""
        inside: Tokens = []
        while self.stream:
            token = self.stream.take()
            ended = self._name_ahead() if token.text == r"\end" else ""
            if ended == name or _DISPLAY.fullmatch(ended) or (ended and ended == self.open[-1][1]):
                self.stream.put_back([token])
                break
            inside.append(token)
        return inside

    def _end(self, name: str) -> None:
        if any(opener == name for _, opener in self.open[1:]):
            while self.open.pop()[1] != name:
                pass
        if name in ("itemize", "enumerate", "description"):
            self.block.pieces.append(Words("\n"))

    def _enter(self, block: Block, opener: str | int) -> None:
        if self.open[-1][1] == len(_LEVELS):
            self.open.pop()
        if len(self.open) > MAX_DEPTH:
            raise InputError(f"{block.place}: over {MAX_DEPTH} environments are open, the limit")
        self.block.pieces.append(block)
        self.open.append((block, opener))

    def _statement(self, kind: str, environment: str, token: Token) -> None:
        theorem = self.theorems.get(kind, Theorem(kind.rstrip("*").capitalize(), kind, ""))
        within = self.theorems.get(theorem.counter, theorem).within
        prefix = f"{self.counters[within]}." if within in _LEVELS else ""
        self.counters[prefix + theorem.counter] += 1
        name = re.sub(r"\\[a-z]+|[{}]", "", theorem.title).strip() or kind.capitalize()
        block = Block(
            "statement", f"{name} {prefix}{self.counters[prefix + theorem.counter]}", token.place
        )
        if _SETTING.match(name):
            block.kind = "setting"
        elif _REMARK.match(name):
            block.kind = "remark"
        self._enter(block, environment)
        is_proved = any(proof.statement is self.latest for proof in self.titles)
        self.latest = block if block.kind == "statement" or is_proved else self.latest

    def _proof(self, title: list[Prose], token: Token, opener: str | int) -> None:
        proof = Block("proof", "", token.place)
        around = next((b for b, _ in reversed(self.open) if b.kind != "body"), None)
        inner = around.blocks()[1:] if around else []
        unproved = set(inner) - {block.statement for block in inner}
        if around and around.kind == "proof" and self.latest not in unproved:
            self.titles[proof], proof.statement = title or self.titles[around], around.statement
        else:
            self.titles[proof], proof.statement = title, self.latest
        self._enter(proof, opener)

    def _heading(self, token: Token) -> None:
        level, numbered = _LEVELS.index(token.text[1:]), not self.stream.accept("*")
        self.counters[token.text[1:]] += numbered
        self.stream.optional()
        title = prose_of(self.stream.argument())
        while isinstance(opener := self.open[-1][1], int) and opener >= level:
            self.open.pop()
        words = "".join(piece.text if isinstance(piece, Words) else "X" for piece in title)
        names_one = any(isinstance(piece, Reference) for piece in title) or level > 3
        if _PROOF_TITLE.search(words) and (names_one or re.search(r"(?i)proof of", words)):
            self._proof(title, token, level)
        else:
            self.block.pieces += [Words("\n" + "§" * max(2 - level, 0)), *title, Words(".\n")]

    def _label(self, label: str) -> None:
        self.block.labels.append(label)
        if self.block.kind not in ("body", "proof"):
            self.labelled[label] = self.block

    def _display(self, tokens: Tokens, token: Token) -> None:
        self.block.pieces += [Comment(t.text[1:], t.place) for t in tokens if t.is_comment]
        self.block.pieces.append(Display(spelled(bare(tokens)), token.place, chains_of(tokens)))

    def settle(self, proof: Block, title: list[Prose]) -> None:
        """Give a proof the statement that its title names, now that all labels are known."""
        words = "".join(piece.text for piece in title if isinstance(piece, Words))
        labels = [piece.label for piece in title if isinstance(piece, Reference) and piece.label]
        named = [self.labelled[label] for label in labels if label in self.labelled]
        blocks = (block for block in self.body.blocks() if block.kind == "statement")
        named += [b for b in blocks if re.search(rf"{re.escape(b.title)}(?![.]?\d)", words)]
        if named:
            proof.statement = named[0]
        elif labels or re.search(r"(?i)\b(theorem|lemma|proposition|corollary)\b", words):
            proof.statement = None
        proof.title = f"the proof of {proof.statement.title}" if proof.statement else "a proof"
