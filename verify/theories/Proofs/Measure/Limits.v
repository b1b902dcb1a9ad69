(* Monotone convergence for the chance of a sample, with no product measure. *)

From Coq Require Import Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Measure Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Measure.Infimum Proofs.Measure.Spaces Proofs.Measure.Upper.
Import ListNotations.
Local Open Scope R_scope.

Section Limits.
Context {W : Type} (D : space W) (HD : is_probability_space D).
Variable tests : nat -> list (W -> bool).
Hypothesis Tests : forall n t, In t (tests n) -> measurable D (fun w => t w = true).

(* Outside a small set, f(n) is uniformly near its limit f. *)
Lemma upper_of_limit (f : nat -> W -> R) (limit : W -> R) :
  (forall n w w', alike (tests n) w w' -> f n w = f n w') ->
  (forall n k w, (n <= k)%nat -> f n w <= f k w) -> (forall n w, 0 <= f n w <= limit w) ->
  (forall w, limit w <= 1) ->
  (forall w margin, 0 < margin -> exists n, limit w <= f n w + margin) ->
  forall margin, 0 < margin -> exists n, upper_integral D limit <= upper_integral D (f n) + margin.
Proof.
  intros Simple Grows Below Top Near margin Hm.
  set (far n w := exists k, f k w > f n w + margin / 3).
  assert (Far : forall n, measurable D (far n)).
  { intros n. apply measurable_exists; [easy |]. intros k.
    apply (measurable_determined D HD (tests k ++ tests n)).
    - intros t [H | H]%in_app_or; eauto.
    - intros w w' E. rewrite (Simple k w w'), (Simple n w w'); auto;
        intros t Ht; auto using in_or_app. }
  destruct (Pr_vanishing D HD far (margin / 3) Far) as [N HN]; [| lra |].
  - intros w. destruct (Near w (margin / 3)) as [N HN]; [lra |]. exists N. intros n Hn [k Hk].
    pose proof (Grows N n w Hn). pose proof (Below k w). lra.
  - exists N. specialize (HN N (le_n N)). eapply Rle_trans.
    + apply (upper_le_except D HD limit (f N) (2 * margin / 3) (far N)); [lra | easy | |].
      * intros w. pose proof (Below N w). pose proof (Top w). lra.
      * intros w. destruct (Near w (margin / 3)) as [k Hk]; [lra |].
        destruct (indicator_cases (far N w)) as [[_ ->] | [Close ->]].
        -- pose proof (Below N w). pose proof (Top w). lra.
        -- enough (f k w <= f N w + margin / 3) by lra. apply Rnot_gt_le. intros G.
           apply Close. now exists k.
    + lra.
Qed.

(* The events grow with n, and the n-th depends only on what the n-th tests say of each draw. *)
Lemma chance_of_union m : forall A : nat -> list W -> Prop,
  (forall n S S', Forall2 (alike (tests n)) S S' -> A n S -> A n S') ->
  (forall n k S, (n <= k)%nat -> A n S -> A k S) ->
  forall margin, 0 < margin ->
  exists n, sample_chance D m (fun S => exists k, A k S) <= sample_chance D m (A n) + margin.
Proof.
  induction m as [| m IH]; intros A Simple Grows margin Hm.
  - unfold sample_chance. simpl.
    destruct (indicator_cases (exists k, A k [])) as [[[k Hk] ->] | [_ ->]].
    + exists k. rewrite indicator_true by easy. lra.
    + exists 0%nat. pose proof (indicator_range (A 0%nat [])). lra.
  - apply (upper_of_limit (fun n w => sample_chance D m (fun S => A n (w :: S)))
             (fun w => sample_chance D m (fun S => exists k, A k (w :: S)))); [.. | easy].
    + assert (Same : forall n S, Forall2 (alike (tests n)) S S) by (induction S; now constructor).
      intros n w w' E. apply sample_chance_ext; [easy |]. intros S.
      split; apply Simple; constructor; auto. intros t Ht. now rewrite E.
    + intros n k w L. apply sample_chance_mono; eauto.
    + intros n w. split; [now apply sample_chance_nonneg | apply sample_chance_mono; eauto].
    + intros w. now apply sample_chance_at_most_one.
    + intros w. apply (IH (fun n S => A n (w :: S))); [| eauto].
      intros n S S' E. apply Simple. now constructor.
Qed.
End Limits.
