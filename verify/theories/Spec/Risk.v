(* Classification as a bandit problem: equation 8 of Jamieson (2018). *)

From Coq Require Import List Reals.
From Labelproof Require Import Spec.Basics Spec.Probability.
Import ListNotations.
Local Open Scope R_scope.

(** The risk R(h): the chance that h errs on a point drawn from the marginal. The label of point i
    is +1 or -1 with mean mu(i), so it is +1 with chance (1 + mu(i))/2. *)
Definition risk_under (marginal : distribution nat) (mu : nat -> R) (h : row) : R :=
  prob (bind marginal (fun i => bind (coin ((1 + mu i) / 2)) (fun y => ret (i, y))))
       (fun drawn => label h (fst drawn) <> snd drawn).

(** The sum of mu(i) over those of the m points that h calls positive. *)
Definition summed_means (m : nat) (mu : nat -> R) (h : row) : R :=
  sum mu (filter (label h) (seq 0 m)).

(** There is a point, every mean lies in [-1, 1], and h is in the class H. *)
Definition risk_setting (m : nat) (mu : nat -> R) (H : list row) (h : row) : Prop :=
  (1 <= m)%nat /\ (forall i, (i < m)%nat -> -1 <= mu i <= 1) /\ In h H.

(** Under this marginal on m points, h has the least risk in H exactly when it has the greatest
    summed means. *)
Definition risk_follows_means (m : nat) (marginal : distribution nat) : Prop :=
  forall mu H h, risk_setting m mu H h ->
  (forall g, In g H -> risk_under marginal mu h <= risk_under marginal mu g) <->
  (forall g, In g H -> summed_means m mu h >= summed_means m mu g).

(** Equation 8: that is so when the m points are equally likely. *)
Definition bandit_risk : Prop := forall m, risk_follows_means m (uniform (seq 0 m)).

(** Two points with means 1/2 and 1, and the two rows that call one of them positive. The first
    errs with chance 5/8, and the second with chance 3/8. *)
Definition bandit_risk_instance : Prop :=
  let mu i := match i with O => 1 / 2 | _ => 1 end in
  risk_setting 2 mu [[true; false]; [false; true]] [true; false] /\
  risk_under (uniform (seq 0 2)) mu [true; false] = 5 / 8 /\
  risk_under (uniform (seq 0 2)) mu [false; true] = 3 / 8.

(** False: the same for every marginal on the m points. *)
Definition bandit_risk_control : Prop :=
  forall m marginal, is_distribution marginal -> map snd marginal = seq 0 m ->
  risk_follows_means m marginal.
