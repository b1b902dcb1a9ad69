"""``labelproof gate``."""

import pkgutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...algorithms.errors import InputError
from . import common
from .common import Format, option, say
from .help_sections import in_sections
from .table_options import with_reading_options

if TYPE_CHECKING:
    from ..gate.config import Config
    from ..gate.results import GateResult
    from ..gate.subjects import Subject

# The names of the files, since importing the roles would slow every start of the program.
_FILES = pkgutil.iter_modules([str(Path(__file__).parents[1] / "gate" / "roles")])
_ROLES = ", ".join(file.name.replace("_", "-") for file in _FILES if file.name[0] != "_")

HELP = in_sections(
    {
        "subject": "What to test",
        "against": "What to compare it with",
        "task": "The data and the model of a learning curve",
        "id": "How to read --table and --data",
        "timeout": "Limits, sampling and workers",
        "report": "Output",
    }
)


@with_reading_options
def command(
    subject: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE.py:NAME | MODULE:NAME",
            help="The function or class. Without --as, the name of a configured subject.",
            show_default=False,
        ),
    ] = None,
    role: Annotated[
        str | None, typer.Option("--as", metavar="ROLE", help=f"Its role: {_ROLES}.")
    ] = None,
    name: Annotated[str | None, option("--name", "NAME", "Its name in the baseline.")] = None,
    checks: Annotated[
        list[str] | None, option("--check", "CHECK", "Run only this check. Repeatable.")
    ] = None,
    waive: Annotated[
        list[str] | None, option("--waive", "CHECK=REASON", "Let a check fail. Repeatable.")
    ] = None,
    tables: Annotated[
        list[Path] | None, option("--table", "FILE", "Add a table to the instances. Repeatable.")
    ] = None,
    against: Annotated[
        str | None, option("--against", "REFERENCE", "Compare with git:REF, a subject, or random.")
    ] = None,
    tolerance: Annotated[
        str | None, option("--tolerance", "SHARE", "The extra labels that pass, as 0.1 or 10%.")
    ] = None,
    baseline: Annotated[
        Path | None,
        option("--baseline", "FILE", "The recorded label counts.", "labelproof-baseline.json"),
    ] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Record label counts and curves.")
    ] = False,
    task: Annotated[
        str | None, option("--task", "TASK", "binary, multiclass or regression.", "binary")
    ] = None,
    data: Annotated[
        list[str] | None,
        option("--data", "SOURCE", "A data file, or a function FILE.py:NAME. Repeatable."),
    ] = None,
    target: Annotated[
        str | None, option("--target", "COLUMN", "The labels of --data: a column, or a .npy file.")
    ] = None,
    model: Annotated[
        str | None, option("--model", "FILE.py:NAME", "The estimator that scores the labels.")
    ] = None,
    batch_size: Annotated[int | None, option("--batch-size", "N", "Picks a round.", "10")] = None,
    budget: Annotated[int | None, option("--budget", "N", "Labels in all.", "150")] = None,
    start: Annotated[
        int | None, option("--start", "N", "Random labels before the first pick.", "one batch")
    ] = None,
    environment: Annotated[
        list[str] | None,
        option("--environment", "SOURCE", "A policy's rounds: FILE.py:NAME or a name. Repeatable."),
    ] = None,
    horizon: Annotated[int | None, option("--horizon", "N", "A policy's rounds.", "varies")] = None,
    *,
    reading: dict[str, Any],
    timeout: Annotated[
        float | None, option("--timeout", "SECONDS", "The time for one run.", "10")
    ] = None,
    memory: Annotated[
        int | None, option("--memory", "MB", "The memory that a subject may take.", "1024")
    ] = None,
    time_limit: Annotated[
        float | None, option("--time-limit", "SECONDS", "The time for the whole run.", "none")
    ] = None,
    seed: common.SeedOption = 0,
    full: common.FullOption = False,
    jobs: common.JobsOption = None,
    scheduler: Annotated[
        str | None, option("--scheduler", "ADDRESS", "Run the seeds on this Dask cluster.")
    ] = None,
    report: Annotated[Path | None, option("--report", "DIR", "Also write a page.")] = None,
    junit: common.JunitOption = None,
    output: common.FormatOption = Format.text,
    counterexamples: Annotated[
        Path | None,
        option("--counterexamples", "DIR", "Where they are saved.", ".labelproof/counterexamples"),
    ] = None,
    replay: Annotated[
        Path | None, option("--replay", "FILE", "Run one saved counterexample.")
    ] = None,
) -> int:
    """Test a learner or a strategy against what its role promises.

    With no argument, test the subjects under [tool.labelproof] in pyproject.toml.
    """
    given = dict(locals())
    from ..gate.api import options_from, with_given
    from ..gate.config import COUNTEREXAMPLES, find_config
    from ..gate.run import run_gate
    from ..gate.terminal import result_lines
    from ..report.gate_formats import to_json
    from ..report.gate_outputs import run_with_outputs, write_outputs

    def run() -> "GateResult":
        config = find_config()
        waivers = _waivers(waive or [])
        subjects, binding = _choose(config, subject, role, name, waivers, replay, baseline)
        given["counterexamples"] = counterexamples or config.counterexamples or COUNTEREXAMPLES
        with common.progress("gate") as progress:
            options = options_from(config, given, binding)
            chosen = [with_given(one, _fitting(given, one, subjects)) for one in subjects]
            return run_gate(chosen, options, progress)

    result = run_with_outputs(run, junit, report, common.warn)
    if output is Format.json:
        common.print_json(to_json(result))
    else:
        for head, style, rest in result_lines(result):
            say((head, common.STYLES.get(style, style)), rest)
    write_outputs(result, junit, report, common.warn)
    return {"passed": common.OK, "failed": common.FAILED}.get(result.status, common.INCONCLUSIVE)


def _waivers(entries: Sequence[str]) -> dict[str, str]:
    return {check.strip(): reason for check, _, reason in (e.partition("=") for e in entries)}


def _choose(
    config: "Config",
    spec: str | None,
    role: str | None,
    name: str | None,
    waive: dict[str, str],
    replay: Path | None,
    baseline: Path | None,
) -> tuple[list["Subject"], Path | None]:
    """The subjects to gate, and the baseline that binds them."""
    from ..gate.store.counterexamples import read_saved

    if replay:
        saved = read_saved(replay)
        role = role or saved.role.name
        if spec is None:
            for subject in config.subjects:
                if (subject.name, subject.role.name) == (saved.name, role):
                    return [subject], None
            if saved.spec is None:
                raise InputError(f"{replay} does not say where {saved.name} is: add FILE.py:NAME")
            spec, name = saved.spec, name or saved.name
    if spec and role:
        subject, baseline = config.settle(spec, role, name, waive, baseline)
        return [subject], baseline
    if role or name or waive:
        raise InputError("--as, --name and --waive go with FILE.py:NAME --as ROLE")
    subjects = [one for one in config.subjects if spec in (None, one.name, one.source)]
    if spec and not subjects:
        known = f" ({', '.join(one.name for one in config.subjects)})" if config.subjects else ""
        raise InputError(
            f"{spec} is not a configured subject{known}, so it needs --as ROLE: {_ROLES}"
        )
    if not subjects:
        raise InputError(
            "nothing to gate: give FILE.py:NAME --as ROLE, or list subjects under "
            "[tool.labelproof] in pyproject.toml"
        )
    return subjects, baseline or config.binding_baseline


def _fitting(
    given: dict[str, Any], subject: "Subject", all_: Sequence["Subject"]
) -> dict[str, Any]:
    """Among several subjects, an option such as --against is for those whose role takes it."""
    elsewhere = {name for one in all_ for name in one.role.options} - set(subject.role.options)
    return {name: value for name, value in given.items() if name not in elsewhere}
