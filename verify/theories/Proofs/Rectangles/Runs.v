(* A plan, carried out: what each of its moves adds to the chance of a bad ending. *)

From Coq Require Import Arith Bool Lia List Lra Psatz Reals ZArith.
From Coq Require Import Classical FunctionalExtensionality.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Geometry Spec.Measure Spec.Classes.
From Labelproof Require Import Spec.Figure1 Spec.A2Cover Spec.RectanglePlan Spec.RectangleLearner.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Cube.Boxes Proofs.Measure.Infimum.
From Labelproof Require Import Proofs.Measure.Spaces Proofs.Measure.Upper Proofs.Measure.Errors.
From Labelproof Require Import Proofs.A2.Cover Proofs.Rectangles.Cuts Proofs.Rectangles.Grids.
Import ListNotations.
Local Open Scope R_scope.

Lemma chance_with_result {W A B} (f : A -> B) (p : program W A) property :
  chance_that (with_result f p) property = chance_that p (fun a => property (f a)).
Proof. induction p as [| m D next IH]; simpl; [easy | f_equal; now extensionality S]. Qed.

Lemma every_run_with_result {W A B} (f : A -> B) (p : program W A) property :
  on_every_run p (fun a => property (f a)) -> on_every_run (with_result f p) property.
Proof. induction p as [| m D next IH]; simpl; [easy | intros [HD H]; auto]. Qed.

Lemma chance_nonneg {W A} (p : program W A) always property :
  on_every_run p always -> 0 <= chance_that p property.
Proof.
  intros Run. rewrite <- (chance_never p always (fun _ => False)) by auto.
  now apply (chance_mono p always).
Qed.

Section Draws.
Context {W : Type} (E : distribution W) (HE : is_distribution E).
Let HD : is_probability_space (finite_space E) := discrete_space E HE.

(** Each draw may be unlucky. If none is, and the sample is not rare, f is at most c. *)
Lemma draws_at_most (unlucky : W -> Prop) c m : 0 <= c -> forall f (rare : list W -> Prop),
  (forall S, f S <= 1) ->
  (forall S, length S = m -> Forall (fun w => ~ unlucky w) S -> ~ rare S -> f S <= c) ->
  upper_iid (finite_space E) m f
  <= sample_chance (finite_space E) m rare + c + INR m * prob E unlucky.
Proof.
  intros Hc. pose proof (prob_range E unlucky HE) as Range.
  induction m as [| m IH]; intros f rare One Lucky.
  - unfold sample_chance. simpl. specialize (One []). indicators; [lra |].
    enough (f [] <= c) by lra. now apply Lucky.
  - pose proof (pos_INR m). rewrite S_INR. eapply Rle_trans.
    + apply (upper_le_except _ HD _
          (fun w => sample_chance (finite_space E) m (fun S => rare (w :: S)))
               (c + INR m * prob E unlucky) unlucky); [nra | easy | |].
      * intros w. now apply sample_chance_at_most_one.
      * intros w. indicators.
        -- pose proof (sample_chance_nonneg _ HD m (fun S => rare (w :: S))).
           eapply Rle_trans; [apply (upper_iid_at_most _ HD m 1); [lra | auto] | nra].
        -- eapply Rle_trans; [apply (IH _ (fun S => rare (w :: S))); [auto |] | lra].
           intros S Size Rest. apply Lucky; simpl; auto.
    + unfold sample_chance. simpl. lra.
Qed.

Lemma draws_unless_unlucky (unlucky : W -> Prop) c m f : 0 <= c -> (forall S, f S <= 1) ->
  (forall S, length S = m -> Forall (fun w => ~ unlucky w) S -> f S <= c) ->
  upper_iid (finite_space E) m f <= c + INR m * prob E unlucky.
Proof.
  intros Hc One Lucky.
  eapply Rle_trans; [apply (draws_at_most unlucky c m Hc f (fun _ => False)); auto |].
  rewrite sample_chance_never by auto. lra.
Qed.

Lemma chance_of_all (A : W -> Prop) m : sample_chance (finite_space E) m (Forall A) <= prob E A ^ m.
Proof.
  pose proof (draws_are_independent_proof W _ (repeat A m) HD) as Product.
  rewrite repeat_length in Product.
  eapply Rle_trans; [| eapply Rle_trans; [right; apply Product |]].
  - apply sample_chance_mono; [easy |]. intros S <- All. clear Product. induction All; simpl; auto.
  - now apply Forall_forall.
  - clear Product. right. induction m as [| m IH]; simpl in *; congruence.
Qed.
End Draws.

Lemma task_K_pos T : (0 < task_K T)%Z.
Proof. apply Z.pow_pos_nonneg; lia. Qed.

Section Runs.
Context {share : R} (T : task) (setting : rectangle_setting share T).
Notation n := (task_n T).
Notation pos := (task_pos T).
Notation K := (task_K T).
Notation L := (task_L T).
Let oracle : is_oracle n pos. Proof. apply setting. Qed.

Lemma noise_below a : in_cube n a -> box_noise n pos <= box_error n pos a.
Proof. apply infimum_below with 0, (error_nonneg oracle). Qed.

Lemma noise_nonneg : 0 <= box_noise n pos.
Proof.
  apply infimum_greatest; [eexists; apply unit_cube_in_cube | apply (error_nonneg oracle)].
Qed.

(** * The fall-back *)

Lemma coarse_grid : (0 < L)%Z /\ INR n * / IZR L <= task_epsilon T / 2.
Proof.
  destruct setting as ((Hn%le_INR & _ & He & _) & _ & _ & Fine & _). simpl in Hn.
  apply (Rmult_le_compat_r (task_epsilon T)) in Fine; [| lra].
  replace (_ / _ * _) with (2 * INR n) in Fine by (field; lra). assert (0 < IZR L) by nra.
  split; [now apply lt_IZR |]. apply Rmult_le_reg_r with (IZR L); [easy |].
  rewrite Rmult_assoc, Rinv_l; lra.
Qed.

Let parts := proj1 coarse_grid.
Let C (h : cell -> bool) := In h (map holds (grid_blocks n L)).
Let D := finite_space (grid_examples n pos L).
Let class : measurable_class C D := discrete_class C _ (grid_distribution L parts oracle).

Lemma coarse_noise : noise_rate C D <= box_noise n pos + task_epsilon T / 2.
Proof.
  enough (noise_rate C D - task_epsilon T / 2 <= box_noise n pos) by lra.
  apply infimum_greatest; [eexists; apply unit_cube_in_cube |]. intros t Ht.
  destruct (nearest_block L parts n _ t (excess_signed oracle) Ht) as (g & Listed & Close).
  pose proof (noise_rate_below C D class (holds g) (in_map _ _ _ Listed)) as Below.
  unfold er in Below. simpl in Below.
  rewrite (error_on_grid L parts oracle), error_by_excess in Below by now apply listed_block.
  rewrite error_by_excess. pose proof coarse_grid. lra.
Qed.

Lemma fall_back_correct : always_halts (fall_back T) /\
  probably (fall_back T) (errs_at_most (fall_back T) (noise_rate C D + task_epsilon T / 2)).
Proof.
  pose proof setting as ((_ & _ & He & Hd) & _ & _ & _ & Rounds).
  apply finite_class_correct_proof; [exact class | | easy | lra | now rewrite map_length].
  destruct (nearest_block L parts n _ _ (excess_signed oracle) (unit_cube_in_cube n))
    as (g & Listed & _).
  now destruct (grid_blocks n L).
Qed.

Lemma every_run_gives p : forall used,
  on_every_run (carry_out T p used) (fun e => exists a, may_give T e a).
Proof.
  induction p as [g | | m next IH | c next IH]; intros used; cbn [carry_out].
  - simpl. eauto.
  - apply every_run_with_result. generalize (proj1 fall_back_correct _ (Rle_refl _)).
    apply every_run_mono. intros s (Stop & _ & h & (g & <- & Listed)%in_map_iff & Returns).
    exists (block_box L g). split; eauto.
  - split; [apply discrete_space, (grid_distribution K (task_K_pos T) oracle) | auto].
  - destruct on_grid eqn:Inside; [| easy].
    split; [now apply discrete_space, (cell_distribution K (task_K_pos T) oracle) | auto].
Qed.

Definition good_ending (e : ending) : Prop := forall a, may_give T e a ->
  in_cube n a /\ box_error n pos a <= box_noise n pos + task_epsilon T.

Lemma fall_back_fails used :
  chance_that (carry_out T FallBack used) (fun e => ~ good_ending e) <= task_delta T / 2.
Proof.
  destruct fall_back_correct as [Halts Correct]. cbn [carry_out]. rewrite chance_with_result.
  eapply Rle_trans; [| apply (Correct _ (Rle_refl _))].
  apply (chance_mono _ _ _ _ (Halts _ (Rle_refl _))). intros s _ Bad Good. apply Bad.
  intros a (_ & g & Hg%(listed_block L parts) & Error%Good & ->).
  split; [now apply block_in_cube |].
  unfold er in Error. simpl in Error. rewrite (error_on_grid L parts oracle) in Error by easy.
  pose proof coarse_noise. lra.
Qed.

(** * The searches *)

Variable bad : ending -> Prop.

Definition fails (p : plan) (used : nat) : R := chance_that (carry_out T p used) bad.

Lemma fails_at_most_one p used : fails p used <= 1.
Proof. apply (chance_at_most_one _ _ _ (every_run_gives p used)). Qed.

(** But for a chance of slip, a positive label comes from a "maybe" cell, and a negative one from a
    cell that is not "sure". *)
Variables (maybe sure : cell -> Prop) (slip : R).

Definition plausible (z : cell * bool) : Prop := if snd z then maybe (fst z) else ~ sure (fst z).

Hypotheses (slip_nonneg : 0 <= slip) (sure_on_grid : forall c, sure c -> on_grid n K c = true).
Hypothesis seldom : forall c, on_grid n K c = true ->
  prob (cell_examples pos K c) (fun z => ~ plausible z) <= slip.

Lemma ask_fails c next used b : 0 <= b ->
  (forall y later, (later <= used + 1)%nat -> plausible (c, y) -> fails (next y) later <= b) ->
  fails (Ask c next) used <= b + slip.
Proof.
  intros Hb Next. unfold fails. cbn [carry_out]. destruct on_grid eqn:Inside.
  - eapply Rle_trans;
      [apply (draws_unless_unlucky _ (cell_distribution K (task_K_pos T) oracle c Inside)
                                (fun z => ~ plausible (c, snd z)) b 1 _ Hb) |].
    + intros S. apply fails_at_most_one.
    + intros [| z [|]] Size Lucky; try easy. apply Forall_inv, NNPP in Lucky. simpl.
      rewrite orb_false_r. now apply Next.
    + specialize (seldom c Inside). unfold prob, expect in *. simpl in *. lra.
  - eapply Rle_trans; [apply Next; [lia |] | lra]. intros Sure%sure_on_grid. simpl in Sure.
    congruence.
Qed.

(** The search ends on a "maybe" cell, whose neighbour further on is not "sure". *)
Lemma bisect_fails line direction next b k : 0 <= b -> (direction = 1 \/ direction = -1)%Z ->
  forall j used, maybe (line j) -> ~ sure (line (j + direction * 2 ^ Z.of_nat k)%Z) ->
  (forall i later, (later <= used + k)%nat -> (0 <= direction * (i - j))%Z ->
     maybe (line i) -> ~ sure (line (i + direction)%Z) -> fails (next i) later <= b) ->
  fails (bisect line direction k j next) used <= b + INR k * slip.
Proof.
  intros Hb Unit. induction k as [| k IH]; intros j used Here Beyond Next; cbn [bisect].
  - rewrite Z.mul_1_r in Beyond. eapply Rle_trans; [apply Next; trivial; lia | simpl; lra].
  - rewrite Nat2Z.inj_succ, Z.pow_succ_r in Beyond by lia.
    assert (0 < 2 ^ Z.of_nat k)%Z by (apply Z.pow_pos_nonneg; lia). set (stride := (2 ^ _)%Z) in *.
    rewrite S_INR. pose proof (pos_INR k).
    eapply Rle_trans; [apply (ask_fails _ _ _ (b + INR k * slip)); [nra |] | lra].
    intros [|] later Few Label; apply IH; trivial.
    + now replace (j + direction * stride + direction * stride)%Z
        with (j + direction * (2 * stride))%Z by ring.
    + intros i last ? ?. apply Next; destruct Unit; subst; lia.
    + intros i last ? ?. apply Next; lia.
Qed.

Fixpoint found (before after : cell) (g : block) : Prop :=
  match after, g with
  | [], [] => True
  | j :: rest, (low, high) :: sides =>
      let line i := before ++ i :: rest in
      (low <= j < high)%Z /\ maybe (line low) /\ maybe (line (high - 1)%Z)
      /\ ~ sure (line (low - 1)%Z) /\ ~ sure (line high) /\ found (before ++ [j]) rest sides
  | _, _ => False
  end.

Lemma on_grid_at before j rest : on_grid n K (before ++ j :: rest) = true -> (0 <= j < K)%Z.
Proof. now intros [_ Range%Forall_elt]%on_grid_iff. Qed.

Lemma find_sides_fails b after : 0 <= b -> forall before next used,
  maybe (before ++ after) -> on_grid n K (before ++ after) = true ->
  (forall g later, (later <= used + 2 * length after * task_k T)%nat -> found before after g ->
     fails (next g) later <= b) ->
  fails (find_sides (task_k T) before after next) used
  <= b + 2 * INR (length after) * (INR (task_k T) * slip).
Proof.
  intros Hb. induction after as [| j rest IH];
    intros before next used Here Inside Next; cbn [find_sides].
  - eapply Rle_trans; [apply Next; [lia | easy] | simpl; lra].
  - cbn [length] in *. rewrite S_INR. pose proof (on_grid_at _ _ _ Inside).
    assert (0 <= INR (task_k T) * slip) by (apply Rmult_le_pos; auto using pos_INR).
    set (each := INR (task_k T) * slip) in *. pose proof (pos_INR (length rest)).
    set (others := b + 2 * INR (length rest) * each) in *.
    assert (0 <= others) by (unfold others; nra).
    apply Rle_trans with (others + each + each); [| unfold others; lra].
    apply bisect_fails; auto; [lra | fold K; intros ?%sure_on_grid%on_grid_at; lia |].
    intros last up ? ? ? ?.
    apply bisect_fails; auto; [fold K; intros ?%sure_on_grid%on_grid_at; lia |].
    intros first down ? ? ? ?. apply IH; rewrite <- ?app_assoc; trivial.
    intros g later ? ?. apply Next; [lia |]. cbn [found]. rewrite Z.add_simpl_r.
    repeat split; trivial; lia.
Qed.

Lemma found_block after : (forall c, maybe c -> on_grid n K c = true) ->
  forall before g, found before after g -> is_block K (length after) g.
Proof.
  intros Grid.
  induction after as [| j rest IH]; intros before [| [low high] g]; try easy; [constructor |].
  intros (Order & Low%Grid%on_grid_at & High%Grid%on_grid_at & _ & _ & Rest%IH).
  constructor; [lia | easy].
Qed.
End Runs.
