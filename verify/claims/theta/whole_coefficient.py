"""Definition 4 of Hanneke (2007), proved whole in Coq."""

from ...evidence.vocabulary import Claim
from ..common.coq import proved_whole, refuted_variant
from ..works import hanneke

_IN_COQ = "Coefficient.theta_at_most_inverse_radius", "Geometry/InverseRadius.v"

AT_MOST_INVERSE_RADIUS = Claim(
    "theta.at-most-inverse-radius.whole",
    "For any space, class and distribution, and every r₀ > 0, the infimum of Definition 4 exists, "
    "and 0 ≤ θ ≤ 1/r₀.",
    proved_whole(*_IN_COQ),
    source=hanneke("Definition 4"),
    control=refuted_variant("1/(2r₀) for 1/r₀", *_IN_COQ),
    note="Of a distribution it needs only that no set has a mass above 1.",
)
