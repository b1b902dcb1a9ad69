(* Theorem 1 of Jamieson (2018), after Cao and Krishnamurthy: how many labels the bandits of
   Spec/Bandit.v buy. The count is the printed one, but with each H1 raised to at least 1. *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Bandit.
Import ListNotations.
Local Open Scope R_scope.

(** The policy best is in H, and every other policy of H has a smaller value. Otherwise the count
    would be infinite. *)
Definition only_best (H : list row) (m : nat) (eta : nat -> R) (best : row) : Prop :=
  In best H /\ forall g, In g H -> g <> best -> policy_value m eta g < policy_value m eta best.

(** How hard g is to tell from the best policy: the number of points on which they differ, over the
    square of their difference in value. *)
Definition hardness (m : nat) (eta : nat -> R) (best g : row) : R :=
  INR (differences m g best) / (policy_value m eta best - policy_value m eta g) ^ 2.

(** The greatest f(g) among the policies g of H that differ from best at the point x, or the floor
    if that is greater or there is no such policy. *)
Definition greatest_at (H : list row) (best : row) (x : nat) (floor : R) (f : row -> R) : R :=
  fold_right Rmax floor (map f (filter (fun g => xorb (label g x) (label best x)) H)).

(** 64 times the sum over the points of H1 (2 ln(64 H1) + ln(m pi^2 / delta)) + H2. At each point H1
    is the greatest hardness, raised to the floor, and H2 the greatest hardness times D(g, best). *)
Definition label_count (floor : R) (H : list row) (m : nat) (eta : nat -> R) (delta : R)
    (best : row) : R :=
  64 * sum (fun x =>
    let H1 := greatest_at H best x floor (hardness m eta best) in
    let H2 := greatest_at H best x 0 (fun g => hardness m eta best g * log_ball H m g best) in
    H1 * (2 * ln (64 * H1) + ln (INR m * PI ^ 2 / delta)) + H2) (seq 0 m).

(** For each n >= 1, the policies are compared in some round from n to 2n. The lecture compares them
    in every round. *)
Definition compares_often (schedule : nat -> bool) : Prop :=
  forall n, (1 <= n)%nat -> exists t, (n <= t <= 2 * n)%nat /\ schedule t = true.

(** For every class, every epsilon and every horizon t, with probability at least 1 - delta all of
    these hold: the best policy survives; the answer, if there is one, is within epsilon of it; and
    the labels bought are at most the count. The count depends on neither epsilon nor t. *)
Definition within_count (floor : R) (variant : list row -> nat -> (nat -> R) -> R -> bandit_rule)
    : Prop :=
  forall H m eta epsilon delta best schedule t,
  bandit_setting H m eta epsilon delta -> only_best H m eta best -> compares_often schedule ->
  prob (bandit_run (variant H m eta delta) H m epsilon schedule t)
       (fun s => In best (policies_left s)
                 /\ (forall h, policy_chosen s = Some h -> near_best H m eta epsilon h)
                 /\ INR (length (labels_bought s)) <= label_count floor H m eta delta best)
  >= 1 - delta.

(** Both variants keep within the count, with each H1 at least 1. *)
Definition bandit_label_bound : Prop := within_count 1 algorithm_3 /\ within_count 1 round_robin.

(** Two policies that differ on one of four noisy points meet the hypotheses, with a comparison in
    every round. H1 is 25 at that point, and 1 at the next. *)
Definition bandit_label_bound_instance : Prop :=
  let best := [true; false; false; false] in
  let H := [best; [false; false; false; false]] in
  let eta _ := 3 / 5 in
  bandit_setting H 4 eta (1 / 100) (1 / 20) /\ only_best H 4 eta best
  /\ compares_often (fun _ => true)
  /\ greatest_at H best 0 1 (hardness 4 eta best) = 25
  /\ greatest_at H best 1 1 (hardness 4 eta best) = 1.

(** False: the same for Algorithm 3 with the count as printed, in which H1 is not raised. *)
Definition bandit_label_bound_control : Prop := within_count 0 algorithm_3.
