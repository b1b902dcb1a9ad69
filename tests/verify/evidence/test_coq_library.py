"""The theories as a library: the cache, a user's own project, and the installed Coq."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from labelproof.verify import Claim, coq_theorem, run_suite
from labelproof.verify.evidence.coq import building
from labelproof.verify.evidence.coq.kinds import THEORIES

pytestmark = [pytest.mark.coq, pytest.mark.skipif(sys.platform != "linux", reason="uses sh")]

MINE = """\
From Coq Require Import List.
From Labelproof Require Import Spec.Basics.
Theorem past_the_end : label nil 0 = false.
Proof. reflexivity. Qed.
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "Mine.v").write_text(MINE)
    return Claim("mine", "", coq_theorem(tmp_path / "Mine.v", "past_the_end"))


@pytest.fixture
def wrap(tmp_path, monkeypatch):
    """Puts a script of this name first on the path."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")

    def write(name, script):
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)

    return write


def test_our_files_are_compiled_once_unless_damaged_or_rechecked(mine, wrap, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    log = tmp_path / "log"
    wrap("coqchk", "exit 0")  # it takes long over the reals, and has a test of its own
    wrap("coqc", f'echo "$@" >> "{log}"; exec {shutil.which("coqc")} "$@"')

    def compiled(**options):
        log.write_text("")
        assert run_suite(mine, coq=True, **options)["mine"].verdict == "proved"
        return [name for name in ("Basics.v", "Mine.v", "Question.v") if name in log.read_text()]

    assert compiled() == ["Basics.v", "Mine.v", "Question.v"]
    assert compiled() == ["Mine.v", "Question.v"]
    (entry,) = (tmp_path / "cache").rglob("Basics-*")
    damaged = bytearray(entry.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    entry.write_bytes(damaged)
    assert "Basics.v" in compiled()
    assert "Basics.v" not in compiled()
    assert "Basics.v" in compiled(recheck=True)


def test_a_cache_that_cannot_be_written_costs_only_time(mine, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "Mine.v"))
    assert run_suite(mine, coq=True).ok


def test_plain_coqc_builds_the_example_of_the_index_and_finds_its_lemmas(cli, tmp_path):
    page = (Path(__file__).parents[3] / "docs/coq/library.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\S+)` \| (.*?) \|", page, re.M)
    checks = [
        f"Require Labelproof.{module}. Check Labelproof.{module}.{name}.\n"
        for module, names in rows
        for name in re.findall(r"`(\w+)`", names)
    ]
    assert len(checks) > 50
    example = re.search(r"```coq.*?\n(.*?)```", page, re.S)[1]
    (tmp_path / "Wider.v").write_text(example + "".join(checks))
    flags = shlex.split(cli("coq").out)
    subprocess.run(["coqc", *flags, "Wider.v"], cwd=tmp_path, check=True)
    assert len(list(Path(flags[1]).rglob("*.vo"))) == len(list(THEORIES.rglob("*.v")))


def test_the_project_file_builds_a_clean_copy(tmp_path):
    copy = shutil.copytree(THEORIES, tmp_path / "copy", ignore=shutil.ignore_patterns("*.vo*"))
    subprocess.run(["coq_makefile", "-f", "_CoqProject", "-o", "Makefile"], cwd=copy, check=True)
    subprocess.run(["make", "Proofs/Sums.vo"], cwd=copy, check=True)
    assert (copy / "Spec" / "Basics.vo").exists()


def test_a_failure_names_a_version_that_was_not_tried(wrap, tmp_path):
    real = shutil.which("coqc")
    wrap("coqc", f'[ "$1" = -print-version ] && echo 8.11.0 4.08 || exec {real} "$@"')
    (tmp_path / "Wrong.v").write_text("Theorem wrong : False. Proof. exact I. Qed.")
    result = run_suite(Claim("wrong", "", coq_theorem(tmp_path / "Wrong.v", "wrong")), coq=True)
    assert "this is Coq 8.11.0, and labelproof is tried on 8.16" in result["wrong"].reason


def test_rocq_serves_where_there_is_no_coqc(mine, wrap, tmp_path, monkeypatch):
    (tmp_path / "Mine.v").write_text("Theorem past_the_end : True. Proof. exact I. Qed.")
    programs = {"compile": "coqc", "dep": "coqdep", "check": "coqchk"}
    cases = (f'{word}) shift; exec {shutil.which(p)} "$@";;' for word, p in programs.items())
    wrap("rocq", f'case "$1" in {" ".join(cases)} esac; exit 1')
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert run_suite(mine, coq=True, recheck=True).ok


def test_sigterm_leaves_no_program_and_no_folder(wrap, tmp_path):
    scratch, started = tmp_path / "scratch", tmp_path / "pid"
    scratch.mkdir()
    wrap("coqc", f'echo $$ > "{started}.new"; mv "{started}.new" "{started}"; exec sleep 600')
    (tmp_path / "Slow.v").write_text("")
    (tmp_path / "slow.py").write_text(
        'from labelproof.verify import *\nClaim("slow", "", coq_theorem("Slow.v", "p"))\n'
    )
    command = [sys.executable, "-P", "-m", "labelproof.verify.cli", "verify", "--coq", "slow.py"]
    with subprocess.Popen(command, cwd=tmp_path, env={**os.environ, "TMPDIR": scratch}) as program:
        while not started.exists() and program.poll() is None:
            time.sleep(0.05)
        program.send_signal(signal.SIGTERM)
    assert program.returncode == 143
    assert not Path("/proc", started.read_text().strip()).exists()
    assert list(scratch.iterdir()) == []


def test_one_bad_theorem_among_ours_fails_alone():
    def sauer(states):
        return coq_theorem(THEORIES / "Proofs/Probability/Sauer.v", "sauer_proof", states=states)

    right = Claim("right", "", sauer("Labelproof.Spec.Shattering.sauer"))
    wrong = Claim("wrong", "", sauer("Labelproof.Spec.Shattering.sauer_control"))
    assert [c.verdict for c in run_suite([right, wrong], coq=True).claims] == ["proved", "error"]


def test_an_axiom_in_one_of_our_theorems_is_found(tmp_path, monkeypatch):
    texts = {
        "Spec/Truth.v": "Definition truth := True.",
        "Proofs/Truth.v": "Theorem sound : True. Proof. exact I. Qed. Axiom given : True.",
    }
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir()
        opening = "From Labelproof Require Spec.Truth.\n" * name.startswith("Proofs")
        (tmp_path / name).write_text(opening + text)
    monkeypatch.setattr(building, "THEORIES", tmp_path)
    proofs, states = tmp_path / "Proofs/Truth.v", "Labelproof.Spec.Truth.truth"
    claims = [Claim(n, "", coq_theorem(proofs, n, states=states)) for n in ("sound", "given")]
    sound, given = run_suite(claims, coq=True).claims
    assert (sound.verdict, given.verdict) == ("proved", "error")
    assert "assumes what is not allowed" in given.reason
