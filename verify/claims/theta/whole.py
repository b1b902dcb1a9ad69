"""Lemma 1 and the examples of Hanneke (2007), proved whole in Coq."""

from ...evidence.vocabulary import Claim
from ..common.coq import proved_whole, refuted_variant
from ..works import hanneke

_CLOSE = "Geometry.theta_close_distributions", "Geometry/CloseDistributions.v"
_THRESHOLDS = "Cube.theta_thresholds", "Cube/Examples.v"
_INTERVALS = "Cube.theta_intervals", "Cube/Examples.v"
_P_INTERVALS = "Cube.theta_p_intervals", "Cube/Examples.v"
_RECTANGLES = "Cube.theta_rectangles", "Cube/Examples.v"

_UNIFORM = (
    "The claim covers every mass that is monotone and subadditive, gives each box in the cube its "
    "volume, and has nothing outside. Coq builds such a mass."
)

CLOSE_DISTRIBUTIONS = Claim(
    "theta.close-distributions.whole",
    "For any space and class, if two distributions are within a factor λ on every set, then "
    "λΔ_{λr} ≤ Δ′_r ≤ Δ_{r/λ}/λ. If λr₀ ≤ r₀′ ≤ r₀/λ too, then λ²θ ≤ θ′ ≤ θ/λ².",
    proved_whole(*_CLOSE),
    source=hanneke("Lemma 1"),
    control=refuted_variant("λ for λ²", *_CLOSE),
    note="Of a distribution it needs only that a larger set has no less mass. The two values of "
    "r₀ = ν + ε are that close whenever the labels follow one law under both distributions.",
)

THRESHOLDS = Claim(
    "theta.thresholds.whole",
    "Under the uniform distribution on [0, 1], thresholds have Δ_r = min(2r, 1) and "
    "θ = min(2, 1/r₀), for every r₀ > 0.",
    proved_whole(*_THRESHOLDS),
    source=hanneke("Examples"),
    control=refuted_variant("θ = 2 for every r₀", *_THRESHOLDS),
    note=f"The paper's θ = 2 needs r₀ ≤ 1/2. {_UNIFORM}",
)

INTERVALS = Claim(
    "theta.intervals.whole",
    "Under the uniform distribution on [0, 1], intervals have Δ_r = 1 and θ = 1/r₀, for every "
    "r₀ > 0.",
    proved_whole(*_INTERVALS),
    source=hanneke("Examples"),
    control=refuted_variant("θ = min(2, 1/r₀), as for thresholds", *_INTERVALS),
    note=_UNIFORM,
)

P_INTERVALS = Claim(
    "theta.p-intervals.whole",
    "Under the uniform distribution on [0, 1], for 0 < p < 1/8, intervals at least p long have "
    "Δ_r = 4r below r = 2p, and Δ_r = 1 from there. So θ = 1/(2p) for r₀/2 < p, and otherwise "
    "1/r₀.",
    proved_whole(*_P_INTERVALS),
    source=hanneke("Examples"),
    control=refuted_variant("θ = 1/(2p) for every r₀", *_P_INTERVALS),
    note=_UNIFORM,
)

RECTANGLES = Claim(
    "theta.rectangles.whole",
    "Under the uniform distribution on [0, 1]ⁿ, axis-aligned rectangles have Δ_r = 1 and "
    "θ = 1/r₀, for every n ≥ 1 and r₀ > 0.",
    proved_whole(*_RECTANGLES),
    source=hanneke("Theorem 4"),
    control=refuted_variant("θ = n/r₀", *_RECTANGLES),
    note=_UNIFORM,
)
