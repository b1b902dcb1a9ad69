(* Theorem 4: the order of the budget, the instance and the control. *)

From Coq Require Import Arith Classical Lia List Lra Psatz Reals ZArith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Geometry Spec.Measure Spec.A2Cover.
From Labelproof Require Import Spec.RectanglePlan Spec.RectangleLearner.
From Labelproof Require Import Proofs.Enclosures Proofs.Logarithms Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Geometry.Limits Proofs.Cube.Boxes Proofs.Measure.Infimum.
From Labelproof Require Import Proofs.Measure.Spaces Proofs.Measure.Upper Proofs.A2.Cover.
From Labelproof Require Import Proofs.Rectangles.Cuts Proofs.Rectangles.Grids.
From Labelproof Require Import Proofs.Rectangles.Runs Proofs.Rectangles.Learner.
Import ListNotations.
Local Open Scope R_scope.

Lemma first_above (u : nat -> R) x N : u 0%nat < x -> x <= u N -> exists i, u i < x <= u (S i).
Proof.
  intros Start. induction N as [| N IH]; [lra |]. destruct (Rle_lt_dec x (u N)); eauto.
Qed.

Lemma power_of_two_above x : 1 < x ->
  exists k, x <= IZR (2 ^ Z.of_nat k) /\ IZR (2 ^ Z.of_nat k) / 2 < x.
Proof.
  intros Hx. destruct (nat_above x) as [N Above]. pose proof (poly N 1 Rlt_0_1) as Large.
  destruct (first_above (pow (1 + 1)) x N) as [k Hk]; [easy | lra |]. exists (S k).
  rewrite <- pow_IZR. replace (1 + 1) with 2 in Hk by lra. simpl in *. lra.
Qed.

Lemma fall_back_sizes n epsilon delta : 0 < epsilon < 1 -> 0 < delta < 1 -> exists L rounds,
  2 * INR n / epsilon <= IZR L
  /\ fewest_rounds (length (grid_blocks n L)) (epsilon / 2) (delta / 2) rounds.
Proof.
  intros He Hd. set (L := up (2 * INR n / epsilon)).
  destruct (proj2 (proj2 cover_variant_holds) (length (grid_blocks n L)) epsilon (delta / 2))
    as [rounds Fewest]; try lra.
  - assert (Empty : In (empty_block n) (grid_blocks n L)).
    { clearbody L. induction n; [now left |]. apply in_tuples. do 2 eexists.
      repeat split; [now left | easy]. }
    destruct (grid_blocks n L); [easy | simpl; lia].
  - exists L, rounds. split; [apply Rlt_le, archimed | easy].
Qed.

Lemma sizes_exist n epsilon delta : exists m k L rounds, forall pos,
  rectangle_problem n pos epsilon delta ->
  let T := Build_task n pos epsilon delta m k L rounds in rectangle_setting 1 T /\ least_sizes T.
Proof.
  destruct (classic ((1 <= n)%nat /\ 0 < epsilon < 1 /\ 0 < delta < 1))
    as [(Hn%le_INR & He & Hd) | No].
  2: { exists 0%nat, 0%nat, 0%Z, 0%nat. unfold rectangle_problem. tauto. }
  destruct (fall_back_sizes n epsilon delta He Hd) as (L & rounds & Coarse & Fewest).
  destruct (nat_above (ln (4 / delta) / epsilon)) as [N Above%Rlt_le].
  apply (first_above INR) in Above as [m Hm].
  2: { apply Rdiv_lt_0_compat; [| lra]. rewrite <- ln_1. apply ln_increasing; [lra |].
       apply Rlt_le_trans with 4; [| apply le_div_iff]; lra. }
  destruct (power_of_two_above (8 * INR n * INR (S m) / delta)) as [k Hk].
  { apply Rlt_le_trans with 8; [| apply le_div_iff]; try lra. rewrite S_INR. pose proof (pos_INR m).
    simpl in Hn. nra. }
  exists (S m), k, L, rounds. intros pos Problem.
  unfold rectangle_setting, least_sizes, task_K.
  cbn [task_n task_pos task_epsilon task_delta task_m task_k task_L task_rounds].
  rewrite Rmult_1_l. rewrite S_INR in *. do 2 split; try tauto. lra.
Qed.

(* With Q = n / (epsilon delta) >= 2: m <= 5 ln(1/delta) / epsilon, and K <= 80 Q^2 <= Q^9. *)
Lemma budget_order T : rectangle_setting 1 T -> least_sizes T -> task_delta T <= 1 / 2 ->
  let '(n, epsilon, delta) := (INR (task_n T), task_epsilon T, task_delta T) in
  INR (label_budget T) <= 30 * (n * ln (n / (epsilon * delta)) + 1 / epsilon * ln (1 / delta)).
Proof.
  intros ((Hn%le_INR & _ & He & Hd) & _) [Hm HK] Half. unfold label_budget, task_K in *.
  rewrite plus_INR, !mult_INR. rewrite <- pow_IZR in HK. change (INR 2) with (1 + 1).
  pose proof (pos_INR (task_m T)). pose proof (pos_INR (task_k T)). pose proof ln_2_between as Two.
  set (n := INR (task_n T)) in *. set (m := INR (task_m T)) in *. simpl in Hn.
  assert (Ha : 1 <= 1 / task_epsilon T) by (apply le_div_iff; lra).
  assert (Hb : 2 <= 1 / task_delta T) by (apply le_div_iff; lra).
  set (a := 1 / task_epsilon T) in *. set (b := 1 / task_delta T) in *.
  replace (n / _) with (n * a * b) by (unfold a, b; field; lra).
  replace (8 * n * m / _) with (8 * n * m * b) in HK by (unfold b; lra).
  replace (ln _ / _) with (a * ln (2 * 2 * b)) in Hm
    by (replace (2 * 2 * b) with (4 / task_delta T) by (unfold b; lra); unfold a; lra).
  clearbody a b. clear He Hd Half. rewrite !ln_mult in Hm by lra.
  assert (ln 2 <= ln b) by (apply ln_le; lra). pose proof (ln_below_tangent b ltac:(lra)).
  assert (Sample : m <= 5 * (a * ln b)) by nra. assert (m <= 5 * (a * b)) by nra.
  assert (1 <= n * a) by nra. set (Q := n * a * b). assert (b <= Q) by (unfold Q; nra).
  assert (n * m <= 5 * Q) by (unfold Q; nra).
  assert (Grid : ln (2 ^ task_k T) <= ln (2 ^ 7 * Q ^ 2))
    by (apply ln_le; [apply pow_lt |]; nra).
  rewrite ln_mult, !ln_pow in Grid by nra. simpl INR in Grid.
  assert (ln 2 <= ln Q) by (apply ln_le; lra).
  assert (INR (task_k T) <= 15 * ln Q) by nra. assert (0 <= a * ln b) by nra. nra.
Qed.

Theorem rectangles_theorem_4_proof : rectangles_theorem_4.
Proof.
  split; [| split; [exact learner_quick | exact (conj sizes_exist budget_order)]].
  intros T setting. split; [apply (every_run_gives T setting) | now apply learner_correct].
Qed.

Theorem rectangles_theorem_4_instance_proof : rectangles_theorem_4_instance.
Proof.
  intros n t flip Ht Flip pos.
  assert (Meet : forall a, in_cube n a ->
            0 <= box_volume (box_meet a t) <= box_volume a
            /\ box_volume (box_meet a t) <= box_volume t).
  { intros a [Ha _]. destruct Ht as [Size _]. repeat split;
      [apply box_volume_nonneg | rewrite box_meet_comm |]; apply box_meet_le; congruence. }
  assert (Error : forall a, box_error n pos a = flip + (1 - 2 * flip) * box_distance a t).
  { intros a. unfold box_error, pos, flipped_box, box_distance.
    rewrite box_meet_unit_cube, unit_cube_volume by easy. ring. }
  assert (Zero : box_distance t t = 0).
  { unfold box_distance. replace (box_meet t t) with t; [lra |]. clear.
    induction t as [| [l h] t IH]; simpl; [easy |].
    now rewrite <- IH, Rmax_left, Rmin_left by lra. }
  split; [split | split; [| easy]].
  - intros a Ha%Meet. unfold pos, flipped_box. nra.
  - apply adds_combination; [apply volume_adds | destruct Ht as [<- _]; apply meet_adds].
  - unfold box_noise. rewrite (infimum_attained _ _ t Ht); [rewrite Error, Zero; lra |].
    intros a Ha%Meet. rewrite !Error, Zero. unfold box_distance. nra.
Qed.

(* The target is [0, 2/3], epsilon = 3/5 and delta = 1/4. One example is then enough for the
   variant, and it is negative with chance 1/3. *)
Theorem rectangles_theorem_4_control_refuted : ~ rectangles_theorem_4_control.
Proof.
  intros Control. set (t := [(0, 2 / 3)]). set (pos := flipped_box t 0).
  assert (Ht : in_cube 1 t) by (apply cube_cons; [lra | lra | apply in_cube_nil]).
  destruct (rectangles_theorem_4_instance_proof 1%nat t 0 Ht ltac:(lra)) as (oracle & Nu & _).
  destruct (fall_back_sizes 1 (3 / 5) (1 / 4)) as (L & rounds & Coarse & Fewest); try lra.
  set (T := Build_task 1 pos (3 / 5) (1 / 4) 1 5 L rounds).
  assert (setting : rectangle_setting (1 / 5) T).
  { split; [split; [easy | split; [easy | simpl; lra]] |].
    split; [simpl; by_enclosure | split; [change (task_K T) with 32%Z; simpl; lra | easy]]. }
  destruct (Control T setting) as [_ Seldom]. apply (Rle_not_lt _ _ Seldom).
  pose proof (task_K_pos T) as parts. pose proof (grid_distribution _ parts oracle) as law.
  assert (Empty : box_error 1 pos (block_box (task_K T) (empty_block 1)) = 2 / 3).
  { change (task_K T) with 32%Z. unfold box_error, pos, flipped_box. simpl. by_order. }
  apply Rlt_le_trans with (outer (finite_space (grid_examples 1 pos (task_K T)))
                             (fun z => ~ holds (empty_block 1) (fst z) <> snd z)).
  - rewrite outer_measurable by (now apply discrete_space || easy). cbn [Pr finite_space].
    rewrite prob_not, (error_on_grid _ parts oracle) by (trivial; apply repeat_block; lia).
    fold pos. rewrite Empty. simpl. lra.
  - apply upper_mono; [now apply discrete_space |]. intros [c y].
    split; [| apply (fails_at_most_one T setting)]. destruct y.
    + rewrite indicator_false; [eapply chance_nonneg, (every_run_gives T setting) |].
      intros []. now rewrite empty_holds_nothing.
    + eapply Rle_trans; [apply indicator_at_most_one |]. right. symmetry. apply indicator_true.
      intros Good. destruct (Good _ eq_refl) as [_ Small]. fold pos in Nu.
      cbn [T task_n task_pos task_epsilon] in Small. rewrite Nu, Empty in Small. lra.
Qed.
