(** The marginal of Appendix A, and the chance that a pool misses a rare point. *)
From Coq Require Import List Reals Lra Lia ZArith Classical.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.AppendixA.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws.
Import ListNotations.
Local Open Scope R_scope.

Lemma entry_below_prob {A} (D : distribution A) (event : A -> Prop) p a :
  is_distribution D -> In (p, a) D -> event a -> p <= prob D event.
Proof.
  intros [Positive _] Listed Holds. eapply Rle_trans; [| apply sum_term_le; [| exact Listed]].
  - simpl. rewrite indicator_true by easy. lra.
  - intros e He. apply Rmult_le_pos; [auto | apply indicator_range].
Qed.

Lemma chance_of_missing {A} (D : distribution A) a p m :
  is_distribution D -> In (p, a) D -> prob (iid D m) (fun pool => ~ In a pool) <= exp (- p * INR m).
Proof.
  intros HD Listed. induction m as [| m IH].
  - simpl INR. rewrite Rmult_0_r, exp_0. now apply prob_range, iid_distribution.
  - replace (prob _ _) with (prob D (fun b => b <> a) * prob (iid D m) (fun pool => ~ In a pool)).
    + rewrite S_INR, Rmult_plus_distr_l, Rmult_1_r, Rplus_comm, exp_plus.
      apply Rmult_le_compat; try apply prob_range; auto using iid_distribution.
      rewrite (prob_not D (fun b => b = a)) by easy. pose proof (exp_ineq1_le (- p)).
      pose proof (entry_below_prob D (fun b => b = a) p a HD Listed eq_refl). lra.
    + unfold prob. rewrite expect_iid_S, <- expect_scale_r. apply expect_ext. intros b.
      rewrite <- expect_scale. apply expect_ext. intros pool. simpl. indicators; try lra; tauto.
Qed.

Section Marginal.
Variables (epsilon : R) (N : nat).
Hypothesis setting : appendix_setting epsilon N.

Lemma size_between : (2 <= N)%nat /\ 2 <= INR N /\ epsilon * INR N <= 1 / 2.
Proof.
  destruct setting as [He HN]. assert (epsilon * (1 / (2 * epsilon)) = 1 / 2) by (field; lra).
  assert (Two : (1 < N)%nat) by (apply INR_lt; simpl; nra).
  repeat split; [easy | apply (le_INR 2 N Two) | nra].
Qed.

Lemma marginal_expect f :
  expect (appendix_marginal epsilon N) f
  = epsilon / (4 * INR N) * sum (fun x => f (Z.of_nat x)) (seq 1 N)
    + (1 - epsilon / 4) / INR N * sum (fun x => f (- Z.of_nat x)%Z) (seq 1 N).
Proof. unfold expect, appendix_marginal. now rewrite sum_app, !sum_map, <- !sum_scale. Qed.

Lemma marginal_distribution : is_distribution (appendix_marginal epsilon N).
Proof.
  destruct size_between as (_ & HN & _). destruct setting as [He _]. split.
  - intros e [(x & <- & _)%in_map_iff | (x & <- & _)%in_map_iff]%in_app_or;
      left; apply Rdiv_lt_0_compat; lra.
  - rewrite <- expect_one, marginal_expect, sum_const, seq_length. field. lra.
Qed.

Lemma error_nonneg f g : 0 <= appendix_error epsilon N f g.
Proof. apply prob_range, marginal_distribution. Qed.

(** Right on all the heavy points, a classifier errs on a mass of at most epsilon/4. *)
Lemma error_small f g :
  (forall j, (1 <= j <= N)%nat -> g (- Z.of_nat j)%Z = f (- Z.of_nat j)%Z) ->
  appendix_error epsilon N f g <= epsilon / 4.
Proof.
  intros Same. destruct size_between as (_ & HN & _). destruct setting as [He _].
  unfold appendix_error, prob. rewrite marginal_expect, Rplus_comm, sum_zero.
  - rewrite Rmult_0_r, Rplus_0_l.
    apply Rle_trans with (epsilon / (4 * INR N) * sum (fun _ => 1) (seq 1 N)).
    + apply Rmult_le_compat_l; [left; apply Rdiv_lt_0_compat; lra |].
      apply sum_le. intros; apply indicator_range.
    + rewrite sum_const, seq_length. right. field. lra.
  - intros j Hj%in_seq. apply indicator_false. now rewrite Same by lia.
Qed.

(** Wrong on one, it errs on more than 3 epsilon/2. *)
Lemma error_large f g j : (1 <= j <= N)%nat -> g (- Z.of_nat j)%Z <> f (- Z.of_nat j)%Z ->
  3 / 2 * epsilon < appendix_error epsilon N f g.
Proof.
  intros Hj Differs. destruct size_between as (_ & HN & Half). destruct setting as [He _].
  apply Rlt_le_trans with ((1 - epsilon / 4) / INR N).
  - apply Rmult_lt_reg_r with (INR N); [lra |]. unfold Rdiv.
    rewrite (Rmult_assoc _ (/ INR N)), Rinv_l; lra.
  - apply entry_below_prob with (- Z.of_nat j)%Z; [apply marginal_distribution | | easy].
    apply in_or_app. right. apply in_map_iff. exists j. rewrite in_seq. split; [easy | lia].
Qed.

Lemma error_zero f g :
  (forall x, (- Z.of_nat N <= x <= Z.of_nat N)%Z -> g x = f x) -> appendix_error epsilon N f g = 0.
Proof.
  intros Same. unfold appendix_error, prob. rewrite marginal_expect, !sum_zero; [lra | |];
    intros j Hj%in_seq; apply indicator_false; now rewrite Same by lia.
Qed.

(** Each rare point is missed with probability at most delta/N. *)
Lemma pool_suffices delta m : 0 < delta -> INR m >= 4 * INR N / epsilon * ln (INR N / delta) ->
  prob (iid (appendix_marginal epsilon N) m)
       (fun pool => forall x, (1 <= x <= Z.of_nat N)%Z -> In x pool) >= 1 - delta.
Proof.
  intros Hd Hm. destruct size_between as (_ & HN & _). destruct setting as [He _].
  pose proof (iid_distribution _ m marginal_distribution) as Pools.
  set (p := epsilon / (4 * INR N)). assert (Hp : 0 < p) by (apply Rdiv_lt_0_compat; lra).
  assert (Each : exp (- p * INR m) <= delta / INR N).
  { replace (delta / INR N) with (exp (- ln (INR N / delta)))
      by (rewrite exp_Ropp, exp_ln by (apply Rdiv_lt_0_compat; lra); field; lra).
    assert (L : - p * INR m <= - ln (INR N / delta)).
    { replace (ln (INR N / delta)) with (p * (4 * INR N / epsilon * ln (INR N / delta)))
        by (unfold p; field; lra). nra. }
    destruct L as [L | ->]; [left; now apply exp_increasing | lra]. }
  pose proof (union_bound _ (fun j pool => ~ In (Z.of_nat j) pool) (seq 1 N) Pools) as Union.
  eapply Rle_trans in Union; [| apply prob_mono with
    (P := fun pool => ~ forall x, (1 <= x <= Z.of_nat N)%Z -> In x pool); [easy |]].
  - rewrite prob_not in Union by easy.
    match type of Union with _ <= ?total => enough (total <= delta) by lra end.
    apply Rle_trans with (sum (fun _ => delta / INR N) (seq 1 N));
      [| rewrite sum_const, seq_length; right; field; lra].
    apply sum_le. intros j Hj. eapply Rle_trans; [| exact Each].
    apply chance_of_missing; [apply marginal_distribution |].
    apply in_or_app. left. apply in_map_iff. now exists j.
  - intros pool _ [x [Hx Missed]%imply_to_and]%not_all_ex_not. exists (Z.to_nat x).
    rewrite in_seq, Z2Nat.id by lia. split; [lia | easy].
Qed.
End Marginal.
