"""Runs the examples of the README and of each page of the manual."""

import doctest
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "CHANGELOG.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [b for b in blocks if b[1] or b[0] in ("python", "pycon", "console")]


def name(page):
    return str(page.relative_to(ROOT))


def run_console(text, folder, program):
    for command, shown in re.findall(
        r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE
    ):
        tool, *arguments = shlex.split(command.replace("\\\n", " "), comments=True)
        if tool == "cd":
            folder = folder / arguments[0]
            continue
        assert tool == "labelproof", f"cannot run: {command}"
        run = program(*arguments, cwd=folder)
        printed = run.err if run.code == 2 else run.out
        assert "Traceback" not in run.err
        matches = doctest.OutputChecker().check_output(shown, printed, LOOSELY)
        assert matches if shown.strip() else run.code == 0, f"$ {command}\n{printed}{run.err}"
    return folder


def marked(page):
    runs_coq = any(re.search(r"^\$ .*--coq", text, re.MULTILINE) for *_, text in examples(page))
    return pytest.param(page, marks=[pytest.mark.coq] * runs_coq)


@pytest.mark.parametrize("page", [marked(page) for page in PAGES if examples(page)], ids=name)
def test_examples(page, tmp_path, monkeypatch, program):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    folder, names = tmp_path, {"__name__": "__main__", "__file__": str(tmp_path / "page.py")}
    for language, title, text in examples(page):
        monkeypatch.chdir(folder)
        if title:
            (folder / title).parent.mkdir(parents=True, exist_ok=True)
            (folder / title).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile(text, name(page), "exec"), names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, name(page), None, 0)
            runner = doctest.DocTestRunner(optionflags=LOOSELY, verbose=False)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs
        else:
            folder = run_console(text, folder, program)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
