(* Appendix A of Hanneke (2007): a problem that takes few labels if the oracle is known to follow a
   concept, and many if it only happens to. Its points are the integers. *)

From Coq Require Import List Reals ZArith.
From Labelproof Require Import Spec.Basics Spec.Probability.
Import ListNotations.
Local Open Scope R_scope.

(** 0 < epsilon < 1/4, and N is 1/(2 epsilon), rounded down. *)
Definition appendix_setting (epsilon : R) (N : nat) : Prop :=
  0 < epsilon < 1 / 4 /\ INR N <= 1 / (2 * epsilon) < INR N + 1.

(** The marginal D. Each of 1, ..., N is rare, and each of -1, ..., -N is heavy. *)
Definition appendix_marginal (epsilon : R) (N : nat) : distribution Z :=
  map (fun x => (epsilon / (4 * INR N), Z.of_nat x)) (seq 1 N)
  ++ map (fun x => ((1 - epsilon / 4) / INR N, (- Z.of_nat x)%Z)) (seq 1 N).

(** D is a distribution. A rare point has a mass from epsilon^2/2 to epsilon^2, and a heavy one has
    more than least * epsilon, and at most 4 epsilon. *)
Definition appendix_masses_from (least : R) : Prop :=
  forall epsilon N, appendix_setting epsilon N ->
  let D := appendix_marginal epsilon N in
  is_distribution D /\
  forall x, (1 <= x <= Z.of_nat N)%Z ->
  epsilon ^ 2 / 2 <= prob D (fun z => z = x) <= epsilon ^ 2
  /\ least * epsilon < prob D (fun z => z = (- x)%Z) <= 4 * epsilon.

(** The masses of the construction: a heavy point has more than 3 epsilon/2. *)
Definition appendix_a_masses : Prop := appendix_masses_from (3 / 2).

(** At epsilon = 1/10, N is 5, and the point -1 has mass 0.195. *)
Definition appendix_a_masses_instance : Prop :=
  appendix_setting (1 / 10) 5
  /\ prob (appendix_marginal (1 / 10) 5) (fun z => z = (-1)%Z) = 195 / 1000.

(** False: the same with 2 epsilon. *)
Definition appendix_a_masses_control : Prop := appendix_masses_from 2.

(** The concept h_i, for i >= 1. It is positive at -i, and from i upwards. *)
Definition appendix_concept (i : nat) (x : Z) : bool :=
  ((x =? - Z.of_nat i) || (Z.of_nat i <=? x))%Z%bool.

(** The error of the classifier g, when the oracle answers as f does. *)
Definition appendix_error (epsilon : R) (N : nat) (f g : Z -> bool) : R :=
  prob (appendix_marginal epsilon N) (fun x => g x <> f x).

(** A deterministic learner. It gives a classifier, in the class or not, or it asks for the label
    of any integer and goes on according to the answer. *)
Inductive appendix_learner :=
| Output (g : Z -> bool)
| Request (x : Z) (if_negative if_positive : appendix_learner).

(** The classifier that the learner gives when the oracle answers as f does. *)
Fixpoint appendix_output (T : appendix_learner) (f : Z -> bool) : Z -> bool :=
  match T with
  | Output g => g
  | Request x no yes => if f x then appendix_output yes f else appendix_output no f
  end.

(** The points whose labels it requests on the way. *)
Fixpoint appendix_requests (T : appendix_learner) (f : Z -> bool) : list Z :=
  match T with
  | Output _ => []
  | Request x no yes => x :: if f x then appendix_requests yes f else appendix_requests no f
  end.

(** Binary search for the least positive point from low to high, cut off after that many steps. *)
Fixpoint appendix_search (steps low high : nat) : appendix_learner :=
  match steps with
  | O => Output (appendix_concept low)
  | S fewer =>
      if (high <=? low)%nat then Output (appendix_concept low) else
      let middle := ((low + high) / 2)%nat in
      Request (Z.of_nat middle)
        (appendix_search fewer (middle + 1) high) (appendix_search fewer low middle)
  end.

(** The learner of Theorem 5. It asks N; then it gives h_(N+1), or searches 1, ..., N. *)
Definition appendix_realizable_learner (N : nat) : appendix_learner :=
  Request (Z.of_nat N) (Output (appendix_concept (N + 1))) (appendix_search N 1 N).

(** For every target in the class, that learner has error 0 after at most
    extra + ceiling(log2 N) labels, all of points among 1, ..., N. *)
Definition appendix_learns_within (extra : nat) : Prop :=
  forall epsilon N i, appendix_setting epsilon N -> (1 <= i)%nat ->
  let T := appendix_realizable_learner N in
  let f := appendix_concept i in
  appendix_error epsilon N f (appendix_output T f) = 0
  /\ (length (appendix_requests T f) <= extra + Nat.log2_up N)%nat
  /\ forall x, In x (appendix_requests T f) -> (1 <= x <= Z.of_nat N)%Z.

(** D is a distribution, and with probability 1 - delta a pool of (4N/epsilon) ln(N/delta)
    unlabelled examples holds each of 1, ..., N. *)
Definition appendix_pool_suffices : Prop :=
  forall epsilon N, appendix_setting epsilon N ->
  is_distribution (appendix_marginal epsilon N) /\
  forall delta m, 0 < delta -> INR m >= 4 * INR N / epsilon * ln (INR N / delta) ->
  prob (iid (appendix_marginal epsilon N) m)
       (fun pool => forall x, (1 <= x <= Z.of_nat N)%Z -> In x pool) >= 1 - delta.

(** Theorem 5: 1 + ceiling(log2 N) labels suffice, on points that a large pool holds. *)
Definition appendix_a_realizable : Prop := appendix_learns_within 1 /\ appendix_pool_suffices.

(** At epsilon = 1/10, N is 5. The target h_2 takes all four labels. *)
Definition appendix_a_realizable_instance : Prop :=
  appendix_setting (1 / 10) 5
  /\ appendix_requests (appendix_realizable_learner 5) (appendix_concept 2) = [5; 3; 2; 1]%Z.

(** False: the same with one label fewer. *)
Definition appendix_a_realizable_control : Prop := appendix_learns_within 0.

(** Under the oracle f, the learner's classifier is at most epsilon worse than any concept. *)
Definition appendix_good (epsilon : R) (N : nat) (f : Z -> bool) (T : appendix_learner) : Prop :=
  forall i, (1 <= i)%nat ->
  appendix_error epsilon N f (appendix_output T f)
  <= appendix_error epsilon N f (appendix_concept i) + epsilon.

(** The oracle f' of the proof: h_(N+1), except that it is positive at -j. *)
Definition appendix_flipped (N j : nat) (x : Z) : bool :=
  ((x =? - Z.of_nat j)%Z || appendix_concept (N + 1) x)%bool.

(** A randomised learner L is a distribution over deterministic ones. This one is good with
    probability 1 - delta under each of the N oracles f'. And under h_(N+1), where there is no
    noise, with probability 1 - delta it is good within q labels. *)
Definition appendix_agnostic_setting (epsilon : R) (N : nat) (delta : R)
    (L : distribution appendix_learner) (q : nat) : Prop :=
  appendix_setting epsilon N /\ 0 <= delta < 1 / 2 /\ is_distribution L
  /\ (forall j, (1 <= j <= N)%nat ->
      prob L (appendix_good epsilon N (appendix_flipped N j)) >= 1 - delta)
  /\ let f := appendix_concept (N + 1) in
     prob L (fun T => appendix_good epsilon N f T /\ (length (appendix_requests T f) <= q)%nat)
     >= 1 - delta.

(** For every such learner, q >= (1 - factor * delta) N. *)
Definition appendix_needs (factor : R) : Prop :=
  forall epsilon N delta L q, appendix_agnostic_setting epsilon N delta L q ->
  INR q >= (1 - factor * delta) * INR N.

(** Theorem 6: q >= (1 - 2 delta) N, and N is of the order of 1/epsilon. *)
Definition appendix_a_agnostic : Prop :=
  appendix_needs 2 /\ forall epsilon N, appendix_setting epsilon N -> INR N >= 1 / (4 * epsilon).

(** Ask -j for each j of the list, and give h_j at the first positive label, or else h_(N+1). *)
Fixpoint appendix_scan (N : nat) (js : list nat) : appendix_learner :=
  match js with
  | [] => Output (appendix_concept (N + 1))
  | j :: others => Request (- Z.of_nat j) (appendix_scan N others) (Output (appendix_concept j))
  end.

(** At epsilon = 1/5 and delta = 1/3, the learner that scans -1, or -2, or both, with equal
    chances, meets the hypotheses with q = 1. *)
Definition appendix_a_agnostic_instance : Prop :=
  appendix_agnostic_setting (1 / 5) 2 (1 / 3)
    (uniform (map (appendix_scan 2) [[1]; [2]; [1; 2]]%nat)) 1.

(** False: the same with q >= (1 - delta) N. *)
Definition appendix_a_agnostic_control : Prop := appendix_needs 1.
