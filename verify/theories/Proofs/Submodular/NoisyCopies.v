(* EC² on the noisy copies. A mean over targets and their noise is a sum over the copies, so the
   noiseless theorem gives the cost, and the likeliest row of each copy gives the least error. *)

From Coq Require Import List Reals Lra Lia Psatz Classical.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Trees Spec.Submodular.
From Labelproof Require Import Spec.NoisySearch Spec.NoisyCopies Proofs.Sums.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Probability.Draws Proofs.Noise.Search.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Small Proofs.Submodular.CutCost.
Import ListNotations.
Local Open Scope R_scope.

Lemma classing_exists prior H noise : H <> [] -> exists class, classed_by prior H noise class.
Proof.
  intros N.
  set (score y i := let h := nth i H [] in prior h * prob (noise h) (fun seen => seen = y)).
  exists (fun y => first_greatest (score y) (seq 0 (length H)) 0%nat). intros y. split.
  - apply (in_seq (length H) 0), first_greatest_in. now destruct H.
  - intros h (i & Hi & <-)%(In_nth _ _ []). apply (first_greatest_ge (score y)), in_seq.
    unfold row in *. lia.
Qed.

Section Copies.
  Variables (m tests : nat) (P : row -> R) (H : list row) (noise : noise_model).
  Hypothesis setting : copies_setting m tests P H noise.
  Let W := copy_weight P H noise.
  Let copies := noisy_copies P H noise.
  Let joint h y := P h * prob (noise h) (fun seen => seen = y).
  Let Tab := proj1 setting.
  Let Laws h Hh := proj1 (proj2 setting h Hh).

  Lemma joint_nonneg h y : In h H -> 0 <= joint h y.
  Proof. intros Hh. apply Rmult_le_pos; [now apply Rlt_le, Tab | now apply prob_range, Laws]. Qed.

  Lemma copies_positive y : In y copies -> 0 < W y.
  Proof. intros [_ Test]%filter_In. now destruct Rlt_dec. Qed.

  Lemma in_copies y : In y copies <-> exists h, In h H /\ possible (noise h) y.
  Proof.
    split.
    - intros Pos%copies_positive. apply NNPP. intros None. unfold W, copy_weight in Pos.
      rewrite sum_zero in Pos; [lra |]. intros h Hh. rewrite prob_never; [lra | now apply Laws |].
      intros z Hz ->. eauto.
    - intros (h & Hh & Hy). apply filter_In. split.
      + apply nodup_In, in_flat_map. exists h. auto using possible_listed.
      + destruct Rlt_dec as [| []]; [easy |]. apply Rlt_le_trans with (joint h y).
        * apply Rmult_lt_0_compat; [now apply Tab | apply possible_iff_prob; auto].
        * apply (sum_term_le (fun h => joint h y)); auto using joint_nonneg.
  Qed.

  Lemma copies_table : weighted_table tests W copies.
  Proof.
    split; [| split; [apply NoDup_filter, NoDup_nodup |]].
    - assert (exists h, In h H) as [h Hh]
        by (destruct Tab, H as [| h ?]; [easy | exists h; now left]).
      destruct (possible_exists _ (Laws h Hh)) as [y Hy]. intros E.
      apply (in_nil (a := y)). rewrite <- E. apply in_copies. eauto.
    - intros y Hy. split; [| now apply copies_positive]. apply in_copies in Hy as (h & Hh & Hy).
      now apply (proj2 setting h Hh).
  Qed.

  Lemma sum_by_copy f :
    sum (fun h => P h * expect (noise h) (f h)) H
    = sum (fun y => sum (fun h => joint h y * f h y) H) copies.
  Proof.
    rewrite sum_swap. apply sum_ext. intros h Hh. rewrite (expect_by_outcome _ _ copies).
    - rewrite <- sum_scale. apply sum_ext. intros. unfold joint. ring.
    - now apply Laws.
    - apply copies_table.
    - intros y Hy. apply in_copies. eauto.
  Qed.

  Lemma noisy_mean_copies f : noisy_mean P H noise (fun _ => f) = weighted_mean W copies f.
  Proof.
    assert (Totals : forall f,
      sum (fun h => P h * expect (noise h) f) H = sum (fun y => W y * f y) copies).
    { intros g. rewrite (sum_by_copy (fun _ => g)). apply sum_ext. intros. apply sum_scale_r. }
    unfold noisy_mean, weighted_mean. rewrite Totals. f_equal.
    rewrite <- (Rmult_1_r (sum W _)), <- sum_scale_r, <- (Totals (fun _ => 1)). apply sum_ext.
    intros h Hh. rewrite expect_const by auto. lra.
  Qed.

  Lemma likeliest_errs_least class rule : classed_by P H noise class ->
    noisy_mean P H noise (fun h y => indicator (nth (class y) H [] <> h))
    <= noisy_mean P H noise (fun h y => indicator (rule y <> h)).
  Proof.
    intros Classed. apply Rmult_le_compat_r;
      [apply Rlt_le, Rinv_0_lt_compat, (table_weight _ _ _ Tab) |].
    rewrite !(sum_by_copy (fun h y => indicator (_ <> h))). apply sum_le. intros y _.
    assert (Wrong : forall g,
      sum (fun h => joint h y * indicator (g <> h)) H = W y - indicator (In g H) * joint g y).
    { intros g. rewrite <- (sum_at (fun h => joint h y)) by apply Tab. unfold W, copy_weight.
      rewrite <- sum_minus. apply sum_ext. intros h _. unfold joint. indicators; tauto || lra. }
    destruct (Classed y) as [Listed%(nth_In H []) Best]. rewrite !Wrong, indicator_true by easy.
    pose proof (joint_nonneg _ y Listed). specialize (Best (rule y)). unfold joint in *.
    indicators; [specialize (Best ltac:(assumption)) |]; lra.
  Qed.
End Copies.

Lemma flips_setting m P H alpha :
  weighted_table m P H -> 0 <= alpha <= 1 -> copies_setting m m P H (flipped_labels alpha).
Proof.
  intros Tab Ha. split; [easy |]. intros h Hh.
  assert (Each : forall D, In D (map (fun b => bind (coin alpha) (fun f => ret (xorb f b))) h) ->
                 is_distribution D).
  { intros D (b & <- & _)%in_map_iff.
    auto using bind_distribution, coin_distribution, ret_distribution. }
  split; [now apply independent_distribution |]. intros y Hy%possible_independent; [| easy].
  destruct Tab as (_ & _ & Rows), (Rows h Hh) as [<- _]. clear - Hy. revert y Hy.
  induction h as [| b h IH]; intros y Hy; inversion Hy; simpl; auto.
Qed.

Theorem ec2_noisy_copies_proof : ec2_noisy_copies.
Proof.
  split; [| exact flips_setting]. intros m tests P H noise setting W copies error.
  split; [apply classing_exists, setting |]. intros class c Classed Costs cost named.
  destruct (ec2_label_bound_proof tests W class c copies (copies_table _ _ _ _ _ setting) Costs)
    as [Some Each].
  split; [easy |]. intros T [Right Bound]%Each. split; [| split].
  - unfold error, noisy_mean, weighted_mean. f_equal. apply sum_ext. intros h Hh. f_equal.
    apply expect_eq; [now apply setting |]. intros y Hy. unfold named. rewrite Right; [easy |].
    apply (in_copies _ _ _ _ _ setting). eauto.
  - intros rule. now apply (likeliest_errs_least m tests).
  - intros rival B%Bound. unfold cost. rewrite !(noisy_mean_copies _ _ _ _ _ setting).
    now rewrite Rmult_1_l in B.
Qed.

Theorem ec2_noisy_copies_instance_proof : ec2_noisy_copies_instance.
Proof.
  split.
  - apply flips_setting; [| lra]. split; [easy |]. split; [distinct |].
    intros h Hh. each_member Hh; numbers; split; (easy || lra).
  - unfold noisy_mean, weighted_mean, expect, four_weights. simpl.
    split; indicators; try congruence;
      try (exfalso; match goal with N : ~ _ <> _ |- _ => now apply N end); lra.
Qed.

Theorem ec2_noisy_copies_control_refuted : ~ ec2_noisy_copies_control.
Proof.
  intros C. destruct ec2_noisy_copies_instance_proof as (setting & Trusting & Heavy).
  destruct (C _ _ _ _ _ setting) as [_ Each].
  destruct (Each (fun y => if label y 0 then 0 else 1)%nat (fun _ => 1)) as [[T G] Best].
  - intros y. split; [destruct label; simpl; lia |]. intros h Hh.
    unfold equal_weights, prob, expect.
    destruct (label y 0) eqn:L; each_member Hh; simpl; indicators; subst; try discriminate; lra.
  - intros. lra.
  - destruct (Best T G) as (_ & Least & _). specialize (Least (fun _ => [true])). cbv beta in Least.
    match type of Least with ?nearest <= ?heavy =>
      assert (nearest = 1 / 3) by exact Trusting; assert (heavy = 1 / 4) by exact Heavy end.
    lra.
Qed.
