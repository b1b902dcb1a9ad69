(* Lipschitz functions on the sphere are closed under arithmetic and rotation. *)

From Coq Require Import Arith Classical Lia List Lra Reals.
From Labelproof Require Import Spec.Basics Spec.Geometry Spec.Sphere.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Sphere.Vectors.
Local Open Scope R_scope.

Lemma lipschitz_const d c : lipschitz d (fun _ => c).
Proof. exists 0. split; [lra|]. intros. by_order. Qed.

Lemma lipschitz_coordinate d i : (i < d)%nat -> lipschitz d (fun x => x i).
Proof. intros Hi. exists 1. split; [lra|]. intros x y e _ _ [_ H]. rewrite Rmult_1_l. auto. Qed.

Lemma lipschitz_operation d (op : R -> R -> R) f g :
  (forall a b a' b', Rabs (op a b - op a' b') <= Rabs (a - a') + Rabs (b - b')) ->
  lipschitz d f -> lipschitz d g -> lipschitz d (fun x => op (f x) (g x)).
Proof.
  intros Hop (L & HL & Hf) (M & HM & Hg). exists (L + M). split; [lra|]. intros x y e Hx Hy He.
  specialize (Hf x y e Hx Hy He). specialize (Hg x y e Hx Hy He).
  specialize (Hop (f x) (g x) (f y) (g y)). lra.
Qed.

Lemma lipschitz_abs d f : lipschitz d f -> lipschitz d (fun x => Rabs (f x)).
Proof.
  intros Hf. apply (lipschitz_operation d (fun a _ => Rabs a) f f); auto. intros. by_order.
Qed.

Lemma lipschitz_plus d f g : lipschitz d f -> lipschitz d g -> lipschitz d (fun x => f x + g x).
Proof. apply lipschitz_operation. intros. by_order. Qed.

Lemma lipschitz_minus d f g : lipschitz d f -> lipschitz d g -> lipschitz d (fun x => f x - g x).
Proof. apply lipschitz_operation. intros. by_order. Qed.

Lemma lipschitz_max d f g :
  lipschitz d f -> lipschitz d g -> lipschitz d (fun x => Rmax (f x) (g x)).
Proof. apply lipschitz_operation. intros. by_order. Qed.

Lemma lipschitz_min d f g :
  lipschitz d f -> lipschitz d g -> lipschitz d (fun x => Rmin (f x) (g x)).
Proof. apply lipschitz_operation. intros. by_order. Qed.

Lemma lipschitz_bounded d f :
  lipschitz d f -> exists B, 0 <= B /\ forall x, on_sphere d x -> Rabs (f x) <= B.
Proof.
  intros (L & HL & Hf). destruct (classic (exists y, on_sphere d y)) as [[y Hy]|Hnone].
  - exists (Rabs (f y) + L * 2). split; [by_order|]. intros x Hx.
    enough (H : Rabs (f x - f y) <= L * 2) by (revert H; by_order).
    apply Hf; auto. split; [lra|]. intros i Hi.
    pose proof (coordinate_bound d x i Hx Hi). pose proof (coordinate_bound d y i Hy Hi). by_order.
  - exists 0. split; [lra|]. intros x Hx. destruct Hnone. now exists x.
Qed.

Lemma lipschitz_mult d f g : lipschitz d f -> lipschitz d g -> lipschitz d (fun x => f x * g x).
Proof.
  intros Hf Hg. destruct (lipschitz_bounded d f Hf) as (A & HA & Hf').
  destruct (lipschitz_bounded d g Hg) as (B & HB & Hg').
  destruct Hf as (L & HL & Hf), Hg as (M & HM & Hg). exists (A * M + B * L). split; [nra|].
  intros x y e Hx Hy He.
  pose proof (abs_mult_le _ _ _ _ (Hf' x Hx) (Hg x y e Hx Hy He)).
  pose proof (abs_mult_le _ _ _ _ (Hg' y Hy) (Hf x y e Hx Hy He)). rewrite abs_le_iff in *. lra.
Qed.

Lemma lipschitz_sum {A} d (f : A -> point -> R) l :
  (forall a, In a l -> lipschitz d (f a)) -> lipschitz d (fun x => sum (fun a => f a x) l).
Proof. induction l; simpl; intros H; [apply lipschitz_const|apply lipschitz_plus; auto]. Qed.

Lemma within_turn d i j a e x y : (i < j < d)%nat ->
  within d e x y -> within d (2 * e) (turn i j a x) (turn i j a y).
Proof.
  intros Hij [He Hxy]. split; [lra|]. intros k Hk.
  assert (Hc : Rabs (cos a) <= 1) by apply abs_le_iff, COS_bound.
  assert (Hs : Rabs (sin a) <= 1) by apply abs_le_iff, SIN_bound.
  pose proof (Hxy i ltac:(lia)) as Hi. pose proof (Hxy j ltac:(lia)) as Hj. specialize (Hxy k Hk).
  pose proof (abs_mult_le _ _ _ _ Hc Hi). pose proof (abs_mult_le _ _ _ _ Hc Hj).
  pose proof (abs_mult_le _ _ _ _ Hs Hi). pose proof (abs_mult_le _ _ _ _ Hs Hj).
  rewrite abs_le_iff in *. unfold turn. by_index; lra.
Qed.

Lemma lipschitz_rotation d T : rotation d T ->
  forall f, lipschitz d f -> lipschitz d (fun x => f (T x)).
Proof.
  induction 1 as [|i j a Hij|S T _ IHS _ IHT]; intros f Hf; [exact Hf| |exact (IHT _ (IHS _ Hf))].
  destruct Hf as (L & HL & Hf). exists (L * 2). split; [lra|]. intros x y e Hx Hy He.
  rewrite Rmult_assoc. apply Hf; auto using rotation_on_sphere, rotation_turn, within_turn.
Qed.

(* Proves that an expression in coordinates and known Lipschitz functions is Lipschitz. *)
Ltac lipschitz :=
  cbv beta; unfold Rdiv; first [assumption|apply lipschitz_const|
  lazymatch goal with
  | |- lipschitz ?d (fun x => @?f x + @?g x) => apply (lipschitz_plus d f g); lipschitz
  | |- lipschitz ?d (fun x => @?f x - @?g x) => apply (lipschitz_minus d f g); lipschitz
  | |- lipschitz ?d (fun x => @?f x * @?g x) => apply (lipschitz_mult d f g); lipschitz
  | |- lipschitz ?d (fun x => Rmax (@?f x) (@?g x)) => apply (lipschitz_max d f g); lipschitz
  | |- lipschitz ?d (fun x => Rmin (@?f x) (@?g x)) => apply (lipschitz_min d f g); lipschitz
  | |- lipschitz ?d (fun x => Rabs (@?f x)) => apply (lipschitz_abs d f); lipschitz
  | |- lipschitz ?d (fun x => x ?i) => apply lipschitz_coordinate; lia
  end].

(* 0 up to 0, then the identity, and 1 from 1 on. *)
Definition ramp (t : R) : R := Rmax 0 (Rmin 1 t).

Lemma ramp_bound t : 0 <= ramp t <= 1.
Proof. unfold ramp. by_order. Qed.

Lemma ramp_low t e : 0 < e -> t <= 0 -> ramp (t / e) = 0.
Proof. intros He Ht. assert (t / e <= 0) by (apply div_le_iff; lra). unfold ramp. by_order. Qed.

Lemma ramp_high t e : 0 < e -> e <= t -> ramp (t / e) = 1.
Proof. intros He Ht. assert (1 <= t / e) by (apply le_div_iff; lra). unfold ramp. by_order. Qed.
