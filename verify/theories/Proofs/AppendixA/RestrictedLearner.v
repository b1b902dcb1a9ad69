(* The learner on C_epsilon. A concept whose heavy point is positive 7/8 of the time is good, and
   any other passes the check with chance at most delta/2. A² has the other half of delta. *)

From Coq Require Import List Reals Lra Lia Psatz Arith Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence.
From Labelproof Require Import Spec.A2 Spec.A2Theorems Spec.AppendixA Spec.RestrictedClass.
From Labelproof Require Import Proofs.Logarithms Proofs.Search.Sides Proofs.Search.Rows.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Probability.Draws.
From Labelproof Require Import Proofs.Covers.Separated.
From Labelproof Require Import Proofs.A2.Theorems.
From Labelproof Require Import Proofs.AppendixA.Marginal Proofs.AppendixA.RestrictedProblem.
Import ListNotations.
Local Open Scope R_scope.

Lemma middle_between low high : (low + high - 1 <= 2 * ((low + high) / 2) <= low + high)%nat.
Proof.
  pose proof (Nat.div_mod (low + high) 2). pose proof (Nat.mod_upper_bound (low + high) 2). lia.
Qed.

(* Whatever the labels, the search ends between low and high. *)
Lemma search_at_least eta f least steps : (forall x, 0 <= eta x <= 1) -> forall low high used,
  (low <= high)%nat -> (forall i used, (i <= high)%nat -> least <= f (i, used)) ->
  least <= expect (trusting_search eta steps low high used) f.
Proof.
  intros Eta. induction steps as [| steps IH]; intros low high used Range Each;
    cbn [trusting_search];
    [| destruct (Nat.leb_spec high low)]; try (rewrite expect_ret; now apply Each).
  pose proof (middle_between low high). set (middle := ((low + high) / 2)%nat) in *.
  rewrite expect_bind, expect_coin. specialize (Eta middle).
  pose proof (IH low middle (S used) ltac:(lia) ltac:(intros; apply Each; lia)).
  pose proof (IH (middle + 1)%nat high (S used) ltac:(lia) Each). nra.
Qed.

(* Without noise it finds the target, and each label halves the interval. *)
Lemma search_exact eta f i steps : forall low high used k,
  (low <= i <= high /\ high - low <= steps /\ high - low < 2 ^ k)%nat ->
  (forall x, (x <= high)%nat -> eta x = if i <=? x then 1 else 0) ->
  exists total, (total <= used + k)%nat
  /\ expect (trusting_search eta steps low high used) f = f (i, total).
Proof.
  induction steps as [| steps IH]; intros low high used k Range Eta; cbn [trusting_search];
    [| destruct (Nat.leb_spec high low)];
    try (exists used; rewrite expect_ret; replace low with i by lia; split; [lia | easy]).
  pose proof (middle_between low high). set (middle := ((low + high) / 2)%nat) in *.
  destruct k as [| k]; [simpl in Range; lia |]. rewrite Nat.pow_succ_r' in Range.
  rewrite expect_bind, expect_coin, Eta by lia. destruct (Nat.leb_spec i middle);
    [destruct (IH low middle (S used) k) as (total & Few & ->)
     | destruct (IH (middle + 1)%nat high (S used) k) as (total & Few & ->)];
    try lia; try (intros; apply Eta; lia); exists total; split; (lia || lra).
Qed.

Lemma prob_after_check {A} p k (pass fail : distribution A) event : 0 <= p <= 1 ->
  prob (bind (iid (coin p) k)
      (fun labels => if forallb (fun y => y) labels then pass else fail)) event
  = p ^ k * prob pass event + (1 - p ^ k) * prob fail event.
Proof.
  intros Hp. replace (p ^ k) with (prob (iid (coin p) k) (Forall (fun y => y = true))).
  - rewrite <- prob_not, prob_bind by now apply iid_distribution, coin_distribution.
    unfold prob at 2 4. rewrite <- !expect_scale_r, <- expect_plus. apply expect_ext. intros labels.
    pose proof (forallb_forall (fun y => y) labels) as All. rewrite <- Forall_forall in All.
    destruct forallb; indicators; try lra; exfalso; intuition discriminate.
  - rewrite prob_iid_all, (prob_test _ (fun y => y)), expect_coin. f_equal. lra.
Qed.

Lemma enough_checks delta k :
  0 < delta -> INR k >= ln (2 / delta) / ln (8 / 7) -> (7 / 8) ^ k <= delta / 2.
Proof.
  intros Hd Hk. assert (Pos : 0 < ln (8 / 7)) by (rewrite <- ln_1; apply ln_increasing; lra).
  assert (ln (2 / delta) <= INR k * ln (8 / 7)).
  { replace (ln (2 / delta)) with (ln (2 / delta) / ln (8 / 7) * ln (8 / 7)) by (field; lra). nra. }
  apply Rnot_lt_le. intros Large%ln_increasing; [| lra]. rewrite ln_pow in Large by lra.
  rewrite !ln_div in * by lra. lra.
Qed.

Lemma restricted_learner_good : restricted_learns (fun delta => ln (2 / delta) / ln (8 / 7)).
Proof.
  intros epsilon delta N eta setting P. pose proof setting as (Appendix & Hd & Eta).
  destruct (a2_correct_proof P (restricted_a2_setting _ _ _ _ setting)) as [Halts Correct].
  split; [easy |]. intros k n Checks%enough_checks Rounds%Correct; [| easy].
  unfold restricted_learner. rewrite prob_bind. apply Rle_ge, search_at_least; [easy | lia |].
  intros i used Hi. rewrite prob_after_check, prob_ret, prob_bind by easy.
  erewrite expect_ext by (intros; apply prob_ret). rewrite Rmult_1_l in Rounds.
  change (expect (a2_run P n) _) with (prob (a2_run P n) (a2_within P (a2_epsilon P))).
  change (a2_delta P) with (delta / 2) in Rounds.
  assert (Pass : 0 <= eta (N + i)%nat ^ k <= 1).
  { split; [apply pow_le, Eta |]. rewrite <- (pow1 k). apply pow_incr, Eta. }
  destruct (Rle_dec (7 / 8) (eta (N + i)%nat)) as [Often | Seldom].
  - rewrite indicator_true; [nra |]. apply certified_good; [easy | | easy].
    pose proof (size_between _ _ Appendix). lia.
  - assert (eta (N + i)%nat ^ k <= (7 / 8) ^ k) by (apply pow_incr; split; [apply Eta | lra]).
    indicators; nra.
Qed.

Lemma restricted_learner_quick : restricted_without_noise.
Proof.
  intros epsilon delta N eta setting P Nu. split.
  - intros k n. destruct (noiseless_target _ _ _ _ setting Nu) as (i & Hi & Zero & Labels).
    unfold restricted_learner. rewrite prob_bind.
    edestruct (search_exact eta) with (i := i) (k := Nat.log2_up N) as (used & Few & ->).
    + pose proof (size_between _ _ (proj1 setting)). pose proof (Nat.log2_up_spec N). lia.
    + intros x Hx. rewrite Labels, label_restricted by lia.
      destruct (Nat.ltb_spec x N); [easy | lia].
    + rewrite prob_after_check by apply setting.
      rewrite Labels, label_heavy, Nat.eqb_refl, pow1, prob_ret, indicator_true by
        (lia || (do 2 eexists; repeat split; [exact Zero | lia])).
      lra.
  - destruct (proj2 a2_theorem_2_proof P (restricted_a2_setting _ _ _ _ setting)) as [theta Is].
    exists theta. split; [easy | now apply (coefficient_range _ _ _ _ setting)].
Qed.

Theorem appendix_a_restricted_class_proof : appendix_a_restricted_class.
Proof. exact (conj restricted_learner_good restricted_learner_quick). Qed.

Lemma two_pairs_setting (positive : nat -> bool) :
  restricted_setting (1 / 5) (1 / 2) 2 (fun x => if positive x then 1 else 0).
Proof. repeat split; simpl; try destruct (positive _); lra. Qed.

Ltac two_pairs :=
  unfold a2_nu, true_error, expect, mistake; simpl; unfold Rmin; destruct Rle_dec; lra.

Theorem appendix_a_restricted_class_instance_proof : appendix_a_restricted_class_instance.
Proof.
  split; [apply two_pairs_setting |]. split; [two_pairs |].
  apply Rle_ge, div_le; [rewrite <- ln_1; apply ln_increasing; lra |].
  rewrite <- ln_pow by lra. apply ln_le; lra.
Qed.

(* The rare points lead the search to h_1, and the heavy points are labelled as by h_2. *)
Theorem appendix_a_restricted_class_control_refuted : ~ appendix_a_restricted_class_control.
Proof.
  intros C. destruct (C _ _ _ _ (two_pairs_setting (fun x => negb (x =? 2)))) as [_ Good].
  set (P := restricted_problem _ _ _ _) in *. destruct (nat_above (a2_n_hat P)) as [n Rounds].
  specialize (Good 0%nat n (Rge_refl 0) (Rlt_le _ _ Rounds)). unfold restricted_learner in Good.
  rewrite prob_bind in Good. cbn [trusting_search Nat.sub Nat.leb] in Good.
  change ((0 + 1) / 2)%nat with 0%nat in Good. cbn [Nat.add Nat.leb Nat.eqb negb] in Good.
  rewrite expect_bind, expect_coin, !expect_ret, prob_after_check, prob_ret in Good by (simpl; lra).
  rewrite indicator_false in Good; [simpl pow in Good; lra |].
  unfold restricted_good, P. two_pairs.
Qed.
