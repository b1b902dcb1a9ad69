"""JUnit XML, as CI services read it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

from ..base.text import visible


@dataclass(frozen=True)
class Case:
    """One test. An undecided check is an ``error``, since CI would show a skip as green."""

    group: str
    name: str
    outcome: Literal["passed", "failure", "error", "skipped"]
    message: str = ""
    details: str = ""
    seconds: float = 0


def junit_xml(suite: str, cases: Sequence[Case]) -> str:
    """The cases as one suite. Repeated names are numbered, because GitLab drops repeats."""
    outcomes = Counter(case.outcome for case in cases)
    totals = {
        "tests": str(len(cases)),
        "failures": str(outcomes["failure"]),
        "errors": str(outcomes["error"]),
        "time": f"{sum(case.seconds for case in cases):.3f}",
    }
    skipped = str(outcomes["skipped"])  # Jenkins refuses it on the root
    root = ElementTree.Element("testsuites", totals)
    parent = ElementTree.SubElement(root, "testsuite", totals, skipped=skipped, name=visible(suite))
    seen: Counter[str] = Counter()
    for case in cases:
        seen[case.name] += 1
        name = case.name if seen[case.name] == 1 else f"{case.name} ({seen[case.name]})"
        named = {"classname": visible(case.group), "name": visible(name)}
        test = ElementTree.SubElement(parent, "testcase", named, time=f"{case.seconds:.3f}")
        if case.outcome == "passed":
            ElementTree.SubElement(test, "system-out").text = visible(case.details or case.message)
        else:
            problem = ElementTree.SubElement(test, case.outcome, message=visible(case.message))
            problem.text = visible(case.details)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode", xml_declaration=True) + "\n"
