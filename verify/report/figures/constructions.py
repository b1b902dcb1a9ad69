"""Drawings of three constructions, each at a size that the run checked."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Polygon, Rectangle

from .canvas import BLUE, CARD, INK, MUTED, ORANGE, RULE, WASH, Row, number


def _nearest(rows: list[Row], name: str, wanted: int, sizes: range) -> tuple[Row, int]:
    """The checked case that is nearest to a size that draws well."""
    drawable = [row for row in rows if number(row, name) in sizes]
    row = min(drawable, key=lambda row: abs(number(row, name) - wanted))
    return row, int(number(row, name))


def half_planes(axes: Axes, rows: list[Row]) -> str:
    """m points on a circle, each of which a half-plane cuts off from the rest."""
    _, m = _nearest(rows, "m", 8, range(3, 17))
    angles = np.pi / 2 - 2 * np.pi * np.arange(m) / m
    offset = (1 + np.cos(2 * np.pi / m)) / 2
    axes.add_patch(Circle((0, 0), 1, fill=False, edgecolor=RULE, linewidth=1.5))
    for index, angle in enumerate(angles):
        x, y = np.cos(angle), np.sin(angle)
        normal, along, first = np.array([x, y]), np.array([-y, x]), index == 0
        ends = offset * normal + np.outer([-1, 1], along) * (np.sqrt(1 - offset**2) + 0.14)
        axes.plot(*ends.T, color=ORANGE if first else MUTED, linewidth=1.8 if first else 0.7)
        axes.plot(x, y, "o", color=ORANGE if first else BLUE, markersize=13)
        sign = "+" if first else "−"
        axes.text(x, y, sign, color=CARD, ha="center", va="center_baseline", weight="bold")
        name = f"x{index + 1}".translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
        axes.text(1.21 * x, 1.21 * y, name, ha="center", va="center")
        if first:
            corners = [*ends, *(ends[::-1] + (1.38 - offset) * normal)]
            axes.add_patch(Polygon(corners, facecolor=ORANGE, alpha=0.12, linewidth=0))
    axes.text(0, 0, f"{m + 1} labellings,\n{m} queries", ha="center", va="center", color=MUTED)
    axes.set(aspect="equal", xlim=(-1.5, 1.5), ylim=(-1.35, 1.4))
    axes.set_axis_off()
    return (
        f"A half-plane cuts off each of m = {m} points on a circle. When the target labels them "
        f"all negative, each answer rules out one labelling, so all {m} must be asked."
    )


def rectangles(axes: Axes, rows: list[Row]) -> str:
    """The 2ⁿ rectangles of Lemma 3, for n = 2."""
    row, n = _nearest(rows, "n", 2, range(2, 3))
    short, gap = 1 - 1 / n, 1.45
    for place, (width, height) in enumerate(product((short, 1), repeat=n)):
        left, bottom = gap * (place // 2), gap * 0.93 * (place % 2)
        axes.add_patch(Rectangle((left, bottom), 1, 1, facecolor=WASH, edgecolor=MUTED, lw=0.7))
        axes.add_patch(Rectangle((left, bottom), width, height, color=BLUE, alpha=0.3, lw=0))
        axes.add_patch(Rectangle((left, bottom), width, height, fill=False, edgecolor=BLUE, lw=1.6))
        sides = " × ".join(
            "[0, 1]" if side == 1 else f"[0, {n - 1}/{n}]" for side in (width, height)
        )
        axes.text(left + 0.5, bottom - 0.07, sides, ha="center", va="top")
    axes.add_patch(Rectangle((gap + short, 0), 1 - short, short, fill=False, ec=ORANGE, lw=2.2))
    axes.annotate(
        f"the lower two\ndiffer only here, on\n{row['distance']} of the square",
        xy=(gap + (1 + short) / 2, short / 2),
        xytext=(gap + 1.2, short / 2),
        va="center",
        color=ORANGE,
        arrowprops={"arrowstyle": "-", "color": ORANGE, "relpos": (0, 0.5), "patchA": None},
    )
    axes.set(aspect="equal", xlim=(-0.1, gap + 2.4), ylim=(-0.25, gap + 1))
    axes.set_axis_off()
    return (
        "In the uniform cube of n dimensions, let each side of a rectangle run from 0 to 1 − 1/n "
        f"or to 1, which makes 2ⁿ rectangles. Here n = {n}, and every two of them differ on at "
        f"least {row['distance']} of the square."
    )


def appendix_a(axes: Axes, rows: list[Row]) -> str:
    """The masses of Appendix A's points, and each concept's labels."""
    row, n = _nearest(rows, "N", 5, range(2, 9))
    heavy, light = number(row, "heavy"), number(row, "light")
    for x in (*range(-n, 0), *range(1, n + 1)):
        colour, mass = (ORANGE, heavy) if x < 0 else (BLUE, light)
        axes.add_patch(Rectangle((x - 0.4, 0), 0.8, 2.2 * mass / heavy, color=colour, linewidth=0))
        axes.text(x, -0.45, str(x).replace("-", "−"), ha="center", va="center", color=MUTED)
        for i in range(1, n + 2):
            positive, y = x == -i or x >= i, -0.55 - 0.72 * i
            cell = Rectangle((x - 0.44, y - 0.31), 0.88, 0.62, color=colour if positive else WASH)
            axes.add_patch(cell).set_linewidth(0)
            sign, ink = ("+", CARD) if positive else ("−", MUTED)
            axes.text(x, y, sign, ha="center", va="center_baseline", color=ink)
    for i in range(1, n + 2):
        axes.text(0, -0.55 - 0.72 * i, f"h{'₀₁₂₃₄₅₆₇₈₉'[i]}", ha="center", va="center", color=INK)
    middle = (n + 1) / 2
    axes.text(-middle, 2.4, f"heavy points: mass {row['heavy']} each", ha="center", color=ORANGE)
    axes.text(middle, 0.35, f"rare points: mass {row['light']} each", ha="center", color=BLUE)
    axes.set(xlim=(-n - 0.6, n + 0.6), ylim=(-1.7 - 0.72 * n, 2.9))
    axes.set_axis_off()
    return (
        f"For the accuracy ε = {row['epsilon']} there are N = {n} points of each kind, and the "
        f"disagreement coefficient is θ = {row['theta']}. Each row gives the labels of a concept "
        "hᵢ. The concepts are thresholds on the rare points, where binary search finds the "
        "target. On the heavy points they are singletons, and only these can certify an answer."
    )
