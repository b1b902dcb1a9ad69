(* The distance of two half-spaces is their angle over pi, and a ball of them disputes a band. *)

From Coq Require Import Arith Lia Lra Reals.
From Labelproof Require Import Spec.Geometry Spec.Sphere.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Geometry.Coefficients.
From Labelproof Require Import Proofs.Sphere.Vectors Proofs.Sphere.Means Proofs.Sphere.Wedge.
Local Open Scope R_scope.

Lemma acos_le_iff c a : -1 <= c <= 1 -> 0 <= a <= PI -> (acos c <= a <-> cos a <= c).
Proof.
  intros Hc Ha. pose proof (acos_bound c). rewrite <- (cos_acos c Hc) at 2.
  split; [apply cos_decr_1|apply cos_decr_0]; lra.
Qed.

(* Normals at most the angle a apart disagree only within sin a of the equator. *)
Lemma differ_in_band d w v x a : on_sphere d w -> on_sphere d v -> on_sphere d x ->
  0 <= a <= PI / 2 -> cos a <= dot d w v -> halfspace d v x <> halfspace d w x ->
  Rabs (dot d w x) <= sin a.
Proof.
  intros Hw Hv Hx Ha Hnear Hdiffer%positive_on_differ.
  assert (0 <= cos a) by (apply cos_ge_0; lra). assert (Hs : 0 <= sin a) by (apply sin_ge_0; lra).
  pose proof (cauchy_schwarz d (combination 1 w (- dot d w v) v) x Hx) as Hcs.
  rewrite !dot_combination_l, !dot_combination_r, Hw, Hv, (dot_comm d v w) in Hcs.
  set (c := dot d w v) in *. set (p := dot d w x) in *. set (q := dot d v x) in *.
  assert (0 <= c * - (p * q)) by (apply Rmult_le_pos; [lra|clear - Hdiffer; destruct Hdiffer; nra]).
  assert (cos a * cos a <= c * c) by (apply Rmult_le_compat; lra).
  pose proof (Rle_0_sqr (c * q)). pose proof (cos_sin_square a). unfold Rsqr in *.
  assert (Hp : p * p <= sin a * sin a) by lra. clear - Hp Hs. by_order; nra.
Qed.

(* Turn w through the angle a, in its plane with x, until x changes sides. *)
Lemma band_differs d w x a : on_sphere d w -> on_sphere d x -> 0 <= a <= PI / 2 ->
  Rabs (dot d w x) < sin a ->
  exists v, on_sphere d v /\ dot d w v = cos a /\ halfspace d v x <> halfspace d w x.
Proof.
  intros Hw Hx Ha Hband%Rabs_def2. assert (Hc : 0 <= cos a) by (apply cos_ge_0; lra).
  pose proof (cos_sin_square a) as Hcs. remember (dot d w x) as p eqn:Hp.
  assert (Hpp : p * p < sin a * sin a) by nra. pose proof (sqrt_pos (1 - p * p)) as Hq0.
  assert (Hqq : sqrt (1 - p * p) * sqrt (1 - p * p) = 1 - p * p) by (apply sqrt_sqrt; nra).
  set (q := sqrt (1 - p * p)) in *. assert (Hq : cos a < q) by (clear - Hc Hcs Hpp Hq0 Hqq; nra).
  assert (turned : forall s, s * s = sin a * sin a ->
    exists v, on_sphere d v /\ dot d w v = cos a /\ dot d v x = cos a * p + s * q).
  { intros s Hs. assert (Hk : s = s / q * q) by (field; lra). set (k := s / q) in *.
    exists (combination (cos a - k * p) w k x). unfold on_sphere.
    rewrite !dot_combination_l, !dot_combination_r, Hw, Hx, (dot_comm d x w), <- Hp. repeat split.
    - transitivity (cos a * cos a + k * k * (1 - p * p)); [ring|]. rewrite <- Hqq.
      rewrite Hk in Hs. lra.
    - ring.
    - rewrite Hk, (Rmult_assoc k), Hqq. ring. }
  destruct (turned (if Rle_dec 0 p then - sin a else sin a)) as (v & Hv & Hwv & Hvx).
  { destruct (Rle_dec 0 p); ring. }
  exists v. repeat split; auto. apply positive_on_differ. rewrite <- Hp, Hvx. clear - Hband Hc Hq.
  destruct (Rle_dec 0 p); [right|left]; split; nra.
Qed.

Section Halfspaces.
Context {d : nat} {D : (point -> Prop) -> R} (Hd : (3 <= d)%nat) (HD : uniform_on_sphere d D).

Lemma halfspace_distance w v : on_sphere d w -> on_sphere d v ->
  D (fun x => halfspace d v x <> halfspace d w x) = acos (dot d w v) / PI.
Proof.
  intros Hw Hv. destruct (uniform_between d D HD) as (E & HE & Hmass).
  destruct (rotation_to_plane d w v Hd Hw Hv) as (T & HT & Hplane).
  pose proof (acos_bound (dot d w v)) as Ha. set (a := acos (dot d w v)) in *. pose proof PI_RGT_0.
  destruct (Hmass (fun x => halfspace d v x <> halfspace d w x)) as [Hinner Houter].
  apply Rle_antisym.
  - apply (Rle_trans _ _ _ Houter).
    eapply Rle_trans; [|apply (outer_double_wedge HE ltac:(lia) 0 a Ha)].
    apply (outer_rotation HE T _ _ HT). intros x _ Hx%positive_on_differ. destruct (Hplane x).
    unfold wedge. rewrite Rplus_0_l. lra.
  - eapply Rle_trans; [|exact Hinner].
    replace (a / PI) with (1 - (PI - a) / PI) by (field; lra).
    apply Rplus_le_compat_l, Ropp_le_contravar.
    eapply Rle_trans; [|apply (outer_double_wedge HE ltac:(lia) a (PI - a)); lra].
    apply (outer_rotation HE T _ _ HT). intros x _ Hx. destruct (Hplane x).
    unfold halfspace in Hx. rewrite positive_on_differ in Hx. unfold wedge.
    replace (a + (PI - a)) with (0 + PI) by ring. rewrite height_opposite. lra.
Qed.

Lemma ball_iff w v r : on_sphere d w -> on_sphere d v ->
  concept_ball (halfspaces d) D (halfspace d w) r (halfspace d v) <-> acos (dot d w v) <= PI * r.
Proof.
  intros Hw Hv. unfold concept_ball.
  rewrite halfspace_distance, div_le_iff by (assumption || apply PI_RGT_0).
  split; [tauto|]. split; [now exists v|assumption].
Qed.

Lemma disputed_in_band w r x : on_sphere d w -> on_sphere d x -> 0 <= r <= 1/2 ->
  disputed_by (concept_ball (halfspaces d) D (halfspace d w) r) x ->
  Rabs (dot d w x) <= sin (PI * r).
Proof.
  intros Hw Hx Hr (g & Hg & Hdiffer)%(disputed_differs _ (halfspace d w)).
  pose proof Hg as [(v & Hv & ->) _]. pose proof PI_RGT_0. assert (0 <= PI * r <= PI / 2) by nra.
  apply (differ_in_band d w v); auto. apply acos_le_iff; [now apply dot_bound|lra|].
  now apply ball_iff.
Qed.

Lemma band_disputed w r a x : on_sphere d w -> on_sphere d x -> 0 <= a <= PI / 2 -> a <= PI * r ->
  Rabs (dot d w x) < sin a -> disputed_by (concept_ball (halfspaces d) D (halfspace d w) r) x.
Proof.
  intros Hw Hx Ha Hr Hband. destruct (band_differs d w x a) as (v & Hv & Hwv & Hdiffer); auto.
  exists (halfspace d v), (halfspace d w).
  rewrite !ball_iff, Hwv, Hw, acos_1, acos_cos by (auto; lra).
  repeat split; auto. lra.
Qed.

End Halfspaces.
