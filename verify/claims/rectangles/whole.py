"""Theorem 4 and Lemma 3 of Hanneke (2007), proved whole in Coq."""

from ...evidence.vocabulary import Claim, all_of
from ..common.coq import proved_statement, proved_whole, refuted_variant
from ..works import hanneke

_IN_COQ = "Geometry.rectangles_separated", "Cube/Covers.v"
_DISTANCE = "Geometry.rectangles_distance", "Cube/Masses.v"
_LEARNER = "RectangleLearner.rectangles_theorem_4", "Rectangles/Theorem4.v"

LEARNER = Claim(
    "rectangles.learner.whole",
    "On the uniform n-cube, under any noise, the learner gives a rectangle with error at most "
    "ν + ε, with probability 1 − δ. When ν = 0, with probability 1 − δ it does so within 2m + 2nk "
    "labels, where m = ⌈ln(4/δ)/ε⌉ and k = ⌈log₂(8nm/δ)⌉. For δ ≤ ½ that is at most "
    "30(n ln(n/(εδ)) + ln(1/δ)/ε).",
    proved_whole(*_LEARNER),
    source=hanneke("Theorem 4"),
    control=refuted_variant("samples a fifth as large", *_LEARNER),
    note="The paper sketches a learner, and this is a variant of it: it searches among the cells "
    "of a grid, and falls back to A² on the rectangles of a coarser one. The constants are ours.",
)

SEPARATED = Claim(
    "rectangles.separated.whole",
    "Under the uniform distribution on the n-cube, for every n ≥ 1 and 0 < ε < 1/(en), an "
    "ε/2-cover of the rectangles has at least 2ⁿ members. Two rectangles are as far apart as "
    "their volumes added, less twice that of their intersection.",
    all_of(proved_whole(*_IN_COQ), proved_statement(*_DISTANCE, "the distance of two rectangles")),
    source=hanneke("Lemma 3"),
    control=refuted_variant("ε < e/n for ε < 1/(en)", *_IN_COQ),
    note="The members of the cover may be any classifiers, where the paper allows only rectangles.",
)
