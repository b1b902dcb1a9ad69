(* The mass of a wedge between two hyperplanes. Hyperplanes have no mass, so it is additive in the
   angle, and hence proportional to it. *)

From Coq Require Import Arith Lia Lra Reals.
From Labelproof Require Import Spec.Geometry Spec.Sphere Proofs.Geometry.Limits.
From Labelproof Require Import Proofs.Sphere.Vectors Proofs.Sphere.Lipschitz Proofs.Sphere.Means.
From Labelproof Require Import Proofs.Sphere.Band.
Local Open Scope R_scope.

Lemma additive_le_linear (V : R -> R) T k : 0 < T -> (forall a, 0 <= V a) -> V T <= k * T ->
  (forall a b, 0 <= a -> 0 <= b -> a + b <= T -> V (a + b) = V a + V b) ->
  forall a, 0 <= a <= T -> V a <= k * a.
Proof.
  intros HT Hpos Hwhole Hadd a Ha. assert (Hk : 0 <= k) by (specialize (Hpos T); nra).
  assert (part : forall n, 0 < T * spacing n <= T) by (intros n; pose proof (spacing_pos n); nra).
  assert (halves : forall n, V (T * spacing n) <= k * (T * spacing n)).
  { induction n as [|n IH]; simpl; [now rewrite Rmult_1_r|]. specialize (part n).
    replace (T * spacing n) with (T * (spacing n / 2) + T * (spacing n / 2)) in IH by lra.
    rewrite Hadd in IH; lra. }
  assert (steps : forall n m b, 0 <= b <= T -> b <= INR m * (T * spacing n) ->
    V b <= k * (b + T * spacing n)).
  { intros n. specialize (part n). specialize (halves n). set (g := T * spacing n) in *.
    assert (short : forall b, 0 <= b <= g -> V b <= k * (b + g)).
    { intros b Hb. replace g with (b + (g - b)) in halves by ring. rewrite Hadd in halves by lra.
      specialize (Hpos (g - b)). nra. }
    induction m as [|m IH]; intros b Hb Hm; [simpl in Hm; apply short; lra|].
    destruct (Rle_dec b g); [apply short; lra|]. rewrite S_INR in Hm. specialize (IH (b - g)).
    replace b with (b - g + g) at 1 by ring. rewrite Hadd; lra. }
  replace (k * a) with (k * (a + T * 0)) by ring.
  apply (@Rle_cv_lim (fun _ => V a) (fun n => k * (a + T * spacing n))).
  - intros n. destruct (nat_above (a / (T * spacing n))) as [m Hm].
    apply (steps n m a Ha). rewrite Rmult_comm. apply div_le_iff; [apply part|lra].
  - apply cv_const.
  - repeat (apply cv_const || apply CV_mult || apply CV_plus). apply spacing_cv.
Qed.

Definition wedge (a b : R) (x : point) : Prop := height a x <= 0 <= height b x.

Section Wedge.
Context {d : nat} {E : (point -> R) -> R} (HE : uniform_mean d E) (Hd : (2 <= d)%nat).

Lemma outer_slab a s : 0 <= s -> outer d E (fun x => Rabs (height a x) <= s) <= sqrt (INR d) * s.
Proof.
  intros Hs. eapply Rle_trans; [|exact (outer_band HE Hd s Hs)].
  apply (outer_rotation HE (turn 0 1 (- a))); [apply rotation_turn; lia|]. intros x _.
  now rewrite <- height_0, height_turn, Rplus_0_l.
Qed.

(* Two parts of C on either side of a hyperplane have masses that add. *)
Lemma outer_sides a (A B C : point -> Prop) :
  (forall x, A x -> C x /\ height a x <= 0) -> (forall x, B x -> C x /\ 0 <= height a x) ->
  outer d E A + outer d E B <= outer d E C.
Proof.
  intros HA HB. apply (le_of_small_excess _ _ (sqrt (INR d))). intros e He.
  set (far := fun x => B x /\ e <= height a x).
  assert (outer d E A + outer d E far <= outer d E C).
  { apply (outer_apart HE _ _ _ (height a) e); [unfold height; lipschitz|lra|exact HA|].
    intros x [[In _]%HB Hfar]. auto. }
  assert (outer d E B <= outer d E far + outer d E (fun x => Rabs (height a x) <= e)).
  { apply (outer_union HE). intros x _ In. destruct (HB x In).
    destruct (Rle_dec e (height a x)); [now left|right; by_order]. }
  pose proof (outer_slab a e). lra.
Qed.

Lemma outer_wedge_shift a b : outer d E (wedge a (a + b)) = outer d E (wedge 0 b).
Proof.
  apply Rle_antisym;
    [apply (outer_rotation HE (turn 0 1 (- a)))|apply (outer_rotation HE (turn 0 1 (- - a)))];
    try (apply rotation_turn; lia); intros x _; unfold wedge; rewrite !height_turn.
  - now rewrite Rplus_0_l, (Rplus_comm b).
  - replace (a + b + - a) with b by ring. now rewrite Rplus_opp_r.
Qed.

Lemma outer_wedge_0 : outer d E (wedge 0 0) = 0.
Proof.
  apply Rle_antisym; [|apply (outer_bound HE)]. pose proof (outer_slab 0 0 (Rle_refl 0)) as H.
  rewrite Rmult_0_r in H. eapply Rle_trans; [|exact H].
  apply (outer_mono HE). unfold wedge. intros x _. by_order.
Qed.

Lemma outer_wedge_plus a b : 0 <= a -> 0 <= b -> a + b <= PI ->
  outer d E (wedge 0 (a + b)) = outer d E (wedge 0 a) + outer d E (wedge 0 b).
Proof.
  intros [Ha| <-]; [|rewrite outer_wedge_0, !Rplus_0_l; reflexivity].
  intros [Hb| <-]; [|rewrite outer_wedge_0, !Rplus_0_r; reflexivity].
  intros Hab. rewrite <- (outer_wedge_shift a b). apply Rle_antisym.
  - apply (outer_union HE). unfold wedge. intros. lra.
  - assert (between : forall x,
      sin (a + b) * height a x = sin b * height 0 x + sin a * height (a + b) x).
    { intros x. rewrite height_0, <- (Rmult_1_r (sin b)), <- (cos_sin_square a).
      unfold height. rewrite sin_plus, cos_plus. ring. }
    assert (0 < sin a) by (apply sin_gt_0; lra). assert (0 < sin b) by (apply sin_gt_0; lra).
    assert (0 <= sin (a + b)) by (apply sin_ge_0; lra). rewrite Rplus_comm.
    apply (outer_sides a); unfold wedge; intros x Hx; specialize (between x); repeat split; nra.
Qed.

Lemma outer_wedge a b : 0 <= b <= PI -> outer d E (wedge a (a + b)) <= b / (2 * PI).
Proof.
  intros Hb. pose proof PI_RGT_0. rewrite outer_wedge_shift. unfold Rdiv. rewrite Rmult_comm.
  apply (additive_le_linear (fun b => outer d E (wedge 0 b)) PI); auto using outer_wedge_plus.
  { intros. apply (outer_bound HE). }
  replace (/ (2 * PI) * PI) with (1 / 2) by (field; lra).
  assert (both : outer d E (wedge 0 PI) + outer d E (wedge (0 + PI) (0 + PI + PI))
    <= outer d E (fun _ => True)).
  { apply (outer_sides 0); unfold wedge; intros x; rewrite ?height_opposite; split; trivial; lra. }
  rewrite outer_wedge_shift in both. pose proof (outer_bound HE (fun _ => True)). lra.
Qed.

(* Where the half-spaces at the angles a and a + b disagree, with both edges. *)
Lemma outer_double_wedge a b : 0 <= b <= PI ->
  outer d E (fun x => wedge a (a + b) x \/ wedge (a + b) a x) <= b / PI.
Proof.
  intros Hb. pose proof PI_RGT_0.
  replace (b / PI) with (b / (2 * PI) + b / (2 * PI)) by (field; lra).
  eapply Rle_trans; [|apply Rplus_le_compat; [apply (outer_wedge a)|apply (outer_wedge (a + PI))]];
    try exact Hb.
  apply (outer_union HE). intros x _. unfold wedge.
  replace (a + PI + b) with (a + b + PI) by ring. rewrite !height_opposite. lra.
Qed.

End Wedge.
