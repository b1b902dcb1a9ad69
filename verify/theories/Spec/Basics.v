(* Rows, labels and finite sums: the words that all other statements use. *)

From Coq Require Import List Reals.
Import ListNotations.
Local Open Scope R_scope.

(** A hypothesis, or concept: its label at each of the points 0, 1, 2, ... *)
Definition row := list bool.

(** The label h(x), with true for positive. Points past the end of the row are negative. *)
Definition label (h : row) (x : nat) : bool := nth x h false.

(** The sum of f(a) over the entries a of a list. *)
Fixpoint sum {A} (f : A -> R) (l : list A) : R :=
  match l with [] => 0 | a :: rest => f a + sum f rest end.
