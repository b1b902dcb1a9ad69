"""Lemma 3 of Hanneke (2007), proved whole in Coq."""

from ...evidence.vocabulary import Claim, all_of
from ..common.coq import proved_statement, proved_whole, refuted_variant
from ..works import hanneke

_IN_COQ = "Geometry.rectangles_separated", "Cube/Covers.v"
_DISTANCE = "Geometry.rectangles_distance", "Cube/Masses.v"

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
