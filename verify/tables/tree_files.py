"""A query tree in the user's names, as JSON, DOT or text."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from ...algorithms.optimal import Optimum
from ...algorithms.optimal.charts import chart_cost
from ...algorithms.trees import Cost, Tree, tree_cost
from ..base.files import dump_json
from ..base.records import to_plain
from ..base.text import exact_number, visible
from .reading import NamedTable
from .reading.cells.grid import listed


@dataclass(frozen=True)
class NamedNode:
    """A test with the index of the node that follows each outcome, or a leaf with its rows."""

    depth: int
    outcome: str | None
    """The outcome that leads here."""
    test: str | None = None
    branches: dict[str, int] = field(default_factory=dict)
    rows: tuple[str, ...] = ()
    class_: str | None = None
    inseparable: bool = False
    """Whether the rows of a leaf are in different classes."""

    @property
    def label(self) -> str:
        """The question, or the answer."""
        if self.test is not None:
            return self.test if self.test.endswith("?") else f"{self.test}?"
        rows = listed(self.rows, most=5)
        answer = rows if self.class_ is None else f"class {self.class_} ({rows})"
        return f"{answer} [inseparable]" if self.inseparable else answer


@dataclass(frozen=True)
class StoredTree:
    """The JSON form. A node has a test and branches, or rows and perhaps a class."""

    objective: str
    optimal: bool
    expected: Fraction
    worst: Fraction
    nodes: tuple[dict[str, Any], ...]


def named_nodes(table: NamedTable, tree: Tree) -> list[NamedNode]:
    """The nodes in reading order, from the root. A flat list has no limit of depth."""
    cells = table.problem.table
    nodes: list[NamedNode] = []
    stack: list[tuple[Tree, Any, NamedNode | None, str | None]]
    stack = [(tree, np.arange(len(cells)), None, None)]
    while stack:
        node, rows, parent, outcome = stack.pop()
        if parent is not None and outcome is not None:
            parent.branches[outcome] = len(nodes)
        depth = 0 if parent is None else parent.depth + 1
        if node.point is None:
            names = tuple(name for row in rows.tolist() for name in table.rows[row])
            labels = (
                dict.fromkeys(c for row in rows for c in table.labels[row]) if table.labels else {}
            )
            mixed = len(labels or rows) > 1
            class_ = " or ".join(labels) or None
            nodes.append(NamedNode(depth, outcome, rows=names, class_=class_, inseparable=mixed))
            continue
        nodes.append(NamedNode(depth, outcome, test=table.tests[node.point]))
        spelled, parts = table.outcomes[node.point], defaultdict(list)
        for row, code in zip(rows.tolist(), cells[rows, node.point].tolist(), strict=True):
            for allowed in table.chart.meanings[node.point][code] if table.chart else [code]:
                parts[allowed].append(row)
        for code in sorted(node.branches, reverse=spelled != ("no", "yes")):
            stack.append((node.branches[code], np.array(parts[code]), nodes[-1], spelled[code]))
    return nodes


def plan_cost(table: NamedTable, tree: Tree) -> Cost:
    """What a tree spends on average and at worst."""
    return chart_cost(table.chart, tree) if table.chart else tree_cost(table.problem, tree)


def tree_file(table: NamedTable, best: Optimum, objective: str, path: str | Path) -> str:
    """The contents for a file, in the format that its extension asks for."""
    nodes = named_nodes(table, best.tree)
    cost = plan_cost(table, best.tree)
    optimal = best.lower == best.upper
    suffix = Path(path).suffix.lower()
    if suffix == ".json":
        stored = StoredTree(objective, optimal, *cost, tuple(map(_as_dict, nodes)))
        return dump_json({"kind": "tree", **to_plain(stored)})
    caption = (
        f"{'Optimal' if optimal else 'Best found'} for the {objective} cost. "
        f"Expected {exact_number(cost.expected)}, worst {exact_number(cost.worst)}."
    )
    lines = _dot(nodes, caption) if suffix in (".dot", ".gv") else [caption, "", *outline(nodes)]
    return "\n".join(lines) + "\n"


def outline(nodes: list[NamedNode]) -> list[str]:
    """One line a node, indented under its question."""
    lines: list[str] = []
    last = {max(node.branches.values()) for node in nodes if node.branches}
    rails: list[str] = []
    for index, node in enumerate(nodes):
        if node.outcome is None:
            lines.append(_one_line(node.label))
            continue
        del rails[node.depth - 1 :]
        joint, rail = ("└─ ", "   ") if index in last else ("├─ ", "│  ")
        lines.append("".join(rails) + joint + _one_line(f"{node.outcome}: {node.label}"))
        rails.append(rail)
    return lines


@dataclass(frozen=True)
class PlanStep:
    """A question of a plan, for a reader who follows it by hand."""

    question: str
    after: int | None
    """The number of the step that leads here."""
    branches: dict[str, int | str]
    """For each outcome, the number of the next step or else the answer."""


def numbered_steps(nodes: list[NamedNode]) -> list[PlanStep]:
    """The questions in reading order, to be numbered from 1. A lone leaf has none."""
    questions = [index for index, node in enumerate(nodes) if node.branches]
    numbers = {index: number for number, index in enumerate(questions, 1)}
    after = {child: numbers[index] for index in numbers for child in nodes[index].branches.values()}
    return [
        PlanStep(
            nodes[index].label,
            after.get(index),
            {
                outcome: numbers.get(child) or nodes[child].label
                for outcome, child in nodes[index].branches.items()
            },
        )
        for index in questions
    ]


def _as_dict(node: NamedNode) -> dict[str, Any]:
    if node.test is not None:
        return {"test": node.test, "branches": node.branches}
    leaf = {"rows": node.rows, "class": node.class_, "inseparable": node.inseparable}
    return {key: value for key, value in leaf.items() if value}


def _dot(nodes: list[NamedNode], caption: str) -> list[str]:
    lines = ["digraph tree {", f"  label={_dot_text(caption)};", "  rankdir=LR;"]
    for index, node in enumerate(nodes):
        shape = "box" if node.branches else "plaintext"
        lines.append(f"  n{index} [shape={shape}, label={_dot_text(node.label)}];")
        for outcome, child in node.branches.items():
            lines.append(f"  n{index} -> n{child} [label={_dot_text(outcome)}];")
    return [*lines, "}"]


def _dot_text(text: str) -> str:
    # Graphviz reads backslash escapes and HTML entities inside quotes, and limits their length.
    short = _one_line(text if len(text) <= 500 else text[:497] + "...")
    return '"' + short.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'


def _one_line(text: str) -> str:
    return " ".join(visible(text).split())
