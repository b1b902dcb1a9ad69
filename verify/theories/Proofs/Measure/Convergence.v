(* Uniform convergence on any probability space: Lemma 2 for a separable class, and Hoeffding's
   bound for a finite one. Both come from finite pools. *)

From Coq Require Import Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Probability Spec.Confidence.
From Labelproof Require Import Spec.Measure Spec.Classes Spec.ConfidenceGeneral.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws Proofs.Probability.Tails.
From Labelproof Require Import Proofs.Probability.UniformConvergence.
From Labelproof Require Import Proofs.Measure.Infimum Proofs.Measure.Spaces Proofs.Measure.Upper.
From Labelproof Require Import Proofs.Measure.Limits Proofs.Measure.Errors Proofs.Measure.Pools.
Import ListNotations.
Local Open Scope R_scope.

(* If a concept deviates by more than r, so does one of the countable subclass. So the event is the
   growing union of those for its first n concepts. *)
Lemma from_finite_subclasses {X} (C : concept_class X) D m r delta :
  measurable_class C D -> separable C ->
  (forall hs, (forall h, In h hs -> C h) ->
     sample_chance D m (some_deviates (fun h => In h hs) D r) <= delta) ->
  sample_chance D m (some_deviates C D r) <= delta.
Proof.
  intros HM (c & Members & Dense) Finite. pose proof HM as (HD & Label & Concepts).
  set (first n := map c (seq 0 n)).
  assert (First : forall n h, In h (first n) -> C h) by now intros n h (k & <- & _)%in_map_iff.
  apply le_by_margins. intros margin Hm.
  destruct (chance_of_union D HD (fun n => snd :: map (fun h z => h (fst z)) (first n)))
    with (m := m) (A := fun n => some_deviates (fun h => In h (first n)) D r) (margin := margin)
    as [n Hn]; [| | | easy |].
  - intros n t [<- | (h & <- & Hh)%in_map_iff]; eauto.
  - intros n S S' E (h & Hh & Far). exists h. split; [easy |].
    replace (er_on S' h) with (er_on S h); [easy |]. clear Far. unfold er_on.
    f_equal; [| f_equal]; induction E as [| z z' S S' E _ IH]; simpl; try rewrite IH; try easy.
    rewrite (E snd (in_eq _ _)), (E (fun z => h (fst z))); [easy |].
    right. now apply (in_map (fun h z => h (fst z))).
  - intros n k S L (h & (j & <- & Hj%in_seq)%in_map_iff & Far). exists (c j). split; [| easy].
    apply in_map, in_seq. lia.
  - specialize (Finite _ (First n)). eapply Rle_trans; [| apply Rplus_le_compat_r, Finite].
    eapply Rle_trans; [| exact Hn]. apply sample_chance_mono; [easy |]. intros S _ (h & Hh & Far).
    destruct (Dense h Hh) as [k Limit].
    destruct (converges_on_list _ h (map fst S) Limit) as [N Agrees].
    destruct (er_converges C D HM (fun n => c (k n)) h ((Rabs (er_on S h - er D h) - r) / 2))
      as [M Near]; auto; [lra |].
    exists (1 + k (N + M))%nat, (c (k (N + M)%nat)). split; [apply in_map, in_seq; lia |].
    rewrite (er_on_ext S h) by (intros; apply Agrees; auto; lia).
    specialize (Near (N + M)%nat ltac:(lia)). revert Far Near. unfold Rabs.
    repeat destruct Rcase_abs; lra.
Qed.

Theorem separable_classes_converge : separable_convergence 1.
Proof.
  intros X C D d m delta (HM & VC & Hm & Hdelta) Separable.
  apply from_finite_subclasses; try easy. intros hs Inside.
  destruct (finite_pool C D hs HM Inside) as (H & pool & Pool & _ & Dimension & Below).
  eapply Rle_trans; [apply Below |]. rewrite prob_not by now apply iid_distribution.
  pose proof (printed_radius_converges H pool d m delta) as K. lapply K; [lra |]. split; auto.
Qed.

Lemma never_beyond_one {X} (C : concept_class X) D S r :
  measurable_class C D -> 1 <= r -> ~ some_deviates C D r S.
Proof.
  intros HM Hr (h & Hh & Far). pose proof (er_range C D HM h Hh). pose proof (er_on_range S h).
  revert Far. apply Rle_not_gt, Rabs_le. lra.
Qed.

Lemma hoeffding_on_pool H pool m r : is_distribution pool -> (1 <= m)%nat -> 0 <= r ->
  prob (iid pool m) (fun S => ~ all_within H pool r S)
  <= INR (length H) * (2 * exp (- (2 * INR m * (r * r)))).
Proof.
  intros Pool Hm Hr. pose proof (iid_distribution pool m Pool) as Samples.
  assert (M : 0 < INR m) by (apply lt_0_INR; lia).
  set (beyond s h S := 4 * (r * r) <= s * (sample_error S h - true_error pool h)).
  assert (Side : forall s h, s * s = 16 * (r * r) ->
            prob (iid pool m) (beyond s h) <= exp (- (2 * INR m * (r * r)))).
  { intros s h Es. eapply (chernoff _ _ (fun S => s * sum (mistake h) S)); [easy | |].
    - apply moment_iid, (moment_bounded pool (mistake h) 0 1); try easy.
      intros z _. destruct (mistake_cases h z); lra.
    - intros S [Size _]%possible_iid Far; [| easy].
      replace (sum (mistake h) S) with (INR m * sample_error S h)
        by (unfold sample_error; rewrite Size; field; lra).
      apply (Rmult_le_compat_l (INR m)) in Far; [| lra]. rewrite Es. unfold true_error in Far. lra.
      }
  rewrite <- sum_const. eapply Rle_trans; [| eapply Rle_trans;
    [apply (union_bound (iid pool m) (fun h S => beyond (4 * r) h S \/ beyond (- 4 * r) h S) H) |]].
  - apply prob_mono; [easy |]. intros S _ Bad. apply NNPP. intros None. apply Bad. intros h Hh.
    apply Rnot_lt_le. intros Far. apply None. exists h. split; [easy |]. unfold beyond.
    revert Far. unfold Rabs. destruct Rcase_abs; [right | left]; nra.
  - easy.
  - apply sum_le. intros h _. eapply Rle_trans; [now apply prob_or_le |].
    pose proof (Side (4 * r) h ltac:(ring)). pose proof (Side (- 4 * r) h ltac:(ring)). lra.
Qed.

Theorem finite_classes_converge {X} (hs : list (X -> bool)) D m r :
  measurable_class (fun h => In h hs) D -> (1 <= m)%nat -> 0 <= r ->
  sample_chance D m (some_deviates (fun h => In h hs) D r)
  <= INR (length hs) * (2 * exp (- (2 * INR m * (r * r)))).
Proof.
  intros HM Hm Hr. destruct (finite_pool _ D hs HM) as (H & pool & Pool & <- & _ & Below); [easy |].
  eapply Rle_trans; [apply Below | now apply hoeffding_on_pool].
Qed.

Lemma class_of_dimension H d : vc_at_most H d -> dimension_at_most (class_of H) d.
Proof.
  intros VC points Distinct Size Shatters. apply (VC points Distinct Size). intros wanted.
  destruct (Shatters wanted) as (f & (h & <- & Hh)%in_map_iff & E). eauto.
Qed.

Lemma class_of_separable H : H <> [] -> separable (class_of H).
Proof. intros N. apply list_separable. now destruct H. Qed.

(* The general statement holds no less than the one on finite pools, at any scale. *)
Lemma convergence_on_pools scale : separable_convergence scale -> uniform_convergence scale.
Proof.
  intros General H D d m delta (HD & VC & Hm & Hdelta). pose proof (iid_distribution D m HD).
  destruct (classic (H = [])) as [-> | Some]; [rewrite prob_certain by easy; lra |].
  set (r := scale * _). enough (K : prob (iid D m) (fun S => ~ all_within H D r S) <= delta)
    by (rewrite prob_not in K by easy; lra).
  eapply Rle_trans; [| apply (General nat (class_of H) (discrete D) d m delta)].
  - apply expect_below_upper_iid; auto using discrete_space. intros S _.
    split; [apply indicator_mono | apply indicator_at_most_one]. intros Bad. apply NNPP.
    intros None.
    apply Bad. intros h Hh. apply Rnot_gt_le. intros Far. apply None. exists (label h).
    split; [now apply in_map | now rewrite er_on_rows, er_of_rows].
  - split; [now apply discrete_class | auto using class_of_dimension].
  - now apply class_of_separable.
Qed.
