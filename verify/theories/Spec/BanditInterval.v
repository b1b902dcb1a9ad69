(* The confidence interval of section 5 of Jamieson (2018), for one pair of policies and one time.
   A policy is a row, and each of the m points is an arm. *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Inequalities Spec.Risk.
Import ListNotations.
Local Open Scope R_scope.

(** Pull arm i t times, independently. The outcome is i, with the mean of those rewards. *)
Definition arm_average (arm : nat -> distribution R) (t i : nat) : distribution (nat * R) :=
  bind (iid (arm i) t) (fun rewards => ret (i, sum (fun y => y) rewards / INR t)).

(** The same for each of the m arms, independently. *)
Definition arm_averages (arm : nat -> distribution R) (m t : nat) : distribution (list (nat * R)) :=
  independent (map (arm_average arm t) (seq 0 m)).

(** The estimated value of a policy: the sum of the averages of the arms that it holds. *)
Definition summed_averages (averages : list (nat * R)) (h : row) : R :=
  sum snd (filter (fun entry => label h (fst entry)) averages).

(** By how much the estimated lead of g over h exceeds its true lead. *)
Definition lead_error (arm : nat -> distribution R) (m : nat) (g h : row)
    (averages : list (nat * R)) : R :=
  let mu i := mean_of (arm i) in
  (summed_averages averages g - summed_averages averages h)
  - (summed_means m mu g - summed_means m mu h).

(** Every reward lies in [-1, 1], as the lecture's labels do. Each arm is pulled t >= 1 times, and
    the policies g and h differ on k >= 1 arms. *)
Definition interval_setting (arm : nat -> distribution R) (m t : nat) (g h : row) (k : nat)
    : Prop :=
  (forall i, (i < m)%nat ->
     is_distribution (arm i) /\ forall y, possible (arm i) y -> -1 <= y <= 1)
  /\ (1 <= t)%nat /\ (1 <= k)%nat
  /\ k = length (filter (fun i => xorb (label g i) (label h i)) (seq 0 m)).

(** With probability at least 1 - delta, that error is at most sqrt(c k ln(2/delta) / t) in size. *)
Definition interval_with (c : R) : Prop :=
  forall arm m t g h k delta, interval_setting arm m t g h k -> 0 < delta < 1 ->
  prob (arm_averages arm m t) (fun averages =>
    Rabs (lead_error arm m g h averages) <= sqrt (c * INR k * ln (2 / delta) / INR t))
  >= 1 - delta.

(** The lecture's two displays. The error is above epsilon with chance at most
    exp(-t epsilon^2 / 2k), and so the interval holds with c = 2. *)
Definition bandit_interval : Prop :=
  (forall arm m t g h k epsilon, interval_setting arm m t g h k -> 0 <= epsilon ->
   prob (arm_averages arm m t) (fun averages => lead_error arm m g h averages > epsilon)
   <= exp (- (INR t * epsilon ^ 2 / (2 * INR k))))
  /\ interval_with 2.

(** One pull of one arm, whose label is a fair sign, meets the hypotheses. The error has size 1. *)
Definition bandit_interval_instance : Prop :=
  let arm _ := fair_sign in
  interval_setting arm 1 1 [true] [false] 1
  /\ prob (arm_averages arm 1 1)
          (fun averages => Rabs (lead_error arm 1 [true] [false] averages) = 1) = 1.

(** False: the interval with c = 1. *)
Definition bandit_interval_control : Prop := interval_with 1.
