"""A² and its cover variant, proved whole in Coq on any probability space."""

from ...evidence.vocabulary import Claim, all_of
from ..common.coq import proved_statement, proved_whole, refuted_variant
from ..works import hanneke

_PROOFS = "A2/General.v"
_SETTING = (
    "The distribution is arbitrary, and the class may be infinite. It is pointwise separable, "
    "which the paper does not ask, and shatters no d + 1 points, d ≥ 1. A² is Figure 1 with two "
    "repairs: it returns a survivor once Δ(V) = 0, and G = 1 below d examples. ε and δ lie "
    "strictly between 0 and 1."
)

CORRECT = Claim(
    "a2.correct.general",
    "On any probability space, for a separable class, every run of the repaired A² halts within "
    "n̂ rounds. With probability 1 − δ its answer has error at most ν + ε, however ties are "
    "broken.",
    proved_whole("A2General.correct_general", _PROOFS),
    source=hanneke("Figure 1"),
    control=refuted_variant("ν + 0.99ε for ν + ε", "A2General.correct_general", _PROOFS),
    note=f"{_SETTING} No concept need attain ν.",
)

LABEL_BOUND = Claim(
    "a2.label-bound.general",
    "On any probability space, for a separable class, let θ ≥ 1 bound Δ_r/r for r > ν + ε, and let "
    "M be a power of two with G(M, δ′) ≤ ε/(16θ(ν + ε)). With probability 1 − δ, A² has error at "
    "most ν + ε and asks for at most 2M(⌈log₂(4/ε)⌉ − 1) labels.",
    proved_whole("A2General.label_bound_general", _PROOFS),
    source=hanneke("Theorem 2"),
    control=refuted_variant("θ need not bound Δ_r/r", "A2General.label_bound_general", _PROOFS),
    note=_SETTING,
)

THEOREM_2 = Claim(
    "a2.theorem-2.general",
    "On any probability space, for a separable class, let ε ≤ ½, and let θ be the disagreement "
    "coefficient. With probability 1 − δ, A² has error at most ν + ε and asks for at most "
    "400,000 θ²(ν²/ε² + 1)(d ln(1/ε) + ln(1/δ)) ln(1/ε) labels.",
    proved_whole("A2General.theorem_2_general", _PROOFS),
    source=hanneke("Theorem 2"),
    control=refuted_variant("θ for θ²", "A2General.theorem_2_general", _PROOFS),
    note=f"{_SETTING} The constant is not the least possible.",
)

THEOREM_3 = Claim(
    "a2.theorem-3.general",
    "Take any marginal and any separable class, with disagreement coefficient θ at ν = 0. For "
    "each t with 1 < t < θ there is a noiseless target on which, with probability 1 − δ, A² asks "
    "for at least t²(ln(4/δ) + 2d ln t) labels. Any target h with Δ(B(h, r)) ≥ tr at some r ≥ ε "
    "will do.",
    proved_whole("A2General.theorem_3_general", _PROOFS),
    source=hanneke("Theorem 3"),
    control=refuted_variant("t ≥ 1 for t > 1", "A2General.theorem_3_general", _PROOFS),
    note=f"{_SETTING} It stops short of t = θ, since no ball need attain θ.",
)

COVER_VARIANT = Claim(
    "a2.cover-variant.whole",
    "On any probability space, run A² at accuracy ε/2 on an ε/2-cover of N concepts, with "
    "Hoeffding's radius. It always halts, and with probability 1 − δ has error at most ν + ε. If "
    "ε ≤ ½, it then also asks for at most "
    "2,000,000 θ²(ν²/ε² + 1) ln(N log₂(1/ε)/δ) ln(1/ε) labels.",
    all_of(
        proved_whole("A2Cover.cover_variant", _PROOFS),
        proved_statement("A2Cover.finite_class_correct", "A2/Cover.v", "on any list of concepts"),
    ),
    source=hanneke("Cover variant"),
    control=refuted_variant("ν + 0.99ε for ν + ε", "A2Cover.cover_variant", _PROOFS),
    note="ν and θ are those of the whole class, which need be neither separable nor of finite VC "
    "dimension. The paper names no radius and no n̂ for this variant, so both are ours. It returns "
    "a survivor once Δ(V) = 0. The constant is not the least possible.",
)
