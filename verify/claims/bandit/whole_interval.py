"""The confidence interval of §5 of Jamieson (2018), proved whole in Coq."""

from ...evidence.vocabulary import Claim
from ..common.coq import proved_whole, refuted_variant
from ..works import jamieson

_IN_COQ = "BanditInterval.bandit_interval", "Noise/Interval.v"

INTERVAL = Claim(
    "bandit.interval.whole",
    "Let two policies differ on k ≥ 1 arms, and pull each arm t ≥ 1 times. The estimate of the "
    "difference of their values is more than ε too high with probability at most exp(−tε²/(2k)), "
    "and with probability 1 − δ it is within √(2k ln(2/δ)/t) of the truth.",
    proved_whole(*_IN_COQ),
    source=jamieson("Confidence interval"),
    control=refuted_variant("k for 2k", *_IN_COQ),
    note="It is for one pair of policies and one t. It is no valid width for Algorithm 3, which "
    "draws its arms at random and compares all pairs at every t: see bandit.width.as-printed.",
)
