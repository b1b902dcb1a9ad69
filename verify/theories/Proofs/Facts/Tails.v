(* The Gaussian integral reaches its bound, and so three bounds hold on what is left of it. *)

From Coq Require Import Reals Lra Lia.
From Labelproof Require Import Spec.Analysis Proofs.Facts.Tools Proofs.Facts.Wallis.
Local Open Scope R_scope.

(* Put x = s sin t with s^2 = k, and use cos^2 <= exp(-sin^2). *)
Lemma gauss_above_cosines k : sqrt (INR k) * W (S (2 * k)) <= gauss_area (sqrt (INR k)).
Proof.
  pose proof PI_RGT_0. pose proof (sqrt_pos (INR k)). pose proof (sqrt_sqrt _ (pos_INR k)) as Es.
  set (s := sqrt (INR k)) in *. clearbody s.
  compare_ends rising (fun t => gauss_area (s * sin t) - s * cos_area (S (2 * k)) t) 0 (PI / 2).
  - assert (Hc : 0 <= cos t) by (apply cos_ge_0; lra).
    assert (He : cos t ^ (2 * k) <= exp (- (s * sin t) ^ 2)).
    { replace (- _) with (INR k * ln (exp (- sin t ^ 2))) by (rewrite ln_exp, <- Es; ring).
      rewrite <- power_exp, power_INR, pow_mult by apply exp_pos. apply pow_incr.
      pose proof (exp_ineq1_le (- sin t ^ 2)). pose proof (sin_square t). nra. }
    change (cos t ^ S (2 * k)) with (cos t * cos t ^ (2 * k)).
    apply (Rmult_le_compat_l (s * cos t)) in He; nra.
  - rewrite sin_0, sin_PI2, cos_area_0, Rmult_0_r, Rmult_1_r, gauss_area_0 in Hends. unfold W. lra.
Qed.

Lemma gauss_least_bound x c : (forall y, x <= y -> gauss_area y <= c) -> sqrt PI / 2 <= c.
Proof.
  intros Hc. assert (K : forall y, gauss_area y <= c).
  { intros y. destruct (Rle_lt_dec x y) as [| L%gauss_rises]; auto. specialize (Hc x). lra. }
  pose proof (K 0) as Z. rewrite gauss_area_0 in Z.
  pose proof PI_RGT_0. pose proof (sqrt_pos PI). pose proof (sqrt_sqrt PI ltac:(lra)).
  enough (PI / 4 <= c ^ 2) by nra. apply (le_at_rate _ _ (PI / 4) 0). intros k _.
  pose proof (pos_INR k). pose proof (W_positive (S (2 * k))). pose proof (sqrt_pos (INR k)).
  assert (L : (sqrt (INR k) * W (S (2 * k))) ^ 2 <= c ^ 2).
  { apply pow_incr. pose proof (gauss_above_cosines k). specialize (K (sqrt (INR k))). nra. }
  rewrite Rpow_mult_distr, pow2_sqrt in L by auto.
  destruct (W_square (S (2 * k))) as [_ M]. rewrite S_INR, mult_INR in M.
  change (INR 2) with 2 in M.
  set (w := W (S (2 * k)) ^ 2) in *. set (r := PI / 4 / (INR k + 1)).
  assert (r * (INR k + 1) = PI / 4) by (unfold r; field; lra). assert (r <= w) by nra. nra.
Qed.

Lemma tail_below_bell x : 0 <= x -> sqrt PI / 2 <= gauss_area x + exp (- x ^ 2) * (sqrt PI / 2).
Proof.
  intros Hx. apply (gauss_least_bound x). intros y Hy. pose proof (exp_pos (- x ^ 2)).
  compare_ends rising (fun t => exp (- x ^ 2) * gauss_area (t - x) - gauss_area t) x y.
  - assert (L : exp (- t ^ 2) <= exp (- x ^ 2 + - (t - x) ^ 2)) by (apply exp_le; nra).
    rewrite exp_plus in L. lra.
  - rewrite (Rminus_diag_eq x x), gauss_area_0 in Hends by auto.
    pose proof (gauss_bound (y - x)). nra.
Qed.

Lemma tail_below_mills x : 0 < x -> sqrt PI / 2 <= gauss_area x + exp (- x ^ 2) / (2 * x).
Proof.
  intros Hx. apply (gauss_least_bound x). intros y Hy.
  compare_ends rising (fun t => - gauss_area t - exp (- t ^ 2) / (2 * t)) x y.
  - apply Rle_trans with (exp (- t ^ 2) / (2 * t ^ 2)).
    + apply Rle_mult_inv_pos; [left; apply exp_pos | nra].
    + right. unfold Rsqr. simpl. field. lra.
  - assert (0 < exp (- y ^ 2) / (2 * y)) by (apply Rdiv_lt_0_compat; [apply exp_pos | lra]). lra.
Qed.

Lemma tail_above_mills x :
  0 <= x -> gauss_area x + x * exp (- x ^ 2) / (1 + 2 * x ^ 2) <= sqrt PI / 2.
Proof.
  intros Hx. apply (le_at_rate _ _ 1 0). intros n _. pose proof (pos_INR n).
  remember (x + INR n + 1) as y.
  compare_ends rising (fun t => gauss_area t + t * exp (- t ^ 2) / (1 + 2 * t ^ 2)) x y; [nra | |].
  - apply Rle_trans with (2 * exp (- t ^ 2) / (1 + 2 * t ^ 2) ^ 2).
    + pose proof (exp_pos (- t ^ 2)). apply Rle_mult_inv_pos; nra.
    + right. unfold Rsqr. simpl. field. nra.
  - pose proof (gauss_bound y). assert (E : exp (- y ^ 2) <= exp 0) by (apply exp_le; nra).
    rewrite exp_0 in E. set (e := exp (- y ^ 2)) in *.
    assert (y * e * (INR n + 1) <= y * (INR n + 1)) by (apply Rmult_le_compat_r; nra).
    assert (L : 0 <= (1 + 2 * y ^ 2 - y * e * (INR n + 1)) / ((1 + 2 * y ^ 2) * (INR n + 1)))
      by (apply Rle_mult_inv_pos; nra).
    replace (_ / (_ * _)) with (1 / (INR n + 1) - y * e / (1 + 2 * y ^ 2)) in L by (field; nra).
    lra.
Qed.
