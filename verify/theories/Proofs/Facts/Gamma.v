(* Gauss's formula for Gamma converges, and its laws pass to the limit. *)

From Coq Require Import Arith Reals Lra Lia.
From Labelproof Require Import Spec.Analysis Proofs.Facts.Tools Proofs.Facts.Series.
From Labelproof Require Import Proofs.Facts.Wallis.
Local Open Scope R_scope.

Notation rising_product := (first_factors (fun k => k)).

Definition gauss x n := INR (fact n) * Rpower (INR n) x / rising_product x (S n).

Lemma rising_positive x n : 0 < x -> 0 < rising_product x n.
Proof. intros H. induction n; simpl; [lra |]. pose proof (pos_INR n). nra. Qed.

Lemma gauss_positive x n : 0 < x -> 0 < gauss x n.
Proof.
  intros H. apply Rdiv_lt_0_compat; [| now apply rising_positive].
  apply Rmult_lt_0_compat; [apply INR_fact_lt_0 | apply exp_pos].
Qed.

Lemma ln_gauss x n : 0 < x ->
  ln (gauss x n) = ln (INR (fact n)) + x * ln (INR n) - ln (rising_product x (S n)).
Proof.
  intros H. pose proof (INR_fact_lt_0 n). assert (0 < Rpower (INR n) x) by apply exp_pos.
  unfold gauss. rewrite ln_div, ln_mult, ln_Rpower; auto using rising_positive, Rmult_lt_0_compat.
Qed.

Lemma ln_difference a d : 0 < a -> 0 < d -> d / (a + d) <= ln (a + d) - ln a <= d / a.
Proof.
  intros Ha Hd. pose proof (ln_tangent (a + d) a). pose proof (ln_tangent a (a + d)). split.
  - apply (Rmult_le_reg_l (a + d)); [lra |]. replace (_ * (d / _)) with d by (field; lra). lra.
  - apply (Rmult_le_reg_l a); [lra |]. replace (_ * (d / _)) with d by (field; lra). lra.
Qed.

(* The logarithms rise, but by less than x (1 + x)/n falls. *)
Lemma gauss_step x n : 0 < x -> (1 <= n)%nat ->
  0 <= ln (gauss x (S n)) - ln (gauss x n) <= x * (1 + x) * (/ INR n - / INR (S n)).
Proof.
  intros Hx Hn%le_INR. simpl in Hn. rewrite !ln_gauss, fact_simpl, mult_INR by auto.
  change (rising_product x (S (S n))) with (rising_product x (S n) * (x + INR (S n))).
  rewrite S_INR, !ln_mult by (auto using rising_positive, INR_fact_lt_0; lra).
  set (m := INR n) in *. destruct (ln_difference m 1) as [A B]; try lra.
  destruct (ln_difference (m + 1) x) as [C E]; try lra.
  apply (Rmult_le_compat_l x) in A, B; try lra. rewrite (Rplus_comm x (m + 1)).
  assert (L : 0 <= x * x * (1 + x) / (m * (m + 1) * (m + 1 + x))) by (apply Rle_mult_inv_pos; nra).
  replace (_ / _) with (x * (1 + x) * (/ m - / (m + 1)) - x / m + x / (m + 1 + x)) in L
    by (field; lra).
  lra.
Qed.

Lemma Gamma_limit x : 0 < x -> Un_cv (gauss x) (Gamma x) /\ 0 < Gamma x.
Proof.
  intros Hx. set (u n := ln (gauss x (S n))). destruct (growing_cv u) as [l Hl].
  - intros n. pose proof (gauss_step x (S n) Hx ltac:(lia)). unfold u. lra.
  - exists (u O + x * (1 + x)). intros ? [n ->].
    assert (0 < x * (1 + x) / INR (S n)) by (apply Rdiv_lt_0_compat; [nra | apply lt_0_INR; lia]).
    enough (u n + x * (1 + x) / INR (S n) <= u O + x * (1 + x)) by lra. clear H. unfold u.
    induction n; [simpl INR; lra |]. pose proof (gauss_step x (S n) Hx ltac:(lia)). lra.
  - assert (K : Un_cv (gauss x) (exp l)).
    { apply (CV_shift _ 1), (cv_from 0 (fun n => exp (u n))).
      - intros n _. rewrite Nat.add_1_r. now apply exp_ln, gauss_positive.
      - apply continuity_seq; auto. reg. }
    replace (Gamma x) with (exp l) by (symmetry; exact (the_limit _ _ K)). auto using exp_pos.
Qed.

Lemma cv_ratio c : 0 < c -> Un_cv (fun n => INR n / (INR n + c)) 1.
Proof.
  intros Hc. apply (cv_at_rate _ _ c). intros n Hn%le_INR. simpl in Hn.
  replace (_ - 1) with (- (c / (INR n + c))) by (field; lra).
  rewrite Rabs_Ropp, Rabs_pos_eq by (apply Rle_mult_inv_pos; lra).
  apply Rmult_le_compat_l, Rinv_le_contravar; lra.
Qed.

Lemma rising_shift x n : x * rising_product (x + 1) n = rising_product x n * (x + INR n).
Proof. induction n; [simpl; lra |]. rewrite S_INR. simpl. rewrite <- Rmult_assoc, IHn. lra. Qed.

Lemma Gamma_step x : 0 < x -> Gamma (x + 1) = x * Gamma x.
Proof.
  intros Hx. apply the_limit. rewrite <- (Rmult_1_r (x * _)).
  apply (cv_from 1 (fun n => x * gauss x n * (INR n / (INR n + (x + 1))))).
  - intros n Hn%le_INR. simpl in Hn. unfold gauss. rewrite Rpower_plus, Rpower_1 by lra.
    pose proof (rising_positive x (S n) Hx). pose proof (rising_shift x (S n)) as E.
    rewrite S_INR in E.
    replace (rising_product (x + 1) (S n)) with (rising_product x (S n) * (x + (INR n + 1)) / x)
      by (rewrite <- E; field; lra).
    field. lra.
  - apply CV_mult; [now apply cv_scaled, Gamma_limit | apply cv_ratio; lra].
Qed.

Lemma Gamma_1 : Gamma 1 = 1.
Proof.
  apply the_limit, (cv_from 1 (fun n => INR n / (INR n + 1))); [| apply cv_ratio; lra].
  assert (E : forall n, rising_product 1 n = INR (fact n)).
  { induction n; auto. rewrite fact_simpl, mult_INR, S_INR. simpl. rewrite IHn. lra. }
  intros n Hn%le_INR. simpl in Hn. pose proof (INR_fact_lt_0 n).
  rewrite Rpower_1 by lra. simpl. rewrite E. field. lra.
Qed.

Lemma Gamma_whole n : Gamma (INR n + 1) = INR (fact n).
Proof.
  induction n; [simpl; rewrite Rplus_0_l; apply Gamma_1 |]. pose proof (pos_INR n).
  rewrite fact_simpl, mult_INR, S_INR, Gamma_step, IHn; lra.
Qed.

Lemma Gamma_midpoint x y : 0 < x -> 0 < y -> Gamma ((x + y) / 2) ^ 2 <= Gamma x * Gamma y.
Proof.
  intros Hx Hy. set (m := (x + y) / 2). assert (Hm : 0 < m) by (unfold m; lra).
  assert (K : forall n,
    ln (rising_product x n) + ln (rising_product y n) <= 2 * ln (rising_product m n)).
  { induction n; simpl; [lra |]. pose proof (pos_INR n). set (k := INR n) in *.
    assert (L : (x + k) * (y + k) <= (m + k) * (m + k)).
    { pose proof (pow2_ge_0 (x - y)). unfold m. lra. }
    apply ln_le in L; [| nra]. rewrite !ln_mult in * by (auto using rising_positive; lra). lra. }
  replace (Gamma m ^ 2) with (Gamma m * Gamma m) by ring.
  apply (@Rle_cv_lim (fun n => gauss m n * gauss m n) (fun n => gauss x n * gauss y n));
    try (apply CV_mult; now apply Gamma_limit).
  intros n. apply Rnot_lt_le. intros L.
  apply ln_increasing in L; auto using Rmult_lt_0_compat, gauss_positive.
  rewrite !ln_mult, !ln_gauss in L by auto using gauss_positive.
  specialize (K (S n)). unfold m in *. lra.
Qed.

(* Stirling's formula. Binet's function is what it leaves of ln Gamma. From x to x + 1 that falls,
   but by less than 1/(12x) does, and the formula for n! makes it tend to 0 along these steps. *)

Definition binet x := ln (Gamma x) - (x - 1 / 2) * ln x + x - ln (2 * PI) / 2.

Lemma binet_step x : 0 < x -> 0 < binet x - binet (x + 1) < 1 / (12 * x) - 1 / (12 * (x + 1)).
Proof.
  intros Hx. pose proof (stirling_step x Hx). destruct (Gamma_limit x Hx).
  unfold binet. rewrite Gamma_step, (ln_mult x) by auto. lra.
Qed.

Lemma binet_later x n : 0 < x ->
  0 <= binet x - binet (x + INR n) <= 1 / (12 * x) - 1 / (12 * (x + INR n)).
Proof.
  intros Hx. induction n; [simpl; rewrite Rplus_0_r; lra |]. rewrite S_INR, <- Rplus_assoc.
  pose proof (pos_INR n). pose proof (binet_step (x + INR n)). lra.
Qed.

Lemma Gamma_later x n : 0 < x -> Gamma (x + INR n) = Gamma x * rising_product x n.
Proof.
  intros Hx. induction n; [simpl; rewrite Rplus_0_r; lra |]. pose proof (pos_INR n).
  rewrite S_INR, <- Rplus_assoc, Gamma_step, IHn by lra. simpl. lra.
Qed.

Lemma binet_by_gauss x n : 0 < x -> (1 <= n)%nat ->
  Rabs (binet (x + 1 + INR n) + ln (gauss x n) - ln (Gamma x)) <= ((x + 1) ^ 2 + 1) / INR n.
Proof.
  intros Hx Hn. pose proof (excess_bounds n Hn) as B. apply le_INR in Hn. simpl in Hn.
  pose proof (Gamma_later x (S n) Hx) as E. rewrite S_INR, (Rplus_comm _ 1), <- Rplus_assoc in E.
  unfold binet, excess in *. destruct (Gamma_limit x Hx) as [_ G].
  rewrite E, (ln_mult (Gamma x)), ln_gauss, (Rplus_comm (x + 1)) by auto using rising_positive.
  set (m := INR n) in *. destruct (ln_difference m (x + 1)) as [L U]; try lra.
  set (l := ln (m + (x + 1)) - ln m) in *.
  assert (x + 1 <= (m + (x + 1)) * l).
  { apply (Rmult_le_compat_l (m + (x + 1))) in L; [| lra]. now field_simplify in L; lra. }
  assert ((m + x + 1 / 2) * l <= (m + x + 1 / 2) * ((x + 1) / m)) by (apply Rmult_le_compat_l; lra).
  assert (0 < / m) by (apply Rinv_0_lt_compat; lra).
  assert (m * ((x + 1) / m) = x + 1) by (field; lra).
  assert (0 <= x * / m /\ 0 <= x * (x * / m)) by (split; repeat apply Rmult_le_pos; lra).
  replace (1 / (12 * m)) with (/ m / 12) in B by (field; lra). apply Rabs_le. unfold l in *. lra.
Qed.

Lemma binet_limit x : 0 < x -> Un_cv (fun n => binet (x + 1 + INR n)) 0.
Proof.
  intros Hx. destruct (Gamma_limit x Hx) as [L G].
  replace 0 with (ln (Gamma x) - ln (Gamma x)) by lra.
  apply (cv_from 0 (fun n => binet (x + 1 + INR n) + ln (gauss x n) - ln (gauss x n))).
  - intros. lra.
  - apply CV_minus; [eapply cv_at_rate; intros; now apply binet_by_gauss |].
    apply continuity_seq; eauto using D_continuous, derivable_pt_lim_ln.
Qed.

Lemma binet_bounds x : 0 < x -> 0 < binet x < 1 / (12 * x).
Proof.
  intros Hx. pose proof (binet_step x Hx). pose proof (binet_limit x Hx) as L.
  enough (0 <= binet (x + 1) /\ binet (x + 1) - 1 / (12 * (x + 1)) <= 0) by lra.
  split; [refine (Rle_cv_lim _ L (cv_const _)) | refine (Rle_cv_lim _ (cv_const _) L)].
  all: intros n; pose proof (binet_later (x + 1) n); pose proof (pos_INR n).
  all: assert (0 < 1 / (12 * (x + 1 + INR n))) by (apply Rdiv_lt_0_compat; lra); lra.
Qed.
