"""What holds of every norm: it is symmetric, and it obeys the triangle inequality."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, product

from .pieces import Pieces, cut, find, is_group, spelling, within

_MOST_NORMS = 12
"""Only so many norms of one formula are compared."""

Terms = Mapping[str, int]


def signed_terms(pieces: Pieces) -> dict[str, int]:
    """How often each term is added, as it is spelt."""
    signs = [1, *(-1 if pieces[at].means("-") else 1 for at in find(pieces, "+", "-"))]
    counts: Counter[str] = Counter()
    for sign, term in zip(signs, cut(pieces, "+", "-"), strict=True):
        if term and not term[-1].ends_value:  # as in a * -b
            return {spelling(pieces): 1}
        inner = signed_terms(within(term, 0)) if is_group(term, "(", "[") else {spelling(term): 1}
        counts.update({name: sign * count for name, count in inner.items() if name})
    return dict(counts)


def axioms(norm: str, terms: Terms, others: Mapping[str, Terms]) -> Iterator[str]:
    """How one norm is related to the others, as plain conditions."""
    names = list(others)[:_MOST_NORMS]
    for name in names:
        if _cancel(terms, others[name]):
            yield f"{norm} = {name}"
    for first, second in combinations(names, 2):
        if _cancel(terms, others[first], others[second]):
            yield f"abs({first} - {second}) <= {norm} <= {first} + {second}"


def _cancel(*sums: Terms) -> bool:
    """Whether they add up to nothing, with some choice of their signs."""
    names = {name for terms in sums for name in terms}
    return any(
        not any(
            sum(s * terms.get(n, 0) for s, terms in zip(signs, sums, strict=True)) for n in names
        )
        for signs in product((1, -1), repeat=len(sums))
    )
