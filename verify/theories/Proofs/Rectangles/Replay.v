(** Holds a logged run against the plan of Theorem 4, for the claim rectangles.learner.tie. *)
From Coq Require Import Arith Bool List QArith ZArith.
From Labelproof Require Import Spec.RectanglePlan Spec.RectangleLearner Proofs.Enclosures.
Import ListNotations.

Definition same_numbers (a b : list Z) : bool := if list_eq_dec Z.eq_dec a b then true else false.

Definition same_block (g h : block) : bool :=
  same_numbers (map fst g) (map fst h) && same_numbers (map snd g) (map snd h).

(** The log has one entry for each request: the cells of its points, and their labels. The plan
    makes exactly those requests, as carry_out reads it, and then its end meets the test. *)
Fixpoint follows n K (p : plan) (log : list (list (cell * bool))) (ends : plan -> bool) : bool :=
  match p, log with
  | Sample m next, sample :: later =>
      (length sample =? m)%nat && forallb (fun z => on_grid n K (fst z)) sample
      && follows n K (next sample) later ends
  | Ask c next, _ =>
      if on_grid n K c then
        match log with
        | [(asked, y)] :: later => same_numbers asked c && follows n K (next y) later ends
        | _ => false
        end
      else follows n K (next false) log ends
  | Answer _, [] | FallBack, [] => ends p
  | _, _ => false
  end.

Definition is_below (a b : term) : option bool :=
  if surely_less a b then Some true else if surely_less b a then Some false else None.

(** m, k and L meet rectangle_setting, and m and k meet least_sizes. *)
Definition right_sizes (n m k : nat) (L : Z) (epsilon delta : Q) : list (option bool) :=
  let count i := inject_Z (Z.of_nat i) in
  let sample := Div (Ln (Rat (4 / delta))) (Rat epsilon) in
  let parts := (8 * count n * count m / delta)%Q in
  let K := inject_Z (2 ^ Z.of_nat k) in
  [ is_below sample (Rat (count m)); is_below (Rat (count m - 1)) sample;
    Some (Qle_bool parts K); Some (Qless (K / 2) parts);
    Some (Qle_bool (2 * count n / epsilon) (inject_Z L)) ].

(** The run follows the plan with the right sizes. It gives the plan's block, or else both fall
    back, and it gives a block of the coarse grid. *)
Definition same_run n m k L epsilon delta log (fell_back : bool) (answer : block) :=
  let ends p :=
    match p with
    | Answer g => negb fell_back && same_block g answer
    | _ => fell_back && existsb (same_block answer) (grid_blocks n L)
    end in
  Some (follows n (2 ^ Z.of_nat k) (rectangle_plan n m k) log ends)
  :: right_sizes n m k L epsilon delta.
