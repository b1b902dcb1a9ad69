(** The program on lists, in Spec/A2.v, is an instance of Figure 1: it takes the same steps on the
    discrete probability space of its pool. So each general theorem gives the one on finite pools.
    *)
From Coq Require Import Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.A2 Spec.A2Theorems.
From Labelproof Require Import Spec.Geometry Spec.Measure Spec.Classes Spec.Figure1 Spec.A2General.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws Proofs.Measure.Infimum.
From Labelproof Require Import Proofs.Measure.Spaces Proofs.Measure.Upper Proofs.Measure.Errors.
From Labelproof Require Import Proofs.Measure.Convergence Proofs.A2.Regions Proofs.A2.Disputes.
From Labelproof Require Import Proofs.A2.Radius Proofs.A2.Runs Proofs.A2.Chance Proofs.A2.Bounds.
Import ListNotations.
Local Open Scope R_scope.

Definition inputs_of (P : a2_problem) : inputs nat :=
  printed_a2 (class_of (a2_C P)) (discrete (a2_D P)) (a2_d P) (a2_epsilon P) (a2_delta P).

(** The rows of the list V are the concepts of the set W. *)
Definition lists (V : list row) (W : concept_class nat) : Prop :=
  forall f, W f <-> exists h, label h = f /\ In h V.

Record same_state (s : a2_state) (t : variables nat) : Prop := {
  same_V : lists (a2_V s) (V_i t); same_Vj : lists (a2_Vj s) (V_jk t); same_S : S_i t = a2_S s;
  same_i : round_i t = a2_i s; same_j : j_k t = a2_j s; same_labels : requests t = a2_labels s }.

Lemma lists_class V : lists V (class_of V).
Proof. intros f. apply in_map_iff. Qed.

Lemma lists_member V W h : lists V W -> In h V -> W (label h).
Proof. intros L Hh. apply L. eauto. Qed.

Lemma lists_filter V W test (Q : concept_class nat) : lists V W ->
  (forall h, test h = true <-> Q (label h)) -> lists (filter test V) (fun f => W f /\ Q f).
Proof.
  intros L E f. rewrite (L f). split.
  - intros [(h & <- & Hh) HQ%E]. exists h. now rewrite filter_In.
  - intros (h & <- & [Hh HQ%E]%filter_In). eauto.
Qed.

Lemma lists_infimum V W f g :
  lists V W -> (forall h, f (label h) = g h) -> infimum f W = a2_min g V.
Proof.
  intros L E. destruct (classic (V = [])) as [-> | Some].
  - unfold infimum. rewrite supremum_empty; [simpl; lra |]. now intros a (h & _ & [])%L.
  - destruct (min_attained g V Some) as (h & Hh & Least). rewrite <- Least, <- E.
    apply infimum_attained; [now apply (lists_member V) |]. intros a (k & <- & Hk)%L.
    rewrite !E, Least. now apply min_below.
Qed.

Lemma lists_disputed V W z : lists V W -> disputed_by W (fst z) <-> a2_disputed V z = true.
Proof.
  intros L. rewrite disputed_iff. split.
  - intros (f & f' & (h & <- & Hh)%L & (g & <- & Hg)%L & N). eauto.
  - intros (h & g & Hh & Hg & N). exists (label h), (label g).
    repeat split; now try apply (lists_member V W).
Qed.

Section Lists.
Variable P : a2_problem.
Hypothesis setting : a2_setting P.
Notation I := (inputs_of P).
Notation D := (discrete (a2_D P)).
Notation C := (class_of (a2_C P)).
Let law : is_distribution (a2_D P). Proof. apply setting. Qed.
Let HD : is_probability_space D. Proof. now apply discrete_space. Qed.

Lemma pool_setting : general_setting C D (a2_d P) (a2_epsilon P) (a2_delta P).
Proof.
  destruct setting as (HC & _ & Hd & VC & Ranges). split; [now apply discrete_class |].
  auto 6 using class_of_separable, class_of_dimension.
Qed.

Let Sound : sound I := printed_sound _ _ _ _ _ pool_setting.

(** * The quantities agree *)

Lemma outer_on_pool A : outer (marginal_of D) A = prob (a2_D P) (fun z => A (fst z)).
Proof. apply (outer_measurable (marginal_of D)); [now apply image_space | easy]. Qed.

Lemma same_rate V W : lists V W -> dispute_rate D W = a2_rate P V.
Proof.
  intros L. unfold dispute_rate. rewrite outer_on_pool. apply prob_ext.
  intros z. now apply lists_disputed.
Qed.

Lemma same_UB S h : UB I S (label h) = a2_UB P S h.
Proof. unfold UB. now rewrite er_on_rows. Qed.

Lemma same_LB S h : LB I S (label h) = a2_LB P S h.
Proof. unfold LB. now rewrite er_on_rows. Qed.

Lemma same_nu : noise_rate C D = a2_nu P.
Proof. apply lists_infimum; [apply lists_class | apply er_of_rows]. Qed.

Lemma same_ball h r : dispute_rate D (ball C D (label h) r) = a2_rate P (a2_ball P h r).
Proof.
  apply same_rate, lists_filter; [apply lists_class |]. intros g. unfold rho.
  rewrite outer_on_pool. apply at_most_true.
Qed.

Lemma same_bounds theta :
  bounds_rates C D (a2_nu P + a2_epsilon P) theta <-> a2_bounds_rates P theta.
Proof.
  split.
  - intros B h r Hh Hr. rewrite <- same_ball. apply B; [now apply in_map | easy].
  - intros B f r (h & <- & Hh)%in_map_iff Hr. rewrite same_ball. auto.
Qed.

Lemma radius_positive : 0 < a2_nu P + a2_epsilon P.
Proof. destruct setting as (HC & _ & _ & _ & He & _). pose proof (nu_between P law HC). lra. Qed.

Lemma same_coefficient theta :
  is_coefficient_of C D (a2_nu P + a2_epsilon P) theta <-> a2_coefficient P theta.
Proof.
  rewrite (coefficient_iff D HD);
    [| apply separable_inhabited, pool_setting | apply radius_positive].
  unfold a2_coefficient, below_bounds. now setoid_rewrite same_bounds.
Qed.

(** * The steps agree *)

Lemma same_start : same_state (a2_start P) (step_0 I).
Proof. split; try easy; apply lists_class. Qed.

Section Step.
Variables (s : a2_state) (t : variables nat).
Hypothesis same : same_state s t.

Lemma same_least_UB : infimum (UB I (S_i t)) (V_i t) = a2_min (a2_UB P (a2_S s)) (a2_V s).
Proof. rewrite (same_S s t same). apply lists_infimum; [apply same | apply same_UB]. Qed.

Lemma same_halting : goes_on I t <-> a2_halted P s = false.
Proof.
  unfold goes_on, a2_halted. rewrite at_most_false, same_least_UB, (same_S s t same).
  rewrite (lists_infimum _ _ _ _ (same_V s t same) (same_LB _)).
  now rewrite <- (same_rate _ _ (same_V s t same)).
Qed.

Lemma same_survivors : lists (a2_survivors P s) (step_2 I t).
Proof.
  apply lists_filter; [apply same |]. intros h. rewrite same_least_UB, (same_S s t same), same_LB.
  apply at_most_true.
Qed.

Lemma same_elimination : same_state (a2_eliminate P s) (steps_2_to_5 I t).
Proof.
  pose proof same_survivors as Kept. destruct same. unfold a2_eliminate, steps_2_to_5.
  cbn [inputs_of printed_a2 the_D]. rewrite (same_rate _ _ Kept), (same_rate (a2_Vj s)) by easy.
  destruct Rlt_dec; split; simpl; auto.
Qed.

Lemma same_storing S : same_state (a2_store s S) (step_7 t S).
Proof. destruct same. split; simpl; auto. Qed.

Lemma answer_ext h : In h (a2_V s) -> a2_returns P s h <-> may_return I t (label h).
Proof.
  intros Hh. unfold a2_returns, may_return. rewrite same_least_UB, (same_S s t same), same_UB.
  pose proof (lists_member _ _ h (same_V s t same) Hh). tauto.
Qed.

Lemma same_region A : Pr (within_dispute D (V_i t)) A = prob (region P (a2_V s)) A.
Proof.
  pose proof (fun z => lists_disputed _ _ z (same_V s t same)) as E.
  unfold region, prob at 1. rewrite expect_given. simpl. f_equal; [| now apply prob_ext].
  apply expect_ext. intros z. specialize (E z).
  destruct a2_disputed; apply indicator_iff || apply indicator_false;
    intuition congruence.
Qed.

Lemma same_error excess : errs_at_most I (noise_rate C D + excess) t -> a2_within P excess s.
Proof.
  intros H h Returns. rewrite <- er_of_rows, <- same_nu.
  apply H, answer_ext; [apply Returns | easy].
Qed.
End Step.

(** * So do the chances *)

Lemma draw_distribution s : is_distribution (a2_draw P s).
Proof.
  unfold a2_draw. destruct Rlt_dec; [| apply ret_distribution].
  now apply iid_distribution, region_distribution.
Qed.

Lemma round_distribution s : is_distribution (a2_round P s).
Proof. apply bind_distribution; [apply draw_distribution | intros; apply ret_distribution]. Qed.

Lemma loop_distribution n : forall s, is_distribution (a2_loop P n s).
Proof.
  induction n; intros s; simpl; [| destruct a2_halted]; try apply ret_distribution.
  apply bind_distribution; [apply round_distribution | auto].
Qed.

Lemma loop_shrinks n : forall s u, possible (a2_loop P n s) u -> incl (a2_V u) (a2_V s).
Proof.
  induction n as [| n IH]; intros s u; simpl; [| destruct a2_halted];
    try now intros ->%possible_ret.
  intros (t & Ht & Later%IH)%possible_bind h Hh%Later; [| apply round_distribution].
  apply possible_bind in Ht as (S & _ & ->%possible_ret); [| apply draw_distribution].
  unfold a2_eliminate in Hh. destruct Rlt_dec in Hh; now apply filter_In in Hh.
Qed.

Lemma loop_below (A : a2_state -> Prop) (B Q : variables nat -> Prop) n :
  (forall s t, same_state s t -> A s -> B t) ->
  forall s t, same_state s t -> on_every_run (while_loop I n t) Q ->
  prob (a2_loop P n s) A <= chance_that (while_loop I n t) B.
Proof.
  intros H. assert (Stop : forall s t, same_state s t -> prob (ret s) A <= indicator (B t)).
  { intros s t same. rewrite prob_ret. now apply indicator_mono, H. }
  induction n as [| n IH]; intros s t same; cbn [a2_loop while_loop]; [intros _; now apply Stop |].
  pose proof (same_halting s t same) as Halting. destruct decide as [Going | Halts].
  2: { destruct a2_halted; [intros _; now apply Stop | tauto]. }
  apply Halting in Going as ->. unfold a2_round. apply same_elimination in same. revert same.
  generalize (a2_eliminate P s), (steps_2_to_5 I t). clear s t Halting. intros s t same.
  rewrite prob_bind, expect_bind. unfold a2_draw. change (the_D I) with D.
  rewrite (same_rate _ _ (same_V s t same)), (same_i s t same), (same_j s t same).
  destruct Rlt_dec as [Rate |].
  - intros [Region Runs]. apply expect_below_upper_iid;
      [easy | now apply region_distribution | now apply same_region |].
    intros S Run%Runs. rewrite expect_ret.
    split; [apply IH; auto using same_storing | now apply chance_at_most_one with Q].
  - rewrite !expect_ret. now apply IH, same_storing.
Qed.

Theorem probably_on_pool (general : variables nat -> Prop) (property : a2_state -> Prop) :
  probably I general -> (forall s t, same_state s t -> general t -> property s) ->
  a2_probably P property.
Proof.
  intros Likely H n Hn. enough (K : prob (a2_run P n) (fun s => ~ property s) <= a2_delta P)
    by (rewrite prob_not in K by apply loop_distribution; lra).
  eapply Rle_trans; [| exact (Likely n Hn)].
  eapply loop_below; [| apply same_start | apply (sound_halts I Sound n Hn)]. eauto.
Qed.

Lemma possible_has_chance {A} (E : distribution A) (Q : A -> Prop) a :
  is_distribution E -> possible E a -> Q a -> 0 < prob E Q.
Proof.
  intros [Weights _] (w & Listed & Pos) Ha.
  eapply Rlt_le_trans; [| apply sum_term_le; [| exact Listed]].
  - simpl. rewrite indicator_true by easy. lra.
  - intros e He. apply Rmult_le_pos; [auto | apply indicator_range].
Qed.

Theorem halts_on_pool : a2_always_halts P.
Proof.
  intros n Hn. split; [apply loop_distribution |]. intros s Possible.
  pose proof (figure_1_halts I Sound n Hn) as Runs. set (ended t := _ /\ _) in Runs.
  assert (exists t, same_state s t /\ ended t) as (t & same & R & Stop).
  { apply NNPP. intros None.
    apply (Rlt_not_le _ _ (possible_has_chance _ (eq s) s
      (loop_distribution n _) Possible eq_refl)).
    rewrite <- (chance_never _ _ (fun t => ~ ended t) Runs) by tauto.
    apply loop_below with ended; [| apply same_start | easy]. intros ? t same <-. eauto. }
  repeat split.
  - rewrite (same_halting s t same) in Stop. now destruct a2_halted.
  - rewrite <- (same_i s t same). apply (few_rounds I Sound _ _ (sound_rounds I Sound) R).
  - destruct (reached_inhabited I Sound _ _ R) as (f & (g & _ & Hg)%(same_V s t same)).
    destruct (min_attained (a2_UB P (a2_S s)) _ (member_nonempty _ _ Hg)) as (h & Hh & E).
    exists h. split; [now apply (loop_shrinks n (a2_start P) s) | easy].
Qed.

Lemma start_halted :
  a2_halted P (a2_start P) = a2_at_most (a2_rate P (a2_C P)) (a2_epsilon P)
  /\ forall h, In h (a2_C P) -> a2_returns P (a2_start P) h.
Proof.
  destruct (at_the_start I Sound) as [Going Returns]. split.
  - rewrite (same_halting _ _ same_start) in Going. simpl in Going.
    rewrite (same_rate _ _ (lists_class _)) in Going. unfold Rgt in Going.
    rewrite <- at_most_false in Going. destruct a2_halted, a2_at_most; intuition congruence.
  - intros h Hh. apply (answer_ext _ _ same_start h Hh), Returns. now apply in_map.
Qed.
End Lists.

(** * Each general statement, true or false, implies its counterpart on finite pools *)

Lemma correct_on_pools share : correct_general_with share -> a2_correct_with share.
Proof.
  intros General P setting. split; [now apply halts_on_pool |].
  apply (probably_on_pool P setting _ _ (proj2 (General _ _ _ _ _ _ (pool_setting P setting)))).
  intros s t same. now apply same_error.
Qed.

Lemma label_bound_on_pools admitted (on_pool : a2_problem -> R -> Prop) :
  label_bound_general_for admitted ->
  (forall P theta, a2_setting P -> on_pool P theta ->
     admitted _ (class_of (a2_C P)) (discrete (a2_D P)) (a2_nu P + a2_epsilon P) theta) ->
  a2_label_bound_for on_pool.
Proof.
  intros General Implies P theta M setting Large Admitted%Implies [[power ->] Small]; [| easy].
  rewrite <- same_nu in Admitted, Small.
  apply (probably_on_pool P setting _ _ (General _ _ _ _ _ _ _ power
    (pool_setting P setting) Large Admitted Small)).
  intros s t same [Good Few]. split; [now apply (same_error P s t) |].
  now rewrite <- (same_labels s t same), INR_power_of_two.
Qed.

Lemma theorem_2_on_pools power : theorem_2_general_with power -> a2_theorem_2_with power.
Proof.
  intros General P theta setting Half Coefficient%same_coefficient; [| easy].
  rewrite <- same_nu in Coefficient.
  apply (probably_on_pool P setting _ _ (General _ _ _ _ _ _ _
    (pool_setting P setting) Half Coefficient)).
  intros s t same [Good Few]. split; [now apply (same_error P s t) |].
  now rewrite <- (same_labels s t same), <- same_nu.
Qed.

Lemma lower_bound_on_pool large P h r t : lower_bound_general_for large ->
  a2_setting P -> In h (a2_C P) -> true_error (a2_D P) h = 0 -> r >= a2_epsilon P ->
  a2_rate P (a2_ball P h r) >= t * r -> large t -> a2_probably P (a2_asks_many P t).
Proof.
  intros General setting Hh%(in_map label) Noiseless Hr Ratio Large.
  rewrite <- er_of_rows in Noiseless. rewrite <- same_ball in Ratio by easy.
  apply (probably_on_pool P setting _ _
           (General _ _ _ _ _ _ _ r t (pool_setting P setting) Hh Noiseless Hr Ratio Large)).
  intros s u same. unfold has_asked_many. now rewrite (same_labels s u same).
Qed.

Lemma lower_bound_on_pools large : lower_bound_general_for large -> a2_lower_bound_for large.
Proof.
  intros General P h r setting Hh Noiseless Hr t. apply (lower_bound_on_pool large P h r); try easy.
  destruct setting as (_ & _ & _ & _ & He & _). right. unfold t. field. lra.
Qed.
