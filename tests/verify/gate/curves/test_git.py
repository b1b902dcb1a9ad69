"""A reference from git is wholly what it was at its commit."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from labelproof.verify.gate import gate_learner

from .helpers import OPTIONS, curves, edit, outcome

BY_SETTINGS = """
import json, os
def score(X, y, free):
    with open({}) as file:
        return X[free, 0] - X[free, -1] if json.load(file) else free * 1.0
"""


def git(*arguments):
    identity = "-c", "user.name=test", "-c", "user.email=test@example.org"
    identity += "-c", "protocol.file.allow=always"
    return subprocess.check_output(["git", *identity, *arguments], text=True)


def commit(folder="."):
    """Returns the short hash."""
    if not Path(folder, ".git").exists():
        git("-C", folder, "init", "-q", "-b", "main")
    git("-C", folder, "add", ".")
    git("-C", folder, "commit", "-q", "-m", "a change")
    return git("-C", folder, "rev-parse", "--short", "HEAD").strip()


def spoil(name="scoring.py"):
    edit(name, "free * 1.0", "X[free, 0] - X[free, -1]")


@pytest.fixture
def against(study, cli):
    def run(ref="main", *options, subject="strategy.py:select"):
        return cli(*study(subject), "--against", f"git:{ref}", *options)

    return run


def test_a_git_reference_has_its_own_neighbours_and_leaves_the_tree_alone(study, cli):
    first = commit()
    spoil()
    git("add", "scoring.py")
    before = git("status", "--porcelain", "--ignored"), Path(".git/index").read_bytes()
    worse = cli(*study("same.py:select"), "--against", "git:main")
    assert (worse.code, f"more labels than main at {first}" in outcome(worse)[1]) == (1, True)
    assert curves(worse)[0]["commit"] == git("rev-parse", "HEAD").strip()
    assert Path(".git/index").read_bytes() == before[1]
    assert git("status", "--porcelain", "--ignored") == before[0]


def test_a_function_that_is_already_imported_is_compared_with_its_commit(study, monkeypatch):
    commit()
    spoil()
    monkeypatch.syspath_prepend(Path.cwd())
    try:
        from strategy import select

        result = gate_learner(
            select, "strategy", against="git:HEAD", checks=["learning-curve"], **OPTIONS
        )
    finally:
        del sys.modules["strategy"], sys.modules["scoring"]
    assert result.check("learning-curve").status == "failed"


def test_a_package_that_is_installed_from_src_is_taken_from_the_commit(study, project, monkeypatch):
    scoring = Path("scoring.py").read_text()
    Path("scoring.py").unlink()
    project("src/scoring.py", scoring)
    commit()
    project("site-packages/scoring.py", scoring.replace("free * 1.0", "X[free, 0] - X[free, -1]"))
    monkeypatch.syspath_prepend(Path("site-packages").absolute())
    options = {"against": "git:main", "checks": ["learning-curve"], **OPTIONS}
    assert gate_learner("strategy.py:select", "strategy", **options).status == "failed"


@pytest.mark.parametrize(
    ("subject", "against", "words"),
    [
        ("strategy.py:select", "git:absent", "no such commit"),
        ("strategy.py:select", "git:--all", "no such commit"),
        ("new.py:select", "git:main", "has no file new.py"),
        ("same.py:renamed", "git:main", "cannot import git:main/same.py:renamed"),
        ("strategy.py:select", "absent.py:select", "there is no file"),
    ],
)
def test_a_reference_that_is_not_there_is_bad_input(study, project, cli, subject, against, words):
    commit()
    project("new.py", "from strategy import select")
    project("same.py", "from strategy import select as renamed")
    run = cli(*study(subject), "--against", against)
    assert (run.code, words in run.err) == (2, True)


@pytest.mark.parametrize("place", ["'stuck.json'", "os.environ['PROJECT'] + '/stuck.json'"])
def test_the_reference_reads_its_own_settings(against, project, monkeypatch, place):
    monkeypatch.setenv("PROJECT", str(Path.cwd()))
    project("scoring.py", BY_SETTINGS.format(place))
    project("stuck.json", "false")
    commit()
    project("stuck.json", "true")
    assert against().code == 1


def test_a_changed_file_that_is_read_by_its_absolute_path_does_not_pass(against, project):
    project("scoring.py", BY_SETTINGS.format(repr(str(project("stuck.json", "false")))))
    commit()
    project("stuck.json", "true")
    run = against()
    assert (run.code, "today's stuck.json" in outcome(run)[1]) == (3, True)


def test_ignored_files_and_todays_data_serve_both_sides(against, project):
    project(".gitignore", "weights/")
    project("weights/stuck.json", "false")
    project("scoring.py", BY_SETTINGS.format("'weights/stuck.json'"))
    data = Path("data.npz").read_bytes()
    project("data.npz", "not yet the data")
    commit()
    Path("data.npz").write_bytes(data)
    run = against()
    assert (run.code, "no difference in 48 seeds" in outcome(run)[1]) == (0, True)
    assert Path("weights/stuck.json").exists()


def test_the_reference_has_its_own_model(against):
    commit()
    edit("model.py", ".argmin(", ".argmax(")
    assert against().code == 1


def test_a_model_that_is_an_object_has_the_code_of_the_commit(study, monkeypatch):
    commit()
    edit("model.py", ".argmin(", ".argmax(")
    monkeypatch.syspath_prepend(Path.cwd())
    try:
        options = {**OPTIONS, "model": __import__("model").Means(), "checks": ["learning-curve"]}
        result = gate_learner("strategy.py:select", "strategy", against="git:main", **options)
    finally:
        del sys.modules["model"]
    assert result.status == "failed"


def test_a_model_that_is_new_serves_both_sides(against, project):
    commit()
    project("newer.py", "from model import Means")
    spoil()
    assert against("main", "--model", "newer.py:Means").code == 1


@pytest.mark.parametrize("change", [("strategy.py", "stuck.py"), (":Means", ":Worse")])
def test_the_reference_has_its_own_entry_in_the_configuration(study, project, cli, change):
    text = Path("model.py").read_text()
    project("model.py", text + text.replace("Means", "Worse").replace(".argmin(", ".argmax("))
    entry = {"subject": "strategy.py:select", "role": "strategy", "name": "mine", **OPTIONS}
    lines = [f"{key} = {value!r}" for key, value in entry.items()]
    project("pyproject.toml", "\n".join(["[[tool.labelproof.subjects]]", *lines]))
    commit()
    edit("pyproject.toml", *change)
    assert cli("gate", "--against", "git:main", "--check", "learning-curve").code == 1


@pytest.mark.parametrize("subject", ["strategy.py:select", "lib/inner.py:select"])
def test_the_reference_has_its_own_submodules(against, project, monkeypatch, subject):
    Path("lib").mkdir()
    Path("scoring.py").rename("lib/scoring.py")
    project("lib/inner.py", Path("strategy.py").read_text())
    commit("lib")
    git("init", "-q", "-b", "main")
    git("submodule", "-q", "add", "./lib", "lib")
    commit()
    monkeypatch.syspath_prepend(Path("lib").absolute())  # as an editable install does
    spoil("lib/scoring.py")
    commit("lib")
    run = against(subject=subject)
    assert (run.code, curves(run)[0]["commit"]) == (1, git("rev-parse", "HEAD").strip())


def test_a_package_that_is_installed_from_any_folder_is_the_commits(against, project, monkeypatch):
    project(".gitignore", "site-packages")
    Path("packages/core").mkdir(parents=True)
    Path("scoring.py").rename("packages/core/scoring.py")
    commit()
    spoil("packages/core/scoring.py")
    project("site-packages/scoring.py", Path("packages/core/scoring.py").read_text())
    project("site-packages/core-1.dist-info/METADATA", "Name: core\nVersion: 1\n")
    source = {"url": Path("packages/core").absolute().as_uri()}
    project("site-packages/core-1.dist-info/direct_url.json", json.dumps(source))
    monkeypatch.syspath_prepend(Path("site-packages").absolute())
    assert against().code == 1


def test_a_branch_is_compared_with_the_merge_base_and_a_tag_exactly(against, project):
    good = Path("scoring.py").read_text()
    spoil()
    base = commit()
    project("scoring.py", good)
    better = commit()
    git("tag", "v2")
    git("switch", "-q", "-c", "docs", base)
    project("README", "Words.")
    commit()
    status, message = outcome(against())
    assert (status, f"main at {base}" in message, "left main" in message) == ("passed", True, True)
    assert f"more labels than v2 at {better}" in outcome(against("v2"))[1]
    assert f"more labels than {better} (" in outcome(against(better))[1]


def test_a_regression_on_main_is_compared_with_its_parent_though_it_was_renamed(against, project):
    parent = commit()
    spoil()
    git("mv", "strategy.py", "renamed.py")
    commit()
    project("left-by-ci.txt", "")
    status, message = outcome(against(subject="renamed.py:select"))
    assert (status, parent in message, "its parent" in message) == ("failed", True, True)


@pytest.mark.parametrize("subject", ["new.py:select", "new:select", "same.py:other", None])
def test_a_subject_that_is_new_on_main_passes_and_says_so(against, project, subject):
    commit()
    if subject:
        project("new.py", "from stuck import select")
        project("same.py", "from strategy import select, select as other")
        commit()
    run = against(subject=subject or "strategy.py:select")
    assert (run.code, "nothing was compared" in outcome(run)[1], curves(run)) == (0, True, [])
    assert "was not checked" in run.json["subjects"][0]["unchecked"]


def test_a_subject_that_is_new_has_nothing_to_record(study, cli):
    commit()
    run = cli(*study(only=False), "--against", "git:main", "--update-baseline")
    assert run.code == 0


def test_a_hook_in_a_linked_worktree_finds_the_top(against, tmp_path_factory, monkeypatch):
    Path("sub").mkdir()
    for file in [*Path().glob("*.*")]:
        file.rename("sub" / file)
    commit()
    linked = tmp_path_factory.mktemp("linked")
    git("worktree", "add", "-q", "-b", "work", linked)
    monkeypatch.chdir(linked / "sub")
    own = git("rev-parse", "--absolute-git-dir").strip()
    monkeypatch.setenv("GIT_DIR", own)
    monkeypatch.setenv("GIT_INDEX_FILE", f"{own}/index")
    spoil()
    assert against().code == 1


def test_the_advice_of_git_on_a_folder_of_another_owner_is_kept(against, monkeypatch):
    commit()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "absent")
    run = against()
    assert (run.code, "git config --global --add safe.directory" in run.err) == (2, True)


@pytest.mark.parametrize("ref", ["main", "develop"])
def test_a_shallow_clone_is_told_what_it_needs(against, tmp_path_factory, monkeypatch, ref):
    commit()
    spoil()
    commit()
    clone = tmp_path_factory.mktemp("clone")
    git("clone", "-q", "--depth=1", Path.cwd().as_uri(), clone)
    monkeypatch.chdir(clone)
    run = against(ref)
    assert (run.code, "GIT_DEPTH: 0" in run.err, "fetch-depth: 0" in run.err) == (2, True, True)
