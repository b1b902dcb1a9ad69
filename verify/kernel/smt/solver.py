"""Runs Z3 on a script. Work is counted in Z3's own units, never in seconds."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal

from ..values.reals import Root
from .smtlib import Script

LIMIT = 60_000_000
"""The resource limit of one arithmetic script."""

BOOLEAN_LIMIT = 2_000_000_000
"""The resource limit of one script without numbers, whose units are far cheaper."""

_FIRST_SLICE = 20_000
_PRICES = {"boolean": 1, "nlsat": 1, "smt": 3}  # about how long each method's unit takes


@dataclass(frozen=True)
class Answer:
    """What Z3 says, the work that it took, and the values of a model by symbol."""

    status: Literal["sat", "unsat", "unknown"]
    work: int
    model: dict[str, Fraction | bool | Root] = field(default_factory=dict)


def limit_of(script: Script) -> int:
    """The most work that a script may take."""
    return BOOLEAN_LIMIT if script.logic == "QF_UF" else LIMIT


_settled: dict[str, Answer] = {}


def solve(script: Script, limit: int | None = None) -> Answer:
    """Z3's answer within ``limit``. A larger limit never changes an answer, but may find one."""
    limit = limit_of(script) if limit is None else limit
    known = _settled.get(script.text)
    if known is not None and known.work < limit:
        return known
    work = 0
    for method, seed, share in _schedule(script):
        price = _PRICES[method]
        answer = _attempt(script.text, method, seed, min(share, limit - work) // price + 1)
        work += price * answer.work + 1
        if work >= limit:
            break
        if answer.status != "unknown":
            if len(_settled) > 500:
                _settled.clear()
            _settled[script.text] = Answer(answer.status, work, answer.model)
            return _settled[script.text]
    return Answer("unknown", min(work, limit))


def _schedule(script: Script) -> Iterator[tuple[str, int, int]]:
    """Methods take turns, with growing shares: each is quick where another is hopeless.

    Z3's default tactics are not used, because they switch methods by the clock.
    """
    if script.logic == "QF_UF":
        yield "boolean", 0, BOOLEAN_LIMIT
        return
    for turn in range(12):
        for method in ("smt", "nlsat") if script.logic == "QF_NIRA" else ("nlsat", "smt"):
            yield method, turn, _FIRST_SLICE * 2**turn


@lru_cache(maxsize=256)
def _attempt(text: str, method: str, seed: int, share: int) -> Answer:
    import z3

    context = z3.Context()  # a fresh one, so that nothing depends on earlier calls
    if method == "boolean":
        solver = z3.SolverFor("QF_FD", ctx=context)
    else:
        if method == "smt":
            last = z3.With("smt", random_seed=seed, ctx=context)
        else:
            last = z3.With("qfnra-nlsat", seed=seed, shuffle_vars=seed > 0, ctx=context)
        solver = z3.Then("simplify", "propagate-values", "solve-eqs", last, ctx=context).solver()
    solver.set(rlimit=share, ctrl_c=False)
    solver.from_string(text)
    status = solver.check()
    statistics = solver.statistics()
    try:
        work = int(statistics.get_key_value("rlimit count"))
    except z3.Z3Exception:
        work = 0
    if status != z3.sat:
        return Answer("unsat" if status == z3.unsat else "unknown", work)
    return Answer("sat", work, dict(_values(solver.model())))


def _values(model: Any) -> Iterator[tuple[str, Fraction | bool | Root]]:
    """By Z3's C interface, since its Python objects take longer than many a proof."""
    import z3

    context = model.ctx.ref()
    for place in range(z3.Z3_model_get_num_consts(context, model.model)):
        symbol = z3.Z3_model_get_const_decl(context, model.model, place)
        name = z3.Z3_get_symbol_string(context, z3.Z3_get_decl_name(context, symbol))
        value = z3.Z3_model_get_const_interp(context, model.model, symbol)
        with suppress(ValueError):  # a numeral too long to read
            if truth := z3.Z3_get_bool_value(context, value):
                yield name, truth == z3.Z3_L_TRUE
            elif z3.Z3_is_numeral_ast(context, value):
                yield name, Fraction(z3.Z3_get_numeral_string(context, value))
            elif z3.Z3_is_algebraic_number(context, value):
                root = z3.AlgebraicNumRef(value, model.ctx)
                yield name, Root(tuple(int(c.as_string()) for c in root.poly()), root.index() - 1)
