(* Theorem 1 of Hanneke (2007): the disagreement coefficient of half-spaces on the sphere. *)

From Coq Require Import Arith List Reals.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Geometry.
Local Open Scope R_scope.

(* ---- The sphere and its uniform distribution ---- *)

(** The inner product in dimension d. *)
Definition dot (d : nat) (x y : point) : R := sum (fun i => x i * y i) (seq 0 d).

(** x lies on the unit sphere in dimension d. *)
Definition on_sphere (d : nat) (x : point) : Prop := dot d x x = 1.

(** x and y differ by at most delta in each of d coordinates. *)
Definition within (d : nat) (delta : R) (x y : point) : Prop :=
  0 <= delta /\ forall i, (i < d)%nat -> Rabs (x i - y i) <= delta.

(** On the sphere, f changes at most L times as fast as its argument, for some L. *)
Definition lipschitz (d : nat) (f : point -> R) : Prop :=
  exists L, 0 <= L /\ forall x y delta,
  on_sphere d x -> on_sphere d y -> within d delta x y -> Rabs (f x - f y) <= L * delta.

(** x, rotated through an angle in the plane of the coordinates i and j. *)
Definition turn (i j : nat) (angle : R) (x : point) : point := fun k =>
  if k =? i then cos angle * x i - sin angle * x j
  else if k =? j then sin angle * x i + cos angle * x j
  else x k.

(** E f is a mean of f over the sphere that favours no direction. On Lipschitz functions it is
    linear, keeps their order, gives 1 the mean 1, and is unchanged by rotations. The integral
    against the uniform distribution is such a mean. *)
Definition uniform_mean (d : nat) (E : (point -> R) -> R) : Prop :=
  (forall f g a b, lipschitz d f -> lipschitz d g ->
     E (fun x => a * f x + b * g x) = a * E f + b * E g) /\
  (forall f g, lipschitz d f -> lipschitz d g ->
     (forall x, on_sphere d x -> f x <= g x) -> E f <= E g) /\
  E (fun _ => 1) = 1 /\
  (forall f i j angle, lipschitz d f -> (i < j < d)%nat -> E (fun x => f (turn i j angle x)) = E f).

(** D is uniform on the sphere: under some uniform mean, the mass of a set lies between the means
    of the Lipschitz functions below its indicator and those above it. The outer measure of the
    uniform distribution is such a mass. D need not be additive on all sets, and by the theorem of
    Banach and Tarski no mass that rotations preserve could be. *)
Definition uniform_on_sphere (d : nat) (D : (point -> Prop) -> R) : Prop :=
  exists E, uniform_mean d E /\ forall A f, lipschitz d f ->
  ((forall x, on_sphere d x -> f x <= indicator (A x)) -> E f <= D A) /\
  ((forall x, on_sphere d x -> indicator (A x) <= f x) -> D A <= E f).

(* ---- Half-spaces through the origin ---- *)

(** The concept with the normal w: it is positive where w.x >= 0. *)
Definition halfspace (d : nat) (w : point) : point -> bool := positive_on (fun x => 0 <= dot d w x).

(** The class of homogeneous linear separators. *)
Definition halfspaces (d : nat) (h : point -> bool) : Prop :=
  exists w, on_sphere d w /\ h = halfspace d w.

(** The geometry in the paper's proof. Two half-spaces differ on a mass of their angle over pi.
    For r <= 1/2, the ball of radius r around w disputes the band |w.x| <= sin(pi r), except
    perhaps for its edge. *)
Definition sphere_band : Prop :=
  forall d D w, (3 <= d)%nat -> uniform_on_sphere d D -> on_sphere d w ->
  (forall v, on_sphere d v ->
     D (fun x => halfspace d v x <> halfspace d w x) = acos (dot d w v) / PI) /\
  (forall r x, 0 < r <= 1/2 -> on_sphere d x ->
     let disputed := disputed_by (concept_ball (halfspaces d) D (halfspace d w) r) x in
     (Rabs (dot d w x) < sin (PI * r) -> disputed) /\
     (disputed -> Rabs (dot d w x) <= sin (PI * r))).

(** In each dimension d >= 3 and at each radius r0 > 0, theta lies between the shares low and high
    of min(pi sqrt(d), 1/r0). *)
Definition sphere_bracket (low high : R) : Prop :=
  forall d D Delta r0 theta, (3 <= d)%nat -> uniform_on_sphere d D -> 0 < r0 ->
  has_coefficient (halfspaces d) D Delta r0 theta ->
  low * Rmin (PI * sqrt (INR d)) (1 / r0) <= theta <= high * Rmin (PI * sqrt (INR d)) (1 / r0).

(** Theorem 1: between a quarter of it and all of it. *)
Definition sphere_theorem_1 : Prop := sphere_bracket (1/4) 1.

(** In every such dimension a uniform mass exists, and each has a coefficient at every radius. *)
Definition sphere_theorem_1_instance : Prop :=
  forall d, (3 <= d)%nat ->
  (exists D, uniform_on_sphere d D) /\
  forall D r0, uniform_on_sphere d D -> 0 < r0 ->
  exists Delta theta, has_coefficient (halfspaces d) D Delta r0 theta.

(** False: three quarters of the upper bound. *)
Definition sphere_theorem_1_control : Prop := sphere_bracket (1/4) (3/4).
