"""Kääriäinen's bound: against the best use of a few labels, and whole in Coq."""

from fractions import Fraction
from math import comb

from ...evidence.vocabulary import Claim, Control, Evidence, for_each
from ..common import Values
from ..common.coq import proved_whole, refuted_variant
from ..works import hanneke

_IN_COQ = "NoiseLowerBound.noise_lower_bound", "Noise/LowerBound.v"


def _least_failure(nu: Fraction, epsilon: Fraction, q: int) -> Values:
    """The best test between the two oracles takes the likelier, so it errs by the rarer."""
    p = Fraction(1, 2) + epsilon / (2 * (nu + epsilon))
    yes, no = p.numerator, p.denominator - p.numerator
    rarer = (min(yes**k * no ** (q - k), no**k * yes ** (q - k)) for k in range(q + 1))
    ways = sum(comb(q, k) * weight for k, weight in enumerate(rarer))
    return {"delta": Fraction(ways, 2 * p.denominator**q)}


def _lower_bound(factor: int) -> Evidence:
    rates = [Fraction(1, k) for k in (4, 10, 50)]
    return for_each(
        f"q >= nu^2/epsilon^2*log(1/({factor}*delta))",
        {"nu": rates, "epsilon": rates, "q": [0, 1, 2, 5, 20, 100, 400]},
        measure=_least_failure,
        over="ν and ε from {1/4, 1/10, 1/50}, and seven budgets up to 400 labels",
    )


LOWER_BOUND = Claim(
    "noise.lower-bound",
    "Let two concepts differ on one point of mass 2(ν + ε), whose label is positive with chance "
    "½ ± ε/(2(ν + ε)). If the best use of q labels fails with probability δ, then "
    "q ≥ (ν²/ε²) ln(1/(4δ)).",
    _lower_bound(4),
    source=hanneke("Kääriäinen's lower bound"),
    control=Control("δ for 4δ", _lower_bound(1)),
)

WHOLE = Claim(
    "noise.lower-bound.whole",
    "Let two concepts differ on just one point, of mass 2(ν + ε). There are two oracles with the "
    "noise rate ν, such that a randomised learner which under both has error at most ν + ε within "
    "q labels, with probability 1 − δ, has q ≥ (ν²/ε²) ln(1/(4δ)).",
    proved_whole(*_IN_COQ),
    source=hanneke("Kääriäinen's lower bound"),
    control=refuted_variant("δ for 4δ", *_IN_COQ),
    note="The paper cites the order without its conditions, so the condition and the constants are "
    "ours. A learner is a distribution over finitely many query trees. It may ask for any point's "
    "label, also again, and give any classifier.",
)
