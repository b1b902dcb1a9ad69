"""One goal, the terms that bear on it, and the lemmas about them so far."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ...kernel.domain import conjuncts
from ...kernel.facts import FACTS
from ...kernel.functionals import applied, is_functional, throughout
from ...kernel.normal import expand, normal, rational, written
from ...kernel.polynomials import Polynomial
from ...kernel.proofs import Proof, case_of, refutation_script
from ...language.terms import (
    BINDERS,
    COMPARISONS,
    Term,
    apply,
    conjunction,
    free_names,
    is_elementary,
    is_infinite,
    substitute,
    term,
)
from ..budget import QUERY, Budget
from ..refine import is_algebraic
from ..rewriting import outer
from ..steps import assumed, computed, follows
from ..tactics.task import Known, gap, supposed
from .examples import Examples

Care = Literal["glance", "quick", "thorough"]
"""How hard a goal is tried: by the signs of terms, by all guesses, or with tactics too."""

ONE = term(1)

MAX_LEMMAS = 150
"""Past this many, no more are gathered."""


@dataclass
class Group:
    """The functions of ``t`` to which one functional is applied."""

    template: Term
    t: Term
    whole: Known
    """That its ends are whole."""
    stated: dict[Term, Term] = field(default_factory=dict)
    """The bodies that the goal or a condition has, as written, by their normal forms."""
    monomials: dict[Term, None] = field(default_factory=dict)

    def of(self, body: Term) -> Term:
        """The functional, applied to a function of ``t``."""
        return applied(self.template, body, self.t)

    def body(self, node: Term) -> Term:
        """What one of its applications is applied to."""
        return substitute(node.args[0], {node.args[1].name: self.t})

    @property
    def bodies(self) -> list[Term]:
        """The stated bodies, and then their monomials. Each varies with ``t``."""
        found = [*self.stated.values(), *(m for m in self.monomials if m not in self.stated)]
        return [body for body in found if self.t.name in free_names(body)]

    @property
    def mass(self) -> Term | None:
        """Its value at the constant 1, where it runs over something."""
        if self.template.op == "sum":
            return normal(self.template.args[3] - self.template.args[2] + 1)
        return ONE if self.template.op == "expectation" else None

    def pieces(self, body: Term) -> list[tuple[Term, Term]]:
        """The body as a sum of products of a constant and a monomial in ``t``."""
        found: dict[Term, Polynomial] = {}
        for monomial, value in expand(body).items():
            moving = frozenset(pair for pair in monomial if self.t.name in free_names(pair[0]))
            found.setdefault(written({moving: ONE.value}), {})[monomial - moving] = value
        return [(written(found[monomial]), monomial) for monomial in sorted(found, key=str)]


class Workspace:
    """``frozen`` terms belong to a goal further out, and count as mere numbers here."""

    def __init__(
        self,
        known: Known,
        goal: Term,
        frozen: frozenset[Term],
        budget: Budget,
        examples: Examples,
        prove: Callable[[Known, Term, frozenset[Term], Care], Proof | None],
    ) -> None:
        self.known, self.goal, self.frozen, self.budget = known, goal, frozen, budget
        self._examples, self._prove = examples, prove
        self.lemmas: dict[Term, Proof] = {}
        self.signs: list[Proof] = []
        """The lemmas that a goal further in may need."""
        self.groups: dict[tuple[object, ...], Group | None] = {}
        self.thorough = self.aligns = False
        self._done: set[object] = set()
        self._shown: set[object] = set()
        self._guards: dict[Term, Proof | None] = {normal(p.formula): p for p in known}

    @property
    def facts(self) -> Known:
        """All that is known."""
        return (*self.known, *self.lemmas.values())

    @property
    def functionals(self) -> list[Group]:
        """The functionals met so far."""
        return [group for group in self.groups.values() if group]

    @cached_property
    def conditions(self) -> list[Proof]:
        """What is known and bears on the goal, directly or by way of other conditions."""
        return connected(self.known, self.goal, free_names)

    @cached_property
    def comparisons(self) -> list[Term]:
        """The conditions that compare a sum, an expectation or an inner product with something."""
        stated = (part.formula for part in self.conditions if part not in self.frozen_signs)
        found = (c for c in stated if c.op in COMPARISONS and c.op != "ne")
        return [c for c in found if any(map(self.is_open, outer(c)))]

    @cached_property
    def frozen_signs(self) -> list[Proof]:
        """What is known only of frozen terms."""
        return [
            p for p in self.known if self.frozen and not any(map(self.is_open, outer(p.formula)))
        ]

    def is_open(self, node: Term) -> bool:
        """Whether it is a functional of which lemmas are to be found."""
        return is_functional(node) and normal(node) not in self.frozen and self._has_families

    @cached_property
    def _has_families(self) -> bool:
        """Whether any sum or the like is beyond the search for statements about numbers."""
        formulas = (self.goal, *(part.formula for part in self.conditions))
        nodes = (node for formula in formulas for node in outer(formula))
        return any((is_functional(n) or n.op == "product") and not is_elementary(n) for n in nodes)

    def is_new(self, *key: object) -> bool:
        """Whether this is asked for the first time, and there is room for more lemmas."""
        new = key not in self._done and len(self.lemmas) < MAX_LEMMAS
        self._done.add(key)
        return new

    def group(self, node: Term) -> Group | None:
        """The group of a functional. There is none unless its ends are known to be whole."""
        key = _key(node)
        if key not in self.groups:
            whole = self.shown(conjunction(*(apply("integer", end) for end in node.args[2:])))
            t = self.budget.new_unknown()
            self.groups[key] = None if whole is None else Group(node, t, whole)
        return self.groups[key]

    def state(self, formula: Term) -> None:
        """Note the functionals of a formula as ones whose bodies matter as they are written."""
        for node in filter(self.is_open, outer(formula)):
            count = rational(node.args[3] - node.args[2] + 1) if node.op == "sum" else None
            if (count is None or count > 0) and (group := self.group(node)):
                group.stated.setdefault(normal(group.body(node)), group.body(node))

    def add(self, *lemmas: Proof | None) -> None:
        """Keep the lemmas."""
        for lemma in filter(None, lemmas):
            if self._guards.get(key := normal(lemma.formula)) is None:
                self.lemmas[lemma.formula] = self._guards[key] = lemma

    def shown(self, guard: Term) -> Known | None:
        """Proofs of the parts of a plain side condition, such as that an index is in range."""
        found = []
        for part in conjuncts(guard):
            if (key := normal(part)) not in self._guards:
                self._guards[key] = self._plainly(part)
            if (proof := self._guards[key]) is None:
                return None
            found.append(proof)
        return tuple(found)

    def _plainly(self, formula: Term) -> Proof | None:
        if not free_names(formula):
            return next(iter(computed(formula)), None)
        if formula.op in ("le", "ge") and formula.args[0] == formula.args[1]:
            return follows(formula, ())
        if self._examples.rule_out(self.known, formula):
            return None
        plain = (p for p in self.known if not any(map(is_functional, outer(p.formula))))
        parts = [p for p in plain if is_elementary(p.formula) and is_algebraic((), p.formula)]
        parts += [p for p in self.known if p.formula.op == "integer" and p not in parts]
        parts = connected(parts, formula, free_names)
        answer = self.budget.ask(refutation_script(formula, parts), QUERY // 8)
        return follows(formula, parts) if answer.status == "unsat" else None

    def discharged(self, lemma: Proof) -> Proof:
        """An implication without those of its premises that plainly hold."""
        if lemma.formula.op != "implies":
            return lemma
        guard, conclusion = lemma.formula.args
        proofs = {part: self.shown(part) for part in conjuncts(guard)}
        rest = conjunction(*(part for part, proof in proofs.items() if proof is None))
        parts = [part for proof in proofs.values() for part in proof or ()]
        formula = conclusion if rest.op == "true" else apply("implies", rest, conclusion)
        return follows(formula, [lemma, *parts]) if parts else lemma

    def fact(self, name: str, **terms: Term) -> Proof:
        """An instance of a rule without premises."""
        point = self.budget.new_unknown().name
        formula = FACTS[name].instance(terms, point).formula
        return Proof("fact", formula, fact=name, terms=terms, point=point)

    def rule(self, name: str, group: Group, **terms: Term) -> Proof:
        """An instance of a rule about the group's functional, for functions of its ``t``."""
        return self.fact(name, L=group.of(ONE), u=group.t, **terms)

    def inside(self, goal: Term) -> Proof | None:
        """A proof of a goal further in."""
        return self._prove(
            (*self.known, *self.signs), goal, self.frozen, _care(self.thorough, False)
        )

    def pointwise(self, group: Group, formula: Term, *, glance: bool = False) -> bool:
        """Applies the functional to both sides of a comparison, if that holds at each point."""
        difference = gap(formula)
        kind = {"lt": "gt", "le": "ge"}.get(formula.op, formula.op)
        key, care = (group.t, normal(difference), kind), _care(self.thorough, glance)
        if key in self._shown or not self.is_new(key, care):
            return key in self._shown
        point = self.budget.new_unknown()
        ranged, case = case_of(throughout(group.template, formula, group.t), point)
        known = (*self.known, *self.signs, *assumed(ranged))
        formulas = (self.goal, case, *(part.formula for part in self.facts))
        nodes = (node for formula in formulas for node in outer(formula) if node.op in BINDERS)
        own = (n for n in nodes if n.op == "maximum" or _key(n) == _key(group.template))
        frozen = self.frozen | {normal(n) for n in own if point.name not in free_names(n)}
        if (found := self._prove(known, case, frozen, care)) is None:
            return False
        self._shown.add(key)
        signed = [(difference, "ge"), *[(-difference, "ge")] * (kind == "eq")]
        for f, op in [*signed, *[(difference, "gt")] * (kind == "gt")]:
            self.add(self._positive(group, apply(op, f, 0), point, found))
        return True

    def _positive(self, group: Group, sign: Term, point: Term, found: Proof) -> Proof:
        """The sign of a functional's value, from what was found at any one point."""
        op, f, everywhere = sign.op, sign.args[0], throughout(group.template, sign, group.t)
        ranged, case = case_of(everywhere, point)
        each = supposed(ranged, found if found.formula == case else follows(case, [found]))
        every = Proof("general", everywhere, (each,), point=point.name)
        conclusion = apply(op, group.of(f), 0)
        if op == "ge":
            return follows(conclusion, [self.rule("positive", group, f=f), every, *group.whole])
        rules = [self.rule("strictly-positive", group, f=f), self.rule("mass", group)]
        if group.template.op == "sum":
            conclusion = apply("implies", apply("le", *group.template.args[2:]), conclusion)
        return self.discharged(follows(conclusion, [*rules, every, *group.whole]))


def _care(thorough: bool, glance: bool) -> Care:
    return "glance" if glance else "thorough" if thorough else "quick"


def _key(node: Term) -> tuple[object, ...]:
    return node.op, *(end if is_infinite(end) else normal(end) for end in node.args[2:])


def connected(
    parts: Iterable[Proof], goal: Term, names: Callable[[Term], Iterable[object]]
) -> list[Proof]:
    """The parts that share a name with the goal, or with such a part. All, if the goal has none."""
    named = {part: set(names(part.formula)) for part in parts}
    reached, before = set(names(goal)), -1
    while reached and len(reached) != before:
        before = len(reached)
        reached = reached.union(*(each for each in named.values() if each & reached))
    return [part for part, each in named.items() if not reached or not each or each & reached]
