(* The disagreement coefficients of thresholds, intervals and rectangles. *)

From Coq Require Import Arith Lia List Lra Reals.
From Labelproof Require Import Spec.Geometry Spec.Cube.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Geometry.Coefficients.
From Labelproof Require Import Proofs.Cube.Boxes Proofs.Cube.Masses Proofs.Cube.Existence.
Import ListNotations.
Local Open Scope R_scope.

Lemma coefficient_on_cube_unique {n C Delta theta theta'} r0 : 0 < r0 ->
  coefficient_on_cube n C Delta theta -> coefficient_on_cube n C Delta theta' ->
  theta r0 = theta' r0.
Proof.
  intros Hr0 H H'. destruct (uniform_on_cube_exists n) as [D HD].
  apply (least_slope_unique Delta r0); [apply (H D)|apply (H' D)]; assumption.
Qed.

(* ---- Thresholds ---- *)

Definition threshold (z : R) : point -> bool := positive_on (fun x => z <= x O).

Lemma threshold_ball D z w r : uniform_on_cube 1 D -> 0 <= z <= 1 -> 0 <= w <= 1 ->
  concept_ball thresholds D (threshold z) r (threshold w) <-> Rabs (w - z) <= r.
Proof.
  intros HD Hz Hw. unfold concept_ball. replace (D _) with (Rabs (w - z)).
  { split; [tauto|]. split; [now exists w|assumption]. }
  apply Rle_antisym.
  - apply (line_mass_ge HD [(0, Rmin w z); (Rmax w z, 1)]); simpl; [|by_order].
    intros x Hx. unfold threshold. rewrite positive_on_differ. by_order.
  - apply (line_mass_le HD [(Rmin w z, Rmax w z)]); simpl; [|by_order].
    intros x _ Hx%positive_on_differ. by_order.
Qed.

Lemma thresholds_rate D : uniform_on_cube 1 D ->
  is_disagreement_rate thresholds D (fun r => Rmin (2 * r) 1).
Proof.
  intros HD. apply rate_attained.
  - intros r h Hr (z & Hz & ->). apply Rmin_glb; [|apply (mass_le_1 HD)].
    apply (line_mass_le HD [(z - r, z + r)]); simpl; [|by_order].
    intros x _ (g & Hg & Hx)%(disputed_differs _ (threshold z)). pose proof Hg as [(w & Hw & ->) _].
    apply (threshold_ball D z w r HD Hz Hw), abs_le_iff in Hg. apply positive_on_differ in Hx. lra.
  - intros r Hr. exists (threshold (1/2)). split; [exists (1/2); split; [lra|reflexivity]|].
    set (s := Rmin r (1/2)). assert (Hs : 0 < s <= r /\ s <= 1/2) by (unfold s; by_order).
    apply (line_mass_ge HD [(0, 1/2 - s); (1/2 + s, 1)]); simpl; [|unfold s; by_order].
    intros x Hx Hgap. exists (threshold (1/2 - s)), (threshold (1/2 + s)).
    rewrite !threshold_ball, !abs_le_iff by (assumption || lra).
    unfold threshold. rewrite positive_on_differ. lra.
Qed.

Theorem theta_thresholds_proof : theta_thresholds.
Proof.
  intros D r0 HD Hr0. split; [now apply thresholds_rate|]. destruct (Rle_dec r0 (1/2)).
  - rewrite Rmin_left by (apply le_div_iff; lra).
    apply (least_slope_level _ r0 (1/2) 1); intros; by_order.
  - rewrite Rmin_right by (apply div_le_iff; lra). apply least_slope_full; intros; by_order.
Qed.

Theorem theta_thresholds_instance_proof : theta_thresholds_instance.
Proof. apply uniform_on_cube_exists. Qed.

Theorem theta_thresholds_control_refuted : ~ theta_thresholds_control.
Proof.
  intros control. generalize (coefficient_on_cube_unique 1 Rlt_0_1 control theta_thresholds_proof).
  by_order.
Qed.

(* ---- Intervals ---- *)

Definition interval (a b : R) : point -> bool := positive_on (fun x => a <= x O <= b).

Section Intervals.
Context {D : (point -> Prop) -> R} (HD : uniform_on_cube 1 D) (p : R) (Hp : 0 <= p < 1/8).

Lemma interval_ball a b s t r : 0 <= a -> a + p <= b <= 1 -> 0 <= s -> s + p <= t <= 1 ->
  concept_ball (intervals p) D (interval a b) r (interval s t) <->
  (t - s) + (b - a) - 2 * Rmax 0 (Rmin t b - Rmax s a) <= r.
Proof.
  intros Ha Hb Hs Ht. unfold concept_ball. replace (D _) with (box_distance [(s, t)] [(a, b)]).
  - unfold box_distance. simpl. rewrite (Rmax_right 0 (t - s)), (Rmax_right 0 (b - a)) by lra.
    split; [intros [_ H]; lra|]. split; [now exists s, t|lra].
  - rewrite <- (rectangles_distance_proof 1%nat D) by (assumption || apply (in_cube_repeat 1); lra).
    apply Rle_antisym; apply (mass_mono HD); intros x _; unfold interval;
      rewrite !positive_on_differ; simpl; tauto.
Qed.

Lemma interval_disputes a b s t r x :
  0 <= r -> 0 <= a -> a + p <= b <= 1 -> 0 <= s -> s + p <= t <= 1 ->
  (t - s) + (b - a) - 2 * Rmax 0 (Rmin t b - Rmax s a) <= r ->
  s <= x O <= t /\ ~ a <= x O <= b \/ ~ s <= x O <= t /\ a <= x O <= b ->
  disputed_by (concept_ball (intervals p) D (interval a b) r) x.
Proof.
  intros Hr Ha Hb Hs Ht Hnear Hx. exists (interval s t), (interval a b).
  rewrite !interval_ball by assumption. repeat split; [exact Hnear|clear Hnear Hx; by_order|].
  now apply positive_on_differ.
Qed.

(* From r = 2p on, the ball around [0, p] holds every interval of that length. *)
Lemma shortest_disputes_all r : 2 * p <= r ->
  D (disputed_by (concept_ball (intervals p) D (interval 0 p) r)) = 1.
Proof.
  intros Hr. apply (mass_full HD). intros x [Hx _]. destruct (Rle_dec (x O) p).
  - apply (interval_disputes 0 p (1 - p) 1); by_order.
  - apply (interval_disputes 0 p (x O - p) (x O)); by_order.
Qed.

Lemma intervals_rate :
  is_disagreement_rate (intervals p) D (fun r => if Rlt_dec r (2 * p) then 4 * r else 1).
Proof.
  apply rate_attained; intros r; destruct (Rlt_dec r (2 * p)) as [Hsmall|Hlarge].
  - intros h Hr (a & b & Ha & Hb & ->).
    apply (line_mass_le HD [(a - r, a + r); (b - r, b + r)]); simpl; [|by_order].
    intros x _ (g & Hg & Hx)%(disputed_differs _ (interval a b)).
    pose proof Hg as [(s & t & Hs & Ht & ->) _]. apply (interval_ball a b s t r Ha Hb Hs Ht) in Hg.
    assert (Hends : a - r <= s <= a + r /\ b - r <= t <= b + r) by (clear Hx; revert Hg; by_order).
    apply positive_on_differ in Hx. lra.
  - intros. apply (mass_le_1 HD).
  - intros Hr. exists (interval (1/4) (3/4)). split; [exists (1/4), (3/4); repeat split; lra|].
    apply (line_mass_ge HD [(0, 1/4 - r); (1/4 + r, 3/4 - r); (3/4 + r, 1)]); simpl; [|by_order].
    intros x Hx Hgap.
    assert (1/4 - r < x O < 1/4 \/ 1/4 <= x O < 1/4 + r \/
            3/4 - r < x O <= 3/4 \/ 3/4 < x O < 3/4 + r)
      as [Hat|[Hat|[Hat|Hat]]] by lra; clear Hgap.
    + apply (interval_disputes _ _ (1/4 - r) (3/4)); by_order.
    + apply (interval_disputes _ _ (1/4 + r) (3/4)); by_order.
    + apply (interval_disputes _ _ (1/4) (3/4 - r)); by_order.
    + apply (interval_disputes _ _ (1/4) (3/4 + r)); by_order.
  - intros Hr. exists (interval 0 p). split; [exists 0, p; repeat split; lra|].
    rewrite shortest_disputes_all; lra.
Qed.

End Intervals.

Theorem theta_intervals_proof : theta_intervals.
Proof.
  intros D r0 HD Hr0. split; [|now apply least_slope_full]. intros r Hr.
  generalize (intervals_rate HD 0 ltac:(lra) r Hr). destruct (Rlt_dec r (2 * 0)); [lra|trivial].
Qed.

Theorem theta_intervals_instance_proof : theta_intervals_instance.
Proof. apply uniform_on_cube_exists. Qed.

Theorem theta_intervals_control_refuted : ~ theta_intervals_control.
Proof.
  intros control.
  generalize (coefficient_on_cube_unique (1/4) ltac:(lra) control theta_intervals_proof).
  replace (1 / (1/4)) with 4 by field. by_order.
Qed.

Theorem theta_p_intervals_proof : theta_p_intervals.
Proof.
  intros p Hp D r0 HD Hr0. split; [apply (intervals_rate HD); lra|]. destruct (Rlt_dec (r0 / 2) p).
  - assert (Htheta : 1 / (2 * p) * (2 * p) = 1) by (field; lra).
    assert (4 <= 1 / (2 * p)) by (apply le_div_iff; lra).
    apply (least_slope_level _ r0 (2 * p) 1); try lra; intros s Hs; destruct (Rlt_dec s (2 * p));
      nra.
  - apply least_slope_full; [exact Hr0|]. intros s Hs. destruct (Rlt_dec s (2 * p)); lra.
Qed.

Theorem theta_p_intervals_instance_proof : theta_p_intervals_instance.
Proof. apply uniform_on_cube_exists. Qed.

Theorem theta_p_intervals_control_refuted : ~ theta_p_intervals_control.
Proof.
  intros control. assert (Hp : 0 < 1/16 < 1/8) by lra.
  generalize (coefficient_on_cube_unique 1 Rlt_0_1 (control _ Hp) (theta_p_intervals_proof _ Hp)).
  replace (1 / (2 * (1/16))) with 8 by field. destruct (Rlt_dec _ _); lra.
Qed.

(* ---- Rectangles ---- *)

(* The face of the cube on which the first coordinate is t. It has no volume. *)
Definition face (n : nat) (t : R) : box := (t, t) :: unit_cube n.

Lemma face_in_cube n t : 0 <= t <= 1 -> in_cube (S n) (face n t).
Proof. intros Ht. apply in_cube_cons. split; [lra|]. split; [lra|apply unit_cube_in_cube]. Qed.

Lemma face_in_ball n D t r : uniform_on_cube (S n) D -> 0 <= t <= 1 -> 0 <= r ->
  concept_ball (rectangles (S n)) D (positive_on (in_box (face n 0))) r
    (positive_on (in_box (face n t))).
Proof.
  intros HD Ht Hr. split; [exists (face n t); auto using face_in_cube|].
  rewrite (rectangles_distance_proof (S n)) by (assumption || apply face_in_cube; lra).
  pose proof (box_volume_nonneg (box_meet (face n t) (face n 0))). unfold box_distance.
  cbn [face box_volume]. rewrite (Rmax_left 0 (t - t)), (Rmax_left 0 (0 - 0)); lra.
Qed.

Theorem theta_rectangles_proof : theta_rectangles.
Proof.
  intros [|n] Hn D r0 HD Hr0; [lia|]. split; [|now apply least_slope_full].
  apply rate_attained; [intros; apply (mass_le_1 HD)|]. intros r Hr.
  exists (positive_on (in_box (face n 0))). split; [apply (face_in_ball n D 0 r HD); lra|].
  rewrite (mass_full HD); [lra|]. intros x [Hx Hrest].
  assert (exists t, 0 <= t <= 1 /\ t <> x O) as (t & Ht & Hother).
  { destruct (Req_dec (x O) 0); [exists 1|exists 0]; lra. }
  exists (positive_on (in_box (face n (x O)))), (positive_on (in_box (face n t))).
  do 2 (split; [apply face_in_ball; assumption || lra|]). apply positive_on_differ. left.
  split; [split; [lra|exact Hrest]|intros [Hin _]; lra].
Qed.

Theorem theta_rectangles_instance_proof : theta_rectangles_instance.
Proof. exact uniform_on_cube_exists. Qed.

Theorem theta_rectangles_control_refuted : ~ theta_rectangles_control.
Proof.
  intros control. assert (Hn : (1 <= 2)%nat) by lia.
  generalize (coefficient_on_cube_unique 1 Rlt_0_1 (control _ Hn) (theta_rectangles_proof _ Hn)).
  simpl. lra.
Qed.
