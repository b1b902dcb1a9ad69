(* The lower bound of Kääriäinen (2006), which Hanneke (2007) cites in section 2: under noise nu,
   every learner needs of the order of (nu^2/epsilon^2) ln(1/delta) labels. *)

From Coq Require Import List Reals Arith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.Trees.
Import ListNotations.
Local Open Scope R_scope.

(** Run the tree T for at most q labels. Each label of point x is positive with chance eta(x),
    afresh. The outcome is the classifier that T gives, or None if it wants more labels. *)
Fixpoint run_within (eta : nat -> R) (q : nat) (T : tree) : distribution (option row) :=
  match T, q with
  | Leaf g, _ => ret (Some g)
  | Ask _ _ _, O => ret None
  | Ask x no yes, S fewer =>
      bind (coin (eta x)) (fun y => run_within eta fewer (if y then yes else no))
  end.

(** Two oracles, one for each label b. Both follow the concept h, except at the point x0. There the
    label is b with chance 1/2 + gamma, where gamma = epsilon / (2 (nu + epsilon)). *)
Definition leaning_oracle (h : row) (x0 : nat) (nu epsilon : R) (b : bool) (x : nat) : R :=
  let gamma := epsilon / (2 * (nu + epsilon)) in
  if x =? x0 then (if b then 1 / 2 + gamma else 1 / 2 - gamma) else if label h x then 1 else 0.

(** The marginal D gives the point x0 the mass 2 (nu + epsilon). *)
Definition one_point_setting (D : distribution nat) (x0 : nat) (nu epsilon : R) : Prop :=
  is_distribution D /\ 0 < nu /\ 0 < epsilon /\ prob D (fun x => x = x0) = 2 * (nu + epsilon).

(** Under oracle b no classifier has an error below nu, and one that is b at x0 and follows h
    elsewhere has nu. So a class with two concepts that differ just at x0 has the noise rate nu
    under both oracles. *)
Definition noise_rate_is_nu : Prop :=
  forall D h x0 nu epsilon b g, one_point_setting D x0 nu epsilon ->
  let error := true_error (labelled D (leaning_oracle h x0 nu epsilon b)) g in
  nu <= error /\ (label g x0 = b -> (forall x, x <> x0 -> label g x = label h x) -> error = nu).

(** A randomised learner L is a distribution over trees, which may give any classifier. Under both
    oracles, with probability 1 - delta, this one has error at most nu + epsilon within q labels. *)
Definition learns_both (D : distribution nat) (h : row) (x0 : nat) (nu epsilon delta : R)
    (L : distribution tree) (q : nat) : Prop :=
  one_point_setting D x0 nu epsilon /\ is_distribution L /\ 0 < delta /\
  forall b, let eta := leaning_oracle h x0 nu epsilon b in
  prob (bind L (run_within eta q))
       (fun outcome => exists g, outcome = Some g /\ true_error (labelled D eta) g <= nu + epsilon)
  >= 1 - delta.

(** Every such learner has q >= (nu^2/epsilon^2) ln(1/(c delta)). *)
Definition noise_costs_labels (c : R) : Prop :=
  forall D h x0 nu epsilon delta L q, learns_both D h x0 nu epsilon delta L q ->
  INR q >= nu ^ 2 / epsilon ^ 2 * ln (1 / (c * delta)).

(** Kääriäinen's bound, with c = 4. *)
Definition noise_lower_bound : Prop := noise_rate_is_nu /\ noise_costs_labels 4.

(** On one point, with nu = 1/10 and epsilon = 2/5, to ask once and trust the label meets the
    hypotheses at delta = 1/10. *)
Definition noise_lower_bound_instance : Prop :=
  learns_both (ret 0%nat) [] 0 (1 / 10) (2 / 5) (1 / 10)
      (ret (Ask 0 (Leaf [false]) (Leaf [true]))) 1.

(** False: the same with c = 1. *)
Definition noise_lower_bound_control : Prop := noise_costs_labels 1.
