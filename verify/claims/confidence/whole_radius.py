"""Definition 5 of Hanneke (2007) and the sample size of Lemma 2, proved whole in Coq."""

from ...evidence.vocabulary import Claim
from ..common.coq import proved_whole, refuted_variant
from ..works import hanneke

_RADIUS = "Radius.confidence_radius", "Probability/SampleSize.v"
_SAMPLE_SIZE = "Radius.confidence_sample_size", "Probability/SampleSize.v"

RADIUS = Claim(
    "confidence.radius.whole",
    "For m ≥ d ≥ 1 and 0 < δ < 1, the number under the square root of G(m, δ) is positive, and so "
    "is G.",
    proved_whole(*_RADIUS),
    source=hanneke("Definition 5"),
    control=refuted_variant("m ≥ 1 for m ≥ d", *_RADIUS),
)

SAMPLE_SIZE = Claim(
    "confidence.sample-size.whole",
    "With G = 1 for m < d: for m, d ≥ 1, 0 < δ < 1 and every γ > 0, "
    "m ≥ (4/γ²)(2d ln(4/γ) + ln(4/δ)) gives G(m, δ) < γ.",
    proved_whole(*_SAMPLE_SIZE),
    source=hanneke("Lemma 2"),
    control=refuted_variant("1 for 4", *_SAMPLE_SIZE),
)
