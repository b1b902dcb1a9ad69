"""Charts of recorded rows. Each function draws one, and returns its caption."""

from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .canvas import (
    BLUE,
    GREEN,
    MUTED,
    ORANGE,
    VIOLET,
    YELLOW,
    Row,
    column,
    grouped,
    logarithmic,
    number,
    ordered,
    short,
)

_SERIES = list(zip((BLUE, ORANGE, GREEN, VIOLET, YELLOW), "osD^v", strict=True))


def sphere_theta(axes: Axes, rows: list[Row]) -> str:
    """Exact θ inside Theorem 1's bracket, against d."""
    radius, rows = max(grouped(rows, "r0").items(), key=lambda group: len(group[1]))
    rows = ordered(rows, "d")
    d, theta, lower, upper = (column(rows, name) for name in ("d", "theta", "lower", "upper"))
    axes.fill_between(d, lower, upper, color=BLUE, alpha=0.1, linewidth=0)
    axes.plot(d, upper, "--", color=MUTED, label="upper bound, min(π√d, 1/r₀)")
    axes.plot(d, theta, "o-", color=BLUE, label="exact θ")
    axes.plot(d, lower, ":", color=MUTED, label="lower bound, a quarter of the upper")
    axes.set(xlabel="dimension d", ylabel="disagreement coefficient θ")
    logarithmic(axes, "xy")
    axes.legend(loc="lower right")
    shares = [exact / bound for exact, bound in zip(theta, upper, strict=True)]
    return (
        "The disagreement coefficient θ of half-spaces through the origin, on the uniform sphere "
        f"in d dimensions, where the noise rate and the accuracy sum to r₀ = {radius}. From "
        f"d = {short(d[0])} to {short(d[-1])}, θ is between {min(shares):.0%} and "
        f"{max(shares):.0%} of Theorem 1's upper bound."
    )


def family_rates(axes: Axes, rows: list[Row]) -> str:
    """Δ_r of each family on its grid, on the formula for the continuum."""
    for (family, own), (colour, marker) in zip(grouped(rows, "family").items(), cycle(_SERIES)):
        own = ordered(own, "r")
        r = column(own, "r")
        axes.plot(r, column(own, "formula"), color=colour, linewidth=1)
        axes.plot(
            r, column(own, "rate"), marker, color=colour, fillstyle="none", label=family, ms=6
        )
    axes.set(xlabel="radius r", ylabel="disagreement rate Δᵣ", xlim=(0, None), ylim=(0, 1.05))
    axes.legend(loc="lower right")
    return (
        "Δᵣ is the greatest mass on which the concepts within distance r of one concept disagree, "
        "here under a uniform distribution. Marks are its exact value on a finite grid of points. "
        "Lines join the values of the formula for the continuum at the same radii."
    )


def sphere_rates(axes: Axes, rows: list[Row]) -> str:
    """Δ_r on the sphere, for several d."""
    series = sorted(grouped(rows, "d").items(), key=lambda group: float(group[0]))
    for (d, own), (colour, marker) in zip(series, cycle(_SERIES)):
        own = ordered(own, "r")
        axes.plot(
            column(own, "r"), column(own, "rate"), f"{marker}:", c=colour, lw=0.7, label=f"d = {d}"
        )
    axes.set(xlabel="radius r", ylabel="disagreement rate Δᵣ", xlim=(0, None), ylim=(0, 1.05))
    axes.legend(loc="lower right")
    return (
        "Half-spaces through the origin, on the uniform sphere in d dimensions. Δᵣ is the mass on "
        "which those within distance r of one half-space disagree, and each mark estimates it from "
        "a sample. The dotted lines only link the marks of one dimension."
    )


def a2_labels(axes: Axes, rows: list[Row]) -> str:
    """A²'s labels against 1/ε, beside the passive bound and its own explicit one."""
    rows = ordered(rows, "epsilon")[::-1]
    inverse = [1 / epsilon for epsilon in column(rows, "epsilon")]
    axes.plot(
        inverse,
        column(rows, "passive"),
        "s-",
        color=ORANGE,
        label="passive bound: least m with 2G ≤ ε",
    )
    axes.plot(inverse, column(rows, "bound"), "--", color=MUTED, label="explicit bound on A²")
    axes.plot(inverse, column(rows, "labels"), "o-", color=BLUE, label="A², median of the runs")
    axes.set(xlabel="1/ε", ylabel="labels")
    logarithmic(axes, "xy")
    axes.legend(loc="upper left")
    labels, passive, bound = (short(number(rows[-1], n)) for n in ("labels", "passive", "bound"))
    return (
        "Noiseless thresholds on 1,024 points, learnt to an error of ε with probability 1 − δ = "
        f"0.95. At ε = {rows[-1]['epsilon']}, A² takes {labels} labels, and its explicit bound "
        f"allows {bound}. That is the count in the proof of Theorem 2 (a2.label-bound), and not "
        "the theorem's formula, which is far larger. The passive bound is the least sample m "
        f"whose confidence radius G is at most ε/2, here {passive}. It is an upper bound, and not "
        "what any learner was seen to need."
    )


def greedy_on_grids(axes: Axes, rows: list[Row]) -> str:
    """Greedy against optimal under a uniform prior."""
    return (
        "The task is to identify one of k·2ᵏ equally likely hypotheses, which form a grid of k "
        f"columns, with decoy tests. {_greedy(axes, rows, 'k', 'columns k')}"
    )


def greedy_on_skewed(axes: Axes, rows: list[Row]) -> str:
    """Greedy against optimal under a skewed prior."""
    return (
        "The task is to identify one of 2n + 1 hypotheses, whose priors fall from ½ to "
        f"1/2^(n + 1). {_greedy(axes, rows, 'n', 'size n')}"
    )


def _greedy(axes: Axes, rows: list[Row], size: str, label: str) -> str:
    rows = ordered(rows, size)
    sizes, greedy, optimal = (column(rows, name) for name in (size, "greedy", "optimal"))
    mark = 3 if len(rows) > 20 else None
    axes.plot(sizes, greedy, "o-", color=ORANGE, label="greedy (GBS)", markersize=mark)
    axes.plot(sizes, optimal, "s-", color=BLUE, label="optimal, at most", markersize=mark)
    axes.set(xlabel=label, ylabel="expected queries", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.legend(loc="upper left")
    return (
        f"At {size} = {short(sizes[-1])} generalized binary search (GBS) asks "
        f"{short(greedy[-1])} queries on average, and the best tree at most {short(optimal[-1])}."
    )


def bandit_errors(axes: Axes, rows: list[Row]) -> str:
    """How often Algorithm 3 errs with the notes' interval for its width, and with ours."""
    rows = sorted(rows, key=lambda row: number(row, "arms"))
    widths = (("printed", "the notes' interval", -0.2, ORANGE), ("valid", "our width", 0.2, BLUE))
    for width, name, shift, colour in widths:
        rates = [number(row, width) / number(row, "runs") for row in rows]
        places = [place + shift for place in range(len(rows))]
        bars = axes.bar(
            places,
            rates,
            0.36,
            color=colour,
            ec=colour,
            lw=2,
            clip_on=False,
            zorder=3,
            label=name,
        )
        axes.bar_label(bars, [f"{rate:.0%}" for rate in rates], padding=2)
    axes.set_xticks(range(len(rows)), [row["arms"] for row in rows])
    axes.set(xlabel="arms", ylabel="runs that return a wrong policy", ylim=(0, 1.08))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(visible=False, axis="x")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    runs, printed, valid = (short(sum(column(rows, n))) for n in ("runs", "printed", "valid"))
    return (
        "Algorithm 3 seeks the best threshold on noisy points, its arms, and may err in a share "
        "δ = 5% of runs. The notes leave its confidence width undefined. The left bars borrow the "
        "one interval that they derive, √(2k ln(2/δ)/t), which is meant for policies that differ "
        "on k arms, each pulled t times. The right bars use our width, from Bernstein's "
        f"inequality. In {runs} runs of each, it errs {printed} and {valid} times."
    )
