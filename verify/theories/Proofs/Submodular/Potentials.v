(* Objectives that measure how far some quantity of the surviving rows has fallen. The objectives
   of generalized binary search and of EC² are both of this kind. *)

From Coq Require Import List Reals Lra Lia Bool.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.Submodular.
From Labelproof Require Import Proofs.Sums Proofs.Search.Sides.
Import ListNotations.
Local Open Scope R_scope.

Lemma in_consistent H A h g :
  In g (consistent H A h) <-> In g H /\ forall x, In x A -> label g x = label h x.
Proof.
  induction A as [| x A IH]; simpl; [easy |]. rewrite in_side, IH.
  split; [intros [[Hg E] L]; split; [| intros y [<- |]] | intros []]; auto.
Qed.

Lemma consistent_self H A h : In h H -> In h (consistent H A h).
Proof. intros. now apply in_consistent. Qed.

Lemma consistent_incl H A h : incl (consistent H A h) H.
Proof. now intros g Hg%in_consistent. Qed.

Lemma consistent_mono H A B h : incl A B -> incl (consistent H B h) (consistent H A h).
Proof. intros I g. rewrite !in_consistent. intros []; auto. Qed.

Lemma consistent_NoDup H A h : NoDup H -> NoDup (consistent H A h).
Proof. intros. induction A; simpl; auto using side_NoDup. Qed.

Lemma consistent_positive P H A h : positive_weights P H -> positive_weights P (consistent H A h).
Proof. intros HP g Hg%consistent_incl. auto. Qed.

Lemma consistent_same H A h g : In g (consistent H A h) -> consistent H A g = consistent H A h.
Proof.
  induction A as [| x A IH]; simpl; [easy |]. intros [Hg ->]%in_side. now rewrite IH.
Qed.

Lemma sum_consistent (f : row -> R) H A h :
  sum f (consistent H A h) = sum (fun g => if ruled_out A h g then 0 else f g) H.
Proof.
  revert f. induction A as [| x A IH]; intros f; [easy |]. simpl. unfold side.
  rewrite sum_filter, IH. apply sum_ext. intros g _.
  now destruct (label g x), (label h x), (ruled_out A h g).
Qed.

(* V is what is left of H after some labels of the points A, which may be impossible ones. *)
Definition left_by H A V := forall h, In h V -> consistent H A h = V.

Lemma left_by_start H : left_by H [] H.
Proof. easy. Qed.

Lemma left_by_consistent H A h : left_by H A (consistent H A h).
Proof. intros g. apply consistent_same. Qed.

Lemma left_by_side H A V x b : left_by H A V -> left_by H (x :: A) (side x b V).
Proof. intros L h [Hh <-]%in_side. simpl. now rewrite (L h Hh). Qed.

Lemma left_by_incl H A V : left_by H A V -> incl V H.
Proof. intros L h Hh. apply (consistent_incl H A h). now rewrite (L h Hh). Qed.

Lemma left_by_positive P H A V : positive_weights P H -> left_by H A V -> positive_weights P V.
Proof. intros HP I%left_by_incl h Hh. auto. Qed.

Lemma weighted_const (P g : row -> R) c V :
  (forall h, In h V -> g h = c) -> sum (fun h => P h * g h) V = sum P V * c.
Proof. intros E. rewrite <- sum_scale_r. apply sum_ext. intros h Hh. now rewrite E. Qed.

(* The fall in Phi that asking x brings, summed over the rows of V with their weights. *)
Definition fall (P : row -> R) (Phi : list row -> R) V x :=
  sum P (side x true V) * (Phi V - Phi (side x true V)) +
  sum P (side x false V) * (Phi V - Phi (side x false V)).

Definition measures H (f : objective) (Phi : list row -> R) :=
  forall A h, f A h = Phi H - Phi (consistent H A h).

Lemma gain_fall P H f Phi A V x :
  measures H f Phi -> left_by H A V -> gain P f A V x = fall P Phi V x / sum P V.
Proof.
  intros M L. unfold gain, weighted_mean, fall. f_equal. rewrite (sum_sides _ x V).
  f_equal; apply weighted_const; intros h [Hh E]%in_side; rewrite !M; simpl;
    rewrite (L h Hh), E; lra.
Qed.

Lemma measures_monotone m P H f Phi :
  measures H f Phi -> positive_weights P H ->
  (forall V x b, positive_weights P V -> Phi (side x b V) <= Phi V) -> strongly_monotone m P H f.
Proof.
  intros M HP Falls h A q Hh _ _.
  assert (Mean : forall B,
            weighted_mean P (consistent H B h) (f B) = Phi H - Phi (consistent H B h)).
  { intros B. unfold weighted_mean. rewrite (weighted_const P _ (f B h)).
    - pose proof (weight_pos P _ h (consistent_positive P H B h HP) (consistent_self H B h Hh)).
      rewrite M. field. lra.
    - intros g Hg. now rewrite !M, (consistent_same H B h g). }
  rewrite !Mean. specialize (Falls _ q (label h q) (consistent_positive P H A h HP)). simpl. lra.
Qed.

Lemma measures_submodular m P H f Phi :
  measures H f Phi -> weighted_table m P H ->
  (forall V W x, positive_weights P W -> NoDup V -> incl V W -> V <> [] ->
     fall P Phi V x / sum P V <= fall P Phi W x / sum P W) ->
  adaptive_submodular m P H f.
Proof.
  intros M Tab Grows h A B q Hh _ I _.
  rewrite !(gain_fall P H f Phi) by auto using left_by_consistent. apply Grows.
  - apply consistent_positive, (table_positive _ _ _ Tab).
  - apply consistent_NoDup, Tab.
  - now apply consistent_mono.
  - intros E. apply (consistent_self H B) in Hh. now rewrite E in Hh.
Qed.
