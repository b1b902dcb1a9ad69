(* A separated list to which no concept can be added is a cover. *)

From Coq Require Import List Reals Lra Lia ZArith Classical.
From Labelproof Require Import Spec.Covers.
Import ListNotations.
Local Open Scope R_scope.

Lemma nat_floor x : 0 <= x -> exists n, INR n <= x < INR n + 1.
Proof.
  intros Hx. destruct (base_Int_part x) as [Below Above].
  assert (-1 < Int_part x)%Z by (apply lt_IZR; lra). exists (Z.to_nat (Int_part x)).
  rewrite INR_IZR_INZ, Z2Nat.id by lia. lra.
Qed.

Lemma nat_above x : exists n, x < INR n.
Proof.
  destruct (nat_floor _ (Rabs_pos x)) as [n Hn]. exists (S n). pose proof (Rle_abs x).
  rewrite S_INR. lra.
Qed.

Section Separated.
  Context {A : Type} (distance : A -> A -> R) (C : A -> Prop) (r : R).

  Lemma separated_cons h V : is_separated distance C r (h :: V) <->
    C h /\ (forall g, In g V -> distance h g > r) /\ is_separated distance C r V.
  Proof.
    rewrite <- Forall_forall. split.
    - intros [[Ch CV]%Forall_cons_iff Pairs]. now inversion Pairs.
    - intros (Ch & Far & CV & Pairs). split; now constructor.
  Qed.

  Lemma separated_shorten V n : is_separated distance C r V -> (n <= length V)%nat ->
    exists W, is_separated distance C r W /\ length W = n.
  Proof.
    induction V as [| h V IH]; intros Sep Hn; [exists []; simpl in *; split; [easy | lia] |].
    destruct (Nat.eq_dec n (length (h :: V))); [now exists (h :: V) |].
    apply IH; [now apply separated_cons in Sep | simpl in *; lia].
  Qed.

  Lemma separated_cover most :
    (forall V, is_separated distance C r V -> INR (length V) <= most) ->
    exists V, is_separated distance C r V /\ is_cover distance C r V.
  Proof.
    intros Bounded. apply NNPP. intros None.
    assert (Grows : forall n, exists V, is_separated distance C r V /\ length V = n).
    { induction n as [| n (V & Sep & <-)]; [exists []; repeat constructor |].
      apply NNPP. intros Full. apply None. exists V. split; [easy |]. split; [apply Sep |].
      intros h Ch. apply NNPP. intros Far. apply Full. exists (h :: V). split; [| easy].
      apply separated_cons. split; [easy |]. split; [| easy]. intros g Hg. apply Rnot_le_lt.
      eauto. }
    destruct (nat_above most) as [n Hn], (Grows n) as (V & Few%Bounded & <-). lra.
  Qed.
End Separated.
