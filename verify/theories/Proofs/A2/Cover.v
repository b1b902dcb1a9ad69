(** Figure 1 on a cover, with Hoeffding's radius: a second instance of the same proof. *)
From Coq Require Import Arith Classical_Prop List Reals Lra Lia ZArith Wf_nat.
From Labelproof Require Import Spec.Probability Spec.A2 Spec.A2Theorems Spec.Measure Spec.Classes.
From Labelproof Require Import Spec.Figure1 Spec.A2Cover Proofs.Enclosures Proofs.Probability.Laws.
From Labelproof Require Import Proofs.Measure.Infimum Proofs.Measure.Spaces Proofs.Measure.Upper.
From Labelproof Require Import Proofs.Measure.Errors Proofs.Measure.Convergence Proofs.A2.Radius.
From Labelproof Require Import Proofs.A2.Disputes Proofs.A2.Runs Proofs.A2.Core Proofs.A2.Chance.
Import ListNotations.
Local Open Scope R_scope.

(** * The radius and the number of rounds *)

Lemma ceiling_at_least x : x <= a2_ceiling x.
Proof. unfold a2_ceiling. destruct (base_Int_part (- x)). lra. Qed.

Lemma log2_times_ln x : a2_log2 x * ln 2 = ln x.
Proof. pose proof ln_2_between. unfold a2_log2. field. lra. Qed.

Lemma log2_at_least_one x : 2 <= x -> 1 <= a2_log2 x.
Proof.
  intros H. pose proof ln_2_between. apply quotient_at_least; [lra |].
  rewrite Rmult_1_l. apply ln_le; lra.
Qed.

Lemma ceiling_of_log2 x : 2 <= x ->
  exists E, (1 <= E)%nat /\ INR E = a2_ceiling (a2_log2 x) /\ x <= 2 ^ E.
Proof.
  intros H. pose proof (log2_at_least_one x H). pose proof (ceiling_at_least (a2_log2 x)) as Up.
  assert (exists E, INR E = a2_ceiling (a2_log2 x)) as [E HE].
  { unfold a2_ceiling in *. rewrite <- opp_IZR in *. exists (Z.to_nat (- Int_part (- a2_log2 x))).
    rewrite INR_IZR_INZ, Z2Nat.id; [easy | apply le_IZR; lra]. }
  exists E. repeat split; [apply INR_le; simpl; lra | easy |].
  apply Rnot_lt_le. intros Less%power_below_log2. lra.
Qed.

Lemma hoeffding_G_small N delta E g :
  0 <= g -> ln (2 * INR N / delta) <= 2 * (g * g * 2 ^ E) -> hoeffding_G N delta (2 ^ E) <= g.
Proof.
  intros Hg H. unfold hoeffding_G. pose proof (Nat.pow_nonzero 2 E).
  destruct (Nat.eqb_spec (2 ^ E) 0); [lia |]. rewrite <- (sqrt_square g Hg), INR_power_of_two.
  pose proof (pow_lt 2 E). apply sqrt_le_1_alt, quotient_at_most; lra.
Qed.

Section Rounds.
Variables (N : nat) (a delta : R).
Hypotheses (some : (1 <= N)%nat) (accuracy : 0 < a <= 1 / 2) (risk : 0 < delta < 1).

(** The logarithm in the radius, when n rounds share delta. *)
Definition level (n : nat) : R := ln (2 * INR N * INR n / delta).

Lemma level_is n : (1 <= n)%nat -> ln (2 * INR N / (delta / INR n)) = level n /\ 1 / 2 < level n.
Proof.
  intros Hn%le_INR. apply le_INR in some. simpl in *. split; [unfold level; f_equal; field; lra |].
  pose proof ln_2_between. enough (ln 2 <= level n) by lra.
  apply ln_le, quotient_at_least; nra.
Qed.

Let L := a2_log2 (1 / a).
Let W := 2 * INR N * L / delta.

Let W_large : 1 <= L /\ 2 * L <= W /\ 2 * INR N / delta <= W.
Proof.
  assert (1 <= L) by (apply log2_at_least_one, quotient_at_least; lra).
  apply le_INR in some. simpl in some.
  assert (2 <= 2 * INR N / delta) by (apply quotient_at_least; lra).
  replace W with (2 * INR N / delta * L) by (unfold W; lra). repeat split; nra.
Qed.

Lemma level_below n : (1 <= n)%nat -> INR n <= 16 * (W * W) -> level n <= 7 * ln W.
Proof.
  intros Hn%le_INR Few. apply le_INR in some. simpl in Hn, some.
  assert (0 < 2 * INR N / delta) by (apply Rdiv_lt_0_compat; lra).
  assert (ln 2 <= ln W) by (apply ln_le; lra).
  apply Rle_trans with (ln (2 ^ 4 * W ^ 3)).
  - unfold level. replace (2 * INR N * INR n / delta) with (2 * INR N / delta * INR n) by lra.
    apply ln_le; [nra |]. replace (2 ^ 4 * W ^ 3) with (W * (16 * (W * W))) by ring.
    apply Rmult_le_compat; lra.
  - rewrite ln_times_power, ln_pow by (try apply pow_lt; lra). simpl INR. lra.
Qed.

Lemma some_enough : exists n, enough_rounds N a delta n /\ INR n <= 16 * (W * W).
Proof.
  destruct (next_power_of_two (8 * (W * W))) as (E & _ & Size); [nra |].
  rewrite <- INR_power_of_two in Size. pose proof (Nat.pow_nonzero 2 E).
  set (n := (2 ^ E)%nat) in *.
  assert (Hn : (1 <= n)%nat) by lia. exists n. split; [split; [easy |] | lra]. fold (level n).
  pose proof (level_below n Hn ltac:(lra)) as Level. destruct (level_is n Hn) as [_ Positive].
  pose proof ln_2_between. pose proof (ln_below_tangent W ltac:(lra)).
  assert (Ln : L * ln 2 = - ln a) by (unfold L; rewrite log2_times_ln, ln_div, ln_1; lra).
  assert (Phases : a2_log2 (4 / a) = 2 + L).
  { apply Rmult_eq_reg_r with (ln 2); [| lra]. replace 4 with (2 * 2) by lra.
    rewrite log2_times_ln, ln_div, ln_mult; lra. }
  assert (Steps : a2_log2 (2 * level n / a ^ 2) <= 1 + 2 * L + 3 + 3 / 2 * (W - 1)).
  { assert (K : ln (level n) <= ln (2 ^ 3 * W)) by (apply ln_le; lra).
    rewrite ln_times_power in K by lra. apply quotient_at_most; [lra |].
    rewrite ln_div, ln_mult, ln_pow by nra. simpl INR in *.
    assert (0 <= (W - 1) * (3 / 2 * ln 2 - 1)) by (apply Rmult_le_pos; lra). lra. }
  pose proof (ceiling_below (a2_log2 (2 * level n / a ^ 2))).
  pose proof (ceiling_below (a2_log2 (4 / a))). pose proof (ceiling_at_least (a2_log2 (4 / a))).
  apply Rle_trans with ((a2_ceiling (a2_log2 (4 / a)) - 1) * (5 * W));
    [apply Rmult_le_compat_l; lra |].
  apply Rle_trans with (8 / 5 * W * (5 * W)); [apply Rmult_le_compat_r |]; lra.
Qed.

Lemma fewest_exists : exists n, fewest_rounds N a delta n.
Proof.
  destruct (dec_inh_nat_subset_has_unique_least_element (enough_rounds N a delta)) as (n & H & _);
    [intros; apply classic | destruct some_enough as (n & H & _); eauto | now exists n].
Qed.

Lemma fewest_level n : fewest_rounds N a delta n -> level n <= 7 * ln W.
Proof.
  intros [[Hn _] Least]. destruct some_enough as (k & Hk%Least%le_INR & Few).
  apply level_below; [easy | lra].
Qed.
End Rounds.

Lemma printed_level N epsilon delta n : (2 <= N)%nat -> 0 < epsilon <= 1 / 2 -> 0 < delta < 1 ->
  fewest_rounds N (epsilon / 2) delta n ->
  level N delta n <= 21 * ln (INR N * a2_log2 (1 / epsilon) / delta).
Proof.
  intros HN He Hdelta Fewest%fewest_level; try lra; [| lia]. apply le_INR in HN. simpl in HN.
  assert (Two : 2 <= 1 / epsilon) by (apply quotient_at_least; lra).
  pose proof (log2_at_least_one _ Two) as HL. pose proof ln_2_between.
  replace (a2_log2 (1 / (epsilon / 2))) with (1 + a2_log2 (1 / epsilon)) in Fewest.
  2: { replace (1 / (epsilon / 2)) with (2 * (1 / epsilon)) by (field; lra). unfold a2_log2.
       rewrite ln_mult by lra. field. lra. }
  set (L := a2_log2 _) in *. assert (Q : 2 <= INR N / delta) by (apply quotient_at_least; lra).
  replace (2 * INR N * (1 + L) / delta) with (2 * (INR N / delta) * (1 + L)) in Fewest by lra.
  replace (INR N * L / delta) with (INR N / delta * L) by lra. set (q := INR N / delta) in *.
  assert (ln 2 <= ln (q * L)) by (apply ln_le; nra).
  assert (K : ln (2 * q * (1 + L)) <= ln (2 ^ 2 * (q * L))) by (apply ln_le; nra).
  rewrite ln_times_power in K by nra. simpl INR in K. lra.
Qed.

Lemma cover_phases epsilon : 0 < epsilon <= 1 / 2 ->
  0 < ln (1 / epsilon)
  /\ a2_ceiling (a2_log2 (4 / (epsilon / 2))) - 1 <= 58 / 10 * ln (1 / epsilon).
Proof.
  intros He. pose proof ln_2_between. assert (2 <= 1 / epsilon) by (apply quotient_at_least; lra).
  assert (ln 2 <= ln (1 / epsilon)) by (apply ln_le; lra). split; [lra |].
  eapply Rle_trans; [apply ceiling_below |]. apply quotient_at_most; [lra |].
  replace (4 / (epsilon / 2)) with (2 ^ 3 * (1 / epsilon)) by (field; lra).
  rewrite ln_times_power by lra. simpl INR. nra.
Qed.

(** * The variant *)

Section Cover.
Context {X : Type} (C : concept_class X) (D : space (X * bool)) (cover : list (X -> bool)).
Variables (epsilon delta : R) (n : nat).
Hypothesis setting : cover_setting C D cover epsilon delta n.
Notation P := (a2_on_cover cover D epsilon delta n).
Notation N := (length cover).
Notation nu := (noise_rate C D).
Notation nu' := (noise_rate (fun h => In h cover) D).

Let HM : measurable_class C D. Proof. apply setting. Qed.
Let HD : is_probability_space D. Proof. apply HM. Qed.
Let Inside : forall g, In g cover -> C g. Proof. apply setting. Qed.
Let HM' : measurable_class (fun h => In h cover) D := measurable_subclass _ _ _ HM Inside.
Let Separable : separable (fun h => In h cover). Proof. apply list_separable, setting. Qed.
Let He : 0 < epsilon < 1. Proof. apply setting. Qed.
Let Hdelta : 0 < delta < 1. Proof. apply setting. Qed.
Let Hn : (1 <= n)%nat. Proof. apply setting. Qed.
Let HN : (1 <= N)%nat.
Proof. destruct setting as (_ & Some & _). destruct cover; [easy | simpl; lia]. Qed.
Let Level := level_is N delta HN Hdelta n Hn.

Lemma cover_sound : sound P.
Proof.
  destruct Level as [E Large]. pose proof (le_INR _ _ Hn) as Rounds. simpl in Rounds.
  assert (Radicand : forall m, m <> 0%nat -> 0 < INR m /\ 0 < level N delta n / (2 * INR m)).
  { intros m Hm. assert (0 < INR m) by (apply lt_0_INR; lia).
    split; [| apply Rdiv_lt_0_compat]; lra. }
  split; [split; simpl; try easy; try (unfold hoeffding_G; simpl; lra) | | | simpl; lra].
  - intros m. unfold hoeffding_G. destruct (Nat.eqb_spec m 0); [lra |].
    rewrite E. now apply sqrt_lt_R0, Radicand.
  - destruct setting as (_ & _ & _ & _ & _ & [_ Enough] & _). fold (level N delta n) in Enough.
    assert (Square : 0 < (epsilon / 2) ^ 2 <= 1 / 4) by (split; nra).
    destruct (ceiling_of_log2 (2 * level N delta n / (epsilon / 2) ^ 2)) as (k & Hk & Ek & Size);
      [apply quotient_at_least; lra |].
    exists k. cbn [a2_on_cover the_G the_epsilon the_n_hat]. repeat split; [easy | |].
    + apply hoeffding_G_small; [lra |]. rewrite E.
      apply (Rmult_le_compat_l ((epsilon / 2) ^ 2)) in Size; [| lra].
      replace ((epsilon / 2) ^ 2 * (_ / _)) with (2 * level N delta n) in Size by (field; lra). lra.
    + intros j Hj%ceiling_above. rewrite <- Ek in Enough. rewrite S_INR. pose proof (pos_INR k).
      nra.
  - intros D' m Class Hm. simpl in *. unfold hoeffding_G.
    destruct (Nat.eqb_spec m 0) as [| M]; [lia |].
    destruct (Radicand m M).
    eapply Rle_trans; [apply finite_classes_converge; auto using sqrt_pos |].
    rewrite sqrt_sqrt by (rewrite E; lra). pose proof (le_INR _ _ HN) as Some. simpl in Some.
    replace (2 * INR m * _) with (ln (2 * INR N / (delta / INR n))) by (field; lra).
    rewrite exp_Ropp, exp_ln by (repeat apply Rdiv_lt_0_compat; lra). right. field. lra.
Qed.

Lemma cover_noise : 0 <= nu <= nu' /\ nu' <= nu + epsilon / 2.
Proof.
  destruct (separable_inhabited _ Separable) as [g0 Some]. repeat split.
  - apply noise_rate_nonneg; eauto.
  - apply infimum_greatest; [eauto |]. intros g Hg. apply noise_rate_below; auto.
  - enough (nu' - epsilon / 2 <= nu) by lra. apply infimum_greatest; [eauto |]. intros h Hh.
    destruct setting as (_ & _ & [_ Covers] & _). destruct (Covers h Hh) as (g & Hg & Near).
    rewrite (difference_sym C) in Near by auto.
    pose proof (er_triangle C D HM g h (Inside g Hg) Hh).
    pose proof (noise_rate_below _ D HM' g Hg). lra.
Qed.

Lemma cover_answer s : faithful P s -> ~ goes_on P s -> errs_at_most P (nu + epsilon) s.
Proof.
  intros F Stop h Hh. pose proof (answer_is_good P cover_sound s F Stop h Hh).
  pose proof cover_noise. simpl in *. lra.
Qed.

(** The cover's radii begin at half of the class's or later, which at most doubles theta. *)
Lemma cover_rates theta : bounds_rates C D (nu + epsilon) theta ->
  bounds_rates (fun h => In h cover) D (nu' + epsilon / 2) (2 * theta).
Proof.
  intros Bounds h r Hh Hr. pose proof cover_noise. specialize (Bounds h (2 * r) (Inside h Hh)).
  apply Rle_trans with (dispute_rate D (ball C D h (2 * r))); [| lra].
  apply dispute_mono; [easy |]. intros g [Hg Near]. split; [auto | lra].
Qed.

Lemma one_concept_is_free s : N = 1%nat -> faithful P s -> requests s = 0%nat.
Proof.
  intros One. apply (no_labels P cover_sound 0); simpl; [lra |]. intros h r _ _. rewrite Rmult_0_l.
  apply upper_at_most; [now apply image_space | lra |]. intros x. rewrite indicator_false; [lra |].
  intros (f & g & [Hf _] & [Hg _] & Differ). destruct cover as [| c [|]]; try easy.
  now destruct Hf as [<- | []], Hg as [<- | []].
Qed.

Lemma cover_labels theta s : epsilon <= 1 / 2 -> bounds_rates C D (nu + epsilon) theta ->
  faithful P s ->
  INR (requests s) <= 2000000 * theta ^ 2 * (nu ^ 2 / epsilon ^ 2 + 1)
                      * ln (INR N * a2_log2 (1 / epsilon) / delta) * ln (1 / epsilon).
Proof.
  intros Half Bounds%cover_rates F. pose proof cover_noise as Noise.
  destruct (cover_phases epsilon) as [Hx Phases]; [lra |]. set (q := nu / epsilon).
  replace (nu ^ 2 / epsilon ^ 2) with (q ^ 2) by (unfold q; field; lra).
  set (l := ln (INR N * _ / delta)).
  assert (Free : requests s = 0%nat -> INR (requests s)
                 <= 2000000 * theta ^ 2 * (q ^ 2 + 1) * l * ln (1 / epsilon)).
  { intros ->. assert (0 <= l); [| do 3 (apply Rmult_le_pos; [| nra]); nra].
    assert (1 <= a2_log2 (1 / epsilon)) by (apply log2_at_least_one, quotient_at_least; lra).
    pose proof (le_INR _ _ HN) as Some. simpl in Some.
    rewrite <- ln_1. apply ln_le, quotient_at_least; nra. }
  destruct (Nat.eq_dec N 1) as [One | Several]; [now apply Free, one_concept_is_free |].
  destruct (Rle_lt_dec (epsilon / 2) (2 * theta * (nu' + epsilon / 2))) as [Low | Small];
    [| now apply Free, (no_labels P cover_sound (2 * theta))].
  clear Free. assert (Ht : 0 < theta) by nra. destruct Level as [EL Large].
  assert (Printed : level N delta n <= 21 * l)
    by (apply printed_level; try apply setting; lia || lra).
  set (u := 16 * (2 * theta) * (nu' + epsilon / 2) / (epsilon / 2)).
  assert (U : 16 <= u <= 64 * theta * (q + 1)).
  { split; [apply quotient_at_least; lra | apply quotient_at_most; [lra |]].
    replace (64 * theta * (q + 1) * (epsilon / 2)) with (32 * theta * (nu + epsilon))
      by (unfold q; field; lra). nra. }
  assert (U2 : 256 <= u * u <= 8192 * (theta ^ 2 * (q ^ 2 + 1))).
  { clearbody u q. clear - U. pose proof (pow2_ge_0 (theta * (q - 1))).
    assert (u * u <= 64 * theta * (q + 1) * (64 * theta * (q + 1))) by (apply Rmult_le_compat; lra).
    split; nra. }
  destruct (next_power_of_two (u * u * level N delta n / 2)) as (E & HE & Size); [nra |].
  eapply Rle_trans; [apply (labels_are_few P cover_sound (2 * theta) E); try easy; [lra |] |];
    cbn [a2_on_cover the_G the_epsilon the_C the_D].
  - replace (epsilon / 2 / _) with (/ u) by (unfold u; field; lra).
    apply hoeffding_G_small; [left; apply Rinv_0_lt_compat; lra |]. rewrite EL.
    apply Rmult_le_reg_l with (u * u); [lra |].
    replace (u * u * (2 * _)) with (2 * 2 ^ E) by (field; lra). lra.
  - assert (M : u * u * level N delta n <= 8192 * (theta ^ 2 * (q ^ 2 + 1)) * (21 * l))
      by (apply Rmult_le_compat; lra).
    pose proof (pow_lt 2 E Rlt_0_2).
    eapply Rle_trans; [apply Rmult_le_compat_l; [lra | exact Phases] |].
    rewrite <- Rmult_assoc. apply Rmult_le_compat_r; lra.
Qed.
End Cover.

(** A list is a cover of itself. *)
Theorem finite_class_correct_proof : finite_class_correct.
Proof.
  intros X cover D epsilon delta n C HM Some He Hdelta Fewest P. assert (Sound : sound P).
  { apply (cover_sound C). do 2 (split; [easy |]). split; [split |]; try easy.
    intros h Hh. exists h. split; [easy |]. rewrite Pr_none; [lra | apply HM | auto]. }
  split; [now apply sound_halts |]. apply (faithful_probably P Sound), (answer_is_good P Sound).
Qed.

Theorem cover_variant_holds : cover_variant.
Proof.
  split; [| split].
  - intros X C D cover epsilon delta n setting.
    pose proof (cover_sound _ _ _ _ _ _ setting) as Sound.
    split; [now apply sound_halts |]. rewrite Rmult_1_l.
    now apply (faithful_probably _ Sound), cover_answer.
  - intros X C D cover epsilon delta n theta P nu setting Half Coefficient.
    pose proof (cover_noise _ _ _ _ _ _ setting) as [[Hnu _] _].
    pose proof setting as ((HD & _) & Some & [Inside _] & He & _).
    apply coefficient_is_bound in Coefficient as [Bounds _]; [| easy | | unfold nu; lra].
    + apply (faithful_probably P (cover_sound _ _ _ _ _ _ setting)). intros s F Stop.
      split; [now apply cover_answer | now apply cover_labels with n].
    + destruct cover as [| g others]; [easy |]. exists g. apply Inside. now left.
  - intros N epsilon delta HN He Hdelta. apply fewest_exists; [easy | lra | easy].
Qed.
