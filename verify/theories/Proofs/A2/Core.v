(** The deterministic core. On any run whose confidence bounds hold, the answer is good, the labels
    are few, and without noise they are also many. No chance is involved. *)
From Coq Require Import Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.A2 Spec.A2Theorems Spec.Measure Spec.Classes Spec.Figure1.
From Labelproof Require Import Proofs.Measure.Infimum Proofs.Measure.Errors.
From Labelproof Require Import Proofs.A2.Radius Proofs.A2.Disputes Proofs.A2.Runs.
Import ListNotations.
Local Open Scope R_scope.

Section Core.
Context {X : Type} (P : inputs X).
Notation C := (the_C P).
Notation D := (the_D P).
Notation epsilon := (the_epsilon P).
Notation Delta := (dispute_rate D).
Notation nu := (noise_rate C D).

(** Every concept's error in the region of disagreement lies between its LB and its UB. *)
Definition bounds_hold s :=
  0 < Delta (V_i s) -> forall h, C h ->
  LB P (S_i s) h <= er (within_dispute D (V_i s)) h <= UB P (S_i s) h.

Definition faithful := reached P bounds_hold.

Hypothesis setting : admissible P.
Let HM : measurable_class C D. Proof. apply setting. Qed.
Let HD : is_probability_space D. Proof. apply setting. Qed.
Let Separable : separable C. Proof. apply setting. Qed.
Let epsilon_range : 0 < epsilon < 1. Proof. apply setting. Qed.
Let nu_nonneg : 0 <= nu. Proof. now apply noise_rate_nonneg, separable_inhabited. Qed.
Let Inside s h (F : faithful s) : V_i s h -> C h := reached_inside P _ s h F.

Lemma faithful_bounds s : faithful s -> 0 < Delta (V_i s) -> forall h, V_i s h ->
  LB P (S_i s) h <= er (within_dispute D (V_i s)) h <= UB P (S_i s) h.
Proof.
  intros F Rate h Hh%(Inside s h F). pose proof (reached_cut P _ s F) as Cut.
  destruct F as [| s S _ _ _ Holds]; [| now apply Holds].
  cbn [step_0 S_i]. destruct (bounds_of_nothing P setting h) as [-> ->].
  apply (er_range C); [now apply region_class | easy].
Qed.

(** So the bounds of two survivors limit the difference of their true errors. *)
Lemma excess_within_bounds s h g : faithful s -> V_i s h -> V_i s g -> 0 < Delta (V_i s) ->
  er D h - er D g <= Delta (V_i s) * (UB P (S_i s) h - LB P (S_i s) g).
Proof.
  intros F Hh Hg Rate. rewrite (excess_inside C D HM Separable _ (reached_cut P _ s F)) by easy.
  pose proof (faithful_bounds s F Rate h Hh). pose proof (faithful_bounds s F Rate g Hg). nra.
Qed.

Lemma going_rate s : faithful s -> goes_on P s -> 0 < Delta (V_i s).
Proof. intros F Going. pose proof (goes_on_gt_epsilon P setting _ s F Going). lra. Qed.

(** There may be no best concept, but whatever is removed is worse than a survivor. *)
Lemma as_good_stays s g : faithful s -> C g -> exists b, V_i s b /\ er D b <= er D g.
Proof.
  intros F Hg. induction F as [| s S F (b & Hb & Eb) Going _ _]; [exists g; split; [easy | lra] |].
  rewrite after_V. destruct (classic (step_2 P s b)) as [Kept | Removed]; [eauto |].
  destruct (leader P (S_i s) (V_i s)) as (h & Hh & E & _); [eauto |]. exists h.
  unfold step_2 in *. rewrite E in *. split; [split; [easy | now apply bounds_ordered] |].
  pose proof (going_rate s F Going) as Rate. pose proof (excess_within_bounds s h b F Hh Hb Rate).
  assert (UB P (S_i s) h < LB P (S_i s) b) by (apply Rnot_le_lt; tauto). nra.
Qed.

Theorem answer_is_good s : faithful s -> ~ goes_on P s -> errs_at_most P (nu + epsilon) s.
Proof.
  intros F Stop%Rnot_gt_le h [Hh Eh]. enough (er D h - epsilon <= nu) by lra.
  apply infimum_greatest; [eauto |]. intros g Hg.
  destruct (as_good_stays s g F Hg) as (b & Hb & Eb).
  destruct (Rlt_dec 0 (Delta (V_i s))) as [Rate | Null].
  - rewrite <- Eh in Stop. pose proof (excess_within_bounds s h b F Hh Hb Rate).
    pose proof (least_LB_below P setting (S_i s) _ _ Hb). nra.
  - pose proof (er_below_rho C D HM h b (Inside s h F Hh) (Inside s b F Hb)).
    pose proof (rho_below_dispute D HD _ h b Hh Hb). lra.
Qed.

(** A survivor's error is within 4 G Delta of any other's, so it lies near a good concept. *)
Lemma survivors_near s : faithful s -> goes_on P s ->
  exists b, C b /\ forall h, step_2 P s h ->
  ball C D b (2 * (nu + epsilon) + 4 * (Delta (V_i s) * the_G P (length (S_i s)))) h.
Proof.
  intros F Going. destruct (infimum_approached (er D) C (nu + epsilon)) as (g & Hg & Good);
    [now apply separable_inhabited | unfold noise_rate; lra |].
  destruct (as_good_stays s g F Hg) as (b & Hb & Eb). exists b. split; [eauto |].
  intros h [Hh Kept]. split; [eauto |]. pose proof (going_rate s F Going) as Rate.
  assert (UB P (S_i s) h - LB P (S_i s) b <= 4 * the_G P (length (S_i s))).
  { pose proof (least_UB_below P setting (S_i s) _ _ Hb).
    pose proof (bounds_ordered P setting (S_i s) h).
    pose proof (bounds_ordered P setting (S_i s) b). lra. }
  pose proof (excess_within_bounds s h b F Hh Hb Rate).
  pose proof (rho_below_ers C D HM h b (Inside s h F Hh) (Inside s b F Hb)). nra.
Qed.

(** With G <= epsilon/(16 theta r0), the loop goes on only if Delta > 8 theta r0. Then the
    survivors lie within 2 r0 + Delta/(4 theta) of one concept, and Delta more than halves. *)
Lemma large_sample_halves theta s :
  0 < theta -> bounds_rates C D (nu + epsilon) theta -> faithful s -> goes_on P s ->
  the_G P (length (S_i s)) * (16 * theta * (nu + epsilon)) <= epsilon -> halves P s.
Proof.
  intros Ht Bounds F Going Small. destruct (survivors_near s F Going) as (b & Hb & Near).
  destruct (goes_on_gt_epsilon P setting _ s F Going) as [Rate Wide].
  destruct (reached_phase P setting _ _ F) as [Anchor _].
  pose proof (G_above_zero P setting (length (S_i s))) as HG.
  apply (dispute_mono D HD) in Near.
  set (G := the_G P _) in *. set (rate := Delta (V_i s)) in *. set (r0 := nu + epsilon) in *.
  assert (Hr : epsilon <= r0) by (unfold r0; lra).
  assert (Large : 8 * (theta * r0) < rate) by (apply Rmult_lt_reg_l with G; lra).
  assert (Fine : 16 * (theta * G) <= 1) by (apply Rmult_le_reg_l with r0; lra).
  assert (0 < rate * G) by (apply Rmult_lt_0_compat; lra).
  specialize (Bounds b (2 * r0 + 4 * (rate * G)) Hb).
  apply (Rmult_le_compat_l rate) in Fine; unfold halves; lra.
Qed.

Theorem labels_are_few theta E s :
  0 < theta -> bounds_rates C D (nu + epsilon) theta -> (1 <= E)%nat ->
  the_G P (2 ^ E) <= epsilon / (16 * theta * (nu + epsilon)) -> faithful s ->
  INR (requests s) <= 2 * 2 ^ E * (a2_ceiling (a2_log2 (4 / epsilon)) - 1).
Proof.
  intros Ht Bounds HE Small F.
  assert (Small' : the_G P (2 ^ E) * (16 * theta * (nu + epsilon)) <= epsilon).
  { eapply Rle_trans; [apply Rmult_le_compat_r; [nra | exact Small] |]. right. field. lra. }
  destruct (counts P setting bounds_hold E HE) with (s := s) as [_ L]; [| easy |].
  - intros t Ft Going Size. apply (large_sample_halves theta); rewrite ?Size; auto.
  - apply le_INR in L. rewrite !mult_INR, INR_power_of_two in L. change (INR 2) with 2 in L.
    pose proof (ceiling_above _ _ (few_phases P setting _ _ F)). pose proof (pow_lt 2 E). nra.
Qed.

(** If theta r0 < epsilon, then theta < 1. No two concepts are then more than r0 apart, so one ball
    holds them all, Delta(C) <= epsilon, and the loop is never entered. *)
Lemma no_labels theta s :
  theta * (nu + epsilon) < epsilon -> bounds_rates C D (nu + epsilon) theta -> faithful s ->
  requests s = 0%nat.
Proof.
  intros Small Bounds F. destruct F as [| s S F Going _ _]; [easy | exfalso].
  destruct (goes_on_gt_epsilon P setting _ s F Going) as [Rate _].
  destruct (separable_inhabited C Separable) as [b Hb].
  set (r0 := nu + epsilon) in *. assert (R0 : epsilon <= r0) by (unfold r0; lra).
  assert (Ht : theta < 1) by nra. set (r := r0 + (epsilon - theta * r0)).
  assert (All : forall h, V_i s h -> ball C D b r h).
  { intros h Hh%(Inside s h F). split; [easy |]. apply Rnot_lt_le. intros Far.
    assert (Beyond : rho D h b > r0) by (unfold r in Far; lra). specialize (Bounds b _ Hb Beyond).
    enough (rho D h b <= Delta (ball C D b (rho D h b))) by nra.
    apply rho_below_dispute; [easy | split; [easy | lra] | apply ball_centre; auto; lra]. }
  apply (dispute_mono D HD) in All. specialize (Bounds b r Hb).
  assert (r > r0 /\ theta * r <= epsilon) by (unfold r; split; nra). lra.
Qed.

Section Noiseless.
Variables (h : X -> bool) (r t price : R).
Hypothesis (concept : C h) (noiseless : er D h = 0).
Hypothesis (radius : epsilon <= r) (large : 1 < t) (ratio : t * r <= Delta (ball C D h r)).
Hypothesis dear : forall m, the_G P m <= 1 / t -> price <= INR m.

Let paid (s : variables X) := price <= INR (requests s).

(** A least UB of at most 1/t needs G <= 1/t, and so a large sample. *)
Lemma small_UB_is_paid s : faithful s -> t * infimum (UB P (S_i s)) (V_i s) <= 1 -> paid s.
Proof.
  intros F. destruct (leader P (S_i s) _ (reached_inhabited P setting _ _ F)) as (g & _ & -> & _).
  intros H. apply Rle_trans with (INR (length (S_i s))).
  - apply dear, quotient_at_least; [lra |].
    pose proof (er_on_range (S_i s) g). revert H. unfold UB. apply Rmin_case; nra.
  - apply le_INR. destruct F; simpl; lia.
Qed.

(** While the ball survives, each of its concepts has an LB of at most rho/Delta. *)
Lemma ball_LB s g : faithful s -> (forall f, ball C D h r f -> V_i s f) -> ball C D h r g ->
  t * r * LB P (S_i s) g <= rho D g h.
Proof.
  intros F I Hg. pose proof (dispute_mono D HD _ _ I). assert (Rate : 0 < Delta (V_i s)) by nra.
  pose proof (faithful_bounds s F Rate g (I g Hg)). destruct Hg as [Hg _].
  pose proof (er_below_rho C D HM g h Hg concept). pose proof (bounds_ordered P setting (S_i s) g).
  pose proof (er_inside_below C D HM Separable _ (reached_cut P _ s F) Rate g Hg).
  apply Rle_trans with (Delta (V_i s) * er (within_dispute D (V_i s)) g); [| lra].
  apply Rmult_le_compat; nra.
Qed.

Lemma ball_stays_or_paid s : faithful s -> (forall f, ball C D h r f -> V_i s f) \/ paid s.
Proof.
  induction 1 as [| s S F IH _ _ _]; [left; now intros f [] |].
  assert (More : paid s -> paid (after P s S)).
  { unfold paid. rewrite after_requests, plus_INR. pose proof (pos_INR (length S)). lra. }
  destruct IH as [I | Paid]; [| auto].
  destruct (Rle_dec (t * infimum (UB P (S_i s)) (V_i s)) 1) as [Small | Big].
  - right. now apply More, small_UB_is_paid.
  - left. intros g Hg. rewrite after_V. split; [auto |].
    pose proof (ball_LB s g F I Hg). destruct Hg as [_ Hg].
    assert (t * LB P (S_i s) g <= 1) by (apply Rmult_le_reg_l with r; lra).
    apply Rmult_le_reg_l with t; lra.
Qed.

Theorem labels_are_many s : faithful s -> ~ goes_on P s -> INR (requests s) >= price.
Proof.
  intros F Stop%Rnot_gt_le. apply Rle_ge. destruct (ball_stays_or_paid s F) as [I | Paid]; [| easy].
  apply small_UB_is_paid; [easy |]. assert (Hh : ball C D h r h) by (apply ball_centre; auto; lra).
  pose proof (ball_LB s h F I Hh) as L. rewrite rho_refl in L by easy.
  pose proof (least_LB_below P setting (S_i s) _ _ (I h Hh)). pose proof (dispute_mono D HD _ _ I).
  assert (0 < t * r) by nra. assert (infimum (LB P (S_i s)) (V_i s) <= 0) by nra.
  set (U := infimum (UB P (S_i s)) (V_i s)) in *.
  destruct (Rle_dec U 0); [nra |]. apply Rmult_le_reg_l with r; [lra |].
  enough (t * r * U <= epsilon) by lra.
  eapply Rle_trans; [| exact Stop]. apply Rmult_le_compat; lra.
Qed.
End Noiseless.
End Core.
