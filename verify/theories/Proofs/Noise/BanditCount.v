(* Theorem 1's count. Let c be one point's term of the sum, and s the importance of a label. From
   round 24sc on, every rival that disputes the point has a width below half its gap, so it is gone
   by round 48sc + 2. That is 3/4 of the count, and the rest covers the luck of the draws. *)

From Coq Require Import List Reals Lra Lia Bool Arith ZArith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.Bandit.
From Labelproof Require Import Spec.BanditCount Proofs.Sums Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Probability.Exponential Proofs.Noise.Elimination.
From Labelproof Require Import Proofs.Noise.Widths Proofs.Noise.Balls Proofs.Noise.Variants.
From Labelproof Require Import Proofs.Noise.Deadlines Proofs.Noise.Bandit.
Import ListNotations.
Local Open Scope R_scope.

Lemma ln_below_line x : 0 < x -> ln x <= x - 1.
Proof. intros Hx. pose proof (exp_ineq1_le (ln x)) as E. rewrite exp_ln in E; lra. Qed.

Lemma ln_nonneg x : 1 <= x -> 0 <= ln x.
Proof. intros. rewrite <- ln_1. apply ln_le; lra. Qed.

Lemma round_up x : 0 <= x -> exists n, x < INR n <= x + 1.
Proof.
  intros Hx. destruct (archimed x) as [A B]. assert (0 <= up x)%Z by (apply le_IZR; lra).
  exists (Z.to_nat (up x)). rewrite INR_IZR_INZ, Z2Nat.id by easy. lra.
Qed.

Section OnePoint.
  Variables (m delta H1 H2 : R).
  Hypothesis some_point : 1 <= m.
  Hypothesis risk : 0 < delta < 1.
  Hypothesis raised : 1 <= H1.
  Hypothesis H2_nonneg : 0 <= H2.

  Let logs := 2 * ln (64 * H1) + ln (m * PI ^ 2 / delta).

  Lemma logs_at_least : 2 * ln 64 + ln H1 + ln m - ln delta <= logs.
  Proof.
    assert (P : 1 <= PI ^ 2) by (apply pow_R1_Rle; pose proof PI2_1; lra).
    unfold logs. revert P. generalize (PI ^ 2). intros square P.
    pose proof (ln_nonneg _ P). pose proof (ln_nonneg _ raised).
    assert (0 < m * square) by (apply Rmult_lt_0_compat; lra).
    rewrite ln_div, (ln_mult m), (ln_mult 64) by lra. lra.
  Qed.

  Lemma ln_delta_neg : ln delta < 0.
  Proof. rewrite <- ln_1. now apply ln_increasing. Qed.

  Lemma term_at_least : 2 - ln delta <= H1 * logs + H2.
  Proof.
    assert (1 <= ln 64).
    { rewrite <- (ln_exp 1). pose proof exp_le_3. apply ln_le; [apply exp_pos | lra]. }
    pose proof logs_at_least. pose proof (ln_nonneg _ raised). pose proof (ln_nonneg _ some_point).
    pose proof ln_delta_neg. assert (1 * logs <= H1 * logs) by (apply Rmult_le_compat_r; lra). lra.
  Qed.

  (* ln t is below its tangent at 64^2 s H1. *)
  Lemma level_at_most s t hard D : 1 <= s <= m -> 1 <= t -> hard <= H1 -> hard * D <= H2 ->
    24 * s * (H1 * logs + H2) <= t -> 11 * s * (hard * (2 * D + ln (t * (t + 1) / delta))) <= t.
  Proof.
    intros Hs Ht Hard HardD Late. pose proof (log_odds_pos t delta Ht risk) as Pos.
    assert (P : 0 < s * H1) by (apply Rmult_lt_0_compat; lra).
    set (y := t / (64 * 64 * (s * H1))). assert (Hy : 0 < y) by (apply Rdiv_lt_0_compat; lra).
    assert (E : t = 64 * 64 * (s * H1) * y) by (unfold y; field; lra). clearbody y.
    assert (Odds : ln (t * (t + 1) / delta) <= 2 * logs + 2 * y).
    { rewrite ln_div, ln_mult by (try apply Rmult_lt_0_compat; lra).
      pose proof (ln_le (t + 1) (2 * t) ltac:(lra) ltac:(lra)) as Next.
      pose proof (f_equal ln E) as Split. rewrite (ln_mult 2) in Next by lra.
      rewrite (ln_mult _ y), (ln_mult (64 * 64)), (ln_mult 64), (ln_mult s) in Split by lra.
      pose proof (ln_below_line _ Hy). pose proof (ln_below_line 2 ltac:(lra)).
      pose proof (ln_le s m ltac:(lra) ltac:(lra)).
      pose proof logs_at_least. pose proof ln_delta_neg. lra. }
    set (odds := ln (t * _ / _)) in *.
    assert (hard * odds <= H1 * odds) by (apply Rmult_le_compat_r; lra).
    assert (H1 * odds <= H1 * (2 * logs + 2 * y)) by (apply Rmult_le_compat_l; lra).
    apply Rle_trans with (11 * s * (2 * (H1 * logs + H2) + 2 * H1 * y));
      [apply Rmult_le_compat_l |]; lra.
  Qed.
End OnePoint.

Lemma below_half_gap k q gap : 0 < gap <= k -> 0 <= q -> 11 * k * q <= gap * gap ->
  sqrt (2 * k * q) + 2 / 3 * q < gap / 2.
Proof.
  intros Hg Hq Small. assert (11 * q <= gap) by (apply Rmult_le_reg_l with gap; nra).
  assert (Root : sqrt (2 * k * q) <= sqrt (43 / 100 * gap * (43 / 100 * gap)))
    by (apply sqrt_le_1_alt; nra).
  rewrite sqrt_square in Root; lra.
Qed.

Lemma greatest_at_floor H best x floor f : floor <= greatest_at H best x floor f.
Proof.
  unfold greatest_at. induction (map _ _); simpl; [lra |].
  eapply Rle_trans; [eassumption | apply Rmax_r].
Qed.

Lemma greatest_at_rival H best x floor f g : In g H -> xorb (label g x) (label best x) = true ->
  f g <= greatest_at H best x floor f.
Proof.
  intros Hg Differs. unfold greatest_at. set (values := map _ _).
  assert (I : In (f g) values) by now apply in_map, filter_In. clearbody values.
  induction values as [| v values IH]; [easy |]. destruct I as [-> | I]; [apply Rmax_l |].
  eapply Rle_trans; [now apply IH | apply Rmax_r].
Qed.

Section Count.
  Variables (H : list row) (m : nat) (eta : nat -> R) (epsilon delta : R) (rule : bandit_rule).
  Variables (all_labels : distribution (list example)) (schedule : nat -> bool) (best : row).
  Hypothesis setting : bandit_setting H m eta epsilon delta.
  Hypothesis sound : sound_rule H m eta delta rule all_labels.
  Hypothesis unique : only_best H m eta best.
  Hypothesis often : compares_often schedule.

  Let H1 x := greatest_at H best x 1 (hardness m eta best).
  Let H2 x := greatest_at H best x 0 (fun g => hardness m eta best g * log_ball H m g best).
  Let term x := H1 x * (2 * ln (64 * H1 x) + ln (INR m * PI ^ 2 / delta)) + H2 x.
  Let scale := importance rule.

  Definition deadline_of (x : nat) : R := 48 * scale * term x + 2.

  Let scale_range : 1 <= scale <= INR m := importance_range sound.

  Let risk : 0 < delta < 1.
  Proof. apply setting. Qed.

  Lemma each_term_at_least x : 2 - ln delta <= term x.
  Proof. apply term_at_least; (lra || apply greatest_at_floor). Qed.

  Lemma start_nonneg x : 0 <= scale * term x.
  Proof.
    pose proof (each_term_at_least x). pose proof (ln_delta_neg _ risk). apply Rmult_le_pos; lra.
  Qed.

  Lemma rivals_separate g x : In g H -> xorb (label g x) (label best x) = true ->
    exists t, (1 <= t)%nat /\ INR t <= deadline_of x
              /\ separates rule schedule (policy_value m eta) best t g.
  Proof.
    intros Hg Differs. pose proof (start_nonneg x) as Start.
    destruct (round_up (24 * scale * term x)) as [n Hn]; [lra |].
    assert (N : (0 < n)%nat) by (apply INR_lt; simpl; lra).
    destruct (often n N) as (t & [After Before] & Compares). assert (T : (1 <= t)%nat) by lia.
    apply le_INR in After, Before. rewrite mult_INR in Before.
    change (INR 2) with (1 + 1) in Before.
    exists t. repeat split; [easy | unfold deadline_of; lra | easy |].
    pose proof (le_INR _ _ T) as Ht. change (INR 1) with 1 in Ht.
    assert (Gap : 0 < policy_value m eta best - policy_value m eta g <= INR (differences m g best)).
    { split; [| apply gap_at_most, setting].
      enough (policy_value m eta g < policy_value m eta best) by lra.
      apply unique; [easy |]. intros ->. now rewrite xorb_nilpotent in Differs. }
    pose proof (union_level_pos H m delta g best t T risk) as HL.
    assert (Level : 11 * scale * (hardness m eta best g * union_level H m delta g best t) <= INR t).
    { apply (level_at_most (INR m) delta (H1 x) (H2 x)); try lra.
      - apply greatest_at_floor.
      - now apply greatest_at_rival.
      - now apply (greatest_at_rival H best x 0
                    (fun g => hardness m eta best g * log_ball H m g best)).
      - fold (term x). lra. }
    assert (Same : union_level H m delta best g t = union_level H m delta g best t)
      by (unfold union_level; now rewrite log_ball_sym).
    pose proof (width_at_most sound g best t ltac:(lra) HL) as Ahead.
    pose proof (width_at_most sound best g t ltac:(lra)) as Behind.
    rewrite Same, (differences_sym m best g) in Behind. specialize (Behind HL).
    unfold hardness in Level. fold scale in Ahead, Behind.
    set (gap := policy_value m eta best - _) in *. set (k := INR (differences m g best)) in *.
    set (L := union_level H m delta g best t) in *.
    enough (sqrt (2 * k * (scale * (L / INR t))) + 2 / 3 * (scale * (L / INR t)) < gap / 2) by lra.
    apply below_half_gap; [easy | left; apply Rmult_lt_0_compat, Rdiv_lt_0_compat; lra |].
    apply (Rmult_le_compat_r (gap * gap / INR t)) in Level;
      [| left; apply Rdiv_lt_0_compat; [apply Rmult_lt_0_compat |]; lra].
    eapply Rle_trans; [| eapply Rle_trans; [exact Level |]]; right; field; lra.
  Qed.

  Lemma rarely_many_draws t :
    prob (iid all_labels t) (fun r => timely deadline_of r > label_count 1 H m eta delta best)
    <= delta / 3.
  Proof.
    replace (delta / 3) with (exp (- (ln 3 - ln delta)))
      by (rewrite Ropp_minus_distr, <- ln_div, exp_ln; lra).
    apply (timely_tail _ _ _ _ _ _ _ sound).
    { intros x _. pose proof (start_nonneg x). unfold deadline_of. lra. }
    change (label_count 1 H m eta delta best) with (64 * sum term (seq 0 m)). fold scale.
    assert (Draws : sum deadline_of (seq 0 m) / scale <= 48 * sum term (seq 0 m) + 2 * INR m).
    { unfold deadline_of. rewrite sum_plus, sum_scale, sum_const, seq_length.
      apply Rmult_le_reg_r with scale; [lra |]. unfold Rdiv. rewrite Rmult_assoc, Rinv_l by lra.
      assert (INR m * 1 <= INR m * scale) by (apply Rmult_le_compat_l; lra). lra. }
    pose proof (sum_le _ _ (seq 0 m) (fun x _ => each_term_at_least x)) as Large.
    rewrite sum_const, seq_length in Large. pose proof (ln_below_line 3 ltac:(lra)).
    pose proof (ln_delta_neg _ risk).
    assert (1 * - ln delta <= INR m * - ln delta) by (apply Rmult_le_compat_r; lra). lra.
  Qed.
End Count.

Lemma count_from_widths variant : sound_variant variant -> within_count 1 variant.
Proof.
  intros V H m eta epsilon delta best schedule t Hs Unique Often.
  destruct (V H m eta delta ltac:(apply Hs) (setting_has_points _ _ _ _ _ Hs))
    as [all_labels Sound].
  assert (Top : forall g, In g H -> policy_value m eta g <= policy_value m eta best).
  { intros g Hg. destruct (list_eq_dec bool_dec g best) as [-> | N]; [lra |].
    left. now apply Unique. }
  apply (correct_and_more _ _ _ _ _ _ _ _ _ Hs Sound (proj1 Unique) Top t
           (fun s => INR (length (labels_bought s)) <= label_count 1 H m eta delta best) _
           (rarely_many_draws _ _ _ _ _ _ _ best Hs Sound t)); [| auto].
  intros r Good Few%Rnot_gt_le. eapply Rle_trans; [| exact Few].
  apply (labels_are_timely _ _ _ _ _ _ _ _ (proj1 Unique) Top); [| easy].
  now apply (rivals_separate _ _ _ _ _ _ _ _ _ Hs Sound).
Qed.

Theorem bandit_label_bound_proof : bandit_label_bound.
Proof. split; apply count_from_widths; [apply algorithm_3_sound | apply round_robin_sound]. Qed.

Lemma every_round_is_often : compares_often (fun _ => true).
Proof. intros n _. exists n. split; [lia | easy]. Qed.

Theorem bandit_label_bound_instance_proof : bandit_label_bound_instance.
Proof.
  split; [apply bandit_correct_instance_proof |]. repeat split.
  - now left.
  - intros g [<- | [<- | []]] N; [easy |]. unfold policy_value. simpl. lra.
  - apply every_round_is_often.
  - unfold greatest_at. cbn [filter label nth xorb negb map fold_right].
    replace (hardness _ _ _ _) with 25; [apply Rmax_left; lra |].
    unfold hardness, policy_value. simpl. field.
Qed.

Lemma label_repeat b m x : In x (seq 0 m) -> label (repeat b m) x = b.
Proof. intros Hx%in_seq. apply (repeat_spec m), nth_In. rewrite repeat_length. lia. Qed.

(* For all points against none, with every label positive, H1 = 1/m. The printed count is then at
   most 64 ln(64^2 pi^2 2 / (m delta)), which is negative for large m. *)
Theorem bandit_label_bound_control_refuted : ~ bandit_label_bound_control.
Proof.
  intros C. destruct (round_up 1000000) as (m & Hm & _); [lra |].
  set (all := repeat true m). set (none := repeat false m). set (eta (_ : nat) := 1).
  assert (Values : policy_value m eta all = INR m /\ policy_value m eta none = 0).
  { split; [| apply sum_zero; intros; unfold none; now rewrite label_repeat].
    unfold policy_value. rewrite (sum_ext _ (fun _ => 1)), sum_const, seq_length; [lra |].
    intros. unfold all, eta. rewrite label_repeat by easy. lra. }
  destruct Values as [All Nothing].
  assert (N : none <> all) by (intros E; rewrite E in Nothing; lra).
  assert (Hard : hardness m eta all none = / INR m).
  { unfold hardness. rewrite All, Nothing, differences_sum, (sum_ext _ (fun _ => 1)).
    - rewrite sum_const, seq_length. field. lra.
    - intros. unfold differ, all, none. now rewrite !label_repeat. }
  assert (P : 0 < / INR m) by (apply Rinv_0_lt_compat; lra).
  assert (Negative : label_count 0 [all; none] m eta (1 / 2) all < 0).
  { assert (D : 0 <= log_ball [all; none] m none all) by apply ln_of_count.
    pose proof (log_ball_at_most [all; none] m none all ltac:(easy)) as Two.
    replace (INR (length _)) with 2 in Two by (simpl; lra).
    unfold label_count. rewrite (sum_ext _ (fun _ => / INR m *
      (2 * ln (64 * / INR m) + ln (INR m * PI ^ 2 / (1 / 2)) + log_ball [all; none] m none all))).
    - rewrite sum_const, seq_length, <- (Rmult_assoc (INR m)), Rinv_r by lra.
      assert (Pi : 0 < PI ^ 2 <= 16)
        by (pose proof PI_4 as A; pose proof PI_RGT_0 as B; clear - A B; nra).
      revert Pi. generalize (PI ^ 2). intros square Pi.
      replace (INR m * square / (1 / 2)) with (INR m * (2 * square)) by lra.
      pose proof (ln_increasing (64 * (64 * (2 * (2 * square)))) (INR m) ltac:(lra) ltac:(lra))
        as Large.
      rewrite 2 (ln_mult 64), (ln_mult 2) in Large by lra.
      rewrite (ln_mult 64), (ln_mult (INR m)), ln_Rinv by lra. lra.
    - intros x Hx. unfold greatest_at. cbn [filter].
      rewrite (label_repeat true m x Hx : label all x = true),
        (label_repeat false m x Hx : label none x = false).
      cbn [xorb negb map fold_right].
      rewrite Hard, !Rmax_left by (try apply Rmult_le_pos; lra). ring. }
  specialize (C [all; none] m eta 1 (1 / 2) all (fun _ => true) 0%nat).
  cbn [bandit_run] in C. rewrite prob_ret, indicator_false in C
    by (cbn [labels_bought length INR]; intros (_ & _ & ?); lra).
  enough (0 >= 1 - 1 / 2) by lra. apply C; [| | apply every_round_is_often].
  - split; [| split; [| split]].
    + repeat constructor; simpl; tauto.
    + simpl. lia.
    + intros h [<- | [<- | []]]; apply repeat_length.
    + unfold eta. split; intros; lra.
  - split; [now left |]. intros g [<- | [<- | []]] ?; [easy | lra].
Qed.
