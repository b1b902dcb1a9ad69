(* Lemma 2 of Hanneke (2007), on any probability space and for infinite classes. *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Confidence Spec.Measure Spec.Classes.
Local Open Scope R_scope.

(** On the sample S, the error of some concept of C is more than the radius from its true error. *)
Definition some_deviates {X} (C : concept_class X) (D : space (X * bool)) (radius : R)
    (S : list (X * bool)) : Prop :=
  exists h, C h /\ Rabs (er_on S h - er D h) > radius.

(** The hypotheses of Lemma 2, with d <= m, which the paper omits. *)
Definition lemma_2_setting {X} (C : concept_class X) (D : space (X * bool)) (d m : nat)
    (delta : R) : Prop :=
  measurable_class C D /\ dimension_at_most C d /\ (1 <= d <= m)%nat /\ 0 < delta < 1.

(** For a separable class, m independent examples leave some concept more than scale * G(m, delta)
    from its true error with chance at most delta. *)
Definition separable_convergence (scale : R) : Prop :=
  forall X (C : concept_class X) D d m delta, lemma_2_setting C D d m delta -> separable C ->
  sample_chance D m (some_deviates C D (scale * vc_radius d m delta)) <= delta.

(** Lemma 2: with the paper's own G from d examples on, and with G = 1, which never fails, below
    that. The paper does not ask that the class be separable. Some such condition is needed, as
    lemma_2_for_any_class shows. *)
Definition lemma_2_general : Prop :=
  separable_convergence 1 /\
  forall X (C : concept_class X) D S, measurable_class C D -> ~ some_deviates C D 1 S.

(** All real thresholds, on infinitely many points with noisy labels, meet the hypotheses at 100
    examples and delta = 1/4. There G is below 1/2, so the conclusion says something. *)
Definition lemma_2_general_instance : Prop :=
  lemma_2_setting real_thresholds noisy_harmonic 1 100 (1 / 4) /\ separable real_thresholds
  /\ vc_radius 1 100 (1 / 4) < 1 / 2.

(** False: the same with an eighth of G. *)
Definition lemma_2_general_control : Prop := separable_convergence (1 / 8).

(* ---- Why the class must be separable ---- *)

(** The set A has an upper bound in the order. *)
Definition bounded_in {X} (below : X -> X -> Prop) (A : X -> Prop) : Prop :=
  exists b, forall x, A x -> below x b.

(** A linear order with no last point, in which a countable union of bounded sets is bounded. The
    countable ordinals are one. That takes the axiom of countable choice, which we do not assume. *)
Definition is_long_order {X} (below : X -> X -> Prop) : Prop :=
  inhabited X /\ (forall x y, below x y \/ below y x)
  /\ (forall x y z, below x y -> below y z -> below x z) /\ ~ bounded_in below (fun _ => True)
  /\ forall A : nat -> X -> Prop,
     (forall n, bounded_in below (A n)) -> bounded_in below (fun x => exists n, A n x).

(** False: such an order exists, as it does in ordinary set theory, and yet Lemma 2 holds for every
    class of measurable concepts, separable or not. *)
Definition lemma_2_for_any_class : Prop :=
  (exists X (below : X -> X -> Prop), is_long_order below) /\
  forall X (C : concept_class X) D d m delta, lemma_2_setting C D d m delta ->
  sample_chance D m (some_deviates C D (vc_radius d m delta)) <= delta.
