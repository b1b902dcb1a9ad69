(* The local level pays for all rivals of a policy at once. The ball that reaches the r-th nearest
   rival holds at least r + 1 policies, and the sum of 1/(r+1)^2 is below 2/3.

   The simpler level ln(N t(t+1)/delta), for N policies, is valid too. But the count of Theorem 1
   grows only with the sizes of the balls, and by calculation a class of about 2^4000 policies would
   exceed it at that level. *)

From Coq Require Import List Reals Lra Lia Bool Arith.
From Labelproof Require Import Spec.Basics Spec.NoisySearch Spec.Bandit Proofs.Sums.
From Labelproof Require Import Proofs.Logarithms Proofs.Noise.Search Proofs.Noise.Widths.
Import ListNotations.
Local Open Scope R_scope.

Lemma inverse_square_ranks {A} (key : A -> nat) (rank : A -> R) n : forall l, length l = n ->
  (forall a, In a l -> 1 + sum (fun b => if (key b <=? key a)%nat then 1 else 0) l <= rank a) ->
  sum (fun a => / (rank a * rank a)) l <= 2 / 3 - / (INR n + 3 / 2).
Proof.
  induction n as [| n IH]; intros l L Ranks; [destruct l; [simpl; lra | easy] |].
  assert (exists top, In top l /\ forall b, In b l -> (key b <= key top)%nat) as (top & Ht & Top).
  { destruct l as [| a l]; [easy |]. exists (first_greatest (fun b => INR (key b)) (a :: l) a).
    split; [now apply first_greatest_in |]. intros b Hb.
    now apply INR_le, (first_greatest_ge (fun b => INR (key b))). }
  pose proof (Ranks top Ht) as Last.
  rewrite (sum_ext _ (fun _ => 1)), sum_const, L, S_INR in Last
    by now intros b ->%Top%Nat.leb_le.
  destruct (in_split _ _ Ht) as (l1 & l2 & ->). pose proof (pos_INR n) as Hn.
  assert (Rest : sum (fun a => / (rank a * rank a)) (l1 ++ l2) <= 2 / 3 - / (INR n + 3 / 2)).
  { apply IH; [rewrite app_length in *; simpl in L; lia |]. intros a Ha.
    eapply Rle_trans; [| apply Ranks; rewrite in_app_iff in *; simpl; tauto].
    rewrite !sum_app. cbn [sum]. destruct (key top <=? key a)%nat; lra. }
  assert (Step : / (rank top * rank top) <= / ((INR n + 3 / 2) * (INR n + 1 + 3 / 2)))
    by (clear - Hn Last; apply Rinv_le_contravar; nra).
  replace (/ ((INR n + 3 / 2) * _)) with (/ (INR n + 3 / 2) - / (INR n + 1 + 3 / 2)) in Step
    by (field; lra).
  rewrite sum_app in *. cbn [sum]. rewrite S_INR. lra.
Qed.

Definition rivals (H : list row) (best : row) : list row :=
  filter (fun g => negb (equal_rows g best)) H.

Lemma in_rivals H best g : In g (rivals H best) <-> In g H /\ g <> best.
Proof. unfold rivals. rewrite filter_In. destruct (equal_rows_spec g best); now split. Qed.

Lemma ball_size_sum H m k h :
  INR (ball_size H m k h) = sum (fun g => if (differences m g h <=? k)%nat then 1 else 0) H.
Proof. unfold ball_size. rewrite <- (sum_filter (fun _ => 1)), sum_const. ring. Qed.

Lemma differences_self m h : differences m h h = 0%nat.
Proof.
  apply INR_eq. rewrite differences_sum. apply sum_zero. intros x _. unfold differ.
  now rewrite xorb_nilpotent.
Qed.

Lemma rivals_share H m best : In best H ->
  sum (fun g => exp (- (2 * log_ball H m g best))) (rivals H best) <= 2 / 3.
Proof.
  intros Hb. set (key g := differences m g best).
  set (rank g := INR (Nat.max (ball_size H m (key g) g) (ball_size H m (key g) best))).
  set (within g b := if (key b <=? key g)%nat then 1 else 0).
  assert (P : forall g b, 0 <= within g b) by (intros; unfold within; destruct Nat.leb; lra).
  assert (Ranks : forall g, 1 + sum (within g) (rivals H best) <= rank g).
  { intros g. eapply Rle_trans; [| apply le_INR, Nat.le_max_r].
    rewrite ball_size_sum, (sum_partition _ (fun b => equal_rows b best) H).
    apply Rplus_le_compat_r. eapply Rle_trans; [| apply (sum_term_le (within g) _ best)]; auto.
    - unfold within, key. rewrite differences_self. simpl. lra.
    - apply filter_In. now destruct (equal_rows_spec best best). }
  rewrite (sum_ext _ (fun g => / (rank g * rank g))).
  - eapply Rle_trans; [apply (inverse_square_ranks key rank _ _ eq_refl); intros; apply Ranks |].
    pose proof (pos_INR (length (rivals H best))) as N.
    pose proof (Rinv_0_lt_compat (INR (length (rivals H best)) + 3 / 2)). lra.
  - intros g _. change (log_ball H m g best) with (ln (rank g)). specialize (Ranks g).
    assert (0 <= sum (within g) (rivals H best)) by now apply sum_nonneg.
    replace (2 * ln (rank g)) with (ln (rank g) + ln (rank g)) by ring.
    now rewrite exp_Ropp, exp_plus, exp_ln by lra.
Qed.

Lemma ln_of_count n : 0 <= ln (INR n) /\ forall k, (n <= S k)%nat -> ln (INR n) <= ln (INR (S k)).
Proof.
  assert (Rises : forall a b, (a <= b)%nat -> ln (INR (S a)) <= ln (INR (S b)))
    by (intros; apply ln_le; [apply lt_0_INR | apply le_INR]; lia).
  assert (One : forall k, 0 <= ln (INR (S k)))
    by (intros; rewrite <- ln_1; apply (Rises 0%nat); lia).
  destruct n as [| n]; [| split; [apply One | intros; apply Rises; lia]].
  replace (ln (INR 0)) with 0; [split; [lra | auto] |].
  unfold ln. destruct Rlt_dec as [F |]; [exfalso; simpl in F; lra | easy].
Qed.

Lemma log_ball_at_most H m g h : H <> [] -> log_ball H m g h <= ln (INR (length H)).
Proof.
  intros N. assert (B : forall k c, (ball_size H m k c <= length H)%nat).
  { intros. apply INR_le. rewrite ball_size_sum, <- (Rmult_1_r (INR _)), <- sum_const.
    apply sum_le. intros. destruct Nat.leb; lra. }
  destruct H; [easy |]. apply ln_of_count, Nat.max_lub; apply B.
Qed.

Lemma log_ball_sym H m g h : log_ball H m g h = log_ball H m h g.
Proof. unfold log_ball. now rewrite (differences_sym m g h), Nat.max_comm. Qed.

Lemma log_odds_pos t delta : 1 <= t -> 0 < delta < 1 -> 0 < ln (t * (t + 1) / delta).
Proof.
  intros Ht Hd. rewrite ln_div by nra.
  pose proof (ln_increasing delta (t * (t + 1)) ltac:(lra) ltac:(nra)). lra.
Qed.

Lemma union_level_pos H m delta g h t : (1 <= t)%nat -> 0 < delta < 1 ->
  0 < union_level H m delta g h t.
Proof.
  intros Ht%le_INR Hd. unfold union_level. pose proof (log_odds_pos _ _ Ht Hd).
  assert (0 <= log_ball H m g h) by apply ln_of_count. lra.
Qed.

Lemma exp_union_level H m delta g h t : 0 < INR t -> 0 < delta ->
  exp (- union_level H m delta g h t)
  = exp (- (2 * log_ball H m g h)) * (delta / (INR t * (INR t + 1))).
Proof.
  intros Ht Hd. unfold union_level. rewrite Ropp_plus_distr, exp_plus. f_equal.
  rewrite exp_Ropp, exp_ln by (apply Rdiv_lt_0_compat; nra). field. lra.
Qed.
