(* Distances between concepts, the disagreement coefficient, and Lemmas 1 and 3 of
   Hanneke (2007). *)

From Coq Require Import ClassicalDedekindReals List Reals.
From Labelproof Require Import Spec.Probability.
Import ListNotations.
Local Open Scope R_scope.

(* ---- The disagreement coefficient, on any space ---- *)

(** A mass for each set of points, which never falls as the set grows. Nothing more is asked of
    a distribution, so the space X may be infinite: take the outer measure. *)
Definition monotone_mass {X} (D : (X -> Prop) -> R) : Prop :=
  forall A B : X -> Prop, (forall x, A x -> B x) -> D A <= D B.

(** Definition 3: the concepts of the class C that differ from h on a mass of at most r. *)
Definition concept_ball {X} (C : (X -> bool) -> Prop) (D : (X -> Prop) -> R) h r g : Prop :=
  C g /\ D (fun x => g x <> h x) <= r.

(** Definition 1: the points on which two concepts of V disagree. *)
Definition disputed_by {X} (V : (X -> bool) -> Prop) (x : X) : Prop :=
  exists f g, V f /\ V g /\ f x <> g x.

(** Definition 3: at each r > 0, Delta(r) is the supremum of the mass that a ball disputes. *)
Definition is_disagreement_rate {X} (C : (X -> bool) -> Prop) D (Delta : R -> R) : Prop :=
  forall r, 0 < r ->
  is_lub (fun mass => exists h, C h /\ mass = D (disputed_by (concept_ball C D h r))) (Delta r).

(** Definition 4: theta is the infimum of the t > 0 with Delta(r) <= t r for all r > r0. *)
Definition is_least_slope (Delta : R -> R) (r0 theta : R) : Prop :=
  let slope t := 0 < t /\ forall r, r0 < r -> Delta r <= t * r in
  (forall t, slope t -> theta <= t) /\ (forall b, (forall t, slope t -> b <= t) -> b <= theta).

(** The class C has the rate Delta under D, and at the radius r0 the coefficient theta. The paper
    takes r0 to be nu + epsilon. At most one theta fits, and one Delta(r) at each r > 0. *)
Definition has_coefficient {X} (C : (X -> bool) -> Prop) D Delta (r0 theta : R) : Prop :=
  is_disagreement_rate C D Delta /\ is_least_slope Delta r0 theta.

(** The concept that is positive on the set A, and negative elsewhere. *)
Definition positive_on {X} (A : X -> Prop) (x : X) : bool :=
  if sig_not_dec (A x) then true else false.

(** A point has the coordinates x 0, x 1, ... In dimension n only the first n of them are read. *)
Definition point := nat -> R.

(* ---- Lemma 1: close distributions have close disagreement coefficients ---- *)

(** D and D' are within a factor lambda on every set, and so are the radii r0 and r0' at which
    their coefficients are taken. That allows one radius for both, or nu + epsilon for each. *)
Definition close_setting {X} (C : (X -> bool) -> Prop) D D' lambda
    Delta Delta' r0 r0' theta theta' :=
  monotone_mass D /\ monotone_mass D' /\ 0 < lambda <= 1 /\
  0 <= r0 /\ lambda * r0 <= r0' <= r0 / lambda /\
  (forall A, lambda * D A <= D' A <= D A / lambda) /\
  has_coefficient C D Delta r0 theta /\ has_coefficient C D' Delta' r0' theta'.

(** Both sandwiches, with factor(lambda) in the second. *)
Definition close_sandwiches (factor : R -> R) : Prop :=
  forall X (C : (X -> bool) -> Prop) D D' lambda Delta Delta' r0 r0' theta theta',
  close_setting C D D' lambda Delta Delta' r0 r0' theta theta' ->
  (forall r, 0 < r -> lambda * Delta (lambda * r) <= Delta' r <= Delta (r / lambda) / lambda) /\
  factor lambda * theta <= theta' <= theta / factor lambda.

(** Lemma 1: the factor is lambda squared. *)
Definition theta_close_distributions : Prop := close_sandwiches (fun lambda => lambda ^ 2).

(** Two concepts that differ on one of two points, whose mass is 1/4 or 1/2. At the radii 1 and
    1/2 the coefficients are 1/4 and 1, so the factor lambda squared is attained. *)
Definition theta_close_distributions_instance : Prop :=
  exists Delta Delta',
  close_setting (fun h => h = (fun _ => false) \/ h = (fun x => x))
    (prob (coin (1/4))) (prob (coin (1/2))) (1/2) Delta Delta' 1 (1/2) (1/4) 1.

(** False: lambda for its square. *)
Definition theta_close_distributions_control : Prop := close_sandwiches (fun lambda => lambda).

(* ---- Rectangles, and the uniform distribution on the cube ---- *)

(** An axis-aligned rectangle: its lower and upper end on each axis. *)
Definition box := list (R * R).

(** Each coordinate of x lies between the ends of its side. *)
Fixpoint in_box (a : box) (x : point) : Prop :=
  match a with
  | [] => True
  | (low, high) :: rest => low <= x 0%nat <= high /\ in_box rest (fun i => x (S i))
  end.

(** The product of the lengths of its sides. A side whose ends are crossed is empty. *)
Fixpoint box_volume (a : box) : R :=
  match a with [] => 1 | (low, high) :: rest => Rmax 0 (high - low) * box_volume rest end.

(** The unit cube of dimension n. *)
Definition unit_cube (n : nat) : box := repeat (0, 1) n.

(** A rectangle of the class: it lies in the unit cube of dimension n. *)
Definition in_cube (n : nat) (a : box) : Prop :=
  length a = n /\ forall low high, In (low, high) a -> 0 <= low <= high /\ high <= 1.

(** The class of axis-aligned rectangles in the unit cube of dimension n. *)
Definition rectangles (n : nat) (h : point -> bool) : Prop :=
  exists a, in_cube n a /\ h = positive_on (in_box a).

(** The mass of a union is at most the masses added. *)
Definition subadditive_mass {X} (D : (X -> Prop) -> R) : Prop :=
  forall A B : X -> Prop, D (fun x => A x \/ B x) <= D A + D B.

(** D is uniform on the unit cube: each rectangle in the cube has its volume, and no mass lies
    outside. Lebesgue's outer measure of the part in the cube is such a mass. *)
Definition uniform_on_cube (n : nat) (D : (point -> Prop) -> R) : Prop :=
  monotone_mass D /\ subadditive_mass D /\
  (forall a, in_cube n a -> D (in_box a) = box_volume a) /\
  D (fun x => ~ in_box (unit_cube n) x) = 0.

(** The intersection of two rectangles, side by side. *)
Fixpoint box_meet (a b : box) : box :=
  match a, b with
  | (low, high) :: a', (low', high') :: b' => (Rmax low low', Rmin high high') :: box_meet a' b'
  | _, _ => []
  end.

(** The volumes of two rectangles added, less twice that of their intersection. *)
Definition box_distance (a b : box) : R :=
  box_volume a + box_volume b - 2 * box_volume (box_meet a b).

(** That is the mass on which they disagree, under every uniform mass. *)
Definition rectangles_distance : Prop :=
  forall n D a b, uniform_on_cube n D -> in_cube n a -> in_cube n b ->
  D (fun x => positive_on (in_box a) x <> positive_on (in_box b) x) = box_distance a b.

(* ---- Lemma 3: a cover of the rectangles is exponentially large ---- *)

(** Each rectangle differs from some member of the cover on a mass of at most the radius. The
    members may be any classifiers, where the paper allows only rectangles. *)
Definition box_cover (n : nat) (D : (point -> Prop) -> R) radius (cover : list (point -> bool)) :=
  forall h, rectangles n h -> exists g, In g cover /\ D (fun x => h x <> g x) <= radius.

(** For epsilon below limit/n, an epsilon/2-cover has at least 2^n members. *)
Definition covers_are_large (limit : R) : Prop :=
  forall n D epsilon cover, (1 <= n)%nat -> uniform_on_cube n D -> 0 < epsilon < limit / INR n ->
  box_cover n D (epsilon / 2) cover -> (2 ^ n <= length cover)%nat.

(** Lemma 3: that holds for epsilon < 1/(e n). *)
Definition rectangles_separated : Prop := covers_are_large (1 / exp 1).

(** On the line, epsilon = 1/3 is small enough, and a uniform mass and such a cover exist. *)
Definition rectangles_separated_instance : Prop :=
  0 < 1/3 < 1 / exp 1 / INR 1 /\
  exists D cover, uniform_on_cube 1 D /\ box_cover 1 D (1/3 / 2) cover.

(** False: the same for epsilon < e/n. *)
Definition rectangles_separated_control : Prop := covers_are_large (exp 1).
