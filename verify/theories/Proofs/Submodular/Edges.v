(* The weight of the edges cut is adaptive submodular: one more row never lowers a gain. *)

From Coq Require Import List Arith Reals Lra Lia Psatz Bool Permutation.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.Submodular Proofs.Sums.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Small.
From Labelproof Require Import Proofs.Submodular.Potentials.
Import ListNotations.
Local Open Scope R_scope.

Lemma sublist_permutation {A} (l : list A) : NoDup l -> forall k, incl l k ->
  exists rest, Permutation k (rest ++ l).
Proof.
  induction 1 as [| a l Ha _ IH]; intros k I; [exists k; now rewrite app_nil_r |].
  apply incl_cons_inv in I as [Hk I]. destruct (IH k I) as [rest Perm].
  apply (Permutation_in _ Perm), in_app_or in Hk as [(r & s & ->)%in_split |]; [| easy].
  exists (r ++ s). now rewrite Perm, <- !Permutation_middle.
Qed.

Lemma side_permutation x b V W : Permutation V W -> Permutation (side x b V) (side x b W).
Proof.
  induction 1; [easy | | | etransitivity; eassumption]; rewrite !side_cons;
    repeat destruct (eqb _ _); auto using perm_swap.
Qed.

(* With sides of weight a and b, with edges of weight wa and wb inside them, add a row of weight p
   to the first. It has edges to weight v on its own side and to weight u on the other. *)
Lemma one_more_row a b wa wb w p u v :
  0 <= a -> 0 <= b -> 0 < a + b -> 0 <= p -> 0 <= u -> 0 <= v -> 0 <= wb -> wa <= v * a ->
  (a * (w - wa) + b * (w - wb)) / (a + b) <=
  ((p + a) * (p * (v + u) + w - (p * v + wa)) + b * (p * (v + u) + w - wb)) / (p + (a + b)).
Proof.
  intros Ha Hb Hab Hp Hu Hv Hw Few. apply Rminus_le, Ropp_le_cancel. rewrite Ropp_0.
  replace (- _) with (p * u + p * b * (v * (a + b) + wb - wa) / ((a + b) * (p + (a + b))))
    by (field; lra).
  apply Rplus_le_le_0_compat; [nra |]. apply div_nonneg; [apply Rmult_le_pos |]; nra.
Qed.

Section Edges.
  Variables (P : row -> R) (class : row -> nat).

  (* The weight outside class c, and the weight of the edges among the rows V. *)
  Definition outside c V := sum (fun g => if c =? class g then 0 else P g) V.
  Definition edges V := sum (fun g => P g * outside (class g) V) V / 2.

  Lemma edges_nil : edges [] = 0.
  Proof. unfold edges. simpl. lra. Qed.

  Lemma edges_cons h V : edges (h :: V) = P h * outside (class h) V + edges V.
  Proof.
    unfold edges. cbn [sum]. unfold outside at 1. cbn [sum]. rewrite Nat.eqb_refl.
    fold (outside (class h) V).
    replace (sum (fun g => P g * outside (class g) (h :: V)) V)
      with (P h * outside (class h) V + sum (fun g => P g * outside (class g) V) V); [lra |].
    unfold outside at 1. rewrite <- sum_scale, <- sum_plus. apply sum_ext. intros g _.
    unfold outside. cbn [sum]. rewrite (Nat.eqb_sym (class g)). destruct (_ =? _); lra.
  Qed.

  Lemma edges_permutation V W : Permutation V W -> edges V = edges W.
  Proof.
    intros Perm. unfold edges, outside. f_equal. rewrite (sum_permutation _ _ _ Perm).
    apply sum_ext. intros. now rewrite (sum_permutation _ _ _ Perm).
  Qed.

  Lemma outside_range c V : positive_weights P V -> 0 <= outside c V <= sum P V.
  Proof.
    intros HP. split; [apply sum_nonneg | apply sum_le]; intros g Hg%HP; destruct (_ =? _); lra.
  Qed.

  Lemma positive_cons h V : positive_weights P (h :: V) -> 0 < P h /\ positive_weights P V.
  Proof. unfold positive_weights. auto with datatypes. Qed.

  (* Every edge has an end outside class c. *)
  Lemma edges_range c V : positive_weights P V -> 0 <= edges V <= outside c V * sum P V.
  Proof.
    induction V as [| h V IH]; [rewrite edges_nil; simpl; lra |]. intros [Ph HP]%positive_cons.
    specialize (IH HP). pose proof (outside_range c V HP).
    pose proof (outside_range (class h) V HP). rewrite edges_cons.
    change (outside c (h :: V)) with ((if c =? class h then 0 else P h) + outside c V).
    cbn [sum]. destruct (Nat.eqb_spec c (class h)) as [-> |]; nra.
  Qed.

  Lemma edges_side V x b : positive_weights P V -> edges (side x b V) <= edges V.
  Proof.
    induction V as [| h V IH]; [simpl; lra |]. intros [Ph HP]%positive_cons. specialize (IH HP).
    assert (outside (class h) (side x b V) <= outside (class h) V).
    { apply sum_filter_le. intros g Hg%HP. destruct (_ =? _); lra. }
    pose proof (outside_range (class h) V HP).
    rewrite side_cons. destruct (eqb _ _); rewrite !edges_cons; nra.
  Qed.

  Lemma cut_measures H : measures H (cut_weight P class H) edges.
  Proof.
    intros A h. unfold cut_weight, edges. rewrite <- Rdiv_minus_distr. f_equal.
    rewrite sum_consistent, <- sum_minus. apply sum_ext. intros g _. unfold outside.
    rewrite sum_consistent, <- !sum_scale. destruct (ruled_out A h g).
    - rewrite Rminus_0_r. apply sum_ext. intros g' _. destruct (_ =? _); simpl; lra.
    - rewrite <- sum_minus. apply sum_ext. intros g' _. destruct (_ =? _), ruled_out; simpl; lra.
  Qed.

  Definition cut_gain V x := fall P edges V x / sum P V.

  Lemma cut_gain_cons h V x :
    positive_weights P (h :: V) -> V <> [] -> cut_gain V x <= cut_gain (h :: V) x.
  Proof.
    intros [Ph HP]%positive_cons N. pose proof (sum_pos P V N HP) as W.
    pose proof (fun b => side_positive P x b V HP) as HS.
    pose proof (fun b => side_nonneg P x b V HP) as Mass.
    pose proof (fun b => proj1 (outside_range (class h) _ (HS b))) as Out.
    pose proof (fun b => edges_range (class h) _ (HS b)) as Few.
    assert (Split : outside (class h) V =
                    outside (class h) (side x true V) + outside (class h) (side x false V))
      by apply sum_sides.
    unfold cut_gain, fall. rewrite !side_cons. cbn [sum]. rewrite (sum_sides P x V) in *.
    destruct (label h x); cbn [eqb sum]; rewrite !edges_cons, Split.
    - apply one_more_row; auto; try apply Few; lra.
    - rewrite (Rplus_comm (sum P (side x true V))), (Rplus_comm (outside _ (side x true V))).
      rewrite !(Rplus_comm (sum P (side x true V) * _)).
      apply one_more_row; auto; try apply Few; lra.
  Qed.

  Lemma cut_gain_mono V W x :
    positive_weights P W -> NoDup V -> incl V W -> V <> [] -> cut_gain V x <= cut_gain W x.
  Proof.
    intros HP ND I N. destruct (sublist_permutation V ND W I) as [rest Perm].
    replace (cut_gain W x) with (cut_gain (rest ++ V) x).
    - assert (HR : positive_weights P (rest ++ V)) by (intros h Hh; rewrite <- Perm in Hh; auto).
      clear Perm. induction rest as [| h rest IH]; [simpl; lra |].
      eapply Rle_trans; [apply IH, (positive_cons _ _ HR) | apply cut_gain_cons; [easy |]].
      now intros []%app_eq_nil.
    - pose proof (fun b => side_permutation x b _ _ Perm) as S. unfold cut_gain, fall.
      rewrite (sum_permutation P _ _ Perm), (edges_permutation _ _ Perm).
      now rewrite !(sum_permutation P _ _ (S _)), !(edges_permutation _ _ (S _)).
  Qed.
End Edges.

Theorem ec2_submodular_proof : ec2_submodular.
Proof.
  intros m P class H Tab. pose proof (cut_measures P class H) as M. split.
  - apply (measures_submodular _ _ _ _ _ M Tab), cut_gain_mono.
  - apply (measures_monotone _ _ _ _ _ M (table_positive _ _ _ Tab)), edges_side.
Qed.

Theorem ec2_submodular_instance_proof : ec2_submodular_instance.
Proof. split; [apply four_table |]. numbers. lra. Qed.

Theorem ec2_submodular_control_refuted : ~ ec2_submodular_control.
Proof.
  intros C.
  specialize (C _ _ three_classes _ two_table [true] [0%nat] [] 0%nat (or_introl eq_refl)).
  assert (Am : among 1 [0%nat]) by (intros x [<- | []]; lia).
  specialize (C Am (fun no => no)). numbers_in C. lra.
Qed.
