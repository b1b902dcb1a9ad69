"""The statement in Coq of a rule about functionals or maxima.

The rule is run on unknown functions, once for each kind of functional, and what it returns is
printed. It must hold of all functions, so no condition on a domain is printed.
"""

from collections.abc import Iterator
from contextlib import suppress

from ....algorithms.errors import InputError
from ...kernel import calculus
from ...kernel.proofs import case_of
from ...language.terms import Term, apply, call, free_names, implies, subterms, variable, variables
from .printing import ANY, APPLIED, ATOM, Printer, name_of

_POINT, _BOUND, _INDEX = variables("t u k")
_SPACES = {"expectation": ("m", "distribution"), "inner": ("n", "nat")}


class _FunctionalPrinter(Printer):
    def printed(self, node: Term) -> tuple[str, int]:
        op, args = node.op, node.args
        if op in ("call", "max"):
            name, rest = (args[0].name, args[1:]) if op == "call" else ("Rmax", args)
            return " ".join([name, *(self.text(part, ATOM) for part in rest)]), APPLIED
        if op in ("forall", "always"):
            each = self.text(implies(*case_of(node, args[1])))
            return f"forall {name_of(args[1].name)} : R, {each}", ANY
        if op in _SPACES:
            return f"{op} {_SPACES[op][0]} {self.function(*args)}", APPLIED
        if op == "maximum":
            ends = " ".join(self.text(end, ATOM) for end in args[2:])
            return f"maximum_between {self.function(*args[:2])} {ends}", APPLIED
        return super().printed(node)


def variants(rule: calculus.Rule) -> Iterator[str]:
    """The rule for a finite sum, an expectation and an inner product, where it allows each."""
    names = calculus.parameters(rule)
    terms = {name: variable(name) for name in names}
    terms |= {name: call(name, (), [_BOUND]) for name in names if name in calculus.FUNCTION_NAMES}
    total = apply("sum", call("f", (), [_BOUND, _INDEX]), _INDEX, *variables("c d"))
    kinds = [apply("sum", total, _BOUND, *variables("a b"))]
    kinds += [apply(op, total, _BOUND) for op in _SPACES]
    conclusions = []
    for chosen in [{"L": kind} for kind in kinds] if "L" in names else [{}]:
        with suppress(InputError):  # so the kernel refuses this kind too
            conclusions.append(calculus.instantiate(rule, terms | chosen, _BOUND, _POINT)[0])
    return map(_closed, conclusions)


def _closed(formula: Term) -> str:
    nodes = list(subterms(formula))
    kinds = dict.fromkeys(free_names(formula), "R")
    kinds |= {n.args[0].name: "R -> " * len(n.args[1:]) + "R" for n in nodes if n.op == "call"}
    kinds |= dict(_SPACES[node.op] for node in nodes if node.op in _SPACES)
    binders = " ".join(f"({name_of(name)} : {kind})" for name, kind in sorted(kinds.items()))
    return f"forall {binders}, {_FunctionalPrinter().text(formula)}"
