(* Haussler's bound. Draw m points. Two concepts that are more than epsilon apart agree on all of
   them with chance at most (1 - epsilon)^m. So if there are not too many concepts, on average more
   than half of them show different patterns, and Sauer's lemma bounds the patterns. *)

From Coq Require Import List Reals Lra Lia Psatz Arith.
From Labelproof Require Import Spec.Basics Spec.Shattering Spec.Probability Spec.Covers Proofs.Sums.
From Labelproof Require Import Proofs.Probability.Laws Proofs.Probability.Draws.
From Labelproof Require Import Proofs.Probability.Sauer Proofs.Probability.Exponential.
From Labelproof Require Import Proofs.Probability.UniformConvergence Proofs.Covers.Separated.
Import ListNotations.
Local Open Scope R_scope.

(* The number of pairs of V that agree on all the points xs. *)
Fixpoint agreeing_pairs (V : list row) (xs : list nat) : R :=
  match V with
  | [] => 0
  | g :: rest =>
      sum (fun h => indicator (Forall (fun x => label g x = label h x) xs)) rest
      + agreeing_pairs rest xs
  end.

Lemma rows_le_patterns V xs :
  INR (length V) <= INR (length (nodup pattern_eq_dec (map (pattern xs) V))) + agreeing_pairs V xs.
Proof.
  induction V as [| g V IH]; [simpl; lra |]. cbn [map nodup agreeing_pairs length].
  set (agrees h := indicator _).
  assert (Pos : forall h, In h V -> 0 <= agrees h) by (intros; apply indicator_range).
  destruct in_dec as [(h & Same & Hh)%in_map_iff | _]; cbn [length]; rewrite !S_INR.
  - assert (agrees h = 1) by apply indicator_true, Forall_forall, ext_in_map, eq_sym, Same.
    pose proof (sum_term_le agrees V h Pos Hh). lra.
  - pose proof (sum_nonneg agrees V Pos). lra.
Qed.

Section Sample.
  Variables (H : list row) (D : distribution nat) (d : nat) (epsilon : R).
  Hypothesis setting : haussler_setting H D d epsilon.
  Let separated := is_separated (chance_apart D) (fun h => In h H) epsilon.

  Lemma expect_agreeing_pairs m V : separated V -> let M := INR (length V) in
    expect (iid D m) (agreeing_pairs V) <= M * (M - 1) / 2 * (1 - epsilon) ^ m.
  Proof.
    destruct setting as [HD _]. cbv zeta. induction V as [| g V IH]; cbn [agreeing_pairs length].
    { intros _. rewrite expect_const by now apply iid_distribution. simpl. lra. }
    intros (_ & Far & Rest%IH)%separated_cons. rewrite expect_plus, expect_sum, S_INR.
    match goal with |- ?first + _ <= _ =>
      enough (First : first <= INR (length V) * (1 - epsilon) ^ m) end.
    { eapply Rle_trans; [exact (Rplus_le_compat _ _ _ _ First Rest) | lra]. }
    rewrite <- sum_const. apply sum_le. intros h Hh%Far.
    eapply Rle_trans; [right; apply prob_iid_all |]. apply pow_incr.
    split; [now apply prob_range |].
    unfold chance_apart in Hh. rewrite (prob_not D (fun x => label g x = label h x)) in Hh by easy.
    lra.
  Qed.

  Lemma separated_le_binomials m V : separated V -> let M := INR (length V) in
    M <= INR (binomials_up_to m d) + M * (M - 1) / 2 * (1 - epsilon) ^ m.
  Proof.
    intros Sep M. pose proof (expect_agreeing_pairs m V Sep) as Pairs. cbv zeta in Pairs.
    fold M in Pairs.
    destruct setting as (HD & Hd & _).
    enough (M - INR (binomials_up_to m d) <= expect (iid D m) (agreeing_pairs V)) by lra.
    apply expect_ge_const; [now apply iid_distribution |]. intros xs [<- _]%possible_iid; [| easy].
    destruct (patterns_le_binomials xs H (S d)) as (patterns & Few & All); [intros; now apply Hd |].
    pose proof (rows_le_patterns V xs).
    enough (INR (length (nodup pattern_eq_dec (map (pattern xs) V)))
            <= INR (binomials_up_to (length xs) d)) by (unfold M; lra).
    apply le_INR, Nat.le_trans with (2 := Few), NoDup_incl_length; [apply NoDup_nodup |].
    intros p (h & <- & Hh)%nodup_In%in_map_iff. apply All. revert h Hh. apply Forall_forall, Sep.
  Qed.
End Sample.

(* With l = ln(2e/epsilon), take m = 2dl/epsilon points, rounded down. *)
Lemma good_sample_size epsilon d : 0 < epsilon <= 1 -> exists m,
  INR (binomials_up_to m d) <= haussler_size epsilon d / 2 /\
  haussler_size epsilon d * (1 - epsilon) ^ m <= 1.
Proof.
  intros He. unfold haussler_size. destruct (Nat.eq_dec d 0) as [-> | Hd].
  { destruct (pow_lt_1_zero (1 - epsilon)) with (y := 1 / 2) as [m Small];
      [rewrite Rabs_right; lra | lra |].
    exists m. rewrite binomials_0_r. specialize (Small m (le_n m)). apply Rabs_def2 in Small. simpl.
    lra. }
  assert (One : 1 <= INR d) by (apply (le_INR 1); lia). pose proof (exp_pos 1).
  assert (Inv : 1 <= / epsilon) by (rewrite <- Rinv_1; apply Rinv_le_contravar; lra).
  set (u := 2 * exp 1 / epsilon). assert (Hu : exp 1 <= u) by (unfold u; nra).
  assert (Hl : 1 <= ln u) by (rewrite <- (ln_exp 1) at 1; now apply ln_le).
  assert (Size : (u * ln u) ^ d = exp (INR d * ln (u * ln u))) by (rewrite exp_INR_mult, exp_ln; nra).
  assert (Many : 2 * INR d <= 2 * INR d * ln u / epsilon).
  { assert (1 <= ln u * / epsilon) by nra. unfold Rdiv. nra. }
  destruct (nat_floor (2 * INR d * ln u / epsilon)) as [m Hm]; [lra |]. exists m.
  assert (Enough : (1 <= d <= m)%nat) by (split; [lia | apply INR_le; lra]). rewrite Size. split.
  - eapply Rle_trans; [now apply binomials_le_exp |].
    field_simplify (2 * exp (INR d * ln (u * ln u)) / 2).
    apply exp_le, Rmult_le_compat_l; [lra |].
    apply ln_le; [apply Rdiv_lt_0_compat; nra |].
    replace (u * ln u) with (exp 1 * (2 * INR d * ln u / epsilon) / INR d)
      by (unfold u; field; lra).
    apply Rmult_le_compat_r; [apply Rlt_le, Rinv_0_lt_compat |  apply Rmult_le_compat_l]; lra.
  - (* One factor 1 - epsilon pays for the rounding and for the 2. *)
    destruct m as [| k]; [lia |]. rewrite S_INR in Hm. cbn [pow].
    assert (Last : 0 <= 2 * (1 - epsilon) <= exp (1 - 2 * epsilon))
      by (pose proof (exp_ineq1_le (1 - 2 * epsilon)); lra).
    assert (Others : 0 <= (1 - epsilon) ^ k <= exp (INR k * - epsilon)).
    { pose proof (exp_ineq1_le (- epsilon)). rewrite exp_INR_mult.
      split; [apply pow_le | apply pow_incr]; lra. }
    apply Rle_trans with (exp (INR d * ln (u * ln u)) *
        (exp (1 - 2 * epsilon) * exp (INR k * - epsilon))).
    { pose proof (exp_pos (INR d * ln (u * ln u))).
      assert (2 * (1 - epsilon) * (1 - epsilon) ^ k
        <= exp (1 - 2 * epsilon) * exp (INR k * - epsilon))
        by (apply Rmult_le_compat; lra). nra. }
    rewrite <- !exp_plus. apply Rle_trans with (exp 0); [apply exp_le | rewrite exp_0; lra].
    pose proof (exp_ineq1_le (ln (ln u))) as Log. rewrite exp_ln in Log by lra.
    rewrite ln_mult by lra.
    assert (2 * INR d * ln u < (INR k + 2) * epsilon); [| nra].
    replace (2 * INR d * ln u) with (2 * INR d * ln u / epsilon * epsilon) by (field; lra). nra.
Qed.

Lemma separated_few H D d epsilon V : haussler_setting H D d epsilon ->
  is_separated (chance_apart D) (fun h => In h H) epsilon V ->
  INR (length V) < haussler_size epsilon d.
Proof.
  intros setting Sep. pose proof setting as (_ & _ & He).
  destruct (good_sample_size epsilon d He) as (m & Patterns & Rare).
  set (B := haussler_size epsilon d) in *. apply Rnot_le_lt. intros Many.
  assert (Pos : 0 < B).
  { enough (1 <= INR (binomials_up_to m d)) by lra. apply (le_INR 1). clear.
    induction d; [now rewrite binomials_0_r | simpl; lia]. }
  (* Keep B of the concepts, rounded up. *)
  destruct (nat_floor (INR (length V) - B)) as [spare Spare]; [lra |].
  assert (Fits : (spare <= length V)%nat) by (apply INR_le; lra).
  destruct (separated_shorten _ _ _ V (length V - spare) Sep) as (W & SepW & Size); [lia |].
  pose proof (separated_le_binomials _ _ _ _ setting m W SepW) as Count. cbv zeta in Count.
  assert (Range : B <= INR (length W) < B + 1) by (rewrite Size, minus_INR by easy; lra).
  pose proof (pow_le (1 - epsilon) m ltac:(lra)) as [Chance | Zero];
    [| rewrite <- Zero in Count; lra].
  assert ((INR (length W) - 1) * (1 - epsilon) ^ m < 1) by nra. nra.
Qed.

Theorem cover_haussler_proof : cover_haussler.
Proof.
  intros H D d epsilon setting small.
  pose proof (fun V => separated_few H D d epsilon V setting) as Few.
  split; [exact Few |].
  destruct (separated_cover (chance_apart D) (fun h => In h H) epsilon (haussler_size epsilon d))
    as (V & Sep%Few & Cover); [auto using Rlt_le | now exists V].
Qed.

Theorem cover_haussler_instance_proof : cover_haussler_instance.
Proof.
  split; [split; [now apply uniform_distribution | split; [exact thresholds_dimension | lra]] |].
  split; [now apply Forall_forall |].
  repeat (apply FOP_cons || apply FOP_nil || apply Forall_cons || apply Forall_nil);
    unfold chance_apart; rewrite (prob_not _ (fun x => label _ x = label _ x))
      by (now apply uniform_distribution);
    unfold prob; rewrite expect_uniform; cbn [sum label nth length INR]; indicators;
      (discriminate || lra).
Qed.

Theorem cover_haussler_control_refuted : ~ cover_haussler_control.
Proof.
  intros C. destruct cover_haussler_instance_proof as [setting Sep].
  apply (proj1 (C _ _ _ _ setting)) in Sep. unfold haussler_size in Sep. simpl in Sep. lra.
Qed.
