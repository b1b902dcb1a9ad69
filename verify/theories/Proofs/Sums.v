(* The algebra and the order of finite sums. *)

From Coq Require Import List Reals Lra Permutation.
From Labelproof Require Import Spec.Basics.
Import ListNotations.
Local Open Scope R_scope.

Lemma sum_app {A} (f : A -> R) l k : sum f (l ++ k) = sum f l + sum f k.
Proof. induction l; simpl; lra. Qed.

Lemma sum_map {A B} (f : B -> R) (g : A -> B) l : sum f (map g l) = sum (fun a => f (g a)) l.
Proof. induction l; simpl; lra. Qed.

Lemma sum_flat_map {A B} (f : B -> R) (g : A -> list B) l :
  sum f (flat_map g l) = sum (fun a => sum f (g a)) l.
Proof. induction l; simpl; rewrite ?sum_app; lra. Qed.

Lemma sum_le {A} (f g : A -> R) l : (forall a, In a l -> f a <= g a) -> sum f l <= sum g l.
Proof. induction l; simpl; intros H; [lra | apply Rplus_le_compat; auto]. Qed.

Lemma sum_ext {A} (f g : A -> R) l : (forall a, In a l -> f a = g a) -> sum f l = sum g l.
Proof. induction l; simpl; intros H; [lra | f_equal; auto]. Qed.

Lemma sum_const {A} c (l : list A) : sum (fun _ => c) l = INR (length l) * c.
Proof. induction l; cbn [sum length]; rewrite ?S_INR; simpl; lra. Qed.

Lemma sum_zero {A} (f : A -> R) l : (forall a, In a l -> f a = 0) -> sum f l = 0.
Proof. intros H. rewrite (sum_ext _ _ _ H), sum_const. lra. Qed.

Lemma sum_plus {A} (f g : A -> R) l : sum (fun a => f a + g a) l = sum f l + sum g l.
Proof. induction l; simpl; lra. Qed.

Lemma sum_minus {A} (f g : A -> R) l : sum (fun a => f a - g a) l = sum f l - sum g l.
Proof. induction l; simpl; lra. Qed.

Lemma sum_scale {A} c (f : A -> R) l : sum (fun a => c * f a) l = c * sum f l.
Proof. induction l; simpl; [| rewrite IHl]; lra. Qed.

Lemma sum_scale_r {A} c (f : A -> R) l : sum (fun a => f a * c) l = sum f l * c.
Proof. induction l; simpl; [| rewrite IHl]; lra. Qed.

Lemma sum_nonneg {A} (f : A -> R) l : (forall a, In a l -> 0 <= f a) -> 0 <= sum f l.
Proof. intros H. apply sum_le in H. rewrite sum_const in H. lra. Qed.

Lemma sum_term_le {A} (f : A -> R) l a :
  (forall b, In b l -> 0 <= f b) -> In a l -> f a <= sum f l.
Proof.
  induction l as [| b l IH]; simpl; intros H Ha; [easy |].
  assert (0 <= sum f l) by (apply sum_nonneg; auto). assert (0 <= f b) by auto.
  destruct Ha as [-> | Ha]; [lra |]. assert (f a <= sum f l) by auto. lra.
Qed.

Lemma sum_pos {A} (f : A -> R) l : l <> [] -> (forall a, In a l -> 0 < f a) -> 0 < sum f l.
Proof.
  destruct l as [| a l]; [easy |]. intros _ H. apply Rlt_le_trans with (f a).
  - apply H. now left.
  - apply sum_term_le; [intros; left; auto | now left].
Qed.

Lemma sum_filter {A} (f : A -> R) test l :
  sum f (filter test l) = sum (fun a => if test a then f a else 0) l.
Proof. induction l; simpl; [| destruct (test a); simpl]; lra. Qed.

Lemma sum_partition {A} (f : A -> R) test l :
  sum f l = sum f (filter test l) + sum f (filter (fun a => negb (test a)) l).
Proof. induction l; simpl; [| destruct (test a); simpl]; lra. Qed.

Lemma sum_filter_le {A} (f : A -> R) test l :
  (forall a, In a l -> 0 <= f a) -> sum f (filter test l) <= sum f l.
Proof. intros H. rewrite sum_filter. apply sum_le. intros a Ha. destruct (test a); auto; lra. Qed.

Lemma sum_swap {A B} (f : A -> B -> R) l k :
  sum (fun a => sum (fun b => f a b) k) l = sum (fun b => sum (fun a => f a b) l) k.
Proof. induction l; simpl; [now rewrite sum_zero | now rewrite sum_plus, IHl]. Qed.

Lemma sum_permutation {A} (f : A -> R) l k : Permutation l k -> sum f l = sum f k.
Proof. induction 1; simpl; lra. Qed.

Lemma sum_repeat {A} (f : A -> R) a n : sum f (repeat a n) = INR n * f a.
Proof. induction n; cbn [sum repeat]; rewrite ?S_INR; simpl; lra. Qed.

Lemma sum_incl {A} (f : A -> R) l k :
  NoDup l -> incl l k -> (forall a, In a k -> 0 <= f a) -> sum f l <= sum f k.
Proof.
  intros Hl. revert k. induction Hl as [| a l Ha _ IH]; intros k Hk Hf; simpl.
  - now apply sum_nonneg.
  - destruct (in_split a k) as (k1 & k2 & ->); [apply Hk; now left |].
    enough (H : sum f l <= sum f (k1 ++ k2)) by (rewrite sum_app in *; simpl; lra).
    apply IH; intros b Hb.
    + specialize (Hk b (or_intror Hb)). rewrite in_app_iff in *. simpl in Hk.
      destruct Hk as [| [-> |]]; tauto.
    + apply Hf. rewrite in_app_iff in *. simpl. tauto.
Qed.
