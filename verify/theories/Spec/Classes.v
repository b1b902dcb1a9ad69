(* Concepts on any instance space X, their errors, and the classes of Hanneke (2007). *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Measure.
Import ListNotations.
Local Open Scope R_scope.

(** A set of concepts. A concept gives each point of X a label, with true for positive. *)
Definition concept_class (X : Type) := (X -> bool) -> Prop.

(** er_D(h): the probability of an example (x, y) with h(x) <> y. *)
Definition er {X} (D : space (X * bool)) (h : X -> bool) : R := Pr D (fun z => h (fst z) <> snd z).

(** er_S(h): the share of the sample S on which h is wrong. On an empty sample it is 0. *)
Definition er_on {X} (S : list (X * bool)) (h : X -> bool) : R :=
  sum (fun z => indicator (h (fst z) <> snd z)) S / INR (length S).

(** The noise rate nu: the infimum of the errors. No concept need attain it. *)
Definition noise_rate {X} (C : concept_class X) (D : space (X * bool)) : R := infimum (er D) C.

(** The distribution of the point alone. *)
Definition marginal_of {X} (D : space (X * bool)) : space X := image fst D.

(** Draw a point from M, and label it as the oracle does. *)
Definition labelled_by {X} (oracle : X -> bool) (M : space X) : space (X * bool) :=
  image (fun x => (x, oracle x)) M.

(** D is a probability space of labelled examples, on which the label and every concept of C are
    measurable. *)
Definition measurable_class {X} (C : concept_class X) (D : space (X * bool)) : Prop :=
  is_probability_space D /\ measurable D (fun z => snd z = true)
  /\ forall h, C h -> measurable D (fun z => h (fst z) = true).

(** C gives no d + 1 distinct points every possible labelling: its VC dimension is at most d. *)
Definition dimension_at_most {X} (C : concept_class X) (d : nat) : Prop :=
  forall points, NoDup points -> length points = S d ->
  ~ forall wanted : X -> bool, exists h, C h /\ forall x, In x points -> h x = wanted x.

(** At each point, the concepts g(0), g(1), ... agree with h from some index on. *)
Definition converges_to {X} (g : nat -> X -> bool) (h : X -> bool) : Prop :=
  forall x, exists N, forall n, (N <= n)%nat -> g n x = h x.

(** C is pointwise separable: it has members c(0), c(1), ..., which may repeat, such that each of
    its concepts is the limit of some sequence of them. So C is not empty. *)
Definition separable {X} (C : concept_class X) : Prop :=
  exists c : nat -> X -> bool, (forall k, C (c k)) /\
  forall h, C h -> exists k : nat -> nat, converges_to (fun n => c (k n)) h.

(* ---- The paper's examples ---- *)

(** The threshold at z, which is positive from z on. *)
Definition threshold_at (z x : R) : bool := if Rle_dec z x then true else false.

(** The thresholds at all real z in [0, 1]. *)
Definition real_thresholds : concept_class R :=
  fun h => exists z, 0 <= z <= 1 /\ h = threshold_at z.

(** The closed intervals [a, b] inside [0, 1]. *)
Definition real_intervals : concept_class R :=
  fun h => exists a b, 0 <= a <= b /\ b <= 1 /\ forall x, h x = true <-> a <= x <= b.

(** The closed axis-aligned boxes inside the unit cube of dimension n. A point is the list of its
    coordinates. *)
Definition real_boxes (n : nat) : concept_class (list R) :=
  fun h => exists a b : nat -> R, (forall i, (i < n)%nat -> 0 <= a i <= b i /\ b i <= 1) /\
  forall x, h x = true <-> forall i, (i < n)%nat -> a i <= nth i x 0 <= b i.

(** Thresholds, intervals and boxes are separable, and their VC dimensions are at most 1, 2 and
    2n. So the general theorems cover them, under any distribution on the Borel sets. *)
Definition examples_are_separable : Prop :=
  (separable real_thresholds /\ dimension_at_most real_thresholds 1)
  /\ (separable real_intervals /\ dimension_at_most real_intervals 2)
  /\ forall n, separable (real_boxes n) /\ dimension_at_most (real_boxes n) (2 * n).

(** The distribution on the real line with mass 1/2^n at the point 1/n, for n = 1, 2, 3, ... *)
Definition harmonic : space R :=
  {| measurable _ := True;
     Pr A := supremum (fun N => sum (fun n => / 2 ^ n * indicator (A (/ INR n))) (seq 1 N))
                      (fun _ => True) |}.

(** Those points with labels that no threshold fits: 1, 1/2 and 1/4 are the positive ones. *)
Definition noisy_harmonic : space (R * bool) :=
  labelled_by (fun x => if decide (1 / 2 <= x \/ x = 1 / 4) then true else false) harmonic.
