"""Cuts out of Coq sources the definitions that a statement uses, for a reader.

Which definition a name means is Coq's word: it is read from the .glob file that Coq writes.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

_COMMENT_OR_STOP = re.compile(rb'\(\*|\*\)|"[^"]*"|(?<!\.)\.(?:\.\.)?(?=\s|$)')
_COMMAND = re.compile(r"[\s*+{}-]*(?:\S+ *: *\{\s*)?(?:Local\s+)?([A-Z]\w*|#)")
_DEFINING = {"Definition", "Fixpoint", "Inductive", "Variant", "Record"}
_WITHOUT_EFFECT = {
    *("From", "Require", "Import", "Export", "Open", "Close", "Ltac", "Hint"),
    *("Theorem", "Lemma", "Corollary", "Fact", "Remark", "Proposition", "Example", "Goal"),
    *("Proof", "Qed", "Admitted", "Abort", "Axiom", "Parameter"),
    *("Check", "Compute", "Eval", "Print", "Search", "About", "Locate"),
}
"""Commands after which a definition still means what it says."""


@dataclass(frozen=True)
class Sentence:
    """One command of a source."""

    written: str
    """With the comment that stands directly above it."""
    bare: str
    """Without any comment."""
    defines: tuple[str, ...]
    uses: tuple[str, ...]
    """Both are full names."""


def sentences_of(source: Path) -> list[Sentence]:
    """The sentences of a compiled source."""
    text = source.read_bytes().removeprefix(b"\xef\xbb\xbf")
    names = sorted(_names(source.with_suffix(".glob")), reverse=True)
    sentences = []
    for start, end, bare in _spans(text):
        inside = []
        while names and names[-1][0] < end:
            inside.append(names.pop())
        sentences.append(
            Sentence(
                text[start:end].decode(errors="replace").replace("\r\n", "\n").strip(),
                bare.decode(errors="replace").strip(),
                defines=tuple(name for _, is_use, name in inside if not is_use),
                uses=tuple(name for _, is_use, name in inside if is_use),
            )
        )
    return sentences


def sentences_used(names: Iterable[str], defined: Mapping[str, Sentence]) -> list[Sentence]:
    """Those that define these names, and all that they use in turn, the outermost first."""
    found: dict[Sentence, None] = {}
    waiting = list(names)[::-1]
    while waiting:
        sentence = defined.get(waiting.pop())
        if sentence and sentence not in found:
            found[sentence] = None
            waiting += reversed(sentence.uses)
    return list(found)


def says_all(sentence: Sentence) -> bool:
    """Whether it hides nothing from a reader, as a notation, a section or a coercion may."""
    command = _COMMAND.match(sentence.bare)
    if command and command[1] in _DEFINING:
        return ":=" in sentence.bare and not re.search(r":>|ltac|\bwhere\b", sentence.bare)
    return not command or command[1] in _WITHOUT_EFFECT  # a tactic starts in lower case


def _names(glob: Path) -> Iterator[tuple[int, bool, str]]:
    """For each name: the byte at which it stands, whether that is a use of it, and it in full."""
    module = ""
    for line in glob.read_text("utf-8", errors="replace").splitlines():
        if line.startswith("F"):
            module = line[1:]
        elif used := re.fullmatch(r"R(\d+):\d+ (\S+) (\S+) (\S+) (?!lib|mod|sec)\S+", line):
            yield int(used[1]), True, _full(used[2], used[3], used[4])
        elif defined := re.fullmatch(r"(?!binder|mod|sec)[a-z]+ (\d+):\d+ (\S+) (\S+)", line):
            yield int(defined[1]), False, _full(module, defined[2], defined[3])


def _full(*parts: str) -> str:
    return ".".join(part for part in parts if part != "<>")


def _spans(source: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Where each sentence starts, with the comment above it; where it ends; and its bare text."""
    depth = start = resumed = 0
    bare = b""
    for mark in _COMMENT_OR_STOP.finditer(source):
        if mark[0] == b"(*":
            if depth == 0:
                bare += source[resumed : mark.start()] + b" "
                start = start if bare.strip() else mark.start()
            depth += 1
        elif mark[0] == b"*)" and depth:
            depth, resumed = depth - 1, mark.end()
        elif mark[0].startswith(b".") and depth == 0:
            yield start, mark.end(), bare + source[resumed : mark.end()]
            start = resumed = mark.end()
            bare = b""
