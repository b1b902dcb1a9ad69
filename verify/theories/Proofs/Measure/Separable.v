(* Thresholds, intervals and boxes are separable, and have finite VC dimension. Each is the limit of
   slightly larger ones with rational ends. *)

From Coq Require Import Classical_Prop List Reals Lra Lia Arith ZArith Cantor.
From Labelproof Require Import Spec.Measure Spec.Classes.
Import ListNotations.
Local Open Scope R_scope.

Definition holds (P : Prop) : bool := if decide P then true else false.

Lemma holds_true P : holds P = true <-> P.
Proof. unfold holds. now destruct decide. Qed.

Lemma threshold_true z x : threshold_at z x = true <-> z <= x.
Proof. unfold threshold_at. now destruct Rle_dec. Qed.

Definition eventually (P : nat -> Prop) : Prop := exists N, forall n, (N <= n)%nat -> P n.

(** * The rationals of [0, 1], in a sequence *)

Definition rational (k : nat) : R :=
  Rmin (INR (fst (Cantor.of_nat k)) / INR (S (snd (Cantor.of_nat k)))) 1.

Lemma rational_range k : 0 <= rational k <= 1.
Proof.
  split; [apply Rmin_glb; [| lra] | apply Rmin_r].
  apply Rmult_le_pos; [apply pos_INR | left; apply Rinv_0_lt_compat, lt_0_INR; lia].
Qed.

(* The index of z, rounded down to a multiple of 1/(n + 1). *)
Definition rounded (z : R) (n : nat) : nat :=
  Cantor.to_nat (Z.to_nat (Int_part (z * INR (S n))), n).

Lemma rounded_near z n : 0 <= z <= 1 -> z - / INR (S n) < rational (rounded z n) <= z.
Proof.
  intros Hz. unfold rational, rounded. rewrite Cantor.cancel_of_to. cbn [fst snd].
  assert (M : 0 < INR (S n)) by (apply lt_0_INR; lia). set (m := INR (S n)) in *.
  destruct (base_Int_part (z * m)) as [Below Above]. set (a := Int_part _) in *.
  assert (-1 < a)%Z by (apply lt_IZR; nra). rewrite INR_IZR_INZ, Z2Nat.id by lia.
  assert (z - / m < IZR a / m <= z); [| rewrite Rmin_left; lra].
  split; [apply Rmult_lt_reg_r with m | apply Rmult_le_reg_r with m]; auto; field_simplify; lra.
Qed.

Lemma rounded_converges z x : 0 <= z <= 1 ->
  eventually (fun n => rational (rounded z n) <= x <-> z <= x).
Proof.
  intros Hz. destruct (Rle_dec z x).
  - exists 0%nat. intros n _. pose proof (rounded_near z n Hz). lra.
  - destruct (archimed_cor1 (z - x)) as (N & Small & Pos); [lra |]. exists N. intros k Hk.
    assert (/ INR (S k) < / INR N); [| pose proof (rounded_near z k Hz); lra].
    apply Rinv_lt_contravar; [apply Rmult_lt_0_compat; apply lt_0_INR | apply lt_INR]; lia.
Qed.

Theorem thresholds_separable : separable real_thresholds.
Proof.
  exists (fun k => threshold_at (rational k)).
  split; [intros k; exists (rational k); auto using rational_range |].
  intros h (z & Hz & ->). exists (rounded z). intros x.
  destruct (rounded_converges z x Hz) as [N HN].
  exists N. intros n Hn. apply Bool.eq_true_iff_eq. rewrite !threshold_true. auto.
Qed.

(** * Intervals with rational ends, in a sequence *)

Definition low (k : nat) : R := rational (fst (Cantor.of_nat k)).
Definition high (k : nat) : R := Rmax (low k) (1 - rational (snd (Cantor.of_nat k))).

Lemma ends_range k : 0 <= low k <= high k /\ high k <= 1.
Proof.
  pose proof (rational_range (fst (Cantor.of_nat k))).
  pose proof (rational_range (snd (Cantor.of_nat k))).
  unfold high, low, Rmax. destruct Rle_dec; lra.
Qed.

Definition widened (a b : R) (n : nat) : nat := Cantor.to_nat (rounded a n, rounded (1 - b) n).

Lemma widened_converges a b x : 0 <= a <= b /\ b <= 1 ->
  eventually (fun n => low (widened a b n) <= x <= high (widened a b n) <-> a <= x <= b).
Proof.
  intros H. destruct (rounded_converges a x) as [N HN]; [lra |].
  destruct (rounded_converges (1 - b) (1 - x)) as [M HM]; [lra |]. exists (N + M)%nat. intros n Hn.
  specialize (HN n ltac:(lia)). specialize (HM n ltac:(lia)). unfold high, low, widened.
  rewrite Cantor.cancel_of_to. cbn [fst snd]. pose proof (rounded_near a n ltac:(lra)).
  pose proof (rounded_near (1 - b) n ltac:(lra)). rewrite Rmax_right; lra.
Qed.

Theorem intervals_separable : separable real_intervals.
Proof.
  exists (fun k x => holds (low k <= x <= high k)). split.
  - intros k. exists (low k), (high k). split; [| split]; try apply ends_range. intros.
    apply holds_true.
  - intros h (a & b & Ha & Hb & E). exists (widened a b). intros x.
    destruct (widened_converges a b x) as [N HN]; [easy |].
    exists N. intros n Hn. apply Bool.eq_true_iff_eq. rewrite holds_true, E. auto.
Qed.

(** * Boxes: one number holds the index of each side *)

Fixpoint side (i k : nat) : nat :=
  match i with O => fst (Cantor.of_nat k) | S j => side j (snd (Cantor.of_nat k)) end.

Fixpoint sides (n : nat) (f : nat -> nat) : nat :=
  match n with O => O | S m => Cantor.to_nat (f O, sides m (fun i => f (S i))) end.

Lemma side_of_sides n : forall f i, (i < n)%nat -> side i (sides n f) = f i.
Proof.
  induction n as [| n IH]; intros f [| i] L; try lia; cbn [side sides]; rewrite Cantor.cancel_of_to;
    [easy | apply (IH (fun i => f (S i))); lia].
Qed.

Lemma eventually_all (P : nat -> nat -> Prop) n :
  (forall i, (i < n)%nat -> eventually (P i)) ->
    eventually (fun k => forall i, (i < n)%nat -> P i k).
Proof.
  induction n as [| n IH]; intros H; [now exists 0%nat |].
  destruct IH as [N HN]; [auto |]. destruct (H n) as [M HM]; [auto |]. exists (N + M)%nat.
  intros k Hk i Hi. destruct (Nat.eq_dec i n) as [-> |]; [apply HM | apply HN]; lia.
Qed.

Theorem boxes_separable n : separable (real_boxes n).
Proof.
  exists (fun k x => holds (forall i, (i < n)%nat -> low (side i k) <= nth i x 0 <= high
    (side i k))).
  split.
  - intros k. exists (fun i => low (side i k)), (fun i => high (side i k)).
    split; intros; [apply ends_range | apply holds_true].
  - intros h (a & b & Ends & E). exists (fun k => sides n (fun i => widened (a i) (b i) k)).
    intros x.
    destruct (eventually_all _ n (fun i L => widened_converges _ _ (nth i x 0)
      (Ends i L))) as [N HN].
    exists N. intros k Hk. apply Bool.eq_true_iff_eq. rewrite holds_true, E.
    split; intros H i Hi; specialize (H i Hi); rewrite side_of_sides in * by easy; now apply (HN k).
Qed.

(** * VC dimensions *)

Lemma farthest {X} (f : X -> R) first others :
  exists e, In e (first :: others) /\ forall x, In x (first :: others) -> f x <= f e.
Proof.
  revert first. induction others as [| second others IH]; intros first.
  - exists first. split; [now left | intros x [<- | []]; lra].
  - destruct (IH second) as (e & He & Far). destruct (Rle_dec (f first) (f e)).
    + exists e. split; [now right | intros x [<- | Hx]; auto].
    + exists first. split; [now left | intros x [<- | Hx%Far]; lra].
Qed.

(* A concept that holds the farthest point in each direction holds all the points. *)
Lemma dimension_by_directions {X} (C : concept_class X) (directions : list (X -> R)) :
  (forall h x, C h ->
    (forall f, In f directions -> exists e, h e = true /\ f x <= f e) -> h x = true) ->
  dimension_at_most C (length directions).
Proof.
  intros Convex [| first others] Distinct Size Shatters; [easy |].
  assert (exists extremes, length extremes = length directions /\ forall f, In f directions ->
            exists e, In e extremes /\ In e (first :: others) /\
                      forall x, In x (first :: others) -> f x <= f e) as (extremes & Few & Extreme).
  { clear. induction directions as [| f fs (es & Few & IH)]; [now exists [] |].
    destruct (farthest f first others) as (e & He). exists (e :: es). split; [simpl; auto |].
    intros g [<- | (e' & ? & ?)%IH]; eauto using in_eq, in_cons. }
  enough (length (first :: others) <= length extremes)%nat by lia.
  apply NoDup_incl_length; [easy |]. intros x Hx.
  destruct (Shatters (fun x => holds (In x extremes))) as (h & Hh & E).
  apply holds_true. rewrite <- E by easy. apply Convex; [easy |].
  intros f (e & Chosen & He & Far)%Extreme. exists e. rewrite E, holds_true; auto.
Qed.

Theorem thresholds_have_dimension_1 : dimension_at_most real_thresholds 1.
Proof.
  apply (dimension_by_directions _ [Ropp]). intros h x (z & _ & ->) H.
  destruct (H Ropp (in_eq _ _)) as (e & He & Far). rewrite threshold_true in *. lra.
Qed.

Theorem examples_are_separable_proof : examples_are_separable.
Proof.
  split; [exact (conj thresholds_separable thresholds_have_dimension_1) |].
  split; [split; [exact intervals_separable |] | intros n; split; [apply boxes_separable |]].
  - apply (dimension_by_directions _ [Ropp; fun x => x]). intros h x (a & b & _ & _ & E) H.
    destruct (H Ropp) as (e & He%E & ?), (H (fun x => x)) as (e' & He'%E & ?); simpl; auto.
    apply E. lra.
  - set (up i (x : list R) := nth i x 0). set (down i x := - up i x).
    replace (2 * n)%nat with (length (map up (seq 0 n) ++ map down (seq 0 n)))
      by (rewrite app_length, !map_length, seq_length; lia).
    apply dimension_by_directions. intros h x (a & b & _ & E) H. apply E. intros i Hi.
    assert (In i (seq 0 n)) by (apply in_seq; lia).
    destruct (H (up i)) as (e & He & Up); [auto using in_or_app, in_map |].
    destruct (H (down i)) as (e' & He' & Down); [auto using in_or_app, in_map |].
    pose proof (proj1 (E e) He i Hi). pose proof (proj1 (E e') He' i Hi). unfold down, up in *. lra.
Qed.
