(* Lemma 2 on any probability space, with its instance and its control; and a class that is not
   separable, for which it fails. *)

From Coq Require Import Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence.
From Labelproof Require Import Spec.Measure Spec.Classes Spec.ConfidenceGeneral.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Probability.UniformConvergence.
From Labelproof Require Import Proofs.Measure.Spaces Proofs.Measure.Upper.
From Labelproof Require Import Proofs.Measure.Convergence.
From Labelproof Require Import Proofs.Measure.Separable Proofs.Measure.Harmonic.
Import ListNotations.
Local Open Scope R_scope.

Theorem lemma_2_general_proof : lemma_2_general.
Proof.
  split; [exact separable_classes_converge |]. intros X C D S HM.
  apply never_beyond_one; [easy | lra].
Qed.

Theorem lemma_2_general_instance_proof : lemma_2_general_instance.
Proof.
  split; [| split; [exact thresholds_separable | apply confidence_lemma_2_instance_proof]].
  split; [apply harmonic_class |]. split; [exact thresholds_have_dimension_1 | split; [lia | lra]].
Qed.

Theorem lemma_2_general_control_refuted : ~ lemma_2_general_control.
Proof. intros Control. now apply confidence_lemma_2_control_refuted, convergence_on_pools. Qed.

(** * Initial segments of a long order

    Bounded sets have probability 0, and their complements 1. All labels are negative. So no segment
    has any true error, and yet some segment is wrong on the whole of any sample. *)

Section Long.
Context {X : Type} (below : X -> X -> Prop) (long : is_long_order below).
Notation small := (bounded_in below).
Let total : forall x y, below x y \/ below y x. Proof. apply long. Qed.
Let transitive : forall x y z, below x y -> below y z -> below x z. Proof. apply long. Qed.

Lemma small_part (A B : X -> Prop) : small B -> (forall x, A x -> B x) -> small A.
Proof. intros [b H] I. exists b. auto. Qed.

Lemma small_union (A B C : X -> Prop) :
  small A -> small B -> (forall x, C x -> A x \/ B x) -> small C.
Proof.
  intros [a HA] [b HB] I. destruct (total a b); [exists b | exists a]; intros x []%I; eauto.
Qed.

Lemma small_empty (A : X -> Prop) : (forall x, ~ A x) -> small A.
Proof. destruct long as [[b] _]. intros H. exists b. now intros x []%H. Qed.

Definition far_end : space X :=
  {| measurable A := small A \/ small (fun x => ~ A x); Pr A := indicator (~ small A) |}.

Lemma far_end_space : is_probability_space far_end.
Proof.
  pose proof long as (_ & _ & _ & Endless & Countable). apply space_by_continuity; simpl.
  - intros A B E HA. simpl in *. split.
    + destruct HA as [H | H]; [left | right]; apply (small_part _ _ H); intros x; now rewrite E.
    + apply indicator_iff. split; intros N H; apply N, (small_part _ _ H), E.
  - repeat split.
    + right. apply small_empty. auto.
    + intros A [H | H]; [right | now left]. apply (small_part _ _ H). intros x. apply NNPP.
    + intros A HA. destruct (classic (exists n, small (fun x => ~ A n x))) as [[n H] | None].
      * right. apply (small_part _ _ H). eauto.
      * left. apply Countable. intros n. destruct (HA n); [easy | destruct None; eauto].
  - intros. apply indicator_range.
  - now apply indicator_true.
  - intros A B C HA _ E Apart.
    assert (small C <-> small A /\ small B).
    { split; [intros H; split; apply (small_part _ _ H); intros; apply E; auto |].
      intros [SA SB]. apply (small_union A B C SA SB), E. }
    assert (small A \/ small B); [| by_cases].
    destruct HA as [| N]; [now left | right]. apply (small_part _ _ N). now intros x Hx ?%Apart.
  - intros B margin HB Vanish Hm.
    enough (exists N, forall n, (N <= n)%nat -> small (B n)) as [N HN]
      by (exists N; intros n ?%HN; by_cases).
    apply NNPP. intros Often. apply Endless.
    apply small_part with (fun x => exists n, ~ small (B n) /\ ~ B n x).
    + apply Countable. intros n. destruct (HB n) as [H | H];
        [apply small_empty | apply (small_part _ _ H)]; tauto.
    + intros x _. destruct (Vanish x) as [N HN]. apply NNPP. intros None. apply Often.
      exists N. intros n Hn. apply NNPP. intros Large. apply None. eauto.
Qed.

Definition segments : concept_class X := fun h => exists b, h = fun x => holds (below x b).
Let D := labelled_by (fun _ => false) far_end.

Lemma segments_setting : lemma_2_setting segments D 1 100 (1 / 4).
Proof.
  split; [| split; [| split; [lia | lra]]].
  - split; [apply image_space, far_end_space |]. split; [left; now apply small_empty |].
    intros h [b ->]. left. exists b. intros x. apply holds_true.
  - assert (Ordered : forall x y h, segments h -> below x y -> h y = true -> h x = true).
    { intros x y h [b ->]. rewrite !holds_true. eauto. }
    intros [| x [| y [|]]] Distinct Size Shatters; try easy.
    assert (N : x <> y) by (inversion Distinct; simpl in *; intuition congruence).
    destruct (total x y) as [L | L]; [destruct (Shatters (fun z => holds (z = y))) as (h & Hh & E)
                                     | destruct (Shatters (fun z => holds (z = x))) as
                                       (h & Hh & E)];
      specialize (Ordered _ _ h Hh L); rewrite !E, !holds_true in Ordered by (simpl; auto);
      now rewrite Ordered in N.
Qed.

Lemma list_small (points : list X) : small (fun x => In x points).
Proof.
  induction points as [| b points IH]; [now apply small_empty |].
  apply (small_union (eq b) _ _) with (2 := IH); [| easy]. exists b. intros x <-.
  now destruct (total b b).
Qed.

Lemma segments_deviate :
  1 <= sample_chance D 100 (some_deviates segments D (vc_radius 1 100 (1 / 4))).
Proof.
  destruct segments_setting as ((HD & Label & _) & _).
  apply (sample_chance_certain D HD (fun z => snd z <> true));
    [now apply measurable_not | apply (Pr_all _ far_end_space); now simpl |].
  intros S Size Negative. destruct (list_small (map fst S)) as [b Above].
  exists (fun x => holds (below x b)). split; [now exists b |].
  unfold er, er_on. cbn [D labelled_by image Pr far_end fst snd].
  rewrite indicator_false, (sum_ext _ (fun _ => 1)), sum_const.
  - replace (_ - 0) with 1 by (field; rewrite Size; apply not_0_INR; lia).
    pose proof (proj2 confidence_lemma_2_instance_proof). rewrite Rabs_R1. lra.
  - intros z Hz. apply indicator_true. rewrite Forall_forall in Negative.
    specialize (Negative z Hz).
    apply (in_map fst), Above, holds_true in Hz. congruence.
  - intros N. apply N. exists b. intros x Wrong. apply holds_true. now destruct holds.
Qed.
End Long.

Theorem lemma_2_for_any_class_refuted : ~ lemma_2_for_any_class.
Proof.
  intros [(X & below & long) Any]. pose proof (segments_deviate below long).
  pose proof (Any _ _ _ _ _ _ (segments_setting below long)). lra.
Qed.
