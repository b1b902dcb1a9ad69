"""Sections 4.2.2 and 4.2.3 of Jamieson (2018), proved whole in Coq."""

from ...evidence.vocabulary import Claim
from ..common.coq import proved_whole, refuted_variant
from ..works import jamieson

_GBS = "Submodular.submodular_gbs", "Submodular/Eliminated.v"
_GBS_BOUND = "Submodular.submodular_gbs_bound", "Submodular/SearchCost.v"
_GREEDY = "Submodular.submodular_greedy", "Submodular/Budget.v"

GBS = Claim(
    "submodular.gbs.whole",
    "On every binary table of distinct rows and for every positive prior, the mass eliminated is "
    "adaptive submodular and strongly adaptively monotone, and its gain is the shrinkage.",
    proved_whole(*_GBS),
    source=jamieson("GBS cost bound"),
    control=refuted_variant("the later labels need not include the earlier", *_GBS),
)

GBS_BOUND = Claim(
    "submodular.gbs-bound.whole",
    "On every binary table of distinct rows, with a positive prior, positive costs and any "
    "tie-break, asking for the most mass eliminated per cost finds the target at an expected cost "
    "of at most (ln(1/p_min) + 1)·OPT. With unit costs that rule is Algorithm 1.",
    proved_whole(*_GBS_BOUND),
    source=jamieson("GBS cost bound"),
    control=refuted_variant("half of the bound", *_GBS_BOUND),
    note="The bound holds as printed. The proof extends the charging argument of Adler and "
    "Heeringa (2008), and does without the theorem that submodular.cover-bound.cited refutes.",
)

GREEDY = Claim(
    "submodular.greedy.whole",
    "On every binary table of distinct rows with a positive prior, for f ≥ 0 that is adaptive "
    "monotone and adaptive submodular, k greedy queries of unit cost earn in expectation at least "
    "1 − 1/e of what any tree of at most k queries earns.",
    proved_whole(*_GREEDY),
    source=jamieson("Submodularity"),
    control=refuted_variant("0.95 for 1 − 1/e", *_GREEDY),
)
