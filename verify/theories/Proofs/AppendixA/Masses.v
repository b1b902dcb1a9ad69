(* The masses of the rare and of the heavy points of Appendix A. *)

From Coq Require Import List Reals Lra Lia ZArith Psatz.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.AppendixA Proofs.Sums.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Probability.Draws.
From Labelproof Require Import Proofs.AppendixA.Marginal.
Import ListNotations.
Local Open Scope R_scope.

Lemma marginal_at epsilon N x : (1 <= x <= Z.of_nat N)%Z ->
  prob (appendix_marginal epsilon N) (fun z => z = x) = epsilon / (4 * INR N) /\
  prob (appendix_marginal epsilon N) (fun z => z = (- x)%Z) = (1 - epsilon / 4) / INR N.
Proof.
  intros Hx.
  assert (Once : forall P : nat -> Prop, (forall j, P j <-> Z.to_nat x = j) ->
                 sum (fun j => indicator (P j)) (seq 1 N) = 1).
  { intros P Only. rewrite (sum_ext _ (fun j => indicator (Z.to_nat x = j) * 1)).
    - rewrite sum_at, indicator_true; [lra | apply in_seq; lia | apply seq_NoDup].
    - intros j _. specialize (Only j). indicators; tauto || lra. }
  unfold prob. rewrite !marginal_expect. split; [| rewrite Rplus_comm];
    rewrite Once, sum_zero by (intros; try apply indicator_false; lia); lra.
Qed.

(* 1/N lies between 2 epsilon and 3 epsilon. *)
Lemma inverse_size epsilon N :
  appendix_setting epsilon N -> 2 * epsilon <= / INR N <= 3 * epsilon.
Proof.
  intros setting. destruct (size_between _ _ setting) as (_ & Two & Half), setting as [He HN].
  assert (epsilon * (1 / (2 * epsilon)) = 1 / 2) by (field; lra).
  split; apply Rmult_le_reg_r with (INR N); rewrite ?Rinv_l; nra.
Qed.

Theorem appendix_a_masses_proof : appendix_a_masses.
Proof.
  intros epsilon N setting. split; [now apply marginal_distribution |]. intros x Hx.
  destruct (marginal_at epsilon N x Hx) as [-> ->]. pose proof (inverse_size _ _ setting).
  destruct setting as [He _]. unfold Rdiv. rewrite Rinv_mult. nra.
Qed.

Theorem appendix_a_masses_instance_proof : appendix_a_masses_instance.
Proof.
  split; [unfold appendix_setting; simpl; lra |].
  etransitivity; [apply (marginal_at (1 / 10) 5 1); lia | simpl; lra].
Qed.

Theorem appendix_a_masses_control_refuted : ~ appendix_a_masses_control.
Proof.
  intros C. destruct appendix_a_masses_instance_proof as [setting Mass].
  destruct (C _ _ setting) as [_ Each]. destruct (Each 1%Z) as [_ Heavy]; [lia |].
  simpl Z.opp in Heavy. lra.
Qed.
