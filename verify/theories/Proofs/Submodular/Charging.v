(* A greedy tree pays at most 1 + ln(greatest gain / least positive gain) times what any rival pays.

   This is the charging argument of Adler and Heeringa (2008), with weights, and for any gain that
   has the three properties of [steady_gain]. Each query z of the rival is given credit: its cost,
   times the weight of the rows that reach it, times 1 + ln(gain of z / least positive gain). When
   the greedy tree splits the rows, the gains of the rival's queries fall, and so does their credit.
   Because the greedy query had the best gain per cost, the credit that is released pays for it. *)

From Coq Require Import List Reals Lra Lia Psatz Bool Classical Wf_nat Arith.
From Labelproof Require Import Spec.Basics Spec.Trees Spec.Submodular.
From Labelproof Require Import Proofs.Sums Proofs.Logarithms Proofs.Search.Sides.
Import ListNotations.
Local Open Scope R_scope.

(* The mean cost before it is divided by the weight of V. *)
Definition total_cost (P : row -> R) (c : nat -> R) T V := sum (fun h => P h * sum c (asked T h)) V.

Lemma total_cost_leaf P c h V : total_cost P c (Leaf h) V = 0.
Proof. apply sum_zero. intros. simpl. lra. Qed.

Lemma total_cost_ask P c x no yes V :
  total_cost P c (Ask x no yes) V =
  c x * sum P V + total_cost P c yes (side x true V) + total_cost P c no (side x false V).
Proof.
  unfold total_cost. induction V as [| h V IH]; [simpl; lra |].
  rewrite !side_cons. cbn [sum]. rewrite IH. cbn [asked sum].
  destruct (label h x); cbn [eqb sum]; lra.
Qed.

Lemma mean_cost_nonneg P c T V :
  positive_weights P V -> (forall x, 0 < c x) -> 0 <= mean_cost P c T V.
Proof.
  intros HP Costs. apply div_nonneg; [| now apply weight_nonneg]. apply sum_nonneg. intros h Hh.
  apply Rmult_le_pos; [now apply Rlt_le, HP | apply sum_nonneg; auto using Rlt_le].
Qed.

Lemma mean_cost_unit P T V : mean_cost P (fun _ => 1) T V = mean_depth P T V.
Proof.
  unfold mean_cost, mean_depth, weighted_mean. f_equal. apply sum_ext. intros.
  now rewrite sum_const, Rmult_1_r.
Qed.

(* V is a set of rows of H. It may be empty. *)
Definition part_of (H V : list row) := NoDup V /\ incl V H.

Lemma part_side H V x b : part_of H V -> part_of H (side x b V).
Proof. intros [ND I]. split; [now apply side_NoDup | intros h Hh%side_incl; auto]. Qed.

Lemma part_whole m P H : weighted_table m P H -> part_of H H.
Proof. intros Tab. split; [apply Tab | apply incl_refl]. Qed.

Lemma part_positive m P H V : weighted_table m P H -> part_of H V -> positive_weights P V.
Proof. intros Tab [_ I] h Hh%I. now apply Tab. Qed.

Lemma part_table m P H V : weighted_table m P H -> part_of H V -> V <> [] -> weighted_table m P V.
Proof. intros Tab [ND I] N. do 2 (split; [easy |]). intros h Hh%I. now apply Tab. Qed.

(* g(V, x) is the gain from asking x when the rows V of H are left. *)
Record steady_gain (P : row -> R) (H : list row) (g : list row -> nat -> R) (least : R) : Prop := {
  (* What two queries gain together does not depend on their order. *)
  gain_is_progress : exists remaining, forall V x, part_of H V ->
    sum P V * g V x = remaining V - remaining (side x true V) - remaining (side x false V);
  gain_side_le : forall V x b z, part_of H V -> g (side x b V) z <= g V z;
  gain_gap : 0 < least /\ forall V z, part_of H V -> g V z = 0 \/ least <= g V z
}.

(* T goes on until nothing can be gained. *)
Fixpoint exhausts (g : list row -> nat -> R) T V :=
  match T with
  | Leaf _ => forall x, g V x = 0
  | Ask x no yes => exhausts g no (side x false V) /\ exhausts g yes (side x true V)
  end.

(* T asks a point of the greatest gain per cost while that is positive, and then names a row. *)
Fixpoint follows (g : list row -> nat -> R) (c : nat -> R) T V :=
  match T with
  | Leaf h => In h V /\ forall x, g V x = 0
  | Ask x no yes =>
      0 < g V x /\ (forall y, g V y / c y <= g V x / c x) /\
      follows g c no (side x false V) /\ follows g c yes (side x true V)
  end.

(* The credit for a gain u, per cost and weight. *)
Definition level least u := if Rle_dec u 0 then 0 else 1 + ln u - ln least.

(* When a gain falls, its level falls by at least the share that it lost. *)
Lemma level_falls least u v :
  0 < least -> u = 0 \/ least <= u -> v = 0 \/ least <= v -> v <= u ->
  0 <= level least v <= level least u /\ u - v <= u * (level least u - level least v).
Proof.
  unfold level. intros Pos [-> | U] [-> | V] L; repeat destruct Rle_dec; try lra.
  - pose proof (ln_le least u Pos U). nra.
  - pose proof (ln_le least v Pos V). pose proof (ln_le v u ltac:(lra) L).
    pose proof (exp_ineq1_le (ln (v / u))) as Tangent.
    rewrite exp_ln, ln_div in Tangent by (try apply Rdiv_lt_0_compat; lra).
    assert (u * (v / u) = v) by (field; lra). split; [lra | nra].
Qed.

Lemma best_rate_pos (g c : nat -> R) x z :
  (forall y, 0 < c y) -> 0 < g z -> g z / c z <= g x / c x -> 0 < g x.
Proof.
  intros Costs Gz Best. pose proof (Rdiv_lt_0_compat _ _ Gz (Costs z)). pose proof (Costs x).
  replace (g x) with (g x / c x * c x) by (field; lra). nra.
Qed.

Section Charging.
  Variables (m : nat) (P : row -> R) (H : list row) (c : nat -> R).
  Variables (g : list row -> nat -> R) (least : R).
  Hypotheses (Tab : weighted_table m P H) (Costs : forall x, 0 < c x).
  Hypothesis Steady : steady_gain P H g least.

  Let falls := gain_side_le _ _ _ _ Steady.
  Let least_pos := proj1 (gain_gap _ _ _ _ Steady).
  Let gap := proj2 (gain_gap _ _ _ _ Steady).

  Lemma part_weight V : part_of H V -> 0 <= sum P V.
  Proof. intros. now apply weight_nonneg, (part_positive m P H). Qed.

  Lemma level_side V x b z : part_of H V ->
    let before := g V z in let after := g (side x b V) z in
    0 <= level least after <= level least before /\
    before - after <= before * (level least before - level least after).
  Proof. intros Part. apply level_falls; auto using part_side. Qed.

  Lemma exhausts_side T x b : forall V, part_of H V -> exhausts g T V -> exhausts g T (side x b V).
  Proof.
    induction T as [| z no IHno yes IHyes]; simpl; intros V Part E.
    - intros y. pose proof (falls V x b y Part). specialize (E y).
      destruct (gap _ y (part_side H V x b Part)); lra.
    - rewrite !(side_comm z _ x). destruct E. split; auto using part_side.
  Qed.

  Fixpoint credit T V :=
    match T with
    | Leaf _ => 0
    | Ask z no yes =>
        c z * (sum P V * level least (g V z))
        + credit yes (side z true V) + credit no (side z false V)
    end.

  Lemma credit_nonneg T : forall V, part_of H V -> 0 <= credit T V.
  Proof.
    induction T as [| z no IHno yes IHyes]; simpl; intros V Part; [lra |].
    destruct (level_side V z true z Part) as [Level _].
    repeat apply Rplus_le_le_0_compat; auto using part_side.
    repeat apply Rmult_le_pos; auto using Rlt_le, part_weight. lra.
  Qed.

  (* Let no point gain more than [rate] per cost. Then splitting on x releases credit that is worth,
     at that rate, all that x gains. *)
  Lemma credit_released rate x T : forall V,
    part_of H V -> exhausts g T V -> (forall y, g V y <= rate * c y) ->
    sum P V * g V x <= rate * (credit T V - credit T (side x true V) - credit T (side x false V)).
  Proof.
    induction T as [| z no IHno yes IHyes]; simpl; intros V Part E Rate; [rewrite E; lra |].
    assert (Later : forall b y, g (side z b V) y <= rate * c y).
    { intros b y. eapply Rle_trans; [now apply falls | apply Rate]. }
    (* By induction, the subtrees release what x gains once z has been asked. *)
    specialize (IHno _ (part_side H V z false Part) (proj1 E) (Later false)).
    specialize (IHyes _ (part_side H V z true Part) (proj2 E) (Later true)).
    (* The root releases what z's gain loses when x is asked first. *)
    assert (Root : forall b, let S := side x b V in
      sum P S * (g V z - g S z)
      <= sum P S * (rate * c z * (level least (g V z) - level least (g S z)))).
    { intros b S. apply Rmult_le_compat_l; [now apply part_weight, part_side |].
      destruct (level_side V x b z Part). specialize (Rate z). unfold S. nra. }
    (* That equals what x's gain loses when z is asked first. *)
    assert (Exchange :
      sum P V * g V x + sum P (side x true V) * g (side x true V) z
                      + sum P (side x false V) * g (side x false V) z =
      sum P V * g V z + sum P (side z true V) * g (side z true V) x
                      + sum P (side z false V) * g (side z false V) x).
    { destruct (gain_is_progress _ _ _ _ Steady) as [remaining Progress].
      rewrite !Progress, !(side_comm z _ x) by auto using part_side. lra. }
    pose proof (Root true) as Yes. pose proof (Root false) as No. cbv zeta in Yes, No.
    rewrite !(side_comm z _ x). rewrite (sum_sides P x V) in *. lra.
  Qed.

  Lemma greedy_cost_le_credit rival T : forall V,
    part_of H V -> exhausts g rival V -> follows g c T V -> total_cost P c T V <= credit rival V.
  Proof.
    induction T as [| x no IHno yes IHyes]; intros V Part E F.
    - rewrite total_cost_leaf. now apply credit_nonneg.
    - destruct F as (Pos & Best & Fno & Fyes). rewrite total_cost_ask.
      apply IHno in Fno; auto using part_side, exhausts_side.
      apply IHyes in Fyes; auto using part_side, exhausts_side.
      assert (Rate : forall y, g V y <= g V x / c x * c y).
      { intros y. pose proof (Costs y). specialize (Best y).
        replace (g V y) with (g V y / c y * c y) by (field; lra). nra. }
      pose proof (credit_released _ x rival V Part E Rate) as Paid. pose proof (Costs x).
      replace (sum P V * g V x) with (g V x / c x * (c x * sum P V)) in Paid by (field; lra).
      apply Rmult_le_reg_l in Paid; [lra | now apply Rdiv_lt_0_compat].
  Qed.

  Lemma credit_le_cost top T : forall V,
    part_of H V -> (forall z, level least (g V z) <= top) -> credit T V <= top * total_cost P c T V.
  Proof.
    induction T as [| z no IHno yes IHyes]; intros V Part Top;
      [rewrite total_cost_leaf; simpl; lra |].
    assert (Later : forall b y, level least (g (side z b V) y) <= top).
    { intros b y. specialize (Top y). destruct (level_side V z b y Part). lra. }
    specialize (IHno _ (part_side H V z false Part) (Later false)).
    specialize (IHyes _ (part_side H V z true Part) (Later true)).
    assert (Root : c z * sum P V * level least (g V z) <= c z * sum P V * top).
    { apply Rmult_le_compat_l; auto using Rmult_le_pos, Rlt_le, part_weight. }
    rewrite total_cost_ask. simpl. lra.
  Qed.

  Theorem greedy_cost_bound most T rival :
    least <= most -> (forall z, g H z <= most) -> follows g c T H -> exhausts g rival H ->
    mean_cost P c T H <= (1 + ln most - ln least) * mean_cost P c rival H.
  Proof.
    intros Range Most F E. pose proof (part_whole m P H Tab) as Part.
    unfold mean_cost, weighted_mean, Rdiv. rewrite <- Rmult_assoc.
    apply Rmult_le_compat_r; [apply Rlt_le, Rinv_0_lt_compat, (table_weight _ _ _ Tab) |].
    apply Rle_trans with (credit rival H); [now apply greedy_cost_le_credit |].
    apply credit_le_cost; [easy |]. intros z. pose proof (ln_le least most least_pos Range).
    unfold level. destruct Rle_dec; [lra |].
    pose proof (ln_le (g H z) most ltac:(lra) (Most z)). lra.
  Qed.

  (* A point on which all rows agree gains nothing. *)
  Lemma gain_idle V x b : part_of H V -> V <> [] -> side x b V = [] -> g V x = 0.
  Proof.
    intros Part N Empty. pose proof (sum_pos P V N (part_positive m P H V Tab Part)).
    destruct (gain_is_progress _ _ _ _ Steady) as [remaining Progress].
    pose proof (Progress V x Part) as Here.
    pose proof (Progress _ x (part_side H V x b Part)) as Nothing.
    rewrite Empty in Nothing. simpl in Nothing. pose proof (side_other x b V Empty) as All.
    destruct b; simpl in All; rewrite Empty, All in Here; nra.
  Qed.

  Theorem follows_exists V : part_of H V -> V <> [] -> exists T, follows g c T V.
  Proof.
    induction V as [V IH] using (induction_ltof1 _ (@length row)). unfold ltof in IH.
    intros Part N. destruct (classic (forall x, g V x = 0)) as [Done | [z Gain]%not_all_ex_not].
    { destruct V as [| h V]; [easy |]. exists (Leaf h). split; [now left | easy]. }
    assert (Gz : 0 < g V z) by (destruct (gap V z Part); lra).
    destruct (argmax_exists (fun y => g V y / c y) (S m)) as (x & _ & Among); [lia |].
    assert (Best : forall y, g V y / c y <= g V x / c x).
    { assert (Outside : forall y, (m <= y)%nat -> g V y / c y = 0).
      { intros y Hy. rewrite (gain_idle V y true); [lra | easy | easy |].
        apply (side_outside m P); [now apply (part_table m P H) | easy]. }
      intros y. destruct (le_lt_dec m y); [| apply Among; lia].
      rewrite (Outside y), <- (Outside m) by lia. apply Among. lia. }
    pose proof (best_rate_pos (g V) c x z Costs Gz (Best z)) as Gx.
    assert (Both : forall b, side x b V <> []) by (intros b E%gain_idle; (easy || lra)).
    assert (Next : forall b, exists T, follows g c T (side x b V)).
    { intros b. apply IH; auto using part_side. rewrite (length_sides x V).
      pose proof (Both (negb b)) as Other. rewrite <- length_zero_iff_nil in Other.
      destruct b; simpl in Other; lia. }
    destruct (Next false) as [no Fno], (Next true) as [yes Fyes]. now exists (Ask x no yes).
  Qed.
End Charging.
