"""Asks Coq whether a theorem proves the statement that a claim names, and from what."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from ...base.terminal import wrapped
from ...kernel.decisions import Witness
from ..verdicts import Step
from .building import Build, is_ours, redirected
from .excerpts import sentences_of
from .kinds import CoqTheorem, InCoq
from .meanings import as_printed, as_written
from .programs import CoqError

AXIOMS = {
    "sig_forall_dec": "Coq.Reals.ClassicalDedekindReals",
    "sig_not_dec": "Coq.Reals.ClassicalDedekindReals",
    "functional_extensionality_dep": "Coq.Logic.FunctionalExtensionality",
    "classic": "Coq.Logic.Classical_Prop",
}
"""All that a proof may assume, with its home: the axioms of the reals, and classical logic."""

# A file is required and not imported, so none of its names or notations is in force while the
# statements are read and the assumptions printed. The homes are imported last, so an axiom is
# printed by its bare name only if it is the real one.
_QUESTION = """\
Require {modules}.
{words}
Definition checked_theorem := ({proofs}).
Require Import {homes}.
Set Printing Width 96.
Redirect "assumptions" Print Assumptions checked_theorem.
"""
_AS_PRINTED = "(* As Coq prints it, with the module of each name. *)"
_SPEC = "Labelproof.Spec."


def accept_together(everything: Iterable[InCoq], build: Build) -> None:
    """Put all our own theorems to Coq at once, and note them in the build if nothing is amiss.

    Most of the time of listing a proof's axioms goes to the library of the reals, which they share.
    """
    ours = [
        evidence
        for evidence in everything
        if isinstance(evidence, CoqTheorem) and evidence.states.startswith(_SPEC)
        if is_ours(build.copy_of(evidence.file))
    ]
    if not ours:
        return
    with suppress(CoqError, TimeoutError):  # each is then asked alone, and gets its own cause
        modules = [build.module(evidence.file) for evidence in ours]
        proofs = list(map(_named_proof, modules, ours))
        (printed,) = build.answers(_question(modules, "", proofs), ["assumptions"])
        if set(axioms := _assumed(printed)) <= set(AXIOMS):
            build.accepted.update(dict.fromkeys(proofs, axioms))


def check_theorem(evidence: CoqTheorem, build: Build, earlier: Sequence[Step]) -> Step:
    """Proved, or refuted if the negation is what was proved. Any doubt is an error.

    The step shows the definitions that it uses, unless an ``earlier`` one does.
    """
    step = Step("theorem in Coq", "error", evidence.title)
    stated = {evidence.name: "~ " * evidence.negated + evidence.states.rpartition(".")[2]}
    if evidence.printed:
        form = "~ ({})" if evidence.negated else "{}"
        stated = {name: _folded(form.format(text)) for name, text in evidence.printed().items()}
        step = replace(step, code=_shown(stated))
    try:
        axioms, names = _ask(evidence, build, stated)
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


def _ask(
    evidence: CoqTheorem, build: Build, stated: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """What the proofs assume, and the full name of all that the question mentions."""
    module = build.module(evidence.file)
    words, proofs = "", [_named_proof(module, evidence)]
    if evidence.printed:
        words = f"Require Import Coq.Reals.Reals {_SPEC}Analysis. Open Scope R_scope."
        proofs = [_proof(module, name, statement) for name, statement in stated.items()]
    elif proofs[0] in build.accepted:
        return build.accepted[proofs[0]], [evidence.states]
    with build.asked(_question([module], words, proofs)) as question:
        names = [name for sentence in sentences_of(question) for name in sentence.uses]
        return _assumed(redirected(question, "assumptions")), names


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


def _named_proof(module: str, evidence: CoqTheorem) -> str:
    """The theorem, held to the proposition that the claim names, if it names one."""
    home, _, states = evidence.states.rpartition(".")
    named = f"{home or module}.{states}" if states else "_"
    return _proof(module, evidence.name, "~ " * evidence.negated + named)


def _proof(module: str, name: str, statement: str) -> str:
    """A term that Coq accepts only if the theorem proves the statement."""
    return f"(fun (P : Prop) (proof : P) => proof) ({statement}) (@{module}.{name})"


def _question(modules: Iterable[str], words: str, proofs: Iterable[str]) -> str:
    """The script that checks these terms, and prints all that they assume."""
    return _QUESTION.format(
        modules=" ".join(dict.fromkeys(modules)),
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
