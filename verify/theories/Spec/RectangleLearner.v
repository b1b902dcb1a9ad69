(* Theorem 4 of Hanneke (2007): the plan of RectanglePlan.v, carried out against any oracle on the
   uniform cube. Its fall-back is the A² of Figure1.v. *)

From Coq Require Import List Reals ZArith.
From Labelproof Require Import Spec.Probability Spec.Geometry Spec.Measure Spec.Figure1.
From Labelproof Require Import Spec.A2Cover Spec.RectanglePlan.
Import ListNotations.
Local Open Scope R_scope.

(* ---- Oracles ---- *)

(** If a rectangle is cut in two across one axis, the values of f on the parts add up. *)
Definition adds_under_cuts (n : nat) (f : box -> R) : Prop :=
  forall before after low cut high,
  in_cube n (before ++ (low, high) :: after) -> low <= cut <= high ->
  f (before ++ (low, high) :: after)
  = f (before ++ (low, cut) :: after) + f (before ++ (cut, high) :: after).

(** An oracle is described by pos(a): the probability that an example lies in the rectangle a and
    is labelled positive. Every distribution of examples whose points are uniform on the cube has
    these two properties, whatever its noise. *)
Definition is_oracle (n : nat) (pos : box -> R) : Prop :=
  (forall a, in_cube n a -> 0 <= pos a <= box_volume a) /\ adds_under_cuts n pos.

(** The error of the rectangle a: the negative examples inside it, and the positive ones outside. *)
Definition box_error (n : nat) (pos : box -> R) (a : box) : R :=
  (box_volume a - pos a) + (pos (unit_cube n) - pos a).

(** The noise rate nu: the infimum of the errors of all rectangles, on a grid or not. *)
Definition box_noise (n : nat) (pos : box -> R) : R := infimum (box_error n pos) (in_cube n).

(* ---- What an oracle shows on a grid ---- *)

(** The rectangle that a block covers, on the grid with K parts to an axis. *)
Definition block_box (K : Z) (g : block) : box :=
  map (fun side => (IZR (fst side) / IZR K, IZR (snd side) / IZR K)) g.

(** The rectangle that a cell covers. *)
Definition cell_box (K : Z) (c : cell) : box := block_box K (map (fun j => (j, j + 1)%Z) c).

(** The numbers 0, 1, ..., K - 1. *)
Definition numbers_below (K : Z) : list Z := map Z.of_nat (seq 0 (Z.to_nat K)).

(** All lists of n entries, each taken from the choices. *)
Fixpoint tuples {A} (choices : list A) (n : nat) : list (list A) :=
  match n with
  | O => [[]]
  | S fewer => flat_map (fun first => map (cons first) (tuples choices fewer)) choices
  end.

(** A finite distribution as a probability space, in which every set is measurable. *)
Definition finite_space {W} (D : distribution W) : space W :=
  {| measurable _ := True; Pr := prob D |}.

(** The distribution of the cell and the label of a random example. *)
Definition grid_examples (n : nat) (pos : box -> R) (K : Z) : distribution (cell * bool) :=
  flat_map (fun c => let a := cell_box K c in
                     [(pos a, (c, true)); (box_volume a - pos a, (c, false))])
           (tuples (numbers_below K) n).

(** The same, given that the example lies in the cell c. *)
Definition cell_examples (pos : box -> R) (K : Z) (c : cell) : distribution (cell * bool) :=
  let chance := pos (cell_box K c) / box_volume (cell_box K c) in
  [(chance, (c, true)); (1 - chance, (c, false))].

(** The empty side (0, 0), and every side (low, high) with 0 <= low < high <= K. *)
Definition grid_sides (K : Z) : list (Z * Z) :=
  (0, 0)%Z :: flat_map (fun high => map (fun low => (low, high)) (numbers_below high))
                       (numbers_below (K + 1)).

(** The blocks that have such sides. *)
Definition grid_blocks (n : nat) (K : Z) : list block := tuples (grid_sides K) n.

(* ---- The learner ---- *)

(** The dimension n, the oracle, epsilon and delta; and the learner's own numbers. Its two samples
    have m examples each, and it searches a grid with 2^k parts to an axis. Its fall-back works on a
    grid with L parts to an axis, and shares delta/2 between a number of rounds. *)
Record task := {
  task_n : nat; task_pos : box -> R; task_epsilon : R; task_delta : R;
  task_m : nat; task_k : nat; task_L : Z; task_rounds : nat }.

(** K = 2^k. *)
Definition task_K (T : task) : Z := (2 ^ Z.of_nat (task_k T))%Z.

(** Step 9: A² on the blocks of the coarse grid, at accuracy epsilon/2, and with delta/2. *)
Definition fall_back (T : task) : inputs cell :=
  a2_on_cover (map holds (grid_blocks (task_n T) (task_L T)))
    (finite_space (grid_examples (task_n T) (task_pos T) (task_L T)))
    (task_epsilon T) (task_delta T / 2) (task_rounds T).

(** The learner ends with a rectangle, after that many labels, or else in a state of A². *)
Inductive ending := Answered (a : box) (labels : nat) | FellBackTo (s : variables cell).

(** The program p, with f applied to its result. *)
Fixpoint with_result {W A B} (f : A -> B) (p : program W A) : program W B :=
  match p with
  | Finish result => Finish (f result)
  | Draw m D next => Draw m D (fun sample => with_result f (next sample))
  end.

(** A plan, carried out against the oracle, with a count of the labels used. A cell outside the
    cube counts as negative, and costs no label. *)
Fixpoint carry_out (T : task) (p : plan) (used : nat) : program (cell * bool) ending :=
  match p with
  | Answer g => Finish (Answered (block_box (task_K T) g) used)
  | FallBack => with_result FellBackTo (figure_1 (fall_back T) (task_rounds T))
  | Sample m next =>
      Draw m (finite_space (grid_examples (task_n T) (task_pos T) (task_K T)))
        (fun sample => carry_out T (next sample) (used + m))
  | Ask c next =>
      if on_grid (task_n T) (task_K T) c
      then Draw 1 (finite_space (cell_examples (task_pos T) (task_K T) c))
             (fun sample => carry_out T (next (existsb snd sample)) (used + 1))
      else carry_out T (next false) used
  end.

(** The whole learner, as a randomised program. *)
Definition rectangle_learner (T : task) : program (cell * bool) ending :=
  carry_out T (rectangle_plan (task_n T) (task_m T) (task_k T)) 0.

(** From this ending the learner may give the rectangle a. A² must have left its loop, and may
    break ties in any way. *)
Definition may_give (T : task) (e : ending) (a : box) : Prop :=
  match e with
  | Answered answer _ => a = answer
  | FellBackTo s => ~ goes_on (fall_back T) s /\
      exists g, In g (grid_blocks (task_n T) (task_L T))
                /\ may_return (fall_back T) s (holds g) /\ a = block_box (task_L T) g
  end.

(* ---- Theorem 4 ---- *)

(** The problem: any dimension from 1 on, any oracle, and epsilon and delta between 0 and 1. *)
Definition rectangle_problem (n : nat) (pos : box -> R) (epsilon delta : R) : Prop :=
  (1 <= n)%nat /\ is_oracle n pos /\ 0 < epsilon < 1 /\ 0 < delta < 1.

(** The learner's numbers are large enough: m >= share * ln(4/delta) / epsilon, K >= 8nm/delta and
    L >= 2n/epsilon. The rounds are as many as A² on a cover takes. *)
Definition rectangle_setting (share : R) (T : task) : Prop :=
  let '(n, epsilon, delta) := (task_n T, task_epsilon T, task_delta T) in
  rectangle_problem n (task_pos T) epsilon delta
  /\ share * ln (4 / delta) / epsilon <= INR (task_m T)
  /\ 8 * INR n * INR (task_m T) / delta <= IZR (task_K T)
  /\ 2 * INR n / epsilon <= IZR (task_L T)
  /\ fewest_rounds (length (grid_blocks n (task_L T))) (epsilon / 2) (delta / 2) (task_rounds T).

(** Under any noise, every run ends with a rectangle to give. With probability 1 - delta, whatever
    it may give is a rectangle of the class, with error at most nu + epsilon. *)
Definition rectangles_learned_with (share : R) : Prop :=
  forall T, rectangle_setting share T ->
  let '(n, pos) := (task_n T, task_pos T) in
  on_every_run (rectangle_learner T) (fun e => exists a, may_give T e a) /\
  chance_that (rectangle_learner T) (fun e => ~ forall a, may_give T e a ->
    in_cube n a /\ box_error n pos a <= box_noise n pos + task_epsilon T) <= task_delta T.

(** 2m + 2nk: two samples, and two searches on each axis. *)
Definition label_budget (T : task) : nat := (2 * task_m T + 2 * task_n T * task_k T)%nat.

(** When nu = 0, with probability 1 - delta the learner does not fall back, and gives a rectangle
    with error at most epsilon within that many labels. *)
Definition few_labels_without_noise : Prop :=
  forall T, rectangle_setting 1 T ->
  let '(n, pos) := (task_n T, task_pos T) in
  box_noise n pos = 0 ->
  chance_that (rectangle_learner T) (fun e => ~ exists a labels, e = Answered a labels
    /\ in_cube n a /\ box_error n pos a <= task_epsilon T /\ (labels <= label_budget T)%nat)
  <= task_delta T.

(** m and k are the least numbers that are large enough. *)
Definition least_sizes (T : task) : Prop :=
  INR (task_m T) - 1 < ln (4 / task_delta T) / task_epsilon T
  /\ IZR (task_K T) / 2 < 8 * INR (task_n T) * INR (task_m T) / task_delta T.

(** Such numbers exist, and do not depend on the oracle. With them, for delta <= 1/2, the budget is
    at most 30 (n ln(n / (epsilon delta)) + ln(1/delta) / epsilon). *)
Definition budget_has_printed_order : Prop :=
  (forall n epsilon delta, exists m k L rounds, forall pos, rectangle_problem n pos epsilon delta ->
   let T := Build_task n pos epsilon delta m k L rounds in rectangle_setting 1 T /\ least_sizes T)
  /\ forall T, rectangle_setting 1 T -> least_sizes T -> task_delta T <= 1 / 2 ->
  let '(n, epsilon, delta) := (INR (task_n T), task_epsilon T, task_delta T) in
  INR (label_budget T) <= 30 * (n * ln (n / (epsilon * delta)) + 1 / epsilon * ln (1 / delta)).

(** Theorem 4, with 30 for the constant of its O(). *)
Definition rectangles_theorem_4 : Prop :=
  rectangles_learned_with 1 /\ few_labels_without_noise /\ budget_has_printed_order.

(** The oracle that labels as the target does, and flips each label with the chance "flip". *)
Definition flipped_box (target : box) (flip : R) (a : box) : R :=
  flip * box_volume a + (1 - 2 * flip) * box_volume (box_meet a target).

(** That is an oracle, for any target in any dimension. Its noise rate is the chance of a flip,
    which may be 0, and a rectangle's error grows with its distance from the target. *)
Definition rectangles_theorem_4_instance : Prop :=
  forall n target flip, in_cube n target -> 0 <= flip <= 1 / 2 ->
  let pos := flipped_box target flip in
  is_oracle n pos /\ box_noise n pos = flip /\
  forall a, in_cube n a -> box_error n pos a = flip + (1 - 2 * flip) * box_distance a target.

(** False: the same with samples a fifth as large. *)
Definition rectangles_theorem_4_control : Prop := rectangles_learned_with (1 / 5).
