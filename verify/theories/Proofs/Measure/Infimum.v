(* The laws of supremum and infimum. *)

From Coq Require Import Classical_Prop Reals Lra.
From Labelproof Require Import Spec.Measure.
Local Open Scope R_scope.

Section Bounds.
Context {A : Type} (f : A -> R) (V : A -> Prop).

Lemma supremum_is_lub a b : V a -> (forall x, V x -> f x <= b) ->
  is_lub (fun y => exists x, V x /\ y = f x) (supremum f V).
Proof.
  intros Ha Hb. unfold supremum. destruct (decide (bound _)) as [B | []].
  - destruct decide as [N | []]; [now destruct completeness | eauto].
  - exists b. intros y (x & Hx & ->). auto.
Qed.

Lemma supremum_above b a : (forall x, V x -> f x <= b) -> V a -> f a <= supremum f V.
Proof. intros Hb Ha. apply (supremum_is_lub a b Ha Hb). eauto. Qed.

Lemma supremum_least b : (exists a, V a) -> (forall x, V x -> f x <= b) -> supremum f V <= b.
Proof. intros [a Ha] Hb. apply (supremum_is_lub a b Ha Hb). intros y (x & Hx & ->). auto. Qed.

Lemma supremum_empty : (forall a, ~ V a) -> supremum f V = 0.
Proof.
  intros H. unfold supremum. destruct (decide (bound _)); [| easy].
  destruct decide as [(y & a & Ha & E) |]; [now destruct (H a) | easy].
Qed.
End Bounds.

Section Infimum.
Context {A : Type} (f : A -> R) (V : A -> Prop).

Lemma infimum_below b a : (forall x, V x -> b <= f x) -> V a -> infimum f V <= f a.
Proof.
  intros Hb Ha. unfold infimum. enough (- f a <= supremum (fun x => - f x) V) by lra.
  apply (supremum_above (fun x => - f x) V (- b)); [| easy]. intros x Hx%Hb. lra.
Qed.

Lemma infimum_greatest b : (exists a, V a) -> (forall x, V x -> b <= f x) -> b <= infimum f V.
Proof.
  intros Ha Hb. unfold infimum. enough (supremum (fun x => - f x) V <= - b) by lra.
  apply supremum_least; [easy |]. intros x Hx%Hb. lra.
Qed.

Lemma infimum_attained a : V a -> (forall x, V x -> f a <= f x) -> infimum f V = f a.
Proof.
  intros Ha H. apply Rle_antisym; [now apply infimum_below with (f a) |].
  apply infimum_greatest; eauto.
Qed.

Lemma infimum_approached b : (exists a, V a) -> infimum f V < b -> exists a, V a /\ f a < b.
Proof.
  intros Ha H. apply NNPP. intros None. apply (Rlt_not_le _ _ H), infimum_greatest; [easy |].
  intros x Hx. apply Rnot_lt_le. eauto.
Qed.
End Infimum.

Lemma le_by_margins a b : (forall margin, 0 < margin -> a <= b + margin) -> a <= b.
Proof. intros H. apply Rnot_lt_le. intros L. specialize (H ((a - b) / 2)). lra. Qed.
