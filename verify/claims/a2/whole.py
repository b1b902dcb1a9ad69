"""Theorems 2 and 3 of Hanneke (2007), proved whole in Coq on finite pools."""

from ...evidence.vocabulary import Claim
from ..common.coq import proved_whole, refuted_variant
from ..works import hanneke

_PROOFS = "A2/Theorems.v"
_SETTING = (
    "The class and the points are finitely many, with any marginal and any label law. A² is the "
    "program on lists that a2.tie runs: Figure 1 with two repairs. It returns a survivor once "
    "Δ(V) = 0, and G = 1 below d examples. The class shatters no d + 1 points, d ≥ 1, and ε and δ "
    "lie strictly between 0 and 1."
)

CORRECT = Claim(
    "a2.correct.whole",
    "On a finite pool, every run of the repaired A² halts within n̂ rounds. With probability "
    "1 − δ its answer has error at most ν + ε, however ties are broken.",
    proved_whole("A2Theorems.a2_correct", _PROOFS),
    source=hanneke("Figure 1"),
    control=refuted_variant("ν + 0.99ε for ν + ε", "A2Theorems.a2_correct", _PROOFS),
    note=_SETTING,
)

LABEL_BOUND = Claim(
    "a2.label-bound.whole",
    "On a finite pool, let θ ≥ 1 bound Δ_r/r for r > ν + ε, and let M be a power of two with "
    "G(M, δ′) ≤ ε/(16θ(ν + ε)). With probability 1 − δ, A² has error at most ν + ε and asks for "
    "at most 2M(⌈log₂(4/ε)⌉ − 1) labels.",
    proved_whole("A2Theorems.a2_label_bound", _PROOFS),
    source=hanneke("Theorem 2"),
    control=refuted_variant("θ need not bound Δ_r/r", "A2Theorems.a2_label_bound", _PROOFS),
    note=_SETTING,
)

THEOREM_2 = Claim(
    "a2.theorem-2.whole",
    "On a finite pool, let ε ≤ ½, and let θ be the disagreement coefficient. With probability "
    "1 − δ, A² has error at most ν + ε and asks for at most "
    "400,000 θ²(ν²/ε² + 1)(d ln(1/ε) + ln(1/δ)) ln(1/ε) labels.",
    proved_whole("A2Theorems.a2_theorem_2", _PROOFS),
    source=hanneke("Theorem 2"),
    control=refuted_variant("θ for θ²", "A2Theorems.a2_theorem_2", _PROOFS),
    note=f"{_SETTING} The constant is not the least possible.",
)

THEOREM_3 = Claim(
    "a2.theorem-3.whole",
    "On a finite pool, let h be the noiseless target, r ≥ ε and t = Δ(B(h, r))/r > 1. With "
    "probability 1 − δ, A² asks for at least t²(ln(4/δ) + 2d ln t) labels. Every class and "
    "marginal have a target for which this holds with t = θ, if θ > 1.",
    proved_whole("A2Theorems.a2_theorem_3", _PROOFS),
    source=hanneke("Theorem 3"),
    control=refuted_variant("t ≥ 1 for t > 1", "A2Theorems.a2_theorem_3", _PROOFS),
    note=_SETTING,
)
