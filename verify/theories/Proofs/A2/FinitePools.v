(** On a finite pool some ball attains the coefficient, so Theorem 3 holds at theta itself. *)
From Coq Require Import List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.A2 Spec.A2Theorems.
From Labelproof Require Import Proofs.Probability.Laws Proofs.A2.Radius Proofs.A2.Regions.
From Labelproof Require Import Proofs.A2.Core Proofs.A2.Chance Proofs.A2.Bounds Proofs.A2.Lists.
Import ListNotations.
Local Open Scope R_scope.

Lemma max_attained (f : row -> R) V : V <> [] -> exists h, In h V /\ forall g, In g V -> f g <= f h.
Proof.
  intros HV. destruct (min_attained (fun h => - f h) V HV) as (h & Hh & E). exists h.
  split; [easy |]. intros g Hg. pose proof (min_below (fun h => - f h) V g Hg). simpl in *. lra.
Qed.

(** A ball shrinks, losing nothing, to the radius of its farthest concept, or to epsilon. That
    leaves finitely many balls to compare. *)
Lemma widest_ball P : a2_setting P ->
  exists h r t, In h (a2_C P) /\ a2_epsilon P <= r /\ t * r = a2_rate P (a2_ball P h r) /\
  forall g s, In g (a2_C P) -> a2_epsilon P <= s -> a2_rate P (a2_ball P g s) <= t * s.
Proof.
  intros (HC & law & _ & _ & He & _).
  set (radius h g := Rmax (a2_epsilon P) (a2_rho P g h)).
  assert (Radius : forall h g, a2_epsilon P <= radius h g) by (intros; apply Rmax_l).
  set (ratio h g := a2_rate P (a2_ball P h (radius h g)) / radius h g).
  assert (Ratio : forall h g, ratio h g * radius h g = a2_rate P (a2_ball P h (radius h g))).
  { intros h g. specialize (Radius h g). unfold ratio. field. lra. }
  set (best h := a2_min (fun g => - ratio h g) (a2_C P)).
  destruct (min_attained best _ HC) as (h & Hh & Eh).
  destruct (min_attained (fun g => - ratio h g) _ HC) as (far & _ & Efar). fold (best h) in Efar.
  exists h, (radius h far), (ratio h far). repeat split; auto. intros g s Hg Hs.
  destruct (max_attained (fun f => a2_rho P f g) (a2_ball P g s)) as (f & Hf & Farthest).
  { apply (member_nonempty g), in_ball. rewrite rho_self by easy. split; [easy | lra]. }
  apply in_ball in Hf as [Hf Near]. assert (radius g f <= s) by now apply Rmax_lub.
  apply Rle_trans with (ratio g f * radius g f).
  - rewrite Ratio. apply rate_monotone; [easy |]. intros e In_e. apply in_ball.
    split; [now apply in_ball in In_e |]. eapply Rle_trans; [now apply Farthest | apply Rmax_r].
  - pose proof (min_below best _ g Hg). pose proof (min_below (fun f => - ratio g f) _ f Hf) as B.
    fold (best g) in B. simpl in B. specialize (Radius g f). specialize (Ratio g f).
    pose proof (rate_between P law (a2_ball P g (radius g f))). apply Rmult_le_compat; nra.
Qed.

Lemma target_keeps_rates P h g r :
  a2_rate (a2_with_target P h) (a2_ball (a2_with_target P h) g r) = a2_rate P (a2_ball P g r).
Proof.
  replace (a2_ball (a2_with_target P h) g r) with (a2_ball P g r).
  - unfold a2_rate. cbn [a2_with_target a2_D]. rewrite prob_bind. apply expect_ext. intros z.
    now rewrite prob_ret.
  - apply filter_ext. intros f. f_equal. unfold a2_rho. cbn [a2_with_target a2_D].
    rewrite prob_bind. apply expect_ext. intros z. now rewrite prob_ret.
Qed.

Lemma target_setting P h : a2_setting P ->
  a2_setting (a2_with_target P h) /\ true_error (a2_D (a2_with_target P h)) h = 0.
Proof.
  intros (HC & law & Rest). split.
  - split; [easy |]. split; [| easy]. apply bind_distribution; auto using ret_distribution.
  - unfold true_error. cbn [a2_with_target a2_D]. rewrite expect_bind, <- (expect_const _ 0 law).
    apply expect_ext. intros z. rewrite expect_ret. unfold mistake. simpl.
    now rewrite Bool.eqb_reflx.
Qed.

Theorem theorem_3_on_pools : a2_theorem_3.
Proof.
  pose proof (proj1 printed_is_dear) as General. split; [now apply lower_bound_on_pools |].
  intros P setting. destruct (widest_ball P setting) as (h & r & t & Hh & Hr & Et & Widest).
  exists h. split; [easy |]. destruct (target_setting P h setting) as [setting' Noiseless].
  pose proof setting as (_ & _ & _ & _ & He & _).
  assert (Nu : a2_nu (a2_with_target P h) = 0) by (apply nu_noiseless with h; auto; apply setting').
  split; [easy |]. intros theta [Least _] Large.
  assert (Below : theta <= Rmax t 1).
  { pose proof (Rmax_l t 1). pose proof (Rmax_r t 1). apply Least; [lra |].
    intros g s Hg Hs. rewrite Nu in Hs. simpl in Hs. rewrite target_keeps_rates.
    eapply Rle_trans; [apply Widest; [easy | lra] | nra]. }
  apply (lower_bound_on_pool _ _ h r theta General); auto using Rle_ge.
  rewrite target_keeps_rates, <- Et. revert Below. apply Rmax_case; nra.
Qed.
