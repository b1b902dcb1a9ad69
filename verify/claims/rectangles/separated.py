"""Lemma 3: the 2ⁿ rectangles [0, b₁] × … × [0, bₙ], with each bᵢ either 1 − 1/n or 1."""

import itertools
import math
from fractions import Fraction

from ...evidence.vocabulary import (
    Claim,
    Control,
    Evidence,
    all_of,
    for_all,
    for_each,
    reduction,
    there_is,
)
from ..works import hanneke


def _least_distance(n: int) -> dict[str, Fraction]:
    """By comparing all pairs. A rectangle is the set of its short sides, as bits."""
    volumes = [(1 - Fraction(1, n)) ** short for short in range(n + 1)]
    pairs = itertools.combinations(range(2**n), 2)
    shapes = {(a.bit_count(), b.bit_count(), (a | b).bit_count()) for a, b in pairs}
    return {"distance": min(volumes[a] + volumes[b] - 2 * volumes[both] for a, b, both in shapes)}


def _small(limit: str = "1/(e*n)") -> Evidence:
    def all_pairs(n: int, distance: Fraction) -> Evidence:
        axes, short = range(1, n + 1), 1 - Fraction(1, n)

        def volume(side: str) -> str:
            """A power of the short length, written case by case so that all stays linear."""
            count = " + ".join(f"ite({side.format(i)} < 1, 1, 0)" for i in axes)
            cases = "".join(f"ite({count} <= {k}, {short**k}, " for k in range(n))
            return f"{cases}{short**n}{')' * n}"

        sides = [f"({x}{i} = 1 or {x}{i} = {short})" for x in "bc" for i in axes]
        two = " and ".join(sides) + f" and ({' or '.join(f'b{i} != c{i}' for i in axes)})"
        where = {
            "n": n,
            "least": distance,
            "apart": f"{volume('b{}')} + {volume('c{}')} - 2*{volume('min(b{0}, c{0})')}",
        }
        return all_of(
            for_all("apart >= least", given=two, where=where),
            there_is(f"{two} and apart = least", where=where),
            for_all(
                "least = (1 - 1/n)^(n - 1)/n and least > epsilon",
                given=f"0 < epsilon < {limit}",
                where=where,
            ),
        )

    return for_each(
        all_pairs,
        lambda scope: {"n": range(1, scope.pick(7, full=8) + 1)},
        measure=_least_distance,
        over=lambda scope: f"every pair of the 2ⁿ rectangles, n ≤ {scope.pick(7, full=8)}",
        record=True,
    )


SMALL = Claim(
    "rectangles.separated.small",
    "For ε < 1/(en), any two of Lemma 3's 2ⁿ rectangles are more than ε apart. The least "
    "distance is (1 − 1/n)ⁿ⁻¹/n.",
    _small(),
    source=hanneke("Lemma 3"),
    control=Control("ε < 1/(2n) for ε < 1/(en)", _small("1/(2*n)")),
)


_POWERS_FALL = for_all(
    "0 <= s^b <= s^a",
    given=["0 <= s <= 1", "0 <= a <= b"],
    title="more short sides give less volume",
)

_POWERS_ADD = for_all(
    "s^(a + b) = s^a*s^b", given=["s >= 0", "a >= 0", "b >= 0"], title="exponents add"
)

# Of the short sides, j are shared, k belong to the first rectangle alone and l to the second.
_DISTANCE = "s^j*s^k + s^j*s^l - 2*s^j*s^k*s^l"
_TWO = ("j >= 0", "k >= 1", "l >= 0", "j + k + l <= n")


def _cell_by_cell(n: int, first: int, second: int) -> dict[str, Fraction | int]:
    """The cube falls into 2ⁿ cells, each the set of axes on which it lies beyond 1 − 1/n."""
    s = 1 - Fraction(1, n)
    differ = [cell for cell in range(2**n) if bool(cell & first) != bool(cell & second)]
    volumes = (math.prod(1 - s if cell >> i & 1 else s for i in range(n)) for cell in differ)
    sides = {"j": first & second, "k": first & ~second, "l": second & ~first}
    return {"s": s, "distance": sum(volumes), **{k: v.bit_count() for k, v in sides.items()}}


_BY_SHORT_SIDES = reduction(
    "distance-by-short-sides",
    "Two of the rectangles are as far apart as their volumes added, less twice that of their "
    "intersection. Each volume is s = 1 − 1/n to the power of its number of short sides, and one "
    "of two different rectangles has a short side of its own. A cover none of whose members serves "
    "two of the 2ⁿ rectangles has at least 2ⁿ members.",
    compare=for_each(
        f"distance = {_DISTANCE}",
        lambda: (
            {"n": n, "first": first, "second": second}
            for n in range(1, 5)
            for first, second in itertools.combinations(range(2**n), 2)
        ),
        measure=_cell_by_cell,
        over="every pair, n ≤ 4",
    ),
)

_SLAB = for_all(
    f"{_DISTANCE} >= s^(n - 1)*(1 - s)",
    given=["0 <= s <= 1", *_TWO],
    using=[
        _POWERS_ADD.at(a="j", b="l"),
        *(_POWERS_FALL.at(a=a, b=b) for a, b in (("j + l", "n - 1"), (1, "k"), (0, "l"), (0, "j"))),
    ],
    title="two rectangles differ at least on a slab",
)

_THICK = for_all(
    "(1 - 1/n)^(n - 1) >= 1/e",
    given="n >= 1",
    integers="n",
    title="by ln x ≥ 1 − 1/x, a slab has at least 1/(en)",
)


def _separated(limit: str = "1/(e*n)") -> Evidence:
    apart = for_all(
        f"{_DISTANCE} > epsilon",
        given=[*_TWO, f"0 < epsilon < {limit}"],
        integers="j k l n",
        where={"s": "1 - 1/n"},
        using=[_SLAB, _THICK],
        try_at={"n": 3, "j": 2, "k": 1, "l": 0, "epsilon": "4/25"},
        title="any two are more than ε apart",
    )
    return all_of(
        _BY_SHORT_SIDES,
        apart,
        for_all(
            "to_first > epsilon/2 or to_second > epsilon/2",
            given=["to_first + to_second >= distance", "distance > epsilon"],
            title="so by the triangle inequality no member of an ε/2-cover serves two",
        ),
    )


SEPARATED = Claim(
    "rectangles.separated",
    "For every n and ε < 1/(en), any two of Lemma 3's 2ⁿ rectangles are more than ε apart, "
    "so no member of an ε/2-cover serves two. That a cover then has at least 2ⁿ members is a "
    "count, and part of the reduction.",
    _separated(),
    source=hanneke("Lemma 3"),
    control=Control("ε < 1/(2n) for ε < 1/(en)", _separated("1/(2*n)")),
    note="rectangles.separated.whole needs no reduction.",
)
