"""Runs a claim's evidence and its control. This is where a verdict is made."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...algorithms.errors import InputError
from ..base.errors import located
from ..kernel.decisions import Decision, Hint, Witness
from ..kernel.domain import RESERVED, conjuncts
from ..kernel.facts import FACTS, Fact
from ..kernel.induction import Sequent, induct
from ..kernel.proofs import taken
from ..kernel.prover import decide, find_example
from ..language.abbreviations import expand
from ..language.printing import OUTCOME
from ..language.reading import caveat
from ..language.terms import Term, conjunction, free_names, implies
from ..language.unknowns import Unknowns, surely, taken_for_granted
from ..search.strategy import searcher
from .cases.checks import check_each, check_examples, check_probability
from .citations import CITATIONS
from .claim import Claim
from .coq.building import NOT_COMPILED, Build
from .coq.kinds import CoqTheorem, CoqTie, InCoq
from .coq.theorems import check_theorem
from .coq.ties import check_tie
from .formulas import abbreviations, as_term, implied_conditions, shown
from .kinds import (
    Assumption,
    Evidence,
    ForAll,
    ForEach,
    ForExamples,
    LazyEvidence,
    Reduction,
    RegisteredFact,
    Scope,
    ThereIs,
    Use,
    WithProbability,
)
from .statements import MAX_NESTING, Statements, instantiation
from .verdicts import HOLDING, Assumed, Step, Verdict, weakest

Signature = tuple[Sequent | Term, ...]


@dataclass(frozen=True)
class Checked:
    """What a claim's own evidence shows, if the claims that it uses hold."""

    verdict: Verdict
    reason: str = ""
    witness: Witness | None = None
    steps: tuple[Step, ...] = ()
    signature: Signature = ()
    """What it states, for comparison with what other claims took it to state."""
    uses: tuple[tuple[str, Signature], ...] = ()
    control: "Checked | None" = None


def check_claim(claim: Claim, scope: Scope, build: Build | None = None) -> Checked:
    """Check the evidence. If it holds, the control must be refuted."""
    statements = Statements()
    run = _Run(claim.id, scope, statements, build)
    checked = _checked(claim.evidence, run)
    if checked.verdict not in HOLDING:
        return checked
    checked = replace(checked, signature=statements.signature(claim))
    if claim.control is None:
        return checked
    twin = _Run(claim.id, scope, statements, build, hurry=True)
    twin.done.update(run.done)  # the lemmas that they share
    control = _checked(claim.control.evidence, twin)
    checked = replace(checked, control=Checked(control.verdict, control.reason, control.witness))
    if control.verdict == "refuted":
        return checked
    outcome = "holds too" if control.verdict in HOLDING else f"was not refuted: {control.reason}"
    verdict: Verdict = "unknown" if control.verdict == "unknown" else "error"
    return replace(
        checked, verdict=verdict, reason=f"its control ({claim.control.change}) {outcome}"
    )


def _checked(evidence: LazyEvidence, run: "_Run") -> Checked:
    try:
        whole = run.whole(evidence)
    except (Exception, SystemExit) as error:
        return Checked("error", located(error), steps=tuple(run.steps))
    witness = whole.witness if whole.verdict == "refuted" else None
    return Checked(whole.verdict, whole.reason, witness, tuple(run.steps), uses=tuple(run.uses))


class _Run:
    """Checks one body of evidence, and notes its steps and the claims that they use."""

    def __init__(
        self,
        name: str,
        scope: Scope,
        statements: Statements,
        build: Build | None,
        *,
        hurry: bool = False,
    ) -> None:
        self.name, self.scope, self.statements, self.hurry = name, scope, statements, hurry
        self.build = build
        self.steps: list[Step] = []
        self.uses: dict[tuple[str, Signature], None] = {}
        self.done: dict[Evidence, Step] = {}
        self.depth = 0

    def whole(self, evidence: LazyEvidence) -> Step:
        """One step that stands for all the parts: the weakest, with all their assumptions."""
        first, parts = len(self.steps), []
        for part in self.statements.parts(evidence):
            step = self.part(part)
            if isinstance(part, Reduction) and step.verdict in HOLDING:
                continue  # it is an assumption, so its comparison does not weaken the verdict
            parts.append(step)
            if self.hurry and step.verdict == "refuted":
                break
        if not parts:
            raise InputError("a reduction alone shows nothing")
        verdict = weakest(step.verdict for step in parts)
        added = self.steps[first:]
        return replace(
            next(step for step in parts if step.verdict == verdict),
            assumes=tuple(dict.fromkeys(item for step in added for item in step.assumes)),
            obligations=tuple(item for step in added for item in step.obligations),
        )

    def aside(self, evidence: LazyEvidence) -> Step:
        """Check evidence whose steps are not listed one by one."""
        run = _Run(self.name, self.scope, self.statements, self.build, hurry=True)
        run.uses, run.depth = self.uses, self.depth
        return run.whole(evidence)

    def part(self, evidence: Evidence) -> Step:
        if evidence not in self.done:
            self.depth += 1
            if self.depth > MAX_NESTING:
                raise InputError(f"the evidence uses itself, or nests deeper than {MAX_NESTING}")
            self.done[evidence] = self._check(evidence)
            self.steps.append(self.done[evidence])
            self.depth -= 1
        return self.done[evidence]

    def _check(self, evidence: Evidence) -> Step:
        stream = f"{self.name} {len(self.steps)}"
        match evidence:
            case ForAll():
                return self._for_all(evidence)
            case ThereIs():
                return _there_is(evidence)
            case ForEach():
                return check_each(evidence, self.scope, self.aside)
            case ForExamples():
                return check_examples(evidence, self.scope, self.aside, stream)
            case WithProbability():
                return check_probability(evidence, self.scope, self.aside, stream)
            case Reduction():
                return self._reduction(evidence)
            case CoqTheorem() if self.build:
                return check_theorem(evidence, self.build, self.steps)
            case CoqTie() if self.build:
                return check_tie(evidence, self.scope, self.build, stream)
            case InCoq():
                raise InputError(NOT_COMPILED)
        raise InputError(f"the kernel knows no evidence of type {type(evidence).__name__}")

    def _reduction(self, evidence: Reduction) -> Step:
        step = self.aside(evidence.compare)
        assumed = (Assumed("reduction", evidence.name, evidence.argument), *step.assumes)
        step = replace(step, kind="reduction", title=evidence.name, assumes=assumed)
        if step.verdict != "refuted":
            return step
        reason = f"the reduction '{evidence.name}' disagrees with the unreduced definition"
        return replace(step, verdict="error", reason=reason)

    def _for_all(self, evidence: ForAll) -> Step:
        meanings = abbreviations(evidence.where)
        statement = self.statements.sequent(evidence)
        assumes: list[Assumed] = []
        hints: list[Hint] = []
        failed: list[Verdict] = []
        for use in (*evidence.given, *evidence.using):
            if not isinstance(use, Use):
                continue
            verdict = self._note(use, assumes)
            if verdict != "proved":
                failed.append(verdict)
            elif use in evidence.using or self.statements.is_general(use):
                hints += map(_at_every_outcome, self._hints(use, meanings, evidence.unknowns))

        search = searcher(try_at=evidence.try_at)
        if (plan := evidence.induction) is None:
            conditions = conjuncts(statement.given)
            decision = decide(statement.goal, conditions, search=search, hints=hints)
        else:
            others = [instantiation(evidence.at(**v), [statement], meanings) for v in plan.also_at]
            others = [_meant(values, evidence.unknowns) for values in others]
            decision = induct(
                statement,
                plan.on,
                start=plan.start,
                stride=plan.step,
                also_at=others,
                search=searcher(),
                hints=hints,
            )

        written = self.statements.conditions(evidence, {})
        step = Step(
            "for all" if plan is None else "induction",
            "proved",
            evidence.title,
            goal=shown(evidence.goal),
            given=tuple(shown(item) or "(a condition too large to show)" for item in written),
            where={**{name: str(meaning) for name, meaning in meanings.items()}, **evidence.opaque},
            scope=_scope(evidence, statement),
            assumes=tuple(assumes),
        )
        step = _decided(step, decision)
        if step.verdict == "refuted":
            step = replace(step, reason=step.reason + caveat(evidence.opaque))
        if failed and step.verdict != "refuted":
            undecided = set(failed) == {"unknown"}
            reason = f"a lemma that it uses is {'unknown' if undecided else 'false or broken'}"
            return replace(step, verdict="unknown" if undecided else "error", reason=reason)
        return step

    def _note(self, use: Use, assumes: list[Assumed]) -> Verdict:
        """Check a lemma, or record a claim or an assumption that the verdict will rest on."""
        origin = use.origin
        if isinstance(origin, ForAll):
            return self.part(origin).verdict
        if isinstance(origin, Claim):
            self.uses[origin.id, self.statements.signature(origin)] = None
        elif isinstance(origin, Assumption):
            assumes.append(Assumed("user", origin.name, str(implies(origin.given, origin.goal))))
        elif not isinstance(origin, RegisteredFact):
            raise InputError(f"the kernel cannot use a {type(origin).__name__}")
        elif origin.name in CITATIONS:
            assumes.append(_assumed(_fact(origin.name)))
        return "proved"

    def _hints(self, use: Use, meanings: Mapping[str, Term], unknowns: Unknowns) -> list[Hint]:
        if isinstance(use.origin, RegisteredFact):
            terms = {name: expand(as_term(name, v), meanings) for name, v in use.values.items()}
            return [_fact(use.origin.name).instance(_meant(terms, unknowns), f"u{RESERVED}")]
        stated = self.statements.general(use.origin)
        values = _meant(instantiation(use, stated, meanings), unknowns)
        return [Hint(sequent.at(values)) for sequent in stated]


def _meant(values: Mapping[str, Term], unknowns: Unknowns) -> dict[str, Term]:
    return {name: unknowns.meaning(value) for name, value in values.items()}


def _at_every_outcome(hint: Hint) -> Hint:
    """A lemma or a fact that is used at a random variable holds of each of its values."""
    if OUTCOME not in free_names(hint.formula):
        return hint
    if hint.premises:
        raise InputError(f"the fact {hint.fact} cannot be used at a random variable")
    return replace(hint, formula=surely(conjunction(*taken(hint))))


def _scope(evidence: ForAll, statement: Sequent) -> str:
    kinds = {"random": evidence.unknowns.random, "vectors": evidence.unknowns.vectors}
    parts = [
        "all values",
        *(f"{kind}: {' '.join(names)}" for kind, names in kinds.items() if names),
    ]
    parts += [f"if {note}" for note in taken_for_granted(statement.given, statement.goal)]
    parts += [f"by induction on {evidence.induction.on}"] if evidence.induction else []
    return ", ".join(parts)


def _there_is(evidence: ThereIs) -> Step:
    meanings = abbreviations(evidence.where)
    formula = conjunction(*implied_conditions(evidence.sources), evidence.formula)
    decision = find_example(Unknowns().meaning(expand(formula, meanings)), search=searcher())
    if decision.verdict == "refuted":
        decision = replace(decision, witness=Witness({}, decision.reason), reason="")
    where = {name: str(meaning) for name, meaning in meanings.items()}
    step = Step("there is", "proved", evidence.title, shown(formula), where=where)
    return _decided(replace(step, scope="one example"), decision)


def _decided(step: Step, decision: Decision) -> Step:
    """The step with the prover's answer. Contradictory conditions are an error, never a proof."""
    return replace(
        step,
        verdict="error" if decision.verdict == "vacuous" else decision.verdict,
        reason=decision.reason,
        witness=decision.witness,
        assumes=(*step.assumes, *(_assumed(_fact(name)) for name in decision.facts)),
        obligations=decision.obligations,
    )


def _fact(name: str) -> Fact:
    if name not in FACTS:
        raise InputError(f"there is no fact {name}; the known ones are {', '.join(FACTS)}")
    return FACTS[name]


def _assumed(fact: Fact) -> Assumed:
    return Assumed("fact", fact.name, fact.text)
