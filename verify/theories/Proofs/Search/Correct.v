(* Greedy trees exist, and they find the target. *)

From Coq Require Import List Reals Lra Lia Arith.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.Search.
From Labelproof Require Import Proofs.Sums Proofs.Search.Sides Proofs.Search.Small.
From Labelproof Require Import Proofs.Submodular.SearchCost.
Import ListNotations.
Local Open Scope R_scope.

Lemma greedy_exists m P V : weighted_table m P V -> exists T, greedy P T V.
Proof.
  intros Tab. destruct (greedy_per_cost_exists m P V _ Tab (fun _ => Rlt_0_1)) as [T G].
  exists T. apply greedy_iff_unit_costs; [apply (table_positive _ _ _ Tab) | easy].
Qed.

(* Rows of V give both labels to each point that a greedy tree asks. *)
Lemma greedy_asks_disputed P T : forall V h x b,
  greedy P T V -> In x (asked T h) -> exists g, In g V /\ label g x = b.
Proof.
  induction T as [g | y no IHno yes IHyes]; simpl; [easy |].
  intros V h x b (_ & _ & Gno & Gyes) [-> | Hx].
  - assert (N : side x b V <> []) by (destruct b; eapply greedy_nonempty; eassumption).
    destruct (side x b V) as [| g W] eqn:E; [easy |]. exists g. apply in_side. rewrite E. now left.
  - destruct (label h y);
      [destruct (IHyes _ h x b Gyes Hx) as (g & Hg%side_incl & L)
      | destruct (IHno _ h x b Gno Hx) as (g & Hg%side_incl & L)]; eauto.
Qed.

Lemma greedy_asks_once P T h : forall V, greedy P T V -> NoDup (asked T h).
Proof.
  induction T as [g | x no IHno yes IHyes]; simpl; [constructor |].
  intros V (_ & _ & Gno & Gyes). destruct (label h x); constructor; eauto; intros Hx.
  - destruct (greedy_asks_disputed _ _ _ _ _ false Gyes Hx) as (g & [_ L]%in_side & E). congruence.
  - destruct (greedy_asks_disputed _ _ _ _ _ true Gno Hx) as (g & [_ L]%in_side & E). congruence.
Qed.

Lemma imbalance_lighter P V x : imbalance P V x = sum P V - 2 * lighter_side P V x.
Proof.
  unfold imbalance, lighter_side. rewrite (sum_sides P x V).
  replace (sum _ V) with (sum P (side x true V) - sum P (side x false V)).
  - unfold Rabs. destruct Rcase_abs; minima.
  - induction V as [| h V IH]; simpl; [| destruct (label h x); simpl]; lra.
Qed.

Theorem gbs_correct_proof : gbs_correct.
Proof.
  intros m P V Tab. split; [now apply (greedy_exists m) |]. split.
  - intros T G. split.
    { apply greedy_iff_unit_costs, greedy_per_cost_identifies in G; [easy |].
      apply (table_positive _ _ _ Tab). }
    intros h _. split; [now apply (greedy_asks_once P T h V) |].
    intros x Hx. destruct (le_lt_dec m x) as [O |]; [| easy].
    destruct (greedy_asks_disputed _ _ _ _ _ true G Hx) as (g & Hg%in_side).
    now rewrite (side_outside m P V x Tab O) in Hg.
  - intros x y. rewrite !imbalance_lighter. lra.
Qed.

Theorem gbs_correct_instance_proof : gbs_correct_instance.
Proof.
  split; [apply four_table |]. split; [apply heavy_first_greedy |].
  intros (_ & B & _). specialize (B 0%nat). numbers_in B. minima.
Qed.

(* No query tells a row from its copy. *)
Theorem gbs_correct_control_refuted : ~ gbs_correct_control.
Proof.
  intros C. destruct (C 0%nat equal_weights [[]; []]) as [[g | x no yes] G]; try easy.
  - intros h Hh. each_member Hh; numbers; split; (easy || lra).
  - destruct G as (_ & _ & _ & G%greedy_nonempty). now destruct x.
Qed.
