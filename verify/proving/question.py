"""Proves or refutes one statement of a user's."""

import gc
import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from ...algorithms.errors import InputError, bad
from ..base.workers import Stopped, run_one
from ..kernel.decisions import Decision
from ..language.declarations import Names, names_in, texts_in, unknowns_of
from ..language.names import refuse_doubtful_conditions
from ..language.parsing import parse
from ..language.reading import Reader, caveat
from ..language.terms import Term, apply, free_names, subterms, variable
from ..language.unknowns import Unknowns, taken_for_granted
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
    integers: Names = (),
    functions: Names = (),
    random: Names = (),
    vectors: Names = (),
    define: str | Iterable[str] = (),
    constants: Names = (),
    timeout: float = 10,
) -> ProofResult:
    """Whether ``statement`` is defined and true wherever all the conditions ``given`` hold.

    Unknowns are real numbers, unless they are named among the ``integers``, the unknown
    ``functions``, the ``random`` variables or the ``vectors``. After ``timeout`` seconds the
    verdict is ``unknown``. Conditions that nothing satisfies raise `InputError`.
    A text may be LaTeX.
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
    texts = texts_in("given", given)
    if len(texts) > MAX_CONDITIONS:
        raise InputError(f"there are {len(texts):,} conditions; the limit is {MAX_CONDITIONS}")
    declared, fixed = names_in("integers", integers), names_in("constants", constants)
    passed = {"functions": functions, "random": random, "vectors": vectors}
    kinds = {kind: names_in(kind, names) for kind, names in passed.items()}
    reader = Reader(
        [statement, *texts],
        define=texts_in("define", define),
        names=declared + fixed,
        functions=kinds["functions"],
        random=kinds["random"],
        vectors=kinds["vectors"],
        opaque=True,
    )
    goal = _formula(reader, statement, "")
    conditions = [_formula(reader, text, f"condition {k}: ") for k, text in enumerate(texts, 1)]
    if reader.notation.from_paper:
        _refuse_conditions_on_constants(conditions)
    refuse_doubtful_conditions(goal, conditions, reader.found.quantified)
    whole, some = (tuple(dict.fromkeys(map(reader.name, names))) for names in (declared, fixed))
    counting = [apply("integer", variable(name)) for name in whole]
    conditions = [*(c for c in reader.implied() if c not in (*counting, *conditions)), *conditions]
    unknowns = free_names(goal, *conditions)
    named = {kind: [*map(reader.name, names)] for kind, names in kinds.items()}
    _check_names(unknowns, {"integer": whole, "constant": some, **named}, (goal, *conditions))
    sorts = unknowns_of(reader, kinds["random"], kinds["vectors"])

    premises = [*counting, *conditions]
    meant = [sorts.meaning(formula) for formula in (goal, *premises)]
    decision = _decide_in_worker(meant[0], meant[1:], some, timeout)
    if decision.verdict == "vacuous":
        raise InputError(f"nothing satisfies the conditions: {'; '.join(map(str, premises))}")
    guessed = tuple(name for name in reader.guessed() if name in unknowns and name not in some)
    if other := _least_favourable(sorts, guessed, decision.verdict):
        _refuse_unless_same(decision, other, guessed, [goal, *premises], some, timeout)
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
        _in_order(witness.values, unknowns, some) if witness else None,
        witness.explanation + caveat(reader.legend()) if witness else reason,
        bool(witness and witness.undefined),
        {name: decision.constants.get(name) for name in some},
        opaque=reader.legend(),
        notes=tuple(reader.found.notes),
        functions=tuple(name for name in reader.unknown_functions if name in unknowns),
        random=tuple(name for name in sorts.random if name in unknowns),
        vectors=tuple(name for name in sorts.vectors if name in unknowns),
        granted=taken_for_granted(*meant),
    )


def _least_favourable(sorts: Unknowns, guessed: tuple[str, ...], verdict: str) -> Unknowns | None:
    """The reading that a verdict must also survive, if it is not the one that was decided.

    A constant is a random variable too. So a proof with all the guessed names random holds
    for every reading, and so does a counterexample with all of them constant.
    """
    if verdict == "proved" and set(guessed) - set(sorts.random):
        return replace(sorts, random=tuple(dict.fromkeys((*sorts.random, *guessed))))
    if verdict == "refuted" and set(guessed) & set(sorts.random):
        return replace(sorts, steady=guessed)
    return None


def _refuse_unless_same(
    decision: Decision,
    other: Unknowns,
    guessed: tuple[str, ...],
    formulas: list[Term],
    constants: tuple[str, ...],
    timeout: float,
) -> None:
    with suppress(InputError):
        goal, *premises = map(other.meaning, formulas)
        if _decide_in_worker(goal, premises, constants, timeout).verdict == decision.verdict:
            return
    raise InputError(
        f"{', '.join(guessed)} could be random or constant, and the verdict may depend on which: "
        "name all that is random with --random"
    )


def _check_names(
    unknowns: tuple[str, ...], declared: dict[str, Sequence[str]], formulas: tuple[Term, ...]
) -> None:
    """Each declared name occurs, and is not declared as two things that exclude each other."""
    for kind, names in declared.items():
        for name in names:
            if name not in unknowns:
                raise bad(kind, name, f"one of the unknowns ({', '.join(unknowns) or 'none'})")
    families = [node.name for node in subterms(*formulas) if node.op == "function"]
    others = {"an integer": declared["integer"], "random": declared["random"]}
    others |= {"a vector": declared["vectors"], "a function or a family": families}
    for kind, names in others.items():
        for name in set(names).intersection(declared["constant"]):
            raise InputError(f"{name} cannot be both {kind} and a constant")
    for name in set(families).intersection(declared["integer"]):
        raise InputError(f"{name} is no single number: give a condition such as integer({name}[i])")
    if (count := len(declared["constant"])) > MAX_CONSTANTS:
        raise InputError(f"there are {count} constants; the limit is {MAX_CONSTANTS}")


def _in_order(
    values: dict[str, str], unknowns: tuple[str, ...], constants: tuple[str, ...]
) -> dict[str, str]:
    """A witness's values in the order of the statement, and then those of its functions."""
    names = dict.fromkeys([*(name for name in unknowns if name in values), *values])
    return {name: values[name] for name in names if name not in constants}


def _refuse_conditions_on_constants(conditions: list[Term]) -> None:
    """Papers use π for a probability and e for an error. Here neither is an unknown."""
    for condition in conditions:
        for constant in () if free_names(condition) else subterms(condition):
            if constant.op in ("pi", "e"):
                raise InputError(
                    f"{constant} is the constant, so '{condition!s}' is no condition: "
                    "give the unknown another letter"
                )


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

        gc.set_threshold(50_000)  # a search makes millions of small objects, and few cycles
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
