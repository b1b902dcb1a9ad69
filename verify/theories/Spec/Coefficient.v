(* Definition 4 of Hanneke (2007) always gives a number, which is at most 1/(nu + epsilon). *)

From Coq Require Import Reals.
From Labelproof Require Import Spec.Probability Spec.Geometry.
Local Open Scope R_scope.

(** No set has a mass above 1, Delta is the disagreement rate of the class, and r0 > 0. Nothing more
    is asked of the distribution, and the space X may be infinite. *)
Definition coefficient_setting {X} (C : (X -> bool) -> Prop) (D : (X -> Prop) -> R) Delta r0
    : Prop :=
  (forall A, D A <= 1) /\ is_disagreement_rate C D Delta /\ 0 < r0.

(** Then there is a disagreement coefficient at r0, and it is at most c/r0. *)
Definition coefficient_at_most (c : R) : Prop :=
  forall X (C : (X -> bool) -> Prop) D Delta r0, coefficient_setting C D Delta r0 ->
  (exists theta, is_least_slope Delta r0 theta) /\
  forall theta, is_least_slope Delta r0 theta -> 0 <= theta <= c / r0.

(** The bound on theta, where c is 1. The paper's r0 is nu + epsilon. *)
Definition theta_at_most_inverse_radius : Prop := coefficient_at_most 1.

(** Both concepts on a single point: the rate jumps from 0 to 1 at r = 1, and theta is 1 at
    r0 = 3/4. *)
Definition theta_at_most_inverse_radius_instance : Prop :=
  let Delta r := if Rle_dec 1 r then 1 else 0 in
  coefficient_setting (fun _ => True) (prob (ret tt)) Delta (3 / 4)
  /\ is_least_slope Delta (3 / 4) 1.

(** False: the same with c = 1/2. *)
Definition theta_at_most_inverse_radius_control : Prop := coefficient_at_most (1 / 2).
