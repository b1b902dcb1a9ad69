(* The rules about functions: mean values, integrals, sums and products. Each statement is printed
   from what the kernel's rule returns for unknown functions, with a part for each way in which its
   ends can be infinite. *)

From Coq Require Import Reals Lra Lia.
From Labelproof Require Import Spec.Analysis Proofs.Facts.Tools Proofs.Facts.Integrals.
From Labelproof Require Import Proofs.Facts.Continuity Proofs.Facts.Series.
Local Open Scope R_scope.

Theorem mean_value_fact :
  forall f f' : partial, forall a b : R, is_slope f f' -> (forall t : R, a <= t /\ t <= b ->
  regular f t) -> (forall t : R, a < t /\ t < b -> domain f' t /\ f' t >= 0) -> a <= b ->
  f a <= f b.
Proof.
  intros f f' a b Hs Hr Hd [Hab | ->]; [| lra].
  destruct (mean_slope_regular (fun l => l >= 0) f f' a b) as (l & ? & ?); auto. nra.
Qed.

Theorem mean_value_strict_fact :
  forall f f' : partial, forall a b : R, is_slope f f' -> (forall t : R, a <= t /\ t <= b ->
  regular f t) -> (forall t : R, a < t /\ t < b -> domain f' t /\ f' t > 0) -> a < b -> f a < f b.
Proof.
  intros f f' a b Hs Hr Hd Hab.
  destruct (mean_slope_regular (fun l => l > 0) f f' a b) as (l & ? & ?); auto. nra.
Qed.

Theorem constant_fact :
  forall f f' : partial, forall a b : R, is_slope f f' -> (forall t : R, a <= t /\
  t <= b \/ b <= t /\ t <= a -> regular f t) -> (forall t : R, a < t /\ t < b \/ b < t /\ t < a ->
  domain f' t /\ f' t = 0) -> f a = f b.
Proof.
  intros f f' a b Hs Hr Hd. destruct (Rtotal_order a b) as [L | [-> | L]]; auto.
  - destruct (mean_slope_regular (fun l => l = 0) f f' a b) as (l & -> & ?); auto. lra.
  - destruct (mean_slope_regular (fun l => l = 0) f f' b a) as (l & -> & ?); auto. lra.
Qed.

Theorem mean_value_limit_fact :
  forall f f' : partial, forall a : R, is_slope f f' -> (forall t : R, a <= t -> regular f t) ->
  (forall t : R, a < t -> domain f' t /\ f' t <= 0) -> ex (has_limit f) -> f a >= the (has_limit f).
Proof.
  intros f f' a Hs Hr Hd Hl. apply Rle_ge, le_by_any. intros eps Heps.
  destruct (beyond f a eps Hl Heps) as (b & Hab & N).
  destruct (mean_slope_regular (fun l => l <= 0) f f' a b) as (l & ? & ?); auto;
    try (intros t [? ?]; auto).
  assert (K : Rabs (f b - the (has_limit f)) < eps) by (apply N, Hr; lra).
  apply Rabs_between in K. nra.
Qed.

(* Integrals. Each is a difference of values of an antiderivative on the interval [low, high]. *)

Lemma in_order a b :
  exists low high, low = a /\ high = b /\ a <= b \/ low = b /\ high = a /\ b <= a.
Proof. destruct (Rle_dec a b); [exists a, b | exists b, a]; lra. Qed.

Lemma has_value f p q v :
  has_integral f p q v -> ex (has_integral f p q) /\ the (has_integral f p q) = v.
Proof. split; [now exists v | now apply the_integral]. Qed.

Lemma integrals_of f low high : low <= high -> continuous_on f low high ->
  exists F, (forall t, low <= t <= high -> D F t (f t)) /\
  forall a b, low <= a <= high -> low <= b <= high ->
  ex (has_integral f (Finite a) (Finite b)) /\
  the (has_integral f (Finite a) (Finite b)) = F b - F a.
Proof.
  intros L H. destruct (antiderivative f low high L H) as [F HF]. exists F. split; auto.
  intros. now apply has_value, (fundamental_smooth f F low high).
Qed.

Theorem fundamental_theorem_fact :
  forall F F' f : partial, forall a b : R, is_slope F F' -> (forall t : R, a <= t /\
  t <= b \/ b <= t /\ t <= a -> regular f t /\ regular F t) -> (forall t : R, a < t /\
  t < b \/ b < t /\ t < a -> domain F' t /\ domain f t /\ F' t = f t) ->
  ex (has_integral f (Finite a) (Finite b)) /\
  the (has_integral f (Finite a) (Finite b)) = F b - F a.
Proof.
  intros F F' f a b Hs Hr Hd. destruct (in_order a b) as (low & high & O).
  apply has_value, (fundamental f F low high); try lra.
  1, 2: apply regular_on; [| intros; apply Hr]; lra.
  intros t Ht. destruct (Hd t) as (? & _ & <-); [lra |].
  apply (Hs low t high); auto. intros. apply Hr. lra.
Qed.

Theorem integral_monotone_fact :
  forall f g : partial, forall a b : R, (forall t : R, a <= t /\ t <= b -> regular f t /\
  regular g t /\ domain f t /\ domain g t /\ f t <= g t) -> a <= b ->
  ex (has_integral f (Finite a) (Finite b)) /\ ex (has_integral g (Finite a) (Finite b)) /\
  the (has_integral f (Finite a) (Finite b)) <= the (has_integral g (Finite a) (Finite b)).
Proof.
  intros f g a b H Hab.
  destruct (integrals_of f a b) as (F & HF & If); auto; [apply regular_on; auto; apply H |].
  destruct (integrals_of g a b) as (G & HG & Ig); auto; [apply regular_on; auto; apply H |].
  destruct (If a b) as [? ->]; try lra. destruct (Ig a b) as [? ->]; clauses.
  compare_ends rising (fun t => G t - F t) a b; [| lra]. destruct (H t Ht) as (_ & _ & _ & _ & ?).
  lra.
Qed.

Theorem integral_linear_fact :
  forall f g : partial, forall a b p q : R, (forall t : R, a <= t /\ t <= b \/ b <= t /\ t <= a ->
  regular f t /\ regular g t) ->
  ex (has_integral (fun u => p * f u + q * g u) (Finite a) (Finite b)) /\
  ex (has_integral f (Finite a) (Finite b)) /\ ex (has_integral g (Finite a) (Finite b)) /\ the
  (has_integral (fun u => p * f u + q * g u) (Finite a) (Finite b)) = p * the (has_integral f
  (Finite a) (Finite b)) + q * the (has_integral g (Finite a) (Finite b)).
Proof.
  intros f g a b p q H. destruct (in_order a b) as (low & high & O).
  assert (continuous_on f low high /\ continuous_on g low high) as [Cf Cg].
  { split; (apply regular_on; [| intros; apply H]); lra. }
  destruct (integrals_of f low high) as (F & HF & If), (integrals_of g low high) as (G & HG & Ig);
    auto; try lra.
  destruct (If a b) as [? ->]; try lra. destruct (Ig a b) as [? ->]; try lra.
  destruct (has_value (fun u => p * f u + q * g u) (Finite a) (Finite b)
              (p * F b + q * G b - (p * F a + q * G a))) as [? ->]; [| clauses].
  apply (fundamental_smooth _ (fun t => p * F t + q * G t) low high); try lra.
  - now apply continuous_on_mixture.
  - intros t Ht. eapply D_is; [slope | cbv beta; lra].
Qed.

Theorem integral_additive_fact :
  forall f : partial, forall a b c : R, (forall t : R, a <= t /\ t <= b \/ b <= t /\
  t <= a \/ b <= t /\ t <= c \/ c <= t /\ t <= b -> regular f t) ->
  ex (has_integral f (Finite a) (Finite b)) /\ ex (has_integral f (Finite b) (Finite c)) /\
  ex (has_integral f (Finite a) (Finite c)) /\ the (has_integral f (Finite a) (Finite b)) + the
  (has_integral f (Finite b) (Finite c)) = the (has_integral f (Finite a) (Finite c)).
Proof.
  intros f a b c H. destruct (in_order a b) as (l & h & O).
  destruct (in_order l c) as (low & ? & Olow), (in_order h c) as (? & high & Ohigh).
  destruct (integrals_of f low high) as (F & _ & If); [lra | |].
  { apply regular_on; [| intros; apply H]; lra. }
  assert (low <= a <= high /\ low <= b <= high /\ low <= c <= high) as (Ha & Hb & Hc) by lra.
  clear O Olow Ohigh.
  destruct (If a b Ha Hb) as [? ->], (If b c Hb Hc) as [? ->], (If a c Ha Hc) as [? ->]. clauses.
Qed.

Theorem integral_substitution_fact :
  forall f g g' : partial, forall a b : R, is_slope g g' -> (forall t : R, a <= t /\
  t <= b \/ b <= t /\ t <= a -> regular g t /\ regular g t /\ domain g t /\
  regular (Partial (fun t => domain g t /\ domain f (g t)) (fun t => f (g t))) t /\
  regular g' t) -> ex (has_integral (fun u => f (g u) * g' u) (Finite a) (Finite b)) /\
  ex (has_integral f (Finite (g a)) (Finite (g b))) /\ the (has_integral (fun u => f (g u) * g' u)
  (Finite a) (Finite b)) = the (has_integral f (Finite (g a)) (Finite (g b))).
Proof.
  intros f g g' a b Hs H. destruct (in_order a b) as (low & high & O).
  set (fg := Partial _ _) in H. assert (L : low <= high) by lra.
  assert (Hr : forall t, low <= t <= high -> regular g t /\ regular fg t /\ regular g' t).
  { intros t Ht. specialize (H t ltac:(lra)). tauto. }
  destruct (extension g low high L) as (G & CG & EG); [apply Hr |].
  destruct (extension fg low high L) as (h & Ch & Eh); [apply Hr |].
  destruct (continuous_on_range f G h low high) as (m & M & Cf & Hrange); auto.
  { intros t Ht. now rewrite Eh, EG. }
  assert (Hg : forall t, low <= t <= high -> m <= g t <= M) by (intros; rewrite <- EG; auto).
  destruct (integrals_of f m M) as (F & HF & If); auto; [specialize (Hg low); lra |].
  destruct (If (g a) (g b)) as [? ->]; try (apply Hg; lra).
  destruct (has_value (fun u => f (g u) * g' u) (Finite a) (Finite b) (F (g b) - F (g a)))
    as [? ->]; [| clauses].
  apply (fundamental _ (fun t => F (g t)) low high); try lra.
  - apply (continuous_on_mult fg g'); apply regular_on; auto; apply Hr.
  - exists (fun t => F (G t)). intros t Ht. split; [now rewrite EG |].
    apply (continuity_pt_comp G F); eauto using D_continuous.
  - intros t Ht. apply (derivable_pt_lim_comp g F); [| apply HF, Hg; lra].
    apply (Hs low t high); auto; intros; apply Hr; lra.
Qed.

Theorem improper_integral_fact :
  (forall F F' f : partial, forall a b : R, is_slope F F' -> (forall t : R, a < t /\ t < b ->
  regular f t /\ regular F t) -> (forall t : R, a < t /\ t < b -> domain F' t /\ domain f t /\
  F' t = f t) -> a < b /\ ex (has_limit (Partial (fun t => t <> 0 /\
  domain F (a + 1 / t)) (fun t => F (a + 1 / t)))) /\ ex (has_limit (Partial (fun t => t <> 0 /\
  domain F (b + (-1) / t)) (fun t => F (b + (-1) / t)))) ->
  ex (has_integral f (Finite a) (Finite b)) /\
  the (has_integral f (Finite a) (Finite b)) = the (has_limit (Partial (fun t => t <> 0 /\ domain F
  (b + (-1) / t)) (fun t => F (b + (-1) / t)))) - the (has_limit (Partial (fun t => t <> 0 /\
  domain F (a + 1 / t)) (fun t => F (a + 1 / t))))) /\
  (forall F F' f : partial, forall a : R, is_slope F F' -> (forall t : R, a < t -> regular f t /\
  regular F t) -> (forall t : R, a < t -> domain F' t /\ domain f t /\ F' t = f t) ->
  ex (has_limit (Partial (fun t => t <> 0 /\ domain F (a + 1 / t)) (fun t => F (a + 1 / t)))) /\
  ex (has_limit F) -> ex (has_integral f (Finite a) Infinity) /\ the (has_integral f (Finite a)
  Infinity) = the (has_limit F) - the (has_limit (Partial (fun t => t <> 0 /\
  domain F (a + 1 / t)) (fun t => F (a + 1 / t))))) /\
  (forall F F' f : partial, forall b : R, is_slope F F' -> (forall t : R, t < b -> regular f t /\
  regular F t) -> (forall t : R, t < b -> domain F' t /\ domain f t /\ F' t = f t) ->
  ex (has_limit (Partial (fun t => domain F (- t)) (fun t => F (- t)))) /\
  ex (has_limit (Partial (fun t => t <> 0 /\
  domain F (b + (-1) / t)) (fun t => F (b + (-1) / t)))) ->
  ex (has_integral f MinusInfinity (Finite b)) /\ the (has_integral f MinusInfinity (Finite b)) =
  the (has_limit (Partial (fun t => t <> 0 /\ domain F (b + (-1) / t)) (fun t => F (b + (-1) /
  t)))) - the (has_limit (Partial (fun t => domain F (- t)) (fun t => F (- t))))) /\
  (forall F F' f : partial, is_slope F F' -> (forall t : R, regular f t /\ regular F t) ->
  (forall t : R, domain F' t /\ domain f t /\ F' t = f t) ->
  ex (has_limit (Partial (fun t => domain F (- t)) (fun t => F (- t)))) /\ ex (has_limit F) ->
  ex (has_integral f MinusInfinity Infinity) /\ the (has_integral f MinusInfinity Infinity) = the
  (has_limit F) - the (has_limit (Partial (fun t => domain F (- t)) (fun t => F (- t))))).
Proof.
  split; [| split; [| split]]; intros; apply has_value;
    match goal with |- has_integral _ ?p ?q _ => apply (improper_by_limits F F' f p q) end;
    unfold inside; simpl; try tauto; intros t [? ?]; auto.
Qed.

Lemma improper_integrals_le (f g : R -> R) r s p q :
  below p q -> ex (has_integral f p q) -> ex (has_integral g p q) ->
  (forall t, inside p q t -> r * f t <= s * g t) ->
  r * the (has_integral f p q) <= s * the (has_integral g p q).
Proof.
  intros Hpq [v Hv] [w Hw]. rewrite (the_integral _ _ _ _ Hv), (the_integral _ _ _ _ Hw).
  apply improper_le; now apply integral_upwards.
Qed.

Theorem improper_monotone_fact :
  (forall f g : partial, forall a b p q : R, (forall t : R, a < t /\ t < b -> domain f t /\
  domain g t /\ p * f t <= q * g t) -> a < b /\ ex (has_integral f (Finite a) (Finite b)) /\
  ex (has_integral g (Finite a) (Finite b)) -> p * the (has_integral f (Finite a) (Finite b)) <= q
  * the (has_integral g (Finite a) (Finite b))) /\
  (forall f g : partial, forall a p q : R, (forall t : R, a < t -> domain f t /\ domain g t /\
  p * f t <= q * g t) -> ex (has_integral f (Finite a) Infinity) /\
  ex (has_integral g (Finite a) Infinity) -> p * the (has_integral f (Finite a) Infinity) <= q *
  the (has_integral g (Finite a) Infinity)) /\
  (forall f g : partial, forall b p q : R, (forall t : R, t < b -> domain f t /\ domain g t /\
  p * f t <= q * g t) -> ex (has_integral f MinusInfinity (Finite b)) /\
  ex (has_integral g MinusInfinity (Finite b)) -> p * the (has_integral f MinusInfinity (Finite b))
  <= q * the (has_integral g MinusInfinity (Finite b))) /\
  (forall f g : partial, forall p q : R, (forall t : R, domain f t /\ domain g t /\
  p * f t <= q * g t) -> ex (has_integral f MinusInfinity Infinity) /\
  ex (has_integral g MinusInfinity Infinity) -> p * the (has_integral f MinusInfinity Infinity) <=
  q * the (has_integral g MinusInfinity Infinity)).
Proof.
  clauses; apply improper_integrals_le; simpl; auto; intros t [? ?]; now apply H.
Qed.

(* Sums and products. *)

Theorem sum_step_fact :
  forall f : partial, forall a b : R, integer a /\ integer b -> (integer a /\ integer b) /\
  (~ (b < a) -> integer a /\ integer (b - 1) /\ (integer a /\ integer (b - 1))) /\
  sum_between f a b = (if whether (b < a) then 0 else (sum_between f a (b - 1) + f b)).
Proof.
  clauses. unfold sum_between. destruct (count_step a b) as [[L ->] | (L & -> & E)]; auto.
  - now rewrite whether_true.
  - rewrite whether_false by auto. simpl. now rewrite E.
Qed.

Theorem product_step_fact :
  forall f : partial, forall a b : R, integer a /\ integer b -> (integer a /\ integer b) /\
  (~ (b < a) -> integer a /\ integer (b - 1) /\ (integer a /\ integer (b - 1))) /\ product_between
  f a b = (if whether (b < a) then 1 else (product_between f a (b - 1) * f b)).
Proof.
  clauses. unfold product_between. destruct (count_step a b) as [[L ->] | (L & -> & E)]; auto.
  - now rewrite whether_true.
  - rewrite whether_false by auto. simpl. now rewrite E.
Qed.

Lemma series_tail f a b v : integer a -> integer b -> a - 1 <= b ->
  has_sum f a v -> has_sum f (b + 1) (v - sum_between f a b).
Proof.
  intros Ha Hb L H. destruct (natural (b - a + 1)) as [m E]; auto; [lra |].
  unfold sum_between. rewrite E, as_count_INR. replace (b + 1) with (a + INR m) by lra.
  apply (cv_from 0 (fun n => first_terms f a (n + m) - first_terms f a m)).
  - intros n _. rewrite Nat.add_comm, terms_add. lra.
  - apply CV_minus; [now apply CV_shift' | apply cv_const].
Qed.

Theorem sum_split_fact :
  (forall f : partial, forall a b c : R, integer a /\ integer c /\ integer b /\ a - 1 <= b /\
  b <= c -> (integer a /\ integer c) /\ (integer a /\ integer b) /\ integer (b + 1) /\
  (integer (b + 1) /\ integer c) /\
  sum_between f a c = sum_between f a b + sum_between f (b + 1) c) /\
  (forall f : partial, forall a b : R, integer a /\ (integer a /\ ex (has_sum f a)) /\ integer b /\
  a - 1 <= b -> (integer a /\ integer b) /\ integer (b + 1) /\ (integer (b + 1) /\
  ex (has_sum f (b + 1))) /\ the (has_sum f a) = sum_between f a b + the (has_sum f (b + 1))).
Proof.
  clauses; try destruct H3 as [v Hv].
  - destruct (natural (b - a + 1)) as [m E], (natural (c - (b + 1) + 1)) as [n E']; auto; try lra.
    unfold sum_between. replace (c - a + 1) with (INR (m + n)) by (rewrite plus_INR; lra).
    rewrite E, E', !as_count_INR, terms_add. do 2 f_equal. lra.
  - eexists. apply (series_tail f a b v); auto.
  - rewrite (the_sum f a v), (the_sum f (b + 1) (v - sum_between f a b)); auto using series_tail.
    lra.
Qed.

Theorem sum_monotone_fact :
  (forall f g : partial, forall a b p q : R, (forall t : R, integer t /\ a <= t /\ t <= b ->
  domain f t /\ domain g t /\ p * f t <= q * g t) -> integer a /\ integer b -> (integer a /\
  integer b) /\ (integer a /\ integer b) /\ p * sum_between f a b <= q * sum_between g a b) /\
  (forall f g : partial, forall a p q : R, (forall t : R, integer t /\ a <= t -> domain f t /\
  domain g t /\ p * f t <= q * g t) -> integer a /\ (integer a /\ ex (has_sum f a)) /\
  (integer a /\ ex (has_sum g a)) -> p * the (has_sum f a) <= q * the (has_sum g a)).
Proof.
  split; [clauses; apply terms_le, all_up_to; auto; apply H |].
  intros f g a p q H (Ha & [_ [v Hv]] & [_ [w Hw]]).
  rewrite (the_sum f a v), (the_sum g a w) by auto.
  refine (Rle_cv_lim _ (cv_scaled p _ _ Hv) (cv_scaled q _ _ Hw)).
  intros n. apply terms_le, all_from; auto. apply H.
Qed.

Theorem sum_shift_fact :
  (forall f : partial, forall a b c : R, integer a /\ integer b /\ integer c -> (integer a /\
  integer b) /\ integer (a + c) /\ integer (b + c) /\ (integer (a + c) /\ integer (b + c)) /\
  sum_between f a b = sum_between (fun t => f (t - c)) (a + c) (b + c)) /\
  (forall f : partial, forall a c : R, integer a /\ (integer a /\ ex (has_sum f a)) /\ integer c ->
  integer (a + c) /\ (integer (a + c) /\ ex (has_sum (fun t => f (t - c)) (a + c))) /\
  the (has_sum f a) = the (has_sum (fun t => f (t - c)) (a + c))).
Proof.
  split.
  - clauses. unfold sum_between. rewrite terms_shift. do 2 f_equal. lra.
  - intros f a c (Ha & [_ [v Hv]] & Hc).
    assert (K : has_sum (fun t => f (t - c)) (a + c) v).
    { apply (cv_from 0 (first_terms f a)); auto using eq_sym, terms_shift. }
    rewrite (the_sum _ _ _ Hv), (the_sum _ _ _ K). clauses. now exists v.
Qed.

Theorem sum_reverse_fact :
  forall f : partial, forall a b c : R, integer a /\ integer b /\ integer c -> (integer a /\
  integer b) /\ integer (c - b) /\ integer (c - a) /\ (integer (c - b) /\ integer (c - a)) /\
  sum_between f a b = sum_between (fun t => f (c - t)) (c - b) (c - a).
Proof.
  clauses. unfold sum_between. replace (c - a - (c - b)) with (b - a) by lra.
  destruct (as_count_cases (b - a + 1)) as [E | [_ ->]]; auto.
  rewrite <- (terms_reverse f a c), E. f_equal. lra.
Qed.

Theorem sum_additive_fact :
  (forall f g : partial, forall a b : R, integer a /\ integer b -> (integer a /\ integer b) /\
  (integer a /\ integer b) /\ (integer a /\ integer b) /\
  sum_between (fun t => f t + g t) a b = sum_between f a b + sum_between g a b) /\
  (forall f g : partial, forall a : R, integer a /\ (integer a /\ ex (has_sum f a)) /\ (integer a /\
  ex (has_sum g a)) -> (integer a /\ ex (has_sum (fun t => f t + g t) a)) /\
  the (has_sum (fun t => f t + g t) a) = the (has_sum f a) + the (has_sum g a)).
Proof.
  split; [clauses; apply terms_plus |]. intros f g a (Ha & [_ [v Hv]] & [_ [w Hw]]).
  assert (K : has_sum (fun t => f t + g t) a (v + w)).
  { refine (cv_from 0 _ _ _ _ (CV_plus _ _ _ _ Hv Hw)). intros n _. symmetry. apply terms_plus. }
  rewrite (the_sum _ _ _ Hv), (the_sum _ _ _ Hw), (the_sum _ _ _ K). clauses. now exists (v + w).
Qed.

Theorem sum_telescope_fact :
  (forall F f : partial, forall a b p : R, (forall t : R, integer t /\ a <= t /\ t <= b ->
  domain f t /\ domain F (t + 1) /\ domain F t /\ p * f t <= F (t + 1) - F t) -> integer a /\
  integer b /\ a <= b + 1 -> (integer a /\ integer b) /\
  p * sum_between f a b <= F (b + 1) - F a) /\
  (forall F f : partial, forall a p : R, (forall t : R, integer t /\ a <= t -> domain f t /\
  domain F (t + 1) /\ domain F t /\ p * f t <= F (t + 1) - F t) -> integer a /\ (integer a /\
  ex (has_sum f a)) /\ ex (has_limit F) -> p * the (has_sum f a) <= the (has_limit F) - F a).
Proof.
  split.
  - clauses. destruct (as_count_cases (b - a + 1)) as [E | [? _]]; auto; [| lra].
    replace (b + 1) with (a + INR (as_count (b - a + 1))) by lra.
    apply terms_telescope, all_up_to; auto. apply H.
  - intros F f a p H (Ha & [_ [v Hv]] & Hl). rewrite (the_sum f a v Hv).
    apply (@Rle_cv_lim (fun n => p * first_terms f a n) (fun n => F (a + INR n) - F a)).
    + intros n. apply terms_telescope, all_from; auto. apply H.
    + now apply cv_scaled.
    + apply CV_minus; [| apply cv_const]. intros eps Heps.
      destruct (beyond F a eps Hl Heps) as (M & HM & Near), (eventually_above (M - a)) as [N HN].
      exists N. intros n Hn. specialize (HN n Hn). apply Near; [lra |]. apply H. clauses.
Qed.

Theorem product_log_fact :
  (forall f : partial, forall a b : R, (forall t : R, integer t /\ a <= t /\ t <= b ->
  domain f t /\ f t > 0) -> integer a /\ integer b -> (integer a /\ integer b) /\ (integer a /\
  integer b /\ all_integers (Finite a) (Finite b) (fun u => f u > 0)) /\
  product_between f a b = exp (sum_between (fun u => ln (f u)) a b)) /\
  (forall f : partial, forall a : R, (forall t : R, integer t /\ a <= t -> domain f t /\
  f t > 0) -> integer a /\ (integer a /\ all_integers (Finite a) Infinity (fun u => f u > 0) /\
  ex (has_sum (fun u => ln (f u)) a)) -> (integer a /\ ex (has_product f a)) /\
  the (has_product f a) = exp (the (has_sum (fun u => ln (f u)) a))).
Proof.
  split.
  - clauses; [intros k Hk; simpl; intros; apply H; clauses |].
    apply factors_log, all_up_to; auto. apply H.
  - intros f a H (Ha & _ & _ & v & Hv). rewrite (the_sum _ _ _ Hv).
    assert (K : has_product f a (exp v)).
    { apply (cv_from 0 (fun n => exp (first_terms (fun u => ln (f u)) a n))).
      - intros n _. symmetry. apply factors_log, all_from; auto. apply H.
      - apply continuity_seq; auto. reg. }
    clauses; [now exists (exp v) | now apply the_limit].
Qed.

(* False: the strict mean value rule, if the slope may be 0. *)
Theorem rules_control_refuted : ~ (
  forall f f' : partial, forall a b : R, is_slope f f' ->
  (forall t : R, a <= t /\ t <= b -> regular f t) ->
  (forall t : R, a < t /\ t < b -> domain f' t /\ f' t >= 0) -> a < b -> f a < f b).
Proof.
  intros H. set (zero := Partial (fun _ => True) (fun _ => 0)).
  apply (Rlt_irrefl 0), (H zero zero 0 1); unfold is_slope, regular; simpl; clauses; [slope |].
  exists 1. clauses. apply Rabs_between. lra.
Qed.
