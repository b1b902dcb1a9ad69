"""Evidence from our own Coq theories, where a statement in Spec/ comes with two companions."""

from ...evidence.coq.kinds import THEORIES, CoqTheorem
from ...evidence.vocabulary import Control, Evidence, all_of


def proved_whole(statement: str, proofs: str) -> Evidence:
    """A statement such as ``"Search.gbs_lemma_2"``, and its instance, from a file of Proofs/."""
    return all_of(
        proved_statement(statement, proofs),
        _theorem(f"{statement}_instance", proofs, "proof", "its hypotheses can be met"),
    )


def proved_statement(statement: str, proofs: str, title: str = "the statement") -> Evidence:
    """Such a statement alone."""
    return _theorem(statement, proofs, "proof", title)


def refuted_statement(statement: str, proofs: str) -> Evidence:
    """A statement of Spec/ that Coq proves false."""
    return _theorem(statement, proofs, "refuted", "")


def refuted_variant(change: str, statement: str, proofs: str) -> Control:
    """The stronger variant of such a statement, which Coq proves false."""
    return Control(change, refuted_statement(f"{statement}_control", proofs))


def _theorem(statement: str, proofs: str, outcome: str, title: str) -> CoqTheorem:
    return CoqTheorem(
        THEORIES / "Proofs" / proofs,
        title,
        name=f"{statement.rpartition('.')[2]}_{outcome}",
        states=f"Labelproof.Spec.{statement}",
        negated=outcome == "refuted",
    )
