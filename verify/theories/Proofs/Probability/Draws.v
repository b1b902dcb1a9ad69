(* The chance of one outcome, and the chance that every draw of a sample has a property. *)

From Coq Require Import List Reals Lra Classical.
From Labelproof Require Import Spec.Basics Spec.Probability Proofs.Sums Proofs.Probability.Laws.
Import ListNotations.
Local Open Scope R_scope.

Lemma sum_at {A} (f : A -> R) b l :
  NoDup l -> sum (fun a => indicator (b = a) * f a) l = indicator (In b l) * f b.
Proof.
  induction 1 as [| a l New _ IH]; simpl; [| rewrite IH]; indicators; subst;
    try lra; exfalso; intuition congruence.
Qed.

Lemma expect_by_outcome {A} (D : distribution A) f l :
  is_distribution D -> NoDup l -> (forall a, possible D a -> In a l) ->
  expect D f = sum (fun a => prob D (fun b => b = a) * f a) l.
Proof.
  intros HD ND All. unfold prob. erewrite sum_ext by (intros; symmetry; apply expect_scale_r).
  rewrite <- (expect_sum D (fun a b => indicator (b = a) * f a)). apply expect_eq; [easy |].
  intros b Hb. rewrite sum_at, indicator_true by auto. lra.
Qed.

Lemma possible_iff_prob {A} (D : distribution A) a :
  is_distribution D -> possible D a <-> 0 < prob D (fun b => b = a).
Proof.
  intros HD. split.
  - intros (p & Listed & Pos). eapply Rlt_le_trans; [| apply sum_term_le; [| exact Listed]].
    + simpl. rewrite indicator_true by easy. lra.
    + intros e He. apply Rmult_le_pos; [now apply HD | apply indicator_range].
  - intros Pos. apply NNPP. intros No. rewrite prob_never in Pos; [lra | easy |].
    now intros b Hb ->.
Qed.

Lemma prob_iid_all {A} (D : distribution A) (P : A -> Prop) m :
  prob (iid D m) (Forall P) = prob D P ^ m.
Proof.
  induction m as [| m IH]; [unfold prob; rewrite expect_iid_0; now apply indicator_true |].
  cbn [pow]. rewrite <- IH. unfold prob. rewrite expect_iid_S, <- expect_scale_r.
  apply expect_ext. intros a. rewrite <- expect_scale. apply expect_ext. intros rest.
  pose proof (Forall_cons_iff P a rest). indicators; tauto || lra.
Qed.
