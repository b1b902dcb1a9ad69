(* A greedy tree is within log2(1/p_min) of any other, and so within the 4 ln(1/p_min) of Lemma 2 of
   Jamieson (2018). The proof does without the lecture's bound on a heavy row's depth, which lacks
   a "+ 1". *)

From Coq Require Import List Reals Lra Lia Psatz.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.Search Spec.Submodular.
From Labelproof Require Import Proofs.Sums Proofs.Logarithms Proofs.Search.Sides.
From Labelproof Require Import Proofs.Search.Small.
From Labelproof Require Import Proofs.Submodular.Charging Proofs.Submodular.SearchCost.
Import ListNotations.
Local Open Scope R_scope.

Lemma log_ratio_nonneg m P V : weighted_table m P V -> 0 <= ln (sum P V / least_weight P V).
Proof.
  intros Tab. pose proof (least_weight_pos _ _ _ Tab). pose proof (least_weight_le_sum _ _ _ Tab).
  rewrite ln_div by lra. pose proof (ln_le (least_weight P V) (sum P V)). lra.
Qed.

Lemma mean_depth_nonneg m P T V : weighted_table m P V -> 0 <= mean_depth P T V.
Proof.
  intros HP%table_positive. rewrite <- mean_cost_unit. apply mean_cost_nonneg; [easy |]. intros.
  lra.
Qed.

(* With two rows or more, 1 + ln(1/(2 p_min)) is at most log2(1/p_min), since ln 2 is below 1. *)
Lemma greedy_within_binary_log : greedy_within (1 / ln 2).
Proof.
  intros m P V T rival Tab G Right. pose proof (mean_depth_nonneg m P rival V Tab) as Rival.
  pose proof ln_lt_2. pose proof ln_2_lt_1. pose proof (least_weight_pos _ _ _ Tab) as Pos.
  destruct T as [h | x no yes].
  { rewrite mean_depth_total, total_depth_leaf. unfold Rdiv at 1. rewrite Rmult_0_l.
    apply Rmult_le_pos; [| now apply (log_ratio_nonneg m)].
    apply Rmult_le_pos; [apply div_nonneg |]; lra. }
  assert (Half : least_weight P V <= sum P V / 2).
  { destruct G as (_ & _ & Gno & Gyes). rewrite (sum_sides P x V).
    assert (Each : forall b T, greedy P T (side x b V) -> least_weight P V <= sum P (side x b V)).
    { intros b T W%greedy_weight; [| apply side_positive, (table_positive _ _ _ Tab)].
      destruct (part_weight_gap m P V Tab _ (part_side _ _ x b (part_whole _ _ _ Tab))); lra. }
    apply Each in Gno, Gyes. lra. }
  apply greedy_iff_unit_costs in G; [| apply (table_positive _ _ _ Tab)].
  pose proof (search_cost_bound m P V _ Tab (fun _ => Rlt_0_1) _ _ _ Half (Rle_refl _) G Right)
    as B.
  apply (ln_le _ _ Pos) in Half as Logs. rewrite !mean_cost_unit in B.
  rewrite ln_div in * by lra. eapply Rle_trans; [exact B |].
  set (span := ln (sum P V) - ln (least_weight P V)).
  apply Rle_trans with (span / ln 2 * mean_depth P rival V); [| lra].
  apply Rmult_le_compat_r; [easy |]. apply le_div; unfold span; nra.
Qed.

Theorem gbs_log_bound_proof : gbs_log_bound.
Proof.
  split; [exact greedy_within_binary_log |]. intros m V T rival Tab G Right.
  eapply Rle_trans; [now apply (greedy_within_binary_log m _ V T rival) |].
  destruct (least_weight_spec equal_weights V) as [(h & _ & ->) _]; [apply Tab |].
  replace (sum equal_weights V / _) with (INR (length V)); [lra |].
  unfold equal_weights. rewrite sum_const. lra.
Qed.

Theorem gbs_log_bound_instance_proof : gbs_log_bound_instance.
Proof.
  split; [apply two_table |]. split; [apply one_query_greedy |].
  split; [apply one_query_identifies |]. fold two_rows. rewrite two_rows_ratio.
  pose proof ln_lt_2. numbers. split; field; lra.
Qed.

Lemma greedy_within_least c : greedy_within c -> 1 <= c * ln 2.
Proof.
  intros C. pose proof (C _ _ _ _ _ two_table one_query_greedy one_query_identifies) as B.
  rewrite two_rows_ratio in B. numbers_in B. lra.
Qed.

Theorem gbs_log_bound_control_refuted : ~ gbs_log_bound_control.
Proof.
  intros C%greedy_within_least. pose proof ln_lt_2.
  replace (_ * ln 2) with (99 / 100) in C by (field; lra). lra.
Qed.

Theorem gbs_lemma_2_proof : gbs_lemma_2.
Proof.
  intros m P V T rival Tab G Right.
  eapply Rle_trans; [now apply (greedy_within_binary_log m P V T rival) |].
  apply Rmult_le_compat_r; [now apply (log_ratio_nonneg m) |].
  apply Rmult_le_compat_r; [now apply (mean_depth_nonneg m) |].
  pose proof ln_lt_2. apply div_le; lra.
Qed.

Theorem gbs_lemma_2_instance_proof : gbs_lemma_2_instance.
Proof. exact (conj four_table (conj heavy_first_greedy two_each_identifies)). Qed.

Theorem gbs_lemma_2_control_refuted : ~ gbs_lemma_2_control.
Proof. intros C%greedy_within_least. pose proof ln_2_lt_1. lra. Qed.
