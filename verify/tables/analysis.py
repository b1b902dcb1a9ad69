"""Measure a user's table, and check the bounds on it."""

import math
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from ...algorithms.deadlines import deadline_after
from ...algorithms.errors import bad, open_unit
from ...algorithms.optimal import Objective, Optimum, would_be_faster
from ...algorithms.optimal.fixed_sets import FixedSet
from ...algorithms.problem import Problem
from ...algorithms.trees import Cost
from ..base.files import write_file
from ..base.workers import Progress
from .findings import Findings, Measures, Range
from .measuring import measure, shared_leaves
from .reading import NamedTable, Options, read_table
from .reading.options import Columns, DecimalMark, Unknown
from .terminal import summary
from .tree_files import tree_file
from .wording import plain_reading


@dataclass(frozen=True, repr=False)
class Analysis(Findings):
    """The measures of a table. Print it, or take its figures from `as_dict`."""

    @property
    def ok(self) -> bool:
        """Whether no bound fails on this table."""
        return all(check.status != "fails" for check in self.bounds)

    def as_dict(self) -> dict[str, Any]:
        """What ``--format json`` prints, less the schema. Exact numbers are strings."""
        table, ball, theta = self.table, self.ball, self.theta
        binary = ("vc_dimension", "theta", "labels")
        unmeasured = {} if theta else dict.fromkeys(binary, self.why_not_binary)
        if theta and theta.lower < theta.upper:
            unmeasured["theta"] = "time ran out, so it is only known to lie in theta_range"
        return {
            "kind": "analysis",
            "ok": self.ok,
            "rows": sum(map(len, table.rows)),
            "distinct_rows": len(table.rows),
            "tests": len(table.tests),
            "classes": table.class_count,
            "outcomes": max(2, *map(len, table.outcomes)),
            "identical_rows": [list(names) for names in table.rows if len(names) > 1],
            "inseparable": [
                {"rows": list(group.rows), "chance": str(group.chance)}
                for group in self.inseparable
            ],
            "entropy": self.entropy,
            "vc_dimension": self.vc_dimension and self.vc_dimension._asdict(),
            "epsilon": str(self.epsilon),
            "theta": None if theta is None or "theta" in unmeasured else str(theta.lower),
            "theta_range": theta and _ends(theta),
            "ball": ball
            and {
                "centre": table.rows[ball.centre][0],
                "radius": str(ball.radius),
                "disagreement": str(ball.rate),
            },
            "optimal": {"expected": _ends(self.expected), "worst": _ends(self.worst)},
            "fixed_set": {
                **_ends(self.fixed_set),
                "tests": [table.tests[test] for test in self.fixed_set.tests],
            },
            "gbs": _costs(self.gbs),
            "ec2": _costs(self.ec2),
            "labels": self.labels and asdict(self.labels),
            "bounds": [{**asdict(check), "slack": check.slack} for check in self.bounds],
            "not_measured": unmeasured,
            "understood": list(table.understood),
            "reading": plain_reading(self),
            "warnings": list(self.warnings),
        }

    def write_tree(self, path: str | Path, *, objective: Objective = "expected") -> None:
        """Write the best tree found: JSON for ``.json``, DOT for ``.dot`` or ``.gv``, else text."""
        if objective not in ("expected", "worst"):
            raise bad("objective", objective, "'expected' or 'worst'")
        write_file(Path(path), tree_file(self.table, getattr(self, objective), objective, path))

    def __repr__(self) -> str:
        return "\n".join([*summary(self), *(f"warning: {text}" for text in self.warnings)])


def analyze(
    table: Any,
    *,
    id: str | int | None = None,
    classes: Any = None,
    prior: Any = None,
    costs: Any = None,
    ignore: Columns = (),
    tests: Columns = (),
    header: bool | None = None,
    transpose: bool = False,
    unknown: Unknown | None = None,
    either: str | Collection[str] = (),
    percent: float | Fraction | str | None = None,
    long: bool = False,
    inseparable: bool = False,
    distinct: bool = False,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    encoding: str | None = None,
    epsilon: float | Fraction | str = 0.01,
    time_limit: float | None = 10,
    progress: Progress | None = None,
) -> Analysis:
    """How many queries a table takes, how close greedy comes, and how the bounds fare on it.

    ``table`` is a path, a data frame, an array, a list of rows or a `Problem`, with a row for
    each hypothesis. The keywords are the options of ``labelproof analyze``, where ``classes`` is
    ``--class`` and ``tests`` is ``--test``. A column is a name or a position from 1. ``classes``,
    ``prior`` and ``costs`` may also be sequences, and the last two mappings by name.
    ``time_limit`` is in seconds, and None runs every search to its end, except
    that for the best fixed set, which can be far harder.

    >>> analysis = analyze([[0, 0], [0, 1], [1, 1]], prior=[1, 1, 2])
    >>> analysis.expected.upper, analysis.gbs.worst
    (Fraction(3, 2), Fraction(2, 1))
    """
    from .checks import check_bounds, label_bounds

    radius = open_unit("epsilon", epsilon)
    deadline_after(time_limit)
    options = Options(
        id=id,
        classes=classes,
        prior=prior,
        costs=costs,
        ignore=ignore,
        tests=tests,
        header=header,
        transpose=transpose,
        unknown=unknown,
        either=either,
        percent=percent,
        long=long,
        inseparable=inseparable,
        distinct=distinct,
        sheet=sheet,
        decimal=decimal,
        encoding=encoding,
    )
    named = _named(table, options) if isinstance(table, Problem) else read_table(table, options)
    measures = measure(named, radius, time_limit, progress or (lambda *step: None))
    labels = label_bounds(measures, radius)
    return Analysis(
        **vars(measures),
        table=named,
        epsilon=radius,
        labels=labels,
        bounds=check_bounds(named, measures, labels, radius),
        warnings=named.warnings + _unfinished(named, measures, time_limit),
        inseparable=shared_leaves(named, measures.expected.tree),
    )


def _named(problem: Problem, options: Options) -> NamedTable:
    if any(value is not getattr(Options, name) for name, value in vars(options).items()):
        raise bad("table", problem, "an array, since a Problem takes no options about reading")
    given = problem.as_dict()
    options = Options(
        prior=given.get("prior"), costs=given.get("costs"), classes=given.get("classes")
    )
    named = read_table(problem.table, options)
    return replace(named, problem=named.problem.replace(marginal=given.get("marginal")))


def _unfinished(table: NamedTable, measures: Measures, time_limit: float | None) -> tuple[str, ...]:
    ranges: dict[str, Range | Optimum | FixedSet | None] = {
        "θ": measures.theta,
        "the VC dimension": measures.vc_dimension,
        "the optimal worst cost": measures.worst,
        "the best fixed set": measures.fixed_set,
        "the optimal expected cost": measures.expected,
    }
    names = [name for name, ends in ranges.items() if ends and ends.lower < ends.upper]
    several = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    advice = f"time ran out for {several}; a larger --time-limit may close the gap"
    if time_limit in (None, math.inf):
        advice = "the search for the best fixed set gave up; with a finite --time-limit it goes on"
    if "the optimal expected cost" in names and not table.chart and would_be_faster(table.problem):
        advice += ", and so may the compiled search: pip install 'labelproof[fast]'"
    return (advice,) if names else ()


def _ends(ends: Range | Optimum | FixedSet) -> dict[str, str]:
    return {"lower": str(ends.lower), "upper": str(ends.upper)}


def _costs(cost: Cost) -> dict[str, str]:
    return {"expected": str(cost.expected), "worst": str(cost.worst)}
