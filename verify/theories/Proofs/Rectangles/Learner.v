(* The learner is correct under any noise, and does not fall back when there is none. *)

From Coq Require Import Arith Bool Classical Lia List Lra Psatz Reals ZArith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Geometry Spec.Measure.
From Labelproof Require Import Spec.RectanglePlan Spec.RectangleLearner.
From Labelproof Require Import Proofs.Logarithms Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Probability.Exponential.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Cube.Boxes Proofs.Measure.Infimum.
From Labelproof Require Import Proofs.Measure.Spaces Proofs.Measure.Upper.
From Labelproof Require Import Proofs.Rectangles.Cuts Proofs.Rectangles.Grids.
From Labelproof Require Import Proofs.Rectangles.Runs.
Import ListNotations.
Local Open Scope R_scope.

Lemma agrees_iff g S : agrees g S = true <-> Forall (fun z => ~ holds g (fst z) <> snd z) S.
Proof.
  unfold agrees. rewrite forallb_forall, Forall_forall.
  split; intros H z Hz%H; [apply eqb_prop in Hz; tauto | now apply eqb_true_iff, NNPP].
Qed.

Lemma all_miss_below_exp p m : 0 <= p <= 1 -> (1 - p) ^ m <= exp (INR m * - p).
Proof. intros Hp. rewrite exp_INR_mult. apply pow_incr. pose proof (exp_ineq1_le (- p)). lra. Qed.

Lemma empty_holds_nothing n c : (1 <= n)%nat -> holds (empty_block n) c = false.
Proof.
  intros Hn. destruct n; [lia |]. destruct c; [easy |]. apply not_true_is_false.
  intros Holds%holds_cons. lia.
Qed.

Section Learner.
Variables (T : task) (setting : rectangle_setting 1 T).
Notation n := (task_n T).
Notation pos := (task_pos T).
Notation epsilon := (task_epsilon T).
Notation delta := (task_delta T).
Notation m := (task_m T).
Notation k := (task_k T).
Notation K := (task_K T).
Notation examples := (grid_examples n pos K).
Notation error g := (box_error n pos (block_box K g)).
Let oracle : is_oracle n pos. Proof. apply setting. Qed.
Let He : 0 < epsilon < 1. Proof. apply setting. Qed.
Let Hd : 0 < delta < 1. Proof. apply setting. Qed.
Let parts := task_K_pos T.
Let law : is_distribution examples := grid_distribution K parts oracle.
Let sampling : is_probability_space (finite_space examples) := discrete_space _ law.

Lemma sample_is_large : ln (4 / delta) <= epsilon * INR m /\ 1 <= ln (4 / delta).
Proof.
  split; [rewrite <- (Rmult_1_l (ln _)); apply div_le_iff; [lra | apply setting] |].
  rewrite <- (ln_exp 1) at 1. apply ln_le; [apply exp_pos |]. apply le_div_iff; [lra |].
  pose proof exp_le_3. nra.
Qed.

Lemma bad_block_seldom_agrees g : is_block K n g ->
  sample_chance (finite_space examples) m (fun S => error g > epsilon /\ agrees g S = true)
  <= delta / 4.
Proof.
  intros Hg. destruct (Rgt_dec (error g) epsilon) as [Bad |];
    [| rewrite sample_chance_never by tauto; lra].
  eapply Rle_trans; [apply sample_chance_mono; [easy | intros S _ [_ All%agrees_iff]; exact All] |].
  eapply Rle_trans; [now apply chance_of_all |].
  pose proof (prob_range examples (fun z => holds g (fst z) <> snd z) law) as Range.
  rewrite prob_not by easy. rewrite (error_on_grid K parts oracle g Hg) in Range |- *.
  eapply Rle_trans; [apply (all_miss_below_exp (error g) m); lra |].
  replace (delta / 4) with (exp (- ln (4 / delta))).
  - apply exp_le. pose proof sample_is_large. pose proof (pos_INR m). nra.
  - rewrite exp_Ropp, exp_ln by (apply Rdiv_lt_0_compat; lra). field. lra.
Qed.

Lemma empty_is_block : is_block K n (empty_block n).
Proof. apply repeat_block; lia. Qed.

Lemma no_positive_agrees S : find snd S = None -> agrees (empty_block n) S = true.
Proof.
  intros None. apply forallb_forall. intros z ->%(find_none _ _ None).
  rewrite empty_holds_nothing; [easy | apply setting].
Qed.

(** Steps 0 to 2: a wrong all-negative answer, or a start in an unlucky cell, or a later failure. *)
Lemma learner_fails bad (start : cell -> Prop) c : 0 <= c ->
  (error (empty_block n) <= epsilon -> ~ bad (Answered (block_box K (empty_block n)) m)) ->
  (forall x, start x -> fails T bad (find_sides k [] x (check m)) m <= c) ->
  chance_that (rectangle_learner T) bad
  <= delta / 4 + c + INR m * prob examples (fun z => snd z = true /\ ~ start (fst z)).
Proof.
  intros Hc Empty Search. pose proof (bad_block_seldom_agrees _ empty_is_block) as Seldom.
  eapply Rle_trans; [| apply Rplus_le_compat_r, Rplus_le_compat_r, Seldom].
  apply (draws_at_most _ law); [easy | intros S; apply (fails_at_most_one T setting) |].
  intros S _ Lucky Common. cbv beta. destruct (find snd S) as [[x y] |] eqn:First.
  - apply find_some in First as [Listed Positive]. rewrite Forall_forall in Lucky.
    apply Search, NNPP. specialize (Lucky _ Listed). tauto.
  - simpl. rewrite indicator_false; [easy |]. apply Empty, Rnot_gt_le.
    auto using no_positive_agrees.
Qed.

(** * Under any noise *)

Lemma good_answer g labels : is_block K n g -> error g <= epsilon ->
  good_ending T (Answered (block_box K g) labels).
Proof.
  intros Hg Small a ->. split; [now apply block_in_cube |]. pose proof (noise_nonneg T setting).
  lra.
Qed.

Lemma check_fails g used : is_block K n g ->
  fails T (fun e => ~ good_ending T e) (check m g) used <= 3 / 4 * delta.
Proof.
  intros Hg. pose proof (bad_block_seldom_agrees g Hg) as Seldom.
  eapply Rle_trans; [apply (draws_at_most _ law (fun _ => False) (delta / 2)) with
                       (rare := fun S => error g > epsilon /\ agrees g S = true) |].
  - lra.
  - intros S. apply (fails_at_most_one T setting).
  - intros S _ _ Common. cbv beta. destruct agrees; [| apply (fall_back_fails T setting 0)].
    simpl. rewrite indicator_false; [lra |]. intros []. apply good_answer, Rnot_gt_le; tauto.
  - rewrite prob_never by auto. lra.
Qed.

Theorem learner_correct : chance_that (rectangle_learner T) (fun e => ~ good_ending T e) <= delta.
Proof.
  set (grid c := on_grid n K c = true).
  eapply Rle_trans; [apply (learner_fails _ grid (3 / 4 * delta)); [lra | |] |].
  - intros Small []. now apply (good_answer _ _ empty_is_block).
  - intros x Hx. apply Rle_trans with (3 / 4 * delta + 2 * INR (length x) * (INR k * 0)); [| lra].
    apply (find_sides_fails T setting _ grid (fun _ => False) 0); try easy; try lra.
    + intros c Hc. unfold prob, expect, plausible. simpl. rewrite !indicator_false by tauto. lra.
    + intros g later _ Hg%(found_block T); [| easy]. apply check_fails.
      now apply on_grid_iff in Hx as [<- _].
  - rewrite prob_never; [lra | easy |]. intros z (p & Listed & _) [_ []].
    apply (grid_entry K parts oracle _ Listed).
Qed.

(** * Without noise. The target t need only have a tiny error, so nu need not be attained. *)

Section Target.
Variables (t : box) (Ht : in_cube n t).
Let eta := box_error n pos t.
Let sure c := inside (cell_box K c) t.
Let maybe c := on_grid n K c = true /\ overlap (cell_box K c) t.
Let blur := eta + 2 * INR n * / IZR K.
Let slip := eta * IZR K ^ n.

Lemma labels_seldom_slip c : on_grid n K c = true ->
  prob (cell_examples pos K c) (fun z => ~ plausible maybe sure z) <= slip.
Proof.
  intros Grid. destruct (cell_in_cube K parts n c Grid) as [Cube Volume].
  pose proof (error_nonneg oracle t Ht) as Eta. pose proof (IZR_lt _ _ parts) as Pos.
  pose proof (negatives_inside oracle _ t Cube Ht) as Inside.
  pose proof (positives_outside oracle _ t Cube Ht) as Outside.
  assert (One : box_volume (cell_box K c) * IZR K ^ n = 1).
  { rewrite Volume, <- Rpow_mult_distr, Rinv_l by lra. apply pow1. }
  pose proof (pow_lt _ n Pos). unfold prob, expect, plausible, slip, eta.
  cbn [cell_examples sum fst snd].
  assert (Inverse : / box_volume (cell_box K c) = IZR K ^ n).
  { rewrite <- (Rmult_1_r (/ _)), <- One. field. intros Zero. rewrite Zero in One. lra. }
  unfold Rdiv. rewrite Inverse.
  destruct (classic (sure c)) as [Sure |].
  - pose proof (inside_on_grid K parts n c t Ht Sure).
    rewrite indicator_false, indicator_true by (unfold maybe; tauto). specialize (Inside Sure). nra.
  - rewrite (indicator_false (~ ~ _)) by tauto.
    destruct (indicator_cases (~ maybe c)) as [[No ->] | [_ ->]]; [| nra].
    specialize (Outside (fun O => No (conj Grid O))). nra.
Qed.

(** From a cell inside the target, each search ends within one cell of a face. *)
Lemma found_is_near after : forall before g front back, t = front ++ back ->
  inside (cell_box K before) front -> inside (cell_box K after) back ->
  found maybe sure before after g -> near (/ IZR K) (block_box K g) back.
Proof.
  assert (Join : forall a b, cell_box K (a ++ b) = cell_box K a ++ cell_box K b).
  { intros. unfold cell_box, block_box. now rewrite !map_app. }
  induction after as [| j rest IH];
    intros before [| [low high] g] front back Split Front Back; try easy.
  { inversion Back. constructor. }
  intros (Order & [_ Low] & [_ High] & Below & Above & Rest).
  destruct back as [| [l h] back]; [inversion Back |]. rewrite cell_box_cons in Back.
  inversion_clear Back as [| ? ? ? ? Side Others]. rewrite block_box_cons. constructor.
  2: { apply (IH (before ++ [j]) g (front ++ [(l, h)])); trivial; [now rewrite <- app_assoc |].
       rewrite Join.
       apply Forall2_app; [easy | apply Forall2_cons; [exact Side | apply Forall2_nil]]. }
  assert (Sure : forall i, l <= tick K i -> tick K (i + 1) <= h -> sure (before ++ i :: rest)).
  { intros i ? ?. unfold sure. rewrite Join, Split. apply Forall2_app; [easy | now constructor]. }
  assert (Meets : forall i, overlap (cell_box K (before ++ i :: rest)) t ->
                  l < tick K (i + 1) /\ tick K i < h).
  { intros i. rewrite Join, Split. clear - Front.
    induction Front; intros O; inversion_clear O; auto. }
  apply Meets in Low, High. specialize (Sure (low - 1)%Z) as Lower. specialize (Sure high).
  pose proof (tick_next K (low - 1)) as Before. pose proof (tick_next K (high - 1)) as Last.
  rewrite Z.sub_add in *. pose proof (tick_le K parts low j ltac:(lia)).
  pose proof (tick_le K parts (j + 1) high ltac:(lia)). pose proof (width_pos K parts).
  rewrite !tick_next in *. simpl in Side |- *.
  repeat split; try lra; apply Rnot_lt_le; intros Far;
    [apply Below, Lower | apply Above, Sure]; lra.
Qed.

Lemma positives_seldom_unsure : prob examples (fun z => snd z = true /\ ~ sure (fst z)) <= blur.
Proof.
  destruct (inner_block K parts n t Ht) as (g & Hg & Near & Within).
  eapply Rle_trans; [| apply (error_near oracle _ _ t (block_in_cube K parts n g Hg) Ht Near)].
  rewrite <- (error_on_grid K parts oracle) by easy. apply prob_mono; [easy |].
  intros z _ [-> No] Holds. now apply No, Within.
Qed.

Definition quick_ending (e : ending) : Prop := exists a labels, e = Answered a labels
  /\ in_cube n a /\ box_error n pos a <= epsilon /\ (labels <= label_budget T)%nat.

Lemma learner_near_target : blur <= epsilon ->
  chance_that (rectangle_learner T) (fun e => ~ quick_ending e)
  <= delta / 4 + 2 * INR m * blur + 2 * INR n * (INR k * slip).
Proof.
  intros Small. pose proof (error_nonneg oracle t Ht) as Eta. fold eta in Eta.
  pose proof (pos_INR m). pose proof (pos_INR n). pose proof (pos_INR k).
  pose proof (width_pos K parts).
  assert (0 <= slip) by (apply Rmult_le_pos; [easy | apply pow_le, IZR_le; lia]).
  assert (0 <= INR m * blur) by (apply Rmult_le_pos; unfold blur; nra).
  assert (0 <= INR n * (INR k * slip)) by auto using Rmult_le_pos.
  assert (Quick : forall g labels, is_block K n g -> error g <= epsilon ->
            (labels <= label_budget T)%nat -> ~ ~ quick_ending (Answered (block_box K g) labels)).
  { intros g labels Hg%(block_in_cube K parts) ? ? []. now exists (block_box K g), labels. }
  eapply Rle_trans; [apply (learner_fails _ sure (INR m * blur + 2 * INR n * (INR k * slip))) |].
  - lra.
  - intros Empty. apply Quick; [apply empty_is_block | easy | unfold label_budget; lia].
  - intros x Sure. pose proof (inside_on_grid K parts n x t Ht Sure) as Maybe.
    pose proof (proj1 (proj1 (on_grid_iff K n x) (proj1 Maybe))) as Size. rewrite <- Size at 1.
    apply (find_sides_fails T setting _ maybe sure slip); try easy.
    { intros c Hc. now apply (inside_on_grid K parts n c t). }
    { exact labels_seldom_slip. }
    intros g later Few Found.
    pose proof (found_block T maybe sure x (fun c => @proj1 _ _) _ _ Found) as Hg.
    rewrite Size in Hg, Few.
    assert (Close : error g <= blur).
    { apply (error_near oracle); [now apply block_in_cube | easy |].
      apply (found_is_near x [] g []); trivial. constructor. }
    eapply Rle_trans; [apply (draws_unless_unlucky _ law (fun z => holds g (fst z) <> snd z) 0) |].
    + lra.
    + intros S. apply (fails_at_most_one T setting).
    + intros S _ ->%agrees_iff. simpl. rewrite indicator_false; [lra |].
      apply Quick; [easy | lra | unfold label_budget; lia].
    + rewrite (error_on_grid K parts oracle) by easy. nra.
  - pose proof positives_seldom_unsure. nra.
Qed.
End Target.

Theorem learner_quick : box_noise n pos = 0 ->
  chance_that (rectangle_learner T) (fun e => ~ quick_ending e) <= delta.
Proof.
  intros Nu. pose proof (pos_INR m). pose proof (pos_INR n). pose proof (width_pos K parts).
  pose proof (IZR_lt _ _ parts) as Pos. pose proof sample_is_large as Large.
  assert (Fine : INR m * (2 * INR n * / IZR K) <= delta / 4).
  { destruct setting as (_ & _ & Fine%div_le_iff & _); [| lra].
    apply Rmult_le_reg_r with (IZR K); [easy |]. field_simplify; lra. }
  assert (Thin : 2 * INR n * / IZR K <= epsilon / 4).
  { assert (0 <= 2 * INR n * / IZR K) by nra. set (w := 2 * INR n * / IZR K) in *. nra. }
  set (weight := 2 * INR n * (INR k * IZR K ^ n)).
  assert (0 <= weight) by (repeat apply Rmult_le_pos; auto using pos_INR; try apply pow_le; lra).
  set (total := 2 * INR m + weight + 1).
  destruct (infimum_approached (box_error n pos) (in_cube n) (epsilon * delta / 4 / total))
    as (t & Ht & Tiny%Rlt_le%le_div_iff); try (unfold total; lra).
  { eexists. apply unit_cube_in_cube. }
  { fold (box_noise n pos). rewrite Nu. apply Rdiv_lt_0_compat; unfold total; nra. }
  pose proof (error_nonneg oracle t Ht) as Eta.
  pose proof (learner_near_target t Ht) as Bound. cbv zeta in Bound.
  set (eta := box_error n pos t) in *.
  assert (0 <= INR m * eta /\ 0 <= weight * eta) by (split; now apply Rmult_le_pos).
  assert (epsilon * delta <= epsilon /\ epsilon * delta <= delta) by (clear - He Hd; nra).
  unfold total, weight in *. lra.
Qed.
End Learner.
