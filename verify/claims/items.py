"""What is recorded of each item of a work: what it says, and which claims carry that."""

from dataclasses import dataclass

from ..evidence.claim import Source

FINITE_POOLS = "finite pools (a finite class and finitely many points)"


@dataclass(frozen=True)
class Part:
    """A part of an item's conclusion. Each claim that it names states all of that part."""

    name: str
    """A noun phrase, such as "the label bound"."""
    ids: str
    """Claims' ids, with spaces between. The strongest that a run holds decides."""
    scope: str = ""
    """What a whole proof of it leaves out, such as `FINITE_POOLS`."""


@dataclass(frozen=True)
class Repair:
    """A change to the printed text, without which an item's statement is not the one checked."""

    change: str
    """A sentence that says what is changed."""
    erratum: str
    """The id of the refuted claim that shows the need for it."""


@dataclass(frozen=True)
class Item:
    """A numbered result, an algorithm, or a passage that states something checkable."""

    source: Source
    topic: str
    statement: str
    """In our words, and as repaired where an erratum says so. It leads into ``formula``."""
    formula: str = ""
    """In the prover's syntax. It is for the reader: only claims are checked."""
    conclusion: tuple[Part, ...] = ()
    """Empty if no claim states it. Any other claim about the item is a step or an example."""
    unchecked: str = ""
    """What is only cited here, and why, for as long as the item is not proved whole."""
    other_topics: str = ""
    """The topics that have a claim about it, beside those of its conclusion."""
    repairs: tuple[Repair, ...] = ()
    """Those that its statement takes in. An item with any is never shown as proved as printed."""

    @property
    def topics(self) -> set[str]:
        """Where its claims are. Finding them takes no import of any other topic."""
        ids = " ".join(part.ids for part in self.conclusion).split()
        return {*(id.partition(".")[0] for id in ids), *self.other_topics.split()}
