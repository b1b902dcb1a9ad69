"""The gate as pytest tests."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from inspect import signature
from pathlib import Path
from typing import Any

from ...algorithms.errors import InputError
from ..base.text import inert
from .api import gate_learner, prepare
from .config import COUNTEREXAMPLES, find_config
from .results import SubjectResult
from .run import run_gate, selected_checks
from .terminal import failure_lines, label_lines
from .verdicts import EFFICIENCY, checks_efficiency


def gate_tests(learner: Callable[..., Any] | str, role: str, **options: Any) -> Callable[..., None]:
    """A test for each check of the role: ``test_mine = gate_tests(learn, "gbs")``.

    The options are those of `gate_learner`, and the configuration is the one nearest to the test
    file. The subject is gated once in each pytest process.
    A waived check is an expected failure, and an inconclusive one fails. If no check holds the
    subject to a reference or a baseline, one more test is skipped, and says so.
    """
    import pytest

    try:
        signature(gate_learner).bind(learner, role, **options)
    except TypeError as error:
        raise InputError(f"gate_tests {error}") from None
    caller = sys._getframe(1).f_globals.get("__file__")
    config = find_config(Path(caller).parent if caller else None)
    subject, settled = prepare(config, {"learner": learner, "role": role, **options})
    for name in settled.checks:
        subject.role.require_check("check", name)
    try:
        names = selected_checks(subject, settled)
    except InputError:  # about the baseline's file, which each test then reports
        names = list(settled.checks or subject.role.checks)

    if not settled.checks and not checks_efficiency(names):
        names.append(EFFICIENCY)

    @cache
    def gated(root: Path) -> SubjectResult | InputError:
        folder = settled.counterexamples or root / COUNTEREXAMPLES
        saves = options.get("counterexamples", folder) is not None
        try:
            return run_gate(
                [subject], replace(settled, counterexamples=folder, saves=saves)
            ).subjects[0]
        except InputError as error:
            return error

    @pytest.mark.parametrize("check", names)
    def test(check: str, request: pytest.FixtureRequest) -> None:
        result = gated(request.config.rootpath)
        if isinstance(result, InputError):
            pytest.fail(inert(str(result)), pytrace=False)
        if check == EFFICIENCY:
            pytest.skip(inert(result.unchecked))
        if result.labels:
            print(inert("\n".join(label_lines(result.labels))))
        outcome = result.check(check)
        if outcome.status == "waived":
            pytest.xfail(inert(outcome.message))
        # Trouble in a check that has no test of its own must not pass unseen.
        shown = [c for c in result.checks if c.name not in names and c.status != "waived"]
        if outcome.status != "passed":
            cause = outcome.blocked_by or ""
            if cause in names and result.check(cause).status in ("failed", "inconclusive"):
                pytest.skip(inert(outcome.message))
            shown.insert(0, outcome)
        if shown:
            lines = [f"{c.status} " + "\n".join(failure_lines(c)) for c in shown]
            pytest.fail(inert("\n\n".join(lines)), pytrace=False)

    return test
