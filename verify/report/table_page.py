"""The page of ``analyze --report``."""

import os
from pathlib import Path, PurePath

from ..base.files import dump_json, write_files
from ..base.outputs import require_folder
from ..tables import wording
from ..tables.analysis import Analysis
from ..tables.tree_files import named_nodes, outline
from .pages import render

MAX_LISTED = 2_000
"""The most nodes of a tree, and the most groups of identical rows, that the page shows."""

FILES = {"index.html": "page", "analysis.json": "analysis"}

_BADGES = {"holds": "passed", "fails": "failed", "undecided": "inconclusive"}


def write_table_report(analysis: Analysis, folder: str | os.PathLike[str]) -> Path:
    """Write a page, and beside it the figures as JSON. Returns the page's path."""
    require_folder(Path(folder), FILES)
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
        trees=[
            (objective, best, len(nodes), outline(nodes[: MAX_LISTED + 1])[:MAX_LISTED])
            for objective, best in trees
            for nodes in [named_nodes(table, best.tree)]
        ],
    )
    page = Path(folder, "index.html")
    write_files({page: html, page.with_name("analysis.json"): dump_json(analysis.as_dict())})
    return page
