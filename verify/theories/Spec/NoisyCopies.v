(* Search under noise, as noiseless search among the noisy copies of the rows: sections 4.2.4 and
   4.2.5 of Jamieson (2018). *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Trees Spec.Submodular.
Import ListNotations.
Local Open Scope R_scope.

(** A model of noise: for each target, the distribution of the labels that all the tests would give.
    A point that may be asked several times is several tests. *)
Definition noise_model := row -> distribution row.

(** Each label is flipped with chance alpha, independently. *)
Definition flipped_labels (alpha : R) : noise_model :=
  fun h => independent (map (fun b => bind (coin alpha) (fun flip => ret (xorb flip b))) h).

(** H is a table on m points, and the noise gives each of its rows labels for a number of tests. *)
Definition copies_setting (m tests : nat) (P : row -> R) (H : list row) (noise : noise_model) :=
  weighted_table m P H /\
  forall h, In h H ->
  is_distribution (noise h) /\ forall y, possible (noise h) y -> length y = tests.

(** The weight of the copy y: the sum over the targets h of P(h) times the chance that h gives y.
    Copies of different rows coincide, so each is counted once. *)
Definition copy_weight (P : row -> R) (H : list row) (noise : noise_model) (y : row) : R :=
  sum (fun h => P h * prob (noise h) (fun seen => seen = y)) H.

(** The table of the copies: every list of labels that has a positive weight, once. *)
Definition noisy_copies (P : row -> R) (H : list row) (noise : noise_model) : list row :=
  filter (fun y => if Rlt_dec 0 (copy_weight P H noise y) then true else false)
         (nodup (list_eq_dec Bool.bool_dec) (flat_map (fun h => map snd (noise h)) H)).

(** The class of each copy y is the number of a row h of H for which prior(h) times the chance of y
    is greatest. Ties may be broken in any way. *)
Definition classed_by (prior : row -> R) (H : list row) (noise : noise_model)
    (class : row -> nat) : Prop :=
  forall y, let score h := prior h * prob (noise h) (fun seen => seen = y) in
  (class y < length H)%nat /\ forall h, In h H -> score h <= score (nth (class y) H []).

(** The mean of f(h, y), for a target h drawn from the prior and its noisy labels y. *)
Definition noisy_mean (P : row -> R) (H : list row) (noise : noise_model) (f : row -> row -> R)
    : R :=
  weighted_mean P H (fun h => expect (noise h) (f h)).

(** Class the copies by the prior weigh(P). There is such a classing and, with positive costs, a
    tree T of EC² on the copies. Run T on the noisy labels, and name the row of the class that it
    finds. That errs exactly as often as seeing every label and naming the row of their class, and
    no rule errs less. It costs at most 2 ln(1/p_min) + 1 times as much as any tree that finds the
    class, where p_min is the least chance of a copy. *)
Definition copies_reduce (weigh : (row -> R) -> row -> R) : Prop :=
  forall m tests P H noise, copies_setting m tests P H noise ->
  let W := copy_weight P H noise in let copies := noisy_copies P H noise in
  let error rule := noisy_mean P H noise (fun h y => indicator (rule y <> h)) in
  (exists class, classed_by (weigh P) H noise class) /\
  forall class c, classed_by (weigh P) H noise class -> (forall x, 0 < c x) ->
  let cost T := noisy_mean P H noise (fun _ y => sum c (asked T y)) in
  let named y := nth (class y) H [] in
  (exists T, ec2_greedy W class c copies T [] copies) /\
  forall T, ec2_greedy W class c copies T [] copies ->
  error (fun y => named (answer T y)) = error named /\
  (forall rule, error named <= error rule) /\
  forall rival, classifies class rival copies ->
  cost T <= (2 * ln (sum W copies / least_weight W copies) + 1) * cost rival.

(** The reduction, with each copy classed by its likeliest row under the prior itself. It holds for
    every model of noise, and flipped labels are one. *)
Definition ec2_noisy_copies : Prop :=
  copies_reduce (fun P => P) /\
  forall m P H alpha, weighted_table m P H -> 0 <= alpha <= 1 ->
  copies_setting m m P H (flipped_labels alpha).

(** Two rows on one point, weighted 3 to 1, with flips at the rate 1/3, meet the hypotheses. To
    trust the label errs with chance 1/3, and to name the heavy row with chance 1/4. *)
Definition ec2_noisy_copies_instance : Prop :=
  let H := [[true]; [false]] in let noise := flipped_labels (1 / 3) in
  copies_setting 1 1 four_weights H noise
  /\ noisy_mean four_weights H noise (fun h y => indicator (y <> h)) = 1 / 3
  /\ noisy_mean four_weights H noise (fun h _ => indicator ([true] <> h)) = 1 / 4.

(** False: the same with each copy classed by its nearest row, whatever the prior. *)
Definition ec2_noisy_copies_control : Prop := copies_reduce (fun _ => equal_weights).
