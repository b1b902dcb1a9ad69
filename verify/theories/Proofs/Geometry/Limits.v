(* Suprema, infima and upper limits as functions, which need no axiom of choice. *)

From Coq Require Import Arith Classical ClassicalDedekindReals Lia Lra Reals ZArith.
From Labelproof Require Import Spec.Probability.
Local Open Scope R_scope.

(* Splits each minimum, maximum and absolute value of the goal, and leaves the cases to lra. *)
Ltac by_order :=
  unfold Rmax, Rmin, Rabs;
  repeat (match goal with
          | |- context [Rle_dec ?a ?b] =>
              lazymatch constr:((a, b)) with
              | context [if _ then _ else _] => fail | _ => destruct (Rle_dec a b) end
          | |- context [Rcase_abs ?a] =>
              lazymatch a with
              | context [if _ then _ else _] => fail | _ => destruct (Rcase_abs a) end
          end; try lra); try lra.

Lemma abs_le_iff a b : Rabs a <= b <-> - b <= a <= b.
Proof. by_order. Qed.

Lemma abs_mult_le a b A B : Rabs a <= A -> Rabs b <= B -> Rabs (a * b) <= A * B.
Proof. intros. rewrite Rabs_mult. apply Rmult_le_compat; auto using Rabs_pos. Qed.

Lemma le_div_iff a b c : 0 < c -> (a <= b / c <-> c * a <= b).
Proof. intros Hc. replace b with (c * (b / c)) at 2 by (field; lra). split; nra. Qed.

Lemma div_le_iff a b c : 0 < c -> (b / c <= a <-> b <= c * a).
Proof. intros Hc. replace b with (c * (b / c)) at 2 by (field; lra). split; nra. Qed.

Lemma le_of_small_excess a b K : (forall e, 0 < e <= 1 -> a <= b + K * e) -> a <= b.
Proof.
  intros H. apply Rnot_lt_le. intros Hab. pose proof (H 1).
  assert (HK : a - b <= K) by lra. set (e := (a - b) / (2 * K)).
  assert (K * e = (a - b) / 2) by (unfold e; field; lra).
  assert (He : 0 < e <= 1) by nra. specialize (H e He). lra.
Qed.

Lemma nat_above a : exists n, a < INR n.
Proof.
  exists (Z.to_nat (up a)). rewrite INR_IZR_INZ. apply (Rlt_le_trans _ (IZR (up a))).
  - apply archimed.
  - apply IZR_le. lia.
Qed.

Lemma indicator_cases (P : Prop) : P /\ indicator P = 1 \/ ~ P /\ indicator P = 0.
Proof. unfold indicator. destruct (sig_not_dec P); [left; split; [now apply NNPP|]|]; auto. Qed.

(* Replaces each indicator of the goal by 1 or 0, with the fact that decides it. *)
Ltac by_indicators :=
  repeat match goal with |- context [indicator ?P] =>
    destruct (indicator_cases P) as [[? ->]|[? ->]] end.

Lemma sup_exists (S : R -> Prop) : {m | bound S -> (exists t, S t) -> is_lub S m}.
Proof.
  destruct (sig_not_dec (bound S /\ exists t, S t)) as [H|H]; [|exists 0; tauto].
  apply NNPP in H. destruct (completeness S (proj1 H) (proj2 H)) as [m Hm]. now exists m.
Qed.

Definition sup (S : R -> Prop) : R := proj1_sig (sup_exists S).

Lemma sup_is_lub (S : R -> Prop) t b : S t -> (forall s, S s -> s <= b) -> is_lub S (sup S).
Proof. intros Ht Hb. apply (proj2_sig (sup_exists S)); [now exists b|now exists t]. Qed.

Definition inf (S : R -> Prop) : R := sup (fun b => forall t, S t -> b <= t).

Lemma inf_le (S : R -> Prop) b t : (forall s, S s -> b <= s) -> S t -> inf S <= t.
Proof. intros Hb Ht. apply (sup_is_lub _ b t); auto. intros s Hs. auto. Qed.

Lemma le_inf (S : R -> Prop) b t : S t -> (forall s, S s -> b <= s) -> b <= inf S.
Proof. intros Ht Hb. apply (sup_is_lub _ b t); auto. Qed.

Definition eventually (P : nat -> Prop) : Prop := exists N, forall n, (N <= n)%nat -> P n.

Lemma eventually_both (P Q : nat -> Prop) :
  eventually P -> eventually Q -> eventually (fun n => P n /\ Q n).
Proof. intros [N HN] [M HM]. exists (N + M)%nat. split; [apply HN|apply HM]; lia. Qed.

Definition upper_limit (u : nat -> R) : R := inf (fun m => eventually (fun n => u n <= m)).

Lemma eventually_ordered u a b :
  eventually (fun n => a <= u n) -> eventually (fun n => u n <= b) -> a <= b.
Proof.
  intros Ha Hb. destruct (eventually_both _ _ Ha Hb) as [N HN]. specialize (HN N (le_n N)). lra.
Qed.

Lemma upper_limit_between u a b :
  eventually (fun n => a <= u n) -> eventually (fun n => u n <= b) -> a <= upper_limit u <= b.
Proof.
  intros Ha Hb. split; [apply (le_inf _ a b)|apply (inf_le _ a b)]; eauto using eventually_ordered.
Qed.

Lemma upper_limit_cv u l : Un_cv u l -> upper_limit u = l.
Proof.
  intros Hu. assert (near : forall e, 0 < e -> l - e <= upper_limit u <= l + e).
  { intros e He. destruct (Hu e He) as [N HN].
    apply upper_limit_between; exists N; intros n Hn; specialize (HN n Hn);
      apply Rabs_def2 in HN; lra. }
  apply Rle_antisym; apply (le_of_small_excess _ _ 1); intros e He; specialize (near e); lra.
Qed.

Lemma upper_limit_le_plus u v w :
  (forall n, 0 <= u n <= v n + w n) -> (forall n, v n <= 1) -> (forall n, w n <= 1) ->
  upper_limit u <= upper_limit v + upper_limit w.
Proof.
  intros Hu Hv Hw. enough (upper_limit u - upper_limit w <= upper_limit v) by lra.
  apply (le_inf _ _ 1); [now exists O|]. intros a Ha.
  enough (upper_limit u - a <= upper_limit w) by lra.
  apply (le_inf _ _ 1); [now exists O|]. intros b Hb.
  enough (0 <= upper_limit u <= a + b) by lra.
  apply upper_limit_between; [exists O; intros; apply Hu|].
  destruct (eventually_both _ _ Ha Hb) as [N HN]. exists N. intros n Hn.
  specialize (HN n Hn). specialize (Hu n). lra.
Qed.

Lemma cv_const c : Un_cv (fun _ => c) c.
Proof. intros e He. exists O. intros. now rewrite R_dist_eq. Qed.

Lemma cv_ext u v l : (forall n, u n = v n) -> Un_cv v l -> Un_cv u l.
Proof. intros H Hv e He. destruct (Hv e He) as [N HN]. exists N. intros n. rewrite H. apply HN. Qed.

(* The spacing of the n-th dyadic grid. *)
Fixpoint spacing (n : nat) : R := match n with O => 1 | S k => spacing k / 2 end.

Lemma spacing_pos n : 0 < spacing n <= 1.
Proof. induction n; simpl; lra. Qed.

Lemma spacing_cv : Un_cv spacing 0.
Proof.
  apply (cv_ext _ (fun n => 1 / 2 ^ n)); [|apply cv_pow_half].
  induction n as [|n IH]; simpl; [lra|]. rewrite IH. field. apply pow_nonzero. lra.
Qed.

Lemma cv_near u v l K : (forall n, Rabs (u n - v n) <= K * spacing n) -> Un_cv v l -> Un_cv u l.
Proof.
  intros Hnear Hv e He. destruct (Hv (e / 2)) as [N HN]; [lra|].
  destruct (CV_mult _ _ _ _ (cv_const K) spacing_cv (e / 2)) as [M HM]; [lra|].
  exists (N + M)%nat. intros n Hn. specialize (Hnear n). apply abs_le_iff in Hnear.
  destruct (Rabs_def2 _ _ (HN n ltac:(lia))), (Rabs_def2 _ _ (HM n ltac:(lia))).
  apply Rabs_def1; lra.
Qed.

Lemma cv_of_small_steps u K :
  (forall n, Rabs (u (S n) - u n) <= K * spacing (S n)) -> Un_cv u (upper_limit u).
Proof.
  intros Hstep. assert (HK : 0 <= K).
  { specialize (Hstep O). apply abs_le_iff in Hstep. simpl in Hstep. lra. }
  assert (later : forall n m, (n <= m)%nat -> Rabs (u m - u n) <= K * (spacing n - spacing m)).
  { induction 1 as [|m _ IH]; [by_order|].
    specialize (Hstep m). rewrite abs_le_iff in *. simpl in *. lra. }
  apply (cv_near _ (fun _ => upper_limit u) _ K); [|apply cv_const]. intros n. apply abs_le_iff.
  enough (u n - K * spacing n <= upper_limit u <= u n + K * spacing n) by lra.
  apply upper_limit_between; exists n; intros m Hm; specialize (later n m Hm);
    apply abs_le_iff in later; pose proof (spacing_pos m); nra.
Qed.
