"""Sections 3.1 and 3.4 of Jamieson (2018), proved whole in Coq, for every way to break ties."""

from ...evidence.vocabulary import Claim
from ..common.coq import proved_whole, refuted_variant
from ..works import jamieson

_CORRECT = "Search.gbs_correct", "Search/Correct.v"
_THRESHOLDS = "SearchExamples.gbs_thresholds", "Search/Thresholds.v"
_SHRINKAGE = "Search.gbs_shrinkage", "Search/Shrinkage.v"
_LEMMA_1 = "Search.gbs_lemma_1", "Search/Shrinkage.v"
_COROLLARY_1 = "Search.gbs_corollary_1", "Search/Shrinkage.v"
_LEMMA_2 = "Search.gbs_lemma_2", "Search/NearlyOptimal.v"
_LOG_BOUND = "Search.gbs_log_bound", "Search/NearlyOptimal.v"
_PROPOSITION_2 = "SearchExamples.gbs_proposition_2", "Search/Subsets.v"
_PROPOSITION_3 = "SearchExamples.gbs_proposition_3", "Search/Gap.v"
_PROPOSITION_4 = "SearchExamples.gbs_proposition_4", "Search/FamilyB.v"

CORRECT = Claim(
    "gbs.correct.whole",
    "Every table of distinct rows with positive weights has a greedy tree. Each one finds every "
    "target and asks no point twice on a path. Algorithm 1's rule picks the same points.",
    proved_whole(*_CORRECT),
    source=jamieson("Algorithm 1"),
    control=refuted_variant("rows may repeat", *_CORRECT),
)

THRESHOLDS = Claim(
    "gbs.thresholds.whole",
    "For every m, each greedy tree on the m + 1 equally likely thresholds has the worst depth "
    "⌈log₂(m + 1)⌉.",
    proved_whole(*_THRESHOLDS),
    source=jamieson("Binary search"),
    control=refuted_variant("the logarithm is rounded down", *_THRESHOLDS),
)

SHRINKAGE = Claim(
    "gbs.shrinkage.whole",
    "A query that splits a set of rows into masses a and b eliminates 2ab/(a + b) on average. That "
    "is no more than it eliminates from any table, with positive weights, that holds the set.",
    proved_whole(*_SHRINKAGE),
    source=jamieson("Shrinkage"),
    control=refuted_variant("shrinkage as a share of the survivors' mass", *_SHRINKAGE),
)

LEMMA_1 = Claim(
    "gbs.lemma-1.whole",
    "If no query shrinks a table with positive weights by more than Δ > 0, then every tree T that "
    "identifies a set S of its rows has Q(T, P_S) ≥ P(S)(1 − CP(P_S))/Δ.",
    proved_whole(*_LEMMA_1),
    source=jamieson("Lemma 1"),
    control=refuted_variant("without the collision probability", *_LEMMA_1),
)

COROLLARY_1 = Claim(
    "gbs.corollary-1.whole",
    "If a tree T identifies a set S of two rows or more, with positive weights, then some query "
    "shrinks (S, P_S) by at least (1 − CP(P_S))/Q(T, P_S).",
    proved_whole(*_COROLLARY_1),
    source=jamieson("Corollary 1"),
    control=refuted_variant("by 1.01 times as much", *_COROLLARY_1),
)

LEMMA_2 = Claim(
    "gbs.lemma-2.whole",
    "For every table S and positive prior, every greedy tree T and every tree T* that identifies "
    "S, Q(T, P_S) ≤ 4 Q(T*, P_S) ln(P(S)/min P).",
    proved_whole(*_LEMMA_2),
    source=jamieson("Lemma 2"),
    control=refuted_variant("1 for 4", *_LEMMA_2),
    note="The lemma holds as printed. Its printed proof has a false step, "
    "gbs.lemma-2.depth.as-printed, which this proof does without.",
)

LOG_BOUND = Claim(
    "gbs.log-bound.whole",
    "For every table and positive prior, every greedy tree has at most log₂(1/p_min) times the "
    "expected depth of any tree that identifies the rows. Under a uniform prior that is "
    "log₂(size)·OPT.",
    proved_whole(*_LOG_BOUND),
    source=jamieson("Algorithm 1"),
    control=refuted_variant("0.99 times the bound", *_LOG_BOUND),
    note="Two equally likely rows attain it. It implies Lemma 2, and it is what §3.4 promises when "
    "the prior is uniform. For other priors see gbs.log-bound.as-printed.",
)

PROPOSITION_2 = Claim(
    "gbs.proposition-2.whole",
    "For d ≥ 2 and m ≥ 2d, the d-subsets of m points have VC dimension d, and under a uniform "
    "prior every tree that identifies them has an expected depth of at least m/8.",
    proved_whole(*_PROPOSITION_2),
    source=jamieson("Proposition 2"),
    control=refuted_variant("3m/4 for m/8", *_PROPOSITION_2),
)

PROPOSITION_3 = Claim(
    "gbs.proposition-3.whole",
    "For every n ≥ 16, with L = log₂ n, some table of n equally likely rows has a tree of expected "
    "depth at most 3L, while every greedy tree has at least L²/(40 log₂ L).",
    proved_whole(*_PROPOSITION_3),
    source=jamieson("Proposition 3"),
    control=refuted_variant("2 for 1/40", *_PROPOSITION_3),
    note="The table and the constants are ours. The table is a relative of the grid in "
    "gbs.proposition-3 that has every size, and misleads the greedy rule under every tie-break. "
    "With these constants the two bounds part only at about n = 2^1233.",
)

PROPOSITION_4 = Claim(
    "gbs.proposition-4.whole",
    "For every n ≥ 2, family B has 2n + 1 rows with masses from ½ down to 1/2^(n + 1). Some tree "
    "has an expected depth below 3, and every greedy tree has at least n/2.",
    proved_whole(*_PROPOSITION_4),
    source=jamieson("Proposition 4"),
    control=refuted_variant("below 3/2 for below 3", *_PROPOSITION_4),
)
