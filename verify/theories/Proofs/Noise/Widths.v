(* The two widths hold: Algorithm 3's by Bernstein's inequality, and the round-robin one by
   Hoeffding's. *)

From Coq Require Import List Reals Lra Lia Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.NoisySearch.
From Labelproof Require Import Spec.Bandit Proofs.Sums Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Probability.Exponential Proofs.Probability.Tails.
From Labelproof Require Import Proofs.Noise.Elimination.
Import ListNotations.
Local Open Scope R_scope.

Lemma expect_pull eta x f :
  expect (pull eta x) f = eta x * f (x, true) + (1 - eta x) * f (x, false).
Proof. unfold pull. now rewrite expect_bind, expect_coin, !expect_ret. Qed.

Lemma pull_distribution eta x : 0 <= eta x <= 1 -> is_distribution (pull eta x).
Proof. intros. apply bind_distribution; auto using coin_distribution, ret_distribution. Qed.

Definition differ (g h : row) (x : nat) : R := if xorb (label g x) (label h x) then 1 else 0.

Lemma differences_sum m g h : INR (differences m g h) = sum (differ g h) (seq 0 m).
Proof. unfold differences, differ. rewrite <- (sum_filter (fun _ => 1)), sum_const. ring. Qed.

Lemma differences_pos m g h : length g = m -> length h = m -> g <> h -> (0 < differences m g h)%nat.
Proof.
  intros Lg Lh N. unfold differences. destruct filter eqn:E; [| simpl; lia]. exfalso.
  apply N, (nth_ext _ _ false false); [congruence |]. intros x Hx. apply xorb_eq, not_true_is_false.
  intros D. apply (in_nil (a := x)). rewrite <- E. apply filter_In. rewrite in_seq.
  split; [lia | easy].
Qed.

Lemma differences_sym m g h : differences m g h = differences m h g.
Proof. unfold differences. f_equal. apply filter_ext. intros. apply xorb_comm. Qed.

Lemma differences_at_most m g h : 0 <= INR (differences m g h) <= INR m.
Proof.
  split; [apply pos_INR |]. rewrite differences_sum.
  apply Rle_trans with (sum (fun _ => 1) (seq 0 m)); [| rewrite sum_const, seq_length; lra].
  apply sum_le. intros. unfold differ. destruct xorb; lra.
Qed.

Lemma gap_at_most m eta g h : (forall x, (x < m)%nat -> 0 <= eta x <= 1) ->
  policy_value m eta h - policy_value m eta g <= INR (differences m g h).
Proof.
  intros Heta. unfold policy_value. rewrite differences_sum, <- sum_minus.
  apply sum_le. intros x Hx%in_seq. pose proof (Heta x ltac:(lia)).
  unfold differ. destruct (label g x), (label h x); simpl; lra.
Qed.

Lemma mean_lead m eta g h :
  sum (fun x => expect (pull eta x) (fun z => reward g z - reward h z)) (seq 0 m)
  = policy_value m eta g - policy_value m eta h.
Proof.
  unfold policy_value. rewrite <- sum_minus. apply sum_ext. intros x _. rewrite expect_pull.
  unfold reward. cbn [fst snd]. destruct (label g x), (label h x); ring.
Qed.

(* One round of each variant, with no label left out. *)
Definition random_label m eta : distribution (list example) :=
  bind (uniform (seq 0 m)) (fun x => bind (pull eta x) (fun z => ret [z])).

Definition every_label m eta : distribution (list example) :=
  independent (map (pull eta) (seq 0 m)).

Lemma expect_random_label m eta f :
  expect (random_label m eta) f
  = sum (fun x => expect (pull eta x) (fun z => f [z])) (seq 0 m) / INR m.
Proof.
  unfold random_label. rewrite expect_bind, expect_uniform, seq_length. f_equal.
  apply sum_ext. intros. rewrite expect_bind. apply expect_ext. intros. apply expect_ret.
Qed.

Lemma random_label_coupling m eta alive f :
  expect (pull_at_random m eta alive) f
  = expect (random_label m eta) (fun o => f (only_contested alive o)).
Proof.
  unfold pull_at_random, random_label. rewrite !expect_bind. apply expect_ext. intros x.
  rewrite expect_bind, expect_pull, !expect_ret. cbn [only_contested filter fst].
  destruct contested; [now rewrite expect_bind, expect_pull, !expect_ret | rewrite expect_ret].
  unfold example. ring.
Qed.

Lemma every_label_coupling eta alive xs : forall f,
  expect (independent (map (pull eta) (filter (contested alive) xs))) f
  = expect (independent (map (pull eta) xs)) (fun o => f (only_contested alive o)).
Proof.
  induction xs as [| x xs IH]; intros f; [cbn [filter map independent]; now rewrite !expect_ret |].
  cbn [filter map]. rewrite expect_independent, expect_pull. cbn [only_contested filter fst].
  destruct (contested alive x); cbn [map]; rewrite ?expect_independent, ?expect_pull, !IH;
    unfold only_contested, example; ring.
Qed.

Section Widths.
  Variables (m : nat) (eta : nat -> R) (g h : row) (t : nat) (L : R).
  Hypothesis chances : forall x, (x < m)%nat -> 0 <= eta x <= 1.

  Lemma every_label_distribution : is_distribution (every_label m eta).
  Proof.
    apply independent_map_distribution. intros x Hx%in_seq. apply pull_distribution, chances. lia.
  Qed.

  Hypothesis some_point : (0 < m)%nat.

  Lemma points_distribution : is_distribution (uniform (seq 0 m)).
  Proof. apply uniform_distribution. now destruct m. Qed.

  Lemma random_label_distribution : is_distribution (random_label m eta).
  Proof.
    apply bind_distribution; [exact points_distribution |]. intros x Hx.
    unfold uniform in Hx. rewrite map_map, map_id, in_seq in Hx.
    apply bind_distribution; auto using ret_distribution. apply pull_distribution, chances. lia.
  Qed.

  Let k := INR (differences m g h).
  Let gap := policy_value m eta g - policy_value m eta h.
  Hypothesis k_pos : 0 < k.
  Hypothesis t_pos : 0 < INR t.
  Hypothesis L_pos : 0 < L.

  Lemma hoeffding_width_holds :
    prob (iid (every_label m eta) t)
         (fun r => 1 / INR t * sum (lead g h) r - gap > sqrt (2 * k / INR t * L)) <= exp (- L).
  Proof.
    assert (Q : 0 < 2 * k / INR t * L)
      by (apply Rmult_lt_0_compat; [apply Rdiv_lt_0_compat |]; lra).
    pose proof (sqrt_lt_R0 _ Q) as Hw. pose proof (sqrt_sqrt _ (Rlt_le _ _ Q)) as E.
    set (w := sqrt _) in *. set (s := w / k). assert (0 < s) by now apply Rdiv_lt_0_compat.
    eapply chernoff; [apply iid_distribution, every_label_distribution | |].
    - apply (moment_iid _ (lead g h) s (s * gap + s * s / 2 * k));
        [apply every_label_distribution |].
      unfold gap, k. rewrite <- mean_lead, differences_sum, <- !sum_scale, <- sum_plus.
      apply moment_independent. intros x Hx%in_seq.
      assert (HD : is_distribution (pull eta x)) by (apply pull_distribution, chances; lia).
      split; [easy |]. eapply Rle_trans;
        [apply (moment_bounded _ (fun z => reward g z - reward h z) (- differ g h x)
           (differ g h x)) |].
      + easy.
      + intros z [<- | [<- | []]]%possible_listed; unfold reward, differ; simpl;
          destruct (label g x), (label h x); simpl; lra.
      + apply exp_le. unfold differ. destruct xorb; lra.
    - intros r _ Hr. cbv beta. apply Rle_trans with (s * INR t * (gap + w)).
      + replace L with (w * w * INR t / (2 * k)) by (rewrite E; field; lra).
        right. unfold s. field. lra.
      + apply Rle_trans with (s * INR t * (1 / INR t * sum (lead g h) r)); [| right; field; lra].
        apply Rmult_le_compat_l; nra.
  Qed.

  (* A weighted label has mean gap >= -k, is at most m, and has second moment mk. *)
  Lemma weighted_label_moment s : 0 <= s -> s * (INR m + k) < 3 ->
    expect (random_label m eta) (fun o => exp (s * (INR m * lead g h o)))
    <= exp (s * gap + s * s / (2 * (1 - s * (INR m + k) / 3)) * (INR m * k)).
  Proof.
    intros Hs Hb. pose proof random_label_distribution as HD. pose proof (lt_0_INR _ some_point).
    set (f o := INR m * lead g h o).
    assert (Mean : expect (random_label m eta) f = gap).
    { unfold f, gap. rewrite expect_scale, expect_random_label, <- mean_lead.
      erewrite sum_ext by (intros; apply expect_ext; intros; apply Rplus_0_r). field. lra. }
    assert (Square : expect (random_label m eta) (fun o => f o * f o) = INR m * k).
    { rewrite expect_random_label, (sum_ext _ (fun x => INR m * INR m * differ g h x)).
      - rewrite sum_scale, <- differences_sum. unfold k. field. lra.
      - intros x _. rewrite expect_pull. unfold f, lead, reward, differ. simpl.
        destruct (label g x), (label h x); simpl; ring. }
    assert (Gap : - k <= gap) by (pose proof (gap_at_most m eta g h chances); unfold gap, k; lra).
    eapply Rle_trans; [apply (moment_variance _ f (INR m + k)); auto |]; rewrite Mean.
    - intros o (x & _ & Ho)%possible_bind; [| exact points_distribution].
      apply possible_listed in Ho as [<- | [<- | []]]; unfold f, lead, reward; simpl;
        destruct (label g x), (label h x); lra.
    - apply exp_le, Rplus_le_compat_l, Rmult_le_compat_l;
        [now apply bernstein_factor_nonneg |].
      rewrite (expect_ext _ _ (fun o => f o * f o - 2 * gap * f o + gap * gap)) by (intros; ring).
      rewrite expect_plus, expect_minus, expect_const, expect_scale, Square, Mean by easy. nra.
  Qed.

  Lemma bernstein_width_holds :
    prob (iid (random_label m eta) t)
         (fun r => INR m / INR t * sum (lead g h) r - gap
                   > sqrt (2 * INR m * k / INR t * L) + (INR m + k) / (3 * INR t) * L)
    <= exp (- L).
  Proof.
    pose proof random_label_distribution as HD. pose proof (lt_0_INR _ some_point).
    assert (Hv : 0 < INR t * (INR m * k)) by (apply Rmult_lt_0_compat; nra).
    destruct (bernstein_multiplier (INR m + k) _ L ltac:(lra) Hv L_pos) as (s & Hs & Hb & E).
    replace (2 * (INR t * (INR m * k)) * L) with (INR t * INR t * (2 * INR m * k / INR t * L)) in E
      by (field; lra).
    rewrite sqrt_mult_alt, sqrt_square in E by nra. set (w := sqrt _) in *.
    eapply chernoff; [now apply iid_distribution | |].
    - apply (moment_iid _ (fun o => INR m * lead g h o) s); [easy |].
      apply weighted_label_moment; lra.
    - intros r _ Hr. cbv beta. rewrite sum_scale.
      apply Rle_trans with (s * INR t * gap + s * (INR t * w + (INR m + k) * L / 3)); [lra |].
      apply Rle_trans with (s * INR t * (gap + (w + (INR m + k) / (3 * INR t) * L)));
        [right; field; lra |].
      apply Rle_trans with (s * INR t * (INR m / INR t * sum (lead g h) r)); [| right; field; lra].
      apply Rmult_le_compat_l; [nra | lra].
  Qed.
End Widths.
