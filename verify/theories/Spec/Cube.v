(* The examples of Hanneke (2007), sections 4 and 6: the disagreement coefficients of thresholds,
   intervals and rectangles. The line [0, 1] is the cube of dimension 1, and a point's place on it
   is x 0. *)

From Coq Require Import Reals.
From Labelproof Require Import Spec.Geometry.
Local Open Scope R_scope.

(** Under every uniform mass on the cube of dimension n, the class C has the rate Delta, and at
    each radius r0 > 0 the coefficient theta(r0). *)
Definition coefficient_on_cube (n : nat) (C : (point -> bool) -> Prop) (Delta theta : R -> R) :=
  forall D r0, uniform_on_cube n D -> 0 < r0 -> has_coefficient C D Delta r0 (theta r0).

(* ---- Thresholds ---- *)

(** The concepts that are positive from some z in [0, 1] upwards. *)
Definition thresholds (h : point -> bool) : Prop :=
  exists z, 0 <= z <= 1 /\ h = positive_on (fun x => z <= x 0%nat).

(** Thresholds have Delta(r) = min(2r, 1) and theta = min(2, 1/r0). *)
Definition theta_thresholds : Prop :=
  coefficient_on_cube 1 thresholds (fun r => Rmin (2 * r) 1) (fun r0 => Rmin 2 (1 / r0)).

(** A uniform mass on the line exists. *)
Definition theta_thresholds_instance : Prop := exists D, uniform_on_cube 1 D.

(** False: theta = 2 at every radius, as the paper has it. *)
Definition theta_thresholds_control : Prop :=
  coefficient_on_cube 1 thresholds (fun r => Rmin (2 * r) 1) (fun _ => 2).

(* ---- Intervals ---- *)

(** The closed intervals [a, b] in [0, 1] that are at least p long. With p = 0 that is all. *)
Definition intervals (p : R) (h : point -> bool) : Prop :=
  exists a b, 0 <= a /\ a + p <= b <= 1 /\ h = positive_on (fun x => a <= x 0%nat <= b).

(** Intervals have Delta(r) = 1 and theta = 1/r0. *)
Definition theta_intervals : Prop :=
  coefficient_on_cube 1 (intervals 0) (fun _ => 1) (fun r0 => 1 / r0).

(** A uniform mass on the line exists. *)
Definition theta_intervals_instance : Prop := exists D, uniform_on_cube 1 D.

(** False: the coefficient of thresholds. *)
Definition theta_intervals_control : Prop :=
  coefficient_on_cube 1 (intervals 0) (fun _ => 1) (fun r0 => Rmin 2 (1 / r0)).

(** For 0 < p < 1/8, intervals at least p long have Delta(r) = 4r below r = 2p, and 1 from there.
    Their theta is 1/(2p) in the paper's range, r0/2 < p, and 1/r0 outside it. *)
Definition theta_p_intervals : Prop :=
  forall p, 0 < p < 1/8 ->
  coefficient_on_cube 1 (intervals p) (fun r => if Rlt_dec r (2 * p) then 4 * r else 1)
    (fun r0 => if Rlt_dec (r0 / 2) p then 1 / (2 * p) else 1 / r0).

(** A uniform mass on the line exists. *)
Definition theta_p_intervals_instance : Prop := exists D, uniform_on_cube 1 D.

(** False: theta = 1/(2p) outside the paper's range too. *)
Definition theta_p_intervals_control : Prop :=
  forall p, 0 < p < 1/8 ->
  coefficient_on_cube 1 (intervals p) (fun r => if Rlt_dec r (2 * p) then 4 * r else 1)
    (fun _ => 1 / (2 * p)).

(* ---- Rectangles ---- *)

(** In every dimension, rectangles have Delta(r) = 1 and theta = 1/r0. *)
Definition theta_rectangles : Prop :=
  forall n, (1 <= n)%nat -> coefficient_on_cube n (rectangles n) (fun _ => 1) (fun r0 => 1 / r0).

(** A uniform mass exists in every dimension. *)
Definition theta_rectangles_instance : Prop := forall n, exists D, uniform_on_cube n D.

(** False: theta = n/r0. *)
Definition theta_rectangles_control : Prop :=
  forall n, (1 <= n)%nat ->
  coefficient_on_cube n (rectangles n) (fun _ => 1) (fun r0 => INR n / r0).
