"""A link in a statement in Coq leads to what the name means there, or there is none."""

import pytest

from labelproof.verify.evidence.verdicts import Step
from labelproof.verify.report.proof.coq_listing import listing

from .reading import Page
from .samples import ODD, claim


def entries(*codes):
    steps = tuple(Step("theorem in Coq", "proved", code=code) for code in codes)
    return listing(claim("a.b", steps=steps))


def links(entry):
    return [href for href in Page(entry.code).values("href") if "coq-key" not in href]


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Definition f x := size x.", True),
        ("Definition f x := match size x with O => 1 | _ => 0 end.", True),
        ("Definition f := size' + Nat.size (* size *).", False),
        ("Definition f (a size : nat) := size.", False),
        ("Definition f size := size.", False),
        ("Definition f := forall a size, size = a.", False),
        ("Definition f := forall (a : nat) size, size = a.", False),
        ("Definition f (a : nat) size := size.", False),
        ("Definition f := fun size => size.", False),
        ("Definition f p := let '(a, size) := p in size.", False),
        ("Definition f l := match l with [] => 0 | size :: _ => size end.", False),
    ],
)
def test_a_variable_is_not_linked_to_a_definition_of_its_name(text, linked):
    user, size = entries(text, "Definition size := 1.")
    assert links(user) == [f"#{size.anchor}"] * linked
    assert list(size.used_in) == ["f"] * linked


def test_fields_constructors_and_printed_names_lead_to_their_definitions():
    user, *defined = entries(
        "Theorem t : second p = Leaf /\\ Mine.A.f = 1.\n\n"
        "Record pair := { first : nat; second : tree }.\n\n"
        "Inductive tree := Node (l r : tree) | Leaf.\n\nMine.A.f = 1\n     : nat"
    )
    assert links(user) == [f"#{entry.anchor}" for entry in defined]


def test_a_comment_never_passes_for_code_and_text_stays_text():
    (entry,) = entries(f"(** One (* two *).\n\nDefinition no := 0. *)\nDefinition f := {ODD[:25]}.")
    assert entry.comment == "One (* two *). Definition no := 0."
    assert Page(entry.code).text == f"Definition f := {ODD[:25]}."
