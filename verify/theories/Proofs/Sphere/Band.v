(* The mass of a band around the equator. From above, a small rotation leaves the mean of Huber's
   function unchanged, and that function curves only inside the band. From below, Chebyshev's
   inequality serves. *)

From Coq Require Import Arith Lia List Lra Reals.
From Labelproof Require Import Spec.Basics Spec.Geometry Spec.Sphere Proofs.Sums.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Sphere.Vectors Proofs.Sphere.Lipschitz.
From Labelproof Require Import Proofs.Sphere.Means.
Local Open Scope R_scope.

Definition huber_slope (s t : R) : R := Rmax (- s) (Rmin s t).

(* t^2/2 for |t| <= s, and its tangents from there on. *)
Definition huber (s t : R) : R := huber_slope s t * (t - huber_slope s t / 2).

Lemma huber_tangent s p t : - s <= p <= s -> p * (t - p / 2) <= huber s t.
Proof.
  intros Hp. pose proof (Rle_0_sqr (t - p)). unfold huber, huber_slope, Rsqr in *. by_order; nra.
Qed.

Lemma huber_inside s t : - s <= t <= s -> huber s t = t * t / 2.
Proof.
  intros Ht. unfold huber. replace (huber_slope s t) with t; [lra|]. unfold huber_slope. by_order.
Qed.

Lemma huber_convex s u v : 0 <= s -> 2 * huber s u <= huber s (u + v) + huber s (u - v).
Proof.
  intros Hs. assert (Hp : - s <= huber_slope s u <= s) by (unfold huber_slope; by_order).
  pose proof (huber_tangent s _ (u + v) Hp). pose proof (huber_tangent s _ (u - v) Hp).
  unfold huber at 1. lra.
Qed.

Lemma huber_shrink s c t : 0 <= s -> c <= 1 -> huber s t - huber s (c * t) <= (1 - c) * s * Rabs t.
Proof.
  intros Hs Hc. assert (Hp : - s <= huber_slope s t <= s) by (unfold huber_slope; by_order).
  pose proof (huber_tangent s _ (c * t) Hp). unfold huber at 1. set (p := huber_slope s t) in *.
  assert (p * t <= s * Rabs t) by (by_order; nra). nra.
Qed.

(* The weight b counts only where the turned points stay inside the band. *)
Lemma huber_turned s c e b x y : 0 <= s -> 0 <= c <= 1 -> 0 <= e -> -1 <= y <= 1 ->
  0 <= b <= 1 -> (s - e <= Rabs x -> b = 0) ->
  e * e * (b * (y * y)) + 2 * huber s x
  <= huber s (c * x + e * y) + huber s (c * x - e * y) + 2 * (1 - c) * s * Rabs x.
Proof.
  intros Hs Hc He Hy Hb Hout. pose proof (huber_shrink s c x Hs (proj2 Hc)) as Hshrink.
  destruct (Rle_dec (s - e) (Rabs x)) as [Hx|Hx].
  - rewrite (Hout Hx). pose proof (huber_convex s (c * x) (e * y) Hs). lra.
  - assert (Hin : - (s - e) <= x <= s - e) by (apply abs_le_iff; lra).
    assert (- (s - e) <= c * x <= s - e) by (clear - Hin Hc; nra).
    assert (- e <= e * y <= e) by (clear - He Hy; nra).
    rewrite (huber_inside s (c * x)) in Hshrink by lra.
    rewrite (huber_inside s (c * x + e * y)), (huber_inside s (c * x - e * y)) by lra.
    assert (0 <= (1 - b) * (e * y)²) by (apply Rmult_le_pos; [lra|apply Rle_0_sqr]).
    unfold Rsqr in *. lra.
Qed.

Section Band.
Context {d : nat} {E : (point -> R) -> R} (HE : uniform_mean d E) (Hd : (2 <= d)%nat).

Section Bump.
Variables (s e : R) (b : point -> R).
Hypotheses (Hs : 0 <= s) (He : 0 < e <= 1) (Hb : lipschitz d b).
Hypotheses (Hrange : forall x, 0 <= b x <= 1) (Hout : forall x, s - e <= Rabs (x O) -> b x = 0).

Lemma bump_along_axis j : (0 < j < d)%nat ->
  E (fun x => b x * (x j * x j)) <= (1 + e) * s * E (fun x => Rabs (x O)).
Proof.
  intros Hj. pose proof (sqrt_pos (1 - e * e)) as Hc0.
  assert (Hce : sqrt (1 - e * e) * sqrt (1 - e * e) = 1 - e * e) by (apply sqrt_sqrt; nra).
  set (c := sqrt (1 - e * e)) in *. assert (Hc : 1 - e <= c <= 1) by (clear - He Hc0 Hce; nra).
  destruct (sin_acos_eq c e) as [Hcos Hsin]; [lra..|].
  set (G := fun x : point => huber s (x O)).
  assert (HG : lipschitz d G) by (unfold G, huber, huber_slope; lipschitz).
  pose proof (rotation_turn d 0 j (acos c) Hj) as Hleft.
  pose proof (rotation_turn d 0 j (- acos c) Hj) as Hright.
  pose proof (lipschitz_rotation d _ Hleft G HG). pose proof (lipschitz_rotation d _ Hright G HG).
  assert (means : E (fun x => e * e * (b x * (x j * x j)) + 2 * G x) <=
    E (fun x => G (turn 0 j (- acos c) x) + G (turn 0 j (acos c) x)
                + 2 * (1 - c) * s * Rabs (x O))).
  { apply (mean_le HE); try lipschitz. intros x Hx. unfold G, turn. simpl.
    rewrite cos_neg, sin_neg, Hcos, Hsin.
    replace (c * x O - - e * x j) with (c * x O + e * x j) by ring.
    apply huber_turned; auto; try lra. now apply (coordinate_bound d). }
  rewrite !(mean_plus HE), !(mean_scale HE) in means by lipschitz.
  rewrite (mean_rotation HE _ Hleft G HG), (mean_rotation HE _ Hright G HG) in means.
  assert (Hm : 0 <= s * E (fun x => Rabs (x O))).
  { apply Rmult_le_pos; [exact Hs|]. rewrite <- (mean_const HE 0).
    apply (mean_le HE); try lipschitz. intros. apply Rabs_pos. }
  assert (Hturn : 2 * (1 - c) <= e * e * (1 + e)).
  { assert (2 <= (1 + c) * (1 + e)) by (clear - He Hc; nra).
    replace (e * e) with ((1 - c) * (1 + c)) by lra. rewrite Rmult_assoc, (Rmult_comm 2).
    apply Rmult_le_compat_l; lra. }
  apply Rmult_le_reg_l with (e * e); [clear - He; nra|].
  pose proof (Rmult_le_compat_r _ _ _ Hm Hturn). lra.
Qed.

Lemma bump_mean : sqrt (INR d) * s <= 1 -> E b <= (1 + e) * (sqrt (INR d) * s).
Proof.
  intros Hnarrow. set (others := seq 1 (d - 1)).
  assert (terms : forall j, In j others -> lipschitz d (fun x => b x * (x j * x j))).
  { intros j Hj. apply in_seq in Hj. lipschitz. }
  assert (total : (1 - s * s) * E b <= (INR d - 1) * ((1 + e) * s * E (fun x => Rabs (x O)))).
  { apply Rle_trans with (sum (fun j => E (fun x => b x * (x j * x j))) others).
    - rewrite <- (mean_sum HE _ _ terms), <- (mean_scale HE) by exact Hb.
      apply (mean_le HE); [lipschitz|exact (lipschitz_sum _ _ _ terms)|]. intros x Hx.
      unfold on_sphere, dot in Hx. replace d with (S (d - 1)) in Hx by lia. simpl in Hx.
      fold others in Hx. rewrite sum_scale.
      destruct (Rle_dec (s - e) (Rabs (x O))) as [Hfar|Hnear]; [rewrite (Hout x Hfar); lra|].
      assert (- s <= x O <= s) by (apply abs_le_iff; lra). assert (x O * x O <= s * s) by nra.
      rewrite Rmult_comm. apply Rmult_le_compat_l; [apply Hrange|lra].
    - replace (INR d - 1) with (INR (length others)).
      2: { unfold others. rewrite seq_length, minus_INR by lia. reflexivity. }
      rewrite <- sum_const. apply sum_le. intros j Hj. apply in_seq in Hj. apply bump_along_axis.
      lia. }
  assert (Hpos : 0 <= E b).
  { rewrite <- (mean_const HE 0). apply (mean_le HE); try lipschitz. intros. apply Hrange. }
  pose proof (mean_abs HE ltac:(lia)) as Habs. pose proof (le_INR 2 d Hd) as Hd2. simpl in Hd2.
  pose proof (sqrt_sqrt _ (pos_INR d)) as Hq. pose proof (sqrt_pos (INR d)) as Hq0.
  set (q := sqrt (INR d)) in *. set (m := E (fun x => Rabs (x O))) in *.
  assert (Hqs : 0 <= q * s) by now apply Rmult_le_pos.
  assert (Hwide : INR d - 1 <= INR d * (1 - s * s)) by (rewrite <- Hq; clear - Hqs Hnarrow; nra).
  apply Rle_trans with ((1 + e) * (q * s) * (q * m)).
  - apply Rmult_le_reg_l with (INR d - 1); [lra|].
    pose proof (Rmult_le_compat_r _ _ _ Hpos Hwide).
    pose proof (Rmult_le_compat_l _ _ _ (pos_INR d) total). rewrite <- Hq in *. lra.
  - rewrite <- Rmult_1_r. apply Rmult_le_compat_l; [apply Rmult_le_pos|]; lra.
Qed.

End Bump.

Lemma outer_band s : 0 <= s -> outer d E (fun x => Rabs (x O) <= s) <= sqrt (INR d) * s.
Proof.
  intros Hs. apply (le_of_small_excess _ _ (2 * sqrt (INR d) + 1)). intros e He.
  destruct (Rle_dec (sqrt (INR d) * (s + 2 * e)) 1) as [Hnarrow|Hwide].
  2: { pose proof (outer_bound HE (fun x => Rabs (x O) <= s)). lra. }
  set (b := fun x : point => ramp ((s + e - Rabs (x O)) / e)).
  assert (Hb : lipschitz d b) by (unfold b, ramp; lipschitz).
  apply Rle_trans with (E b).
  - apply (outer_le HE). split; [exact Hb|]. intros x _. split; [apply ramp_bound|].
    intros Hx. unfold b. rewrite ramp_high; lra.
  - apply Rle_trans with ((1 + e) * (sqrt (INR d) * (s + 2 * e))); [|nra].
    apply bump_mean; auto; intros; [lra|apply ramp_bound|apply ramp_low; lra].
Qed.

Lemma outer_caps s : 0 < s -> outer d E (fun x => s <= Rabs (x O)) <= 1 / (INR d * (s * s)).
Proof.
  intros Hs. pose proof (lt_0_INR d ltac:(lia)) as Hpos. assert (Hss : 0 < s * s) by nra.
  apply Rle_trans with (E (fun x => / (s * s) * (x O * x O))).
  - apply (outer_le HE). split; [lipschitz|]. intros x _. rewrite Rmult_comm.
    split; [|intros Hx]; apply le_div_iff; try nra. revert Hx. by_order; nra.
  - rewrite (mean_scale HE), <- (mean_square HE) by (lipschitz || lia). right. field. lra.
Qed.

End Band.
