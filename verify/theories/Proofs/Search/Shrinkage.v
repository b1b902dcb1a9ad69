(* Shrinkage, and Lemma 1 and Corollary 1 of Jamieson (2018): small shrinkage forces deep trees. *)

From Coq Require Import List Arith Reals Lra Lia Psatz.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.Search.
From Labelproof Require Import Proofs.Sums Proofs.Search.Sides Proofs.Search.Small.
Import ListNotations.
Local Open Scope R_scope.

Definition squares (P : row -> R) V := sum (fun h => P h * P h) V.

(* No query shrinks V by more than D, said without a division. *)
Definition shrinks_at_most (P : row -> R) V D :=
  forall x, 2 * sum P (side x true V) * sum P (side x false V) <= D * sum P V.

(* 2ab/(a+b) grows with a and with b. *)
Lemma harmonic_mono a b A B D :
  0 <= a <= A -> 0 <= b <= B -> 0 <= D -> 2 * A * B <= D * (A + B) -> 2 * a * b <= D * (a + b).
Proof.
  assert (K : forall a A b, 0 <= a <= A -> 0 <= b -> 0 <= D ->
              2 * A * b <= D * (A + b) -> 2 * a * b <= D * (a + b)).
  { clear. intros a A b ? ? ? ?. destruct (Rle_dec (2 * b) D); nra. }
  intros Ha Hb HD L. apply (K a A b); try lra. specialize (K b B A). lra.
Qed.

Lemma shrinkage_nonneg P V x : positive_weights P V -> 0 <= shrinkage P V x.
Proof.
  intros HP. apply div_nonneg; [| now apply weight_nonneg].
  pose proof (side_nonneg P x true V HP). pose proof (side_nonneg P x false V HP). nra.
Qed.

Lemma shrinkage_mono P V W x :
  positive_weights P W -> NoDup V -> incl V W -> V <> [] -> shrinkage P V x <= shrinkage P W x.
Proof.
  intros HW ND I N. assert (HV : positive_weights P V) by (intros h Hh; auto).
  pose proof (sum_pos P V N HV). pose proof (weight_incl P V W HW ND I).
  apply div_le; [easy |]. rewrite (sum_sides P x V).
  apply harmonic_mono with (sum P (side x true W)) (sum P (side x false W)).
  1, 2: auto 7 using side_nonneg, weight_incl, side_positive, side_NoDup, side_mono.
  - now apply shrinkage_nonneg.
  - rewrite <- sum_sides. right. unfold shrinkage. field. lra.
Qed.

Theorem gbs_shrinkage_proof : gbs_shrinkage.
Proof.
  intros m P H V x (HP%table_positive & N & ND & I). split; [| now apply shrinkage_mono].
  unfold mean_eliminated, weighted_mean, shrinkage. f_equal. rewrite (sum_sides _ x V).
  assert (Each : forall b, sum (fun h => P h * sum P (side x (negb (label h x)) V)) (side x b V)
                           = sum P (side x b V) * sum P (side x (negb b) V)).
  { intros b. rewrite <- sum_scale_r. apply sum_ext. now intros h [_ ->]%in_side. }
  rewrite !Each. simpl. lra.
Qed.

Theorem gbs_shrinkage_instance_proof : gbs_shrinkage_instance.
Proof.
  split; [| numbers; lra]. split; [apply four_table |]. split; [easy |].
  split; [apply side_NoDup, four_table | apply side_incl].
Qed.

Theorem gbs_shrinkage_control_refuted : ~ gbs_shrinkage_control.
Proof.
  intros C. destruct gbs_shrinkage_instance_proof as (Sub & Before & After).
  specialize (C _ _ _ _ 2%nat Sub). rewrite Before, After in C. numbers_in C. lra.
Qed.

Lemma shrinks_incl P V H D :
  positive_weights P H -> NoDup V -> incl V H -> 0 <= D ->
  shrinks_at_most P H D -> shrinks_at_most P V D.
Proof.
  intros HP ND I HD S x. specialize (S x). rewrite (sum_sides P x H) in S.
  rewrite (sum_sides P x V). revert S. apply harmonic_mono; try easy;
    (split; [apply side_nonneg; intros h Hh; auto |]);
    apply weight_incl; auto using side_positive, side_NoDup, side_mono.
Qed.

(* A query with sides a and b tells apart pairs of weight 2ab, which is at most D times what the
   query costs, and a tree that identifies V must tell all pairs apart. *)
Lemma pairs_separated P D T : 0 <= D -> forall V,
  positive_weights P V -> NoDup V -> shrinks_at_most P V D -> identifies T V ->
  sum P V * sum P V - squares P V <= D * total_depth P T V.
Proof.
  intros HD. induction T as [g | x no IHno yes IHyes]; intros V HP ND S E.
  - rewrite total_depth_leaf. destruct (identifies_leaf g V E ND) as [-> | ->]; numbers; lra.
  - assert (S' : forall b, shrinks_at_most P (side x b V) D).
    { intros b. apply shrinks_incl with V; auto using side_NoDup, side_incl. }
    specialize (IHno _ (side_positive P x false V HP) (side_NoDup _ _ _ ND) (S' _)
                  (identifies_side _ _ _ _ false E)).
    specialize (IHyes _ (side_positive P x true V HP) (side_NoDup _ _ _ ND) (S' _)
                  (identifies_side _ _ _ _ true E)).
    specialize (S x). rewrite total_depth_ask. unfold squares in *.
    rewrite (sum_sides (fun h => P h * P h) x V). rewrite (sum_sides P x V) in *. lra.
Qed.

Lemma collision_squares P V : sum P V <> 0 -> collision P V = squares P V / (sum P V * sum P V).
Proof.
  intros N. unfold collision, squares, restricted, Rdiv. rewrite <- sum_scale_r.
  apply sum_ext. intros. now field.
Qed.

Lemma table_shrinks m P H D :
  weighted_table m P H -> 0 <= D -> (forall x, (x < m)%nat -> shrinkage P H x <= D) ->
  shrinks_at_most P H D.
Proof.
  intros Tab HD S x. pose proof (table_weight _ _ _ Tab) as W.
  destruct (le_lt_dec m x) as [Hx | Hx].
  - rewrite (side_outside m P H x Tab Hx). simpl. nra.
  - eapply Rle_trans; [| apply Rmult_le_compat_r, (S x Hx); lra].
    right. unfold shrinkage. field. lra.
Qed.

Theorem gbs_lemma_1_proof : gbs_lemma_1.
Proof.
  intros m P H V D T (Tab & HD & S & N & ND & I & E).
  pose proof (table_positive _ _ _ Tab) as HP.
  assert (HV : positive_weights P V) by (intros h Hh; auto).
  pose proof (sum_pos P V N HV) as W. apply Rlt_le in HD as HD'.
  pose proof (shrinks_incl P V H D HP ND I HD' (table_shrinks m P H D Tab HD' S)) as SV.
  pose proof (pairs_separated P D T HD' V HV ND SV E) as B.
  rewrite mean_depth_total, collision_squares by lra. apply Rle_ge.
  apply le_div; [easy |].
  replace (_ * sum P V) with ((sum P V * sum P V - squares P V) / D) by (field; lra).
  apply div_le; lra.
Qed.

Theorem gbs_lemma_1_instance_proof : gbs_lemma_1_instance.
Proof.
  split; [apply four_table |]. split; [lra |]. split.
  - intros [| [| [| x]]] Hx; [numbers; lra .. | lia].
  - repeat split; [easy | apply four_table | apply incl_refl | apply two_each_identifies].
Qed.

(* One query tells two rows apart, although it eliminates only half of their weight. *)
Theorem gbs_lemma_1_control_refuted : ~ gbs_lemma_1_control.
Proof.
  intros C. enough (S : lemma_1_setting 1 equal_weights two_rows two_rows 1 one_query).
  { apply C in S. numbers_in S. lra. }
  split; [apply two_table |]. split; [lra |]. split.
  - intros [| x] Hx; [numbers; lra | lia].
  - repeat split; [easy | apply two_table | apply incl_refl | apply one_query_identifies].
Qed.

Lemma shrinkage_restricted P V x :
  sum P V <> 0 -> shrinkage (restricted P V) V x = shrinkage P V x / sum P V.
Proof.
  intros N. unfold shrinkage, restricted, Rdiv. rewrite !(sum_scale_r _ P). now field.
Qed.

Lemma total_depth_pos P T V :
  positive_weights P V -> NoDup V -> (2 <= length V)%nat -> identifies T V ->
  sum P V <= total_depth P T V.
Proof.
  intros HP ND L E. destruct T as [g | x no yes].
  - destruct (identifies_leaf g V E ND) as [-> | ->]; simpl in L; lia.
  - rewrite total_depth_ask.
    pose proof (total_depth_nonneg P yes _ (side_positive P x true V HP)).
    pose proof (total_depth_nonneg P no _ (side_positive P x false V HP)). lra.
Qed.

(* Lemma 1 on V alone, with the greatest shrinkage for Delta. *)
Theorem gbs_corollary_1_proof : gbs_corollary_1.
Proof.
  intros m P V T Tab L E. pose proof (table_positive _ _ _ Tab) as HP.
  pose proof (table_weight _ _ _ Tab) as W. assert (ND : NoDup V) by apply Tab.
  pose proof (total_depth_pos P T V HP ND L E) as C.
  rewrite mean_depth_total. split; [apply Rdiv_lt_0_compat; lra |].
  destruct (some_point_splits m P V Tab L) as (z & Hz & _).
  destruct (argmax_exists (shrinkage P V) m) as (x & Hx & B); [lia |]. exists x. split; [easy |].
  pose proof (shrinkage_nonneg P V x HP) as HD.
  pose proof (pairs_separated P _ T HD V HP ND (table_shrinks m P V _ Tab HD B) E).
  rewrite shrinkage_restricted, collision_squares by lra. apply Rle_ge, le_div; [easy |].
  replace (_ * sum P V) with ((sum P V * sum P V - squares P V) / total_depth P T V)
    by (field; lra).
  apply div_le; lra.
Qed.

Theorem gbs_corollary_1_instance_proof : gbs_corollary_1_instance.
Proof. split; [apply four_table |]. split; [simpl; lia | apply two_each_identifies]. Qed.

(* Two rows of equal weight attain the corollary's bound. *)
Theorem gbs_corollary_1_control_refuted : ~ gbs_corollary_1_control.
Proof.
  intros C. destruct (C _ _ _ _ two_table (le_n 2) one_query_identifies) as (_ & [| x] & Hx & B).
  - numbers_in B. lra.
  - lia.
Qed.
