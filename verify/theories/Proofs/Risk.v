(* Equation 8 of Jamieson (2018): m times the risk is a constant, less the summed means. *)

From Coq Require Import ClassicalDedekindReals List Reals Lra Lia Psatz.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Risk.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws.
Import ListNotations.
Local Open Scope R_scope.

Lemma risk_by_points marginal mu h :
  risk_under marginal mu h
  = expect marginal (fun i => (1 + mu i) / 2 - if label h i then mu i else 0).
Proof.
  unfold risk_under, prob. rewrite expect_bind. apply sum_ext. intros [chance i] _. f_equal.
  unfold expect, indicator. simpl.
  destruct (label h i); repeat destruct (sig_not_dec _); try lra; exfalso; intuition congruence.
Qed.

Lemma risk_by_means m mu h :
  risk_under (uniform (seq 0 m)) mu h
  = / INR m * (sum (fun i => (1 + mu i) / 2) (seq 0 m) - summed_means m mu h).
Proof.
  rewrite risk_by_points. unfold summed_means, expect, uniform.
  now rewrite sum_map, seq_length, sum_filter, <- sum_minus, <- sum_scale.
Qed.

Theorem bandit_risk_proof : bandit_risk.
Proof.
  intros m mu H h (Hm & _ & _). assert (0 < / INR m) by (apply Rinv_0_lt_compat, lt_0_INR; lia).
  split; intros best g Hg; specialize (best g Hg); rewrite !risk_by_means in *; nra.
Qed.

Theorem bandit_risk_instance_proof : bandit_risk_instance.
Proof.
  split; [split; [lia | split; [intros [|] _; lra | now left]] |].
  rewrite !risk_by_means. unfold summed_means. simpl. lra.
Qed.

(* If the first point is the likelier by far, the row of the smaller mean has the least risk. *)
Theorem bandit_risk_control_refuted : ~ bandit_risk_control.
Proof.
  intros control. set (skewed := [(3 / 4, 0%nat); (1 / 4, 1%nat)]).
  assert (Hskewed : is_distribution skewed).
  { split; [intros entry [<- | [<- | []]] |]; simpl; lra. }
  destruct (control 2%nat skewed Hskewed eq_refl _ _ _ (proj1 bandit_risk_instance_proof))
    as [least _].
  lapply least.
  - intros greatest. specialize (greatest [false; true] ltac:(simpl; auto)).
    unfold summed_means in greatest. simpl in greatest. lra.
  - intros g [<- | [<- | []]]; rewrite !risk_by_points; unfold expect; simpl; lra.
Qed.
