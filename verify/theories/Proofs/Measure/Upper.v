(* The upper integral, outer probability, and the chances of samples and programs. *)

From Coq Require Import Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Measure.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Measure.Infimum Proofs.Measure.Spaces.
Import ListNotations.
Local Open Scope R_scope.

Lemma indicator_mono (A B : Prop) : (A -> B) -> indicator A <= indicator B.
Proof. intros H. by_cases. Qed.

Lemma indicator_iff (A B : Prop) : (A <-> B) -> indicator A = indicator B.
Proof. intros H. by_cases. Qed.

Lemma indicator_at_most_one A : indicator A <= 1.
Proof. apply indicator_range. Qed.

Section Upper.
Context {W : Type} (D : space W) (HD : is_probability_space D).

Lemma step_integral_nonneg f steps : steps_above D f steps -> 0 <= step_integral D steps.
Proof.
  intros [H _]. rewrite Forall_forall in H. apply sum_nonneg. intros step [Hc HA]%H.
  apply Rmult_le_pos; [easy | now apply Pr_nonneg].
Qed.

Lemma upper_below_steps f steps :
  steps_above D f steps -> upper_integral D f <= step_integral D steps.
Proof. apply infimum_below with 0, step_integral_nonneg. Qed.

Lemma constant_above f c : 0 <= c -> (forall w, f w <= c) -> steps_above D f [(c, fun _ => True)].
Proof.
  intros Hc H. split; [constructor; simpl; auto with measurable |].
  intros w. specialize (H w). by_cases.
Qed.

Lemma upper_at_most f c : 0 <= c -> (forall w, f w <= c) -> upper_integral D f <= c.
Proof.
  intros Hc H. eapply Rle_trans; [now apply upper_below_steps, (constant_above f c) |].
  unfold step_integral. simpl. rewrite Pr_all by easy. lra.
Qed.

Lemma upper_at_least f c : (forall w, f w <= 1) ->
  (forall steps, steps_above D f steps -> c <= step_integral D steps) -> c <= upper_integral D f.
Proof. intros H. apply infimum_greatest. eexists. apply (constant_above f 1); [lra | easy]. Qed.

Lemma upper_nonneg f : (forall w, f w <= 1) -> 0 <= upper_integral D f.
Proof. intros H. apply upper_at_least; [easy | apply step_integral_nonneg]. Qed.

(* If f exceeds g by at most c outside the set A, its integral does by at most c + Pr(A). *)
Lemma upper_le_except f g c A : 0 <= c -> measurable D A -> (forall w, g w <= 1) ->
  (forall w, f w <= g w + c + indicator (A w)) ->
  upper_integral D f <= upper_integral D g + c + Pr D A.
Proof.
  intros Hc HA Hg H. enough (upper_integral D f - c - Pr D A <= upper_integral D g) by lra.
  apply upper_at_least; [easy |]. intros steps [Steps Above].
  enough (K : upper_integral D f <= step_integral D ((c, fun _ => True) :: (1, A) :: steps)).
  { unfold step_integral in *. simpl in K. rewrite (Pr_all D HD (fun _ => True)) in K by easy. lra.
    }
  apply upper_below_steps. split.
  - repeat (apply Forall_cons; [simpl; split; [lra | auto with measurable] |]). easy.
  - intros w. specialize (H w). specialize (Above w). unfold step_value in *. simpl.
    rewrite (indicator_true True) by easy. lra.
Qed.

Lemma upper_le_plus f g c : 0 <= c -> (forall w, g w <= 1) -> (forall w, f w <= g w + c) ->
  upper_integral D f <= upper_integral D g + c.
Proof.
  intros Hc Hg H. eapply Rle_trans; [apply (upper_le_except f g c (fun _ => False)) |];
    auto with measurable; [| rewrite Pr_none by easy; lra].
  intros w. specialize (H w). by_cases.
Qed.

Lemma upper_mono f g : (forall w, f w <= g w <= 1) -> upper_integral D f <= upper_integral D g.
Proof.
  intros H. rewrite <- Rplus_0_r. apply upper_le_plus; [lra | apply H |].
  intros w. specialize (H w). lra.
Qed.

(* On a multiple of an indicator, the upper integral is exact. *)
Lemma upper_of_step f c A :
  0 <= c <= 1 -> measurable D A -> (forall w, f w = c * indicator (A w)) ->
  upper_integral D f = c * Pr D A.
Proof.
  intros Hc HA E. replace (c * Pr D A) with (step_integral D [(c, A)]) by apply Rplus_0_r.
  apply Rle_antisym.
  - apply upper_below_steps. split; [now constructor | intros w; rewrite E; by_cases].
  - apply upper_at_least; [intros w; rewrite E; by_cases |]. intros steps [Steps Above].
    apply steps_le; [easy | now constructor | revert Steps; now apply Forall_impl |].
    intros w. eapply Rle_trans; [| apply Above]. rewrite E. by_cases.
Qed.

Lemma outer_measurable A : measurable D A -> outer D A = Pr D A.
Proof. intros HA. unfold outer. rewrite (upper_of_step _ 1 A); auto; intros; lra. Qed.

Lemma outer_mono (A B : W -> Prop) : (forall w, A w -> B w) -> outer D A <= outer D B.
Proof. intros H. apply upper_mono. auto using indicator_mono, indicator_at_most_one. Qed.

Lemma outer_range A : 0 <= outer D A <= 1.
Proof.
  split; [apply upper_nonneg | apply upper_at_most]; auto using indicator_at_most_one; lra.
Qed.

(** * Samples *)

Lemma upper_iid_at_most m c : 0 <= c ->
  forall f, (forall S, length S = m -> f S <= c) -> upper_iid D m f <= c.
Proof.
  intros Hc. induction m as [| m IH]; intros f H; simpl; [auto |].
  apply upper_at_most; [easy |]. intros w. apply IH. intros S <-. auto.
Qed.

Lemma upper_iid_le_plus m c : 0 <= c ->
  forall f g, (forall S, length S = m -> f S <= g S + c /\ g S <= 1) ->
  upper_iid D m f <= upper_iid D m g + c.
Proof.
  intros Hc. induction m as [| m IH]; intros f g H; simpl; [now apply H |].
  apply upper_le_plus; [easy | |]; intros w; [apply upper_iid_at_most; [lra |] | apply IH];
    intros S <-; now apply H.
Qed.

Lemma upper_iid_mono m f g :
  (forall S, length S = m -> f S <= g S <= 1) -> upper_iid D m f <= upper_iid D m g.
Proof.
  intros H. rewrite <- Rplus_0_r. apply upper_iid_le_plus; [lra |]. intros S HS%H. lra.
Qed.

Lemma sample_chance_at_most_one m A : sample_chance D m A <= 1.
Proof. apply upper_iid_at_most; [lra | auto using indicator_at_most_one]. Qed.

Lemma sample_chance_mono m (A B : list W -> Prop) :
  (forall S, length S = m -> A S -> B S) -> sample_chance D m A <= sample_chance D m B.
Proof. intros H. apply upper_iid_mono. auto using indicator_mono, indicator_at_most_one. Qed.

Lemma upper_iid_const m c : 0 <= c <= 1 ->
  forall f, (forall S, length S = m -> f S = c) -> upper_iid D m f = c.
Proof.
  intros Hc. induction m as [| m IH]; intros f H; simpl; [auto |].
  rewrite (upper_of_step _ c (fun _ => True)), Pr_all; auto with measurable; [lra |].
  intros w. rewrite IH; [by_cases | intros S <-; auto].
Qed.

Lemma sample_chance_never m (A : list W -> Prop) :
  (forall S, length S = m -> ~ A S) -> sample_chance D m A = 0.
Proof. intros H. apply upper_iid_const; [lra | auto using indicator_false]. Qed.

Lemma sample_chance_nonneg m A : 0 <= sample_chance D m A.
Proof.
  rewrite <- (sample_chance_never m (fun _ => False)) by easy. now apply sample_chance_mono.
Qed.

Lemma sample_chance_ext m (A B : list W -> Prop) :
  (forall S, A S <-> B S) -> sample_chance D m A = sample_chance D m B.
Proof. intros H. apply Rle_antisym; apply sample_chance_mono; intros S _; apply H. Qed.

Lemma sample_chance_certain B m : measurable D B -> Pr D B = 1 -> forall A : list W -> Prop,
  (forall S, length S = m -> Forall B S -> A S) -> 1 <= sample_chance D m A.
Proof.
  intros HB Sure.
  induction m as [| m IH]; intros A H; [right; symmetry; now apply indicator_true, H |].
  rewrite <- Sure, <- outer_measurable by easy. apply upper_mono. intros w.
  split; [| apply (sample_chance_at_most_one m (fun S => A (w :: S)))].
  indicators; [apply (IH (fun S => A (w :: S))) |
    apply (sample_chance_nonneg m (fun S => A (w :: S)))].
  intros S <- All. auto.
Qed.

(* The upper integral is no less than the expectation under a finite distribution that D agrees
   with. *)
Lemma expect_below_upper_iid (E : distribution W) m :
  is_distribution E -> (forall A, Pr D A = prob E A) ->
  forall f g, (forall S, length S = m -> f S <= g S <= 1) -> expect (iid E m) f <= upper_iid D m g.
Proof.
  intros HE Agree. induction m as [| m IH]; intros f g H; [rewrite expect_iid_0; now apply H |].
  rewrite expect_iid_S. apply upper_at_least.
  - intros w. apply upper_iid_at_most; [lra |]. intros S <-. now apply H.
  - intros steps [_ Above]. apply Rle_trans with (expect E (step_value steps)).
    + apply expect_le; [easy |]. intros w _. eapply Rle_trans; [| apply Above].
      apply IH. intros S <-. now apply H.
    + unfold step_value. rewrite expect_sum. apply sum_le. intros step _.
      rewrite expect_scale, Agree. now right.
Qed.
End Upper.

Theorem draws_are_independent_proof : draws_are_independent.
Proof.
  intros W D sets HD Sets. induction Sets as [| A sets HA _ IH]; [now apply indicator_true |].
  cbn [fold_right]. rewrite <- IH, Rmult_comm. apply upper_of_step; try easy.
  - auto using sample_chance_nonneg, sample_chance_at_most_one.
  - intros w. fold (@length (W -> Prop)) (@upper_iid W).
    destruct (indicator_cases (A w)) as [[Yes ->] | [No ->]].
    + rewrite Rmult_1_r. apply sample_chance_ext; [easy |].
      intros S. split; [now inversion 1 | now constructor].
    + rewrite Rmult_0_r. apply sample_chance_never; [easy |]. intros S _. now inversion 1.
Qed.

(** * Programs *)

Section Programs.
Context {W Result : Type}.
Implicit Types (p : program W Result) (Q A B : Result -> Prop).

Lemma every_run_mono p A B : (forall r, A r -> B r) -> on_every_run p A -> on_every_run p B.
Proof. intros H. induction p; simpl; [auto | intros [HD Next]; auto]. Qed.

Lemma chance_at_most_one p Q A : on_every_run p Q -> chance_that p A <= 1.
Proof.
  induction p; simpl; [auto using indicator_at_most_one |]. intros [HD Next].
  apply upper_iid_at_most; auto. lra.
Qed.

Lemma chance_mono p Q A B :
  on_every_run p Q -> (forall r, Q r -> A r -> B r) -> chance_that p A <= chance_that p B.
Proof.
  intros Runs H. induction p; simpl in *; [auto using indicator_mono |]. destruct Runs as [HD Next].
  apply upper_iid_mono; [easy |]. intros S Size. split; eauto using chance_at_most_one.
Qed.

Lemma chance_never p Q A : on_every_run p Q -> (forall r, Q r -> ~ A r) -> chance_that p A = 0.
Proof.
  intros Runs H. induction p; simpl in *; [auto using indicator_false |].
  destruct Runs as [HD Next].
  apply upper_iid_const; auto. lra.
Qed.
End Programs.
