(* A program that holds a number against the definition of the VC dimension, with a proof that what
   it accepts meets that definition. *)

From Coq Require Import List Arith Lia Bool.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Trees Proofs.Search.Sides.
Import ListNotations.
Local Open Scope nat_scope.

Fixpoint is_shattered (points : list nat) (V : list row) : bool :=
  match points with
  | [] => 0 <? length V
  | x :: rest =>
      if is_shattered rest (side x true V) then is_shattered rest (side x false V) else false
  end.

Lemma is_shattered_iff points : forall V,
  is_shattered points V = true <-> NoDup points /\ shatters V points.
Proof.
  induction points as [| x U IH]; intros V.
  - destruct V as [| h V]; split; try easy.
    + intros [_ Sh]. now destruct (Sh (fun _ => true)).
    + split; [constructor |]. exists h. simpl. tauto.
  - cbn [is_shattered]. rewrite <- andb_lazy_alt, andb_true_iff, !IH, NoDup_cons_iff. split.
    + intros [[ND Yes] [_ No]]. repeat split; [| easy |].
      * intros Hx. destruct (Yes (fun _ => false)) as (h & [_ L]%in_side & E).
        now rewrite E in L.
      * intros wanted. destruct (wanted x) eqn:W;
          [destruct (Yes wanted) as (h & []%in_side & E)
          | destruct (No wanted) as (h & []%in_side & E)];
          exists h; (split; [easy |]); (intros y [<- |]; [congruence | auto]).
    + intros [[New ND] Sh]. enough (forall b, shatters (side x b V) U) by auto.
      intros b wanted. destruct (Sh (fun y => if y =? x then b else wanted y)) as (h & Hh & E).
      exists h. split.
      * apply in_side. now rewrite E, Nat.eqb_refl by now left.
      * intros y Hy. rewrite E by now right. destruct (Nat.eqb_spec y x); congruence.
Qed.

(* All lists of k of the m points. *)
Fixpoint tuples (m k : nat) : list (list nat) :=
  match k with 0 => [[]] | S j => flat_map (fun x => map (cons x) (tuples m j)) (seq 0 m) end.

Lemma tuples_length m k : forall U, In U (tuples m k) -> length U = k.
Proof.
  induction k as [| k IH]; intros U; [now intros [<- | []] |].
  intros (x & _ & (rest & <- & L%IH)%in_map_iff)%in_flat_map. simpl. now rewrite L.
Qed.

Lemma in_tuples m U : (forall x, In x U -> x < m) -> In U (tuples m (length U)).
Proof.
  induction U as [| x U IH]; intros Inside; [now left |]. apply in_flat_map. exists x.
  split; [apply in_seq; specialize (Inside x (or_introl eq_refl)); lia |].
  apply in_map, IH. auto with datatypes.
Qed.

(** In turn: the rows label m points, some d of those are shattered, and no d+1 are. *)
Definition check_dimension (m : nat) (rows : list row) (d : nat) : list bool :=
  let some k := existsb (fun points => is_shattered points rows) (tuples m k) in
  [forallb (fun h => length h =? m) rows; some d; negb (some (S d))].

(** What that program accepts meets the definition that the theorems are about. *)
Definition check_dimension_sound : Prop :=
  forall m rows d, check_dimension m rows d = [true; true; true] -> has_vc_dimension rows d.

Theorem check_dimension_sound_proof : check_dimension_sound.
Proof.
  intros m rows d. unfold check_dimension. generalize (eq_refl (tuples m (S d))).
  generalize (tuples m (S d)) at 1 3. intros larger Larger [= Len Some None]. split.
  - apply existsb_exists in Some as (U & L%tuples_length & []%is_shattered_iff). eauto.
  - intros U ND L Sh. apply negb_true_iff, not_true_iff_false in None. apply None, existsb_exists.
    exists U. split; [| now apply is_shattered_iff]. rewrite Larger, <- L. apply in_tuples.
    intros x Hx. destruct (Sh (fun _ => true)) as (h & Hh & E). specialize (E x Hx).
    rewrite forallb_forall in Len. apply Len, Nat.eqb_eq in Hh.
    destruct (le_lt_dec m x); [| easy]. unfold label in E. now rewrite nth_overflow in E by lia.
Qed.
