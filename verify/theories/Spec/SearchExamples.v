(* Tables on which search is easy or hard: sections 3.1 to 3.4.1 of Jamieson (2018). The lecture
   says only that the tables of Propositions 2 to 4 exist; the constructions are ours. *)

From Coq Require Import List Reals Bool.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Trees.
Import ListNotations.
Local Open Scope R_scope.

(** The row that gives each of the points 0, ..., m-1 the label that the rule says. *)
Definition row_by (m : nat) (rule : nat -> bool) : row := map rule (seq 0 m).

(** The m+1 thresholds on m points: for t = 0, ..., m, the row that is positive from point t on. *)
Definition threshold_rows (m : nat) : list row :=
  map (fun t => row_by m (fun x => t <=? x)) (seq 0 (m + 1)).

(** The thresholds are a table, and under equal weights the worst depth of each greedy tree is
    log2(m+1), rounded up. *)
Definition gbs_thresholds : Prop :=
  forall m, weighted_table m equal_weights (threshold_rows m) /\
  forall T, greedy equal_weights T (threshold_rows m) ->
  worst_depth T (threshold_rows m) = Nat.log2_up (m + 1).

(** There is a greedy tree on the thresholds of four points, and its worst depth is 3. *)
Definition gbs_thresholds_instance : Prop :=
  exists T, greedy equal_weights T (threshold_rows 4) /\ worst_depth T (threshold_rows 4) = 3%nat.

(** False: the same, rounded down. *)
Definition gbs_thresholds_control : Prop :=
  forall m T, greedy equal_weights T (threshold_rows m) ->
  worst_depth T (threshold_rows m) = Nat.log2 (m + 1).

(** The row that is negative on all m points. *)
Definition all_negative (m : nat) : row := row_by m (fun _ => false).

(** The labellings L0, ..., Lm of m points: no point is positive, or just one is. *)
Definition lone_positives (m : nat) : list row :=
  all_negative m :: map (fun i => row_by m (fun x => x =? i)) (seq 0 m).

(** The m points with coordinates (u x, v x) are distinct. *)
Definition distinct_in_plane (m : nat) (u v : nat -> R) : Prop :=
  forall x y, (x < m)%nat -> (y < m)%nat -> u x = u y -> v x = v y -> x = y.

(** Of these points, some half-plane holds exactly those that h labels positive. *)
Definition by_half_plane (m : nat) (u v : nat -> R) (h : row) : Prop :=
  exists a b c, (a <> 0 \/ b <> 0) /\
  forall x, (x < m)%nat -> (label h x = true <-> a * u x + b * v x > c).

(** Half-planes give these points all of L0, ..., Lm, which are m+1 distinct rows. A tree that
    identifies them asks all m points when the target is L0. *)
Definition needs_every_label (m : nat) (u v : nat -> R) : Prop :=
  NoDup (lone_positives m) /\ length (lone_positives m) = (m + 1)%nat /\
  (forall h, In h (lone_positives m) -> by_half_plane m u v h) /\
  forall T, identifies T (lone_positives m) ->
  forall x, (x < m)%nat -> In x (asked T (all_negative m)).

(** Proposition 1: that is so for any m distinct points of the unit circle. *)
Definition halfspace_worst_case : Prop :=
  forall m u v, distinct_in_plane m u v -> (forall x, (x < m)%nat -> u x ^ 2 + v x ^ 2 = 1) ->
  needs_every_label m u v.

(** The circle has three distinct points, and some tree identifies their four labellings. *)
Definition halfspace_worst_case_instance : Prop :=
  exists u v T, distinct_in_plane 3 u v /\ (forall x, (x < 3)%nat -> u x ^ 2 + v x ^ 2 = 1) /\
  identifies T (lone_positives 3).

(** False: the same for points of the unit disc. *)
Definition halfspace_worst_case_control : Prop :=
  forall m u v, distinct_in_plane m u v -> (forall x, (x < m)%nat -> u x ^ 2 + v x ^ 2 <= 1) ->
  needs_every_label m u v.

(** H lists, once each, the rows on m points that have exactly d positive labels. *)
Definition all_subsets (m d : nat) (H : list row) : Prop :=
  NoDup H /\ forall h, In h H <-> length h = m /\ count_occ bool_dec h true = d.

(** For d >= 2 and m >= 2d, the d-subsets of m points are a table of VC dimension d on which, under
    equal weights, every tree that identifies them has a mean depth of at least c m. *)
Definition subsets_cost (c : R) : Prop :=
  forall d m, (2 <= d)%nat -> (2 * d <= m)%nat ->
  exists H, all_subsets m d H /\ weighted_table m equal_weights H /\ has_vc_dimension H d /\
  forall T, identifies T H -> mean_depth equal_weights T H >= c * INR m.

(** Proposition 2, where c is 1/8. *)
Definition gbs_proposition_2 : Prop := subsets_cost (1 / 8).

(** Some tree identifies the six pairs of four points, at a mean depth of 8/3. *)
Definition gbs_proposition_2_instance : Prop :=
  exists H T, all_subsets 4 2 H /\ identifies T H /\ mean_depth equal_weights T H = 8 / 3.

(** False: the same with c = 3/4. *)
Definition gbs_proposition_2_control : Prop := subsets_cost (3 / 4).

(** The logarithm to base 2. Below it is taken only of numbers that are at least 4. *)
Definition binary_log (x : R) : R := ln x / ln 2.

(** For every n >= 16, with L = log2 n, there is a table of n rows on which, under equal weights,
    some tree has a mean depth of at most 3 L, and every greedy tree has a mean depth of at least
    c L^2 / log2 L. *)
Definition greedy_gap (c : R) : Prop :=
  forall n, (16 <= n)%nat -> let L := binary_log (INR n) in
  exists m H, weighted_table m equal_weights H /\ length H = n /\
  (exists T, identifies T H /\ mean_depth equal_weights T H <= 3 * L) /\
  (forall T, greedy equal_weights T H -> mean_depth equal_weights T H >= c * L ^ 2 / binary_log L).

(** Proposition 3, with explicit constants: its q_n is 3 log2 n, and c is 1/40. *)
Definition gbs_proposition_3 : Prop := greedy_gap (1 / 40).

(** The gap is real: under equal weights, some greedy tree is over twice as deep as a rival. *)
Definition gbs_proposition_3_instance : Prop :=
  exists m H T rival, weighted_table m equal_weights H /\
  greedy equal_weights T H /\ identifies rival H /\
  mean_depth equal_weights T H > 2 * mean_depth equal_weights rival H.

(** False: the same with c = 2. *)
Definition gbs_proposition_3_control : Prop := greedy_gap 2.

(** A row of family B, on n+2 points: the first or the second member of pair i, for i < n. Point 0
    is positive on the first members, point 1 on the second, and point i+2 on pair i. The last
    point, that of pair n-1, is positive on pair 0 too. *)
Definition pair_member (n : nat) (first : bool) (i : nat) : row :=
  row_by (n + 2) (fun x =>
    match x with
    | 0 => first
    | 1 => negb first
    | S (S j) => (j =? i) || ((i =? 0) && (j =? n - 1))
    end)%nat.

(** Family B: the row that is negative everywhere, and n pairs. *)
Definition family_b (n : nat) : list row :=
  all_negative (n + 2) ::
  flat_map (fun i => [pair_member n true i; pair_member n false i]) (seq 0 n).

(** For n >= 2, family B has 2n+1 rows and a prior with these properties. (a) It ranges from 1/2
    down to 1/2^(n+1). (b) Some tree has a mean depth below the given one. (c) Every greedy tree has
    a mean depth of at least n/2. *)
Definition greedy_is_misled (best : R) : Prop :=
  forall n, (2 <= n)%nat -> let H := family_b n in
  exists P, weighted_table (n + 2) P H /\ length H = (2 * n + 1)%nat /\ sum P H = 1 /\
  (forall h, In h H -> 1 / 2 ^ (n + 1) <= P h <= 1 / 2) /\
  P (all_negative (n + 2)) = 1 / 2 /\ P (pair_member n true 0) = 1 / 2 ^ (n + 1) /\
  (exists T, identifies T H /\ mean_depth P T H < best) /\
  (forall T, greedy P T H -> mean_depth P T H >= INR n / 2).

(** Proposition 4, where the mean depth in (b) is below 3. *)
Definition gbs_proposition_4 : Prop := greedy_is_misled 3.

(** For n = 8, family B has a greedy tree under a prior for which some other tree is better by more
    than one query. *)
Definition gbs_proposition_4_instance : Prop :=
  exists P T rival, weighted_table 10 P (family_b 8) /\
  greedy P T (family_b 8) /\ identifies rival (family_b 8) /\
  mean_depth P rival (family_b 8) + 1 < mean_depth P T (family_b 8).

(** False: the same with a mean depth below 3/2. *)
Definition gbs_proposition_4_control : Prop := greedy_is_misled (3 / 2).
