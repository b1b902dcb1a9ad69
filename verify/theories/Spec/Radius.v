(* The confidence radius G of Hanneke (2007): Definition 5, and the sample size of Lemma 2. *)

From Coq Require Import Reals Arith.
From Labelproof Require Import Spec.Confidence.
Local Open Scope R_scope.

(** From least(d) examples on, the number under G's square root is positive, and so is G. *)
Definition radius_is_real_from (least : nat -> nat) : Prop :=
  forall d m delta, (1 <= d)%nat -> (1 <= m)%nat -> (least d <= m)%nat -> 0 < delta < 1 ->
  0 < (ln (4 / delta) + INR d * ln (2 * exp 1 * INR m / INR d)) / INR m /\ 0 < vc_radius d m delta.

(** Definition 5 gives a positive real number for m >= d >= 1. *)
Definition confidence_radius : Prop := radius_is_real_from (fun d => d).

(** At d = m = 1 and delta = 1/2, G is 1 + sqrt(1 + 4 ln 2). *)
Definition confidence_radius_instance : Prop := vc_radius 1 1 (1 / 2) = 1 + sqrt (1 + 4 * ln 2).

(** False: the same for every m >= 1, as the paper has it. *)
Definition confidence_radius_control : Prop := radius_is_real_from (fun _ => 1%nat).

(** There are m >= 1 examples, and at least (c/gamma^2) (2d ln(4/gamma) + ln(4/delta)). *)
Definition sample_size_setting (c : R) (d m : nat) (delta gamma : R) : Prop :=
  (1 <= d)%nat /\ (1 <= m)%nat /\ 0 < delta < 1 /\ 0 < gamma /\
  INR m >= c / gamma ^ 2 * (2 * INR d * ln (4 / gamma) + ln (4 / delta)).

(** Then G(m, delta) < gamma, where G is taken to be 1 below d examples. *)
Definition sample_size_with (c : R) : Prop :=
  forall d m delta gamma, sample_size_setting c d m delta gamma ->
  (if m <? d then 1 else vc_radius d m delta) < gamma.

(** The last sentence of Lemma 2, where c is 4. *)
Definition confidence_sample_size : Prop := sample_size_with 4.

(** At d = 1 and delta = gamma = 1/2, 144 examples are enough. *)
Definition confidence_sample_size_instance : Prop := sample_size_setting 4 1 144 (1 / 2) (1 / 2).

(** False: the same with c = 1. *)
Definition confidence_sample_size_control : Prop := sample_size_with 1.
