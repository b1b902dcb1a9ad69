(** Theorems 5 and 6 of Hanneke (2007), each with its instance and its control. *)
From Coq Require Import List Reals Lra Lia ZArith Bool Classical.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.AppendixA.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws Proofs.AppendixA.Marginal.
Import ListNotations.
Local Open Scope R_scope.

Ltac labels :=
  unfold appendix_flipped, appendix_concept;
  repeat match goal with
  | |- context [(?a =? ?b)%Z] => destruct (Z.eqb_spec a b)
  | |- context [(?a <=? ?b)%Z] => destruct (Z.leb_spec a b)
  end; simpl; try easy; try lia.

(** * Theorem 5 *)

Lemma concept_at_rare i x : (1 <= i)%nat -> appendix_concept i (Z.of_nat x) = (i <=? x)%nat.
Proof. intros H. destruct (Nat.leb_spec i x); labels. Qed.

(** Each step of the search halves the interval that holds the target. *)
Lemma search_finds i steps : forall low high k,
  (1 <= low <= i /\ i <= high /\ high - low <= steps /\ high - low < 2 ^ k)%nat ->
  let T := appendix_search steps low high in
  let f := appendix_concept i in
  appendix_output T f = f /\ (length (appendix_requests T f) <= k)%nat
  /\ forall x, In x (appendix_requests T f) -> (Z.of_nat low <= x <= Z.of_nat high)%Z.
Proof.
  induction steps as [| steps IH]; intros low high k H; cbn [appendix_search];
    [| destruct (Nat.leb_spec high low)];
    try (replace low with i by lia; simpl; repeat split; (easy || lia)).
  pose proof (Nat.div_mod (low + high) 2). pose proof (Nat.mod_upper_bound (low + high) 2).
  set (middle := ((low + high) / 2)%nat) in *. cbn [appendix_output appendix_requests].
  destruct k as [| k]; [simpl in H; lia |]. rewrite Nat.pow_succ_r' in H.
  rewrite concept_at_rare by lia. destruct (Nat.leb_spec i middle);
    [destruct (IH low middle k) as (A & B & C)
      | destruct (IH (middle + 1)%nat high k) as (A & B & C)];
    try lia; (split; [easy |]; split; [simpl; lia |]); intros x [<- | Hx%C]; lia.
Qed.

Theorem appendix_a_realizable_proof : appendix_a_realizable.
Proof.
  split; [| split; [now apply marginal_distribution | now apply pool_suffices]].
  intros epsilon N i setting Hi. destruct (size_between _ _ setting) as [HN _].
  cbn [appendix_realizable_learner appendix_output appendix_requests].
  rewrite concept_at_rare by easy. destruct (Nat.leb_spec i N).
  - destruct (search_finds i N 1 N (Nat.log2_up N)) as (-> & B & C).
    { pose proof (Nat.log2_up_spec N). lia. }
    split; [now apply error_zero |]. split; [simpl; lia |]. intros x [<- | Hx%C]; lia.
  - split; [apply error_zero; intros x Hx; labels |]. split; [simpl; lia |]. intros x [<- | []].
    lia.
Qed.

Theorem appendix_a_realizable_instance_proof : appendix_a_realizable_instance.
Proof. split; [unfold appendix_setting; simpl; lra | reflexivity]. Qed.

Theorem appendix_a_realizable_control_refuted : ~ appendix_a_realizable_control.
Proof.
  intros Control. destruct appendix_a_realizable_instance_proof as [setting E].
  destruct (Control _ _ 2%nat setting) as (_ & Few & _); [lia |]. rewrite E in Few.
  change (4 <= 3)%nat in Few. lia.
Qed.

(** * Theorem 6 *)

Lemma same_answers T f g : (forall x, In x (appendix_requests T f) -> g x = f x) ->
  appendix_output T g = appendix_output T f.
Proof.
  induction T as [| x no IHno yes IHyes]; simpl; intros Same; [easy |].
  rewrite Same by auto. destruct (f x); auto.
Qed.

Lemma few_requested (asked : list Z) l : NoDup l ->
  sum (fun j => indicator (In (- Z.of_nat j)%Z asked)) l <= INR (length asked).
Proof.
  intros Distinct. induction asked as [| x asked IH].
  - rewrite sum_zero; [simpl; lra | intros; now apply indicator_false].
  - assert (One : sum (fun j => indicator (x = (- Z.of_nat j)%Z)) l <= 1).
    { clear IH. induction Distinct as [| j l New _ IH]; simpl; [lra |]. indicators; [| lra].
      rewrite sum_zero; [lra |]. intros k Hk. apply indicator_false. intros E.
      apply New. now replace j with k by lia. }
    cbn [length]. rewrite S_INR. eapply Rle_trans; [| exact (Rplus_le_compat _ _ _ _ IH One)].
    rewrite <- sum_plus. apply sum_le. intros j _. simpl. indicators; try lra; tauto.
Qed.

Section Agnostic.
Variables (epsilon : R) (N : nat).
Hypothesis setting : appendix_setting epsilon N.
Let f := appendix_concept (N + 1).

(** If some concept is right on all the heavy points, a classifier is good just when it is too. *)
Lemma good_iff oracle i T : (1 <= i)%nat ->
  (forall j, (1 <= j <= N)%nat -> appendix_concept i (- Z.of_nat j) = oracle (- Z.of_nat j)%Z) ->
  appendix_good epsilon N oracle T <->
  forall j, (1 <= j <= N)%nat -> appendix_output T oracle (- Z.of_nat j) = oracle (- Z.of_nat j)%Z.
Proof.
  intros Hi Best%(error_small _ _ setting). pose proof setting as [He _]. split.
  - intros Good j Hj. specialize (Good i Hi). apply NNPP. intros Wrong.
    apply (error_large _ _ setting) in Wrong; [lra | easy].
  - intros Right%(error_small _ _ setting) k _.
    pose proof (error_nonneg _ _ setting oracle (appendix_concept k)). lra.
Qed.

Lemma good_noiseless T : appendix_good epsilon N f T <->
  forall j, (1 <= j <= N)%nat -> appendix_output T f (- Z.of_nat j) = f (- Z.of_nat j).
Proof. apply (good_iff f (N + 1)); [lia | easy]. Qed.

Lemma good_flipped k T : (1 <= k <= N)%nat -> appendix_good epsilon N (appendix_flipped N k) T <->
  forall j, (1 <= j <= N)%nat ->
  appendix_output T (appendix_flipped N k) (- Z.of_nat j) = appendix_flipped N k (- Z.of_nat j).
Proof. intros Hk. apply (good_iff _ k); [lia |]. intros j Hj. labels. Qed.

(** A learner that is good under both h_(N+1) and the oracle flipped at -j must have asked -j. *)
Lemma must_request T j : (1 <= j <= N)%nat ->
  appendix_good epsilon N f T -> appendix_good epsilon N (appendix_flipped N j) T ->
  In (- Z.of_nat j)%Z (appendix_requests T f).
Proof.
  intros Hj A B. rewrite good_noiseless in A. rewrite good_flipped in B by easy.
  apply NNPP. intros Unasked. specialize (B j Hj). rewrite (same_answers T f), A in B; [| easy |].
  - revert B. unfold f. labels.
  - intros x Hx. unfold appendix_flipped. destruct (Z.eqb_spec x (- Z.of_nat j)); now subst.
Qed.
End Agnostic.

(** Count the oracles f' under which a learner is good: at most q if it succeeds under h_(N+1), at
    most N otherwise, and at least (1 - delta) N on average. *)
Lemma many_labels : appendix_needs 2.
Proof.
  intros epsilon N delta L q (setting & Hd & HL & Flipped & Quick). cbv zeta in Quick.
  set (quick := fun T => _ /\ _) in Quick.
  set (count T :=
    sum (fun j => indicator (appendix_good epsilon N (appendix_flipped N j) T)) (seq 1 N)).
  assert (Lower : sum (fun _ => 1 - delta) (seq 1 N) <= expect L count).
  { unfold count. rewrite expect_sum. apply sum_le. intros j Hj%in_seq. apply Rge_le, Flipped.
    lia. }
  assert (Upper : expect L count <= expect L (fun T => INR q + INR N * indicator (~ quick T))).
  { apply expect_le; [easy |]. intros T _. pose proof (pos_INR q).
    destruct (classic (quick T)) as [Q | Slow].
    - rewrite indicator_false by tauto. destruct Q as [Good Few%le_INR].
      rewrite Rmult_0_r, Rplus_0_r. eapply Rle_trans; [| exact Few].
      eapply Rle_trans; [| apply few_requested, (seq_NoDup N 1)]. apply sum_le. intros j Hj%in_seq.
      pose proof (must_request _ _ setting T j ltac:(lia) Good). indicators; try lra; tauto.
    - rewrite indicator_true by easy.
      apply Rle_trans with (sum (fun _ => 1) (seq 1 N)); [| rewrite sum_const, seq_length; lra].
      apply sum_le. intros; apply indicator_range. }
  rewrite sum_const, seq_length in Lower.
  rewrite expect_plus, expect_const, expect_scale in Upper by easy.
  fold (prob L (fun T => ~ quick T)) in Upper. rewrite prob_not in Upper by easy.
  pose proof (pos_INR N). nra.
Qed.

Theorem appendix_a_agnostic_proof : appendix_a_agnostic.
Proof.
  split; [exact many_labels |]. intros epsilon N setting.
  destruct (size_between _ _ setting) as (_ & Two & _), setting as [He HN].
  replace (1 / (4 * epsilon)) with (1 / (2 * epsilon) / 2) by (field; lra). lra.
Qed.

Lemma scan_is_good epsilon N js : appendix_setting epsilon N ->
  (forall j, In j js -> 1 <= j <= N)%nat ->
  appendix_good epsilon N (appendix_concept (N + 1)) (appendix_scan N js) /\
  forall k, In k js -> appendix_good epsilon N (appendix_flipped N k) (appendix_scan N js).
Proof.
  intros setting Range. split.
  - apply good_noiseless; [easy |]. intros j _. induction js as [| i js IH]; [easy |]. simpl in *.
    replace (appendix_concept (N + 1) (- Z.of_nat i)) with false; [auto |].
    specialize (Range i (or_introl eq_refl)). labels.
  - intros k Hk. apply good_flipped; auto. intros j Hj. induction js as [| i js IH]; [easy |].
    simpl in *. pose proof (Range i (or_introl eq_refl)). destruct (Nat.eq_dec i k) as [-> | Other].
    + replace (appendix_flipped N k (- Z.of_nat k)) with true; labels.
    + replace (appendix_flipped N k (- Z.of_nat i)) with false by labels. apply IH; [auto | tauto].
Qed.

Theorem appendix_a_agnostic_instance_proof : appendix_a_agnostic_instance.
Proof.
  assert (setting : appendix_setting (1 / 5) 2) by (unfold appendix_setting; simpl; lra).
  destruct (scan_is_good _ _ [1%nat] setting) as [A A']; [simpl; lia |].
  destruct (scan_is_good _ _ [2%nat] setting) as [B B']; [simpl; lia |].
  destruct (scan_is_good _ _ [1; 2]%nat setting) as [_ C']; [simpl; lia |].
  split; [easy |]. split; [lra |]. split; [now apply uniform_distribution |].
  unfold prob. cbv zeta. split; [intros j Hj |]; rewrite expect_uniform; cbn [map sum length INR].
  - specialize (A' j). specialize (B' j). specialize (C' j). cbn [In] in *.
    assert (1 = j \/ 2 = j)%nat by lia. indicators; try lra; tauto.
  - rewrite 2 indicator_true by (split; [assumption | simpl; lia]). indicators; lra.
Qed.

Theorem appendix_a_agnostic_control_refuted : ~ appendix_a_agnostic_control.
Proof.
  intros Control. pose proof (Control _ _ _ _ _ appendix_a_agnostic_instance_proof) as H.
  simpl in H. lra.
Qed.
