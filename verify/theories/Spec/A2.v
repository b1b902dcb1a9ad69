(* The A² algorithm: Figure 1 of Hanneke (2007), as a randomised program on a finite pool.
   It has two repairs, each marked below. Its theorems are stated in A2Theorems.v. *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence.
Import ListNotations.
Local Open Scope R_scope.

(** A learning problem: the concept space C, the distribution D of labelled examples, a bound d on
    the VC dimension, epsilon and delta. A² sees the labels of D only through its samples. *)
Record a2_problem := {
  a2_C : list row; a2_D : distribution example; a2_d : nat; a2_epsilon : R; a2_delta : R }.

(** The test a <= b on real numbers. *)
Definition a2_at_most (a b : R) : bool := if Rle_dec a b then true else false.

(** The least f(h) over the concepts h of V. On no run is V empty: that is part of a2_correct. *)
Fixpoint a2_min (f : row -> R) (V : list row) : R :=
  match V with [] => 0 | [h] => f h | h :: others => Rmin (f h) (a2_min f others) end.

(** The logarithm to base 2. *)
Definition a2_log2 (x : R) : R := ln x / ln 2.

(** Definition 1: the example's point is in DIS(V), since two concepts of V differ on it. *)
Definition a2_disputed (V : list row) (z : example) : bool :=
  existsb (fun h => label h (fst z)) V && existsb (fun h => negb (label h (fst z))) V.

(** Definition 2: the disagreement rate Delta(V), which is the mass of DIS(V). *)
Definition a2_rate (P : a2_problem) (V : list row) : R :=
  prob (a2_D P) (fun z => a2_disputed V z = true).

(** The number n-hat of Figure 1. *)
Definition a2_n_hat (P : a2_problem) : R :=
  let epsilon := a2_epsilon P in
  a2_log2 (64 / epsilon ^ 2 * (INR (a2_d P) * ln (8 / epsilon) + ln (8 / (epsilon * a2_delta P))))
  * a2_log2 (4 / epsilon).

(** G(m, delta'), where delta' = delta / n-hat. First repair: it is 1 below d examples, where the
    paper has that only for m = 0. *)
Definition a2_G (P : a2_problem) (m : nat) : R :=
  if (m <? a2_d P)%nat then 1 else vc_radius (a2_d P) m (a2_delta P / a2_n_hat P).

(** UB(S, h, delta') of Definition 5. It is 1 on the empty sample. *)
Definition a2_UB (P : a2_problem) (S : list example) (h : row) : R :=
  Rmin (sample_error S h + a2_G P (length S)) 1.

(** LB(S, h, delta') of Definition 5. It is 0 on the empty sample. *)
Definition a2_LB (P : a2_problem) (S : list example) (h : row) : R :=
  Rmax (sample_error S h - a2_G P (length S)) 0.

(** The variables of Figure 1: V_i, S_i, i, k, j_k and V_(j_k); and the labels requested so far. *)
Record a2_state := {
  a2_V : list row; a2_S : list example; a2_i : nat;
  a2_k : nat; a2_j : nat; a2_Vj : list row; a2_labels : nat }.

(** Step 0. *)
Definition a2_start (P : a2_problem) : a2_state :=
  {| a2_V := a2_C P; a2_S := []; a2_i := 0;
     a2_k := 1; a2_j := 0; a2_Vj := a2_C P; a2_labels := 0 |}.

(** Step 1: the loop ends when Delta(V) (min UB - min LB) is at most epsilon. *)
Definition a2_halted (P : a2_problem) (s : a2_state) : bool :=
  let gap := a2_min (a2_UB P (a2_S s)) (a2_V s) - a2_min (a2_LB P (a2_S s)) (a2_V s) in
  a2_at_most (a2_rate P (a2_V s) * gap) (a2_epsilon P).

(** Step 2: the concepts whose LB is at most the least UB. *)
Definition a2_survivors (P : a2_problem) (s : a2_state) : list row :=
  filter (fun h => a2_at_most (a2_LB P (a2_S s) h) (a2_min (a2_UB P (a2_S s)) (a2_V s))) (a2_V s).

(** Steps 2 to 5: keep the survivors, count the round, and begin a new phase if the rate has more
    than halved since this one began. *)
Definition a2_eliminate (P : a2_problem) (s : a2_state) : a2_state :=
  let V := a2_survivors P s in
  let i := (a2_i s + 1)%nat in
  if Rlt_dec (a2_rate P V) (a2_rate P (a2_Vj s) / 2)
  then {| a2_V := V; a2_S := []; a2_i := i;
          a2_k := a2_k s + 1; a2_j := i; a2_Vj := V; a2_labels := a2_labels s |}
  else {| a2_V := V; a2_S := []; a2_i := i;
          a2_k := a2_k s; a2_j := a2_j s; a2_Vj := a2_Vj s; a2_labels := a2_labels s |}.

(** Steps 6 and 7: 2^(i - j_k) independent examples from D, given that they fall in DIS(V). Each has
    a fresh label. Second repair: if Delta(V) = 0 there are none to draw, so the sample is empty
    and the loop ends. *)
Definition a2_draw (P : a2_problem) (s : a2_state) : distribution (list example) :=
  if Rlt_dec 0 (a2_rate P (a2_V s))
  then iid (given (a2_D P) (a2_disputed (a2_V s))) (2 ^ (a2_i s - a2_j s))
  else ret [].

(** Keep the new sample, and pay one label for each of its examples. *)
Definition a2_store (s : a2_state) (S : list example) : a2_state :=
  {| a2_V := a2_V s; a2_S := S; a2_i := a2_i s;
     a2_k := a2_k s; a2_j := a2_j s; a2_Vj := a2_Vj s; a2_labels := a2_labels s + length S |}.

(** One round, steps 2 to 7. *)
Definition a2_round (P : a2_problem) (s : a2_state) : distribution a2_state :=
  let t := a2_eliminate P s in bind (a2_draw P t) (fun S => ret (a2_store t S)).

(** The loop from the state s, cut off after n rounds. *)
Fixpoint a2_loop (P : a2_problem) (n : nat) (s : a2_state) : distribution a2_state :=
  match n with
  | O => ret s
  | S fewer => if a2_halted P s then ret s else bind (a2_round P s) (a2_loop P fewer)
  end.

(** The state in which A² ends, if it is cut off after n rounds. From n = n-hat on, the cut-off is
    never reached: that is part of a2_correct. *)
Definition a2_run (P : a2_problem) (n : nat) : distribution a2_state := a2_loop P n (a2_start P).

(** Step 8: A² may return h, a survivor with the least UB. Ties may be broken in any way. *)
Definition a2_returns (P : a2_problem) (s : a2_state) (h : row) : Prop :=
  In h (a2_V s) /\ a2_UB P (a2_S s) h = a2_min (a2_UB P (a2_S s)) (a2_V s).
