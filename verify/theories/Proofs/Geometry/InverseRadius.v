(* A rate is at most 1, so the slope 1/r0 meets Definition 4. *)

From Coq Require Import Reals Lra Psatz.
From Labelproof Require Import Spec.Probability Spec.Geometry Spec.Coefficient.
From Labelproof Require Import Proofs.Probability.Laws.
Local Open Scope R_scope.

Theorem theta_at_most_inverse_radius_proof : theta_at_most_inverse_radius.
Proof.
  intros X C D Delta r0 (Mass & Rate & Pos).
  set (slope t := 0 < t /\ forall r, r0 < r -> Delta r <= t * r).
  assert (Inverse : slope (1 / r0)).
  { assert (1 / r0 * r0 = 1) by (field; lra). assert (0 < 1 / r0) by nra. split; [easy |].
    intros r Hr. apply Rle_trans with 1; [| nra]. apply Rate; [lra |].
    now intros mass (h & _ & ->). }
  assert (Zero : forall t, slope t -> 0 <= t) by (intros t [? _]; lra). split.
  - (* The infimum is the supremum of the lower bounds. *)
    destruct (completeness (fun b => forall t, slope t -> b <= t)) as (theta & Upper & Least).
    + exists (1 / r0). intros b Below. now apply Below.
    + now exists 0.
    + exists theta. split; [| exact Upper]. intros t Ht. apply Least. intros b Below.
      now apply Below.
  - intros theta [Below Greatest]. split; [now apply Greatest | now apply Below].
Qed.

Theorem theta_at_most_inverse_radius_instance_proof : theta_at_most_inverse_radius_instance.
Proof.
  split; [split; [intros; apply prob_range, ret_distribution | split; [| lra]] |].
  - intros r Hr.
    assert (Each : forall h, prob (ret tt)
        (disputed_by (concept_ball (fun _ => True) (prob (ret tt)) h r))
                             = if Rle_dec 1 r then 1 else 0).
    { intros h. rewrite prob_ret. unfold disputed_by, concept_ball. destruct Rle_dec.
      - apply indicator_true. exists (fun _ => true), (fun _ => false).
        rewrite !prob_ret. repeat split; try easy; indicators; lra.
      - apply indicator_false. intros (f & g & [_ Nf] & [_ Ng] & Differ).
        rewrite prob_ret in Nf, Ng.
        revert Nf Ng. indicators; try lra.
        destruct (f tt), (g tt), (h tt); intuition discriminate. }
    split; [intros mass (h & _ & ->); rewrite Each; lra |]. intros b Upper. apply Upper.
    exists (fun _ => true). now rewrite Each.
  - split.
    + intros t [_ Above]. specialize (Above 1). destruct Rle_dec; lra.
    + intros b Below. apply Below. split; [lra |]. intros r Hr. destruct Rle_dec; lra.
Qed.

Theorem theta_at_most_inverse_radius_control_refuted : ~ theta_at_most_inverse_radius_control.
Proof.
  intros C. destruct theta_at_most_inverse_radius_instance_proof as [setting One].
  apply (proj2 (C _ _ _ _ _ setting)) in One. lra.
Qed.
