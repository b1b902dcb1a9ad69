(* Generalized binary search under flipped labels: Algorithm 2 of Jamieson (2018), stopped when one
   row has posterior 1 - delta. *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence.
Import ListNotations.
Local Open Scope R_scope.

(** Whether two rows are the same. *)
Definition equal_rows (g h : row) : bool := if list_eq_dec Bool.bool_dec g h then true else false.

(** The first entry of a list at which f is greatest, or the default if the list is empty. *)
Fixpoint first_greatest {A} (f : A -> R) (l : list A) (default : A) : A :=
  match l with
  | [] => default
  | a :: rest => let b := first_greatest f rest a in if Rle_dec (f b) (f a) then a else b
  end.

(** The chance of the labels seen, if h is the target and each is flipped with chance alpha. *)
Fixpoint likelihood (alpha : R) (seen : list example) (h : row) : R :=
  match seen with
  | [] => 1
  | (x, y) :: earlier =>
      (if Bool.eqb (label h x) y then 1 - alpha else alpha) * likelihood alpha earlier h
  end.

(** Prior times likelihood, summed over the rows that pass a test. By Bayes' rule, their posterior
    is this number divided by the same for all rows. *)
Definition belief (prior : distribution row) (alpha : R) (seen : list example)
    (test : row -> bool) : R :=
  expect prior (fun h => if test h then likelihood alpha seen h else 0).

(** The likeliest row, if its posterior has reached the level. Both sides of that test are
    multiplied by the total belief, so nothing is divided. *)
Definition confident_row (prior : distribution row) (alpha level : R) (seen : list example)
    : option row :=
  let weight h := belief prior alpha seen (equal_rows h) in
  let likeliest := first_greatest weight (map snd prior) [] in
  if Rle_dec (level * belief prior alpha seen (fun _ => true)) (weight likeliest)
  then Some likeliest else None.

(** Line 3: the first of the m points whose lighter side has at least a given share of the greatest
    such posterior. The lecture's share is 1. Floating point needs a little less, to see ties. *)
Definition most_even_point (prior : distribution row) (alpha share : R) (m : nat)
    (seen : list example) : nat :=
  let lighter x := Rmin (belief prior alpha seen (fun h => label h x))
                        (belief prior alpha seen (fun h => negb (label h x))) in
  let greatest := lighter (first_greatest lighter (seq 0 m) 0%nat) in
  hd 0%nat (filter (fun x => if Rle_dec (share * greatest) (lighter x) then true else false)
                   (seq 0 m)).

(** The search, for at most n more labels. Its outcome is its answer, or None if it has not yet
    stopped. Only the oracle's label depends on the target, and it is flipped afresh each time, with
    the same chance alpha that the search assumes. *)
Fixpoint noisy_search (prior : distribution row) (alpha level : R) (choose : list example -> nat)
    (target : row) (n : nat) (seen : list example) : distribution (option row) :=
  match confident_row prior alpha level seen, n with
  | Some h, _ => ret (Some h)
  | None, O => ret None
  | None, S fewer =>
      let x := choose seen in
      bind (coin alpha) (fun flipped =>
        noisy_search prior alpha level choose target fewer
                     ((x, xorb flipped (label target x)) :: seen))
  end.

(** Draw the target from the prior, and search for at most n labels. This is the chance that the
    search has stopped, with another row. *)
Definition noisy_error (prior : distribution row) (alpha level : R) (choose : list example -> nat)
    (n : nat) : R :=
  expect prior (fun target =>
    prob (noisy_search prior alpha level choose target n [])
         (fun outcome => exists h, outcome = Some h /\ h <> target)).

(** A prior, a flip rate below 1/2, and delta between 0 and 1. *)
Definition noisy_setting (prior : distribution row) (alpha delta : R) : Prop :=
  is_distribution prior /\ 0 <= alpha < 1 / 2 /\ 0 < delta < 1.

(** Stopping at posterior level(delta) errs with chance at most delta, at every horizon n, and for
    every rule that chooses points from the labels seen, most_even_point among them. *)
Definition noisy_guarantee (level : R -> R) : Prop :=
  forall prior alpha delta, noisy_setting prior alpha delta ->
  forall choose n, noisy_error prior alpha (level delta) choose n <= delta.

(** The level 1 - delta has that guarantee. *)
Definition noisy_gbs_correct : Prop := noisy_guarantee (fun delta => 1 - delta).

(** Two rows with alpha = delta = 1/4 meet the hypotheses. The search stops after one label, and
    errs with chance exactly delta. *)
Definition noisy_gbs_correct_instance : Prop :=
  let prior := [(1 / 2, [true]); (1 / 2, [false])] in
  noisy_setting prior (1 / 4) (1 / 4)
  /\ noisy_error prior (1 / 4) (1 - 1 / 4) (most_even_point prior (1 / 4) 1 1) 1 = 1 / 4.

(** False: the same with the lecture's level, 1/2. *)
Definition noisy_gbs_correct_control : Prop := noisy_guarantee (fun _ => 1 / 2).

(** Draw the target from the prior. This is the chance that the search has not stopped after n
    labels. *)
Definition noisy_unstopped (prior : distribution row) (alpha level : R)
    (choose : list example -> nat) (n : nat) : R :=
  expect prior (fun target =>
    prob (noisy_search prior alpha level choose target n []) (fun outcome => outcome = None)).

(** The prior is on two or more distinct rows, which label m points, and the share of
    most_even_point is above 0 and at most 1. *)
Definition halting_setting (prior : distribution row) (alpha delta share : R) (m : nat) : Prop :=
  noisy_setting prior alpha delta /\ 0 < share <= 1 /\ (2 <= length prior)%nat /\
  NoDup (map snd prior) /\ forall h, In h (map snd prior) -> length h = m.

(** 1 - 2 share (1 - beta) / (N (N-1)), for N rows and beta = 2 sqrt(alpha (1 - alpha)). *)
Definition halting_rate (N alpha share : R) : R :=
  1 - 2 * share * (1 - 2 * sqrt (alpha * (1 - alpha))) / (N * (N - 1)).

(** That rate is below 1. With this rule for the points, the search has not stopped after n labels
    with chance at most (N-1) / sqrt(2 delta) * rate^n. So it stops with probability 1. *)
Definition halts_under (rule : distribution row -> R -> R -> nat -> list example -> nat) : Prop :=
  forall prior alpha delta share m, halting_setting prior alpha delta share m ->
  let N := INR (length prior) in
  0 <= halting_rate N alpha share < 1 /\
  forall n, noisy_unstopped prior alpha (1 - delta) (rule prior alpha share m) n
            <= (N - 1) / sqrt (2 * delta) * halting_rate N alpha share ^ n.

(** Algorithm 2 stops. The lecture's case is share = 1 and delta = 1/2, with a uniform prior. *)
Definition noisy_gbs_halts : Prop := halts_under most_even_point.

(** Two rows with alpha = 1/10 and delta = 1/4 meet the hypotheses. The search does not stop at
    once, and the rate is 3/5. *)
Definition noisy_gbs_halts_instance : Prop :=
  let prior := [(1 / 2, [true]); (1 / 2, [false])] in
  halting_setting prior (1 / 10) (1 / 4) 1 1
  /\ noisy_unstopped prior (1 / 10) (1 - 1 / 4) (most_even_point prior (1 / 10) 1 1) 0 = 1
  /\ halting_rate 2 (1 / 10) 1 = 3 / 5.

(** False: the same for the rule that always asks point 0. *)
Definition noisy_gbs_halts_control : Prop := halts_under (fun _ _ _ _ _ => 0%nat).
