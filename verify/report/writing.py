"""The public way in to the reports."""

import os
from pathlib import Path

from ...algorithms.errors import bad
from ...algorithms.optimal import Objective
from ..coefficients.result import Theta
from ..suite.results import SuiteResult
from ..tables.analysis import Analysis
from .proof.folder import write_proof_report
from .table_page import write_table_report
from .theta_page import write_theta_report


def write_report(
    result: SuiteResult | Analysis | Theta,
    folder: str | os.PathLike[str],
    *,
    objective: Objective = "expected",
) -> Path:
    """Write the report of a run of the suite, of a table, or of θ. Returns its page's path.

    A table's page shows the plan for ``objective``, which is "expected" or "worst".
    If one of its files cannot be written, the earlier report stays whole.
    """
    if isinstance(result, SuiteResult):
        return write_proof_report(result, folder)
    if isinstance(result, Analysis):
        return write_table_report(result, folder, objective)
    if isinstance(result, Theta):
        return write_theta_report(result, folder)
    raise bad("result", result, "what run_suite, load_results, analyze or theta returns")
