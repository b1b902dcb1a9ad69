(** Regions of disagreement on any probability space, errors inside them, and the disagreement
    coefficient. Nothing here is about the loop. *)
From Coq Require Import Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Geometry.
From Labelproof Require Import Spec.Measure Spec.Classes Spec.Figure1 Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Measure.Infimum Proofs.Measure.Spaces Proofs.Measure.Upper.
From Labelproof Require Import Proofs.Measure.Errors.
Import ListNotations.
Local Open Scope R_scope.

Definition rho {X} (D : space (X * bool)) (g h : X -> bool) : R :=
  outer (marginal_of D) (fun x => g x <> h x).

Definition ball {X} (C : concept_class X) D h r : concept_class X := fun g => C g /\ rho D g h <= r.

Definition bounds_rates {X} (C : concept_class X) D (r0 theta : R) : Prop :=
  forall h r, C h -> r > r0 -> dispute_rate D (ball C D h r) <= theta * r.

(** V is a part of C, and finitely many points decide who belongs to it. *)
Definition finitely_cut {X} (C V : concept_class X) : Prop :=
  (forall h, V h -> C h) /\
  exists points, forall h g, V h -> C g -> (forall x, In x points -> g x = h x) -> V g.

Section Rates.
Context {X : Type} (D : space (X * bool)) (HD : is_probability_space D).
Let HX : is_probability_space (marginal_of D). Proof. now apply image_space. Qed.
Implicit Types C V W : concept_class X.

Lemma dispute_range V : 0 <= dispute_rate D V <= 1.
Proof. now apply outer_range. Qed.

Lemma dispute_mono V W : (forall h, V h -> W h) -> dispute_rate D V <= dispute_rate D W.
Proof. intros I. apply outer_mono; [easy |]. intros x (f & g & Hf & Hg & N). exists f, g. auto. Qed.

Lemma rho_refl h : rho D h h = 0.
Proof.
  apply Rle_antisym; [| now apply outer_range]. apply upper_at_most; [easy | lra |].
  intros x. rewrite indicator_false; [lra | auto].
Qed.

Lemma rho_below_dispute V g h : V g -> V h -> rho D g h <= dispute_rate D V.
Proof. intros Hg Hh. apply outer_mono; [easy |]. intros x N. now exists g, h. Qed.

Lemma ball_centre C h r : C h -> 0 <= r -> ball C D h r h.
Proof. intros Hh Hr. split; [easy | now rewrite rho_refl]. Qed.

Lemma ball_grows C h r s : r <= s -> dispute_rate D (ball C D h r) <= dispute_rate D (ball C D h s).
Proof. intros L. apply dispute_mono. intros g [Hg Near]. split; [easy | lra]. Qed.

(** No rate is above 1, so 1/r0 always bounds the rates. *)
Lemma inverse_bounds_rates C r0 : 0 < r0 -> bounds_rates C D r0 (/ r0).
Proof.
  intros H h r _ Hr. pose proof (dispute_range (ball C D h r)).
  pose proof (Rinv_0_lt_compat _ H). pose proof (Rinv_l r0). nra.
Qed.

Definition below_bounds C (r0 x : R) : Prop :=
  forall bound, 0 < bound -> bounds_rates C D r0 bound -> x <= bound.

(** The coefficient is the infimum of the positive bounds on the rates. *)
Lemma coefficient_iff C r0 theta : (exists h, C h) -> 0 < r0 ->
  is_coefficient_of C D r0 theta <->
  below_bounds C r0 theta /\ forall x, below_bounds C r0 x -> x <= theta.
Proof.
  intros [h0 Some] R0.
  assert (Slopes : forall Delta, is_disagreement_rate C (outer (marginal_of D)) Delta ->
    forall x, below_bounds C r0 x <->
              forall t, 0 < t /\ (forall r, r0 < r -> Delta r <= t * r) -> x <= t).
  { intros Delta Rate x. split.
    - intros H t [Ht Slope]. apply H; [easy |]. intros h r Hh Hr.
      eapply Rle_trans; [apply (Rate r); [lra | now exists h] | auto].
    - intros H t Ht Bounds. apply H. split; [easy |]. intros r Hr. apply (Rate r); [lra |].
      intros mass (h & Hh & ->). now apply Bounds. }
  split.
  - intros (Delta & Rate & Below & Greatest). split; [now apply (Slopes Delta) |].
    intros x Hx. now apply Greatest, (Slopes Delta).
  - intros [Below Greatest]. set (Delta r := supremum (fun h => dispute_rate D (ball C D h r)) C).
    assert (Rate : is_disagreement_rate C (outer (marginal_of D)) Delta).
    { intros r _. apply (supremum_is_lub _ C h0 1 Some). intros. apply dispute_range. }
    exists Delta. split; [easy |]. split; [now apply (Slopes Delta) |].
    intros x Hx. now apply Greatest, (Slopes Delta).
Qed.

Lemma coefficient_exists C r0 :
  (exists h, C h) -> 0 < r0 -> exists theta, is_coefficient_of C D r0 theta.
Proof.
  intros Some R0. set (admitted b := 0 < b /\ bounds_rates C D r0 b).
  exists (infimum (fun b => b) admitted). apply coefficient_iff; try easy. split.
  - intros b Hb Bounds. apply (infimum_below (fun b => b) admitted 0); [| easy]. intros x []. lra.
  - intros x Hx. apply infimum_greatest; [| intros b []; auto].
    exists (/ r0). split; [now apply Rinv_0_lt_compat | now apply inverse_bounds_rates].
Qed.

(** The infimum of the bounds is itself a bound, and is at most 1/r0. *)
Lemma coefficient_is_bound C r0 theta :
  (exists h, C h) -> 0 < r0 -> is_coefficient_of C D r0 theta ->
  bounds_rates C D r0 theta /\ 0 <= theta /\ theta * r0 <= 1.
Proof.
  intros Some R0 [Below Greatest]%coefficient_iff; try easy. repeat split.
  - intros h r Hh Hr. assert (I : 0 < / r) by (apply Rinv_0_lt_compat; lra).
    apply Rmult_le_reg_r with (/ r); [easy |]. rewrite Rmult_assoc, Rinv_r, Rmult_1_r by lra.
    apply Greatest. intros bound _ B. specialize (B h r Hh Hr).
    apply (Rmult_le_compat_r (/ r)) in B; [| lra]. rewrite Rmult_assoc, Rinv_r in B; lra.
  - apply Greatest. intros b. lra.
  - pose proof (Below _ (Rinv_0_lt_compat _ R0) (inverse_bounds_rates C r0 R0)).
    pose proof (Rinv_l r0). nra.
Qed.

(** A bound on the rates that one ball attains is the coefficient. *)
Lemma coefficient_attained C r0 theta h r :
  0 < theta -> bounds_rates C D r0 theta -> C h -> 0 < r0 <= r ->
  theta * r <= dispute_rate D (ball C D h r) -> is_coefficient_of C D r0 theta.
Proof.
  intros Ht Bounds Hh Hr Attains. apply coefficient_iff; [eauto | easy |]. split; [| auto].
  intros b Hb B. apply Rnot_lt_le. intros Less. set (s := r * (theta + b) / (2 * b)).
  assert (E : b * s = r * (theta + b) / 2) by (unfold s; field; lra). clearbody s.
  assert (r < s) by (apply Rmult_lt_reg_l with b; nra).
  pose proof (ball_grows C h r s ltac:(lra)). specialize (B h s Hh ltac:(lra)). nra.
Qed.
End Rates.

Section Regions.
Context {X : Type} (C : concept_class X) (D : space (X * bool)) (HM : measurable_class C D).
Let HD : is_probability_space D. Proof. apply HM. Qed.
Let Mistakes := mistakes_measurable C D HM.
Let Difference := difference_measurable C D HM.

Lemma rho_is_Pr g h : C g -> C h -> rho D g h = Pr D (fun z => g (fst z) <> h (fst z)).
Proof.
  intros Hg Hh. apply (outer_measurable (marginal_of D)); [now apply image_space | simpl; auto].
Qed.

Lemma rho_below_ers g h : C g -> C h -> rho D g h <= er D g + er D h.
Proof. intros Hg Hh. rewrite rho_is_Pr by easy. now apply (difference_below_errors C). Qed.

Lemma er_below_rho g h : C g -> C h -> er D g <= rho D g h + er D h.
Proof. intros Hg Hh. rewrite rho_is_Pr by easy. now apply (er_triangle C). Qed.

Hypothesis Separable : separable C.
Variable V : concept_class X.
Hypothesis Cut : finitely_cut C V.
Let Inside : forall h, V h -> C h. Proof. apply Cut. Qed.

(** Whatever two concepts of V dispute, two from the countable subclass dispute too. *)
Lemma dispute_measurable : measurable D (fun z => disputed_by V (fst z)).
Proof.
  destruct Separable as (c & Members & Dense), Cut as (_ & points & Decides).
  assert (Twin : forall h x, V h -> exists k, V (c k) /\ c k x = h x).
  { intros h x Hh. destruct (Dense h) as [k Limit]; [auto |].
    destruct (converges_on_list _ h (x :: points) Limit) as [N Agrees]. exists (k N).
    split; [apply (Decides h) | apply Agrees]; auto using in_eq, in_cons. }
  apply (measurable_ext D HD (fun z => exists i j, (V (c i) /\ V (c j)) /\ c i (fst z) <> c j
    (fst z))).
  - apply measurable_exists; [easy |]. intros i. apply measurable_exists; [easy |]. intros j.
    apply measurable_and; auto using measurable_const.
  - intros [x y]. simpl. split; [intros (i & j & [] & N); now exists (c i), (c j) |].
    intros (f & g & Hf & Hg & N). destruct (Twin f x Hf) as (i & Hi & Ei).
    destruct (Twin g x Hg) as (j & Hj & Ej). exists i, j. now rewrite Ei, Ej.
Qed.

Let Disputed := dispute_measurable.

Lemma dispute_is_Pr : dispute_rate D V = Pr D (fun z => disputed_by V (fst z)).
Proof. apply (outer_measurable (marginal_of D)); [now apply image_space | exact Disputed]. Qed.

Hypothesis Positive : 0 < dispute_rate D V.

Lemma region_class : measurable_class C (within_dispute D V).
Proof. apply conditioned_class; [easy .. | now rewrite <- dispute_is_Pr]. Qed.

Let wrong_inside h (z : X * bool) := disputed_by V (fst z) /\ h (fst z) <> snd z.

Let er_inside h : dispute_rate D V * er (within_dispute D V) h = Pr D (wrong_inside h).
Proof. unfold er, wrong_inside. simpl. rewrite <- dispute_is_Pr. field. lra. Qed.

(** Two concepts of V agree outside DIS(V), so their errors differ only inside it. *)
Lemma excess_inside h g : V h -> V g ->
  er D h - er D g = dispute_rate D V * (er (within_dispute D V) h - er (within_dispute D V) g).
Proof.
  intros Hh Hg. rewrite Rmult_minus_distr_l, !er_inside.
  assert (Split : forall f, V f -> er D f
    = Pr D (wrong_inside f) + Pr D (fun z => h (fst z) <> snd z /\ ~ disputed_by V (fst z))).
  { intros f Hf. unfold er. rewrite (Pr_split D HD _ _ (Mistakes f (Inside f Hf)) Disputed).
    f_equal; apply Pr_ext; auto with measurable; intros z; [unfold wrong_inside; tauto |].
    enough (~ disputed_by V (fst z) -> f (fst z) = h (fst z))
      by (split; intros []; split; intuition congruence).
    intros Agreed. apply NNPP. intros N. apply Agreed. now exists f, h. }
  rewrite (Split h), (Split g) by easy. lra.
Qed.

Lemma er_inside_below h : C h -> dispute_rate D V * er (within_dispute D V) h <= er D h.
Proof.
  intros Hh. rewrite er_inside. unfold wrong_inside. apply Pr_mono; auto with measurable. tauto.
Qed.
End Regions.
