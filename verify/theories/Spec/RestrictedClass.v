(* The closing remark of Appendix A of Hanneke (2007). Without its all-negative concept, the class
   has an agnostic learner that needs few labels when there is no noise, although theta is large.

   The learner may run A², so the points are numbered as a pool, from 0. For x < N, the pool's
   point x is the paper's rare point x+1, and N + x is its heavy point -(x+1). *)

From Coq Require Import List Reals Arith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.A2 Spec.A2Theorems.
From Labelproof Require Import Spec.AppendixA.
Import ListNotations.
Local Open Scope R_scope.

(** The marginal of Appendix A, on that pool. *)
Definition restricted_marginal (epsilon : R) (N : nat) : distribution nat :=
  map (fun x => (epsilon / (4 * INR N), x)) (seq 0 N)
  ++ map (fun x => ((1 - epsilon / 4) / INR N, (N + x)%nat)) (seq 0 N).

(** The paper's h_(i+1). It is positive at the rare points from i on, and at the heavy point
    N + i. *)
Definition restricted_concept (N i : nat) : row :=
  map (fun x => if x <? N then i <=? x else x =? N + i) (seq 0 (2 * N)).

(** The problem on C_epsilon = {h_1, ..., h_N}, whose VC dimension is 1, as A² is given it: with
    delta/2 for delta. Each label of point x is positive with chance eta(x), afresh. *)
Definition restricted_problem (epsilon delta : R) (N : nat) (eta : nat -> R) : a2_problem :=
  {| a2_C := map (restricted_concept N) (seq 0 N);
     a2_D := labelled (restricted_marginal epsilon N) eta;
     a2_d := 1; a2_epsilon := epsilon; a2_delta := delta / 2 |}.

(** Binary search for the least positive point from low to high, which trusts every label. It gives
    that point and the number of labels used. The N steps that it is allowed always suffice. *)
Fixpoint trusting_search (eta : nat -> R) (steps low high used : nat) : distribution (nat * nat) :=
  match steps with
  | O => ret (low, used)
  | S fewer =>
      if high <=? low then ret (low, used) else
      let middle := ((low + high) / 2)%nat in
      bind (coin (eta middle)) (fun positive =>
        if positive then trusting_search eta fewer low middle (S used)
        else trusting_search eta fewer (middle + 1) high (S used))
  end.

(** The learner ends with a concept that passed its check, after that many labels, or else in a
    state of A². *)
Inductive restricted_outcome := Checked (h : row) (labels : nat) | FellBack (s : a2_state).

(** The learner. It searches the rare points for a concept, and asks k times for the label of that
    concept's heavy point. If all are positive it gives the concept. Otherwise it runs A², which
    is cut off after n rounds. *)
Definition restricted_learner (P : a2_problem) (N : nat) (eta : nat -> R) (k n : nat)
    : distribution restricted_outcome :=
  bind (trusting_search eta N 0 (N - 1) 0) (fun '(i, used) =>
  bind (iid (coin (eta (N + i)%nat)) k) (fun labels =>
  if forallb (fun y => y) labels then ret (Checked (restricted_concept N i) (used + k))
  else bind (a2_run P n) (fun s => ret (FellBack s)))).

(** Its answer has error at most nu + epsilon. *)
Definition restricted_good (P : a2_problem) (outcome : restricted_outcome) : Prop :=
  match outcome with
  | Checked h _ => true_error (a2_D P) h <= a2_nu P + a2_epsilon P
  | FellBack s => a2_within P (a2_epsilon P) s
  end.

(** Epsilon and N are those of Appendix A, delta is between 0 and 1, and the noise is arbitrary. *)
Definition restricted_setting (epsilon delta : R) (N : nat) (eta : nat -> R) : Prop :=
  appendix_setting epsilon N /\ 0 < delta < 1 /\ forall x, 0 <= eta x <= 1.

(** A² halts on this problem, so the cut-off is never reached. With k >= checks(delta), the learner
    is epsilon-good with probability 1 - delta, under any noise. *)
Definition restricted_learns (checks : R -> R) : Prop :=
  forall epsilon delta N eta, restricted_setting epsilon delta N eta ->
  let P := restricted_problem epsilon delta N eta in
  a2_always_halts P /\
  forall k n, INR k >= checks delta -> a2_n_hat P <= INR n ->
  prob (restricted_learner P N eta k n) (restricted_good P) >= 1 - delta.

(** When nu = 0, it surely gives a concept of error 0 after at most ceiling(log2 N) + k labels. Yet
    the disagreement coefficient is between 1/(8 epsilon) and 1/epsilon. *)
Definition restricted_without_noise : Prop :=
  forall epsilon delta N eta, restricted_setting epsilon delta N eta ->
  let P := restricted_problem epsilon delta N eta in
  a2_nu P = 0 ->
  (forall k n, prob (restricted_learner P N eta k n) (fun outcome =>
     exists h labels, outcome = Checked h labels /\ true_error (a2_D P) h = 0
                      /\ (labels <= Nat.log2_up N + k)%nat) = 1)
  /\ exists theta, a2_coefficient P theta /\ 1 / (8 * epsilon) <= theta <= 1 / epsilon.

(** The remark, with ln(2/delta) / ln(8/7) checks. Since N <= 1/(2 epsilon), the labels without
    noise are O(log(1/(epsilon delta))). *)
Definition appendix_a_restricted_class : Prop :=
  restricted_learns (fun delta => ln (2 / delta) / ln (8 / 7)) /\ restricted_without_noise.

(** At epsilon = 1/5 and delta = 1/2, the labels of h_1 meet the hypotheses, with nu = 0, and 11
    checks are enough. *)
Definition appendix_a_restricted_class_instance : Prop :=
  let eta x := if label (restricted_concept 2 0) x then 1 else 0 in
  restricted_setting (1 / 5) (1 / 2) 2 eta /\ a2_nu (restricted_problem (1 / 5) (1 / 2) 2 eta) = 0
  /\ INR 11 >= ln (2 / (1 / 2)) / ln (8 / 7).

(** False: the same with no check. *)
Definition appendix_a_restricted_class_control : Prop := restricted_learns (fun _ => 0).
