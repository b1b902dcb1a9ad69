(* Noisy GBS stops.

   Give each row the weight w = prior * likelihood, and let the overlap be the sum of
   sqrt(w(g) w(h)) over the ordered pairs of different rows. Summed over the two labels of a point,
   the term of a pair that it separates is multiplied by beta, and the others stay. The pairs that
   the most even point separates weigh at least as much as any one pair, so the overlap falls
   geometrically. But until the search stops it is at least sqrt(2 delta) times the whole weight. *)

From Coq Require Import List Reals Lra Lia Psatz Bool.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.NoisySearch.
From Labelproof Require Import Proofs.Sums Proofs.Search.Sides Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Noise.Search.
Import ListNotations.
Local Open Scope R_scope.

Section Overlap.
  Context {A : Type} (w : A -> R).

  Definition roots l := sum (fun a => sqrt (w a)) l.
  Definition overlap l := roots l * roots l - sum w l.
  Definition nonneg_on (l : list A) := forall a, In a l -> 0 <= w a.

  Lemma roots_nonneg l : 0 <= roots l.
  Proof. apply sum_nonneg. intros. apply sqrt_pos. Qed.

  Lemma nonneg_cons a l : nonneg_on (a :: l) -> 0 <= w a /\ nonneg_on l.
  Proof. unfold nonneg_on. auto with datatypes. Qed.

  Lemma overlap_cons a l : 0 <= w a -> overlap (a :: l) = 2 * sqrt (w a) * roots l + overlap l.
  Proof. intros Ha%sqrt_sqrt. unfold overlap, roots. simpl. lra. Qed.

  Lemma overlap_nonneg l : nonneg_on l -> 0 <= overlap l.
  Proof.
    induction l as [| a l IH]; [unfold overlap, roots; simpl; lra |].
    intros [Ha Hl%IH]%nonneg_cons. rewrite overlap_cons by easy.
    pose proof (sqrt_pos (w a)). pose proof (roots_nonneg l). nra.
  Qed.

  Lemma overlap_le_total l : nonneg_on l -> overlap l <= (INR (length l) - 1) * sum w l.
  Proof.
    induction l as [| a l IH]; [unfold overlap, roots; simpl; lra |].
    intros [Ha Hl]%nonneg_cons. specialize (IH Hl). rewrite overlap_cons by easy.
    assert (2 * sqrt (w a) * roots l <= INR (length l) * w a + sum w l).
    { unfold roots. rewrite <- sum_scale, <- sum_const, <- sum_plus. apply sum_le.
      intros b Hb%Hl%sqrt_sqrt. apply sqrt_sqrt in Ha.
      pose proof (pow2_ge_0 (sqrt (w a) - sqrt (w b))). lra. }
    cbn [length sum]. rewrite S_INR. lra.
  Qed.

  Lemma overlap_le_pairs {B} (name : A -> B) most l : nonneg_on l -> NoDup (map name l) ->
    (forall a b, In a l -> In b l -> name a <> name b -> sqrt (w a) * sqrt (w b) <= most) ->
    overlap l <= INR (length l) * (INR (length l) - 1) * most.
  Proof.
    induction l as [| a l IH]; [unfold overlap, roots; simpl; lra |].
    intros [Ha Hl]%nonneg_cons [New ND]%NoDup_cons_iff Pairs. rewrite overlap_cons by easy.
    specialize (IH Hl ND ltac:(auto with datatypes)).
    assert (sqrt (w a) * roots l <= INR (length l) * most).
    { unfold roots. rewrite <- sum_scale, <- sum_const. apply sum_le. intros b Hb.
      apply Pairs; auto with datatypes. intros E. apply New. rewrite E. now apply in_map. }
    cbn [length]. rewrite S_INR. lra.
  Qed.

  Lemma overlap_squared l : nonneg_on l ->
    2 * (sum w l * sum w l - sum (fun a => w a * w a) l) <= overlap l * overlap l.
  Proof.
    induction l as [| a l IH]; [unfold overlap, roots; simpl; lra |].
    intros [Ha Hl]%nonneg_cons. specialize (IH Hl). rewrite overlap_cons by easy.
    pose proof (overlap_nonneg l Hl) as Rest.
    pose proof (Rmult_le_pos _ _ (Rmult_le_pos _ _ (sqrt_pos (w a)) (roots_nonneg l)) Rest).
    assert (w a * sum w l <= sqrt (w a) * sqrt (w a) * (roots l * roots l))
      by (rewrite sqrt_sqrt by easy; unfold overlap in Rest; nra).
    cbn [sum]. lra.
  Qed.

  (* While no entry holds all but delta of the weight, the overlap is large. *)
  Lemma overlap_ge delta l : nonneg_on l -> 0 <= delta ->
    (forall a, In a l -> w a <= (1 - delta) * sum w l) -> sqrt (2 * delta) * sum w l <= overlap l.
  Proof.
    intros Hl Hd Light. pose proof (overlap_squared l Hl).
    assert (sum (fun a => w a * w a) l <= (1 - delta) * sum w l * sum w l).
    { rewrite <- (sum_scale (_ * _)). apply sum_le. intros a Ha. apply Rmult_le_compat_r; auto. }
    apply Rsqr_incr_0_var; [| now apply overlap_nonneg]. rewrite Rsqr_mult, Rsqr_sqrt by lra.
    unfold Rsqr. lra.
  Qed.
End Overlap.

(* Of two splits of one weight, the more even has the greater product. *)
Lemma even_split_product a b c d share :
  0 <= a -> 0 <= b -> 0 <= c -> 0 <= d -> a + b = c + d -> 0 <= share <= 1 ->
  share * Rmin c d <= Rmin a b -> share * (c * d) <= a * b.
Proof.
  assert (Sorted : forall a b c d, 0 <= a <= b -> 0 <= c <= d -> a + b = c + d -> 0 <= share <= 1 ->
                   share * c <= a -> share * (c * d) <= a * b).
  { clear. intros a b c d ? ? ? ? ?. destruct (Rle_dec c a); [| nra].
    assert (0 <= c * d <= a * b) by nra. nra. }
  intros. unfold Rmin in *. do 2 destruct Rle_dec;
    [specialize (Sorted a b c d) | specialize (Sorted b a c d)
     | specialize (Sorted a b d c) | specialize (Sorted b a d c)]; lra.
Qed.

Section Halting.
  Variables (prior : distribution row) (alpha delta share : R) (m : nat).
  Hypothesis setting : halting_setting prior alpha delta share m.
  Let N := INR (length prior).
  Let beta := 2 * sqrt (alpha * (1 - alpha)).
  Let choose := most_even_point prior alpha share m.

  Definition weight seen (e : R * row) := fst e * likelihood alpha seen (snd e).
  Definition weight_on seen (test : row -> bool) e := if test (snd e) then weight seen e else 0.
  Let plus seen x := weight_on seen (fun h => label h x).
  Let minus seen x := weight_on seen (fun h => negb (label h x)).

  Lemma weight_nonneg seen : nonneg_on (weight seen) prior.
  Proof.
    destruct setting as ((HD & Ha & _) & _). intros e He.
    apply Rmult_le_pos; [now apply HD | apply likelihood_nonneg; lra].
  Qed.

  Lemma weight_on_nonneg seen test : nonneg_on (weight_on seen test) prior.
  Proof. intros e He%(weight_nonneg seen). unfold weight_on. destruct test; lra. Qed.

  Lemma belief_sum seen test : belief prior alpha seen test = sum (weight_on seen test) prior.
  Proof. apply sum_ext. intros e _. unfold weight_on, weight. destruct test; lra. Qed.

  Lemma weight_le_sum seen test e :
    In e prior -> test (snd e) = true -> weight seen e <= sum (weight_on seen test) prior.
  Proof.
    intros He Passes. eapply Rle_trans; [| apply sum_term_le; [apply weight_on_nonneg | exact He]].
    unfold weight_on. rewrite Passes. lra.
  Qed.

  Lemma sides_add seen x :
    sum (plus seen x) prior + sum (minus seen x) prior = sum (weight seen) prior.
  Proof.
    rewrite <- sum_plus. apply sum_ext. intros e _. unfold plus, minus, weight_on.
    destruct label; simpl; lra.
  Qed.

  Lemma rate_range : 0 <= beta < 1 /\ 2 <= N * (N - 1) /\ 0 <= halting_rate N alpha share < 1.
  Proof.
    destruct setting as ((_ & Ha & _) & Hs & Two%le_INR & _). fold N in Two. simpl in Two.
    pose proof (sqrt_pos (alpha * (1 - alpha))).
    pose proof (sqrt_sqrt (alpha * (1 - alpha)) ltac:(nra)).
    assert (Hb : 0 <= beta < 1) by (unfold beta; nra). assert (2 <= N * (N - 1)) by nra.
    unfold halting_rate. fold beta.
    assert (0 < 2 * share * (1 - beta) / (N * (N - 1)) <= 1); [| lra].
    split; [apply Rdiv_lt_0_compat | apply div_le]; nra.
  Qed.

  (* Multiply the weights by p on the positive side of x, and by q on the negative side. *)
  Lemma overlap_scaled seen x v p q : 0 <= p -> 0 <= q ->
    (forall e, v e = (if label (snd e) x then p else q) * weight seen e) ->
    let A := roots (plus seen x) prior in let B := roots (minus seen x) prior in
    overlap v prior = p * (A * A) + q * (B * B) + 2 * sqrt (p * q) * (A * B)
                      - (p * sum (plus seen x) prior + q * sum (minus seen x) prior).
  Proof.
    intros Hp Hq E A B. unfold overlap. f_equal.
    - replace (roots v prior) with (sqrt p * A + sqrt q * B).
      + rewrite sqrt_mult by easy. rewrite <- (sqrt_sqrt p) at 3 by easy.
        rewrite <- (sqrt_sqrt q) at 3 by easy. ring.
      + unfold A, B, roots. rewrite <- !sum_scale, <- sum_plus. apply sum_ext. intros e _.
        rewrite E. unfold plus, minus, weight_on.
        destruct label; simpl; rewrite sqrt_0, sqrt_mult_alt by easy; lra.
    - rewrite <- !sum_scale, <- sum_plus. apply sum_ext. intros e _. rewrite E.
      unfold plus, minus, weight_on. destruct label; simpl; lra.
  Qed.

  Lemma overlap_after seen x :
    overlap (weight ((x, true) :: seen)) prior + overlap (weight ((x, false) :: seen)) prior =
    overlap (weight seen) prior
    - 2 * (1 - beta) * (roots (plus seen x) prior * roots (minus seen x) prior).
  Proof.
    destruct setting as ((_ & Ha & _) & _).
    rewrite (overlap_scaled seen x (weight ((x, true) :: seen)) (1 - alpha) alpha),
            (overlap_scaled seen x (weight ((x, false) :: seen)) alpha (1 - alpha)),
            (overlap_scaled seen x (weight seen) 1 1)
      by (try (intros e; unfold weight; simpl; destruct label; simpl); lra).
    rewrite (Rmult_comm (1 - alpha) alpha), Rmult_1_r, sqrt_1. unfold beta. ring.
  Qed.

  Lemma choice_is_even seen z : (z < m)%nat ->
    let lighter x := Rmin (sum (plus seen x) prior) (sum (minus seen x) prior) in
    share * lighter z <= lighter (choose seen).
  Proof.
    intros Hz lighter. destruct setting as (_ & Hs & _).
    assert (Listed : In z (seq 0 m)) by (apply in_seq; lia).
    unfold choose, most_even_point.
    set (f x := Rmin (belief prior alpha seen (fun h => label h x)) _).
    assert (Same : forall x, f x = lighter x) by (intros; unfold f; now rewrite !belief_sum).
    change (share * lighter z <= lighter (hd 0%nat (filter (fun x =>
      if Rle_dec (share * f (first_greatest f (seq 0 m) 0%nat)) (f x) then true else false)
      (seq 0 m)))).
    pose proof (first_greatest_ge f _ 0%nat z Listed) as Top.
    pose proof (first_greatest_in f (seq 0 m) 0%nat ltac:(now intros E; rewrite E in Listed)).
    set (top := first_greatest f _ _) in *. set (test x := if Rle_dec _ _ then true else false).
    assert (0 <= f top) by (rewrite Same; apply Rmin_glb; apply sum_nonneg, weight_on_nonneg).
    assert (Passes : In (hd 0%nat (filter test (seq 0 m))) (filter test (seq 0 m))).
    { assert (Some : In top (filter test (seq 0 m))); [| destruct filter; [easy | now left]].
      apply filter_In. split; [easy |]. unfold test. destruct Rle_dec; [easy | nra]. }
    apply filter_In in Passes as [_ Passes]. unfold test at 1 in Passes.
    destruct Rle_dec; [| easy]. rewrite <- !Same. nra.
  Qed.

  (* Some point separates a given pair, and the point chosen splits the weight nearly as evenly. *)
  Lemma choice_outweighs_pair seen g h : In g prior -> In h prior -> snd g <> snd h ->
    share * (sqrt (weight seen g) * sqrt (weight seen h))
    <= roots (plus seen (choose seen)) prior * roots (minus seen (choose seen)) prior.
  Proof.
    intros Hg Hh Differ. destruct setting as (_ & Hs & _ & _ & Rows).
    pose proof (Rows _ (in_map snd _ _ Hg)). pose proof (Rows _ (in_map snd _ _ Hh)).
    destruct (rows_differ (snd g) (snd h)) as (z & Hz & Apart); [congruence | easy |].
    pose proof (weight_nonneg seen g Hg). pose proof (weight_nonneg seen h Hh).
    assert (Sides : forall test, 0 <= sum (weight_on seen test) prior)
      by (intros; apply sum_nonneg, weight_on_nonneg).
    assert (Pair : weight seen g * weight seen h
      <= sum (plus seen z) prior * sum (minus seen z) prior).
    { destruct (label (snd g) z) eqn:Lg, (label (snd h) z) eqn:Lh; try easy;
        [| rewrite Rmult_comm]; apply Rmult_le_compat; try easy;
        apply weight_le_sum; now rewrite ?Lg, ?Lh. }
    set (x := choose seen).
    assert (Even : share * (sum (plus seen z) prior * sum (minus seen z) prior)
                   <= sum (plus seen x) prior * sum (minus seen x) prior).
    { apply even_split_product; try apply Sides; [now rewrite !sides_add | lra |].
      apply choice_is_even. lia. }
    assert (Roots : sum (plus seen x) prior * sum (minus seen x) prior
                    <= (roots (plus seen x) prior)² * (roots (minus seen x) prior)²).
    { apply Rmult_le_compat; try apply Sides;
        apply Rge_le, Rminus_ge, Rle_ge, overlap_nonneg, weight_on_nonneg. }
    apply Rsqr_incr_0_var; [| auto using Rmult_le_pos, roots_nonneg].
    rewrite !Rsqr_mult, !Rsqr_sqrt by easy. unfold Rsqr at 1.
    assert (0 <= share * (weight seen g * weight seen h)) by (apply Rmult_le_pos; nra).
    apply (Rmult_le_compat_l share) in Pair; [| lra].
    apply Rle_trans with (share * (weight seen g * weight seen h)); [| lra].
    rewrite Rmult_assoc. rewrite <- Rmult_1_l. apply Rmult_le_compat_r; lra.
  Qed.

  Lemma overlap_falls seen : let x := choose seen in
    overlap (weight ((x, true) :: seen)) prior + overlap (weight ((x, false) :: seen)) prior
    <= halting_rate N alpha share * overlap (weight seen) prior.
  Proof.
    intros x. rewrite overlap_after. destruct rate_range as (Hb & Pairs & _).
    pose proof setting as (_ & Hs & _ & Distinct & _). set (split := roots _ _ * _).
    assert (Few : overlap (weight seen) prior <= N * (N - 1) * (split / share)).
    { apply (overlap_le_pairs _ snd); [apply weight_nonneg | easy |]. intros g h Hg Hh Differ.
      apply le_div; [lra |]. rewrite Rmult_comm. now apply choice_outweighs_pair. }
    apply (Rmult_le_compat_l (2 * share * (1 - beta) / (N * (N - 1)))) in Few;
      [| apply div_nonneg; nra].
    replace (_ * (_ * (split / share))) with (2 * (1 - beta) * split) in Few by (field; nra).
    unfold halting_rate. fold beta. lra.
  Qed.

  Lemma unstopped_overlap seen : confident_row prior alpha (1 - delta) seen = None ->
    sqrt (2 * delta) * expect prior (likelihood alpha seen) <= overlap (weight seen) prior.
  Proof.
    unfold confident_row. destruct Rle_dec as [| Unsure]; [easy |]. intros _.
    destruct setting as ((_ & _ & Hd) & _). apply overlap_ge; [apply weight_nonneg | lra |].
    intros e He. apply Rnot_le_lt, Rlt_le in Unsure. eapply Rle_trans; [| exact Unsure].
    eapply Rle_trans; [| apply
        (first_greatest_ge (fun h => belief prior alpha seen (equal_rows h)));
                         apply in_map, He].
    rewrite belief_sum. apply weight_le_sum; [easy |].
    now destruct (equal_rows_spec (snd e) (snd e)).
  Qed.

  Lemma unstopped_after n : forall seen,
    sqrt (2 * delta) * expect prior (fun target => likelihood alpha seen target *
      prob (noisy_search prior alpha (1 - delta) choose target n seen) (fun o => o = None))
    <= halting_rate N alpha share ^ n * overlap (weight seen) prior.
  Proof.
    destruct rate_range as (_ & _ & Rate & _).
    assert (Stop : forall n seen (h : row),
      sqrt (2 * delta) * expect prior (fun target => likelihood alpha seen target *
        prob (ret (Some h)) (fun o => o = None))
      <= halting_rate N alpha share ^ n * overlap (weight seen) prior).
    { intros k seen h. rewrite expect_scale_r, prob_ret, indicator_false, !Rmult_0_r by easy.
      apply Rmult_le_pos; [now apply pow_le | apply overlap_nonneg, weight_nonneg]. }
    induction n as [| n IH]; intros seen; cbn [noisy_search]; destruct confident_row eqn:Unsure;
      auto.
    - rewrite expect_scale_r, prob_ret, indicator_true by easy.
      pose proof (unstopped_overlap seen Unsure). simpl. lra.
    - pose proof (overlap_falls seen) as Falls. set (x := choose seen) in *. cbv zeta in Falls.
      apply (Rmult_le_compat_l _ _ _ (pow_le _ n Rate)) in Falls.
      pose proof (Rplus_le_compat _ _ _ _ (IH ((x, true) :: seen)) (IH ((x, false) :: seen)))
        as Both.
      rewrite <- !Rmult_plus_distr_l, <- expect_plus in Both.
      eapply Rle_trans; [| eapply Rle_trans; [exact Both | unfold example in *; cbn [pow]; lra]].
      right. f_equal. apply expect_ext. intros target. rewrite prob_bind, expect_coin.
      cbn [likelihood]. destruct (label target x); cbn [xorb Bool.eqb]; unfold example; ring.
  Qed.
End Halting.

Theorem noisy_gbs_halts_proof : noisy_gbs_halts.
Proof.
  intros prior alpha delta share m setting N.
  destruct (rate_range _ _ _ _ _ setting) as (_ & _ & Rate). split; [exact Rate |]. intros n.
  pose proof (unstopped_after _ _ _ _ _ setting n []) as After. cbn [likelihood] in After.
  rewrite expect_scale in After.
  pose proof (overlap_le_total _ _ (weight_nonneg _ _ _ _ _ setting [])) as Start.
  destruct setting as ((HD & _ & Hd) & _).
  change (sum _ prior) with (expect prior (fun _ => 1)) in Start.
  rewrite expect_const in Start by easy. fold N in Rate, After, Start.
  apply (Rmult_le_compat_l _ _ _ (pow_le _ n (proj1 Rate))) in Start.
  assert (Root : 0 < sqrt (2 * delta)) by (apply sqrt_lt_R0; lra).
  unfold Rdiv. rewrite Rmult_comm, <- Rmult_assoc. apply le_div; [easy |].
  unfold noisy_unstopped. lra.
Qed.

Lemma even_pair_setting g h alpha m :
  g <> h -> length g = m -> length h = m -> 0 <= alpha < 1 / 2 ->
  halting_setting [(1 / 2, g); (1 / 2, h)] alpha (1 / 4) 1 m.
Proof.
  intros Differ Lg Lh Ha. repeat split; simpl; try lra; try lia.
  - intros e [<- | [<- | []]]; simpl; lra.
  - repeat constructor; simpl; [intros [E | []]; congruence | easy].
  - now intros k [<- | [<- | []]].
Qed.

Theorem noisy_gbs_halts_instance_proof : noisy_gbs_halts_instance.
Proof.
  split; [apply even_pair_setting; (easy || lra) |]. split.
  - change (_ :: _) with two_rows. unfold noisy_unstopped. cbn [noisy_search].
    replace (confident_row two_rows _ _ _) with (@None row) by (symmetry; evaluate_stop).
    rewrite prob_ret, indicator_true by easy. apply expect_const, two_rows_setting.
  - unfold halting_rate. replace (1 / 10 * _) with (3 / 10 * (3 / 10)) by lra.
    rewrite sqrt_square; lra.
Qed.

(* Without noise the bound for two rows is 0 after one label. But they may agree at point 0. *)
Theorem noisy_gbs_halts_control_refuted : ~ noisy_gbs_halts_control.
Proof.
  intros C. destruct (C [(1 / 2, [true; true]); (1 / 2, [true; false])] 0 (1 / 4) 1 2%nat) as [_ B];
    [apply even_pair_setting; (easy || lra) |].
  specialize (B 1%nat). replace (halting_rate _ _ _) with 0 in B
    by (unfold halting_rate; rewrite Rmult_0_l, sqrt_0; simpl; lra).
  unfold noisy_unstopped in B. cbn [noisy_search] in B.
  replace (confident_row _ _ _ []) with (@None row) in B by (symmetry; evaluate_stop).
  unfold expect at 1 in B. cbn [sum fst snd] in B. rewrite !prob_bind, !expect_coin in B.
  cbn [label nth xorb] in B.
  replace (confident_row _ _ _ [(0%nat, true)]) with (@None row) in B by (symmetry; evaluate_stop).
  rewrite prob_ret, indicator_true in B by easy. lra.
Qed.
