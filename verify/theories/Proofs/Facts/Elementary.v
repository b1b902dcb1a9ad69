(* The facts about exp, log, powers, and the trigonometric functions and their inverses. Each
   statement is as the registry prints it. *)

From Coq Require Import Reals Classical_Prop Lra Lia.
From Labelproof Require Import Spec.Analysis Proofs.Facts.Tools.
Local Open Scope R_scope.

Theorem exp_positive_fact : forall x : R, exp x > 0.
Proof. exact exp_pos. Qed.

Theorem log_exp_fact : forall x : R, exp x > 0 /\ ln (exp x) = x /\ (x > 0 -> exp (ln x) = x).
Proof. clauses; [apply exp_pos | apply ln_exp | now apply exp_ln]. Qed.

Theorem exp_sum_fact : forall x y : R, exp (x + y) = exp x * exp y.
Proof. exact exp_plus. Qed.

Theorem log2_fact : forall x : R, x > 0 -> log_two x * ln 2 = ln x.
Proof. clauses. pose proof ln_lt_2. unfold log_two. field. lra. Qed.

Theorem exp_increasing_fact : forall x y : R, x < y -> exp x < exp y.
Proof. exact exp_increasing. Qed.

Theorem log_increasing_fact : forall x y : R, 0 < x /\ x < y -> x > 0 /\ y > 0 /\ ln x < ln y.
Proof. clauses. now apply ln_increasing. Qed.

Theorem log_product_fact :
  forall x y : R, (x > 0 /\ y > 0 -> x * y > 0 /\ ln (x * y) = ln x + ln y) /\ (x > 0 /\ y > 0 ->
  y <> 0 /\ x / y > 0 /\ ln (x / y) = ln x - ln y).
Proof. clauses; [nra | now apply ln_mult | now apply Rdiv_lt_0_compat | now apply ln_div]. Qed.

Theorem exp_tangent_fact :
  forall x y : R, exp x >= exp y * (1 + x - y) /\ (x <> y -> exp x > exp y * (1 + x - y)).
Proof.
  intros x y. replace (exp x) with (exp y * exp (x - y)) by (rewrite <- exp_plus; f_equal; lra).
  pose proof (exp_pos y). clauses.
  - pose proof (exp_ineq1_le (x - y)). nra.
  - assert (1 + (x - y) < exp (x - y)) by (apply exp_ineq1; lra). nra.
Qed.

Theorem log_tangent_fact :
  forall x y : R, (x > 0 /\ y > 0 -> y * (ln x - ln y) <= x - y) /\ (x <> y /\ x > 0 /\ y > 0 ->
  y * (ln x - ln y) < x - y).
Proof.
  clauses; [now apply ln_tangent |].
  destruct (exp_tangent_fact (ln x) (ln y)) as [_ K]. rewrite !exp_ln in K by auto.
  assert (Hne : ln x <> ln y) by (intros E; now apply ln_inv in E). specialize (K Hne). lra.
Qed.

Theorem exp_convex_fact :
  forall a b x : R, a <= x /\ x <= b -> (b - a) * exp x <= (b - x) * exp a + (x - a) * exp b.
Proof.
  intros a b x H.
  enough ((b - a) * - exp x >= (b - x) * - exp a + (x - a) * - exp b) by lra.
  apply (above_chords (fun t => - exp t) (fun t => - exp t)); auto.
  - intros. slope.
  - intros s t _ L _. apply exp_increasing in L. lra.
Qed.

Theorem log_concave_fact :
  forall a b x : R, 0 < a /\ a <= x /\ x <= b -> x > 0 /\ a > 0 /\ b > 0 /\
  (b - a) * ln x >= (b - x) * ln a + (x - a) * ln b.
Proof.
  clauses. apply (above_chords ln Rinv); auto; intros.
  - apply derivable_pt_lim_ln. lra.
  - apply Rinv_le_contravar; lra.
Qed.

(* Each remainder is 0 at 0, and its slope is the remainder before it. *)
Lemma exp_quadratic a b : a <= b -> exp a - (a + a ^ 2 / 2) <= exp b - (b + b ^ 2 / 2).
Proof.
  intros H. compare_ends rising (fun t => exp t - (t + t ^ 2 / 2)) a b; auto.
  pose proof (exp_ineq1_le t). simpl. lra.
Qed.

Theorem exp_taylor_fact :
  forall x : R, (x >= 0 -> exp x >= 1 + x + x ^ 2 / 2) /\ (x <= 0 -> exp x <= 1 + x + x ^ 2 / 2) /\
  exp x >= 1 + x + x ^ 2 / 2 + x ^ 3 / 6.
Proof.
  pose proof exp_0. pose proof exp_quadratic as Q.
  clauses; [specialize (Q 0 x); lra | specialize (Q x 0); lra |]. destruct (Rle_lt_dec 0 x).
  - compare_ends rising (fun t => exp t - (t + t ^ 2 / 2 + t ^ 3 / 6)) 0 x; [| lra].
    specialize (Q 0 t). simpl in *. lra.
  - compare_ends rising (fun t => t + t ^ 2 / 2 + t ^ 3 / 6 - exp t) x 0; [| lra].
    specialize (Q t 0). simpl in *. lra.
Qed.

(* The slopes of both differences are signed by ln t <= t - 1. *)
Lemma pade_differences a b : 0 < a <= b ->
  (a + 1) * ln a - 2 * a <= (b + 1) * ln b - 2 * b /\
  a ^ 2 - 2 * a * ln a <= b ^ 2 - 2 * b * ln b.
Proof.
  intros H. pose proof ln_1 as L1. split.
  - compare_ends rising (fun t => (t + 1) * ln t - 2 * t) a b; auto.
    assert (0 < / t) by (apply Rinv_0_lt_compat; lra).
    pose proof (ln_tangent (/ t) 1) as K. rewrite ln_Rinv in K by lra.
    assert (t * / t = 1) by (field; lra). lra.
  - compare_ends rising (fun t => t ^ 2 - 2 * t * ln t) a b; auto.
    pose proof (ln_tangent t 1). assert (t * / t = 1) by (field; lra). simpl. lra.
Qed.

Theorem log_pade_fact :
  forall x : R, (x >= 1 -> x > 0 /\ (x + 1) * ln x >= 2 * (x - 1)) /\ (x >= 1 -> x > 0 /\
  2 * x * ln x <= x ^ 2 - 1) /\ (0 < x /\ x <= 1 -> x > 0 /\ (x + 1) * ln x <= 2 * (x - 1)) /\
  (0 < x /\ x <= 1 -> x > 0 /\ 2 * x * ln x >= x ^ 2 - 1).
Proof.
  intros x. pose proof (pade_differences 1 x) as A. pose proof (pade_differences x 1) as B.
  rewrite ln_1 in A, B. clauses.
Qed.

(* Powers. *)

Theorem power_exp_fact : forall x y : R, x > 0 -> power x y = exp (y * ln x).
Proof. exact power_exp. Qed.

Theorem power_positive_fact : forall x y : R, x > 0 -> power x y > 0.
Proof. clauses. rewrite power_exp by auto. apply exp_pos. Qed.

Theorem log_power_fact : forall x y : R, x > 0 -> power x y > 0 /\ ln (power x y) = y * ln x.
Proof. clauses; [now apply power_positive_fact | now rewrite power_exp, ln_exp]. Qed.

Lemma power_of_zero y : 0 < y -> power 0 y = 0.
Proof.
  intros H. destruct (classic (integer y)) as [I | I].
  - destruct (natural y I) as [[| n] ->]; [lra | simpl in H; lra |]. rewrite power_INR. simpl. lra.
  - unfold power. destruct (Rlt_dec 0 0); [lra | now rewrite whether_false].
Qed.

Lemma power_of_minus_one z : powerRZ (-1) z = if whether (integer (IZR z / 2)) then 1 else -1.
Proof.
  assert (Heven : forall m, powerRZ (-1) (m + m) = 1).
  { intros m. rewrite powerRZ_add, <- powerRZ_mult by lra.
    replace (-1 * -1) with 1 by lra. apply powerRZ_R1. }
  assert (exists m, z = m + m \/ z = m + m + 1)%Z as [m [-> | ->]].
  { destruct (Z.Even_or_Odd z) as [[m E] | [m E]]; exists m; lia. }
  - rewrite whether_true; auto. exists m. rewrite plus_IZR. lra.
  - rewrite whether_false, powerRZ_add, Heven; [simpl; lra | lra |].
    intros [k E]. assert (K : IZR (m + m + 1) = IZR (k + k)) by (rewrite (plus_IZR k); lra).
    apply eq_IZR in K. lia.
Qed.

Theorem power_edges_fact :
  forall x y : R, (y = 0 -> (x > 0 \/ x = 0 /\ y >= 0 \/ x < 0 /\ integer y) /\ power x y = 1) /\
  (y = 1 -> (x > 0 \/ x = 0 /\ y >= 0 \/ x < 0 /\ integer y) /\ power x y = x) /\ (x = 0 /\
  y > 0 -> (x > 0 \/ x = 0 /\ y >= 0 \/ x < 0 /\ integer y) /\ power x y = 0) /\ (x < 0 /\
  integer y -> (x > 0 \/ x = 0 /\ y >= 0 \/ x < 0 /\ integer y) /\ (- x > 0 \/ - x = 0 /\
  y >= 0 \/ - x < 0 /\ integer y) /\
  power x y = (if whether (integer (y / 2)) then 1 else (- 1)) * power (- x) y).
Proof.
  clauses; subst; try (apply power_domain; auto; lra); try (rewrite power_IZR; simpl; lra).
  - now apply power_of_zero.
  - destruct H0 as [z ->]. rewrite !power_IZR, <- power_of_minus_one, <- powerRZ_mult. f_equal. lra.
Qed.

Theorem power_sum_fact :
  forall x y z : R, (x > 0 -> power x (y + z) = power x y * power x z) /\ (x <= 0 /\ integer y /\
  integer z /\ y >= 0 /\ z >= 0 -> (x > 0 \/ x = 0 /\ y + z >= 0 \/ x < 0 /\ integer (y + z)) /\
  (x > 0 \/ x = 0 /\ y >= 0 \/ x < 0 /\ integer y) /\ (x > 0 \/ x = 0 /\ z >= 0 \/ x < 0 /\
  integer z) /\ power x (y + z) = power x y * power x z).
Proof.
  clauses; try (apply power_domain; auto; lra).
  - rewrite !power_exp, <- exp_plus by auto. f_equal. lra.
  - destruct (natural y) as [m ->], (natural z) as [n ->]; auto; try lra.
    rewrite <- plus_INR, !power_INR. apply pow_add.
Qed.

Theorem power_increasing_fact :
  forall x y z : R, 0 <= x /\ x <= y /\ z >= 0 -> (x > 0 \/ x = 0 /\ z >= 0 \/ x < 0 /\
  integer z) /\ (y > 0 \/ y = 0 /\ z >= 0 \/ y < 0 /\ integer z) /\ power x z <= power y z.
Proof.
  intros x y z (Hx & Hxy & Hz). clauses. destruct Hz as [Hz | ->].
  - destruct Hx as [Hx | <-].
    + rewrite !power_exp by lra. apply exp_le, Rmult_le_compat_l; [lra | now apply ln_le].
    + destruct Hxy as [Hy | <-]; [| lra]. rewrite power_of_zero by auto.
      left. now apply power_positive_fact.
  - rewrite !power_IZR. simpl. lra.
Qed.

(* exp lies above its tangent at ln x, and below its chord from 0 to ln x. *)
Theorem bernoulli_fact :
  forall x y : R, (x >= 0 /\ y >= 1 -> (x > 0 \/ x = 0 /\ y >= 0 \/ x < 0 /\ integer y) /\
  power x y >= 1 + y * (x - 1)) /\ (x >= 0 /\ 0 <= y /\ y <= 1 -> (x > 0 \/ x = 0 /\
  y >= 0 \/ x < 0 /\ integer y) /\ power x y <= 1 + y * (x - 1)).
Proof.
  intros x y. clauses; destruct H as [H | ->].
  - rewrite power_exp by auto. destruct (exp_tangent_fact (y * ln x) (ln x)) as [K _].
    rewrite exp_ln in K by auto. pose proof (ln_tangent 1 x Rlt_0_1 H) as L. rewrite ln_1 in L. nra.
  - rewrite power_of_zero; lra.
  - rewrite power_exp by auto. destruct (exp_tangent_fact (ln x) (y * ln x)) as [K _].
    destruct (exp_tangent_fact 0 (y * ln x)) as [L _]. rewrite exp_ln in K by auto.
    rewrite exp_0 in L. apply (Rmult_ge_compat_l y) in K; [| lra].
    apply (Rmult_ge_compat_l (1 - y)) in L; lra.
  - destruct H0 as [H0 | <-]; [rewrite power_of_zero | rewrite power_IZR; simpl]; lra.
Qed.

Theorem power_whole_fact :
  forall x y : R, integer x /\ integer y /\ y >= 0 -> (x > 0 \/ x = 0 /\ y >= 0 \/ x < 0 /\
  integer y) /\ integer (power x y).
Proof.
  clauses; [now apply power_domain |]. destruct (natural y) as [n ->]; auto; [lra |].
  rewrite power_INR. clear - H. induction n; simpl; auto.
Qed.

(* Trigonometry. *)

Theorem sin_cos_fact :
  forall x : R, - 1 <= sin x /\ sin x <= 1 /\ - 1 <= cos x /\ cos x <= 1 /\
  sin x ^ 2 + cos x ^ 2 = 1.
Proof.
  intros x. pose proof (SIN_bound x). pose proof (COS_bound x). pose proof (sin2_cos2 x).
  unfold Rsqr in *. lra.
Qed.

Theorem sin_cos_signs_fact :
  forall x : R, (0 < x /\ x < PI -> sin x > 0) /\ (0 <= x /\ x <= PI -> sin x >= 0) /\
  (- PI / 2 < x /\ x < PI / 2 -> cos x > 0) /\ (- PI / 2 <= x /\ x <= PI / 2 -> cos x >= 0).
Proof.
  clauses; [apply sin_gt_0 | apply Rle_ge, sin_ge_0 | apply cos_gt_0 | apply Rle_ge, cos_ge_0]; lra.
Qed.

Theorem sin_cos_parity_fact : forall x : R, sin (- x) = - sin x /\ cos (- x) = cos x.
Proof. split; [apply sin_neg | apply cos_neg]. Qed.

Theorem angle_sum_fact :
  forall x y : R, sin (x + y) = sin x * cos y + cos x * sin y /\
  cos (x + y) = cos x * cos y - sin x * sin y.
Proof. split; [apply sin_plus | apply cos_plus]. Qed.

Theorem sin_increasing_fact :
  forall x y : R, - PI / 2 <= x /\ x < y /\ y <= PI / 2 -> sin x < sin y.
Proof. clauses. apply sin_increasing_1; lra. Qed.

Theorem cos_decreasing_fact : forall x y : R, 0 <= x /\ x < y /\ y <= PI -> cos x > cos y.
Proof. clauses. apply cos_decreasing_1; lra. Qed.

Theorem sin_concave_fact :
  forall a b x : R, 0 <= a /\ a <= x /\ x <= b /\ b <= PI ->
  (b - a) * sin x >= (b - x) * sin a + (x - a) * sin b.
Proof.
  clauses. apply (above_chords sin cos); auto with slopes. intros. left.
  apply cos_decreasing_1; lra.
Qed.

Lemma lipschitz f f' x y :
  (forall t, D f t (f' t)) -> (forall t, -1 <= f' t <= 1) -> Rabs (f x - f y) <= Rabs (x - y).
Proof.
  intros Hd Hb. destruct (MVT_abs f f' y x) as (c & -> & _); auto.
  pose proof (Rabs_le _ 1 (Hb c)). pose proof (Rabs_pos (x - y)). nra.
Qed.

Theorem sin_cos_lipschitz_fact :
  forall x y : R, Rabs (sin x - sin y) <= Rabs (x - y) /\ Rabs (cos x - cos y) <= Rabs (x - y).
Proof.
  split; [apply (lipschitz sin cos) | apply (lipschitz cos (fun t => - sin t))];
    auto using COS_bound with slopes.
  intros t. pose proof (SIN_bound t). lra.
Qed.

(* From 0 on, each bound is the integral of the one before. *)
Lemma sin_linear x : 0 <= x -> sin x <= x.
Proof. intros [H | <-]; [left; now apply sin_lt_x | rewrite sin_0; lra]. Qed.

Lemma cos_quadratic x : 0 <= x -> 1 - x ^ 2 / 2 <= cos x.
Proof.
  intros H. pose proof cos_0. compare_ends rising (fun t => cos t + t ^ 2 / 2) 0 x; [| lra].
  pose proof (sin_linear t). simpl. lra.
Qed.

Lemma sin_cubic x : 0 <= x -> x - x ^ 3 / 6 <= sin x.
Proof.
  intros H. pose proof sin_0. compare_ends rising (fun t => sin t - t + t ^ 3 / 6) 0 x; [| lra].
  pose proof (cos_quadratic t). simpl in *. lra.
Qed.

Lemma cos_quartic x : 0 <= x -> cos x <= 1 - x ^ 2 / 2 + x ^ 4 / 24.
Proof.
  intros H. pose proof cos_0.
  compare_ends rising (fun t => t ^ 4 / 24 - t ^ 2 / 2 - cos t) 0 x; [| lra].
  pose proof (sin_cubic t). simpl in *. lra.
Qed.

Theorem sin_taylor_fact :
  forall x : R, (x >= 0 -> sin x <= x) /\ (x <= 0 -> sin x >= x) /\ (x >= 0 ->
  sin x >= x - x ^ 3 / 6) /\ (x <= 0 -> sin x <= x - x ^ 3 / 6).
Proof.
  intros x. pose proof (sin_neg x). pose proof (sin_linear x). pose proof (sin_linear (- x)).
  pose proof (sin_cubic x). pose proof (sin_cubic (- x)). clauses.
Qed.

Theorem cos_taylor_fact :
  forall x : R, cos x >= 1 - x ^ 2 / 2 /\ cos x <= 1 - x ^ 2 / 2 + x ^ 4 / 24.
Proof.
  intros x. pose proof (cos_neg x). pose proof (cos_quadratic x). pose proof (cos_quadratic (- x)).
  pose proof (cos_quartic x). pose proof (cos_quartic (- x)). clauses.
Qed.

Theorem arcs_fact :
  forall x : R, (- 1 <= x /\ x <= 1 -> x >= - 1 /\ sin (asin x) = x /\ - PI / 2 <= asin x /\
  asin x <= PI / 2) /\ (- 1 <= x /\ x <= 1 -> x >= - 1 /\ cos (acos x) = x /\ 0 <= acos x /\
  acos x <= PI).
Proof.
  intros x. pose proof (asin_bound x). pose proof (acos_bound x).
  clauses; [apply sin_asin | apply cos_acos]; lra.
Qed.

Theorem atan_fact :
  forall x : R, - PI / 2 < atan x /\ atan x < PI / 2 /\ sin (atan x) = x * cos (atan x).
Proof. intros x. pose proof (atan_bound x). clauses. rewrite sin_atan, cos_atan. lra. Qed.

(* False at x = 0, although Coq's ln 0 is 0 and its 0 * ln 0 is 0: the logarithm is not defined. *)
Theorem elementary_control_refuted : ~ (forall x : R, x = 0 -> x > 0 /\ x * ln x = 0).
Proof. intros H. specialize (H 0). lra. Qed.
