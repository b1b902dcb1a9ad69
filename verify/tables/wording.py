"""The words that the terminal, the page and the JSON share: figures, and a plain reading."""

import math
from fractions import Fraction

from ...algorithms.optimal import Optimum
from ...algorithms.optimal.fixed_sets import FixedSet
from ..base.text import counted, decimal, exact_number
from .findings import Check, Findings, Range
from .reading.cells.grid import listed


def size(analysis: Findings) -> str:
    """Such as "101 rows (59 distinct), 16 tests, 7 classes"."""
    table = analysis.table
    rows = sum(map(len, table.rows))
    distinct = f" ({len(table.rows):,} distinct)" if len(table.rows) < rows else ""
    classes = f", {counted(table.class_count, 'class', 'classes')}" if table.labels else ""
    return f"{counted(rows, 'row')}{distinct}, {counted(len(table.tests), 'test')}{classes}"


def row_groups(analysis: Findings) -> dict[str, list[tuple[str, ...]]]:
    """The names of rows that stay together, under a heading for each reason."""
    identical = [names for names in analysis.table.rows if len(names) > 1]
    groups = {
        "No test tells these rows apart": identical,
        "These rows can end in one leaf, with the answer still open": [
            group.rows for group in analysis.inseparable
        ],
    }
    return {title: names for title, names in groups.items() if names}


def unit(analysis: Findings) -> str:
    """What the trees spend."""
    return "Queries" if set(analysis.table.costs) == {1} else "Cost"


def span(ends: Range | Optimum | FixedSet, *, exactly: bool = True) -> str:
    """A known number, or a bracket that is rounded outwards.

    >>> span(Range(Fraction(1, 3), Fraction(2, 3)))
    '0.3333 to 0.6667'
    """
    if ends.lower == ends.upper:
        return _number(ends.upper) if exactly else decimal(ends.upper, 4)
    step = Fraction(10) ** (math.floor(math.log10(ends.upper)) - 3)
    return f"{decimal(ends.lower // step * step)} to {decimal(-(-ends.upper // step) * step)}"


def cost_rows(analysis: Findings) -> list[tuple[str, str, str]]:
    """The expected and the worst cost of each tree, and of asking a set of tests at once."""
    return [
        ("  optimal", span(analysis.expected), span(analysis.worst)),
        ("  GBS", _number(analysis.gbs.expected), _number(analysis.gbs.worst)),
        ("  EC²", _number(analysis.ec2.expected), _number(analysis.ec2.worst)),
        ("  fixed set", span(analysis.fixed_set), span(analysis.fixed_set)),
    ]


def measure_rows(analysis: Findings) -> dict[str, str]:
    """The fixed set, entropy, the VC dimension and θ."""
    tests = [analysis.table.tests[test] for test in analysis.fixed_set.tests]
    rows = {"Fixed set": listed(tests, 30) or "none", "Entropy": f"{analysis.entropy:.3f} bits"}
    if any(len(own) > 1 for own in analysis.table.labels or ()):
        rows["Entropy"] += ", where identical rows of several classes count as a class of their own"
    dimension, theta, ball = analysis.vc_dimension, analysis.theta, analysis.ball
    if dimension is None or theta is None or ball is None:
        return rows | dict.fromkeys(("VC dimension", "θ"), f"none, as {analysis.why_not_binary}")
    rows["VC dimension"] = span(dimension)
    rows["θ"] = f"{span(theta)} at ε = {decimal(analysis.epsilon)}"
    if ball.theta:
        centre = analysis.table.rows[ball.centre][0]
        rows["θ"] += (
            f": the rows within distance {_share(ball.radius)} of {centre} "
            f"disagree on {'all' if ball.rate == 1 else _share(ball.rate)} of the tests"
        )
    return rows


def check_figures(check: Check) -> tuple[str, str, str]:
    """A bound's value, bound and slack."""
    slack = "" if check.slack is None else f"{_figure(check.slack, 3)}×"
    return _figure(check.value or 0, 4), _figure(check.bound or 0, 4), slack


def skipped(analysis: Findings) -> dict[str, list[str]]:
    """The claims that do not apply to this table, by reason."""
    claims: dict[str, list[str]] = {}
    for check in analysis.bounds:
        if check.value is None:
            claims.setdefault(check.reason or "", []).append(check.claim)
    return claims


def plain_reading(analysis: Findings) -> list[str]:
    """What the figures mean for someone who has to ask the questions."""
    goal = "class" if analysis.table.labels else "row"
    if not analysis.fixed_set.tests:
        paragraphs = [f"There is only one {goal} that the tests can find, so no query is needed."]
    elif analysis.worst.upper == 0:
        paragraphs = [f"The free tests are enough to find the {goal}."]
    else:
        paragraphs = [_asking(analysis, goal), _greedy(analysis)]
    if chance := sum(group.chance for group in analysis.inseparable):
        paragraphs.append(
            f"In {_figure(float(100 * chance), 3)}% of cases the answers fit more than one {goal}, "
            "and no further test helps. The plan then stops and names them all."
        )
    if not analysis.fixed_set.tests:
        return paragraphs
    if analysis.labels:
        a2, passive = analysis.labels.a2, analysis.labels.passive
        verdict = (
            "so the theory promises a gain from active learning"
            if a2 < passive
            else "so at this ε the theory promises no gain from A²"
        )
        paragraphs.append(
            f"To reach an error of {decimal(analysis.epsilon)} with 95% confidence, from labels "
            f"that are clean but not known to be, A² needs at most {_figure(a2, 3)} of them and "
            f"passive learning at most {_figure(passive, 3)}, {verdict}. Both figures are loose."
        )
    if failed := [check.claim for check in analysis.bounds if check.status == "fails"]:
        paragraphs.append(f"This table is a counterexample to {', '.join(failed)}.")
    return paragraphs


def _asking(analysis: Findings, goal: str) -> str:
    expected, worst, fixed = analysis.expected, analysis.worst, analysis.fixed_set
    mean, most = span(expected, exactly=False), span(worst, exactly=False)
    if unit(analysis) == "Queries":
        text = f"Finding the {goal} takes {mean} {'query' if mean == '1' else 'queries'}"
    else:
        text = f"Finding the {goal} costs {mean}"
    each = "" if expected.tree is worst.tree else " (each by its own best tree)"
    text += f" on average and {most} at worst{each}, "
    text += f"against {span(fixed, exactly=False)} for the best fixed set of tests. "
    least = max(0, math.floor(100 * (1 - expected.upper / fixed.lower))) if fixed.lower else 0
    most_saved = 100 * (1 - expected.lower / fixed.upper)
    if expected.lower == expected.upper and fixed.lower == fixed.upper:
        saved = "under 1%" if least == 0 < most_saved else f"{least}%"
    else:
        saved = f"{least}% to {math.ceil(most_saved)}%"
    text += f"Choosing each test from the answers so far saves {saved}"
    if most_saved == 0:
        return text + ": the fixed set does as well."
    return text + (", but nothing in the worst case." if worst.lower == fixed.upper else ".")


def _greedy(analysis: Findings) -> str:
    lower, upper = analysis.expected[:2]

    def gap(cost: Fraction) -> str:
        if cost == lower:
            return "optimal"
        if lower == 0:
            return "at an unknown distance from the optimum"
        least, most = (_figure(float(100 * (cost / best - 1)), 2) for best in (upper, lower))
        if lower == upper:
            return f"{most}% above the optimum"
        return f"{'at most' if cost == upper else f'{least}% to'} {most}% above the optimum"

    gbs, ec2 = gap(analysis.gbs.expected), gap(analysis.ec2.expected)
    if analysis.table.labels:
        return f"On average EC² is {ec2}. GBS, which goes on to find the row itself, is {gbs}."
    if gbs == ec2:
        return f"On average both greedy rules, GBS and EC², are {gbs}."
    return f"On average GBS is {gbs}, and EC² is {ec2}."


def _number(number: Fraction | int) -> str:
    return exact_number(number) if number.denominator < 10**6 else f"≈ {decimal(number)}"


def _share(share: Fraction) -> str:
    return str(share) if share.denominator < 10**6 else decimal(share)


def _figure(number: float, digits: int) -> str:
    return (
        f"{round(number):,}"
        if min(10**digits, 1000) - 1 <= number < 10**9
        else decimal(number, digits)
    )
