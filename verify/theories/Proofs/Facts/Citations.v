(* The union bound and Bernstein's inequality, as a claim may cite them. *)

From Coq Require Import List Reals Lra.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Inequalities.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Probability.Tails.
Import ListNotations.
Local Open Scope R_scope.

Theorem facts_union_bound_proof : facts_union_bound.
Proof. intros A D events. apply (union_bound D (fun event => event)). Qed.

(* A sure event, listed twice. *)
Theorem facts_union_bound_control_refuted : ~ facts_union_bound_control.
Proof.
  intros H. specialize (H unit (ret tt) [fun _ => True; fun _ => True] (ret_distribution tt)).
  cbn [sum] in H. unfold prob in H. rewrite !expect_ret, !indicator_true in H; auto; [lra |].
  exists (fun _ => True). simpl. auto.
Qed.

Lemma least_excess {A} (D : distribution A) (f : A -> R) t :
  exists gap, 0 < gap /\ forall a, possible D a -> f a > t -> f a >= t + gap.
Proof.
  induction D as [| [chance b] D (gap & Hgap & IH)].
  - exists 1. split; [lra | intros a (c & [] & _)].
  - assert (exists g, 0 < g <= gap /\ (f b > t -> f b >= t + g)) as (g & Hg & Hb).
    { destruct (Rlt_dec t (f b)), (Rle_dec (f b - t) gap);
        [exists (f b - t) | exists gap ..]; lra. }
    exists g. split; [lra |]. intros a (c & [E | Hin] & Hc) Ha; [now inversion E; subst; auto |].
    enough (f a >= t + gap) by lra. apply IH; auto. now exists c.
Qed.

(* A sum that exceeds t does so by some least gap, which pays for a slightly larger variance. *)
Theorem probability_bernstein_cited_proof : probability_bernstein_cited.
Proof.
  intros X n b v L t HX Hv Hb Hv0 HL Ht. set (D := independent _).
  assert (HD : is_distribution D).
  { apply independent_distribution. intros ? (i & <- & Hi%in_seq)%in_map_iff. apply HX, Hi. }
  destruct HL as [HL | <-]; [| rewrite Ropp_0, exp_0; now apply prob_range].
  destruct (least_excess D
              (fun xs => sum (fun x => x) xs - sum (fun i => mean_of (X i)) (seq 0 n)) t)
    as (gap & Hgap & Hleast).
  set (more := gap * gap / (2 * L)). assert (0 < more) by (apply Rdiv_lt_0_compat; nra).
  eapply Rle_trans, (probability_bernstein_proof X n b (v + more) L); [| split; [exact HX | lra]].
  apply prob_mono; auto. intros xs Hp Hx. specialize (Hleast xs Hp Hx).
  enough (sqrt (2 * (v + more) * L) <= sqrt (2 * v * L) + gap) by lra.
  pose proof (sqrt_pos (2 * v * L)). assert (E := sqrt_sqrt (2 * v * L) ltac:(nra)).
  rewrite <- (sqrt_square (sqrt (2 * v * L) + gap)) by lra. apply sqrt_le_1_alt.
  assert (2 * more * L = gap * gap) by (unfold more; field; lra). nra.
Qed.
