"""The statement in Coq of a fact of the registry.

A formula is printed with the conditions under which the kernel takes it to be defined. A rule is
run on functions of which nothing is known, and what it returns is printed.
"""

from collections.abc import Iterator
from itertools import product

from ....algorithms.errors import InputError
from ...kernel import calculus
from ...kernel.domain import RESERVED, conjuncts
from ...kernel.facts import Fact
from ...language.terms import (
    FALSE,
    OO,
    TRUE,
    Term,
    apply,
    conjunction,
    free_names,
    implies,
    subterms,
    variable,
)
from . import functionals
from .printing import APPLIED, ATOM, Printer, name_of, with_conditions

_POINT, _BOUND = variable("t"), variable("u")


def statement(fact: Fact) -> str:
    """What Coq must prove. That of a rule has a part for each way to make its ends infinite.

    >>> print(statement(Fact("root", "", ("sqrt(x)^2 = x",))))
    forall x : R, x >= 0 /\\ sqrt x ^ 2 = x
    """
    if fact.rule is not None:
        parts = list((functionals.variants if fact.is_about_functionals else _variants)(fact.rule))
        return " /\\\n  ".join(f"({part})" for part in parts) if parts[1:] else parts[0]
    if not fact.clauses:
        raise InputError(f"the fact {fact.name} has no formula: it can only be cited")
    formula = conjunction(*(with_conditions(clause) for clause in fact.formula.args))
    return _for_all(fact.parameters, "R") + Printer().text(formula)


def _for_all(names: tuple[str, ...], kind: str) -> str:
    return f"forall {' '.join(map(name_of, names))} : {kind}, " if names else ""


# Terms have no operator for an unknown function. So the pair of f and x is written max(f°, x), and
# f(x) as the logarithm of that pair. The kernel's own `defined` then asks that the pair be
# positive, wherever x must be in the domain of f. integer(pair) says that f(x) is regular in t.


def _value(name: str, point: Term) -> Term:
    return apply("log", apply("max", variable(name + RESERVED), point))


def _function_in(node: Term) -> str:
    """The name of the function, if the node is such a pair."""
    name = node.args[0].name if node.op == "max" else ""
    return name.removesuffix(RESERVED) if name.endswith(RESERVED) else ""


class _Unknown(calculus.Function):
    """A function of which only this is known: what `slope` and `regular` promise."""

    def slope(self, t: Term) -> Term:
        if not (name := _named(self.body, self.unknown)):
            raise NotImplementedError("the slope of a combination of unknown functions")
        return _value(f"{name}'", t)

    def regular(self, t: Term) -> Term:
        pairs = [node for node in subterms(self(t)) if _function_in(node)]
        return conjunction(*(apply("integer", pair) for pair in pairs))


class _RulePrinter(Printer):
    def printed(self, node: Term) -> tuple[str, int]:
        if not node.args or not (name := _function_in(pair := node.args[0])):
            return super().printed(node)
        point = self.text(pair.args[1], ATOM)
        if node.op == "integer":
            return f"regular {self.partial(apply('log', pair), _POINT)} {_POINT}", APPLIED
        return {"log": f"{name} {point}", "gt": f"domain {name} {point}"}[node.op], APPLIED

    def function(self, body: Term, bound: Term) -> str:
        return _named(body, bound) or super().function(body, bound)

    def partial(self, body: Term, bound: Term) -> str:
        return _named(body, bound) or super().partial(body, bound)


def _named(body: Term, bound: Term) -> str:
    """The name of the function, if the body is just its value at the bound unknown."""
    name = _function_in(body.args[0]) if body.args else ""
    return name if name and body == _value(name, bound) else ""


class _ConclusionPrinter(_RulePrinter):
    """A conclusion must hold whatever values the functions have outside their domains."""

    def printed(self, node: Term) -> tuple[str, int]:
        return super().printed(_without_domains(node))

    def partial(self, body: Term, bound: Term) -> str:
        return _RulePrinter().partial(body, bound)


def _without_domains(node: Term) -> Term:
    match node.op:
        case "gt" if _function_in(node.args[0]):
            return TRUE
        case "and":
            return conjunction(*dict.fromkeys(map(_without_domains, node.args)))
        case "implies":
            test, rest = map(_without_domains, node.args)
            return TRUE if rest == TRUE else implies(test, rest)
    return node


def _variants(rule: calculus.Rule) -> Iterator[str]:
    names = calculus.parameters(rule)
    functions = {
        n: _Unknown(_value(n, _BOUND), _BOUND) for n in names if n in calculus.FUNCTION_NAMES
    }
    numbers = [name for name in names if name not in functions]
    for values in product(*((variable(name), OO, -OO) for name in numbers)):
        try:
            conclusion, premises = rule(
                _POINT, **functions, **dict(zip(numbers, values, strict=True))
            )
        except InputError:  # so the kernel refuses these values too
            if all(value.op == "variable" for value in values):
                raise
        else:
            if conclusion.op != "implies" or FALSE not in conjuncts(conclusion.args[0]):
                yield _rule_text(conclusion, premises)


def _rule_text(conclusion: Term, premises: tuple[Term, ...]) -> str:
    names = sorted(free_names(conclusion, *premises), key=lambda name: name.rstrip(RESERVED))
    functions = tuple(name.removesuffix(RESERVED) for name in names if name.endswith(RESERVED))
    numbers = tuple(name for name in names if RESERVED not in name and name != _POINT.name)
    hypotheses = [
        *(f"is_slope {name[:-1]} {name}" for name in functions if name.endswith("'")),
        *(
            f"(forall {_POINT} : R, {_RulePrinter().text(with_conditions(premise))})"
            for premise in premises
        ),
    ]
    goal = _ConclusionPrinter().text(with_conditions(conclusion))
    return (
        _for_all(functions, "partial") + _for_all(numbers, "R") + " -> ".join([*hypotheses, goal])
    )
