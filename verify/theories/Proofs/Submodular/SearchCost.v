(* Generalized binary search costs at most ln(1/p_min) + 1 times as much as any tree that finds the
   row.

   Shrinkage is a steady gain. It is at most half of the whole weight, and it is 0 or at least the
   least weight. *)

From Coq Require Import List Reals Lra Lia Psatz Classical.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.Submodular Proofs.Sums Proofs.Logarithms.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Small Proofs.Search.Shrinkage.
From Labelproof Require Import Proofs.Submodular.Charging.
Import ListNotations.
Local Open Scope R_scope.

Lemma shrinkage_nil P x : shrinkage P [] x = 0.
Proof. unfold shrinkage. simpl. lra. Qed.

Lemma shrinkage_single P h x : shrinkage P [h] x = 0.
Proof. unfold shrinkage. simpl. destruct label; simpl; lra. Qed.

Lemma shrinkage_le_half P V x : 0 < sum P V -> shrinkage P V x <= sum P V / 2.
Proof.
  intros W. apply div_le; [easy |]. rewrite (sum_sides P x V).
  pose proof (pow2_ge_0 (sum P (side x true V) - sum P (side x false V))). lra.
Qed.

(* The two scores rank the points alike. *)
Lemma shrinkage_le_iff P V x y : 0 < sum P V ->
  shrinkage P V y <= shrinkage P V x <-> lighter_side P V y <= lighter_side P V x.
Proof.
  intros W. pose proof (Rinv_0_lt_compat _ W) as Inv.
  assert (Each : forall z, let l := lighter_side P V z in
            2 * l <= sum P V /\ shrinkage P V z = 2 * (l * (sum P V - l)) * / sum P V).
  { intros z. unfold shrinkage, lighter_side, Rmin, Rdiv. rewrite (sum_sides P z V).
    destruct Rle_dec; (split; [lra | ring]). }
  destruct (Each x) as [Hx ->], (Each y) as [Hy ->]. split; intros L.
  - apply Rmult_le_reg_r in L; [nra | easy].
  - apply Rmult_le_compat_r; [lra | nra].
Qed.

Lemma identifies_exhausts P T : forall V, NoDup V -> identifies T V -> exhausts (shrinkage P) T V.
Proof.
  induction T as [k | z no IHno yes IHyes]; simpl; intros V ND Right.
  - destruct (identifies_leaf k V Right ND) as [-> | ->];
      [apply shrinkage_nil | apply shrinkage_single].
  - split; [apply IHno, (identifies_side z no yes V false Right)
           | apply IHyes, (identifies_side z no yes V true Right)]; now apply side_NoDup.
Qed.

Lemma greedy_per_cost_identifies P c T : forall V, greedy_per_cost P c T V -> identifies T V.
Proof.
  induction T as [g | x no IHno yes IHyes]; simpl; [now intros V -> h [<- | []] |].
  intros V (_ & _ & Gno & Gyes) h Hh. simpl.
  destruct (label h x) eqn:L; [apply (IHyes _ Gyes) | apply (IHno _ Gno)]; now apply in_side.
Qed.

Lemma greedy_iff_unit_costs P T : forall V, positive_weights P V ->
  greedy P T V <-> greedy_per_cost P (fun _ => 1) T V.
Proof.
  induction T as [g | x no IHno yes IHyes]; simpl; intros V HP; [easy |].
  rewrite IHno, IHyes by now apply side_positive.
  split; intros (Two & Best & Rest); (split; [easy |]); (split; [| easy]); intros y;
    assert (W : 0 < sum P V) by (apply sum_pos; [intros ->; simpl in Two; lia | easy]);
    specialize (Best y); pose proof (shrinkage_le_iff P V x y W); lra.
Qed.

Section Search.
  Variables (m : nat) (P : row -> R) (H : list row) (c : nat -> R).
  Hypotheses (Tab : weighted_table m P H) (Costs : forall x, 0 < c x).
  Let least := least_weight P H.
  Let positive V := part_positive m P H V Tab.

  Lemma part_weight_gap V : part_of H V -> sum P V = 0 \/ least <= sum P V.
  Proof.
    intros Part. destruct V as [| h V]; [now left | right]. apply Rle_trans with (P h).
    - apply least_weight_le, Part. now left.
    - apply weight_member_le; [now apply positive | now left].
  Qed.

  Lemma shrinkage_steady : steady_gain P H (shrinkage P) least.
  Proof.
    pose proof (least_weight_pos _ _ _ Tab) as Pos. fold least in Pos. split.
    - exists (fun V => sum P V * sum P V). intros V x Part.
      destruct (classic (V = [])) as [-> | N]; [simpl; lra |].
      pose proof (sum_pos P V N (positive V Part)). unfold shrinkage.
      rewrite (sum_sides P x V) in *. field. lra.
    - intros V x b z Part. destruct (classic (side x b V = [])) as [-> | N].
      + rewrite shrinkage_nil. now apply shrinkage_nonneg, positive.
      + apply shrinkage_mono; auto using side_incl. apply side_NoDup, Part.
    - split; [easy |]. intros V z Part. unfold shrinkage. rewrite (sum_sides P z V).
      destruct (part_weight_gap _ (part_side H V z true Part)) as [-> |]; [left; lra |].
      destruct (part_weight_gap _ (part_side H V z false Part)) as [-> |]; [left; lra |].
      right. apply le_div; nra.
  Qed.

  Lemma several_iff_shrinks V : part_of H V ->
    (2 <= length V)%nat <-> exists x, 0 < shrinkage P V x.
  Proof.
    intros Part. split.
    - intros Two. assert (N : V <> []) by (intros ->; simpl in Two; lia).
      destruct (some_point_splits m P V (part_table m P H V Tab Part N) Two) as (x & _ & Both).
      apply Rmin_Rgt in Both. exists x.
      apply Rdiv_lt_0_compat; [nra | apply sum_pos; [easy | now apply positive]].
    - intros [x Gain]. destruct V as [| g [| h V]]; [| | simpl; lia];
        rewrite ?shrinkage_nil, ?shrinkage_single in Gain; lra.
  Qed.

  Lemma greedy_iff_follows T : forall V, part_of H V ->
    greedy_per_cost P c T V <-> follows (shrinkage P) c T V.
  Proof.
    induction T as [k | x no IHno yes IHyes]; simpl; intros V Part.
    - split; [intros ->; split; [now left | apply shrinkage_single] |]. intros [Hk Done].
      destruct V as [| g [| h V]]; [easy | now destruct Hk as [-> | []] |].
      destruct (proj1 (several_iff_shrinks _ Part)) as [x Gain]; [simpl; lia |].
      rewrite Done in Gain. lra.
    - rewrite IHno, IHyes, several_iff_shrinks by auto using part_side.
      split; intros (Gain & Best & Rest); (split; [| easy]); [| now exists x].
      destruct Gain as [z Gz]. now apply (best_rate_pos (shrinkage P V) c x z).
  Qed.

  Lemma greedy_per_cost_exists : exists T, greedy_per_cost P c T H.
  Proof.
    pose proof (part_whole m P H Tab) as Part.
    destruct (follows_exists m P H c _ _ Tab Costs shrinkage_steady H Part) as [T F]; [apply Tab |].
    exists T. now apply greedy_iff_follows.
  Qed.

  Theorem search_cost_bound most T rival :
    least <= most -> sum P H / 2 <= most -> greedy_per_cost P c T H -> identifies rival H ->
    mean_cost P c T H <= (1 + ln most - ln least) * mean_cost P c rival H.
  Proof.
    intros Least Half G Right. apply (greedy_cost_bound m P H c _ _ Tab Costs shrinkage_steady).
    - easy.
    - intros z. pose proof (shrinkage_le_half P H z (table_weight _ _ _ Tab)). lra.
    - apply greedy_iff_follows; [apply (part_whole m P H Tab) | easy].
    - apply identifies_exhausts; [apply Tab | easy].
  Qed.
End Search.

Theorem submodular_gbs_bound_proof : submodular_gbs_bound.
Proof.
  split; [| intros m P H T Tab; apply greedy_iff_unit_costs, (table_positive _ _ _ Tab)].
  intros m P c H Tab Costs. split; [now apply (greedy_per_cost_exists m) |].
  intros T G. split; [apply (greedy_per_cost_identifies _ _ _ _ G) |]. intros rival Right.
  pose proof (least_weight_pos _ _ _ Tab). pose proof (least_weight_le_sum _ _ _ Tab).
  replace (1 * _) with (1 + ln (sum P H) - ln (least_weight P H)) by (rewrite ln_div; lra).
  apply (search_cost_bound m); (easy || lra).
Qed.

Theorem submodular_gbs_bound_instance_proof : submodular_gbs_bound_instance.
Proof.
  assert (Costs : forall x, 0 < INR x + 1) by (intros x; pose proof (pos_INR x); lra).
  split; [apply four_table |]. split; [easy |]. split; [apply two_each_identifies |].
  now apply (greedy_per_cost_exists 3 _ _ _ four_table).
Qed.

(* Two rows of equal weight need one query, and (ln 2 + 1)/2 is below 1. *)
Theorem submodular_gbs_bound_control_refuted : ~ submodular_gbs_bound_control.
Proof.
  intros C. destruct (C _ _ (fun _ => 1) _ two_table) as [_ Each]; [intros; lra |].
  destruct (Each one_query) as [Right Bound].
  { apply greedy_iff_unit_costs;
    [apply (table_positive _ _ _ two_table) | apply one_query_greedy]. }
  specialize (Bound _ Right). rewrite two_rows_ratio in Bound. numbers_in Bound.
  pose proof ln_2_lt_1. lra.
Qed.
