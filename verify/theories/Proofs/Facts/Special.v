(* The facts about erf, Gamma, factorials, binomial coefficients and two series. Each statement is
   as the registry prints it. *)

From Coq Require Import Arith Reals Lra Lia.
From Labelproof Require Import Spec.Analysis Proofs.Facts.Tools Proofs.Facts.Series.
From Labelproof Require Import Proofs.Facts.Wallis Proofs.Facts.Tails Proofs.Facts.Gamma.
Local Open Scope R_scope.

Lemma erf_scaled : exists c, 0 < c /\ c * (sqrt PI / 2) = 1 /\ forall x, erf x = c * gauss_area x.
Proof.
  exists (2 / sqrt PI). pose proof (sqrt_lt_R0 _ PI_RGT_0).
  repeat split; [apply Rdiv_lt_0_compat | field]; lra.
Qed.

Lemma gauss_odd x : gauss_area (- x) = - gauss_area x.
Proof.
  assert (K : forall y, 0 <= y -> gauss_area (- y) + gauss_area y = 0).
  { intros y Hy. compare_ends level (fun t => gauss_area (- t) + gauss_area t) 0 y.
    - replace ((- t) ^ 2) with (t ^ 2) by ring. lra.
    - rewrite Ropp_0, gauss_area_0 in Hends. lra. }
  pose proof (K x). specialize (K (- x)). rewrite Ropp_involutive in K. lra.
Qed.

Theorem erf_range_fact : forall x : R, - 1 < erf x /\ erf x < 1 /\ erf (- x) = - erf x.
Proof.
  intros x. destruct erf_scaled as (c & Hc & Ec & E). pose proof (gauss_bound x).
  pose proof (gauss_bound (- x)). rewrite !E, gauss_odd in *. nra.
Qed.

Theorem erf_increasing_fact : forall x y : R, x < y -> erf x < erf y.
Proof. intros x y H%gauss_rises. destruct erf_scaled as (c & Hc & _ & E). rewrite !E. nra. Qed.

Theorem erf_concave_fact :
  forall a b x : R, 0 <= a /\ a <= x /\ x <= b ->
  (b - a) * erf x >= (b - x) * erf a + (x - a) * erf b.
Proof.
  clauses. destruct erf_scaled as (c & Hc & _ & E). rewrite !E.
  apply (above_chords (fun t => c * gauss_area t) (fun t => c * exp (- t ^ 2))); auto; intros.
  - eapply D_is; [slope | cbv beta; lra].
  - apply Rmult_le_compat_l, exp_le; nra.
Qed.

Theorem erf_tail_fact :
  forall x : R, (x >= 0 -> 1 - erf x <= exp (- (x ^ 2))) /\
  (x > 0 -> x * sqrt PI <> 0 /\ 1 - erf x <= exp (- (x ^ 2)) / (x * sqrt PI)) /\
  (x >= 0 -> (1 + 2 * x ^ 2) * sqrt PI <> 0 /\
  1 - erf x >= 2 * x * exp (- (x ^ 2)) / ((1 + 2 * x ^ 2) * sqrt PI)).
Proof.
  intros x. pose proof (sqrt_lt_R0 _ PI_RGT_0). destruct erf_scaled as (c & Hc & Ec & E).
  assert (Es : sqrt PI = 2 / c) by (apply (Rmult_eq_reg_l c); [field_simplify |]; lra).
  rewrite E. clauses; try nra.
  - pose proof (tail_below_bell x ltac:(lra)) as K. apply (Rmult_le_compat_l c) in K; [| lra].
    pose proof (exp_pos (- x ^ 2)). nra.
  - replace (_ / _) with (c * (exp (- x ^ 2) / (2 * x))) by (rewrite Es; field; lra).
    pose proof (tail_below_mills x ltac:(lra)). nra.
  - replace (_ / _) with (c * (x * exp (- x ^ 2) / (1 + 2 * x ^ 2))) by (rewrite Es; field; nra).
    pose proof (tail_above_mills x ltac:(lra)). nra.
Qed.

Theorem gamma_positive_fact : forall x : R, x > 0 -> Gamma x > 0.
Proof. apply Gamma_limit. Qed.

Theorem gamma_recurrence_fact : forall x : R, x > 0 -> x + 1 > 0 /\ Gamma (x + 1) = x * Gamma x.
Proof. clauses. now apply Gamma_step. Qed.

Theorem gamma_log_convex_fact :
  forall x y : R, x > 0 /\ y > 0 -> (x + y) / 2 > 0 /\ Gamma ((x + y) / 2) ^ 2 <= Gamma x * Gamma y.
Proof. clauses. now apply Gamma_midpoint. Qed.

Lemma Gamma_factor x : 0 < x ->
  let main := sqrt (2 * PI / x) * power (x / exp 1) x in 0 < main /\ Gamma x = main * exp (binet x).
Proof.
  intros H. simpl. pose proof PI_RGT_0. pose proof (exp_pos 1). destruct (Gamma_limit x H) as [_ G].
  rewrite <- Rpower_sqrt, power_exp by (apply Rdiv_lt_0_compat; lra). unfold Rpower.
  rewrite <- !exp_plus, !ln_div, ln_exp by lra.
  split; [apply exp_pos |]. rewrite <- (exp_ln _ G). f_equal. unfold binet. lra.
Qed.

Theorem gamma_stirling_fact :
  forall x : R, (x > 0 -> x <> 0 /\ 2 * PI / x >= 0 /\ (x / (exp 1) > 0 \/ x / (exp 1) = 0 /\
  x >= 0 \/ x / (exp 1) < 0 /\ integer x) /\ Gamma x > sqrt (2 * PI / x) * power (x / (exp 1)) x) /\
  (x > 0 -> x <> 0 /\ 2 * PI / x >= 0 /\ (x / (exp 1) > 0 \/ x / (exp 1) = 0 /\
  x >= 0 \/ x / (exp 1) < 0 /\ integer x) /\ 12 * x <> 0 /\
  Gamma x < sqrt (2 * PI / x) * power (x / (exp 1)) x * exp (1 / (12 * x))).
Proof.
  intros x. pose proof PI_RGT_0. pose proof (exp_pos 1).
  clauses; try (left; apply Rdiv_lt_0_compat; lra).
  all: destruct (Gamma_factor x) as [Hmain ->], (binet_bounds x) as [A B]; auto.
  all: apply exp_increasing in A, B; rewrite exp_0 in A.
  - rewrite <- Rmult_1_r. now apply Rmult_lt_compat_l.
  - now apply Rmult_lt_compat_l.
Qed.

(* Factorials and binomial coefficients. *)

(* Takes a whole number from 0 up to be a count, under the same name. *)
Ltac count x := let n := fresh in destruct (natural x) as [n ->]; [auto | lra | rename n into x].

Lemma factorial_INR n : factorial (INR n) = INR (fact n).
Proof. unfold factorial. now rewrite as_count_INR. Qed.

Lemma factorial_positive n : 0 < factorial n.
Proof. apply INR_fact_lt_0. Qed.

Theorem factorial_fact :
  forall n : R, (integer n /\ n >= 0 -> factorial n >= 1 /\ integer (factorial n)) /\ (integer n /\
  n >= 0 -> integer (n + 1) /\ n + 1 >= 0 /\ factorial (n + 1) = (n + 1) * factorial n) /\
  (integer n /\ n >= 0 -> n + 1 > 0 /\ factorial n = Gamma (n + 1)).
Proof.
  clauses; count n; rewrite ?Gamma_whole, <- ?S_INR, !factorial_INR; auto.
  - apply Rle_ge, (le_INR 1), lt_O_fact.
  - now rewrite fact_simpl, mult_INR.
Qed.

Notation B n k := (choose (INR n) (INR k)).

Lemma choose_within n k : (k <= n)%nat -> B n k = C n k.
Proof. intros H%le_INR. unfold choose. rewrite !as_count_INR. now destruct (Rle_dec _ _). Qed.

Lemma choose_beyond n k : n < k -> choose n k = 0.
Proof. unfold choose. destruct (Rle_dec _ _); lra. Qed.

Lemma choose_none n : B n 0 = 1.
Proof.
  rewrite choose_within by lia. unfold C. rewrite Nat.sub_0_r. simpl. field. apply INR_fact_neq_0.
Qed.

Lemma choose_all n : B n n = 1.
Proof. rewrite <- (choose_none n), !choose_within, pascal_step1, Nat.sub_diag; auto. lia. Qed.

Lemma choose_pascal n k : B (S n) (S k) = B n k + B n (S k).
Proof.
  destruct (lt_eq_lt_dec k n) as [[L | ->] | L].
  - rewrite !choose_within by lia. symmetry. now apply pascal.
  - rewrite !choose_all, choose_beyond by (apply lt_INR; lia). lra.
  - rewrite !choose_beyond by (apply lt_INR; lia). lra.
Qed.

Lemma choose_next n k : INR (S k) * B n (S k) = (INR n - INR k) * B n k.
Proof.
  destruct (lt_eq_lt_dec k n) as [[L | ->] | L].
  - rewrite !choose_within, pascal_step3, minus_INR by lia. field. now apply not_0_INR.
  - rewrite choose_beyond by (apply lt_INR; lia). lra.
  - rewrite !choose_beyond by (apply lt_INR; lia). lra.
Qed.

Lemma choose_counts n : forall k, B n k >= 0 /\ integer (B n k).
Proof.
  induction n; intros [| k]; rewrite ?choose_none; try (split; [lra | now auto]).
  - rewrite choose_beyond by (apply lt_INR; lia). clauses.
  - rewrite choose_pascal. destruct (IHn k), (IHn (S k)). clauses.
Qed.

Theorem binomial_fact :
  forall k n : R, (integer k /\ k >= 0 /\ integer n /\ n >= 0 -> choose n k >= 0 /\
  integer (choose n k)) /\ (integer k /\ k > n /\ integer n /\ n >= 0 -> k >= 0 /\
  choose n k = 0) /\ (integer k /\ 0 <= k /\ k <= n /\ integer n /\ n >= 0 -> k >= 0 /\
  integer (n - k) /\ n - k >= 0 /\ choose n k * factorial k * factorial (n - k) = factorial n).
Proof.
  clauses; count k; count n; try apply choose_counts; [now apply choose_beyond |].
  assert (k <= n)%nat by now apply INR_le.
  rewrite <- minus_INR, !factorial_INR, choose_within by auto.
  unfold C. field. split; apply INR_fact_neq_0.
Qed.

Theorem binomial_step_fact :
  forall k n : R, (integer k /\ k >= 0 /\ integer n /\ n >= 0 -> integer (n + 1) /\
  integer (k + 1) /\ n + 1 >= 0 /\ k + 1 >= 0 /\
  choose (n + 1) (k + 1) = choose n k + choose n (k + 1)) /\ (integer k /\ k >= 0 /\ integer n /\
  n >= 0 -> integer (k + 1) /\ k + 1 >= 0 /\ (k + 1) * choose n (k + 1) = (n - k) * choose n k) /\
  (k = 0 /\ integer n /\ n >= 0 -> integer k /\ k >= 0 /\ choose n k = 1).
Proof.
  clauses; try subst k; auto; count n; try apply choose_none; count k; rewrite <- !S_INR;
    [apply choose_pascal | apply choose_next].
Qed.

Theorem binomial_theorem_fact :
  forall n x y : R, integer n /\ n >= 0 -> (integer 0 /\ integer n /\
  all_integers (Finite 0) (Finite n) (fun k => integer n /\ integer k /\ n >= 0 /\ k >= 0 /\
  (x > 0 \/ x = 0 /\ k >= 0 \/ x < 0 /\ integer k) /\ (y > 0 \/ y = 0 /\ n - k >= 0 \/ y < 0 /\
  integer (n - k)))) /\ (x + y > 0 \/ x + y = 0 /\ n >= 0 \/ x + y < 0 /\ integer n) /\
  sum_between (fun k => choose n k * power x k * power y (n - k)) 0 n = power (x + y) n.
Proof.
  unfold all_integers. simpl. clauses; try (apply power_domain; auto; lra). count n.
  unfold sum_between. rewrite Rminus_0_r, <- S_INR, as_count_INR, power_INR, binomial.
  apply terms_standard. intros k Hk. now rewrite <- minus_INR, !power_INR, choose_within.
Qed.

(* Each step from j to j + 1 multiplies by (n - j)/(j + 1), which is at most n/(j + 1). *)
Lemma choose_upper n k : B n k * INR (fact k) <= INR n ^ k.
Proof.
  induction k; [rewrite choose_none; simpl; lra |].
  rewrite fact_simpl, mult_INR, <- Rmult_assoc, (Rmult_comm (B _ _)), choose_next, Rmult_assoc.
  pose proof (pos_INR n). pose proof (pos_INR k). pose proof (INR_fact_lt_0 k).
  destruct (choose_counts n k). assert (0 <= B n k * INR (fact k)) by nra. simpl. nra.
Qed.

(* Each step down from (n, k) to (n - 1, k - 1) divides by n/k, and these ratios only grow. *)
Lemma choose_lower r k : 1 <= r -> forall n, r * INR k <= INR n -> r ^ k <= B n k.
Proof.
  intros Hr. induction k; intros n H; [rewrite choose_none; simpl; lra |].
  pose proof (pos_INR k). rewrite S_INR in H. destruct n; [simpl in H; nra |]. rewrite S_INR in H.
  specialize (IHk n ltac:(lra)). pose proof (pow_le r k ltac:(lra)).
  apply (Rmult_le_reg_l (INR (S k))); [apply lt_0_INR; lia |].
  rewrite choose_pascal, Rmult_plus_distr_l, choose_next, S_INR. simpl.
  assert (r * (INR k + 1) * r ^ k <= (INR n + 1) * B n k) by (apply Rmult_le_compat; nra). lra.
Qed.

Theorem binomial_bounds_fact :
  forall k n : R, (integer k /\ 1 <= k /\ k <= n /\ integer n /\ n >= 0 -> k >= 0 /\ k <> 0 /\
  (n / k > 0 \/ n / k = 0 /\ k >= 0 \/ n / k < 0 /\ integer k) /\ choose n k >= power (n / k) k) /\
  (integer k /\ k >= 0 /\ integer n /\ n >= 0 -> (n > 0 \/ n = 0 /\ k >= 0 \/ n < 0 /\
  integer k) /\ factorial k <> 0 /\ choose n k <= power n k / factorial k).
Proof.
  intros k n. pose proof (factorial_positive k) as Hk.
  clauses; try (apply power_domain; auto; lra); count k; count n; rewrite power_INR.
  - assert (INR n / INR k * INR k = INR n) by (field; lra). apply Rle_ge, choose_lower; nra.
  - apply (Rmult_le_reg_r _ _ _ Hk). unfold Rdiv. rewrite Rmult_assoc, Rinv_l, factorial_INR by lra.
    rewrite Rmult_1_r. apply choose_upper.
Qed.

(* Chernoff's bound. With q = a/n, each count in the tail is at most exp(-n kl(q, p)) times as
   likely for a p-coin as for a q-coin, whose chances add up to 1. *)

Definition chance n p k := choose n k * power p k * power (1 - p) (n - k).

Definition kl q p :=
  (if whether (q = 0) then 0 else q * ln (q / p)) +
  (if whether (q = 1) then 0 else (1 - q) * ln ((1 - q) / (1 - p))).

Lemma chances_part n q a b : 0 <= q <= 1 -> (a <= b <= n)%nat ->
  sum_between (chance (INR n) q) (INR a) (INR b) <= 1.
Proof.
  intros Hq L. destruct (binomial_theorem_fact (INR n) q (1 - q)) as (_ & _ & E).
  { auto using Rle_ge, pos_INR. }
  rewrite Rplus_minus, power_INR, pow1 in E. rewrite <- E. apply sum_part; auto.
  intros k. unfold chance. destruct (le_lt_dec k n) as [K | K%lt_INR].
  - rewrite <- minus_INR, !power_INR by auto. destruct (choose_counts n k).
    repeat apply Rmult_le_pos; try apply pow_le; lra.
  - rewrite choose_beyond; lra.
Qed.

Lemma likelihood_ratio n p q k : 0 < p < 1 -> 0 < n -> 0 <= k <= n ->
  p <= q /\ n * q <= k \/ q <= p /\ k <= n * q ->
  power p k * power (1 - p) (n - k) <= exp (- n * kl q p) * (power q k * power (1 - q) (n - k)).
Proof.
  intros Hp Hn Hk H. unfold kl. rewrite (power_exp p), (power_exp (1 - p)) by lra.
  assert (q = 0 /\ k = 0 \/ q = 1 /\ k = n \/ 0 < q < 1) as [[-> ->] | [[-> ->] | Hq]] by nra.
  - rewrite whether_true, whether_false, power_IZR, power_exp, ln_div by lra. simpl.
    rewrite Rmult_1_l, <- !exp_plus. apply exp_le. lra.
  - rewrite whether_false, whether_true, (Rminus_diag_eq n), power_IZR, power_exp, ln_div by lra.
    simpl. rewrite Rmult_1_r, <- !exp_plus. apply exp_le. lra.
  - rewrite !whether_false, !power_exp, !ln_div, <- !exp_plus by lra. apply exp_le.
    enough (0 <= (k - n * q) * (ln q - ln p + (ln (1 - p) - ln (1 - q)))) by lra.
    destruct H as [[L K] | [L K]].
    + pose proof (ln_le p q). pose proof (ln_le (1 - q) (1 - p)). apply Rmult_le_pos; lra.
    + assert (ln q <= ln p /\ ln (1 - p) <= ln (1 - q)) by (split; apply ln_le; lra). nra.
Qed.

Lemma chernoff n p q a b : integer n -> integer a -> integer b -> 0 < p < 1 -> 0 < n ->
  0 <= a <= b -> b <= n -> p <= q /\ n * q = a \/ q <= p /\ n * q = b ->
  sum_between (chance n p) a b <= exp (- n * kl q p).
Proof.
  intros In Ia Ib Hp Hn Ha Hb H. count n. count a. count b. pose proof (exp_pos (- INR n * kl q p)).
  assert (sum_between (chance (INR n) q) (INR a) (INR b) <= 1).
  { apply chances_part; [nra | split; apply INR_le; lra]. }
  enough (1 * sum_between (chance (INR n) p) (INR a) (INR b) <=
          exp (- INR n * kl q p) * sum_between (chance (INR n) q) (INR a) (INR b)) by nra.
  apply terms_le, all_up_to; auto. intros k (Ik & L & U). count k.
  pose proof (likelihood_ratio (INR n) p q (INR k) Hp Hn ltac:(lra) ltac:(lra)) as K.
  destruct (choose_counts n k). apply (Rmult_le_compat_l (B n k)) in K; unfold chance; lra.
Qed.

Theorem binomial_tail_fact :
  forall a n p : R, (n * p <= a /\ a <= n /\ integer a /\ integer n /\ n >= 1 /\ 0 < p /\ p < 1 ->
  (integer a /\ integer n /\ all_integers (Finite a) (Finite n) (fun k => integer n /\ integer k /\
  n >= 0 /\ k >= 0 /\ (p > 0 \/ p = 0 /\ k >= 0 \/ p < 0 /\ integer k) /\ (1 - p > 0 \/ 1 - p = 0 /\
  n - k >= 0 \/ 1 - p < 0 /\ integer (n - k)))) /\ n <> 0 /\ 0 <= a / n /\ a / n <= 1 /\
  sum_between (fun k => choose n k * power p k * power (1 - p) (n - k)) a n <=
  exp (- n * ((if whether (a / n = 0) then 0 else (a / n * ln (a / n / p))) +
  (if whether (a / n = 1) then 0 else ((1 - a / n) * ln ((1 - a / n) / (1 - p))))))) /\ (0 <= a /\
  a <= n * p /\ integer a /\ integer n /\ n >= 1 /\ 0 < p /\ p < 1 -> (integer 0 /\ integer a /\
  all_integers (Finite 0) (Finite a) (fun k => integer n /\ integer k /\ n >= 0 /\ k >= 0 /\
  (p > 0 \/ p = 0 /\ k >= 0 \/ p < 0 /\ integer k) /\ (1 - p > 0 \/ 1 - p = 0 /\
  n - k >= 0 \/ 1 - p < 0 /\ integer (n - k)))) /\ n <> 0 /\ 0 <= a / n /\ a / n <= 1 /\
  sum_between (fun k => choose n k * power p k * power (1 - p) (n - k)) 0 a <=
  exp (- n * ((if whether (a / n = 0) then 0 else (a / n * ln (a / n / p))) +
  (if whether (a / n = 1) then 0 else ((1 - a / n) * ln ((1 - a / n) / (1 - p))))))).
Proof.
  intros a n p. split; intros (L & U & Ia & In & Hn & Hp).
  all: assert (E : n * (a / n) = a) by (field; lra); set (q := a / n) in *.
  all: assert (0 <= a <= n /\ 0 <= q <= 1) by nra; unfold all_integers; simpl; clauses.
  all: apply (chernoff n p q); auto; nra.
Qed.

Lemma stirling_factor n : (1 <= n)%nat ->
  let main := sqrt (2 * PI * INR n) * power (INR n / exp 1) (INR n) in
  0 < main /\ factorial (INR n) = main * exp (excess n - ln (2 * PI) / 2).
Proof.
  intros H%le_INR. simpl in *. pose proof PI_RGT_0. pose proof (exp_pos 1).
  rewrite <- Rpower_sqrt, power_exp by (nra || apply Rdiv_lt_0_compat; lra). unfold Rpower.
  rewrite <- !exp_plus, (ln_mult (2 * PI)), ln_div, ln_exp, factorial_INR by lra.
  split; [apply exp_pos |]. rewrite <- (exp_ln _ (INR_fact_lt_0 n)). f_equal. unfold excess. lra.
Qed.

Theorem stirling_fact :
  forall n : R, (integer n /\ n >= 1 -> n >= 0 /\ 2 * PI * n >= 0 /\
  (n / (exp 1) > 0 \/ n / (exp 1) = 0 /\ n >= 0 \/ n / (exp 1) < 0 /\ integer n) /\
  factorial n > sqrt (2 * PI * n) * power (n / (exp 1)) n) /\ (integer n /\ n >= 1 -> n >= 0 /\
  2 * PI * n >= 0 /\ (n / (exp 1) > 0 \/ n / (exp 1) = 0 /\ n >= 0 \/ n / (exp 1) < 0 /\
  integer n) /\ 12 * n <> 0 /\
  factorial n < sqrt (2 * PI * n) * power (n / (exp 1)) n * exp (1 / (12 * n))).
Proof.
  pose proof PI_RGT_0. clauses; try (apply power_domain; auto; lra); try (apply Rle_ge; nra).
  all: count n; assert (Hn : (1 <= n)%nat) by (apply INR_le; simpl; lra).
  all: destruct (stirling_factor n Hn) as [Hmain ->], (excess_bounds n Hn) as [A B].
  all: apply exp_increasing in A, B; rewrite exp_0 in A.
  - rewrite <- Rmult_1_r. now apply Rmult_lt_compat_l.
  - now apply Rmult_lt_compat_l.
Qed.

Theorem exp_series_fact :
  forall x : R, (integer 0 /\ all_integers (Finite 0) Infinity (fun k => (x > 0 \/ x = 0 /\
  k >= 0 \/ x < 0 /\ integer k) /\ integer k /\ k >= 0 /\ factorial k <> 0) /\
  ex (has_sum (fun k => power x k / factorial k) 0)) /\
  the (has_sum (fun k => power x k / factorial k) 0) = exp x.
Proof.
  intros x. assert (K : has_sum (fun k => power x k / factorial k) 0 (exp x)).
  { apply (CV_shift _ 1), (cv_from 0 (E1 x)); [| apply E1_cvg].
    intros n _. rewrite Nat.add_1_r. symmetry. apply terms_standard. intros k _.
    rewrite power_INR, factorial_INR. apply Rmult_comm. }
  unfold all_integers. simpl. clauses; eauto using the_sum.
  - apply power_domain; auto; lra.
  - apply Rgt_not_eq, factorial_positive.
Qed.

Theorem basel_fact :
  (integer 1 /\ all_integers (Finite 1) Infinity (fun k => k ^ 2 <> 0) /\
  ex (has_sum (fun k => 1 / k ^ 2) 1)) /\ the (has_sum (fun k => 1 / k ^ 2) 1) = PI ^ 2 / 6.
Proof.
  pose proof inverse_squares. unfold all_integers. cbn [below]. clauses; eauto using the_sum. nra.
Qed.

(* False: that n! is the value of Gamma at n, and not at n + 1. *)
Theorem special_control_refuted :
  ~ (forall n : R, integer n /\ n > 0 -> n >= 0 /\ factorial n = Gamma n).
Proof.
  intros H. destruct (H (INR 2)) as [_ E]; [split; [auto | simpl; lra] |].
  rewrite factorial_INR, (S_INR 1), Gamma_whole in E. simpl in E. lra.
Qed.
