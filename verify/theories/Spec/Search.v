(* Generalized binary search is correct and nearly optimal: section 3.4 of Jamieson (2018). *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Trees.
Import ListNotations.
Local Open Scope R_scope.

(** What step 3 of Algorithm 1 minimises: the size of the sum of P(h) h(x), with labels 1 and -1. *)
Definition imbalance (P : row -> R) (V : list row) (x : nat) : R :=
  Rabs (sum (fun h => P h * (if label h x then 1 else -1)) V).

(** Every table has a greedy tree. Each greedy tree identifies the rows, asks only the table's
    points, and asks none twice on a path. Algorithm 1 ranks the points as the greedy rule does. *)
Definition gbs_correct : Prop :=
  forall m P V, weighted_table m P V ->
  (exists T, greedy P T V) /\
  (forall T, greedy P T V ->
     identifies T V /\
     forall h, In h V -> NoDup (asked T h) /\ forall x, In x (asked T h) -> (x < m)%nat) /\
  (forall x y, imbalance P V x <= imbalance P V y <-> lighter_side P V y <= lighter_side P V x).

(** The four rows are a table. One of its two trees is greedy, and the other is not. *)
Definition gbs_correct_instance : Prop :=
  weighted_table 3 four_weights four_rows /\
  greedy four_weights heavy_first four_rows /\ ~ greedy four_weights two_each four_rows.

(** False: a greedy tree exists even if the rows need not be distinct. *)
Definition gbs_correct_control : Prop :=
  forall m P V, V <> [] -> (forall h, In h V -> length h = m /\ 0 < P h) -> exists T, greedy P T V.

(** The weight of the rows of V that the label of x rules out, on average over the targets in V. *)
Definition mean_eliminated (P : row -> R) (V : list row) (x : nat) : R :=
  weighted_mean P V (fun h => sum P (side x (negb (label h x)) V)).

(** V is a set of one or more rows of the table H. *)
Definition subtable (m : nat) (P : row -> R) (H V : list row) : Prop :=
  weighted_table m P H /\ V <> [] /\ NoDup V /\ incl V H.

(** Section 3.4.2: a query eliminates its shrinkage on average, and no more from V than from H. *)
Definition gbs_shrinkage : Prop :=
  forall m P H V x, subtable m P H V ->
  mean_eliminated P V x = shrinkage P V x /\ shrinkage P V x <= shrinkage P H x.

(** Point 2 shrinks the four rows by 5/3, and the last two of them by 1. *)
Definition gbs_shrinkage_instance : Prop :=
  let V := side 1 false four_rows in
  subtable 3 four_weights four_rows V /\
  shrinkage four_weights four_rows 2 = 5 / 3 /\ shrinkage four_weights V 2 = 1.

(** False: the same for shrinkage as a share of the weight that is left. *)
Definition gbs_shrinkage_control : Prop :=
  forall m P H V x, subtable m P H V -> shrinkage P V x / sum P V <= shrinkage P H x / sum P H.

(** No query shrinks the table H by more than Delta > 0, and T identifies a set V of its rows. *)
Definition lemma_1_setting (m : nat) (P : row -> R) (H V : list row) (Delta : R) (T : tree) :=
  weighted_table m P H /\ 0 < Delta /\ (forall x, (x < m)%nat -> shrinkage P H x <= Delta) /\
  V <> [] /\ NoDup V /\ incl V H /\ identifies T V.

(** Lemma 1: then Q(T, P_V) is at least P(V) (1 - CP(P_V)) / Delta. *)
Definition gbs_lemma_1 : Prop :=
  forall m P H V Delta T, lemma_1_setting m P H V Delta T ->
  mean_depth P T V >= sum P V * (1 - collision P V) / Delta.

(** No query shrinks the four rows by more than 3. *)
Definition gbs_lemma_1_instance : Prop :=
  lemma_1_setting 3 four_weights four_rows four_rows 3 two_each.

(** False: the same without the collision probability. *)
Definition gbs_lemma_1_control : Prop :=
  forall m P H V Delta T, lemma_1_setting m P H V Delta T -> mean_depth P T V >= sum P V / Delta.

(** If T identifies two rows or more, then its mean depth Q is positive, and some query shrinks
    (V, P_V) by at least c (1 - CP(P_V)) / Q. *)
Definition some_query_shrinks (c : R) : Prop :=
  forall m P V T, weighted_table m P V -> (2 <= length V)%nat -> identifies T V ->
  0 < mean_depth P T V /\
  exists x, (x < m)%nat /\
    shrinkage (restricted P V) V x >= c * (1 - collision P V) / mean_depth P T V.

(** Corollary 1, where c is 1. On one row it would divide 0 by 0. *)
Definition gbs_corollary_1 : Prop := some_query_shrinks 1.

(** The four rows, and a tree that identifies them. *)
Definition gbs_corollary_1_instance : Prop :=
  weighted_table 3 four_weights four_rows /\ (2 <= length four_rows)%nat /\
  identifies two_each four_rows.

(** False: the same with c = 1.01. *)
Definition gbs_corollary_1_control : Prop := some_query_shrinks (101 / 100).

(** The mean depth of every greedy tree is at most c ln(P(V) / min P) times that of any tree that
    identifies V. This covers each subtree of a greedy tree, which is greedy on the rows that reach
    it, while the rival may be a tree for the whole table. *)
Definition greedy_within (c : R) : Prop :=
  forall m P V T rival, weighted_table m P V -> greedy P T V -> identifies rival V ->
  mean_depth P T V <= c * mean_depth P rival V * ln (sum P V / least_weight P V).

(** Lemma 2, where c is 4. *)
Definition gbs_lemma_2 : Prop := greedy_within 4.

(** The four rows, a greedy tree and a rival. *)
Definition gbs_lemma_2_instance : Prop :=
  weighted_table 3 four_weights four_rows /\
  greedy four_weights heavy_first four_rows /\ identifies two_each four_rows.

(** False: the same with c = 1. *)
Definition gbs_lemma_2_control : Prop := greedy_within 1.

(** A sharper bound: log2(1/p_min) in place of Lemma 2's 4 ln(1/p_min). With equal weights that is
    the log2 of the number of rows, which section 3.4 promises. *)
Definition gbs_log_bound : Prop :=
  greedy_within (1 / ln 2) /\
  forall m V T rival,
  weighted_table m equal_weights V -> greedy equal_weights T V -> identifies rival V ->
  mean_depth equal_weights T V <= ln (INR (length V)) / ln 2 * mean_depth equal_weights rival V.

(** Two rows of equal weight attain it: their greedy tree has depth 1, and the factor is 1. *)
Definition gbs_log_bound_instance : Prop :=
  let V := [[true]; [false]] in let T := Ask 0 (Leaf [false]) (Leaf [true]) in
  weighted_table 1 equal_weights V /\ greedy equal_weights T V /\ identifies T V /\
  mean_depth equal_weights T V = 1 /\
  ln (sum equal_weights V / least_weight equal_weights V) / ln 2 = 1.

(** False: the same with 0.99 log2(1/p_min). *)
Definition gbs_log_bound_control : Prop := greedy_within (99 / 100 / ln 2).
