"""The geometry under Theorem 1: distances are angles, and a ball disputes a band."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from ...evidence.vocabulary import Claim, Control, Evidence, all_of, for_all, for_examples
from ..common import Values
from ..works import hanneke

POINTS = 10_000
"""By Hoeffding's inequality a share of this many is off by 1/25 with probability under 1e-13."""


def _unit(vectors: Any) -> Any:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _turned(w: Any, towards: Any, angle: Any) -> Any:
    """w, turned through the angle in its plane with each of ``towards``."""
    across = _unit(towards - np.multiply.outer(towards @ w, w))
    return np.cos(angle) * w + np.sin(angle) * across


def _sample(d: int, r: Fraction, rng: np.random.Generator) -> dict[str, Any]:
    from ....symbolic import sphere_theta

    w, x = _unit(rng.standard_normal(d)), _unit(rng.standard_normal((POINTS, d)))
    angle, label = math.pi * r, np.sign(x @ w)
    # Members of the ball: 32 at random on its rim, and for each point the one turned against it.
    rim = _turned(w, rng.standard_normal((32, d)), angle)
    differs = np.sign(x @ rim.T) != label[:, None]
    against = _turned(w, -label[:, None] * x, angle)
    disputed = differs.any(axis=1) | (np.sign(np.einsum("ij,ij->i", x, against)) != label)
    heights = np.abs(x @ w)
    return {
        "distance": Fraction(int(differs[:, 0].sum()), POINTS),
        "rate": Fraction(int(disputed.sum()), POINTS),
        "band": Fraction(int((heights <= math.sin(angle)).sum()), POINTS),
        "narrow_band": Fraction(int((heights <= math.sin(0.99 * angle)).sum()), POINTS),
        "formula": float(sphere_theta(d, r).lower * r),
    }


def _examples() -> Any:
    from hypothesis import strategies as st

    radii = st.integers(1, 20).map(lambda n: Fraction(n, 40))
    return {"d": st.sampled_from((3, 4, 10, 30)), "r": radii}


def _within_sampling_error(distance: Fraction, r: Fraction, rate: Fraction, formula: float) -> bool:
    return abs(distance - r) <= 1 / 25 and abs(rate - formula) <= 1 / 25


def _band(band: str = "band") -> Evidence:
    # A proof that uses this claim gets its one formula, rate = band, as a hypothesis.
    shared: Values = {
        "measure": _sample,
        "over": f"{POINTS:,} uniform points each, d from 3 to 30, r up to 1/2",
    }
    return all_of(
        for_examples(f"rate = {band}", _examples, count=40, record=True, **shared),
        for_examples(_within_sampling_error, _examples, count=40, **shared),
    )


BAND = Claim(
    "sphere.band",
    "On the sphere, half-spaces at an angle πr are r apart, and for r ≤ 1/2 the ball of radius r "
    "around w disputes just the band |x·w| ≤ sin πr. The sampled mass of the band agrees with "
    "the derived Δ_r.",
    _band(),
    source=hanneke("Theorem 1"),
    control=Control("a band of 99% of the angle", _band("narrow_band")),
    note="sphere.theorem-1.whole proves the distance and the band in Coq. The band's exact mass is "
    "only compared with these samples.",
)


def _in_a_plane(edge: str = "sin_r") -> Evidence:
    # In the plane of the two normals, w = (1, 0) and w′ = (c, s), and x projects to (h, y).
    ball = ["0 <= cos_r < 1", "sin_r > 0", "sin_r^2 + cos_r^2 = 1"]
    return all_of(
        for_all(
            f"abs(h) <= {edge}",
            given=[*ball, "c^2 + s^2 = 1", "c >= cos_r", "h^2 + y^2 <= 1", "h*(c*h + s*y) <= 0"],
            title="a point that the ball disputes lies in the band",
        ),
        for_all(
            "cos_r*h - sin_r*y < 0",
            given=[*ball, "0 <= h < sin_r", "y >= 0", "h^2 + y^2 = 1"],
            title="w turned through πr, away from a point inside the band, changes its label",
        ),
    )


PLANE = Claim(
    "sphere.band.trigonometry",
    "In the plane of two normals at most πr ≤ π/2 apart, they can disagree on x only if "
    "|x·w| ≤ sin πr, and some such normal disagrees on each point strictly inside that band.",
    _in_a_plane(),
    source=hanneke("Theorem 1"),
    control=Control("half the width", _in_a_plane("sin_r/2")),
)
