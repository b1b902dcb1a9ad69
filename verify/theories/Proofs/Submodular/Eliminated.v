(* The weight eliminated is adaptive submodular, because its gain is the shrinkage. *)

From Coq Require Import List Reals Lra Lia Psatz.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.Submodular Proofs.Sums.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Small Proofs.Search.Shrinkage.
From Labelproof Require Import Proofs.Submodular.Potentials.
Import ListNotations.
Local Open Scope R_scope.

Lemma eliminated_measures P H : measures H (eliminated_weight P H) (sum P).
Proof.
  intros A h. rewrite sum_consistent, <- sum_minus. apply sum_ext. intros g _.
  destruct ruled_out; lra.
Qed.

Lemma fall_shrinkage P V x : fall P (sum P) V x / sum P V = shrinkage P V x.
Proof. unfold fall, shrinkage. f_equal. rewrite (sum_sides P x V). lra. Qed.

Theorem submodular_gbs_proof : submodular_gbs.
Proof.
  intros m P H Tab f. pose proof (eliminated_measures P H) as M. split; [| split].
  - apply (measures_submodular _ _ _ _ _ M Tab). intros V W x. rewrite !fall_shrinkage.
    apply shrinkage_mono.
  - apply (measures_monotone _ _ _ _ _ M (table_positive _ _ _ Tab)). intros V x b HP.
    apply sum_filter_le. intros. now apply Rlt_le, HP.
  - intros h A q _. rewrite <- fall_shrinkage. apply (gain_fall P H); auto using left_by_consistent.
Qed.

Theorem submodular_gbs_instance_proof : submodular_gbs_instance.
Proof. split; [apply four_table |]. numbers. lra. Qed.

(* A point gains nothing once it has been asked, and something before. *)
Theorem submodular_gbs_control_refuted : ~ submodular_gbs_control.
Proof.
  intros C. specialize (C _ _ _ two_table [true] [0%nat] [] 0%nat (or_introl eq_refl)).
  assert (Am : among 1 [0%nat]) by (intros x [<- | []]; lia).
  specialize (C Am (fun no => no)). numbers_in C. lra.
Qed.

Lemma eliminated_diminishing m P H :
  weighted_table m P H -> (1 <= m)%nat -> diminishing_returns m P H (eliminated_weight P H).
Proof.
  intros Tab Hm. destruct (submodular_gbs_proof m P H Tab) as (Sub & _ & Gain).
  pose proof (table_positive _ _ _ Tab) as HP. assert (ND : NoDup H) by apply Tab.
  split; [easy |]. repeat split; try easy.
  - intros A h _ _. apply sum_nonneg. intros g Hg%HP. destruct ruled_out; lra.
  - intros A B h _ _ AB BA. rewrite !eliminated_measures. f_equal.
    apply Rle_antisym; apply weight_incl;
      auto using consistent_positive, consistent_NoDup, consistent_mono.
  - intros h A q Hh _ _. rewrite Gain by easy. now apply shrinkage_nonneg, consistent_positive.
Qed.
