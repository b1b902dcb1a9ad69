"""Pins what users may rely on. A line may be added to interface.txt, and never taken out.

To add lines on purpose, run this file as a script.
"""

import inspect
import json
import re
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import typer

from labelproof.verify.cli.app import build

PINNED = Path(__file__).parent / "fixtures" / "interface.txt"
MODULES = (
    *("algorithms", "algorithms.families", "algorithms.strategies"),
    *("symbolic", "verify", "verify.gate", "verify.gate.skactiveml"),
)
TABLE = str(Path(__file__).parents[1] / "examples" / "faults.csv")
PAPER = str(Path(__file__).parents[1] / "examples" / "paper" / "main.tex")
DOCUMENTS = {
    "verify": ["gbs.rule"],
    "theta": ["thresholds", "--epsilon", "0.1"],
    "prove": ["x^2 >= 0"],
    "analyze": [TABLE],
    "check": [PAPER],
    "gate": ["labelproof.algorithms:gbs", "--as", "identify", "--check", "valid-answer"],
}


def exported(module):
    own = [
        name
        for name, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == module.__name__ and name[0] != "_"
    ]
    return getattr(module, "__all__", own)


def parameters(value):
    """Each parameter by position or keyword, with ? if it may be left out."""
    if not callable(value) or not str(getattr(value, "__module__", "")).startswith("labelproof"):
        return []
    if isinstance(value, type) and issubclass(value, Exception):
        return []
    return [
        f"{'*' if p.kind is p.KEYWORD_ONLY else n} {p.name}{'' if p.default is p.empty else '?'}"
        for n, p in enumerate(inspect.signature(value).parameters.values())
    ]


def python_lines():
    for path in MODULES:
        module = import_module(f"labelproof.{path}")
        for name in exported(module):
            yield f"{path}.{name}: {', '.join(parameters(getattr(module, name)))}".rstrip(": ")


def flag_lines():
    for name, command in typer.main.get_command(build()).commands.items():
        flags = [flag for p in command.params for flag in (*p.opts, *p.secondary_opts)]
        yield from (f"labelproof {name} {flag}" for flag in flags if flag.startswith("-"))


def keys(value, path):
    """The keys of a document, two objects deep."""
    if isinstance(value, list):
        return keys(value[0], path) if value else []
    if not isinstance(value, dict) or path.count(".") > 1 or path.endswith(("counts", "versions")):
        return []
    return [line for k, v in value.items() for line in (f"{path}.{k}", *keys(v, f"{path}.{k}"))]


def key_lines():
    for command, arguments in DOCUMENTS.items():
        program = [sys.executable, "-m", "labelproof.verify.cli", command, "--format", "json"]
        with tempfile.TemporaryDirectory() as folder:
            printed = subprocess.run([*program, *arguments], cwd=folder, capture_output=True).stdout
        yield from keys(json.loads(printed), f"json {command}")


def interface():
    return sorted({*python_lines(), *flag_lines(), *key_lines()})


def pinned_lines():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def keeps(now, promised):
    """Whether a line is the promised one, or its signature with further optional parameters."""
    (name, *new), (old_name, *old) = (re.split(": |, ", line) for line in (now, promised))
    return name == old_name and set(old) <= set(new) and all(p in old or p[-1] == "?" for p in new)


def test_the_interface_is_as_pinned():
    pinned, current = pinned_lines(), set(interface())
    broken = [line for line in pinned - current if not any(keeps(now, line) for now in current)]
    assert sorted(broken) == [], "this breaks a promise"
    assert sorted(current - pinned) == [], "this makes a new promise: pin it on purpose"


def test_only_a_new_option_keeps_a_promise():
    promised = "f: 0 a, * b?"
    assert keeps("f: 0 a, * c?, * b?", promised)
    for now in ("f: 0 a", "f: 0 a, * b?, * c", "f: 0 c?, 1 a, * b?", "g: 0 a, * b?"):
        assert not keeps(now, promised)


if __name__ == "__main__":
    lines = sorted({*pinned_lines(), *interface()})
    PINNED.write_text("\n".join(lines) + "\n", encoding="utf-8")
