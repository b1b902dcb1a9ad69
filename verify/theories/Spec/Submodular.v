(* Adaptive submodularity, and EC²: section 4.2 of Jamieson (2018). Tests have two outcomes. *)

From Coq Require Import List Reals Bool.
From Labelproof Require Import Spec.Basics Spec.Trees.
Import ListNotations.
Local Open Scope R_scope.

(** An objective f(A, h): the reward for asking the points A when the target is h. *)
Definition objective := list nat -> row -> R.

(** The rows of H that give the points A the labels that h gives them. The labels that can be seen
    at A are those of some row h of H, so the pair of A and h stands for the lecture's x_A. *)
Fixpoint consistent (H : list row) (A : list nat) (h : row) : list row :=
  match A with [] => H | x :: rest => side x (label h x) (consistent H rest h) end.

(** Equation 4: the expected gain from asking q, when the points A have left the rows V. *)
Definition gain (P : row -> R) (f : objective) (A : list nat) (V : list row) (q : nat) : R :=
  weighted_mean P V (fun h => f (q :: A) h - f A h).

(** Each of A is one of the m points. *)
Definition among (m : nat) (A : list nat) : Prop := forall x, In x A -> (x < m)%nat.

(** Seeing more labels never raises the expected gain of a new point. *)
Definition adaptive_submodular (m : nat) (P : row -> R) (H : list row) (f : objective) : Prop :=
  forall h A B q, In h H -> among m (q :: B) -> incl A B -> ~ In q B ->
  gain P f B (consistent H B h) q <= gain P f A (consistent H A h) q.

(** No expected gain is negative. *)
Definition adaptive_monotone (m : nat) (P : row -> R) (H : list row) (f : objective) : Prop :=
  forall h A q, In h H -> among m (q :: A) -> ~ In q A -> 0 <= gain P f A (consistent H A h) q.

(** No label that a new point can have lowers the expected reward. *)
Definition strongly_monotone (m : nat) (P : row -> R) (H : list row) (f : objective) : Prop :=
  forall h A q, In h H -> among m (q :: A) -> ~ In q A ->
  weighted_mean P (consistent H A h) (f A) <=
  weighted_mean P (consistent H (q :: A) h) (f (q :: A)).

(** For the controls: adaptive submodularity without the condition that B includes A. *)
Definition gains_ignore_labels (m : nat) (P : row -> R) (H : list row) (f : objective) : Prop :=
  forall h A B q, In h H -> among m (q :: B) -> ~ In q B ->
  gain P f B (consistent H B h) q <= gain P f A (consistent H A h) q.

(** When the target is h, some point of A shows that g is not the target. *)
Definition ruled_out (A : list nat) (h g : row) : bool :=
  existsb (fun x => xorb (label g x) (label h x)) A.

(** The objective of generalized binary search: the weight of the rows that are ruled out. *)
Definition eliminated_weight (P : row -> R) (H : list row) : objective :=
  fun A h => sum (fun g => if ruled_out A h g then P g else 0) H.

(** Section 4.2.3: on every table that objective is adaptive submodular and strongly adaptive
    monotone, and its gain is the shrinkage. *)
Definition submodular_gbs : Prop :=
  forall m P H, weighted_table m P H -> let f := eliminated_weight P H in
  adaptive_submodular m P H f /\ strongly_monotone m P H f /\
  forall h A q, In h H -> gain P f A (consistent H A h) q = shrinkage P (consistent H A h) q.

(** On the four rows, the gain of point 1 falls from 8/3 to 4/3 once point 0 is seen negative. *)
Definition submodular_gbs_instance : Prop :=
  let f := eliminated_weight four_weights four_rows in
  weighted_table 3 four_weights four_rows /\ gain four_weights f [] four_rows 1 = 8 / 3 /\
  gain four_weights f [0%nat] (side 0 false four_rows) 1 = 4 / 3.

(** False: the same without the condition that B includes A. *)
Definition submodular_gbs_control : Prop :=
  forall m P H, weighted_table m P H -> gains_ignore_labels m P H (eliminated_weight P H).

(** The objective of EC²: the weight of the edges that are cut. An edge joins two rows of different
    classes, weighs the product of their weights, and is cut once either is ruled out. The sums meet
    each edge twice. This is equation 6, with its union over the points asked, not over the pool. *)
Definition cut_weight (P : row -> R) (class : row -> nat) (H : list row) : objective :=
  fun A h =>
  sum (fun g => sum (fun g' =>
    if negb (class g =? class g') && (ruled_out A h g || ruled_out A h g') then P g * P g' else 0)
  H) H / 2.

(** Section 4.2.5: on every table, with any number of classes, that objective is adaptive submodular
    and strongly adaptive monotone. *)
Definition ec2_submodular : Prop :=
  forall m P class H, weighted_table m P H ->
  adaptive_submodular m P H (cut_weight P class H) /\
  strongly_monotone m P H (cut_weight P class H).

(** Three classes for the four rows: the first, the second, and the last two together. *)
Definition three_classes (h : row) : nat := if label h 0 then 0 else if label h 1 then 1 else 2.

(** With these classes, the gain of point 1 falls from 9 to 2 once point 0 is seen negative. *)
Definition ec2_submodular_instance : Prop :=
  let f := cut_weight four_weights three_classes four_rows in
  weighted_table 3 four_weights four_rows /\ gain four_weights f [] four_rows 1 = 9 /\
  gain four_weights f [0%nat] (side 0 false four_rows) 1 = 2.

(** False: the same without the condition that B includes A. *)
Definition ec2_submodular_control : Prop :=
  forall m P class H, weighted_table m P H -> gains_ignore_labels m P H (cut_weight P class H).

(** The points A have left the rows V, and T now makes k queries by equation 5 with unit costs: each
    has the greatest expected gain, with ties broken in any way. What its leaves name plays no part,
    and nothing is asked of a branch that no row takes. *)
Fixpoint greedy_for (m : nat) (P : row -> R) (f : objective)
    (k : nat) (T : tree) (A : list nat) (V : list row) : Prop :=
  V <> [] ->
  match k, T with
  | O, Leaf _ => True
  | S k', Ask x no yes =>
      (x < m)%nat /\ (forall y, (y < m)%nat -> gain P f A V y <= gain P f A V x) /\
      greedy_for m P f k' no (x :: A) (side x false V) /\
      greedy_for m P f k' yes (x :: A) (side x true V)
  | _, _ => False
  end.

(** The expected reward of the policy T. *)
Definition expected_reward (P : row -> R) (H : list row) (f : objective) (T : tree) : R :=
  weighted_mean P H (fun h => f (asked T h) h).

(** On a table with at least one point, f is not negative, depends on A only as a set, and is
    adaptive monotone and adaptive submodular. *)
Definition diminishing_returns (m : nat) (P : row -> R) (H : list row) (f : objective) : Prop :=
  weighted_table m P H /\ (1 <= m)%nat /\
  (forall A h, In h H -> among m A -> 0 <= f A h) /\
  (forall A B h, In h H -> among m A -> incl A B -> incl B A -> f A h = f B h) /\
  adaptive_monotone m P H f /\ adaptive_submodular m P H f.

(** On every row, T asks at most k of the m points. *)
Definition within_budget (m k : nat) (T : tree) (H : list row) : Prop :=
  forall h, In h H -> (depth T h <= k)%nat /\ among m (asked T h).

(** For such an f there is a greedy policy of k queries, and each one earns in expectation at least
    this share of what any policy of k queries earns. *)
Definition greedy_earns (share : R) : Prop :=
  forall m P H f k, diminishing_returns m P H f ->
  (exists T, greedy_for m P f k T [] H) /\
  forall T rival, greedy_for m P f k T [] H -> within_budget m k rival H ->
  expected_reward P H f T >= share * expected_reward P H f rival.

(** The guarantee of section 4.2.2, after Golovin and Krause: the share is 1 - 1/e. *)
Definition submodular_greedy : Prop := greedy_earns (1 - 1 / exp 1).

(** The weight eliminated from the four rows is such an f, and there two greedy queries earn less
    than the best two. *)
Definition submodular_greedy_instance : Prop :=
  let f := eliminated_weight four_weights four_rows in
  diminishing_returns 3 four_weights four_rows f /\ within_budget 3 2 two_each four_rows /\
  exists T, greedy_for 3 four_weights f 2 T [] four_rows /\
  expected_reward four_weights four_rows f T < expected_reward four_weights four_rows f two_each.

(** False: the same with a share of 0.95. *)
Definition submodular_greedy_control : Prop := greedy_earns (95 / 100).

(** Whichever row of V is the target, T names a row of its class. *)
Definition classifies (class : row -> nat) (T : tree) (V : list row) : Prop :=
  forall h, In h V -> class (answer T h) = class h.

(** The mean cost of T, when asking x costs c(x). *)
Definition mean_cost (P : row -> R) (c : nat -> R) (T : tree) (V : list row) : R :=
  weighted_mean P V (fun h => sum c (asked T h)).

(** T is a tree of generalized binary search with costs. It stops exactly when one row is left, and
    names it. Until then it follows equation 5: it asks a point with the greatest shrinkage per
    cost, with ties broken in any way. *)
Fixpoint greedy_per_cost (P : row -> R) (c : nat -> R) (T : tree) (V : list row) : Prop :=
  match T with
  | Leaf named => V = [named]
  | Ask x no yes =>
      (2 <= length V)%nat /\ (forall y, shrinkage P V y / c y <= shrinkage P V x / c x) /\
      greedy_per_cost P c no (side x false V) /\ greedy_per_cost P c yes (side x true V)
  end.

(** With positive costs, every table has such a tree. Each one finds the target, at a mean cost of
    at most factor * (ln(1/p_min) + 1) times that of any tree that does. *)
Definition gbs_cost_within (factor : R) : Prop :=
  forall m P c H, weighted_table m P H -> (forall x, 0 < c x) ->
  (exists T, greedy_per_cost P c T H) /\
  forall T, greedy_per_cost P c T H -> identifies T H /\
  forall rival, identifies rival H ->
  mean_cost P c T H <= factor * (ln (sum P H / least_weight P H) + 1) * mean_cost P c rival H.

(** The cost bound of section 4.2.3, as printed: the factor is 1. When every point costs 1, its
    trees are exactly those of Algorithm 1. *)
Definition submodular_gbs_bound : Prop :=
  gbs_cost_within 1 /\
  forall m P H T, weighted_table m P H -> (greedy P T H <-> greedy_per_cost P (fun _ => 1) T H).

(** The four rows, with costs 1, 2 and 3, a greedy tree and a rival. *)
Definition submodular_gbs_bound_instance : Prop :=
  let c x := INR x + 1 in
  weighted_table 3 four_weights four_rows /\ (forall x, 0 < c x) /\ identifies two_each four_rows /\
  exists T, greedy_per_cost four_weights c T four_rows.

(** False: the same with the factor 1/2. *)
Definition submodular_gbs_bound_control : Prop := gbs_cost_within (1 / 2).

(** The points A have left the rows V of H, and T goes on as EC² does. It stops exactly when one
    class is left, and names one of the rows left. Until then it follows equation 5: it asks a point
    with the greatest expected cut per cost, with ties broken in any way. *)
Fixpoint ec2_greedy (P : row -> R) (class : row -> nat) (c : nat -> R) (H : list row)
    (T : tree) (A : list nat) (V : list row) : Prop :=
  match T with
  | Leaf named => In named V /\ forall h, In h V -> class h = class named
  | Ask x no yes =>
      let score y := gain P (cut_weight P class H) A V y / c y in
      (exists g h, In g V /\ In h V /\ class g <> class h) /\ (forall y, score y <= score x) /\
      ec2_greedy P class c H no (x :: A) (side x false V) /\
      ec2_greedy P class c H yes (x :: A) (side x true V)
  end.

(** With positive costs, every table has a tree of EC². Each one finds the target's class, at a
    mean cost of at most factor * (2 ln(1/p_min) + 1) times that of any tree that does. Here p_min
    is the least chance of a row, not of a class. *)
Definition ec2_within (factor : R) : Prop :=
  forall m P class c H, weighted_table m P H -> (forall x, 0 < c x) ->
  (exists T, ec2_greedy P class c H T [] H) /\
  forall T, ec2_greedy P class c H T [] H -> classifies class T H /\
  forall rival, classifies class rival H ->
  mean_cost P c T H <= factor * (2 * ln (sum P H / least_weight P H) + 1) * mean_cost P c rival H.

(** The cost bound of section 4.2.5, as printed: the factor is 1. *)
Definition ec2_label_bound : Prop := ec2_within 1.

(** The four rows in three classes, with costs 1, 2 and 3, a tree of EC² and a rival. *)
Definition ec2_label_bound_instance : Prop :=
  let c x := INR x + 1 in
  weighted_table 3 four_weights four_rows /\ (forall x, 0 < c x) /\
  classifies three_classes two_each four_rows /\
  exists T, ec2_greedy four_weights three_classes c four_rows T [] four_rows.

(** False: the same with the factor 1/3. *)
Definition ec2_label_bound_control : Prop := ec2_within (1 / 3).
