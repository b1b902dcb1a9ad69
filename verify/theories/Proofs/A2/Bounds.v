(** Figure 1 with the paper's radius: Theorems 2 and 3, on any probability space. *)
From Coq Require Import Arith Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.Confidence Spec.A2 Spec.A2Theorems Spec.Measure Spec.Classes.
From Labelproof Require Import Spec.ConfidenceGeneral Spec.Figure1 Spec.A2General Proofs.Enclosures.
From Labelproof Require Import Proofs.Measure.Spaces Proofs.Measure.Upper Proofs.Measure.Errors.
From Labelproof Require Import Proofs.Measure.Convergence Proofs.A2.Radius Proofs.A2.Disputes.
From Labelproof Require Import Proofs.A2.Runs Proofs.A2.Core Proofs.A2.Chance.
Import ListNotations.
Local Open Scope R_scope.

(** * The explicit bound is at most 400000 times the printed one *)

Lemma phases_below epsilon : 0 < epsilon <= 1 / 2 ->
  0 < ln (1 / epsilon) /\ a2_ceiling (a2_log2 (4 / epsilon)) - 1 <= 9 / 2 * ln (1 / epsilon).
Proof.
  intros He. pose proof ln_2_between. assert (2 <= 1 / epsilon) by (apply quotient_at_least; lra).
  assert (ln 2 <= ln (1 / epsilon)) by (apply ln_le; lra). split; [lra |].
  eapply Rle_trans; [apply ceiling_below |]. apply quotient_at_most; [lra |].
  replace (4 / epsilon) with (2 ^ 2 * (1 / epsilon)) by lra. rewrite ln_times_power by lra.
  simpl INR. nra.
Qed.

Lemma explicit_constant d epsilon delta nu theta :
  (1 <= d)%nat -> 0 < epsilon <= 1 / 2 -> 0 < delta < 1 -> 0 <= nu ->
  epsilon <= theta * (nu + epsilon) <= 1 ->
  exists E, printed_G d epsilon delta (2 ^ E) <= epsilon / (16 * theta * (nu + epsilon)) /\
  2 * 2 ^ E * (a2_ceiling (a2_log2 (4 / epsilon)) - 1)
  <= 400000 * theta ^ 2 * (nu ^ 2 / epsilon ^ 2 + 1)
     * (INR d * ln (1 / epsilon) + ln (1 / delta)) * ln (1 / epsilon).
Proof.
  intros Hd He Hdelta Hnu [Low Cap]. assert (Ht : 0 < theta) by nra.
  set (g := epsilon / (16 * theta * (nu + epsilon))).
  destruct (sample_for_target d epsilon delta Hd ltac:(lra) Hdelta g) as (E & Small & Size);
    [lra | |].
  { split; [apply quotient_at_least | apply quotient_at_most]; nra. }
  exists E. split; [easy |]. destruct (phases_below epsilon He) as [Hx Phases].
  set (W := _ + ln (1 / delta)) in *. set (q := nu / epsilon).
  replace (nu ^ 2 / epsilon ^ 2) with (q ^ 2) by (unfold q; field; lra).
  assert (HM : 0 < 2 ^ E) by (apply pow_lt; lra).
  assert (HW : 0 <= W) by (pose proof (Rle_0_sqr g); unfold Rsqr in *; nra).
  assert (M1 : 2 ^ E <= (16 * theta * (q + 1)) ^ 2 * (256 / 3 * W)).
  { eapply Rle_trans; [| apply Rmult_le_compat_l; [apply pow2_ge_0 | exact Size]].
    right. unfold g, q. field. lra. }
  clearbody W q. clear Size Small Low Cap g.
  assert (T : 0 <= theta ^ 2 * W) by (apply Rmult_le_pos; [apply pow2_ge_0 | easy]).
  pose proof (Rmult_le_pos _ _ T (pow2_ge_0 (q - 1))).
  assert (M2 : 9 * 2 ^ E <= 400000 * theta ^ 2 * (q ^ 2 + 1) * W) by lra.
  eapply Rle_trans; [apply Rmult_le_compat_l; [lra | exact Phases] |].
  apply (Rmult_le_compat_r _ _ _ (Rlt_le _ _ Hx)) in M2. lra.
Qed.

(** * The paper's inputs are sound, by Lemma 2 *)

Section Printed.
Context {X : Type} (C : concept_class X) (D : space (X * bool)) (d : nat) (epsilon delta : R).
Hypothesis setting : general_setting C D d epsilon delta.
Notation P := (printed_a2 C D d epsilon delta).
Notation nu := (noise_rate C D).

Lemma printed_sound : sound P.
Proof.
  destruct setting as (HM & Separable & Hd & VC & He & Hdelta). split.
  - split; try easy; simpl; [now apply G_positive |]. unfold printed_G.
    destruct (Nat.ltb_spec 0 d); [lra | lia].
  - destruct (halting_sample d epsilon delta Hd He Hdelta) as (E & HE & Small & Short).
    exists E. repeat split; try easy. cbn [printed_a2 the_n_hat the_epsilon]. intros k Hk.
    rewrite n_hat_factors by easy. pose proof (pos_INR k). pose proof (pos_INR (S E)). nra.
  - intros D' m HM' Hm. simpl in *. pose proof (share_between d epsilon delta Hd He Hdelta).
    unfold printed_G. destruct (Nat.ltb_spec m d).
    + rewrite sample_chance_never; [lra | apply HM' |]. intros.
      apply never_beyond_one; [easy | lra].
    + rewrite <- (Rmult_1_l (vc_radius _ _ _)). apply separable_classes_converge; [| easy].
      do 3 (split; [easy |]). lra.
  - pose proof (n_hat_between d epsilon delta Hd He Hdelta). simpl. lra.
Qed.

Lemma printed_labels theta E s :
  epsilon <= theta * (nu + epsilon) -> bounds_rates C D (nu + epsilon) theta ->
  printed_G d epsilon delta (2 ^ E) <= epsilon / (16 * theta * (nu + epsilon)) -> faithful P s ->
  INR (requests s) <= 2 * 2 ^ E * (a2_ceiling (a2_log2 (4 / epsilon)) - 1).
Proof.
  destruct setting as (HM & Separable & _ & _ & He & _). intros Low Bounds Small.
  pose proof (noise_rate_nonneg C D HM (separable_inhabited C Separable)).
  apply (labels_are_few P printed_sound theta); try easy; [nra |].
  destruct E; [exfalso | lia]. assert (1 <= printed_G d epsilon delta (2 ^ 0)).
  { unfold printed_G. destruct Nat.ltb; [lra |].
    eapply Rle_trans; [| apply vc_radius_at_least]. simpl. lra. }
  enough (epsilon / (16 * theta * (nu + epsilon)) <= 1 / 16) by lra. apply quotient_at_most; lra.
Qed.

Lemma printed_lower_bound h r t : C h -> er D h = 0 -> epsilon <= r -> 1 < t ->
  t * r <= dispute_rate D (ball C D h r) -> probably P (has_asked_many d delta t).
Proof.
  intros Hh Noiseless Hr Large Ratio. apply (faithful_probably P printed_sound).
  apply (labels_are_many P printed_sound h r t); try easy. intros m.
  apply G_large; apply setting || easy.
Qed.
End Printed.

(** * The theorems *)

Theorem printed_is_correct : correct_general.
Proof.
  intros X C D d epsilon delta setting%printed_sound. split; [now apply sound_halts |].
  rewrite Rmult_1_l. apply (faithful_probably _ setting), (answer_is_good _ setting).
Qed.

Theorem printed_is_counted : label_bound_general.
Proof.
  intros X C D d epsilon delta theta power P nu setting Large Bounds Small.
  pose proof setting as (HM & Some%separable_inhabited & _ & _ & He & _).
  pose proof (printed_sound _ _ _ _ _ setting) as Sound.
  pose proof (noise_rate_nonneg C D HM Some).
  apply (faithful_probably P Sound). intros s F Stop. split; [now apply (answer_is_good P Sound) |].
  apply (printed_labels C D d epsilon delta setting theta); [nra | exact Bounds | easy | easy].
Qed.

(** The coefficient is at most 1/r0, so theta r0 <= 1. Below epsilon, A² asks for nothing. *)
Theorem printed_is_frugal : theorem_2_general_with 2.
Proof.
  intros X C D d epsilon delta theta P nu setting Half Coefficient.
  pose proof setting as (HM & Some%separable_inhabited & Hd & _ & He & Hdelta).
  pose proof (printed_sound _ _ _ _ _ setting) as Sound.
  assert (Hnu : 0 <= nu) by now apply noise_rate_nonneg.
  apply coefficient_is_bound in Coefficient as (Bounds & _ & Cap); [| apply HM | easy | lra].
  apply (faithful_probably P Sound). intros s F Stop. split; [now apply (answer_is_good P Sound) |].
  destruct (Rle_lt_dec epsilon (theta * (nu + epsilon))) as [Low | Small].
  - destruct (explicit_constant d epsilon delta nu theta) as (E & Large & Below); try easy.
    eapply Rle_trans; [| exact Below]. now apply (printed_labels C D d epsilon delta setting theta).
  - rewrite (no_labels P Sound theta s) by easy. destruct (phases_below epsilon) as [Hx _]; [lra |].
    destruct (basic_logarithms d epsilon delta Hd He Hdelta) as (D1 & _ & D2 & _).
    assert (0 <= nu ^ 2 / epsilon ^ 2) by (apply quotient_at_least; nra).
    do 3 (apply Rmult_le_pos; [| nra]). nra.
Qed.

Theorem printed_is_dear : theorem_3_general.
Proof.
  split.
  - intros X C D d epsilon delta h r t setting Hh Noiseless Hr%Rge_le Ratio%Rge_le Large.
    now apply (printed_lower_bound C D d epsilon delta setting h r).
  - intros X C D d epsilon delta theta t (HM & Separable & Hd & VC & He & Hdelta) Coefficient Ht.
    apply coefficient_iff in Coefficient as [Below _];
      [| apply HM | now apply separable_inhabited | easy].
    assert (exists h r, C h /\ r > epsilon /\ t * r < dispute_rate D (ball C D h r))
      as (h & r & Hh & Hr & Wide).
    { apply NNPP. intros None. enough (theta <= t) by lra. apply Below; [lra |].
      intros h r Hh Hr. apply Rnot_lt_le. intros Wide. apply None. now exists h, r. }
    exists h. split; [easy |]. pose proof (labelled_by_class C D HM h Hh) as HM'.
    assert (Right : er (labelled_by h (marginal_of D)) h = 0)
      by apply oracle_is_right, image_space, HM.
    split; [now apply noise_rate_zero with h |].
    apply printed_lower_bound with h r; try easy; [lra | left; exact Wide].
Qed.
