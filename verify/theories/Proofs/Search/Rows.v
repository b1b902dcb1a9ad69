(* Rows that are given by a rule. *)

From Coq Require Import List Arith Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.SearchExamples Proofs.Sums.
Import ListNotations.

(* Split on every comparison of whole numbers in the goal. *)
Ltac compare_all :=
  repeat match goal with
  | |- context [?a =? ?b] => destruct (Nat.eqb_spec a b)
  | |- context [?a <=? ?b] => destruct (Nat.leb_spec a b)
  | |- context [?a <? ?b] => destruct (Nat.ltb_spec a b)
  end.

Lemma row_by_length m rule : length (row_by m rule) = m.
Proof. unfold row_by. now rewrite map_length, seq_length. Qed.

Lemma label_row_by m rule x : (x < m)%nat -> label (row_by m rule) x = rule x.
Proof.
  intros Hx. unfold label. rewrite (nth_indep _ _ (rule 0%nat)) by now rewrite row_by_length.
  unfold row_by. now rewrite map_nth, seq_nth.
Qed.

Lemma label_past m rule x : (m <= x)%nat -> label (row_by m rule) x = false.
Proof. intros. apply nth_overflow. now rewrite row_by_length. Qed.

Lemma label_all_negative m x : label (all_negative m) x = false.
Proof.
  unfold all_negative.
  destruct (le_lt_dec m x); [now apply label_past | now rewrite label_row_by].
Qed.

Lemma row_by_equal m f g x : row_by m f = row_by m g -> (x < m)%nat -> f x = g x.
Proof. intros E Hx. now rewrite <- (label_row_by m f), E, label_row_by. Qed.

Lemma NoDup_map_on {A B} (f : A -> B) l :
  NoDup l -> (forall a b, In a l -> In b l -> f a = f b -> a = b) -> NoDup (map f l).
Proof.
  induction 1 as [| a l Ha _ IH]; simpl; intros I; constructor; [| auto].
  intros (b & E & Hb)%in_map_iff. rewrite (I a b) in Ha; auto.
Qed.

Lemma NoDup_append {A} (l k : list A) :
  NoDup l -> NoDup k -> (forall a, In a l -> ~ In a k) -> NoDup (l ++ k).
Proof.
  induction 1 as [| a l Ha _ IH]; simpl; intros Hk D; [easy |]. constructor; [| auto].
  intros [| Hin]%in_app_or; [easy |]. apply (D a); auto.
Qed.

Lemma equal_weights_sum V : sum equal_weights V = INR (length V).
Proof. unfold equal_weights. rewrite sum_const. lra. Qed.

Lemma equal_weights_table m V :
  V <> [] -> NoDup V -> (forall h, In h V -> length h = m) -> weighted_table m equal_weights V.
Proof. intros. repeat split; auto. apply Rlt_0_1. Qed.
