"""The page of ``analyze --report``."""

import os
from pathlib import Path, PurePath

from ...algorithms.errors import bad
from ...algorithms.optimal import Objective
from ..base.files import dump_json, write_files
from ..base.outputs import require_folder
from ..tables import wording
from ..tables.analysis import Analysis
from ..tables.tree_files import named_nodes, numbered_steps, plan_cost
from .pages import render

MAX_LISTED = 2_000
"""The most groups of identical rows that the page shows."""

FILES = {"index.html": "page", "analysis.json": "analysis"}

_BADGES = {"holds": "passed", "fails": "failed", "undecided": "inconclusive"}


def write_table_report(
    analysis: Analysis, folder: str | os.PathLike[str], objective: Objective = "expected"
) -> Path:
    """Write a page, and beside it the figures as JSON. Returns the page's path."""
    if objective not in ("expected", "worst"):
        raise bad("objective", objective, "'expected' or 'worst'")
    require_folder(Path(folder), FILES)
    table, best = analysis.table, getattr(analysis, objective)
    nodes = named_nodes(table, best.tree)
    html = render(
        "analysis.html",
        name=PurePath(table.source).name,
        analysis=analysis,
        wording=wording,
        badges=_BADGES,
        most=MAX_LISTED,
        objective=objective,
        optimal=best.lower == best.upper,
        cost=plan_cost(table, best.tree),
        root=nodes[0],
        steps=numbered_steps(nodes),
    )
    page = Path(folder, "index.html")
    write_files({page: html, page.with_name("analysis.json"): dump_json(analysis.as_dict())})
    return page
