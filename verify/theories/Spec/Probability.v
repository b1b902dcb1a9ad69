(* Probability with finitely many outcomes. It needs sums, and no measure theory. *)

From Coq Require Import ClassicalDedekindReals List Reals.
From Labelproof Require Import Spec.Basics.
Import ListNotations.
Local Open Scope R_scope.

(** A list of pairs (chance, outcome). An outcome that is listed twice has the sum of its
    chances. *)
Definition distribution (A : Type) := list (R * A).

(** The expectation of f: the sum of chance times f(outcome). *)
Definition expect {A} (D : distribution A) (f : A -> R) : R :=
  sum (fun entry => fst entry * f (snd entry)) D.

(** No chance is negative, and the chances sum to 1. *)
Definition is_distribution {A} (D : distribution A) : Prop :=
  (forall entry, In entry D -> 0 <= fst entry) /\ sum fst D = 1.

(** The outcome a has a positive chance. *)
Definition possible {A} (D : distribution A) (a : A) : Prop :=
  exists chance, In (chance, a) D /\ 0 < chance.

(** 1 if the statement is true, and 0 if it is false. The case split is one of the axioms of
    Coq's real numbers. *)
Definition indicator (statement : Prop) : R := if sig_not_dec statement then 1 else 0.

(** The probability of an event. *)
Definition prob {A} (D : distribution A) (event : A -> Prop) : R :=
  expect D (fun a => indicator (event a)).

(** The outcome a, for certain. *)
Definition ret {A} (a : A) : distribution A := [(1, a)].

(** Draw a from D, then draw the outcome from next(a). Chances multiply. *)
Definition bind {A B} (D : distribution A) (next : A -> distribution B) : distribution B :=
  flat_map (fun first => map (fun second => (fst first * fst second, snd second))
                             (next (snd first))) D.

(** One draw from each distribution of a list, independently. *)
Fixpoint independent {A} (Ds : list (distribution A)) : distribution (list A) :=
  match Ds with
  | [] => ret []
  | D :: others => bind D (fun a => bind (independent others) (fun rest => ret (a :: rest)))
  end.

(** m independent draws from D. *)
Definition iid {A} (D : distribution A) (m : nat) : distribution (list A) :=
  independent (repeat D m).

(** D given that the test holds. It is a distribution if the test has a positive chance. *)
Definition given {A} (D : distribution A) (test : A -> bool) : distribution A :=
  map (fun entry => (fst entry / prob D (fun a => test a = true), snd entry))
      (filter (fun entry => test (snd entry)) D).

(** True with chance p, and false otherwise. *)
Definition coin (p : R) : distribution bool := [(p, true); (1 - p, false)].

(** Each entry of a list with the same chance. *)
Definition uniform {A} (l : list A) : distribution A := map (fun a => (/ INR (length l), a)) l.
