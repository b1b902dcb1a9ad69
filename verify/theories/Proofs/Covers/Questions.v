(* Kulkarni's bound. A guess is within epsilon of at most one of some concepts that are more than
   2 epsilon apart, so a tree of q questions succeeds on at most 2^q of them. *)

From Coq Require Import List Reals Lra Lia Psatz Classical.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Covers Proofs.Sums.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Covers.Separated.
Import ListNotations.
Local Open Scope R_scope.

Section Questions.
  Variables (X : Type) (D : (X -> Prop) -> R) (C : (X -> bool) -> Prop) (epsilon : R).
  Hypothesis Union : obeys_union_bound D.

  Lemma near_at_most_one g V : is_separated (mass_apart D) C (2 * epsilon) V ->
    sum (fun h => indicator (mass_apart D g h <= epsilon)) V <= 1.
  Proof.
    induction V as [| h V IH]; simpl; [lra |]. intros (_ & Far & Rest%IH)%separated_cons.
    indicators; [| lra]. rewrite sum_zero; [lra |]. intros k Hk%Far. apply indicator_false.
    enough (mass_apart D h k <= mass_apart D g h + mass_apart D g k) by lra.
    apply Union. intros x. destruct (g x), (h x), (k x); auto.
  Qed.

  Lemma few_successes V T : is_separated (mass_apart D) C (2 * epsilon) V ->
    forall q, sum (fun h => indicator (gets_within D epsilon h q T)) V <= 2 ^ q.
  Proof.
    intros Sep. induction T as [g | about no IHno yes IHyes]; intros q.
    - apply Rle_trans with 1; [| apply pow_R1_Rle; lra]. destruct q; now apply near_at_most_one.
    - destruct q as [| q]; simpl.
      + rewrite sum_zero; [lra |]. intros. now apply indicator_false.
      + eapply Rle_trans; [| apply Rle_trans with (1 := Rplus_le_compat _ _ _ _ (IHno q) (IHyes q));
          lra].
        rewrite <- sum_plus. apply sum_le. intros h _. destruct (about h); indicators; lra.
  Qed.
End Questions.

Theorem cover_query_lower_bound_proof : cover_query_lower_bound.
Proof.
  intros X D C L epsilon delta q (Union & HL & Hd & Learns).
  assert (Few : forall V, is_separated (mass_apart D) C (2 * epsilon) V ->
                (1 - delta) * INR (length V) <= 2 ^ q).
  { intros V Sep. rewrite Rmult_comm, <- sum_const.
    apply Rle_trans with (sum (fun h => prob L (gets_within D epsilon h q)) V).
    - apply sum_le. intros h Hh. apply Rge_le, Learns. revert h Hh. apply Forall_forall, Sep.
    - unfold prob. rewrite <- expect_sum. apply expect_le_const; [easy |]. intros T _.
      now apply (few_successes X D C). }
  destruct (separated_cover (mass_apart D) C (2 * epsilon) (2 ^ q / (1 - delta)))
    as (V & Sep & Cover).
  - intros V B%Few. apply Rmult_le_reg_l with (1 - delta); [lra |]. now field_simplify; lra.
  - exists V. auto.
Qed.

Lemma prob_obeys_union_bound {X} (D :
  distribution X) : is_distribution D -> obeys_union_bound (prob D).
Proof. intros HD A B E Inside. eapply Rle_trans; [| now apply prob_or_le]. apply prob_mono; auto. Qed.

Lemma apart_on_two_points g h : mass_apart (prob (coin (1 / 2))) g h =
  (if Bool.eqb (g true) (h true) then 0 else 1 / 2)
  + (if Bool.eqb (g false) (h false) then 0 else 1 / 2).
Proof.
  unfold mass_apart, prob. rewrite expect_coin.
  destruct (Bool.eqb_spec (g true) (h true)), (Bool.eqb_spec (g false) (h false));
    indicators; tauto || lra.
Qed.

Theorem cover_query_lower_bound_instance_proof : cover_query_lower_bound_instance.
Proof.
  split; (split; [apply prob_obeys_union_bound, coin_distribution; lra |]);
    (split; [apply ret_distribution |]); (split; [lra |]); intros h [[] ->];
    rewrite prob_ret, indicator_true by (simpl; rewrite apart_on_two_points; simpl; lra); lra.
Qed.

(* The two constant concepts are 1 apart, so neither covers both at radius 1/2. *)
Theorem cover_query_lower_bound_control_refuted : ~ cover_query_lower_bound_control.
Proof.
  intros Control. destruct (Control _ _ _ _ _ _ _ (proj2 cover_query_lower_bound_instance_proof))
    as (V & [Concepts Covers] & Size).
  assert (One : (length V <= 1)%nat) by (apply INR_le; simpl in *; lra).
  destruct V as [| g [| ]]; [| | simpl in One; lia].
  - destruct (Covers (fun _ => true)) as (? & [] & _). now exists true.
  - apply Forall_inv in Concepts as [b ->].
    destruct (Covers (fun _ => negb b)) as (? & [<- | []] & Near); [now exists (negb b) |].
    rewrite apart_on_two_points in Near. destruct b; simpl in Near; lra.
Qed.
