"""Disagreement coefficients of the examples on the line and the cube.

SymPy derives ``rate`` (Δ_r) and ``theta`` from each family's definition. The prover then checks
both against that definition: which points a ball disputes, how long that set can be, and that
``theta`` is the least slope above ``rate``. On the line, the mass of an interval is its length.
"""

from typing import Any

from ...evidence.vocabulary import Claim, Control, Evidence, all_of, for_all
from ..common.derived import line_formula
from ..works import hanneke

# The mass on which the intervals [a, b] and [s, t] differ, and whether they differ at x.
DISTANCE = "(b - a) + (t - s) - 2*max(0, min(b, t) - max(a, s))"
DIFFER = "(a <= x <= b and not s <= x <= t) or (s <= x <= t and not a <= x <= b)"


def _derived(family: str, **more: str) -> dict[str, Any]:
    return {"rate": line_formula(family, "rate"), "theta": line_formula(family, "theta"), **more}


def _coefficient(family: str, printed: str, *given: str) -> Evidence:
    """Definition 4: θ bounds Δ_r/r above r0, and any smaller slope fails at an explicit radius."""
    where, conditions = _derived(family), ["r0 > 0", *given]
    return all_of(
        for_all("rate <= theta*r", given=[*conditions, "r > r0"], where=where, title="θ suffices"),
        for_all(
            "r > r0 and rate > slope*r",
            given=[*conditions, "0 < slope < theta", "r = (1/theta + 1/slope)/2"],
            where=where,
            title="nothing less does",
        ),
        for_all(f"theta = {printed}", given=conditions, where=where, title="its closed form"),
    )


def _thresholds(printed: str = "min(2, 1/r0)") -> Evidence:
    where = _derived("thresholds", low="max(z - r, 0)", high="min(z + r, 1)")
    differ = "(x >= z and x < w) or (x >= w and x < z)"
    return all_of(
        for_all(
            "low <= x < high",
            given=["0 <= z <= 1", "0 <= w <= 1", "abs(z - w) <= r", differ],
            where=where,
            title="the ball around z disputes nothing outside [low, high)",
        ),
        for_all(
            f"0 <= w <= 1 and abs(z - w) <= r and ({differ})",
            given=["0 <= z <= 1", "r > 0", "low <= x < high"],
            where={**where, "w": "ite(x < z, low, high)"},
            title="and all of it",
        ),
        for_all(
            "high - low <= rate and (z = 1/2 implies high - low = rate) and rate = min(2*r, 1)",
            given=["0 <= z <= 1", "r > 0"],
            where=where,
            title="Δ_r is the greatest such length",
        ),
        _coefficient("thresholds", printed),
    )


THRESHOLDS = Claim(
    "theta.thresholds",
    "Thresholds on [0, 1] have Δ_r = min(2r, 1) and θ = min(2, 1/r₀), where r₀ = ν + ε.",
    _thresholds(),
    source=hanneke("Examples"),
    control=Control("θ = 2 for every r₀", _thresholds("2")),
    note="The paper's θ = 2 needs r₀ ≤ 1/2.",
)


def _one_point(end: str = "x") -> Any:
    return for_all(
        f"0 <= s <= t <= 1 and {DISTANCE} <= r and ({DIFFER}) and rate = 1",
        given=["0 < x <= 1", "r > 0"],
        where=_derived("intervals", a="0", b="0", s="x", t=end),
        title="the ball around [0, 0] disputes all of (0, 1]",
    )


INTERVALS = Claim(
    "theta.intervals",
    "Intervals on [0, 1] have Δ_r = 1 for every r > 0, and θ = 1/r₀.",
    all_of(_one_point(), _coefficient("intervals", "1/r0")),
    source=hanneke("Examples"),
    control=Control("[x, 1] for the rival [x, x]", _one_point("1")),
)

_WIDTH = "0 < p < 1/8"


def _near_the_ends(small: str = "r < 2*p") -> Evidence:
    both = ["0 <= a", "a + p <= b <= 1", "0 <= s", "s + p <= t <= 1"]
    return for_all(
        "(a - r <= x <= a + r or b - r <= x <= b + r) and rate = 4*r",
        given=[_WIDTH, "r > 0", small, *both, f"{DISTANCE} <= r", DIFFER],
        where=_derived("p_intervals"),
        title="a small ball disputes only the points within r of its two ends",
    )


_RIVAL = f"0 <= s and s + p <= t <= 1 and {DISTANCE} <= r and ({DIFFER})"

P_INTERVALS = Claim(
    "theta.p-intervals",
    "Intervals at least p < 1/8 long have Δ_r = 4r below r = 2p, and Δ_r = 1 from there. "
    "So θ = 1/(2p) for r₀/2 < p, and otherwise 1/r₀.",
    all_of(
        _near_the_ends(),
        for_all(
            f"0 <= a - r and a + r <= b - r and b + r <= 1 and {_RIVAL}",
            given=[_WIDTH, "0 < r < 2*p", "abs(x - a) < r or abs(x - b) < r"],
            where={
                **{"a": "1/4", "b": "3/4"},
                "s": "ite(x > 1/2, a, ite(x < a, a - r, a + r))",
                "t": "ite(x < 1/2, b, ite(x > b, b + r, b - r))",
            },
            title="around [1/4, 3/4] it disputes all of those",
        ),
        for_all(
            f"{_RIVAL} and rate = 1",
            given=[_WIDTH, "r >= 2*p", "0 <= x <= 1"],
            where=_derived("p_intervals", a="0", b="p", s="ite(x > p, x - p, 1 - p)", t="s + p"),
            title="from r = 2p the ball around [0, p] disputes every point",
        ),
        _coefficient("p_intervals", "ite(r0/2 < p, 1/(2*p), 1/r0)", _WIDTH),
    ),
    source=hanneke("Examples"),
    control=Control("Δ_r ≤ 4r at r = 2p too", _near_the_ends("r <= 2*p")),
)


def _null_boxes(end: str = "x") -> Evidence:
    # Both boxes are [0, 1] along the other n - 1 axes, so only x, the first coordinate, matters.
    return for_all(
        f"0 <= s <= t <= 1 and distance <= r and ({DIFFER}) and rate = 1",
        given=["n >= 1", "0 < x <= 1", "r > 0"],
        integers="n",
        where=_derived(
            "rectangles", a="0", b="0", s="x", t=end, distance=f"({DISTANCE})*(1 - 0)^(n - 1)"
        ),
        title="the ball around a null box disputes every point with a positive first coordinate",
    )


RECTANGLES = Claim(
    "theta.rectangles",
    "In [0, 1]ⁿ, take boxes that span every axis but the first, with their distance written as "
    "that of their first sides. The ball around the null box at 0 disputes every point with a "
    "positive first coordinate, and the rate Δ_r = 1 gives θ = 1/r₀.",
    all_of(_null_boxes(), _coefficient("rectangles", "1/r0")),
    source=hanneke("Theorem 4"),
    control=Control("a rival that has volume", _null_boxes("1")),
    note="That those points have mass 1 is left to theta.rectangles.whole.",
)


def _inverse_radius(bound: str) -> Evidence:
    return for_all(f"rate <= ({bound})*r", given=["0 <= rate <= 1", "r > r0 > 0"])


INVERSE_RADIUS = Claim(
    "theta.at-most-inverse-radius",
    "Δ_r is a probability, so the slope 1/r₀ always meets Definition 4, and θ ≤ 1/r₀.",
    _inverse_radius("1/r0"),
    source=hanneke("Definition 4"),
    control=Control("1/(2r₀) for 1/r₀", _inverse_radius("1/(2*r0)")),
)
