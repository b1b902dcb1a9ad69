"""The two bounds on covers that Hanneke (2007) cites, proved whole in Coq."""

from ...evidence.vocabulary import Claim
from ..common.coq import proved_whole, refuted_variant
from ..works import hanneke

_QUESTIONS = "Covers.cover_query_lower_bound", "Covers/Questions.v"
_HAUSSLER = "Covers.cover_haussler", "Covers/Haussler.v"

QUERY_LOWER_BOUND = Claim(
    "cover.query-lower-bound.whole",
    "On any space and class, let a randomised learner get within ε of every target with "
    "probability 1 − δ, after at most q yes-or-no questions of any kind. Then "
    "q ≥ log₂((1 − δ)N(2ε)), and so q ≥ log₂ N(2ε) if it never fails.",
    proved_whole(*_QUESTIONS),
    source=hanneke("Kulkarni's lower bound"),
    control=refuted_variant("N(ε) for N(2ε)", *_QUESTIONS),
    note="Of a distribution it needs only the union bound. A learner is a distribution over "
    "finitely many trees of questions, and may answer from outside the class.",
)

HAUSSLER = Claim(
    "cover.haussler.whole",
    "On a finite pool, for any marginal, any class that shatters no d + 1 points and 0 < ε ≤ 1, "
    "concepts that are more than ε apart number fewer than 2((2e/ε) ln(2e/ε))^d. So the class has "
    "an ε-cover that is as small.",
    proved_whole(*_HAUSSLER),
    source=hanneke("Haussler's bound"),
    control=refuted_variant("d − 1 for d ≥ 1", *_HAUSSLER),
    note="The bound does not depend on the size of the pool.",
)
