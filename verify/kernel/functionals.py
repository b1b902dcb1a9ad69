"""The facts about finite sums, expectations and inner products, and those about a maximum.

Each of the first three is a positive linear functional, so one set of rules serves them all. A
rule's parameter L is a term with the operator and the ends that are meant; its body is ignored.
The rules hold on every finite probability space, and in every finite dimension.
"""

from ...algorithms.errors import InputError
from ..language.terms import OO, Term, apply, conjunction, eq, free_names, implies, term
from .calculus import Conclusion, Function
from .sums import within


def is_functional(node: Term) -> bool:
    """Whether it is a finite sum, an expectation or an inner product."""
    return node.op in ("expectation", "inner") or (node.op == "sum" and node.args[3] != OO)


def applied(L: Term, body: Term, t: Term) -> Term:
    """The functional of ``L``, applied to ``body`` as a function of ``t``."""
    if not is_functional(L):
        raise InputError(f"{L} is no finite sum, expectation or inner product")
    return Term(L.op, (body, t, *L.args[2:]))


def throughout(L: Term, formula: Term, t: Term) -> Term:
    """The formula holds of each ``t`` that the functional of ``L`` runs over."""
    return apply("forall" if L.args[2:] else "always", formula, t, *L.args[2:])


def _whole_ends(*nodes: Term) -> Term:
    return conjunction(*(apply("integer", end) for node in nodes for end in node.args[2:]))


def linear(t: Term, L: Term, f: Function, g: Function, p: Term, q: Term) -> Conclusion:
    """A functional keeps sums and constant factors."""
    mixture, first, second = (applied(L, h, t) for h in (p * f(t) + q * g(t), f(t), g(t)))
    return implies(_whole_ends(L), eq(mixture, p * first + q * second)), ()


def positive(t: Term, L: Term, f: Function) -> Conclusion:
    """A function that is nowhere negative has no negative value."""
    signs = throughout(L, f(t) >= 0, t)
    return implies(_whole_ends(L) & signs, applied(L, f(t), t) >= 0), ()


def strictly_positive(t: Term, L: Term, f: Function) -> Conclusion:
    """A positive function has a positive value, unless the functional runs over nothing."""
    signs = throughout(L, f(t) > 0, t) & (applied(L, term(1), t) > 0)
    return implies(_whole_ends(L) & signs, applied(L, f(t), t) > 0), ()


def mass(t: Term, L: Term) -> Conclusion:
    """The expectation of 1 is 1, and a sum of ones counts its terms."""
    ones = applied(L, term(1), t)
    if L.op == "inner":
        raise InputError("nothing is known of the dimension")
    count = apply("max", L.args[3] - L.args[2] + 1, 0) if L.op == "sum" else term(1)
    return implies(_whole_ends(L), eq(ones, count)), ()


def cauchy_schwarz(t: Term, L: Term, f: Function, g: Function) -> Conclusion:
    """The inequality of Cauchy and Schwarz."""
    mixed, first, second = (applied(L, h, t) for h in (f(t) * g(t), f(t) * f(t), g(t) * g(t)))
    return implies(_whole_ends(L), mixed * mixed <= first * second), ()


def exchange(t: Term, L: Term) -> Conclusion:
    """A functional goes inside a finite sum. Here the body of ``L`` counts, and is that sum."""
    total, bound = L.args[:2]
    if total.op != "sum" or not is_functional(total) or bound.name in free_names(*total.args[2:]):
        raise InputError(f"{total} is no finite sum with fixed ends")
    inside = applied(L, Function(*total.args[:2])(t), bound)
    return implies(_whole_ends(L, total), eq(L, applied(total, inside, t))), ()


def maximum_bounds(t: Term, f: Function, a: Term, b: Term, c: Term) -> Conclusion:
    """No term exceeds the maximum."""
    largest = f.over("maximum", a, b)
    return implies(_whole_ends(largest) & within(c, a, b), f(c) <= largest), ()


def maximum_attained(t: Term, f: Function, a: Term, b: Term) -> Conclusion:
    """Some term is not below the maximum."""
    largest = f.over("maximum", a, b)
    return implies(_whole_ends(largest) & (a <= b), ~apply("forall", f(t) < largest, t, a, b)), ()
