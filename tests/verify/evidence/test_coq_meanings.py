"""What is shown under a proved theorem is what Coq proved."""

import pytest

from labelproof.verify import Claim, coq_theorem, run_suite

pytestmark = pytest.mark.coq

PROOF = "\nTheorem p : s. Proof. intros n. apply le_0_n. Qed.\n"
STATED = "\nDefinition s : Prop := forall n, cost n <= n." + PROOF
TIGHT, LOOSE = "Definition cost (n : nat) := n * n.", "Definition cost (n : nat) := 0."

# Each source, what must be shown of it, and what must not.
SOURCES = {
    "Files": (f"Require Import Tight Loose.{STATED}", LOOSE, "n * n"),
    "Comments": (f"(* {TIGHT} (* é. *) *)\n(** Réal. *)\n{LOOSE}{STATED}", "(** Réal. *)", "n * n"),
    "Modules": (
        f"Module A. {TIGHT} End A. Module B. {LOOSE} End B. Import B.{STATED}",
        "Modules.B.cost = fun _ : nat => 0",
        "n * n",
    ),
    "Functors": (
        "Module Type T. Parameter c : nat. End T. Module Z. Definition c := 0. End Z.\n"
        f"Module F (X : T). Definition cost (n : nat) := X.c. End F. Include F Z.{STATED}",
        "Functors.Z.c = 0",
        "X.c",
    ),
    "Sections": (
        "Section S. Let k := 0. Definition cost (n : nat) := k * n. End S." + STATED,
        "let k := 0 in",
        "Definition cost",
    ),
    "Notations": (
        'Notation "a * b" := 0 (at level 40, left associativity).\n' + TIGHT + STATED,
        "Notations.cost = fun _ : nat => 0",
        "n * n",
    ),
    "Tactics": (
        "Definition cost (n : nat) : nat. exact 0. Defined." + STATED,
        "Tactics.cost = fun _ : nat => 0",
        "Definition cost",
    ),
    "Coercions": (
        "Inductive big := huge. Coercion small (b : big) := 0.\n"
        "Definition cost (n : nat) : nat := huge." + STATED,
        "Coercions.small Coercions.huge",
        "Definition cost",
    ),
    "Namesakes": (
        "Require Import Tight. Definition unit := cost 0.\n"
        "Definition cost (n : nat) := unit." + STATED,
        "Namesakes.unit = Tight.cost 0",
        "Definition cost",
    ),
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    folder = tmp_path_factory.mktemp("meanings")
    texts = {"Tight": TIGHT, "Loose": LOOSE, **{name: s[0] for name, s in SOURCES.items()}}
    for name, text in texts.items():
        (folder / f"{name}.v").write_text(text, encoding="utf-8")
    claims = [Claim(n, "", coq_theorem(folder / f"{n}.v", "p", states="s")) for n in SOURCES]
    claims.append(Claim("unnamed", "", coq_theorem(folder / "Notations.v", "p")))
    return run_suite(claims, coq=True, jobs=1)


@pytest.mark.parametrize("name", SOURCES)
def test_a_name_is_shown_with_the_meaning_that_coq_gives_it(shown, name):
    _, true, false = SOURCES[name]
    assert shown[name].verdict == "proved"
    assert true in " ".join(shown[name].steps[0].code.split())
    assert false not in shown[name].steps[0].code


def test_so_it_is_where_the_claim_names_no_statement(shown):
    assert shown["unnamed"].steps[0].code == shown["Notations"].steps[0].code
