(** From the program to its runs: every outcome is a halted run, and with probability 1 - delta
    all of its confidence bounds hold. Each round is conditioned on the past. *)
From Coq Require Import Arith Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.Probability Spec.Measure Spec.Classes Spec.ConfidenceGeneral.
From Labelproof Require Import Spec.Figure1 Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Measure.Spaces Proofs.Measure.Upper Proofs.Measure.Errors.
From Labelproof Require Import Proofs.A2.Disputes Proofs.A2.Runs Proofs.A2.Core.
Import ListNotations.
Local Open Scope R_scope.

(** Under any distribution, the radius fails with chance at most delta / n-hat. *)
Definition radius_is_valid {X} (P : inputs X) : Prop :=
  forall D m, measurable_class (the_C P) D -> (1 <= m)%nat ->
  sample_chance D m (some_deviates (the_C P) D (the_G P m)) <= the_delta P / the_n_hat P.

(** All that the proof asks of the inputs. The paper's A² and its cover variant both meet it. *)
Record sound {X} (P : inputs X) : Prop := {
  sound_admissible :> admissible P;
  sound_rounds : rounds_suffice P;
  sound_radius : radius_is_valid P;
  sound_share : 0 < the_delta P /\ 0 < the_n_hat P }.

Section Chance.
Context {X : Type} (P : inputs X) (setting : sound P).
Let Rounds : rounds_suffice P. Proof. apply setting. Qed.
Let share := the_delta P / the_n_hat P.
Let share_positive : 0 < share. Proof. apply Rdiv_lt_0_compat; apply setting. Qed.

Lemma next_region Q s (V := V_i (steps_2_to_5 P s)) : reached P Q s ->
  0 < dispute_rate (the_D P) V -> measurable_class (the_C P) (within_dispute (the_D P) V).
Proof.
  intros R. apply region_class; try apply setting. unfold V. rewrite next_V.
  now apply step_2_cut, (reached_cut P Q).
Qed.

Lemma loop_halts n : forall s,
  reached P (fun _ => True) s -> the_n_hat P <= INR (round_i s) + INR n ->
  on_every_run (while_loop P n s) (fun t => reached P (fun _ => True) t /\ ~ goes_on P t).
Proof.
  induction n as [| n IH]; intros s R Enough; cbn [while_loop].
  - split; [easy |]. intros Going%(room_for_a_round P setting _ s Rounds R). simpl in Enough. lra.
  - destruct decide as [Going |]; [| easy].
    assert (Next : forall S, length S = due P (steps_2_to_5 P s) -> on_every_run
              (while_loop P n (after P s S))
                (fun t => reached P (fun _ => True) t /\ ~ goes_on P t)).
    { intros S Size. apply IH; [now constructor |]. rewrite after_i. rewrite S_INR in Enough. lra. }
    unfold due in Next. destruct Rlt_dec as [Rate |]; [| now apply Next].
    split; [apply (next_region _ s R Rate) | exact Next].
Qed.

Lemma figure_1_halts n : the_n_hat P <= INR n ->
  on_every_run (figure_1 P n) (fun t => reached P (fun _ => True) t /\ ~ goes_on P t).
Proof. intros Hn. apply loop_halts; [constructor | simpl; lra]. Qed.

Theorem sound_halts : always_halts P.
Proof.
  intros n Hn. generalize (figure_1_halts n Hn). apply every_run_mono. intros s [R Stop].
  repeat split; [easy | apply (few_rounds P setting _ _ Rounds R) |].
  destruct (leader P (S_i s) _ (reached_inhabited P setting _ _ R)) as (h & Hh & E & _).
  exists h. split; [apply (reached_inside P _ s h R Hh) | easy].
Qed.

Lemma no_deviation t S (D := within_dispute (the_D P) (V_i t)) : measurable_class (the_C P) D ->
  ~ some_deviates (the_C P) D (the_G P (length S)) S -> bounds_hold P (step_7 t S).
Proof.
  intros HM None _ h Hh. pose proof (er_range _ _ HM h Hh). cbn [step_7 S_i V_i]. fold D.
  assert (Within : Rabs (er_on S h - er D h) <= the_G P (length S)).
  { apply Rnot_gt_le. intros Far. apply None. now exists h. }
  revert Within. unfold LB, UB, Rabs.
  destruct Rcase_abs; split; try apply Rmax_lub; try apply Rmin_glb; lra.
Qed.

(** Whatever came before, each round that is left adds at most delta' to the chance of failing. *)
Lemma loop_faithful n : forall s, faithful P s -> the_n_hat P <= INR (round_i s) + INR n ->
  chance_that (while_loop P n s) (fun t => ~ faithful P t)
  <= (the_n_hat P - INR (round_i s)) * share.
Proof.
  assert (Stay : forall s, faithful P s ->
            indicator (~ faithful P s) <= (the_n_hat P - INR (round_i s)) * share).
  { intros s F. rewrite indicator_false by tauto.
    pose proof (few_rounds P setting _ s Rounds F). nra. }
  induction n as [| n IH]; intros s F Enough; cbn [while_loop]; [now apply Stay |].
  destruct decide as [Going |]; [| now apply Stay]. rewrite S_INR in Enough.
  pose proof (room_for_a_round P setting _ s Rounds F Going) as Room.
  set (t := steps_2_to_5 P s). set (later := (the_n_hat P - (INR (round_i s) + 1)) * share).
  set (failing S := chance_that (while_loop P n (after P s S)) (fun t => ~ faithful P t)).
  assert (Later : 0 <= later) by (unfold later; nra).
  assert (Next : forall S, length S = due P t ->
            failing S <= 1 /\ (bounds_hold P (step_7 t S) -> failing S <= later)).
  { intros S Size. split.
    - eapply chance_at_most_one, loop_halts; [| rewrite after_i; lra].
      constructor; auto. now apply reached_anyhow in F.
    - intros Holds. unfold later. rewrite <- (after_i P s S).
      apply IH; [now constructor | rewrite after_i; lra]. }
  apply Rle_trans with (share + later); [| unfold later; lra].
  unfold due in Next. destruct Rlt_dec as [Rate | Null].
  - pose proof (next_region _ s F Rate) as Region. fold t in Region.
    set (m := (2 ^ _)%nat) in *. cbn [chance_that].
    eapply Rle_trans; [| apply Rplus_le_compat_r, (sound_radius P setting _ m Region)].
    + apply upper_iid_le_plus; [apply Region | easy |]. intros S Size.
      split; [| apply indicator_at_most_one]. change (chance_that _ _) with (failing S).
      destruct (Next S Size) as [One Good]. rewrite <- Size. indicators; [lra |].
      rewrite Rplus_0_l. now apply Good, no_deviation.
    + apply (Nat.pow_le_mono_r 2 0); lia.
  - change (chance_that _ _) with (failing []). enough (failing [] <= later) by lra. now apply Next.
Qed.

(** What follows from the confidence bounds on a halted run holds with probability 1 - delta. *)
Theorem faithful_probably (property : variables X -> Prop) :
  (forall s, faithful P s -> ~ goes_on P s -> property s) -> probably P property.
Proof.
  intros H n Hn. apply Rle_trans with (chance_that (figure_1 P n) (fun t => ~ faithful P t)).
  - apply (chance_mono _ _ _ _ (figure_1_halts n Hn)). intros s [_ Stop]. auto.
  - eapply Rle_trans; [apply loop_faithful; [constructor | simpl; lra] |].
    pose proof (sound_share P setting). right. unfold share. simpl. field. lra.
Qed.
End Chance.
