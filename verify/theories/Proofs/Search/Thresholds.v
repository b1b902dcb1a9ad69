(* On thresholds, generalized binary search is binary search: the survivors are an interval, and a
   greedy query halves it. *)

From Coq Require Import List Arith Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.SearchExamples Proofs.Sums.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Rows Proofs.Search.Correct.
Import ListNotations.
Local Open Scope nat_scope.

Definition interval m lo n := map (fun t => row_by m (fun x => t <=? x)) (seq lo n).

Lemma interval_length m lo n : length (interval m lo n) = n.
Proof. unfold interval. now rewrite map_length, seq_length. Qed.

(* Every point is positive on the first a thresholds of an interval and negative on the others. *)
Lemma interval_sides m lo n x :
  let a := if x <? m then min n (x + 1 - lo) else 0 in
  side x true (interval m lo n) = interval m lo a /\
  side x false (interval m lo n) = interval m (lo + a) (n - a).
Proof.
  intros a. assert (a <= n) by (unfold a; compare_all; lia).
  replace (interval m lo n) with (interval m lo a ++ interval m (lo + a) (n - a))
    by (unfold interval; rewrite <- map_app, <- seq_app; do 2 f_equal; lia).
  assert (Yes : forall h, In h (interval m lo a) -> label h x = true).
  { intros h (t & <- & Ht%in_seq)%in_map_iff. revert Ht. unfold a. compare_all; [| lia].
    rewrite label_row_by by easy. compare_all; lia. }
  assert (No : forall h, In h (interval m (lo + a) (n - a)) -> label h x = false).
  { intros h (t & <- & Ht%in_seq)%in_map_iff. revert Ht. unfold a. compare_all.
    - rewrite label_row_by by easy. compare_all; lia.
    - now rewrite label_past. }
  rewrite !side_app, (side_all x true _ Yes), (side_all x false _ No).
  now rewrite (side_none x true _ No), (side_none x false _ Yes), app_nil_r.
Qed.

Lemma lighter_count V x :
  lighter_side equal_weights V x = INR (min (length (side x true V)) (length (side x false V))).
Proof.
  unfold lighter_side. rewrite !equal_weights_sum.
  apply Nat.min_case_strong; intros L%le_INR; [now apply Rmin_left | now apply Rmin_right].
Qed.

Lemma worst_depth_ask x no yes V :
  V <> [] -> worst_depth (Ask x no yes) V =
  S (max (worst_depth yes (side x true V)) (worst_depth no (side x false V))).
Proof.
  unfold worst_depth, list_max. induction V as [| h V IH]; [easy |]. intros _.
  rewrite !side_cons. cbn [map fold_right]. rewrite depth_ask. destruct V as [| g V].
  - destruct (label h x); simpl; lia.
  - rewrite IH by easy. destruct (label h x); cbn [Bool.eqb map fold_right]; lia.
Qed.

Lemma log2_up_half n a : 2 <= n -> n <= 2 * a <= n + 1 -> Nat.log2_up n = S (Nat.log2_up a).
Proof.
  intros Hn Ha. apply Nat.le_antisymm.
  - rewrite <- Nat.log2_up_double by lia. apply Nat.log2_up_le_mono. lia.
  - pose proof (Nat.log2_up_spec n Hn) as [_ U]. pose proof (Nat.log2_up_pos n Hn).
    destruct (Nat.log2_up n) as [| k]; [lia |]. apply le_n_S, Nat.log2_up_le_pow2; simpl in U; lia.
Qed.

Lemma interval_depth m T : forall lo n,
  lo + n <= m + 1 -> greedy equal_weights T (interval m lo n) ->
  worst_depth T (interval m lo n) = Nat.log2_up n.
Proof.
  induction T as [g | x no IHno yes IHyes]; intros lo n Fit G.
  - rewrite <- (interval_length m lo n) at 2. simpl in G. now rewrite G.
  - rewrite worst_depth_ask by apply (greedy_nonempty _ _ _ G).
    destruct G as (Two & Best & Gno & Gyes). rewrite interval_length in Two.
    assert (exists half, 2 * half <= n <= 2 * half + 1) as [half Half].
    { destruct (Nat.Even_or_Odd n) as [[k E] | [k E]]; exists k; lia. }
    specialize (Best (lo + half - 1)). rewrite !lighter_count in Best. apply INR_le in Best.
    destruct (interval_sides m lo n (lo + half - 1)) as [E1 E2]. rewrite E1, E2 in Best.
    destruct (Nat.ltb_spec (lo + half - 1) m); [clear E1 E2 | lia].
    destruct (interval_sides m lo n x) as [E1 E2]. rewrite E1, E2 in *. clear E1 E2.
    remember (if x <? m then _ else _) as a eqn:E. clear E. rewrite !interval_length in Best.
    rewrite IHno, IHyes by (easy || lia). rewrite Nat.max_monotone.
    + symmetry. apply log2_up_half; lia.
    + exact Nat.log2_up_le_mono.
Qed.

Lemma thresholds_table m : weighted_table m equal_weights (threshold_rows m).
Proof.
  apply equal_weights_table.
  - unfold threshold_rows. now rewrite Nat.add_1_r.
  - apply NoDup_map_on; [apply seq_NoDup |]. intros s t Hs%in_seq Ht%in_seq E.
    generalize (row_by_equal _ _ _ (min s t) E). compare_all; lia.
  - intros h (t & <- & _)%in_map_iff. apply row_by_length.
Qed.

Theorem gbs_thresholds_proof : gbs_thresholds.
Proof. split; [apply thresholds_table |]. intros T. now apply (interval_depth m T 0). Qed.

Theorem gbs_thresholds_instance_proof : gbs_thresholds_instance.
Proof.
  destruct (greedy_exists _ _ _ (thresholds_table 4)) as [T G]. exists T.
  split; [easy | now apply gbs_thresholds_proof].
Qed.

Theorem gbs_thresholds_control_refuted : ~ gbs_thresholds_control.
Proof.
  intros C. destruct gbs_thresholds_instance_proof as (T & G%C & D). now rewrite D in G.
Qed.
