(* The integrals of powers of the cosine, and three things that follow from them: the Gaussian
   integral's bound, Stirling's formula, and the sum of the inverse squares. *)

From Coq Require Import Arith Reals Lra Lia.
From Labelproof Require Import Spec.Analysis Proofs.Facts.Tools Proofs.Facts.Integrals.
From Labelproof Require Import Proofs.Facts.Series.
Local Open Scope R_scope.

Definition cos_area n := area (fun t => cos t ^ n).
Definition square_area n := area (fun t => t ^ 2 * cos t ^ n).
Definition gauss_area := area (fun t => exp (- t ^ 2)).

Lemma D_cos_area n x : D (cos_area n) x (cos x ^ n).
Proof. apply (D_area (fun t => cos t ^ n)). intros t. eapply D_continuous. slope. Qed.

Lemma D_square_area n x : D (square_area n) x (x ^ 2 * cos x ^ n).
Proof. apply (D_area (fun t => t ^ 2 * cos t ^ n)). intros t. eapply D_continuous. slope. Qed.

Lemma D_gauss_area x : D gauss_area x (exp (- x ^ 2)).
Proof. apply (D_area (fun t => exp (- t ^ 2))). intros t. eapply D_continuous. slope. Qed.

#[export] Hint Resolve D_cos_area D_square_area D_gauss_area : slopes.

Lemma cos_area_0 n : cos_area n 0 = 0.
Proof. apply area_0. Qed.

Lemma square_area_0 n : square_area n 0 = 0.
Proof. apply area_0. Qed.

Lemma gauss_area_0 : gauss_area 0 = 0.
Proof. apply area_0. Qed.

Lemma sin_square t : sin t * sin t = 1 - cos t * cos t.
Proof. apply sin2. Qed.

(* The integral of cos^n from 0 to pi/2. *)
Definition W n := cos_area n (PI / 2).

Ltac at_the_ends H :=
  rewrite ?cos_area_0, ?square_area_0, ?sin_0, ?cos_0, ?sin_PI2, ?cos_PI2 in H; cbn [pow] in H.

Lemma W_0 : W 0 = PI / 2.
Proof.
  pose proof PI_RGT_0. compare_ends level (fun t => cos_area 0 t - t) 0 (PI / 2); [lra |].
  at_the_ends Hends. unfold W. lra.
Qed.

Lemma W_1 : W 1 = 1.
Proof.
  pose proof PI_RGT_0. compare_ends level (fun t => cos_area 1 t - sin t) 0 (PI / 2); [lra |].
  at_the_ends Hends. unfold W. lra.
Qed.

Lemma W_step n : (INR n + 2) * W (S (S n)) = (INR n + 1) * W n.
Proof.
  pose proof PI_RGT_0. compare_ends level (fun t =>
    (INR n + 2) * cos_area (S (S n)) t - (INR n + 1) * cos_area n t - cos t ^ S n * sin t)
    0 (PI / 2).
  - rewrite S_INR. cbn [pow pred]. ring [(sin_square t)].
  - at_the_ends Hends. unfold W. lra.
Qed.

Lemma W_positive n : 0 < W n.
Proof.
  pose proof PI_RGT_0. compare_ends rising_strictly (cos_area n) 0 (PI / 2).
  - apply pow_lt, cos_gt_0; lra.
  - now at_the_ends Hends.
Qed.

Lemma W_falls n : W (S n) <= W n.
Proof.
  pose proof PI_RGT_0. compare_ends rising (fun t => cos_area n t - cos_area (S n) t) 0 (PI / 2).
  - assert (0 < cos t ^ n) by (apply pow_lt, cos_gt_0; lra). pose proof (COS_bound t). simpl. nra.
  - at_the_ends Hends. unfold W. lra.
Qed.

Lemma W_product n : (INR n + 1) * W (S n) * W n = PI / 2.
Proof.
  induction n; [rewrite W_0, W_1; simpl; lra |].
  rewrite S_INR. replace (INR n + 1 + 1) with (INR n + 2) by lra. rewrite W_step. lra.
Qed.

Lemma W_square n : INR n * W n ^ 2 <= PI / 2 <= (INR n + 1) * W n ^ 2.
Proof.
  assert (K : forall n, (INR n + 1) * W (S n) ^ 2 <= PI / 2 <= (INR n + 1) * W n ^ 2).
  { intros m. rewrite <- (W_product m), !Rmult_assoc. pose proof (pos_INR m).
    pose proof (W_falls m). pose proof (W_positive (S m)). split; apply Rmult_le_compat_l; nra. }
  split; [| apply K]. destruct n; [pose proof PI_RGT_0; simpl; lra | rewrite S_INR; apply K].
Qed.

Lemma le_at_rate a b c N : (forall n, (N <= n)%nat -> a <= b + c / (INR n + 1)) -> a <= b.
Proof.
  intros H. apply le_by_any. intros eps Heps. destruct (eventually_above (c / eps)) as [M HM].
  specialize (H (N + M)%nat ltac:(lia)). specialize (HM (N + M)%nat ltac:(lia)).
  pose proof (pos_INR (N + M)). set (n := INR (N + M)) in *.
  assert (c / eps * eps = c) by (field; lra). assert (c / (n + 1) * (n + 1) = c) by (field; lra).
  nra.
Qed.

(* The Gaussian integral. Put x = s tan t with s^2 = k + 1, and use exp(-tan^2) <= cos^2. *)

Lemma gauss_rises x y : x < y -> gauss_area x < gauss_area y.
Proof. intros H. compare_ends rising_strictly gauss_area x y; auto using exp_pos. Qed.

Lemma gauss_by_cosines k x : 0 < x -> gauss_area x <= sqrt (INR (S k)) * W (2 * k).
Proof.
  intros Hx. assert (Hk : 0 < INR (S k)) by (apply lt_0_INR; lia).
  pose proof (sqrt_lt_R0 _ Hk) as Hs. pose proof (sqrt_sqrt (INR (S k)) ltac:(lra)) as Es.
  set (s := sqrt (INR (S k))) in *. pose proof (atan_bound (x / s)).
  assert (0 < atan (x / s)) by (rewrite <- atan_0; now apply atan_increasing, Rdiv_lt_0_compat).
  assert (cos_area (2 * k) (atan (x / s)) <= W (2 * k)).
  { compare_ends rising (cos_area (2 * k)) (atan (x / s)) (PI / 2); auto.
    apply pow_le, cos_ge_0; lra. }
  compare_ends rising (fun t => s * cos_area (2 * k) t - gauss_area (s * (sin t / cos t)))
    0 (atan (x / s)).
  - apply Rgt_not_eq, cos_gt_0; lra.
  - assert (Hc : 0 < cos t) by (apply cos_gt_0; lra). set (u := (sin t / cos t) ^ 2).
    assert (Hu : exp (- u) <= cos t ^ 2).
    { assert (cos t ^ 2 * (1 + u) = 1) by (unfold u; field [(sin_square t)]; lra).
      assert (exp (- u) * exp u = 1) by (now rewrite <- exp_plus, Rplus_opp_l, exp_0).
      pose proof (exp_ineq1_le u). pose proof (exp_pos u). clearbody u.
      apply (Rmult_le_reg_r (exp u)); nra. }
    assert (He : exp (- (s * (sin t / cos t)) ^ 2) <= cos t ^ 2 * cos t ^ (2 * k)).
    { replace (- _) with (INR (S k) * ln (exp (- u))) by (rewrite ln_exp, <- Es; unfold u; ring).
      rewrite <- power_exp, power_INR, pow_mult by apply exp_pos.
      apply (pow_incr _ (cos t ^ 2) (S k)). pose proof (exp_pos (- u)). lra. }
    set (e := exp (- (s * _) ^ 2)) in *. set (c := cos t ^ (2 * k)) in *.
    apply Rle_trans with (s * ((cos t ^ 2 * c - e) / cos t ^ 2)).
    + apply Rmult_le_pos, Rle_mult_inv_pos; nra.
    + right. unfold Rsqr. field [(sin_square t)]. lra.
  - fold (tan 0) (tan (atan (x / s))) in Hends.
    rewrite tan_0, tan_atan, cos_area_0, Rmult_0_r, gauss_area_0 in Hends.
    replace (s * (x / s)) with x in Hends by (field; lra). nra.
Qed.

Lemma gauss_bound x : gauss_area x < sqrt PI / 2.
Proof.
  set (y := Rabs x + 1). assert (Hy : x < y /\ 0 < y) by (unfold y; split_Rabs; lra).
  apply Rlt_le_trans with (gauss_area y); [now apply gauss_rises |].
  assert (0 < gauss_area y) by (rewrite <- gauss_area_0; now apply gauss_rises).
  pose proof PI_RGT_0. pose proof (sqrt_pos PI). pose proof (sqrt_sqrt PI ltac:(lra)).
  enough (gauss_area y ^ 2 <= PI / 4) by nra. apply (le_at_rate _ _ PI 1). intros k Hk%le_INR.
  apply Rle_trans with ((sqrt (INR (S k)) * W (2 * k)) ^ 2).
  { apply pow_incr. split; [lra | now apply gauss_by_cosines]. }
  rewrite Rpow_mult_distr, pow2_sqrt, S_INR by apply pos_INR.
  destruct (W_square (2 * k)) as [K _]. rewrite mult_INR in K. simpl INR in *.
  pose proof (pow2_ge_0 (W (2 * k))). set (w := W (2 * k) ^ 2) in *.
  enough (w <= PI / (INR k + 1)) by lra.
  apply (Rmult_le_reg_r (INR k + 1)); [lra |]. unfold Rdiv. rewrite Rmult_assoc, Rinv_l; nra.
Qed.

(* Stirling's formula. The excess of ln n! over (n + 1/2) ln n - n falls, but by less than 1/(12n)
   does, and Wallis's integrals give its limit. *)

Definition excess n := ln (INR (fact n)) - (INR n + 1 / 2) * ln (INR n) + INR n.

Lemma log_of_ratio y : 0 < y < 1 ->
  2 * y < ln (1 + y) - ln (1 - y) < 2 * y + 2 / 3 * (y ^ 3 / (1 - y ^ 2)).
Proof.
  intros H. split.
  - compare_ends rising_strictly (fun t => ln (1 + t) - ln (1 - t) - 2 * t) 0 y.
    + apply Rlt_le_trans with (2 * t ^ 2 / (1 - t ^ 2)); [apply Rdiv_lt_0_compat; nra |].
      right. field. nra.
    + rewrite Rplus_0_r, Rminus_0_r in Hends. lra.
  - compare_ends rising_strictly
      (fun t => 2 * t + 2 / 3 * (t ^ 3 / (1 - t ^ 2)) - ln (1 + t) + ln (1 - t)) 0 y; [nra | |].
    + apply Rlt_le_trans with (4 / 3 * (t ^ 2 / (1 - t ^ 2)) ^ 2).
      * apply Rmult_lt_0_compat, pow_lt, Rdiv_lt_0_compat; nra.
      * right. unfold Rsqr. simpl. field. nra.
    + rewrite Rplus_0_r, Rminus_0_r in Hends. lra.
Qed.

Lemma ln_fact_S n : ln (INR (fact (S n))) = ln (INR n + 1) + ln (INR (fact n)).
Proof.
  pose proof (pos_INR n). rewrite fact_simpl, mult_INR, S_INR.
  apply ln_mult; [lra | apply INR_fact_lt_0].
Qed.

Lemma stirling_step x : 0 < x ->
  0 < (x + 1 / 2) * (ln (x + 1) - ln x) - 1 < 1 / (12 * x) - 1 / (12 * (x + 1)).
Proof.
  intros H. set (y := / (2 * x + 1)). assert (Ey : (2 * x + 1) * y = 1) by (unfold y; field; lra).
  assert (Hy : 0 < y < 1) by nra. pose proof (log_of_ratio y Hy) as K.
  rewrite <- ln_div in K by lra.
  replace ((1 + y) / (1 - y)) with ((x + 1) / x) in K by (unfold y; field; lra).
  rewrite ln_div in K by lra.
  replace (1 / (12 * x) - 1 / (12 * (x + 1))) with ((2 * x + 1) / 3 * (y ^ 3 / (1 - y ^ 2)))
    by (unfold y; field; nra).
  destruct K as [K L]. apply (Rmult_lt_compat_l (2 * x + 1)) in K, L; lra.
Qed.

Lemma excess_step n : (1 <= n)%nat ->
  0 < excess n - excess (S n) < 1 / (12 * INR n) - 1 / (12 * INR (S n)).
Proof.
  intros H%le_INR. unfold excess. rewrite ln_fact_S, S_INR. simpl in H.
  pose proof (stirling_step (INR n)). lra.
Qed.

Lemma excess_later n m : (1 <= n <= m)%nat ->
  0 <= excess n - excess m <= 1 / (12 * INR n) - 1 / (12 * INR m).
Proof. intros [H L]. induction L; [lra |]. pose proof (excess_step m ltac:(lia)). lra. Qed.

Lemma ln_W_even n :
  ln (W (2 * n)) = ln (PI / 2) + ln (INR (fact (2 * n))) - 2 * (INR n * ln 2 + ln (INR (fact n))).
Proof.
  induction n; [simpl; rewrite W_0, ln_1; lra |].
  replace (2 * S n)%nat with (S (S (2 * n))) by lia. pose proof (f_equal ln (W_step (2 * n))) as K.
  pose proof (pos_INR n). pose proof (pos_INR (2 * n)).
  rewrite !ln_mult in K by (apply W_positive || lra). rewrite !ln_fact_S.
  replace (INR (S (2 * n)) + 1) with (2 * (INR n + 1)) by (rewrite S_INR, mult_INR; simpl; lra).
  replace (INR (2 * n) + 2) with (2 * (INR n + 1)) in K by (rewrite mult_INR; simpl; lra).
  rewrite ln_mult, S_INR in * by lra. lra.
Qed.

Lemma excess_doubled n : (1 <= n)%nat ->
  0 <= 2 * excess n - excess (2 * n) - ln (2 * PI) / 2 <= 1 / INR n.
Proof.
  intros H%le_INR. simpl in H. pose proof PI_RGT_0. pose proof (ln_W_even n) as E.
  pose proof (W_positive (2 * n)). destruct (W_square (2 * n)) as [K L].
  unfold excess. replace (INR (2 * n)) with (2 * INR n) in * by (rewrite mult_INR; simpl; lra).
  set (x := INR n) in *. set (w := W (2 * n)) in *. assert (0 < w ^ 2) by nra.
  apply ln_le in K, L; try nra. rewrite !ln_mult, ln_pow in K by lra.
  rewrite (ln_mult (2 * x + 1)), ln_pow in L by lra. simpl (INR 2) in *.
  assert (T : ln (2 * x + 1) - ln (2 * x) <= 1 / x).
  { pose proof (ln_tangent (2 * x + 1) (2 * x)). apply (Rmult_le_reg_l (2 * x)); [lra |].
    replace (2 * x * (1 / x)) with 2 by (field; lra). lra. }
  assert (0 < 1 / x) by (apply Rdiv_lt_0_compat; lra).
  rewrite (ln_div PI 2) in * by lra. rewrite !(ln_mult 2) in * by lra. lra.
Qed.

Lemma excess_bounds n : (1 <= n)%nat -> 0 < excess n - ln (2 * PI) / 2 < 1 / (12 * INR n).
Proof.
  intros H. pose proof (excess_step n H).
  assert (K : forall m, (n <= m)%nat ->
    ln (2 * PI) / 2 <= excess (S n) + 1 / (INR m + 1) /\
    excess (S n) - 1 / (12 * INR (S n)) <= ln (2 * PI) / 2 + 1 / (INR m + 1)).
  { intros m Hm. rewrite <- S_INR. pose proof (excess_later (S n) (S m) ltac:(lia)) as A.
    pose proof (excess_later (S m) (2 * S m) ltac:(lia)) as B.
    pose proof (excess_doubled (S m) ltac:(lia)).
    assert (0 < / INR (S m) /\ 0 < / INR (2 * S m))
      by (split; apply Rinv_0_lt_compat, lt_0_INR; lia).
    unfold Rdiv in *. rewrite !Rinv_mult in *. lra. }
  pose proof (le_at_rate _ _ _ _ (fun m L => proj1 (K m L))).
  pose proof (le_at_rate _ _ _ _ (fun m L => proj2 (K m L))). lra.
Qed.

(* The inverse squares. With V(n) the integral of t^2 cos^n, what is left of their sum after k
   terms is 2 V(2k)/W(2k), which t cos t <= sin t makes small. *)

Definition V n := square_area n (PI / 2).

Lemma V_0 : V 0 = PI ^ 3 / 24.
Proof.
  pose proof PI_RGT_0. compare_ends level (fun t => square_area 0 t - t ^ 3 / 3) 0 (PI / 2).
  - simpl. lra.
  - at_the_ends Hends. unfold V. lra.
Qed.

Lemma V_step n :
  2 * W (S (S n)) = (INR n + 2) * (INR n + 1) * V n - (INR n + 2) ^ 2 * V (S (S n)).
Proof.
  pose proof PI_RGT_0. compare_ends level (fun t =>
    2 * cos_area (S (S n)) t - (INR n + 2) * (INR n + 1) * square_area n t
    + (INR n + 2) * (INR n + 2) * square_area (S (S n)) t
    - 2 * t * cos t ^ S (S n) - (INR n + 2) * t * t * sin t * cos t ^ S n) 0 (PI / 2).
  - rewrite !S_INR. cbn [pow pred]. ring [(sin_square t)].
  - at_the_ends Hends. unfold V, W. lra.
Qed.

Lemma V_small n : 0 <= V (S (S n)) <= W n - W (S (S n)).
Proof.
  pose proof PI_RGT_0. unfold V, W. split.
  - compare_ends rising (square_area (S (S n))) 0 (PI / 2); [| now at_the_ends Hends].
    apply Rmult_le_pos; apply pow_le; [| apply cos_ge_0]; lra.
  - assert (K : forall x, 0 < x < PI / 2 -> x * cos x <= sin x).
    { intros x Hx. compare_ends rising (fun t => sin t - t * cos t) 0 x; [| at_the_ends Hends; lra].
      assert (0 <= sin t) by (apply sin_ge_0; lra). nra. }
    compare_ends rising (fun t => cos_area n t - cos_area (S (S n)) t - square_area (S (S n)) t)
      0 (PI / 2); [| at_the_ends Hends; lra].
    assert (Hc : 0 <= cos t) by (apply cos_ge_0; lra). specialize (K t Hinside).
    assert (L : (t * cos t) ^ 2 <= sin t ^ 2) by (apply pow_incr; nra).
    apply (Rmult_le_compat_l _ _ _ (pow_le _ n Hc)) in L.
    replace (sin t ^ 2) with (1 - cos t ^ 2) in L by (pose proof (sin_square t); lra). simpl in *.
    lra.
Qed.

Lemma inverse_squares_left k :
  first_terms (fun t => 1 / t ^ 2) 1 k = PI ^ 2 / 6 - 2 * (V (2 * k) / W (2 * k)).
Proof.
  pose proof PI_RGT_0. induction k; [simpl; rewrite V_0, W_0; field; lra |].
  cbn [first_terms]. rewrite IHk. replace (2 * S k)%nat with (S (S (2 * k))) by lia.
  pose proof (V_step (2 * k)) as EV. pose proof (W_step (2 * k)) as EW. pose proof (pos_INR k).
  pose proof (W_positive (S (S (2 * k)))). rewrite mult_INR in *. change (INR 2) with 2 in *.
  set (w := W (S _)) in *. set (v := V (S _)) in *. set (x := INR k) in *.
  replace (W (2 * k)) with ((2 * x + 2) * w / (2 * x + 1)) by (rewrite EW; field; lra).
  replace (V (2 * k)) with ((2 * w + (2 * x + 2) ^ 2 * v) / ((2 * x + 2) * (2 * x + 1)))
    by (rewrite EV; field; lra).
  field. lra.
Qed.

Lemma inverse_squares : has_sum (fun t => 1 / t ^ 2) 1 (PI ^ 2 / 6).
Proof.
  apply (cv_at_rate _ _ 2). intros [| k] Hk; [lia |]. rewrite inverse_squares_left, S_INR.
  replace (2 * S k)%nat with (S (S (2 * k))) by lia.
  pose proof (V_small (2 * k)) as K. pose proof (W_step (2 * k)) as E. pose proof (pos_INR k).
  pose proof (W_positive (S (S (2 * k)))). rewrite mult_INR in E. change (INR 2) with 2 in E.
  set (w := W (S _)) in *. set (v := V (S _)) in *. set (x := INR k) in *.
  assert (0 <= v / w) by (apply Rle_mult_inv_pos; lra).
  assert (0 <= (w - (x + 1) * v) / (w * (x + 1))) as L by (apply Rle_mult_inv_pos; nra).
  replace (_ / (w * _)) with (1 / (x + 1) - v / w) in L by (field; lra). apply Rabs_le. lra.
Qed.
