(* Query trees, what they cost, and the greedy rule: sections 2.2 and 3.4 of Jamieson (2018).

   H is a table, V is the list of its rows that are still possible (the lecture's S), and P gives
   each row a weight. The weights need not sum to 1: every mean divides by their sum. *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics.
Import ListNotations.
Local Open Scope R_scope.

(** A search strategy. It stops and names a row, or it asks for the label of point x and goes on
    with one tree if that is negative and another if it is positive. It may ask anything, also
    twice. *)
Inductive tree := Leaf (named : row) | Ask (x : nat) (no yes : tree).

(** The points that T asks, in order, when the target is h. *)
Fixpoint asked (T : tree) (h : row) : list nat :=
  match T with
  | Leaf _ => []
  | Ask x no yes => x :: (if label h x then asked yes h else asked no h)
  end.

(** The row that T names when the target is h. *)
Fixpoint answer (T : tree) (h : row) : row :=
  match T with
  | Leaf named => named
  | Ask x no yes => if label h x then answer yes h else answer no h
  end.

(** The number of labels that T needs for h: the depth of its leaf. *)
Definition depth (T : tree) (h : row) : nat := length (asked T h).

(** The greatest depth of a row of V. *)
Definition worst_depth (T : tree) (V : list row) : nat := list_max (map (depth T) V).

(** Whichever row of V is the target, T names it. *)
Definition identifies (T : tree) (V : list row) : Prop := forall h, In h V -> answer T h = h.

(** V has at least one row, and its rows are distinct, label m points and have positive weights. *)
Definition weighted_table (m : nat) (P : row -> R) (V : list row) : Prop :=
  V <> [] /\ NoDup V /\ forall h, In h V -> length h = m /\ 0 < P h.

(** The mean of g(h) when h is drawn from V with chances in proportion to P. *)
Definition weighted_mean (P : row -> R) (V : list row) (g : row -> R) : R :=
  sum (fun h => P h * g h) V / sum P V.

(** Q(T, P_V), equation 2: the mean depth of T when the target is known to be in V. *)
Definition mean_depth (P : row -> R) (T : tree) (V : list row) : R :=
  weighted_mean P V (fun h => INR (depth T h)).

(** The rows of V that give point x the label b. *)
Definition side (x : nat) (b : bool) (V : list row) : list row :=
  filter (fun h => Bool.eqb (label h x) b) V.

(** The smaller of the weights of the rows that label x positive and of those that do not. *)
Definition lighter_side (P : row -> R) (V : list row) (x : nat) : R :=
  Rmin (sum P (side x true V)) (sum P (side x false V)).

(** T is a tree of generalized binary search on V. It stops exactly when one row is left, and names
    it. Until then it asks a point whose lighter side is heaviest, with ties broken in any way, and
    goes on greedily on each side. *)
Fixpoint greedy (P : row -> R) (T : tree) (V : list row) : Prop :=
  match T with
  | Leaf named => V = [named]
  | Ask x no yes =>
      (2 <= length V)%nat /\
      (forall y, lighter_side P V y <= lighter_side P V x) /\
      greedy P no (side x false V) /\ greedy P yes (side x true V)
  end.

(** The weight that asking x eliminates from V on average: 2 P(V+) P(V-) / P(V). *)
Definition shrinkage (P : row -> R) (V : list row) (x : nat) : R :=
  2 * sum P (side x true V) * sum P (side x false V) / sum P V.

(** P_V: the weights, scaled to sum to 1 on V. *)
Definition restricted (P : row -> R) (V : list row) (h : row) : R := P h / sum P V.

(** CP(P_V): the chance that two independent draws from V are the same row. *)
Definition collision (P : row -> R) (V : list row) : R := sum (fun h => restricted P V h ^ 2) V.

(** The least weight of a row of V. No statement uses it on an empty list. *)
Fixpoint least_weight (P : row -> R) (V : list row) : R :=
  match V with [] => 0 | [h] => P h | h :: rest => Rmin (P h) (least_weight P rest) end.

(** Equal weights: the uniform prior. *)
Definition equal_weights (h : row) : R := 1.

(** A small table for the instances: four rows on three points. *)
Definition four_rows : list row :=
  [[true; true; false]; [false; true; false]; [false; false; true]; [false; false; false]].

(** Weights 3, 1, 1 and 1 for the four rows. *)
Definition four_weights (h : row) : R := if label h 0 then 3 else 1.

(** A tree for the four rows that asks first for the heavy one. *)
Definition heavy_first : tree :=
  Ask 0 (Ask 1 (Ask 2 (Leaf [false; false; false]) (Leaf [false; false; true]))
               (Leaf [false; true; false]))
        (Leaf [true; true; false]).

(** A tree for the four rows that asks two points of each. *)
Definition two_each : tree :=
  Ask 1 (Ask 2 (Leaf [false; false; false]) (Leaf [false; false; true]))
        (Ask 0 (Leaf [false; true; false]) (Leaf [true; true; false])).
