(* Both bandits are correct, and the lecture's interval is too narrow for Algorithm 3. *)

From Coq Require Import List Reals Lra Lia Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.NoisySearch.
From Labelproof Require Import Spec.Bandit Proofs.Sums Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Probability.Exponential Proofs.Probability.UniformConvergence.
From Labelproof Require Import Proofs.Noise.Search Proofs.Noise.Elimination Proofs.Noise.Widths.
From Labelproof Require Import Proofs.Noise.Balls Proofs.Noise.Variants.
Import ListNotations.
Local Open Scope R_scope.

(* Equation 8: errors differ by the difference in value, over m. *)
Lemma error_by_value m eta g h : (0 < m)%nat ->
  (true_error (labelled (uniform (seq 0 m)) eta) h
   - true_error (labelled (uniform (seq 0 m)) eta) g) * INR m
  = policy_value m eta g - policy_value m eta h.
Proof.
  intros Hm%lt_0_INR. unfold true_error, policy_value.
  rewrite <- expect_minus, expect_labelled, expect_uniform, seq_length, <- sum_minus.
  unfold Rdiv. rewrite Rmult_assoc, Rinv_l, Rmult_1_r by lra. apply sum_ext. intros x _.
  unfold mistake. cbn [fst snd]. destruct (label g x), (label h x); simpl; ring.
Qed.

Lemma setting_has_points H m eta epsilon delta :
  bandit_setting H m eta epsilon delta -> (0 < m)%nat.
Proof.
  intros (Hn & Hl & Hm & _). destruct m; [exfalso | lia].
  destruct H as [| g [| h H]]; simpl in Hl; try lia.
  assert (g = [] /\ h = []) as [-> ->] by (split; apply length_zero_iff_nil, Hm; simpl; auto).
  inversion Hn. simpl in *. tauto.
Qed.

Section Guarantee.
  Variables (H : list row) (m : nat) (eta : nat -> R) (epsilon delta : R) (rule : bandit_rule).
  Variables (all_labels : distribution (list example)) (schedule : nat -> bool) (best : row).
  Hypothesis setting : bandit_setting H m eta epsilon delta.
  Hypothesis sound : sound_rule H m eta delta rule all_labels.
  Hypothesis best_in : In best H.
  Hypothesis best_is_best : forall g, In g H -> policy_value m eta g <= policy_value m eta best.

  (* The widths spend two thirds of delta. *)
  Lemma some_rival_misleads t : (1 <= t)%nat ->
    prob (iid all_labels t) (misled rule H (policy_value m eta) best t)
    <= 2 / 3 * delta / (INR t * (INR t + 1)).
  Proof.
    intros Ht. destruct setting as (_ & _ & Hrows & _ & _ & Hd).
    pose proof (iid_distribution _ t (round_distribution sound)) as HD.
    pose proof (lt_0_INR t Ht). set (each := delta / (INR t * (INR t + 1))).
    assert (0 < each) by (apply Rdiv_lt_0_compat; nra).
    apply Rle_trans with (sum (fun g => exp (- (2 * log_ball H m g best)) * each) (rivals H best)).
    2: { rewrite sum_scale_r. pose proof (rivals_share H m best best_in).
         apply Rle_trans with (2 / 3 * each); [nra | unfold each; lra]. }
    eapply Rle_trans; [| eapply Rle_trans;
      [apply (union_bound _ (misleads rule (policy_value m eta) best t) (rivals H best) HD) |]].
    - apply prob_mono; [easy |]. intros r _ (g & Hg & N & M). exists g. split; [| exact M].
      now apply (in_rivals H best).
    - apply sum_le. intros g [Hg N]%in_rivals. unfold each. rewrite <- exp_union_level by easy.
      apply (width_holds sound); [apply lt_0_INR, differences_pos; auto | easy |].
      now apply union_level_pos.
  Qed.

  Lemma near_best_by_value e h : In h H ->
    policy_value m eta best - policy_value m eta h <= e * INR m -> near_best H m eta e h.
  Proof.
    intros Hh B. split; [easy |]. intros g Hg%best_is_best.
    pose proof (setting_has_points _ _ _ _ _ setting) as Hm.
    pose proof (error_by_value m eta g h Hm). apply lt_0_INR in Hm. nra.
  Qed.

  (* The last third is left for some other event, without which something more holds. *)
  Lemma correct_and_more t (more : bandit_state -> Prop) (other : _ -> Prop) :
    prob (iid all_labels t) other <= delta / 3 ->
    (forall r, ~ ever_misled rule H (policy_value m eta) best r -> ~ other r ->
       more (replay rule H m epsilon schedule r)) ->
    forall good : bandit_state -> Prop,
    (forall s, In best (policies_left s) ->
       (forall h, policy_chosen s = Some h -> near_best H m eta epsilon h) -> more s -> good s) ->
    prob (bandit_run rule H m epsilon schedule t) good >= 1 - delta.
  Proof.
    intros Rare More good Good. assert (0 < delta) by apply setting. eapply Rge_trans.
    - apply (likely_unless_misled rule H m epsilon (2 / 3 * delta) schedule (policy_value m eta)
               best all_labels (round_distribution sound) (round_coupling sound) some_rival_misleads
               t good other); [lra |].
      intros r N O.
      destruct (replay_on_track rule H m epsilon schedule _ _ best_in best_is_best r N)
        as (Hb & _ & Hs).
      apply Good; auto. intros h E. rewrite E in Hs. now apply near_best_by_value.
    - lra.
  Qed.
End Guarantee.

Lemma guarantee_from_widths variant : sound_variant variant -> bandit_guarantee variant.
Proof.
  intros V H m eta epsilon delta Hs schedule t. pose proof Hs as (_ & Hl & _ & Heta & _ & Hd).
  destruct (V H m eta delta Heta (setting_has_points _ _ _ _ _ Hs)) as [all_labels Sound].
  set (best := first_greatest (policy_value m eta) H []).
  assert (Hb : In best H) by (apply first_greatest_in; intros ->; simpl in Hl; lia).
  pose proof (first_greatest_ge (policy_value m eta) H []) as Top. fold best in Top.
  apply (correct_and_more _ _ _ _ _ _ _ _ _ Hs Sound Hb Top t (fun _ => True) (fun _ => False));
    [| easy |].
  - rewrite prob_never; [lra | apply iid_distribution, Sound | easy].
  - intros s Left Answer _. split; [| easy]. exists best. split; [easy |].
    apply (near_best_by_value _ _ _ _ _ _ Hs Top); [easy | lra].
Qed.

Lemma some_multiple_above c y : 0 < c -> exists n, INR n * c > y.
Proof.
  intros Hc. exists (Z.to_nat (up (y / c))). destruct (archimed (y / c)) as [U _].
  assert (IZR (up (y / c)) <= INR (Z.to_nat (up (y / c))))
    by (rewrite INR_IZR_INZ; apply IZR_le; lia).
  assert (y = y / c * c) by (field; lra). nra.
Qed.

(* L grows like ln t, so L/t falls below any q > 0. *)
Lemma union_level_is_slow H m delta q : H <> [] -> 0 < delta -> 0 < q ->
  exists T, forall g h t, (S T <= t)%nat -> union_level H m delta g h t / INR t <= q.
Proof.
  intros HN Hd Hq. set (a := 4 / q). assert (Ha : 0 < a) by (apply Rdiv_lt_0_compat; lra).
  destruct (some_multiple_above (q / 2) (2 * ln (INR (length H)) - ln delta + 2 * ln a + q))
    as [T HT]; [lra |]. exists T.
  intros g h t Ht%le_INR. rewrite S_INR in Ht. pose proof (pos_INR T).
  apply Rmult_le_reg_r with (INR t); [lra |]. unfold Rdiv at 1. rewrite Rmult_assoc, Rinv_l by lra.
  unfold union_level. pose proof (log_ball_at_most H m g h HN).
  rewrite ln_div, ln_mult by nra.
  pose proof (ln_le (INR t) (INR t + 1) ltac:(lra) ltac:(lra)).
  set (y := (INR t + 1) * q / 4). assert (Hy : 0 < y) by (unfold y; nra).
  assert (ln (INR t + 1) = ln a + ln y)
    by (rewrite <- ln_mult by easy; f_equal; unfold a, y; field; lra).
  pose proof (exp_ineq1_le (ln y)) as Y. rewrite exp_ln in Y by easy. unfold y at 2 in Y. nra.
Qed.

Lemma answers_from_widths variant : sound_variant variant -> bandit_answers variant.
Proof.
  intros V H m eta epsilon delta Hs. pose proof (setting_has_points _ _ _ _ _ Hs) as Hm.
  destruct Hs as (_ & Hl & _ & Heta & He & Hd).
  destruct (V H m eta delta Heta Hm) as [all_labels Sound]. apply lt_0_INR in Hm.
  destruct (union_level_is_slow H m delta (Rmin (epsilon * epsilon / 8) (epsilon / 2)))
    as [T Slow]; [intros ->; simpl in Hl; lia | lra | apply Rmin_pos; nra |].
  exists (S T). intros schedule [| t] Ht Compares; [lia |].
  apply narrow_widths_answer with (all_labels := all_labels); try apply Sound; [nra | easy |].
  intros g h. assert (P : 0 < INR (S t)) by (apply lt_0_INR; lia).
  pose proof (union_level_pos H m delta g h (S t) ltac:(lia) Hd) as HL.
  eapply Rle_trans; [now apply (width_at_most Sound) |]. specialize (Slow g h _ Ht).
  pose proof (Rdiv_lt_0_compat _ _ HL P) as Hq. set (q := _ / INR (S t)) in *.
  pose proof (Rle_trans _ _ _ Slow (Rmin_l _ _)). pose proof (Rle_trans _ _ _ Slow (Rmin_r _ _)).
  pose proof (importance_range Sound) as Hi. pose proof (differences_at_most m g h) as Hk.
  set (k := INR (differences m g h)) in *. set (scale := importance _) in *.
  assert (Hs : 0 <= scale * q <= INR m * q) by (clear - Hi Hq; nra).
  assert (k * (scale * q) <= INR m * (INR m * q)) by (apply Rmult_le_compat; lra).
  assert (INR m * INR m * q <= INR m * INR m * (epsilon * epsilon / 8))
    by (apply Rmult_le_compat_l; [clear; nra | easy]).
  assert (INR m * q <= INR m * (epsilon / 2)) by (apply Rmult_le_compat_l; lra).
  assert (Root : sqrt (2 * k * (scale * q)) <= sqrt (epsilon * INR m / 2 * (epsilon * INR m / 2)))
    by (apply sqrt_le_1_alt; lra).
  rewrite sqrt_square in Root; lra.
Qed.

Theorem bandit_correct_proof : bandit_correct.
Proof.
  repeat split; (apply guarantee_from_widths || apply answers_from_widths);
    (exact algorithm_3_sound || exact round_robin_sound).
Qed.

Definition right_policy : row := [true; false; false; false].
Definition wrong_policy : row := [false; false; false; false].

Lemma wrong_policy_is_worse e : e < 1 / 20 ->
  ~ near_best [right_policy; wrong_policy] 4 (fun _ => 3 / 5) e wrong_policy.
Proof.
  intros He [_ B]. specialize (B _ (in_eq _ _)).
  pose proof (error_by_value 4 (fun _ => 3 / 5) right_policy wrong_policy ltac:(lia)) as E.
  change (INR 4) with (1 + 1 + 1 + 1) in E. unfold policy_value in E.
  cbn [seq sum label nth right_policy wrong_policy] in E, B. lra.
Qed.

Theorem bandit_correct_instance_proof : bandit_correct_instance.
Proof.
  split; [| apply wrong_policy_is_worse; lra]. split; [| split; [| split]].
  - repeat constructor; simpl; intuition discriminate.
  - simpl. lia.
  - now intros h [<- | [<- | []]].
  - split; intros; lra.
Qed.

(* With chance 1/10, the first round buys a negative label of point 0. It counts four times, which
   is more than the width sqrt(2 ln 40), and the best policy is gone. *)
Theorem bandit_correct_control_refuted : ~ bandit_correct_control.
Proof.
  intros C. specialize (C _ _ _ _ _ (proj1 bandit_correct_instance_proof) (fun _ => true) 1%nat).
  change [true; false; false; false] with right_policy in C.
  change [false; false; false; false] with wrong_policy in C.
  set (rule := algorithm_3_as_printed _ _ _ _) in C. set (good := fun s : bandit_state => _) in C.
  set (after o := compare_policies rule 4 (1 / 100) 1 [right_policy; wrong_policy] (o ++ [])).
  assert (Bad : ~ good (after [(0%nat, false)])).
  { intros [(h & [[<- | [<- | []]] Kept]%filter_In & Best) _];
      [| revert Best; apply wrong_policy_is_worse; lra].
    rewrite forallb_forall in Kept. specialize (Kept wrong_policy (or_intror (in_eq _ []))).
    destruct Rle_dec as [K |]; [| easy]. unfold estimated_value, policy_width, reward in K.
    simpl in K. assert (Hl : ln (2 / (1 / 20)) <= INR 6 * 1).
    { rewrite <- (ln_exp (_ * 1)). pose proof (pow_le_exp 6 1). apply ln_le; lra. }
    assert (W : sqrt (2 * 1 / 1 * ln (2 / (1 / 20))) <= sqrt (7 / 2 * (7 / 2)))
      by (apply sqrt_le_1_alt; simpl in Hl; lra).
    rewrite sqrt_square in W; lra. }
  revert C. apply Rlt_not_ge. cbn [bandit_run]. rewrite prob_bind, expect_ret.
  cbn [policy_chosen policies_left labels_bought]. rewrite prob_bind.
  rewrite (expect_ext _ _ (fun o => indicator (good (after o)))) by (intros; apply prob_ret).
  clearbody after good. cbn [purchase rule algorithm_3_as_printed].
  unfold expect. simpl. unfold example in *. indicators; tauto || lra.
Qed.
