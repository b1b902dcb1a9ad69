"""Drops from a finished proof the facts, and if asked the conditions, that it can do without."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache

from ..kernel.domain import conjuncts
from ..kernel.proofs import Proof, refutation_script
from ..language.terms import Term, conjunction, implies, substitute
from .budget import QUERY, Budget, ExhaustedError
from .steps import follows

Parts = tuple[Proof, ...]


def trimmed(proof: Proof, budget: Budget, *, conditions: bool = False) -> Proof:
    """The proof, where each step for the solver has been tried without each of its facts."""
    budget.renew()
    needed: set[str] = set()
    used: set[Term] = set()

    @cache
    def trim(step: Proof) -> Proof:
        parts = step.parts
        if step.rule == "solver" and parts and parts[0].rule == "instance" and len(parts) > 1:
            return _narrowed(step, trim)
        if step.rule == "solver":
            with suppress(ExhaustedError):
                parts = _fewer(step, needed, used if conditions else None, budget)
        needed.update(part.fact for part in (step, *parts) if part.fact)
        used.update(part.formula for part in (step, *parts) if part.rule == "assumed")
        return replace(step, parts=tuple(map(trim, parts))) if step.parts else step

    return trim(proof)


def _narrowed(step: Proof, trim: Callable[[Proof], Proof]) -> Proof:
    """A step that applies a general implication to one part for each of its premises.

    It keeps only the parts whose premises the general proof uses.
    """
    instance, *parts = step.parts
    general = trim(instance.parts[0])
    premises = conjuncts(general.formula.args[0]) if general.rule == "suppose" else ()
    if len(premises) != len(parts) or general.parts[0].rule == "suppose":
        return follows(step.formula, [replace(instance, parts=(general,)), *map(trim, parts)])
    inner, used = general.parts[0], set(_assumptions(general.parts[0]))
    kept = [(a, part) for a, part in zip(premises, parts, strict=True) if a in used]
    formula = implies(conjunction(*(premise for premise, _ in kept)), inner.formula)
    general = Proof("suppose", formula, (inner,)) if kept else inner
    instance = replace(instance, formula=substitute(formula, instance.terms), parts=(general,))
    return follows(step.formula, [instance, *(trim(part) for _, part in kept)])


def _fewer(step: Proof, needed: set[str], used: set[Term] | None, budget: Budget) -> Parts:
    """The step's parts, less those that bring in a fact or a condition without need."""
    kept = step.parts
    doubtful = sorted(_facts(kept) - needed)
    new = [] if used is None else [p for p in kept if not used.issuperset(_assumptions(p))]
    if not doubtful and not new:
        return kept
    work = budget.ask(refutation_script(step.formula, kept), budget.work).work
    limit = max(2 * work, QUERY // 8)

    def suffice(parts: Sequence[Proof]) -> bool:
        if budget.are_too_few(step.formula, parts):
            return False
        status = budget.ask(refutation_script(step.formula, parts), limit).status
        if status == "sat":
            budget.note_too_few(step.formula, parts)
        return status == "unsat"

    for name in doubtful:
        # A lemma that is needed may itself turn out not to need the fact.
        without_lemmas = tuple(part for part in kept if name not in _rests_on(part))
        without_instances = tuple(part for part in kept if part.fact != name)
        for rest in dict.fromkeys((without_lemmas, without_instances)):
            if rest == kept or suffice(rest):
                kept = rest
                break
    groups = [[part for part in new if part in kept]]
    while groups:  # a group that cannot go as a whole is halved
        group = groups.pop()
        if not group or suffice(rest := tuple(part for part in kept if part not in group)):
            kept = rest if group else kept
        elif len(group) > 1:
            groups += [group[: len(group) // 2], group[len(group) // 2 :]]
    return kept


def _assumptions(proof: Proof) -> Iterator[Term]:
    seen, waiting = set(), [proof]
    while waiting:
        if (step := waiting.pop()) not in seen:
            seen.add(step)
            waiting += step.parts
            if step.rule == "assumed":
                yield step.formula


def _facts(proofs: Sequence[Proof]) -> frozenset[str]:
    return frozenset().union(*map(_rests_on, proofs))


@lru_cache(maxsize=8192)
def _rests_on(proof: Proof) -> frozenset[str]:
    return _facts(proof.parts) | {proof.fact} - {""}
