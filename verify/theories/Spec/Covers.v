(* The two bounds on covers that Hanneke (2007) cites in sections 2 and 3. *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Probability.
Import ListNotations.
Local Open Scope R_scope.

(** V is an r-cover of the class C: it lists concepts of C, and each concept of C is within
    distance r of one of them. *)
Definition is_cover {A} (distance : A -> A -> R) (C : A -> Prop) (r : R) (V : list A) : Prop :=
  Forall C V /\ forall h, C h -> exists g, In g V /\ distance h g <= r.

(** V lists concepts of C, any two of which are more than r apart. *)
Definition is_separated {A} (distance : A -> A -> R) (C : A -> Prop) (r : R) (V : list A) : Prop :=
  Forall C V /\ ForallOrdPairs (fun g h => distance g h > r) V.

(* ---- Kulkarni, Mitter and Tsitsiklis (1993): queries against the size of a cover ---- *)

(** A set that lies in the union of two others has at most the sum of their masses. Nothing more is
    asked of a distribution, so the space X may be infinite: take the outer measure. *)
Definition obeys_union_bound {X} (D : (X -> Prop) -> R) : Prop :=
  forall A B E : X -> Prop, (forall x, E x -> A x \/ B x) -> D E <= D A + D B.

(** rho(g, h): the mass on which two classifiers differ. *)
Definition mass_apart {X} (D : (X -> Prop) -> R) (g h : X -> bool) : R := D (fun x => g x <> h x).

(** A deterministic learner. It gives a classifier, in the class or not, or it asks any yes-or-no
    question about the target and goes on according to the answer. *)
Inductive questioner (X : Type) :=
| Guess (g : X -> bool)
| Question (about : (X -> bool) -> bool) (if_no if_yes : questioner X).

(** On the target h, after at most q questions, the learner gives a classifier within epsilon. *)
Fixpoint gets_within {X} (D : (X -> Prop) -> R) (epsilon : R) (h : X -> bool) (q : nat)
    (T : questioner X) : Prop :=
  match T, q with
  | Guess _ g, _ => mass_apart D g h <= epsilon
  | Question _ _ _ _, O => False
  | Question _ about no yes, S fewer => gets_within D epsilon h fewer (if about h then yes else no)
  end.

(** A randomised learner L is a distribution over deterministic ones. On every target of C, this
    one gets within epsilon in q questions with probability 1 - delta. *)
Definition questions_setting {X} (D : (X -> Prop) -> R) (C : (X -> bool) -> Prop)
    (L : distribution (questioner X)) (epsilon delta : R) (q : nat) : Prop :=
  obeys_union_bound D /\ is_distribution L /\ 0 <= delta < 1 /\
  forall h, C h -> prob L (gets_within D epsilon h q) >= 1 - delta.

(** Then C has a cover of radius factor * epsilon whose size N has (1 - delta) N <= 2^q. *)
Definition questions_give_cover (factor : R) : Prop :=
  forall X (D : (X -> Prop) -> R) C L epsilon delta q, questions_setting D C L epsilon delta q ->
  exists V, is_cover (mass_apart D) C (factor * epsilon) V /\ (1 - delta) * INR (length V) <= 2 ^ q.

(** Kulkarni's bound: q >= log2((1 - delta) N(2 epsilon)). A learner that is always within epsilon
    has delta = 0, and so q >= log2 N(2 epsilon). *)
Definition cover_query_lower_bound : Prop := questions_give_cover 2.

(** On two equally likely points, one question tells the two constant concepts apart. And with no
    question a learner can get within 1/2 of both. *)
Definition cover_query_lower_bound_instance : Prop :=
  let D := prob (coin (1 / 2)) in
  let C h := exists b : bool, h = (fun _ => b) in
  let ask := Question _ (fun h => h true) (Guess _ (fun _ => false)) (Guess _ (fun _ => true)) in
  questions_setting D C (ret ask) 0 0 1
  /\ questions_setting D C (ret (Guess _ (fun x => x))) (1 / 2) 0 0.

(** False: the same with N(epsilon). *)
Definition cover_query_lower_bound_control : Prop := questions_give_cover 1.

(* ---- Haussler (1992): the size of a cover ---- *)

(** rho(g, h) on a finite pool: the chance of a point on which the two rows differ. *)
Definition chance_apart (D : distribution nat) (g h : row) : R :=
  prob D (fun x => label g x <> label h x).

(** 2 ((2e/epsilon) ln(2e/epsilon))^d. *)
Definition haussler_size (epsilon : R) (d : nat) : R :=
  2 * (2 * exp 1 / epsilon * ln (2 * exp 1 / epsilon)) ^ d.

(** D is a distribution, H shatters no d+1 points, and 0 < epsilon <= 1. *)
Definition haussler_setting (H : list row) (D : distribution nat) (d : nat) (epsilon : R) : Prop :=
  is_distribution D /\ vc_at_most H d /\ 0 < epsilon <= 1.

(** Concepts that are more than epsilon apart number fewer than that size, with exponent(d) for d.
    And H has an epsilon-cover that is as small. *)
Definition covers_are_small (exponent : nat -> nat) : Prop :=
  forall H D d epsilon, haussler_setting H D d epsilon ->
  let small (V : list row) := INR (length V) < haussler_size epsilon (exponent d) in
  (forall V, is_separated (chance_apart D) (fun h => In h H) epsilon V -> small V) /\
  exists V, is_cover (chance_apart D) (fun h => In h H) epsilon V /\ small V.

(** Haussler's bound, where the exponent is d. *)
Definition cover_haussler : Prop := covers_are_small (fun d => d).

(** The three thresholds on two equally likely points meet the hypotheses, with d = 1, and they are
    more than 1/4 apart. *)
Definition cover_haussler_instance : Prop :=
  let H := [[true; true]; [false; true]; [false; false]] in let D := uniform [0; 1]%nat in
  haussler_setting H D 1 (1 / 4) /\ is_separated (chance_apart D) (fun h => In h H) (1 / 4) H.

(** False: the same with d - 1 for d >= 1. *)
Definition cover_haussler_control : Prop := covers_are_small pred.
