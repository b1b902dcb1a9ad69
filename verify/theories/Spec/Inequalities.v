(* The inequalities of Hoeffding and Bernstein and the union bound, for finitely many outcomes. *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Probability.
Import ListNotations.
Local Open Scope R_scope.

(** The mean of a random number. *)
Definition mean_of (X : distribution R) : R := expect X (fun x => x).

(** Its variance. *)
Definition variance_of (X : distribution R) : R := expect X (fun x => (x - mean_of X) ^ 2).

(** The chance that independent X(0), ..., X(n-1) exceed the sum of their means by t or more. *)
Definition upper_tail (X : nat -> distribution R) (n : nat) (t : R) : R :=
  prob (independent (map X (seq 0 n)))
       (fun xs => sum (fun x => x) xs - sum (fun i => mean_of (X i)) (seq 0 n) >= t).

(** The sum of (b(i) - a(i))^2 over i < n. *)
Definition squared_ranges (a b : nat -> R) (n : nat) : R :=
  sum (fun i => (b i - a i) ^ 2) (seq 0 n).

(** Each X(i) lies between a(i) and b(i), not all of those ranges are points, and t >= 0. *)
Definition hoeffding_setting (X : nat -> distribution R) (a b : nat -> R) (n : nat) (t : R)
    : Prop :=
  (forall i, (i < n)%nat ->
     is_distribution (X i) /\ forall x, possible (X i) x -> a i <= x <= b i)
  /\ 0 < squared_ranges a b n /\ 0 <= t.

(** The tail at t is at most exp(-c t^2 / the sum of the squared ranges). *)
Definition hoeffding_with (c : R) : Prop :=
  forall X a b n t, hoeffding_setting X a b n t ->
  upper_tail X n t <= exp (- c * t ^ 2 / squared_ranges a b n).

(** Hoeffding's inequality. *)
Definition probability_hoeffding : Prop := hoeffding_with 2.

(** -1 or 1, with equal chances. *)
Definition fair_sign : distribution R := [(1 / 2, -1); (1 / 2, 1)].

(** Two fair signs and t = 2 meet the hypotheses, and their tail is not 0. *)
Definition probability_hoeffding_instance : Prop :=
  hoeffding_setting (fun _ => fair_sign) (fun _ => -1) (fun _ => 1) 2 2
  /\ upper_tail (fun _ => fair_sign) 2 2 = 1 / 4.

(** False: the same with 4 for 2 in the exponent. *)
Definition probability_hoeffding_control : Prop := hoeffding_with 4.

(** No X(i) exceeds its mean by more than b, the variances sum to at most v, and L > 0. *)
Definition bernstein_setting (X : nat -> distribution R) (n : nat) (b v L : R) : Prop :=
  (forall i, (i < n)%nat ->
     is_distribution (X i) /\ forall x, possible (X i) x -> x - mean_of (X i) <= b)
  /\ sum (fun i => variance_of (X i)) (seq 0 n) <= v /\ 0 <= b /\ 0 < v /\ 0 < L.

(** The tail at sqrt(2vL) + c b L is at most exp(-L). *)
Definition bernstein_with (c : R) : Prop :=
  forall X n b v L, bernstein_setting X n b v L ->
  upper_tail X n (sqrt (2 * v * L) + c * b * L) <= exp (- L).

(** Bernstein's inequality. *)
Definition probability_bernstein : Prop := bernstein_with (1 / 3).

(** Two fair signs meet the hypotheses, with b = 1, v = 2 and L = 1/4. *)
Definition probability_bernstein_instance : Prop :=
  bernstein_setting (fun _ => fair_sign) 2 1 2 (1 / 4).

(** False: the same without the term bL/3. *)
Definition probability_bernstein_control : Prop := bernstein_with 0.

(** Bernstein's inequality as a claim may cite it: for the chance of an excess of more than t, and
    also where v or L is 0. *)
Definition probability_bernstein_cited : Prop :=
  forall X n b v L t,
  (forall i, (i < n)%nat ->
     is_distribution (X i) /\ forall x, possible (X i) x -> x - mean_of (X i) <= b) ->
  sum (fun i => variance_of (X i)) (seq 0 n) <= v -> 0 <= b -> 0 <= v -> 0 <= L ->
  sqrt (2 * v * L) + b * L / 3 <= t ->
  prob (independent (map X (seq 0 n)))
       (fun xs => sum (fun x => x) xs - sum (fun i => mean_of (X i)) (seq 0 n) > t) <= exp (- L).

(** The chance that one of the events happens, and the sum of their chances, are so related. *)
Definition union_and_sum (related : R -> R -> Prop) : Prop :=
  forall (A : Type) (D : distribution A) (events : list (A -> Prop)), is_distribution D ->
  related (prob D (fun a => exists event, In event events /\ event a)) (sum (prob D) events).

(** The union bound. *)
Definition facts_union_bound : Prop := union_and_sum Rle.

(** False: the same with equality. *)
Definition facts_union_bound_control : Prop := union_and_sum eq.
