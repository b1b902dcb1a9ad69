(* Errors of concepts on a probability space and on samples, and their limits. *)

From Coq Require Import Classical_Prop List Reals Lra Lia Wf_nat.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.Measure.
From Labelproof Require Import Spec.Classes.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Measure.Infimum Proofs.Measure.Spaces Proofs.Measure.Upper.
Import ListNotations.
Local Open Scope R_scope.

Section Samples.
Context {X : Type}.
Implicit Types (S : list (X * bool)) (h g : X -> bool).

Lemma mistakes_counted S h :
  exists k, (k <= length S)%nat /\ sum (fun z => indicator (h (fst z) <> snd z)) S = INR k.
Proof.
  induction S as [| z S (k & Hk & E)]; [now exists 0%nat |]. cbn [sum length]. rewrite E.
  indicators; [exists (1 + k)%nat; rewrite plus_INR | exists k]; split; simpl; lia || lra.
Qed.

Lemma inverse_count_nonneg n : 0 <= / INR n.
Proof.
  destruct n; [simpl; rewrite Rinv_0; lra |]. left. apply Rinv_0_lt_compat, lt_0_INR. lia.
Qed.

Lemma er_on_range S h : 0 <= er_on S h <= 1.
Proof.
  unfold er_on. destruct (mistakes_counted S h) as (k & Hk%le_INR & ->). pose proof (pos_INR k).
  pose proof (inverse_count_nonneg (length S)). unfold Rdiv.
  destruct (Req_dec (INR (length S)) 0) as [E | N%Rinv_r]; split; nra.
Qed.

Lemma er_on_ext S h g : (forall x, In x (map fst S) -> g x = h x) -> er_on S g = er_on S h.
Proof.
  intros E. unfold er_on. f_equal. apply sum_ext. intros z Hz. rewrite E; auto using in_map.
Qed.

(* Mistakes are whole numbers, so in any class some concept makes the fewest. *)
Lemma fewest_mistakes S (V : concept_class X) :
  (exists h, V h) -> exists h, V h /\ forall g, V g -> er_on S h <= er_on S g.
Proof.
  intros [h Hh]. destruct (mistakes_counted S h) as (k & _ & E). revert h Hh E.
  induction k as [k IH] using lt_wf_ind. intros h Hh E.
  destruct (classic (exists g, V g /\ er_on S g < er_on S h)) as [(g & Hg & Less) | None].
  - destruct (mistakes_counted S g) as (j & _ & Eg). apply (IH j) with g; auto. apply INR_lt.
    unfold er_on in Less. rewrite E, Eg in Less. pose proof (inverse_count_nonneg (length S)).
    unfold Rdiv in Less. nra.
  - exists h. split; [easy |]. intros g Hg. apply Rnot_lt_le. eauto.
Qed.

Lemma converges_on_list (g : nat -> X -> bool) h points :
  converges_to g h -> exists N, forall n x, (N <= n)%nat -> In x points -> g n x = h x.
Proof.
  intros H. destruct (vanishing_on_list (fun n x => g n x <> h x) points) as [N HN].
  - intros x. destruct (H x) as [N HN]. exists N. auto.
  - exists N. intros. apply NNPP. auto.
Qed.

Lemma list_separable (hs : list (X -> bool)) : hs <> [] -> separable (fun h => In h hs).
Proof.
  destruct hs as [| first others]; [easy | intros _].
  exists (fun k => nth k (first :: others) first).
  split.
  - intros k. destruct (nth_in_or_default k (first :: others) first) as [| ->]; [easy | now left].
  - intros h (k & _ & <-)%(In_nth _ _ first). exists (fun _ => k). now exists 0%nat.
Qed.

Lemma separable_inhabited (C : concept_class X) : separable C -> exists h, C h.
Proof. intros (c & H & _). exists (c 0%nat). apply H. Qed.
End Samples.

Lemma er_on_rows (S : list example) h : er_on S (label h) = sample_error S h.
Proof.
  unfold er_on, sample_error. f_equal. apply sum_ext. intros z _. unfold mistake.
  destruct (Bool.eqb_spec (label h (fst z)) (snd z)); by_cases.
Qed.

Lemma er_of_rows (D : distribution example) h : er (discrete D) (label h) = true_error D h.
Proof.
  apply expect_ext. intros z. unfold mistake.
  destruct (Bool.eqb_spec (label h (fst z)) (snd z)); by_cases.
Qed.

Lemma measurable_subclass {X} (C V : concept_class X) D :
  measurable_class C D -> (forall h, V h -> C h) -> measurable_class V D.
Proof. intros (HD & Label & Concepts) I. split; auto. Qed.

Section Errors.
Context {X : Type} (C : concept_class X) (D : space (X * bool)) (HM : measurable_class C D).
Let HD : is_probability_space D. Proof. apply HM. Qed.

Lemma mistakes_measurable h : C h -> measurable D (fun z => h (fst z) <> snd z).
Proof. intros Hh. apply (measurable_differ D HD (fun z => h (fst z)) snd); now apply HM. Qed.

Lemma difference_measurable h g : C h -> C g -> measurable D (fun z => h (fst z) <> g (fst z)).
Proof.
  intros Hh Hg. apply (measurable_differ D HD (fun z => h (fst z)) (fun z => g (fst z)));
    now apply HM.
Qed.

Local Hint Resolve mistakes_measurable difference_measurable : core.

Lemma er_range h : C h -> 0 <= er D h <= 1.
Proof. intros Hh. apply Pr_range; auto. Qed.

Lemma er_triangle h g : C h -> C g -> er D h <= Pr D (fun z => h (fst z) <> g (fst z)) + er D g.
Proof.
  intros Hh Hg. apply Pr_below_sum; auto. intros [x []]; simpl; destruct (h x), (g x); auto.
Qed.

Lemma difference_below_errors h g :
  C h -> C g -> Pr D (fun z => h (fst z) <> g (fst z)) <= er D h + er D g.
Proof.
  intros Hh Hg. apply Pr_below_sum; auto. intros [x []]; simpl; destruct (h x), (g x); auto.
Qed.

Lemma difference_sym h g : C h -> C g ->
  Pr D (fun z => h (fst z) <> g (fst z)) = Pr D (fun z => g (fst z) <> h (fst z)).
Proof. intros Hh Hg. apply Pr_ext; auto. split; auto. Qed.

Lemma er_converges g h margin : (forall n, C (g n)) -> C h -> converges_to g h -> 0 < margin ->
  exists N, forall n, (N <= n)%nat -> er D h - margin <= er D (g n) <= er D h + margin.
Proof.
  intros Hg Hh Limit Hm.
  destruct (Pr_vanishing D HD (fun n z => g n (fst z) <> h (fst z)) margin) as [N HN]; auto.
  - intros z. destruct (Limit (fst z)) as [N HN]. exists N. auto.
  - exists N. intros n Small%HN. pose proof (er_triangle (g n) h (Hg n) Hh).
    pose proof (er_triangle h (g n) Hh (Hg n)) as K. rewrite difference_sym in K by easy. lra.
Qed.

Lemma noise_rate_below h : C h -> noise_rate C D <= er D h.
Proof. apply infimum_below with 0. apply er_range. Qed.

Lemma noise_rate_nonneg : (exists h, C h) -> 0 <= noise_rate C D.
Proof. intros H. apply infimum_greatest; [easy | apply er_range]. Qed.

Lemma noise_rate_zero h : C h -> er D h = 0 -> noise_rate C D = 0.
Proof. intros Hh E. rewrite <- E. apply infimum_attained; [easy |]. rewrite E. apply er_range. Qed.

Lemma conditioned_class B :
  measurable D B -> 0 < Pr D B -> measurable_class C (conditioned D B).
Proof. intros HB Pos. split; [now apply conditioned_space | apply HM]. Qed.

Lemma labelled_by_class h : C h -> measurable_class C (labelled_by h (marginal_of D)).
Proof. intros Hh. split; [now do 2 apply image_space |]. simpl. split; now apply HM. Qed.
End Errors.

Lemma oracle_is_right {X} (M : space X) h : is_probability_space M -> er (labelled_by h M) h = 0.
Proof. intros HM. apply (Pr_none M HM). simpl. auto. Qed.

(** * A finite pool is an instance *)

Definition class_of (H : list row) : concept_class nat := fun f => In f (map label H).

Lemma discrete_class {X} (C : concept_class X) D :
  is_distribution D -> measurable_class C (discrete D).
Proof. intros HD. now split; [apply discrete_space |]. Qed.
