"""``labelproof coq``: build the theories for a project of the user's."""

from ...algorithms.errors import whole
from .common import OK, Format, FormatOption, JobsOption, print_json, progress


def command(jobs: JobsOption = None, output: FormatOption = Format.text) -> int:
    """Compile the Coq theories, and print the flags with which Coq finds them.

    \b
    labelproof coq > _CoqProject
    coqc $(labelproof coq) Mine.v
    """
    from ..base.workers import default_jobs
    from ..evidence.coq.building import OURS
    from ..evidence.coq.library import build_library
    from ..evidence.coq.programs import coq_version

    jobs = default_jobs() if jobs is None else whole("jobs", jobs, least=1)
    with progress("coq") as step:
        folder = str(build_library(jobs=jobs, progress=step))
    if output is Format.json:
        print_json({"kind": "coq", "flags": ["-Q", folder, OURS], "version": coq_version()})
    else:
        print("-Q", f'"{folder}"' if " " in folder else folder, OURS)
    return OK
