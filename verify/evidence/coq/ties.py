"""Has Coq evaluate its definitions on what the running code did."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...base.text import counted
from ...kernel.decisions import Witness
from ..cases.checks import spread_of, stream_seed
from ..cases.judge import call, source_code
from ..cases.text import value_text
from ..kinds import Scope
from ..verdicts import Step
from .building import Build
from .kinds import CoqTie
from .programs import CoqError

MOST_UNDECIDED = Fraction(1, 20)
"""With a larger share of comparisons too close to call, the verdict is unknown."""

_ANSWERS = {"true", "false", "None"}
_PACKAGING = {"Some", "nil", "cons", "list"}


def check_tie(evidence: CoqTie, scope: Scope, build: Build, name: str) -> Step:
    """Tested if Coq finds nothing false. Otherwise the shortest failing example refutes it."""
    step = Step("examples in Coq", "error", evidence.title, code=source_code(evidence.term))
    step = replace(step, default_range=evidence.over, full_range=evidence.over)
    cases = spread_of(evidence.examples, evidence.count, scope, name)
    seed = stream_seed(scope, name)
    terms = [
        call(evidence.term, {**case, "rng": np.random.default_rng([seed, n])})
        for n, case in enumerate(cases)
    ]
    try:
        answers = _evaluate(terms, build.module(evidence.file), build)
    except CoqError as error:
        return replace(step, reason=f"Coq cannot evaluate the examples: {error}")
    except TimeoutError as error:
        return replace(step, verdict="unknown", reason=str(error))

    if failing := [n for n, answer in enumerate(answers) if "false" in answer]:
        n = min(failing, key=lambda n: len(terms[n]))
        values = {name: value_text(value) for name, value in cases[n].items()}
        values["seed of rng"] = str([seed, n])
        why = f"Coq finds comparison {answers[n].index('false') + 1} of {len(answers[n])} false"
        return replace(step, verdict="refuted", witness=Witness(values, why))
    tally = Counter(word for answer in answers for word in answer)
    if not tally.total():
        return replace(step, reason="the examples hold no comparison, so nothing was checked")
    extent = (
        f"{counted(len(cases), 'example')}, seed {scope.seed}; Coq confirmed {tally['true']:,} of "
        f"{counted(tally.total(), 'comparison')}, with {tally['None']:,} too close to call"
    )
    if tally["None"] > MOST_UNDECIDED * tally.total():
        return replace(step, verdict="unknown", reason=extent)
    return replace(step, verdict="tested", scope=f"{evidence.over}: {extent}")


def _evaluate(terms: list[str], module: str, build: Build) -> list[list[str]]:
    """For each term, the words true, false and None that its value consists of."""
    names = [f"example{n}" for n in range(len(terms))]
    script = [
        f"Require Import Coq.QArith.QArith_base {module}.",
        "Set Printing Depth 1000000.",
        *(f'Redirect "{n}" Eval vm_compute in ({t}).' for n, t in zip(names, terms, strict=True)),
    ]
    answers = []
    for printed in build.answers("\n".join(script), names):
        words = re.findall(r"[\w']+", printed.rpartition(" : ")[0])
        if set(words) - _ANSWERS - _PACKAGING:
            raise CoqError(f"a value is not made of truth values: {' '.join(printed.split()):.200}")
        answers.append([word for word in words if word in _ANSWERS])
    return answers
