"""SymPy's closed forms are those of the theorems in Coq: Coq derives each from its statement."""

from functools import reduce

import pytest
import sympy

from labelproof import symbolic
from labelproof.verify import Claim, coq_theorem, run_suite
from labelproof.verify.evidence.coq.printing import APPLIED, ATOM, Printer
from labelproof.verify.evidence.sympy_terms import from_sympy

pytestmark = pytest.mark.coq

PREAMBLE = r"""
From Coq Require Import ClassicalDedekindReals Lra Reals.
From Labelproof Require Import Spec.Geometry Spec.Cube Spec.Sphere.
Local Open Scope R_scope.

Definition whether (P : Prop) : bool := if sig_not_dec P then true else false.

Lemma same_forms n C Delta theta Delta' theta' : coefficient_on_cube n C Delta theta ->
  (forall r, 0 < r -> Delta r = Delta' r /\ theta r = theta' r) ->
  coefficient_on_cube n C Delta' theta'.
Proof.
  intros H same D r0 HD Hr0. destruct (H D r0 HD Hr0) as [Hrate [Hlow Hhigh]].
  rewrite <- (proj2 (same r0 Hr0)).
  assert (E : forall r, r0 < r -> Delta r = Delta' r) by (intros; apply same; lra).
  split; [intros r Hr; rewrite <- (proj1 (same r Hr)); auto|split].
  - intros t [Ht Hs]. apply Hlow. split; [exact Ht|]. intros r Hr. rewrite E; auto.
  - intros b Hb. apply Hhigh. intros t [Ht Hs]. apply Hb. split; [exact Ht|].
    intros r Hr. rewrite <- E; auto.
Qed.

Ltac cases :=
  unfold whether, Rmin, Rmax in *;
  repeat match goal with
  | |- context [sig_not_dec ?P] => destruct (sig_not_dec P)
  | |- context [Rlt_dec ?a ?b] => destruct (Rlt_dec a b)
  | |- context [Rle_dec ?a ?b] => destruct (Rle_dec a b)
  end.

Ltac compare H :=
  apply (same_forms _ _ _ _ _ _ H); intros r Hr; assert (r * (1 / r) = 1) by (field; lra);
  split; cases; try reflexivity; nra.
"""


class WithExtremes(Printer):
    def printed(self, node):
        if node.op not in ("min", "max"):
            return super().printed(node)
        parts = (self.text(part, ATOM) for part in node.args)
        return reduce(lambda a, b: f"(R{node.op} {a} {b})", parts), APPLIED


def in_coq(formula):
    return WithExtremes().text(from_sympy(sympy.S(formula)))


def forms(derivation, rate=1, theta=1):
    return (
        f"(fun r => {in_coq(rate * derivation.rate)}) "
        f"(fun r0 => {in_coq(theta * derivation.theta)})"
    )


def thresholds(**factors):
    return f"""theta_thresholds ->
      coefficient_on_cube 1 thresholds {forms(symbolic.thresholds(), **factors)}.
    Proof. intros H. compare H. Qed."""


def intervals():
    return f"""theta_intervals ->
      coefficient_on_cube 1 (intervals 0) {forms(symbolic.intervals())}.
    Proof. intros H. compare H. Qed."""


def p_intervals():
    return f"""theta_p_intervals -> forall p, 0 < p < 1/8 ->
      coefficient_on_cube 1 (intervals p) {forms(symbolic.p_intervals())}.
    Proof. intros H p Hp. assert (2 * p * (1 / (2 * p)) = 1) by (field; lra). compare (H p Hp). Qed.
    """


def rectangles():
    return f"""theta_rectangles -> forall n, (1 <= n)%nat ->
      coefficient_on_cube n (rectangles n) {forms(symbolic.rectangles())}.
    Proof. intros H n Hn. compare (H n Hn). Qed."""


def sphere(upper=1):
    bracket = symbolic.sphere_bracket()
    return f"""sphere_theorem_1 -> forall n D Delta r0 theta, (3 <= n)%nat ->
      uniform_on_sphere n D -> 0 < r0 -> has_coefficient (halfspaces n) D Delta r0 theta ->
      let d := INR n in
      {in_coq(bracket.lower)} <= theta <= {in_coq(upper * bracket.upper)}.
    Proof.
      intros H n D Delta r0 theta Hn HD Hr0 Htheta.
      generalize (H n D Delta r0 theta Hn HD Hr0 Htheta).
      cbv zeta. cases; lra.
    Qed."""


def verdicts(folder, **files):
    """Each file is a list of theorems, and one claim."""
    claims = []
    for name, theorems in files.items():
        file = folder / f"{name}.v"
        file.write_text(PREAMBLE + "".join(f"Theorem t{i} : {t}\n" for i, t in enumerate(theorems)))
        claims.append(Claim(f"mine.{name.lower()}", "", coq_theorem(file, "t0")))
    return run_suite(claims, coq=True, jobs=1)


def test_each_closed_form_follows_from_its_theorem_and_a_hundredth_less_does_not(tmp_path):
    less = sympy.Rational(99, 100)
    results = verdicts(
        tmp_path,
        Derived=[thresholds(), intervals(), p_intervals(), rectangles(), sphere()],
        Rate=[thresholds(rate=less)],
        Theta=[thresholds(theta=less)],
        Upper=[sphere(upper=less)],
    )
    assert results["mine.derived"].verdict == "proved", str(results["mine.derived"])
    for wrong in ("mine.rate", "mine.theta", "mine.upper"):
        assert results[wrong].verdict == "error"
        assert "Cannot find witness" in " ".join(str(results[wrong]).split())
