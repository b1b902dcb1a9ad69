(* The interval for a difference of two policies, by Chernoff's method on each side. *)

From Coq Require Import List Reals Lra Lia Psatz Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Inequalities Spec.Risk.
From Labelproof Require Import Spec.BanditInterval Proofs.Sums Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Probability.Exponential Proofs.Probability.Tails.
Import ListNotations.
Local Open Scope R_scope.

(* How arm i counts in the lead of g over h: as 1, -1 or 0. *)
Definition lead_sign (g h : row) i := (if label g i then 1 else 0) - (if label h i then 1 else 0).

Lemma sum_lead {A} (point : A -> nat) f g h l :
  sum f (filter (fun a => label g (point a)) l) - sum f (filter (fun a => label h (point a)) l)
  = sum (fun a => lead_sign g h (point a) * f a) l.
Proof.
  rewrite !sum_filter, <- sum_minus. apply sum_ext. intros a _. unfold lead_sign.
  destruct (label g _), (label h _); lra.
Qed.

Lemma arm_average_distribution arm t i :
  is_distribution (arm i) -> is_distribution (arm_average arm t i).
Proof. intros. apply bind_distribution; auto using iid_distribution, ret_distribution. Qed.

Lemma arm_averages_distribution arm m t g h k :
  interval_setting arm m t g h k -> is_distribution (arm_averages arm m t).
Proof.
  intros [Arms _]. apply independent_map_distribution. intros i Hi%in_seq.
  apply arm_average_distribution, Arms. lia.
Qed.

Lemma arm_average_moment arm t i (sign : nat -> R) s :
  is_distribution (arm i) -> (forall y, possible (arm i) y -> -1 <= y <= 1) -> 0 < INR t ->
  expect (arm_average arm t i) (fun a => exp (s * (sign (fst a) * snd a)))
  <= exp (s * (sign i * mean_of (arm i)) + s * s / (2 * INR t) * (sign i * sign i)).
Proof.
  intros HD Range Ht. unfold arm_average. rewrite expect_bind. set (u := s * sign i / INR t).
  rewrite (expect_ext _ _ (fun ys => exp (u * sum (fun y => y) ys)))
    by (intros; rewrite expect_ret; f_equal; unfold u; simpl; lra).
  eapply Rle_trans; [apply moment_iid, (moment_bounded (arm i) (fun y => y) (-1) 1); easy |].
  apply exp_le. right. unfold u, mean_of. field. lra.
Qed.

Lemma lead_tail arm m t g h k epsilon : interval_setting arm m t g h k -> 0 <= epsilon ->
  prob (arm_averages arm m t) (fun averages => lead_error arm m g h averages > epsilon)
  <= exp (- (INR t * epsilon ^ 2 / (2 * INR k))).
Proof.
  intros setting He. pose proof setting as (Arms & Ht%lt_0_INR & Hk%lt_0_INR & Count).
  set (s := INR t * epsilon / INR k).
  assert (0 <= s) by (apply Rmult_le_pos; [nra | now apply Rlt_le, Rinv_0_lt_compat]).
  assert (Squares : sum (fun i => lead_sign g h i * lead_sign g h i) (seq 0 m) = INR k).
  { rewrite Count, <- Rmult_1_r, <- sum_const, sum_filter. apply sum_ext. intros i _.
    unfold lead_sign. destruct (label g i), (label h i); simpl; lra. }
  eapply chernoff; [apply (arm_averages_distribution _ _ _ _ _ _ setting) | |].
  - apply (moment_independent _ (fun a => lead_sign g h (fst a) * snd a) s). intros i Hi%in_seq.
    destruct (Arms i) as [HD Range]; [lia |].
    split; [now apply arm_average_distribution | now apply arm_average_moment].
  - intros averages _. unfold lead_error, summed_averages, summed_means.
    rewrite (sum_lead fst), (sum_lead (fun i => i)), sum_plus, !sum_scale, Squares.
    assert (s * s / (2 * INR t) * INR k + INR t * epsilon ^ 2 / (2 * INR k) = s * epsilon)
      by (unfold s; field; lra).
    nra.
Qed.

Theorem bandit_interval_proof : bandit_interval.
Proof.
  split; [exact lead_tail |]. intros arm m t g h k delta setting Hd.
  pose proof (arm_averages_distribution _ _ _ _ _ _ setting) as HD. set (width := sqrt _).
  assert (Swapped : interval_setting arm m t h g k).
  { destruct setting as (? & ? & ? & ->). repeat (split; [easy |]). f_equal. apply filter_ext.
    intros. apply xorb_comm. }
  pose proof (lead_tail _ _ _ _ _ _ width setting (sqrt_pos _)) as Above.
  pose proof (lead_tail _ _ _ _ _ _ width Swapped (sqrt_pos _)) as Below.
  assert (Half : exp (- (INR t * width ^ 2 / (2 * INR k))) = delta / 2).
  { destruct setting as (_ & Ht%lt_0_INR & Hk%lt_0_INR & _).
    assert (0 <= ln (2 / delta))
      by (rewrite ln_div by lra; pose proof (ln_le delta 2); lra).
    unfold width. rewrite pow2_sqrt
      by (apply Rmult_le_pos; [nra | now apply Rlt_le, Rinv_0_lt_compat]).
    replace (INR t * _ / _) with (ln (2 / delta)) by (field; lra).
    rewrite exp_Ropp, exp_ln by (apply Rdiv_lt_0_compat; lra). field. lra. }
  pose proof (prob_or_le _ (fun a => lead_error arm m g h a > width)
                        (fun a => lead_error arm m h g a > width) HD) as Either.
  apply Rle_ge. eapply Rle_trans; [| apply prob_mono with
    (P := fun a => ~ (lead_error arm m g h a > width \/ lead_error arm m h g a > width)); [easy |]].
  - rewrite prob_not by easy. lra.
  - intros a _ Neither. apply Rabs_le. unfold lead_error in *. lra.
Qed.

Lemma one_fair_pull (event : R -> Prop) :
  prob (arm_averages (fun _ => fair_sign) 1 1)
       (fun averages => event (Rabs (lead_error (fun _ => fair_sign) 1 [true] [false] averages)))
  = indicator (event 1).
Proof.
  unfold prob, lead_error, summed_averages, summed_means, mean_of, expect. simpl.
  repeat match goal with |- context [Rabs ?x] =>
    replace (Rabs x) with 1 by (unfold Rabs; destruct Rcase_abs; lra) end.
  lra.
Qed.

Theorem bandit_interval_instance_proof : bandit_interval_instance.
Proof.
  split; [split; [intros; apply fair_sign_facts | easy] |].
  rewrite (one_fair_pull (fun size => size = 1)). now apply indicator_true.
Qed.

(* At delta = 10/11 the width would be sqrt(ln 2.2), which is below 1. *)
Theorem bandit_interval_control_refuted : ~ bandit_interval_control.
Proof.
  intros C. specialize (C _ _ _ _ _ _ (10 / 11) (proj1 bandit_interval_instance_proof) ltac:(lra)).
  rewrite (one_fair_pull (fun size => size <= _)), indicator_false in C; [lra |].
  assert (Small : ln (2 / (10 / 11)) < ln (exp (INR 2 * / 2))).
  { pose proof (pow_le_exp 2 (/ 2)). apply ln_increasing; lra. }
  pose proof (ln_le 1 (2 / (10 / 11))) as Pos. rewrite ln_1 in Pos. rewrite ln_exp in Small.
  apply Rlt_not_le, Rlt_le_trans with (sqrt 1); [| rewrite sqrt_1; lra].
  apply sqrt_lt_1_alt. simpl in *. lra.
Qed.
