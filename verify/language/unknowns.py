"""Gives random variables and vectors their meaning, as unknown functions.

A random variable is a function of the outcome, and a vector is a function of the coordinate.
So ``E(X)`` is a mean over all outcomes, and ``dot(u, v)`` is a sum over all coordinates.
"""

from dataclasses import dataclass

from ...algorithms.errors import InputError
from .printing import COORDINATE, OUTCOME
from .terms import (
    BINDERS,
    OO,
    Term,
    apply,
    call,
    free_names,
    is_elementary,
    is_infinite,
    subterms,
    term,
    variable,
)

_OUTCOME, _COORDINATE, _ZERO = variable(OUTCOME), variable(COORDINATE), term(0)


@dataclass(frozen=True)
class Unknowns:
    """The names that are random, and those that are vectors. A name may be both.

    >>> from labelproof.verify.language.parsing import parse
    >>> Unknowns(random=("X",)).meaning(parse("X >= E(X)")).op
    'always'
    """

    random: tuple[str, ...] = ()
    vectors: tuple[str, ...] = ()
    steady: tuple[str, ...] = ()
    """The random names that have the same value at every outcome."""

    def meaning(self, written: Term) -> Term:
        """The term for the kernel. A formula about a random variable is to hold surely."""
        found = self._read(written)
        if _is_vector(found):
            raise InputError(f"'{written}' is a vector, and a number or a statement is needed")
        return surely(found) if found.is_formula else found

    def _read(self, node: Term) -> Term:
        op = node.op
        if is_elementary(node) and {*self.random, *self.vectors}.isdisjoint(free_names(node)):
            return node
        if op in ("variable", "call"):
            return self._unknown(node)
        if op in BINDERS and node.args[1].name in (*self.random, *self.vectors):
            raise InputError(f"{node.args[1]} is the variable of {node!s:.60}: rename it")
        args = tuple(map(self._read, node.args))
        if op in ("dot", "norm"):
            return _inner(node, args)
        if op == "pow" and node.args[0].op == "norm" and args[1] == term(2):
            return args[0].args[0]
        if any(map(_is_vector, args)):
            return _of_vectors(node, args)
        if op in ("E", "P"):
            if not {*free_names(node)} & {*self.random}:
                raise InputError(f"nothing in {node!s:.60} is random: declare it with --random")
            body = args[0] if op == "E" else apply("ite", args[0], 1, 0)
            return apply("expectation", body, _OUTCOME)
        if op == "minimum":
            return -apply("maximum", -args[0], *args[1:])
        return Term(op, args)

    def _unknown(self, node: Term) -> Term:
        name = node.name or node.args[0].name
        varies = name in self.random and name not in self.steady
        hidden = [_OUTCOME] * varies + [_COORDINATE] * (name in self.vectors)
        if node.op == "variable":
            return call(name, (), hidden) if hidden else node
        arguments = tuple(map(self._read, node.args[1:]))
        if any(map(_is_vector, arguments)):
            raise InputError(f"{name} takes numbers, and not vectors: give {node!s:.60} a name")
        return Term("call", (node.args[0], *arguments, *hidden))


def surely(formula: Term) -> Term:
    """The formula at every outcome. In "X > 0 implies E(X) > 0" it is the premise that is sure."""
    if formula.op == "and":
        return Term("and", tuple(map(surely, formula.args)))
    if formula.op == "implies" and OUTCOME not in free_names(formula.args[1]):
        return apply("implies", surely(formula.args[0]), formula.args[1])
    return apply("always", formula, _OUTCOME) if OUTCOME in free_names(formula) else formula


def taken_for_granted(*formulas: Term) -> tuple[str, ...]:
    """What a verdict on these formulas, in the kernel's terms, takes for granted.

    The kernel reasons as on a finite probability space. That covers every space on which the
    expectations exist, if they are finitely many, by the Richter-Tchakaloff theorem. Finitely
    many vectors likewise lie in a space of finite dimension.
    """
    notes = []
    if _has_infinitely_many("expectation", formulas):
        notes.append("each expectation in the statement or in its proof exists")
    elif any(node.op == "expectation" for node in subterms(*formulas)):
        notes.append("each expectation that is written exists")
    if _has_infinitely_many("inner", formulas):
        notes.append("the space of the vectors has a finite dimension")
    return tuple(notes)


def _has_infinitely_many(op: str, formulas: tuple[Term, ...]) -> bool:
    """Whether an expectation or an inner product varies with an unknown of infinite range."""
    for node in (node for node in subterms(*formulas) if node.op in BINDERS):
        endless = node.op in ("always", "integral", "limit") or any(map(is_infinite, node.args))
        if endless and node.args[1] not in (_OUTCOME, _COORDINATE):
            inside = (part for part in subterms(node.args[0]) if part.op == op)
            if node.args[1].name in free_names(*inside):
                return True
    return False


def _is_vector(node: Term) -> bool:
    return COORDINATE in free_names(node)


def _all_vectors(nodes: tuple[Term, ...]) -> bool:
    return all(_is_vector(node) or node == _ZERO for node in nodes)


def _inner(node: Term, args: tuple[Term, ...]) -> Term:
    for written, meant in zip(node.args, args, strict=True):
        if not _all_vectors((meant,)):
            raise InputError(f"'{written}' in {node!s:.60} is no vector: declare it with --vector")
    product = apply("inner", args[0] * args[-1], _COORDINATE)
    return product if node.op == "dot" else apply("sqrt", product)


def _of_vectors(node: Term, args: tuple[Term, ...]) -> Term:
    """Sums, multiples and equations are all that there is of vectors."""
    op, places = node.op, [place for place, part in enumerate(args) if _is_vector(part)]
    if op in ("eq", "ne") and _all_vectors(args):
        equal = apply("always", Term("eq", args), _COORDINATE)
        return equal if op == "eq" else ~equal
    if (
        (op in ("add", "sub", "neg") and _all_vectors(args))
        or (op == "mul" and len(places) == 1)
        or (op in ("div", "sum") and places == [0] and args[-1] != OO)
        or (op == "ite" and _all_vectors(args[1:]))
    ):
        return Term(op, args)
    raise InputError(
        f"{node!s:.60} has no meaning for vectors, which have sums, multiples, dot and norm"
    )
