"""Checks a proof that the search suggests. Nothing in a suggestion is believed.

Inside a proof every operation has a value everywhere: 1/0 is 0, a root of a negative number is
some number from 0 up, and any other is arbitrary. That a statement never meets such a value is
part of what gets proved, and every fact is true whatever these values are.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from ..language.terms import (
    BINDERS,
    QUANTIFIERS,
    TRUE,
    Term,
    apply,
    conjunction,
    eq,
    free_names,
    implies,
    is_infinite,
    substitute,
    subterms,
    term,
    variable,
)
from .decisions import Hint, Obligation
from .domain import conjuncts, defined, holds
from .evaluate import Point, truth_at
from .existence import existence
from .facts import FACTS
from .smt.smtlib import Script, script
from .smt.solver import limit_of, solve
from .values.reals import UndecidedError, enclose

Box = Mapping[str, tuple[Fraction, Fraction]]


@dataclass(frozen=True, eq=False)
class Proof:
    """A formula, the rule that is to give it, and the proofs that the rule needs.

    ==========  =============================================================================
    assumed     it is a condition, or was supposed
    hint        it is part of one of the caller's hints, whose premises are proved
    fact        it is part of an instance of a fact, whose premises are proved
    congruence  equal arguments give equal values
    computed    it has no unknowns, and evaluates to true
    enclosed    interval arithmetic shows it on a box
    exists      a sum, product, integral or limit has a value, by the rule in ``existence``
    induction   it holds at a whole number, and at the next wherever it holds at one
    instance    it is proved of new unknowns, and so holds of any terms in their place
    general     it is a forall, and is proved of a new unknown in its range
    special     what holds for all holds of one term in the range
    suppose     it is an implication, and its conclusion is proved from its premise
    all         each of its parts is proved
    part        it is a part of what is proved
    solver      Z3 finds that its negation contradicts what is proved
    ==========  =============================================================================
    """

    rule: Literal[
        "assumed",
        "hint",
        "fact",
        "congruence",
        "computed",
        "enclosed",
        "exists",
        "induction",
        "instance",
        "general",
        "special",
        "suppose",
        "all",
        "part",
        "solver",
    ]
    formula: Term
    parts: tuple[Proof, ...] = ()
    hint: Hint | None = None
    fact: str = ""
    terms: Mapping[str, Term] = field(default_factory=dict)
    point: str = ""
    box: Box = field(default_factory=dict)
    sample: Point | None = None


@dataclass(frozen=True)
class Disproof:
    """A point that cannot be evaluated, and a proof that the statement is false there."""

    point: Mapping[str, Term]
    proof: Proof


class InvalidProofError(Exception):
    """The search suggested a step that does not check."""


def taken(hint: Hint) -> tuple[Term, ...]:
    """What a hint lets a proof use. A lemma applies only where its conditions are defined."""
    formula = hint.formula
    if hint.fact not in FACTS and formula.op == "implies":
        return (implies(holds(formula.args[0]), formula.args[1]),)
    return conjuncts(formula)


def congruence(left: Term, right: Term) -> Term:
    """Two values of one function are equal if its arguments are."""
    fixed = 2 if left.op in BINDERS else int(left.op == "call")
    if left.op != right.op or not left.args or left.args[:fixed] != right.args[:fixed]:
        raise InvalidProofError(f"{left} and {right} are not values of one function")
    both = zip(left.args[fixed:], right.args[fixed:], strict=True)
    pairs = [(a, b) for a, b in both if a != b or not is_infinite(a)]
    return implies(conjunction(*(eq(a, b) for a, b in pairs)), eq(left, right))


def induction(claim: Term, n: Term, start: Term, t: Term) -> tuple[Term, Term, Term]:
    """A claim for every whole ``n`` from ``start`` on, with its base and its step from ``t``."""
    if n.op != "variable" or defined(start) != TRUE:
        raise InvalidProofError(f"there is no induction on {n} from {start}")
    first, before, after = (substitute(claim, {n.name: value}) for value in (start, t, t + 1))
    reached = conjunction(apply("integer", start), apply("integer", n), n >= start)
    step = implies(conjunction(apply("integer", t), t >= start, before), after)
    return implies(reached, claim), first, step


def case_of(quantified: Term, value: Term) -> tuple[Term, Term]:
    """That a value is in the range of a forall, and what the forall says of it."""
    if quantified.op not in QUANTIFIERS:
        raise InvalidProofError(f"{quantified} is no forall")
    body, bound, *ends = quantified.args
    needed = [apply("integer", value)] if ends else []
    needed += [apply(op, value, e) for op, e in zip(("ge", "le"), ends, strict=False) if _finite(e)]
    if bound.name in _as_written(body):
        needed.append(defined(value))
    return conjunction(*needed), substitute(body, {bound.name: value})


def special(quantified: Term, value: Term) -> Term:
    """A forall gives its case for any value in its range."""
    ranged, case = case_of(quantified, value)
    return implies(quantified & ranged, case)


def _finite(end: Term) -> bool:
    return not is_infinite(end)


def _as_written(formula: Term) -> tuple[str, ...]:
    """The unknowns in whose place it matters how a term is written, and not only its value."""
    return free_names(*(node for node in subterms(formula) if node.op in ("exists", "limit")))


def inside(box: Box) -> Term:
    """The unknowns lie in the box."""
    sides = [(term(low), variable(name), term(high)) for name, (low, high) in box.items()]
    return conjunction(*((low <= x) & (x <= high) for low, x, high in sides))


def refutation_script(goal: Term, parts: Sequence[Proof]) -> Script:
    """The script that is unsatisfiable if ``goal`` follows from the formulas of ``parts``."""
    known = [(part.fact or _REMARKS.get(part.rule, "lemma"), part.formula) for part in parts]
    return script([*known, ("the goal, negated", ~goal)])


_REMARKS = {
    **{"assumed": "condition", "hint": "hint", "congruence": "equal arguments"},
    **{"special": "a case of a forall"},
    **{"computed": "computed exactly or by Arb", "enclosed": "by Arb on intervals"},
}


class Checker:
    """Checks proofs under some conditions and hints, and notes what they rest on."""

    def __init__(self, conditions: Sequence[Term], hints: Sequence[Hint]) -> None:
        self.conditions = tuple(conditions)
        self.hints = tuple(hints)
        self.assumed: set[Term] = set()
        self.facts: dict[str, None] = {}
        self.instances: dict[Term, str] = {}
        self.obligations: dict[str, Obligation] = {}
        self._checked: set[tuple[Proof, tuple[Term, ...]]] = set()

    def check(self, proof: Proof, goal: Term, context: tuple[Term, ...] | None = None) -> None:
        """Raise unless ``proof`` shows ``goal`` wherever the context, or the conditions, hold."""
        context = self.conditions if context is None else context
        known = (proof, context) in self._checked
        if proof.formula != goal or not (known or self._follows(proof, context)):
            raise InvalidProofError(f"the step '{proof.rule}' does not give {goal}")
        self._checked.add((proof, context))

    def _follows(self, proof: Proof, context: tuple[Term, ...]) -> bool:
        formula, parts = proof.formula, proof.parts
        match proof.rule:
            case "assumed":
                self.assumed.add(formula)
                return formula in context
            case "hint":
                hint = proof.hint
                return hint in self.hints and self._applies(proof, hint, self.conditions)
            case "fact":
                hint = FACTS[proof.fact].instance(proof.terms, proof.point)
                fresh = not hint.premises or self._is_new(proof.point, context)
                return fresh and self._applies(proof, hint, context)
            case "exists":
                try:
                    hint = existence(proof.terms["node"], variable(proof.point), proof.sample)
                except UndecidedError:
                    return False
                for part, premise in zip(parts, hint.premises, strict=True):
                    self.check(part, holds(premise), context)
                return formula == hint.formula and self._is_new(proof.point, context)
            case "induction":
                conclusion, *premises = induction(t=variable(proof.point), **proof.terms)
                for part, premise in zip(parts, premises, strict=True):
                    self.check(part, premise, context)
                return formula == conclusion and self._is_new(proof.point, (*context, formula))
            case "instance":
                general = parts[0].formula
                self.check(parts[0], general, context)
                plain = not proof.terms.keys() & _as_written(general)
                fresh = all(self._is_new(name, context) for name in proof.terms)
                return plain and fresh and formula == substitute(general, proof.terms)
            case "general":
                self.check(parts[0], implies(*case_of(formula, variable(proof.point))), context)
                return self._is_new(proof.point, (*context, formula))
            case "special":
                return formula == special(**proof.terms)
            case "congruence":
                return formula == congruence(proof.terms["left"], proof.terms["right"])
            case "computed":
                return not free_names(formula) and truth_at(formula, {}) is True
            case "enclosed":
                from .values.intervals import holds_on, hull

                box = {
                    k: hull(*(enclose(end, 80) for end in ends)) for k, ends in proof.box.items()
                }
                claim = formula.args[-1]
                return formula == implies(inside(proof.box), claim) and holds_on(claim, box)
            case "suppose" if formula.op == "implies":
                self.check(parts[0], formula.args[1], context + conjuncts(formula.args[0]))
                return True
            case "all":
                for part, goal in zip(parts, conjuncts(formula), strict=True):
                    self.check(part, goal, context)
                return True
            case "part":
                self.check(parts[0], parts[0].formula, context)
                return formula in conjuncts(parts[0].formula)
            case "solver":
                for part in parts:
                    self.check(part, part.formula, context)
                return self.discharge(refutation_script(formula, parts), "unsat", _title(formula))
        return False

    def _is_new(self, name: str, context: tuple[Term, ...]) -> bool:
        return name not in free_names(*context, *(hint.formula for hint in self.hints))

    def _applies(self, proof: Proof, hint: Hint | None, context: tuple[Term, ...]) -> bool:
        if hint is None or proof.formula not in taken(hint):
            return False
        for part, premise in zip(proof.parts, hint.premises, strict=True):
            self.check(part, holds(premise), context)
        if hint.fact:
            self.facts[hint.fact] = None
        if context == self.conditions:
            self.instances[proof.formula] = hint.fact or "hint"
        return True

    def discharge(self, text: Script, expected: Literal["sat", "unsat"], name: str) -> bool:
        """Whether Z3 gives the expected answer. If so, the script is kept as an obligation."""
        answer = solve(text)
        if answer.status == expected:
            spent = answer.work / limit_of(text)
            self.obligations.setdefault(text.text, Obligation(name, text.text, expected, spent))
        return answer.status == expected


def _title(formula: Term) -> str:
    text = str(formula)
    return text if len(text) <= 100 else f"{text[:97]}..."
