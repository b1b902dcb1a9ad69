"""Writes the files of a proof-check report."""

import os
from pathlib import Path

from ....algorithms.errors import InputError, bad
from ...base.files import dump_json, write_files
from ...base.outputs import remove_output, require_folder
from ...suite.results import SuiteResult
from ...suite.storage import to_json
from .junit import junit

PAGE, REPORT, ERRATA = "index.html", "report.md", "errata.md"
RESULTS, JUNIT = "results.json", "junit.xml"


def write_proof_report(result: SuiteResult, folder: str | os.PathLike[str]) -> Path:
    """Write the report of a run into ``folder``, and return the path of its HTML page.

    The folder gets index.html, report.md, errata.md, figures/, results.json and junit.xml. If
    one of them cannot be written, the earlier report stays whole.
    """
    from ..figures import PLANS, draw_figures
    from .markdown import errata_markdown, report_markdown
    from .page import proof_page

    if not result.claims:
        raise bad("result", result, "the results of at least one claim, as run_suite returns")
    if result.shard and result.shard[1] > 1:
        raise InputError("these results are one shard of a run: merge them all with --from")
    folder = Path(folder)
    require_writable(folder)
    figures = list(draw_figures(result))
    files = {
        PAGE: proof_page(result, figures),
        REPORT: report_markdown(result, figures),
        ERRATA: errata_markdown(result),
        RESULTS: dump_json(to_json(result)),
        JUNIT: junit(result),
        **{figure.path: figure.svg for figure in figures},
    }
    write_files({folder / name: content for name, content in files.items()})
    for plan in PLANS:
        if plan.path not in files:  # an earlier run's figure would pass for one of this run
            remove_output(folder / plan.path, "figure")
    return folder / PAGE


def require_writable(folder: Path, *, stored: str = "results") -> None:
    """Refuse a folder that cannot hold a report, before any time is spent on one."""
    kinds = {PAGE: "page", REPORT: "Markdown report", RESULTS: stored, JUNIT: "JUnit XML"}
    require_folder(folder, kinds | ({ERRATA: "Markdown report"} if stored == "results" else {}))
