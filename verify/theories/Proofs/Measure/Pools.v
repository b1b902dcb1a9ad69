(* Finitely many concepts cut any probability space into finitely many atoms, which are a finite
   pool. So a bound on sampling error for finite pools holds for those concepts too. *)

From Coq Require Import Classical_Prop List Reals Lra Lia Arith.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Probability Spec.Confidence.
From Labelproof Require Import Spec.Measure Spec.Classes Spec.ConfidenceGeneral.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Measure.Spaces Proofs.Measure.Upper Proofs.Measure.Errors.
Import ListNotations.
Local Open Scope R_scope.

(** * The distribution of a measurable function with finitely many values *)

Section Law.
Context {W A : Type} (D : space W) (HD : is_probability_space D) (code : W -> A) (values : list A).
Hypothesis (Distinct : NoDup values) (Listed : forall w, In (code w) values).
Hypothesis Measurable : forall Q, measurable D (fun w => Q (code w)).

Definition law : distribution A := map (fun a => (Pr D (fun w => code w = a), a)) values.

Let steps (g : A -> R) := map (fun a => (g a, fun w => code w = a)) values.

Let steps_value g w : step_value (steps g) w = g (code w).
Proof.
  unfold step_value, steps. rewrite sum_map. simpl.
  destruct (in_split _ _ (Listed w)) as (before & after & E). pose proof Distinct as Once.
  rewrite E in *. apply NoDup_remove_2 in Once. rewrite in_app_iff in Once. rewrite sum_app. simpl.
  rewrite indicator_true, !sum_zero; [lra | | | easy]; intros a Ha;
    (rewrite indicator_false; [lra | intros <-; tauto]).
Qed.

Let steps_integral g : step_integral D (steps g) = expect law g.
Proof.
  unfold step_integral, expect, steps, law. rewrite !sum_map. apply sum_ext. simpl. intros. ring.
Qed.

Let steps_measurable g : measurable_steps D (steps g).
Proof. apply Forall_map, Forall_forall. intros a _. apply (Measurable (fun b => b = a)). Qed.

Lemma prob_law Q : prob law Q = Pr D (fun w => Q (code w)).
Proof.
  unfold prob. rewrite <- steps_integral.
  replace (Pr D _) with (step_integral D [(1, fun w => Q (code w))])
    by (unfold step_integral; simpl; lra).
  assert (measurable_steps D [(1, fun w => Q (code w))]) by (repeat constructor; apply Measurable).
  apply Rle_antisym; apply steps_le; auto; intros w; rewrite steps_value; by_cases.
Qed.

Lemma law_distribution : is_distribution law.
Proof.
  split.
  - intros e (a & <- & _)%in_map_iff. apply Pr_nonneg, (Measurable (fun b => b = a)). easy.
  - rewrite <- expect_one, <- (Pr_all D HD (fun _ => True)), <- (prob_law (fun _ => True)) by easy.
    apply expect_ext. intros. rewrite indicator_true, (prob_law (fun _ => True)), Pr_all; easy.
Qed.

Lemma chance_below_law m : forall (P : list W -> Prop) (Q : list A -> Prop),
  (forall S, P S -> Q (map code S)) -> sample_chance D m P <= prob (iid law m) Q.
Proof.
  induction m as [| m IH]; intros P Q H; unfold prob.
  - rewrite expect_iid_0. apply indicator_mono, H.
  - rewrite expect_iid_S, <- steps_integral. apply upper_below_steps; [easy |]. split.
    + apply Forall_map, Forall_forall. intros a _. split; [| apply (Measurable (fun b => b = a))].
      apply prob_range, iid_distribution, law_distribution.
    + intros w. rewrite steps_value.
      apply (IH (fun S => P (w :: S)) (fun S => Q (code w :: S))). intros S. apply H.
Qed.
End Law.

(** * Atoms *)

Lemma representatives {X} (hs : list (X -> bool)) : forall A : X -> Prop,
  exists xs, forall x, A x -> exists x', In x' xs /\ A x' /\ alike hs x' x.
Proof.
  induction hs as [| h hs IH]; intros A.
  - destruct (classic (exists x, A x)) as [[x' H] | None]; [exists [x'] | exists []; firstorder].
    intros x _. exists x'. split; [now left | easy].
  - destruct (IH (fun x => A x /\ h x = true)) as [yes Yes].
    destruct (IH (fun x => A x /\ h x = false)) as [no No]. exists (yes ++ no). intros x Hx.
    destruct (h x) eqn:E;
      [destruct (Yes x) as (x' & ? & [] & ?) | destruct (No x) as (x' & ? & [] & ?)];
      auto; exists x'; repeat split; auto using in_or_app;
        (intros t [<- | Ht]; [congruence | auto]).
Qed.

(* Only atoms that hold a point are numbered, so that the rows shatter no more than the class. *)
Lemma atoms {X} (hs : list (X -> bool)) : exists (xs : list X) (index : X -> nat),
  (forall x, (index x < length xs)%nat /\ forall h, In h hs -> label (map h xs) (index x) = h x)
  /\ forall x x', alike hs x x' -> index x = index x'.
Proof.
  destruct (representatives hs (fun _ => True)) as [xs H].
  exists xs, (fun x => fold_right (fun x' later => if decide (alike hs x' x) then 0 else S later)
                                  0 xs)%nat. split.
  - intros x. destruct (H x I) as (x' & Hx & _ & E). clear H.
    induction xs as [| y xs IH]; [easy |]. simpl. destruct decide as [Same | Other].
    + split; [lia | apply Same].
    + destruct Hx as [-> | [L Labels]%IH]; [easy | split; [lia | apply Labels]].
  - intros x x' E. clear H. induction xs as [| y xs IH]; [easy |]. simpl. rewrite IH.
    destruct decide as [A | A], decide as [B | B]; try easy; [destruct B | destruct A]; intros t Ht.
    + now rewrite A, E.
    + now rewrite B, E.
Qed.

Lemma rows_shatter_no_more {X} (C : concept_class X) hs (xs : list X) d :
  inhabited X -> (forall h, In h hs -> C h) -> dimension_at_most C d ->
  vc_at_most (map (fun h => map h xs) hs) d.
Proof.
  intros [x0] Inside VC js Distinct Size Shatters. set (point j := nth j xs x0).
  assert (Listed : forall j, In j js -> (j < length xs)%nat).
  { intros j Hj. destruct (Shatters (fun _ => true)) as (r & (h & <- & _)%in_map_iff & E).
    apply Nat.nle_gt. intros L. specialize (E j Hj). unfold label in E.
    now rewrite nth_overflow in E by now rewrite map_length. }
  assert (Any : forall wanted, exists h, C h /\ forall j, In j js -> h (point j) = wanted j).
  { intros wanted. destruct (Shatters wanted) as (r & (h & <- & Hh)%in_map_iff & E).
    exists h. split; [auto |]. intros j Hj. rewrite <- E by easy. unfold label, point.
    rewrite (nth_indep _ false (h x0)), map_nth; [easy | rewrite map_length; auto]. }
  apply (VC (map point js)); [| now rewrite map_length |].
  - clear Size Shatters Listed. induction Distinct as [| j js New _ IH]; constructor.
    + intros (k & Same & Hk)%in_map_iff. destruct (Any (Nat.eqb j)) as (h & _ & E).
      pose proof (E j (in_eq _ _)) as Ej. rewrite <- Same, E, Nat.eqb_refl in Ej by now right.
      apply Nat.eqb_eq in Ej. now subst.
    + apply IH. intros wanted. destruct (Any wanted) as (h & Hh & E). eauto using in_cons.
  - intros wanted. destruct (Any (fun j => wanted (point j))) as (h & Hh & E). exists h.
    split; [easy |]. intros x (j & <- & Hj)%in_map_iff. auto.
Qed.

Theorem finite_pool {X} (C : concept_class X) D hs :
  measurable_class C D -> (forall h, In h hs -> C h) ->
  exists H pool, is_distribution pool /\ length H = length hs
  /\ (forall d, dimension_at_most C d -> vc_at_most H d)
  /\ forall m r, sample_chance D m (some_deviates (fun h => In h hs) D r)
                 <= prob (iid pool m) (fun S => ~ all_within H pool r S).
Proof.
  intros (HD & Label & Concepts) Inside. destruct (atoms hs) as (xs & index & Index & Same).
  set (code (z : X * bool) := (index (fst z), snd z)).
  set (values := nodup (fun a b => decide (a = b)) (list_prod (seq 0 (length xs)) [true; false])).
  assert (Distinct : NoDup values) by apply NoDup_nodup.
  assert (Listed : forall z, In (code z) values).
  { intros [x y]. apply nodup_In, in_prod; [apply in_seq; split; [lia | apply Index] |].
    destruct y; simpl; auto. }
  assert (Measurable : forall Q, measurable D (fun z => Q (code z))).
  { intros Q. apply (measurable_determined D HD (snd :: map (fun h z => h (fst z)) hs)).
    - intros t [<- | (h & <- & Hh)%in_map_iff]; auto.
    - intros z z' E. unfold code. rewrite (E snd (in_eq _ _)), (Same (fst z) (fst z')); [easy |].
      intros h Hh. apply (E (fun z => h (fst z))). right. now apply (in_map (fun h z => h (fst z))).
      }
  exists (map (fun h => map h xs) hs), (law D code values).
  split; [now apply law_distribution |]. split; [apply map_length |]. split.
  - intros d. apply rows_shatter_no_more; [| easy]. now destruct (space_inhabited D HD) as [[x _]].
  - intros m r. apply chance_below_law; try easy. intros S (h & Hh & Far) Within.
    specialize (Within _ (in_map (fun h => map h xs) _ _ Hh)).
    rewrite <- er_on_rows, <- er_of_rows in Within. apply (Rgt_not_le _ _ Far).
    eapply Rle_trans; [right | exact Within]. do 2 f_equal.
    + unfold er_on. rewrite sum_map, map_length. f_equal. apply sum_ext. intros z _. simpl.
      now rewrite (proj2 (Index _)).
    + unfold er. cbn [discrete Pr]. rewrite prob_law by easy. symmetry.
      apply Pr_ext; [easy | apply (Measurable (fun e => label _ (fst e) <> snd e)) |].
      intros z. simpl. now rewrite (proj2 (Index _)).
Qed.
