(* The problem on C_epsilon: its VC dimension, its errors, and its disagreement coefficient. *)

From Coq Require Import List Reals Lra Lia Psatz Arith Bool.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Probability Spec.Confidence.
From Labelproof Require Import Spec.A2 Spec.A2Theorems Spec.AppendixA Spec.RestrictedClass.
From Labelproof Require Import Proofs.Sums Proofs.Search.Rows Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Probability.Draws Proofs.Probability.UniformConvergence.
From Labelproof Require Import Proofs.A2.Regions Proofs.AppendixA.Marginal Proofs.AppendixA.Masses.
Import ListNotations.
Local Open Scope R_scope.

Lemma label_restricted N i x : (i < N)%nat ->
  label (restricted_concept N i) x = if x <? N then i <=? x else x =? N + i.
Proof.
  intros Hi. destruct (le_lt_dec (2 * N) x); [| now apply (label_row_by (2 * N))].
  etransitivity; [now apply (label_past (2 * N)) |]. compare_all; (easy || lia).
Qed.

Lemma label_heavy N i x : (i < N)%nat -> label (restricted_concept N i) (N + x) = (i =? x).
Proof. intros. rewrite label_restricted by easy. compare_all; (easy || lia). Qed.

Lemma restricted_dimension N : vc_at_most (map (restricted_concept N) (seq 0 N)) 1.
Proof.
  intros [| x [| y [|]]] ND [=] Shatters.
  assert (Differ : x <> y) by (intros ->; inversion ND; simpl in *; tauto).
  assert (Shows : forall a b, exists i, (i < N)%nat /\
    (if x <? N then i <=? x else x =? N + i) = a /\ (if y <? N then i <=? y else y =? N + i) = b).
  { intros a b. destruct (Shatters (fun z => if z =? x then a else b))
      as (? & (i & <- & Hi%in_seq)%in_map_iff & Labels).
    exists i. rewrite <- !label_restricted, !Labels by (simpl; auto; lia).
    compare_all; repeat split; (easy || lia). }
  destruct (Shows true true) as (i & _ & Both), (Shows true false) as (j & _ & First),
           (Shows false true) as (k & _ & Second).
  revert Both First Second. destruct (Nat.ltb_spec x N), (Nat.ltb_spec y N);
    rewrite ?Nat.leb_le, ?Nat.leb_gt, ?Nat.eqb_eq, ?Nat.eqb_neq; lia.
Qed.

Section Problem.
  Variables (epsilon delta : R) (N : nat) (eta : nat -> R).
  Hypothesis setting : restricted_setting epsilon delta N eta.
  Let P := restricted_problem epsilon delta N eta.
  Let D := restricted_marginal epsilon N.
  Let concept := restricted_concept N.
  Let heavy := (1 - epsilon / 4) / INR N.
  Let sizes := size_between _ _ (proj1 setting).

  Lemma masses_range : 0 < epsilon / (4 * INR N) /\ 0 < heavy <= 3 * epsilon.
  Proof.
    pose proof (inverse_size _ _ (proj1 setting)). pose proof setting as ((He & _) & _).
    unfold heavy, Rdiv. rewrite Rinv_mult. nra.
  Qed.

  Lemma expect_restricted f : expect D f =
    epsilon / (4 * INR N) * sum f (seq 0 N) + heavy * sum (fun x => f (N + x)%nat) (seq 0 N).
  Proof. unfold expect, D, restricted_marginal. now rewrite sum_app, !sum_map, <- !sum_scale. Qed.

  Lemma restricted_distribution : is_distribution D.
  Proof.
    pose proof masses_range as Masses. split.
    - intros e [(x & <- & _)%in_map_iff | (x & <- & _)%in_map_iff]%in_app_or; simpl; fold heavy;
        lra.
    - rewrite <- expect_one, expect_restricted, sum_const, seq_length. unfold heavy. field. lra.
  Qed.

  Lemma restricted_possible x : (x < 2 * N)%nat -> possible D x.
  Proof.
    intros Hx. destruct (le_lt_dec N x); [exists heavy | exists (epsilon / (4 * INR N))];
      (split; [| apply masses_range]); apply in_or_app; [right | left]; apply in_map_iff.
    - exists (x - N)%nat. rewrite in_seq. split; [f_equal |]; lia.
    - exists x. rewrite in_seq. split; [easy | lia].
  Qed.

  (* The rare points weigh epsilon/4 in all. *)
  Lemma expect_le_heavy f : (forall x, f x <= 1) ->
    expect D f <= epsilon / 4 + heavy * sum (fun x => f (N + x)%nat) (seq 0 N).
  Proof.
    intros Small. rewrite expect_restricted. apply Rplus_le_compat_r.
    apply Rle_trans with (epsilon / (4 * INR N) * sum (fun _ => 1) (seq 0 N)).
    - apply Rmult_le_compat_l; [apply Rlt_le, masses_range | now apply sum_le].
    - rewrite sum_const, seq_length. right. field. lra.
  Qed.

  Lemma sum_own_point i f : (i < N)%nat -> sum (fun x => if i =? x then f x else 0) (seq 0 N) = f i.
  Proof.
    intros Hi. rewrite (sum_ext _ (fun x => indicator (i = x) * f x)).
    - rewrite sum_at, indicator_true; [lra | apply in_seq; lia | apply seq_NoDup].
    - intros x _. compare_all; indicators; tauto || lra.
  Qed.

  Lemma restricted_a2_setting : a2_setting P.
  Proof.
    pose proof setting as ((He & _) & Hd & Eta). unfold a2_setting. simpl.
    split; [destruct N; [lia | easy] |].
    split; [apply labelled_distribution; auto using restricted_distribution |].
    split; [easy |]. split; [apply restricted_dimension | lra].
  Qed.

  Lemma best_concept : exists i, (i < N)%nat /\ a2_nu P = true_error (a2_D P) (concept i).
  Proof.
    destruct (min_attained (true_error (a2_D P)) (a2_C P))
      as (? & (i & <- & Hi%in_seq)%in_map_iff & E);
      [apply restricted_a2_setting |].
    exists i. split; [lia | easy].
  Qed.

  Lemma error_by_point h :
    true_error (a2_D P) h = expect D (fun x => if label h x then 1 - eta x else eta x).
  Proof.
    unfold true_error. simpl. rewrite expect_labelled. apply expect_ext. intros x.
    unfold mistake. simpl. destruct label; simpl; lra.
  Qed.

  (* Against h_j, h_i loses on the rare points, and on the heavy points of the two. *)
  Lemma certified_good i : (i < N)%nat -> 7 / 8 <= eta (N + i) ->
    true_error (a2_D P) (concept i) <= a2_nu P + epsilon.
  Proof.
    intros Hi Often. destruct best_concept as (j & Hj & ->). pose proof setting as (_ & _ & Eta).
    enough (true_error (a2_D P) (concept i) - true_error (a2_D P) (concept j) <= epsilon) by lra.
    rewrite !error_by_point, <- expect_minus. eapply Rle_trans; [apply expect_le_heavy |].
    { intros x. specialize (Eta x). do 2 destruct label; lra. }
    set (loss x := 1 - 2 * eta (N + x)).
    rewrite (sum_ext _ (fun x => (if i =? x then loss x else 0) - (if j =? x then loss x else 0))).
    - rewrite sum_minus, !sum_own_point by easy. pose proof masses_range.
      specialize (Eta (N + j)%nat). unfold loss. nra.
    - intros x _. unfold concept, loss. rewrite !label_heavy by easy.
      destruct (i =? x), (j =? x); lra.
  Qed.

  Lemma noiseless_target : a2_nu P = 0 -> exists i, (i < N)%nat /\
    true_error (a2_D P) (concept i) = 0 /\
    forall x, (x < 2 * N)%nat -> eta x = if label (concept i) x then 1 else 0.
  Proof.
    destruct best_concept as (i & Hi & ->). intros Zero. exists i. do 2 (split; [easy |]).
    intros x (mass & Listed & Pos)%restricted_possible. rewrite error_by_point in Zero.
    pose proof setting as (_ & _ & Eta).
    assert (Term : mass * (if label (concept i) x then 1 - eta x else eta x) <= 0).
    { rewrite <- Zero. refine (sum_term_le _ D (mass, x) _ Listed). intros e He.
      apply Rmult_le_pos; [now apply restricted_distribution |].
      specialize (Eta (snd e)). destruct label; lra. }
    specialize (Eta x). destruct label; nra.
  Qed.

  Lemma prob_of_point (event : nat -> Prop) : prob (a2_D P) (fun z => event (fst z)) = prob D event.
  Proof. unfold prob. simpl. rewrite expect_labelled. apply expect_ext. intros. simpl. lra. Qed.

  Lemma concepts_near i j :
    (i < N)%nat -> (j < N)%nat -> a2_rho P (concept i) (concept j) <= 7 * epsilon.
  Proof.
    intros Hi Hj. unfold a2_rho. rewrite (prob_of_point (fun x => label _ x <> label _ x)).
    eapply Rle_trans; [apply expect_le_heavy; intros; apply indicator_range |].
    match goal with |- context [sum ?f (seq 0 N)] => enough (sum f (seq 0 N) <= 1 + 1) end.
    { pose proof masses_range. nra. }
    apply Rle_trans with (sum (fun x => (if i =? x then 1 else 0) + (if j =? x then 1 else 0))
        (seq 0 N));
      [| rewrite sum_plus, !(sum_own_point _ (fun _ => 1)) by easy; lra].
    apply sum_le. intros x _.
    unfold concept. rewrite !label_heavy by easy.
    destruct (i =? x), (j =? x); indicators; tauto || lra.
  Qed.

  (* The ball of radius 7 epsilon is the whole class, which disputes every heavy point. *)
  Lemma ball_disputes_heavy : 1 - epsilon / 4 <= a2_rate P (a2_ball P (concept 0) (7 * epsilon)).
  Proof.
    set (ball := a2_ball _ _ _). assert (Inside : forall i, (i < N)%nat -> In (concept i) ball).
    { intros i Hi. apply filter_In. split; [apply in_map, in_seq; lia |]. unfold a2_at_most.
      destruct Rle_dec as [| []]; [easy |]. apply concepts_near; lia. }
    unfold a2_rate, a2_disputed.
    rewrite (prob_of_point (fun x => existsb (fun h => label h x) ball
                                     && existsb (fun h => negb (label h x)) ball = true)).
    unfold prob. rewrite expect_restricted, <- (Rplus_0_l (1 - _)). apply Rplus_le_compat.
    { apply Rmult_le_pos; [apply Rlt_le, masses_range |]. apply sum_nonneg. intros.
      apply indicator_range. }
    rewrite (sum_ext _ (fun _ => 1));
      [rewrite sum_const, seq_length; right; unfold heavy; field; lra |].
    intros x Hx%in_seq. apply indicator_true, andb_true_intro. split; apply existsb_exists.
    - exists (concept x). split; [apply Inside; lia |]. unfold concept.
      rewrite label_heavy by lia. apply Nat.eqb_refl.
    - exists (concept (if x =? 0 then 1 else 0)). unfold concept.
      destruct x; (split; [apply Inside | rewrite label_heavy]); simpl; (easy || lia).
  Qed.

  Lemma coefficient_range theta :
    a2_nu P = 0 -> a2_coefficient P theta -> 1 / (8 * epsilon) <= theta <= 1 / epsilon.
  Proof.
    intros Nu [Below Greatest]. pose proof setting as ((He & _) & _).
    assert (Inv : epsilon * / epsilon = 1) by (field; lra). assert (0 < / epsilon) by nra. split.
    - apply Greatest. intros bound Pos Bounds. pose proof ball_disputes_heavy.
      assert (a2_rate P (a2_ball P (concept 0) (7 * epsilon)) <= bound * (7 * epsilon)).
      { apply Bounds; [apply in_map, in_seq; lia | rewrite Nu; simpl; lra]. }
      apply Rmult_le_reg_r with (8 * epsilon); [lra |]. field_simplify; lra.
    - apply Below; [lra |]. intros h r _ Hr. rewrite Nu in Hr. simpl in Hr.
      apply Rle_trans with 1; [apply prob_range, restricted_a2_setting | nra].
  Qed.
End Problem.
