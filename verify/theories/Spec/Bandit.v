(* Agnostic classification as a bandit: Algorithm 3 of Jamieson (2018), with a valid width and a
   rule for stopping, and its round-robin variant. A policy is a row. There are m points, and
   point x is labelled positive with chance eta(x), afresh each time. *)

From Coq Require Import List Reals Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.NoisySearch.
Import ListNotations.
Local Open Scope R_scope.

(** What tells the variants apart: the labels that one round buys, given the surviving policies;
    how many times each label counts; and the confidence width, for two policies after t
    rounds. *)
Record bandit_rule := {
  purchase : list row -> distribution (list example);
  importance : R;
  pair_width : row -> row -> nat -> R
}.

(** Line 3: x is in some surviving policy, but not in all. *)
Definition contested (alive : list row) (x : nat) : bool :=
  existsb (fun h => label h x) alive && negb (forallb (fun h => label h x) alive).

(** One fresh label of the point x. *)
Definition pull (eta : nat -> R) (x : nat) : distribution example :=
  bind (coin (eta x)) (fun y => ret (x, y)).

(** Line 4: draw a point uniformly, and buy its label if it is contested. *)
Definition pull_at_random (m : nat) (eta : nat -> R) (alive : list row)
    : distribution (list example) :=
  bind (uniform (seq 0 m)) (fun x =>
    if contested alive x then bind (pull eta x) (fun z => ret [z]) else ret []).

(** The number of points on which two policies differ. *)
Definition differences (m : nat) (g h : row) : nat :=
  length (filter (fun x => xorb (label g x) (label h x)) (seq 0 m)).

(** |B(k, h)|: how many policies of H differ from h on at most k points. It counts h itself. *)
Definition ball_size (H : list row) (m k : nat) (h : row) : nat :=
  length (filter (fun g => Nat.leb (differences m g h) k) H).

(** D(g, h) of Theorem 1: ln max(|B(k, g)|, |B(k, h)|), where g and h differ on k points. *)
Definition log_ball (H : list row) (m : nat) (g h : row) : R :=
  let k := differences m g h in ln (INR (Nat.max (ball_size H m k g) (ball_size H m k h))).

(** L = 2 D(g, h) + ln(t (t+1) / delta). It is local: it pays only for the policies that are as near
    to g or to h as those two are to each other. *)
Definition union_level (H : list row) (m : nat) (delta : R) (g h : row) (t : nat) : R :=
  2 * log_ball H m g h + ln (INR t * (INR t + 1) / delta).

(** Algorithm 3, with the width sqrt(2mkL/t) + (m+k)L/3t for policies that differ on k points. *)
Definition algorithm_3 (H : list row) (m : nat) (eta : nat -> R) (delta : R) : bandit_rule := {|
  purchase := pull_at_random m eta;
  importance := INR m;
  pair_width g h t :=
    let k := differences m g h in
    let L := union_level H m delta g h t in
    sqrt (2 * INR m * INR k / INR t * L) + (INR m + INR k) / (3 * INR t) * L
|}.

(** The variant that buys one label of every contested point a round, with the width
    sqrt(2kL/t). *)
Definition round_robin (H : list row) (m : nat) (eta : nat -> R) (delta : R) : bandit_rule := {|
  purchase alive := independent (map (pull eta) (filter (contested alive) (seq 0 m)));
  importance := 1;
  pair_width g h t := sqrt (2 * INR (differences m g h) / INR t * union_level H m delta g h t)
|}.

(** Algorithm 3, with the interval that the lecture derives: sqrt(2k ln(2/delta)/t). *)
Definition algorithm_3_as_printed (H : list row) (m : nat) (eta : nat -> R) (delta : R)
    : bandit_rule := {|
  purchase := pull_at_random m eta;
  importance := INR m;
  pair_width g h t := sqrt (2 * INR (differences m g h) / INR t * ln (2 / delta))
|}.

(** The value of a policy: the sum of the mean labels, 2 eta(x) - 1, of its points. *)
Definition policy_value (m : nat) (eta : nat -> R) (h : row) : R :=
  sum (fun x => if label h x then 2 * eta x - 1 else 0) (seq 0 m).

(** What a label adds to a policy: 1 or -1 if its point is in the policy, and otherwise 0. *)
Definition reward (h : row) (z : example) : R :=
  if label h (fst z) then (if snd z then 1 else -1) else 0.

(** Line 5, summed over the points of the policy h. *)
Definition estimated_value (rule : bandit_rule) (t : nat) (bought : list example) (h : row) : R :=
  importance rule / INR t * sum (reward h) bought.

(** The width for two policies. A policy is compared with itself exactly. *)
Definition policy_width (rule : bandit_rule) (t : nat) (g h : row) : R :=
  if equal_rows g h then 0 else pair_width rule g h t.

(** The surviving policies, all labels bought, and the answer if one has been given. *)
Record bandit_state := {
  policies_left : list row;
  labels_bought : list example;
  policy_chosen : option row
}.

(** Line 6: keep a policy if no other leads it by more than their width. Then answer with the
    leader, if no policy that was kept can be better by more than epsilon m in value, which is
    epsilon in error. *)
Definition compare_policies (rule : bandit_rule) (m : nat) (epsilon : R) (t : nat)
    (alive : list row) (bought : list example) : bandit_state :=
  let value := estimated_value rule t bought in
  let width := policy_width rule t in
  let at_most a b := if Rle_dec a b then true else false in
  let kept := filter (fun h => forallb (fun g => at_most (value g - value h) (width g h)) alive)
                     alive in
  let leader := first_greatest value alive [] in
  let settled g := at_most (width leader g) (epsilon * INR m + value leader - value g) in
  {| policies_left := kept; labels_bought := bought;
     policy_chosen := if forallb settled kept then Some leader else None |}.

(** The state after t rounds. Each buys labels, and compares the policies if the schedule says so.
    The lecture compares in every round. Once there is an answer, nothing changes. *)
Fixpoint bandit_run (rule : bandit_rule) (H : list row) (m : nat) (epsilon : R)
    (schedule : nat -> bool) (t : nat) : distribution bandit_state :=
  match t with
  | O => ret {| policies_left := H; labels_bought := []; policy_chosen := None |}
  | S earlier =>
      bind (bandit_run rule H m epsilon schedule earlier) (fun s =>
        if policy_chosen s then ret s else
        bind (purchase rule (policies_left s)) (fun new =>
          let bought := new ++ labels_bought s in
          ret (if schedule t then compare_policies rule m epsilon t (policies_left s) bought
               else {| policies_left := policies_left s; labels_bought := bought;
                       policy_chosen := None |})))
  end.

(** h is in H, and its error on a uniform point is within epsilon of the least in H. *)
Definition near_best (H : list row) (m : nat) (eta : nat -> R) (epsilon : R) (h : row) : Prop :=
  let error := true_error (labelled (uniform (seq 0 m)) eta) in
  In h H /\ forall g, In g H -> error h <= error g + epsilon.

(** At least two distinct policies on m points, any label law, epsilon > 0 and 0 < delta < 1. *)
Definition bandit_setting (H : list row) (m : nat) (eta : nat -> R) (epsilon delta : R) : Prop :=
  NoDup H /\ (2 <= length H)%nat /\ (forall h, In h H -> length h = m)
  /\ (forall x, (x < m)%nat -> 0 <= eta x <= 1) /\ 0 < epsilon /\ 0 < delta < 1.

(** For every schedule and horizon t, with probability at least 1 - delta: a best policy survives,
    and the answer, if there is one, is within epsilon of the best. *)
Definition bandit_guarantee (variant : list row -> nat -> (nat -> R) -> R -> bandit_rule) : Prop :=
  forall H m eta epsilon delta, bandit_setting H m eta epsilon delta -> forall schedule t,
  prob (bandit_run (variant H m eta delta) H m epsilon schedule t)
       (fun s => (exists h, In h (policies_left s) /\ near_best H m eta 0 h)
                 /\ forall h, policy_chosen s = Some h -> near_best H m eta epsilon h)
  >= 1 - delta.

(** There is a time T such that any comparison at T or later leaves an answer, for certain. *)
Definition bandit_answers (variant : list row -> nat -> (nat -> R) -> R -> bandit_rule) : Prop :=
  forall H m eta epsilon delta, bandit_setting H m eta epsilon delta ->
  exists T, forall schedule t, (T <= t)%nat -> schedule t = true ->
  prob (bandit_run (variant H m eta delta) H m epsilon schedule t)
       (fun s => policy_chosen s <> None) = 1.

(** Both variants have that guarantee, and both answer. *)
Definition bandit_correct : Prop :=
  (bandit_guarantee algorithm_3 /\ bandit_answers algorithm_3)
  /\ (bandit_guarantee round_robin /\ bandit_answers round_robin).

(** Two policies on four noisy points meet the hypotheses, and one is not within epsilon of the
    best. *)
Definition bandit_correct_instance : Prop :=
  let H := [[true; false; false; false]; [false; false; false; false]] in
  bandit_setting H 4 (fun _ => 3 / 5) (1 / 100) (1 / 20)
  /\ ~ near_best H 4 (fun _ => 3 / 5) (1 / 100) [false; false; false; false].

(** False: the same for Algorithm 3 with the lecture's interval as its width. *)
Definition bandit_correct_control : Prop := bandit_guarantee algorithm_3_as_printed.
