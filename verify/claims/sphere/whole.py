"""Theorem 1 of Hanneke (2007), proved whole in Coq."""

from ...evidence.vocabulary import Claim, all_of
from ..common.coq import proved_statement, proved_whole, refuted_variant
from ..works import hanneke

_PROOFS = "Sphere/Theorem1.v"
_IN_COQ = "Sphere.sphere_theorem_1", _PROOFS

THEOREM_1 = Claim(
    "sphere.theorem-1.whole",
    "For every d ≥ 3 and r₀ > 0, half-spaces through the origin on the uniform sphere have "
    "¼ min(π√d, 1/r₀) ≤ θ ≤ min(π√d, 1/r₀). Two of them are their angle over π apart, and for "
    "r ≤ 1/2 a ball disputes the band |x·w| ≤ sin πr, except perhaps for its edge.",
    all_of(
        proved_whole(*_IN_COQ),
        proved_statement("Sphere.sphere_band", _PROOFS, "the distance and the band"),
    ),
    source=hanneke("Theorem 1"),
    control=refuted_variant("3/4 of the upper bound", *_IN_COQ),
    note="Of the distribution it needs only that the mean of a Lipschitz function is linear, "
    "monotone, 1 for the constant 1, and unchanged by rotations. Coq builds such a mean in every "
    "dimension. The proof uses no formula for the band's mass, and so not the misprinted (∗).",
)
