(* Bounds on the disagreement rate and coefficient, for any class and mass. *)

From Coq Require Import Classical ClassicalDedekindReals Lra Reals.
From Labelproof Require Import Spec.Geometry Proofs.Geometry.Limits.
Local Open Scope R_scope.

Lemma positive_on_differ {X} (A B : X -> Prop) x :
  positive_on A x <> positive_on B x <-> A x /\ ~ B x \/ ~ A x /\ B x.
Proof.
  unfold positive_on. destruct (sig_not_dec (A x)), (sig_not_dec (B x));
    split; try congruence; tauto.
Qed.

Lemma disputed_differs {X} (V : (X -> bool) -> Prop) h x :
  disputed_by V x -> exists g, V g /\ g x <> h x.
Proof.
  intros (f & g & Hf & Hg & Hx).
  destruct (Bool.bool_dec (f x) (h x)); [exists g|exists f]; split; congruence.
Qed.

Lemma rate_exists {X} (C : (X -> bool) -> Prop) D h :
  C h -> (forall A, D A <= 1) -> exists Delta, is_disagreement_rate C D Delta.
Proof.
  intros Hh HD.
  exists (fun r => sup (fun m => exists h, C h /\ m = D (disputed_by (concept_ball C D h r)))).
  intros r _. eapply sup_is_lub; [now exists h|]. intros m (g & _ & ->). apply HD.
Qed.

Lemma rate_le {X} (C : (X -> bool) -> Prop) D Delta r m : is_disagreement_rate C D Delta -> 0 < r ->
  (forall h, C h -> D (disputed_by (concept_ball C D h r)) <= m) -> Delta r <= m.
Proof. intros HD Hr Hm. apply (HD r Hr). intros mass (h & Hh & ->). auto. Qed.

Lemma le_rate {X} (C : (X -> bool) -> Prop) D Delta r h : is_disagreement_rate C D Delta -> 0 < r ->
  C h -> D (disputed_by (concept_ball C D h r)) <= Delta r.
Proof. intros HD Hr Hh. apply (HD r Hr). now exists h. Qed.

(* No ball disputes more than Delta(r), and one disputes that much. *)
Lemma rate_attained {X} (C : (X -> bool) -> Prop) D Delta :
  (forall r h, 0 < r -> C h -> D (disputed_by (concept_ball C D h r)) <= Delta r) ->
  (forall r, 0 < r -> exists h, C h /\ Delta r <= D (disputed_by (concept_ball C D h r))) ->
  is_disagreement_rate C D Delta.
Proof.
  intros Hmost Hbest r Hr. split; [intros m (h & Hh & ->); auto|].
  intros b Hb. destruct (Hbest r Hr) as (h & Hh & Hmass).
  apply (Rle_trans _ _ _ Hmass), Hb. now exists h.
Qed.

Lemma inverse_radius_is_slope (Delta : R -> R) r0 : 0 < r0 -> (forall r, 0 < r -> Delta r <= 1) ->
  0 < 1 / r0 /\ forall r, r0 < r -> Delta r <= 1 / r0 * r.
Proof.
  intros Hr0 Hone. assert (1 / r0 * r0 = 1) by (field; lra). assert (0 < 1 / r0) by nra.
  split; [assumption|]. intros r Hr. apply Rle_trans with 1; [apply Hone|]; nra.
Qed.

Lemma least_slope_exists Delta r0 : 0 < r0 -> (forall r, 0 < r -> Delta r <= 1) ->
  exists theta, is_least_slope Delta r0 theta.
Proof.
  intros Hr0 Hone. set (slope t := 0 < t /\ forall r, r0 < r -> Delta r <= t * r).
  exists (inf slope). split.
  - intros t. apply (inf_le slope 0). intros s [Hs _]. lra.
  - intros b. apply (le_inf slope b (1 / r0)). now apply inverse_radius_is_slope.
Qed.

Lemma least_slope_unique Delta r0 a b :
  is_least_slope Delta r0 a -> is_least_slope Delta r0 b -> a = b.
Proof. intros [Ha Ha'] [Hb Hb']. apply Rle_antisym; auto. Qed.

(* A rate of at least m beyond the radius r1 needs a slope of m/r1. *)
Lemma slope_ge (Delta : R -> R) r0 r1 m t : 0 < r1 -> r0 <= r1 ->
  (forall r, r1 < r -> m <= Delta r) -> (forall r, r0 < r -> Delta r <= t * r) -> m / r1 <= t.
Proof.
  intros Hr1 Hr0 Hm Ht. apply div_le_iff; [assumption|]. apply (le_of_small_excess _ _ t).
  intros e He. specialize (Hm (r1 + e)). specialize (Ht (r1 + e)). lra.
Qed.

Lemma least_slope_ge Delta r0 theta r1 m : is_least_slope Delta r0 theta -> 0 < r1 -> r0 <= r1 ->
  (forall r, r1 < r -> m <= Delta r) -> m / r1 <= theta.
Proof. intros [_ Htheta] Hr1 Hr0 Hm. apply Htheta. intros t [_ Ht]. eauto using slope_ge. Qed.

(* A rate that is m beyond r1, and lies under the chord to that point before it. *)
Lemma least_slope_level Delta r0 r1 m theta : 0 < m -> 0 < r1 -> r0 <= r1 -> theta * r1 = m ->
  (forall r, r1 < r -> Delta r = m) -> (forall r, r0 < r <= r1 -> Delta r <= theta * r) ->
  is_least_slope Delta r0 theta.
Proof.
  intros Hm Hr1 Hr0 Htheta Hlevel Hbefore. assert (0 < theta) by nra. split.
  - intros t [_ Ht]. replace theta with (m / r1) by (subst m; field; lra).
    apply (slope_ge Delta r0); auto. intros r Hr. rewrite Hlevel; lra.
  - intros b Hb. apply Hb. split; [assumption|]. intros r Hr.
    destruct (Rle_dec r r1); [apply Hbefore; lra|]. rewrite Hlevel; nra.
Qed.

Lemma least_slope_full Delta r0 : 0 < r0 -> (forall r, r0 < r -> Delta r = 1) ->
  is_least_slope Delta r0 (1 / r0).
Proof. intros Hr0 Hone. apply (least_slope_level _ r0 r0 1); intros; auto; try lra. field. lra. Qed.
