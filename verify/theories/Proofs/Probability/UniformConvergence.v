(* Lemma 2 of Hanneke (2007), with the printed radius.

   By Jensen's inequality, the exponential moment of the largest deviation is at most that of the
   largest difference between two samples. Given their 2m examples, Sauer's lemma leaves few
   concepts, and the two samples are a random deal of those examples into halves. *)

From Coq Require Import List Reals Lra Lia Permutation Classical_Prop.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Probability Spec.Confidence.
From Labelproof Require Import Proofs.Sums Proofs.Probability.Laws Proofs.Probability.Exponential.
From Labelproof Require Import Proofs.Probability.Tails Proofs.Probability.Sauer.
From Labelproof Require Import Proofs.Probability.Splitting.
Import ListNotations.
Local Open Scope R_scope.

Lemma mistake_cases h z : mistake h z = 0 \/ mistake h z = 1.
Proof. unfold mistake. destruct Bool.eqb; auto. Qed.

Lemma true_error_range D h : is_distribution D -> 0 <= true_error D h <= 1.
Proof.
  split; [apply expect_ge_const | apply expect_le_const]; auto; intros z _;
    destruct (mistake_cases h z); lra.
Qed.

Lemma sample_error_range s h : 0 <= sample_error s h <= 1.
Proof.
  unfold sample_error. destruct s as [| z0 s0]; [simpl; lra |].
  assert (Hn : 0 < INR (length (z0 :: s0))) by (apply lt_0_INR; simpl; lia).
  set (s := z0 :: s0) in *. clearbody s.
  assert (0 <= sum (mistake h) s <= INR (length s) * 1).
  { rewrite <- sum_const. split; [apply sum_nonneg | apply sum_le]; intros z _;
      destruct (mistake_cases h z); lra. }
  pose proof (Rinv_0_lt_compat _ Hn). rewrite <- (Rinv_r (INR (length s))) by lra. nra.
Qed.

(* A radius of 1 holds on every sample. *)
Lemma all_within_one H D r s : is_distribution D -> 1 <= r -> all_within H D r s.
Proof.
  intros HD Hr h _. pose proof (true_error_range D h HD). pose proof (sample_error_range s h).
  apply Rabs_le. lra.
Qed.

Lemma labelled_distribution marginal eta :
  is_distribution marginal -> (forall x, In x (map snd marginal) -> 0 <= eta x <= 1) ->
  is_distribution (labelled marginal eta).
Proof.
  intros HD H. apply bind_distribution; auto. intros.
  apply bind_distribution; auto using coin_distribution, ret_distribution.
Qed.

Lemma expect_labelled marginal eta f :
  expect (labelled marginal eta) f
  = expect marginal (fun x => eta x * f (x, true) + (1 - eta x) * f (x, false)).
Proof.
  unfold labelled. rewrite expect_bind. apply expect_ext. intros.
  now rewrite expect_bind, expect_coin, !expect_ret.
Qed.

Lemma expect_iid_sum {A} (D : distribution A) f m :
  is_distribution D -> expect (iid D m) (sum f) = INR m * expect D f.
Proof.
  intros HD. induction m; [rewrite expect_iid_0; simpl; lra |].
  rewrite expect_iid_S, (expect_ext D _ (fun a => f a + INR m * expect D f)).
  - rewrite expect_plus, expect_const, S_INR by easy. lra.
  - intros a. cbn [sum]. now rewrite expect_plus, expect_const, IHm by now apply iid_distribution.
Qed.

Lemma binomials_weighted x n : 0 <= x <= 1 ->
  forall d, INR (binomials_up_to n d) * x ^ d <= (1 + x) ^ n.
Proof.
  intros Hx. induction n as [| n IH]; intros d.
  - rewrite binomials_0_l. pose proof (pow_incr x 1 d Hx) as P. rewrite pow1 in P. simpl. lra.
  - destruct d.
    + rewrite binomials_0_r. pose proof (pow_R1_Rle (1 + x) (S n)). simpl in *. lra.
    + rewrite binomials_pascal, plus_INR. pose proof (IH d). pose proof (IH (S d)).
      cbn [pow] in *. nra.
Qed.

(* The sum in Sauer's lemma is at most (en/d)^d. *)
Lemma binomials_le_exp n d : (1 <= d <= n)%nat ->
  INR (binomials_up_to n d) <= exp (INR d * ln (exp 1 * INR n / INR d)).
Proof.
  intros [Hd%le_INR Hn%le_INR]. change (INR 1) with 1 in Hd. set (x := INR d / INR n).
  assert (Hx : 0 < x) by (apply Rdiv_lt_0_compat; lra).
  assert (E : INR n * x = INR d * 1) by (unfold x; field; lra). pose proof (exp_pos 1).
  apply Rmult_le_reg_r with (x ^ d); [now apply pow_lt |].
  eapply Rle_trans; [apply binomials_weighted; nra |].
  eapply Rle_trans; [apply pow_le_exp; lra |].
  rewrite E, !exp_INR_mult, exp_ln, <- Rpow_mult_distr by (apply Rdiv_lt_0_compat; nra).
  right. f_equal. unfold x. field. lra.
Qed.

(* The largest value of f on a list, or 0. *)
Definition largest {A} (f : A -> R) (l : list A) : R := fold_right (fun a => Rmax (f a)) 0 l.

Lemma largest_nonneg {A} (f : A -> R) l : 0 <= largest f l.
Proof. induction l; simpl; [lra | eapply Rle_trans; [eassumption | apply Rmax_r]]. Qed.

Lemma largest_ge {A} (f : A -> R) l a : In a l -> f a <= largest f l.
Proof.
  induction l; simpl; [easy |]. intros [-> | H]; [apply Rmax_l |].
  eapply Rle_trans; [auto | apply Rmax_r].
Qed.

Lemma largest_le {A} (f : A -> R) l c :
  0 <= c -> (forall a, In a l -> f a <= c) -> largest f l <= c.
Proof. induction l; simpl; intros; auto using Rmax_lub. Qed.

(* It grows with the difference, in either direction, between h's mistakes on s and on t. *)
Definition discord (c : R) (h : row) (s t : list example) : R :=
  exp (c * (sum (mistake h) s - sum (mistake h) t))
  + exp (- c * (sum (mistake h) s - sum (mistake h) t)).

Lemma discord_nonneg c h s t : 0 <= discord c h s t.
Proof. left. apply Rplus_lt_0_compat; apply exp_pos. Qed.

Lemma discord_dealt H d m c l : vc_at_most H d -> (1 <= m)%nat -> length l = (m + m)%nat ->
  dealt l m (fun s t => largest (fun h => discord c h s t) H)
  <= INR (binomials_up_to (m + m) d) * (2 * exp (c * c * (INR m + 2) / 4)).
Proof.
  intros Hd Hm Hl. destruct (few_representatives H d (map fst l) Hd) as (reps & L & C).
  rewrite map_length in L. unfold example in Hl. rewrite Hl in L.
  apply Rle_trans with (dealt l m (fun s t => sum (fun g => discord c g s t) reps)).
  - apply dealt_le; [unfold example; lia |]. intros s t P.
    apply largest_le; [apply sum_nonneg; auto using discord_nonneg |]. intros h Hh.
    destruct (C h Hh) as (g & Hg & E).
    assert (Same : forall z, In z (s ++ t) -> mistake h z = mistake g z).
    { intros z Hz. unfold mistake. rewrite E; auto. apply in_map. now rewrite P. }
    replace (discord c h s t) with (discord c g s t).
    + apply (sum_term_le (fun g => discord c g s t)); auto using discord_nonneg.
    + unfold discord. now rewrite !(sum_ext (mistake h) (mistake g)) by auto using in_or_app.
  - rewrite (dealt_sum l (discord c)). eapply Rle_trans; [apply sum_le with
      (g := fun _ => 2 * exp (c * c * (INR m + 2) / 4)) |].
    + intros g _. unfold discord. rewrite dealt_plus.
      pose proof (halves_moment (mistake g) l m c (mistake_cases g) Hl Hm).
      pose proof (halves_moment (mistake g) l m (- c) (mistake_cases g) Hl Hm) as N.
      replace (- c * - c) with (c * c) in N by ring. lra.
    + rewrite sum_const. apply Rmult_le_compat_r; [| now apply le_INR].
      left. apply Rmult_lt_0_compat; [lra | apply exp_pos].
Qed.

Lemma ghost_sample D h s m c : is_distribution D ->
  exp (c * (sum (mistake h) s - INR m * true_error D h))
  <= expect (iid D m) (fun t => exp (c * (sum (mistake h) s - sum (mistake h) t))).
Proof.
  intros HD. pose proof (iid_distribution D m HD). eapply Rle_trans; [| now apply jensen_exp].
  rewrite expect_scale, expect_minus, expect_const, expect_iid_sum by easy. now right.
Qed.

(* The tail of the largest deviation, at any radius r. *)
Lemma deviation_tail H D d m r : is_distribution D -> vc_at_most H d -> (1 <= m)%nat -> 0 <= r ->
  prob (iid D m) (fun s => ~ all_within H D r s)
  <= 2 * INR (binomials_up_to (m + m) d) * exp (- ((INR m * r) ^ 2 / (INR m + 2))).
Proof.
  intros HD Hd Hm Hr. pose proof (iid_distribution D m HD) as HS.
  assert (M : 0 < INR m) by (apply lt_0_INR; lia).
  set (u := INR m * r). set (c := 2 * u / (INR m + 2)).
  assert (Hc : 0 <= c) by (apply Rmult_le_pos; [unfold u; nra | left; apply Rinv_0_lt_compat; lra]).
  set (worst s t := largest (fun h => discord c h s t) H).
  apply Rle_trans with (expect (iid D m) (fun s => exp (- (c * u)) * expect (iid D m) (worst s))).
  - apply markov; auto. intros s [Ls _]%possible_iid; auto.
    pose proof (exp_pos (- (c * u))) as Hpos. split.
    { apply Rmult_le_pos; [lra |]. apply expect_ge_const; auto. intros. apply largest_nonneg. }
    intros Hbad. apply NNPP. intros Hsmall. apply Hbad. intros h Hh.
    apply Rnot_lt_le. intros Hfar. apply Hsmall.
    rewrite <- exp_0, <- (Rplus_opp_l (c * u)), exp_plus. apply Rmult_le_compat_l; [lra |].
    apply Rle_trans with (expect (iid D m) (discord c h s));
      [| apply expect_le; auto; intros t _; now apply (largest_ge (fun h => discord c h s t))].
    unfold discord. rewrite expect_plus.
    eapply Rle_trans; [| apply Rplus_le_compat; now apply ghost_sample].
    set (e := sample_error s h - true_error D h) in *.
    replace (sum (mistake h) s - _) with (INR m * e)
      by (unfold e, sample_error; rewrite Ls; field; lra).
    pose proof (exp_pos (c * (INR m * e))). pose proof (exp_pos (- c * (INR m * e))).
    assert (0 <= c * INR m) by nra. unfold Rabs in Hfar. destruct Rcase_abs in Hfar.
    + enough (exp (c * u) <= exp (- c * (INR m * e))) by lra. apply exp_le. unfold u. nra.
    + enough (exp (c * u) <= exp (c * (INR m * e))) by lra. apply exp_le. unfold u. nra.
  - rewrite expect_scale.
    replace (- (u ^ 2 / _)) with (- (c * u) + c * c * (INR m + 2) / 4) by (unfold c; field; lra).
    rewrite exp_plus. eapply Rle_trans; [apply Rmult_le_compat_l; [left; apply exp_pos |] |].
    + eapply Rle_trans; [apply (two_samples_dealt D HD (m + m)); reflexivity |].
      apply expect_le_const; [now apply iid_distribution |].
      intros l [Hl _]%possible_iid; auto. now apply (discord_dealt H d).
    + lra.
Qed.

(* The printed radius has a factor of 2 to spare. *)
Theorem lemma_2_with_half_delta H D d m delta : confidence_setting H D d m delta ->
  prob (iid D m) (all_within H D (vc_radius d m delta)) >= 1 - delta / 2.
Proof.
  intros (HD & Hd & Hm & Hdelta). pose proof (iid_distribution D m HD) as HS.
  destruct (Rle_dec 1 (vc_radius d m delta)) as [Hr | Hr%Rnot_le_lt].
  { rewrite prob_certain; auto using all_within_one. lra. }
  assert (M : 1 <= INR m) by (apply (le_INR 1); lia).
  pose proof (binomials_le_exp (m + m) d ltac:(lia)) as B.
  replace (exp 1 * INR (m + m)) with (2 * exp 1 * INR m) in B by (rewrite plus_INR; ring).
  unfold vc_radius in *. set (size := INR d * ln _) in *.
  set (q := (ln (4 / delta) + size) / INR m) in *. pose proof (sqrt_pos q) as Hq.
  assert (Hqq : q <= sqrt q * sqrt q).
  { destruct (Rle_dec 0 q); [rewrite sqrt_sqrt; lra | nra]. }
  set (w := sqrt q) in *. assert (0 < 1 / INR m) by (apply Rdiv_lt_0_compat; lra).
  pose proof (deviation_tail H D d m (1 / INR m + w) HD Hd ltac:(lia) ltac:(lra)) as T.
  rewrite prob_not in T by easy.
  assert (E : INR m * (1 / INR m + w) = 1 + INR m * w) by (field; lra). rewrite E in T.
  assert (X : exp (- ((1 + INR m * w) ^ 2 / (INR m + 2))) <= exp (- (ln (4 / delta) + size))).
  { apply exp_le, Ropp_le_contravar.
    replace (_ + size) with (INR m * q) by (unfold q; field; lra).
    apply Rle_trans with (INR m * (w * w)); [nra |].
    apply Rmult_le_reg_r with (INR m + 2); [lra |].
    unfold Rdiv. rewrite (Rmult_assoc (_ ^ 2)), Rinv_l by lra.
    assert (0 <= INR m * w * (1 - w)) by (apply Rmult_le_pos; nra). lra. }
  pose proof (exp_pos size).
  rewrite (exp_Ropp (_ + size)), exp_plus, exp_ln in X by (apply Rdiv_lt_0_compat; lra).
  pose proof (Rmult_le_compat _ _ _ _ (pos_INR _) (Rlt_le _ _ (exp_pos _)) B X) as P.
  replace (exp size * / _) with (delta / 4) in P by (field; lra). lra.
Qed.

Theorem printed_radius_converges : uniform_convergence 1.
Proof.
  intros H D d m delta Hs. rewrite Rmult_1_l. pose proof (lemma_2_with_half_delta _ _ _ _ _ Hs).
  destruct Hs as (_ & _ & _ & ?). lra.
Qed.

Theorem confidence_lemma_2_proof : confidence_lemma_2.
Proof.
  split; [exact printed_radius_converges |]. intros H D m HD _.
  apply prob_certain; [now apply iid_distribution |].
  intros s _. apply all_within_one; [easy | lra].
Qed.

(* At d = 1 and delta = 1/4, the two logarithms are at most 4 and n, if 6m <= 2^n. *)
Lemma radius_at_most m n w : 0 < INR m -> 6 * INR m <= 2 ^ n -> 0 <= w ->
  4 + INR n <= w * w * INR m -> vc_radius 1 m (1 / 4) <= 1 / INR m + w.
Proof.
  intros Hm Hn Hw H. apply Rplus_le_compat_l. rewrite <- (sqrt_square w Hw). apply sqrt_le_1_alt.
  assert (L : forall k x, 0 < x <= 2 ^ k -> ln x <= INR k).
  { intros k x Hx. rewrite <- (ln_exp (INR k)), <- (Rmult_1_r (INR k)). apply ln_le; [lra |].
    eapply Rle_trans; [apply Hx | apply (pow_le_exp k 1); lra]. }
  pose proof (L 4%nat (4 / (1 / 4)) ltac:(lra)) as L4. simpl in L4. change (INR 1) with 1.
  pose proof (exp_pos 1). pose proof exp_le_3. pose proof (L n (2 * exp 1 * INR m / 1) ltac:(nra)).
  apply Rmult_le_reg_r with (1 := Hm). unfold Rdiv at 1. rewrite Rmult_assoc, Rinv_l; lra.
Qed.

Lemma noisy_thresholds m p : (1 <= m)%nat -> 0 <= p <= 1 ->
  confidence_setting [[true; true]; [false; true]; [false; false]]
    (labelled (uniform [0; 1]%nat) (fun _ => p)) 1 m (1 / 4).
Proof.
  split; [apply labelled_distribution; auto; now apply uniform_distribution |].
  split; [exact thresholds_dimension | split; [lia | lra]].
Qed.

Theorem confidence_lemma_2_instance_proof : confidence_lemma_2_instance.
Proof.
  split; [apply noisy_thresholds; [lia | lra] |].
  eapply Rle_lt_trans; [apply (radius_at_most 100 10 (2 / 5)) |];
    rewrite ?INR_IZR_INZ; simpl; lra.
Qed.

(* On one example with a fair label, the sample error is 1/2 away, and G is below 4. *)
Theorem confidence_lemma_2_control_refuted : ~ confidence_lemma_2_control.
Proof.
  intros C. pose proof (noisy_thresholds 1 (1 / 2) ltac:(lia) ltac:(lra)) as Hs.
  specialize (C _ _ _ _ _ Hs). destruct Hs as [HD _].
  rewrite prob_never in C; [lra | now apply iid_distribution |].
  intros s [Ls _]%possible_iid W; auto. destruct s as [| z [|]]; try easy.
  specialize (W _ (in_eq _ _)).
  assert (G : vc_radius 1 1 (1 / 4) <= 1 / 1 + 11 / 4) by (apply (radius_at_most 1 3); simpl; lra).
  replace (true_error _ _) with (1 / 2) in W
    by (unfold true_error, expect, mistake; simpl; lra).
  unfold sample_error, Rabs in W. simpl in W.
  destruct Rcase_abs in W; destruct (mistake_cases [true; true] z); lra.
Qed.
