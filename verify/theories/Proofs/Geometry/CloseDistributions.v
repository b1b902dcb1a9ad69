(* Lemma 1 of Hanneke (2007). A ball for one distribution lies in a wider ball for the other, and
   closeness is symmetric, so one inequality gives all four. *)

From Coq Require Import ClassicalDedekindReals List Reals Lra.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Geometry.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Geometry.Coefficients.
Local Open Scope R_scope.

Lemma rate_transfer {X} (C : (X -> bool) -> Prop) D D' lambda Delta Delta' r :
  monotone_mass D -> 0 < lambda -> 0 < r ->
  (forall A, lambda * D A <= D' A) -> (forall A, lambda * D' A <= D A) ->
  is_disagreement_rate C D Delta -> is_disagreement_rate C D' Delta' ->
  Delta' r <= Delta (r / lambda) / lambda.
Proof.
  intros Hmono Hl Hr Hlow Hhigh HD HD'. apply (HD' r Hr). intros mass [h [Hh ->]].
  apply le_div_iff; [exact Hl|]. eapply Rle_trans; [apply Hhigh|].
  apply Rle_trans with (D (disputed_by (concept_ball C D h (r / lambda)))).
  - assert (wider : forall g, concept_ball C D' h r g -> concept_ball C D h (r / lambda) g).
    { intros g [Hg Hnear]. split; [exact Hg|]. apply le_div_iff; [exact Hl|].
      eapply Rle_trans; [apply Hlow|exact Hnear]. }
    apply Hmono. intros x (f & g & Hf & Hg & Hx). exists f, g. auto.
  - apply (HD (r / lambda)); [apply Rdiv_lt_0_compat; assumption|]. exists h. auto.
Qed.

(* A slope t for Delta gives the slope t/lambda^2 for Delta'. *)
Lemma slope_transfer Delta Delta' lambda r0 r0' theta theta' :
  0 < lambda <= 1 -> 0 <= lambda * r0 <= r0' ->
  (forall r, 0 < r -> Delta' r <= Delta (r / lambda) / lambda) ->
  is_least_slope Delta r0 theta -> is_least_slope Delta' r0' theta' -> lambda ^ 2 * theta' <= theta.
Proof.
  intros Hl Hr0 Hrate [_ Hgreatest] [Hlower _]. assert (Hl2 : 0 < lambda ^ 2) by nra.
  apply Hgreatest. intros t [Ht Hslope]. apply le_div_iff; [exact Hl2|].
  apply Hlower. split; [apply Rdiv_lt_0_compat; assumption|]. intros r Hr.
  assert (r0 < r / lambda) by (apply Rnot_le_lt; rewrite div_le_iff; lra).
  eapply Rle_trans; [apply Hrate; lra|].
  replace (t / lambda ^ 2 * r) with (t * (r / lambda) / lambda) by (field; lra).
  apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat; lra|]. apply Hslope. lra.
Qed.

Theorem theta_close_distributions_proof : theta_close_distributions.
Proof.
  intros X C D D' lambda Delta Delta' r0 r0' theta theta'
    (Hm & Hm' & Hl & Hr0 & [Hnear Hfar] & Hclose & [HD Ht] & [HD' Ht']).
  apply le_div_iff in Hfar; [|lra]. assert (0 <= lambda * r0) by nra.
  assert (Hlow : forall A, lambda * D A <= D' A) by apply Hclose.
  assert (Hhigh : forall A, lambda * D' A <= D A).
  { intros A. apply le_div_iff; [lra|apply Hclose]. }
  assert (up : forall r, 0 < r -> Delta' r <= Delta (r / lambda) / lambda).
  { intros r Hr. apply (rate_transfer C D D'); tauto. }
  assert (down : forall r, 0 < r -> Delta r <= Delta' (r / lambda) / lambda).
  { intros r Hr. apply (rate_transfer C D' D); tauto. }
  split; [intros r Hr|]; split.
  - apply le_div_iff; [lra|]. replace r with (lambda * r / lambda) at 2 by (field; lra).
    apply down. nra.
  - apply up, Hr.
  - apply (slope_transfer Delta' Delta lambda r0' r0); auto. nra.
  - apply le_div_iff; [nra|]. apply (slope_transfer Delta Delta' lambda r0 r0'); auto.
Qed.

(* Two concepts that differ on a point of mass p: a ball disputes p from radius p on. *)
Definition two_concepts (h : bool -> bool) := h = (fun _ => false) \/ h = (fun x => x).
Definition jump (p r : R) := if Rle_dec p r then p else 0.

Lemma coin_mass p A : prob (coin p) A = p * indicator (A true) + (1 - p) * indicator (A false).
Proof. unfold prob, expect. simpl. ring. Qed.

Lemma coin_monotone p : 0 <= p <= 1 -> monotone_mass (prob (coin p)).
Proof.
  intros Hp A B HAB. rewrite !coin_mass. pose proof (HAB true). pose proof (HAB false).
  unfold indicator. repeat destruct (sig_not_dec _); try lra; tauto.
Qed.

Lemma two_concepts_dispute p h r : 0 < p -> 0 < r -> two_concepts h ->
  prob (coin p) (disputed_by (concept_ball two_concepts (prob (coin p)) h r)) = jump p r.
Proof.
  intros Hp Hr Hh.
  assert (apart : forall g, two_concepts g ->
    prob (coin p) (fun x => g x <> h x) = if Bool.eqb (g true) (h true) then 0 else p).
  { intros g Hg. rewrite coin_mass. unfold indicator.
    destruct Hh as [->| ->], Hg as [->| ->]; simpl; repeat destruct (sig_not_dec _);
      try lra; exfalso; intuition congruence. }
  set (V := concept_ball _ _ h r).
  assert (never : ~ disputed_by V false).
  { intros (f & g & [[->| ->] _] & [[->| ->] _] & Hx); congruence. }
  assert (exactly : disputed_by V true <-> p <= r).
  { split.
    - intros (f & g & [Hf Hf'] & [Hg Hg'] & Hx). rewrite apart in Hf', Hg' by assumption.
      destruct (f true), (g true), (h true); simpl in *; congruence || lra.
    - intros Hpr. assert (all : forall g, two_concepts g -> V g).
      { intros g Hg. split; [exact Hg|]. rewrite apart by exact Hg. destruct (Bool.eqb _ _); lra. }
      exists (fun _ => false), (fun x => x).
      split; [apply all; now left|]. split; [apply all; now right|discriminate]. }
  rewrite coin_mass. unfold indicator, jump.
  repeat destruct (sig_not_dec _); destruct (Rle_dec p r); try lra; tauto.
Qed.

Lemma two_concepts_rate p : 0 < p -> is_disagreement_rate two_concepts (prob (coin p)) (jump p).
Proof.
  intros Hp r Hr. split.
  - intros mass [h [Hh ->]]. rewrite two_concepts_dispute by assumption. lra.
  - intros b Hb. apply Hb. exists (fun x => x).
    rewrite two_concepts_dispute; unfold two_concepts; auto.
Qed.

Lemma two_concepts_coefficient p r0 theta : 0 < p <= r0 -> theta * r0 = p ->
  has_coefficient two_concepts (prob (coin p)) (jump p) r0 theta.
Proof.
  intros Hp Htheta. split; [apply two_concepts_rate; lra|].
  apply (least_slope_level _ r0 r0 p); intros; try lra. unfold jump. by_order.
Qed.

Theorem theta_close_distributions_instance_proof : theta_close_distributions_instance.
Proof.
  exists (jump (1/4)), (jump (1/2)).
  split; [apply coin_monotone; lra|]. split; [apply coin_monotone; lra|].
  do 3 (split; [lra|]). split.
  { intros A. rewrite !coin_mass. unfold indicator. repeat destruct (sig_not_dec _); lra. }
  split; apply two_concepts_coefficient; lra.
Qed.

Theorem theta_close_distributions_control_refuted : ~ theta_close_distributions_control.
Proof.
  intros control. destruct theta_close_distributions_instance_proof as (Delta & Delta' & setting).
  destruct (control _ _ _ _ _ _ _ _ _ _ _ setting) as (_ & _ & bound). lra.
Qed.
