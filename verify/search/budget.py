"""The work that one search may do, counted so that every machine stops at the same place."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..kernel.domain import RESERVED
from ..kernel.proofs import Proof
from ..kernel.smt.smtlib import Script
from ..kernel.smt.solver import Answer, limit_of, solve
from ..language.terms import Term, variable

QUERY = 400_000
"""The solver's limit for one routine question."""

TOTAL = 40_000_000
"""The limit of a whole search, in the solver's units."""

_OVERHEAD = 20_000  # what writing and reading a script is worth


class ExhaustedError(Exception):
    """The search has done all the work that it may."""


class Budget:
    """Counts work, and also watches the clock if ``seconds`` is given."""

    def __init__(self, seconds: float | None, work: int = TOTAL) -> None:
        self.left = self.work = work
        self.unknowns = 0
        self.seconds = seconds
        self.started = time.monotonic()
        self._too_few: dict[Term, list[set[Term]]] = {}

    def new_unknown(self) -> Term:
        """An unknown that occurs nowhere yet."""
        self.unknowns += 1
        return variable(f"t{self.unknowns}{RESERVED}")

    @contextmanager
    def at_most(self, share: float) -> Iterator[None]:
        """Ends the block quietly once it has spent so much, and leaves the rest for others."""
        kept = max(self.left - int(share * TOTAL), 0)
        self.left -= kept
        try:
            yield
        except ExhaustedError:
            if not kept or self.left >= 0:  # all is spent, or the time is up
                raise
        finally:
            self.left += kept

    def renew(self) -> None:
        """Start on another question. The clock runs on."""
        self.left = self.work

    def spend(self, work: int) -> None:
        """Note some work, or raise if there is none left."""
        if self.seconds is not None and time.monotonic() - self.started > self.seconds:
            raise ExhaustedError(f"no answer within {self.seconds:g} s")
        if self.left < 0:
            raise ExhaustedError("the search used up its budget")
        self.left -= work

    def ask(self, script: Script, limit: int = QUERY) -> Answer:
        """The solver's answer. A script without numbers has its own limit."""
        self.spend(_OVERHEAD)
        if script.logic == "QF_UF":
            return solve(script)
        answer = solve(script, min(limit, limit_of(script)))
        self.left -= answer.work
        return answer

    def note_too_few(self, goal: Term, parts: Iterable[Proof]) -> None:
        """The solver has a model of these parts in which the goal fails."""
        self._too_few.setdefault(goal, []).append({part.formula for part in parts})

    def are_too_few(self, goal: Term, parts: Iterable[Proof]) -> bool:
        """Whether such a model is known, so that no work need be spent on asking."""
        formulas = {part.formula for part in parts}
        return any(formulas <= noted for noted in self._too_few.get(goal, ()))
