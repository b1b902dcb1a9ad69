(* The A² algorithm: Figure 1 of Hanneke (2007), for any class and any probability space. The
   confidence radius is an input, so that the paper's A² and its cover variant are one program.
   A2.v has the same program on lists, in the form that is tied to the Python. *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Geometry Spec.Measure Spec.Classes.
Import ListNotations.
Local Open Scope R_scope.

(** The concept space C, the distribution D of labelled examples, epsilon, delta, the number n-hat
    of rounds that share delta, and G(m, delta / n-hat) as a function of m. A² sees the labels of D
    only through its samples. *)
Record inputs (X : Type) := {
  the_C : concept_class X; the_D : space (X * bool); the_epsilon : R; the_delta : R;
  the_n_hat : R; the_G : nat -> R }.
Arguments the_C {X}. Arguments the_D {X}. Arguments the_epsilon {X}. Arguments the_delta {X}.
Arguments the_n_hat {X}. Arguments the_G {X}.

(** Definition 2: the disagreement rate Delta(V), which is the mass of DIS(V). *)
Definition dispute_rate {X} (D : space (X * bool)) (V : concept_class X) : R :=
  outer (marginal_of D) (disputed_by V).

(** The paper's D_i: the distribution of an example, given that its point is in DIS(V). *)
Definition within_dispute {X} (D : space (X * bool)) (V : concept_class X) : space (X * bool) :=
  conditioned D (fun z => disputed_by V (fst z)).

(** UB(S, h, delta') of Definition 5. *)
Definition UB {X} (P : inputs X) (S : list (X * bool)) (h : X -> bool) : R :=
  Rmin (er_on S h + the_G P (length S)) 1.

(** LB(S, h, delta') of Definition 5. *)
Definition LB {X} (P : inputs X) (S : list (X * bool)) (h : X -> bool) : R :=
  Rmax (er_on S h - the_G P (length S)) 0.

(** The variables of Figure 1: V_i, S_i, i, k, j_k and V_(j_k); and the labels requested so far. *)
Record variables (X : Type) := {
  V_i : concept_class X; S_i : list (X * bool); round_i : nat;
  phase_k : nat; j_k : nat; V_jk : concept_class X; requests : nat }.
Arguments V_i {X}. Arguments S_i {X}. Arguments round_i {X}. Arguments phase_k {X}.
Arguments j_k {X}. Arguments V_jk {X}. Arguments requests {X}.

(** Step 0. *)
Definition step_0 {X} (P : inputs X) : variables X :=
  {| V_i := the_C P; S_i := []; round_i := 0;
     phase_k := 1; j_k := 0; V_jk := the_C P; requests := 0 |}.

(** Step 1: the loop goes on while Delta(V) (min UB - min LB) > epsilon. Both minima are attained,
    since an error on a sample takes finitely many values. *)
Definition goes_on {X} (P : inputs X) (s : variables X) : Prop :=
  dispute_rate (the_D P) (V_i s)
  * (infimum (UB P (S_i s)) (V_i s) - infimum (LB P (S_i s)) (V_i s)) > the_epsilon P.

(** Step 2: the concepts whose LB is at most the least UB. *)
Definition step_2 {X} (P : inputs X) (s : variables X) : concept_class X :=
  fun h => V_i s h /\ LB P (S_i s) h <= infimum (UB P (S_i s)) (V_i s).

(** Steps 2 to 5: keep those, count the round, and begin a new phase if the rate has more than
    halved since this one began. *)
Definition steps_2_to_5 {X} (P : inputs X) (s : variables X) : variables X :=
  let V := step_2 P s in
  let i := (round_i s + 1)%nat in
  if Rlt_dec (dispute_rate (the_D P) V) (dispute_rate (the_D P) (V_jk s) / 2)
  then {| V_i := V; S_i := []; round_i := i;
          phase_k := phase_k s + 1; j_k := i; V_jk := V; requests := requests s |}
  else {| V_i := V; S_i := []; round_i := i;
          phase_k := phase_k s; j_k := j_k s; V_jk := V_jk s; requests := requests s |}.

(** Step 7: keep the new sample, and pay one label for each of its examples. *)
Definition step_7 {X} (s : variables X) (S : list (X * bool)) : variables X :=
  {| V_i := V_i s; S_i := S; round_i := round_i s;
     phase_k := phase_k s; j_k := j_k s; V_jk := V_jk s; requests := requests s + length S |}.

(** The loop from the state s, cut off after n rounds. Step 6 draws 2^(i - j_k) examples from
    DIS(V). One repair: if Delta(V) = 0 there are none to draw, so the sample is empty, and then
    step 1 ends the loop. *)
Fixpoint while_loop {X} (P : inputs X) (n : nat) (s : variables X)
    : program (X * bool) (variables X) :=
  match n with
  | O => Finish s
  | S fewer =>
      if decide (goes_on P s) then
        let t := steps_2_to_5 P s in
        if Rlt_dec 0 (dispute_rate (the_D P) (V_i t))
        then Draw (2 ^ (round_i t - j_k t)) (within_dispute (the_D P) (V_i t))
                  (fun sample => while_loop P fewer (step_7 t sample))
        else while_loop P fewer (step_7 t [])
      else Finish s
  end.

(** Figure 1 up to step 8, cut off after n rounds. *)
Definition figure_1 {X} (P : inputs X) (n : nat) : program (X * bool) (variables X) :=
  while_loop P n (step_0 P).

(** Step 8: A² may return h, a survivor with the least UB. Ties may be broken in any way. *)
Definition may_return {X} (P : inputs X) (s : variables X) (h : X -> bool) : Prop :=
  V_i s h /\ UB P (S_i s) h = infimum (UB P (S_i s)) (V_i s).

(* ---- The words in which its theorems are stated ---- *)

(** Every run leaves the loop within n-hat rounds, with a concept of C to return, so that no later
    cut-off matters. On the way, each distribution of step 6 is a probability space. *)
Definition always_halts {X} (P : inputs X) : Prop :=
  forall n, the_n_hat P <= INR n -> on_every_run (figure_1 P n) (fun s =>
  ~ goes_on P s /\ INR (round_i s) <= the_n_hat P /\ exists h, the_C P h /\ may_return P s h).

(** The chance that A² ends in a state without the property is at most delta. *)
Definition probably {X} (P : inputs X) (property : variables X -> Prop) : Prop :=
  forall n, the_n_hat P <= INR n ->
  chance_that (figure_1 P n) (fun s => ~ property s) <= the_delta P.

(** Whatever A² may return from the state s has at most this error. *)
Definition errs_at_most {X} (P : inputs X) (error : R) (s : variables X) : Prop :=
  forall h, may_return P s h -> er (the_D P) h <= error.

(** Definitions 3 and 4: theta is the disagreement coefficient of C under the marginal of D, over
    the radii above r0. The paper takes r0 = nu + epsilon. *)
Definition is_coefficient_of {X} (C : concept_class X) (D : space (X * bool)) (r0 theta : R)
    : Prop :=
  exists Delta, has_coefficient C (outer (marginal_of D)) Delta r0 theta.
