(* Inequalities about exp, on which the tail bounds rest. *)

From Coq Require Import Reals Lra Lia.
From Labelproof Require Export Proofs.Logarithms.
Local Open Scope R_scope.

Lemma exp_INR_mult n x : exp (INR n * x) = exp x ^ n.
Proof. rewrite <- (ln_exp x) at 1. rewrite <- ln_pow, exp_ln; auto using pow_lt, exp_pos. Qed.

Lemma pow_le_exp n x : 0 <= x -> (1 + x) ^ n <= exp (INR n * x).
Proof. intros. rewrite exp_INR_mult. apply pow_incr. pose proof (exp_ineq1_le x). lra. Qed.

(* exp lies above its tangent at c. *)
Lemma exp_tangent c x : exp c * (1 + (x - c)) <= exp x.
Proof.
  replace x with (c + (x - c)) at 2 by ring. rewrite exp_plus.
  apply Rmult_le_compat_l; [left; apply exp_pos | apply exp_ineq1_le].
Qed.

(* A convex function that touches the axis at 0 stays above it. *)
Lemma convex_nonneg (f f' f'' : R -> R) :
  (forall x, derivable_pt_lim f x (f' x)) -> (forall x, derivable_pt_lim f' x (f'' x)) ->
  (forall x, 0 <= f'' x) -> f 0 = 0 -> f' 0 = 0 -> forall x, 0 <= f x.
Proof.
  intros D1 D2 Hc H0 H1 x. destruct (Rtotal_order x 0) as [Hx | [-> | Hx]]; [| lra |].
  - destruct (MVT_cor2 f f' x 0) as (y & Ey & Hy); auto.
    destruct (MVT_cor2 f' f'' y 0) as (z & Ez & _); [lra | auto |].
    specialize (Hc z). assert (f' y <= 0) by nra. nra.
  - destruct (MVT_cor2 f f' 0 x) as (y & Ey & Hy); auto.
    destruct (MVT_cor2 f' f'' 0 y) as (z & Ez & _); [lra | auto |].
    specialize (Hc z). assert (0 <= f' y) by nra. nra.
Qed.

Lemma derivative_eq f x l l' : derivable_pt_lim f x l -> l = l' -> derivable_pt_lim f x l'.
Proof. now intros H <-. Qed.

(* Differentiates by the rules of sums, products, quotients and ln. *)
Ltac differentiate :=
  lazymatch goal with
  | |- derivable_pt_lim (fun _ => ?c) _ _ => apply (derivable_pt_lim_const c)
  | |- derivable_pt_lim (fun x => x) _ _ => apply derivable_pt_lim_id
  | |- derivable_pt_lim (fun x => @?f x + @?g x) _ _ =>
      apply (derivable_pt_lim_plus f g); differentiate
  | |- derivable_pt_lim (fun x => @?f x - @?g x) _ _ =>
      apply (derivable_pt_lim_minus f g); differentiate
  | |- derivable_pt_lim (fun x => @?f x * @?g x) _ _ =>
      apply (derivable_pt_lim_mult f g); differentiate
  | |- derivable_pt_lim (fun x => @?f x / @?g x) _ _ =>
      apply (derivable_pt_lim_div f g); [differentiate | differentiate | cbv beta; lra]
  | |- derivable_pt_lim (fun x => ln (@?f x)) _ _ =>
      apply (derivable_pt_lim_comp f ln); [differentiate | apply derivable_pt_lim_ln; lra]
  | |- _ => apply derivable_pt_lim_exp
  end.

(* Hoeffding's lemma for a coin. The logarithm of the left side has second derivative q(1-q), for a
   q between 0 and 1. *)
Lemma hoeffding_coin p s : 0 <= p <= 1 -> 1 - p + p * exp s <= exp (p * s + s * s / 8).
Proof.
  intros Hp.
  assert (Hpos : forall x, 0 < 1 - p + p * exp x) by (intros x; pose proof (exp_pos x); nra).
  rewrite <- (exp_ln _ (Hpos s)). apply exp_le.
  enough (0 <= p * s + s * s / 8 - ln (1 - p + p * exp s)) by lra. revert s.
  apply (convex_nonneg _ (fun x => p + x / 4 - p * exp x / (1 - p + p * exp x))
                         (fun x => (1 / 2 - p * exp x / (1 - p + p * exp x)) ^ 2)).
  1, 2: intros x; specialize (Hpos x); eapply derivative_eq;
    [differentiate | unfold Rsqr; field; lra].
  - intros. apply pow2_ge_0.
  - rewrite exp_0. replace (1 - p + p * 1) with 1 by ring. rewrite ln_1. lra.
  - rewrite exp_0. field. lra.
Qed.

(* The same for any two values u and v. *)
Lemma hoeffding_two_values p u v : 0 <= p <= 1 ->
  p * exp u + (1 - p) * exp v <= exp (p * u + (1 - p) * v + (u - v) * (u - v) / 8).
Proof.
  intros Hp. replace (exp u) with (exp v * exp (u - v)) by (rewrite <- exp_plus; f_equal; ring).
  replace (p * u + _ + _) with (v + (p * (u - v) + (u - v) * (u - v) / 8)) by lra.
  rewrite (exp_plus v). pose proof (hoeffding_coin p (u - v) Hp). pose proof (exp_pos v). nra.
Qed.

(* exp lies below its chords. *)
Lemma exp_chord p u v : 0 <= p <= 1 -> exp (p * u + (1 - p) * v) <= p * exp u + (1 - p) * exp v.
Proof.
  intros Hp. set (c := p * u + (1 - p) * v).
  replace (exp c) with (p * (exp c * (1 + (u - c))) + (1 - p) * (exp c * (1 + (v - c))))
    by (unfold c; ring).
  apply Rplus_le_compat; apply Rmult_le_compat_l; try lra; apply exp_tangent.
Qed.

(* The bound behind Bernstein's inequality. *)
Lemma exp_le_parabola y c : y <= c -> c < 3 -> exp y <= 1 + y + y * y / (2 * (1 - c / 3)).
Proof.
  intros Hy Hc.
  assert (H : forall x, 0 <= x * x / 2 - (exp x - 1 - x) * (1 - x / 3)).
  { apply (convex_nonneg _ (fun x => x - (exp x - 1) * (1 - x / 3) + (exp x - 1 - x) / 3)
                           (fun x => (1 - exp x + x * exp x) / 3)).
    1, 2: intros x; eapply derivative_eq; [differentiate | unfold Rsqr; field].
    - intros x. pose proof (exp_tangent x 0) as T. rewrite exp_0 in T. lra.
    - rewrite exp_0. lra.
    - rewrite exp_0. lra. }
  specialize (H y). pose proof (exp_ineq1_le y).
  apply Rmult_le_reg_r with (2 * (1 - c / 3)); [lra |].
  replace ((1 + y + _) * _) with ((1 + y) * (2 * (1 - c / 3)) + y * y) by (field; lra). nra.
Qed.
