"""Repeats runs in new interpreters, which order sets of strings differently.

Python salts the hashes of strings once, as it starts, so forked processes all share one order.
"""

import ast
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from ..cases.case import Case, Finding
from ..cases.trace import Breach, Trace
from ..sandbox.runner import Runner
from .differences import difference

_MOST = 8
"""So many interpreters all order a set of two strings alike with chance 1/128."""

_SAMPLE = 16
_SETS = ("set", "frozenset", "hash")
_ORDERLESS = ("len", "sorted")


@dataclass
class Interpreters:
    """Each costs the subject's imports, so only one starts unless there is a sign of a fault."""

    start: Callable[[int], Runner]
    """A runner whose process has this ``PYTHONHASHSEED``."""
    suspect: bool
    """Whether the subject's own source makes a set whose order could matter."""
    runs: int = 0

    def disagreement(self, runs: Sequence[tuple[Case, Trace]]) -> Finding | None:
        """A case of these runs on which two new interpreters differ.

        That one differs from the runs themselves is only a sign: the calling program may have
        changed the subject's modules after it imported them.
        """
        seeds = (seed for seed in count(1) if str(seed) != os.environ.get("PYTHONHASHSEED"))
        first_seed, *others = islice(seeds, _MOST)
        firsts = self._run(first_seed, [case for case, _ in runs])
        pairs = zip(firsts, runs, strict=False)
        signs = [first for first, (_, trace) in pairs if not trace.same_as(first[1])]
        if not signs and not self.suspect:
            return None
        sample = signs[:_SAMPLE] or firsts[:: max(1, len(firsts) // _SAMPLE)]
        for seed in others:
            again = self._run(seed, [case for case, _ in sample])
            for (case, first), (_, other) in zip(sample, again, strict=False):
                if not first.same_as(other):
                    breach = Breach(
                        f"with seed {case.seed} in two new interpreters, with PYTHONHASHSEED "
                        f"{first_seed} and {seed}, it {difference(case, first, other)} "
                        "in the other",
                        "that nothing follows the order of a set of strings (sort it), or a value "
                        "that is drawn on import",
                    )
                    return Finding("reproducible", breach, case, first)
        return None

    def _run(self, hash_seed: int, cases: Sequence[Case]) -> list[tuple[Case, Trace]]:
        """It stops at a run that spoils the process, since each restart would be slow."""
        runs = []
        with closing(self.start(hash_seed)) as runner:
            for case in cases:
                trace = runner.run(case)
                self.runs += 1
                if not runner.history:
                    break
                runs.append((case, trace))
        return runs


def makes_sets(files: Iterable[str]) -> bool:
    """Whether one of these sources makes a set, other than to count, sort or compare it."""
    for file in files:
        with suppress(OSError, SyntaxError, ValueError):
            if any(map(_exposes_a_set, ast.walk(ast.parse(Path(file).read_bytes())))):
                return True
    return False


def _exposes_a_set(node: ast.AST) -> bool:
    if isinstance(node, ast.Compare) or _called(node) in _ORDERLESS:
        return False
    parts = ast.iter_child_nodes(node)
    return any(isinstance(one, ast.Set | ast.SetComp) or _called(one) in _SETS for one in parts)


def _called(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""
