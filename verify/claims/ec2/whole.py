"""Sections 4.2.4 and 4.2.5 of Jamieson (2018), proved whole in Coq."""

from ...evidence.vocabulary import Claim
from ..common.coq import proved_whole, refuted_variant
from ..works import jamieson

_SUBMODULAR = "Submodular.ec2_submodular", "Submodular/Edges.v"
_LABEL_BOUND = "Submodular.ec2_label_bound", "Submodular/CutCost.v"
_NOISY_COPIES = "NoisyCopies.ec2_noisy_copies", "Submodular/NoisyCopies.v"

SUBMODULAR = Claim(
    "ec2.submodular.whole",
    "On every binary table of distinct rows, for every positive prior and any number of classes, "
    "the weight of the edges that the tests asked have cut is adaptive submodular and strongly "
    "adaptively monotone.",
    proved_whole(*_SUBMODULAR),
    source=jamieson("EC²"),
    control=refuted_variant("the later labels need not include the earlier", *_SUBMODULAR),
)

LABEL_BOUND = Claim(
    "ec2.label-bound.whole",
    "On every binary table of distinct rows, with a positive prior, positive costs, and any "
    "classes and tie-break, EC² ends in the target's class at an expected cost of at most "
    "(2 ln(1/p_min) + 1)·OPT. Here p_min is the least prior of a row.",
    proved_whole(*_LABEL_BOUND),
    source=jamieson("EC²"),
    control=refuted_variant("a third of the bound", *_LABEL_BOUND),
    note="The bound holds as printed. The proof extends the charging argument of Adler and "
    "Heeringa (2008), and does without the theorem that submodular.cover-bound.cited refutes.",
)

NOISY_COPIES = Claim(
    "ec2.noisy-copies.whole",
    "For every table, positive prior and model of noise, flipped labels among them, class each "
    "noisy copy by its likeliest row. Then EC² on the copies errs exactly as often as the best "
    "rule that sees every label, and costs at most 2 ln(1/p_min) + 1 times as much as any tree "
    "that finds the class. Here p_min is the least chance of a copy.",
    proved_whole(*_NOISY_COPIES),
    source=jamieson("Noisy copies"),
    control=refuted_variant(
        "copies are classed by the nearest row, whatever its prior", *_NOISY_COPIES
    ),
    note="The text puts each copy in the class of the row that it came from, which is no partition "
    "when copies coincide. Under flips, p_min falls exponentially with the number of tests.",
)
