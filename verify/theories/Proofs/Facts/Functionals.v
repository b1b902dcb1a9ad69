(* The rules about finite sums, expectations and inner products. Each of the three is a positive
   linear functional, and the rules are proved once for that notion. The rules about a maximum
   follow. Each statement is printed from what the kernel's rule returns for unknown functions. *)

From Coq Require Import Arith FunctionalExtensionality Reals Lra Lia.
From Labelproof Require Import Spec.Analysis Proofs.Facts.Tools Proofs.Facts.Series.
Local Open Scope R_scope.

(* L is a positive linear functional that runs over the points of D. *)
Record functional (D : R -> Prop) (L : (R -> R) -> R) : Prop := {
  is_linear : forall f g p q, L (fun t => p * f t + q * g t) = p * L f + q * L g;
  is_nonnegative : forall f, (forall t, D t -> f t >= 0) -> L f >= 0;
  is_strict : forall f, (forall t, D t -> f t > 0) -> L (fun _ => 1) > 0 -> L f > 0 }.

Section Functional.
Context {D : R -> Prop} {L : (R -> R) -> R} (HL : functional D L).

Definition linear := is_linear D L HL.
Definition nonnegative := is_nonnegative D L HL.
Definition strict := is_strict D L HL.

Lemma combination h f g p q : (forall t, h t = p * f t + q * g t) -> L h = p * L f + q * L g.
Proof. intros E. rewrite <- linear. f_equal. now apply functional_extensionality. Qed.

Lemma quadratic f g r s :
  r * r * L (fun t => f t * f t) - 2 * r * s * L (fun t => f t * g t)
  + s * s * L (fun t => g t * g t) >= 0.
Proof.
  assert (H : L (fun t => Rsqr (r * f t - s * g t)) >= 0)
    by (apply nonnegative; intros; apply Rle_ge, Rle_0_sqr).
  rewrite (combination _ (fun t => r * r * (f t * f t) + - 2 * r * s * (f t * g t))
    (fun t => g t * g t) 1 (s * s)) in H by (intros; unfold Rsqr; ring).
  rewrite (linear (fun t => f t * f t) (fun t => f t * g t)) in H. lra.
Qed.

Lemma cauchy_schwarz f g :
  L (fun t => f t * g t) * L (fun t => f t * g t)
  <= L (fun t => f t * f t) * L (fun t => g t * g t).
Proof.
  pose proof (quadratic f g) as Q. revert Q.
  generalize (L (fun t => f t * f t)), (L (fun t => f t * g t)), (L (fun t => g t * g t)).
  intros A B C Q. pose proof (Q 1 0). pose proof (Q 0 1).
  destruct (Req_dec A 0) as [-> | HA].
  - pose proof (Q (C + 1) B). assert (0 <= B * B) by nra. nra.
  - pose proof (Q B A). apply (Rmult_le_reg_l A); lra.
Qed.

Lemma exchange (f : R -> R -> R) a n :
  L (fun u => first_terms (fun k => f u k) a n) = first_terms (fun k => L (fun u => f u k)) a n.
Proof.
  induction n; simpl.
  - rewrite (combination _ (fun _ => 0) (fun _ => 0) 0 0); intros; lra.
  - rewrite <- IHn.
    rewrite (combination _ (fun u => first_terms (fun k => f u k) a n) (fun u => f u (a + INR n))
      1 1); intros; lra.
Qed.
End Functional.

(* The three functionals. *)

Lemma terms_ones a n : first_terms (fun _ => 1) a n = INR n.
Proof. induction n; [reflexivity |]. rewrite S_INR. simpl. lra. Qed.

Lemma terms_nonnegative f a n : all_of (fun t => f t >= 0) a n -> first_terms f a n >= 0.
Proof. induction n; simpl; [lra |]. intros [H ?]%all_of_S. specialize (IHn H). lra. Qed.

Lemma terms_functional (D : R -> Prop) a n :
  all_of D a n -> functional D (fun f => first_terms f a n).
Proof.
  intros HD. split.
  - intros. clear HD. induction n; simpl; lra.
  - intros f H. apply terms_nonnegative. intros k Hk. auto.
  - intros f H. destruct n; simpl; [lra |]. intros _. apply all_of_S in HD as [HD Hn%H].
    assert (first_terms f a n >= 0); [| lra].
    apply terms_nonnegative. intros k Hk. left. apply H. auto.
Qed.

Lemma sum_functional a b : integer a /\ integer b ->
  functional (fun t => integer t /\ t >= a /\ t <= b) (fun f => sum_between f a b).
Proof. intros [Ha Hb]. apply terms_functional, all_up_to; clauses. Qed.

Lemma inner_functional n : functional (fun _ => True) (inner n).
Proof. now apply terms_functional. Qed.

Lemma weighted_nonnegative points f : (forall w x, List.In (w, x) points -> 0 < w) ->
  (forall t, f t >= 0) -> weighted points f >= 0.
Proof.
  intros Hw Hf. induction points as [| [w x] rest IH]; simpl in *; [lra |].
  assert (0 < w) by eauto. assert (weighted rest f >= 0) by eauto. specialize (Hf x). nra.
Qed.

Lemma expectation_functional m : functional (fun _ => True) (expectation m).
Proof.
  unfold expectation. destruct m as [points Hw Htotal]. simpl. clear Htotal. split.
  - intros. clear Hw. induction points as [| [w x] rest IH]; simpl; lra.
  - intros. apply weighted_nonnegative; auto.
  - intros f H. destruct points as [| [w x] rest]; simpl in *; [lra |]. intros _.
    assert (0 < w) by eauto. pose proof (H x I). assert (weighted rest f >= 0); [| nra].
    apply weighted_nonnegative; eauto. left. now apply H.
Qed.

(* Maxima. *)

Lemma largest_bounds f a n k : (k <= n)%nat -> f (a + INR k) <= largest f a n.
Proof.
  induction 1 as [| n _ IH].
  - destruct k; [simpl; rewrite Rplus_0_r; lra | apply Rmax_r].
  - apply (Rle_trans _ _ _ IH), Rmax_l.
Qed.

Lemma largest_attained f a n : exists k, (k <= n)%nat /\ f (a + INR k) = largest f a n.
Proof.
  induction n as [| n (k & Hk & E)].
  - exists O. simpl. now rewrite Rplus_0_r.
  - cbn [largest]. apply Rmax_case; [exists k | exists (S n)]; auto.
Qed.

(* The facts. *)

Theorem linear_fact :
  (forall (a : R) (b : R) (f : R -> R) (g : R -> R) (p : R) (q : R), integer a /\ integer b ->
    sum_between (fun t => p * f t + q * g t) a b = p * sum_between (fun t => f t) a b + q *
    sum_between (fun t => g t) a b) /\
  (forall (f : R -> R) (g : R -> R) (m : distribution) (p : R) (q : R), expectation m (fun t => p *
    f t + q * g t) = p * expectation m (fun t => f t) + q * expectation m (fun t => g t)) /\
  (forall (f : R -> R) (g : R -> R) (n : nat) (p : R) (q : R), inner n (fun t => p * f t + q * g t)
    = p * inner n (fun t => f t) + q * inner n (fun t => g t)).
Proof.
  split; [| split]; intros.
  - apply (linear (sum_functional a b ltac:(tauto))).
  - apply (linear (expectation_functional m)).
  - apply (linear (inner_functional n)).
Qed.

Theorem positive_fact :
  (forall (a : R) (b : R) (f : R -> R), integer a /\ integer b /\ (forall t : R, integer t /\ t >=
    a /\ t <= b -> f t >= 0) -> sum_between (fun t => f t) a b >= 0) /\
  (forall (f : R -> R) (m : distribution), (forall t : R, f t >= 0) -> expectation m (fun t => f t)
    >= 0) /\
  (forall (f : R -> R) (n : nat), (forall t : R, f t >= 0) -> inner n (fun t => f t) >= 0).
Proof.
  split; [| split]; intros.
  - apply (nonnegative (sum_functional a b ltac:(tauto))); tauto.
  - apply (nonnegative (expectation_functional m)); auto.
  - apply (nonnegative (inner_functional n)); auto.
Qed.

Theorem strictly_positive_fact :
  (forall (a : R) (b : R) (f : R -> R), integer a /\ integer b /\ (forall t : R, integer t /\ t >=
    a /\ t <= b -> f t > 0) /\ sum_between (fun t => 1) a b > 0 -> sum_between (fun t => f t) a b >
    0) /\
  (forall (f : R -> R) (m : distribution), (forall t : R, f t > 0) /\ expectation m (fun t => 1) >
    0 -> expectation m (fun t => f t) > 0) /\
  (forall (f : R -> R) (n : nat), (forall t : R, f t > 0) /\ inner n (fun t => 1) > 0 -> inner n
    (fun t => f t) > 0).
Proof.
  split; [| split]; intros.
  - apply (strict (sum_functional a b ltac:(tauto))); tauto.
  - apply (strict (expectation_functional m)); clauses.
  - apply (strict (inner_functional n)); clauses.
Qed.

Theorem mass_fact :
  (forall (a : R) (b : R), integer a /\ integer b -> sum_between (fun t => 1) a b = Rmax (b - a +
    1) 0) /\
  (forall (m : distribution), expectation m (fun t => 1) = 1).
Proof.
  split; [intros a b [Ha Hb] | apply outcomes_total]. unfold sum_between. rewrite terms_ones.
  destruct (as_count_cases (b - a + 1)) as [E | [L ->]]; auto.
  - rewrite Rmax_left; auto. rewrite <- E. apply pos_INR.
  - rewrite Rmax_right; simpl; lra.
Qed.

Theorem cauchy_schwarz_fact :
  (forall (a : R) (b : R) (f : R -> R) (g : R -> R), integer a /\ integer b -> sum_between (fun t
    => f t * g t) a b * sum_between (fun t => f t * g t) a b <= sum_between (fun t => f t * f t) a
    b * sum_between (fun t => g t * g t) a b) /\
  (forall (f : R -> R) (g : R -> R) (m : distribution), expectation m (fun t => f t * g t) *
    expectation m (fun t => f t * g t) <= expectation m (fun t => f t * f t) * expectation m (fun t
    => g t * g t)) /\
  (forall (f : R -> R) (g : R -> R) (n : nat), inner n (fun t => f t * g t) * inner n (fun t => f t
    * g t) <= inner n (fun t => f t * f t) * inner n (fun t => g t * g t)).
Proof.
  split; [| split]; intros.
  - apply (cauchy_schwarz (sum_functional a b ltac:(tauto))).
  - apply (cauchy_schwarz (expectation_functional m)).
  - apply (cauchy_schwarz (inner_functional n)).
Qed.

Theorem exchange_fact :
  (forall (a : R) (b : R) (c : R) (d : R) (f : R -> R -> R), integer a /\ integer b /\ integer c /\
    integer d -> sum_between (fun u => sum_between (fun k => f u k) c d) a b = sum_between (fun t
    => sum_between (fun u => f u t) a b) c d) /\
  (forall (c : R) (d : R) (f : R -> R -> R) (m : distribution), integer c /\ integer d ->
    expectation m (fun u => sum_between (fun k => f u k) c d) = sum_between (fun t => expectation m
    (fun u => f u t)) c d) /\
  (forall (c : R) (d : R) (f : R -> R -> R) (n : nat), integer c /\ integer d -> inner n (fun u =>
    sum_between (fun k => f u k) c d) = sum_between (fun t => inner n (fun u => f u t)) c d).
Proof.
  split; [| split]; intros.
  - apply (exchange (sum_functional a b ltac:(tauto))).
  - apply (exchange (expectation_functional m)).
  - apply (exchange (inner_functional n)).
Qed.

Theorem maximum_bounds_fact :
  forall (a : R) (b : R) (c : R) (f : R -> R), integer a /\ integer b /\ integer c /\ a <= c /\ c
  <= b -> f c <= maximum_between (fun u => f u) a b.
Proof.
  clauses. destruct (natural (b - a)) as [n En], (natural (c - a)) as [k Ek]; auto; try lra.
  unfold maximum_between. rewrite En, as_count_INR. replace c with (a + INR k) by lra.
  apply (largest_bounds f), INR_le. lra.
Qed.

Theorem maximum_attained_fact :
  forall (a : R) (b : R) (f : R -> R), integer a /\ integer b /\ a <= b -> ~ (forall t : R, integer
  t /\ t >= a /\ t <= b -> f t < maximum_between (fun u => f u) a b).
Proof.
  intros a b f (Ha & Hb & L) H. destruct (natural (b - a)) as [n En]; auto; [lra |].
  unfold maximum_between in H. rewrite En, as_count_INR in H.
  destruct (largest_attained (fun u => f u) a n) as (k & Hk%le_INR & E).
  pose proof (pos_INR k). assert (K : f (a + INR k) < largest (fun u => f u) a n); [| lra].
  apply H. clauses.
Qed.

Theorem functionals_control_refuted :
  ~ ((forall (a : R) (b : R) (f : R -> R), sum_between (fun t => f t * f t) a b = sum_between (fun
    t => f t) a b * sum_between (fun t => f t) a b) /\
  (forall (f : R -> R) (m : distribution), expectation m (fun t => f t * f t) = expectation m (fun
    t => f t) * expectation m (fun t => f t)) /\
  (forall (f : R -> R) (n : nat), inner n (fun t => f t * f t) = inner n (fun t => f t) * inner n
    (fun t => f t))).
Proof.
  intros (_ & _ & H). specialize (H (fun _ => 1) 2%nat). unfold inner in H. simpl in H. lra.
Qed.
