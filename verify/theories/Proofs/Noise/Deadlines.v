(* If each point has a deadline, by which a comparison finds the width of every rival that disputes
   it below half its gap, then a run that is never misled buys no label of a point past its
   deadline. Chernoff's method bounds the labels that are drawn before their deadlines. *)

From Coq Require Import List Reals Lra Lia Bool Arith.
From Labelproof Require Import Spec.Basics Spec.Probability Spec.Confidence Spec.NoisySearch.
From Labelproof Require Import Spec.Bandit Proofs.Sums Proofs.Probability.Laws Proofs.Noise.Search.
From Labelproof Require Import Proofs.Probability.Exponential Proofs.Probability.Tails.
From Labelproof Require Import Proofs.Noise.Elimination Proofs.Noise.Variants.
Import ListNotations.
Local Open Scope R_scope.

Lemma contested_by_rival alive best x : contested alive x = true ->
  exists g, In g alive /\ xorb (label g x) (label best x) = true.
Proof.
  intros [(g & Hg & Yes)%existsb_exists No%negb_true_iff]%andb_true_iff.
  destruct (label best x); [clear g Hg Yes | exists g; now rewrite Yes].
  induction alive as [| h alive IH]; [easy |]. cbn [forallb] in No. destruct (label h x) eqn:E.
  - destruct (IH No) as (g & ? & ?). exists g. simpl. auto.
  - exists h. rewrite E. simpl. auto.
Qed.

Section Deadlines.
  Variables (rule : bandit_rule) (H : list row) (m : nat) (epsilon : R).
  Variables (schedule : nat -> bool) (worth : row -> R) (best : row) (deadline : nat -> R).

  Definition due (t x : nat) : R := if Rle_dec (INR t) (deadline x) then 1 else 0.

  (* The labels of these rounds that were drawn by their point's deadline. *)
  Fixpoint timely (rounds : list (list example)) : R :=
    match rounds with
    | [] => 0
    | o :: earlier => sum (fun z : example => due (length rounds) (fst z)) o + timely earlier
    end.

  Lemma due_cases t x : due t x = 0 \/ due t x = 1.
  Proof. unfold due. destruct Rle_dec; auto. Qed.

  (* A comparison in round t removes g, unless it is misled. *)
  Definition separates (t : nat) (g : row) : Prop :=
    schedule t = true /\ pair_width rule g best t + pair_width rule best g t < worth best - worth g.

  Hypothesis best_in : In best H.
  Hypothesis best_is_best : forall g, In g H -> worth g <= worth best.
  Hypothesis deadlines_met : forall g x, In g H -> xorb (label g x) (label best x) = true ->
    exists t, (1 <= t)%nat /\ INR t <= deadline x /\ separates t g.

  Let run := replay rule H m epsilon schedule.
  Let track := replay_on_track rule H m epsilon schedule worth best best_in best_is_best.

  Lemma survivors_not_separated rounds : ~ ever_misled rule H worth best rounds ->
    policy_chosen (run rounds) = None ->
    forall g t, In g (policies_left (run rounds)) -> g <> best -> (1 <= t <= length rounds)%nat ->
    ~ separates t g.
  Proof.
    induction rounds as [| o rounds IH]; intros Good; [simpl; lia |].
    cbn [ever_misled] in Good. specialize (IH ltac:(tauto)). unfold run in *. cbn [replay].
    destruct (policy_chosen (replay _ _ _ _ _ rounds)) eqn:E; [congruence |].
    intros _ g t Hg N Ht. destruct (Nat.eq_dec t (length (o :: rounds))) as [-> | Earlier].
    - intros [Compares Narrow]. rewrite Compares in Hg. apply filter_In in Hg as [Hg Kept].
      pose proof (purchase_on_track _ _ _ _ _ o _ _ (track rounds ltac:(tauto)) E) as T.
      pose proof (estimates_close rule _ _ _ _ _ _ _ _ g T ltac:(tauto) Hg) as Close.
      rewrite forallb_forall in Kept. specialize (Kept best (proj1 T)).
      destruct Rle_dec as [Stands |]; [clear Kept | easy]. unfold policy_width in Close, Stands.
      destruct (equal_rows_spec g best), (equal_rows_spec best g); try congruence. lra.
    - apply IH; auto; [| cbn [length] in *; lia].
      destruct (schedule (length (o :: rounds))); [now apply filter_In in Hg | easy].
  Qed.

  Theorem labels_are_timely rounds : ~ ever_misled rule H worth best rounds ->
    INR (length (labels_bought (run rounds))) <= timely rounds.
  Proof.
    induction rounds as [| o rounds IH]; intros Good; [simpl; lra |].
    assert (Before : ~ ever_misled rule H worth best rounds) by (cbn [ever_misled] in Good; tauto).
    specialize (IH Before). pose proof (survivors_not_separated _ Before) as Open.
    destruct (track _ Before) as (_ & Hin & _). unfold run in *. cbn [replay timely].
    set (s := replay _ _ _ _ _ rounds) in *. set (now := length (o :: rounds)).
    destruct (policy_chosen s).
    { enough (0 <= sum (fun z : example => due now (fst z)) o) by lra.
      apply sum_nonneg. intros z _. destruct (due_cases now (fst z)); lra. }
    enough (INR (length (only_contested (policies_left s) o))
            <= sum (fun z : example => due now (fst z)) o)
      by (destruct (schedule now); cbn [compare_policies labels_bought];
          rewrite app_length, plus_INR; lra).
    rewrite <- (Rmult_1_r (INR _)), <- sum_const. unfold only_contested. rewrite sum_filter.
    apply sum_le. intros z _. unfold due. destruct Rle_dec as [| Late], contested eqn:C; try lra.
    exfalso. apply (contested_by_rival _ best) in C as (g & Hg & Differs).
    destruct (deadlines_met g _ (Hin g Hg) Differs) as (t & Ht & Soon & Gone).
    assert (t < now)%nat by (apply INR_lt; lra). revert Gone. apply Open; auto.
    - intros ->. now rewrite xorb_nilpotent in Differs.
    - unfold now in *. cbn [length] in *. lia.
  Qed.
End Deadlines.

Section Draws.
  Variables (H : list row) (m : nat) (eta : nat -> R) (delta : R) (rule : bandit_rule).
  Variables (all_labels : distribution (list example)) (deadline : nat -> R).
  Hypothesis sound : sound_rule H m eta delta rule all_labels.
  Hypothesis deadline_nonneg : forall x, In x (seq 0 m) -> 0 <= deadline x.

  Let over_importance a b : a <= b -> a / importance rule <= b / importance rule.
  Proof.
    apply Rmult_le_compat_r. left. apply Rinv_0_lt_compat. pose proof (importance_range sound). lra.
  Qed.

  Lemma timely_moment t :
    expect (iid all_labels t) (fun r => exp (/ 8 * timely deadline r))
    <= exp (/ 7 * (sum (fun x => Rmin (INR t) (deadline x)) (seq 0 m) / importance rule)).
  Proof.
    induction t as [| t IH].
    { rewrite expect_iid_0, sum_zero by (intros; now apply Rmin_left, deadline_nonneg).
      apply exp_le. simpl. lra. }
    pose proof (round_distribution sound) as HD. pose proof (iid_distribution _ t HD) as HT.
    pose proof (round_moment sound _ (due_cases deadline (S t))) as Round.
    rewrite expect_iid_S. erewrite expect_ext.
    2: { intros o. rewrite (expect_eq _ _ (fun r =>
           exp (/ 8 * sum (fun z : example => due deadline (S t) (fst z)) o)
           * exp (/ 8 * timely deadline r))); [apply expect_scale | easy |].
         intros r [<- _]%possible_iid; [| easy]. cbn [timely length].
         now rewrite Rmult_plus_distr_l, exp_plus. }
    rewrite expect_scale_r.
    eapply Rle_trans; [apply Rmult_le_compat; [| | exact Round | exact IH] |];
      try (apply expect_ge_const; [easy | intros; left; apply exp_pos]).
    rewrite <- exp_plus, <- Rmult_plus_distr_l, <- Rdiv_plus_distr, <- sum_plus.
    apply exp_le, Rmult_le_compat_l, over_importance, sum_le; [lra |]. intros x _.
    unfold due, Rmin. rewrite S_INR. repeat destruct Rle_dec; lra.
  Qed.

  Theorem timely_tail t count level :
    / 7 * (sum deadline (seq 0 m) / importance rule) + level <= / 8 * count ->
    prob (iid all_labels t) (fun r => timely deadline r > count) <= exp (- level).
  Proof.
    intros Room. eapply chernoff; [apply iid_distribution, sound | apply timely_moment |].
    intros r _ Many. cbv beta. pose proof (over_importance _ _
      (sum_le (fun x => Rmin (INR t) (deadline x)) deadline (seq 0 m) (fun x _ => Rmin_r _ _))).
    lra.
  Qed.
End Draws.
