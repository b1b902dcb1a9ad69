(* EC² costs at most 2 ln(1/p_min) + 1 times as much as any tree that finds the class.

   The expected weight of the edges cut is a steady gain. It is at most the square of the whole
   weight, and it is 0 or at least the square of the least weight. *)

From Coq Require Import List Reals Lra Lia Psatz Bool Classical Arith.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.Submodular Proofs.Sums Proofs.Logarithms.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Small.
From Labelproof Require Import Proofs.Submodular.Potentials Proofs.Submodular.Edges.
From Labelproof Require Import Proofs.Submodular.Charging.
Import ListNotations.
Local Open Scope R_scope.

Section Cuts.
  Variables (m : nat) (P : row -> R) (class : row -> nat) (H : list row).
  Hypothesis Tab : weighted_table m P H.
  Let cut := cut_gain P class.
  Let least := least_weight P H.
  Let positive V := part_positive m P H V Tab.

  Definition mixed V := exists g h, In g V /\ In h V /\ class g <> class h.

  Lemma edges_pure V : ~ mixed V -> edges P class V = 0.
  Proof.
    intros Pure. unfold edges. rewrite sum_zero; [lra |]. intros g Hg.
    unfold outside. rewrite sum_zero; [lra |]. intros h Hh.
    destruct (Nat.eqb_spec (class g) (class h)); [easy |]. destruct Pure. now exists g, h.
  Qed.

  Lemma cut_nil x : cut [] x = 0.
  Proof. unfold cut, cut_gain, fall. simpl. lra. Qed.

  Lemma cut_range V x : positive_weights P V -> 0 <= cut V x <= edges P class V.
  Proof.
    intros HP. destruct (classic (V = [])) as [-> | N]; [rewrite cut_nil, edges_nil; lra |].
    assert (Each : forall b, let S := side x b V in
      0 <= sum P S * (edges P class V - edges P class S) <= sum P S * edges P class V).
    { intros b S. pose proof (edges_side P class V x b HP). pose proof (side_nonneg P x b V HP).
      pose proof (edges_range P class 0 _ (side_positive P x b V HP)). unfold S. nra. }
    pose proof (Each true) as Yes. pose proof (Each false) as No. cbv zeta in Yes, No.
    pose proof (sum_pos P V N HP).
    split; [apply div_nonneg | apply div_le]; try lra; unfold fall; rewrite ?(sum_sides P x V); lra.
  Qed.

  Lemma cut_pure V x : part_of H V -> ~ mixed V -> cut V x = 0.
  Proof.
    intros Part Pure. pose proof (cut_range V x (positive V Part)). pose proof (edges_pure V Pure).
    lra.
  Qed.

  (* A point that separates the ends of an edge gains at least that edge's weight. *)
  Lemma cut_edge V x g h : part_of H V -> In g V -> In h V ->
    class g <> class h -> label g x <> label h x -> least * least <= cut V x.
  Proof.
    intros Part Hg Hh Edge Apart. pose proof (least_weight_pos _ _ _ Tab) as Pos.
    pose proof (least_weight_le P H g (proj2 Part g Hg)) as Pg.
    pose proof (least_weight_le P H h (proj2 Part h Hh)) as Ph. fold least in Pos, Pg, Ph.
    apply Rle_trans with (P g * P h); [nra |]. apply Rle_trans with (cut [g; h] x).
    - right. unfold cut, cut_gain, fall. rewrite !side_cons.
      destruct (label g x), (label h x); try easy; cbn [Bool.eqb side filter];
        rewrite !edges_cons, edges_nil; unfold outside; simpl;
        (destruct (Nat.eqb_spec (class g) (class h)); [easy | field; lra]).
    - apply cut_gain_mono; auto; try easy; [| now intros k [<- | [<- | []]]].
      repeat constructor; simpl; [intros [-> | []] |]; easy.
  Qed.

  (* While two classes are left, a point that splits the rows separates the ends of some edge. *)
  Lemma cut_gap V x : part_of H V -> cut V x = 0 \/ least * least <= cut V x.
  Proof.
    intros Part. destruct (classic (mixed V)) as [(g & h & Hg & Hh & Edge) | Pure];
      [| left; now apply cut_pure].
    destruct (bool_dec (label g x) (label h x)) as [Same |];
      [| right; now apply (cut_edge V x g h)].
    destruct (side x (negb (label g x)) V) as [| k rest] eqn:Other.
    - left. pose proof (side_other _ _ _ Other) as All. unfold cut, cut_gain, fall.
      destruct (label g x); simpl in Other, All; rewrite Other, All; simpl; lra.
    - assert (Hk : In k (side x (negb (label g x)) V)) by (rewrite Other; now left).
      apply in_side in Hk as [Hk Lk]. right. destruct (Nat.eq_dec (class g) (class k)).
      + apply (cut_edge V x h k); auto; [congruence |]. rewrite Lk, <- Same. now destruct label.
      + apply (cut_edge V x g k); auto. rewrite Lk. now destruct label.
  Qed.

  Lemma cut_steady : steady_gain P H cut (least * least).
  Proof.
    split.
    - exists (fun V => sum P V * edges P class V). intros V x Part.
      destruct (classic (V = [])) as [-> | N]; [simpl; lra |].
      pose proof (sum_pos P V N (positive V Part)). unfold cut, cut_gain, fall.
      rewrite (sum_sides P x V) in *. field. lra.
    - intros V x b z Part. destruct (classic (side x b V = [])) as [-> | N].
      + rewrite cut_nil. now apply cut_range, positive.
      + apply cut_gain_mono; auto using side_incl. apply side_NoDup, Part.
    - split; [| exact cut_gap]. pose proof (least_weight_pos _ _ _ Tab). unfold least. nra.
  Qed.

  Lemma mixed_iff_cut V : part_of H V -> mixed V <-> exists x, 0 < cut V x.
  Proof.
    intros Part. split.
    - intros (g & h & Hg & Hh & Edge). pose proof Tab as (_ & _ & Rows).
      destruct (Rows g (proj2 Part g Hg)), (Rows h (proj2 Part h Hh)).
      destruct (rows_differ g h) as (x & _ & Apart); [congruence .. |]. exists x.
      apply Rlt_le_trans with (least * least); [apply cut_steady | now apply (cut_edge V x g h)].
    - intros [x Gain]. apply NNPP. intros Pure. rewrite cut_pure in Gain by easy. lra.
  Qed.

  Lemma classifies_exhausts T : forall V, part_of H V -> classifies class T V -> exhausts cut T V.
  Proof.
    induction T as [k | z no IHno yes IHyes]; simpl; intros V Part Right.
    - intros x. apply cut_pure; [easy |]. intros (g & h & Hg%Right & Hh%Right & Edge).
      simpl in *. congruence.
    - split; [apply IHno | apply IHyes]; auto using part_side;
        intros h [Hh%Right L]%in_side; simpl in Hh; now rewrite L in Hh.
  Qed.

  Lemma ec2_iff_follows c T : (forall x, 0 < c x) -> forall A V, part_of H V -> left_by H A V ->
    ec2_greedy P class c H T A V <-> follows cut c T V.
  Proof.
    intros Costs. induction T as [k | x no IHno yes IHyes]; simpl; intros A V Part Left.
    - split; intros [Hk Done]; (split; [easy |]).
      + intros x. apply cut_pure; [easy |]. intros (g & h & Hg%Done & Hh%Done & Edge). congruence.
      + intros h Hh. apply NNPP. intros Edge.
        destruct (proj1 (mixed_iff_cut V Part)) as [x Gain]; [now exists h, k |].
        rewrite Done in Gain. lra.
    - rewrite IHno, IHyes by auto using part_side, left_by_side. fold (mixed V).
      rewrite (mixed_iff_cut V Part).
      assert (Same : forall y, gain P (cut_weight P class H) A V y = cut V y)
        by (intros; apply (gain_fall P H); auto using cut_measures).
      split; intros (Gain & Best & Rest).
      + assert (Best' : forall y, cut V y / c y <= cut V x / c x) by (intros; now rewrite <- !Same).
        destruct Gain as [z Gz]. split; [| easy]. now apply (best_rate_pos (cut V) c x z).
      + split; [now exists x |]. split; [| easy]. intros y. now rewrite !Same.
  Qed.
End Cuts.

Lemma ec2_classifies P class c H T : forall A V,
  ec2_greedy P class c H T A V -> classifies class T V.
Proof.
  induction T as [g | x no IHno yes IHyes]; simpl; intros A V G h Hh; simpl.
  - symmetry. now apply G.
  - destruct G as (_ & _ & Gno%IHno & Gyes%IHyes).
    destruct (label h x) eqn:L; [apply Gyes | apply Gno]; now apply in_side.
Qed.

Theorem ec2_label_bound_proof : ec2_label_bound.
Proof.
  intros m P class c H Tab Costs. pose proof (cut_steady m P class H Tab) as Steady.
  pose proof (part_whole m P H Tab) as Part.
  pose proof (fun T => ec2_iff_follows m P class H Tab c T Costs [] H Part (left_by_start H))
    as Rule.
  split.
  { destruct (follows_exists m P H c _ _ Tab Costs Steady H Part) as [T F]; [apply Tab |].
    exists T. now apply Rule. }
  intros T G. split; [apply (ec2_classifies _ _ _ _ _ _ _ G) |]. intros rival Right.
  pose proof (least_weight_pos _ _ _ Tab). pose proof (least_weight_le_sum _ _ _ Tab).
  replace (1 * _) with (1 + ln (sum P H * sum P H) - ln (least_weight P H * least_weight P H))
    by (rewrite !ln_mult, ln_div; lra).
  apply (greedy_cost_bound m P H c _ _ Tab Costs Steady); [nra | | now apply Rule |].
  - intros z. pose proof (table_positive _ _ _ Tab) as HP. pose proof (cut_range P class H z HP).
    pose proof (edges_range P class 0 H HP). pose proof (outside_range P class 0 H HP). nra.
  - now apply (classifies_exhausts m P class H).
Qed.

Theorem ec2_label_bound_instance_proof : ec2_label_bound_instance.
Proof.
  assert (Costs : forall x, 0 < INR x + 1) by (intros x; pose proof (pos_INR x); lra).
  split; [apply four_table |]. split; [easy |]. split.
  - intros h Hh. now rewrite two_each_identifies.
  - apply (ec2_label_bound_proof _ _ _ _ _ four_table Costs).
Qed.

(* On two rows EC² is its own rival, and (2 ln 2 + 1)/3 is below 1. *)
Theorem ec2_label_bound_control_refuted : ~ ec2_label_bound_control.
Proof.
  intros C. destruct (C _ _ three_classes (fun _ => 1) _ two_table) as [[T G] B]; [intros; lra |].
  destruct (B T G) as [E Bound]. specialize (Bound T E).
  assert (0 < mean_cost equal_weights (fun _ => 1) T two_rows).
  { destruct T as [g | x no yes].
    - assert (three_classes g = 0%nat) by (apply (E [true]); simpl; auto).
      assert (three_classes g = 2%nat) by (apply (E [false]); simpl; auto). lia.
    - apply Rdiv_lt_0_compat; [| numbers; lra]. apply sum_pos; [easy |]. intros h _.
      rewrite sum_const. cbn [asked length]. unfold equal_weights.
      rewrite Rmult_1_l, Rmult_1_r. apply lt_0_INR. lia. }
  rewrite two_rows_ratio in Bound. pose proof ln_2_lt_1. nra.
Qed.
