"""What a document is made of, once its macros are expanded."""

from dataclasses import dataclass, field
from typing import Literal

from .tokens import Place


@dataclass(frozen=True)
class Words:
    """Running text. A line break starts a paragraph, • an item, § a section and §§ a chapter."""

    text: str


@dataclass(frozen=True)
class Inline:
    """Mathematics in running text."""

    latex: str
    place: Place


@dataclass(frozen=True)
class Reference:
    """A reference to a label. Without one, it is a citation of another work."""

    label: str = ""


@dataclass(frozen=True)
class Comment:
    """What follows ``% labelproof:``."""

    text: str
    place: Place


Prose = Words | Inline | Reference


@dataclass(eq=False)
class Relation:
    """One relation of a display. ``place`` is that of its sign."""

    left: str
    sign: str
    right: str
    place: Place
    remarks: list[Prose] = field(default_factory=list)
    """What stands above its sign, and beside it in its row."""
    labels: list[str] = field(default_factory=list)
    doubt: str = ""
    """Why its sides could be read in two ways, if they could."""

    @property
    def latex(self) -> str:
        """The relation by itself."""
        return f"{self.left} {self.sign} {self.right}".strip()


@dataclass(eq=False)
class Chain:
    """Relations of which each starts with the side on which the one before ends."""

    relations: list[Relation] = field(default_factory=list)
    lead: list[Prose] = field(default_factory=list)
    """What the display says before it: a quantifier, a word, or an arrow."""


@dataclass(eq=False)
class Display:
    """Displayed mathematics."""

    latex: str
    place: Place
    chains: list[Chain]

    @property
    def relations(self) -> list[Relation]:
        """Those of all its chains."""
        return [relation for chain in self.chains for relation in chain.relations]


@dataclass(eq=False)
class Block:
    """The body of the paper, a statement or a proof. ``setting`` is an assumption or definition."""

    kind: Literal["body", "statement", "setting", "remark", "proof"]
    title: str
    place: Place
    pieces: list["Piece"] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    statement: "Block | None" = None
    """What a proof proves."""

    def blocks(self) -> list["Block"]:
        """This block, and all those within it, in the order in which they begin."""
        inner = (piece for piece in self.pieces if isinstance(piece, Block))
        return [self, *(block for piece in inner for block in piece.blocks())]


Piece = Prose | Comment | Display | Block


@dataclass(frozen=True)
class Document:
    """A paper. ``names`` has what a reference to each label prints, where that is known."""

    body: Block
    names: dict[str, str]
    lines: dict[str, list[str]]
    warnings: list[str]
    formulas: list[str]
    """Those that were given with it, expanded."""
