"""The page of ``analyze --report``."""

from pathlib import PurePath
from typing import TYPE_CHECKING

from ..files import dump_json
from ..report.pages import render
from . import wording
from .tree_files import named_nodes, outline

if TYPE_CHECKING:
    from .analysis import Analysis

MAX_LISTED = 2_000
"""The most nodes of a tree, and the most groups of identical rows, that the page shows."""

_BADGES = {"holds": "passed", "fails": "failed", "undecided": "inconclusive"}


def page_files(analysis: "Analysis") -> dict[str, str]:
    """The page and its figures, by file name."""
    table = analysis.table
    trees = [("expected", analysis.expected)]
    if analysis.worst.tree is not analysis.expected.tree:
        trees.append(("worst", analysis.worst))
    html = render(
        "analysis.html",
        name=PurePath(table.source).name,
        analysis=analysis,
        wording=wording,
        badges=_BADGES,
        most=MAX_LISTED,
        groups=[names for names in table.rows if len(names) > 1],
        trees=[
            (objective, best, len(nodes), outline(nodes[: MAX_LISTED + 1])[:MAX_LISTED])
            for objective, best in trees
            for nodes in [named_nodes(table, best.tree)]
        ],
    )
    return {"index.html": html, "analysis.json": dump_json(analysis.as_dict())}
