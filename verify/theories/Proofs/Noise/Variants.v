(* All that the proofs need of a bandit's rule, and that both variants have it. *)

From Coq Require Import List Reals Lra Lia Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.Bandit Proofs.Sums.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Probability.Exponential.
From Labelproof Require Import Proofs.Probability.Tails Proofs.Noise.Elimination.
From Labelproof Require Import Proofs.Noise.Widths.
Import ListNotations.
Local Open Scope R_scope.

(* all_labels is one round with no label left out. *)
Record sound_rule (H : list row) (m : nat) (eta : nat -> R) (delta : R) (rule : bandit_rule)
    (all_labels : distribution (list example)) : Prop := {
  round_distribution : is_distribution all_labels;
  round_coupling : forall alive f,
    expect (purchase rule alive) f = expect all_labels (fun o => f (only_contested alive o));
  importance_range : 1 <= importance rule <= INR m;
  width_holds : forall g h t,
    0 < INR (differences m g h) -> 0 < INR t -> 0 < union_level H m delta g h t ->
    prob (iid all_labels t) (misleads rule (policy_value m eta) h t g)
    <= exp (- union_level H m delta g h t);
  width_at_most : forall g h t, 0 < INR t -> 0 < union_level H m delta g h t ->
    pair_width rule g h t
    <= sqrt (2 * INR (differences m g h)
             * (importance rule * (union_level H m delta g h t / INR t)))
       + 2 / 3 * (importance rule * (union_level H m delta g h t / INR t));
  (* A round has about 1/importance labels of each point. *)
  round_moment : forall counted : nat -> R, (forall x, counted x = 0 \/ counted x = 1) ->
    expect all_labels (fun o => exp (/ 8 * sum (fun z : example => counted (fst z)) o))
    <= exp (/ 7 * (sum counted (seq 0 m) / importance rule))
}.

Arguments round_distribution {H m eta delta rule all_labels}.
Arguments round_coupling {H m eta delta rule all_labels}.
Arguments importance_range {H m eta delta rule all_labels}.
Arguments width_holds {H m eta delta rule all_labels}.
Arguments width_at_most {H m eta delta rule all_labels}.
Arguments round_moment {H m eta delta rule all_labels}.

Definition sound_variant (variant : list row -> nat -> (nat -> R) -> R -> bandit_rule) : Prop :=
  forall H m eta delta, (forall x, (x < m)%nat -> 0 <= eta x <= 1) -> (0 < m)%nat ->
  exists all_labels, sound_rule H m eta delta (variant H m eta delta) all_labels.

Lemma round_robin_sound : sound_variant round_robin.
Proof.
  intros H m eta delta Heta Hm. pose proof (le_INR 1 m Hm) as M. change (INR 1) with 1 in M.
  exists (every_label m eta).
  split; cbn [importance pair_width round_robin].
  - now apply every_label_distribution.
  - intros. apply every_label_coupling.
  - lra.
  - intros. now apply hoeffding_width_holds.
  - intros g h t Ht HL. pose proof (Rdiv_lt_0_compat _ _ HL Ht).
    rewrite <- Rplus_0_r at 1. apply Rplus_le_compat; [apply sqrt_le_1_alt |]; lra.
  - intros counted Counts. replace (/ 7 * _) with (sum (fun x => / 7 * counted x) (seq 0 m))
      by (rewrite sum_scale; lra).
    apply moment_independent. intros x Hx%in_seq.
    split; [apply pull_distribution, Heta; lia |]. rewrite expect_pull. cbn [fst].
    pose proof (exp_le (/ 8 * counted x) (/ 7 * counted x)). destruct (Counts x); lra.
Qed.

Lemma exp_eighth : exp (/ 8) <= 8 / 7.
Proof. pose proof (exp_tangent (/ 8) 0) as T. rewrite exp_0 in T. lra. Qed.

Lemma algorithm_3_sound : sound_variant algorithm_3.
Proof.
  intros H m eta delta Heta Hm. pose proof (le_INR 1 m Hm) as M. change (INR 1) with 1 in M.
  exists (random_label m eta). split; cbn [importance pair_width algorithm_3].
  - now apply random_label_distribution.
  - apply random_label_coupling.
  - lra.
  - intros. now apply bernstein_width_holds.
  - intros g h t Ht HL. pose proof (Rdiv_lt_0_compat _ _ HL Ht) as Hq.
    pose proof (differences_at_most m g h) as Hk.
    apply Rplus_le_compat; [apply sqrt_le_1_alt; lra |].
    apply Rle_trans with ((INR m + INR (differences m g h)) / 3
                          * (union_level H m delta g h t / INR t)); [right; field; lra |].
    set (q := _ / INR t) in *. clear - Hq Hk. nra.
  - intros counted Counts. rewrite expect_random_label. eapply Rle_trans; [| apply exp_ineq1_le].
    apply Rle_trans with (sum (fun x => 1 + / 7 * counted x) (seq 0 m) / INR m).
    + apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat; lra |]. apply sum_le. intros x _.
      rewrite expect_pull. cbn [sum fst]. rewrite Rplus_0_r. pose proof exp_eighth.
      destruct (Counts x) as [-> | ->]; rewrite ?Rmult_0_r, ?Rmult_1_r, ?exp_0; lra.
    + rewrite sum_plus, sum_const, sum_scale, seq_length. right. field. lra.
Qed.
