(* Proposition 1 of Jamieson (2018): on a circle, half-planes can force every label. *)

From Coq Require Import List Arith Reals Lra Lia Psatz.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.SearchExamples.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Rows Proofs.Search.Small.
Import ListNotations.
Local Open Scope R_scope.

Lemma lone_not_negative m i : (i < m)%nat -> row_by m (fun x => x =? i) <> all_negative m.
Proof. intros Hi E. generalize (row_by_equal _ _ _ i E Hi). now rewrite Nat.eqb_refl. Qed.

Lemma lone_NoDup m : NoDup (lone_positives m).
Proof.
  constructor.
  - intros (i & E & Hi%in_seq)%in_map_iff. now apply (lone_not_negative m i).
  - apply NoDup_map_on; [apply seq_NoDup |]. intros i j Hi%in_seq Hj%in_seq E.
    generalize (row_by_equal _ _ _ i E). compare_all; lia.
Qed.

(* A tree that skips point i cannot tell L0 from the row that is positive only there. *)
Lemma lone_asks_all m T i :
  identifies T (lone_positives m) -> (i < m)%nat -> In i (asked T (all_negative m)).
Proof.
  intros E Hi. destruct (in_dec Nat.eq_dec i (asked T (all_negative m))) as [| N]; [easy |].
  destruct (lone_not_negative m i Hi).
  rewrite <- (E (all_negative m)) by now left.
  rewrite <- (E (row_by _ _))
    by (right; apply in_map_iff; exists i; rewrite in_seq; intuition lia).
  apply answer_ext. intros x Hx. rewrite label_all_negative.
  destruct (le_lt_dec m x); [now apply label_past |].
  rewrite label_row_by by easy. compare_all; congruence.
Qed.

(* Two distinct unit vectors have an inner product below 1. *)
Lemma inner_below_one a b c d :
  a ^ 2 + b ^ 2 = 1 -> c ^ 2 + d ^ 2 = 1 -> 1 <= a * c + b * d -> a = c /\ b = d.
Proof.
  intros. pose proof (Rle_0_sqr (a - c)). pose proof (Rle_0_sqr (b - d)).
  split; apply Rminus_diag_uniq, Rsqr_0_uniq; unfold Rsqr in *; lra.
Qed.

Theorem halfspace_worst_case_proof : halfspace_worst_case.
Proof.
  intros m u v Distinct Unit. split; [apply lone_NoDup |].
  split; [simpl; rewrite map_length, seq_length; lia |].
  split; [| intros T E x; now apply lone_asks_all].
  intros h [<- | (i & <- & [_ Hi]%in_seq)%in_map_iff].
  - exists 1, 0, 1. split; [lra |]. intros x Hx%Unit. rewrite label_all_negative.
    split; [easy | nra].
  - (* Cut point i off, by a line through the nearest of the others. *)
    set (near x := if x =? i then 0 else u i * u x + v i * v x).
    destruct (argmax_exists near m) as (z & Hz & B); [lia |]. pose proof (Unit i Hi) as Ui.
    assert (near z < 1).
    { unfold near. compare_all; [lra |]. apply Rnot_le_lt. intros L.
      apply inner_below_one in L as [Eu Ev]; auto. }
    exists (u i), (v i), (near z). split.
    + destruct (Req_dec (u i) 0); [right; intros Z; nra | now left].
    + intros x Hx. rewrite label_row_by by easy. specialize (B x Hx). unfold near at 1 in B.
      revert B. compare_all; subst; split; (easy || lra).
Qed.

Theorem halfspace_worst_case_instance_proof : halfspace_worst_case_instance.
Proof.
  exists (fun x => nth x [1; 0; -1] 0), (fun x => nth x [0; 1; 0] 0).
  exists (fold_right (fun i no => Ask i no (Leaf (row_by 3 (fun x => x =? i))))
            (Leaf (all_negative 3)) (seq 0 3)).
  split; [| split].
  - intros [| [| [| x]]] [| [| [| y]]] Hx Hy; try lia; simpl; lra.
  - intros [| [| [| x]]] Hx; try lia; simpl; lra.
  - intros h Hh. now each_member Hh.
Qed.

(* No half-plane holds the centre without one of the ends of a diameter. *)
Theorem halfspace_worst_case_control_refuted : ~ halfspace_worst_case_control.
Proof.
  intros C. destruct (C 3%nat (fun x => nth x [0; 1; -1] 0) (fun _ => 0)) as (_ & _ & Cut & _).
  - intros [| [| [| x]]] [| [| [| y]]] Hx Hy; try lia; simpl; lra.
  - intros [| [| [| x]]] Hx; try lia; simpl; lra.
  - destruct (Cut [true; false; false]) as (a & b & c & _ & L); [simpl; auto |].
    destruct (L 0%nat) as [L0 _], (L 1%nat) as [_ L1], (L 2%nat) as [_ L2]; try lia.
    specialize (L0 eq_refl). simpl in *.
    destruct (Rle_dec 0 a); [discriminate L1 | discriminate L2]; lra.
Qed.
