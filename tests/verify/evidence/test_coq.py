"""Coq as a checker: what it accepts, what fails a claim, and how the option behaves."""

import re
import shutil
from fractions import Fraction

import pytest
from hypothesis import strategies

from labelproof.verify import Claim, InputError, coq_theorem, load_results, run_suite
from labelproof.verify.evidence.coq.kinds import THEORIES, coq_tie
from labelproof.verify.evidence.coq.literals import literal
from labelproof.verify.suite.catalogue import select

SPEC = """
(** Twice a number. *)
Definition twice (n : nat) := n + n.
Definition unused := 0.
Definition main : Prop := forall n, n <= twice n.
"""
THEOREMS = """
Require Import Spec.
Theorem sound : main. Proof. intros n. unfold twice. induction n at 2; simpl; auto. Qed.
Theorem given_up : main. Admitted.
Axiom oracle : main.
Theorem from_axiom : main. Proof. exact oracle. Qed.
Definition main : Prop := 0 <= twice 0.
Theorem weakened : main. Proof. constructor. Qed.
Section Hidden.
  Hypothesis absurd : False.
  Theorem conditional : Spec.main. Proof. destruct absurd. Qed.
End Hidden.
Module Classical_Prop. Axiom classic : False. End Classical_Prop.
Theorem namesake : Spec.main. Proof. destruct Classical_Prop.classic. Qed.
Unset Guard Checking.
Fixpoint loop (n : nat) : False := loop n.
Set Guard Checking.
Theorem unguarded : Spec.main. Proof. destruct (loop 0). Qed.
Require Coq.Logic.Classical_Prop.
Theorem either (P : Prop) : P \\/ ~ P. Proof. apply Coq.Logic.Classical_Prop.classic. Qed.
"""
FAILING = {
    "given_up": "assumes what is not allowed: Mine.given_up",
    "from_axiom": "assumes what is not allowed: Mine.oracle",
    "weakened": 'is expected to have type "Spec.main"',
    "conditional": 'is expected to have type "Spec.main"',
    "namesake": "assumes what is not allowed: Mine.Classical_Prop.classic",
    "unguarded": "loop is assumed to be guarded",
    "absent": "Mine.absent was not found",
}
CLAIM_FILE = """
from labelproof.verify import Claim, coq_theorem, for_all

SQUARE = Claim("mine.square", "", for_all("x^2 >= 0"))
TRUE = Claim("mine.true", "", coq_theorem("Mine.v", "trivial"))
"""


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a folder")
    (folder / "Spec.v").write_text(SPEC)
    (folder / "Mine.v").write_text(THEOREMS)
    (folder / "Broken.v").write_text("\nTheorem wrong : 1 = 2.\nProof. reflexivity. Qed.\n")
    mine = folder / "Mine.v"
    evidence = {name: coq_theorem(mine, name, states="Spec.main") for name in ("sound", *FAILING)}
    evidence["either"] = coq_theorem(mine, "either")
    evidence["no proof"] = coq_theorem(mine, "main")
    evidence["broken"] = coq_theorem(folder / "Broken.v", "wrong")
    result = run_suite([Claim(id, "", item) for id, item in evidence.items()], coq=True, jobs=1)
    assert sorted(file.name for file in folder.iterdir()) == ["Broken.v", "Mine.v", "Spec.v"]
    return result


@pytest.mark.coq
def test_only_a_closed_proof_of_the_named_statement_is_proved(checked):
    sound, either = checked["sound"], checked["either"]
    assert (sound.verdict, sound.checker, sound.axioms) == ("proved", "coq", ())
    assert "(** Twice a number. *)\nDefinition twice" in sound.steps[0].code
    assert "forall n, n <= twice n" in str(sound)
    assert "unused" not in str(sound)
    assert "0 <= twice 0" not in str(sound)
    assert (either.verdict, either.axioms) == ("proved", ("classic",))
    assert "forall P : Prop, P \\/ ~ P" in str(either)

    causes = {**FAILING, "no proof": "does not accept main", "broken": "Broken.v, line 3: Unable"}
    for id, cause in causes.items():
        assert checked[id].verdict == "error", id
        assert cause in checked[id].reason
    assert checked.exit_code == 1


@pytest.mark.coq
def test_a_claim_file_from_the_command_line(tmp_path, cli):
    (tmp_path / "Mine.v").write_text("Theorem trivial : True. Proof. exact I. Qed.")
    (tmp_path / "coq_claims.py").write_text(CLAIM_FILE)
    run = cli("verify", tmp_path / "coq_claims.py", "--coq", "--recheck", "--format", "json")
    assert run.code == 0
    assert [(c["checker"], c["axioms"]) for c in run.json["claims"]] == [
        ("kernel", []),
        ("coq", []),
    ]
    (tmp_path / "results.json").write_text(run.out)
    assert load_results(tmp_path / "results.json")["mine.true"].checker == "coq"


@pytest.mark.coq
def test_a_tie_is_tested_refuted_or_undecided():
    def tie(term):
        examples = {"n": strategies.integers(0, 9)}
        return coq_tie("Spec/Basics.v", term, examples, over="digits", count=4)

    ties = {
        "holds": tie(lambda n: f"label {literal([False] * n + [True])} {literal(n)}"),
        "fails": tie(lambda n: literal([True, f"label {literal([True])} {literal(n)}"])),
        "close": tie(lambda n: literal(["Some true", "None"])),
        "stuck": tie(lambda n: literal(Fraction(n))),
        "empty": tie(lambda n: "@nil bool"),
    }
    result = run_suite([Claim(id, "", item) for id, item in ties.items()], coq=True, jobs=1)
    assert [c.verdict for c in result.claims] == ["tested", "refuted", "unknown", "error", "error"]
    assert "4 of 4 comparisons" in result["holds"].scope
    assert result["fails"].witness.values["n"] != "0"


def test_without_the_option_a_glob_leaves_whole_theorems_out_and_says_so(cli):
    run = cli("verify", "bandit.risk*")
    assert run.code == 0
    assert "bandit.risk.whole" not in run.out
    assert "Not checked: 1 whole theorem. Add --coq, which needs Coq." in run.out


@pytest.mark.parametrize(
    "arguments",
    [
        ("verify", "bandit.risk.whole"),
        ("verify", "gbs.rule", "bandit.risk.whole"),
        ("verify", "*.whole"),
        ("explain", "bandit.risk.whole"),
        ("report", "bandit.risk.whole"),
    ],
)
def test_asking_for_a_whole_theorem_without_the_option_is_bad_usage(cli, arguments):
    run = cli(*arguments)
    assert run.code == 2
    assert "add --coq" in run.err


def test_the_option_without_coq_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    run = cli("verify", "gbs.rule", "--coq")
    assert run.code == 2
    assert "apt-get install coq" in run.err


@pytest.mark.parametrize(
    ("file", "name"), [("a.txt", "x"), ("my-lemmas.v", "x"), ("A.v", "x. Axiom y"), ("A.v", "")]
)
def test_what_cannot_name_a_theorem_is_refused(file, name):
    with pytest.raises(InputError):
        coq_theorem(file, name)


def test_the_project_file_lists_every_theory():
    listed = (THEORIES / "_CoqProject").read_text(encoding="utf-8").split()[3:]
    assert listed == sorted(file.relative_to(THEORIES).as_posix() for file in THEORIES.rglob("*.v"))


def test_no_theory_opens_a_scope_for_the_files_that_import_it():
    texts = {file.name: file.read_text(encoding="utf-8") for file in THEORIES.rglob("*.v")}
    assert [name for name, text in texts.items() if re.search(r"(?<!Local )Open Scope", text)] == []


def test_our_statements_import_no_proof_and_every_theory_serves_a_claim():
    """A file that no claim needs would never be compiled, and so could rot."""
    texts = {file: file.read_text(encoding="utf-8") for file in THEORIES.rglob("*.v")}
    for file in (THEORIES / "Spec").glob("*.v"):
        assert not re.search(r"\bProofs\.|^(Theorem|Lemma|Proof)\b", texts[file], re.M), file.name
    needed = [file for claim in select(coq=True).claims.values() for file in claim.coq_files]
    for file in needed:
        modules = re.findall(r"\b(?:Spec|Proofs)(?:\.[A-Z]\w*)+", texts[file])
        required = {THEORIES / f"{module.replace('.', '/')}.v" for module in modules}
        needed += (required & set(texts)) - set(needed)
    assert sorted(set(texts) - set(needed)) == []
