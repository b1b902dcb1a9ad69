"""Proves or refutes one statement of a user's."""

import math
from collections.abc import Iterable

from ...algorithms.errors import InputError, bad
from ..base.workers import Stopped, run_one
from ..kernel.decisions import Decision
from ..language.names import refuse_doubtful_conditions
from ..language.parsing import parse
from ..language.reading import Reader, caveat
from ..language.terms import Term, apply, free_names, subterms, variable
from .result import ProofResult

MAX_CONDITIONS = 100
"""The most conditions on one statement."""

MAX_CONSTANTS = 4
"""The most constants in one statement."""

_ADVICE = (
    "Bound the unknowns, prove a smaller step first, or name the facts to use in a claim file."
)


def prove(
    statement: str,
    *,
    given: str | Iterable[str] = (),
    integers: str | Iterable[str] = (),
    define: str | Iterable[str] = (),
    constants: str | Iterable[str] = (),
    timeout: float = 10,
) -> ProofResult:
    """Whether ``statement`` is defined and true wherever all the conditions ``given`` hold.

    Unknowns are real unless ``integers`` names them. After ``timeout`` seconds the verdict is
    ``unknown``. Conditions that nothing satisfies raise `InputError`. A text may be LaTeX.
    ``define`` gives functions and abbreviations of your own, as in ``"G(m) = log(m)/m"``.
    For the names in ``constants``, the question is whether some positive values make it true.

    >>> prove("x/x == 1", timeout=60)
    refuted    undefined at the witness: x/x = 1
    witness    x = 0
    reason     x/x is undefined: the divisor is 0
    """
    if isinstance(timeout, bool) or not isinstance(timeout, int | float):
        raise bad("timeout", timeout, "a number of seconds")
    if not 0 < timeout < math.inf:
        raise bad("timeout", timeout, "a positive, finite number of seconds")
    texts = _texts("given", given)
    if len(texts) > MAX_CONDITIONS:
        raise InputError(f"there are {len(texts):,} conditions; the limit is {MAX_CONDITIONS}")
    declared, fixed = _names("integers", integers), _names("constants", constants)
    definitions = _texts("define", define)
    reader = Reader([statement, *texts], define=definitions, names=declared + fixed, opaque=True)
    goal = _formula(reader, statement, "")
    conditions = [_formula(reader, text, f"condition {k}: ") for k, text in enumerate(texts, 1)]
    if reader.notation.from_paper:
        _refuse_conditions_on_constants(conditions)
    refuse_doubtful_conditions(goal, conditions, reader.found.quantified)
    whole, some = (tuple(dict.fromkeys(map(reader.name, names))) for names in (declared, fixed))
    counting = [apply("integer", variable(name)) for name in whole]
    conditions = [*(c for c in reader.implied() if c not in (*counting, *conditions)), *conditions]
    unknowns = free_names(goal, *conditions)
    for kind, name in (*(("integer", n) for n in whole), *(("constant", n) for n in some)):
        if name not in unknowns:
            raise bad(kind, name, f"one of the unknowns ({', '.join(unknowns) or 'none'})")
        if name in whole and name in some:
            raise InputError(f"{name} cannot be both an integer and a constant")
    if len(some) > MAX_CONSTANTS:
        raise InputError(f"there are {len(some)} constants; the limit is {MAX_CONSTANTS}")

    premises = [*counting, *conditions]
    decision = _decide_in_worker(goal, premises, some, timeout)
    if decision.verdict == "vacuous":
        raise InputError(f"nothing satisfies the conditions: {'; '.join(map(str, premises))}")
    witness, reason = decision.witness, decision.reason
    if decision.verdict == "unknown":
        late = reason.startswith("no answer within")
        reason += ". A longer timeout might help." if late else f". {_ADVICE}"
    return ProofResult(
        decision.verdict,
        str(goal),
        tuple(map(str, conditions)),
        whole,
        decision.facts,
        {name: witness.values[name] for name in unknowns if name not in some} if witness else None,
        witness.explanation + caveat(reader.legend()) if witness else reason,
        bool(witness and witness.undefined),
        {name: decision.constants.get(name) for name in some},
        opaque=reader.legend(),
        notes=tuple(reader.found.notes),
    )


def _refuse_conditions_on_constants(conditions: list[Term]) -> None:
    """Papers use π for a probability and e for an error. Here neither is an unknown."""
    for condition in conditions:
        for constant in () if free_names(condition) else subterms(condition):
            if constant.op in ("pi", "e"):
                raise InputError(
                    f"{constant} is the constant, so '{condition!s}' is no condition: "
                    "give the unknown another letter"
                )


def _names(name: str, value: str | Iterable[str]) -> list[str]:
    return " ".join(_texts(name, value)).replace(",", " ").split()


def _texts(name: str, value: str | Iterable[str]) -> list[str]:
    texts = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise bad(name, value, "text, or a list of texts")
    return [str(text) for text in texts]


def _formula(reader: Reader, text: str, place: str) -> Term:
    """What is decided is the echo, parsed again, so a verdict does not rest on the reader."""
    try:
        echo = str(reader.read(text, condition=bool(place)))
        formula = parse(echo, functions=reader.unknown_functions)
    except InputError as error:
        raise InputError(f"{place}{error}") from None
    if not formula.is_formula:
        shown = text if len(text := str(formula)) <= 60 else f"{text[:57]}..."
        raise InputError(f"{place}'{shown}' is a number; write a comparison, such as x <= y")
    return formula


def _decide_in_worker(
    goal: Term, premises: list[Term], constants: tuple[str, ...], timeout: float
) -> Decision:
    def work() -> Decision | InputError:
        from ..kernel.prover import decide
        from ..search.constants import decide_with_constants
        from ..search.strategy import searcher

        try:
            if constants:
                return decide_with_constants(goal, premises, constants)
            return decide(goal, premises, search=searcher(seconds=timeout))
        except InputError as error:
            return error

    outcome = run_one(work, seconds=timeout)
    if isinstance(outcome, Stopped):
        return Decision("unknown", reason=outcome.reason)
    if isinstance(outcome.value, InputError):
        raise outcome.value
    return outcome.value
