"""Lemma 2 of Hanneke (2007), proved whole in Coq on any probability space."""

from ...evidence.vocabulary import Claim, Erratum, all_of
from ..common.coq import proved_statement, proved_whole, refuted_statement, refuted_variant
from ..works import hanneke

_PROOFS = "Measure/Lemma2.v"

LEMMA_2 = Claim(
    "confidence.lemma-2.general",
    "On any probability space, for a pointwise separable class that shatters no d + 1 points, and "
    "m ≥ d ≥ 1: with probability 1 − δ, every concept's error on a sample of m is within the "
    "paper's own G(m, δ) of its true error. With G = 1 that is certain. Thresholds, intervals and "
    "boxes are such classes.",
    all_of(
        proved_whole("ConfidenceGeneral.lemma_2_general", _PROOFS),
        proved_statement(
            "Classes.examples_are_separable", "Measure/Separable.v", "the paper's classes"
        ),
        proved_statement("Measure.draws_are_independent", "Measure/Upper.v", "chances multiply"),
    ),
    source=hanneke("Lemma 2"),
    control=refuted_variant("G/8 for G", "ConfidenceGeneral.lemma_2_general", _PROOFS),
    note="A class is pointwise separable if each concept is a pointwise limit from one countable "
    "subclass. The paper omits any such condition, and confidence.lemma-2.any-class shows that "
    "one is needed.",
)

ANY_CLASS = Claim(
    "confidence.lemma-2.any-class",
    "Lemma 2 holds for every class of measurable concepts that has finite VC dimension, while, as "
    "in ordinary set theory, some endless linear order keeps every countable union of bounded "
    "sets bounded.",
    refuted_statement("ConfidenceGeneral.lemma_2_for_any_class", _PROOFS),
    source=hanneke("Lemma 2"),
    expected="refuted",
    erratum=Erratum(
        grade="remark",
        printed="The reading that asks nothing more of the class than the paper does: its concepts "
        "are measurable, and its VC dimension is finite.",
        consequence="Take the initial segments of the countable ordinals, whose VC dimension is 1. "
        "Give bounded sets probability 0 and their complements 1, and make all labels negative. "
        "Every segment has true error 0, and on any sample some segment has error 1. Texts on "
        "learning commonly leave such a condition unsaid, and thresholds, intervals and boxes "
        "meet ours.",
        repair="confidence.lemma-2.general",
    ),
    note="That such an order exists follows from countable choice, which is not among our axioms. "
    "So Coq proves that Lemma 2 fails on any such order, and does not construct one.",
)
