(** What holds on every run of Figure 1, whatever its samples and its radius: the counts of phases,
    rounds and labels. *)
From Coq Require Import Arith Classical_Prop List Reals Lra Lia.
From Labelproof Require Import Spec.A2 Spec.A2Theorems Spec.Measure Spec.Classes Spec.Figure1.
From Labelproof Require Import Proofs.Measure.Infimum Proofs.Measure.Spaces Proofs.Measure.Errors.
From Labelproof Require Import Proofs.A2.Radius Proofs.A2.Disputes.
Import ListNotations.
Local Open Scope R_scope.

(** What the proof asks of the inputs, beside a valid radius and enough rounds. *)
Record admissible {X} (P : inputs X) : Prop := {
  class_measurable : measurable_class (the_C P) (the_D P);
  class_separable : separable (the_C P);
  accuracy_range : 0 < the_epsilon P < 1;
  G_above_zero : forall m, 0 < the_G P m;
  G_of_nothing : 1 <= the_G P 0 }.

(** Some sample size 2^E ends the loop, and n-hat allows E + 1 rounds for each phase. *)
Definition rounds_suffice {X} (P : inputs X) : Prop :=
  exists E, (1 <= E)%nat /\ the_G P (2 ^ E) <= the_epsilon P / 2 /\
  forall k, INR k < a2_log2 (4 / the_epsilon P) -> INR k * INR (S E) <= the_n_hat P.

Section Runs.
Context {X : Type} (P : inputs X).
Notation Delta := (dispute_rate (the_D P)).

(** The size of the sample that step 6 draws. *)
Definition due (s : variables X) : nat :=
  if Rlt_dec 0 (Delta (V_i s)) then 2 ^ (round_i s - j_k s) else 0.

Definition after s S := step_7 (steps_2_to_5 P s) S.

(** The states that A² reaches by rounds whose results all have the property Q. *)
Inductive reached (Q : variables X -> Prop) : variables X -> Prop :=
| reached_start : reached Q (step_0 P)
| reached_round s S :
    reached Q s -> goes_on P s -> length S = due (steps_2_to_5 P s) ->
    Q (after s S) -> reached Q (after s S).

Definition halves s := Delta (step_2 P s) < Delta (V_jk s) / 2.

Lemma next_V s : V_i (steps_2_to_5 P s) = step_2 P s.
Proof. unfold steps_2_to_5. now destruct Rlt_dec. Qed.

Lemma after_V s S : V_i (after s S) = step_2 P s.
Proof. apply next_V. Qed.

Lemma after_i s S : INR (round_i (after s S)) = INR (round_i s) + 1.
Proof. unfold after, steps_2_to_5. destruct Rlt_dec; apply plus_INR. Qed.

Lemma after_requests s S : requests (after s S) = (requests s + length S)%nat.
Proof. unfold after, steps_2_to_5. now destruct Rlt_dec. Qed.

Lemma reached_anyhow Q s : reached Q s -> reached (fun _ => True) s.
Proof. induction 1; now constructor. Qed.

Hypothesis setting : admissible P.
Let HD : is_probability_space (the_D P). Proof. apply setting. Qed.
Let epsilon_range : 0 < the_epsilon P < 1. Proof. apply setting. Qed.

Lemma bounds_ordered S h :
  0 <= LB P S h <= UB P S h /\ UB P S h <= 1 /\ UB P S h <= LB P S h + 2 * the_G P (length S).
Proof.
  pose proof (G_above_zero P setting (length S)). pose proof (er_on_range S h).
  unfold LB, UB, Rmin, Rmax. repeat destruct Rle_dec; lra.
Qed.

Lemma bounds_of_nothing h : LB P [] h = 0 /\ UB P [] h = 1.
Proof.
  pose proof (G_of_nothing P setting). pose proof (er_on_range [] h). unfold LB, UB. simpl length.
  split; [apply Rmax_right | apply Rmin_right]; lra.
Qed.

(** A concept with the fewest mistakes attains both minima of step 1. *)
Lemma leader S (V : concept_class X) : (exists h, V h) ->
  exists h, V h /\ infimum (UB P S) V = UB P S h /\ infimum (LB P S) V = LB P S h.
Proof.
  intros (h & Hh & Fewest)%(fewest_mistakes S). exists h.
  repeat split; [easy | |]; (apply infimum_attained; [easy |]); intros g Hg%Fewest;
    [apply Rle_min_compat_r | apply Rle_max_compat_r]; lra.
Qed.

Lemma least_UB_below S (V : concept_class X) h : V h -> infimum (UB P S) V <= UB P S h.
Proof. apply infimum_below with 0. intros g _. pose proof (bounds_ordered S g). lra. Qed.

Lemma least_LB_below S (V : concept_class X) h : V h -> infimum (LB P S) V <= LB P S h.
Proof. apply infimum_below with 0. intros g _. apply bounds_ordered. Qed.

(** At the start all bounds are 0 and 1, so only the rate decides, and any concept may be returned.
    *)
Lemma at_the_start : (goes_on P (step_0 P) <-> Delta (the_C P) > the_epsilon P)
  /\ forall h, the_C P h -> may_return P (step_0 P) h.
Proof.
  unfold goes_on, may_return. simpl.
  destruct (leader [] (the_C P)) as (g & _ & -> & ->); [apply separable_inhabited, setting |].
  destruct (bounds_of_nothing g) as [-> ->]. split; [lra |].
  intros h Hh. split; [easy | apply bounds_of_nothing].
Qed.

Lemma step_2_cut s : finitely_cut (the_C P) (V_i s) -> finitely_cut (the_C P) (step_2 P s).
Proof.
  intros (Inside & points & Decides). split; [intros h []; auto |].
  exists (points ++ map fst (S_i s)). intros h g [Hh Kept] Hg Agree.
  split; [apply (Decides h); auto using in_or_app |].
  unfold LB. now rewrite (er_on_ext _ h g) by auto using in_or_app.
Qed.

Lemma reached_cut Q s : reached Q s -> finitely_cut (the_C P) (V_i s).
Proof.
  induction 1; [split; [easy | now exists []] |]. rewrite after_V. now apply step_2_cut.
Qed.

Lemma reached_inside Q s h : reached Q s -> V_i s h -> the_C P h.
Proof. intros R. apply (reached_cut Q s R). Qed.

Lemma reached_inhabited Q s : reached Q s -> exists h, V_i s h.
Proof.
  induction 1 as [| s S _ IH]; [apply separable_inhabited, setting |]. rewrite after_V.
  destruct (leader (S_i s) _ IH) as (h & Hh & E & _). exists h. split; [easy |].
  rewrite E. apply bounds_ordered.
Qed.

(** The loop goes on only while the rate, and the rate times 2G, are above epsilon. *)
Lemma goes_on_gt_epsilon Q s : reached Q s -> goes_on P s ->
  the_epsilon P < Delta (V_i s) /\ the_epsilon P < Delta (V_i s) * (2 * the_G P (length (S_i s))).
Proof.
  intros R. unfold goes_on.
  destruct (leader (S_i s) _ (reached_inhabited Q s R)) as (h & _ & -> & ->).
  pose proof (bounds_ordered (S_i s) h). pose proof (dispute_range _ HD (V_i s)). split; nra.
Qed.

(** Phase k begins at a rate of at most 2^(1-k), and is entered only from a rate above epsilon. *)
Lemma reached_phase Q s : reached Q s ->
  Delta (V_i s) <= Delta (V_jk s) /\ Delta (V_jk s) * 2 ^ phase_k s <= 2
  /\ the_epsilon P * 2 ^ phase_k s < 4.
Proof.
  induction 1 as [| s S R (A & B & C) Going _ _].
  - pose proof (dispute_range _ HD (the_C P)). simpl. lra.
  - apply (goes_on_gt_epsilon Q s R) in Going as [Going _].
    assert (Delta (step_2 P s) <= Delta (V_i s)) by (apply dispute_mono; [easy | now intros h []]).
    assert (0 < 2 ^ phase_k s) by (apply pow_lt; lra).
    unfold after, steps_2_to_5. destruct Rlt_dec; simpl; [| lra].
    rewrite pow_add. simpl. repeat split; nra.
Qed.

Lemma few_phases Q s : reached Q s -> INR (phase_k s) < a2_log2 (4 / the_epsilon P).
Proof.
  intros R. apply power_below_log2. destruct (reached_phase Q s R) as (_ & _ & H).
  apply Rmult_lt_reg_l with (the_epsilon P); [easy |].
  now replace (the_epsilon P * (4 / the_epsilon P)) with 4 by (field; lra).
Qed.

Lemma reached_size Q s : reached Q s -> goes_on P s ->
  (0 < round_i s)%nat -> length (S_i s) = (2 ^ (round_i s - j_k s))%nat.
Proof.
  intros R Going. apply (goes_on_gt_epsilon Q s R) in Going as [Going _].
  destruct R as [| s S _ _ L _]; [simpl; lia |]. intros _. unfold due in L.
  simpl in *. destruct Rlt_dec in L; [easy | lra].
Qed.

(** If no phase outlasts a sample of size 2^E, a phase has at most E + 1 rounds, and its samples
    add up to less than twice 2^E. *)
Lemma counts Q E : (1 <= E)%nat ->
  (forall s, reached Q s -> goes_on P s -> length (S_i s) = (2 ^ E)%nat -> halves s) ->
  forall s, reached Q s ->
  (round_i s <= phase_k s * S E /\ requests s <= phase_k s * (2 * 2 ^ E))%nat.
Proof.
  intros HE Ends s R.
  assert (Power : forall a, (a <= E -> 1 <= 2 ^ a <= 2 ^ E)%nat).
  { intros a Ha. split; [apply (Nat.pow_le_mono_r 2 0) | apply Nat.pow_le_mono_r]; lia. }
  enough (exists k a, phase_k s = S k /\ round_i s = j_k s + a /\ a <= E /\ j_k s <= k * S E
            /\ requests s < k * (2 * 2 ^ E) + 2 * 2 ^ a)%nat as (k & a & -> & -> & Ha & ? & ?).
  { specialize (Power a Ha). lia. }
  induction R as [| s T R (k & a & Hk & Hi & Ha & Hj & Hl) Going L _].
  - exists 0%nat, 0%nat. simpl. lia.
  - assert (L' : (length T <= 2 ^ (round_i (steps_2_to_5 P s) - j_k (steps_2_to_5 P s)))%nat).
    { rewrite L. unfold due. destruct Rlt_dec; lia. }
    clear L. specialize (Power a Ha). unfold after, steps_2_to_5 in *.
    destruct Rlt_dec as [Halves | Stays]; cbn [step_7 round_i j_k phase_k requests] in *.
    + exists (S k), 0%nat. rewrite Nat.sub_diag in L'. change (2 ^ 0)%nat with 1%nat in *. lia.
    + assert (a <> E).
      { intros ->. apply Stays, Ends; auto. rewrite (reached_size Q s) by (auto; lia).
        f_equal. lia. }
      exists k, (S a). replace (round_i s + 1 - j_k s)%nat with (S a) in L' by lia.
      rewrite Nat.pow_succ_r' in *. lia.
Qed.

(** The paper's bound on the number of rounds. *)
Theorem few_rounds Q s : rounds_suffice P -> reached Q s -> INR (round_i s) <= the_n_hat P.
Proof.
  intros (E & HE & Small & Short) R. destruct (counts Q E HE) with (s := s) as [I _]; [| easy |].
  - intros t Rt Going L. apply (goes_on_gt_epsilon Q t Rt) in Going as [_ Going].
    rewrite L in Going. pose proof (dispute_range _ HD (V_i t)). exfalso. nra.
  - apply le_INR in I. rewrite mult_INR in I. pose proof (Short _ (few_phases Q s R)). lra.
Qed.

Lemma room_for_a_round Q s :
  rounds_suffice P -> reached Q s -> goes_on P s -> INR (round_i s) + 1 <= the_n_hat P.
Proof.
  intros Rounds R%reached_anyhow Going. destruct (space_inhabited _ HD) as [z].
  rewrite <- (after_i s (repeat z (due (steps_2_to_5 P s)))).
  apply (few_rounds (fun _ => True)); [easy |]. constructor; auto using repeat_length.
Qed.
End Runs.
