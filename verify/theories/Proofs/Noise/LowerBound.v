(* Kääriäinen's bound. A good classifier has the label at x0 that the oracle leans to, so a learner
   tells two coins apart. With q tosses of coins of chance p and 1 - p, its two chances of failure
   add up to at least (4p(1 - p))^q / 2. *)

From Coq Require Import List Reals Lra Lia Psatz Arith Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.Trees.
From Labelproof Require Import Spec.NoiseLowerBound Proofs.Sums Proofs.Search.Sides.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Probability.Exponential.
From Labelproof Require Import Proofs.Probability.UniformConvergence.
Import ListNotations.
Local Open Scope R_scope.

(* ab/(a + b), which lies between half of the smaller of a and b and the smaller. *)
Definition soft_min a b := a * b / (a + b).

Lemma soft_min_range a b :
  0 < a -> 0 < b -> 0 < soft_min a b /\ soft_min a b <= a /\ soft_min a b <= b.
Proof. intros. repeat split; [apply Rdiv_lt_0_compat | apply div_le ..]; nra. Qed.

Lemma soft_min_toss a b p : 0 < a -> 0 < b -> 0 < p < 1 ->
  4 * p * (1 - p) * soft_min a b <= soft_min (a * p) (b * (1 - p)) + soft_min (a * (1 - p)) (b * p).
Proof.
  intros Ha Hb Hp. unfold soft_min. set (u := a * p + b * (1 - p)). set (v := a * (1 - p) + b * p).
  assert (0 < u) by (unfold u; nra). assert (0 < v) by (unfold v; nra).
  replace (a + b) with (u + v) by (unfold u, v; ring). clearbody u v.
  apply Rge_le, Rminus_ge, Rle_ge.
  replace (_ - _ * _ * _ * _) with (a * b * p * (1 - p) * (u - v) ^ 2 / (u * v * (u + v)))
    by (field; lra).
  apply div_nonneg; [apply Rmult_le_pos; [| apply pow2_ge_0] |]; repeat apply Rmult_le_pos; lra.
Qed.

Section Coins.
  Variables (D : distribution nat) (h : row) (x0 : nat) (nu epsilon : R).
  Hypothesis setting : one_point_setting D x0 nu epsilon.
  Let eta := leaning_oracle h x0 nu epsilon.
  Let p := 1 / 2 + epsilon / (2 * (nu + epsilon)).

  Lemma leaning_range : 1 / 2 < p < 1 /\ 2 * (nu + epsilon) * (1 - p) = nu.
  Proof.
    destruct setting as (_ & Hn & He & _).
    assert (2 * (nu + epsilon) * (1 - p) = nu) by (unfold p; field; lra). nra.
  Qed.

  Lemma oracle_at b x :
    eta b x = if x =? x0 then (if b then p else 1 - p) else if label h x then 1 else 0.
  Proof. unfold eta, leaning_oracle, p. destruct (x =? x0), b; lra. Qed.

  (* The error is what g loses at x0, plus the mass of the other points where it leaves h. *)
  Lemma error_split b g :
    true_error (labelled D (eta b)) g =
    (if eqb (label g x0) b then nu else nu + 2 * epsilon)
    + prob D (fun x => x <> x0 /\ label g x <> label h x).
  Proof.
    destruct setting as (_ & _ & _ & Mass), leaning_range as [_ Nu].
    replace (if eqb _ b then _ else _)
      with (prob D (fun x => x = x0) * if eqb (label g x0) b then 1 - p else p)
      by (rewrite Mass; destruct eqb; lra).
    unfold true_error, prob. rewrite expect_labelled, <- expect_scale_r, <- expect_plus.
    apply expect_ext. intros x. rewrite oracle_at. unfold mistake. cbn [fst snd].
    destruct (Nat.eqb_spec x x0) as [-> |].
    - rewrite indicator_true, indicator_false by tauto. destruct (label g x0), b; simpl; lra.
    - rewrite indicator_false by easy.
      destruct (label g x), (label h x); simpl;
        (rewrite indicator_true by easy) || (rewrite indicator_false by tauto); lra.
  Qed.

  Definition success b q T :=
    prob (run_within (eta b) q T) (fun outcome =>
      exists g, outcome = Some g /\ true_error (labelled D (eta b)) g <= nu + epsilon).

  Lemma success_leaf b q g : 0 <= success b q (Leaf g) <= if eqb (label g x0) b then 1 else 0.
  Proof.
    destruct setting as (HD & _ & He & _). unfold success.
    replace (run_within _ q _) with (ret (Some g)) by now destruct q. rewrite prob_ret.
    destruct (eqb _ b) eqn:Right; [apply indicator_range |]. rewrite indicator_false; [lra |].
    intros (? & [= <-] & Good). rewrite error_split, Right in Good.
    pose proof (prob_range D (fun x => x <> x0 /\ label g x <> label h x) HD). lra.
  Qed.

  Lemma success_ask b q x no yes :
    success b (S q) (Ask x no yes) = eta b x * success b q yes + (1 - eta b x) * success b q no.
  Proof. unfold success. cbn [run_within]. now rewrite prob_bind, expect_coin. Qed.

  (* Here a and b are the chances, under the two oracles, of the labels seen so far. *)
  Lemma failures_add_up T : forall q a b, 0 < a -> 0 < b ->
    (4 * p * (1 - p)) ^ q * soft_min a b
      <= a * (1 - success true q T) + b * (1 - success false q T).
  Proof.
    destruct leaning_range as [Hp _]. assert (Rate : 0 <= 4 * p * (1 - p) <= 1) by nra.
    assert (Power : forall q, 0 <= (4 * p * (1 - p)) ^ q <= 1).
    { intros q. split; [now apply pow_le |]. rewrite <- (pow1 q) at 2. now apply pow_incr. }
    induction T as [g | x no IHno yes IHyes]; intros q a b Ha Hb;
      pose proof (soft_min_range a b Ha Hb) as Soft.
    - pose proof (success_leaf true q g). pose proof (success_leaf false q g). specialize (Power q).
      apply Rle_trans with (soft_min a b); [nra |]. destruct (label g x0); simpl in *; nra.
    - destruct q as [| q].
      { unfold success. cbn [run_within pow].
        rewrite !prob_ret, !indicator_false by (now intros (? & [=] & _)). lra. }
      rewrite !success_ask, !oracle_at. cbn [pow]. specialize (Power q). destruct (x =? x0).
      + specialize (IHyes q (a * p) (b * (1 - p)) ltac:(nra) ltac:(nra)).
        specialize (IHno q (a * (1 - p)) (b * p) ltac:(nra) ltac:(nra)).
        pose proof (Rmult_le_compat_l _ _ _ (proj1 Power) (soft_min_toss a b p Ha Hb ltac:(lra))).
        lra.
      + specialize (IHyes q a b Ha Hb). specialize (IHno q a b Ha Hb).
        assert (0 <= (1 - 4 * p * (1 - p)) * ((4 * p * (1 - p)) ^ q * soft_min a b))
          by (apply Rmult_le_pos; [| apply Rmult_le_pos]; lra).
        destruct (label h x); lra.
  Qed.

  Lemma rate_above : exp (- (epsilon ^ 2 / nu ^ 2)) <= 4 * p * (1 - p).
  Proof.
    destruct setting as (_ & Hn & He & _).
    replace (4 * p * (1 - p)) with (/ (1 + epsilon ^ 2 / (nu ^ 2 + 2 * nu * epsilon)))
      by (unfold p; field; nra).
    assert (0 < epsilon ^ 2 / (nu ^ 2 + 2 * nu * epsilon)) by (apply Rdiv_lt_0_compat; nra).
    rewrite exp_Ropp. apply Rinv_le_contravar; [lra |]. eapply Rle_trans; [| apply exp_ineq1_le].
    apply Rplus_le_compat_l, Rmult_le_compat_l; [| apply Rinv_le_contravar]; nra.
  Qed.
End Coins.

Theorem noise_lower_bound_proof : noise_lower_bound.
Proof.
  split.
  { intros D h x0 nu epsilon b g setting. cbv zeta. rewrite error_split by easy.
    destruct setting as (HD & _ & He & _). split.
    - pose proof (prob_range D (fun x => x <> x0 /\ label g x <> label h x) HD). destruct eqb; lra.
    - intros -> Follows. rewrite eqb_reflx, prob_never; [lra | easy |].
      now intros x _ [Off%Follows]. }
  intros D h x0 nu epsilon delta L q (setting & HL & Hd & Learns).
  pose proof setting as (_ & Hn & He & _).
  assert (Mean : forall b, 1 - delta <= expect L (success D h x0 nu epsilon b q)).
  { intros b. specialize (Learns b). cbv zeta in Learns. rewrite prob_bind in Learns.
    now apply Rge_le. }
  assert (Fail : exp (INR q * - (epsilon ^ 2 / nu ^ 2)) <= 4 * delta).
  { pose proof (Mean true). pose proof (Mean false).
    enough (Both : expect L
        (fun T => success D h x0 nu epsilon true q T + success D h x0 nu epsilon false q T)
            <= 2 - exp (INR q * - (epsilon ^ 2 / nu ^ 2)) / 2)
              by (rewrite expect_plus in Both; lra).
    apply expect_le_const; [easy |]. intros T _. rewrite exp_INR_mult.
    pose proof (failures_add_up D h x0 nu epsilon setting T q 1 1 Rlt_0_1 Rlt_0_1) as Sum.
    pose proof (pow_incr _ _ q
        (conj (Rlt_le _ _ (exp_pos _)) (rate_above D x0 nu epsilon setting))).
    unfold soft_min in Sum. lra. }
  apply ln_le in Fail; [| apply exp_pos]. rewrite ln_exp in Fail.
  rewrite ln_div, ln_1 by lra. apply Rle_ge.
  replace (INR q) with (nu ^ 2 / epsilon ^ 2 * (INR q * (epsilon ^ 2 / nu ^ 2))) by (field; lra).
  apply Rmult_le_compat_l; [apply div_nonneg; nra | lra].
Qed.

Lemma lone_point_setting : one_point_setting (ret 0%nat) 0 (1 / 10) (2 / 5).
Proof. split; [apply ret_distribution |]. rewrite prob_ret, indicator_true by easy. lra. Qed.

Lemma lone_point_success b q g :
  success (ret 0%nat) [] 0 (1 / 10) (2 / 5) b q (Leaf [g]) = if eqb g b then 1 else 0.
Proof.
  pose proof (success_leaf _ [] _ _ _ lone_point_setting b q [g]) as Range.
  cbn [label nth] in Range.
  destruct (eqb g b) eqn:Right; [| lra]. unfold success.
  replace (run_within _ q _) with (ret (Some [g])) by now destruct q.
  rewrite prob_ret. apply indicator_true. exists [g]. split; [easy |].
  rewrite error_split by exact lone_point_setting. cbn [label nth].
  rewrite Right, prob_ret, indicator_false by tauto. lra.
Qed.

Theorem noise_lower_bound_instance_proof : noise_lower_bound_instance.
Proof.
  split; [exact lone_point_setting |]. split; [apply ret_distribution |]. split; [lra |].
  intros b eta. rewrite prob_bind, expect_ret.
  change (success (ret 0%nat) [] 0 (1 / 10) (2 / 5) b 1 (Ask 0 (Leaf [false]) (Leaf [true]))
    >= 1 - 1 / 10).
  rewrite success_ask, !lone_point_success. unfold leaning_oracle. destruct b; simpl; lra.
Qed.

(* A guess at random needs no label, and is right half of the time. *)
Theorem noise_lower_bound_control_refuted : ~ noise_lower_bound_control.
Proof.
  intros C. lapply (C (ret 0%nat) [] 0%nat (1 / 10) (2 / 5) (1 / 2)
      (uniform [Leaf [false]; Leaf [true]]) 0%nat).
  - replace (1 / (1 * (1 / 2))) with 2 by lra. pose proof ln_lt_2. simpl. lra.
  - split; [exact lone_point_setting |]. split; [now apply uniform_distribution |]. split; [lra |].
    intros b eta. rewrite prob_bind.
    change (expect (uniform [Leaf [false]; Leaf [true]])
        (success (ret 0%nat) [] 0 (1 / 10) (2 / 5) b 0) >= 1 - 1 / 2).
    rewrite expect_uniform. cbn [sum]. rewrite !lone_point_success. destruct b; simpl; lra.
Qed.
