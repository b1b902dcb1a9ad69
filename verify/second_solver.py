"""Gives an obligation's text, unchanged, to cvc5."""

from importlib.util import find_spec
from typing import Literal

from ..algorithms.errors import InputError
from .kernel.decisions import Obligation

ATTEMPTS: tuple[tuple[dict[str, str], int], ...] = (
    ({"nl-cov": "false", "nl-ext-tplanes": "true"}, 5_000),
    ({"nl-cov": "true"}, 30_000),
    ({"nl-cov": "false", "nl-ext-tplanes": "true"}, 60_000),
)
"""Options and a resource limit, in turn. Without nl-cov, cvc5 cannot even solve x*x = 2."""

LINEAR_LIMIT = 20_000_000
"""The resource limit of a script without numbers."""


def require_cvc5() -> None:
    """Raise unless the second solver is installed."""
    if find_spec("cvc5") is None:
        raise InputError("the second solver is not installed: pip install 'labelproof[cvc5]'")


def recheck(obligation: Obligation) -> Literal["confirmed", "undecided", "contradicted"]:
    """Whether cvc5 gives the answer that Z3 gave."""
    answer = cvc5_answer(obligation.script)
    if answer == "unknown":
        return "undecided"
    return "confirmed" if answer == obligation.answer else "contradicted"


def cvc5_answer(script: str) -> str:
    """cvc5's answer to a script within its resource limits: sat, unsat or unknown."""
    require_cvc5()
    attempts = [({}, LINEAR_LIMIT)] if "(set-logic QF_UF)" in script else ATTEMPTS
    for options, limit in attempts:
        answer = _attempt(script, {**options, "rlimit": str(limit)})
        if answer in ("sat", "unsat"):
            return answer
    return "unknown"


def _attempt(script: str, options: dict[str, str]) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    try:
        for name, value in options.items():
            solver.setOption(name, value)
        parser = cvc5.InputParser(solver)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
        printed = ""
        while not (command := parser.nextCommand()).isNull():
            printed += command.invoke(solver, parser.getSymbolManager())
    except RuntimeError:
        return "error"
    # An error may come back as text, ahead of an answer that then means nothing.
    return printed.strip()
