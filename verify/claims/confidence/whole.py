"""Lemma 2 of Hanneke (2007), proved whole in Coq."""

from ...evidence.vocabulary import Claim
from ..common.coq import proved_whole, refuted_variant
from ..works import hanneke

_IN_COQ = "Confidence.confidence_lemma_2", "Probability/UniformConvergence.v"

LEMMA_2 = Claim(
    "confidence.lemma-2.whole",
    "On a finite pool, for any distribution of labelled points, any class that shatters no d + 1 "
    "points, and m ≥ d ≥ 1: with probability 1 − δ, every concept's error on a sample of m is "
    "within the paper's own G(m, δ) of its true error. With G = 1 that is certain, for any m ≥ 1.",
    proved_whole(*_IN_COQ),
    source=hanneke("Lemma 2"),
    control=refuted_variant("G/8 for G", *_IN_COQ),
    note="The bound does not depend on the size of the pool. A finite pool means a finite "
    "class and finitely many points; confidence.lemma-2.general lifts both limits. Below d samples "
    "the lemma is false as printed.",
)
