(* Probability spaces as in a textbook, and programs that draw from them. A set is given by the
   property that its members have, so "A w" says that w lies in A. *)

From Coq Require Import ClassicalDedekindReals Classical_Prop List Reals.
From Labelproof Require Import Spec.Basics Spec.Probability.
Import ListNotations.
Local Open Scope R_scope.

(** The test whether a statement is true, as in "if decide A then ... else ...". *)
Definition decide (statement : Prop) : {statement} + {~ statement} :=
  match sig_not_dec statement with left yes => left (NNPP _ yes) | right no => right no end.

(** The supremum of f over the set V. It is 0 if V is empty or f is unbounded there. *)
Definition supremum {A} (f : A -> R) (V : A -> Prop) : R :=
  let values y := exists a, V a /\ y = f a in
  match decide (bound values), decide (exists y, values y) with
  | left bounded, left nonempty => proj1_sig (completeness values bounded nonempty)
  | _, _ => 0
  end.

(** The infimum of f over the set V. *)
Definition infimum {A} (f : A -> R) (V : A -> Prop) : R := - supremum (fun a => - f a) V.

(* ---- Probability spaces ---- *)

(** On the outcomes W: the sets that are measurable, and the probability of each. What Pr gives to
    any other set means nothing. *)
Record space (W : Type) := { measurable : (W -> Prop) -> Prop; Pr : (W -> Prop) -> R }.
Arguments measurable {W}.
Arguments Pr {W}.

(** The family F holds the whole space, and is closed under complements and countable unions. *)
Definition is_sigma_algebra {W} (F : (W -> Prop) -> Prop) : Prop :=
  F (fun _ => True)
  /\ (forall A, F A -> F (fun w => ~ A w))
  /\ (forall A : nat -> W -> Prop, (forall n, F (A n)) -> F (fun w => exists n, A n w)).

(** For disjoint measurable sets A(0), A(1), ..., the probabilities sum to that of the union. *)
Definition countably_additive {W} (D : space W) : Prop :=
  forall A : nat -> W -> Prop,
  (forall n, measurable D (A n)) -> (forall n k w, A n w -> A k w -> n = k) ->
  infinite_sum (fun n => Pr D (A n)) (Pr D (fun w => exists n, A n w)).

(** Two descriptions of one set are treated alike. In set theory that goes without saying. *)
Definition respects_members {W} (D : space W) : Prop :=
  forall A B, (forall w, A w <-> B w) -> measurable D A -> measurable D B /\ Pr D A = Pr D B.

(** Kolmogorov's axioms. *)
Definition is_probability_space {W} (D : space W) : Prop :=
  respects_members D /\ is_sigma_algebra (measurable D)
  /\ (forall A, measurable D A -> 0 <= Pr D A) /\ Pr D (fun _ => True) = 1 /\ countably_additive D.

(** The distribution of f(w), when w is drawn from D. *)
Definition image {W U} (f : W -> U) (D : space W) : space U :=
  {| measurable A := measurable D (fun w => A (f w)); Pr A := Pr D (fun w => A (f w)) |}.

(** D given the event B. It is a probability space if B is measurable and Pr(B) > 0. *)
Definition conditioned {W} (D : space W) (B : W -> Prop) : space W :=
  {| measurable := measurable D; Pr A := Pr D (fun w => B w /\ A w) / Pr D B |}.

(* ---- The upper integral, which asks for no measurability ---- *)

(** A step function c1 1[A1] + ... + cn 1[An] is a list of pairs (c, A). This is its value at w. *)
Definition step_value {W} (steps : list (R * (W -> Prop))) (w : W) : R :=
  sum (fun step => fst step * indicator (snd step w)) steps.

(** Its integral, c1 Pr(A1) + ... + cn Pr(An). *)
Definition step_integral {W} (D : space W) (steps : list (R * (W -> Prop))) : R :=
  sum (fun step => fst step * Pr D (snd step)) steps.

(** The step function has heights c >= 0 and measurable sets A, and is nowhere below f. *)
Definition steps_above {W} (D : space W) (f : W -> R) (steps : list (R * (W -> Prop))) : Prop :=
  Forall (fun step => 0 <= fst step /\ measurable D (snd step)) steps
  /\ forall w, f w <= step_value steps w.

(** The upper integral of f, whose values lie in [0, 1]: the infimum of the integrals of the step
    functions above it. If f is measurable, this is its expectation. *)
Definition upper_integral {W} (D : space W) (f : W -> R) : R :=
  infimum (step_integral D) (steps_above D f).

(** The outer probability of any set. If the set is measurable, this is its probability. *)
Definition outer {W} (D : space W) (A : W -> Prop) : R :=
  upper_integral D (fun w => indicator (A w)).

(** The upper integral of f over m independent draws from D, taken one draw after another. *)
Fixpoint upper_iid {W} (D : space W) (m : nat) (f : list W -> R) : R :=
  match m with
  | O => f []
  | S others => upper_integral D (fun w => upper_iid D others (fun rest => f (w :: rest)))
  end.

(** The chance that m independent draws from D have the property. By Fubini's theorem this is the
    probability under the product measure, whenever that measures the property. *)
Definition sample_chance {W} (D : space W) (m : nat) (property : list W -> Prop) : R :=
  upper_iid D m (fun sample => indicator (property sample)).

(* ---- Randomised programs ---- *)

(** A program either ends with a result, or draws m independent outcomes from D and goes on with
    them. *)
Inductive program (W Result : Type) :=
| Finish (result : Result)
| Draw (m : nat) (D : space W) (next : list W -> program W Result).
Arguments Finish {W Result}.
Arguments Draw {W Result}.

(** The chance that the program's result has the property. It is the probability wherever each
    integrand is measurable, and otherwise it errs upwards, at every draw. *)
Fixpoint chance_that {W Result} (p : program W Result) (property : Result -> Prop) : R :=
  match p with
  | Finish result => indicator (property result)
  | Draw m D next => upper_iid D m (fun sample => chance_that (next sample) property)
  end.

(** Whatever is drawn, the program draws only from probability spaces, and its result has the
    property. *)
Fixpoint on_every_run {W Result} (p : program W Result) (property : Result -> Prop) : Prop :=
  match p with
  | Finish result => property result
  | Draw m D next => is_probability_space D /\
      forall sample, length sample = m -> on_every_run (next sample) property
  end.

(** A check on these definitions: for measurable sets A1, ..., Am, the chance that each draw falls
    in its set is Pr(A1) ... Pr(Am). *)
Definition draws_are_independent : Prop :=
  forall W (D : space W) sets, is_probability_space D -> Forall (measurable D) sets ->
  sample_chance D (length sets) (Forall2 (fun A w => A w) sets)
  = fold_right (fun A product => Pr D A * product) 1 sets.
