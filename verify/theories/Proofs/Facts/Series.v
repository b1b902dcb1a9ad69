(* Sums and products by their number of terms, and limits of sequences. *)

From Coq Require Import Reals Lra Lia.
From Labelproof Require Import Spec.Analysis Proofs.Facts.Tools.
Local Open Scope R_scope.

Lemma terms_add f a m n : first_terms f a (m + n) = first_terms f a m + first_terms f (a + INR m) n.
Proof.
  induction n; [rewrite Nat.add_0_r; simpl; lra |].
  rewrite Nat.add_succ_r. simpl. rewrite IHn, plus_INR, !Rplus_assoc. lra.
Qed.

Lemma terms_shift f a c n : first_terms (fun t => f (t - c)) (a + c) n = first_terms f a n.
Proof. induction n; simpl; auto. rewrite IHn. do 2 f_equal. lra. Qed.

Lemma terms_reverse f a c n :
  first_terms (fun t => f (c - t)) (c - (a + INR n - 1)) n = first_terms f a n.
Proof.
  induction n; auto. rewrite (terms_add _ _ 1 n), S_INR. simpl.
  rewrite <- IHn, Rplus_0_l, Rplus_comm. f_equal; f_equal; lra.
Qed.

Lemma terms_plus f g a n :
  first_terms (fun t => f t + g t) a n = first_terms f a n + first_terms g a n.
Proof. induction n; simpl; lra. Qed.

Lemma terms_standard f u n :
  (forall k, (k <= n)%nat -> f (INR k) = u k) -> first_terms f 0 (S n) = sum_f_R0 u n.
Proof.
  induction n; intros H.
  - simpl. rewrite <- H, !Rplus_0_l; auto.
  - rewrite tech5, <- IHn, <- H by auto. cbn [first_terms]. now rewrite (Rplus_0_l (INR (S n))).
Qed.

(* P holds of the n numbers a, a + 1, ... *)
Definition all_of (P : R -> Prop) a n := forall k, (k < n)%nat -> P (a + INR k).

Lemma all_up_to (P : R -> Prop) a b : integer a -> integer b ->
  (forall t, integer t /\ a <= t /\ t <= b -> P t) -> all_of P a (as_count (b - a + 1)).
Proof.
  intros Ha Hb H k Hk. destruct (as_count_cases (b - a + 1)) as [E | [_ E]]; auto; [| lia].
  apply le_INR in Hk. rewrite S_INR in Hk. pose proof (pos_INR k). apply H. clauses.
Qed.

Lemma all_from (P : R -> Prop) a n :
  integer a -> (forall t, integer t /\ a <= t -> P t) -> all_of P a n.
Proof. intros Ha H k _. pose proof (pos_INR k). apply H. clauses. Qed.

Lemma all_of_S P a n : all_of P a (S n) -> all_of P a n /\ P (a + INR n).
Proof. unfold all_of. auto. Qed.

Lemma terms_le f g p q a n :
  all_of (fun t => p * f t <= q * g t) a n -> p * first_terms f a n <= q * first_terms g a n.
Proof. induction n; simpl; [lra |]. intros [H ?]%all_of_S. specialize (IHn H). lra. Qed.

Lemma terms_telescope f (F : R -> R) p a n :
  all_of (fun t => p * f t <= F (t + 1) - F t) a n -> p * first_terms f a n <= F (a + INR n) - F a.
Proof.
  induction n; [simpl; rewrite Rplus_0_r; lra |]. intros [H ?]%all_of_S. specialize (IHn H).
  rewrite S_INR, <- Rplus_assoc. simpl. lra.
Qed.

Lemma factors_log f a n :
  all_of (fun t => f t > 0) a n -> first_factors f a n = exp (first_terms (fun t => ln (f t)) a n).
Proof.
  induction n; simpl; [now rewrite exp_0 |]. intros [H ?]%all_of_S.
  now rewrite exp_plus, exp_ln, IHn.
Qed.

(* The last term can be taken off a sum that is not empty. *)
Lemma count_step a b : integer a -> integer b ->
  b < a /\ as_count (b - a + 1) = O \/
  ~ b < a /\ as_count (b - a + 1) = S (as_count (b - 1 - a + 1)) /\
  a + INR (as_count (b - 1 - a + 1)) = b.
Proof.
  intros Ha Hb. destruct (Rlt_le_dec b a) as [L | L]; [left | right]; split; try lra.
  - apply integer_gap in L; auto. destruct (as_count_cases (b - a + 1)) as [E | [_ E]]; auto.
    apply INR_eq. pose proof (pos_INR (as_count (b - a + 1))). simpl. lra.
  - destruct (natural (b - a)) as [n E]; auto; [lra |].
    replace (b - 1 - a + 1) with (INR n) by lra. rewrite E, <- S_INR, !as_count_INR. clauses.
Qed.

Lemma sum_part f a b n : (a <= b <= n)%nat -> (forall k, 0 <= f (INR k)) ->
  sum_between f (INR a) (INR b) <= sum_between f 0 (INR n).
Proof.
  intros L H. assert (K : forall i m, 0 <= first_terms f (INR i) m).
  { induction m; simpl; [lra |]. rewrite <- plus_INR. specialize (H (i + m)%nat). lra. }
  unfold sum_between. rewrite Rminus_0_r, <- minus_INR, <- !S_INR, !as_count_INR by lia.
  replace (S n) with (a + (S (b - a) + (n - b)))%nat by lia.
  rewrite !terms_add, Rplus_0_l, <- plus_INR.
  pose proof (K O a : 0 <= first_terms f 0 a). pose proof (K (a + S (b - a)) (n - b))%nat. lra.
Qed.

Lemma cv_const c : Un_cv (fun _ => c) c.
Proof. intros eps H. exists O. intros. now rewrite R_dist_eq. Qed.

Lemma cv_from N u v l : (forall n, (N <= n)%nat -> u n = v n) -> Un_cv u l -> Un_cv v l.
Proof.
  intros E H eps Heps. destruct (H eps Heps) as [M HM]. exists (N + M)%nat. intros n Hn.
  rewrite <- E by lia. apply HM. lia.
Qed.

Lemma cv_scaled c u l : Un_cv u l -> Un_cv (fun n => c * u n) (c * l).
Proof. apply CV_mult, cv_const. Qed.

Lemma eventually_above x : exists N, forall n, (N <= n)%nat -> x < INR n.
Proof.
  exists (as_count (IZR (up x))). intros n L%le_INR. destruct (archimed x). pose proof (pos_INR n).
  destruct (as_count_cases (IZR (up x))) as [? | [? _]]; auto; lra.
Qed.

Lemma cv_at_rate u l c : (forall n, (1 <= n)%nat -> Rabs (u n - l) <= c / INR n) -> Un_cv u l.
Proof.
  intros H eps Heps. destruct (eventually_above (c / eps)) as [N HN]. exists (S N). intros n Hn.
  apply Rle_lt_trans with (c / INR n); [apply H; lia |].
  assert (0 < INR n) by (apply lt_0_INR; lia). assert (c / eps < INR n) by (apply HN; lia).
  assert (c / eps * eps = c) by (field; lra). assert (c / INR n * INR n = c) by (field; lra). nra.
Qed.

Lemma the_sum f a v : has_sum f a v -> the (has_sum f a) = v.
Proof. apply the_limit. Qed.
