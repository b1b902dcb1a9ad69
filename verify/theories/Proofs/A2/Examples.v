(** The problems that serve as instances and counterexamples for A²'s theorems. *)
From Coq Require Import Arith List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Probability Spec.Confidence.
From Labelproof Require Import Spec.A2 Spec.A2Theorems Proofs.Sums Proofs.Probability.Laws.
From Labelproof Require Import Proofs.A2.Radius Proofs.A2.Regions Proofs.A2.Disputes.
From Labelproof Require Import Proofs.A2.Lists.
Import ListNotations.
Local Open Scope R_scope.

(** A bound on the rates that one ball attains is the coefficient. *)
Lemma attained_coefficient P theta h r :
  a2_setting P -> 0 < theta -> a2_bounds_rates P theta -> In h (a2_C P) ->
  a2_nu P + a2_epsilon P <= r -> theta * r <= a2_rate P (a2_ball P h r) ->
  a2_coefficient P theta.
Proof.
  intros setting Ht Bounds%same_bounds Hh%(in_map label) R0 Attains; [| easy].
  apply same_coefficient; [easy |]. rewrite <- same_ball in Attains by easy.
  pose proof (radius_positive P setting).
  apply coefficient_attained with (label h) r; try easy. now apply pool_setting.
Qed.

(** Four labellings of two points need four rows. *)
Lemma three_rows_vc a b c : vc_at_most [a; b; c] 1.
Proof.
  intros [| x [| y [|]]] Distinct Size Shatters; try easy.
  assert (N : (y =? x)%nat = false) by (apply Nat.eqb_neq; inversion Distinct; simpl in *; tauto).
  assert (K : forall u v, In (u, v) (map (fun h => (label h x, label h y)) [a; b; c])).
  { intros u v. destruct (Shatters (fun z => if (z =? x)%nat then u else v)) as (h & Hh & E).
    apply in_map_iff. exists h. now rewrite !E, Nat.eqb_refl, N by (simpl; auto). }
  enough (4 <= 3)%nat by lia.
  apply (NoDup_incl_length (l := [(true, true); (true, false); (false, true); (false, false)])
           (l' := map (fun h => (label h x, label h y)) [a; b; c])).
  - repeat constructor; simpl; intuition congruence.
  - intros [u v] _. apply K.
Qed.

Lemma some_cut_off P : exists n, a2_n_hat P <= INR n.
Proof.
  pose proof (Rmax_l (a2_n_hat P) 2). pose proof (Rmax_r (a2_n_hat P) 2).
  destruct (next_power_of_two (Rmax (a2_n_hat P) 2)) as (E & _ & HE); [lra |].
  exists (2 ^ E)%nat. rewrite INR_power_of_two. lra.
Qed.

Ltac evaluate :=
  unfold a2_rate, a2_rho, true_error, prob, expect, mistake; simpl;
  repeat first [rewrite indicator_true by easy | rewrite indicator_false by easy];
  repeat rewrite indicator_false by tauto; try lra.

(** * Three thresholds on two points *)

Lemma thresholds_setting flip : 0 <= flip <= 1 -> a2_setting (a2_thresholds flip).
Proof.
  intros H. split; [easy |]. split; [| repeat split; simpl; try lra; auto using three_rows_vc].
  apply bind_distribution; [now apply uniform_distribution |]. intros x _.
  apply bind_distribution; [apply coin_distribution; destruct x; lra | auto using ret_distribution].
Qed.

Lemma thresholds_nu flip : 0 <= flip <= 1 / 2 -> a2_nu (a2_thresholds flip) = flip.
Proof.
  intros H. apply min_is with [false; true]; [simpl; auto | evaluate |].
  intros g [<- | [<- | [<- | []]]]; evaluate.
Qed.

Lemma thresholds_ball flip :
  a2_ball (a2_thresholds flip) [false; true] (1 / 2) = a2_C (a2_thresholds flip).
Proof.
  unfold a2_ball. cbn [a2_C a2_thresholds filter].
  now rewrite !(proj2 (at_most_true _ _)) by evaluate.
Qed.

Lemma thresholds_rate flip : a2_rate (a2_thresholds flip) (a2_C (a2_thresholds flip)) = 1.
Proof. evaluate. Qed.

(** Below radius 1/2 a ball holds only its centre. *)
Lemma thresholds_bounds flip : 0 <= flip <= 1 / 2 -> a2_bounds_rates (a2_thresholds flip) 2.
Proof.
  intros H h r Hh Hr. rewrite thresholds_nu in Hr by easy. simpl in Hr.
  destruct (thresholds_setting flip) as (_ & law & _); [lra |].
  pose proof (rate_between _ law (a2_ball (a2_thresholds flip) h r)).
  destruct (Rle_dec (1 / 2) r); [lra |].
  assert (Alone : forall g, In g (a2_ball (a2_thresholds flip) h r) -> g = h).
  { intros g [Hg Near]%in_ball. revert Near.
    destruct Hh as [<- | [<- | [<- | []]]], Hg as [<- | [<- | [<- | []]]]; try easy; evaluate. }
  unfold a2_rate. rewrite prob_never; [lra | easy |].
  now intros z _ (f & g & ->%Alone & ->%Alone & N)%disputed_iff.
Qed.

Lemma thresholds_coefficient flip : 0 <= flip <= 1 / 4 -> a2_coefficient (a2_thresholds flip) 2.
Proof.
  intros H. apply attained_coefficient with [false; true] (1 / 2); try lra.
  - apply thresholds_setting. lra.
  - apply thresholds_bounds. lra.
  - simpl; auto.
  - rewrite thresholds_nu by lra. simpl. lra.
  - rewrite thresholds_ball, thresholds_rate. lra.
Qed.

(** * Two concepts that differ on a mass of epsilon: A² halts at once, and may return either *)

Definition close_pair : a2_problem :=
  {| a2_C := [[false]; [true]]; a2_D := [(1 / 2, (0%nat, false)); (1 / 2, (1%nat, false))];
     a2_d := 1; a2_epsilon := 1 / 2; a2_delta := 1 / 4 |}.

Lemma close_pair_setting : a2_setting close_pair.
Proof.
  repeat split; simpl; try easy; try lra.
  - intros e [<- | [<- | []]]; simpl; lra.
  - intros points Distinct Size Shatters.
    apply (three_rows_vc [false] [false] [true] points Distinct Size). intros wanted.
    destruct (Shatters wanted) as (h & Hh & E). exists h. split; [now right | easy].
Qed.

Lemma close_pair_stays property : a2_probably close_pair property -> property (a2_start close_pair).
Proof.
  intros H. destruct (some_cut_off close_pair) as [n Hn]. specialize (H n Hn).
  replace (a2_run close_pair n) with (ret (a2_start close_pair)) in H.
  - rewrite prob_ret in H. revert H. indicators; [easy | simpl; lra].
  - destruct n; [easy |]. unfold a2_run. cbn [a2_loop].
    rewrite (proj1 (start_halted _ close_pair_setting)).
    now rewrite (proj2 (at_most_true _ _)) by evaluate.
Qed.

(** * The empty concept and the singletons, on n equally likely points that are all negative *)

Definition singleton (x : nat) : row := repeat false x ++ [true].

Definition singletons (n : nat) : a2_problem :=
  {| a2_C := [] :: map singleton (seq 0 n); a2_D := uniform (map (fun x => (x, false)) (seq 0 n));
     a2_d := 1; a2_epsilon := / INR n; a2_delta := 1 / 4 |}.

Lemma label_empty x : label [] x = false.
Proof. now destruct x. Qed.

Lemma label_singleton x : forall y, label (singleton x) y = (x =? y)%nat.
Proof. induction x as [| x IH]; intros [| y]; try easy; [apply label_empty | apply IH]. Qed.

Lemma one_point_at_most x l : NoDup l -> sum (fun y => if (x =? y)%nat then 1 else 0) l <= 1.
Proof.
  induction 1 as [| y l New _ IH]; simpl; [lra |]. destruct (Nat.eqb_spec x y) as [-> |]; [| lra].
  rewrite sum_zero; [lra |]. intros z Hz. destruct (Nat.eqb_spec y z); congruence.
Qed.

Section Singletons.
Variable n : nat.
Hypothesis several : 2 <= INR n.
Let P := singletons n.

Lemma singletons_setting : a2_setting P.
Proof.
  split; [easy |]. split; [apply uniform_distribution; destruct n; [simpl in *; lra | easy] |].
  pose proof (Rinv_l (INR n)). repeat split; simpl; try lra; try nra; [lia |].
  intros [| x [| y [|]]] Distinct Size Shatters; try easy.
  destruct (Shatters (fun _ => true)) as (h & Hh & E).
  pose proof (E x ltac:(simpl; auto)) as Ex. pose proof (E y ltac:(simpl; auto)) as Ey.
  destruct Hh as [<- | (z & <- & _)%in_map_iff]; [now rewrite label_empty in Ex |].
  rewrite label_singleton, Nat.eqb_eq in Ex, Ey. subst. inversion Distinct. simpl in *. tauto.
Qed.

Let law : is_distribution (a2_D P). Proof. apply singletons_setting. Qed.

Lemma singletons_noiseless : true_error (a2_D P) [] = 0.
Proof.
  rewrite <- (expect_const _ 0 law). apply expect_eq; [easy |].
  intros z (x & <- & _)%possible_uniform%in_map_iff. unfold mistake. now rewrite label_empty.
Qed.

Lemma singletons_nu : a2_nu P = 0.
Proof. apply nu_noiseless with []; [easy | now left | apply singletons_noiseless]. Qed.

Lemma singletons_rate : a2_rate P (a2_ball P [] (/ INR n)) = 1.
Proof.
  assert (0 < / INR n) by (apply Rinv_0_lt_compat; lra).
  apply prob_certain; [easy |]. intros z (x & <- & Hx)%possible_uniform%in_map_iff.
  apply disputed_iff. exists (singleton x), []. rewrite !in_ball, rho_self by easy.
  rewrite label_singleton, label_empty, Nat.eqb_refl. repeat split; try easy; try lra.
  - right. now apply in_map.
  - unfold a2_rho, prob. cbn [P singletons a2_D].
    rewrite expect_uniform, sum_map, map_length, seq_length.
    rewrite (sum_ext _ (fun y => if (x =? y)%nat then 1 else 0)).
    + pose proof (one_point_at_most x _ (seq_NoDup n 0)). unfold Rdiv. nra.
    + intros y _. rewrite label_singleton, label_empty. simpl fst.
      indicators; destruct (x =? y)%nat; try easy. exfalso. intuition congruence.
  - now left.
Qed.

Lemma singletons_coefficient : a2_coefficient P (INR n).
Proof.
  assert (0 < / INR n) by (apply Rinv_0_lt_compat; lra).
  assert (R0 : a2_nu P + a2_epsilon P = / INR n) by (rewrite singletons_nu; simpl; lra).
  apply attained_coefficient with [] (/ INR n); try lra.
  - apply singletons_setting.
  - rewrite <- (Rinv_inv (INR n)), <- R0. apply inverse_radius_bounds; [easy | lra].
  - now left.
  - rewrite singletons_rate, Rinv_r; lra.
Qed.
End Singletons.
