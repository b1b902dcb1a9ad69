(* Chernoff's method, and with it the inequalities of Hoeffding and Bernstein. *)

From Coq Require Import List Reals Lra Lia.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Inequalities Proofs.Sums.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Probability.Exponential.
Import ListNotations.
Local Open Scope R_scope.

Lemma jensen_exp {A} (D : distribution A) f :
  is_distribution D -> exp (expect D f) <= expect D (fun a => exp (f a)).
Proof.
  intros HD. set (c := expect D f).
  apply Rle_trans with (expect D (fun a => exp c * (1 + (f a - c)))).
  - rewrite expect_scale, expect_plus, expect_minus, !expect_const by easy. fold c. lra.
  - apply expect_le; auto using exp_tangent.
Qed.

(* Markov's inequality for exp f. *)
Lemma chernoff {A} (D : distribution A) (P : A -> Prop) f c level :
  is_distribution D -> expect D (fun a => exp (f a)) <= exp c ->
  (forall a, possible D a -> P a -> c + level <= f a) -> prob D P <= exp (- level).
Proof.
  intros HD Hc H. apply Rle_trans with (expect D (fun a => exp (- (c + level)) * exp (f a))).
  - apply markov; auto. intros a Ha. rewrite <- exp_plus. split; [left; apply exp_pos |].
    intros Pa. rewrite <- exp_0. apply exp_le. specialize (H a Ha Pa). lra.
  - rewrite expect_scale. replace (- level) with (- (c + level) + c) by ring. rewrite exp_plus.
    apply Rmult_le_compat_l; [left; apply exp_pos | easy].
Qed.

Lemma independent_map_distribution {I A} (X : I -> distribution A) l :
  (forall i, In i l -> is_distribution (X i)) -> is_distribution (independent (map X l)).
Proof.
  intros H. apply independent_distribution. intros D HD.
  apply in_map_iff in HD as (i & <- & Hi). auto.
Qed.

(* Exponential moments of independent variables multiply. *)
Lemma moment_independent {I A} (X : I -> distribution A) f s c l :
  (forall i, In i l ->
     is_distribution (X i) /\ expect (X i) (fun a => exp (s * f a)) <= exp (c i)) ->
  expect (independent (map X l)) (fun xs => exp (s * sum f xs)) <= exp (sum c l).
Proof.
  induction l as [| i l IH]; intros H; cbn [map sum].
  - cbn [independent]. rewrite expect_ret. apply exp_le. simpl. lra.
  - destruct (H i (in_eq _ _)) as [HD Hi]. specialize (IH (fun j Hj => H j (in_cons _ _ _ Hj))).
    rewrite expect_independent, exp_plus.
    apply Rle_trans with (expect (X i) (fun a => exp (s * f a) * exp (sum c l))).
    + apply expect_le; auto. intros a _.
      rewrite (expect_ext _ _ (fun xs => exp (s * f a) * exp (s * sum f xs))), expect_scale.
      * apply Rmult_le_compat_l; [left; apply exp_pos | easy].
      * intros. rewrite <- exp_plus. f_equal. simpl. ring.
    + rewrite expect_scale_r. apply Rmult_le_compat_r; [left; apply exp_pos | easy].
Qed.

Lemma moment_iid {A} (D : distribution A) f s c n :
  is_distribution D -> expect D (fun a => exp (s * f a)) <= exp c ->
  expect (iid D n) (fun xs => exp (s * sum f xs)) <= exp (INR n * c).
Proof.
  intros HD H. unfold iid. rewrite <- (map_id (repeat D n)), <- (sum_repeat (fun _ => c) D).
  apply moment_independent. intros E HE. now rewrite (repeat_spec _ _ _ HE).
Qed.

(* Hoeffding's lemma: by convexity, the worst variable takes only the two ends of its range. *)
Lemma moment_bounded {A} (D : distribution A) f a b s :
  is_distribution D -> (forall x, possible D x -> a <= f x <= b) ->
  expect D (fun x => exp (s * f x)) <= exp (s * expect D f + s * s * (b - a) ^ 2 / 8).
Proof.
  intros HD H.
  assert (Ha : a <= expect D f) by (apply expect_ge_const; auto; apply H).
  assert (Hb : expect D f <= b) by (apply expect_le_const; auto; apply H).
  destruct (Req_dec a b) as [<- | Hab].
  { apply expect_le_const; auto. intros x Hx. apply exp_le. specialize (H x Hx).
    replace (f x) with (expect D f) by lra. lra. }
  assert (Hw : 0 < / (b - a)) by (apply Rinv_0_lt_compat; lra).
  set (share y := (y - a) * / (b - a)).
  assert (Hs : forall y, a <= y <= b -> 0 <= share y <= 1).
  { intros y Hy. unfold share. rewrite <- (Rinv_r (b - a)) by lra. nra. }
  apply Rle_trans with
    (expect D (fun x => share (f x) * (exp (s * b) - exp (s * a)) + exp (s * a))).
  - apply expect_le; auto. intros x Hx.
    replace (s * f x) with (share (f x) * (s * b) + (1 - share (f x)) * (s * a))
      by (unfold share; field; lra).
    eapply Rle_trans; [apply exp_chord; auto | lra].
  - unfold share. rewrite expect_plus, !expect_scale_r, expect_minus, !expect_const by easy.
    eapply Rle_trans; [| eapply Rle_trans;
      [apply (hoeffding_two_values (share (expect D f)) (s * b) (s * a)); auto |]].
    + unfold share. lra.
    + apply exp_le. right. unfold share. field. lra.
Qed.

Lemma moment_variance {A} (D : distribution A) f b s :
  is_distribution D -> (forall x, possible D x -> f x - expect D f <= b) -> 0 <= s -> s * b < 3 ->
  expect D (fun x => exp (s * f x))
  <= exp (s * expect D f
          + s * s / (2 * (1 - s * b / 3)) * expect D (fun x => (f x - expect D f) ^ 2)).
Proof.
  intros HD H Hs Hb. set (mu := expect D f) in *. set (k := s * s / _).
  apply Rle_trans with
    (expect D (fun x => exp (s * mu) * (1 + s * (f x - mu) + k * (f x - mu) ^ 2))).
  - apply expect_le; auto. intros x Hx. specialize (H x Hx).
    replace (s * f x) with (s * mu + s * (f x - mu)) by ring. rewrite exp_plus.
    apply Rmult_le_compat_l; [left; apply exp_pos |].
    eapply Rle_trans; [apply (exp_le_parabola _ (s * b)); nra | right; unfold k; field; lra].
  - rewrite expect_scale, !expect_plus, !expect_scale, expect_minus, !expect_const, exp_plus
      by easy.
    apply Rmult_le_compat_l; [left; apply exp_pos |].
    eapply Rle_trans; [| apply exp_ineq1_le]. fold mu. lra.
Qed.

(* The best multiplier s for Bernstein's inequality. *)
Lemma bernstein_multiplier b v L : 0 <= b -> 0 < v -> 0 < L ->
  exists s, 0 < s /\ s * b < 3 /\
    s * (sqrt (2 * v * L) + b * L / 3) = s * s / (2 * (1 - s * b / 3)) * v + L.
Proof.
  intros Hb Hv HL. assert (Hr : 0 < sqrt (2 * v * L)) by (apply sqrt_lt_R0; nra).
  assert (E : sqrt (2 * v * L) * sqrt (2 * v * L) = 2 * v * L) by (apply sqrt_sqrt; nra).
  set (r := sqrt _) in *. clearbody r. assert (Hd : 0 < 3 * v + b * r) by nra.
  exists (3 * r / (3 * v + b * r)). split; [apply Rdiv_lt_0_compat; lra | split].
  - apply Rmult_lt_reg_r with (1 := Hd). field_simplify; lra.
  - replace L with (r * r / (2 * v)) by (rewrite E; field; lra). field. lra.
Qed.

Lemma bernstein_factor_nonneg s b : s * b < 3 -> 0 <= s * s / (2 * (1 - s * b / 3)).
Proof. intros. apply Rmult_le_pos; [nra | left; apply Rinv_0_lt_compat; lra]. Qed.

Lemma upper_tail_chernoff X n t s c level : 0 <= s ->
  (forall i, (i < n)%nat -> is_distribution (X i) /\
     expect (X i) (fun x => exp (s * x)) <= exp (s * mean_of (X i) + c i)) ->
  sum c (seq 0 n) + level <= s * t -> upper_tail X n t <= exp (- level).
Proof.
  intros Hs H Ht. eapply chernoff.
  - apply independent_map_distribution. intros i Hi%in_seq. apply H. lia.
  - apply (moment_independent X (fun x => x) s (fun i => s * mean_of (X i) + c i)).
    intros i Hi%in_seq. apply H. lia.
  - intros xs _ Hxs. cbv beta. rewrite sum_plus, sum_scale. nra.
Qed.

Theorem probability_hoeffding_proof : probability_hoeffding.
Proof.
  intros X a b n t (H & Hw & Ht). set (w := squared_ranges a b n) in *. set (s := 4 * t / w).
  replace (_ / w) with (- (2 * t ^ 2 / w)) by lra.
  apply (upper_tail_chernoff X n t s (fun i => s * s * (b i - a i) ^ 2 / 8)).
  - apply Rmult_le_pos; [lra | left; now apply Rinv_0_lt_compat].
  - intros i Hi. destruct (H i Hi). split; auto. now apply (moment_bounded (X i) (fun x => x)).
  - unfold Rdiv at 1. rewrite sum_scale_r, sum_scale. change (sum _ _) with w.
    right. unfold s. field. lra.
Qed.

Theorem probability_bernstein_proof : probability_bernstein.
Proof.
  intros X n b v L (H & Hvar & Hb & Hv & HL).
  destruct (bernstein_multiplier b v L Hb Hv HL) as (s & Hs & Hsb & E).
  apply (upper_tail_chernoff X n _ s (fun i => s * s / (2 * (1 - s * b / 3)) * variance_of (X i))).
  - lra.
  - intros i Hi. destruct (H i Hi). split; auto.
    apply (moment_variance (X i) (fun x => x)); auto; lra.
  - rewrite sum_scale. pose proof (Rmult_le_compat_l _ _ _ (bernstein_factor_nonneg s b Hsb) Hvar).
    lra.
Qed.

(* Instances and controls *)

Lemma two_values_distribution p (u v : R) : 0 <= p <= 1 -> is_distribution [(p, u); (1 - p, v)].
Proof. split; simpl; [intros e [<- | [<- | []]]; simpl |]; lra. Qed.

Lemma fair_sign_facts :
  is_distribution fair_sign /\ forall x, possible fair_sign x -> -1 <= x <= 1.
Proof.
  split; [split; simpl; [intros e [<- | [<- | []]]; simpl |]; lra |].
  intros x [<- | [<- | []]]%possible_listed; simpl; lra.
Qed.

Theorem probability_hoeffding_instance_proof : probability_hoeffding_instance.
Proof.
  split.
  - split; [intros; apply fair_sign_facts | unfold squared_ranges; simpl; lra].
  - unfold upper_tail, prob, mean_of, expect. simpl. indicators; lra.
Qed.

(* The tail 1/4 is above exp(-2). *)
Theorem probability_hoeffding_control_refuted : ~ probability_hoeffding_control.
Proof.
  intros C. destruct probability_hoeffding_instance_proof as [H E]. apply C in H. rewrite E in H.
  replace (_ / squared_ranges _ _ _) with (- (1 + 1)) in H by (unfold squared_ranges; simpl; field).
  assert (I : exp (- (1 + 1)) * (exp 1 * exp 1) = 1)
    by (now rewrite <- !exp_plus, Rplus_opp_l, exp_0).
  pose proof (exp_ineq1 1 ltac:(lra)). assert (4 < exp 1 * exp 1) by nra. nra.
Qed.

Theorem probability_bernstein_instance_proof : probability_bernstein_instance.
Proof.
  destruct fair_sign_facts as [HD H]. split; [| unfold variance_of, mean_of, expect; simpl; lra].
  split; auto. intros x Hx%H. unfold mean_of, expect. simpl. lra.
Qed.

(* A coin of chance 1/11 exceeds its mean by 10/11 = sqrt(2vL) at L = 5, and 1/11 > exp(-5). *)
Theorem probability_bernstein_control_refuted : ~ probability_bernstein_control.
Proof.
  intros C. specialize (C (fun _ => [(1 / 11, 1); (1 - 1 / 11, 0)]) 1%nat 1 (10 / 121) 5).
  replace (2 * (10 / 121) * 5) with (10 / 11 * (10 / 11)) in C by lra.
  rewrite sqrt_square in C by lra. lapply C; clear C.
  - pose proof (pow_le_exp 5 1 ltac:(lra)) as B.
    replace (INR 5 * 1) with 5 in B by (simpl; lra).
    assert (I : exp (- (5)) * exp 5 = 1) by (now rewrite <- exp_plus, Rplus_opp_l, exp_0).
    assert (exp (- (5)) < 1 / 11) by nra.
    unfold upper_tail, prob, mean_of, expect. simpl. indicators; lra.
  - split; [| unfold variance_of, mean_of, expect; simpl; lra].
    split; [apply two_values_distribution; lra |].
    intros x [<- | [<- | []]]%possible_listed; unfold mean_of, expect; simpl; lra.
Qed.
