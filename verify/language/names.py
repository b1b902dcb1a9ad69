"""An unknown is one real number. Refuses names that a reader would take for something else."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ...algorithms.errors import InputError
from .abbreviations import bindings
from .paper.symbols import GREEK, MARKS, lowered
from .terms import Term, free_names

_MARKS = {*MARKS, "′"}
_WORDS = sorted((*GREEK, *_MARKS, "min", "max", "opt", "avg", "tot", "eff"), key=len, reverse=True)
_INDEX = re.compile("|".join([*_WORDS, r"\d+", "."]))
_MOST_INDICES = 3
"""A subscript of more letters than this is a word, as in ``n_total``."""


class _Name(NamedTuple):
    """``mu_hat_i_t`` has the stem ``mu_hat``, and the subscripts i and t."""

    stem: str
    subscripts: tuple[str, ...]


def _taken_apart(name: str) -> _Name:
    base = re.match(r"[^_′]*", name)[0]  # type: ignore[index]
    low = "".join(map(lowered, base))
    parts = [low, *name[len(base) :].replace("′", "_′").split("_")]
    stem = ["".join(c for c in base if not lowered(c)), *(p for p in parts if p in _MARKS)]
    return _Name("_".join(stem), tuple(p for p in parts if p and p not in _MARKS))


def _indices(name: str, from_paper: bool) -> set[str]:
    """What the name seems to vary with. A paper runs indices together, as in ``x_{it}``."""
    subscripts = _taken_apart(name).subscripts
    runs = map(_INDEX.findall, subscripts if from_paper else ())
    return {*subscripts, *(index for run in runs if len(run) <= _MOST_INDICES for index in run)}


def refuse_misleading(root: Term, parameters: Collection[str], *, from_paper: bool) -> None:
    """No name may look like infinity, or like a sequence over a parameter or a bound name."""
    for name in free_names(root):
        if name.lower() in ("inf", "infty", "infinity"):
            raise InputError(f"{name} would be read as an unknown; infinity is written oo")
    scopes = [
        (node.args[0], {bound})
        for node, bound in bindings(root)
        if from_paper or node.op != "integral"
    ]
    for body, varying in [(root, set(parameters)), *scopes]:
        for name in sorted(set(free_names(body)) - varying):
            for index in sorted(_indices(name, from_paper) & varying):
                raise InputError(
                    f"{name} is one unknown, which cannot vary with {index}; write its formula"
                )


def refuse_other_members(root: Term, meanings: Mapping[str, Term], *, from_paper: bool) -> None:
    """``H_n = 1/n`` says nothing of ``H_m``, which would be read as an unknown."""
    for name, meaning in meanings.items():
        stem = _taken_apart(name).stem
        indices = [n for n in free_names(meaning) if n in _indices(name, from_paper)]
        for other in free_names(root) if indices else ():
            other_stem, subscripts = _taken_apart(other)
            if other_stem == stem and subscripts and other not in meanings:
                raise InputError(
                    f"{name} does not define {other}: "
                    f"define {stem}({', '.join(indices)}) as a function"
                )


def refuse_doubtful_conditions(
    goal: Term, conditions: Sequence[Term], quantified: Collection[str]
) -> None:
    """No condition may seem to say more than it does, or to be about a bound variable."""
    for condition in conditions:
        for name in sorted(set(free_names(condition)).intersection(quantified)):
            raise InputError(
                f"the statement is for all {name}, so '{condition!s:.60}' has no place"
            )
        _refuse_one_member(goal, condition, free_names(*conditions))
    for node, bound in bindings(goal):
        ends = set(free_names(*node.args[2:]))
        tied = {bound}
        for condition in [*conditions] * len(conditions):
            names = set(free_names(condition)) - ends
            tied |= names if names & tied else set()
        for name in sorted(tied.intersection(free_names(node.args[0])) - {bound}):
            cure = f"define {name}({bound}) as a function if it varies"
            if f"{name}[" in str(node.args[0]):
                span = ", ".join(map(str, node.args[2:]))
                cure = f"write forall(CONDITION, {bound}, {span}) if it holds for each"
            raise InputError(
                f"a condition ties {name} to {bound}, which is also the variable of {node!s:.60}: "
                f"{cure}, or else rename that variable"
            )


def _refuse_one_member(goal: Term, condition: Term, conditioned: Collection[str]) -> None:
    """``x_k = 1/k`` is about one unknown, and says nothing of ``x_1``."""
    names = free_names(condition)
    for name in names:
        stem, subscripts = _taken_apart(name)
        letters = [index for index in subscripts if len(index) == 1 and index.isalpha()]
        if not letters or (name in free_names(goal) and not set(letters) & set(names)):
            continue
        for other in free_names(goal):
            other_stem, indices = _taken_apart(other)
            member = other_stem == stem and indices and (indices[0].isdigit() or not indices[0][1:])
            if member and other not in conditioned:
                raise InputError(
                    f"'{condition!s:.60}' could be about {name} alone, or about {other} too: "
                    f"end it with \\forall {letters[0]}, or give {other} a condition of its own"
                )


def refuse_two_spellings(names: Iterable[str]) -> None:
    """``x₁`` and ``x_1`` print alike, and would be two unknowns."""
    first: dict[_Name, str] = {}
    for name in sorted(names):
        if (other := first.setdefault(_taken_apart(name), name)) != name:
            raise InputError(f"both {other} and {name} occur: use one, or rename one")
