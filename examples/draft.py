"""Claims from a draft on active learning. Check them with ``labelproof verify draft.py``."""

from hypothesis import strategies as st

from labelproof.algorithms import gbs, target_oracle
from labelproof.algorithms.families import thresholds
from labelproof.verify import Claim, Control, by_induction, for_all, for_each, for_examples

# A lemma that proves. Its control shows that the check can fail.
MISS = Claim(
    "draft.miss",
    "n draws all miss a region of mass p with probability at most exp(−np).",
    for_all("(1 - p)^n <= exp(-n*p)", given=["0 <= p < 1", "n >= 1"]),
    source="Draft, Lemma 1",
    control=Control(
        "2np for np", for_all("(1 - p)^n <= exp(-2*n*p)", given=["0 <= p < 1", "n >= 1"])
    ),
)

# A lemma that is false as it was first written...
SAMPLE_SIZE_AS_WRITTEN = Claim(
    "draft.sample-size.as-written",
    "1/ε draws hit a region of mass ε with probability 1 − δ.",
    for_all("(1 - ε)^n <= δ", given=["0 < ε < 1", "0 < δ < 1", "n >= 1/ε"]),
    source="Draft, Lemma 2",
    expected="refuted",
)

# ...and its repair, which uses the first lemma.
SAMPLE_SIZE = Claim(
    "draft.sample-size",
    "ln(1/δ)/ε draws hit a region of mass ε with probability 1 − δ.",
    for_all(
        "(1 - ε)^n <= δ",
        given=["0 < ε < 1", "0 < δ < 1", "n >= 1", "n >= log(1/δ)/ε"],
        using=MISS.at(p="ε"),
    ),
    source="Draft, Lemma 2",
)

DOUBLING = Claim(
    "draft.doubling",
    "k queries can tell k + 1 thresholds apart.",
    by_induction("2^k >= k + 1", on="k"),
)


def search(m, target):
    problem = thresholds(m)
    oracle = target_oracle(problem, target % (m + 1))
    return {"found": gbs(problem, oracle) == target % (m + 1), "labels": oracle.labels}


BINARY_SEARCH = "found = 1 and labels <= ceil(log2(m + 1))"

SMALL_POOLS = Claim(
    "draft.binary-search.small",
    "GBS finds a threshold among m points with ⌈log₂(m + 1)⌉ labels.",
    for_each(
        BINARY_SEARCH,
        [{"m": m, "target": target} for m in range(1, 13) for target in range(m + 1)],
        over="every target, m ≤ 12",
        measure=search,
    ),
)

LARGE_POOLS = Claim(
    "draft.binary-search.large",
    "The same on larger pools.",
    for_examples(
        BINARY_SEARCH,
        {"m": st.integers(13, 300), "target": st.integers(0, 300)},
        over="13 ≤ m ≤ 300",
        measure=search,
        count=30,
    ),
)
