(* G is a real number from d examples on, and Lemma 2's sample size brings it below gamma. *)

From Coq Require Import Reals Lra Lia Psatz Arith.
From Labelproof Require Import Spec.Confidence Spec.Radius Proofs.Logarithms.
From Labelproof Require Import Proofs.Search.Sides Proofs.Search.Small.
Local Open Scope R_scope.

Lemma ln_le_pred x : 0 < x -> ln x <= x - 1.
Proof. intros Hx. pose proof (exp_ineq1_le (ln x)) as E. rewrite exp_ln in E; lra. Qed.

Lemma ln_above_one x : 4 <= x -> 1 < ln x.
Proof.
  intros. rewrite <- (ln_exp 1). apply ln_increasing; [apply exp_pos |]. pose proof exp_le_3. lra.
Qed.

Lemma ln_four_over x : 0 < x <= 1 -> 1 < ln (4 / x).
Proof. intros. apply ln_above_one, le_div; lra. Qed.

Lemma ln_eight : ln (4 / (1 / 2)) = 3 * ln 2.
Proof. replace (4 / (1 / 2)) with (2 * 2 * 2) by lra. rewrite !ln_mult; lra. Qed.

Theorem confidence_radius_proof : confidence_radius.
Proof.
  intros d m delta Hd%lt_0_INR Hm%lt_0_INR Enough%le_INR Hdelta. split.
  - pose proof (ln_four_over delta ltac:(lra)). pose proof (exp_ineq1_le 1).
    assert (1 < ln (2 * exp 1 * INR m / INR d)) by (apply ln_above_one, le_div; nra).
    apply Rdiv_lt_0_compat; nra.
  - apply Rplus_lt_le_0_compat; [apply Rdiv_lt_0_compat; lra | apply sqrt_pos].
Qed.

Theorem confidence_radius_instance_proof : confidence_radius_instance.
Proof.
  unfold confidence_radius_instance, vc_radius. simpl INR. rewrite ln_eight.
  replace (2 * exp 1 * 1 / 1) with (2 * exp 1) by lra.
  rewrite ln_mult, ln_exp by (apply exp_pos || lra). f_equal; [| f_equal]; lra.
Qed.

Theorem confidence_radius_control_refuted : ~ confidence_radius_control.
Proof.
  intros C. destruct (C 12%nat 1%nat (1 / 2)) as [Pos _]; [lia .. | lra |].
  pose proof (exp_pos 1). pose proof exp_le_3. pose proof ln_2_lt_1. rewrite ln_eight in Pos.
  replace (INR 12) with 12 in Pos by (simpl; lra). simpl INR in Pos.
  pose proof (ln_le_pred (2 * exp 1 * 1 / 12)). lra.
Qed.

(* The root is at most sqrt(3/8) gamma, and 1/m is at most gamma/2.6. *)
Theorem confidence_sample_size_proof : confidence_sample_size.
Proof.
  intros d m delta gamma (Hd%le_INR & Hm%le_INR & Hdelta & Hg & Size). simpl in Hd, Hm.
  pose proof (ln_four_over delta ltac:(lra)) as Confidence.
  assert (Many : 8 * INR d * ln (4 / gamma) + 4 * ln (4 / delta) <= INR m * gamma ^ 2).
  { apply Rge_le, (Rmult_le_compat_r _ _ _ (pow2_ge_0 gamma)) in Size.
    eapply Rle_trans; [| exact Size]. right. field. lra. }
  destruct (Nat.ltb_spec m d) as [Few%lt_INR | _].
  { apply Rnot_le_lt. intros Small. pose proof (ln_four_over gamma ltac:(lra)).
    assert (gamma ^ 2 <= 1) by nra. nra. }
  assert (First : 1 / INR m <= gamma / (26 / 10)).
  { apply div_le; [lra |]. destruct (Rle_dec (26 / 10) gamma); [nra |].
    assert (35 / 100 <= ln (4 / gamma)).
    { pose proof (ln_le_pred (gamma / 4)). rewrite ln_div in * by lra. lra. }
    assert (68 / 10 <= INR m * gamma * gamma) by nra. nra. }
  set (u := INR m * gamma ^ 2 / (8 * INR d)).
  assert (Hu : 0 < u) by (apply Rdiv_lt_0_compat; [apply Rmult_lt_0_compat |]; nra).
  assert (Growth : ln (2 * exp 1 * INR m / INR d) <= u + 2 * ln (4 / gamma)).
  { replace (2 * exp 1 * INR m / INR d) with (exp 1 * u * (4 / gamma) * (4 / gamma))
      by (unfold u; field; lra).
    pose proof (exp_pos 1). pose proof (Rdiv_lt_0_compat 4 gamma ltac:(lra) Hg).
    pose proof (ln_le_pred u Hu).
    do 3 rewrite ln_mult by auto using Rmult_lt_0_compat. rewrite ln_exp. lra. }
  apply (Rmult_le_compat_l (INR d)) in Growth; [| lra].
  assert (INR d * u = INR m * gamma ^ 2 / 8) by (unfold u; field; lra).
  unfold vc_radius.
  match goal with |- _ + ?root < _ => enough (root <= 613 / 1000 * gamma) by lra end.
  rewrite <- (sqrt_square (613 / 1000 * gamma)) by lra. apply sqrt_le_1_alt, div_le; [lra |].
  assert (0 <= INR m * gamma ^ 2) by nra. lra.
Qed.

Theorem confidence_sample_size_instance_proof : confidence_sample_size_instance.
Proof.
  repeat split; try lia; try lra. rewrite ln_eight, !INR_IZR_INZ. simpl Z.of_nat.
  pose proof ln_2_lt_1. lra.
Qed.

(* At gamma = 5/2 one example would do, and G(1, 1/2) is above 5/2. *)
Theorem confidence_sample_size_control_refuted : ~ confidence_sample_size_control.
Proof.
  intros C. lapply (C 1%nat 1%nat (1 / 2) (5 / 2)).
  - simpl. rewrite confidence_radius_instance_proof. pose proof ln_lt_2.
    pose proof (sqrt_le_1_alt (3 / 2 * (3 / 2)) (1 + 4 * ln 2)) as Root.
    rewrite sqrt_square in Root; lra.
  - repeat split; try lia; try lra. rewrite ln_eight. simpl INR.
    pose proof ln_2_lt_1. pose proof (ln_le_pred (4 / (5 / 2))). lra.
Qed.
