"""What the names in a statement mean: as the source has it, or else as Coq prints it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .building import Build, is_ours, module_of
from .excerpts import says_all, sentences_of, sentences_used
from .programs import CoqError

MAX_DEFINITIONS = 1000

# No file of the build is imported, so none of its notations is in force, and each of its names
# is printed with its module.
_PRINTING = """\
Require {module}.
From Coq Require Import List Rdefinitions.
Set Printing Width 96.
Set Printing Depth 1000000.
Set Printing Coercions.
Set Printing Implicit.
"""
_QUALIFIED = re.compile(r"[^\W\d][\w']*(?:\.[^\W\d][\w']*)+")


@dataclass(frozen=True)
class Meaning:
    """The type of a theorem, and the definitions that it uses at any depth."""

    statement: str
    definitions: list[str]


def as_written(build: Build, source: Path, names: Sequence[str]) -> list[str] | None:
    """The sentences that these full names rest on, unless a reader could be misled by them.

    Ours are all shown. A user's are if each says all that it means, and no name has two meanings.
    """
    files = {copy: sentences_of(build.folder / copy) for copy in _stating(build, source)}
    defined = {name: s for sentences in files.values() for s in sentences for name in s.defines}
    used = sentences_used(names, defined)
    mentioned = {*names, *(name for sentence in used for name in sentence.uses)}
    homes = (c for c in files if any(name.startswith(f"{module_of(c)}.") for name in mentioned))
    theirs = [s for copy in build.required(*homes) if not is_ours(copy) for s in files[copy]]
    spellings = Counter(name.rpartition(".")[2] for name in mentioned if ":" not in name)
    if theirs and not (all(map(says_all, theirs)) and max(spellings.values(), default=1) == 1):
        return None
    return [sentence.written for sentence in used]


def as_printed(build: Build, source: Path, theorem: str) -> Meaning:
    """Coq's own printing of a theorem's type, and of each definition in the build that it uses."""
    module = build.module(source)
    opening = _PRINTING.format(module=module)
    copies = build.required(build.copy_of(source))
    homes = {part for copy in copies for part in module_of(copy).split(".")}
    (typed,) = build.answers(f'{opening}Redirect "type" Check @{module}.{theorem}.', ["type"])
    statement = typed.partition(":")[2].strip()
    printed: dict[str, str] = {}
    texts = [statement]
    while texts:
        found = dict.fromkeys(name for text in texts for name in _QUALIFIED.findall(text))
        names = [name for name in found if name.split(".")[0] in homes and name not in printed]
        if len(printed) + len(names) > MAX_DEFINITIONS:
            raise CoqError(f"its statement uses over {MAX_DEFINITIONS:,} definitions, the limit")
        places = [f"name{n}" for n in range(len(names))]
        asked = zip(places, names, strict=True)
        script = "".join(f'Redirect "{place}" Print Term {name}.\n' for place, name in asked)
        answers = build.answers(opening + script, places) if names else []
        texts = [re.split(r"\n\s*\nArguments ", answer)[0] for answer in answers]
        printed |= zip(names, texts, strict=True)
    return Meaning(statement, list(dict.fromkeys(printed.values())))


def _stating(build: Build, source: Path) -> list[Path]:
    """The files that a statement may draw on. Our statements use nothing from our proofs."""
    copies = build.required(build.copy_of(source))
    if not is_ours(copies[0]):
        return copies
    return [copy for copy in copies if copy.parts[1] == "Spec"]
