"""Runs claims in workers, and gathers their results."""

import gc
import math
import platform
import sys
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module, metadata
from typing import NamedTuple

from ...algorithms.errors import InputError, bad, exact, whole
from .. import second_solver
from ..base.workers import Progress, Stopped, default_jobs, run_all
from ..claims.works import limit_of
from ..evidence.checking import Checked, check_claim
from ..evidence.claim import Claim
from ..evidence.coq.building import Build, compile_files, workspace
from ..evidence.coq.programs import coq_version, require_coq
from ..evidence.coq.theorems import accept_together
from ..evidence.dependencies import Settled, settle
from ..evidence.kinds import Scope
from ..evidence.verdicts import meets
from .catalogue import Selection, Selector, find_claim, needs_coq, select
from .facts import proving_claims, with_proofs
from .listing import covered
from .obligations import named_obligations
from .results import ClaimResult, ControlResult, Recheck, SuiteResult

SECONDS = 600
"""The wall-clock limit on one claim: a last resort, since solvers have resource limits."""

FULL_SECONDS = 3600

_SHARED_IMPORTS = (
    *(
        "flint",
        "hypothesis.strategies",
        "sympy.physics.units",
        "z3",
    ),  # simplify imports units
    *("...symbolic", "..evidence.examples", "..search.strategy"),
)

_PACKAGES = ("labelproof", "z3-solver", "sympy", "python-flint", "hypothesis", "numpy")


class _Outcome(NamedTuple):
    checked: Checked
    recheck: Recheck | None
    seconds: float


def run_suite(
    selection: Selector | Iterable[Selector] = (),
    *,
    only: str | None = None,
    jobs: int | None = None,
    seed: int = 0,
    full: bool = False,
    shard: tuple[int, int] | None = None,
    recheck: bool = False,
    coq: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> SuiteResult:
    """Check claims, each in a process of its own.

    ``selection`` holds ids, globs, ``.py`` files and `Claim` objects; by default all our claims.
    ``only`` names the one of them to report, and ``shard=(i, n)`` keeps
    every n-th claim from the i-th. ``coq`` adds the claims that Coq checks and has it prove the
    facts that are assumed, and ``recheck`` asks cvc5 and coqchk too.
    ``timeout`` is the most seconds for one claim, after which it is unknown, and for importing
    a claim file.
    """
    scope = Scope(bool(full), whole("seed", seed))
    jobs = default_jobs() if jobs is None else whole("jobs", jobs, least=1)
    seconds = scope.pick(SECONDS, FULL_SECONDS) if timeout is None else exact("timeout", timeout)
    if seconds <= 0:
        raise bad("timeout", timeout, "positive")
    if recheck:
        second_solver.require_cvc5()
    if coq:
        require_coq()
    chosen = select(selection, coq=coq, seconds=None if timeout is None else float(seconds))
    if only is not None and only in chosen.unchecked:
        raise needs_coq(only)
    if only is not None and only not in chosen.claims:
        raise bad("only", only, f"one of {', '.join(chosen.claims)}")
    order = list(chosen.claims) if only is None else [only]
    wanted = shard_of(order, shard)

    claims = dict(chosen.claims)
    files = [file for id in wanted for file in claims[id].coq_files]
    with workspace(files, seconds=float(seconds)) if coq else nullcontext() as build:
        run = _Run(scope, build, recheck, jobs, float(seconds), progress)
        outcomes = run.with_those_used(wanted, claims)
    settled = settle(
        {id: outcomes[id].checked for id in claims if id in outcomes},
        {id: claim.statement for id, claim in claims.items()},
    )
    results = (_result(claims[id], outcomes[id], settled[id], chosen) for id in wanted)
    packages = (*_PACKAGES, "cvc5") if recheck else _PACKAGES
    return SuiteResult(
        tuple(with_proofs(result, settled) for result in results),
        seed=scope.seed,
        full=scope.full,
        selection=chosen.names or ((only,) if only else ()),
        covers=covered([claims[id] for id in order]) if chosen.names or only else (),
        shard=shard,
        order=tuple(order),
        versions={
            "python": platform.python_version(),
            **{n: metadata.version(n) for n in packages},
            **({"coq": coq_version()} if coq else {}),
        },
        unchecked=chosen.unchecked if only is None else (),
    )


@dataclass(frozen=True)
class _Run:
    """The settings of one run."""

    scope: Scope
    build: Build | None
    recheck: bool
    jobs: int
    seconds: float
    progress: Progress | None

    def with_those_used(self, batch: list[str], claims: dict[str, Claim]) -> dict[str, _Outcome]:
        """Check these claims, and then those that they turn out to use, which join ``claims``.

        With Coq, so do the claims that prove the facts that they assume.
        """
        outcomes: dict[str, _Outcome] = {}
        _share_imports(len(batch))
        while batch:
            self._add_outcomes([claims[id] for id in batch], outcomes)
            used = sorted({id for done in outcomes.values() for id in self._needed(done.checked)})
            claims |= {id: found for id in used if id not in claims and (found := find_claim(id))}
            batch = [id for id in used if id in claims and id not in outcomes]
        return outcomes

    def _needed(self, checked: Checked) -> set[str]:
        assumes = (item for step in checked.steps for item in step.assumes)
        return {id for id, _ in checked.uses} | (proving_claims(assumes) if self.build else set())

    def _add_outcomes(self, batch: list[Claim], outcomes: dict[str, _Outcome]) -> None:
        if self.build:
            files = [file for claim in batch for file in claim.coq_files]
            compile_files(
                self.build, files, jobs=self.jobs, recheck=self.recheck, progress=self.progress
            )
            accept_together([part for claim in batch for part in claim.in_coq], self.build)
        # Samples take longest. Started last, they would keep one worker busy while the rest wait.
        batch = sorted(batch, key=lambda claim: claim.expected != "tested")
        works = [partial(_check, claim, self.scope, self.build, self.recheck) for claim in batch]
        total = len(outcomes) + len(batch)
        for index, outcome in run_all(works, jobs=self.jobs, seconds=self.seconds):
            id = batch[index].id
            if isinstance(outcome, Stopped):
                outcomes[id] = _stopped(outcome, self.seconds)
            else:
                outcomes[id] = outcome.value
            if self.progress:
                self.progress(len(outcomes), total, id)


def shard_of(ids: list[str], shard: tuple[int, int] | None) -> list[str]:
    """Every n-th id from the i-th, for the shard (i, n)."""
    if shard is None:
        return ids
    index, count = shard
    whole("shard", index, least=1, most=whole("shards", count, least=1))
    if index > len(ids):
        raise InputError(f"shard {index}/{count} is empty: the selection has {len(ids)} claim(s)")
    return ids[index - 1 :: count]


def _share_imports(claims: int) -> None:
    """Import once, before forking, what most workers of a long run would each import."""
    if claims > 4 and sys.platform == "linux":
        for name in _SHARED_IMPORTS:
            import_module(name, __package__)


def _check(claim: Claim, scope: Scope, build: Build | None, recheck: bool) -> _Outcome:
    gc.set_threshold(50_000)  # a claim makes millions of small objects, and few cycles
    start = time.monotonic()
    checked = check_claim(claim, scope, build)
    if not recheck:
        return _Outcome(checked, None, time.monotonic() - start)
    obligations = named_obligations(claim.id, checked.steps)
    answers: dict[str, str] = {name: second_solver.recheck(o) for name, o in obligations.items()}
    for name in answers:
        if answers[name] == "contradicted":
            checked = replace(checked, verdict="error", reason=f"cvc5 contradicts Z3 on {name}")
    second = Recheck(**Counter(answers.values()), answers=answers)
    return _Outcome(checked, second, time.monotonic() - start)


def _stopped(outcome: Stopped, limit: float) -> _Outcome:
    if outcome.kind == "timeout":
        return _Outcome(Checked("unknown", outcome.reason), None, limit)
    return _Outcome(Checked("error", outcome.reason), None, 0)


def _result(claim: Claim, outcome: _Outcome, settled: Settled, chosen: Selection) -> ClaimResult:
    checked, control = outcome.checked, None
    if claim.control and checked.control:
        control = ControlResult(
            claim.control.change, checked.control.verdict, checked.control.witness
        )
    obligations = named_obligations(claim.id, checked.steps).values()
    stated = [step for step in checked.steps if step.kind != "reduction"]
    scopes = list(dict.fromkeys(step.scope for step in stated if step.verdict == checked.verdict))
    examples = any(step.kind == "there is" for step in stated)
    return ClaimResult(
        claim.id,
        settled.verdict,
        claim.expected,
        ok=meets(settled.verdict, claim.expected),
        statement=claim.statement,
        source=claim.source,
        reason=settled.reason,
        assumes=settled.assumes,
        uses=tuple(dict.fromkeys(id for id, _ in checked.uses)),
        scope=(limit_of(claim.id) if claim.coq_files else "") or "all values"
        if settled.verdict == "proved" and not examples
        else "; ".join(filter(None, scopes)),
        witness=checked.witness,
        steps=checked.steps,
        obligations=len(obligations),
        effort=math.ceil(100 * max((item.spent for item in obligations), default=0)),
        control=control,
        erratum=claim.erratum,
        note=claim.note,
        recheck=outcome.recheck,
        seconds=outcome.seconds,
        file=chosen.files.get(claim.id, ""),
        checker="coq" if claim.coq_files else "kernel",
        axioms=tuple(sorted({axiom for step in checked.steps for axiom in step.axioms})),
    )
