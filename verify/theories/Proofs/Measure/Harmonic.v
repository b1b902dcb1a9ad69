(* A probability space with infinitely many atoms: mass 1/2^n at the point 1/n. *)

From Coq Require Import Classical_Prop List Reals Lra Lia Arith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Measure Spec.Classes.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Measure.Infimum Proofs.Measure.Spaces Proofs.Measure.Upper.
Import ListNotations.
Local Open Scope R_scope.

(* The mass of A among the first N points. *)
Definition head (A : R -> Prop) (N : nat) : R :=
  sum (fun n => / 2 ^ n * indicator (A (/ INR n))) (seq 1 N).

Lemma head_S A N : head A (S N) = head A N + / 2 ^ N / 2 * indicator (A (/ INR (S N))).
Proof.
  unfold head. rewrite seq_S, sum_app. cbn [sum Nat.add pow]. pose proof (pow_lt 2 N Rlt_0_2).
  set (i := indicator _). field. lra.
Qed.

Lemma tail_S N : 0 < / 2 ^ N /\ / 2 ^ S N = / 2 ^ N / 2.
Proof.
  pose proof (pow_lt 2 N Rlt_0_2). split; [now apply Rinv_0_lt_compat | simpl; field; lra].
Qed.

Lemma tail_small margin : 0 < margin -> exists N, / 2 ^ N <= margin.
Proof.
  intros Hm. destruct (pow_lt_1_zero (/ 2) ltac:(rewrite Rabs_right; lra) margin Hm) as [N HN].
  exists N. specialize (HN N (le_n N)). rewrite pow_inv in HN. apply Rabs_def2 in HN. lra.
Qed.

Lemma head_later A N M : (N <= M)%nat -> head A N <= head A M <= head A N + / 2 ^ N - / 2 ^ M.
Proof.
  induction 1 as [| M _ IH]; [lra |]. rewrite head_S. destruct (tail_S M) as [? ->].
  indicators; lra.
Qed.

Lemma head_bounded A N M : head A M <= head A N + / 2 ^ N.
Proof.
  destruct (tail_S N), (tail_S M), (Nat.le_ge_cases N M) as [L | L]; apply (head_later A) in L; lra.
Qed.

Lemma harmonic_between A N : head A N <= Pr harmonic A <= head A N + / 2 ^ N.
Proof.
  split; [apply (supremum_above (head A)) with (head A 0 + / 2 ^ 0) |
    apply (supremum_least (head A))];
    eauto using head_bounded.
Qed.

Lemma head_none (A : R -> Prop) N : (forall n, (1 <= n <= N)%nat -> ~ A (/ INR n)) -> head A N = 0.
Proof.
  intros H. apply sum_zero. intros n Hn%in_seq. rewrite indicator_false; [lra | apply H; lia].
Qed.

(* A set with no point below 1/N has only its head. *)
Lemma harmonic_head (A : R -> Prop) N :
  (forall x, 0 < x -> x * INR N < 1 -> ~ A x) -> Pr harmonic A = head A N.
Proof.
  intros H. apply Rle_antisym; [| apply harmonic_between].
  apply (supremum_least (head A)); [eauto |]. intros M _.
  destruct (Nat.le_ge_cases N M) as [L | L]; [| now apply head_later].
  induction L as [| M L IH]; [lra |]. rewrite head_S, indicator_false; [lra |].
  apply le_INR in L. rewrite S_INR. pose proof (pos_INR M).
  apply H; [apply Rinv_0_lt_compat; lra |].
  apply Rmult_lt_reg_l with (INR M + 1); [lra |]. rewrite <- Rmult_assoc, Rinv_r; lra.
Qed.

Theorem harmonic_space : is_probability_space harmonic.
Proof.
  assert (Close : forall a b, (forall N, a <= b + 2 * / 2 ^ N) -> a <= b).
  { intros a b H. apply le_by_margins. intros margin Hm.
    destruct (tail_small (margin / 2)) as [N HN]; [lra |]. specialize (H N). lra. }
  assert (Additive : forall A B C : R -> Prop, (forall x, C x <-> A x \/ B x) ->
            (forall x, A x -> ~ B x) -> Pr harmonic C = Pr harmonic A + Pr harmonic B).
  { intros A B C E Apart. assert (Heads : forall N, head C N = head A N + head B N).
    { intros N. unfold head. rewrite <- sum_plus. apply sum_ext. intros n _.
      specialize (E (/ INR n)). specialize (Apart (/ INR n)). by_cases. }
    apply Rle_antisym; apply Close; intros N; specialize (Heads N);
      pose proof (harmonic_between A N);
      pose proof (harmonic_between B N); pose proof (harmonic_between C N); lra. }
  apply space_by_continuity; try easy; auto.
  - intros A B E _. split; [easy |]. rewrite (Additive B (fun _ => False) A) by firstorder.
    rewrite (harmonic_head (fun _ => False) 0) by easy. apply Rplus_0_r.
  - intros A _. apply (harmonic_between A 0).
  - assert (Heads : forall N, head (fun _ => True) N = 1 - / 2 ^ N).
    { induction N as [| N IH]; [unfold head; simpl; lra |].
      rewrite head_S, indicator_true, (proj2 (tail_S N)) by easy. lra. }
    apply Rle_antisym; apply Close; intros N; specialize (Heads N);
      pose proof (harmonic_between (fun _ => True) N); destruct (tail_S N); lra.
  - intros B margin _ Vanish [K HK]%tail_small.
    destruct (vanishing_on_list B (map (fun n => / INR n) (seq 1 K)) Vanish) as [N HN].
    exists N. intros n Hn. pose proof (harmonic_between (B n) K) as H.
    rewrite head_none in H; [lra |].
    intros k Hk. apply HN; [easy |]. apply (in_map (fun n => / INR n)), in_seq. lia.
Qed.

(* The first point of A weighs as much as all later ones. *)
Lemma harmonic_first_point (A : R -> Prop) r :
  0 < r -> (forall x, A x -> Pr harmonic (eq x) <= r) -> Pr harmonic A <= 2 * r.
Proof.
  intros Hr Light. destruct (tail_small r Hr) as [K HK].
  enough (H : forall N, head A N = 0 \/ Pr harmonic A <= 2 * r)
    by (pose proof (harmonic_between A K); destruct (H K); lra).
  induction N as [| N [IH | Done]]; [now left | | now right].
  destruct (classic (A (/ INR (S N)))) as [Point%Light | No].
  - right. pose proof (proj1 (harmonic_between (eq (/ INR (S N))) (S N))) as Mass.
    rewrite head_S, indicator_true in Mass by easy. pose proof (harmonic_between A N).
    pose proof (proj1 (head_later (eq (/ INR (S N))) 0 N ltac:(lia))) as Pos.
    change (head _ 0) with 0 in Pos. lra.
  - left. rewrite head_S, indicator_false by easy. lra.
Qed.

Lemma harmonic_class (C : concept_class R) oracle :
  measurable_class C (labelled_by oracle harmonic).
Proof. split; [apply image_space, harmonic_space | easy]. Qed.
