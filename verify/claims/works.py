"""The two works, and their items as the sources of claims."""

from ..evidence.claim import Source
from . import hanneke_2007, jamieson_2018
from .items import FINITE_POOLS

TITLES = {work.WORK: work.TITLE for work in (hanneke_2007, jamieson_2018)}
ITEMS = (*hanneke_2007.ITEMS, *jamieson_2018.ITEMS)

_SOURCES = {(item.source.work, item.source.item): item.source for item in ITEMS}

_A2_ON_LISTS = f"{FINITE_POOLS}, d ≥ 1, and A² with two repairs"
_OTHER_LIMITS = {
    **dict.fromkeys(
        ("probability.hoeffding.whole", "probability.bernstein.whole", "facts.union-bound"),
        "finite distributions",
    ),
    **dict.fromkeys(("submodular.gbs.whole", "ec2.submodular.whole"), "finite binary tables"),
    "confidence.lemma-2.whole": f"{FINITE_POOLS}, d ≥ 1, and G = 1 for m < d",
    **dict.fromkeys(("a2.correct.whole", "a2.label-bound.whole"), _A2_ON_LISTS),
    "a2.theorem-2.whole": f"{_A2_ON_LISTS}; ε ≤ ½",
    "a2.theorem-3.whole": f"{_A2_ON_LISTS}; θ > 1",
    **dict.fromkeys(("a2.label-bound.general", "a2.theorem-2.general"), hanneke_2007.REPAIRED_A2),
    "bandit.label-bound.whole": f"{FINITE_POOLS} with a uniform marginal, and a width of ours",
}
"""The limits of proofs in Coq that no part of an item's conclusion states for them."""


def limit_of(id: str) -> str:
    """What the proof in Coq with this id is limited to, such as finite pools. It may be empty."""
    parts = (part for item in ITEMS for part in item.conclusion if id in part.ids.split())
    limits = dict.fromkeys([_OTHER_LIMITS.get(id, ""), *(part.scope for part in parts)])
    return "; ".join(filter(None, limits))


def hanneke(item: str) -> Source:
    """An item of Hanneke (2007), by its name."""
    return _SOURCES[hanneke_2007.WORK, item]


def jamieson(item: str) -> Source:
    """An item of Jamieson (2018), by its name."""
    return _SOURCES[jamieson_2018.WORK, item]
