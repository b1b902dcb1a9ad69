"""Asks Coq whether a theorem proves the statement that a claim names, and from what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...base.terminal import wrapped
from ...kernel.decisions import Witness
from ..verdicts import Step
from .building import Build, redirected
from .excerpts import sentences_of
from .kinds import CoqTheorem
from .meanings import as_printed, as_written
from .programs import CoqError

AXIOMS = {
    "sig_forall_dec": "Coq.Reals.ClassicalDedekindReals",
    "sig_not_dec": "Coq.Reals.ClassicalDedekindReals",
    "functional_extensionality_dep": "Coq.Logic.FunctionalExtensionality",
    "classic": "Coq.Logic.Classical_Prop",
}
"""All that a proof may assume, with its home: the axioms of the reals, and classical logic."""

# The file is required and not imported, so none of its names or notations is in force while the
# statements are read and the assumptions printed. The homes are imported last, so an axiom is
# printed by its bare name only if it is the real one.
_QUESTION = """\
Require {module}.
{words}
Definition checked_theorem := ({proofs}).
Require Import {homes}.
Set Printing Width 96.
Redirect "assumptions" Print Assumptions checked_theorem.
"""
_AS_PRINTED = "(* As Coq prints it, with the module of each name. *)"
_ANALYSIS = "Labelproof.Spec.Analysis"


def check_theorem(evidence: CoqTheorem, build: Build, earlier: Sequence[Step]) -> Step:
    """Proved, or refuted if the negation is what was proved. Any doubt is an error.

    The step shows the definitions that it uses, unless an ``earlier`` one does.
    """
    step = Step("theorem in Coq", "error", evidence.title)
    home, _, states = evidence.states.rpartition(".")
    stated = {evidence.name: "~ " * evidence.negated + states}
    if evidence.printed:
        home, form = _ANALYSIS, "~ ({})" if evidence.negated else "{}"
        stated = {name: _folded(form.format(text)) for name, text in evidence.printed().items()}
        step = replace(step, code=_shown(stated))
    try:
        module = build.module(evidence.file)
        if evidence.printed:
            words, types = f"Require Import Coq.Reals.Reals {home}. Open Scope R_scope.", stated
        else:
            named = f"{home or module}.{states}" if states else "_"
            words, types = "", {evidence.name: "~ " * evidence.negated + named}
        with build.asked(_question(module, words, types)) as question:
            axioms = _assumed(redirected(question, "assumptions"))
            names = [name for sentence in sentences_of(question) for name in sentence.uses]
        theorem, *used = _statement_and_definitions(evidence, build, stated, names)
    except CoqError as error:
        return replace(step, reason=f"Coq does not accept {evidence.name}: {error}")
    except TimeoutError as error:
        return replace(step, verdict="unknown", reason=str(error))

    new = [text for text in used if not any(text in other.code for other in earlier)]
    step = replace(step, code="\n\n".join([theorem, *new]), axioms=tuple(sorted(axioms)))
    if others := [axiom for axiom in axioms if axiom not in AXIOMS]:
        listed = "; ".join(others)
        return replace(step, reason=f"{evidence.name} assumes what is not allowed: {listed}")
    if evidence.negated:
        witness = Witness({}, f"Coq accepts {evidence.name}, a proof of its negation")
        return replace(step, verdict="refuted", witness=witness)
    return replace(step, verdict="proved", scope="all values")


def _statement_and_definitions(
    evidence: CoqTheorem, build: Build, stated: Mapping[str, str], names: list[str]
) -> list[str]:
    """``names`` are those in the question to Coq, in full: the statement's, and the proofs'."""
    proofs = {f"{build.module(evidence.file)}.{name}" for name in stated}
    if evidence.states or evidence.printed:
        written = as_written(build, evidence.file, [name for name in names if name not in proofs])
        written = None if written is None else [_shown(stated), *written]
    else:
        written = as_written(build, evidence.file, names)
    if written:
        return written
    meaning = as_printed(build, evidence.file, evidence.name)
    return [f"{_AS_PRINTED}\n{_shown({evidence.name: meaning.statement})}", *meaning.definitions]


def _question(module: str, words: str, types: Mapping[str, str]) -> str:
    """The script that holds each theorem to its type, and prints all that they assume."""
    proofs = (
        f"(fun (P : Prop) (proof : P) => proof) ({statement}) (@{module}.{name})"
        for name, statement in types.items()
    )
    return _QUESTION.format(
        module=module,
        words=words,
        proofs=",\n".join(proofs),
        homes=" ".join(dict.fromkeys(AXIOMS.values())),
    )


def _shown(stated: Mapping[str, str]) -> str:
    theorems = (f"Theorem {name} : {text}." for name, text in stated.items())
    return "\n\n".join(theorems).replace(" \n", "\n")


def _folded(statement: str) -> str:
    """A long printed statement on lines of its own, each ending in a connective or a comma."""
    if len(statement) <= 60:
        return statement
    tied = re.sub(r"(?<!->)(?<!/\\)(?<!,) ", "\N{OPEN BOX}", statement.replace("\n  ", "\n"))
    lines = (line for part in tied.splitlines() for line in wrapped(part, "  ", width=96))
    return "\n" + "\n".join(lines).replace("\N{OPEN BOX}", " ")


def _assumed(printed: str) -> list[str]:
    """Each axiom by name, and each other entry, such as a switched-off check, by its sentence."""
    if printed == "Closed under the global context":
        return []
    entries = re.split(r"\n(?=\S)", printed.removeprefix("Axioms:\n"))
    return [" ".join(entry.split()).partition(" : ")[0] for entry in entries]
