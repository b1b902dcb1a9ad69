(* The words in which the kernel's facts are printed. The facts themselves are not here: each run
   prints them from the registry, kernel/facts.py, with the conditions under which their terms
   are defined. So the value that a function has here outside its domain proves nothing. *)

From Coq Require Import Arith ClassicalDedekindReals Classical_Prop Reals.
Local Open Scope R_scope.

(** Whether a statement is true. The case split is one of the axioms of Coq's real numbers. *)
Definition whether (P : Prop) : bool := if sig_not_dec P then true else false.

(** The number with a property, if just one has it. It is found as their least upper bound. *)
Definition the (P : R -> Prop) : R :=
  match sig_not_dec (bound P /\ ex P) with
  | left h => proj1_sig (completeness P (proj1 (NNPP _ h)) (proj2 (NNPP _ h)))
  | right _ => 0
  end.

(** x is one of ..., -1, 0, 1, ... *)
Definition integer (x : R) : Prop := exists z : Z, x = IZR z.

(** A whole x as a count. Below 0 it is 0. *)
Definition as_count (x : R) : nat := Z.to_nat (Int_part x).

(** The logarithm to base 2. *)
Definition log_two (x : R) : R := ln x / ln 2.

(** x^y. It is exp(y ln x) for x > 0, and else a repeated product or quotient for whole y, so
    that 0^0 = 1. Any other power of 0 is 0. *)
Definition power (x y : R) : R :=
  if Rlt_dec 0 x then Rpower x y else if whether (integer y) then powerRZ x (Int_part y) else 0.

(** n! *)
Definition factorial (n : R) : R := INR (fact (as_count n)).

(** n!/(k! (n - k)!), and 0 if k > n. *)
Definition choose (n k : R) : R := if Rle_dec k n then C (as_count n) (as_count k) else 0.

(** f(a) + f(a + 1) + ..., with n terms. *)
Fixpoint first_terms (f : R -> R) (a : R) (n : nat) : R :=
  match n with O => 0 | S m => first_terms f a m + f (a + INR m) end.

(** f(a) f(a + 1) ..., with n factors. *)
Fixpoint first_factors (f : R -> R) (a : R) (n : nat) : R :=
  match n with O => 1 | S m => first_factors f a m * f (a + INR m) end.

(** f(a) + ... + f(b). *)
Definition sum_between (f : R -> R) (a b : R) : R := first_terms f a (as_count (b - a + 1)).

(** f(a) ... f(b). *)
Definition product_between (f : R -> R) (a b : R) : R := first_factors f a (as_count (b - a + 1)).

(** The series f(a) + f(a + 1) + ... converges to v. *)
Definition has_sum (f : R -> R) (a v : R) : Prop := Un_cv (first_terms f a) v.

(** The product f(a) f(a + 1) ... converges to v. *)
Definition has_product (f : R -> R) (a v : R) : Prop := Un_cv (first_factors f a) v.

(** An end of a sum or an integral. *)
Inductive edge := MinusInfinity | Finite (x : R) | Infinity.

(** p < q. *)
Definition below (p q : edge) : Prop :=
  match p, q with
  | Finite x, Finite y => x < y
  | Infinity, _ | _, MinusInfinity => False
  | _, _ => True
  end.

(** P holds of every whole number from p to q. *)
Definition all_integers (p q : edge) (P : R -> Prop) : Prop :=
  forall k, integer k -> ~ below (Finite k) p -> ~ below q (Finite k) -> P k.

(** The Riemann integral of f from a to b exists, and is v. *)
Definition has_riemann (f : R -> R) (a b v : R) : Prop :=
  exists integrable : Riemann_integrable f a b, RiemannInt integrable = v.

(** p < q, and the Riemann integral from a to b tends to v as a falls to p and b rises to q. *)
Definition has_improper (f : R -> R) (p q : edge) (v : R) : Prop :=
  below p q /\
  forall eps, 0 < eps -> exists c d, below p (Finite c) /\ below (Finite d) q /\
  forall a b, below p (Finite a) -> a <= c -> a < b -> d <= b -> below (Finite b) q ->
  exists w, has_riemann f a b w /\ Rabs (w - v) < eps.

(** The integral of f from p to q is v, whichever end is the larger. *)
Definition has_integral (f : R -> R) (p q : edge) (v : R) : Prop :=
  has_improper f p q v \/ has_improper f q p (- v) \/ p = q /\ v = 0.

(** The error function. *)
Definition erf (x : R) : R :=
  2 / sqrt PI * the (has_integral (fun t => exp (- t ^ 2)) (Finite 0) (Finite x)).

(** The Gamma function by Gauss's formula: the limit of n! n^x / (x (x + 1) ... (x + n)). *)
Definition Gamma (x : R) : R :=
  the (Un_cv (fun n => INR (fact n) * Rpower (INR n) x / first_factors (fun k => k) x (S n))).

(** A function with a domain. Outside the domain its values are arbitrary. *)
Record partial := Partial { domain : R -> Prop; value_at :> R -> R }.

(** The domain of f has no upper bound, and f(x) tends to v as x grows within it. *)
Definition has_limit (f : partial) (v : R) : Prop :=
  (forall M, exists x, M < x /\ domain f x) /\
  forall eps, 0 < eps -> exists M, forall x, M < x -> domain f x -> Rabs (f x - v) < eps.

(** f is defined at t, and continuous there within its domain. *)
Definition regular (f : partial) (t : R) : Prop :=
  domain f t /\
  forall eps, 0 < eps -> exists delta, 0 < delta /\
  forall u, domain f u -> Rabs (u - t) < delta -> Rabs (f u - f t) < eps.

(** What the kernel's differentiation promises: on an open interval where f is regular, f' is
    its derivative wherever f' is defined. *)
Definition is_slope (f f' : partial) : Prop :=
  forall a t b, a < t < b -> (forall u, a < u < b -> regular f u) -> domain f' t ->
  derivable_pt_lim f t (f' t).

(** The sum of w f(x) over a list of pairs (w, x). *)
Fixpoint weighted (points : list (R * R)) (f : R -> R) : R :=
  match points with nil => 0 | cons (w, x) rest => w * f x + weighted rest f end.

(** Finitely many outcomes, each with a positive probability. *)
Record distribution := Distribution {
  outcomes : list (R * R);
  outcomes_positive : forall w x, List.In (w, x) outcomes -> 0 < w;
  outcomes_total : weighted outcomes (fun _ => 1) = 1 }.

(** The mean of a random variable, which is a function of the outcome. *)
Definition expectation (m : distribution) (f : R -> R) : R := weighted (outcomes m) f.

(** The sum over the coordinates 1, ..., d. For f(t) = u(t) v(t) it is an inner product. *)
Definition inner (d : nat) (f : R -> R) : R := first_terms f 1 d.

(** The largest of f(a), ..., f(a + n). *)
Fixpoint largest (f : R -> R) (a : R) (n : nat) : R :=
  match n with O => f a | S m => Rmax (largest f a m) (f (a + INR n)) end.

(** The largest of f(a), ..., f(b). *)
Definition maximum_between (f : R -> R) (a b : R) : R := largest f a (as_count (b - a)).
