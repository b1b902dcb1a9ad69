"""Judges a statement on one case, and keeps the tally over many."""

import inspect
import itertools
import numbers
import textwrap
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from ....algorithms.errors import InputError, bad, exact
from ...base.text import decimal
from ...kernel.evaluate import Judgement, approximate, judge
from ...language.abbreviations import expand
from ...language.terms import Term, constant_error, free_names, substitute, subterms
from ..formulas import abbreviations, as_term, implied_conditions, is_formula
from ..kinds import Evidence, OverCases, Scope
from ..sympy_terms import from_sympy, is_sympy
from .integers import call_exactly, unbounded
from .text import value_text

Values = Mapping[str, Any]


def call(function: Callable[..., Any], values: Values, *, exactly: bool = False) -> Any:
    """Call a function with the values that its parameters name."""
    arguments = {name: unbounded(value) for name, value in _arguments(function, values).items()}
    return call_exactly(function, arguments) if exactly else function(**arguments)


def asks_for(function: Any, name: str) -> bool:
    """Whether ``function`` has a parameter of that name."""
    return callable(function) and name in _parameters(function)[0]


def _arguments(function: Callable[..., Any], values: Values) -> Values:
    names, takes_all = _parameters(function)
    return values if takes_all else {name: values[name] for name in names if name in values}


@cache
def _parameters(function: Callable[..., Any]) -> tuple[tuple[str, ...], bool]:
    parameters = inspect.signature(function).parameters
    return tuple(parameters), any(p.kind is p.VAR_KEYWORD for p in parameters.values())


def in_scope(source: Any, scope: Scope) -> Any:
    """``source`` itself, or what it returns if it is a function, which may take the scope."""
    if not callable(source):
        return source
    parameters = list(inspect.signature(source).parameters.values())[:1]
    wants_scope = any(p.name == "scope" or p.default is p.empty for p in parameters)
    return source(scope) if wants_scope else source()


def list_cases(source: Any, scope: Scope) -> Iterable[Values]:
    """The cases as dicts of named values."""
    cases = in_scope(source, scope)
    if isinstance(cases, Mapping):
        names = list(cases)
        cases = (dict(zip(names, row, strict=True)) for row in itertools.product(*cases.values()))
    return map(named_values, cases)


def named_values(values: Any) -> Values:
    """Refuse anything but a dict."""
    if type(values) is not dict and not isinstance(values, Mapping):
        raise bad("case", values, "a dict of named values")
    return values


def source_code(function: Callable[..., Any]) -> str:
    """The function as written, so that a report shows what was checked."""
    try:
        return textwrap.dedent(inspect.getsource(getattr(function, "func", function))).strip()
    except (OSError, TypeError):
        return getattr(function, "__name__", "a Python function")


class CaseJudge:
    """Judges one statement case by case. ``floats`` says whether floats may enter."""

    def __init__(self, evidence: OverCases, *, floats: bool) -> None:
        self.evidence = evidence
        self.floats = floats
        self.meanings = abbreviations(evidence.where)
        stated = evidence.statement
        self.written = as_term("statement", stated) if is_formula(stated) else None
        self.formula = None if self.written is None else expand(self.written, self.meanings)
        self.assumed = implied_conditions([*filter(is_formula, [stated]), *evidence.where.values()])
        self.names = () if self.formula is None else free_names(self.formula)
        parts = () if self.formula is None else subterms(self.formula)
        self.constants = {part.op for part in parts} & {"e", "pi"}
        self.constants |= {"π"} if "pi" in self.constants else set()
        self.judged: dict[tuple[Any, ...], Judgement] = {}

    def measured(self, case: Values, **extras: Any) -> Values:
        """The case's own values, and those that are measured from them."""
        measure = self.evidence.measure
        found = {} if measure is None else named_values(self._call(measure, {**extras, **case}))
        for name in case.keys() & found.keys():
            if value_text(found[name]) != value_text(case[name]):
                raise InputError(f"{name} is both a value of the case and a measured one")
        values = {**case, **found}
        for name in self.meanings.keys() & values.keys():
            raise InputError(f"{name} is both an abbreviation and a value of the case")
        return values

    def _call(self, function: Callable[..., Any], values: Values) -> Any:
        return call(function, values, exactly=not self.floats)

    def __call__(self, values: Values, **extras: Any) -> Judgement | Evidence:
        """The truth of the statement at these values, or further evidence to check."""
        if self.formula is not None:
            for name in self.constants & values.keys():
                raise constant_error(name)
            key = tuple([self._exact(name, values) for name in self.names])
            if (judgement := self.judged.get(key)) is None:
                judgement = self.judged[key] = judge(*self._bound(self.formula, key))
                for condition in self.assumed:
                    relevant = set(free_names(condition)) <= set(self.names)
                    if relevant and judge(*self._bound(condition, key)).truth is not True:
                        raise InputError(f"a case breaks {condition!s}, which its symbol assumes")
            return judgement
        assert callable(self.evidence.statement)
        arguments = _arguments(self.evidence.statement, {**extras, **values})
        for name, value in arguments.items():
            if not self.floats and _holds_floats(value):
                raise bad(name, value, "exact, since floats decide nothing")
        answer = self._call(self.evidence.statement, arguments)
        if is_sympy(answer):
            answer = from_sympy(answer)
        if isinstance(answer, bool | np.bool_):
            return Judgement(bool(answer), "" if answer else "the statement is false here")
        if isinstance(answer, Term) and answer.is_formula and not free_names(answer):
            return judge(answer, {})
        if isinstance(answer, Evidence):
            return answer
        raise InputError(f"the statement returned {answer!r:.80}, but it must return True or False")

    def never_applied(self) -> bool:
        """Whether the statement is an implication whose premise no case has met."""
        if self.formula is None or self.formula.op != "implies":
            return False
        premise = self.formula.args[0]
        return all(judge(*self._bound(premise, key)).truth is not True for key in self.judged)

    def slack(self) -> str:
        """For each inequality, the case in which its small side came closest to its large one."""
        written = self.written
        if written is None:
            return ""
        parts = written.args if written.op == "and" else (written,)
        lines = [self._tightest(part) for part in parts if part.op in ("lt", "le", "gt", "ge")]
        return "; ".join(filter(None, lines))

    def _tightest(self, inequality: Term) -> str:
        sides = inequality.args if inequality.op in ("lt", "le") else inequality.args[::-1]
        expanded = [expand(side, self.meanings) for side in sides]
        ratios = []
        for key, judgement in self.judged.items():
            small, large = (approximate(*self._bound(side, key)) for side in expanded)
            if judgement.truth is True and small is not None and large and large > 0 <= small:
                ratios.append((small / large, small, large))
        if not ratios or not max(ratios)[0]:
            return ""
        ratio, small, large = max(ratios)
        return (
            f"{sides[0]!s} reaches {decimal(100 * ratio, 3)}% of {sides[1]!s} "
            f"({decimal(small)} against {decimal(large)})"
        )

    def _bound(self, formula: Term, key: tuple[Any, ...]) -> tuple[Term, dict[str, Any]]:
        values = dict(zip(self.names, key, strict=True))
        terms = {name: values.pop(name) for name in self.names if isinstance(values[name], Term)}
        return (substitute(formula, terms) if terms else formula), values

    def _exact(self, name: str, values: Values) -> int | Fraction | Term:
        if name not in values:
            raise InputError(f"the statement names {name}, but the case has {', '.join(values)}")
        value = values[name]
        if type(value) is int:
            return value
        if isinstance(value, Fraction):
            return exact(name, value)  # its parts may be NumPy integers, which overflow
        if isinstance(value, numbers.Integral | np.bool_):
            return int(value)
        if isinstance(value, float | np.floating) and self.floats and np.isfinite(value):
            return Fraction(float(value))
        closed = from_sympy(value) if is_sympy(value) else value
        if isinstance(closed, Term) and not free_names(closed):
            return closed
        raise bad(name, value, "a finite number" if self.floats else "an exact number")


def _holds_floats(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        kind = value.dtype.kind
        return bool(kind == "f" or (kind == "O" and _holds_floats(value.tolist())))
    if isinstance(value, Mapping):
        return _holds_floats(list(value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return any(map(_holds_floats, value))
    return isinstance(value, float | np.floating)
