(** A²'s theorems on any probability space, and the cover variant, each with its instance and its
    control. *)
From Coq Require Import ZArith Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Geometry Spec.Measure Spec.Classes.
From Labelproof Require Import Spec.Figure1 Spec.A2General Spec.A2Cover Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Measure.Infimum Proofs.Measure.Spaces Proofs.Measure.Upper.
From Labelproof Require Import Proofs.Measure.Errors Proofs.Measure.Separable.
From Labelproof Require Import Spec.A2 Spec.A2Theorems Proofs.Enclosures Proofs.Measure.Harmonic.
From Labelproof Require Import Proofs.A2.Disputes Proofs.A2.Runs Proofs.A2.Chance Proofs.A2.Bounds.
From Labelproof Require Import Proofs.A2.Lists Proofs.A2.Cover Proofs.A2.Theorems.
Import ListNotations.
Local Open Scope R_scope.

Theorem correct_general_proof : correct_general.
Proof. exact printed_is_correct. Qed.

Theorem label_bound_general_proof : label_bound_general.
Proof. exact printed_is_counted. Qed.

Theorem theorem_2_general_proof : theorem_2_general.
Proof. split; [exact printed_is_frugal |]. intros X C D r0 HD. now apply coefficient_exists. Qed.

Theorem theorem_3_general_proof : theorem_3_general.
Proof. exact printed_is_dear. Qed.

Theorem cover_variant_proof : cover_variant.
Proof. exact cover_variant_holds. Qed.

(** * Instances: all real thresholds, with mass 1/2^n at 1/n *)

(** Unfolds every threshold and label in the goal, and decides it case by case. *)
Ltac by_arithmetic :=
  unfold head; cbn [sum seq pow fst snd]; rewrite ?INR_IZR_INZ;
    cbn [Z.of_nat Pos.of_succ_nat Pos.succ];
  unfold threshold_at; repeat (destruct Rle_dec; try lra); repeat (destruct decide; try lra);
  repeat first [rewrite indicator_true by easy | rewrite indicator_false by tauto]; try lra;
    try tauto.

Section Harmonic.
Variable oracle : R -> bool.
Notation D := (labelled_by oracle harmonic).
Let HD : is_probability_space D. Proof. apply image_space, harmonic_space. Qed.

Lemma harmonic_setting : general_setting real_thresholds D 1 (1 / 8) (1 / 8).
Proof.
  split; [apply harmonic_class |]. split; [exact thresholds_separable |]. split; [easy |].
  split; [exact thresholds_have_dimension_1 | lra].
Qed.

Lemma harmonic_outer A : outer (marginal_of D) A = Pr harmonic A.
Proof. now apply (outer_measurable harmonic harmonic_space). Qed.

Lemma harmonic_bounds C r0 : 0 < r0 -> bounds_rates C D r0 2.
Proof.
  intros R0 h r _ Hr. unfold dispute_rate. rewrite harmonic_outer.
  apply harmonic_first_point; [lra |].
  assert (Light : forall g x, ball C D h r g -> g x <> h x -> Pr harmonic (eq x) <= r).
  { intros g x [_ Near] N. unfold rho in Near. rewrite harmonic_outer in Near.
    eapply Rle_trans; [| exact Near]. apply (Pr_mono _ harmonic_space); now try intros ? <-. }
  intros x (f & g & Hf & Hg & N).
  destruct (Bool.bool_dec (f x) (h x)); [apply (Light g) | apply (Light f)];
    congruence.
Qed.

Lemma harmonic_ball :
  2 * (1 / 4) <= dispute_rate D (ball real_thresholds D (threshold_at (1 / 2)) (1 / 4)).
Proof.
  unfold dispute_rate. rewrite harmonic_outer. set (B := ball _ _ _ _).
  assert (First : B (threshold_at 0)).
  { split; [exists 0; split; [lra | easy] |]. unfold rho. rewrite harmonic_outer.
    eapply Rle_trans; [apply (harmonic_between _ 2) | by_arithmetic]. }
  assert (Last : B (threshold_at 1)).
  { split; [exists 1; split; [lra | easy] |]. unfold rho. rewrite harmonic_outer.
    rewrite (harmonic_head _ 2); [| intros x]; by_arithmetic. }
  enough (K : Pr harmonic (fun x => ~ disputed_by B x) <= 1 / 2)
    by (rewrite (Pr_not _ harmonic_space) in K by easy; lra).
  rewrite (harmonic_head _ 1); [unfold head; simpl; indicators; lra |]. simpl. intros x Pos Hx N.
  apply N.
  exists (threshold_at 0), (threshold_at 1). do 2 (split; [easy |]). by_arithmetic.
Qed.

Lemma harmonic_coefficient r0 : 0 < r0 <= 1 / 4 -> is_coefficient_of real_thresholds D r0 2.
Proof.
  intros R0. apply (coefficient_attained D HD) with (4 := R0) (5 := harmonic_ball);
    [lra | now apply harmonic_bounds | exists (1 / 2); split; [lra | easy]].
Qed.

Lemma harmonic_disputed (V : concept_class R) :
  V (threshold_at 1) -> V (threshold_at (1 / 2)) -> 1 / 4 <= dispute_rate D V.
Proof.
  intros H1 H2. eapply Rle_trans; [| apply (rho_below_dispute D HD V _ _ H1 H2)].
  unfold rho. rewrite harmonic_outer. eapply Rle_trans; [| apply (harmonic_between _ 2)].
  by_arithmetic.
Qed.
End Harmonic.

Lemma noisy_er h : er noisy_harmonic h
  = Pr harmonic (fun x => h x <> if decide (1 / 2 <= x \/ x = 1 / 4) then true else false).
Proof. easy. Qed.

Lemma noisy_noise_rate : noise_rate real_thresholds noisy_harmonic = 1 / 16.
Proof.
  assert (Best : er noisy_harmonic (threshold_at (1 / 2)) = 1 / 16).
  { rewrite noisy_er, (harmonic_head _ 4); [| intros x]; by_arithmetic. }
  rewrite <- Best. apply infimum_attained; [exists (1 / 2); split; [lra | easy] |].
  intros h (z & _ & ->). rewrite Best, noisy_er.
  eapply Rle_trans; [| apply (harmonic_between _ 4)]. by_arithmetic.
Qed.

Theorem correct_general_instance_proof : correct_general_instance.
Proof.
  assert (Last : real_thresholds (threshold_at 1)) by (exists 1; split; [lra | easy]).
  split; [apply harmonic_setting |]. split.
  - apply at_the_start; [apply printed_sound, harmonic_setting |].
    eapply Rlt_le_trans; [| apply harmonic_disputed; [easy |]]; simpl; [lra |].
    exists (1 / 2). split; [lra | easy].
  - exists (threshold_at 1). split; [easy |]. rewrite noisy_noise_rate, noisy_er.
    eapply Rlt_le_trans; [| apply (harmonic_between _ 2)]. by_arithmetic.
Qed.

Theorem label_bound_general_instance_proof : label_bound_general_instance.
Proof.
  unfold label_bound_general_instance. rewrite noisy_noise_rate.
  split; [apply harmonic_setting |]. split; [apply harmonic_bounds; lra |].
  change (printed_G 1 (1 / 8) (1 / 8)) with (a2_G (a2_thresholds (1 / 8))).
  rewrite G_at_power by easy. unfold a2_n_hat, a2_log2.
  cbn [a2_thresholds a2_d a2_epsilon a2_delta INR]. by_enclosure.
Qed.

Theorem theorem_2_general_instance_proof : theorem_2_general_instance.
Proof.
  split; [apply harmonic_setting |].
  split; [apply noisy_noise_rate | apply harmonic_coefficient; lra].
Qed.

Theorem theorem_3_general_instance_proof : theorem_3_general_instance.
Proof.
  split; [apply harmonic_setting |]. split; [exists (1 / 2); split; [lra | easy] |].
  split; [apply oracle_is_right, harmonic_space |].
  split; [apply Rle_ge, harmonic_ball | apply harmonic_coefficient; lra].
Qed.

Theorem cover_variant_instance_proof : cover_variant_instance.
Proof.
  unfold cover_variant_instance. set (cover := map _ _).
  destruct (fewest_exists 4 (1 / 8 / 2) (1 / 8)) as [n Fewest]; [lia | lra | lra |].
  assert (setting : cover_setting real_thresholds noisy_harmonic cover (1 / 8) (1 / 8) n).
  { split; [apply harmonic_class |]. split; [easy |].
    split; [split | split; [| split]; easy || lra].
    - intros g (z & <- & Hz)%in_map_iff. exists z. split; [simpl in Hz; lra | easy].
    - intros h (z & Hz & ->).
      assert (exists c, In c [1; 1 / 2; 1 / 3; 1 / 4] /\
                head (fun x => threshold_at z x <> threshold_at c x) 4 = 0) as (c & Hc & Same).
      { destruct (Rle_dec z (1 / 4)); [exists (1 / 4) |
          destruct (Rle_dec z (1 / 3)); [exists (1 / 3) |
            destruct (Rle_dec z (1 / 2)); [exists (1 / 2) | exists 1]]];
          (split; [simpl; auto | by_arithmetic]). }
      exists (threshold_at c). split; [now apply in_map |].
      eapply Rle_trans;
        [apply (harmonic_between (fun x => threshold_at z x <> threshold_at c x) 4) | lra]. }
  exists n. split; [easy |]. apply at_the_start; [now apply cover_sound with real_thresholds |].
  eapply Rlt_le_trans; [| apply harmonic_disputed]; simpl; auto. lra.
Qed.

(** * Controls. The first four would give their counterparts on finite pools, which are false. *)

Theorem correct_general_control_refuted : ~ correct_general_control.
Proof. intros Control. now apply a2_correct_control_refuted, correct_on_pools. Qed.

Theorem label_bound_general_control_refuted : ~ label_bound_general_control.
Proof.
  intros Control. apply a2_label_bound_control_refuted.
  now apply (label_bound_on_pools _ _ Control).
Qed.

Theorem theorem_2_general_control_refuted : ~ theorem_2_general_control.
Proof. intros Control. now apply a2_theorem_2_control_refuted, theorem_2_on_pools. Qed.

Theorem theorem_3_general_control_refuted : ~ theorem_3_general_control.
Proof. intros Control. now apply a2_theorem_3_control_refuted, lower_bound_on_pools. Qed.

(** Three concepts have errors 0, epsilon/2 and epsilon. The last two are a cover, on which A² halts
    at once, and may return the worse. *)
Theorem cover_variant_control_refuted : ~ cover_variant_control.
Proof.
  intros Control.
  set (pool := [(1 / 4, (0%nat, false)); (1 / 4, (1%nat, false)); (1 / 2, (2%nat, false))]).
  set (cover := [label [true]; label [true; true]]). set (C h := In h (label [] :: cover)).
  assert (HM : measurable_class C (discrete pool)).
  { apply discrete_class. split; [intros e [<- | [<- | [<- | []]]] |]; simpl; lra. }
  destruct (fewest_exists 2 (1 / 2 / 2) (1 / 4)) as [n Fewest]; [lia | lra | lra |].
  assert (setting : cover_setting C (discrete pool) cover (1 / 2) (1 / 4) n).
  { split; [easy |]. split; [easy |]. split; [split; [now right |] | split; [| split]; easy || lra].
    intros h Hh. exists (label [true]). split; [now left |].
    destruct Hh as [<- | [<- | [<- | []]]]; unfold discrete, Pr, prob, expect; simpl; by_arithmetic.
    }
  destruct (Control _ _ _ _ _ _ _ setting) as [_ Likely]. specialize (Likely n (Rle_refl _)).
  destruct (at_the_start _ (cover_sound _ _ _ _ _ _ setting)) as [Going Returns].
  set (P := a2_on_cover _ _ _ _ _) in *.
  replace (figure_1 P n) with (@Finish (nat * bool) _ (step_0 P)) in Likely.
  - cbn [chance_that] in Likely. rewrite indicator_true in Likely; [simpl in Likely; lra |].
    intros Good. specialize (Good _ (Returns (label [true; true]) ltac:(simpl; auto))).
    pose proof (noise_rate_below C _ HM _ (in_eq _ _)) as Nu. revert Good Nu.
    generalize (noise_rate C (discrete pool)). intros nu. cbn [P a2_on_cover the_D].
    rewrite !er_of_rows. unfold Confidence.true_error, expect, Confidence.mistake. simpl. lra.
  - unfold figure_1. destruct n; [easy |]. cbn [while_loop].
    destruct decide as [Wide%Going |]; [exfalso | easy].
    apply (Rgt_not_le _ _ Wide). cbn [P a2_on_cover the_D the_C the_epsilon].
    pose proof (image_space fst _ (proj1 HM)) as HX.
    eapply Rle_trans; [apply (outer_mono _ HX _ (eq 1%nat)) |].
    + intros x (f & g & [<- | [<- | []]] & [<- | [<- | []]] & N); destruct x as [| [| [|]]]; easy.
    + rewrite outer_measurable by easy. unfold image, discrete, Pr, prob, expect. simpl.
      indicators; lia || lra.
Qed.
