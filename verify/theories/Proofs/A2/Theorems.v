(** A²'s four theorems on finite pools, each with its instance and its control. *)
From Coq Require Import Arith List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.A2 Spec.A2Theorems.
From Labelproof Require Import Proofs.Enclosures Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Measure.Errors Proofs.A2.Disputes.
From Labelproof Require Import Proofs.A2.Radius Proofs.A2.Regions Proofs.A2.Bounds Proofs.A2.Lists.
From Labelproof Require Import Proofs.A2.FinitePools Proofs.A2.Examples.
Import ListNotations.
Local Open Scope R_scope.

Theorem a2_correct_proof : a2_correct.
Proof. exact (correct_on_pools 1 printed_is_correct). Qed.

Theorem a2_label_bound_proof : a2_label_bound.
Proof.
  apply (label_bound_on_pools _ _ printed_is_counted).
  intros P theta setting Bounds. now apply same_bounds in Bounds.
Qed.

Theorem a2_theorem_2_proof : a2_theorem_2.
Proof.
  split; [exact (theorem_2_on_pools 2 printed_is_frugal) |]. intros P setting.
  destruct (pool_setting P setting) as ((HD & _) & Some%separable_inhabited & _).
  destruct (coefficient_exists _ HD _ _ Some (radius_positive P setting)) as [theta H].
  exists theta. now apply same_coefficient.
Qed.

Theorem a2_theorem_3_proof : a2_theorem_3.
Proof. exact theorem_3_on_pools. Qed.

(** * Instances *)

Lemma noisy_setting : a2_setting (a2_thresholds (1 / 8)).
Proof. apply thresholds_setting. lra. Qed.

Theorem a2_correct_instance_proof : a2_correct_instance.
Proof.
  split; [apply noisy_setting |]. split.
  - rewrite (proj1 (start_halted _ noisy_setting)), thresholds_rate.
    apply at_most_false. simpl. lra.
  - exists [true; true]. split; [now left |]. rewrite thresholds_nu by lra. evaluate.
Qed.

Lemma G_at_power P E : a2_d P = 1%nat ->
  a2_G P (2 ^ E) = 1 / 2 ^ E
    + sqrt ((ln (4 / (a2_delta P / a2_n_hat P)) + 1 * ln (2 * exp 1 * 2 ^ E / 1)) / 2 ^ E).
Proof.
  intros H. unfold a2_G, vc_radius. rewrite H, INR_power_of_two.
  destruct (Nat.ltb_spec (2 ^ E) 1); [| easy]. pose proof (Nat.pow_nonzero 2 E). lia.
Qed.

Theorem a2_label_bound_instance_proof : a2_label_bound_instance.
Proof.
  split; [apply noisy_setting |]. split; [apply thresholds_bounds; lra |]. split; [eauto |].
  rewrite G_at_power, thresholds_nu by (easy || lra). unfold a2_n_hat, a2_log2.
  cbn [a2_thresholds a2_d a2_epsilon a2_delta INR]. by_enclosure.
Qed.

Theorem a2_theorem_2_instance_proof : a2_theorem_2_instance.
Proof.
  split; [apply noisy_setting |]. split; [simpl; lra |].
  split; [apply thresholds_nu | apply thresholds_coefficient]; lra.
Qed.

Theorem a2_theorem_3_instance_proof : a2_theorem_3_instance.
Proof.
  split; [apply thresholds_setting; lra |]. split; [simpl; auto |]. split; [evaluate |].
  split; [simpl; lra |]. rewrite thresholds_ball, thresholds_rate.
  split; [| apply thresholds_coefficient]; lra.
Qed.

(** * Controls *)

Lemma close_pair_nu : a2_nu close_pair = 0.
Proof. apply nu_noiseless with [false]; [apply close_pair_setting | now left | evaluate]. Qed.

(** A² may return a concept whose error is exactly nu + epsilon. *)
Theorem a2_correct_control_refuted : ~ a2_correct_control.
Proof.
  intros Control. destruct (Control _ close_pair_setting) as [_ H%close_pair_stays].
  specialize (H [true] (proj2 (start_halted _ close_pair_setting) [true] ltac:(simpl; auto))).
  revert H. rewrite close_pair_nu. evaluate.
Qed.

(** At t = 1 A² may halt with no label at all. *)
Theorem a2_theorem_3_control_refuted : ~ a2_theorem_3_control.
Proof.
  intros Control. specialize (Control _ [false] (1 / 2) close_pair_setting (in_eq _ _)).
  assert (T : a2_rate close_pair (a2_ball close_pair [false] (1 / 2)) / (1 / 2) = 1).
  { unfold a2_ball. cbn [a2_C close_pair filter].
    rewrite !(proj2 (at_most_true _ _)) by evaluate. evaluate. }
  rewrite T in Control. cbv zeta in Control.
  apply close_pair_stays in Control; [| evaluate | simpl; lra | lra].
  revert Control. apply Rlt_not_ge. simpl. by_enclosure.
Qed.

(** By Theorem 3, the singletons on n points cost more than n² labels. *)
Lemma singletons_are_dear n budget : 2 <= INR n ->
  a2_probably (singletons n) (a2_succeeds (singletons n) budget) ->
  INR n ^ 2 * (ln (4 / (1 / 4)) + 2 * 1 * ln (INR n)) <= budget.
Proof.
  intros Hn Few. pose proof (singletons_setting n Hn) as setting.
  pose proof (proj1 a2_theorem_3_proof _ [] (/ INR n) setting (in_eq _ _)
                (singletons_noiseless n Hn) (Rge_refl _)) as Many.
  rewrite singletons_rate in Many by easy.
  replace (1 / / INR n) with (INR n) in Many by (field; lra).
  destruct (some_cut_off (singletons n)) as [cut Hcut].
  specialize (Few cut ltac:(lra)). specialize (Many ltac:(lra) cut ltac:(lra)).
  pose proof (loop_distribution _ setting cut (a2_start (singletons n))) as Run.
  apply Rnot_lt_le. intros Less.
  assert (Apart : prob (a2_run (singletons n) cut) (a2_succeeds (singletons n) budget)
    <= prob (a2_run (singletons n) cut) (fun s => ~ a2_asks_many (singletons n) (INR n) s)).
  { apply prob_mono; [easy |]. intros s _ [_ A] B. unfold a2_asks_many in B. simpl in *. lra. }
  rewrite prob_not in Apart by easy. cbn [a2_delta singletons] in *. lra.
Qed.

Lemma huge_pool : exists n, INR n = 4294967296.
Proof. exists (2 ^ 32)%nat. rewrite INR_power_of_two. lra. Qed.

Theorem a2_label_bound_control_refuted : ~ a2_label_bound_control.
Proof.
  intros Control. destruct huge_pool as [n Hn]. assert (Two : 2 <= INR n) by lra.
  specialize (Control _ 1 (2 ^ 14)%nat (singletons_setting n Two) (Rle_refl 1) I).
  apply singletons_are_dear in Control; [| easy |].
  - revert Control. apply Rlt_not_le. rewrite INR_power_of_two.
    eapply Rle_lt_trans; [apply Rmult_le_compat_l; [lra | apply ceiling_below] |].
    unfold a2_log2. cbn [singletons a2_epsilon]. rewrite Hn. by_enclosure.
  - split; [eauto |]. rewrite G_at_power, singletons_nu by easy. unfold a2_n_hat, a2_log2.
    cbn [singletons a2_d a2_epsilon a2_delta INR]. rewrite Hn. by_enclosure.
Qed.

Theorem a2_theorem_2_control_refuted : ~ a2_theorem_2_control.
Proof.
  intros Control. destruct huge_pool as [n Hn]. assert (Two : 2 <= INR n) by lra.
  specialize (Control _ (INR n) (singletons_setting n Two)). cbv zeta in Control.
  apply singletons_are_dear in Control;
    [| easy | simpl; rewrite Hn; lra | now apply singletons_coefficient].
  revert Control. apply Rlt_not_le. rewrite singletons_nu by lra.
  cbn [singletons a2_d a2_epsilon a2_delta INR]. rewrite Hn. by_enclosure.
Qed.
