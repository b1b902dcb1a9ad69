(* Uniform convergence on a finite pool: Definition 5 and Lemma 2 of Hanneke (2007). *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Probability.
Import ListNotations.
Local Open Scope R_scope.

(** A point and its label. *)
Definition example := (nat * bool)%type.

(** Draw a point x from the marginal, and label it positive with chance eta(x). *)
Definition labelled (marginal : distribution nat) (eta : nat -> R) : distribution example :=
  bind marginal (fun x => bind (coin (eta x)) (fun y => ret (x, y))).

(** 1 if h is wrong on the example, and 0 if it is right. *)
Definition mistake (h : row) (z : example) : R :=
  if Bool.eqb (label h (fst z)) (snd z) then 0 else 1.

(** er_D(h): the chance that h is wrong on an example drawn from D. *)
Definition true_error (D : distribution example) (h : row) : R := expect D (mistake h).

(** er_S(h): the share of the sample S on which h is wrong. On an empty sample it is 0. *)
Definition sample_error (S : list example) (h : row) : R := sum (mistake h) S / INR (length S).

(** G(m, delta) of Definition 5, for VC dimension d. *)
Definition vc_radius (d m : nat) (delta : R) : R :=
  1 / INR m + sqrt ((ln (4 / delta) + INR d * ln (2 * exp 1 * INR m / INR d)) / INR m).

(** The sample error of every concept of H is within the radius of its true error. *)
Definition all_within (H : list row) (D : distribution example) (radius : R)
    (S : list example) : Prop :=
  forall h, In h H -> Rabs (sample_error S h - true_error D h) <= radius.

(** The hypotheses of Lemma 2. The paper omits d <= m, without which the lemma is false. *)
Definition confidence_setting (H : list row) (D : distribution example) (d m : nat)
    (delta : R) : Prop :=
  is_distribution D /\ vc_at_most H d /\ (1 <= d <= m)%nat /\ 0 < delta < 1.

(** With probability at least 1 - delta over m independent examples, every concept's sample error
    is within scale * G(m, delta) of its true error. *)
Definition uniform_convergence (scale : R) : Prop :=
  forall H D d m delta, confidence_setting H D d m delta ->
  prob (iid D m) (all_within H D (scale * vc_radius d m delta)) >= 1 - delta.

(** The repair for fewer than d examples, where G is taken to be 1. That radius never fails. *)
Definition radius_one_is_certain : Prop :=
  forall H D m, is_distribution D -> (1 <= m)%nat -> prob (iid D m) (all_within H D 1) = 1.

(** Lemma 2: with the paper's own G from d examples on, and with G = 1 below that. *)
Definition confidence_lemma_2 : Prop := uniform_convergence 1 /\ radius_one_is_certain.

(** Three thresholds on two points, noisy labels, 100 examples and delta = 1/4 meet the hypotheses.
    There G is below 1/2, so the conclusion says something. *)
Definition confidence_lemma_2_instance : Prop :=
  confidence_setting [[true; true]; [false; true]; [false; false]]
    (labelled (uniform [0; 1]%nat) (fun _ => 3 / 4)) 1 100 (1 / 4)
  /\ vc_radius 1 100 (1 / 4) < 1 / 2.

(** False: the same with an eighth of G. *)
Definition confidence_lemma_2_control : Prop := uniform_convergence (1 / 8).
