(** Real analysis for A²: how many examples make the radius G small, and how few leave it large. *)
From Coq Require Import ZArith Arith List Reals Lra Lia.
From Labelproof Require Import Spec.Confidence Spec.A2 Spec.A2Theorems Spec.A2General.
From Labelproof Require Import Proofs.Enclosures.
From Labelproof Require Export Proofs.Logarithms.
Local Open Scope R_scope.

Lemma ln_times_power n x : 0 < x -> ln (2 ^ n * x) = INR n * ln 2 + ln x.
Proof. intros. rewrite ln_mult, ln_pow; try apply pow_lt; lra. Qed.

Lemma quotient_at_most a b c : 0 < b -> a <= c * b -> a / b <= c.
Proof.
  intros. apply Rmult_le_reg_r with b; [easy |]. now replace (a / b * b) with a by (field; lra).
Qed.

Lemma quotient_at_least a b c : 0 < b -> c * b <= a -> c <= a / b.
Proof.
  intros. apply Rmult_le_reg_r with b; [easy |]. now replace (a / b * b) with a by (field; lra).
Qed.

Lemma power_below_log2 n x : 2 ^ n < x -> INR n < a2_log2 x.
Proof.
  intros H. apply ln_increasing in H; [| apply pow_lt; lra]. rewrite ln_pow in H by lra.
  pose proof ln_2_between. unfold a2_log2. apply Rmult_lt_reg_r with (ln 2); [lra |].
  now replace (ln x / ln 2 * ln 2) with (ln x) by (field; lra).
Qed.

Lemma ceiling_above k x : INR k < x -> INR k <= a2_ceiling x - 1.
Proof.
  intros H. unfold a2_ceiling. destruct (base_Int_part (- x)) as [B _].
  rewrite INR_IZR_INZ in *. rewrite <- opp_IZR, <- minus_IZR. apply IZR_le.
  enough (Z.of_nat k < - Int_part (- x))%Z by lia. apply lt_IZR. rewrite opp_IZR. lra.
Qed.

Lemma ceiling_below x : a2_ceiling x - 1 <= x.
Proof. unfold a2_ceiling. destruct (base_Int_part (- x)). lra. Qed.

Lemma INR_power_of_two n : INR (2 ^ n) = 2 ^ n.
Proof. now rewrite pow_INR. Qed.

Lemma next_power_of_two x : 1 < x -> exists E, (1 <= E)%nat /\ x <= 2 ^ E < 2 * x.
Proof.
  intros Hx. destruct (Pow_x_infinity 2) with (b := x) as [n Hn]; [rewrite Rabs_right; lra |].
  specialize (Hn n (le_n n)). rewrite Rabs_right in Hn by (left; apply pow_lt; lra).
  induction n as [| n IH]; [simpl in Hn; lra |].
  destruct (Rle_dec x (2 ^ n)); [apply IH; lra |]. exists (S n). simpl in *. split; [lia | lra].
Qed.

(** The logarithm in G lies below a tangent, which leaves a condition that is linear in m. *)
Lemma vc_radius_small d m delta g :
  (1 <= d <= m)%nat -> 0 < g -> 16 <= g * INR m ->
  ln (4 / delta) + 2 * INR d * ln (4 / g) <= 3 / 4 * (g * g * INR m) ->
  vc_radius d m delta <= g.
Proof.
  intros [Hd Hm] Hg Hgm H. apply le_INR in Hd, Hm. simpl in Hd. unfold vc_radius.
  set (u := g * g * INR m / (8 * INR d)).
  assert (Hg2 : 0 < g * g * INR m) by nra.
  assert (Hu : 0 < u) by (apply Rdiv_lt_0_compat; lra).
  assert (H4 : 0 < 4 / g) by (apply Rdiv_lt_0_compat; lra).
  assert (T : ln (2 * exp 1 * INR m / INR d) <= u + 2 * ln (4 / g)).
  { replace (2 * exp 1 * INR m / INR d) with (exp 1 * (u * (4 / g * (4 / g))))
      by (unfold u; field; lra).
    rewrite !ln_mult, ln_exp; auto using exp_pos, Rmult_lt_0_compat.
    pose proof (ln_below_tangent u Hu). lra. }
  apply (Rmult_le_compat_l (INR d)) in T; [| lra].
  assert (INR d * u = g * g * INR m / 8) by (unfold u; field; lra).
  replace g with (g / 16 + sqrt (15 / 16 * g * (15 / 16 * g))) at 1 by (rewrite sqrt_square; lra).
  apply Rplus_le_compat; [| apply sqrt_le_1_alt]; apply quotient_at_most; lra.
Qed.

Lemma vc_radius_at_least d m delta : 1 / INR m <= vc_radius d m delta.
Proof.
  unfold vc_radius. match goal with |- context [sqrt ?x] => pose proof (sqrt_pos x) end. lra.
Qed.

(** Conversely, G <= 1/t needs m >= t² d, and so m >= t² (ln(4/delta) + 2 d ln t). *)
Lemma vc_radius_large d m delta t :
  (1 <= d <= m)%nat -> 0 < t -> 0 <= ln (4 / delta) -> vc_radius d m delta <= 1 / t ->
  t ^ 2 * (ln (4 / delta) + 2 * INR d * ln t) <= INR m.
Proof.
  intros [Hd Hm] Ht HL H. apply le_INR in Hd, Hm. simpl in Hd. unfold vc_radius in H.
  assert (Hq : 1 <= INR m / INR d) by (apply quotient_at_least; lra).
  replace (2 * exp 1 * INR m / INR d) with (exp 1 * (2 * (INR m / INR d))) in H by (field; lra).
  rewrite !ln_mult, ln_exp in H by (try apply exp_pos; lra).
  pose proof (ln_le 1 _ Rlt_0_1 Hq) as L1. rewrite ln_1 in L1. pose proof ln_2_between.
  set (X := ln (4 / delta) + _) in H. assert (HX : INR d <= X) by (unfold X; nra).
  assert (0 < 1 / INR m) by (apply Rdiv_lt_0_compat; lra).
  assert (Q : X / INR m <= 1 / t * (1 / t)).
  { rewrite <- (sqrt_sqrt (X / INR m)) by (apply quotient_at_least; lra).
    apply Rmult_le_compat; try apply sqrt_pos; lra. }
  assert (T2 : 0 < t ^ 2) by now apply pow_lt.
  assert (K : t ^ 2 * X <= INR m).
  { apply (Rmult_le_compat_l (t ^ 2 * INR m)) in Q; [| nra].
    replace (t ^ 2 * INR m * (X / INR m)) with (t ^ 2 * X) in Q by (field; lra).
    now replace (t ^ 2 * INR m * (1 / t * (1 / t))) with (INR m) in Q by (field; lra). }
  assert (L2 : ln (t ^ 2) <= ln (INR m / INR d)) by (apply ln_le, quotient_at_least; nra).
  rewrite ln_pow in L2 by easy. simpl INR in L2.
  eapply Rle_trans; [| exact K]. apply Rmult_le_compat_l; [lra |]. unfold X. nra.
Qed.

Section Rounds.
Variables (dimension : nat) (epsilon delta : R).
Hypothesis d_positive : (1 <= dimension)%nat.
Hypothesis epsilon_range : 0 < epsilon < 1.
Hypothesis delta_range : 0 < delta < 1.

Notation n_hat := (printed_n_hat dimension epsilon delta).
Notation G := (printed_G dimension epsilon delta).
Let d := INR dimension.
Let l := ln (8 / epsilon).
Let B := d * l + l + ln (1 / delta).

(** The number inside the first logarithm of n-hat. *)
Definition sample_cap := 64 / epsilon ^ 2 * B.

Lemma n_hat_factors : n_hat = a2_log2 sample_cap * a2_log2 (4 / epsilon).
Proof.
  unfold printed_n_hat, sample_cap, B, l, d. do 3 f_equal.
  rewrite !ln_div, ln_mult, ln_1 by nra. ring.
Qed.

Lemma basic_logarithms :
  1 <= d /\ 3 * ln 2 < l /\ 0 < ln (1 / delta) /\ l <= d * l /\ ln (4 / epsilon) = l - ln 2.
Proof.
  assert (1 <= d) by apply (le_INR _ _ d_positive). pose proof ln_2_between.
  assert (ln epsilon < 0) by (rewrite <- ln_1; apply ln_increasing; apply epsilon_range).
  assert (ln delta < 0) by (rewrite <- ln_1; apply ln_increasing; apply delta_range).
  unfold l. rewrite !ln_div, ln_1 by lra.
  replace 8 with (2 * 2 * 2) by lra. replace 4 with (2 * 2) by lra. rewrite !ln_mult by lra.
  repeat split; nra.
Qed.

Lemma ln_sample_cap : 0 < sample_cap /\ 4 < ln sample_cap <= 2 * B.
Proof.
  pose proof basic_logarithms as L. pose proof ln_2_between.
  assert (HB : 1 < B) by (unfold B; lra).
  assert (0 < 8 / epsilon) by (apply Rdiv_lt_0_compat; lra).
  replace sample_cap with (8 / epsilon * (8 / epsilon) * B)
    by (unfold sample_cap; field; lra).
  split; [apply Rmult_lt_0_compat; nra |]. rewrite !ln_mult by nra. fold l.
  pose proof (ln_below_tangent B). pose proof (ln_le 1 B). rewrite ln_1 in *.
  unfold B in *. lra.
Qed.

Lemma n_hat_between : 1 < n_hat <= 8 * B * l.
Proof.
  pose proof basic_logarithms as L. pose proof ln_2_between. pose proof ln_sample_cap.
  rewrite n_hat_factors. unfold a2_log2.
  assert (2 <= ln sample_cap / ln 2 <= 4 * B).
  { split; [apply quotient_at_least | apply quotient_at_most]; nra. }
  assert (1 <= ln (4 / epsilon) / ln 2 <= 2 * l).
  { split; [apply quotient_at_least | apply quotient_at_most]; nra. }
  split; nra.
Qed.

Lemma share_between : 0 < delta / n_hat <= delta.
Proof.
  pose proof n_hat_between. split; [apply Rdiv_lt_0_compat | apply quotient_at_most]; nra.
Qed.

(** Sharing delta between n-hat rounds costs little. *)
Lemma ln_share :
  ln (4 / (delta / n_hat))
  <= (INR dimension + 3) * ln (8 / epsilon) + 2 * ln (1 / delta).
Proof.
  pose proof basic_logarithms as L. pose proof ln_2_between. pose proof n_hat_between as N.
  assert (HB : 1 < B) by (unfold B; lra). fold d l.
  replace (4 / (delta / n_hat)) with (4 * n_hat * (1 / delta))
    by (field; lra).
  rewrite ln_mult by (try apply Rdiv_lt_0_compat; lra).
  assert (M : ln (4 * n_hat) <= ln (2 ^ 5 * (B * l))) by (apply ln_le; lra).
  rewrite ln_times_power, (ln_mult B) in M by nra. simpl INR in M.
  pose proof (ln_below_tangent B). pose proof (ln_below_tangent l). unfold B in *. lra.
Qed.

Lemma G_positive m : 0 < G m.
Proof.
  unfold printed_G. destruct (Nat.ltb_spec m dimension); [lra |].
  eapply Rlt_le_trans; [| apply vc_radius_at_least].
  apply Rdiv_lt_0_compat; [lra | apply lt_0_INR; lia].
Qed.

Lemma G_small m g :
  0 < g <= 1 -> d <= INR m -> 16 <= g * INR m ->
  (d + 3) * l + 2 * ln (1 / delta) + 2 * d * ln (4 / g) <= 3 / 4 * (g * g * INR m) ->
  G m <= g.
Proof.
  intros Hg Hm H16 H. apply INR_le in Hm. unfold printed_G.
  destruct (Nat.ltb_spec m dimension); [lia |]. apply vc_radius_small; try easy.
  pose proof ln_share. unfold d, l in H. lra.
Qed.

(** A quarter of the cap makes 2G <= epsilon, so a phase has fewer than log2(cap) rounds. *)
Lemma halting_sample :
  exists E, (1 <= E)%nat /\ G (2 ^ E) <= epsilon / 2 /\ INR (S E) < a2_log2 sample_cap.
Proof.
  pose proof basic_logarithms as L. pose proof ln_2_between. destruct ln_sample_cap as [C0 _].
  pose proof epsilon_range as He. assert (HB : 4 < B /\ d <= B) by (unfold B; split; nra).
  assert (C : epsilon * (epsilon * sample_cap) = 64 * B) by (unfold sample_cap; field; lra).
  assert (C1 : 64 * B <= epsilon * sample_cap) by nra. assert (C2 : 64 * B <= sample_cap) by nra.
  destruct (next_power_of_two (sample_cap / 4)) as (E & HE & E1 & E2); [lra |].
  exists E. repeat split; [easy | | apply power_below_log2; simpl; lra].
  assert (E3 : epsilon * (sample_cap / 4) <= epsilon * 2 ^ E) by (apply Rmult_le_compat_l; lra).
  pose proof (Rmult_le_compat_l epsilon _ _ (Rlt_le _ _ (proj1 He)) E3).
  apply G_small; rewrite ?INR_power_of_two; try lra.
  replace (4 / (epsilon / 2)) with (8 / epsilon) by (field; lra). fold l. unfold B in *. lra.
Qed.

(** For epsilon <= 1/2 and a target g >= epsilon/24, each logarithm is a multiple of
    ln(1/epsilon). *)
Lemma sample_for_target g :
  epsilon <= 1 / 2 -> epsilon / 24 <= g <= 1 / 16 ->
  exists E, G (2 ^ E) <= g /\
    g * g * 2 ^ E <= 256 / 3 * (INR dimension * ln (1 / epsilon) + ln (1 / delta)).
Proof.
  fold d. intros Half Hg. pose proof epsilon_range as He.
  pose proof basic_logarithms as L. pose proof ln_2_between.
  assert (I : 2 <= 1 / epsilon) by (apply quotient_at_least; lra).
  set (x := ln (1 / epsilon)). assert (Hx : ln 2 <= x) by (apply ln_le; lra).
  assert (Hl : l <= 4 * x).
  { unfold l. replace (8 / epsilon) with (2 ^ 3 * (1 / epsilon)) by lra.
    rewrite ln_times_power by lra. fold x. simpl INR. lra. }
  assert (Lg : ln (4 / g) <= 8 * x).
  { apply Rle_trans with (ln (2 ^ 7 * (1 / epsilon))).
    - apply ln_le; [apply Rdiv_lt_0_compat; lra |]. apply quotient_at_most; [lra |].
      replace (2 ^ 7 * (1 / epsilon) * g) with (128 * g / epsilon) by lra.
      apply quotient_at_least; lra.
    - rewrite ln_times_power by lra. fold x. simpl INR. lra. }
  set (W := d * x + ln (1 / delta)). assert (HW : d / 2 <= W) by (unfold W; nra).
  assert (G2 : 0 < g * g <= 1) by (split; nra).
  assert (M0 : 128 / 3 * W <= 128 / 3 * W / (g * g)) by (apply quotient_at_least; nra).
  destruct (next_power_of_two (128 / 3 * W / (g * g))) as (E & _ & E1 & E2); [lra |].
  assert (C : g * g * (128 / 3 * W / (g * g)) = 128 / 3 * W) by (field; lra).
  assert (E3 : 128 / 3 * W <= g * g * 2 ^ E <= 256 / 3 * W).
  { revert E1 E2 C. generalize (128 / 3 * W / (g * g)). clear - G2. intros. split; nra. }
  exists E. split; [| easy]. apply G_small; rewrite ?INR_power_of_two; try lra.
  - assert (0 <= (1 - g) * (g * 2 ^ E)) by (repeat apply Rmult_le_pos; lra). lra.
  - assert (d * l <= d * (4 * x)) by (apply Rmult_le_compat_l; lra).
    assert (d * ln (4 / g) <= d * (8 * x)) by (apply Rmult_le_compat_l; lra).
    unfold W in *. lra.
Qed.

Lemma G_large m t :
  1 < t -> G m <= 1 / t ->
  t ^ 2 * (ln (4 / delta) + 2 * INR dimension * ln t) <= INR m.
Proof.
  intros Ht. unfold printed_G. assert (1 / t * t = 1) by (field; lra).
  destruct (Nat.ltb_spec m dimension); [nra |]. intros HG. pose proof share_between as S.
  assert (L : 0 <= ln (4 / delta) <= ln (4 / (delta / n_hat))).
  { rewrite !(ln_div 4) by lra. pose proof (ln_le _ _ (proj1 S) (proj2 S)).
    pose proof (ln_le delta 4). lra. }
  apply vc_radius_large in HG; try easy; try lra.
  eapply Rle_trans; [| exact HG]. apply Rmult_le_compat_l; nra.
Qed.
End Rounds.
