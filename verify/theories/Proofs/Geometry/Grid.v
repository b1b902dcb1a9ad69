(* Means over the dyadic grids of a cube of side 1. They stand in for Lebesgue's integral, in the
   proofs that uniform masses exist on the cube and on the sphere. *)

From Coq Require Import Arith FunctionalExtensionality Lia List Lra Reals.
From Labelproof Require Import Spec.Probability Spec.Geometry Proofs.Geometry.Limits.
Import ListNotations.
Local Open Scope R_scope.

(* The mean of g over 2^n evenly spaced points, from start up to start + 1. *)
Fixpoint line_mean (start : R) (n : nat) (g : R -> R) : R :=
  match n with
  | O => g start
  | S k => (line_mean start k g + line_mean start k (fun t => g (t + spacing n))) / 2
  end.

Definition prepend (t : R) (x : point) : point := fun i => match i with O => t | S k => x k end.

(* The mean of f over the product of d such lines. *)
Fixpoint grid_mean (start : R) (n d : nat) (f : point -> R) : R :=
  match d with
  | O => f (fun _ => 0)
  | S k => line_mean start n (fun t => grid_mean start n k (fun x => f (prepend t x)))
  end.

Definition with_coordinate (x : point) (i : nat) (t : R) : point :=
  fun k => if k =? i then t else x k.

Section Grid.
Variable start : R.
Notation line := (line_mean start).
Notation grid := (grid_mean start).

Lemma line_le_on n : forall g h,
  (forall t, start <= t <= start + 1 - spacing n -> g t <= h t) -> line n g <= line n h.
Proof.
  induction n as [|n IH]; simpl; intros g h H; [apply H; lra|]. pose proof (spacing_pos n).
  apply Rmult_le_compat_r; [lra|]. apply Rplus_le_compat; apply IH; intros; apply H; lra.
Qed.

Lemma line_le n g h : (forall t, g t <= h t) -> line n g <= line n h.
Proof. intros H. apply line_le_on. auto. Qed.

Lemma line_ext n g h : (forall t, g t = h t) -> line n g = line n h.
Proof. intros H. f_equal. now apply functional_extensionality. Qed.

Lemma line_const n c : line n (fun _ => c) = c.
Proof. induction n; simpl; lra. Qed.

Lemma line_linear n a b : forall g h,
  line n (fun t => a * g t + b * h t) = a * line n g + b * line n h.
Proof. induction n as [|n IH]; simpl; intros; rewrite ?IH; lra. Qed.

Lemma line_scale n a g : line n (fun t => a * g t) = a * line n g.
Proof. rewrite (line_ext n _ (fun t => a * g t + 0 * g t)), line_linear; intros; ring. Qed.

Lemma line_minus n g h : line n (fun t => g t - h t) = line n g - line n h.
Proof. rewrite (line_ext n _ (fun t => 1 * g t + -1 * h t)), line_linear; intros; ring. Qed.

Lemma line_near n g h e : (forall t, Rabs (g t - h t) <= e) -> Rabs (line n g - line n h) <= e.
Proof.
  intros H. rewrite <- line_minus. apply abs_le_iff.
  split; [rewrite <- (line_const n (- e))|rewrite <- (line_const n e)];
    apply line_le; intros t; specialize (H t); apply abs_le_iff in H; lra.
Qed.

Lemma line_telescope n : forall g,
  line n (fun t => g (t + spacing n)) - line n g = spacing n * (g (start + 1) - g start).
Proof.
  induction n as [|n IH]; simpl; intros g; [lra|]. specialize (IH g).
  rewrite (line_ext n (fun t => g (t + spacing n / 2 + spacing n / 2))
                      (fun t => g (t + spacing n))); [lra|intros; f_equal; lra].
Qed.

(* The indicator of an interval lies between the increments of two clamped identities. *)
Lemma line_interval n low high : start <= low <= high -> high <= start + 1 ->
  Rabs (line n (fun t => indicator (low <= t <= high)) - (high - low)) <= spacing n.
Proof.
  intros Hlow Hhigh. pose proof (spacing_pos n) as Hh.
  set (wide t := Rmax low (Rmin (high + spacing n) t)).
  set (narrow t := Rmin high (Rmax (low + spacing n) t)).
  assert (above : spacing n * line n (fun t => indicator (low <= t <= high))
    <= spacing n * (wide (start + 1) - wide start)).
  { rewrite <- line_telescope, <- line_minus, <- line_scale. apply line_le. intros t.
    unfold wide. by_indicators; by_order. }
  assert (below : spacing n * (narrow (start + 1) - narrow start)
    <= spacing n * line n (fun t => indicator (low <= t <= high))).
  { rewrite <- line_telescope, <- line_minus, <- line_scale. apply line_le. intros t.
    unfold narrow. by_indicators; by_order. }
  apply Rmult_le_reg_l in above, below; try lra. apply abs_le_iff.
  split; [revert below; unfold narrow|revert above; unfold wide]; by_order.
Qed.

Lemma grid_le_on n d : forall f g,
  (forall x, in_box (repeat (start, start + 1) d) x -> f x <= g x) -> grid n d f <= grid n d g.
Proof.
  induction d as [|d IH]; simpl; intros f g H; [auto|]. pose proof (spacing_pos n).
  apply line_le_on. intros t Ht. apply IH. intros x Hx. apply H. simpl. split; [lra|exact Hx].
Qed.

Lemma grid_le n d f g : (forall x, f x <= g x) -> grid n d f <= grid n d g.
Proof. intros H. apply grid_le_on. auto. Qed.

Lemma grid_ext n d f g : (forall x, f x = g x) -> grid n d f = grid n d g.
Proof. intros H. f_equal. now apply functional_extensionality. Qed.

Lemma grid_const n d c : grid n d (fun _ => c) = c.
Proof. induction d as [|d IH]; simpl; [reflexivity|]. now rewrite line_const. Qed.

Lemma grid_linear n d a b : forall f g,
  grid n d (fun x => a * f x + b * g x) = a * grid n d f + b * grid n d g.
Proof.
  induction d as [|d IH]; simpl; intros f g; [reflexivity|]. rewrite <- line_linear.
  apply line_ext. intros t. apply IH.
Qed.

Lemma grid_scale n d a f : grid n d (fun x => a * f x) = a * grid n d f.
Proof. rewrite (grid_ext n d _ (fun x => a * f x + 0 * f x)), grid_linear; intros; ring. Qed.

Lemma grid_near n d e : forall f g,
  (forall x, Rabs (f x - g x) <= e) -> Rabs (grid n d f - grid n d g) <= e.
Proof. induction d as [|d IH]; simpl; intros f g H; [auto|]. apply line_near. auto. Qed.

Lemma grid_line_swap n d m : forall f : R -> point -> R,
  grid n d (fun x => line m (fun t => f t x)) = line m (fun t => grid n d (f t)).
Proof.
  induction m as [|m IH]; simpl; intros f; [reflexivity|].
  rewrite <- (IH f), <- (IH (fun t => f (t + spacing m / 2))).
  unfold Rdiv. rewrite Rmult_plus_distr_r, !(Rmult_comm (grid _ _ _)), <- grid_linear.
  apply grid_ext. intros. ring.
Qed.

(* Fubini's theorem: the mean along any one axis may be taken first. *)
Lemma grid_by_axis n d : forall i f, (i < d)%nat ->
  grid n d (fun x => line n (fun t => f (with_coordinate x i t))) = grid n d f.
Proof.
  induction d as [|d IH]; intros [|i] f Hi; try lia; simpl.
  - rewrite <- (line_const n (line n (fun t => grid n d (fun x => f (prepend t x))))).
    apply line_ext. intros u. rewrite <- grid_line_swap. apply grid_ext. intros x.
    apply line_ext. intros t. f_equal. apply functional_extensionality. now intros [|k].
  - apply line_ext. intros u. rewrite <- (IH i (fun x => f (prepend u x))) by lia.
    apply grid_ext. intros x. apply line_ext. intros t. f_equal.
    apply functional_extensionality. now intros [|k].
Qed.

Lemma grid_box_cv a :
  (forall low high, In (low, high) a -> start <= low <= high /\ high <= start + 1) ->
  Un_cv (fun n => grid n (length a) (fun x => indicator (in_box a x))) (box_volume a).
Proof.
  induction a as [|[low high] a IH]; simpl; intros Hsides.
  { by_indicators; [apply cv_const|tauto]. }
  destruct (Hsides low high (or_introl eq_refl)) as [Hlow Hhigh]. rewrite Rmax_right by lra.
  apply (cv_ext _ (fun n => line n (fun t => indicator (low <= t <= high))
                            * grid n (length a) (fun x => indicator (in_box a x)))).
  - intros n. rewrite Rmult_comm, <- line_scale. apply line_ext. intros t.
    rewrite Rmult_comm, <- grid_scale. apply grid_ext. intros x.
    change (fun i => x i) with x. by_indicators; tauto || lra.
  - apply CV_mult; [|auto]. apply (cv_near _ (fun _ => high - low) _ 1); [|apply cv_const].
    intros n. rewrite Rmult_1_l. now apply line_interval.
Qed.

End Grid.

Lemma in_box_repeat low high n : forall x,
  in_box (repeat (low, high) n) x <-> forall i, (i < n)%nat -> low <= x i <= high.
Proof.
  induction n as [|n IH]; simpl; intros x; [split; [lia|trivial]|]. rewrite IH. split.
  - intros [H0 H] [|i] Hi; [exact H0|apply H; lia].
  - intros H. split; intros; apply H; lia.
Qed.
