(* Theorem 1 of Hanneke (2007), from the two bounds on the mass of a band. *)

From Coq Require Import Arith Lia Lra Reals.
From Labelproof Require Import Spec.Geometry Spec.Sphere.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Geometry.Coefficients.
From Labelproof Require Import Proofs.Sphere.Vectors Proofs.Sphere.Means Proofs.Sphere.Band.
From Labelproof Require Import Proofs.Sphere.Halfspaces Proofs.Sphere.Existence.
Local Open Scope R_scope.

Theorem sphere_band_proof : sphere_band.
Proof.
  intros d D w Hd HD Hw. split; [intros; now apply halfspace_distance|]. intros r x Hr Hx.
  pose proof PI_RGT_0. split; [apply band_disputed|apply disputed_in_band]; auto; nra.
Qed.

Lemma sin_ge_cubic a : 0 <= a <= 2 -> a - a * a * a / 6 <= sin a.
Proof.
  intros Ha. pose proof PI2_1. destruct (sin_bound a 0) as [Hlow _]; [lra..|].
  unfold sin_approx, sin_term in Hlow. simpl in Hlow. lra.
Qed.

Lemma root_dimension d : (3 <= d)%nat ->
  sqrt (INR d) * sqrt (INR d) = INR d /\ 3 <= INR d /\ 3/2 <= sqrt (INR d).
Proof.
  intros Hd%le_INR. simpl in Hd. pose proof (sqrt_sqrt _ (pos_INR d)).
  pose proof (sqrt_pos (INR d)).
  repeat split; nra.
Qed.

Lemma sphere_mass_le_1 d D A : uniform_on_sphere d D -> D A <= 1.
Proof.
  intros (E & HE & Hmass)%uniform_between. specialize (Hmass A). pose proof (outer_bound HE A). lra.
Qed.

Section Rate.
Context {d : nat} {D : (point -> Prop) -> R} {Delta : R -> R} (Hd : (3 <= d)%nat).
Context (HD : uniform_on_sphere d D) (HDelta : is_disagreement_rate (halfspaces d) D Delta).

Lemma sphere_rate_le_1 r : 0 < r -> Delta r <= 1.
Proof. intros Hr. apply (rate_le _ _ _ _ _ HDelta Hr). intros. now apply (sphere_mass_le_1 d). Qed.

Lemma sphere_rate_le_linear r : 0 < r -> Delta r <= PI * sqrt (INR d) * r.
Proof.
  intros Hr. pose proof PI2_1. destruct (root_dimension d Hd) as (_ & _ & Hq).
  destruct (Rle_dec r (1/2)) as [Hsmall|Hlarge].
  2: { assert (2 <= PI * sqrt (INR d)) by nra. pose proof (sphere_rate_le_1 r Hr). nra. }
  apply (rate_le _ _ _ _ _ HDelta Hr). intros h (w & Hw & ->).
  destruct (uniform_between d D HD) as (E & HE & Hmass). apply (Rle_trans _ _ _ (proj2 (Hmass _))).
  destruct (rotation_to_pole d w ltac:(lia) Hw) as (T & HT & Hpole).
  assert (Ha : 0 < PI * r) by nra.
  replace (PI * sqrt (INR d) * r) with (sqrt (INR d) * (PI * r)) by ring.
  eapply Rle_trans; [|apply (outer_band HE); lia || lra].
  apply (outer_rotation HE T _ _ HT). intros x Hx Hdisputed. rewrite <- Hpole.
  apply (disputed_in_band Hd HD) in Hdisputed; auto; [|lra]. pose proof (sin_lt_x _ Ha). lra.
Qed.

Lemma sphere_rate_ge a r : 0 < a <= PI / 2 -> a <= PI * r ->
  1 - 1 / (INR d * (sin a * sin a)) <= Delta r.
Proof.
  intros Ha Hr. pose proof (pole_on_sphere d ltac:(lia)) as Hpole.
  eapply Rle_trans; [|apply (le_rate _ _ _ r (halfspace d pole) HDelta); [nra|now exists pole]].
  destruct (uniform_between d D HD) as (E & HE & Hmass). eapply Rle_trans; [|apply Hmass].
  apply Rplus_le_compat_l, Ropp_le_contravar.
  eapply Rle_trans; [|apply (outer_caps HE); [lia|apply sin_gt_0; lra]].
  apply (outer_mono HE). intros x Hx Hagreed. apply Rnot_lt_le. intros Hband.
  apply Hagreed, (band_disputed Hd HD pole r a); auto; [lra|]. now rewrite dot_pole by lia.
Qed.

(* The angle 2/sqrt(d) has a sine of at least 7/9 of itself. *)
Lemma sphere_rate_ge_half r : 2 / (PI * sqrt (INR d)) <= r -> 1 / 2 <= Delta r.
Proof.
  intros Hr. pose proof PI2_3_2. destruct (root_dimension d Hd) as (Hqq & Hd3 & Hq).
  set (q := sqrt (INR d)) in *. set (a := 2 / q).
  assert (Hqa : q * a = 2) by (unfold a; field; lra).
  assert (Ha : 0 < a <= 4/3) by (clear - Hq Hqa; nra).
  assert (Hda : INR d * (a * a) = 4) by (rewrite <- Hqq; unfold a; field; lra).
  assert (Haa : a * a <= 4/3) by (clear - Hd3 Hda; nra).
  assert (Hsin : 7/9 * a <= sin a) by (pose proof (sin_ge_cubic a ltac:(lra)); nra).
  assert (Hsq : 7/9 * a * (7/9 * a) <= sin a * sin a) by (apply Rmult_le_compat; lra).
  apply (Rmult_le_compat_l _ _ _ (pos_INR d)) in Hsq.
  assert (1 / (INR d * (sin a * sin a)) <= 1 / 2) by (apply div_le_iff; lra).
  eapply Rle_trans; [|apply (sphere_rate_ge a)]; try lra.
  apply div_le_iff in Hr; [|apply Rmult_lt_0_compat; lra]. apply div_le_iff; lra.
Qed.

End Rate.

Theorem sphere_theorem_1_proof : sphere_theorem_1.
Proof.
  intros d D Delta r0 theta Hd HD Hr0 [HDelta Htheta]. pose proof PI_RGT_0.
  destruct (root_dimension d Hd) as (_ & _ & Hq).
  pose proof (sphere_rate_ge_half Hd HD HDelta) as half.
  pose proof (sphere_rate_le_linear Hd HD HDelta) as linear.
  assert (HK : 0 < PI * sqrt (INR d)) by nra. set (K := PI * sqrt (INR d)) in *. split.
  - destruct (Rle_dec r0 (2 / K)) as [Hnarrow|Hwide].
    + apply Rle_trans with (1 / 2 / (2 / K)).
      * replace (1 / 2 / (2 / K)) with (K / 4) by (field; lra). by_order.
      * apply (least_slope_ge Delta r0); auto; [lra|]. intros. apply half. lra.
    + apply Rle_trans with (1 / 2 / r0); [pose proof (Rinv_0_lt_compat r0 Hr0); by_order|].
      apply (least_slope_ge Delta r0); auto; [lra|]. intros. apply half. lra.
  - rewrite Rmult_1_l. apply Rmin_glb; apply Htheta.
    + split; [exact HK|]. intros r Hr. apply linear. lra.
    + exact (inverse_radius_is_slope Delta r0 Hr0 (sphere_rate_le_1 HD HDelta)).
Qed.

Theorem sphere_theorem_1_instance_proof : sphere_theorem_1_instance.
Proof.
  intros d Hd.
  split; [exists (outer d (sphere_mean d)); apply outer_uniform, sphere_mean_uniform; lia|].
  intros D r0 HD Hr0.
  destruct (rate_exists (halfspaces d) D (halfspace d pole)) as [Delta HDelta].
  { exists pole. split; [apply pole_on_sphere; lia|reflexivity]. }
  { intros A. now apply (sphere_mass_le_1 d). }
  destruct (least_slope_exists Delta r0 Hr0 (sphere_rate_le_1 HD HDelta)) as [theta Htheta].
  now exists Delta, theta.
Qed.

(* In dimension 5, at r0 = 1, Chebyshev's inequality gives theta >= 4/5. *)
Theorem sphere_theorem_1_control_refuted : ~ sphere_theorem_1_control.
Proof.
  intros control. assert (Hd : (3 <= 5)%nat) by lia. pose proof PI_RGT_0.
  destruct (sphere_theorem_1_instance_proof 5%nat Hd) as [[D HD] Hexists].
  destruct (Hexists D 1 HD Rlt_0_1) as (Delta & theta & Hboth).
  destruct (control 5%nat D Delta 1 theta Hd HD Rlt_0_1 Hboth) as [_ Hupper].
  destruct Hboth as [HDelta Htheta]. pose proof (Rmin_r (PI * sqrt (INR 5)) (1 / 1)).
  enough (4 / 5 / 1 <= theta) by lra. apply (least_slope_ge Delta 1); auto; try lra. intros r Hr.
  eapply Rle_trans; [|apply (sphere_rate_ge Hd HD HDelta (PI / 2)); nra].
  rewrite sin_PI2. simpl. right. field.
Qed.
