(* Proposition 3 of Jamieson (2018), for every n >= 16: the table of Decoys.v, with K about log n
   and as many levels as fit, which is about log n / log log n. *)

From Coq Require Import List Arith Reals Lra Lia Psatz.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.SearchExamples Proofs.Sums.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Rows Proofs.Search.Correct.
From Labelproof Require Import Proofs.Logarithms Proofs.Search.Decoys.
Import ListNotations.
Local Open Scope R_scope.

Lemma levels_fit K n :
  (2 <= K)%nat -> (size K 1 <= n)%nat -> exists t, (1 <= t /\ size K t <= n < size K (S t))%nat.
Proof.
  intros HK. induction 1 as [| n _ (t & Ht & Fit)].
  - exists 1%nat. rewrite (size_next K 1). pose proof (size_pos K HK 1). nia.
  - destruct (le_lt_dec (size K (S t)) (S n)); [exists (S t) | exists t; lia].
    rewrite (size_next K (S t)). nia.
Qed.

Lemma square_below_power K : (S K * K <= 2 ^ S K)%nat.
Proof.
  induction K as [| K IH]; [simpl; lia |]. pose proof (Nat.pow_gt_lin_r 2 K).
  cbn [Nat.pow] in *. nia.
Qed.

Lemma binary_log_mono a b : 0 < a -> a <= b -> binary_log a <= binary_log b.
Proof.
  intros. pose proof ln_lt_2. apply Rmult_le_compat_r; [| now apply ln_le].
  apply Rlt_le, Rinv_0_lt_compat. lra.
Qed.

Lemma binary_log_pow a j : 0 < a -> binary_log (a ^ j) = INR j * binary_log a.
Proof. intros. unfold binary_log. rewrite ln_pow; lra. Qed.

Lemma binary_log_two j : binary_log (2 ^ j) = INR j.
Proof. pose proof ln_lt_2. rewrite binary_log_pow by lra. unfold binary_log. field. lra. Qed.

Lemma binary_log_count j : binary_log (INR (2 ^ j)) = INR j.
Proof. rewrite pow_INR. apply binary_log_two. Qed.

Lemma mean_depth_at_most T V d :
  V <> [] -> (forall h, In h V -> (depth T h <= d)%nat) -> mean_depth equal_weights T V <= INR d.
Proof.
  intros N Deep. apply div_le; [apply sum_pos; [easy | intros; apply Rlt_0_1] |].
  rewrite <- sum_scale. apply sum_le. intros h Hh%Deep%le_INR. unfold equal_weights. lra.
Qed.

Theorem gbs_proposition_3_proof : gbs_proposition_3.
Proof.
  intros n Hn L.
  assert (exists K, 3 <= K /\ 2 ^ S K <= n <= 2 ^ S (S K))%nat as (K & HK & Lo & Hi).
  { pose proof (Nat.log2_spec n). pose proof (Nat.log2_le_mono _ _ Hn : 4 <= _)%nat.
    destruct (Nat.log2 n) as [| K]; [| exists K]; lia. }
  assert (K2 : (2 <= K)%nat) by lia.
  destruct (levels_fit K n K2) as (t & Ht & Fit).
  { pose proof (square_below_power K). unfold size. rewrite Nat.pow_1_r. lia. }
  assert (exists q, q <= K /\ q * size K t <= n <= 2 * (q * size K t))%nat
    as (q & Hq & Core & Half).
  { rewrite size_next in Fit. exists (n / size K t)%nat.
    pose proof (proj1 (div_between n (size K t) _ ltac:(nia)) eq_refl).
    destruct (n / size K t)%nat; nia. }
  set (core := (q * size K t)%nat) in *.
  pose proof (cells_table K t core n K2 Core ltac:(lia)) as Tab.
  assert (N : 0 < INR n) by (apply lt_0_INR; lia).
  assert (Range : INR K + 1 <= L <= INR K + 1 + 1).
  { rewrite <- !S_INR, <- (binary_log_count (S K)), <- (binary_log_count (S (S K))).
    split; apply binary_log_mono; auto using le_INR. apply lt_0_INR.
    pose proof (Nat.pow_nonzero 2 (S K)). lia. }
  assert (K3 : 3 <= INR K) by (apply le_INR in HK; simpl in HK; lra).
  eexists _, _. split; [exact Tab |]. split; [now rewrite map_length, seq_length |]. split.
  - destruct (cells_findable K t core n K2 Core _ Hi) as (T & E & Deep). exists T. split; [easy |].
    eapply Rle_trans; [apply mean_depth_at_most, Deep; apply Tab |].
    rewrite !plus_INR, !S_INR. simpl. lra.
  - intros T G%(greedy_on_cells K t core n K2 Core q T eq_refl Hq).
    rewrite mean_depth_total, cells_cost_total, equal_weights_sum, map_length, seq_length.
    assert (Deep : INR t * (INR K - 1) / 4 <= INR (cells_cost K t core n T (seq 0 n)) / INR n).
    { apply (Nat.mul_le_mono_r _ _ (t * (K - 1))) in Half.
      assert (B : (n * (t * (K - 1)) <= 4 * cells_cost K t core n T (seq 0 n))%nat) by lia.
      apply le_INR in B. rewrite !mult_INR, minus_INR in B by lia.
      set (cost := INR (cells_cost _ _ _ _ _ _)) in *. simpl INR in B. apply le_div; lra. }
    (* There are enough levels, since n is at most K^(t+3). *)
    assert (Levels : L <= 4 * INR t * binary_log L /\ 0 < binary_log L).
    { assert (B : (n <= K ^ S (S (S t)))%nat).
      { unfold size in Fit. change (n <= K * (K * K ^ S t))%nat. rewrite Nat.mul_assoc.
        pose proof (Nat.mul_le_mono_r (S K) (K * K) (K ^ S t) ltac:(nia)). lia. }
      apply le_INR, (binary_log_mono _ _ N) in B.
      rewrite pow_INR, binary_log_pow, !S_INR in B by lra. fold L in B.
      pose proof (binary_log_mono (INR K) L ltac:(lra) ltac:(lra)).
      pose proof (binary_log_mono (2 ^ 1) (INR K) ltac:(lra) ltac:(lra)) as One.
      rewrite binary_log_two in One. apply le_INR in Ht. simpl in One, Ht. nra. }
    apply Rle_ge. eapply Rle_trans, Deep. apply div_le; [easy |].
    assert (L * L <= 4 * INR t * binary_log L * (5 / 2 * (INR K - 1)))
      by (apply Rmult_le_compat; lra).
    lra.
Qed.

(* At n = 2^(2^12) the two bounds are over a factor 2 apart. *)
Theorem gbs_proposition_3_instance_proof : gbs_proposition_3_instance.
Proof.
  assert (exists j, INR j = 2 ^ 12) as [j E].
  { assert (All : forall e, exists j, INR j = 2 ^ e); [| apply All].
    intros e. exists (2 ^ e)%nat. apply pow_INR. }
  destruct (gbs_proposition_3_proof (2 ^ j)%nat) as (m & H & Tab & _ & (rival & Id & Low) & High).
  { apply (Nat.pow_le_mono_r 2 4); [easy |]. apply INR_le. simpl INR. lra. }
  destruct (greedy_exists _ _ _ Tab) as [T G]. exists m, H, T, rival. repeat (split; [easy |]).
  specialize (High T G). rewrite binary_log_count, E in *. rewrite binary_log_two in High.
  replace (INR 12) with 12 in High by (simpl; lra). lra.
Qed.

Lemma greedy_depth P T : forall V h, greedy P T V -> (depth T h < length V)%nat.
Proof.
  induction T as [g | x no IHno yes IHyes]; intros V h G; [rewrite G; apply le_n |].
  destruct G as (_ & _ & Gno%(IHno _ h) & Gyes%(IHyes _ h)).
  rewrite depth_ask, (length_sides x V). destruct (label h x); lia.
Qed.

(* No greedy tree on 16 rows asks 16 points. *)
Theorem gbs_proposition_3_control_refuted : ~ gbs_proposition_3_control.
Proof.
  intros C. destruct (C (2 ^ 4)%nat (le_n 16)) as (m & H & Tab & Len & _ & High).
  destruct (greedy_exists _ _ _ Tab) as [T G]. specialize (High T G).
  assert (Low : mean_depth equal_weights T H <= INR 15).
  { apply mean_depth_at_most; [apply Tab |]. intros h _.
    pose proof (greedy_depth _ _ _ h G). simpl in Len. lia. }
  rewrite binary_log_count in High. replace (INR 4) with (2 ^ 2) in High by (simpl; lra).
  rewrite binary_log_two in High. simpl INR in *. lra.
Qed.
