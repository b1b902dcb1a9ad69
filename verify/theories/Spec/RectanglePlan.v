(* The learner of Theorem 4 in Hanneke (2007): what it asks, and what it does with the answers. The
   step numbers are those of Appendix B. It is a variant of that sketch, since it searches among the
   cells of a grid, where the sketch searches among random points of a thin slab. *)

From Coq Require Import Bool List ZArith.
Import ListNotations.
Local Open Scope Z_scope.

(** Cut each axis of the unit cube into K equal parts, numbered from 0. A cell of that grid is the
    list of its numbers on the n axes. *)
Definition cell := list Z.

(** A rectangle made of whole cells. A side (low, high) runs from low/K to high/K. *)
Definition block := list (Z * Z).

(** The cell lies in the block. *)
Fixpoint holds (g : block) (c : cell) : bool :=
  match g, c with
  | [], [] => true
  | (low, high) :: g', j :: c' => (low <=? j) && (j <? high) && holds g' c'
  | _, _ => false
  end.

(** The cell lies in the unit cube of dimension n. *)
Definition on_grid (n : nat) (K : Z) (c : cell) : bool := holds (repeat (0, K) n) c.

(** The block with no cell, which is the all-negative concept. *)
Definition empty_block (n : nat) : block := repeat (0, 0) n.

(** What a learner does next. It answers with a block; or it falls back to A²; or it takes m
    labelled examples, and is told the cell and the label of each; or it asks for the label of a
    random point of one cell. A plan knows nothing else about the oracle. *)
Inductive plan :=
| Answer (g : block)
| FallBack
| Sample (m : nat) (next : list (cell * bool) -> plan)
| Ask (c : cell) (next : bool -> plan).

(** Binary search along a line of cells, from the one numbered j, in the direction 1 or -1. It tries
    a stride of 2^(k-1) cells, then half of that, and so on down to 1. It takes each stride that
    ends on a positive label, and goes on with the number that it has reached. *)
Fixpoint bisect (line : Z -> cell) (direction : Z) (k : nat) (j : Z) (next : Z -> plan) : plan :=
  match k with
  | O => next j
  | S fewer =>
      let further := j + direction * 2 ^ Z.of_nat fewer in
      Ask (line further) (fun positive =>
        bisect line direction fewer (if positive then further else j) next)
  end.

(** Steps 3 to 7. The cell x is "before" followed by "after". On each axis of "after", search up
    and then down the line through x, and go on with the sides that were found. *)
Fixpoint find_sides (k : nat) (before after : cell) (next : block -> plan) : plan :=
  match after with
  | [] => next []
  | j :: rest =>
      let line i := before ++ i :: rest in
      bisect line 1 k j (fun last =>
      bisect line (-1) k j (fun first =>
      find_sides k (before ++ [j]) rest (fun sides => next ((first, last + 1) :: sides))))
  end.

(** The block makes no mistake on the sample. *)
Definition agrees (g : block) (sample : list (cell * bool)) : bool :=
  forallb (fun z => Bool.eqb (holds g (fst z)) (snd z)) sample.

(** Steps 8 to 10: answer with g if it is right on m fresh examples, and otherwise fall back. *)
Definition check (m : nat) (g : block) : plan :=
  Sample m (fun sample => if agrees g sample then Answer g else FallBack).

(** The learner in dimension n, on the grid with K = 2^k. Steps 0 to 2 look for a positive example
    among m. Without one the answer is the all-negative concept. *)
Definition rectangle_plan (n m k : nat) : plan :=
  Sample m (fun sample =>
    match find snd sample with
    | None => Answer (empty_block n)
    | Some (x, _) => find_sides k [] x (check m)
    end).
